#include "tuff/render/voxel_pass.hpp"

namespace tuff {
namespace {

/// Whether all of a box lies beyond one side of the picture.
bool outOfView(const glm::dmat4& toClip, const WorldBox& box) {
    unsigned beyondAll = 0b11111;
    for (const Real3& corner : box.corners()) {
        const glm::dvec4 clip = toClip * glm::dvec4(corner, 1);
        beyondAll &= (clip.x > clip.w ? 1U : 0) | (clip.x < -clip.w ? 2U : 0) | (clip.y > clip.w ? 4U : 0) |
                     (clip.y < -clip.w ? 8U : 0) | (clip.z < -clip.w ? 16U : 0);
    }
    return beyondAll != 0;
}

struct VisibleTile {
    const MeshTile* tile;
    Real3 origin;
    WorldBox bounds;
    double distance;
};

void drawFacingGroups(const VisibleTile& visible, glm::dvec4 eye) {
    for (int face = 0; face < faceCount; ++face) {
        const FaceFrame frame = frameOf(static_cast<Face>(face));
        const double rearmost = (frame.sign > 0 ? visible.bounds.min : visible.bounds.max)[frame.axis];
        if ((eye[frame.axis] - rearmost * eye.w) * frame.sign > 0) {
            visible.tile->draw(face, face + 1);
        }
    }
}

void drawLayer(const MeshTiles::LayerTiles& tiles, const Placement& grid, const Program& program,
               const Lens& lens, const ShadowFrame& shadow, TilePart part) {
    const Real3 anchor =
        glm::clamp(glm::floor(grid.toGrid(lens.anchor)), -1.0 * coordinateLimit, 1.0 * coordinateLimit);
    const glm::dmat4 toWorld = gridToWorld(grid, anchor);
    const glm::dmat4 toClip = lens.toClip * toWorld;
    const glm::dvec4 eye(lens.eye.w == 0 ? grid.directionToGrid(lens.eye) : grid.toGrid(lens.eye) - anchor,
                         lens.eye.w);

    std::vector<VisibleTile> visible;
    for (const auto& [place, tile] : tiles) {
        const WorldBox bounds{Real3(tile.bounds.min) - anchor, Real3(tile.bounds.max) - anchor};
        const bool hasGlass = tile.starts.back() > tile.starts[MeshTile::glassGroup];
        if ((part != TilePart::Glass || hasGlass) && !outOfView(toClip, bounds)) {
            visible.push_back(
                {&tile, Real3(place.origin()) - anchor, bounds, (toClip * glm::dvec4(bounds.centre(), 1)).z});
        }
    }
    if (visible.empty()) {
        return;
    }
    std::ranges::stable_sort(visible, {}, [&](const VisibleTile& tile) {
        return part == TilePart::Glass ? -tile.distance : tile.distance;
    });

    program.set("uToClip", glm::mat4(toClip));
    program.set("uToShadow", glm::mat4(shadow.toMap * toWorld));
    program.set("uToWorld", glm::mat3(glm::dmat3(toWorld) / grid.voxelSize.metres()));
    program.set("uVoxelSize", grid.voxelSize.metres());
    program.set("uEye", glm::vec4(eye));
    program.set("uShadowOffset", 1.5 * shadow.texel / grid.voxelSize.metres());
    glFrontFace(grid.axes.mirrors() ? GL_CW : GL_CCW);
    const GLint tileOrigin = program.location("uTile");
    for (const VisibleTile& tile : visible) {
        const glm::vec3 origin = tile.origin;
        glUniform3fv(tileOrigin, 1, &origin.x);
        if (part != TilePart::Glass) {
            drawFacingGroups(tile, eye);
        }
        if (part != TilePart::Opaque) {
            tile.tile->draw(MeshTile::glassGroup, MeshTile::glassGroup + 1);
        }
    }
}

} // namespace

void drawVoxels(const MeshTiles& tiles, std::span<const PlacedVolume> volumes, const Program& program,
                const Lens& lens, const ShadowFrame& shadow, TilePart part) {
    glEnable(GL_CULL_FACE);
    glEnable(GL_POLYGON_OFFSET_FILL);
    for (std::size_t i = 0; i < volumes.size(); ++i) {
        // Lower layers step back a little, so that the higher one wins where faces coincide.
        const auto rank = static_cast<float>(std::min<std::size_t>(i, 24));
        part == TilePart::All ? glPolygonOffset(-0.5F, -8) : glPolygonOffset(0.02F * rank, 2 * rank);
        drawLayer(tiles.of(volumes[i].owner), volumes[i].placement, program, lens, shadow, part);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_CULL_FACE);
}

} // namespace tuff
