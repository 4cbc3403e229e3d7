#include "engine/formats/meshes/gltf_buffer.hpp"

namespace tuff::gltf {
namespace {

constexpr int unsignedShort = 5123;
constexpr int unsignedInt = 5125;
constexpr int floatingPoint = 5126;

} // namespace

int Buffer::addView(ByteView bytes, Use use) {
    static constexpr std::array<std::uint8_t, 3> zeros{};
    Json view{{"buffer", 0}, {"byteOffset", size_}, {"byteLength", bytes.size()}};
    if (use != Use::Other) {
        view["target"] = static_cast<int>(use);
    }
    views.push_back(std::move(view));
    for (const ByteView piece : {bytes, ByteView(zeros).first(-bytes.size() % 4)}) {
        pieces_.push_back(piece);
        size_ += piece.size();
    }
    return static_cast<int>(views.size()) - 1;
}

template <class T>
int Buffer::addAccessor(const std::vector<T>& values, int componentType, const char* type, Use use) {
    accessors.push_back({{"bufferView", addView(bytesOf(values), use)},
                         {"componentType", componentType},
                         {"type", type},
                         {"count", values.size()}});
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
    accessors.back()["min"] = {low.x, low.y, low.z};
    accessors.back()["max"] = {high.x, high.y, high.z};
    return accessor;
}

int Buffer::add(const std::vector<glm::vec3>& vectors, Use use) {
    return addAccessor(vectors, floatingPoint, "VEC3", use);
}

int Buffer::add(const std::vector<glm::vec2>& uvs) {
    return addAccessor(uvs, floatingPoint, "VEC2", Use::Vertices);
}

int Buffer::add(const std::vector<Rgb>& colours) {
    // Eight bits of linear light would band in the dark, and Godot 3 misreads sixteen.
    std::vector<glm::vec3> linear(colours.size());
    std::ranges::transform(colours, linear.begin(), [](Rgb colour) {
        return glm::vec3(linearLight(colour.r), linearLight(colour.g), linearLight(colour.b));
    });
    return add(keep(std::move(linear)), Use::Vertices);
}

int Buffer::addIndices(const std::vector<std::uint32_t>& indices, std::size_t vertexCount) {
    if (vertexCount > 0xFFFF) {
        return addAccessor(indices, unsignedInt, "SCALAR", Use::Indices);
    }
    return addAccessor(keep(std::vector<std::uint16_t>(indices.begin(), indices.end())), unsignedShort,
                       "SCALAR", Use::Indices);
}

int Buffer::addTimes(const std::vector<float>& seconds) {
    const int accessor = addAccessor(seconds, floatingPoint, "SCALAR", Use::Other);
    accessors.back()["min"] = {seconds.front()};
    accessors.back()["max"] = {seconds.back()};
    return accessor;
}

} // namespace tuff::gltf
