#pragma once

#include "engine/formats/meshes/gltf_parts.hpp"

#include <map>
#include <vector>

namespace tuff::gltf {

/// Describes bodies, colliders and triggers by the extensions OMI_physics_body and OMI_physics_shape.
class PhysicsWriter {
public:
    explicit PhysicsWriter(File& file) : file_(file) {}

    /// `out` must have its children already.
    void describe(const AssetNode& node, tinygltf::Node& out);
    /// Lists the shapes in the file.
    void finish();

private:
    /// Gives the member "shape", with the shape's number.
    tinygltf::Value shapeOf(const AssetNode& node);

    File& file_;
    tinygltf::Value::Array shapes_;
    /// Boxes of one size are one shape.
    std::map<std::vector<double>, int> boxes_;
};

} // namespace tuff::gltf
