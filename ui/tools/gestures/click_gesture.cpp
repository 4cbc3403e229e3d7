#include "engine/edit/reshape.hpp"
#include "ui/tools/gesture.hpp"

namespace tuff {
namespace {

class ClickGesture : public Gesture {
public:
    explicit ClickGesture(const GestureStart& start) : adding_(start.adding()), stamp_(start.stamp) {
        const auto* turns = findValue<std::int64_t>(start.options, "turns");
        turn_ = quarterTurnsInWorld(1, turns ? static_cast<int>(*turns) : 0, start.picker.grid.axes);
        ClickGesture::move(start.picker, start.pointer);
    }

    void move(const Picker& picker, const Pointer& pointer) override {
        pick_ =
            adding_ || !stamp_.empty() ? picker.pick(pointer.position) : picker.pickVoxel(pointer.position);
    }

    std::optional<Values> arguments() const override {
        return pick_ ? std::optional(Values{{"cell", pick_->target(adding_)}, {"normal", inwards(*pick_)}})
                     : std::nullopt;
    }
    std::optional<Cursor> cursor() const override {
        if (!pick_) {
            return std::nullopt;
        }
        const Int3 cell = pick_->target(adding_);
        if (stamp_.empty()) {
            return Cursor{cell, Shape::around(ShapeKind::Cube, cell, 1)};
        }
        GridTransform place{turn_};
        place.offset = offsetToRest(place.box(stamp_.bounds()), cell, inwards(*pick_));
        return Cursor{cell, {ShapeKind::Cube, place.box(stamp_.bounds())}, stamp_, place};
    }
    const char* hint() const override { return "Drag to try another place, and release to keep it"; }

private:
    /// From the face into the cell that is worked on.
    Int3 inwards(const Pick& pick) const {
        return pick.target(adding_) == pick.cell ? -pick.normal : pick.normal;
    }

    bool adding_;
    Volume stamp_;
    AxisMap turn_;
    std::optional<Pick> pick_;
};

} // namespace

std::unique_ptr<Gesture> startClick(const GestureStart& start) {
    return std::make_unique<ClickGesture>(start);
}

} // namespace tuff
