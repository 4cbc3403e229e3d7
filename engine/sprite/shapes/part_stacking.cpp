#include "engine/sprite/shapes/part_stacking.hpp"

#include "engine/sprite/shapes/thickness.hpp"

namespace tuff {
namespace {

/// A column is centred on z = 0, with an odd voxel in front.
int frontHalfOf(int thickness) {
    return thickness - thickness / 2;
}

/// The least move forward (`way` 1) or back (-1) that takes a part past another, which has moved by
/// `otherShift`.
int shiftPast(const Raster<int>& part, const Raster<int>& other, int otherShift, int way) {
    int atFront = 0;
    int atBack = 0;
    std::ptrdiff_t overlap = 0;
    part.forEach([&](int x, int y) {
        const int own = part.at(x, y);
        if (const int others = other.at(x, y); own > 0 && others > 0) {
            ++overlap;
            atFront = std::max(atFront, way * (otherShift + frontHalfOf(others) - frontHalfOf(own)) + 1);
            atBack = std::max(atBack, others / 2 - own / 2 - otherShift + 1);
        }
    });
    // A part that is mostly hidden, such as a cape, shows from behind. One that is only tucked under stays.
    const bool behind = way < 0 && 3 * overlap > std::ssize(part.values) - std::ranges::count(part.values, 0);
    return behind ? std::max(atFront, atBack) : atFront;
}

/// Depth counts twice, so that a body outweighs a wide cape.
std::uint64_t bulkOf(const Raster<int>& thickness) {
    return voxelCountOf(thickness) * std::ranges::max(thickness.values);
}

} // namespace

std::vector<int> stackParts(std::span<const Raster<int>> thicknesses) {
    const auto count = static_cast<int>(thicknesses.size());
    const auto largest =
        static_cast<int>(std::ranges::max_element(thicknesses, {}, bulkOf) - thicknesses.begin());
    std::vector<int> shifts(count);
    for (int part = largest + 1; part < count; ++part) {
        for (int upper = largest; upper < part; ++upper) {
            shifts[part] =
                std::min(shifts[part], -shiftPast(thicknesses[part], thicknesses[upper], shifts[upper], -1));
        }
    }
    for (int part = largest - 1; part >= 0; --part) {
        for (int lower = part + 1; lower < count; ++lower) {
            shifts[part] =
                std::max(shifts[part], shiftPast(thicknesses[part], thicknesses[lower], shifts[lower], 1));
        }
    }
    return shifts;
}

} // namespace tuff
