#pragma once

#include "engine/core/bytes.hpp"
#include "engine/core/error.hpp"
#include "engine/core/grid_transform.hpp"
#include "engine/document/palette.hpp"

#include <map>

// The content of a MagicaVoxel file, in the file's own frame: z is up.
namespace tuff::magica {

inline constexpr std::string_view magic = "VOX ";

inline constexpr int largestModel = 256;
/// From this file version on, there are keyframes, and the earlier of two objects wins where they overlap.
inline constexpr int animatedVersion = 200;

using Dictionary = std::map<std::string, std::string, std::less<>>;

std::string_view lookUp(const Dictionary& dictionary, std::string_view key, std::string_view otherwise = {});

Dictionary readDictionary(ByteReader& reader);
void appendDictionary(Bytes& out, const Dictionary& dictionary);

struct Model {
    /// The declared size, which places the model. Some programs put voxels outside it.
    Int3 size{0};
    /// x, y, z and colour index for each voxel.
    ByteView voxels;
};

struct SceneNode {
    enum class Kind { Transform, Group, Shape };

    Kind kind = Kind::Transform;
    std::string name;
    bool hidden = false;
    /// The node starts again after its own last key, and does not wait for the scene's.
    bool loops = false;
    int layer = -1;
    std::vector<int> children;
    /// Keys by the frame at which they start.
    std::map<int, GridTransform> transforms;
    std::map<int, int> models;
    /// All attributes that the file gives. The members above override these when they are written.
    Dictionary attributes;
};

struct Scene {
    int version = 0;
    std::vector<Model> models;
    std::map<int, SceneNode> nodes;
    std::map<int, Dictionary> layers;
    std::map<int, Dictionary> materials;
    /// The settings of its renderer, each with a `_type`, and its ten cameras.
    std::vector<Dictionary> renderSettings;
    std::map<int, Dictionary> cameras;
    /// Whole chunks that Tuff has no use for: those that come first in the file, and the
    /// rest.
    Bytes leadingChunks;
    Bytes otherChunks;
    /// What the META chunk among those says, such as the timeline's range.
    Dictionary meta;
    /// The fourth byte of each colour, by its index. MagicaVoxel ignores it, but some games do not.
    std::map<int, std::uint8_t> alphas;
    /// Material ids are the file's colour indices.
    Palette palette;
};

/// Safe on untrusted bytes, which must outlive the scene. Ids of nodes and models are not checked.
Result<Scene> parseScene(ByteView file);

/// Puts a META chunk that says what `meta` does in place of the scene's own.
void rewriteMeta(Scene& scene);

void appendChunk(Bytes& out, std::string_view id, ByteView content);
/// What comes before a file's chunks.
Bytes fileHeader(int version, std::size_t chunkBytes);
Bytes encodeNodes(const Scene& scene);
/// Encodes all chunks except the leading ones and those of models and nodes.
Bytes encodeSceneExtras(const Scene& scene);

} // namespace tuff::magica
