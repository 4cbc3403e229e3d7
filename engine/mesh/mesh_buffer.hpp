#pragma once

#include "engine/mesh/quad.hpp"

#include <glm/vec2.hpp>

#include <vector>

namespace tuff {

/// Level n meshes cells of 2^n voxels.
struct Lod {
    int level = 0;

    int cellEdge() const { return 1 << level; }
};

/// An indexed triangle mesh that depends on no graphics library. Positions are in voxels.
class MeshBuffer {
public:
    static constexpr std::size_t floatsPerVertex = 9;

    /// Adds four vertices and two triangles. `origin` is the lowest corner of the quad's chunk.
    void addQuad(QuadShape shape, std::uint32_t material, Lod lod = {}, Int3 origin = Int3(0));

    std::span<const glm::vec3> positions() const { return positions_; }
    std::span<const glm::vec3> normals() const { return normals_; }
    /// One unit to a cell, so that a repeating texture tiles across a merged quad.
    std::span<const glm::vec2> uvs() const { return uvs_; }
    /// Each vertex's ambient occlusion, from 0 (dark) to 3 (open).
    std::span<const std::uint8_t> occlusion() const { return occlusion_; }
    std::span<const std::uint32_t> materials() const { return materials_; }
    std::span<const std::uint32_t> indices() const { return indices_; }

    std::size_t vertexCount() const { return positions_.size(); }
    std::size_t indexCount() const { return indices_.size(); }
    std::size_t triangleCount() const { return indices_.size() / 3; }
    bool empty() const { return indices_.empty(); }

    /// The interleaved vertex buffer: position, normal, UV and occlusion for each vertex.
    std::vector<float> interleaved() const;

    bool operator==(const MeshBuffer&) const = default;

private:
    std::vector<glm::vec3> positions_;
    std::vector<glm::vec3> normals_;
    std::vector<glm::vec2> uvs_;
    std::vector<std::uint8_t> occlusion_;
    std::vector<std::uint32_t> materials_;
    std::vector<std::uint32_t> indices_;
};

} // namespace tuff
