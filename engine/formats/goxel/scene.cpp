#include "engine/formats/fraction.hpp"
#include "engine/formats/goxel/goxel.hpp"

namespace tuff::goxel {
namespace {

Result<StoredLayer> readLayer(ByteReader& content, int version, std::size_t pictureCount,
                              std::size_t& placed) {
    const Box reach = Box::everything().grown(-2 * chunkEdge);
    StoredLayer layer;
    ByteReader list(content.take(sizeof(PlacedBlock) * content.u32()));
    placed += list.remaining() / sizeof(PlacedBlock);
    if (placed > mostPlacedBlocks) {
        return fail("the layers have more than {} blocks", groupDigits(mostPlacedBlocks));
    }
    while (list.remaining() > 0) {
        auto block = list.read<PlacedBlock>();
        if (static_cast<std::size_t>(block.block) >= pictureCount || !reach.contains(block.corner)) {
            return fail("the file is damaged: a layer has a block that is missing or out of range");
        }
        // Version 1 gives a block's centre.
        block.corner -= version == 1 ? chunkEdge / 2 : 0;
        layer.blocks.push_back(block);
    }
    layer.keys = Dictionary::read(content);
    return layer;
}

} // namespace

Dictionary Dictionary::read(ByteReader& reader) {
    Dictionary dictionary{.bytes = reader.rest()};
    while (reader.remaining() > 0) {
        const std::string_view key = reader.text(reader.u32());
        if (key.empty()) {
            break;
        }
        dictionary.values[key] = reader.take(reader.u32());
    }
    return dictionary;
}

std::string_view Dictionary::rawText(std::string_view key) const {
    const std::string_view raw = values.contains(key) ? textOf(values.at(key)) : "";
    return raw.substr(0, raw.find('\0'));
}

void appendGoxChunk(Bytes& out, std::string_view id, ByteView content) {
    appendBytes(out, bytesOf(id));
    appendValue(out, static_cast<std::uint32_t>(content.size()));
    appendBytes(out, content);
    appendValue(out, std::uint32_t{0});
}

Surface surfaceOfMaterial(const Dictionary& material) {
    constexpr Surface untouched{.roughness = 0.5F, .metalness = 0.2F};
    const glm::vec3 glow = material.get("emission", glm::vec3(0));
    const Surface surface{asFraction(material.get("roughness", 1.0F)),
                          asFraction(material.get("metallic", 0.0F)),
                          asFraction(std::max({glow.r, glow.g, glow.b})),
                          asFraction(1 - material.get("color", glm::vec4(1)).a)};
    return surface == untouched ? Surface() : surface;
}

Result<Scene> parseScene(ByteView file) {
    ByteReader reader(file);
    if (reader.text(magic.size()) != magic) {
        return fail("this is not a Goxel file");
    }
    const int version = reader.i32();
    if (!reader.overrun() && version != 1 && version != 2) {
        return fail("the file is of version {}, and Tuff reads 1 and 2", version);
    }
    Scene scene;
    std::size_t placed = 0;
    while (reader.remaining() > 0) {
        const ByteView start = reader.rest();
        const std::string_view id = reader.text(4);
        ByteReader content(reader.take(reader.u32()));
        reader.u32();
        if (reader.overrun()) {
            return fail("the file is cut short");
        }
        if (id == "BL16") {
            scene.blockImages.push_back(content.rest());
        } else if (id == "MATE") {
            scene.materials.push_back(Dictionary::read(content));
        } else if (id == "LAYR") {
            TUFF_TRY(layer, readLayer(content, version, scene.blockImages.size(), placed));
            scene.layers.push_back(std::move(layer));
        } else if (id != "PREV") {
            // That one is a thumbnail, which an edit would outdate.
            appendBytes(scene.otherChunks, start.first(start.size() - reader.remaining()));
        }
        if (content.overrun()) {
            return fail("the file is damaged: its \"{}\" chunk is cut short", id);
        }
        if (std::max(scene.layers.size(), scene.materials.size()) > mostLayers ||
            scene.blockImages.size() > mostPlacedBlocks) {
            return fail("the file has more than {} layers or materials, or {} blocks",
                        groupDigits(mostLayers), groupDigits(mostPlacedBlocks));
        }
    }
    return scene;
}

} // namespace tuff::goxel
