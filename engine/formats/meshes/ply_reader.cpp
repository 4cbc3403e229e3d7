#include "engine/formats/meshes/mesh_readers.hpp"
#include "engine/formats/meshes/ply_file.hpp"

namespace tuff::ply {
namespace {

using Column = std::optional<std::size_t>;

/// Where an element has the properties that Tuff uses, under any of the names that programs give them.
struct Columns {
    std::array<Column, 3> position;
    std::array<Column, 3> colour;
    std::array<Column, 2> uv;
    Column corners;
    /// A face's own texture coordinates, and its texture.
    Column cornerUvs;
    Column texture;
    /// The value of a full channel.
    double white = 1;

    explicit Columns(const Element& element)
        : position{element.find({"x"}), element.find({"y"}), element.find({"z"})},
          colour{element.find({"red", "r", "diffuse_red"}), element.find({"green", "g", "diffuse_green"}),
                 element.find({"blue", "b", "diffuse_blue"})},
          uv{element.find({"s", "u", "texture_u", "texture_s"}),
             element.find({"t", "v", "texture_v", "texture_t"})},
          corners(element.find({"vertex_indices", "vertex_index"})), cornerUvs(element.find({"texcoord"})),
          texture(element.find({"texnumber"})) {
        if (const Column red = colour[0]; red && !element.properties[*red].type.isReal) {
            white = element.properties[*red].type.bytes == 2 ? 65'535 : 255;
        }
    }
};

double numberIn(const Row& row, Column column) {
    return column && !row[*column].empty() ? row[*column].front() : 0;
}

Real3 pointIn(const Row& row, const std::array<Column, 3>& columns) {
    return {numberIn(row, columns[0]), numberIn(row, columns[1]), numberIn(row, columns[2])};
}

glm::vec2 fromBottomLeft(double u, double v) {
    return glm::clamp(glm::dvec2(u, 1 - v), -1e9, 1e9);
}

/// MeshLab writes white for faces that have no colour of their own.
glm::vec4 colourOfCorner(glm::vec4 ofVertex, glm::vec4 ofFace) {
    return ofFace == glm::vec4(1) ? ofVertex : ofFace;
}

class PlyReader {
public:
    PlyReader(const PlyFile& file, const Element& vertex, const Element& face, const ReadContext& context)
        : file_(file), vertex_(vertex), face_(face), context_(context) {}

    Result<TriangleMesh> read() {
        TUFF_CHECK(checkMeshSize(vertex_.count, face_.count == 0 ? vertex_.count : face_.count));
        addMaterials();
        TUFF_CHECK(file_.readRows(
            [this](const Element& element, const Row& row) {
                if (&element == &vertex_) {
                    addVertex(row);
                }
                return &element == &face_ ? addFace(row) : Status();
            },
            context_.progress));
        mesh_.isPointCloud = face_.count == 0;
        // A depth camera writes these for the pixels at which it saw nothing.
        std::erase_if(mesh_.vertices, [&](const MeshVertex& vertex) {
            return mesh_.isPointCloud && glm::any(glm::isnan(vertex.position));
        });
        return std::move(mesh_);
    }

private:
    /// One for each texture, and otherwise one that is grey or shows the colours of vertices or faces.
    void addMaterials() {
        mesh_.materials[0].colour =
            vertices_.colour[0] || faces_.colour[0] ? glm::vec4(1) : mesh_.materials[0].colour;
        TextureLoader textures(context_);
        for (const std::string& name :
             vertices_.uv[0] || faces_.cornerUvs ? file_.textures : std::vector<std::string>()) {
            const auto texture = textures.load(
                name, [&] { return context_.source.readNamed(name, Source::Reach::OneFolderUp); });
            mesh_.materials.push_back(texture ? MeshMaterial{.texture = texture} : mesh_.materials[0]);
        }
    }

    static glm::vec4 colourIn(const Row& row, const Columns& columns) {
        const Real3 colour = pointIn(row, columns.colour);
        // Some programs write bytes as real numbers, or in a wider type.
        const double white = columns.white == 1 && colour[mainAxis(colour)] > 1.5 ? 255 : columns.white;
        return columns.colour[0] ? fromSrgb(colour / white) : glm::vec4(1);
    }

    void addVertex(const Row& row) {
        mesh_.vertices.push_back(
            {pointIn(row, vertices_.position),
             fromBottomLeft(numberIn(row, vertices_.uv[0]), numberIn(row, vertices_.uv[1])),
             colourIn(row, vertices_)});
    }

    Status addFace(const Row& row) {
        if (!faces_.corners) {
            return fail("it has no property \"vertex_indices\"");
        }
        const std::vector<double> none;
        const std::vector<double>& indices = row[*faces_.corners];
        const std::vector<double>& uvs = faces_.cornerUvs ? row[*faces_.cornerUvs] : none;
        const double texture = numberIn(row, faces_.texture);
        const auto material = texture >= 0 && texture + 1 < static_cast<double>(mesh_.materials.size())
                                  ? static_cast<std::uint32_t>(texture) + 1
                                  : 0;
        const bool textured = mesh_.materials[material].texture.has_value();
        TUFF_CHECK(checkMeshSize(mesh_.vertices.size() + indices.size(), 0));
        std::vector<std::uint32_t> corners;
        for (const double index : indices) {
            if (std::isnan(index) || index < 0 ||
                index >= static_cast<double>(std::min<std::uint64_t>(vertex_.count, mesh_.vertices.size()))) {
                return fail("it refers to vertex {}, which is missing", index);
            }
            corners.push_back(static_cast<std::uint32_t>(index));
            if (textured || faces_.colour[0]) {
                // Beside a texture, scanners leave colours that it replaces.
                MeshVertex own = mesh_.vertices[corners.back()];
                const std::size_t uv = 2 * (corners.size() - 1);
                own.colour = textured ? glm::vec4(1) : colourOfCorner(own.colour, colourIn(row, faces_));
                own.uv = uv + 1 < uvs.size() ? fromBottomLeft(uvs[uv], uvs[uv + 1]) : own.uv;
                corners.back() = static_cast<std::uint32_t>(mesh_.vertices.size());
                mesh_.vertices.push_back(own);
            }
        }
        return corners.size() < 3 ? Status() : addPolygon(mesh_, std::move(corners), material);
    }

    const PlyFile& file_;
    const Element& vertex_;
    const Element& face_;
    const ReadContext& context_;
    Columns vertices_{vertex_};
    Columns faces_{face_};
    TriangleMesh mesh_;
};

} // namespace
} // namespace tuff::ply

namespace tuff {

bool looksLikePly(const Source& source) {
    const std::string start = asciiLower(source.text(8).value_or(""));
    return start.starts_with("ply\n") || start.starts_with("ply\r");
}

Result<TriangleMesh> readPly(const ReadContext& context) {
    using ply::Element;
    TUFF_TRY(file, ply::PlyFile::open(context.source));
    const auto vertex = std::ranges::find(file.elements, "vertex", &Element::name);
    const auto face = std::ranges::find(file.elements, "face", &Element::name);
    if (vertex == file.elements.end() || !vertex->find({"x"}) || !vertex->find({"y"}) ||
        !vertex->find({"z"})) {
        return fail("the file has no vertices with an x, a y and a z");
    }
    const Element none;
    return ply::PlyReader(file, *vertex, face == file.elements.end() ? none : *face, context).read();
}

} // namespace tuff
