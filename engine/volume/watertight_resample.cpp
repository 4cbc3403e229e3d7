#include "engine/volume/watertight_resample.hpp"

#include "engine/core/text.hpp"
#include "engine/volume/dense_box.hpp"
#include "engine/volume/per_cell.hpp"
#include "engine/volume/resample.hpp"
#include "engine/volume/selection.hpp"

#include <glm/geometric.hpp>

#include <bit>
#include <limits>
#include <utility>

// Each cell first takes the voxel under its centre. Two kinds of cell are then added where that loses
// topology, after Laine, "A Topological Approach to Voxelization" (2013):
// - a seal, where the segment between two neighbouring centres of air passes through a wall;
// - a bridge, on the line between the centres of voxels that touch, unless the solid cells around it already
//   hold its neighbours together.
namespace tuff {
namespace {

/// Keeps centres and the lines between them off the faces and edges of voxels, whatever the rounding.
constexpr Real3 generalPosition{1e-6, 1.4142e-6, 1.7321e-6};

/// Side 2 * axis is the low one.
Int3 stepToSide(int side) {
    return unitStep(side / 2) * (side % 2 * 2 - 1);
}

ChunkMask exposedCellsIn(const Volume& volume, ChunkId chunk) {
    const auto cellsAt = [&](Int3 step) {
        return &volume.nodeAt(NodePlace::ofChunk(chunk.coordinates() + step)).occupancy();
    };
    const ChunkMask& own = *cellsAt(Int3(0));
    std::array<const ChunkMask*, 6> beside{};
    for (int side = 0; side < 6; ++side) {
        beside[side] = cellsAt(stepToSide(side));
    }
    ChunkMask exposed;
    for (int z = 0; z < chunkEdge; ++z) {
        for (int y = 0; y < chunkEdge; ++y) {
            const unsigned row = own.row(y, z);
            unsigned closed =
                (row << 1 | beside[0]->row(y, z) >> 15) & (row >> 1 | beside[1]->row(y, z) << 15);
            closed &= (y == 0 ? *beside[2] : own).row((y - 1) & 15, z);
            closed &= (y == 15 ? *beside[3] : own).row((y + 1) & 15, z);
            closed &= (z == 0 ? *beside[4] : own).row(y, (z - 1) & 15);
            closed &= (z == 15 ? *beside[5] : own).row(y, (z + 1) & 15);
            exposed.addToRow(y, z, static_cast<std::uint16_t>(row & ~closed));
        }
    }
    return exposed;
}

/// Marks the voxels that have a face to the air.
Result<Volume> exposedCellsOf(const Volume& volume, Progress& progress) {
    std::vector<ChunkId> chunks;
    walk(volume, [&](const Node& node, NodePlace place) {
        if (node.isAir() || chunks.size() > mostChunksOfWork || progress.cancelled() ||
            (node.isUniform() && uniformOver(volume, place.box().grown(1)))) {
            return false;
        }
        if (place.level == 0) {
            chunks.push_back(place.lowestChunk());
        }
        return true;
    });
    const auto mark = [&](ChunkId chunk) {
        return Node::chunk(exposedCellsIn(volume, chunk), Selection::mark);
    };
    return rebuildChunks({}, chunks, mark, progress);
}

/// The way from a voxel's centre to a neighbour's, where that is longer than a cell of the result.
struct BridgeSpan {
    Int3 toNeighbour;
    /// A bit for each side that it leaves the voxel by.
    unsigned sides = 0;
    /// It is cut into this many equal strides, none longer than a cell.
    int strides = 0;
    Real3 stride;
};

std::vector<BridgeSpan> bridgeSpansOf(const glm::dmat3& toTarget) {
    std::vector<BridgeSpan> spans;
    forEachCell({Int3(-1), Int3(2)}, [&](Int3 step) {
        const Real3 way = toTarget * Real3(step);
        const double strides = std::ceil(std::abs(way[mainAxis(way)]) - 1e-9);
        unsigned sides = 0;
        for (int side = 0; side < 6; ++side) {
            sides |= step[side / 2] == stepToSide(side)[side / 2] ? 1U << side : 0;
        }
        if (strides > 1) {
            spans.push_back({step, sides, static_cast<int>(strides), way / strides});
        }
    });
    return spans;
}

/// Adds to a set of cells in a block of 3 x 3 x 3, one bit each and x fastest, the cells that touch it.
unsigned grownInBlock(unsigned cells) {
    cells |= (cells & 0333333333) << 1 | (cells & 0666666666) >> 1;
    cells |= (cells & 0077077077) << 3 | (cells & 0770770770) >> 3;
    return (cells | cells << 9 | cells >> 9) & 0777777777;
}

/// What all chunks of the result share.
struct WatertightPlan {
    const Volume& source;
    Volume exposed;
    AffineMap toSource;
    AffineMap toTarget = toSource.inverse();
    std::vector<BridgeSpan> spans = bridgeSpansOf(toTarget.matrix);
    /// How far a voxel reaches from its centre, along each axis of the result.
    Real3 reach =
        (glm::abs(toTarget.matrix[0]) + glm::abs(toTarget.matrix[1]) + glm::abs(toTarget.matrix[2])) / 2.0;
};

/// Works out a part of one chunk, with the margin that decides its seals and bridges.
class WatertightWindow {
public:
    WatertightWindow(const WatertightPlan& plan, const Box& part)
        : plan_(plan), part_(part), window_(part.grown(2)), sourceBounds_(plan.source.bounds()),
          origins_(boxAroundImage(window_, plan.toSource).clipped(sourceBounds_)),
          unpacked_(origins_.empty() || origins_.cellCount() > mostUnpacked ? Box() : origins_),
          near_(plan.source, unpacked_), cells_(static_cast<std::size_t>(window_.cellCount())) {}

