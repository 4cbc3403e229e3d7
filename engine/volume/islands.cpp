#include "engine/volume/islands.hpp"

#include "engine/core/text.hpp"
#include "engine/volume/fill.hpp"

#include <deque>
#include <map>

namespace tuff {
namespace {

constexpr std::size_t mostLeaves = std::size_t{1} << 21;
constexpr std::uint64_t rowStarts = 0x0001000100010001;

ChunkMask maskOf(const Box& cells) {
    ChunkMask mask;
    const auto row = static_cast<std::uint16_t>((1 << cells.max.x) - (1 << cells.min.x));
    forEachCell({{0, cells.min.y, cells.min.z}, {1, cells.max.y, cells.max.z}},
                [&](Int3 start) { mask.addToRow(start.y, start.z, row); });
    return mask;
}

ChunkMask andNot(const ChunkMask& a, const ChunkMask& b) {
    return combineMasks(a, b, [](std::uint64_t kept, std::uint64_t dropped) { return kept & ~dropped; });
}

/// Spreads `reached` through `open` inside one chunk.
void spread(ChunkMask& reached, const ChunkMask& open) {
    auto& words = reached.words;
    for (bool changed = true; changed;) {
        changed = false;
        // Forwards and then backwards, so that either direction needs few sweeps.
        for (int step = 0; step < 2 * ChunkMask::wordCount; ++step) {
            const int i = step < ChunkMask::wordCount ? step : 2 * ChunkMask::wordCount - 1 - step;
            std::uint64_t grown = words[i] | (i % 4 > 0 ? words[i - 1] >> 48 : 0) |
                                  (i % 4 < 3 ? words[i + 1] << 48 : 0) | (i >= 4 ? words[i - 4] : 0) |
                                  (i < 60 ? words[i + 4] : 0);
            grown &= open.words[i];
            for (std::uint64_t before = 0; grown != before;) {
                before = grown;
                grown = (grown | (grown << 1 & ~rowStarts) | (grown & ~rowStarts) >> 1 | grown << 16 |
                         grown >> 16) &
                        open.words[i];
            }
            changed = std::exchange(words[i], grown) != grown || changed;
        }
    }
}

/// Adds the neighbours along an axis, inside one chunk.
ChunkMask widened(const ChunkMask& cells, int axis) {
    const auto& words = cells.words;
    ChunkMask wider = cells;
    for (int i = 0; i < ChunkMask::wordCount; ++i) {
        if (axis == 0) {
            wider.words[i] |= (words[i] << 1 & ~rowStarts) | (words[i] & ~rowStarts) >> 1;
        } else if (axis == 1) {
            wider.words[i] |= words[i] << 16 | words[i] >> 16 | (i % 4 > 0 ? words[i - 1] >> 48 : 0) |
                              (i % 4 < 3 ? words[i + 1] << 48 : 0);
        } else {
            wider.words[i] |= (i >= 4 ? words[i - 4] : 0) | (i < 60 ? words[i + 4] : 0);
        }
    }
    return wider;
}

/// Spreads across edges and corners too. Faces go first, as they reach much further in one sweep.
void spreadAllRound(ChunkMask& reached, const ChunkMask& open) {
    for (ChunkMask before; before != reached;) {
        spread(reached, open);
        before = reached;
        reached = combineMasks(widened(widened(widened(reached, 0), 1), 2), open, std::bit_and());
    }
}

/// The cells of the next chunk along an axis that `cells` touch.
ChunkMask carriedOver(const ChunkMask& cells, int axis, bool upwards) {
    ChunkMask next;
    for (int i = 0; i < ChunkMask::wordCount; ++i) {
        const std::uint64_t word = cells.words[i];
        if (axis == 0) {
            next.words[i] = upwards ? word >> 15 & rowStarts : (word & rowStarts) << 15;
        } else if (axis == 1 && i % 4 == (upwards ? 3 : 0)) {
            next.words[i ^ 3] = upwards ? word >> 48 : word << 48;
        } else if (axis == 2 && i / 4 == (upwards ? 15 : 0)) {
            next.words[i ^ 60] = word;
        }
    }
    return next;
}

/// The slab of cells just beyond one side of a box.
Box besideBox(Box box, int axis, bool upwards) {
    box.min[axis] = upwards ? box.max[axis] : box.min[axis] - 1;
    box.max[axis] = box.min[axis] + 1;
    return box;
}

bool isLeaf(const Node& node, int level) {
    // Above this level, a double does not hold every count of cells.
    constexpr int highestExactLevel = 13;
    return !node.isBranch() || (level <= highestExactLevel && static_cast<double>(node.solidCount(level)) ==
                                                                  node.bounds(level).cellCount());
}

Box solidCellsOf(const Node& node, NodePlace place) {
    return node.bounds(place.level).moved(place.origin);
}

Node nodeOfBox(const Island::Piece& piece, Voxel voxel) {
    return piece.box == piece.place.box() ? Node(voxel) : filled({}, piece.box, voxel).subtreeAt(piece.place);
}

class Flood {
public:
    Flood(const Selection& cells, Connectivity connectivity, Progress& progress)
        : cells_(cells.cells()), connectivity_(connectivity), progress_(progress) {}

