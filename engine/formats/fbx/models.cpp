#include "engine/formats/fbx/models.hpp"

#include "engine/asset/node_pose.hpp"
#include "engine/document/extras.hpp"
#include "engine/formats/fbx/clips.hpp"
#include "engine/formats/fbx/euler_curve.hpp"
#include "engine/formats/fbx/geometry.hpp"
#include "engine/formats/fbx/skins.hpp"
#include "engine/formats/meshes/breakage_json.hpp"

#include <algorithm>
#include <map>

namespace tuff::fbx {
namespace {

/// A user's property of such a name would be taken for the model's own, and move or hide it.
bool isModelProperty(const std::string& name) {
    const auto starts = [&](std::string_view word) { return name.starts_with(word); };
    return std::ranges::any_of(
        splitText("Lcl Rotation PreRotation PostRotation Scaling Translation Geometric "
                  "Visibility Show InheritType DefaultAttributeIndex",
                  " "),
        starts);
}

void addUserProperties(const Values& extras, Properties& properties) {
    for (const auto& [given, value] : extras) {
        const std::string name = (isModelProperty(given) ? "_" : "") + cleanText(given);
        visitExtra(value, [&]<class Plain>(const Plain& plain) {
            if constexpr (std::is_same_v<Plain, std::string>) {
                properties.set(name, "KString", "U", cleanText(plain));
            } else if constexpr (std::is_same_v<Plain, bool>) {
                properties.set(name, "Bool", "A+U", plain ? 1 : 0);
            } else if constexpr (std::is_same_v<Plain, double>) {
                properties.set(name, "Number", "A+U", plain);
            } else if (std::in_range<std::int32_t>(plain)) {
                properties.set(name, "Integer", "A+U", static_cast<std::int32_t>(plain));
            } else {
                properties.set(name, "Number", "A+U", static_cast<double>(plain));
            }
        });
    }
}

const char* subtypeOf(const AssetNode& node) {
    if (node.mesh) {
        return "Mesh";
    }
    if (node.lodGroup) {
        return "LodGroup";
    }
    return node.joint ? "LimbNode" : "Null";
}

class ModelWriter {
public:
    ModelWriter(const Asset& asset, const std::vector<ObjectId>& materials, ObjectGraph& graph,
                Progress& progress)
        : asset_(asset), materials_(materials), graph_(graph), progress_(progress), stacks_(asset, graph),
          skins_(asset.skins.size()) {}

    Status write() {
        progress_.start("Packing the meshes", asset_.meshes.size());
        for (const AssetNode& root : asset_.roots) {
            TUFF_CHECK(add(root));
        }
        for (std::size_t i = 0; i < skins_.size(); ++i) {
            addSkin(skins_[i], asset_.skins[i], graph_);
        }
        return {};
    }

private:
    Status add(const AssetNode& node) {
        TUFF_CHECK(progress_.status());
        const BoundModel parent = path_.empty() ? BoundModel() : path_.back();
        const ObjectId model = addModel(node, parent.placement);
        graph_.connect(model, parent.id);
        if (node.mesh) {
            addMesh(node, *node.mesh, model);
        } else {
            addAttribute(node, model);
        }
        if (node.joint) {
            skinAt(node.joint->skin).joints[node.joint->index] = {model, node.placement()};
        }
        path_.push_back({model, node.placement()});
        for (const AssetNode& child : node.children) {
            TUFF_CHECK(add(child));
        }
        path_.pop_back();
        return {};
    }

    ObjectId addModel(const AssetNode& node, const AffineMap& parent) {
        const NodePose pose = NodePose::atRest(node, parent);
        const std::array rest{pose.translation * graph_.unitsInMetre,
                              tidied(xyzAnglesNear(pose.rotation, Real3(0))), pose.scale};
        const auto model =
            graph_.add("Model", "Model", node.name.empty() ? "Layer" : node.name, subtypeOf(node));
        model.record.add("Version", 232);
        Properties properties(model.record);
        // A child takes its parent's whole matrix, as in every engine.
        properties.setChoice("InheritType", 1);
        properties.setInteger("DefaultAttributeIndex", 0);
        for (std::size_t i = 0; i < rest.size(); ++i) {
            properties.set(transformNames[i], transformNames[i],
                           node.curves.contains(static_cast<NodeProperty>(i)) ? "A+" : "A", rest[i]);
        }
        // Unity turns off the renderer of such a model, and Blender hides it.
        if (node.mesh && isCollider(node.role) && asset_.meshes[*node.mesh].primitives.front().material) {
            properties.set("Visibility", "Visibility", "A", 0.0);
        }
        Values extras = node.extras;
        if (asset_.breakage && &node == &asset_.roots.front()) {
            extras["breakable"] = dumpJson(describeBreakage(*asset_.breakage));
        }
        addUserProperties(extras, properties);
        model.record.add("Shading", true);
        model.record.add("Culling", "CullingOff");
        stacks_.addCurvesOf(node, model.id, rest);
        return model.id;
    }

    void addMesh(const AssetNode& node, int number, ObjectId model) {
        const AssetMesh& mesh = asset_.meshes[number];
        const auto [known, isNew] = geometries_.try_emplace(number);
        if (isNew) {
            known->second = addGeometry(mesh, graph_);
            progress_.advance();
        }
        graph_.connect(known->second, model);
        for (const Primitive& primitive : mesh.primitives) {
            if (primitive.material) {
                graph_.connect(materials_[*primitive.material], model);
            }
        }
        if (node.skin) {
            skinAt(*node.skin).meshes.push_back({model, known->second, &mesh});
        }
    }

    void addAttribute(const AssetNode& node, ObjectId model) {
        const auto attribute = graph_.add("NodeAttribute", "NodeAttribute", node.name, subtypeOf(node));
        if (node.lodGroup) {
            describeLevels(node, Properties(attribute.record));
        } else {
            attribute.record.add("TypeFlags", node.joint ? "Skeleton" : "Null");
        }
        graph_.connect(attribute.id, model);
    }

    /// The finest level gives way at eight times the mesh's radius, and each later one at twice the last
    /// distance.
    void describeLevels(const AssetNode& group, Properties properties) const {
        AssetStats stats;
        stats.addBoundsOf(group.children.front(), asset_);
        double distance = 4 * glm::distance(stats.low, stats.high);
        properties.setFlag("ThresholdsUsedAsPercentage", false);
        for (std::size_t level = 0; level < group.children.size(); ++level, distance *= 2) {
            properties.setChoice(fmt::format("DisplayLevels|Level{}", level), 0);
            if (level + 1 < group.children.size()) {
                properties.set(fmt::format("Thresholds|Level{}", level), "Distance", "", distance * 100,
                               "cm");
            }
        }
    }

    /// Notes the models above the one that is being added as part of that skin's bind pose.
    Skin& skinAt(int number) {
        for (const BoundModel& above : path_) {
            skins_[number].ancestors[above.id] = above.placement;
        }
        return skins_[number];
    }

    const Asset& asset_;
    const std::vector<ObjectId>& materials_;
    ObjectGraph& graph_;
    Progress& progress_;
    StackWriter stacks_;
    std::vector<Skin> skins_;
    /// By the number of the mesh.
    std::map<int, ObjectId> geometries_;
    /// The models above the one that is being added.
    std::vector<BoundModel> path_;
};

} // namespace

Status addModels(const Asset& asset, const std::vector<ObjectId>& materials, ObjectGraph& graph,
                 Progress& progress) {
    return ModelWriter(asset, materials, graph, progress).write();
}

} // namespace tuff::fbx
