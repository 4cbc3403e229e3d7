#include "tuff/viewport/gesture.hpp"

namespace tuff {
namespace {

class BoxGesture : public Gesture {
public:
    explicit BoxGesture(const GestureStart& start)
        : pick_(start.picker.pick(start.pointer.position)), position_(start.pointer.position) {
        if (pick_) {
            // Adding starts in front of a face. The other modes start in the voxel, if there is one.
            inset_ = start.mode != PaintMode::Add && pick_->voxel.solid() ? pick_->normal : Int3(0);
            start_ = end_ = pick_->front() - inset_;
        }
    }

    void move(const Picker& picker, const Pointer& pointer) override {
        position_ = pointer.position;
        if (!pick_) {
            return;
        }
        if (base_) {
            const double travel =
                picker.travelAlong(Real3(base_->corner) + 0.5, pick_->normal, position_ - base_->position);
            end_ = glm::clamp(Real3(base_->corner) + Real3(pick_->normal) * std::round(travel),
                              -1.0 * coordinateLimit, coordinateLimit - 1.0);
        } else if (const std::optional<Int3> cell = picker.cellOnPlane(position_, *pick_)) {
            end_ = *cell - inset_;
        }
    }

    /// A click with no drag is a box of one cell.
    bool release() override {
        if (base_ || start_ == end_) {
            return true;
        }
        base_ = {end_, position_};
        return false;
    }

    std::optional<Values> arguments() const override {
        return pick_ ? std::optional(Values{{"start", start_}, {"end", end_}}) : std::nullopt;
    }
    std::optional<Shape> cursor() const override {
        return pick_ ? std::optional(Shape{ShapeKind::Cube, Box::spanning(start_, end_)}) : std::nullopt;
    }
    const char* hint() const override {
        return base_ ? "Move to set the height, then click" : "Drag out the base, then release";
    }

private:
    struct Base {
        Int3 corner;
        Real2 position;
    };

    std::optional<Pick> pick_;
    Real2 position_;
    Int3 inset_{0};
    Int3 start_{0};
    Int3 end_{0};
    std::optional<Base> base_;
};

} // namespace

std::unique_ptr<Gesture> startBox(const GestureStart& start) {
    return std::make_unique<BoxGesture>(start);
}

} // namespace tuff
