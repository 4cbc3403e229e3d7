#include "ui/tools/gesture.hpp"
#include "ui/viewport/gizmo.hpp"
#include "ui/workspace/open_document.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace tuff {
namespace {

using GripKind = Gizmo::Grip::Kind;

class MoveGesture : public Gesture {
public:
    explicit MoveGesture(const GestureStart& start)
        : grid_(start.picker.grid),
          whole_(start.open.activeSelection().empty() && !start.picker.clipping.clips()),
          several_(start.open.chosenLayers().size() > 1), animating_(start.open.animating()),
          empty_(start.subject.empty()), pivot_(Real3(start.pivot) / 2.0), origin_(start.pointer.position),
          position_(origin_) {
        const auto* about = findValue<std::string>(start.options, "about");
        centre_ = about && *about == "pivot" ? pivot_ : Real3(start.subject.min + start.subject.max) / 2.0;
        if (!empty_) {
            grip_ = Gizmo(start.picker.view, frameAt(centre_)).gripAt(origin_);
            body_ = grip_ ? std::nullopt : start.picker.pickVoxel(origin_);
        }
    }

    void move(const Picker& picker, const Pointer& pointer) override {
        dragged_ = dragged_ || glm::distance(origin_, pointer.position) > shortestDrag;
        if (holds(GripKind::Arrow)) {
            const double travel = picker.travelAlong(centre_, picker.grid.axes.inverse()(unitStep(axis())),
                                                     pointer.position - origin_);
            offset_ = Real3(unitStep(axis())) *
                      std::clamp<double>(std::round(travel), 1 - coordinateLimit, coordinateLimit - 1);
        } else if (holds(GripKind::Ring)) {
            swept_ += degreesSwept(picker.view, grid_.toWorld(centre_), frameAt(centre_).axes[axis()],
                                   position_, pointer.position);
            const double step = pointer.shift ? 1 : 15;
            snap_ = pointer.shift || pointer.control ? step : 90;
        } else if (const auto cell = body_ ? picker.cellOnPlane(pointer.position, *body_) : std::nullopt) {
            offset_ = picker.grid.axes(*cell - body_->front());
        }
        position_ = pointer.position;
    }

    bool release() override {
        // A click on a ring is a quarter turn.
        swept_ = dragged_ ? swept_ : 90;
        return true;
    }

    bool takesNumbers() const override { return !holds(GripKind::Flip); }

    std::optional<Values> arguments() const override {
        if (!grip_ && !body_) {
            return std::nullopt;
        }
        if (poses()) {
            const double unit = grid_.voxelSize.metres();
            const Real3 turn =
                degrees() == 0 ? Real3(0) : anglesOf(rotationAbout(frameAt(centre_).axes[axis()], degrees()));
            return Values{{"move", vectorValue(grid_.toWorldMap().matrix *
                                               grid_.axes.inverse()(Real3(offset())) / unit)},
                          {"turn", vectorValue(turn)},
                          {"flip", holds(GripKind::Flip) ? std::string(1, "xyz"[axis()]) : "none"},
                          {"about", vectorValue(grid_.toWorld(centre_) / unit)}};
        }
        return Values{{"by", offset()}, {"degrees", degrees()}, {"axis", std::string(1, "xyz"[axis()])}};
    }
    const char* operation() const override {
        if (poses()) {
            return "transform";
        }
        return std::array{"translate", "flip", "rotate"}[grip_ ? static_cast<int>(grip_->kind) : 0];
    }

    void draw(ScreenShapes& shapes, const Picker& picker) const override {
        if (empty_) {
            return;
        }
        Gizmo(picker.view, frameAt(centre_ + grid_.axes.inverse()(Real3(offset())))).draw(shapes, grip_);
        addPivotMark(shapes, picker.view, grid_.toWorld(pivot_));
    }
    std::string measurement() const override {
        if (holds(GripKind::Ring) || holds(GripKind::Flip)) {
            return holds(GripKind::Ring) ? describeNumber(degrees()) + "°" : "Flip";
        }
        return grip_ || body_ ? fmt::format("X {:+}  Y {:+}  Z {:+}", offset().x, offset().y, offset().z)
                              : "";
    }
    const char* hint() const override {
        return holds(GripKind::Ring) ? "Drag round for quarter turns   ·   Ctrl: 15° steps   ·   Shift: any "
                                       "angle   ·   Or type it"
                                     : "Release to put it down, or type how far";
    }

private:
    bool holds(GripKind kind) const { return grip_ && grip_->kind == kind; }
    int axis() const { return grip_ ? grip_->axis : 0; }

    double degrees() const {
        if (!holds(GripKind::Ring)) {
            return 0;
        }
        return std::fmod(typed().empty() ? std::round(swept_ / snap_) * snap_ : typed().front(), 360);
    }

    Int3 offset() const {
        if (typed().empty() || holds(GripKind::Ring)) {
            return offset_;
        }
        const Real3 given = grip_ ? Real3(unitStep(axis())) * typed().front() : typedOver(Real3(0));
        return glm::clamp(glm::round(given), 1.0 - coordinateLimit, coordinateLimit - 1.0);
    }

    /// Whether it changes the poses of the chosen layers, and not voxels.
    bool poses() const {
        return whole_ && (several_ || animating_ || grid_.residual || std::fmod(degrees(), 90) != 0);
    }

    /// The handles follow those axes of the grid that are nearest to the world's.
    Gizmo::Frame frameAt(Real3 point) const {
        const glm::dmat3 axes = grid_.residual.value_or(AffineMap()).matrix;
        return {grid_.toWorld(point),
                {glm::normalize(axes[0]), glm::normalize(axes[1]), glm::normalize(axes[2])}};
    }

    Placement grid_;
    /// Nothing is selected or clipped away.
    bool whole_;
    bool several_;
    bool animating_;
    bool empty_;
    Real3 pivot_;
    Real3 centre_{0};
    Real2 origin_;
    Real2 position_;
    std::optional<Gizmo::Grip> grip_;
    /// The face by which the voxels themselves are dragged.
    std::optional<Pick> body_;
    /// In the world's axes.
    Int3 offset_{0};
    double swept_ = 0;
    double snap_ = 90;
    bool dragged_ = false;
};

} // namespace

std::unique_ptr<Gesture> startMove(const GestureStart& start) {
    return std::make_unique<MoveGesture>(start);
}

} // namespace tuff
