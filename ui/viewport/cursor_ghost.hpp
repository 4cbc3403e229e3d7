#pragma once

#include "tuff/edit/shape.hpp"
#include "tuff/mesh/volume_mesher.hpp"
#include "tuff/render/overlay.hpp"

namespace tuff {

/// Shows the cells that a tool would touch, as translucent voxels.
class CursorGhost {
public:
    void addTo(Overlay& overlay, const Shape& shape, const Placement& grid, const View& view,
               Overlay::Colour colour);

private:
    /// The last shape, moved to the origin, and its faces.
    Shape shape_;
    std::vector<ChunkMesh> meshes_;
};

} // namespace tuff
