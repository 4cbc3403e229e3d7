#include "tuff/formats/gltf/scene_builder.hpp"

#include "tuff/core/text.hpp"
#include "tuff/core/version.hpp"
#include "tuff/document/placement.hpp"
#include "tuff/mesh/volume_mesher.hpp"

#include <glm/gtc/type_precision.hpp>

namespace tuff::gltf {
namespace {

/// A GLB's lengths have 32 bits, and its JSON needs some room too.
constexpr std::size_t largestBuffer = std::size_t{4000} << 20;

/// What decides a voxel's glTF material. Vertex colours do not tint emission, so each glowing colour has its
/// own.
struct Look {
    Surface surface;
    std::uint32_t glow = 0;

    std::partial_ordering operator<=>(const Look&) const = default;
};

struct Primitive {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::u16vec4> colours;
    std::vector<std::uint32_t> indices;

    static constexpr std::size_t bytesPerQuad =
        4 * (2 * sizeof(glm::vec3) + sizeof(glm::u16vec4)) + 6 * sizeof(std::uint32_t);

    void add(const Quad<Voxel>& quad, Int3 origin, double voxelSize) {
        const auto channel = [](std::uint8_t value) { return std::lround(linearLight(value) * 65535); };
        const Rgb colour = quad.voxel.colour();
        for (const std::uint32_t index : quadIndices) {
            indices.push_back(static_cast<std::uint32_t>(positions.size()) + index);
        }
        for (const QuadCorner& corner : quad.shape.corners()) {
            positions.emplace_back(Real3(origin + corner.position) * voxelSize);
        }
        normals.resize(positions.size(), frameOf(quad.shape.face()).normal());
        colours.resize(positions.size(), {channel(colour.r), channel(colour.g), channel(colour.b), 65535});
    }
};

class SceneBuilder {
public:
    SceneBuilder(const Document& document, double scale, Progress& progress)
        : document_(document), index_(document.index()), scale_(scale), progress_(progress) {}

    Result<tinygltf::Model> build() {
        model_.asset.generator = fmt::format("Tuff {}", version());
        model_.asset.version = "2.0";
        model_.buffers.emplace_back();
        TUFF_TRY(roots, addNodes(GroupContent{document_.layers}));
        if (roots.empty()) {
            return fail("there are no visible voxels to export");
        }
        tinygltf::Scene& scene = model_.scenes.emplace_back();
        scene.name = "Scene";
        scene.nodes = roots;
        model_.defaultScene = 0;
        return std::move(model_);
    }

private:
    /// Layers with nothing to show are left out.
    Result<std::vector<int>> addNodes(const GroupContent& group) {
        std::vector<const Layer*> shown;
        forEachShown(group, [&](const Layer& layer) { shown.push_back(&layer); });
        std::vector<int> added;
        for (const Layer* layer : shown) {
            const Layer& owner = layer->asLink() ? *index_.at(layer->asLink()->source) : *layer;
            tinygltf::Node node;
            if (const GroupContent* inner = owner.asGroup()) {
                TUFF_TRY(children, addNodes(*inner));
                node.children = children;
            } else if (!owner.asVolume()->volume.empty()) {
                TUFF_TRY(mesh, meshOf(owner));
                node.mesh = mesh;
            }
            if (node.mesh >= 0 || !node.children.empty()) {
                node.name = cleanText(layer->name);
                place(node, *layer);
                added.push_back(static_cast<int>(model_.nodes.size()));
                model_.nodes.push_back(std::move(node));
            }
        }
        return added;
    }

    void place(tinygltf::Node& node, const Layer& layer) const {
        const Real3 offset = Real3(layer.transform.offset) * layer.voxelSize.metres() * scale_;
        const AxisMap& axes = layer.transform.axes;
        if (axes != AxisMap()) {
            node.matrix = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, offset.x, offset.y, offset.z, 1};
            for (int row = 0; row < 3; ++row) {
                node.matrix[4 * axes.source[row] + row] = axes.sign[row];
            }
        } else if (offset != Real3(0)) {
            node.translation = {offset.x, offset.y, offset.z};
        }
    }

