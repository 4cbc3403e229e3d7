#include "engine/asset/asset.hpp"
#include "engine/formats/meshes/gltf_material_reader.hpp"
#include "engine/formats/meshes/gltf_scene.hpp"

#include <numeric>
#include <span>

namespace tuff::gltf {
namespace {

bool hasTriangles(const tinygltf::Primitive& primitive) {
    return primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.mode <= TINYGLTF_MODE_TRIANGLE_FAN &&
           primitive.attributes.contains("POSITION");
}

/// A primitive's vertex attributes, decompressed and with its morph targets added.
class Attributes {
public:
    Attributes(const tinygltf::Primitive& primitive, const std::vector<double>& weights,
               SourceBuffers& buffers, Accessors& accessors, const Progress& progress)
        : primitive_(primitive), weights_(weights), accessors_(accessors), progress_(progress),
          compression_(member(primitive.extensions, "KHR_draco_mesh_compression")) {
        if (!isNull(compression_)) {
            draco_ = buffers.dracoMesh(compression_);
        }
    }

    /// Empty if the primitive has no such attribute.
    std::vector<glm::vec4> values(const std::string& name) {
        const auto accessor = primitive_.attributes.find(name);
        if (accessor == primitive_.attributes.end()) {
            return {};
        }
        const auto compressed =
            draco_.attributes.find(referenceIn(member(member(compression_, "attributes"), name)));
        std::vector<glm::vec4> all =
            accessors_.vectors(accessor->second, {0, 0, 0, 1},
                               compressed == draco_.attributes.end() ? nullptr : &compressed->second);
        checkLength(all);
        for (std::size_t i = 0;
             i < std::min(weights_.size(), primitive_.targets.size()) && !progress_.cancelled(); ++i) {
            if (weights_[i] != 0 && primitive_.targets[i].contains(name)) {
                const std::vector<glm::vec4> offsets =
                    accessors_.vectors(primitive_.targets[i].at(name), glm::vec4(0));
                checkLength(offsets);
                std::ranges::transform(all, offsets, all.begin(),
                                       [weight = weights_[i]](glm::dvec4 value, glm::dvec4 offset) {
                                           return glm::vec4(glm::clamp(value + weight * offset, -1e38, 1e38));
                                       });
            }
        }
        return all;
    }

    std::vector<std::uint32_t> indices(std::size_t vertexCount) {
        if (!isNull(compression_)) {
            std::ranges::for_each(draco_.indices,
                                  [&](std::uint32_t index) { checkedIndex(index, vertexCount); });
            return draco_.indices;
        }
        if (primitive_.indices >= 0) {
            return accessors_.indices(primitive_.indices, vertexCount);
        }
        std::vector<std::uint32_t> inOrder(vertexCount);
        std::iota(inOrder.begin(), inOrder.end(), 0);
        return inOrder;
    }

    /// Draco gives a strip as plain triangles.
    int mode() const { return isNull(compression_) ? primitive_.mode : TINYGLTF_MODE_TRIANGLES; }

private:
    void checkLength(const std::vector<glm::vec4>& values) {
        if (std::exchange(length_, values.size()).value_or(values.size()) != values.size()) {
            throwDamaged("a primitive's attributes differ in length");
        }
    }

