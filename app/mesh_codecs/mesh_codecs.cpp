#include "engine/formats/meshes/mesh_codecs.hpp"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

extern "C" tuff::DecodeDraco tuffDecodeDraco;
extern "C" tuff::DecodeMeshopt tuffDecodeMeshopt;

bool tuffDecodeDraco(tuff::ByteView compressed, tuff::DracoMesh& mesh) {
    static const std::map<draco::DataType, int> componentTypes{
        {draco::DT_INT8, 5120},   {draco::DT_UINT8, 5121},  {draco::DT_INT16, 5122},
        {draco::DT_UINT16, 5123}, {draco::DT_UINT32, 5125}, {draco::DT_FLOAT32, 5126}};
    draco::DecoderBuffer buffer;
    buffer.Init(tuff::textOf(compressed).data(), compressed.size());
    const auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!result.ok()) {
        return false;
    }
    const draco::Mesh& decoded = *result.value();
    mesh.vertexCount = decoded.num_points();
    for (draco::FaceIndex face(0); face < decoded.num_faces(); ++face) {
        for (const draco::PointIndex& corner : decoded.face(face)) {
            mesh.indices.push_back(corner.value());
        }
    }
    for (int i = 0; i < decoded.num_attributes(); ++i) {
        const draco::PointAttribute& attribute = *decoded.attribute(i);
        const auto type = componentTypes.find(attribute.data_type());
        tuff::DracoAttribute& own = mesh.attributes[static_cast<int>(attribute.unique_id())];
        own = {type == componentTypes.end() ? 0 : type->second, attribute.num_components()};
        for (draco::PointIndex point(0); point < decoded.num_points(); ++point) {
            if (attribute.mapped_index(point).value() >= attribute.size()) {
                return false;
            }
            tuff::appendBytes(own.elements, {attribute.GetAddressOfMappedIndex(point),
                                             static_cast<std::size_t>(attribute.byte_stride())});
        }
    }
    return true;
}

// The library asserts what these conditions check.
bool tuffDecodeMeshopt(const tuff::MeshoptView& view, std::uint8_t* decoded) {
    const auto& [compressed, count, stride, mode, filter] = view;
    const bool isIndex = stride == 2 || stride == 4;
    if (mode == "TRIANGLES") {
        return isIndex && count % 3 == 0 &&
               meshopt_decodeIndexBuffer(decoded, count, stride, compressed.data(), compressed.size()) == 0;
    }
    if (mode == "INDICES") {
        return isIndex &&
               meshopt_decodeIndexSequence(decoded, count, stride, compressed.data(), compressed.size()) == 0;
    }
    if (mode != "ATTRIBUTES" || stride == 0 || stride % 4 != 0 || stride > 256 ||
        meshopt_decodeVertexBuffer(decoded, count, stride, compressed.data(), compressed.size()) != 0) {
        return false;
    }
    if (filter == "OCTAHEDRAL" && stride <= 8) {
        meshopt_decodeFilterOct(decoded, count, stride);
    } else if (filter == "QUATERNION" && stride == 8) {
        meshopt_decodeFilterQuat(decoded, count, stride);
    } else if (filter == "EXPONENTIAL") {
        meshopt_decodeFilterExp(decoded, count, stride);
    } else {
        return filter.empty() || filter == "NONE";
    }
    return true;
}