    /// The cells of a leaf that no flood has reached yet. For a box, the mask is full or empty.
    ChunkMask unreached(const Node& leaf, NodePlace place) const {
        const ChunkMask own = leaf.isBranch() ? ChunkMask::full() : leaf.occupancy();
        const auto found = reached_.find(place.lowestChunk());
        return found == reached_.end() ? own : andNot(own, found->second);
    }

    Result<Island> from(Int3 seed) {
        std::map<ChunkId, Island::Piece> pieces;
        enter(Box::spanning(seed, seed));
        for (; !waiting_.empty(); waiting_.pop_front()) {
            TUFF_CHECK(progress_.status());
            if (reached_.size() > mostLeaves) {
                return fail("the region spans more than {} chunks, which is too large to trace",
                            groupDigits(mostLeaves));
            }
            auto& [leaf, place, gained] = waiting_.front();
            const ChunkMask open = unreached(leaf, place);
            gained = combineMasks(gained, open, std::bit_and());
            if (!gained.any()) {
                continue;
            }
            const bool allRound = connectivity_ == Connectivity::Corners;
            leaf.isChunk() ? (allRound ? spreadAllRound : spread)(gained, open) : void(gained = open);
            Island::Piece& piece =
                pieces.try_emplace(place.lowestChunk(), Island::Piece{place}).first->second;
            for (ChunkMask* total : {&piece.cells, &reached_[place.lowestChunk()]}) {
                *total = combineMasks(*total, gained, std::bit_or());
            }
            if (leaf.isChunk()) {
                allRound ? passAllRound(place.box(), gained, 0) : passOn(waiting_.front());
            } else {
                piece.box = solidCellsOf(leaf, place);
                passFromBox(piece.box);
            }
        }
        Island island{.seed = seed};
        for (const auto& [chunk, piece] : pieces) {
            island.pieces.push_back(piece);
        }
        return island;
    }

private:
    struct Entry {
        Node leaf;
        NodePlace place;
        /// For a box, any cell stands for all.
        ChunkMask cells;
    };

    /// Queues the leaves that a box touches. `only` narrows a box that lies in one chunk.
    void enter(const Box& box, const ChunkMask& only = ChunkMask::full()) {
        walk(cells_, [&](const Node& node, NodePlace place) {
            const Box met = box.clipped(solidCellsOf(node, place));
            if (met.empty() || waiting_.size() > 4 * mostLeaves) {
                return false;
            }
            if (!isLeaf(node, place.level)) {
                return true;
            }
            const ChunkMask touched =
                !node.isChunk() && only == ChunkMask::full()
                    ? only
                    : combineMasks(only, maskOf(met.moved(-(met.min & -chunkEdge))), std::bit_and());
            if (combineMasks(touched, unreached(node, place), std::bit_and()).any()) {
                waiting_.push_back({node, place, touched});
            }
            return false;
        });
    }

