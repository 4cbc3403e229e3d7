#pragma once

#include "engine/core/hash.hpp"
#include "engine/core/progress.hpp"
#include "engine/volume/volume.hpp"

#include <functional>
#include <optional>
#include <unordered_map>

namespace tuff {

/// Gives the result of combining two nodes at one place, or nothing if their children must be combined. It
/// must answer when neither is a branch, give air for air and air, and not depend on the place.
using CombineRule = std::function<std::optional<Node>(const Node&, const Node&)>;

/// Combines volumes cell by cell. Each distinct pair of nodes is worked out once for the life of the
/// object, so combining again after a small change to either volume costs only that change.
class Combiner {
public:
    explicit Combiner(CombineRule rule) : rule_(std::move(rule)) {}

    /// Fails only when cancelled.
    Result<Volume> operator()(const Volume& a, const Volume& b, const Progress& progress);
    Volume operator()(const Volume& a, const Volume& b) { return *(*this)(a, b, Progress()); }

private:
    /// Holds the inputs too, so that their identities are not reused.
    struct Known {
        Node a;
        Node b;
        Node result;
    };

    Node combine(const Node& a, const Node& b, int level, const Progress& progress);

    CombineRule rule_;
    std::unordered_map<std::array<std::uint64_t, 2>, Known, BytewiseHash> known_;
};

/// A rule's answer from `function(Voxel, Voxel)`; nothing if either node is a branch.
template <class Function>
std::optional<Node> combineCells(const Node& a, const Node& b, Function function) {
    if (a.isBranch() || b.isBranch()) {
        return std::nullopt;
    }
    if (a.isUniform() && b.isUniform()) {
        return Node(function(a.value(), b.value()));
    }
    Chunk<Voxel> first;
    Chunk<Voxel> second;
    a.unpack(first);
    b.unpack(second);
    std::ranges::transform(first.values, second.values, first.values.begin(), function);
    return Node::chunk(first);
}

/// `top` where it is solid, and `bottom` elsewhere.
Result<Volume> overlay(const Volume& top, const Volume& bottom, const Progress& progress);

/// Passes every solid voxel through `function`.
Result<Volume> mapVoxels(const Volume& volume, const std::function<Voxel(Voxel)>& function,
                         const Progress& progress);

} // namespace tuff
