#include "tuff/viewport/cursor_ghost.hpp"

namespace tuff {

void CursorGhost::addTo(Overlay& overlay, const Shape& shape, const Placement& grid, const View& view,
                        Overlay::Colour colour) {
    // A larger shape shows its outline alone, which costs no time.
    constexpr double mostCells = 64 * 64 * 64;
    Shape atOrigin = shape;
    atOrigin.box = shape.box.moved(-shape.box.min);
    if (atOrigin != shape_) {
        shape_ = atOrigin;
        Progress progress;
        const Selection cells =
            shape.box.cellCount() <= mostCells ? withShape({}, shape_, progress).value() : Selection();
        meshes_ = meshVolume(cells.cells(), {.occlusion = false}, progress).value();
    }

    for (const ChunkMesh& mesh : meshes_) {
        for (const Quad<Voxel>& quad : mesh.quads) {
            Overlay::Face face{};
            std::ranges::transform(quad.shape.corners(), face.corners.begin(), [&](const QuadCorner& corner) {
                return grid.toWorld(shape.box.min + mesh.chunk.origin() + corner.position);
            });
            const Real3 normal = grid.axes(frameOf(quad.shape.face()).normal());
            if (glm::dot(normal, view.orthographic ? view.axes[2] : view.eye() - face.corners[0]) > 0) {
                face.colour = {glm::vec3(colour) * static_cast<float>(0.8 + 0.2 * normal.y + 0.08 * normal.z),
                               colour.a};
                face.throughVoxels = 0.2F;
                overlay.faces.push_back(face);
            }
        }
    }
}

} // namespace tuff
