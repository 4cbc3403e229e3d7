#pragma once

#include "engine/core/progress.hpp"
#include "engine/document/document.hpp"

#include <glm/gtc/quaternion.hpp>

// A tree of nodes with keys, as VoxEdit and vengi have it, and its way into layers and clips.
namespace tuff {

/// Neither program's files state a rate. This is VoxEdit's, at which vengi exports too.
inline constexpr int nodeFrameRate = 24;

/// Scales, then turns, then moves a node about its pivot, from its parent's pivot.
struct PivotPose {
    Real3 translation{0};
    glm::dquat rotation{1, 0, 0, 0};
    /// A negative x mirrors.
    Real3 scale{1};
};

/// In the order in which VoxEdit numbers them.
enum class Easing { Step, Linear, QuadIn, QuadOut, QuadInOut, CubicIn, CubicOut, CubicInOut };

/// How far a value has come at a share of the time between two keys.
double easedShare(Easing easing, double share);

template <class T>
struct NodeKey {
    int frame = 0;
    /// On the way to the next key.
    Easing easing = Easing::Linear;
    /// A rotation goes the long way round.
    bool longWay = false;
    T value{};
};

/// The value at a frame, between keys that are in order of time. There must be one at least.
template <class T, class Mix>
T valueAtFrame(const std::vector<NodeKey<T>>& keys, double frame, Mix mix) {
    const auto next =
        std::ranges::upper_bound(keys, frame, {}, [](const NodeKey<T>& key) { return 1.0 * key.frame; });
    if (next == keys.begin() || next == keys.end()) {
        return (next == keys.begin() ? keys.front() : keys.back()).value;
    }
    const NodeKey<T>& last = *std::prev(next);
    const double share = (frame - last.frame) / (1.0 * next->frame - last.frame);
    return mix(last, next->value, easedShare(last.easing, share));
}

/// One node in one clip.
struct NodeMotion {
    /// Where it has keys. With none it stays at rest.
    std::vector<int> frames;
    std::function<PivotPose(double frame)> at;

    static NodeMotion of(std::vector<NodeKey<PivotPose>> keys);
};

struct SceneNode {
    std::string name;
    /// The index of an earlier node, or -1.
    int parent = -1;
    bool visible = true;
    bool locked = false;
    std::optional<Volume> voxels;
    /// In place of voxels, the index of a node that has them.
    std::optional<std::size_t> source;
    /// In the grid of the voxels.
    Real3 pivot{0};
};

struct SceneClip {
    std::string name;
    /// By the index of the node.
    std::map<std::size_t, NodeMotion> motions;
};

struct NodeScene {
    std::vector<SceneNode> nodes;
    /// The start of the first is the rest pose. If that is the only one and nothing moves, it becomes no
    /// clip.
    std::vector<SceneClip> clips;
    /// Otherwise only a clip that ends as it starts is a loop.
    bool allLoop = false;
};

/// Fails for a node at that depth, below the top at 0, or after so many others.
Status checkRoomForNode(int depth, std::size_t nodes);

/// Adds keys between a file's own wherever straight lines would miss its curves. Safe on any numbers.
Result<Document> documentOfScene(const NodeScene& scene, Shared<Palette> palette, Progress& progress);

} // namespace tuff
