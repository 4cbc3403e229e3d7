#include "engine/formats/meshes/gltf_parts.hpp"

#include <glm/gtc/quaternion.hpp>

namespace tuff::gltf {
namespace {

/// glTF cannot animate visibility, so a frame that is not on show shrinks into the middle of the model. It
/// stops short of zero, which leaves a matrix that engines cannot invert.
constexpr double hiddenScale = 1e-5;

class NodeWriter {
public:
    NodeWriter(const Asset& asset, File& file) : asset_(asset), file_(file) {}

    Json addAll(const std::vector<AssetNode>& nodes, const AssetNode& parent, Json& animation) {
        Json numbers = Json::array();
        for (const AssetNode& node : nodes) {
            numbers.push_back(add(node, parent, animation));
        }
        return numbers;
    }

private:
    /// A frame's translation and scale.
    using Pose = std::array<Real3, 2>;

    std::size_t add(const AssetNode& node, const AssetNode& parent, Json& animation) {
        Json json{{"name", node.name}};
        Json own{{"name", node.animation}};
        if (node.mesh) {
            json["mesh"] = *node.mesh;
        }
        if (!node.children.empty()) {
            json["children"] = addAll(node.children, node, own);
        }
        if (own.contains("channels")) {
            file_.json["animations"].push_back(std::move(own));
        }
        if (!node.coarser.empty()) {
            file_.extension(json, "MSFT_lod")["ids"] = addAll(node.coarser, parent, animation);
        }
        if (node.role != NodeRole::Visible) {
            json["extras"]["collider"] = std::array{"", "box", "mesh", "convex"}[static_cast<int>(node.role)];
        }
        if (node.piece) {
            json["extras"]["piece"] = *node.piece;
        }
        const std::size_t number = file_.json["nodes"].size();
        const AxisMap back = parent.axes.inverse();
        const AxisMap axes = back.after(node.axes);
        const Real3 offset = back(node.origin - parent.origin);
        if (node.frame) {
            // An animated node must give its translation, rotation and scale apart.
            const AxisMap mirror{.sign = {axes.mirrors() ? -1 : 1, 1, 1}};
            const glm::dquat turn = glm::quat_cast(matrixOf(axes.after(mirror)));
            const Pose shown{offset, mirror.sign};
            const Pose hidden{back(asset_.centre - parent.origin), Real3(mirror.sign) * hiddenScale};
            json["rotation"] = {turn.x, turn.y, turn.z, turn.w};
            json["translation"] = toArray((node.frame->current ? shown : hidden)[0]);
            json["scale"] = toArray((node.frame->current ? shown : hidden)[1]);
            animate(number, *node.frame, parent.loopMilliseconds, {hidden, shown}, animation);
        } else if (axes != AxisMap()) {
            const glm::dmat3 m = matrixOf(axes) + 0.0;
            json["matrix"] = {m[0].x, m[0].y, m[0].z, 0, m[1].x,   m[1].y,   m[1].z,   0,
                              m[2].x, m[2].y, m[2].z, 0, offset.x, offset.y, offset.z, 1};
        } else if (offset != Real3(0)) {
            json["translation"] = toArray(offset);
        }
        file_.json["nodes"].push_back(std::move(json));
        return number;
    }

    /// `poses` are hidden and shown.
    void animate(std::size_t node, const Showing& frame, std::int64_t loop, const std::array<Pose, 2>& poses,
                 Json& animation) {
        std::vector<float> times;
        std::array<std::vector<glm::vec3>, 2> values;
        for (const std::int64_t time :
             std::set{std::int64_t{0}, frame.fromMilliseconds, frame.toMilliseconds, loop}) {
            // The last key only sets the length of the loop.
            const std::int64_t moment = std::min(time, loop - 1);
            const Pose& pose =
                poses[moment >= frame.fromMilliseconds && moment < frame.toMilliseconds ? 1 : 0];
            const auto seconds = static_cast<float>(static_cast<double>(time) / 1000);
            times.push_back(times.empty() ? seconds
                                          : std::max(seconds, std::nextafter(times.back(), HUGE_VALF)));
            values[0].emplace_back(pose[0]);
            values[1].emplace_back(pose[1]);
        }
        Buffer& buffer = file_.buffer;
        const int input = buffer.addTimes(buffer.keep(std::move(times)));
        for (int i = 0; i < 2; ++i) {
            animation["channels"].push_back(
                {{"sampler", animation["samplers"].size()},
                 {"target", {{"node", node}, {"path", i == 0 ? "translation" : "scale"}}}});
            animation["samplers"].push_back(
                {{"input", input},
                 {"output", buffer.add(buffer.keep(std::move(values[i])), Buffer::Use::Other)},
                 {"interpolation", "STEP"}});
        }
    }

    const Asset& asset_;
    File& file_;
};

} // namespace

void addNodes(const Asset& asset, File& file) {
    Json noAnimation;
    Json scene{{"name", "Scene"}, {"nodes", NodeWriter(asset, file).addAll(asset.roots, {}, noAnimation)}};
    if (asset.breakage) {
        // A node comes after its children, so the root is the last.
        file.json["nodes"].back()["extras"]["breakable"] = describeBreakage(*asset.breakage);
    }
    file.json["scenes"].push_back(std::move(scene));
    file.json["scene"] = 0;
}

} // namespace tuff::gltf
