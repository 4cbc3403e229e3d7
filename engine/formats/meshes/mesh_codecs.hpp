#pragma once

#include "engine/core/bytes.hpp"

#include <map>

// What the module mesh_codecs offers. It links Draco and meshoptimizer, which would slow every start of a
// program. Its functions take untrusted bytes, and return whether those could be decoded.
namespace tuff {

struct DracoAttribute {
    /// The component type, numbered as in a glTF accessor.
    int componentType = 0;
    int components = 0;
    /// Packed, one for each vertex.
    Bytes elements;
};

struct DracoMesh {
    std::size_t vertexCount = 0;
    /// Three for each triangle.
    std::vector<std::uint32_t> indices;
    /// The attributes, by their unique ids.
    std::map<int, DracoAttribute> attributes;
};

/// A buffer view as EXT_meshopt_compression describes it.
struct MeshoptView {
    ByteView compressed;
    std::size_t count = 0;
    std::size_t stride = 0;
    std::string_view mode;
    std::string_view filter;
};

using DecodeDraco = bool(ByteView compressed, DracoMesh& mesh);
/// `decoded` has room for `count` times `stride` bytes.
using DecodeMeshopt = bool(const MeshoptView& view, std::uint8_t* decoded);

} // namespace tuff
