#include "engine/fracture/lattice.hpp"

#include <cmath>
#include <utility>

namespace tuff {

std::vector<Polygon> splitByLattice(const Polygon& polygon, std::span<const Real3> normals, double spacing) {
    std::vector<Polygon> parts{polygon};
    for (const Real3& normal : normals) {
        const Real3 step = normal * (spacing / glm::dot(normal, normal));
        for (Polygon& rest : std::exchange(parts, {})) {
            Interval reach;
            for (const Real3& corner : rest) {
                reach.include(glm::dot(corner, normal) / spacing);
            }
            for (auto plane = static_cast<std::int64_t>(std::floor(reach.low)) + 1;
                 static_cast<double>(plane) < reach.high && !rest.empty(); ++plane) {
                auto [behind, inFront] =
                    split(std::move(rest), {glm::normalize(normal), step * static_cast<double>(plane)});
                rest = std::move(inFront);
                parts.push_back(std::move(behind));
            }
            parts.push_back(std::move(rest));
        }
        std::erase_if(parts, [](const Polygon& part) { return part.empty(); });
    }
    return parts;
}

} // namespace tuff
