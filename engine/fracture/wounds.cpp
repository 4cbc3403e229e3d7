#include "engine/fracture/wounds.hpp"

#include "engine/field/random.hpp"

#include <glm/vec2.hpp>

namespace tuff {
namespace {

constexpr double mostDroplets = 512;
constexpr double pulsesAMinute = 96;
constexpr double fullFlowSeconds = 3.5;
constexpr double drySeconds = 6;

RandomStream randomOf(const Wound& wound, std::uint64_t seed) {
    RandomStream random{seed};
    for (const Real3 vector : {wound.place, wound.normal, Real3(wound.area, wound.severity, 0)}) {
        for (int axis = 0; axis < 3; ++axis) {
            random = random.branch(std::llround(vector[axis] * 1e6));
        }
    }
    return random;
}

glm::dvec2 randomHeading(RandomStream random) {
    for (std::uint64_t i = 0;; i += 2) {
        const glm::dvec2 point = glm::dvec2(random.unit(i), random.unit(i + 1)) * 2.0 - 1.0;
        if (const double length = glm::length(point); length > 0.01 && length <= 1) {
            return point / length;
        }
    }
}

} // namespace

std::vector<Droplet> dropletsOf(const Wound& wound, double speedScale, std::uint64_t seed) {
    const double count = std::round(dropletsPerSquareMetre * wound.area * wound.severity);
    std::vector<Droplet> droplets(static_cast<std::size_t>(std::clamp(count, 0.0, mostDroplets)));
    const auto [right, up] = axesAcross(wound.normal);
    const RandomStream all = randomOf(wound, seed);
    for (int i = 0; i < std::ssize(droplets); ++i) {
        const RandomStream random = all.branch(i);
        const double size = random.unit(0);
        const glm::dvec2 stray = randomHeading(random.branch(2)) * (widestSpray * random.unit(1));
        const Real3 direction = glm::normalize(wound.normal + right * stray.x + up * stray.y);
        droplets[i] = {wound.place, direction * ((40 - 32 * size) * speedScale), (0.8 + 5.2 * size) / 1000};
    }
    return droplets;
}

std::optional<Landing> landingOf(const Droplet& droplet, const Volume& volume, double voxelEdge, Real3 down) {
    constexpr int mostSteps = 1 << 14;
    // The path strays from the chord of a step by a tenth of a voxel.
    const double step = std::sqrt(0.8 * voxelEdge / gravity);
    const Box bounds = volume.bounds();
    const double lowest = std::max(glm::dot(down, Real3(bounds.min)), glm::dot(down, Real3(bounds.max)));
    for (int i = 0; i < mostSteps; ++i) {
        const Real3 from = droplet.at(i * step, down) / voxelEdge;
        const Real3 to = droplet.at((i + 1) * step, down) / voxelEdge;
        if (glm::dot(down, from) > lowest && glm::dot(down, to - from) >= 0) {
            break;
        }
        const Box reach = Aabb{glm::min(from, to), glm::max(from, to)}.cells();
        const std::optional<RayHit> hit =
            reach.overlaps(bounds) && from != to ? castRay(volume, {from, to - from}, reach) : std::nullopt;
        if (hit && hit->distance <= 1) {
            return Landing{hit->cell, hit->normal, (i + hit->distance) * step};
        }
    }
    return std::nullopt;
}

double flowAfter(double seconds) {
    return std::clamp((drySeconds - seconds) / (drySeconds - fullFlowSeconds), 0.0, 1.0);
}

std::vector<double> pulseTimes() {
    std::vector<double> times;
    for (int pulse = 0; flowAfter(pulse * 60 / pulsesAMinute) > 0; ++pulse) {
        times.push_back(pulse * 60 / pulsesAMinute);
    }
    return times;
}

HitFeedback hitFeedbackOf(double severity, double secondsAfter) {
    const double trauma = std::max(0.0, 0.55 * severity - secondsAfter);
    return {trauma, 0.055 * severity, 0.045 * trauma * trauma};
}

} // namespace tuff