    void fill(Chunk<Voxel>& voxels, const Progress& progress) {
        sampleCentres();
        walk(plan_.exposed, [&](const Node& node, NodePlace place) {
            const bool wanted = !node.isAir() && place.box().overlaps(origins_) && !progress.cancelled();
            if (wanted && place.level == 0) {
                node.occupancy().forEach([&](int index) { addExposed(place.origin + cellOfIndex(index)); });
            }
            return wanted;
        });
        forEachCell(part_, [&](Int3 cell) {
            const Cell& own = at(cell);
            voxels[cell] = own.reason == Reason::Bridge && isNeedless(cell) ? Voxel() : own.voxel;
        });
    }

private:
    static constexpr double mostUnpacked = 1 << 18;

    /// Why a cell is solid. A later one outranks an earlier.
    enum class Reason { None, Bridge, Seal, Centre };

    struct Cell {
        Voxel voxel;
        Reason reason = Reason::None;
        /// Among voxels that offer themselves for one reason, the nearest wins.
        float distance = std::numeric_limits<float>::max();
    };

    Cell& at(Int3 cell) {
        const Int3 own = cell - window_.min;
        return cells_[own.x + window_.size().x * (own.y + window_.size().y * own.z)];
    }

    Voxel sourceAt(Int3 cell) const {
        if (unpacked_.contains(cell)) {
            return near_.at(cell);
        }
        return sourceBounds_.contains(cell) ? plan_.source.at(cell) : Voxel();
    }

    /// A cell gets the same bits in every window.
    Int3 originOf(Int3 cell) const {
        constexpr double far = 2.0 * coordinateLimit;
        const Real3 point = glm::clamp(plan_.toSource(Real3(cell) + 0.5), -far, far);
        const Int3 truncated(point);
        return truncated - Int3(glm::lessThan(point, Real3(truncated)));
    }

    void sampleCentres() {
        auto next = cells_.begin();
        forEachCell(window_, [&](Int3 cell) {
            next->voxel = sourceAt(originOf(cell));
            next->reason = next->voxel.solid() ? Reason::Centre : Reason::None;
            ++next;
        });
    }

    void offer(Int3 cell, Reason reason, Voxel voxel, double distance) {
        Cell& own = at(cell);
        if (reason > own.reason || (reason == own.reason && static_cast<float>(distance) < own.distance)) {
            own = {voxel, reason, static_cast<float>(distance)};
        }
    }

