#include "engine/volume/transform.hpp"

#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "engine/volume/volume_writer.hpp"

#include <unordered_map>

namespace tuff {
namespace {

/// The root is centred on the origin, so an axis map takes every node to a node.
class Turner {
public:
    Turner(const AxisMap& axes, const Progress& progress) : axes_(axes), progress_(progress) {}

    Node turn(const Node& node, int level) {
        if (node.isUniform() || progress_.cancelled()) {
            return node;
        }
        if (const auto found = known_.find(node.identity()); found != known_.end()) {
            return found->second;
        }
        return known_.emplace(node.identity(), level == 0 ? turnChunk(node) : turnBranch(node, level))
            .first->second;
    }

private:
    Node turnBranch(const Node& node, int level) {
        Node::Children children;
        for (int i = 0; i < 8; ++i) {
            children[childAtCorner(GridTransform{axes_}.cell(childCorner(i)))] =
                turn(node.child(i), level - 1);
        }
        return Node::branch(level, std::move(children));
    }

    Node turnChunk(const Node& node) const {
        Chunk<Voxel> from;
        Chunk<Voxel> to;
        node.unpack(from);
        const GridTransform transform{axes_};
        node.occupancy().forEach([&](int index) { to[transform.cell(cellOfIndex(index))] = from[index]; });
        return Node::chunk(to);
    }

    AxisMap axes_;
    const Progress& progress_;
    std::unordered_map<std::uint64_t, Node> known_;
};

/// A moved node is cut from a window of 2 x 2 x 2 source nodes of its own level, at an offset that is
/// the same for the whole level. So the window alone decides the result.
class Shifter {
public:
    using Window = std::array<const Node*, 8>;

    Shifter(Int3 offset, const Progress& progress) : offset_(offset), progress_(progress) {}

    /// Where a result node starts inside its window.
    Int3 start(int level) const { return -offset_ & (nodeEdge(level) - 1); }

    Node cut(const Window& window, int level) {
        // On an axis where the cut is aligned, the far half of the window plays no part.
        const int usedAxes = childAtCorner(glm::min(start(level), 1));
        Key key{};
        for (int i = 0; i < 8; ++i) {
            key[i] = window[i & usedAxes]->identity();
        }
        if (usedAxes == 0 ||
            (window[0]->isUniform() && std::count(key.begin(), key.begin() + 8, key[0]) == 8) ||
            progress_.cancelled()) {
            return *window[0];
        }
        key[8] = level;
        if (const auto found = known_.find(key); found != known_.end()) {
            return found->second;
        }
        return known_.emplace(key, level == 0 ? cutChunk(window) : cutBranch(window, level)).first->second;
    }

private:
    using Key = std::array<std::uint64_t, 9>;

    Node cutBranch(const Window& window, int level) {
        return buildBranch(level, [&](int child) {
            const Int3 first = childCorner(child) + start(level) / nodeEdge(level - 1);
            Window inner{};
            for (int i = 0; i < 8; ++i) {
                const Int3 position = first + childCorner(i);
                inner[i] = &window[childAtCorner(position >> 1)]->child(childAtCorner(position));
            }
            return cut(inner, level - 1);
        });
    }

    Node cutChunk(const Window& window) const {
        Chunk<Voxel> voxels;
        const Box wanted = NodePlace{start(0), 0}.box();
        for (int i = 0; i < 8; ++i) {
            const NodePlace place = NodePlace::ofChunk(childCorner(i));
            if (const Box part = wanted.clipped(place.box()); !part.empty() && !window[i]->isAir()) {
                window[i]->unpack(part.moved(-place.origin), &voxels[part.min - wanted.min], chunkEdge,
                                  chunkEdge * chunkEdge);
            }
        }
        return Node::chunk(voxels);
    }

    Int3 offset_;
    const Progress& progress_;
    std::unordered_map<Key, Node, BytewiseHash> known_;
};

Volume copiedInto(const Box& chunks, const Volume& volume, Int3 offset) {
    VolumeWriter writer;
    Chunk<Voxel> voxels;
    forEachCell(chunks, [&](Int3 chunk) {
        const NodePlace place = NodePlace::ofChunk(chunk);
        volume.read(place.box().moved(-offset), voxels.values);
        writer.setNode(place, Node::chunk(voxels));
    });
    return writer.commit();
}

Volume shifted(const Volume& volume, Int3 offset, const Progress& progress) {
    // For a few chunks, the windows on the way down from the root would cost more than the chunks do.
    constexpr int mostChunksCopied = 8;
    const Box moved = volume.bounds().moved(offset).clipped(Box::everything());
    if (moved.empty() || chunksOf(moved).cellCount() <= mostChunksCopied) {
        return moved.empty() ? Volume() : copiedInto(chunksOf(moved), volume, offset);
    }
    const int level = std::max(volume.level(), Volume::levelHolding(volume.bounds().moved(offset)));
    // All windows are gathered first: the memo needs their nodes to stay alive.
    Shifter shifter(offset, progress);
    std::array<Node::Children, 8> sources;
    for (int octant = 0; octant < 8; ++octant) {
        const Int3 first = NodePlace::ofRoot(level).child(octant).origin - offset - shifter.start(level - 1);
        for (int i = 0; i < 8; ++i) {
            sources[octant][i] = volume.subtreeAt({first + childCorner(i) * nodeEdge(level - 1), level - 1});
        }
    }
    Node root = buildBranch(level, [&](int octant) {
        Shifter::Window window{};
        std::ranges::transform(sources[octant], window.begin(), [](const Node& node) { return &node; });
        return shifter.cut(window, level - 1);
    });
    return {std::move(root), level};
}

} // namespace

Result<Volume> transformed(const Volume& volume, const GridTransform& transform, const Progress& progress) {
    Volume result = volume;
    if (transform.axes != AxisMap()) {
        result = Volume(Turner(transform.axes, progress).turn(volume.root(), volume.level()), volume.level());
    }
    if (transform.offset != Int3(0)) {
        result = shifted(result, transform.offset, progress);
    }
    TUFF_CHECK(progress.status());
    return result;
}

Result<Volume> movedToOrigin(const Volume& volume, const Progress& progress) {
    const Box bounds = volume.bounds();
    if (!Box::everything().contains(bounds.moved(-bounds.min))) {
        return fail("the model is more than {} voxels across", groupDigits(coordinateLimit));
    }
    return transformed(volume, {.offset = -bounds.min}, progress);
}

} // namespace tuff
