#include "engine/asset/node_pose.hpp"
#include "engine/core/text.hpp"
#include "engine/document/extras.hpp"
#include "engine/document/layer_motion.hpp"
#include "engine/formats/meshes/gltf_clips.hpp"
#include "engine/formats/meshes/gltf_parts.hpp"
#include "engine/formats/meshes/gltf_physics.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <glm/mat4x4.hpp>

namespace tuff::gltf {
namespace {

glm::dmat4 asMatrix(const AffineMap& map) {
    glm::dmat4 matrix(map.matrix + 0.0);
    matrix[3] = glm::dvec4(map.offset, 1);
    return matrix;
}

/// From version 2.9, tinygltf drops a node's MSFT_lod unless the levels are also in a member of its own.
void keepLevels(auto& node, const std::vector<int>& levels) {
    if constexpr (requires { node.lods; }) {
        node.lods = levels;
    }
}

class NodeWriter {
public:
    NodeWriter(const Asset& asset, File& file)
        : asset_(asset), file_(file), clips_(asset, file), physics_(file), joints_(asset.skins.size()) {}

    std::vector<int> addAll(const std::vector<AssetNode>& nodes, const AssetNode& parent) {
        std::vector<int> numbers;
        numbers.reserve(nodes.size());
        for (const AssetNode& node : nodes) {
            numbers.push_back(add(node, parent));
        }
        return numbers;
    }

    void addShapes() { physics_.finish(); }

    /// The bind pose is the rest pose, with its hidden parts at their full size.
    void addSkins() {
        for (std::size_t i = 0; i < joints_.size(); ++i) {
            tinygltf::Skin& skin = file_.model.skins.emplace_back();
            std::vector<glm::mat4> inverses;
            for (const auto& [index, joint] : joints_[i]) {
                skin.joints.push_back(joint.node);
                inverses.emplace_back(asMatrix(joint.placement.inverse()));
            }
            skin.name = cleanText(asset_.skins[i]);
            skin.skeleton = skin.joints.front();
            skin.inverseBindMatrices = file_.buffer.add(file_.buffer.keep(std::move(inverses)));
        }
    }

private:
    struct Joint {
        int node = 0;
        AffineMap placement;
    };

    static void place(const AssetNode& node, const AssetNode& parent, tinygltf::Node& out) {
        const NodePose pose = NodePose::atRest(node, parent.placement());
        const std::optional<AxisMap> axes = exactAxesOf(glm::inverse(parent.matrix) * node.matrix);
        // An animated node must give its translation, rotation and scale apart.
        if (!axes || node.hiddenAt || node.joint || !node.curves.empty()) {
            const glm::dvec4 rotation = pose.valueOf(NodeProperty::Rotation);
            out.translation = toArray(pose.translation);
            out.rotation = {rotation.x, rotation.y, rotation.z, rotation.w};
            out.scale = pose.scale == Real3(1) ? std::vector<double>() : toArray(pose.scale);
        } else if (axes != AxisMap()) {
            const glm::dmat4 matrix = asMatrix({asAffine(*axes).matrix, pose.translation});
            out.matrix.assign(glm::value_ptr(matrix), glm::value_ptr(matrix) + 16);
        } else if (pose.translation != Real3(0)) {
            out.translation = toArray(pose.translation);
        }
    }

    int add(const AssetNode& node, const AssetNode& parent) {
        tinygltf::Node out;
        // tinygltf writes a node that has nothing at all as null.
        out.name = node.name.empty() ? "Layer" : cleanText(node.name);
        out.mesh = node.mesh.value_or(-1);
        out.skin = node.skin.value_or(-1);
        out.extras = toExtras(node.extras);
        out.children = addAll(node.children, node);
        if (!node.coarser.empty()) {
            const std::vector<int> levels = addAll(node.coarser, parent);
            file_.extend(out.extensions, "MSFT_lod", "ids",
                         tinygltf::Value(tinygltf::Value::Array(levels.begin(), levels.end())));
            keepLevels(out, levels);
        }
        if (asset_.describesPhysics) {
            physics_.describe(node, out);
        }
        place(node, parent, out);
        const auto number = static_cast<int>(file_.model.nodes.size());
        file_.model.nodes.push_back(std::move(out));
        clips_.addCurvesOf(node, number);
        if (node.joint) {
            joints_[node.joint->skin][node.joint->index] = {number, node.placement()};
        }
        return number;
    }

    const Asset& asset_;
    File& file_;
    ClipWriter clips_;
    PhysicsWriter physics_;
    /// For each skin, by their index in it.
    std::vector<std::map<int, Joint>> joints_;
};

} // namespace

tinygltf::Value toExtras(const Values& values) {
    tinygltf::Value::Object extras;
    for (const auto& [name, value] : values) {
        visitExtra(value, [&extra = extras[cleanText(name)]]<class Plain>(const Plain& plain) {
            if constexpr (std::is_same_v<Plain, std::string>) {
                extra = tinygltf::Value(cleanText(plain));
            } else if constexpr (std::is_same_v<Plain, std::int64_t>) {
                // tinygltf's whole numbers have 32 bits.
                extra = std::in_range<int>(plain) ? tinygltf::Value(static_cast<int>(plain))
                                                  : tinygltf::Value(static_cast<double>(plain));
            } else {
                extra = tinygltf::Value(plain);
            }
        });
    }
    return extras.empty() ? tinygltf::Value() : tinygltf::Value(std::move(extras));
}

void addNodes(const Asset& asset, File& file) {
    NodeWriter writer(asset, file);
    tinygltf::Scene& scene = file.model.scenes.emplace_back();
    scene.name = "Scene";
    scene.nodes = writer.addAll(asset.roots, {});
    writer.addSkins();
    writer.addShapes();
    file.model.defaultScene = 0;
}

} // namespace tuff::gltf
