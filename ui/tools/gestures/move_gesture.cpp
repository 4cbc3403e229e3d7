#include "ui/tools/gesture.hpp"
#include "ui/viewport/gizmo.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace tuff {
namespace {

using GripKind = Gizmo::Grip::Kind;

class MoveGesture : public Gesture {
public:
    explicit MoveGesture(const GestureStart& start)
        : empty_(start.subject.empty()), pivot_(Real3(start.pivot) / 2.0), origin_(start.pointer.position),
          position_(origin_) {
        const auto* about = findValue<std::string>(start.options, "about");
        centre_ = about && *about == "pivot" ? pivot_ : Real3(start.subject.min + start.subject.max) / 2.0;
        if (!empty_) {
            grip_ = Gizmo(start.picker.view, start.picker.grid, centre_).gripAt(origin_);
            body_ = grip_ ? std::nullopt : start.picker.pickVoxel(origin_);
        }
    }

    void move(const Picker& picker, const Pointer& pointer) override {
        dragged_ = dragged_ || glm::distance(origin_, pointer.position) > 3;
        if (holds(GripKind::Arrow)) {
            const double travel = picker.travelAlong(centre_, picker.grid.axes.inverse()(unitStep(axis())),
                                                     pointer.position - origin_);
            offset_ = Real3(unitStep(axis())) *
                      std::clamp<double>(std::round(travel), 1 - coordinateLimit, coordinateLimit - 1);
        } else if (holds(GripKind::Ring)) {
            swept_ += turnTo(picker, pointer.position);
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

    std::optional<Values> arguments() const override {
        if (!grip_ && !body_) {
            return std::nullopt;
        }
        return Values{{"by", offset_}, {"degrees", degrees()}, {"axis", std::string(1, "xyz"[axis()])}};
    }
    const char* operation() const override {
        return std::array{"translate", "flip", "rotate"}[grip_ ? static_cast<int>(grip_->kind) : 0];
    }

    void draw(ScreenShapes& shapes, const Picker& picker) const override {
        if (empty_) {
            return;
        }
        Gizmo(picker.view, picker.grid, centre_ + picker.grid.axes.inverse()(Real3(offset_)))
            .draw(shapes, grip_);
        if (const std::optional<Real2> pivot = picker.view.project(picker.grid.toWorld(pivot_))) {
            shapes.push_back(ScreenShape::diamond(*pivot, 6, {0, 0, 0, 0.7}));
            shapes.push_back(ScreenShape::diamond(*pivot, 4, {1, 0.85, 0.3, 1}));
        }
    }
    std::string measurement() const override {
        if (holds(GripKind::Ring) || holds(GripKind::Flip)) {
            return holds(GripKind::Ring) ? fmt::format("{}°", std::lround(degrees())) : "Flip";
        }
        return grip_ || body_ ? fmt::format("X {:+}  Y {:+}  Z {:+}", offset_.x, offset_.y, offset_.z) : "";
    }
    const char* hint() const override {
        return holds(GripKind::Ring)
                   ? "Drag round for quarter turns   ·   Ctrl: 15° steps   ·   Shift: any angle"
                   : "Release to put it down";
    }

private:
    bool holds(GripKind kind) const { return grip_ && grip_->kind == kind; }
    int axis() const { return grip_ ? grip_->axis : 0; }
    double degrees() const { return std::fmod(std::round(swept_ / snap_) * snap_, 360); }

    /// The angle that the pointer sweeps about the centre on its way to a point, as a turn about the axis.
    double turnTo(const Picker& picker, Real2 point) const {
        const Real2 middle = picker.view.project(picker.grid.toWorld(centre_)).value_or(origin_);
        const Real2 from = position_ - middle;
        const Real2 to = point - middle;
        const double anticlockwise =
            glm::degrees(std::atan2(from.y * to.x - from.x * to.y, glm::dot(from, to)));
        const bool fromBehind = picker.view.rayAt(middle).direction[axis()] > 0;
        return fromBehind ? -anticlockwise : anticlockwise;
    }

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
