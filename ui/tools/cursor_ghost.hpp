#pragma once

#include "engine/mesh/volume_mesher.hpp"
#include "ui/tools/gesture.hpp"

namespace tuff {

/// Shows the cells that a tool would touch, as translucent voxels.
class CursorGhost {
public:
    /// Meshes a cursor, unless only its place has changed.
    void follow(const Cursor& cursor);
    /// Adds one mirror image of it. With `ownColours`, only the opacity of `colour` counts.
    void addTo(Overlay& overlay, const GridTransform& image, const Placement& grid, const View& view,
               Overlay::Colour colour, bool ownColours) const;

private:
    /// The last cursor that was meshed: a shape at the origin, or voxels.
    Shape shape_;
    Volume voxels_;
    std::vector<ChunkMesh> meshes_;
    GridTransform place_;
};

} // namespace tuff
