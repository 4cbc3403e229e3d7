#pragma once

#include "ui/editor/live_edit_mode.hpp"
#include "ui/modes/rig/joint_handles.hpp"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tuff {

/// Shows the joints and the parts that auto-rig proposes, and lets the user drag the joints.
class RigMode : public LiveEditMode {
public:
    explicit RigMode(Editor& owner);
    RigMode(const RigMode&) = delete;
    RigMode& operator=(const RigMode&) = delete;
    ~RigMode() override;

    /// Nothing until the first preview is there.
    const std::optional<JointHandles>& handles() const { return handles_; }

    std::vector<Parameter> parameters() const override;
    void update() override;
    ModePanel makePanel() override;
    std::string hint() const override;
    void addToOverlay(Overlay& overlay, const Viewport& viewport) const override;
    void addToScreen(ScreenShapes& shapes, const Viewport& viewport, const Drag& drag) const override;
    PressTarget pressTarget(const Pointer& /*pointer*/) const override { return PressTarget::ThisMode; }
    void continueDrag(const Viewport& viewport, const Drag& drag) override;
    void finishDrag(const Viewport& viewport, const Drag& drag) override;
    bool undo() override;

private:
    /// A joint that is being dragged, and all joints as they were at the press.
    struct Grip {
        std::string bone;
        JointHandles before;
        Joints moved;
    };

    void valuesChanged() override;
    bool apply() override;
    OperationCall call() const;
    Joints movedJoints() const;
    bool walks() const;

    const Operation& operation_;
    /// The operation, followed by a tint for each part.
    std::shared_ptr<const Operation> tinting_;
    std::vector<LayerId> layers_;
    /// The template and the facing that the moved joints are for.
    Values stance_;
    std::optional<JointHandles> handles_;
    std::optional<Grip> grip_;
    /// The moved joints before each drag.
    std::vector<Joints> undoSteps_;
    mutable std::optional<std::string> hovered_;
    /// The pointer has been over a view since the panel was last made.
    mutable bool pointed_ = false;
};

void addRigMode(Editor& editor);

} // namespace tuff
