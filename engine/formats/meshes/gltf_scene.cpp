#include "engine/formats/meshes/gltf_scene.hpp"

#include "engine/core/coords.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <numeric>
#include <set>

namespace tuff::gltf {
namespace {

constexpr int deepestNesting = 1024;
/// Exporters hide a node by shrinking it.
constexpr double largestHiddenScale = 2e-5;
constexpr glm::dvec4 noRotation(0, 0, 0, 1);

glm::dmat4 composed(Real3 translation, glm::dvec4 rotation, Real3 scale) {
    return glm::scale(
        glm::translate(glm::dmat4(1), translation) *
            glm::mat4_cast(glm::normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z))),
        scale);
}

glm::dmat4 localMatrixOf(const tinygltf::Node& node) {
    if (node.matrix.empty()) {
        return composed(vectorOr(node.translation, Real3(0)), vectorOr(node.rotation, noRotation),
                        vectorOr(node.scale, Real3(1)));
    }
    if (node.matrix.size() != 16) {
        throwDamaged("a node's matrix does not have 16 numbers");
    }
    return glm::make_mat4(node.matrix.data());
}

class ScenePlacer {
public:
    ScenePlacer(const tinygltf::Model& model, Accessors& accessors) : model_(model), accessors_(accessors) {
        std::ranges::transform(model.nodes, std::inserter(names_, names_.end()), &tinygltf::Node::name);
    }

    std::vector<PlacedMesh> run() {
        for (const int node : roots()) {
            place(node, glm::dmat4(1), 0, true, "");
        }
        for (PlacedMesh& placed : placed_) {
            const tinygltf::Node& node = *placed.node;
            placed.matrices =
                withInstances(node, node.skin < 0 ? placed.matrices.front() : restPoseOf(node.skin));
            placed.hiddenJoints = node.skin < 0 ? nullptr : hiddenJointsOf(node.skin);
        }
        return std::move(placed_);
    }

private:
    /// Those of the default scene or, if there is none, the nodes that have no parent.
    std::vector<int> roots() const {
        if (!model_.scenes.empty()) {
            return item(model_.scenes, std::max(model_.defaultScene, 0), "scenes").nodes;
        }
        std::set<int> children;
        for (const tinygltf::Node& node : model_.nodes) {
            children.insert(node.children.begin(), node.children.end());
        }
        std::vector<int> nodes(model_.nodes.size());
        std::iota(nodes.begin(), nodes.end(), 0);
        std::erase_if(nodes, [&](int node) { return children.contains(node); });
        return nodes;
    }

    bool isUnseen(const tinygltf::Node& node) const {
        const std::string stem = node.name.substr(0, node.name.rfind("_LOD"));
        const bool coarser = stem != node.name &&
                             parseNumber<int>(node.name.substr(stem.size() + 4)).value_or(0) > 0 &&
                             (names_.contains(stem) || names_.contains(stem + "_LOD0"));
        const tinygltf::Value& visible = member(member(node.extensions, "KHR_node_visibility"), "visible");
        return coarser || (visible.IsBool() && !visible.Get<bool>()) ||
               member(node.extras, "collider").IsString() || isShrunk(node);
    }

    bool isShrunk(const tinygltf::Node& node) const {
        const Real3 scale = glm::abs(vectorOr(node.scale, Real3(1)));
        return scale[mainAxis(scale)] <= largestHiddenScale && !isQuantised(node);
    }

    /// A mesh whose positions are integers is scaled far down, and is not hidden by that.
    bool isQuantised(const tinygltf::Node& node) const {
        return node.mesh >= 0 && std::ranges::count(model_.extensionsUsed, "KHR_mesh_quantization") > 0;
    }

