#include "engine/core/version.hpp"
#include "engine/formats/meshes/mesh_file.hpp"

#include <glm/geometric.hpp>

// Both are one binary list of triangles.
namespace tuff {
namespace {

template <class Visit>
void forEachPrimitive(const Asset& asset, Visit visit) {
    forEachPlacedMesh(asset.roots, [&](const AssetNode& node, int mesh) {
        for (const Primitive& primitive : asset.meshes[mesh].primitives) {
            visit(node, primitive);
        }
    });
}

std::pair<std::size_t, std::size_t> countVerticesAndTriangles(const Asset& asset) {
    std::pair<std::size_t, std::size_t> counts;
    forEachPrimitive(asset, [&](const AssetNode&, const Primitive& primitive) {
        counts.first += primitive.positions.size();
        counts.second += primitive.indices.size() / 3;
    });
    return counts;
}

} // namespace

Status writePly(const MeshFile& file) {
    const auto [vertices, triangles] = countVerticesAndTriangles(file.asset);
    file.out.write(fmt::format(
        "ply\nformat binary_little_endian 1.0\ncomment Tuff {}: metres, sRGB\nelement vertex {}\n", version(),
        vertices));
    for (const char* number : {"x", "y", "z", "nx", "ny", "nz"}) {
        file.out.write(fmt::format("property float {}\n", number));
    }
    file.out.write(
        fmt::format("property uchar red\nproperty uchar green\nproperty uchar blue\nelement face {}\n"
                    "property list uchar uint vertex_indices\nend_header\n",
                    triangles));
    forEachPrimitive(file.asset, [&](const AssetNode& node, const Primitive& primitive) {
        const auto normalOf = file.normalPlacer(node);
        for (std::size_t i = 0; i < primitive.positions.size(); ++i) {
            file.out.writeValue(
                std::array{file.pointOf(node, primitive.positions[i]), normalOf(primitive.normals[i])});
            file.out.writeValue(primitive.colours[i]);
        }
    });
    std::uint32_t first = 0;
    forEachPrimitive(file.asset, [&](const AssetNode& node, const Primitive& primitive) {
        forEachTriangle(node, primitive, [&](std::array<std::uint32_t, 3> corners) {
            file.out.writeValue(std::uint8_t{3});
            file.out.writeValue(std::array{first + corners[0], first + corners[1], first + corners[2]});
        });
        first += static_cast<std::uint32_t>(primitive.positions.size());
    });
    return {};
}

Status writeStl(const MeshFile& file) {
    file.out.write(fmt::format("{:<80}", fmt::format("Tuff {}: millimetres", version())));
    file.out.writeValue(static_cast<std::uint32_t>(countVerticesAndTriangles(file.asset).second));
    forEachPrimitive(file.asset, [&](const AssetNode& node, const Primitive& primitive) {
        forEachTriangle(node, primitive, [&](std::array<std::uint32_t, 3> corners) {
            std::array<glm::vec3, 3> points{};
            std::ranges::transform(corners, points.begin(), [&](std::uint32_t corner) {
                // To whole micrometres, so that 0.3 m does not become 300.00003 mm.
                return glm::round(Real3(file.pointOf(node, primitive.positions[corner])) * 1e6) / 1e3;
            });
            file.out.writeValue(glm::vec3(
                glm::normalize(glm::cross(Real3(points[1] - points[0]), Real3(points[2] - points[0])))));
            file.out.writeValue(points);
            file.out.writeValue(std::uint16_t{0});
        });
    });
    return {};
}

} // namespace tuff
