#pragma once

#include "engine/document/world_box.hpp"
#include "engine/image/image.hpp"

#include <memory>
#include <vector>

namespace tuff {

/// A reference picture's pixels, ready to upload.
struct ReferenceTexture {
    /// Its colours are premultiplied, so that filtering draws no fringes.
    Image image;
    /// Its pixels stay sharp when they are enlarged.
    bool pixelArt = false;
};

/// A reference picture in a scene.
struct ReferencePlane {
    std::shared_ptr<const ReferenceTexture> texture;
    /// From the unit square, with the picture's bottom left at the origin, to the world.
    AffineMap toWorld;
    double opacity = 1;

    bool operator==(const ReferencePlane&) const = default;
};

/// The box, grown to hold the planes.
inline WorldBox withPlanes(WorldBox box, const std::vector<ReferencePlane>& planes) {
    for (const ReferencePlane& plane : planes) {
        for (int corner = 0; corner < 4; ++corner) {
            box.include(plane.toWorld(Int3(corner % 2, corner / 2, 0)));
        }
    }
    return box;
}

} // namespace tuff
