#include "engine/core/text.hpp"
#include "engine/document/layer_motion.hpp"
#include "engine/formats/meshes/gltf_parts.hpp"

#include <glm/gtc/quaternion.hpp>

namespace tuff::gltf {
namespace {

/// glTF cannot animate visibility, so a frame that is not on show shrinks into the middle of the model. It
/// stops short of zero, which leaves a matrix that engines cannot invert.
constexpr double hiddenScale = 1e-5;

/// A matrix without shear as glTF has it. A mirror is a negative scale along X.
struct TurnAndScale {
    Real3 scale;
    glm::dquat turn;

    explicit TurnAndScale(const glm::dmat3& matrix)
        : scale(glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])) {
        scale.x *= glm::determinant(matrix) < 0 ? -1 : 1;
        turn = glm::quat_cast(matrix * scaleMatrix(1.0 / scale));
        // A layer that is only turned gets a scale of exactly 1.
        scale = glm::round(scale * 1e12) / 1e12;
    }

    std::vector<double> rotation() const {
        const glm::dvec4 unit = glm::clamp(glm::dvec4(turn.x, turn.y, turn.z, turn.w), -1.0, 1.0);
        return {unit.x, unit.y, unit.z, unit.w};
    }
};

class NodeWriter {
public:
    NodeWriter(const Asset& asset, File& file) : asset_(asset), file_(file) {}

    std::vector<int> addAll(const std::vector<AssetNode>& nodes, const AssetNode& parent,
                            tinygltf::Animation& animation) {
        std::vector<int> numbers;
        numbers.reserve(nodes.size());
        for (const AssetNode& node : nodes) {
            numbers.push_back(add(node, parent, animation));
        }
        return numbers;
    }

private:
    /// A frame's translation and scale.
    using FrameState = std::array<Real3, 2>;

    static tinygltf::Value extrasOf(const AssetNode& node) {
        tinygltf::Value::Object extras;
        if (node.role != NodeRole::Visible) {
            extras["collider"] = tinygltf::Value(
                std::string(std::array{"", "box", "mesh", "convex"}[static_cast<int>(node.role)]));
        }
        if (node.piece) {
            extras["piece"] = tinygltf::Value(*node.piece);
        }
        return extras.empty() ? tinygltf::Value() : tinygltf::Value(std::move(extras));
    }

    int add(const AssetNode& node, const AssetNode& parent, tinygltf::Animation& animation) {
        tinygltf::Node out;
        // tinygltf writes a node that has nothing at all as null.
        out.name = node.name.empty() ? "Layer" : cleanText(node.name);
        out.mesh = node.mesh.value_or(-1);
        out.extras = extrasOf(node);
        tinygltf::Animation own;
        own.name = cleanText(node.animation);
        out.children = addAll(node.children, node, own);
        if (!own.channels.empty()) {
            file_.model.animations.push_back(std::move(own));
        }
        if (!node.coarser.empty()) {
            const std::vector<int> levels = addAll(node.coarser, parent, animation);
            file_.extend(out.extensions, "MSFT_lod", "ids",
                         tinygltf::Value(tinygltf::Value::Array(levels.begin(), levels.end())));
        }
        const auto number = static_cast<int>(file_.model.nodes.size());
        const glm::dmat3 back = glm::inverse(parent.matrix);
        const std::optional<AxisMap> axes = exactAxesOf(back * node.matrix);
        const glm::dmat3 matrix = axes ? asAffine(*axes).matrix : back * node.matrix;
        const Real3 offset = back * (node.origin - parent.origin);
        if (node.frame) {
            // An animated node must give its translation, rotation and scale apart.
            const TurnAndScale local(matrix);
            const FrameState shown{offset, local.scale};
            const FrameState hidden{back * (asset_.centre - parent.origin),
                                    glm::sign(local.scale) * hiddenScale};
            out.rotation = local.rotation();
            out.translation = toArray((node.frame->current ? shown : hidden)[0]);
            out.scale = toArray((node.frame->current ? shown : hidden)[1]);
            animate(number, *node.frame, parent.loopMilliseconds, {hidden, shown}, animation);
        } else if (!axes) {
            const TurnAndScale local(matrix);
            out.translation = toArray(offset);
            out.rotation = local.rotation();
            out.scale = local.scale == Real3(1) ? std::vector<double>() : toArray(local.scale);
        } else if (axes != AxisMap()) {
            const glm::dmat3 m = matrix + 0.0;
            out.matrix = {m[0].x, m[0].y, m[0].z, 0, m[1].x,   m[1].y,   m[1].z,   0,
                          m[2].x, m[2].y, m[2].z, 0, offset.x, offset.y, offset.z, 1};
        } else if (offset != Real3(0)) {
            out.translation = toArray(offset);
        }
        file_.model.nodes.push_back(std::move(out));
        return number;
    }

    /// `poses` are hidden and shown.
    void animate(int node, const FrameInterval& frame, std::int64_t loop,
                 const std::array<FrameState, 2>& poses, tinygltf::Animation& animation) {
        std::vector<float> times;
        std::array<std::vector<glm::vec3>, 2> values;
        for (const std::int64_t time :
             std::set{std::int64_t{0}, frame.fromMilliseconds, frame.toMilliseconds, loop}) {
            // The last key only sets the length of the loop.
            const std::int64_t moment = std::min(time, loop - 1);
            const FrameState& pose =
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
            tinygltf::AnimationChannel& channel = animation.channels.emplace_back();
            channel.sampler = static_cast<int>(animation.samplers.size());
            channel.target_node = node;
            channel.target_path = i == 0 ? "translation" : "scale";
            tinygltf::AnimationSampler& sampler = animation.samplers.emplace_back();
            sampler.input = input;
            sampler.output = buffer.add(buffer.keep(std::move(values[i])), Buffer::Use::Other);
            sampler.interpolation = "STEP";
        }
    }

    const Asset& asset_;
    File& file_;
};

} // namespace

void addNodes(const Asset& asset, File& file) {
    tinygltf::Animation noAnimation;
    tinygltf::Scene& scene = file.model.scenes.emplace_back();
    scene.name = "Scene";
    scene.nodes = NodeWriter(asset, file).addAll(asset.roots, {}, noAnimation);
    file.model.defaultScene = 0;
}

} // namespace tuff::gltf
