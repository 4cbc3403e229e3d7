#pragma once

#include "engine/formats/format.hpp"

#include <glm/mat4x4.hpp>

// Goxel's scenes: blocks of 16³ as PNG images, and layers that place them. Its z is up.
namespace tuff::goxel {

inline constexpr std::string_view magic = "GOX ";
/// A layer carries its dictionary. The document carries the file without its blocks, layers and thumbnail.
inline constexpr const char* goxelAttachment = "goxel";
inline constexpr int blockImageSide = 64;
/// The most blocks in all layers together.
inline constexpr std::size_t mostPlacedBlocks = std::size_t{1} << 20;

struct PlacedBlock {
    std::int32_t block = 0;
    Int3 corner{0};
    std::int32_t unused = 0;
};

/// The cell of a chunk that a block's pixel stands for.
constexpr int cellOfPixel(int pixel) {
    const Int3 cell = cellOfIndex(pixel);
    return cellIndex({cell.x, cell.z, 15 - cell.y});
}

/// The values are binary. One of another size than expected counts as absent.
struct Dictionary {
    std::map<std::string_view, ByteView> values;
    /// The dictionary's bytes as they stand in the file.
    ByteView bytes;

    static Dictionary read(ByteReader& reader);
    /// Goxel saves the blocks of a shape or a clone, but the layer does not list them.
    bool listsNoBlocks() const { return values.contains("shape") || get("base_id", 0) != 0; }

    template <Plain T>
    T get(std::string_view key, T otherwise) const {
        const auto found = values.find(key);
        return found != values.end() && found->second.size() == sizeof(T)
                   ? ByteReader(found->second).read<T>()
                   : otherwise;
    }
    std::string_view rawText(std::string_view key) const;
    std::string text(std::string_view key) const { return cleanText(rawText(key)); }
};

struct StoredLayer {
    std::vector<PlacedBlock> blocks;
    Dictionary keys;
};

struct Scene {
    std::vector<ByteView> blockImages;
    /// The layers, bottom first. Their blocks exist, and lie within the coordinate limit.
    std::vector<StoredLayer> layers;
    std::vector<Dictionary> materials;
    /// The chunks that Tuff has no use for, such as cameras and the light, as they stand in the file.
    Bytes otherChunks;
};

/// Safe on untrusted bytes, which must outlive the scene.
Result<Scene> parseScene(ByteView file);

void appendGoxChunk(Bytes& out, std::string_view id, ByteView content);

/// Goxel's default material, which nobody chose, is matte.
Surface surfaceOfMaterial(const Dictionary& material);

Result<Document> read(const ReadContext& context);

} // namespace tuff::goxel
