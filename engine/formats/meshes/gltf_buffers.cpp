#include "engine/formats/meshes/gltf_buffers.hpp"

#include "engine/platform/process.hpp"

namespace tuff::gltf {
namespace {

/// tinygltf's own would turn '+' into a space.
std::string percentDecoded(std::string_view uri) {
    std::string text;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        std::uint8_t letter = 0;
        const bool escaped = uri[i] == '%' && i + 2 < uri.size() &&
                             std::from_chars(&uri[i + 1], &uri[i + 2] + 1, letter, 16).ptr == &uri[i + 2] + 1;
        text += escaped ? static_cast<char>(letter) : uri[i];
        i += escaped ? 2 : 0;
    }
    return text;
}

template <class Function>
Function& codec(const char* name) {
    auto* const function = reinterpret_cast<Function*>(loadSymbol(modulePath("mesh_codecs"), name));
    if (!function) {
        throw BadFile(fmt::format("its meshes are compressed, which needs {}, and that cannot be loaded",
                                  utf8Of(modulePath("mesh_codecs"))));
    }
    return *function;
}

std::uint64_t sizeIn(const tinygltf::Value& object, const std::string& name) {
    const double size = numberOr(member(object, name), 0);
    if (size < 0 || size > INT32_MAX) {
        throwDamaged("a compressed buffer has a size that is out of range");
    }
    return static_cast<std::uint64_t>(size);
}

} // namespace

Result<Bytes> SourceBuffers::fromUri(const std::string& uri, Source::Reach reach) const {
    if (!uri.starts_with("data:")) {
        return source_.readNamed(percentDecoded(uri), reach);
    }
    // tinygltf knows only a few media types.
    std::string plain = "data:application/octet-stream;base64,";
    plain.append(uri, uri.find(',') + 1);
    Bytes bytes;
    std::string type;
    return tinygltf::DecodeDataURI(&bytes, type, plain, 0, false) ? Result<Bytes>(std::move(bytes))
                                                                  : fail("embedded data is not in base 64");
}

void SourceBuffers::countBytes(std::uint64_t bytes) {
    bytesHeld_ += bytes;
    if (bytesHeld_ > largestInputFile) {
        throw BadFile(fmt::format("its buffers are larger than the limit of {} GiB", largestInputFile >> 30));
    }
}

ByteView SourceBuffers::partOfBuffer(int number, std::uint64_t offset, std::uint64_t length) {
    const std::string& uri = item(file_.model.buffers, number, "buffers").uri;
    if (!uri.empty() && !buffers_.contains(number)) {
        Result<Bytes> bytes = fromUri(uri, Source::Reach::Inside);
        if (!bytes) {
            throw BadFile(bytes.error());
        }
        countBytes(bytes->size());
        buffers_[number] = std::move(*bytes);
    }
    const ByteView buffer = uri.empty() ? file_.binary : buffers_[number];
    if (offset > buffer.size() || length > buffer.size() - offset ||
        file_.bufferLengths[number] > buffer.size()) {
        throwDamaged("a buffer is shorter than it should be");
    }
    return buffer.subspan(offset, length);
}

Bytes SourceBuffers::decodeMeshopt(const tinygltf::Value& extension) {
    // The codecs pack at most some hundreds to one.
    constexpr std::uint64_t highestRatio = 1024;
    const MeshoptView view{partOfBuffer(referenceIn(member(extension, "buffer")),
                                        sizeIn(extension, "byteOffset"), sizeIn(extension, "byteLength")),
                           sizeIn(extension, "count"), sizeIn(extension, "byteStride"),
                           member(extension, "mode").Get<std::string>(),
                           member(extension, "filter").Get<std::string>()};
    if (view.count * view.stride > highestRatio * view.compressed.size()) {
        throwDamaged("a compressed buffer is shorter than it should be");
    }
    countBytes(view.count * view.stride);
    Bytes decoded(view.count * view.stride);
    if (!codec<DecodeMeshopt>("tuffDecodeMeshopt")(view, decoded.data())) {
        throw BadFile(
            "its meshopt compression is damaged, or too new for this build; export it without compression");
    }
    return decoded;
}

ByteView SourceBuffers::view(int number) {
    const tinygltf::BufferView& view = item(file_.model.bufferViews, number, "bufferViews");
    for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
        if (view.extensions.contains(name) && !decodedViews_.contains(number)) {
            decodedViews_[number] = decodeMeshopt(view.extensions.at(name));
        }
    }
    return decodedViews_.contains(number) ? decodedViews_[number]
                                          : partOfBuffer(view.buffer, view.byteOffset, view.byteLength);
}

DracoMesh SourceBuffers::dracoMesh(const tinygltf::Value& extension) {
    DracoMesh mesh;
    if (!codec<DecodeDraco>("tuffDecodeDraco")(view(referenceIn(member(extension, "bufferView"))), mesh)) {
        throwDamaged("a mesh that is compressed with Draco cannot be decoded");
    }
    return mesh;
}

Result<Bytes> SourceBuffers::image(int number) {
    const tinygltf::Image& image = item(file_.model.images, number, "images");
    if (image.bufferView < 0) {
        return fromUri(image.uri, Source::Reach::OneFolderUp);
    }
    const ByteView bytes = view(image.bufferView);
    return Bytes(bytes.begin(), bytes.end());
}

} // namespace tuff::gltf
