#pragma once

#include "engine/core/affine_map.hpp"
#include "engine/document/clip.hpp"
#include "engine/document/palette.hpp"
#include "engine/image/texture_png.hpp"
#include "engine/parameters/value.hpp"

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <map>
#include <memory>
#include <optional>
#include <string_view>

// A model as a game engine takes it, in no particular file format. Lengths are in metres, and Y is up.
namespace tuff {

/// Ends the names of an asset's materials if it has `srgbVertexColours`. It is one of Godot's hints.
inline constexpr std::string_view srgbMaterialSuffix = "-vcol";

struct AssetMaterial {
    std::string name;
    Surface surface;
    /// The texture that gives its colour. Without one, the vertices do.
    std::optional<int> texture;
    /// The texture that gives its glow, as vertex colours do not tint that. In a scene it holds the amount
    /// too, up to a glow of 1: Godot before 4.6 ignores a factor beside a texture, and glTFast a strength.
    std::optional<int> glowTexture;
    bool liquid = false;
    /// The material is fully transparent. Colliders get it in programs that would otherwise draw them.
    bool invisible = false;
    /// Its texture holds its light too.
    bool unlit = false;
};

/// The alpha with which a surface is blended. As in the viewport, the clearest glass can still be seen.
inline float opacityOf(const Surface& surface) {
    return 1 - 0.88F * surface.transparency;
}

/// Triangles of one material, counter-clockwise from outside. An attribute that is not used is empty.
struct Primitive {
    std::optional<int> material;
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    /// Texture coordinates, whose origin is the texture's top left corner.
    std::vector<glm::vec2> uvs;
    std::vector<glm::vec2> lightmapUvs;
    /// Vertex colours, which multiply the texture if there is one.
    std::vector<Rgb> colours;
    std::vector<std::uint32_t> indices;
    /// In a skinned mesh, the one joint that each vertex follows.
    std::vector<std::uint16_t> joints;
    /// For a piece that is rounded once it comes loose, its vertices then.
    std::vector<glm::vec3> roundedPositions;
    std::vector<glm::vec3> roundedNormals;
};

/// The name of the morph target that rounds a piece.
inline constexpr const char* roundedTargetName = "Rounded";

struct AssetMesh {
    std::string name;
    std::vector<Primitive> primitives;

    /// The primitive of that material, which is added if need be.
    Primitive& primitiveOf(std::optional<int> material);
};

enum class NodeProperty { Translation, Rotation, Scale };

/// One property of a node during one clip, relative to the node's parent.
struct NodeCurve {
    /// Each value holds until the next. Otherwise they blend linearly, and rotations along the shortest arc.
    bool steps = false;
    /// In seconds, rising from 0 to the clip's length.
    std::vector<float> times;
    /// As `NodePose::valueOf` gives them.
    std::vector<glm::vec4> values;
};

/// A clip as it plays, so one that goes back and forth has both ways in it.
struct AssetClip {
    std::string name;
    Looping looping = Looping::Loop;
    double length = 0;
    std::vector<ClipEvent> events;
    int frameRate = 30;
};

/// A joint's place in one of the asset's skins. The root is the first.
struct JointSlot {
    int skin = 0;
    std::uint16_t index = 0;
};

enum class NodeRole {
    /// A layer, a joint, or a mesh that is drawn.
    Visible,
    BoxCollider,
    MeshCollider,
    ConvexCollider,
    /// The parent of colliders that are one body.
    StaticBody,
    /// The parent of the boxes that hold one liquid.
    Trigger,
    /// It has no mesh, and reaches half of `boxSize` each way.
    TriggerBox,
    Marker,
};

inline bool isCollider(NodeRole role) {
    return role == NodeRole::BoxCollider || role == NodeRole::MeshCollider ||
           role == NodeRole::ConvexCollider;
}

struct AssetNode {
    std::string name;
    /// `matrix` and `origin` place the node in the asset's space, not in its parent's. Relative to its
    /// parent, a node is never sheared.
    glm::dmat3 matrix{1};
    Real3 origin{0};
    std::optional<int> mesh;
    NodeRole role = NodeRole::Visible;
    /// The level of detail of the node's mesh; 0 is full detail.
    int level = 0;
    std::vector<AssetNode> children;
    /// The node's coarser levels of detail. They are not part of the scene.
    std::vector<AssetNode> coarser;
    /// The node's index in the PieceTree of a breakable asset.
    std::optional<int> piece;
    /// If the node is hidden while no clip plays, the point in the asset's space that it is shrunk into.
    std::optional<Real3> hiddenAt;
    /// For each property that any clip changes, a curve for each of the asset's clips.
    std::map<NodeProperty, std::vector<NodeCurve>> curves;
    /// The meshes below a joint are nodes of their own until `joinSkins` makes one skinned mesh of them.
    std::optional<JointSlot> joint;
    /// The skin that moves the node's mesh, which is then in the asset's space.
    std::optional<int> skin;
    /// What a game gets to know of the node, as flags, numbers and texts.
    Values extras;
    /// Of a box that is centred on the node.
    Real3 boxSize{1};
    /// In kilograms, if the node is a rigid body whose colliders are its children.
    std::optional<double> mass;
    /// Its children are the levels of detail of one mesh, the finest first.
    bool lodGroup = false;

