#include "engine/volume/downsample.hpp"

#include "engine/core/parallel.hpp"

#include <unordered_map>
#include <unordered_set>

namespace tuff {
namespace {

constexpr int halfEdge = chunkEdge / 2;

/// Fills the cells of one octant of `out` that are still empty, from the voxels in `cells`.
void halveChunk(const Node& chunk, const ChunkMask& cells, Int3 corner, Chunk<Voxel>& out) {
    // What lies in another chunk is taken to cover it.
    const auto cover = [&](int y, int z) { return (y | z) >> 4 == 0 ? unsigned{cells.row(y, z)} : 0xFFFFU; };
    forEachCell({Int3(0), {1, halfEdge, halfEdge}}, [&](Int3 cell) {
        Voxel* row = &out[corner + cell];
        const auto rowAt = [&](int i) { return Int3(0, 2 * cell.y + 1 - i / 2, 2 * cell.z + i % 2); };
        // For each of the four rows, upper ones first: open above, open anywhere, at the chunk's border, and
        // all.
        std::array<unsigned, 16> choices{};
        for (int i = 0; i < 4; ++i) {
            const int y = rowAt(i).y;
            const int z = rowAt(i).z;
            const unsigned own = cells.row(y, z);
            choices[i] = own & ~cover(y + 1, z);
            choices[4 + i] = own & ~((own << 1 | 1) & (own >> 1 | 0x8000) & cover(y - 1, z) &
                                     cover(y, z - 1) & cover(y, z + 1));
            choices[8 + i] = own & (y % 15 == 0 || z % 15 == 0 ? 0xFFFF : 0x8001);
            choices[12 + i] = own;
        }
        unsigned wanted = choices[12] | choices[13] | choices[14] | choices[15];
        wanted = (wanted | wanted >> 1) & 0x5555;
        for (int i = 0; wanted != 0; ++i) {
            const unsigned taken = (choices[i] | choices[i] >> 1) & wanted;
            for (unsigned bits = taken; bits != 0; bits &= bits - 1) {
                const int even = std::countr_zero(bits);
                if (!row[even / 2].solid()) {
                    row[even / 2] =
                        chunk.at(cellIndex(rowAt(i % 4)) + even + static_cast<int>(~choices[i] >> even & 1));
                }
            }
            wanted &= ~taken;
        }
    });
}

Node halveEight(const Node& branch, const std::bitset<256>& weak) {
    const auto isWeak = [&](Voxel voxel) { return weak[voxel.material()]; };
    Chunk<Voxel> voxels;
    for (int i = 0; i < 8; ++i) {
        const Node& chunk = branch.child(i);
        const Int3 corner = childCorner(i) * halfEdge;
        if (chunk.isUniform()) {
            forEachCell({corner, corner + Int3(1, halfEdge, halfEdge)},
                        [&](Int3 cell) { std::fill_n(&voxels[cell], halfEdge, chunk.value()); });
            continue;
        }
        if (weak.any() && std::ranges::any_of(chunk.values(), isWeak)) {
            ChunkMask strong;
            chunk.occupancy().forEach(
                [&](int index) { isWeak(chunk.at(index)) ? void() : strong.set(index); });
            halveChunk(chunk, strong, corner, voxels);
        }
        halveChunk(chunk, chunk.occupancy(), corner, voxels);
    }
    return Node::chunk(voxels);
}

/// Each distinct node is halved once.
class Halver {
public:
    /// Lists the branches of eight chunks that are not known yet.
    void survey(const Node& node, const Node& known, int level) {
        if (node.isUniform() || node == known || !seen_.insert(node.identity()).second) {
            return;
        }
        if (level == 1) {
            lowest_.push_back(&node);
        }
        for (int i = 0; i < 8 && level > 1; ++i) {
            survey(node.child(i), known.child(i), level - 1);
        }
    }

    void halveLowest(const std::bitset<256>& weak, const Progress& progress) {
        // Other threads would take longer to wake than a dab takes.
        constexpr std::size_t batch = 32;
        std::vector<Node> halves(lowest_.size());
        parallelFor((lowest_.size() + batch - 1) / batch, [&](std::size_t first) {
            for (std::size_t i = first * batch;
                 i < std::min(lowest_.size(), (first + 1) * batch) && !progress.cancelled(); ++i) {
                halves[i] = halveEight(*lowest_[i], weak);
            }
        });
        for (std::size_t i = 0; i < lowest_.size(); ++i) {
            halves_.emplace(lowest_[i]->identity(), std::move(halves[i]));
        }
    }

    /// It must meet the nodes in the order in which `survey` did.
    Node build(const Node& node, const Node& known, const Node& knownHalf, int level) {
        if (node.isUniform() || node == known) {
            return node.isUniform() ? node : knownHalf;
        }
        if (const auto found = halves_.find(node.identity()); found != halves_.end()) {
            return found->second;
        }
        return halves_[node.identity()] = buildBranch(level - 1, [&](int i) {
                   return build(node.child(i), known.child(i), knownHalf.child(i), level - 1);
               });
    }

private:
    std::unordered_set<std::uint64_t> seen_;
    std::vector<const Node*> lowest_;
    std::unordered_map<std::uint64_t, Node> halves_;
};

} // namespace

Result<Volume> downsampled(const Volume& volume, const std::bitset<256>& weak, const MipPair& known,
                           const Progress& progress) {
    const int level = std::max({volume.level(), known.whole.level(), 2});
    const Node root = volume.rootAt(level);
    const Node knownRoot = known.whole.rootAt(level);
    Halver halver;
    halver.survey(root, knownRoot, level);
    halver.halveLowest(weak, progress);
    TUFF_CHECK(progress.status());
    return Volume(halver.build(root, knownRoot, known.half.rootAt(level - 1), level), level - 1);
}

} // namespace tuff
