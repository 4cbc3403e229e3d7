#include "engine/mesh/mesh_buffer.hpp"

namespace tuff {

void MeshBuffer::addQuad(QuadShape shape, std::uint32_t material, Lod lod, Int3 origin) {
    for (const std::uint32_t index : quadIndices) {
        indices_.push_back(static_cast<std::uint32_t>(positions_.size()) + index);
    }
    for (const QuadCorner& corner : shape.corners()) {
        positions_.emplace_back(origin + corner.position * lod.cellEdge());
        normals_.emplace_back(frameOf(shape.face()).normal());
        uvs_.emplace_back(corner.endU * shape.width(), corner.endV * shape.height());
        occlusion_.push_back(static_cast<std::uint8_t>(corner.occlusion));
        materials_.push_back(material);
    }
}

std::vector<float> MeshBuffer::interleaved() const {
    std::vector<float> floats;
    floats.reserve(vertexCount() * floatsPerVertex);
    for (std::size_t i = 0; i < vertexCount(); ++i) {
        const glm::vec3 p = positions_[i];
        const glm::vec3 n = normals_[i];
        floats.insert(floats.end(), {p.x, p.y, p.z, n.x, n.y, n.z, uvs_[i].x, uvs_[i].y,
                                     static_cast<float>(occlusion_[i])});
    }
    return floats;
}

} // namespace tuff
