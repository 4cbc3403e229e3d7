#include "engine/edit/sculpt.hpp"

#include "engine/volume/dense_box.hpp"
#include "engine/volume/diff.hpp"
#include "engine/volume/per_cell.hpp"

namespace tuff {
namespace {

int lengthSquared(Int3 step) {
    return step.x * step.x + step.y * step.y + step.z * step.z;
}

/// The steps within a cube, nearest first.
std::vector<Int3> stepsByDistance(int reach) {
    std::vector<Int3> steps;
    forEachCell({Int3(-reach), Int3(reach + 1)}, [&](Int3 step) { steps.push_back(step); });
    std::ranges::stable_sort(steps, {}, lengthSquared);
    return steps;
}

/// A dense copy of the voxels around one chunk.
class Surroundings {
public:
    Surroundings(const Volume& volume, const Box& box, const SculptStyle& style, std::span<const Int3> steps)
        : voxels_(volume, box), style_(style), steps_(steps) {}

    Voxel at(Int3 cell) const { return voxels_.at(cell); }

    Voxel sculpted(Int3 cell, int reach) const {
        const Voxel own = at(cell);
        // Half a step more than the reach, which gives rounder results.
        const int within = reach * reach + reach - 1;
        switch (style_.kind) {
        case SculptKind::Smooth:
            return mostlySolid(cell, reach) ? nearestVoxel(cell, 3 * reach * reach) : Voxel();
        case SculptKind::Inflate:
            return nearestVoxel(cell, within);
        case SculptKind::Erode:
            return airNear(cell, within) ? Voxel() : own;
        default:
            return flattened(cell, reach);
        }
    }

private:
    /// Of equally near voxels the greatest wins, which treats mirror images alike.
    Voxel nearestVoxel(Int3 cell, int within) const {
        std::uint32_t best = 0;
        for (auto step = steps_.begin(); step != steps_.end() && lengthSquared(*step) <= within; ++step) {
            if (const Voxel voxel = at(cell + *step); voxel.solid()) {
                best = std::max(best, voxel.bits());
                within = lengthSquared(*step);
            }
        }
        return Voxel::fromBits(best);
    }

    bool airNear(Int3 cell, int within) const {
        const auto end = std::ranges::upper_bound(steps_, within, {}, lengthSquared);
        return std::any_of(steps_.begin(), end, [&](Int3 step) { return !at(cell + step).solid(); });
    }

    bool mostlySolid(Int3 cell, int reach) const {
        int balance = 0;
        forEachCell({cell - reach, cell + reach + 1},
                    [&](Int3 other) { balance += at(other).solid() ? 1 : -1; });
        return balance > 0;
    }

    Voxel flattened(Int3 cell, int reach) const {
        const int axis = mainAxis(style_.normal);
        Int3 normal = style_.normal;
        int level = style_.planeCell[axis];
        const int mirror = style_.symmetry.planes[axis];
        if (style_.symmetry.mirrored[axis] && (2 * cell[axis] + 1 < mirror) != (2 * level + 1 < mirror)) {
            normal = -normal;
            level = mirror - 1 - level;
        }
        const bool above = (cell[axis] - level) * normal[axis] > 0;
        for (int step = 0; step <= reach; ++step) {
            if (const Voxel other = at(cell + normal * (above ? step : -step)); other.solid() != above) {
                return other;
            }
        }
        return at(cell);
    }

    DenseBox voxels_;
    const SculptStyle& style_;
    std::span<const Int3> steps_;
};

} // namespace

Sculpt::Sculpt(const VolumeContent& base, const Selection& selection, const SculptStyle& style)
    : base_(base.volume), style_(style), mask_(editableCells(base, selection), style.symmetry),
      result_(base.volume) {}

Status Sculpt::addWeights(const Volume& weights, Progress& progress) {
    StrokeMask mask = mask_;
    TUFF_CHECK(mask.add(weights, progress));
    const bool flattens = style_.kind == SculptKind::Flatten;
    const Int3 border = style_.depth * (flattens ? glm::abs(style_.normal) : Int3(1));
    const auto around = [&](ChunkId chunk) {
        return Box{chunk.origin() - border, chunk.origin() + chunkEdge + border};
    };

    std::vector<ChunkId> chunks;
    for (const NodePlace& place : changedPlaces(mask_.voxels(), mask.voxels())) {
        forEachCell(chunksOf(place.box()), [&](Int3 chunk) {
            if (flattens || !uniformOver(base_, around(ChunkId(chunk)))) {
                chunks.emplace_back(chunk);
            }
        });
    }
    const std::vector<Int3> steps = stepsByDistance(flattens ? 0 : style_.depth);
    const auto sculpt = [&](ChunkId chunk) {
        const Surroundings surroundings(base_, around(chunk), style_, steps);
        Chunk<Voxel> voxels;
        mask.voxels().nodeAt({chunk.origin(), 0}).unpack(voxels);
        forEachCell(NodePlace{chunk.origin(), 0}.box(), [&](Int3 cell) {
            const int reach = (voxels[cell].material() * style_.depth + 127) / 255;
            voxels[cell] = reach > 0 ? surroundings.sculpted(cell, reach) : surroundings.at(cell);
        });
        return Node::chunk(voxels);
    };
    TUFF_TRY(result, rebuildChunks(result_, chunks, sculpt, progress));
    result_ = result;
    mask_ = std::move(mask);
    return {};
}

} // namespace tuff
