#include "engine/formats/meshes/gltf_looks.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <set>

namespace tuff::gltf {
namespace {

constexpr std::string_view binaryMagic = "glTF";
constexpr int deepestNesting = 1024;
constexpr std::size_t mostPrimitives = 1 << 20;
/// Exporters hide a node by shrinking it.
constexpr double largestHiddenScale = 2e-5;

enum class PrimitiveMode { Triangles = 4, Strip, Fan };

glm::dmat4 matrixOf(const Json& node) {
    if (node.contains("matrix")) {
        return glm::make_mat4(node["matrix"].get<std::array<double, 16>>().data());
    }
    const glm::dvec4 turn = numbersIn(node, "rotation", glm::dvec4(0, 0, 0, 1));
    return glm::scale(glm::translate(glm::dmat4(1), numbersIn(node, "translation", Real3(0))) *
                          glm::mat4_cast(glm::normalize(glm::dquat(turn.w, turn.x, turn.y, turn.z))),
                      numbersIn(node, "scale", Real3(1)));
}

std::string nameOf(const Json& node) {
    return member(node, "name").is_string() ? node["name"].get<std::string>() : "";
}

/// Colliders, frames that are not on show, and levels of detail of which `names` has the finest.
bool isUnseen(const Json& node, const std::set<std::string>& names) {
    const std::string name = nameOf(node);
    const std::string stem = name.substr(0, name.rfind("_LOD"));
    const bool coarser = stem != name && parseNumber<int>(name.substr(stem.size() + 4)).value_or(0) > 0 &&
                         (names.contains(stem) || names.contains(stem + "_LOD0"));
    const Real3 scale = glm::abs(numbersIn(node, "scale", Real3(1)));
    return coarser || member(member(node, "extras"), "collider").is_string() ||
           scale[mainAxis(scale)] <= largestHiddenScale;
}

class GltfReader {
public:
    GltfReader(const Json& root, ByteView binary, const ReadContext& context)
        : root_(root), context_(context), data_(root, binary, context.source), textures_(context) {}

    Result<TriangleMesh> read() {
        TUFF_CHECK(checkVersionAndExtensions());
        std::ranges::transform(listIn(root_, "nodes"), std::inserter(names_, names_.end()), nameOf);
        if (!listIn(root_, "animations").empty()) {
            context_.warnings.emplace_back("left out the animation");
        }
        for (const Json* node : roots()) {
            TUFF_CHECK(place(*node, glm::dmat4(1), 0, true));
        }
        TUFF_CHECK(countPrimitives());
        context_.progress.start("Reading", uses_.size());
        for (const Use& use : uses_) {
            TUFF_CHECK(context_.progress.status());
            TUFF_CHECK(addPrimitive(*use.primitive, use.matrix));
            context_.progress.advance();
        }
        return std::move(mesh_);
    }

private:
    struct Use {
        const Json* primitive;
        glm::dmat4 matrix;
    };

    static const Json::array_t& listIn(const Json& json, std::string_view name) {
        static const Json::array_t none;
        return member(json, name).is_null() ? none : jsonArray(member(json, name));
    }

    Status checkVersionAndExtensions() const {
        const Json& version = member(member(root_, "asset"), "version");
        if (!version.is_string() || !version.get<std::string>().starts_with('2')) {
            return fail("this is not a file of glTF 2, the only version that Tuff reads");
        }
        for (const Json& name : listIn(root_, "extensionsRequired")) {
            if (jsonText(name).ends_with("_compression")) {
                return fail("its meshes are compressed with {}; export it without compression",
                            shortened(jsonText(name), 80));
            }
        }
        const auto isInstancing = [](const Json& name) { return name == "EXT_mesh_gpu_instancing"; };
        if (std::ranges::any_of(listIn(root_, "extensionsUsed"), isInstancing)) {
            context_.warnings.emplace_back("left out the copies that EXT_mesh_gpu_instancing places");
        }
        return {};
    }

