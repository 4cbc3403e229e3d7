#include "engine/volume/volume.hpp"

#include "engine/core/error.hpp"

namespace tuff {
namespace {

/// The child of an octant that touches the origin.
constexpr int innermost(int octant) {
    return 7 - octant;
}

} // namespace

Volume::Volume(Node root, int level) : root_(std::move(root)), level_(level) {
    TUFF_ASSERT(level >= 1 && level <= highestLevel);
    const int needed = levelHolding(bounds());
    if (needed < level_) {
        root_ =
            buildBranch(needed, [&](int octant) { return nodeAt(NodePlace::ofRoot(needed).child(octant)); });
        level_ = needed;
    }
}

int Volume::levelHolding(const Box& box) {
    int level = 1;
    while (level < highestLevel && !NodePlace::ofRoot(level).box().contains(box)) {
        ++level;
    }
    return level;
}

Node Volume::rootAt(int level) const {
    Node root = root_;
    for (int current = level_; current < level; ++current) {
        root = buildBranch(current + 1, [&](int octant) {
            Node::Children wrapped;
            wrapped[innermost(octant)] = root.child(octant);
            return Node::branch(current, std::move(wrapped));
        });
    }
    return root;
}

const Node& Volume::nodeAt(NodePlace place) const {
    const auto fromCorner = glm::uvec3(place.origin) + static_cast<unsigned>(nodeEdge(level_ - 1));
    if ((fromCorner.x | fromCorner.y | fromCorner.z) >= static_cast<unsigned>(nodeEdge(level_))) {
        return airNode;
    }
    const Node* node = &root_;
    for (int level = level_; level > place.level && node->isBranch(); --level) {
        node = &node->child(childAtCorner(Int3(fromCorner) >> (level + 3)));
    }
    return *node;
}

Node Volume::subtreeAt(NodePlace place) const {
    if (place.level < level_) {
        return nodeAt(place);
    }
    const NodePlace top = NodePlace::ofRoot(place.level + 1);
    return top.box().contains(place.origin) ? rootAt(top.level).child(top.childHolding(place.origin))
                                            : Node();
}

void Volume::read(const Box& box, std::span<Voxel> out) const {
    TUFF_ASSERT(static_cast<double>(out.size()) == box.cellCount());
    if (box.empty()) {
        return;
    }
    const std::ptrdiff_t strideY = box.size().x;
    const std::ptrdiff_t strideZ = strideY * box.size().y;
    forEachCell(chunksOf(box), [&](Int3 chunk) {
        const NodePlace place = NodePlace::ofChunk(chunk);
        const Box part = box.clipped(place.box());
        const Int3 start = part.min - box.min;
        nodeAt(place).unpack(part.moved(-place.origin), &out[start.x + start.y * strideY + start.z * strideZ],
                             strideY, strideZ);
    });
}

} // namespace tuff
