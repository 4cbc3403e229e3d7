#include "engine/volume/volume_writer.hpp"

#include "engine/core/parallel.hpp"
#include "engine/platform/memory.hpp"

namespace tuff {

std::array<VolumeWriter::MutableNode, 8>& VolumeWriter::MutableNode::split() {
    if (!children) {
        children = std::make_unique<std::array<MutableNode, 8>>();
        for (int i = 0; i < 8; ++i) {
            (*children)[i].frozen = frozen.child(i);
        }
        frozen = {};
    }
    return *children;
}

void VolumeWriter::MutableNode::collectUnpacked(std::vector<MutableNode*>& found) {
    if (voxels) {
        found.push_back(this);
    } else if (children) {
        for (MutableNode& child : *children) {
            child.collectUnpacked(found);
        }
    }
}

std::size_t VolumeWriter::MutableNode::mergeSiblings() {
    if (!children) {
        return 0;
    }
    std::size_t removed = 0;
    bool allEqual = true;
    for (MutableNode& child : *children) {
        removed += child.mergeSiblings();
        allEqual = allEqual && child.isUniform() && child.frozen == children->front().frozen;
    }
    if (!allEqual) {
        return removed;
    }
    frozen = children->front().frozen;
    children.reset();
    return removed + 8;
}

Node VolumeWriter::MutableNode::freeze(int level) {
    if (children) {
        frozen = buildBranch(level, [&](int i) { return (*children)[i].freeze(level - 1); });
        children.reset();
    }
    return frozen;
}

VolumeWriter::VolumeWriter(const Volume& base) : root_{base.root()}, level_(base.level()) {}

Voxel VolumeWriter::at(Int3 cell) const {
    if (recentVoxels_ && chunkOf(cell) == recentChunk_) {
        return (*recentVoxels_)[cell];
    }
    NodePlace place = NodePlace::ofRoot(level_);
    if (!place.box().contains(cell)) {
        return {};
    }
    const MutableNode* mutableNode = &root_;
    for (; mutableNode->children; place = place.child(place.childHolding(cell))) {
        mutableNode = &(*mutableNode->children)[place.childHolding(cell)];
    }
    if (mutableNode->voxels) {
        return (*mutableNode->voxels)[cell];
    }
    const Node* node = &mutableNode->frozen;
    for (; node->isBranch(); place = place.child(place.childHolding(cell))) {
        node = &node->child(place.childHolding(cell));
    }
    return node->at(cellIndex(cell));
}

void VolumeWriter::setNode(NodePlace place, Node node) {
    mutableNodeAt(place) = MutableNode{std::move(node)};
    recentVoxels_ = nullptr;
}

std::size_t VolumeWriter::compact() {
    std::vector<MutableNode*> unpacked;
    root_.collectUnpacked(unpacked);
    recentVoxels_ = nullptr;
    parallelFor(unpacked.size(),
                [&](std::size_t i) { *unpacked[i] = MutableNode{Node::chunk(*unpacked[i]->voxels)}; });
    unpackedChunks_ = 0;
    return root_.mergeSiblings();
}

Volume VolumeWriter::commit() {
    compact();
    return {root_.freeze(level_), level_};
}

Chunk<Voxel>& VolumeWriter::unpackChunk(Int3 chunk) {
    MutableNode& mutableNode = mutableNodeAt(NodePlace::ofChunk(chunk));
    if (!mutableNode.voxels) {
        claimMemory(sizeof(Chunk<Voxel>));
        mutableNode.voxels = std::make_unique<Chunk<Voxel>>();
        ++unpackedChunks_;
        if (!mutableNode.frozen.isAir()) {
            mutableNode.frozen.unpack(*mutableNode.voxels);
        }
    }
    recentChunk_ = chunk;
    recentVoxels_ = mutableNode.voxels.get();
    return *recentVoxels_;
}

VolumeWriter::MutableNode& VolumeWriter::mutableNodeAt(NodePlace place) {
    while (!NodePlace::ofRoot(level_).box().contains(place.box())) {
        growRoot();
    }
    MutableNode* mutableNode = &root_;
    for (NodePlace current = NodePlace::ofRoot(level_); current.level > place.level;) {
        const int child = current.childHolding(place.origin);
        mutableNode = &mutableNode->split()[child];
        current = current.child(child);
    }
    return *mutableNode;
}

void VolumeWriter::growRoot() {
    TUFF_ASSERT(level_ < Volume::highestLevel);
    for (int octant = 0; octant < 8; ++octant) {
        MutableNode& outer = root_.split()[octant];
        if (!outer.isUniform() || !outer.frozen.isAir()) {
            MutableNode inner = std::exchange(outer, {});
            outer.split()[7 - octant] = std::move(inner);
        }
    }
    ++level_;
}

} // namespace tuff
