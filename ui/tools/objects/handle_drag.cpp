#include "ui/tools/objects/object_gesture.hpp"
#include "ui/workspace/open_document.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace tuff {
namespace {

class HandleDrag : public ObjectGesture {
    using Kind = Gizmo::Grip::Kind;

public:
    HandleDrag(const GestureStart& start, Gizmo::Grip grip)
        : ObjectGesture(start), grip_(grip), copies_(start.pointer.shift && grip.kind == Kind::Arrow),
          direction_(grip.axis == Gizmo::Grip::allAxes
                         ? -start.picker.view.rayAt(start.picker.view.project(chosen.pivot).value_or(origin))
                                .direction
                         : gizmoFrameOf(open, chosen, options).axes[grip.axis]),
          position_(origin), amount_(grip.kind == Kind::Scale ? 1 : 0) {}

    bool release() override {
        choice_ = choiceOfClick();
        return true;
    }

    std::optional<std::vector<LayerId>> choice() const override { return choice_; }

    const char* label() const override {
        const auto steered = [&](const ShownJoint& joint) {
            return joint.steered && joint.layer == chosen.each.front().id;
        };
        return grip_.kind == Kind::Ring && open.animating() && std::ranges::any_of(open.joints(), steered)
                   ? "A pin turns this limb. Drag its ringed end"
                   : "";
    }

    std::optional<Values> arguments() const override {
        if (amount() == (grip_.kind == Kind::Scale ? 1 : 0)) {
            return std::nullopt;
        }
        if (grip_.kind == Kind::Arrow) {
            return Values{{"move", vectorValue(direction_ * amount())}, {"copy", copies_}};
        }
        if (grip_.kind == Kind::Ring) {
            return Values{{"turn", vectorValue(anglesOf(rotationAbout(direction_, amount())))}};
        }
        Real3 factors(grip_.axis == Gizmo::Grip::allAxes ? amount() : 1);
        factors[grip_.axis % 3] = amount();
        return Values{{"scale", vectorValue(factors)}};
    }

    void draw(ScreenShapes& shapes, const Picker& picker) const override {
        drawGizmo(shapes, picker.view, grip_, grip_.kind == Kind::Arrow ? direction_ * amount() : Real3(0));
    }

    std::string measurement() const override {
        const char* axis = std::array{"X ", "Y ", "Z ", ""}[grip_.axis];
        if (grip_.kind == Kind::Scale) {
            return fmt::format("{}× {}", axis, describeNumber(amount()));
        }
        return fmt::format("{}{}{}", axis, describeNumber(amount()), grip_.kind == Kind::Ring ? "°" : "");
    }

    const char* hint() const override { return "Type a number, and Enter   ·   Ctrl: no snapping"; }

private:
    double amount() const { return typed().empty() ? amount_ : typed().front(); }

    void drag(const Picker& picker, const Pointer& pointer) override {
        const View& view = picker.view;
        const auto stepped = [&](double value, double step) {
            const double least = pointer.control || step == 0 ? 0.01 : step;
            return std::round(value / least) * least;
        };
        if (grip_.kind == Kind::Arrow) {
            const double distance =
                metresAlong(view, chosen.pivot, direction_, pointer.position - origin) / unit();
            amount_ = pointer.control ? stepped(distance, 0) : snappedDistance(picker, distance);
        } else if (grip_.kind == Kind::Ring) {
            swept_ += degreesSwept(view, chosen.pivot, direction_, position_, pointer.position);
            amount_ = stepped(swept_, options.angleStep);
        } else {
            const Real2 middle = view.project(chosen.pivot).value_or(Real2(0));
            const Real2 arm = origin - middle;
            const double factor =
                glm::dot(pointer.position - middle, arm) / std::max(glm::dot(arm, arm), 1.0);
            amount_ = std::max(1 + stepped(factor - 1, 0.05), 0.05);
        }
        position_ = pointer.position;
    }

    double snappedDistance(const Picker& picker, double distance) {
        const int axis = mainAxis(direction_);
        if (std::abs(direction_[axis]) < 1 - 1e-9) {
            return snapper(picker).stepped(distance);
        }
        const Real3 square = glm::round(direction_);
        return glm::dot(snapper(picker).snapped(square * distance, reachIn(picker.view)), square);
    }

    Gizmo::Grip grip_;
    bool copies_;
    Real3 direction_;
    Real2 position_;
    /// Voxels, degrees or a factor.
    double amount_;
    double swept_ = 0;
    std::optional<std::vector<LayerId>> choice_;
};

} // namespace

std::unique_ptr<Gesture> startHandleDrag(const GestureStart& start, Gizmo::Grip grip) {
    return std::make_unique<HandleDrag>(start, grip);
}

} // namespace tuff
