#include "ui/modes/breaking/stains.hpp"

namespace tuff {
namespace {

using Corners = std::array<Real3, 3>;

Real3 frontOf(const Corners& triangle) {
    return glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
}

/// Points from a side into the triangle.
Real3 inwardsFrom(const Corners& triangle, int side) {
    return glm::cross(frontOf(triangle), triangle[(side + 1) % 3] - triangle[side]);
}

/// The distance at which a ray meets a triangle's front. It is infinite if it does not.
double distanceTo(const Corners& triangle, const Ray& ray) {
    const double slope = glm::dot(frontOf(triangle), ray.direction);
    if (slope >= 0) {
        return HUGE_VAL;
    }
    const double distance = glm::dot(frontOf(triangle), triangle[0] - ray.origin) / slope;
    for (int side = 0; side < 3; ++side) {
        if (glm::dot(inwardsFrom(triangle, side), ray.at(distance) - triangle[side]) < 0) {
            return HUGE_VAL;
        }
    }
    return distance < 0 ? HUGE_VAL : distance;
}

/// A square around a point of a triangle, with its corners drawn in where they would overhang.
std::array<Real3, 4> patchOn(const Corners& triangle, Real3 middle, double radius) {
    const Real3 normal = glm::normalize(frontOf(triangle));
    Real3 spoke = glm::normalize(triangle[1] - triangle[0]) * radius;
    std::array<Real3, 4> corners{};
    for (Real3& corner : corners) {
        double share = 1;
        for (int side = 0; side < 3; ++side) {
            const Real3 inwards = inwardsFrom(triangle, side);
            if (const double outwards = -glm::dot(inwards, spoke); outwards > 0) {
                share = std::min(share, glm::dot(inwards, middle - triangle[side]) / outwards);
            }
        }
        corner = middle + spoke * share + normal * (radius / 25);
        spoke = glm::cross(normal, spoke);
    }
    return corners;
}

/// The side of a cell, scaled and moved to just above `middle`, which is in voxels.
std::array<Real3, 4> squareAt(const Polygon& side, Real3 middle, Int3 normal, double size, double edge) {
    const Real3 lifted = middle + Real3(normal) * 0.02;
    std::array<Real3, 4> corners{};
    for (int i = 0; i < 4; ++i) {
        corners[i] = (lifted + (side[i] - centroidOf(side)) * size) * edge;
    }
    return corners;
}

std::array<Real3, 4> stainOnVoxel(const HitSimulation& simulation, const Landing& landing) {
    const int axis = mainAxis(landing.normal);
    const Polygon side = sideOf({landing.cell, landing.cell + 1}, axis, landing.normal[axis]);
    return squareAt(side, centroidOf(side), landing.normal, 1, simulation.edge());
}

/// There are no voxels there, so it is only a spot.
std::array<Real3, 4> stainOnGround(const HitSimulation& simulation, const Drop& drop) {
    Real3 place = drop.droplet.at(drop.landed - drop.thrown) / simulation.edge();
    place.y = simulation.model->whole.volume.bounds().min.y;
    return squareAt(sideOf({Int3(0), Int3(1)}, 1, 1), place, unitStep(1), drop.droplet.diameter * 100,
                    simulation.edge());
}

} // namespace

StandingSurface::StandingSurface(const HitSimulation& simulation) : edge_(simulation.edge()) {
    for (const AssetNode& node : simulation.model->asset.roots.front().children) {
        const int place = simulation.places[node.piece.value_or(0)];
        if (simulation.fallen[place]) {
            continue;
        }
        Piece& piece = pieces_.emplace_back(Piece{place});
        for (const Primitive& primitive : simulation.model->asset.meshes[node.mesh.value_or(0)].primitives) {
            for (std::size_t first = 0; first < primitive.indices.size(); first += 3) {
                Triangle& triangle = piece.triangles.emplace_back();
                for (std::size_t i = 0; i < 3; ++i) {
                    triangle.corners[i] = node.place(primitive.positions[primitive.indices[first + i]]);
                    triangle.bounds.include(triangle.corners[i]);
                    piece.bounds.include(triangle.corners[i]);
                }
            }
        }
    }
}

std::optional<Spot> StandingSurface::spotOf(const Droplet& droplet, double seconds) const {
    const Real3 heading = glm::normalize(droplet.velocity - Real3(0, gravity * seconds, 0));
    const Ray ray{droplet.at(seconds) - heading * (2 * edge_), heading};
    double nearest = 4 * edge_;
    Aabb reach;
    reach.include(ray.origin);
    reach.include(ray.at(nearest));
    std::optional<Spot> spot;
    for (const Piece& piece : pieces_) {
        if (!piece.bounds.touches(reach)) {
            continue;
        }
        for (const auto& [corners, bounds] : piece.triangles) {
            const double distance = bounds.touches(reach) ? distanceTo(corners, ray) : HUGE_VAL;
            if (distance < nearest) {
                nearest = distance;
                spot = Spot{patchOn(corners, ray.at(distance), edge_ / 2), piece.place};
            }
        }
    }
    return spot;
}

void drawStain(const HitSimulation& simulation, const Drop& drop, Overlay::Colour colour, Overlay& overlay) {
    if (!drop.landing) {
        overlay.faces.push_back({stainOnGround(simulation, drop), colour});
    } else if (simulation.model->fracture.cells) {
        if (drop.spot && !simulation.fallen[drop.spot->place]) {
            overlay.faces.push_back({drop.spot->corners, colour});
        }
    } else if (drop.landing->normal != Int3(0) && simulation.standing.at(drop.landing->cell).solid()) {
        overlay.faces.push_back({stainOnVoxel(simulation, *drop.landing), colour});
    }
}

} // namespace tuff