    void place(int number, const glm::dmat4& parent, int depth, bool seen, std::string_view nameAbove) {
        const tinygltf::Node& node = item(model_.nodes, number, "nodes");
        const glm::dmat4 matrix = parent * localMatrixOf(node);
        if (depth > deepestNesting || !matrices_.emplace(number, matrix).second) {
            throw BadFile(fmt::format("its nodes are nested more than {} deep, or one has two parents",
                                      groupDigits(deepestNesting)));
        }
        seen = seen && !isUnseen(node);
        if (isShrunk(node) || shrunk_.contains(number)) {
            shrunk_.insert(number);
            shrunk_.insert(node.children.begin(), node.children.end());
        }
        const std::string_view name = node.name.empty() ? nameAbove : node.name;
        if (seen && node.mesh >= 0) {
            const std::string& meshName = item(model_.meshes, node.mesh, "meshes").name;
            placed_.push_back(
                {&node,
                 cleanText(shortened(node.name.empty() && !meshName.empty() ? meshName : name, 256)),
                 {matrix}});
        }
        for (const int child : node.children) {
            place(child, matrix, depth + 1, seen, name);
        }
    }

    /// A skinned mesh stands where its first joint puts it.
    glm::dmat4 restPoseOf(int skinNumber) {
        const tinygltf::Skin& skin = item(model_.skins, skinNumber, "skins");
        const auto [known, isNew] = skins_.try_emplace(skinNumber, 1);
        const auto joint = matrices_.find(item(skin.joints, 0, "joints"));
        if (isNew && joint != matrices_.end()) {
            known->second = joint->second * (skin.inverseBindMatrices < 0
                                                 ? glm::dmat4(1)
                                                 : accessors_.firstMatrix(skin.inverseBindMatrices));
        }
        return known->second;
    }

    std::shared_ptr<const std::vector<bool>> hiddenJointsOf(int skin) {
        const auto [known, isNew] = hiddenJoints_.try_emplace(skin);
        const std::vector<int>& joints = model_.skins[skin].joints;
        const auto hidden = [&](int joint) { return shrunk_.contains(joint); };
        if (isNew && std::ranges::any_of(joints, hidden)) {
            std::vector<bool> flags(joints.size());
            for (std::size_t i = 0; i < joints.size(); ++i) {
                flags[i] = hidden(joints[i]);
            }
            known->second = std::make_shared<const std::vector<bool>>(std::move(flags));
        }
        return known->second;
    }

    std::vector<glm::dmat4> withInstances(const tinygltf::Node& node, const glm::dmat4& matrix) {
        const tinygltf::Value& attributes =
            member(member(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
        std::size_t count = 1;
        const auto read = [&](const char* name, glm::vec4 usual) {
            const int accessor = referenceIn(member(attributes, name));
            count = accessor < 0 ? count : accessors_.countOf(accessor);
            if (instances_ + count > mostPrimitives) {
                throw BadFile(fmt::format("it has more than {} instances", groupDigits(mostPrimitives)));
            }
            return [usual, all = accessor < 0 ? std::vector<glm::vec4>()
                                              : accessors_.vectors(accessor, glm::vec4(0))](std::size_t i) {
                return glm::dvec4(i < all.size() ? all[i] : usual);
            };
        };
        const auto translation = read("TRANSLATION", glm::vec4(0));
        const auto rotation = read("ROTATION", noRotation);
        const auto scale = read("SCALE", glm::vec4(1));
        instances_ += count;
        std::vector<glm::dmat4> matrices(count);
        for (std::size_t i = 0; i < count; ++i) {
            matrices[i] = matrix * composed(translation(i), rotation(i), scale(i));
        }
        return matrices;
    }

    const tinygltf::Model& model_;
    Accessors& accessors_;
    std::set<std::string> names_;
    std::vector<PlacedMesh> placed_;
    std::map<int, glm::dmat4> matrices_;
    std::map<int, glm::dmat4> skins_;
    /// The nodes that are shrunk away, by themselves or with an ancestor.
    std::set<int> shrunk_;
    std::map<int, std::shared_ptr<const std::vector<bool>>> hiddenJoints_;
    std::size_t instances_ = 0;
};

} // namespace

std::vector<PlacedMesh> placeMeshes(const tinygltf::Model& model, Accessors& accessors) {
    return ScenePlacer(model, accessors).run();
}

} // namespace tuff::gltf
