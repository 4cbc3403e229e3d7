#include "engine/edit/warp.hpp"

#include "engine/core/parallel.hpp"
#include "engine/edit/reshape.hpp"
#include "engine/edit/shape.hpp"
#include "engine/volume/per_cell.hpp"
#include "engine/volume/volume_writer.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace tuff {
namespace {

/// The top comes first and the underside last, as that is how often they are seen.
constexpr std::array<Int3, 6> sidesByView{
    {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}, {-1, 0, 0}, {0, 0, -1}, {0, -1, 0}}};

/// Settles a point on the boundary between two cells the same way whatever the rounding.
constexpr double warpNudge = 1e-6;

/// Reads cells that mostly lie near the last one. For one thread.
class NearbyReader {
public:
    explicit NearbyReader(const Volume& volume) : volume_(volume), bounds_(volume.bounds()) {}

    Voxel at(Int3 cell) {
        if (!bounds_.contains(cell)) {
            return {};
        }
        if (!node_ || chunkOf(cell) != chunk_) {
            chunk_ = chunkOf(cell);
            node_ = &volume_.nodeAt(NodePlace::ofChunk(chunk_));
        }
        return node_->at(cellIndex(cell));
    }

private:
    const Volume& volume_;
    Box bounds_;
    Int3 chunk_{0};
    const Node* node_ = nullptr;
};

/// Makes one chunk of the result, from the source under the centres of its cells and of their neighbours.
class WarpedChunk {
public:
    WarpedChunk(const Volume& source, const Warp& warp, const MaterialSet& transparent, ChunkId chunk)
        : source_(source), reader_(source), warp_(warp), transparent_(transparent),
          box_(NodePlace{chunk.origin(), 0}.box().grown(1)), samples_(std::size_t{edge} * edge * edge) {}

    Node make() {
        findPoints();
        // All beyond the source is air, so the layer of cells around it stands for the rest.
        const Box around = source_.bounds().grown(1);
        Box reach{around.max, around.min};
        for (Sample& sample : samples_) {
            sample.cell =
                glm::clamp(glm::floor(sample.point + warpNudge), Real3(around.min), Real3(around.max - 1));
            reach = {glm::min(reach.min, sample.cell), glm::max(reach.max, sample.cell + 1)};
        }
        if (const std::optional<Voxel> even = uniformOver(source_, reach)) {
            return Node(*even);
        }
        for (Sample& sample : samples_) {
            sample.voxel = reader_.at(sample.cell);
        }
        Chunk<Voxel> voxels;
        forEachCell(box_.grown(-1), [&](Int3 cell) {
            voxels[cell] = sampleAt(cell).voxel.solid() ? surfaceVoxel(cell) : wallThrough(cell);
        });
        return Node::chunk(voxels);
    }

private:
    static constexpr int edge = chunkEdge + 2;

    /// Where a cell's centre comes from.
    struct Sample {
        Real3 point{0};
        Int3 cell{0};
        Voxel voxel;
    };

    Sample& sampleAt(Int3 cell) {
        const Int3 own = cell - box_.min;
        return samples_[own.x + edge * (own.y + edge * own.z)];
    }

    void findPoints() {
        if (!warp_.straightAxis) {
            forEachCell(box_, [&](Int3 cell) { sampleAt(cell).point = warp_.backward(Real3(cell) + 0.5); });
            return;
        }
        const int axis = *warp_.straightAxis;
        const Int3 along = unitStep(axis);
        forEachCell(box_.slab(axis, box_.min[axis], box_.min[axis] + 1), [&](Int3 cell) {
            const Real3 first = warp_.backward(Real3(cell) + 0.5);
            const Real3 step = (warp_.backward(Real3(cell + along * chunkEdge) + 0.5) - first) / 16.0;
            for (int i = 0; i < edge; ++i) {
                sampleAt(cell + along * i).point = first + step * static_cast<double>(i);
            }
        });
    }

