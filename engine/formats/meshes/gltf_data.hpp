#pragma once

#include "engine/formats/json.hpp"
#include "engine/formats/stream.hpp"

#include <glm/vec4.hpp>

#include <map>

namespace tuff::gltf {

/// An object's member, or null if it has none. Unlike Json::value, it copies nothing.
const Json& member(const Json& json, std::string_view name);

/// The buffers, views and accessors of a file that is being read. Like the other readers of JSON, its members
/// throw on whatever is missing or out of range.
class Data {
public:
    /// `binary` is a GLB's own buffer.
    Data(const Json& root, ByteView binary, const Source& source)
        : root_(root), binary_(binary), source_(source) {}

    /// The item of one of the file's lists that a number refers to.
    const Json& item(std::string_view list, const Json& number) const;
    ByteView view(const Json& number);
    Result<Bytes> fromUri(const std::string& uri, Source::Reach reach) const;

    std::size_t countOf(const Json& accessor) const;
    /// Components that the accessor lacks are those of (0, 0, 0, 1).
    std::vector<glm::vec4> vectors(const Json& accessor);
    /// Each is below `vertexCount`.
    std::vector<std::uint32_t> indices(const Json& accessor, std::size_t vertexCount);
    /// The first of an accessor's matrices, column by column.
    std::array<double, 16> firstMatrix(const Json& accessor);

private:
    /// Once the accessor is known to fit its data, calls `prepare(count)`, and then `take(element, component,
    /// value)` for each number, and again for each that a sparse accessor replaces.
    template <class Take>
    void forEachNumber(const Json& accessorNumber, const std::function<void(std::size_t)>& prepare,
                       Take take);

    const Json& root_;
    ByteView binary_;
    const Source& source_;
    std::deque<Bytes> buffers_;
    std::map<const Json*, ByteView> resolved_;
    std::uint64_t bufferBytes_ = 0;
};

} // namespace tuff::gltf
