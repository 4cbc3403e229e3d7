#pragma once

#include "engine/core/coords.hpp"
#include "engine/core/shared.hpp"
#include "engine/document/palette.hpp"
#include "engine/image/image.hpp"

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <optional>

namespace tuff {

inline constexpr std::size_t mostMeshTriangles = std::size_t{1} << 25;
inline constexpr std::size_t mostMeshVertices = std::size_t{1} << 26;

enum class TextureWrap { Repeat, Mirror, Clamp };

/// A point's colour is the product of its material's, its texture's and its vertices'.
struct MeshMaterial {
    std::string name;
    /// Linear light, and alpha.
    glm::vec4 colour{1};
    Surface surface;
    std::optional<Shared<Image>> texture;
    /// An alpha mask. If there is one, the lesser of its alpha and its brightness replaces the texture's
    /// alpha.
    std::optional<Shared<Image>> mask;
    std::array<TextureWrap, 2> wrap{};
    /// Where alpha is below this, there is no surface.
    float leastAlpha = 0;
};

struct MeshVertex {
    /// The position, in metres.
    Real3 position{0};
    /// The texture coordinates, whose origin is the texture's top left corner.
    glm::vec2 uv{0};
    glm::vec4 colour{1};
};

struct MeshTriangle {
    /// Counter-clockwise from outside, ideally.
    std::array<std::uint32_t, 3> corners{};
    std::uint32_t material = 0;
    std::uint32_t object = 0;
};

/// Triangles from a file. Every index is in range; numbers may be anything.
struct TriangleMesh {
    std::vector<MeshVertex> vertices;
    std::vector<MeshTriangle> triangles;
    /// The first is for triangles that name none.
    std::vector<MeshMaterial> materials{{.colour = {0.6038F, 0.6038F, 0.6038F, 1}}};
    /// The names of its parts. The first is for triangles of no named part.
    std::vector<std::string> objects{""};
    /// The mesh has no triangles, and each vertex is a point.
    bool isPointCloud = false;

    /// Returns its number, which is 0 if the name is empty.
    std::uint32_t addObject(const std::string& name);

    /// The linear light at a point of a triangle, given by a weight for each corner. Nothing where that is
    /// cut out.
    std::optional<Real3> lightAt(const MeshTriangle& triangle, Real3 weights) const;
    std::optional<Rgb> colourAt(const MeshTriangle& triangle, Real3 weights) const;
};

/// Fails if a mesh would be over the limits.
Status checkMeshSize(std::uint64_t vertices, std::uint64_t triangles);

/// Adds a flat polygon, which may be concave, as triangles.
Status addPolygon(TriangleMesh& mesh, std::vector<std::uint32_t> corners, std::uint32_t material,
                  std::uint32_t object = 0);

} // namespace tuff
