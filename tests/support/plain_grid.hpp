#pragma once

#include "engine/volume/volume.hpp"

#include <functional>
#include <vector>

namespace tuff::test {

inline constexpr Voxel red{1, {200, 30, 30}};
inline constexpr Voxel green{2, {30, 200, 30}};
inline constexpr Voxel blue{3, {30, 30, 200}};

inline constexpr std::array<Int3, 6> sixSteps{
    {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}}};

/// The reference for volumes: a plain array over a box, with air outside it.
class PlainGrid {
public:
    explicit PlainGrid(const Box& box) : box_(box), cells_(static_cast<std::size_t>(box.cellCount())) {}

    /// Inside a property: boxes and specks of a few voxel values and air.
    static PlainGrid drawn(const Box& box);
    static PlainGrid of(const Volume& volume, const Box& box);

    const Box& box() const { return box_; }
    Voxel at(Int3 cell) const { return box_.contains(cell) ? cells_[indexOf(cell)] : Voxel(); }
    /// Ignores a cell outside the box.
    void set(Int3 cell, Voxel value);
    void fill(const Box& box, Voxel value);

    /// A grid over the same box, made cell by cell.
    PlainGrid mapped(const std::function<Voxel(Int3)>& function) const;
    /// The cells joined to `seed` through faces, as far as `open` allows, each holding red.
    PlainGrid flooded(Int3 seed, const std::function<bool(Int3)>& open) const;

    std::uint64_t count() const;
    Box bounds() const;
    Volume toVolume() const;
    /// Reads the volume cell by cell, and checks that it has nothing outside the box.
    bool matches(const Volume& volume) const;

private:
    std::size_t indexOf(Int3 cell) const;

    Box box_;
    std::vector<Voxel> cells_;
};

/// Inside a property: air, red, green or blue.
Voxel drawVoxel();
Volume volumeOf(std::initializer_list<std::pair<Int3, Voxel>> cells);

} // namespace tuff::test
