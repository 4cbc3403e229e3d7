#include "engine/formats/meshes/obj_materials.hpp"
#include "engine/formats/meshes/obj_text.hpp"
#include "engine/formats/meshes/text_lines.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <istream>

namespace tuff::obj {
namespace {

/// Hands text out in slices, so that tinyobjloader shows progress and stops at a cancel.
class WatchedText : public std::streambuf {
public:
    WatchedText(std::string& text, Progress& progress) : rest_(text), progress_(progress) {}

protected:
    int_type underflow() override {
        const std::span<char> slice =
            rest_.first(progress_.cancelled() ? 0 : std::min<std::size_t>(rest_.size(), 1 << 16));
        rest_ = rest_.subspan(slice.size());
        progress_.advance(slice.size());
        setg(slice.data(), slice.data(), slice.data() + slice.size());
        return slice.empty() ? traits_type::eof() : traits_type::to_int_type(slice.front());
    }

private:
    std::span<char> rest_;
    Progress& progress_;
};

class ObjReader {
public:
    ObjReader(PlainObj plain, ColourSpace space, const ReadContext& context)
        : plain_(std::move(plain)), space_(space), context_(context), textures_(context) {}

    Result<TriangleMesh> read() {
        TUFF_CHECK(parse());
        // What has no material is grey, or else shows its vertices' colours.
        mesh_.materials[0].colour = plain_.hasColours ? glm::vec4(1) : mesh_.materials[0].colour;
        context_.progress.start("Reading", plain_.faces.size());
        auto face = plain_.faces.begin();
        for (const tinyobj::shape_t& shape : shapes_) {
            const std::uint32_t object =
                objectOf(plain_.shapes[parseNumber<std::size_t>(shape.name).value_or(0)]);
            std::span corners(shape.mesh.indices);
            for (const int material : shape.mesh.material_ids) {
                if (const Status added = addFace(corners.first(face->corners), material, object); !added) {
                    return prefixed(added.error(), "line {}: ", face->line);
                }
                corners = corners.subspan((face++)->corners);
                context_.progress.advance();
                TUFF_CHECK(context_.progress.status());
            }
        }
        return std::move(mesh_);
    }

private:
    Status parse() {
        context_.progress.start("Reading", plain_.text.size());
        WatchedText text(plain_.text, context_.progress);
        std::istream stream(&text);
        Libraries libraries(context_);
        std::string warning;
        std::string error;
        const bool parsed = tinyobj::LoadObj(&attributes_, &shapes_, &materials_, &warning, &error, &stream,
                                             &libraries, false);
        TUFF_CHECK(context_.progress.status());
        if (!parsed) {
            return fail("the file is damaged: {}", cleanText(shortened(error, 200)));
        }
        plain_.text = {};
        for (const tinyobj::material_t& material : materials_) {
            plain_.materials.erase(material.name);
        }
        if (libraries.allRead() && !plain_.materials.empty()) {
            context_.warnings.push_back(
                fmt::format("found no definition of {}", countOf(plain_.materials.size(), "material")));
        }
        if (plain_.hasOtherShapes) {
            context_.warnings.emplace_back("left out points, lines or curved surfaces");
        }
        return {};
    }

    /// The objects of a file are its parts. If it has only one, its groups are.
    std::uint32_t objectOf(const ShapeNames& names) {
        const bool byGroup =
            plain_.shapes.back().objects <= 1 && !names.group.empty() && names.group != "default";
        const std::string& name = byGroup ? names.group : names.object;
        const auto [known, isNew] = objects_.try_emplace({byGroup ? 0 : names.objects, name});
        return isNew ? known->second = mesh_.addObject(cleanText(shortened(name, 256))) : known->second;
    }

    /// With its number in the mesh. Textures are read only for materials that are used.
    const std::pair<ObjMaterial, std::uint32_t>& look(int material) {
        const auto [known, isNew] = looks_.try_emplace(material);
        if (isNew && material >= 0) {
            known->second = {
                objMaterialOf(materials_[material], space_, plain_.hasColours, context_.source, textures_),
                mesh_.materials.size()};
            mesh_.materials.push_back(known->second.first.material);
        }
        return known->second;
    }

    static Status checkIndex(int index, std::size_t count) {
        if (index >= 0 && std::cmp_less(index, count)) {
            return {};
        }
        return fail("a face refers to {}, and there are {} such",
                    index < 0 ? "a vertex before the first" : fmt::format("\"{}\"", index + 1),
                    groupDigits(count));
    }

    Status addFace(std::span<const tinyobj::index_t> indices, int material, std::uint32_t object) {
        const auto& [own, number] = look(material);
        std::vector<std::uint32_t> corners;
        for (const tinyobj::index_t& index : indices) {
            TUFF_CHECK(checkIndex(index.vertex_index, attributes_.vertices.size() / 3));
            corners.push_back(static_cast<std::uint32_t>(mesh_.vertices.size()));
            MeshVertex& vertex = mesh_.vertices.emplace_back(
                MeshVertex{glm::make_vec3(&attributes_.vertices[3UL * index.vertex_index])});
            if (plain_.hasColours) {
                const Real3 colour = glm::make_vec3(&attributes_.colors[3UL * index.vertex_index]);
                // Some scanners write bytes.
                vertex.colour = fromSrgb(colour[mainAxis(colour)] > 1.5 ? colour / 255.0 : colour);
            }
            if (index.texcoord_index != -1) {
                TUFF_CHECK(checkIndex(index.texcoord_index, attributes_.texcoords.size() / 2));
                const glm::dvec2 uv =
                    glm::make_vec2(&attributes_.texcoords[2UL * index.texcoord_index]) * own.uvScale +
                    own.uvOffset;
                vertex.uv = glm::clamp(glm::dvec2(uv.x, 1 - uv.y), -1e9, 1e9);
            }
        }
        return addPolygon(mesh_, std::move(corners), number, object);
    }

    PlainObj plain_;
    ColourSpace space_;
    const ReadContext& context_;
    TextureLoader textures_;
    tinyobj::attrib_t attributes_;
    std::vector<tinyobj::shape_t> shapes_;
    std::vector<tinyobj::material_t> materials_;
    TriangleMesh mesh_;
    std::map<int, std::pair<ObjMaterial, std::uint32_t>> looks_;
    std::map<std::pair<std::size_t, std::string>, std::uint32_t> objects_;
};

} // namespace
} // namespace tuff::obj

namespace tuff {

bool looksLikeObj(const Source& source) {
    static const std::set<std::string, std::less<>> openers{"mtllib", "usemtl", "o", "g", "s"};
    Progress unwatched;
    bool found = false;
    std::ignore = forEachLine(source.text(8192).value_or(""), unwatched, [&](const TextLine& line) {
        found = line.keyword == "v" && line.point();
        return openers.contains(line.keyword) ? Status() : fail("that settles it");
    });
    return found;
}

Result<TriangleMesh> readObj(const ReadContext& context, ColourSpace materials) {
    TUFF_TRY(plain, context.source.text().and_then(
                        [&](const std::string& text) { return obj::plainObj(text, context.progress); }));
    return obj::ObjReader(std::move(plain), materials, context).read();
}

} // namespace tuff