    /// False for neighbours on either side of a seam of `backward`, which a bend has opposite its arc.
    bool comeFromOnePlace(Int3 a, Int3 b) {
        const Real3 middle = warp_.forward((sampleAt(a).point + sampleAt(b).point) / 2.0);
        return glm::distance(middle, Real3(a + b + 1) / 2.0) < 1.5;
    }

    bool showsThrough(Voxel front, Voxel back) const {
        return !front.solid() || (transparent_[front.material()] && !transparent_[back.material()]);
    }

    /// A cell that can be seen, but samples what lay behind the surface, takes the voxel that covered that.
    Voxel surfaceVoxel(Int3 cell) {
        const Sample& own = sampleAt(cell);
        const auto* open = std::ranges::find_if(
            sidesByView, [&](Int3 side) { return showsThrough(sampleAt(cell + side).voxel, own.voxel); });
        if (open == sidesByView.end()) {
            return own.voxel;
        }
        const Real3 outwards = glm::normalize(sampleAt(cell + *open).point - own.point);
        const auto wasSeen = [&](Int3 side) {
            return glm::dot(Real3(side), outwards) > 0.3 &&
                   showsThrough(reader_.at(own.cell + side), own.voxel);
        };
        if (std::ranges::any_of(sidesByView, wasSeen) || !comeFromOnePlace(cell, cell + *open)) {
            return own.voxel;
        }
        for (const Int3 passed : cellsAlong(sampleAt(cell + *open).cell, own.cell)) {
            if (const Voxel voxel = reader_.at(passed); !showsThrough(voxel, own.voxel)) {
                return voxel;
            }
        }
        return own.voxel;
    }

    bool airAlong(Int3 from, Int3 to, const std::array<int, 3>& axes) {
        for (const int axis : axes) {
            while (from[axis] != to[axis]) {
                from[axis] += from[axis] < to[axis] ? 1 : -1;
                if (from != to && reader_.at(from).solid()) {
                    return false;
                }
            }
        }
        return true;
    }

    /// Whether air joins two empty cells of the source along the edges of the box between them.
    bool airJoins(Int3 from, Int3 to) {
        constexpr std::array<std::array<int, 3>, 6> orders{
            {{0, 1, 2}, {2, 1, 0}, {1, 0, 2}, {0, 2, 1}, {1, 2, 0}, {2, 0, 1}}};
        return std::ranges::any_of(orders, [&](const auto& axes) { return airAlong(from, to, axes); });
    }

    /// Where a wall passes between the centres of two empty neighbours, the nearer of them takes it. This is
    /// the cross-hair target of Laine, "A Topological Approach to Voxelization" (2013).
    Voxel wallThrough(Int3 cell) {
        for (const Int3 side : sidesByView) {
            // Both cells must come to one answer, so both ask in one order.
            const Int3 lower = glm::min(cell, cell + side);
            const Sample& low = sampleAt(lower);
            const Sample& high = sampleAt(glm::max(cell, cell + side));
            if (low.voxel.solid() || high.voxel.solid() || airJoins(low.cell, high.cell) ||
                !comeFromOnePlace(cell, cell + side)) {
                continue;
            }
            std::vector<Int3> wall = cellsAlong(low.cell, high.cell);
            std::erase_if(wall, [&](Int3 passed) { return !reader_.at(passed).solid(); });
            if (wall.empty()) {
                continue;
            }
            const bool nearLow = glm::distance(low.point, Real3(wall.front()) + 0.5) <=
                                 glm::distance(high.point, Real3(wall.back()) + 0.5);
            if (nearLow == (cell == lower)) {
                // A floor keeps the colour of its top.
                return reader_.at(nearLow && side.y == 0 ? wall.front() : wall.back());
            }
        }
        return {};
    }

    const Volume& source_;
    NearbyReader reader_;
    const Warp& warp_;
    const MaterialSet& transparent_;
    Box box_;
    std::vector<Sample> samples_;
};

/// A box as its lowest and its highest corner.
using WarpedExtent = std::array<Real3, 2>;

