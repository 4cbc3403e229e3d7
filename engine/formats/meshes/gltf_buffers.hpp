#pragma once

#include "engine/formats/meshes/gltf_source.hpp"
#include "engine/formats/meshes/mesh_codecs.hpp"

namespace tuff::gltf {

/// The bytes that a file refers to. Each buffer is loaded, and each view decompressed, at its first use.
/// Members throw BadFile on whatever is missing or out of range.
class SourceBuffers {
public:
    SourceBuffers(const ParsedFile& file, const Source& source) : file_(file), source_(source) {}

    ByteView view(int number);
    /// Decodes the mesh that a KHR_draco_mesh_compression object describes.
    DracoMesh dracoMesh(const tinygltf::Value& extension);
    /// The encoded bytes of one of the file's images.
    Result<Bytes> image(int number);

private:
    Result<Bytes> fromUri(const std::string& uri, Source::Reach reach) const;
    ByteView partOfBuffer(int number, std::uint64_t offset, std::uint64_t length);
    Bytes decodeMeshopt(const tinygltf::Value& extension);
    void countBytes(std::uint64_t bytes);

    const ParsedFile& file_;
    const Source& source_;
    std::map<int, Bytes> buffers_;
    std::map<int, Bytes> decodedViews_;
    std::uint64_t bytesHeld_ = 0;
};

} // namespace tuff::gltf
