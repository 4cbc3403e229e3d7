#include "ui/tools/gesture.hpp"
#include "ui/viewport/gizmo.hpp"

namespace tuff {
namespace {

class CurveGesture : public Gesture {
public:
    explicit CurveGesture(const GestureStart& start)
        : adding_(start.adding()), tip_(start.tip()), position_(start.pointer.position) {
        // A road lies on the ground, and a tube rests on it.
        const auto* profile = findValue<std::string>(start.options, "profile");
        lift_ = adding_ && !(profile && *profile == "flat") ? (tip_.box.size().x - 1) / 2 : 0;
        follow(start.picker, start.pointer);
        if (next_) {
            points_.push_back(*next_);
        }
    }

    void move(const Picker& picker, const Pointer& pointer) override { follow(picker, pointer); }

    /// A click adds a point, and a second click in the same place ends the curve.
    bool release() override {
        if (points_.empty() || (placedAt_ && glm::distance(*placedAt_, position_) <= shortestDrag)) {
            return true;
        }
        points_ = withNext();
        placedAt_ = position_;
        return false;
    }

    bool stepBack() override {
        if (points_.size() > 1) {
            points_.pop_back();
            placedAt_.reset();
        }
        return true;
    }

    bool takesNumbers() const override { return true; }

    std::optional<Values> arguments() const override {
        return points_.empty() ? std::nullopt : std::optional(Values{{"points", withNext()}});
    }

    std::optional<Cursor> cursor() const override {
        return next_ ? std::optional(Cursor::of(Shape::around(ShapeKind::Cube, Int3(0), 1), *next_))
                     : std::nullopt;
    }

    void draw(ScreenShapes& shapes, const Picker& picker) const override {
        for (const Int3 point : placedAt_ ? points_ : std::vector<Int3>()) {
            addPivotMark(shapes, picker.view, picker.grid.toWorld(Real3(point) + 0.5));
        }
    }

    std::string measurement() const override {
        const std::vector<Int3> all = withNext();
        return all.size() > points_.size() ? describeOffset(toWorld_(all.back() - points_.back())) : " ";
    }

    const char* hint() const override {
        return "Click: next point   ·   Shift: lift it   ·   Backspace: one back   ·   Double click or "
               "Enter: finish";
    }

private:
    /// The points so far, and the one that a click would add.
    std::vector<Int3> withNext() const {
        std::vector<Int3> all = points_;
        if (all.empty()) {
            return all;
        }
        const Real3 given = Real3(all.back()) + toWorld_.inverse()(glm::round(typedOver(Real3(0))));
        const bool moved = !placedAt_ || glm::distance(*placedAt_, position_) > shortestDrag;
        const Int3 next = typed().empty()
                              ? next_.value_or(all.back())
                              : Int3(glm::clamp(given, 2.0 - coordinateLimit, coordinateLimit - 2.0));
        if (next != all.back() && (moved || !typed().empty())) {
            all.push_back(next);
        }
        return all;
    }

    void follow(const Picker& picker, const Pointer& pointer) {
        toWorld_ = picker.grid.axes;
        position_ = pointer.position;
        if (pointer.shift && !points_.empty()) {
            // In the upright plane through the last point that faces the eye most.
            const Real3 facing = picker.grid.directionToGrid(picker.view.axes[2] * Real3(1, 0, 1));
            Pick plane{.cell = points_.back(),
                       .normal = unitStep(mainAxis(facing)),
                       .point = picker.grid.toWorld(points_.back())};
            plane.cell -= plane.normal;
            next_ = picker.cellOnPlane(position_, plane);
        } else if (const std::optional<Pick> pick = picker.pick(position_)) {
            next_ = glm::clamp(pick->target(adding_) + pick->normal * (picker.plane ? 0 : lift_),
                               -coordinateLimit, coordinateLimit - 1);
        }
    }

    bool adding_;
    Shape tip_;
    int lift_ = 0;
    AxisMap toWorld_;
    Real2 position_;
    std::vector<Int3> points_;
    std::optional<Int3> next_;
    /// Where the pointer was at the last click.
    std::optional<Real2> placedAt_;
};

} // namespace

std::unique_ptr<Gesture> startCurve(const GestureStart& start) {
    return std::make_unique<CurveGesture>(start);
}

} // namespace tuff