    Result<int> meshOf(const Layer& layer) {
        if (const auto known = meshes_.find(layer.id); known != meshes_.end()) {
            return known->second;
        }
        const Palette& palette = *document_.palette;
        TUFF_TRY(chunks,
                 meshVolume(layer.asVolume()->volume,
                            {.occlusion = false, .transparent = palette.transparentMaterials()}, progress_));
        std::size_t size = model_.buffers[0].data.size();
        for (const ChunkMesh& chunk : chunks) {
            size += chunk.quads.size() * Primitive::bytesPerQuad;
        }
        if (size > largestBuffer) {
            return fail("the mesh would take more than the {} MiB that glTF can hold",
                        groupDigits(largestBuffer >> 20));
        }
        model_.buffers[0].data.reserve(meshes_.empty() ? size : 0);

        std::map<int, Primitive> primitives;
        for (const ChunkMesh& chunk : chunks) {
            TUFF_CHECK(progress_.status());
            for (const Quad<Voxel>& quad : chunk.quads) {
                primitives[materialOf(quad.voxel)].add(quad, chunk.chunk.origin(),
                                                       layer.voxelSize.metres() * scale_);
            }
        }
        tinygltf::Mesh& mesh = model_.meshes.emplace_back();
        mesh.name = cleanText(layer.name);
        for (const auto& [material, primitive] : primitives) {
            mesh.primitives.push_back(addPrimitive(primitive, material));
        }
        return meshes_[layer.id] = static_cast<int>(model_.meshes.size() - 1);
    }

    int materialOf(Voxel voxel) {
        const PaletteEntry& entry = document_.palette->entries[voxel.material()];
        const Surface& surface = entry.surface;
        const auto [known, isNew] = materials_.emplace(
            Look{surface, surface.emission > 0 ? voxel.bits() & 0xFFFFFF : 0}, model_.materials.size());
        if (isNew) {
            tinygltf::Material& material = model_.materials.emplace_back();
            material.name = surface == Surface()
                                ? "Matte"
                                : cleanText(entry.name.empty() ? fmt::format("Material {}", voxel.material())
                                                               : entry.name);
            material.pbrMetallicRoughness.baseColorFactor = {1, 1, 1, 1 - surface.transparency};
            material.pbrMetallicRoughness.metallicFactor = surface.metalness;
            material.pbrMetallicRoughness.roughnessFactor = surface.roughness;
            material.alphaMode = surface.transparency > 0 ? "BLEND" : "OPAQUE";
            const Rgb colour = voxel.colour();
            material.emissiveFactor = {linearLight(colour.r) * surface.emission,
                                       linearLight(colour.g) * surface.emission,
                                       linearLight(colour.b) * surface.emission};
        }
        return known->second;
    }

    tinygltf::Primitive addPrimitive(const Primitive& data, int material) {
        tinygltf::Primitive primitive;
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.material = material;
        primitive.indices =
            addAccessor(data.indices, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, TINYGLTF_TYPE_SCALAR);
        primitive.attributes["NORMAL"] =
            addAccessor(data.normals, TINYGLTF_COMPONENT_TYPE_FLOAT, TINYGLTF_TYPE_VEC3);
        primitive.attributes["COLOR_0"] =
            addAccessor(data.colours, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, TINYGLTF_TYPE_VEC4);
        model_.accessors.back().normalized = true;
        primitive.attributes["POSITION"] =
            addAccessor(data.positions, TINYGLTF_COMPONENT_TYPE_FLOAT, TINYGLTF_TYPE_VEC3);
        glm::vec3 low = data.positions.front();
        glm::vec3 high = low;
        for (const glm::vec3& position : data.positions) {
            low = glm::min(low, position);
            high = glm::max(high, position);
        }
        model_.accessors.back().minValues = {low.x, low.y, low.z};
        model_.accessors.back().maxValues = {high.x, high.y, high.z};
        return primitive;
    }

    template <class T>
    int addAccessor(const std::vector<T>& values, int componentType, int type) {
        Bytes& buffer = model_.buffers[0].data;
        tinygltf::BufferView& view = model_.bufferViews.emplace_back();
        view.buffer = 0;
        view.byteOffset = buffer.size();
        view.byteLength = bytesOf(values).size();
        view.target = type == TINYGLTF_TYPE_SCALAR ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER
                                                   : TINYGLTF_TARGET_ARRAY_BUFFER;
        appendBytes(buffer, bytesOf(values));

        tinygltf::Accessor& accessor = model_.accessors.emplace_back();
        accessor.bufferView = static_cast<int>(model_.bufferViews.size() - 1);
        accessor.componentType = componentType;
        accessor.type = type;
        accessor.count = values.size();
        return static_cast<int>(model_.accessors.size() - 1);
    }

    const Document& document_;
    std::map<LayerId, const Layer*> index_;
    double scale_;
    Progress& progress_;
    tinygltf::Model model_;
    std::map<LayerId, int> meshes_;
    std::map<Look, int> materials_;
};

} // namespace

Result<tinygltf::Model> buildModel(const Document& document, double scale, Progress& progress) {
    return SceneBuilder(document, scale, progress).build();
}

} // namespace tuff::gltf