    AffineMap placement() const { return {matrix, origin}; }
    Real3 place(glm::vec3 point) const { return matrix * Real3(point) + origin; }
    bool mirrors() const { return glm::determinant(matrix) < 0; }
    /// It places normals, which must then be normalised.
    glm::dmat3 normalMatrix() const { return glm::transpose(glm::inverse(matrix)); }
};

/// The node that holds the levels of detail of one mesh, which lie in one place.
AssetNode lodGroupOf(const std::string& name, std::vector<AssetNode> levels);

/// How glass is described. With both ways at once, it would be transparent twice.
enum class GlassModel { Blended, Transmissive };

struct Breakage;

struct Asset {
    std::vector<AssetNode> roots;
    std::vector<AssetMesh> meshes;
    std::vector<AssetMaterial> materials;
    std::vector<TexturePage> textures;
    std::vector<AssetClip> clips;
    /// The name of each skin's mesh.
    std::vector<std::string> skins;
    GlassModel glass = GlassModel::Blended;
    /// The file is to describe its bodies and their shapes as such, and not only by their names.
    bool describesPhysics = false;
    bool srgbVertexColours = false;
    /// A point p of the asset is the point p / scale + worldOrigin of the document.
    Real3 worldOrigin{0};
    double scale = 1;
    /// Null unless the asset is breakable. Its first root then holds the pieces.
    std::shared_ptr<const Breakage> breakage;
};

/// Visits the nodes that have a mesh, leaving out those that are hidden while no clip plays.
template <class Visit>
void forEachPlacedMesh(const std::vector<AssetNode>& nodes, Visit&& visit) {
    for (const AssetNode& node : nodes) {
        if (!node.hiddenAt) {
            if (node.mesh) {
                visit(node, *node.mesh);
            }
            forEachPlacedMesh(node.coarser, visit);
            forEachPlacedMesh(node.children, visit);
        }
    }
}

/// Visits every node, parents first.
template <class Nodes, class Visit>
void forEachNode(Nodes& nodes, Visit&& visit) {
    for (auto& node : nodes) {
        visit(node);
        forEachNode(node.coarser, visit);
        forEachNode(node.children, visit);
    }
}

/// Counts of what a game engine will draw at one level of detail.
struct AssetStats {
    std::uint64_t triangles = 0;
    std::uint64_t vertices = 0;
    std::uint64_t drawCalls = 0;
    /// Of all kinds.
    std::uint64_t colliders = 0;
    std::uint64_t meshColliders = 0;
    std::uint64_t meshColliderTriangles = 0;
    std::uint64_t triggers = 0;
    std::uint64_t markers = 0;
    /// The corners of the bounding box, in the document's metres times the asset's scale.
    Real3 low{HUGE_VAL};
    Real3 high{-HUGE_VAL};

    void add(const Asset& asset, int level);
    /// Widens only the box, to hold the mesh of that node.
    void addBoundsOf(const AssetNode& node, const Asset& asset);
};

} // namespace tuff
