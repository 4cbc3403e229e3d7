#pragma once

#include "tuff/core/bytes.hpp"
#include "tuff/core/error.hpp"
#include "tuff/core/grid_transform.hpp"
#include "tuff/document/palette.hpp"

#include <map>
#include <set>

// The content of a MagicaVoxel file, in the file's own frame: z is up.
namespace tuff::magica {

inline constexpr std::string_view magic = "VOX ";

struct Model {
    Int3 size{0};
    /// x, y, z and colour index for each voxel. All lie inside `size`.
    ByteView voxels;
};

struct SceneNode {
    enum class Kind { Transform, Group, Shape };

    Kind kind = Kind::Transform;
    std::string name;
    bool hidden = false;
    int layer = -1;
    std::vector<int> children;
    /// Keys by the frame at which they start.
    std::map<int, GridTransform> transforms;
    std::map<int, int> models;
};

struct Scene {
    int version = 0;
    std::vector<Model> models;
    std::map<int, SceneNode> nodes;
    std::set<int> hiddenLayers;
    /// Material ids are the file's colour indices.
    Palette palette;
};

/// Safe on untrusted bytes, which must outlive the scene. Ids of nodes and models are not checked.
Result<Scene> parseScene(ByteView file);

} // namespace tuff::magica
