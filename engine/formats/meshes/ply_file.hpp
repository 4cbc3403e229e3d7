#pragma once

#include "engine/formats/meshes/text_lines.hpp"
#include "engine/formats/stream.hpp"

// The Stanford polygon format, as text or in either byte order: lists of elements that have named properties.
namespace tuff::ply {

struct NumberType {
    std::size_t bytes = 0;
    bool isSigned = false;
    bool isReal = false;
};

struct Property {
    std::string name;
    NumberType type;
    /// The type of a list's length. It is set only if the property is a list.
    std::optional<NumberType> lengthType;
};

struct Element {
    std::string name;
    std::uint64_t count = 0;
    std::vector<Property> properties;

    /// The place of the first property that has one of these names.
    std::optional<std::size_t> find(std::initializer_list<std::string_view> names) const;
};

/// One row of an element: for each property, its number or its list of numbers.
using Row = std::vector<std::vector<double>>;

/// Safe on untrusted bytes.
class PlyFile {
public:
    /// Reads the header. The source must outlive the file.
    static Result<PlyFile> open(const Source& source);

    /// Calls `take` for each row of each element, in the file's order.
    Status readRows(const std::function<Status(const Element&, const Row&)>& take, Progress& progress) const;

    std::vector<Element> elements;
    /// The texture files named in the comment that MeshLab writes.
    std::vector<std::string> textures;

private:
    enum class Encoding { Text, LittleEndian, BigEndian };
    class NumberReader;

    Status takeHeaderLine(const TextLine& line);

    Encoding encoding_ = Encoding::Text;
    ByteView body_;
};

} // namespace tuff::ply
