#include "ui/tools/gesture.hpp"

namespace tuff {
namespace {

class BoxGesture : public Gesture {
public:
    explicit BoxGesture(const GestureStart& start)
        : pick_(start.picker.pick(start.pointer.position)), position_(start.pointer.position),
          selects_(start.options.contains("combine")), toWorld_(start.picker.grid.axes) {
        if (pick_) {
            start_ = end_ = pick_->target(start.adding());
        }
    }

    void move(const Picker& picker, const Pointer& pointer) override {
        position_ = pointer.position;
        if (!pick_) {
            return;
        }
        const bool even = pointer.control && !selects_;
        const auto widest = [this](Int3 corner) {
            const Int3 span = glm::abs(corner - start_);
            return span[mainAxis(span)];
        };
        Real3 end = end_;
        if (base_) {
            const double travel = std::round(
                picker.travelAlong(Real3(base_->corner) + 0.5, pick_->normal, position_ - base_->position));
            end = Real3(base_->corner) +
                  Real3(pick_->normal) * (even ? std::copysign(widest(base_->corner), travel + 0.5) : travel);
        } else if (const std::optional<Int3> cell = picker.cellOnPlane(position_, *pick_)) {
            const Int3 corner = *cell + start_ - pick_->front();
            const Int3 away = (1 - 2 * Int3(glm::lessThan(corner, start_))) * (1 - glm::abs(pick_->normal));
            end = even ? start_ + away * widest(corner) : corner;
        }
        end_ = glm::clamp(end, -1.0 * coordinateLimit, coordinateLimit - 1.0);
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
        // One selected cell of air would mask every tool, and hardly show.
        if (!pick_ || (selects_ && start_ == end_ && !pick_->voxel.solid())) {
            return std::nullopt;
        }
        return Values{{"start", start_},
                      {"end", end_},
                      {"axis", std::string(1, "xyz"[mainAxis(toWorld_(pick_->normal))])}};
    }
    std::optional<Cursor> cursor() const override {
        return pick_ ? std::optional(Cursor{end_, {ShapeKind::Cube, Box::spanning(start_, end_)}})
                     : std::nullopt;
    }
    std::string measurement() const override {
        return pick_ ? describeSize(glm::abs(toWorld_(end_ - start_)) + 1) : "";
    }
    const char* hint() const override {
        if (selects_) {
            return base_ ? "Move to set the depth, then click" : "Drag out the base, then release";
        }
        return base_ ? "Move to set the height, then click   ·   Ctrl: as high as wide"
                     : "Drag out the base, then release   ·   Ctrl: equal sides";
    }

private:
    struct Base {
        Int3 corner;
        Real2 position;
    };

    std::optional<Pick> pick_;
    Real2 position_;
    bool selects_;
    AxisMap toWorld_;
    Int3 start_{0};
    Int3 end_{0};
    std::optional<Base> base_;
};

} // namespace

std::unique_ptr<Gesture> startBox(const GestureStart& start) {
    return std::make_unique<BoxGesture>(start);
}

} // namespace tuff
