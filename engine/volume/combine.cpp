#include "engine/volume/combine.hpp"

namespace tuff {

Result<Volume> Combiner::operator()(const Volume& a, const Volume& b, const Progress& progress) {
    const int level = std::max(a.level(), b.level());
    Node root = combine(a.rootAt(level), b.rootAt(level), level, progress);
    TUFF_CHECK(progress.status());
    return Volume(std::move(root), level);
}

Node Combiner::combine(const Node& a, const Node& b, int level, const Progress& progress) {
    const std::array key{a.identity(), b.identity()};
    if (const auto found = known_.find(key); found != known_.end()) {
        return found->second.result;
    }
    if (progress.cancelled()) {
        return {};
    }
    std::optional<Node> result = rule_(a, b);
    if (!result) {
        result =
            buildBranch(level, [&](int i) { return combine(a.child(i), b.child(i), level - 1, progress); });
    }
    if (!progress.cancelled()) {
        known_.emplace(key, Known{a, b, *result});
    }
    return *result;
}

Result<Volume> overlay(const Volume& top, const Volume& bottom, const Progress& progress) {
    return Combiner([](const Node& above, const Node& below) -> std::optional<Node> {
        if (above.isAir()) {
            return below;
        }
        if (above.isUniform() || below.isAir()) {
            return above;
        }
        if (above.isBranch() || below.isBranch()) {
            return std::nullopt;
        }
        Chunk<Voxel> voxels;
        below.unpack(voxels);
        above.unpack(above.occupancy(), voxels);
        return Node::chunk(voxels);
    })(top, bottom, progress);
}

Result<Volume> mapVoxels(const Volume& volume, const std::function<Voxel(Voxel)>& function,
                         const Progress& progress) {
    return Combiner([&](const Node& node, const Node& unused) -> std::optional<Node> {
        if (node.isChunk() && node.values().size() == 1) {
            return Node::chunk(node.occupancy(), function(node.values().front()));
        }
        if (node.isChunk() &&
            std::ranges::all_of(node.values(), [&](Voxel value) { return function(value) == value; })) {
            return node;
        }
        return combineCells(node, unused,
                            [&](Voxel value, Voxel) { return value.solid() ? function(value) : value; });
    })(volume, Volume(), progress);
}

} // namespace tuff
