#include "engine/volume/fill.hpp"

#include "engine/core/hash.hpp"

#include <unordered_map>

namespace tuff {
namespace {

class BoxFill {
public:
    BoxFill(const Box& box, Voxel value) : box_(box), value_(value) {}

    Node fill(const Node& node, NodePlace place) {
        const Box part = box_.clipped(place.box()).moved(-place.origin);
        if (part.empty() || node == Node(value_)) {
            return node;
        }
        if (part.size() == Int3(nodeEdge(place.level))) {
            return Node(value_);
        }
        const Key key{node.identity(), place.level, part};
        if (const auto found = known_.find(key); found != known_.end()) {
            return found->second;
        }
        Node result = place.level == 0 ? fillChunk(node, part) : buildBranch(place.level, [&](int i) {
            return fill(node.child(i), place.child(i));
        });
        return known_.emplace(key, std::move(result)).first->second;
    }

private:
    struct Key {
        std::uint64_t node;
        std::int64_t level;
        Box part;

        bool operator==(const Key&) const = default;
    };

    Node fillChunk(const Node& node, const Box& part) const {
        Chunk<Voxel> voxels;
        node.unpack(voxels);
        forEachCell(part, [&](Int3 cell) { voxels[cell] = value_; });
        return Node::chunk(voxels);
    }

    Box box_;
    Voxel value_;
    std::unordered_map<Key, Node, BytewiseHash> known_;
};

} // namespace

Volume filled(const Volume& volume, const Box& box, Voxel value) {
    const int level = std::max(volume.level(), Volume::levelHolding(box));
    return {BoxFill(box, value).fill(volume.rootAt(level), NodePlace::ofRoot(level)), level};
}

Volume cropped(const Volume& volume, const Box& box) {
    Volume result = volume;
    for (int axis = 0; axis < 3 && !box.contains(result.bounds()); ++axis) {
        Box below = result.bounds();
        Box above = below;
        below.max[axis] = box.min[axis];
        above.min[axis] = box.max[axis];
        result = filled(filled(result, below, {}), above, {});
    }
    return result;
}

} // namespace tuff
