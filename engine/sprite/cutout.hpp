#pragma once

#include "engine/core/coords.hpp"
#include "engine/sprite/raster.hpp"

#include <span>

namespace tuff {

/// The box around the solid pixels, one cell deep.
inline Box boundsOf(const Cutout& cutout) {
    Box bounds;
    cutout.forEach([&](int x, int y) {
        if (cutout.at(x, y).solid()) {
            bounds = bounds.joined({{x, y, 0}, {x + 1, y + 1, 1}});
        }
    });
    return bounds;
}

/// The pixels of a box, which may reach outside.
template <class T>
Raster<T> partOf(const Raster<T>& raster, const Box& box) {
    Raster<T> part(box.size().x, box.size().y);
    part.forEach([&](int x, int y) { part(x, y) = raster.at(box.min.x + x, box.min.y + y); });
    return part;
}

/// With left and right exchanged.
inline Cutout mirrored(Cutout cutout) {
    for (int y = 0; y < cutout.height && cutout.width > 0; ++y) {
        std::ranges::reverse(std::span(&cutout(0, y), cutout.width));
    }
    return cutout;
}

inline std::uint64_t solidCountOf(const Cutout& cutout) {
    return std::ranges::count_if(cutout.values, &Voxel::solid);
}

} // namespace tuff
