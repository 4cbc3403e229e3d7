#include "engine/edit/stroke_mask.hpp"

#include "engine/volume/combine.hpp"
#include "engine/volume/per_cell.hpp"
#include "engine/volume/transform.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

std::optional<Node> greater(const Node& a, const Node& b) {
    if (a.isAir() || b.isAir() || a == b) {
        return a.isAir() ? b : a;
    }
    return combineCells(
        a, b, [](Voxel first, Voxel second) { return first.bits() > second.bits() ? first : second; });
}

Voxel weightAt(const Dab& dab, double softness, Int3 cell) {
    const Box& box = dab.shape.box;
    const Real3 offset = glm::abs(Real3(2 * cell + 1 - box.min - box.max) / Real3(box.size()));
    const double outwards =
        dab.shape.kind == ShapeKind::Cube ? std::max({offset.x, offset.y, offset.z}) : glm::length(offset);
    const double weight = dab.strength * (softness > 0 ? glm::smoothstep(0.0, softness, 1 - outwards) : 1);
    return {static_cast<MaterialId>(std::lround(255 * weight)), {}};
}

/// Hard dabs of full strength need no work for the cells inside them.
Result<Volume> weighHardDabs(std::span<const Dab> dabs, Progress& progress) {
    Selection region;
    progress.start("Drawing", dabs.size());
    for (const Dab& dab : dabs) {
        TUFF_CHECK(progress.status());
        TUFF_TRY(grown, withShape(region, dab.shape, progress));
        region = grown;
        progress.advance();
    }
    return mapVoxels(region.cells(), [](Voxel) { return Voxel(255, {}); }, progress);
}

} // namespace

Selection editableCells(const VolumeContent& layer, const Selection& selection) {
    const Selection inBounds(layer.bounds.value_or(Box::everything()));
    return selection.empty() ? inBounds : inBounds.intersected(selection);
}

Status StrokeMask::add(const Volume& touched, const Progress& progress) {
    Volume result = voxels_;
    for (const GridTransform& image : symmetry_.images()) {
        TUFF_TRY(turned, turn_ ? turn_(touched, image.axes, progress) : touched);
        TUFF_TRY(mirrored, transformed(turned, image, progress));
        TUFF_TRY(clipped, inside(mirrored, allowed_, progress));
        TUFF_TRY(joined, Combiner(greater)(result, clipped, progress));
        result = joined;
    }
    voxels_ = std::move(result);
    return {};
}

Result<Volume> weighDabs(std::span<const Dab> dabs, double softness, Progress& progress) {
    TUFF_TRY(covered, weighHardDabs(dabs, progress));
    if (softness == 0 && std::ranges::count(dabs, 1.0, &Dab::strength) == std::ssize(dabs)) {
        return covered;
    }
    TUFF_TRY(chunks, listChunks(covered));
    const auto weigh = [&](ChunkId chunk) {
        Chunk<Voxel> weights;
        for (const Dab& dab : dabs) {
            forEachCell(dab.shape.box.clipped(NodePlace{chunk.origin(), 0}.box()), [&](Int3 cell) {
                if (dab.shape.contains(cell)) {
                    weights[cell] =
                        Voxel::fromBits(std::max(weights[cell].bits(), weightAt(dab, softness, cell).bits()));
                }
            });
        }
        return Node::chunk(weights);
    };
    return rebuildChunks({}, chunks, weigh, progress);
}

} // namespace tuff
