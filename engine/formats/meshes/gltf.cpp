#include "engine/core/parallel.hpp"
#include "engine/core/version.hpp"
#include "engine/formats/meshes/breakage_json.hpp"
#include "engine/formats/meshes/gltf_parts.hpp"
#include "engine/formats/meshes/mesh_file.hpp"
#include "engine/mesh/volume_mesher.hpp"

#include <functional>
#include <sstream>

namespace tuff {
namespace {

using gltf::Buffer;

constexpr std::uint64_t largestFile = 0xFFFFFFFF;

tinygltf::Primitive describe(const Primitive& primitive, bool srgbColours, Buffer& buffer) {
    tinygltf::Primitive out;
    out.mode = TINYGLTF_MODE_TRIANGLES;
    out.material = primitive.material.value_or(-1);
    std::map<std::string, int>& attributes = out.attributes;
    attributes["POSITION"] = buffer.addPositions(primitive.positions);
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
        attributes["COLOR_0"] = buffer.add(primitive.colours, srgbColours);
    }
    if (!primitive.joints.empty()) {
        std::vector<glm::u16vec4> joints(primitive.joints.size());
        std::ranges::transform(primitive.joints, joints.begin(),
                               [](std::uint16_t joint) { return glm::u16vec4(joint, 0, 0, 0); });
        attributes["WEIGHTS_0"] =
            buffer.add(buffer.keep(std::vector(joints.size(), glm::vec4(1, 0, 0, 0))), Buffer::Use::Vertices);
        attributes["JOINTS_0"] = buffer.add(buffer.keep(std::move(joints)));
    }
    if (!primitive.roundedPositions.empty()) {
        const auto change = [&](std::vector<glm::vec3> to,
                                const std::vector<glm::vec3>& from) -> const auto& {
            std::ranges::transform(to, from, to.begin(), std::minus());
            return buffer.keep(std::move(to));
        };
        const int positions = buffer.addPositions(change(primitive.roundedPositions, primitive.positions));
        const int normals =
            buffer.add(change(primitive.roundedNormals, primitive.normals), Buffer::Use::Vertices);
        out.targets = {{{"POSITION", positions}, {"NORMAL", normals}}};
    }
    out.indices = buffer.addIndices(primitive.indices, primitive.positions.size());
    return out;
}

Status addTextures(const Asset& asset, gltf::File& file, Progress& progress) {
    std::vector<Bytes> pictures(asset.textures.size());
    TUFF_CHECK(parallelFor("Compressing", pictures.size(), progress,
                           [&](std::size_t i) { pictures[i] = encodeTexturePng(asset.textures[i]); }));
    for (int i = 0; i < std::ssize(pictures); ++i) {
        tinygltf::Image& image = file.model.images.emplace_back();
        image.name = i == 0 ? "Colours" : fmt::format("Colours {}", i + 1);
        image.mimeType = "image/png";
        image.bufferView = file.buffer.addView(file.buffer.keep(std::move(pictures[i])));
        tinygltf::Texture& texture = file.model.textures.emplace_back();
        texture.source = i;
        texture.sampler = 0;
    }
    if (!pictures.empty()) {
        tinygltf::Sampler& sampler = file.model.samplers.emplace_back();
        sampler.magFilter = sampler.minFilter = TINYGLTF_TEXTURE_FILTER_NEAREST;
        sampler.wrapS = sampler.wrapT = TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
    }
    return {};
}

/// The model has no buffer.
Result<gltf::File> describe(const Asset& asset, Progress& progress) {
    gltf::File file;
    tinygltf::Model& model = file.model;
    model.asset.generator = fmt::format("Tuff {}", version());
    for (const AssetMesh& mesh : asset.meshes) {
        tinygltf::Mesh& out = model.meshes.emplace_back();
        out.name = cleanText(mesh.name);
        for (const Primitive& primitive : mesh.primitives) {
            out.primitives.push_back(describe(primitive, asset.srgbVertexColours, file.buffer));
        }
        if (!out.primitives.empty() && !out.primitives.front().targets.empty()) {
            using tinygltf::Value;
            out.weights = {0};
            out.extras = Value(
                Value::Object{{"targetNames", Value(Value::Array{Value(std::string(roundedTargetName))})}});
        }
    }
    TUFF_CHECK(addTextures(asset, file, progress));
    addMaterials(asset, file);
    addNodes(asset, file);
    model.extensionsUsed.assign(file.extensions.begin(), file.extensions.end());
    model.bufferViews = std::move(file.buffer.views);
    model.accessors = std::move(file.buffer.accessors);
    return file;
}

/// The file's JSON, before and after the one entry of its list of buffers.
struct JsonText {
    std::string before;
    std::string after;
};

/// tinygltf would hold two more copies of the buffer, so it gets an empty one, and the real one is streamed.
JsonText jsonAroundBuffer(tinygltf::Model model, const Asset& asset) {
    model.buffers.emplace_back();
    std::ostringstream stream;
    tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, stream, false, false);
    std::string text = std::move(stream).str();
    if (asset.breakage) {
        // tinygltf's values cannot hold its nulls and empty lists.
        Json json = Json::parse(text);
        json["nodes"][model.scenes.front().nodes.front()]["extras"]["breakable"] =
            describeBreakage(*asset.breakage);
        text = dumpJson(json);
    }
    // No name can hold this, as JSON escapes quotes.
    constexpr std::string_view list = R"("buffers":[)";
    const std::size_t start = text.find(list) + list.size();
    const std::size_t end = text.find(']', start);
    return {text.substr(0, start), text.substr(end, text.rfind('}') + 1 - end)};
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
    const JsonText json = jsonAroundBuffer(std::move(described.model), file.asset);
    std::string text = json.before + dumpJson({{"byteLength", binarySize}}) + json.after;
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
    const JsonText json = jsonAroundBuffer(std::move(described.model), file.asset);
    const std::string text =
        fmt::format(R"({}{{"byteLength":{},"uri":"data:application/octet-stream;base64,)", json.before,
                    described.buffer.size());
    const std::uint64_t size = text.size() + described.buffer.size() * 4 / 3 + json.after.size();
    if (size > largestFile) {
        return tooLargeAMesh();
    }
    file.context.progress.start("Writing", size);
    file.out.write(text);
    writeBase64(described.buffer.pieces(), file.out);
    file.out.write("\"}" + json.after + '\n');
    return {};
}

} // namespace tuff
