#include "engine/generate/world/route_geometry.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

constexpr int mostLoops = 400;

/// A closed loop that leaves `start` along `ahead`, and whose flights lie behind it.
Polyline loopAt(Real3 start, Real3 ahead, const Loops& loops) {
    // Of 15 degrees. The sine of a library may differ in its last bit between processors.
    constexpr double cosine = 0.9659258262890683;
    const double sine = loops.radius > 0 ? 0.25881904510252074 : -0.25881904510252074;
    Real3 spoke = Real3(ahead.z, 0, -ahead.x) * loops.radius;
    Real3 hub = start - spoke;
    Polyline points;
    for (const double way : {-1.0, 1.0}) {
        for (int turn = 0; turn < 12; ++turn) {
            spoke = {cosine * spoke.x - sine * spoke.z, 0, sine * spoke.x + cosine * spoke.z};
            points.push_back(hub + spoke);
        }
        hub += ahead * (way * loops.flight);
        if (loops.flight > 0) {
            points.push_back(hub + spoke);
        }
    }
    return points;
}

} // namespace

double levelDistance(Real3 a, Real3 b) {
    return glm::length((a - b) * horizontalAxes);
}

Polyline centreLineBetween(Real3 from, Real3 to, double landing, double slope, const Loops& loops) {
    const double distance = levelDistance(from, to);
    if (distance < 2.5 * landing) {
        return {};
    }
    const Real3 ahead = (to - from) * horizontalAxes / distance;
    const Real3 start = from + ahead * std::clamp(loops.leadIn, 1.1 * landing, distance - 1.1 * landing);
    const Polyline loop = loops.radius == 0 ? Polyline() : loopAt(start, ahead, loops);
    double around = 0;
    for (std::size_t i = 0; i < loop.size(); ++i) {
        around += levelDistance(loop[i], loop[(i + 1) % loop.size()]);
    }
    const double straight = distance - 2 * landing;
    const double missing = std::abs(from.y - to.y) / slope - straight;
    if (missing > around * mostLoops) {
        return {};
    }
    const int count = std::max(missing > 0 ? static_cast<int>(std::ceil(missing / around)) : 0, loops.fewest);

    Polyline course{from, from + ahead * landing, start};
    for (int i = 0; i < count; ++i) {
        course.insert(course.end(), loop.begin(), loop.end());
    }
    course.push_back(to - ahead * landing);
    const double fall = (to.y - from.y) / (straight + count * around);
    for (std::size_t i = 2; i < course.size(); ++i) {
        course[i].y = course[i - 1].y + fall * levelDistance(course[i - 1], course[i]);
    }
    course.push_back(to);
    return course;
}

Polyline subdivided(const Polyline& course, double spacing) {
    Polyline paces{course.front()};
    for (std::size_t i = 1; i < course.size(); ++i) {
        const auto count = static_cast<int>(std::ceil(levelDistance(course[i - 1], course[i]) / spacing));
        for (int pace = 1; pace <= count; ++pace) {
            paces.push_back(glm::mix(course[i - 1], course[i], 1.0 * pace / count));
        }
    }
    return paces;
}

bool collide(const Route& first, const Route& second) {
    // Ways that meet as gently as this simply merge.
    constexpr double gentlest = 0.6;
    const double apart = first.halfWidth + second.halfWidth + std::max(first.reach(), second.reach());
    const double clearance = std::max(first.clearance(), second.clearance());
    const Polyline own = subdivided(first.points, first.halfWidth / 2);
    Polyline others = subdivided(second.points, second.halfWidth / 2);
    std::ranges::sort(others, {}, &Real3::y);
    return std::ranges::any_of(own, [&](Real3 point) {
        return std::any_of(
            std::ranges::upper_bound(others, point.y - clearance, {}, &Real3::y),
            std::ranges::lower_bound(others, point.y + clearance, {}, &Real3::y), [&](Real3 other) {
                const double distance = levelDistance(point, other);
                return distance < apart && std::abs(point.y - other.y) > gentlest * distance + 1e-3;
            });
    });
}

} // namespace tuff
