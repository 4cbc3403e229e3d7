#include "ui/render/voxel_pass.hpp"

#include "ui/render/stacking.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace tuff {
namespace {

/// The lens's eye in a grid.
glm::dvec4 eyeIn(const Placement& grid, const PassCamera& camera) {
    return {camera.eye.w == 0 ? grid.directionToGrid(camera.eye) : grid.toGrid(camera.eye), camera.eye.w};
}

void addGroups(const MeshTile& tile, glm::dvec4 eye, Batch& batch) {
    const auto add = [&](int group) {
        if (const QuadRange range = tile.group(group); range.count > 0) {
            batch.ranges.push_back(range);
            batch.quads += range.count;
        }
    };
    for (int face = 0; face < faceCount && batch.part != TilePart::Glass; ++face) {
        const FaceFrame frame = frameOf(static_cast<Face>(face));
        const double rearmost = (frame.sign > 0 ? tile.bounds.min : tile.bounds.max)[frame.axis];
        if ((eye[frame.axis] - rearmost * eye.w) * frame.sign > 0) {
            add(face);
        }
    }
    if (batch.part != TilePart::Opaque) {
        add(MeshTile::glassGroup);
    }
    batch.chunks += tile.chunks.size();
    batch.materials |= tile.materials;
}

} // namespace

ClipRect ClipRect::around(std::span<const WorldBox> boxes, const glm::dmat4& toClip) {
    ClipRect all{Real2(1), Real2(-1)};
    for (const WorldBox& box : boxes) {
        ClipRect own{Real2(HUGE_VAL), Real2(-HUGE_VAL)};
        int behind = 0;
        for (const Real3& corner : box.corners()) {
            const glm::dvec4 clip = toClip * glm::dvec4(corner, 1);
            behind += clip.w <= 0 ? 1 : 0;
            own = {glm::min(own.low, Real2(clip) / clip.w), glm::max(own.high, Real2(clip) / clip.w)};
        }
        own = behind > 0 ? ClipRect() : ClipRect{glm::max(own.low, -1.0), glm::min(own.high, 1.0)};
        if (behind < 8 && !own.empty()) {
            all = {glm::min(all.low, own.low), glm::max(all.high, own.high)};
        }
    }
    return all;
}

ClipRect ClipRect::inPixelsOf(glm::ivec2 size) const {
    const Real2 half = Real2(size) / 2.0;
    return {glm::max((glm::floor((low + 1.0) * half) - 1.0) / half - 1.0, -1.0),
            glm::min((glm::ceil((high + 1.0) * half) + 1.0) / half - 1.0, 1.0)};
}

void ClipRect::scissor(glm::ivec2 size) const {
    const glm::ivec2 from = glm::round((low + 1.0) * Real2(size) / 2.0);
    const glm::ivec2 to = glm::round((high + 1.0) * Real2(size) / 2.0);
    from == glm::ivec2(0) && to == size ? glDisable(GL_SCISSOR_TEST) : glEnable(GL_SCISSOR_TEST);
    glScissor(from.x, from.y, to.x - from.x, to.y - from.y);
}

std::vector<Batch> batchesOf(std::span<const LayerLods> layers, const PassCamera& camera,
                             const ClipRect& within, TilePart part, std::size_t mostQuads) {
    const glm::dmat4 toPart =
        glm::translate(glm::scale(glm::dmat4(1), Real3(2.0 / (within.high - within.low), 1)),
                       Real3(-(within.low + within.high) / 2.0, 0)) *
        camera.toClip;
    std::vector<Batch> batches;
    for (std::size_t rank = 0; rank < layers.size(); ++rank) {
        const LayerLods& layer = layers[rank];
        const Viewpoint viewpoint{toPart * gridToWorld(layer.grid, Real3(0))};
        std::vector<std::pair<double, const MeshTile*>> visible;
        for (const auto& [place, tile] : layer.tiles) {
            if ((part != TilePart::Glass || tile->group(MeshTile::glassGroup).count > 0) &&
                viewpoint.sees(tile->bounds)) {
                const double depth =
                    (viewpoint.toClip *
                     glm::dvec4(Real3(tile->bounds.min) + Real3(tile->bounds.size()) / 2.0, 1))
                        .z;
                visible.emplace_back(part == TilePart::Glass ? -depth : depth, tile);
            }
        }
        std::ranges::stable_sort(visible, {}, &std::pair<double, const MeshTile*>::first);
        for (const auto& [depth, tile] : visible) {
            if (batches.empty() || batches.back().rank != rank || batches.back().quads >= mostQuads) {
                batches.push_back({layer.grid, part, rank, layer.stackDepth});
            }
            addGroups(*tile, eyeIn(layer.grid, camera), batches.back());
        }
    }
    return batches;
}

int drawBatch(const Batch& batch, const QuadStore& store, const Program& program, const PassCamera& camera,
              const ShadowFrame& shadow) {
    const Placement& grid = batch.grid;
    const Real3 anchor =
        glm::clamp(glm::floor(grid.toGrid(camera.anchor)), -1.0 * coordinateLimit, 1.0 * coordinateLimit);
    const glm::dmat4 toWorld = gridToWorld(grid, anchor);
    program.set("uQuads", QuadStore::unit);
    program.set("uAnchor", Int3(anchor) + coordinateLimit);
    program.set("uToClip", glm::mat4(camera.toClip * toWorld));
    program.set("uToShadow", glm::mat4(shadow.toMap * toWorld));
    const glm::dmat3 linear(toWorld);
    program.set("uToWorld", glm::mat3(linear / grid.voxelSize.metres()));
    program.set("uNormals", glm::mat3(grid.normalToWorld({1, 0, 0}), grid.normalToWorld({0, 1, 0}),
                                      grid.normalToWorld({0, 0, 1})));
    program.set("uVoxelSize", grid.voxelSize.metres());
    program.set("uEye", glm::vec4(eyeIn(grid, camera) - glm::dvec4(anchor * camera.eye.w, 0)));
    program.set("uShadowOffset",
                glm::vec3(1.5 * shadow.texel /
                          Real3(glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2]))));

    // This share of half the picture's height is about a hundredth of a pixel. Glass would show its overlaps.
    constexpr double overlap = 4e-5;
    const double magnification = glm::length(Real3(glm::transpose(camera.toClip * toWorld)[1]));
    program.set("uOverlap", batch.part == TilePart::Opaque ? overlap / magnification : 0.0);

    glFrontFace(grid.axes.mirrors() ? GL_CW : GL_CCW);
    glEnable(GL_CULL_FACE);
    // Lower layers step back a little, so that the higher one wins where faces coincide. Between neighbours
    // that would show as a seam, so only layers that overlap do.
    if (const auto depth = static_cast<float>(std::min(batch.stackDepth, deepestStack));
        depth > 0 || batch.part == TilePart::All) {
        glEnable(GL_POLYGON_OFFSET_FILL);
        batch.part == TilePart::All ? glPolygonOffset(-0.5F, -8) : glPolygonOffset(0.02F * depth, 2 * depth);
    }
    const int calls = store.draw(batch.ranges);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_CULL_FACE);
    return calls;
}

} // namespace tuff
