#pragma once

#include "engine/formats/meshes/gltf_parts.hpp"

#include <map>
#include <vector>

namespace tuff::gltf {

/// Writes an asset's clips as glTF animations, one node after another.
class ClipWriter {
public:
    ClipWriter(const Asset& asset, File& file);

    /// `number` is the node's in the file.
    void addCurvesOf(const AssetNode& node, int number);

private:
    int accessorOf(const std::vector<float>& times);

    File& file_;
    /// Curves that have the same times share them.
    std::map<std::vector<float>, int> inputs_;
};

} // namespace tuff::gltf