    void addExposed(Int3 origin) {
        if (!origins_.contains(origin)) {
            return;
        }
        // From here on, the centres of the result's cells lie at whole numbers.
        const Real3 centre = plan_.toTarget(Real3(origin) + 0.5) - 0.5;
        const Box lines =
            Box{glm::ceil(centre - plan_.reach), glm::floor(centre + plan_.reach) + 1.0}.clipped(window_);
        if (lines.grown(1).empty()) {
            return;
        }
        const Voxel voxel = sourceAt(origin);
        for (int axis = 0; axis < 3; ++axis) {
            Box across = lines;
            across.min[axis] = 0;
            across.max[axis] = 1;
            forEachCell(across, [&](Int3 line) { crossLine(line, axis, centre, voxel); });
        }
        addBridges(origin, centre, voxel);
    }

    /// Intersects a voxel with the row of centres that runs along `axis` through `line`.
    void crossLine(Int3 line, int axis, Real3 centre, Voxel voxel) {
        Real3 start = Real3(line) - centre;
        start[axis] = 0;
        start = plan_.toSource.matrix * start;
        double enter = -HUGE_VAL;
        double leave = HUGE_VAL;
        for (int side = 0; side < 3; ++side) {
            const double speed = plan_.toSource.matrix[axis][side];
            const double pace = std::abs(speed) > 1e-30 ? 1 / speed : 1e30;
            enter = std::max(enter, -start[side] * pace - std::abs(pace) / 2);
            leave = std::min(leave, -start[side] * pace + std::abs(pace) / 2);
        }
        if (enter > leave) {
            return;
        }
        const int first = static_cast<int>(std::ceil(centre[axis] + enter));
        const int last = static_cast<int>(std::floor(centre[axis] + leave));
        if (first > last) {
            line[axis] = last;
            crossSegment(line, line + unitStep(axis), voxel, centre[axis] + (enter + leave) / 2 - last);
        } else if (axis == 0) {
            // A cell whose centre lies in an exposed voxel keeps that one.
            for (line.x = std::max(first, window_.min.x); line.x <= std::min(last, window_.max.x - 1);
                 ++line.x) {
                if (at(line).reason == Reason::Centre) {
                    offer(line, Reason::Centre, voxel, -1);
                }
            }
        }
    }

    /// A voxel lies between two neighbouring centres, at that `share` of the way.
    void crossSegment(Int3 low, Int3 high, Voxel voxel, double share) {
        if (!window_.contains(low) || !window_.contains(high)) {
            return;
        }
        const bool lowSolid = at(low).reason == Reason::Centre;
        const bool highSolid = at(high).reason == Reason::Centre;
        if (lowSolid != highSolid) {
            // The solid cell has an open face, so it takes the outermost voxel.
            offer(lowSolid ? low : high, Reason::Centre, voxel, lowSolid ? 1 - share : share);
        } else if (!lowSolid && !joinedByAir(originOf(low), originOf(high))) {
            offer(share < 0.5 ? low : high, Reason::Seal, voxel, std::min(share, 1 - share));
        }
    }

    /// Whether a short and direct path leads through the source's air, as it does around the edge of a body.
    bool joinedByAir(Int3 from, Int3 to) const {
        constexpr int mostSteps = 6;
        const Int3 gap = glm::abs(to - from);
        if (gap.x + gap.y + gap.z > mostSteps || sourceAt(from).solid()) {
            return false;
        }
        for (int axis = 0; axis < 3; ++axis) {
            if (gap[axis] > 0 && joinedByAir(from + unitStep(axis) * glm::sign(to - from), to)) {
                return true;
            }
        }
        return from == to;
    }

