#pragma once

#include "engine/core/bytes.hpp"
#include "engine/core/colour.hpp"

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <tiny_gltf.h>

#include <memory>

namespace tuff::gltf {

/// The binary buffer of a glTF file, with its views and accessors. It refers to the data that it is given
/// and copies none, so that must last.
class Buffer {
public:
    enum class Use {
        Other = 0,
        Vertices = TINYGLTF_TARGET_ARRAY_BUFFER,
        Indices = TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER
    };

    /// Returns the number of the buffer view.
    int addView(ByteView bytes, Use use = Use::Other);

    /// Each of these adds an accessor and returns its index.
    int addPositions(const std::vector<glm::vec3>& positions);
    int add(const std::vector<glm::vec3>& vectors, Use use);
    int add(const std::vector<glm::vec4>& vectors, Use use);
    int add(const std::vector<glm::u16vec4>& joints);
    int add(const std::vector<glm::mat4>& matrices);
    int add(const std::vector<glm::vec2>& uvs);
    /// Colours are stored as linear light, unless `srgb`.
    int add(const std::vector<Rgb>& colours, bool srgb);
    int addIndices(const std::vector<std::uint32_t>& indices, std::size_t vertexCount);
    int addTimes(const std::vector<float>& seconds);

    /// Makes data last as long as the buffer.
    template <class T>
    const std::vector<T>& keep(std::vector<T> data) {
        const auto kept = std::make_shared<std::vector<T>>(std::move(data));
        kept_.push_back(kept);
        return *kept;
    }

    std::uint64_t size() const { return size_; }
    /// The whole buffer as consecutive pieces. Its size is a multiple of four.
    const std::vector<ByteView>& pieces() const { return pieces_; }

    std::vector<tinygltf::BufferView> views;
    std::vector<tinygltf::Accessor> accessors;

private:
    template <class T>
    int addAccessor(const std::vector<T>& values, int componentType, int type, Use use);

    std::vector<std::shared_ptr<const void>> kept_;
    std::vector<ByteView> pieces_;
    std::uint64_t size_ = 0;
};

} // namespace tuff::gltf