    /// Those of the default scene or, if there is none, the nodes that have no parent.
    std::vector<const Json*> roots() const {
        std::vector<const Json*> nodes;
        if (!listIn(root_, "scenes").empty()) {
            const Json first = 0;
            for (const Json& number :
                 listIn(data_.item("scenes", root_.contains("scene") ? root_["scene"] : first), "nodes")) {
                nodes.push_back(&data_.item("nodes", number));
            }
            return nodes;
        }
        std::set<const Json*> children;
        for (const Json& node : listIn(root_, "nodes")) {
            nodes.push_back(&node);
            for (const Json& number : listIn(node, "children")) {
                children.insert(&data_.item("nodes", number));
            }
        }
        std::erase_if(nodes, [&](const Json* node) { return children.contains(node); });
        return nodes;
    }

    Status place(const Json& node, const glm::dmat4& parent, int depth, bool seen) {
        const glm::dmat4 matrix = parent * matrixOf(node);
        if (depth > deepestNesting || !matrices_.emplace(&node, matrix).second) {
            return fail("its nodes are nested more than {} deep, or one has two parents",
                        groupDigits(deepestNesting));
        }
        seen = seen && !isUnseen(node, names_);
        if (seen && node.contains("mesh")) {
            meshNodes_.push_back(&node);
        }
        for (const Json& child : listIn(node, "children")) {
            TUFF_CHECK(place(data_.item("nodes", child), matrix, depth + 1, seen));
        }
        return {};
    }

    /// A skinned mesh stands in its rest pose, where its first joint puts it.
    glm::dmat4 placeOf(const Json& node) {
        if (!node.contains("skin")) {
            return matrices_.at(&node);
        }
        const Json& skin = data_.item("skins", node["skin"]);
        const auto [known, isNew] = skins_.try_emplace(&skin, 1);
        const auto joint = matrices_.find(&data_.item("nodes", skin.at("joints").at(0)));
        if (isNew && joint != matrices_.end()) {
            const Json& inverses = member(skin, "inverseBindMatrices");
            known->second =
                joint->second *
                (inverses.is_null() ? glm::dmat4(1) : glm::make_mat4(data_.firstMatrix(inverses).data()));
        }
        return known->second;
    }

    static PrimitiveMode modeOf(const Json& primitive) {
        return primitive.contains("mode") ? PrimitiveMode{jsonInteger<int>(primitive["mode"])}
                                          : PrimitiveMode::Triangles;
    }

    /// Lists what is to be read, and checks its size before any of it is.
    Status countPrimitives() {
        std::uint64_t vertices = 0;
        std::uint64_t triangles = 0;
        std::size_t all = 0;
        for (const Json* node : meshNodes_) {
            const glm::dmat4 matrix = placeOf(*node);
            for (const Json& primitive : listIn(data_.item("meshes", node->at("mesh")), "primitives")) {
                if (++all > mostPrimitives) {
                    return fail("it has more than {} primitives, with its instances",
                                groupDigits(mostPrimitives));
                }
                const Json& positions = member(member(primitive, "attributes"), "POSITION");
                if (const PrimitiveMode mode = modeOf(primitive);
                    mode >= PrimitiveMode::Triangles && mode <= PrimitiveMode::Fan && !positions.is_null()) {
                    vertices += data_.countOf(positions);
                    triangles +=
                        data_.countOf(primitive.contains("indices") ? primitive["indices"] : positions) /
                        (mode == PrimitiveMode::Triangles ? 3 : 1);
                    uses_.push_back({&primitive, matrix});
                }
            }
        }
        if (all > uses_.size()) {
            context_.warnings.push_back(
                fmt::format("left out {} of points or lines", countOf(all - uses_.size(), "primitive")));
        }
        return checkMeshSize(vertices, triangles);
    }

    /// With its number in the mesh.
    const std::pair<Look, std::uint32_t>& lookOf(const Json& primitive) {
        static const std::pair<Look, std::uint32_t> plain;
        if (!primitive.contains("material") && !primitive.at("attributes").contains("COLOR_0")) {
            return plain;
        }
        const Json& material = primitive.contains("material") ? data_.item("materials", primitive["material"])
                                                              : member(primitive, "material");
        const auto [known, isNew] = looks_.try_emplace(&material);
        if (isNew) {
            known->second = {readLook(material, data_, textures_), mesh_.materials.size()};
            mesh_.materials.push_back(known->second.first.material);
        }
        return known->second;
    }

