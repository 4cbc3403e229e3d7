#pragma once

#include "engine/animation/rigging/figure.hpp"
#include "engine/animation/rigging/joints.hpp"

#include <array>

namespace tuff {

/// An arm or a leg as its joints lay it through a figure.
class LimbChain {
public:
    /// `top` is the row that a hanging arm stays below.
    LimbChain(const Figure& figure, RigTemplate kind, const LimbBones& limb, const Joints& joints, int top);

    const LimbBones& limb() const { return limb_; }
    /// Indices into `bonesOf`.
    bool hasBone(int bone) const { return bone >= firstBone_ && bone <= endBone(); }
    int endBone() const { return firstBone_ + 2; }
    /// Which of its three bones a cell lies beside. Each cut is flat.
    int boneAt(Int3 cell) const;

    /// The cells that are surely its own. It is as thick towards the body as it is towards the air.
    const CellList& core() const { return core_; }
    /// How far a cell lies outside it. No leg reaches above its hip.
    double distanceTo(Int3 cell) const;
    /// Whether a cell is near enough to be the limb's own flesh or clothing.
    bool hugs(Int3 cell) const;
    /// Whether a cell is within reach of the hand.
    bool grips(Int3 cell) const;

private:
    /// A cross-section through the limb, with its half sizes. That along the limb is 0.
    struct Slice {
        Real3 centre;
        Int3 cell;
        Real3 half;
    };

    void addSlices(const Figure& figure, Real3 from, Real3 to, bool untilAir);
    double reachFrom(const Figure& figure, const Slice& slice, int axis, int sign) const;
    void fillCore(const Figure& figure);

    LimbBones limb_;
    int firstBone_;
    std::array<Real3, 3> joints_;
    std::vector<Slice> slices_;
    double radius_ = 0.5;
    CellList core_;
};

} // namespace tuff
