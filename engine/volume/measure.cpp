#include "engine/volume/measure.hpp"

#include "engine/core/hash.hpp"
#include "engine/volume/transform.hpp"

#include <cmath>
#include <unordered_map>
#include <unordered_set>

namespace tuff {
namespace {

/// A Merkle hash of the compact tree, which content alone determines.
class TreeHasher {
public:
    std::uint64_t hash(const Node& node) {
        if (node.isUniform()) {
            return hashBytes(bytesOf(std::array{node.value()}));
        }
        if (const auto found = known_.find(node.identity()); found != known_.end()) {
            return found->second;
        }
        std::uint64_t result = 0;
        if (node.isChunk()) {
            node.unpack(voxels_);
            result = hashBytes(bytesOf(voxels_.values));
        } else {
            std::array<std::uint64_t, 8> children{};
            for (int i = 0; i < 8; ++i) {
                children[i] = hash(node.child(i));
            }
            result = hashBytes(bytesOf(children));
        }
        return known_[node.identity()] = result;
    }

private:
    Chunk<Voxel> voxels_;
    std::unordered_map<std::uint64_t, std::uint64_t> known_;
};

double countChunks(const Node& node, int level, std::unordered_map<std::uint64_t, double>& known) {
    if (!node.isBranch()) {
        return node.isAir() ? 0 : std::ldexp(1, 3 * level);
    }
    if (const auto found = known.find(node.identity()); found != known.end()) {
        return found->second;
    }
    double count = 0;
    for (int i = 0; i < 8; ++i) {
        count += countChunks(node.child(i), level - 1, known);
    }
    return known[node.identity()] = count;
}

/// Voxels by their bits, with repeats. A list that is sorted once is far quicker than a tree or a hash table
/// when there are millions.
using Tally = std::vector<std::pair<std::uint32_t, double>>;

void countChunk(const Node& node, double times, Tally& tally) {
    std::array<std::uint16_t, chunkCells> storage;
    const std::span indices = std::span(storage).first(node.solidCount(0));
    node.unpackIndices(indices);
    const std::size_t first = tally.size();
    for (const Voxel value : node.values()) {
        tally.emplace_back(value.bits(), 0);
    }
    for (const std::uint16_t index : indices) {
        tally[first + index].second += times;
    }
}

void moveInto(std::map<std::uint32_t, double>& counts, Tally& tally) {
    std::ranges::sort(tally);
    auto next = counts.begin();
    for (const auto& [bits, count] : tally) {
        const auto entry = counts.try_emplace(next, bits, 0);
        entry->second += count;
        next = std::next(entry);
    }
    tally.clear();
}

void sortAndDropRepeats(std::vector<Voxel>& voxels) {
    std::ranges::sort(voxels, {}, &Voxel::bits);
    voxels.erase(std::ranges::unique(voxels).begin(), voxels.end());
}

} // namespace

std::vector<Voxel> distinctVoxels(const Volume& volume) {
    std::unordered_set<std::uint64_t> seenNodes;
    std::vector<Voxel> voxels;
    // A direct-mapped cache filters most repeats. The rest go whenever the list has doubled.
    std::size_t limit = std::size_t{1} << 21;
    std::array<Voxel, 1024> recent;
    const auto add = [&](Voxel value) {
        if (std::exchange(recent[value.bits() * 0x9E3779B1U >> 22], value) != value) {
            voxels.push_back(value);
        }
    };
    walk(volume, [&](const Node& node, NodePlace) {
        if (node.isAir() || !seenNodes.insert(node.identity()).second) {
            return false;
        }
        if (node.isUniform()) {
            add(node.value());
        } else if (node.isChunk()) {
            std::ranges::for_each(node.values(), add);
        }
        if (voxels.size() > limit) {
            sortAndDropRepeats(voxels);
            limit = std::max(limit, 2 * voxels.size());
        }
        return node.isBranch();
    });
    sortAndDropRepeats(voxels);
    return voxels;
}

void countVoxels(const Volume& volume, std::map<std::uint32_t, double>& counts) {
    constexpr std::size_t longestTally = std::size_t{1} << 21;
    Tally tally;
    // Level by level, each distinct node once with the number of places where it stands.
    std::vector<std::pair<Node, double>> nodes{{volume.root(), 1}};
    for (int level = volume.level(); level >= 0; --level) {
        std::vector<std::pair<Node, double>> below;
        std::unordered_map<std::uint64_t, std::size_t> positions;
        for (const auto& [node, times] : nodes) {
            if (node.isUniform()) {
                tally.emplace_back(node.value().bits(), times * std::ldexp(chunkCells, 3 * level));
            } else if (node.isChunk()) {
                countChunk(node, times, tally);
            }
            if (tally.size() > longestTally) {
                moveInto(counts, tally);
            }
            for (int i = 0; i < 8 && node.isBranch(); ++i) {
                const auto [position, isNew] = positions.emplace(node.child(i).identity(), below.size());
                (isNew ? below.emplace_back(node.child(i), 0) : below[position->second]).second += times;
            }
        }
        nodes = std::move(below);
    }
    moveInto(counts, tally);
    counts.erase(0);
}

std::size_t countColours(const Volume& volume) {
    std::vector<Voxel> voxels = distinctVoxels(volume);
    std::ranges::transform(voxels, voxels.begin(), [](Voxel voxel) { return Voxel(1, voxel.colour()); });
    sortAndDropRepeats(voxels);
    return voxels.size();
}

Result<std::uint64_t> contentHash(const Volume& volume, const Progress& progress) {
    // A box too long to start at zero starts at the lowest coordinate.
    const Box bounds = volume.bounds();
    Int3 corner(0);
    for (int axis = 0; axis < 3; ++axis) {
        corner[axis] = bounds.size()[axis] > coordinateLimit ? -coordinateLimit : 0;
    }
    TUFF_TRY(moved, transformed(volume, {.offset = corner - bounds.min}, progress));
    return hashBytes(
        bytesOf(std::array{TreeHasher().hash(moved.root()), static_cast<std::uint64_t>(moved.level())}));
}

double countOccupiedChunks(const Volume& volume) {
    std::unordered_map<std::uint64_t, double> known;
    return countChunks(volume.root(), volume.level(), known);
}

bool hasVoxelIn(const Volume& volume, const Box& cells, const std::bitset<256>& ignored) {
    const auto counts = [&](Voxel voxel) { return voxel.solid() && !ignored[voxel.material()]; };
    bool found = false;
    walk(volume, [&](const Node& node, NodePlace place) {
        const Box part = node.bounds(place.level).moved(place.origin).clipped(cells);
        if (found || part.empty() || node.isBranch()) {
            return !found && !part.empty();
        }
        forEachCell(node.isUniform() ? Box::spanning(part.min, part.min) : part,
                    [&](Int3 cell) { found = found || counts(node.at(cellIndex(cell))); });
        return false;
    });
    return found;
}

} // namespace tuff
