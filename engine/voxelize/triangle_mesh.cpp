#include "engine/voxelize/triangle_mesh.hpp"

#include "engine/core/oklab.hpp"
#include "engine/core/text.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

constexpr std::size_t mostConcaveCorners = 4096;

int texelAt(double coordinate, int size, TextureWrap wrap) {
    double along = std::isfinite(coordinate) ? coordinate : 0;
    if (wrap == TextureWrap::Repeat) {
        along = glm::fract(along);
    } else if (wrap == TextureWrap::Mirror) {
        along = 1 - std::abs(2 * glm::fract(along / 2) - 1);
    }
    return static_cast<int>(std::clamp(along * size, 0.0, size - 1.0));
}

/// Cuts off, one by one, the corners that have no other in their triangle.
class EarCutter {
public:
    EarCutter(TriangleMesh& mesh, std::vector<std::uint32_t>& corners) : mesh_(mesh), corners_(corners) {
        for (std::size_t i = 0; i < corners.size(); ++i) {
            normal_ += glm::cross(at(i) - at(0), at(i + 1) - at(0));
        }
    }

    bool isConvex() const {
        for (std::size_t i = 0; i < corners_.size(); ++i) {
            if (turn(at(i), at(i + 1), at(i + 2)) < -1e-9 * glm::dot(normal_, normal_)) {
                return false;
            }
        }
        return true;
    }

    /// Stops early on a polygon that crosses itself.
    void cut(std::uint32_t material, std::uint32_t object) {
        for (std::size_t i = 0, tries = 32 * corners_.size(); corners_.size() > 3 && tries > 0; --tries) {
            i = (i + 1) % corners_.size();
            if (isEar(i)) {
                mesh_.triangles.push_back({{corner(i), corner(i + 1), corner(i + 2)}, material, object});
                corners_.erase(corners_.begin() + static_cast<std::ptrdiff_t>((i + 1) % corners_.size()));
            }
        }
    }

private:
    std::uint32_t corner(std::size_t i) const { return corners_[i % corners_.size()]; }
    Real3 at(std::size_t i) const { return mesh_.vertices[corner(i)].position; }
    double turn(Real3 a, Real3 b, Real3 c) const { return glm::dot(glm::cross(b - a, c - a), normal_); }

    bool isEar(std::size_t i) const {
        const Real3 a = at(i);
        const Real3 b = at(i + 1);
        const Real3 c = at(i + 2);
        return turn(a, b, c) >= 0 && std::ranges::none_of(corners_, [&](std::uint32_t other) {
                   const Real3 p = mesh_.vertices[other].position;
                   return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 &&
                          turn(c, a, p) >= 0;
               });
    }

    TriangleMesh& mesh_;
    std::vector<std::uint32_t>& corners_;
    Real3 normal_{0};
};

} // namespace

std::uint32_t TriangleMesh::addObject(const std::string& name) {
    if (name.empty()) {
        return 0;
    }
    objects.push_back(name);
    return static_cast<std::uint32_t>(objects.size() - 1);
}

std::optional<Real3> TriangleMesh::lightAt(const MeshTriangle& triangle, Real3 weights) const {
    const MeshMaterial& material = materials[triangle.material];
    glm::dvec2 uv(0);
    glm::dvec4 colour(0);
    for (int i = 0; i < 3; ++i) {
        uv += weights[i] * glm::dvec2(vertices[triangle.corners[i]].uv);
        colour += weights[i] * glm::dvec4(vertices[triangle.corners[i]].colour);
    }
    colour *= glm::dvec4(material.colour);
    const auto texelOf = [&](const Image& image) {
        return image.at(texelAt(uv.x, image.width, material.wrap[0]),
                        texelAt(uv.y, image.height, material.wrap[1]));
    };
    if (material.texture) {
        const Pixel texel = texelOf(**material.texture);
        colour *= glm::dvec4(toLinearLight(texel.colour), material.mask ? 1 : texel.alpha / 255.0);
    }
    if (material.mask) {
        const Pixel texel = texelOf(**material.mask);
        colour.a *= std::min(texel.alpha, std::max({texel.colour.r, texel.colour.g, texel.colour.b})) / 255.0;
    }
    if (material.leastAlpha > 0 && colour.a < material.leastAlpha) {
        return std::nullopt;
    }
    return glm::any(glm::isnan(colour)) ? Real3(0) : glm::clamp(Real3(colour), 0.0, 1.0);
}

std::optional<Rgb> TriangleMesh::colourAt(const MeshTriangle& triangle, Real3 weights) const {
    const std::optional<Real3> light = lightAt(triangle, weights);
    return light ? std::optional(fromLinearLight(*light)) : std::nullopt;
}

Status checkMeshSize(std::uint64_t vertices, std::uint64_t triangles) {
    if (vertices > mostMeshVertices || triangles > mostMeshTriangles) {
        return fail("the mesh has more than {} triangles or {} vertices, with its instances",
                    groupDigits(mostMeshTriangles), groupDigits(mostMeshVertices));
    }
    return {};
}

Status addPolygon(TriangleMesh& mesh, std::vector<std::uint32_t> corners, std::uint32_t material,
                  std::uint32_t object) {
    TUFF_CHECK(checkMeshSize(mesh.vertices.size(), mesh.triangles.size() + corners.size()));
    if (EarCutter cutter(mesh, corners); corners.size() > 3 && !cutter.isConvex()) {
        if (corners.size() > mostConcaveCorners) {
            return fail("a concave face has more than {} corners; triangulate it first",
                        groupDigits(mostConcaveCorners));
        }
        cutter.cut(material, object);
    }
    for (std::size_t i = 2; i < corners.size(); ++i) {
        mesh.triangles.push_back({{corners[0], corners[i - 1], corners[i]}, material, object});
    }
    return {};
}

} // namespace tuff
