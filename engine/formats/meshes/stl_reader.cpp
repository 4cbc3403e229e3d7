#include "engine/core/oklab.hpp"
#include "engine/formats/meshes/mesh_readers.hpp"
#include "engine/formats/meshes/text_lines.hpp"

namespace tuff {
namespace {

constexpr std::size_t titleBytes = 80;
constexpr std::size_t triangleBytes = 50;
constexpr double millimetre = 0.001;

/// The size that the file has if it is binary.
std::uint64_t binarySize(ByteView file) {
    ByteReader reader(file);
    reader.take(titleBytes);
    return titleBytes + 4 + triangleBytes * reader.u32();
}

/// Binary files may start with "solid" too.
bool isText(const Source& source) {
    const ByteView file = source.bytes();
    const std::string start = asciiLower(source.text(4096).value_or(""));
    const std::size_t first = start.find_first_not_of(" \t\r\n");
    return binarySize(file) != file.size() && first != std::string::npos &&
           start.compare(first, 5, "solid") == 0 && start.find('\0') == std::string::npos;
}

/// Two programs put five bits a channel in a triangle's spare bytes, each its own way. Only Materialise's
/// files have a colour in their title.
std::optional<Rgb> colourOf(std::uint16_t bits, ByteView inTitle) {
    const auto channel = [&](int shift) {
        return static_cast<std::uint8_t>(((bits >> shift & 31) * 255 + 15) / 31);
    };
    const bool flag = bits >> 15 != 0;
    if (!inTitle.empty()) {
        return flag ? ByteReader(inTitle).read<Rgb>() : Rgb{channel(0), channel(5), channel(10)};
    }
    return flag ? std::optional(Rgb{channel(10), channel(5), channel(0)}) : std::nullopt;
}

Result<TriangleMesh> readBinary(ByteView file, Warnings& warnings) {
    if (binarySize(file) > file.size()) {
        return fail("the file is cut short, or is not an STL file");
    }
    ByteReader reader(file);
    const std::string_view title = reader.text(titleBytes);
    const std::size_t mark = title.find("COLOR=");
    const ByteView inTitle = mark == std::string_view::npos ? ByteView() : bytesOf(title.substr(mark + 6));
    const std::uint32_t count = reader.u32();
    TUFF_CHECK(checkMeshSize(std::uint64_t{3} * count, count));
    TriangleMesh mesh;
    mesh.materials.emplace_back();
    mesh.vertices.reserve(std::size_t{3} * count);
    for (std::uint32_t i = 0; i < count; ++i) {
        const auto vectors = reader.read<std::array<glm::vec3, 4>>();
        const std::optional<Rgb> colour = colourOf(reader.u16(), inTitle);
        for (const glm::vec3& corner : std::span(vectors).subspan(1)) {
            mesh.vertices.push_back({.position = Real3(corner) * millimetre,
                                     .colour = {colour ? toLinearLight(*colour) : Real3(1), 1}});
        }
        mesh.triangles.push_back({{3 * i, 3 * i + 1, 3 * i + 2}, colour ? 1U : 0U});
    }
    if (reader.remaining() >= triangleBytes) {
        warnings.push_back(
            fmt::format("ignored {} after the last triangle", countOf(reader.remaining(), "byte")));
    }
    return mesh;
}

Result<TriangleMesh> readText(const Source& source, Progress& progress) {
    TUFF_TRY(text, source.text());
    TriangleMesh mesh;
    std::vector<std::uint32_t> corners;
    bool ended = false;
    TUFF_CHECK(forEachLine(text, progress, [&](const TextLine& line) -> Status {
        const auto ends = [&](const std::string& what) {
            return line.keyword.starts_with("end" + what) ||
                   (line.keyword == "end" && asciiLower(line.rest()).starts_with(what));
        };
        if (line.keyword == "vertex") {
            TUFF_TRY(position, line.point());
            corners.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
            mesh.vertices.push_back({position * millimetre});
            ended = false;
            return checkMeshSize(mesh.vertices.size(), 0);
        }
        ended = ends("solid") || (ended && line.keyword != "solid");
        if (!ends("facet")) {
            return {};
        }
        return corners.size() < 3 ? fail("a facet has fewer than three vertices")
                                  : addPolygon(mesh, std::exchange(corners, {}), 0);
    }));
    return ended ? Result<TriangleMesh>(std::move(mesh))
                 : fail("the file is cut short: it has no \"endsolid\" at its end");
}

} // namespace

bool looksLikeStl(const Source& source) {
    const ByteView file = source.bytes();
    return (binarySize(file) == file.size() && file.size() > titleBytes + 4) ||
           (isText(source) && asciiLower(source.text(4096).value_or("")).find("facet") != std::string::npos);
}

Result<TriangleMesh> readStl(const ReadContext& context) {
    const Source& source = context.source;
    return isText(source) ? readText(source, context.progress) : readBinary(source.bytes(), context.warnings);
}

} // namespace tuff