/// Adds boxes that hold the image of one. It is halved until the images of its edges are nearly straight.
void coverImage(const Warp& warp, const WarpedExtent& box, std::vector<WarpedExtent>& images) {
    // Off the middle, where whole turns of a twist would look straight.
    constexpr double probe = 0.41;
    constexpr double margin = 2;
    const Real3 size = box[1] - box[0];
    const auto cornerOf = [&](int corner) { return box[0] + Real3(childCorner(corner)) * size; };
    std::array<Real3, 8> corners{};
    WarpedExtent image{Real3(HUGE_VAL), Real3(-HUGE_VAL)};
    for (int corner = 0; corner < 8; ++corner) {
        corners[corner] = warp.forward(cornerOf(corner));
        image = {glm::min(image[0], corners[corner] - margin), glm::max(image[1], corners[corner] + margin)};
    }
    for (int edge = 0; edge < 24; ++edge) {
        const int axis = edge / 8;
        const int from = edge % 8;
        const int to = from | 1 << axis;
        if (from != to && size[axis] > 0.25 &&
            glm::distance(warp.forward(glm::mix(cornerOf(from), cornerOf(to), probe)),
                          glm::mix(corners[from], corners[to], probe)) > 0.5) {
            const Real3 half = Real3(unitStep(axis)) * size / 2.0;
            coverImage(warp, {box[0], box[1] - half}, images);
            coverImage(warp, {box[0] + half, box[1]}, images);
            return;
        }
    }
    images.push_back(image);
}

/// The chunks that the voxels of some chunks may land in, in the order of their ids.
Result<std::vector<ChunkId>> chunksReached(const Volume& volume, const std::vector<ChunkId>& chunks,
                                           const Warp& warp, Progress& progress) {
    std::vector<std::vector<WarpedExtent>> images(chunks.size());
    TUFF_CHECK(parallelFor("Measuring", chunks.size(), progress, [&](std::size_t i) {
        const Box box = volume.nodeAt({chunks[i].origin(), 0}).bounds(0).moved(chunks[i].origin());
        coverImage(warp, {Real3(box.min), Real3(box.max)}, images[i]);
    }));
    std::vector<ChunkId> reached;
    const auto dropRepeats = [&] {
        std::ranges::sort(reached);
        reached.erase(std::ranges::unique(reached).begin(), reached.end());
    };
    for (const std::vector<WarpedExtent>& own : images) {
        TUFF_CHECK(progress.status());
        for (const auto& [low, high] : own) {
            TUFF_CHECK(checkInRange(glm::floor(low), glm::ceil(high)));
            const Box span = chunksOf({glm::floor(low), glm::ceil(high)});
            const bool crowded = reached.size() > 4 * mostChunksOfWork;
            if (crowded) {
                dropRepeats();
            }
            if (span.cellCount() > mostChunksOfWork || (crowded && reached.size() > mostChunksOfWork)) {
                return fail("the result would be too large; choose a smaller part, or a smaller change");
            }
            forEachCell(span, [&](Int3 chunk) { reached.emplace_back(chunk); });
        }
    }
    dropRepeats();
    return reached;
}

/// Whether a voxel lies on the edge of a part that, once warped, could slip between the centres of cells in
/// two directions.
bool isOfRod(NearbyReader& source, const Warp& warp, Int3 cell) {
    int openAxes = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const Int3 step = unitStep(axis);
        openAxes += source.at(cell + step).solid() && source.at(cell - step).solid() ? 0 : 1;
    }
    if (openAxes < 2) {
        return false;
    }
    constexpr double small = 0.125;
    const Real3 centre = Real3(cell) + 0.5;
    const Real3 image = warp.forward(centre);
    glm::dmat3 jacobian(1);
    for (int axis = 0; axis < 3; ++axis) {
        jacobian[axis] = (warp.forward(centre + Real3(unitStep(axis)) * small) - image) / small;
    }
    const glm::dmat3 gradients = glm::transpose(glm::inverse(jacobian));
    int thinAxes = 0;
    for (int axis = 0; axis < 3; ++axis) {
        // How far one cell of the result reaches along this axis of the source.
        const double reach = glm::dot(glm::abs(gradients[axis]), Real3(1)) - 1e-3;
        int run = 1;
        for (const Int3 step : {unitStep(axis), -unitStep(axis)}) {
            for (Int3 next = cell + step; run < reach && source.at(next).solid(); next += step) {
                ++run;
            }
        }
        thinAxes += run < reach ? 1 : 0;
    }
    return thinAxes >= 2;
}

