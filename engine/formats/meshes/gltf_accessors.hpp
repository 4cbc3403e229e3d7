#pragma once

#include "engine/formats/meshes/gltf_buffers.hpp"

#include <glm/mat4x4.hpp>

namespace tuff::gltf {

/// Decodes a file's accessors, which tinygltf leaves to its caller. Each is checked against its data before
/// anything is allocated. Members throw BadFile.
class Accessors {
public:
    Accessors(const tinygltf::Model& model, SourceBuffers& buffers) : model_(model), buffers_(buffers) {}

    std::size_t countOf(int accessor) const;
    /// Components that the accessor lacks are those of `rest`. If `draco` is given, it has the data.
    std::vector<glm::vec4> vectors(int accessor, glm::vec4 rest, const DracoAttribute* draco = nullptr);
    /// Decodes an index buffer, and checks that each index is below `vertexCount`.
    std::vector<std::uint32_t> indices(int accessor, std::size_t vertexCount);
    glm::dmat4 firstMatrix(int accessor);

private:
    /// Calls `prepare(count)`, and then `take(element, component, value)` for each number, and again for each
    /// that a sparse accessor replaces.
    template <class Take>
    void forEachNumber(int number, const DracoAttribute* draco,
                       const std::function<void(std::size_t)>& prepare, Take take);

    const tinygltf::Model& model_;
    SourceBuffers& buffers_;
};

/// Throws unless it is below `count`.
std::uint32_t checkedIndex(double value, std::size_t count);

} // namespace tuff::gltf
