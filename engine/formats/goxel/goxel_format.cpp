#include "engine/core/parallel.hpp"
#include "engine/formats/builtin_formats.hpp"
#include "engine/formats/carried.hpp"
#include "engine/formats/goxel/goxel.hpp"
#include "engine/formats/layered.hpp"
#include "engine/formats/z_up.hpp"
#include "engine/image/image.hpp"
#include "engine/platform/buffered_file.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/measure.hpp"
#include "engine/volume/per_cell.hpp"

namespace tuff::goxel {
namespace {

/// Goxel reads names into arrays of a fixed size.
constexpr std::size_t longestGoxName = 127;

void appendEntry(Bytes& out, std::string_view key, ByteView value) {
    for (const ByteView part : {bytesOf(key), value}) {
        appendValue(out, static_cast<std::uint32_t>(part.size()));
        appendBytes(out, part);
    }
}

template <Plain T>
void appendField(Bytes& out, std::string_view key, const T& value) {
    appendEntry(out, key, bytesOf(std::span(&value, 1)));
}

void writeChunk(BufferedFile& out, std::string_view id, ByteView content) {
    Bytes chunk;
    appendGoxChunk(chunk, id, content);
    out.write(chunk);
}

/// The keys that a layer was read with, but for those that the writer sets or that no longer hold.
void appendOtherKeys(Bytes& out, Dictionary keys, bool shown) {
    if (keys.listsNoBlocks()) {
        keys.values.erase("mat");
    }
    // The mode of a layer that shows has been applied.
    for (const char* key :
         {"name", "id", "base_id", "material", "visible", "shape", "color", shown ? "mode" : ""}) {
        keys.values.erase(key);
    }
    if (!keys.values.contains("mat")) {
        appendField(out, "mat", glm::mat4(1));
    }
    for (const auto& [key, value] : keys.values) {
        appendEntry(out, key, value);
    }
}

Result<Bytes> encodeBlock(const Node& node) {
    Chunk<Voxel> voxels;
    node.unpack(voxels);
    Image image{blockImageSide, blockImageSide, std::vector<Pixel>(chunkCells)};
    for (int i = 0; i < chunkCells; ++i) {
        const Voxel voxel = voxels[cellOfPixel(i)];
        image.pixels[i] = {voxel.colour(), static_cast<std::uint8_t>(voxel.solid() ? 255 : 0)};
    }
    return encodePng(image);
}

class Writer {
public:
    explicit Writer(const WriteContext& context)
        : context_(context), palette_(*context.document.palette),
          kept_(parseScene(carried(context.document.attachments, goxelAttachment)).value_or(Scene())) {
        for (const Dictionary& material : kept_.materials) {
            materials_.emplace_back(material.bytes.begin(), material.bytes.end());
        }
    }

    /// A layer has one material in Goxel, so one with several surfaces becomes several.
    Status add(const FlatLayer& leaf) {
        std::map<Surface, std::string> surfaces;
        for (const Voxel voxel : distinctVoxels(leaf.volume)) {
            const PaletteEntry& entry = palette_.entries[voxel.material()];
            surfaces.try_emplace(entry.surface, entry.name.empty()
                                                    ? fmt::format("Material {}", voxel.material())
                                                    : entry.name);
        }
        if (surfaces.empty()) {
            surfaces.try_emplace(Surface());
        }
        ByteReader reader(carried(leaf.attachments, goxelAttachment));
        const Dictionary keys = Dictionary::read(reader);
        splitLayers_ += surfaces.size() > 1 ? 1 : 0;
        for (const auto& [surface, name] : surfaces) {
            const auto keep = [&, own = surface](Voxel voxel) {
                return palette_.entries[voxel.material()].surface == own ? Voxel(1, voxel.colour()) : Voxel();
            };
            TUFF_TRY(part, mapVoxels(leaf.volume, keep, context_.progress));
            const bool plain = surfaces.size() == 1 || surface == Surface();
            TUFF_CHECK(addLayer(
                {plain ? leaf.name : fmt::format("{} ({})", leaf.name, name), part, leaf.shown}, keys,
                materialFor(surface, surface == Surface() ? "Matte" : name, keys.get("material", -1))));
        }
        return {};
    }

