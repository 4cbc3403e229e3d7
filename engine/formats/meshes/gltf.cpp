#include "engine/core/parallel.hpp"
#include "engine/core/version.hpp"
#include "engine/formats/meshes/gltf_parts.hpp"
#include "engine/formats/meshes/mesh_file.hpp"
#include "engine/mesh/volume_mesher.hpp"

namespace tuff {
namespace {

using gltf::Buffer;

constexpr std::uint64_t largestFile = 0xFFFFFFFF;

Json describe(const Primitive& primitive, Buffer& buffer) {
    Json attributes{{"POSITION", buffer.addPositions(primitive.positions)}};
    if (!primitive.normals.empty()) {
        attributes["NORMAL"] = buffer.add(primitive.normals, Buffer::Use::Vertices);
    }
    if (!primitive.lightmapUvs.empty()) {
        // There is no second set without a first.
        attributes["TEXCOORD_0"] = attributes["TEXCOORD_1"] = buffer.add(primitive.lightmapUvs);
    }
    if (!primitive.uvs.empty()) {
        attributes["TEXCOORD_0"] = buffer.add(primitive.uvs);
    }
    if (!primitive.colours.empty()) {
        attributes["COLOR_0"] = buffer.add(primitive.colours);
    }
    Json json{{"attributes", std::move(attributes)},
              {"indices", buffer.addIndices(primitive.indices, primitive.positions.size())}};
    if (primitive.material) {
        json["material"] = *primitive.material;
    }
    return json;
}

Status addTextures(const Asset& asset, gltf::File& file, Progress& progress) {
    constexpr int nearest = 9728;
    constexpr int clampToEdge = 33071;
    std::vector<Bytes> pictures(asset.textures.size());
    TUFF_CHECK(parallelFor("Compressing", pictures.size(), progress,
                           [&](std::size_t i) { pictures[i] = encodeTexturePng(asset.textures[i]); }));
    for (std::size_t i = 0; i < pictures.size(); ++i) {
        file.json["images"].push_back(
            {{"name", i == 0 ? "Colours" : fmt::format("Colours {}", i + 1)},
             {"mimeType", "image/png"},
             {"bufferView", file.buffer.addView(file.buffer.keep(std::move(pictures[i])))}});
        file.json["textures"].push_back({{"source", i}, {"sampler", 0}});
        file.json["samplers"][0] = {
            {"magFilter", nearest}, {"minFilter", nearest}, {"wrapS", clampToEdge}, {"wrapT", clampToEdge}};
    }
    return {};
}

/// All but the member "buffers".
Result<gltf::File> describe(const Asset& asset, Progress& progress) {
    gltf::File file;
    file.json["asset"] = {{"version", "2.0"}, {"generator", fmt::format("Tuff {}", version())}};
    for (const AssetMesh& mesh : asset.meshes) {
        Json json{{"name", mesh.name}};
        for (const Primitive& primitive : mesh.primitives) {
            json["primitives"].push_back(describe(primitive, file.buffer));
        }
        file.json["meshes"].push_back(std::move(json));
    }
    TUFF_CHECK(addTextures(asset, file, progress));
    addMaterials(asset, file);
    addNodes(asset, file);
    if (!file.extensions.empty()) {
        file.json["extensionsUsed"] = file.extensions;
    }
    file.json["bufferViews"] = std::move(file.buffer.views);
    file.json["accessors"] = std::move(file.buffer.accessors);
    return file;
}

void writeBase64(const std::vector<ByteView>& pieces, BufferedFile& out) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    std::uint32_t bits = 0;
    int bitCount = 0;
    for (const ByteView piece : pieces) {
        for (std::size_t i = 0; i < piece.size(); ++i) {
            bits = bits << 8 | piece[i];
            for (bitCount += 8; bitCount >= 6; bitCount -= 6) {
                text += digits[bits >> (bitCount - 6) & 63];
            }
            if (text.size() >= 1 << 16) {
                out.write(std::exchange(text, {}));
                i = out.stopped() ? piece.size() : i;
            }
        }
    }
    if (bitCount > 0) {
        text += digits[bits << (6 - bitCount) & 63];
        text.append(3 - bitCount / 2, '=');
    }
    out.write(text);
}

} // namespace

Status writeGlb(const MeshFile& file) {
    TUFF_TRY(described, describe(file.asset, file.context.progress));
    const std::uint64_t binarySize = described.buffer.size();
    described.json["buffers"][0]["byteLength"] = binarySize;
    std::string text = dumpJson(described.json);
    text.append(-text.size() % 4, ' ');
    const std::uint64_t size = 28 + text.size() + binarySize;
    if (size > largestFile) {
        return tooLargeAMesh();
    }
    file.context.progress.start("Writing", size);
    const auto header = [&](std::uint64_t length, std::string_view type) {
        file.out.writeValue(static_cast<std::uint32_t>(length));
        file.out.write(type);
    };
    file.out.write("glTF");
    file.out.writeValue(std::array{2U, static_cast<std::uint32_t>(size)});
    header(text.size(), "JSON");
    file.out.write(text);
    header(binarySize, {"BIN\0", 4});
    for (const ByteView piece : described.buffer.pieces()) {
        file.out.write(piece);
    }
    return {};
}

Status writeGltf(const MeshFile& file) {
    TUFF_TRY(described, describe(file.asset, file.context.progress));
    std::string text = dumpJson(described.json);
    // The buffer is streamed in as the object's last member.
    text.back() = ',';
    text += fmt::format(R"("buffers":[{{"byteLength":{},"uri":"data:application/octet-stream;base64,)",
                        described.buffer.size());
    const std::uint64_t size = text.size() + described.buffer.size() * 4 / 3;
    if (size > largestFile) {
        return tooLargeAMesh();
    }
    file.context.progress.start("Writing", size);
    file.out.write(text);
    writeBase64(described.buffer.pieces(), file.out);
    file.out.write("\"}]}\n");
    return {};
}

} // namespace tuff