    void passFromBox(const Box& box) {
        if (connectivity_ == Connectivity::Corners) {
            enter(box.grown(1));
            return;
        }
        for (int side = 0; side < 6; ++side) {
            enter(besideBox(box, side / 2, side % 2 == 1));
        }
    }

    void passOn(const Entry& entry) {
        const Box box = entry.place.box();
        for (int side = 0; side < 6; ++side) {
            const int axis = side / 2;
            const bool upwards = side % 2 == 1;
            if (const ChunkMask touched = carriedOver(entry.cells, axis, upwards); touched.any()) {
                enter(besideBox(box, axis, upwards), touched);
            }
        }
    }

    /// Enters the 27 places at and around a leaf, by stepping down, up or not at all along each axis in turn.
    void passAllRound(const Box& box, const ChunkMask& cells, int axis) {
        if (axis == 3) {
            enter(box, cells);
            return;
        }
        for (const bool upwards : {false, true}) {
            if (const ChunkMask touched = carriedOver(cells, axis, upwards); touched.any()) {
                passAllRound(besideBox(box, axis, upwards), touched, axis + 1);
            }
        }
        passAllRound(box, widened(cells, axis), axis + 1);
    }

    const Volume& cells_;
    Connectivity connectivity_;
    Progress& progress_;
    std::map<ChunkId, ChunkMask> reached_;
    std::deque<Entry> waiting_;
};

} // namespace

double Island::cellCount() const {
    double count = 0;
    for (const Piece& piece : pieces) {
        count += piece.box.empty() ? piece.cells.count() : piece.box.cellCount();
    }
    return count;
}

Box Island::bounds() const {
    Box box;
    for (const Piece& piece : pieces) {
        box = box.joined(piece.box.empty() ? piece.cells.bounds().moved(piece.place.origin) : piece.box);
    }
    return box;
}

Selection Island::toSelection() const {
    VolumeWriter writer;
    for (const Piece& piece : pieces) {
        writer.setNode(piece.place, piece.box.empty() ? Node::chunk(piece.cells, Selection::mark)
                                                      : nodeOfBox(piece, Selection::mark));
    }
    return Selection::fromMarks(writer.commit());
}

void Island::writeTo(VolumeWriter& writer, Voxel voxel) const {
    for (const Piece& piece : pieces) {
        if (piece.box.empty()) {
            piece.cells.forEach(
                [&](int index) { writer.set(piece.place.origin + cellOfIndex(index), voxel); });
        } else {
            writer.setNode(piece.place, nodeOfBox(piece, voxel));
        }
    }
}

Result<Selection> connectedTo(const Selection& cells, Int3 seed, Progress& progress,
                              Connectivity connectivity) {
    progress.start("Tracing");
    return Flood(cells, connectivity, progress).from(seed).map(&Island::toSelection);
}

Status forEachIsland(const Selection& cells, const std::function<Status(const Island&)>& visit,
                     Progress& progress, Connectivity connectivity) {
    progress.start("Tracing");
    Flood flood(cells, connectivity, progress);
    Status status;
    walk(cells.cells(), [&](const Node& node, NodePlace place) {
        if (!isLeaf(node, place.level) || !status) {
            return status.has_value();
        }
        for (ChunkMask left; status && (left = flood.unreached(node, place)).any();) {
            const auto word = static_cast<int>(
                std::ranges::find_if(left.words, [](std::uint64_t bits) { return bits != 0; }) -
                left.words.begin());
            const Int3 seed = node.isChunk()
                                  ? place.origin + cellOfIndex(64 * word + std::countr_zero(left.words[word]))
                                  : solidCellsOf(node, place).min;
            status = flood.from(seed).and_then(visit);
        }
        return false;
    });
    return status;
}

} // namespace tuff
