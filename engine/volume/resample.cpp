#include "engine/volume/resample.hpp"

#include "engine/volume/dense_box.hpp"
#include "engine/volume/per_cell.hpp"
#include "engine/volume/volume_writer.hpp"

namespace tuff {
namespace {

/// Settles a point on the boundary between two cells the same way whatever the rounding.
constexpr double nudge = 1e-6;

Int3 cellHolding(Real3 point) {
    return glm::floor(point + nudge);
}

/// Each voxel has one vote, and more for each open face, by how often such a face is seen. A face
/// behind glass counts for less, so that the glass in front of it is not lost.
Voxel mostSeenIn(const DenseBox& source, const Box& box, const std::bitset<256>& transparent,
                 std::vector<std::pair<Voxel, int>>& votes) {
    // For -X, +X, -Y, +Y, -Z and +Z.
    constexpr std::array faceVotes{2048, 2048, 64, 4096, 2048, 2048};
    constexpr int dimming = 16;
    votes.assign(1, {});
    forEachCell(box, [&](Int3 cell) {
        const Voxel voxel = source.at(cell);
        if (!voxel.solid()) {
            return;
        }
        int own = 1;
        for (int side = 0; side < 6; ++side) {
            const Voxel next = source.at(cell + unitStep(side / 2) * (side % 2 * 2 - 1));
            if (!next.solid()) {
                own += faceVotes[side];
            } else if (transparent[next.material()] && !transparent[voxel.material()]) {
                own += faceVotes[side] / dimming;
            }
        }
        const auto found = std::ranges::find(votes, voxel, &std::pair<Voxel, int>::first);
        (found == votes.end() ? votes.emplace_back(voxel, 0) : *found).second += own;
    });
    return std::ranges::max(votes, {}, &std::pair<Voxel, int>::second).first;
}

/// The one value of the result at a place, if it needs no sampling there.
std::optional<Voxel> plainValueAt(NodePlace place, const Volume& source, const Box& cells,
                                  const std::function<Box(const Box&)>& originsOf) {
    const Box part = cells.clipped(place.box());
    const std::optional<Voxel> value = part.empty() ? Voxel() : uniformOver(source, originsOf(part));
    return value && (!value->solid() || part == place.box()) ? value : std::nullopt;
}

} // namespace

/// Follows a sample of the mixed nodes down to the chunks, as in Knuth's estimate of a search tree's size.
Status checkSamplingWork(const Volume& source, const Box& cells,
                         const std::function<Box(const Box&)>& originsOf) {
    constexpr std::size_t sampleSize = 1024;
    // The estimate is rough, so a count near the limit is left to the exact check.
    constexpr double margin = 1.25;
    if (chunksOf(cells).cellCount() <= mostChunksOfWork) {
        return {};
    }
    std::vector sample{NodePlace::ofRoot(Volume::levelHolding(cells))};
    double estimate = 1;
    while (!sample.empty() && sample.front().level > 0) {
        std::vector<NodePlace> mixed;
        for (std::size_t i = 0; i < 8 * sample.size(); ++i) {
            if (const NodePlace child = sample[i / 8].child(static_cast<int>(i % 8));
                !plainValueAt(child, source, cells, originsOf)) {
                mixed.push_back(child);
            }
        }
        estimate *= static_cast<double>(mixed.size()) / static_cast<double>(sample.size());
        sample.clear();
        // An odd stride does not keep to one corner of the nodes.
        for (std::size_t i = 0; i < mixed.size(); i += (mixed.size() / sampleSize) | 1) {
            sample.push_back(mixed[i]);
        }
    }
    return checkChunksOfWork(estimate / margin);
}

Result<Volume> sampleWhereMixed(const Volume& source, const Box& cells,
                                const std::function<Box(const Box&)>& originsOf,
                                const std::function<void(const Box&, Chunk<Voxel>&)>& fill,
                                Progress& progress) {
    TUFF_CHECK(checkSamplingWork(source, cells, originsOf));
    VolumeWriter plain;
    std::vector<ChunkId> mixed;
    const auto visit = [&](const Node&, NodePlace place) {
        if (!cells.overlaps(place.box()) || mixed.size() > mostChunksOfWork || progress.cancelled()) {
            return false;
        }
        if (const std::optional<Voxel> value = plainValueAt(place, source, cells, originsOf)) {
            plain.setNode(place, Node(*value));
            return false;
        }
        if (place.level == 0) {
            mixed.push_back(place.lowestChunk());
        }
        return true;
    };
    for (int octant = 0; octant < 8; ++octant) {
        walk(airNode, NodePlace::ofRoot(Volume::levelHolding(cells)).child(octant), visit);
    }
    const auto sample = [&](ChunkId chunk) {
        Chunk<Voxel> voxels;
        fill(cells.clipped(NodePlace{chunk.origin(), 0}.box()), voxels);
        return Node::chunk(voxels);
    };
    return rebuildChunks(plain.commit(), mixed, sample, progress);
}

Result<Volume> resampled(const Volume& source, const Box& cells, const AffineMap& toSource,
                         Progress& progress) {
    const auto originOf = [&](Int3 cell) { return cellHolding(toSource(Real3(cell) + 0.5)); };
    const auto originsOf = [&](const Box& part) {
        Box origins;
        for (int corner = 0; corner < 8; ++corner) {
            const Int3 cell = originOf(part.min + childCorner(corner) * (part.size() - 1));
            origins = origins.joined(Box::spanning(cell, cell));
        }
        return origins;
    };
    const auto fill = [&](const Box& part, Chunk<Voxel>& voxels) {
        const DenseBox near(source, originsOf(part).grown(1));
        // Counted from the corner of `near`, a point is never negative, so truncating it rounds it down.
        const Real3 start = toSource(Real3(part.min) + 0.5) + nudge - Real3(near.corner());
        forEachCell(part.slab(0, part.min.x, part.min.x + 1), [&](Int3 cell) {
            Real3 point = start + toSource.matrix * Real3(cell - part.min);
            for (; cell.x < part.max.x; ++cell.x, point += toSource.matrix[0]) {
                voxels[cell] = near.at(near.corner() + Int3(point));
            }
        });
    };
    return sampleWhereMixed(source, cells, originsOf, fill, progress);
}

Result<Volume> reduced(const Volume& source, const Box& cells, Real3 step, Real3 offset, Progress& progress,
                       const std::bitset<256>& transparent) {
    // A long step is taken as several, through grids that divide this one's cells evenly.
    constexpr double longestStep = 4;
    if (const Int3 parts = 1 + Int3(glm::greaterThan(step, Real3(longestStep))); parts != Int3(1)) {
        const Real3 origin(cells.min);
        TUFF_TRY(finer, reduced(source, {Int3(0), cells.size() * parts}, step / Real3(parts),
                                offset + origin * step, progress, transparent));
        return reduced(finer, cells, parts, -origin * Real3(parts), progress, transparent);
    }
    const auto originsOf = [&](const Box& part) {
        const auto firstCentreFrom = [&](Int3 corner) {
            return cellHolding(Real3(corner) * step + offset + 0.5 - 2 * nudge);
        };
        return Box{firstCentreFrom(part.min), firstCentreFrom(part.max)};
    };
    const auto fill = [&](const Box& part, Chunk<Voxel>& voxels) {
        const DenseBox near(source, originsOf(part).grown(1));
        std::vector<std::pair<Voxel, int>> votes;
        forEachCell(part, [&](Int3 cell) {
            voxels[cell] = mostSeenIn(near, originsOf({cell, cell + 1}), transparent, votes);
        });
    };
    return sampleWhereMixed(source, cells, originsOf, fill, progress);
}

} // namespace tuff