    /// Each of two voxels that touch makes its half of the bridge.
    void addBridges(Int3 origin, Real3 centre, Voxel voxel) {
        const auto mark = [&](Real3 point) {
            if (const Int3 cell = glm::floor(point + 0.5); window_.contains(cell)) {
                offer(cell, Reason::Bridge, voxel, glm::distance(point, Real3(cell)));
            }
        };
        mark(centre);
        unsigned closed = 0;
        for (int side = 0; side < 6 && !plan_.spans.empty(); ++side) {
            closed |= sourceAt(origin + stepToSide(side)).solid() ? 1U << side : 0;
        }
        for (const BridgeSpan& span : plan_.spans) {
            const bool direct = (closed & span.sides) != 0;
            int strides = 0;
            if (std::has_single_bit(span.sides)) {
                // Towards the air, a stretched voxel keeps its length.
                strides = (span.strides - (direct ? 0 : 1)) / 2;
            } else if (!direct && sourceAt(origin + span.toNeighbour).solid()) {
                strides = span.strides / 2;
            }
            for (int i = 1; i <= strides; ++i) {
                mark(centre + span.stride * static_cast<double>(i));
            }
        }
    }

    /// Whether the other solid cells around a bridge are one part that touches every bridge beside it. They
    /// all stay, so any number of such bridges can go at once.
    bool isNeedless(Int3 cell) {
        unsigned firm = 0;
        unsigned bridges = 0;
        unsigned bit = 1;
        forEachCell({cell - 1, cell + 2}, [&](Int3 other) {
            const Reason reason = at(other).reason;
            firm |= reason > Reason::Bridge ? bit : 0;
            bridges |= reason == Reason::Bridge ? bit : 0;
            bit <<= 1;
        });
        unsigned part = firm & (~firm + 1);
        for (unsigned before = 0; part != before;) {
            before = std::exchange(part, grownInBlock(part) & firm);
        }
        return part == firm && (bridges & ~grownInBlock(firm)) == 0;
    }

    const WatertightPlan& plan_;
    Box part_;
    Box window_;
    Box sourceBounds_;
    /// The source's cells that the window covers.
    Box origins_;
    Box unpacked_;
    DenseBox near_;
    std::vector<Cell> cells_;
};

/// Whether a map takes axes to axes and shrinks none, so that centres alone miss nothing.
bool onlyEnlarges(const glm::dmat3& matrix) {
    return std::ranges::all_of(std::array{matrix[0], matrix[1], matrix[2]}, [](Real3 column) {
        const double longest = std::abs(column[mainAxis(column)]);
        return longest >= 1 - 1e-12 && glm::dot(glm::abs(column), Real3(1)) - longest < 1e-12;
    });
}

} // namespace

Box boxAroundImage(const Box& box, const AffineMap& map) {
    constexpr double rounding = 1e-7;
    constexpr double far = coordinateLimit + 1;
    Real3 low(HUGE_VAL);
    Real3 high(-HUGE_VAL);
    for (int corner = 0; corner < 8; ++corner) {
        const Real3 point = map(box.min + childCorner(corner) * box.size());
        low = glm::min(low, glm::floor(point + rounding));
        high = glm::max(high, glm::ceil(point - rounding));
    }
    return box.empty() ? Box() : Box{glm::clamp(low, -far, far - 1), glm::clamp(high, 1 - far, far)};
}

Result<Volume> resampledWatertight(const Volume& source, const AffineMap& toTarget, Progress& progress) {
    if (source.empty()) {
        return source;
    }
    const Box cells = boxAroundImage(source.bounds(), toTarget);
    if (!Box::everything().contains(cells)) {
        return fail("the result would reach more than {} voxels from the origin",
                    groupDigits(coordinateLimit));
    }
    const AffineMap back = toTarget.inverse();
    if (onlyEnlarges(toTarget.matrix)) {
        return resampled(source, cells, back, progress);
    }
    const AffineMap toSource{back.matrix, back.offset + generalPosition};
    // The shift into general position may take a voxel just across the side of its box.
    const Box reach = cells.grown(1).clipped(Box::everything());
    const auto originsOf = [&](const Box& part) { return boxAroundImage(part.grown(1), toSource); };
    TUFF_CHECK(checkSamplingWork(source, reach, originsOf));
    TUFF_TRY(exposed, exposedCellsOf(source, progress));
    const WatertightPlan plan{source, exposed, toSource};
    const auto fill = [&](const Box& part, Chunk<Voxel>& voxels) {
        WatertightWindow(plan, part).fill(voxels, progress);
    };
    return sampleWhereMixed(source, reach, originsOf, fill, progress);
}

} // namespace tuff
