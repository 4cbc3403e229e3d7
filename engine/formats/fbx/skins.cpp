#include "engine/formats/fbx/skins.hpp"

namespace tuff::fbx {
namespace {

/// Column by column.
std::vector<double> matrixOf(const AffineMap& map, double unitsInMetre) {
    std::vector<double> numbers;
    for (int column = 0; column < 4; ++column) {
        const Real3 own = (column < 3 ? map.matrix[column] : map.offset * unitsInMetre) + 0.0;
        numbers.insert(numbers.end(), {own.x, own.y, own.z, column < 3 ? 0.0 : 1.0});
    }
    return numbers;
}

void addClusters(const Skin& skin, const SkinnedModel& skinned, ObjectGraph& graph) {
    std::map<int, std::vector<std::int32_t>> pointsOfJoint;
    for (std::int32_t point = 0; const Primitive& primitive : skinned.mesh->primitives) {
        for (const std::uint16_t joint : primitive.joints) {
            pointsOfJoint[joint].push_back(point++);
        }
    }
    const auto deformer = graph.add("Deformer", "Deformer", skinned.mesh->name, "Skin");
    deformer.record.add("Version", 101);
    deformer.record.add("Link_DeformAcuracy", 50.0);
    graph.connect(deformer.id, skinned.geometry);
    for (const auto& [index, joint] : skin.joints) {
        const auto cluster =
            graph.add("Deformer", "SubDeformer", fmt::format("Cluster {}", index), "Cluster");
        cluster.record.add("Version", 100);
        cluster.record.add("UserData", "", "");
        if (const std::vector<std::int32_t>& points = pointsOfJoint[index]; !points.empty()) {
            cluster.record.add("Indexes", points);
            cluster.record.add("Weights", std::vector(points.size(), 1.0));
        }
        // In a file, Transform takes the mesh to the joint's space, and not to the world.
        cluster.record.add("Transform", matrixOf(joint.placement.inverse(), graph.unitsInMetre));
        cluster.record.add("TransformLink", matrixOf(joint.placement, graph.unitsInMetre));
        graph.connect(cluster.id, deformer.id);
        graph.connect(joint.id, cluster.id);
    }
}

} // namespace

void addSkin(const Skin& skin, const std::string& name, ObjectGraph& graph) {
    std::map<ObjectId, AffineMap> bound = skin.ancestors;
    for (const auto& [index, joint] : skin.joints) {
        bound[joint.id] = joint.placement;
    }
    for (const SkinnedModel& skinned : skin.meshes) {
        addClusters(skin, skinned, graph);
        bound[skinned.model] = {};
    }
    Record& pose = graph.add("Pose", "Pose", name, "BindPose").record;
    pose.add("Type", "BindPose");
    pose.add("Version", 100);
    pose.add("NbPoseNodes", static_cast<std::int32_t>(bound.size()));
    for (const auto& [model, placement] : bound) {
        Record& node = pose.add("PoseNode");
        node.add("Node", model);
        node.add("Matrix", matrixOf(placement, graph.unitsInMetre));
    }
}

} // namespace tuff::fbx
