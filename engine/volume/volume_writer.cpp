#include "engine/volume/volume_writer.hpp"

#include "engine/core/parallel.hpp"
#include "engine/platform/memory.hpp"

namespace tuff {

std::array<VolumeWriter::Draft, 8>& VolumeWriter::Draft::split() {
    if (!children) {
        children = std::make_unique<std::array<Draft, 8>>();
        for (int i = 0; i < 8; ++i) {
            (*children)[i].frozen = frozen.child(i);
        }
        frozen = {};
    }
    return *children;
}

void VolumeWriter::Draft::collectUnpacked(std::vector<Draft*>& found) {
    if (voxels) {
        found.push_back(this);
    } else if (children) {
        for (Draft& child : *children) {
            child.collectUnpacked(found);
        }
    }
}

std::size_t VolumeWriter::Draft::mergeSiblings() {
    if (!children) {
        return 0;
    }
    std::size_t removed = 0;
    bool allEqual = true;
    for (Draft& child : *children) {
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

Node VolumeWriter::Draft::freeze(int level) {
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
    const Draft* draft = &root_;
    for (; draft->children; place = place.child(place.childHolding(cell))) {
        draft = &(*draft->children)[place.childHolding(cell)];
    }
    if (draft->voxels) {
        return (*draft->voxels)[cell];
    }
    const Node* node = &draft->frozen;
    for (; node->isBranch(); place = place.child(place.childHolding(cell))) {
        node = &node->child(place.childHolding(cell));
    }
    return node->at(cellIndex(cell));
}

void VolumeWriter::setNode(NodePlace place, Node node) {
    draftAt(place) = Draft{std::move(node)};
    recentVoxels_ = nullptr;
}

std::size_t VolumeWriter::compact() {
    std::vector<Draft*> unpacked;
    root_.collectUnpacked(unpacked);
    recentVoxels_ = nullptr;
    parallelFor(unpacked.size(),
                [&](std::size_t i) { *unpacked[i] = Draft{Node::chunk(*unpacked[i]->voxels)}; });
    unpackedChunks_ = 0;
    return root_.mergeSiblings();
}

Volume VolumeWriter::commit() {
    compact();
    return {root_.freeze(level_), level_};
}

Chunk<Voxel>& VolumeWriter::unpackChunk(Int3 chunk) {
    Draft& draft = draftAt(NodePlace::ofChunk(chunk));
    if (!draft.voxels) {
        claimMemory(sizeof(Chunk<Voxel>));
        draft.voxels = std::make_unique<Chunk<Voxel>>();
        ++unpackedChunks_;
        if (!draft.frozen.isAir()) {
            draft.frozen.unpack(*draft.voxels);
        }
    }
    recentChunk_ = chunk;
    recentVoxels_ = draft.voxels.get();
    return *recentVoxels_;
}

VolumeWriter::Draft& VolumeWriter::draftAt(NodePlace place) {
    while (!NodePlace::ofRoot(level_).box().contains(place.box())) {
        growRoot();
    }
    Draft* draft = &root_;
    for (NodePlace current = NodePlace::ofRoot(level_); current.level > place.level;) {
        const int child = current.childHolding(place.origin);
        draft = &draft->split()[child];
        current = current.child(child);
    }
    return *draft;
}

void VolumeWriter::growRoot() {
    TUFF_ASSERT(level_ < Volume::highestLevel);
    for (int octant = 0; octant < 8; ++octant) {
        Draft& outer = root_.split()[octant];
        if (!outer.isUniform() || !outer.frozen.isAir()) {
            Draft inner = std::exchange(outer, {});
            outer.split()[7 - octant] = std::move(inner);
        }
    }
    ++level_;
}

} // namespace tuff
