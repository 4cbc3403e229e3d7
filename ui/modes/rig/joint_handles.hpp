#pragma once

#include "engine/animation/rigging/joints.hpp"
#include "engine/document/placement.hpp"
#include "ui/render/overlay.hpp"
#include "ui/render/view.hpp"
#include "ui/viewport/screen_shapes.hpp"

#include <optional>
#include <string>
#include <vector>

namespace tuff {

/// The colour that marks a bone's voxels and its joint.
Rgb boneTint(RigTemplate kind, std::string_view bone);

/// The joints of a proposed rig, as things to see and to drag. They lie in the world, in the rig's voxels.
struct JointHandles {
    RigTemplate kind = RigTemplate::Biped;
    Joints joints;
    /// The rig's own grid, and the X in it of its plane of symmetry.
    Placement grid;
    double middle = 0;

    /// The joint under a point of a view. Of several, it is the nearest to the eye.
    std::optional<std::string> under(const View& view, Real2 point) const;

    /// Where a joint goes that is dragged across a view, and its opposite too if `mirrored`. One that lay in
    /// the middle of the depth of `model` stays so.
    Joints dragged(const std::string& bone, const View& view, Real2 by, bool mirrored,
                   const std::vector<PlacedVolume>& model) const;

    /// Draws the bones and the joints through the voxels.
    void draw(Overlay& overlay, const View& view) const;
    /// Draws a ring around one joint.
    void highlight(ScreenShapes& shapes, const View& view, const std::string& bone) const;

private:
    Real3 metresOf(const std::string& bone) const { return joints.at(bone) * grid.voxelSize.metres(); }
};

} // namespace tuff
