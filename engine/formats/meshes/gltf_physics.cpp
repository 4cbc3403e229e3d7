#include "engine/formats/meshes/gltf_physics.hpp"

#include <string>

namespace tuff::gltf {
namespace {

tinygltf::Value objectWith(const char* key, const tinygltf::Value& value) {
    return tinygltf::Value(tinygltf::Value::Object{{key, value}});
}

template <class Number>
tinygltf::Value listOf(const std::vector<Number>& numbers) {
    return tinygltf::Value(tinygltf::Value::Array(numbers.begin(), numbers.end()));
}

} // namespace

void PhysicsWriter::describe(const AssetNode& node, tinygltf::Node& out) {
    using tinygltf::Value;
    const auto give = [&](const char* key, const Value& value) {
        file_.extend(out.extensions, "OMI_physics_body", key, value);
    };
    if (node.mass) {
        give("motion",
             Value(Value::Object{{"type", Value(std::string("dynamic"))}, {"mass", Value(*node.mass)}}));
    } else if (node.role == NodeRole::StaticBody) {
        give("motion", objectWith("type", Value(std::string("static"))));
    } else if (node.role == NodeRole::BoxCollider || node.role == NodeRole::ConvexCollider) {
        give("collider", shapeOf(node));
    } else if (node.role == NodeRole::Trigger) {
        give("trigger", objectWith("nodes", listOf(out.children)));
    } else if (node.role == NodeRole::TriggerBox) {
        give("trigger", shapeOf(node));
    }
}

tinygltf::Value PhysicsWriter::shapeOf(const AssetNode& node) {
    using tinygltf::Value;
    int number = static_cast<int>(shapes_.size());
    const bool convex = node.role == NodeRole::ConvexCollider;
    number = convex ? number : boxes_.try_emplace(toArray(node.boxSize), number).first->second;
    if (number == std::ssize(shapes_)) {
        const std::string type = convex ? "convex" : "box";
        shapes_.emplace_back(
            Value::Object{{"type", Value(type)},
                          {type, convex ? objectWith("mesh", Value(node.mesh.value_or(0)))
                                        : objectWith("size", listOf(toArray(node.boxSize)))}});
    }
    return objectWith("shape", Value(number));
}

void PhysicsWriter::finish() {
    if (!shapes_.empty()) {
        file_.extend(file_.model.extensions, "OMI_physics_shape", "shapes", tinygltf::Value(shapes_));
    }
}

} // namespace tuff::gltf
