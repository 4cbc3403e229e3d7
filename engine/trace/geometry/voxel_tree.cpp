#include "engine/trace/geometry/voxel_tree.hpp"

#include "engine/platform/memory.hpp"

#include <bit>

namespace tuff::trace {
namespace {

constexpr Int3 childOfIndex(int index) {
    return {index & 3, index >> 2 & 3, index >> 4};
}

VoxelTree::Leaf leafOf(const Node& chunk) {
    VoxelTree::Leaf leaf{{0, chunk}};
    const ChunkMask& cells = chunk.occupancy();
    for (int z = 0; z < chunkEdge; ++z) {
        for (int y = 0; y < chunkEdge; ++y) {
            for (int x = 0; x < 4; ++x) {
                leaf.bricks[x + (y & 12) + 4 * (z & 12)] |= (std::uint64_t{cells.row(y, z)} >> 4 * x & 15)
                                                            << (4 * (y & 3) + 16 * (z & 3));
            }
        }
    }
    for (int i = 0; i < 64; ++i) {
        leaf.occupied |= static_cast<std::uint64_t>(leaf.bricks[i] != 0) << i;
    }
    return leaf;
}

template <class NodeAt>
void addChildren(VoxelTree::Branch& branch, int level, VoxelTree::Cache& cache, const Progress& progress,
                 NodeAt nodeAt) {
    for (int i = 0; i < 64 && !progress.cancelled(); ++i) {
        if (const Node node = nodeAt(childOfIndex(i)); !node.isAir()) {
            branch.children[i] = cache.cubeOf(node, level, progress);
            branch.occupied |= std::uint64_t{1} << i;
        }
    }
}

} // namespace

std::shared_ptr<const VoxelTree::Cube> VoxelTree::Cache::cubeOf(const Node& node, int level,
                                                                const Progress& progress) {
    std::weak_ptr<const Cube>& known = known_[level / 2][node.identity()];
    std::shared_ptr<const Cube> cube = known.lock();
    if (cube) {
        return cube;
    }
    claimMemory(level == 0 ? sizeof(Leaf) : sizeof(Branch));
    if (level == 0) {
        cube = std::make_shared<const Leaf>(leafOf(node));
    } else {
        Branch branch{{0, node}};
        addChildren(branch, level - 2, *this, progress, [&](Int3 child) {
            return node.child(childAtCorner(child >> 1)).child(childAtCorner(child));
        });
        cube = std::make_shared<const Branch>(std::move(branch));
    }
    known = cube;
    return cube;
}

void VoxelTree::Cache::forgetUnused() {
    for (auto& ofLevel : known_) {
        std::erase_if(ofLevel, [](const auto& entry) { return entry.second.expired(); });
    }
}

VoxelTree::VoxelTree(const Volume& volume, Cache& cache, const Progress& progress) {
    // The margin lets a ray step out of the solid cells without leaving the root.
    const Box room = volume.bounds().grown(1);
    while (glm::any(glm::greaterThan(((room.max - 1) >> rootShift_) - (room.min >> rootShift_), Int3(3)))) {
        rootShift_ += 2;
    }
    const int edge = 1 << rootShift_;
    corner_ = room.min & -edge;
    bounds_ = volume.bounds().moved(-corner_);
    addChildren(root_, rootShift_ - 4, cache, progress, [&](Int3 child) {
        const NodePlace place{corner_ + child * edge, rootShift_ - 4};
        return place.box().overlaps(volume.bounds()) ? volume.subtreeAt(place) : Node();
    });
}

Voxel VoxelTree::at(Int3 cell) const {
    const Cube* cube = bounds_.contains(cell) ? &root_ : nullptr;
    for (int shift = rootShift_; cube && shift > 2; shift -= 2) {
        const Int3 child = cell >> shift & 3;
        cube = static_cast<const Branch*>(cube)->children[child.x + 4 * child.y + 16 * child.z].get();
    }
    return cube ? cube->source.at(cellIndex(cell)) : Voxel();
}

} // namespace tuff::trace
