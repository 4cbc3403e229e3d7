#include "engine/volume/fill.hpp"

#include "engine/core/hash.hpp"

#include <optional>
#include <unordered_map>

namespace tuff {
namespace {

/// Sets the cells in a box to a value, or with no value clears the cells outside it.
class BoxFill {
public:
    BoxFill(const Box& box, std::optional<Voxel> value) : box_(box), value_(value) {}

    Node fill(const Node& node, NodePlace place) {
        const Box part = box_.clipped(place.box()).moved(-place.origin);
        if (value_) {
            if (part.empty() || node == Node(*value_)) {
                return node;
            }
            if (part.size() == Int3(nodeEdge(place.level))) {
                return Node(*value_);
            }
        } else if (const Box solid = node.bounds(place.level);
                   part.contains(solid) || !part.overlaps(solid)) {
            return part.contains(solid) ? node : Node();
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
        if (value_) {
            node.unpack(voxels);
            forEachCell(part, [&voxels, value = *value_](Int3 cell) { voxels[cell] = value; });
        } else {
            node.unpack(part, &voxels[part.min], chunkEdge, chunkEdge * chunkEdge);
        }
        return Node::chunk(voxels);
    }

    Box box_;
    std::optional<Voxel> value_;
    std::unordered_map<Key, Node, BytewiseHash> known_;
};

} // namespace

Volume filled(const Volume& volume, const Box& box, Voxel value) {
    const int level = std::max(volume.level(), Volume::levelHolding(box));
    return {BoxFill(box, value).fill(volume.rootAt(level), NodePlace::ofRoot(level)), level};
}

Volume cropped(const Volume& volume, const Box& box) {
    return {BoxFill(box, std::nullopt).fill(volume.root(), NodePlace::ofRoot(volume.level())),
            volume.level()};
}

} // namespace tuff
