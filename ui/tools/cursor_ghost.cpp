#include "ui/tools/cursor_ghost.hpp"

namespace tuff {

void CursorGhost::follow(const Cursor& cursor) {
    // A larger cursor shows its outline alone, which costs no time.
    constexpr double mostCells = 64 * 64 * 64;
    constexpr std::size_t mostQuads = 20'000;
    const bool stamps = !cursor.voxels.empty();
    place_ = stamps ? cursor.voxelsPlace : GridTransform{.offset = cursor.shape.box.min};
    const Shape shape{cursor.shape.kind, cursor.shape.box.moved(-cursor.shape.box.min)};
    if (shape == shape_ && cursor.voxels == voxels_) {
        return;
    }
    shape_ = shape;
    voxels_ = cursor.voxels;
    meshes_.clear();
    if (shape.box.cellCount() > mostCells) {
        return;
    }
    Progress progress;
    meshes_ = meshVolume(stamps ? voxels_ : withShape({}, shape, progress).value().cells(),
                         {.occlusion = false}, progress)
                  .value();
    std::size_t quads = 0;
    for (const ChunkMesh& mesh : meshes_) {
        quads += mesh.quads.size();
    }
    if (quads > mostQuads) {
        meshes_.clear();
    }
}

void CursorGhost::addTo(Overlay& overlay, const GridTransform& image, const Placement& grid, const View& view,
                        Overlay::Colour colour, bool ownColours) const {
    const GridTransform place = image.after(place_);
    const auto first = std::ssize(overlay.faces);
    for (const ChunkMesh& mesh : meshes_) {
        for (const Quad<Voxel>& quad : mesh.quads) {
            Overlay::Face face{};
            std::ranges::transform(quad.shape.corners(), face.corners.begin(), [&](const QuadCorner& corner) {
                return grid.toWorld(place.axes(mesh.chunk.origin() + corner.position) + place.offset);
            });
            const Real3 normal = grid.normalToWorld(place.axes(frameOf(quad.shape.face()).normal()));
            if (glm::dot(normal, view.orthographic ? view.axes[2] : view.eye() - face.corners[0]) > 0) {
                const glm::vec3 base = ownColours ? Overlay::colourOf(quad.voxel.colour()) : colour;
                face.colour = {base * static_cast<float>(0.8 + 0.2 * normal.y + 0.08 * normal.z), colour.a};
                face.throughVoxels = 0.2F;
                overlay.faces.push_back(face);
            }
        }
    }
    // Overlays write no depth, so the nearest faces must come last.
    std::ranges::sort(overlay.faces.begin() + first, overlay.faces.end(), {}, [&](const Overlay::Face& face) {
        return -view.depthOf((face.corners[0] + face.corners[2]) / 2.0);
    });
}

} // namespace tuff
