#pragma once

#include "engine/animation/rigging/figure.hpp"
#include "engine/animation/rigging/joints.hpp"

#include <optional>
#include <vector>

// Measures of a figure that both templates go by.

namespace tuff {

/// The slices of some cells across an axis. Index i is slice i, or the plane between slices i - 1 and i.
struct CrossSections {
    std::vector<double> area;
    /// The faces that a cut in the plane would part.
    std::vector<double> contact;
    /// How much the colours change at the plane, from 0 to 1.
    std::vector<double> contrast;

    CrossSections(const Figure& figure, const CellList& cells, int axis);

    /// How much the outline changes at a plane, from 0 to 1.
    double ledge(int plane) const;
    double volumeFrom(int plane) const;
};

/// The first number from `low` to `high` with the highest score. It is `low` if there are none.
int bestOf(int low, int high, const std::function<double(int)>& score);

/// The room under a body, with legs on both sides of it along an axis.
struct Arch {
    /// The slice in which it is clearest, and the body's lowest row there.
    int position = 0;
    int height = 0;
    /// The middles of the legs before and after it.
    double low = 0;
    double high = 0;
    /// Both sides reach the ground, or nearly.
    bool grounded = false;

    double span() const { return high - low; }
};
std::optional<Arch> archAlong(const Figure& figure, int axis);

/// Whether the two halves of a figure meet in a row at some depth.
bool joinedInMiddle(const Figure& figure, int y, int z);

/// The nearest point in half cells. Mirror images stay so.
Real3 snappedJoint(const Figure& figure, Real3 point);

/// Where a limb, given as waves from its root, passes from one wave into the next.
Real3 jointBeforeWave(const Figure& figure, const std::vector<CellList>& waves, int wave);

/// Sets a leg's joints from its rows, top first. The knee lies between the hip and the ankle.
void placeLeg(Joints& joints, const Figure& figure, const LimbBones& leg, const std::vector<CellList>& rows);

/// The root of something thin that sticks out behind the plane z = `back`, below the row `top`.
std::optional<Real3> tailRoot(const Figure& figure, int back, int top, double bodyArea);

} // namespace tuff
