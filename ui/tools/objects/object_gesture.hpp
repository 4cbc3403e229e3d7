#pragma once

#include "ui/tools/gesture.hpp"
#include "ui/tools/objects/move_snapper.hpp"
#include "ui/tools/objects/object_picking.hpp"
#include "ui/viewport/gizmo.hpp"
#include "ui/workspace/open_document.hpp"

#include <memory>
#include <optional>

namespace tuff {

/// What the drags of the Object tool share. `startObject` chooses among them by what is under the pointer.
class ObjectGesture : public Gesture {
public:
    void move(const Picker& picker, const Pointer& pointer) final;
    bool takesNumbers() const override { return true; }

protected:
    explicit ObjectGesture(const GestureStart& start);

    /// Called at each move once the pointer has left the place of the press.
    virtual void drag(const Picker& picker, const Pointer& pointer) = 0;

    /// Draws the handles, if any layer is chosen, moved by some voxels.
    void drawGizmo(ScreenShapes& shapes, const View& view, std::optional<Gizmo::Grip> lit,
                   Real3 moved = Real3(0)) const;
    /// The first chosen layer's voxel, in metres.
    double unit() const { return chosen.each.front().grid.voxelSize.metres(); }
    /// It is made at the first call, as a hovering pointer needs none.
    const MoveSnapper& snapper(const Picker& picker);
    /// From how many voxels away a face attracts.
    double reachIn(const View& view) const;

    /// What a click on a handle chooses in a clip or a rig, where handles cover the neighbouring parts.
    std::optional<std::vector<LayerId>> choiceOfClick() const;

    const OpenDocument& open;
    ObjectOptions options;
    ChosenObjects chosen;
    Real2 origin;
    /// A clip is on show, or a part of a rig is chosen.
    bool posing;
    bool dragged = false;

private:
    /// What lies under the press, if `posing`.
    std::optional<ObjectHit> pressed_;
    std::optional<MoveSnapper> snapper_;
};

/// Where the handles of some chosen layers stand.
Gizmo::Frame gizmoFrameOf(const OpenDocument& open, const ChosenObjects& chosen,
                          const ObjectOptions& options);

/// Moves, turns or scales by a handle.
std::unique_ptr<Gesture> startHandleDrag(const GestureStart& start, Gizmo::Grip grip);
/// Moves the pivot of the one chosen layer.
std::unique_ptr<Gesture> startPivotDrag(const GestureStart& start);
/// Gives a new parent to the layer of a joint, or with None to the chosen ones.
std::unique_ptr<Gesture> startParentDrag(const GestureStart& start, LayerId joint);
/// Chooses the object that is hit, and slides it.
std::unique_ptr<Gesture> startBodyDrag(const GestureStart& start, const ObjectHit& hit);
/// Chooses by a click, which may have hit something, or by a rectangle.
std::unique_ptr<Gesture> startChoosing(const GestureStart& start, const std::optional<ObjectHit>& hit);

} // namespace tuff