    const tinygltf::Primitive& primitive_;
    const std::vector<double>& weights_;
    Accessors& accessors_;
    const Progress& progress_;
    const tinygltf::Value& compression_;
    DracoMesh draco_;
    std::optional<std::size_t> length_;
};

/// Takes out of a list of triangles those whose vertices follow only a hidden joint, and those vertices.
void dropHiddenTriangles(Attributes& attributes, const std::vector<bool>& hiddenJoints,
                         std::vector<MeshVertex>& vertices, std::vector<std::uint32_t>& indices) {
    const std::vector<glm::vec4> joints = attributes.values("JOINTS_0");
    const std::vector<glm::vec4> weights = attributes.values("WEIGHTS_0");
    if (joints.empty() || weights.empty()) {
        return;
    }
    const auto hidden = [&](std::uint32_t vertex) {
        return weights[vertex].x >= 1 && hiddenJoints[checkedIndex(joints[vertex].x, hiddenJoints.size())];
    };
    std::vector<MeshVertex> keptVertices;
    std::vector<std::uint32_t> keptIndices;
    std::vector<std::optional<std::uint32_t>> numbers(vertices.size());
    for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
        const std::span triangle = std::span(indices).subspan(i, 3);
        for (const std::uint32_t vertex : triangle.first(std::ranges::all_of(triangle, hidden) ? 0 : 3)) {
            std::optional<std::uint32_t>& number = numbers[vertex];
            if (!number) {
                number = keptVertices.size();
                keptVertices.push_back(vertices[vertex]);
            }
            keptIndices.push_back(*number);
        }
    }
    vertices = std::move(keptVertices);
    indices = std::move(keptIndices);
}

class GltfReader {
public:
    GltfReader(const ParsedFile& file, const ReadContext& context)
        : model_(file.model), context_(context), buffers_(file, context.source), accessors_(model_, buffers_),
          textures_(context) {}

    Result<TriangleMesh> read() {
        TUFF_CHECK(checkExtensions());
        if (!model_.animations.empty()) {
            context_.warnings.emplace_back("left out the animation");
        }
        const std::vector<PlacedMesh> meshes = placeMeshes(model_, accessors_);
        TUFF_CHECK(checkSize(meshes));
        context_.progress.start("Reading", meshes.size());
        for (const PlacedMesh& placed : meshes) {
            const std::uint32_t object = mesh_.addObject(placed.name);
            for (const tinygltf::Primitive& primitive : model_.meshes[placed.node->mesh].primitives) {
                TUFF_CHECK(hasTriangles(primitive) ? addPrimitive(primitive, placed, object) : Status());
            }
            context_.progress.advance();
        }
        return std::move(mesh_);
    }

private:
    Status checkExtensions() const {
        for (const std::string& name : model_.extensionsRequired) {
            if (name.ends_with("_compression") && !name.ends_with("_meshopt_compression") &&
                name != "KHR_draco_mesh_compression") {
                return fail("its meshes are compressed with {}; export it without compression",
                            cleanText(shortened(name, 80)));
            }
        }
        return {};
    }

    /// Before any of it is read.
    Status checkSize(const std::vector<PlacedMesh>& meshes) const {
        std::uint64_t vertices = 0;
        std::uint64_t triangles = 0;
        std::size_t primitives = 0;
        std::size_t others = 0;
        for (const PlacedMesh& placed : meshes) {
            const std::size_t copies = placed.matrices.size();
            for (const tinygltf::Primitive& primitive : model_.meshes[placed.node->mesh].primitives) {
                primitives += std::max<std::size_t>(copies, 1);
                if (primitives > mostPrimitives) {
                    return fail("it has more than {} primitives, with its instances",
                                groupDigits(mostPrimitives));
                }
                if (!hasTriangles(primitive)) {
                    ++others;
                    continue;
                }
                const int positions = primitive.attributes.at("POSITION");
                vertices += copies * accessors_.countOf(positions);
                triangles += copies *
                             accessors_.countOf(primitive.indices >= 0 ? primitive.indices : positions) /
                             (primitive.mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1);
            }
        }
        if (others > 0) {
            context_.warnings.push_back(
                fmt::format("left out {} of points or lines", countOf(others, "primitive")));
        }
        return checkMeshSize(vertices, triangles);
    }

