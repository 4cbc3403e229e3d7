#include "engine/animation/inverse_kinematics.hpp"

#include "engine/document/posing.hpp"
#include "engine/document/track_carrying.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace tuff {
namespace {

/// A rotation by some degrees about a unit axis.
struct AxisTurn {
    Real3 axis{1, 0, 0};
    double degrees = 0;
};

/// The three joints of a limb, in the metres of the upper layer's parent.
std::array<Real3, 3> jointsOf(const Document& document, const Limb& limb) {
    std::array<Real3, 3> joints{};
    AffineMap toOuter;
    const std::array ids{limb.upper, limb.lower, limb.end};
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const Layer& layer = *document.find(ids[i]);
        toOuter = toOuter.after(layerToParent(layer));
        joints[i] = toOuter(Real3(layer.pivot) * (layer.voxelSize.metres() / 2));
    }
    return joints;
}

bool isTiny(Real3 vector) {
    return glm::length(vector) < 1e-12;
}

double angleAbout(Real3 axis, Real3 from, Real3 to) {
    return arcTangentOf(glm::dot(axis, glm::cross(from, to)), glm::dot(from, to));
}

/// `axis` serves where the two directions lie on one line.
AxisTurn shortestTurn(Real3 from, Real3 to, Real3 axis) {
    const Real3 normal = glm::cross(from, to);
    axis = glm::length(normal) <= 1e-9 * glm::length(from) * glm::length(to) ? axis : glm::normalize(normal);
    return {axis, angleAbout(axis, from, to)};
}

/// The turn of the lower bone that puts its tip at a distance from the upper bone's root, by the law of
/// cosines. The hinge is square to the upper bone.
AxisTurn flexionFor(Real3 upper, Real3 lower, Real3 hinge, double distance) {
    const Real3 inPlane = lower - hinge * glm::dot(lower, hinge);
    if (isTiny(inPlane)) {
        return {hinge, 0};
    }
    const double cosine = (distance * distance - glm::dot(upper, upper) - glm::dot(lower, lower)) /
                          (2 * glm::length(upper) * glm::length(inPlane));
    return {hinge, 90 - arcSineOf(std::clamp(cosine, -1.0, 1.0)) - angleAbout(hinge, upper, inPlane)};
}

/// `toParent` takes the turn's axis to the layer's parent, and may mirror.
void turnLayer(Document& document, LayerId id, const AxisTurn& turn, const glm::dmat3& toParent) {
    const Real3 axis = glm::normalize(toParent * turn.axis) * glm::sign(glm::determinant(toParent));
    document.changeLayer(id, [&](Layer& layer) {
        layer.pose.rotation = anglesNear(rotationAbout(axis, turn.degrees) * rotationOf(layer.pose.rotation),
                                         layer.pose.rotation);
    });
}

/// The turn within a layer's parent that takes back what clips have turned that parent by.
AxisTurn turnBackToRest(const Document& posed, const Document& rest, LayerId id) {
    const glm::dmat3 back = glm::inverse(parentToWorld(posed, id).matrix) * parentToWorld(rest, id).matrix;
    glm::dquat turn = glm::quat_cast(withoutScale(back));
    turn = turn.w < 0 ? -turn : turn;
    const Real3 vector(turn.x, turn.y, turn.z);
    return isTiny(vector) ? AxisTurn()
                          : AxisTurn{glm::normalize(vector), 2 * arcTangentOf(glm::length(vector), turn.w)};
}

} // namespace

std::optional<Limb> limbEndingIn(const Document& document, LayerId end) {
    const std::vector<const Layer*> path = document.pathTo(end);
    if (path.size() < 3) {
        return std::nullopt;
    }
    return Limb{path[path.size() - 3]->id, path[path.size() - 2]->id, end};
}

void solveLimb(Document& posed, const Document& rest, const LimbGoal& goal) {
    const std::optional<Limb> limb = limbEndingIn(posed, goal.end);
    if (!limb) {
        return;
    }
    const auto [root, middle, tip] = jointsOf(posed, *limb);
    const Layer& end = *rest.find(goal.end);
    const Real3 target =
        parentToWorld(posed, limb->upper)
            .inverse()
            .after(parentToWorld(rest, goal.end))((pivotAtRest(end) + goal.target) * end.voxelSize.metres());
    const Layer upperLayer = *posed.find(limb->upper);
    const Real3 upper = middle - root;
    const Real3 lower = tip - middle;
    const Real3 across = glm::cross(rotationOf(upperLayer.pose.rotation) * goal.bend, upper);
    const auto weighted = [&](AxisTurn turn) { return AxisTurn{turn.axis, turn.degrees * goal.pin}; };

    // Bend until the limb is as long as the way to the target, and then swing it there.
    const AxisTurn flexion =
        isTiny(across) ? AxisTurn()
                       : flexionFor(upper, lower, glm::normalize(across), glm::distance(root, target));
    const Real3 reach = upper + rotationAbout(flexion.axis, flexion.degrees) * lower;
    turnLayer(posed, limb->lower, weighted(flexion), glm::inverse(layerToParent(upperLayer).matrix));
    turnLayer(posed, limb->upper, weighted(shortestTurn(reach, target - root, flexion.axis)), glm::dmat3(1));
    turnLayer(posed, goal.end, weighted(turnBackToRest(posed, rest, goal.end)), glm::dmat3(1));
}

Pose pinnedPoseOf(const Document& posed, const Document& rest, LayerId end) {
    Layer layer = *posed.find(end);
    setLayerToParent(layer, parentToWorld(rest, end).inverse().after(layerToWorld(posed, end)));
    return layer.pose;
}

std::optional<Real3> bendOf(const Document& document, const Limb& limb) {
    const auto [root, middle, tip] = jointsOf(document, limb);
    const Real3 upper = middle - root;
    if (isTiny(upper)) {
        return std::nullopt;
    }
    const Real3 lower = tip - middle;
    const Real3 aside = lower - upper * (glm::dot(lower, upper) / glm::dot(upper, upper));
    if (glm::length(aside) <= 0.3 * glm::length(lower)) {
        return std::nullopt;
    }
    return glm::transpose(rotationOf(document.find(limb.upper)->pose.rotation)) * -glm::normalize(aside);
}

} // namespace tuff