struct WarpedRods {
    /// Where the voxels themselves land, and the lines from there to their neighbours.
    std::vector<std::pair<Int3, Voxel>> centres;
    std::vector<std::pair<Int3, Voxel>> joins;
};

WarpedRods rodsIn(const Volume& volume, ChunkId chunk, const Warp& warp) {
    const auto landingOf = [&](Int3 cell) {
        return Int3(glm::floor(warp.forward(Real3(cell) + 0.5) - warpNudge));
    };
    NearbyReader source(volume);
    WarpedRods rods;
    const ChunkMask& solid = volume.nodeAt({chunk.origin(), 0}).occupancy();
    const bool full = solid.count() == chunkCells;
    solid.forEach([&](int index) {
        const Int3 cell = chunk.origin() + cellOfIndex(index);
        // A full chunk can have edges of the model only on its own edges.
        const Int3 onSide(glm::equal(cellOfIndex(index) % (chunkEdge - 1), Int3(0)));
        if ((full && onSide.x + onSide.y + onSide.z < 2) || !isOfRod(source, warp, cell)) {
            return;
        }
        const Voxel voxel = source.at(cell);
        const Int3 from = landingOf(cell);
        rods.centres.emplace_back(from, voxel);
        forEachCell({cell - 1, cell + 2}, [&](Int3 next) {
            const Real3 span = source.at(next).solid() ? landingOf(next) - from : Int3(0);
            const double steps = std::abs(span[mainAxis(span)]);
            for (int i = 1; i <= steps; ++i) {
                rods.joins.emplace_back(from + Int3(glm::round(span * (i / steps))), voxel);
            }
        });
    });
    return rods;
}

} // namespace

Warp Warp::of(const AffineMap& motion) {
    return {motion, motion.inverse(), 0};
}

Warp Warp::inGrid(const AffineMap& toOwn) const {
    const AffineMap back = toOwn.inverse();
    Warp other{[=, map = forward](Real3 point) { return back(map(toOwn(point))); },
               [=, map = backward](Real3 point) { return back(map(toOwn(point))); }};
    if (straightAxis) {
        const Real3 line = glm::normalize(back.matrix[*straightAxis]);
        if (glm::distance(glm::abs(line), Real3(unitStep(mainAxis(line)))) < 1e-12) {
            other.straightAxis = mainAxis(line);
        }
    }
    return other;
}

Result<Volume> warped(const Volume& volume, const Warp& warp, const MaterialSet& transparent,
                      Progress& progress) {
    TUFF_TRY(chunks, listChunks(volume));
    TUFF_TRY(reached, chunksReached(volume, chunks, warp, progress));
    const auto make = [&](ChunkId chunk) { return WarpedChunk(volume, warp, transparent, chunk).make(); };
    TUFF_TRY(sampled, rebuildChunks({}, reached, make, progress));

    std::vector<WarpedRods> rods(chunks.size());
    TUFF_CHECK(parallelFor("Keeping thin parts", chunks.size(), progress,
                           [&](std::size_t i) { rods[i] = rodsIn(volume, chunks[i], warp); }));
    VolumeWriter writer(sampled);
    for (const auto cells : {&WarpedRods::centres, &WarpedRods::joins}) {
        for (const WarpedRods& own : rods) {
            TUFF_CHECK(progress.status());
            for (const auto& [cell, voxel] : own.*cells) {
                if (Box::everything().contains(cell) && !writer.at(cell).solid()) {
                    writer.setSparingly(cell, voxel);
                }
            }
        }
    }
    return writer.commit();
}

} // namespace tuff
