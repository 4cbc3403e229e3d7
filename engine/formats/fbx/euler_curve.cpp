#include "engine/formats/fbx/euler_curve.hpp"

#include <algorithm>

namespace tuff::fbx {
namespace {

/// Not every importer knows steps, and Blender merges keys that are closer than a hundredth of a frame.
constexpr double stepSeconds = 0.001;

/// Takes X to Y, Y to Z and Z to X, and so Tuff's order of angles to FBX's.
constexpr glm::dmat3 axisCycle{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}};

glm::dquat rotationOfXyz(Real3 angles) {
    return glm::quat_cast(axisCycle * rotationOf(angles * axisCycle) * glm::transpose(axisCycle));
}

struct TimedValue {
    double time = 0;
    glm::dvec4 value{0};

    glm::dquat rotation() const { return glm::normalize(glm::dquat(value.w, value.x, value.y, value.z)); }
};

/// A curve's keys, with each jump as two that lie `stepSeconds` apart, where there is room for that.
std::vector<TimedValue> withWideJumps(const NodeCurve& curve) {
    std::vector<TimedValue> keys;
    for (std::size_t i = 0; i < curve.times.size(); ++i) {
        const double before = curve.times[i] - stepSeconds;
        const std::size_t count = keys.size();
        if (count > 0 && curve.steps && before > keys.back().time &&
            keys.back().value != glm::dvec4(curve.values[i])) {
            keys.push_back({before, keys.back().value});
        } else if (count > 1 && before < keys.back().time && before > keys[count - 2].time) {
            keys.back().time = before;
        }
        keys.push_back({curve.times[i], curve.values[i]});
    }
    return keys;
}

/// Adds keys after the last one, whose rotation is `from`, up to and with `to`.
void followArc(std::vector<CurveKey>& keys, const glm::dquat& from, const glm::dquat& to, double end) {
    // The cosine of half of 0.05°.
    constexpr double leastLikeness = 1 - 1e-7;
    // Importers that go back to quaternions may blend those without normalising.
    constexpr double widestTurn = 20;
    const CurveKey last = keys.back();
    const Real3 angles = xyzAnglesNear(to, last.value);
    const glm::dquat middle = glm::normalize(from + (glm::dot(from, to) < 0 ? -to : to));
    const bool strays =
        glm::distance(angles, last.value) > widestTurn ||
        std::abs(glm::dot(middle, rotationOfXyz((last.value + angles) / 2.0))) < leastLikeness;
    if (strays && end - last.time > 2 * stepSeconds) {
        followArc(keys, from, middle, (last.time + end) / 2);
        followArc(keys, middle, to, end);
    } else {
        keys.push_back({end, angles});
    }
}

} // namespace

Real3 xyzAnglesNear(const glm::dquat& rotation, Real3 others) {
    return axisCycle *
           anglesNear(glm::transpose(axisCycle) * glm::mat3_cast(rotation) * axisCycle, others * axisCycle);
}

std::vector<CurveKey> linearKeysOf(const NodeCurve& curve, NodeProperty property, Real3 rest) {
    const std::vector<TimedValue> given = withWideJumps(curve);
    std::vector<CurveKey> keys;
    for (std::size_t i = 0; i < given.size(); ++i) {
        if (property != NodeProperty::Rotation) {
            keys.push_back({given[i].time, given[i].value});
        } else if (i == 0) {
            keys.push_back({given[i].time, xyzAnglesNear(given[i].rotation(), rest)});
        } else {
            followArc(keys, given[i - 1].rotation(), given[i].rotation(), given[i].time);
        }
    }
    return keys;
}

} // namespace tuff::fbx
