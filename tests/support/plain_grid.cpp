#include "tests/support/plain_grid.hpp"

#include "engine/volume/volume_writer.hpp"
#include "tests/support/property.hpp"

#include <random>

namespace tuff::test {
namespace {

constexpr std::array someVoxels{Voxel(), red, green, blue};

} // namespace

Voxel drawVoxel() {
    return someVoxels[draw(0, 3)];
}

Volume volumeOf(std::initializer_list<std::pair<Int3, Voxel>> cells) {
    VolumeWriter writer;
    for (const auto& [cell, voxel] : cells) {
        writer.set(cell, voxel);
    }
    return writer.commit();
}

PlainGrid PlainGrid::drawn(const Box& box) {
    PlainGrid grid(box);
    for (int boxes = draw(0, 4); boxes > 0; --boxes) {
        const Box part = drawBox(box.grown(6));
        grid.fill(part, drawVoxel());
    }
    std::mt19937 random(draw(0, 1'000'000));
    const Box speckled = drawBox(box);
    const int rarity = draw(1, 12);
    forEachCell(speckled, [&](Int3 cell) {
        if (random() % rarity == 0) {
            grid.set(cell, someVoxels[random() % someVoxels.size()]);
        }
    });
    return grid;
}

PlainGrid PlainGrid::of(const Volume& volume, const Box& box) {
    PlainGrid grid(box);
    forEachCell(box, [&](Int3 cell) { grid.set(cell, volume.at(cell)); });
    return grid;
}

void PlainGrid::set(Int3 cell, Voxel value) {
    if (box_.contains(cell)) {
        cells_[indexOf(cell)] = value;
    }
}

void PlainGrid::fill(const Box& box, Voxel value) {
    forEachCell(box.clipped(box_), [&](Int3 cell) { set(cell, value); });
}

PlainGrid PlainGrid::mapped(const std::function<Voxel(Int3)>& function) const {
    PlainGrid grid(box_);
    forEachCell(box_, [&](Int3 cell) { grid.set(cell, function(cell)); });
    return grid;
}

PlainGrid PlainGrid::flooded(Int3 seed, const std::function<bool(Int3)>& open) const {
    PlainGrid reached(box_);
    for (std::vector waiting{seed}; !waiting.empty();) {
        const Int3 cell = waiting.back();
        waiting.pop_back();
        if (box_.contains(cell) && !reached.at(cell).solid() && open(cell)) {
            reached.set(cell, red);
            std::ranges::transform(sixSteps, std::back_inserter(waiting),
                                   [&](Int3 step) { return cell + step; });
        }
    }
    return reached;
}

std::uint64_t PlainGrid::count() const {
    return std::ranges::count_if(cells_, &Voxel::solid);
}

Box PlainGrid::bounds() const {
    Box bounds;
    forEachCell(box_, [&](Int3 cell) {
        bounds = at(cell).solid() ? bounds.joined(Box::spanning(cell, cell)) : bounds;
    });
    return bounds;
}

Volume PlainGrid::toVolume() const {
    VolumeWriter writer;
    forEachCell(box_, [&](Int3 cell) { writer.set(cell, at(cell)); });
    return writer.commit();
}

bool PlainGrid::matches(const Volume& volume) const {
    return volume.solidCount() == count() && of(volume, box_).cells_ == cells_;
}

std::size_t PlainGrid::indexOf(Int3 cell) const {
    const Long3 place = cell - box_.min;
    return place.x + box_.size().x * (place.y + box_.size().y * place.z);
}

} // namespace tuff::test