    Status addVertices(const Json& attributes, const Look& look, const glm::dmat4& matrix) {
        const std::size_t first = mesh_.vertices.size();
        for (const glm::vec4& position : data_.vectors(attributes.at("POSITION"))) {
            mesh_.vertices.push_back({matrix * glm::dvec4(Real3(position), 1)});
        }
        const std::span added = std::span(mesh_.vertices).subspan(first);
        const Json& colours = member(attributes, "COLOR_0");
        const Json& uvs = member(attributes, look.material.texture ? look.uvAttribute : "");
        for (const Json* accessor : {&colours, &uvs}) {
            if (!accessor->is_null() && data_.countOf(*accessor) != added.size()) {
                return fail("the file is damaged: a primitive's attributes differ in length");
            }
        }
        for (auto vertex = added.begin(); const glm::vec4& colour : colours.is_null()
                                                                        ? std::vector<glm::vec4>()
                                                                        : data_.vectors(colours)) {
            (vertex++)->colour = colour;
        }
        for (auto vertex = added.begin();
             const glm::vec4& uv : uvs.is_null() ? std::vector<glm::vec4>() : data_.vectors(uvs)) {
            (vertex++)->uv = glm::clamp(look.uvMatrix * Real3(uv.x, uv.y, 1), -1e9, 1e9);
        }
        return {};
    }

    Status addPrimitive(const Json& primitive, const glm::dmat4& matrix) {
        const auto& [look, material] = lookOf(primitive);
        if (look.material.colour.a < look.material.leastAlpha) {
            return {};
        }
        const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
        TUFF_CHECK(addVertices(primitive.at("attributes"), look, matrix));
        std::vector<std::uint32_t> indices(mesh_.vertices.size() - first);
        std::iota(indices.begin(), indices.end(), 0);
        indices =
            primitive.contains("indices") ? data_.indices(primitive["indices"], indices.size()) : indices;

        const PrimitiveMode mode = modeOf(primitive);
        const bool mirrors = glm::determinant(glm::dmat3(matrix)) < 0;
        for (std::size_t i = 2; i < indices.size(); i += mode == PrimitiveMode::Triangles ? 3 : 1) {
            MeshTriangle triangle{{first + indices[mode == PrimitiveMode::Fan ? 0 : i - 2],
                                   first + indices[i - 1], first + indices[i]},
                                  material};
            if (mirrors != (mode == PrimitiveMode::Strip && i % 2 != 0)) {
                std::swap(triangle.corners[1], triangle.corners[2]);
            }
            mesh_.triangles.push_back(triangle);
        }
        return {};
    }

    const Json& root_;
    const ReadContext& context_;
    Data data_;
    TextureLoader textures_;
    TriangleMesh mesh_;
    std::set<std::string> names_;
    std::vector<const Json*> meshNodes_;
    std::vector<Use> uses_;
    std::map<const Json*, glm::dmat4> matrices_;
    std::map<const Json*, glm::dmat4> skins_;
    std::map<const Json*, std::pair<Look, std::uint32_t>> looks_;
};

} // namespace
} // namespace tuff::gltf

namespace tuff {

bool looksLikeGltf(const Source& source) {
    const std::string start = source.text(64).value_or("");
    const std::size_t first = start.find_first_not_of(" \t\r\n");
    return first != std::string::npos && start[first] == '{' &&
           textOf(source.bytes()).find("\"accessors\"") != std::string_view::npos;
}

Result<TriangleMesh> readGltf(const ReadContext& context) {
    const ByteView file = context.source.bytes();
    const auto readText = [&](ByteView text, ByteView binary) {
        return readingJson(text,
                           [&](const Json& root) { return gltf::GltfReader(root, binary, context).read(); });
    };
    if (!textOf(file).starts_with(gltf::binaryMagic)) {
        TUFF_TRY(text, context.source.text());
        return readText(bytesOf(text), {});
    }
    const auto [signature, version, length] = ByteReader(file).read<std::array<std::uint32_t, 3>>();
    if (version == 1) {
        return fail("this is a file of glTF 1, and Tuff reads glTF 2");
    }
    ByteReader reader(file.first(std::min<std::size_t>(length, file.size())));
    reader.take(12);
    const auto chunk = [&] { return reader.take(reader.read<std::array<std::uint32_t, 2>>()[0]); };
    const ByteView text = chunk();
    const ByteView binary = reader.remaining() > 0 ? chunk() : ByteView();
    if (length > file.size() || reader.overrun()) {
        return fail("the file is cut short");
    }
    return readText(text, binary);
}

} // namespace tuff
