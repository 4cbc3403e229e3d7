#pragma once

#include "engine/asset/asset.hpp"
#include "engine/formats/fbx/object_graph.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace tuff::fbx {

/// The names of a model's properties, in the order of NodeProperty.
inline constexpr std::array transformNames{"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};

std::int64_t ticksOf(double seconds);

/// Writes each clip as a stack with one layer.
class StackWriter {
public:
    StackWriter(const Asset& asset, ObjectGraph& graph);

    /// `rest` are the model's own values, in the order of NodeProperty.
    void addCurvesOf(const AssetNode& node, ObjectId model, const std::array<Real3, 3>& rest);

private:
    ObjectGraph& graph_;
    /// One for each clip.
    std::vector<ObjectId> layers_;
};

/// The list of clips that older readers go by.
Record takesOf(const Asset& asset);

} // namespace tuff::fbx
