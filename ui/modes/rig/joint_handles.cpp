#include "ui/modes/rig/joint_handles.hpp"

#include "engine/animation/rigging/part_matching.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace tuff {
namespace {

constexpr double jointGrabRadius = 11;

struct SolidRun {
    double middle = 0;
    double length = 0;
};

/// The voxels in a row along an axis of a grid, around a point. Its length is 0 in the air.
SolidRun solidRunThrough(const std::vector<PlacedVolume>& model, const Placement& grid, Real3 point,
                         int axis) {
    // A joint often lies on a face, so the voxels on both sides of it count.
    const auto solidAt = [&](double along) {
        Real3 at = point;
        at[axis] = along + 0.5;
        return std::ranges::any_of(model, [&](const PlacedVolume& placed) {
            const auto solid = [&](double nudge) {
                return placed.volume.at(Int3(glm::floor(placed.placement.toGrid(grid.toWorld(at + nudge)))))
                    .solid();
            };
            return solid(0.1) && solid(-0.1);
        });
    };
    constexpr double longest = 256;
    double low = std::floor(point[axis]);
    double high = low;
    while (high - low < longest && solidAt(high)) {
        ++high;
    }
    while (high - low < longest && solidAt(low - 1)) {
        --low;
    }
    return {(low + high) / 2, high - low};
}

std::vector<Real2> ringAround(Real2 centre, double radius) {
    std::vector<Real2> points;
    for (int degrees = 0; degrees < 360; degrees += 20) {
        points.push_back(centre + radius * Real2(cosineOf(degrees), sineOf(degrees)));
    }
    return points;
}

} // namespace

Rgb boneTint(RigTemplate kind, std::string_view bone) {
    // Steps of the golden ratio keep the hues of neighbours apart.
    return colourFromHsv(std::fmod(0.08 + 0.618034 * boneIndex(kind, bone), 1.0), 0.7, 0.95);
}

std::optional<std::string> JointHandles::under(const View& view, Real2 point) const {
    std::optional<std::string> found;
    double least = std::numeric_limits<double>::max();
    for (const auto& [bone, joint] : joints) {
        const Real3 at = metresOf(bone);
        const double apart = glm::distance(view.project(at).value_or(Real2(-1e6)), point);
        const double rank = apart + 0.01 * view.depthOf(at) / grid.voxelSize.metres();
        if (apart <= jointGrabRadius && rank < least) {
            least = rank;
            found = bone;
        }
    }
    return found;
}

Joints JointHandles::dragged(const std::string& bone, const View& view, Real2 by, bool mirrored,
                             const std::vector<PlacedVolume>& model) const {
    const Real3 from = grid.toGrid(metresOf(bone));
    const Real3 sight = grid.directionToGrid(view.axes[2]);
    const int depth = mainAxis(sight);
    // It follows the pointer within the plane of the grid that most faces the eye.
    const Real3 across =
        grid.directionToGrid((view.axes[0] * by.x - view.axes[1] * by.y) * view.scaleAt(metresOf(bone)));
    Real3 to = glm::round(2.0 * (from + across - sight * (across[depth] / sight[depth]))) / 2.0;

    const SolidRun before = solidRunThrough(model, grid, from, depth);
    const SolidRun after = solidRunThrough(model, grid, to, depth);
    if (std::abs(before.middle - from[depth]) < 0.75 && after.length > 0 &&
        after.length <= 1.5 * before.length + 1) {
        to[depth] = after.middle;
    }
    const auto inWorld = [&](Real3 point) { return tidied(grid.toWorld(point) / grid.voxelSize.metres()); };
    const std::string opposite = oppositeBone(bone);
    to.x = mirrored && opposite == bone ? from.x : to.x;
    Joints moved{{bone, inWorld(to)}};
    if (mirrored && joints.contains(opposite)) {
        moved.emplace(opposite, inWorld({2 * middle - to.x, to.y, to.z}));
    }
    return moved;
}

void JointHandles::draw(Overlay& overlay, const View& view) const {
    constexpr Overlay::Colour dark{0, 0, 0, 0.75};
    const auto addLine = [&](Real3 from, Real3 to, Overlay::Colour colour, float width) {
        overlay.lines.push_back({from, to, colour, width, 1});
    };
    for (const auto& [bone, joint] : joints) {
        if (const std::string parent = parentAmong(joints, kind, bone); !parent.empty()) {
            addLine(metresOf(parent), metresOf(bone), dark, 4);
            addLine(metresOf(parent), metresOf(bone), Overlay::Colour(1), 2);
        }
    }
    for (const auto& [bone, joint] : joints) {
        const Real3 at = metresOf(bone);
        const auto addDiamond = [&](double radius, Overlay::Colour colour) {
            const Real3 half = (view.axes[0] + view.axes[1]) * (view.scaleAt(at) * radius / 2);
            addLine(at - half, at + half, colour, static_cast<float>(radius * std::numbers::sqrt2));
        };
        addDiamond(9, dark);
        addDiamond(6.5, Overlay::Colour(1));
        addDiamond(4.5, Overlay::colourOf(boneTint(kind, bone)));
    }
}

void JointHandles::highlight(ScreenShapes& shapes, const View& view, const std::string& bone) const {
    if (const std::optional<Real2> at = joints.contains(bone) ? view.project(metresOf(bone)) : std::nullopt) {
        addMarquee(shapes, ringAround(*at, jointGrabRadius + 1));
    }
}

} // namespace tuff
