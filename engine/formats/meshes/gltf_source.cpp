#include "engine/formats/meshes/gltf_source.hpp"

#include "engine/storage/json.hpp"

namespace tuff::gltf {
namespace {

/// Some writers give every number a decimal point, where tinygltf wants integers.
void makeWholeNumbersIntegers(Json& json) {
    if (json.is_structured()) {
        for (Json& inner : json) {
            makeWholeNumbersIntegers(inner);
        }
    } else if (json.is_number_float() && std::abs(json.get<double>()) < 1e15 &&
               std::trunc(json.get<double>()) == json.get<double>()) {
        const auto whole = json.get<std::int64_t>();
        json = whole < 0 ? Json(whole) : Json(static_cast<std::uint64_t>(whole));
    }
}

Json::array_t takeList(Json& root, const char* name) {
    Json list = std::move(root[name]);
    root.erase(name);
    return list.is_null() ? Json::array_t() : std::move(list.get_ref<Json::array_t&>());
}

/// A fault in a part that has no bearing on the voxels is no reason to refuse a model.
void forgiveMinorFaults(Json& root) {
    root.erase("cameras");
    root.erase("extensions");
    for (Json& skin : root["skins"]) {
        skin.emplace("joints", Json::array({-1}));
    }
    for (Json& material : root["materials"]) {
        for (const auto& [place, length] :
             {std::pair("/emissiveFactor", 3), std::pair("/pbrMetallicRoughness/baseColorFactor", 4)}) {
            if (const Json::json_pointer colour(place);
                material.contains(colour) && material[colour].is_array()) {
                material[colour].get_ref<Json::array_t&>().resize(length, 1);
            }
        }
    }
}

// tinygltf 2.7 loads every buffer and image at once, and refuses the missing data that Draco and meshopt
// compression leave. So those parts are held back from it, and are put into its model afterwards.
Result<ParsedFile> parseJson(Json root, ByteView binary) {
    if (!root.is_object() || !root.value("/asset/version"_json_pointer, std::string()).starts_with('2')) {
        return fail("this is not a file of glTF 2, the only version that Tuff reads");
    }
    makeWholeNumbersIntegers(root);
    const Json::array_t buffers = takeList(root, "buffers");
    const Json::array_t images = takeList(root, "images");
    const std::size_t animations = takeList(root, "animations").size();
    forgiveMinorFaults(root);
    std::vector<std::size_t> strides;
    for (Json& view : root["bufferViews"]) {
        strides.push_back(jsonInteger(view.value("byteStride", Json(0)), 0, 252));
        view.erase("byteStride");
    }
    const std::size_t noView = strides.size();
    root["bufferViews"].push_back({{"buffer", 0}, {"byteLength", 0U}});
    for (Json& accessor : root["accessors"]) {
        accessor.emplace("bufferView", noView);
    }

    const std::string text = dumpJson(root);
    ParsedFile file{.binary = binary};
    tinygltf::Model& model = file.model;
    std::string error;
    std::string warning;
    if (text.size() > UINT32_MAX ||
        !tinygltf::TinyGLTF().LoadASCIIFromString(&model, &error, &warning, text.data(),
                                                  static_cast<unsigned>(text.size()), "")) {
        error = error.empty() ? "a part of it is not as glTF defines" : error;
        return fail("the file is damaged: {}", cleanText(shortened(error.substr(0, error.find('\n')), 200)));
    }

    model.animations.resize(animations);
    model.bufferViews.resize(noView);
    for (std::size_t i = 0; i < noView; ++i) {
        model.bufferViews[i].byteStride = strides[i];
    }
    for (tinygltf::Accessor& accessor : model.accessors) {
        accessor.bufferView = std::cmp_equal(accessor.bufferView, noView) ? -1 : accessor.bufferView;
    }
    for (const Json& buffer : buffers) {
        model.buffers.emplace_back().uri = buffer.value("uri", "");
        file.bufferLengths.push_back(jsonInteger(buffer.value("byteLength", Json(0)), 0, largestInputFile));
    }
    for (const Json& image : images) {
        model.images.emplace_back().uri = image.value("uri", "");
        model.images.back().bufferView = jsonInteger<int>(image.value("bufferView", Json(-1)));
    }
    return file;
}

} // namespace

Result<ParsedFile> parseGltf(const Source& source) {
    const auto parse = [](ByteView text, ByteView binary) {
        return readingJson(text, [&](Json root) { return parseJson(std::move(root), binary); });
    };
    const ByteView file = source.bytes();
    if (!textOf(file).starts_with("glTF")) {
        TUFF_TRY(text, source.text());
        return parse(bytesOf(text), {});
    }
    const auto [signature, version, length] = ByteReader(file).read<std::array<std::uint32_t, 3>>();
    if (version == 1) {
        return fail("this is a file of glTF 1, and Tuff reads glTF 2");
    }
    ByteReader reader(file.first(std::min<std::size_t>(length, file.size())));
    reader.take(12);
    const auto chunk = [&] { return reader.take(reader.read<std::array<std::uint32_t, 2>>()[0]); };
    const ByteView text = chunk();
    const ByteView binary = reader.remaining() > 0 ? chunk() : ByteView();
    if (length > file.size() || reader.overrun()) {
        return fail("the file is cut short");
    }
    return parse(text, binary);
}

void throwDamaged(std::string_view what) {
    throw BadFile(fmt::format("the file is damaged or cut short: {}", what));
}

const tinygltf::Value& member(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    static const tinygltf::Value nothing;
    const auto found = extensions.find(name);
    return found == extensions.end() ? nothing : found->second;
}

const tinygltf::Value& member(const tinygltf::Value& object, const std::string& name) {
    return member(object.Get<tinygltf::Value::Object>(), name);
}

} // namespace tuff::gltf