    /// With its number in the mesh. What has no material is grey, or else shows its vertices' colours.
    const std::pair<TexturedMaterial, std::uint32_t>&
    texturedMaterialOf(const tinygltf::Primitive& primitive) {
        static const std::pair<TexturedMaterial, std::uint32_t> plain;
        if (primitive.material < 0 && !primitive.attributes.contains("COLOR_0")) {
            return plain;
        }
        const auto [known, isNew] = looks_.try_emplace(std::max(primitive.material, -1));
        if (isNew) {
            known->second = {
                primitive.material < 0
                    ? TexturedMaterial()
                    : readTexturedMaterial(model_, item(model_.materials, primitive.material, "materials"),
                                           buffers_, textures_),
                mesh_.materials.size()};
            mesh_.materials.push_back(known->second.first.material);
        }
        return known->second;
    }

    static std::vector<MeshVertex> verticesOf(Attributes& attributes, const TexturedMaterial& look) {
        const std::vector<glm::vec4> positions = attributes.values("POSITION");
        const std::vector<glm::vec4> colours = attributes.values("COLOR_0");
        const std::vector<glm::vec4> uvs = attributes.values(look.material.texture ? look.uvAttribute : "");
        std::vector<MeshVertex> vertices(positions.size());
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            vertices[i].position = positions[i];
            vertices[i].colour = colours.empty() ? glm::vec4(1) : colours[i];
            if (look.material.name.ends_with(srgbMaterialSuffix)) {
                vertices[i].colour = {glm::vec3(fromSrgb(vertices[i].colour)), vertices[i].colour.a};
            }
            if (!uvs.empty()) {
                vertices[i].uv = glm::clamp(look.uvMatrix * Real3(uvs[i].x, uvs[i].y, 1), -1e9, 1e9);
            }
        }
        return vertices;
    }

    Status addPrimitive(const tinygltf::Primitive& primitive, const PlacedMesh& placed,
                        std::uint32_t object) {
        const auto& [look, material] = texturedMaterialOf(primitive);
        if (look.material.colour.a < look.material.leastAlpha) {
            return {};
        }
        const tinygltf::Node& node = *placed.node;
        Attributes attributes(primitive,
                              node.weights.empty() ? model_.meshes[node.mesh].weights : node.weights,
                              buffers_, accessors_, context_.progress);
        std::vector<MeshVertex> vertices = verticesOf(attributes, look);
        std::vector<std::uint32_t> indices = attributes.indices(vertices.size());
        const int mode = attributes.mode();
        if (placed.hiddenJoints && mode == TINYGLTF_MODE_TRIANGLES) {
            dropHiddenTriangles(attributes, *placed.hiddenJoints, vertices, indices);
        }
        const std::size_t step = mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1;
        for (const glm::dmat4& matrix : placed.matrices) {
            TUFF_CHECK(checkMeshSize(mesh_.vertices.size() + vertices.size(),
                                     mesh_.triangles.size() + indices.size() / step));
            const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
            for (const MeshVertex& vertex : vertices) {
                mesh_.vertices.emplace_back(vertex).position = matrix * glm::dvec4(vertex.position, 1);
            }
            const bool mirrors = glm::determinant(glm::dmat3(matrix)) < 0;
            for (std::size_t i = 2; i < indices.size(); i += step) {
                MeshTriangle triangle{{first + indices[mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i - 2],
                                       first + indices[i - 1], first + indices[i]},
                                      material,
                                      object};
                if (mirrors != (mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 != 0)) {
                    std::swap(triangle.corners[1], triangle.corners[2]);
                }
                mesh_.triangles.push_back(triangle);
            }
        }
        return context_.progress.status();
    }

    const tinygltf::Model& model_;
    const ReadContext& context_;
    SourceBuffers buffers_;
    Accessors accessors_;
    TextureLoader textures_;
    TriangleMesh mesh_;
    std::map<int, std::pair<TexturedMaterial, std::uint32_t>> looks_;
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
    TUFF_TRY(file, gltf::parseGltf(context.source));
    try {
        return gltf::GltfReader(file, context).read();
    } catch (const gltf::BadFile& bad) {
        return Failure(*bad.error);
    }
}

} // namespace tuff
