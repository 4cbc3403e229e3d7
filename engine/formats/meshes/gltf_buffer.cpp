#include "engine/formats/meshes/gltf_buffer.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace tuff::gltf {

int Buffer::addView(ByteView bytes, Use use) {
    static constexpr std::array<std::uint8_t, 3> zeros{};
    tinygltf::BufferView& view = views.emplace_back();
    view.buffer = 0;
    view.byteOffset = size_;
    view.byteLength = bytes.size();
    view.target = static_cast<int>(use);
    for (const ByteView piece : {bytes, ByteView(zeros).first(-bytes.size() % 4)}) {
        pieces_.push_back(piece);
        size_ += piece.size();
    }
    return static_cast<int>(views.size()) - 1;
}

template <class T>
int Buffer::addAccessor(const std::vector<T>& values, int componentType, int type, Use use) {
    tinygltf::Accessor& accessor = accessors.emplace_back();
    accessor.bufferView = addView(bytesOf(values), use);
    accessor.componentType = componentType;
    accessor.type = type;
    accessor.count = values.size();
    return static_cast<int>(accessors.size()) - 1;
}

int Buffer::addPositions(const std::vector<glm::vec3>& positions) {
    glm::vec3 low = positions.front();
    glm::vec3 high = low;
    for (const glm::vec3& position : positions) {
        low = glm::min(low, position);
        high = glm::max(high, position);
    }
    const int accessor = add(positions, Use::Vertices);
    accessors.back().minValues = {low.x, low.y, low.z};
    accessors.back().maxValues = {high.x, high.y, high.z};
    return accessor;
}

int Buffer::add(const std::vector<glm::vec3>& vectors, Use use) {
    return addAccessor(vectors, TINYGLTF_COMPONENT_TYPE_FLOAT, TINYGLTF_TYPE_VEC3, use);
}

int Buffer::add(const std::vector<glm::vec4>& vectors, Use use) {
    return addAccessor(vectors, TINYGLTF_COMPONENT_TYPE_FLOAT, TINYGLTF_TYPE_VEC4, use);
}

int Buffer::add(const std::vector<glm::u16vec4>& joints) {
    return addAccessor(joints, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, TINYGLTF_TYPE_VEC4, Use::Vertices);
}

int Buffer::add(const std::vector<glm::mat4>& matrices) {
    return addAccessor(matrices, TINYGLTF_COMPONENT_TYPE_FLOAT, TINYGLTF_TYPE_MAT4, Use::Other);
}

int Buffer::add(const std::vector<glm::vec2>& uvs) {
    return addAccessor(uvs, TINYGLTF_COMPONENT_TYPE_FLOAT, TINYGLTF_TYPE_VEC2, Use::Vertices);
}

int Buffer::add(const std::vector<Rgb>& colours, bool srgb) {
    // Eight bits of linear light would band in the dark, and Godot 3 misreads sixteen.
    std::vector<glm::vec3> stored(colours.size());
    std::ranges::transform(colours, stored.begin(), [srgb](Rgb colour) {
        return srgb ? glm::vec3(colour.r, colour.g, colour.b) / 255.0F
                    : glm::vec3(linearLight(colour.r), linearLight(colour.g), linearLight(colour.b));
    });
    return add(keep(std::move(stored)), Use::Vertices);
}

int Buffer::addIndices(const std::vector<std::uint32_t>& indices, std::size_t vertexCount) {
    if (vertexCount > 0xFFFF) {
        return addAccessor(indices, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, TINYGLTF_TYPE_SCALAR, Use::Indices);
    }
    return addAccessor(keep(std::vector<std::uint16_t>(indices.begin(), indices.end())),
                       TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, TINYGLTF_TYPE_SCALAR, Use::Indices);
}

int Buffer::addTimes(const std::vector<float>& seconds) {
    const int accessor =
        addAccessor(seconds, TINYGLTF_COMPONENT_TYPE_FLOAT, TINYGLTF_TYPE_SCALAR, Use::Other);
    accessors.back().minValues = {seconds.front()};
    accessors.back().maxValues = {seconds.back()};
    return accessor;
}

} // namespace tuff::gltf