    Status finish() {
        if (splitLayers_ > 0) {
            context_.warnings.push_back(fmt::format("split {} by material", countOf(splitLayers_, "layer")));
        }
        std::vector<Result<Bytes>> blockImages(blocks_.size());
        TUFF_CHECK(parallelFor("Compressing", blocks_.size(), context_.progress,
                               [&](std::size_t i) { blockImages[i] = encodeBlock(blocks_[i]); }));
        context_.progress.start("Writing");
        BufferedFile out(context_.sink.main(), context_.progress);
        out.write(magic);
        out.writeValue(std::int32_t{2});
        for (const Result<Bytes>& picture : blockImages) {
            TUFF_TRY(png, picture);
            writeChunk(out, "BL16", png);
        }
        for (const Bytes& material : materials_) {
            writeChunk(out, "MATE", material);
        }
        for (const Bytes& layer : layers_) {
            writeChunk(out, "LAYR", layer);
        }
        out.write(kept_.otherChunks);
        return out.finish();
    }

private:
    /// A layer goes back to the material that it was read with, unless its surface has changed.
    int materialFor(const Surface& surface, std::string_view name, int asRead) {
        if (asRead >= 0 && asRead < std::ssize(kept_.materials) &&
            surfaceOfMaterial(kept_.materials[asRead]) == surface) {
            return asRead;
        }
        const auto [known, isNew] =
            materialNumbers_.try_emplace(surface, static_cast<int>(materials_.size()));
        if (isNew) {
            Bytes& content = materials_.emplace_back();
            appendEntry(content, "name", bytesOf(shortened(name, longestGoxName)));
            appendField(content, "color", glm::vec4(1, 1, 1, 1 - surface.transparency));
            appendField(content, "metallic", surface.metalness);
            appendField(content, "roughness", surface.roughness);
            appendField(content, "emission", glm::vec3(surface.glow()));
        }
        return known->second;
    }

    Status addLayer(const FlatLayer& leaf, const Dictionary& keys, int material) {
        placed_ += countOccupiedChunks(leaf.volume);
        if (placed_ > mostPlacedBlocks || layers_.size() == mostLayers) {
            return fail("the model would need more than {} blocks of 16³, or {} layers",
                        groupDigits(mostPlacedBlocks), groupDigits(mostLayers));
        }
        TUFF_TRY(chunks, listChunks(leaf.volume));
        Bytes& content = layers_.emplace_back();
        appendValue(content, static_cast<std::uint32_t>(chunks.size()));
        for (const ChunkId chunk : chunks) {
            const NodePlace place{chunk.origin(), 0};
            const Node& node = leaf.volume.nodeAt(place);
            const auto [known, isNew] =
                blockNumbers_.try_emplace(node.identity(), static_cast<int>(blocks_.size()));
            if (isNew) {
                blocks_.push_back(node);
            }
            appendValue(content, PlacedBlock{known->second, toZUp.box(place.box()).min});
        }
        appendEntry(content, "name",
                    bytesOf(shortened(nameToWrite(leaf.name, keys.rawText("name")), longestGoxName)));
        appendField(content, "id", static_cast<int>(layers_.size()));
        appendField(content, "base_id", 0);
        appendField(content, "material", material);
        appendField(content, "visible", leaf.shown);
        appendOtherKeys(content, keys, leaf.shown);
        return {};
    }

    const WriteContext& context_;
    const Palette& palette_;
    Scene kept_;
    std::vector<Node> blocks_;
    std::unordered_map<std::uint64_t, int> blockNumbers_;
    std::map<Surface, int> materialNumbers_;
    /// The content of their chunks.
    std::vector<Bytes> materials_;
    std::vector<Bytes> layers_;
    double placed_ = 0;
    std::size_t splitLayers_ = 0;
};

Status writeGox(const WriteContext& context) {
    TUFF_TRY(leaves, flatLayersOf(context, UnseenLayers::Keep, longestGoxName));
    Writer writer(context);
    for (const FlatLayer& leaf : leaves) {
        TUFF_CHECK(writer.add(leaf));
    }
    return writer.finish();
}

} // namespace
} // namespace tuff::goxel

void tuff::addGoxelFormat(FormatRegistry& registry) {
    const Keeps keeps{.layers = true, .hiddenLayers = true, .surfaces = true};
    registry.add(
        withLayerWriter({"goxel-gox", "Goxel scene", ".gox", keeps, startingWith(goxel::magic), goxel::read},
                        goxel::writeGox));
}
