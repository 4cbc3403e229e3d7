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
        Real3 next = end_;
        if (base_) {
            const double travel = std::round(
                picker.travelAlong(Real3(base_->corner) + 0.5, pick_->normal, position_ - base_->position));
            next =
                Real3(base_->corner) +
                Real3(pick_->normal) * (even ? std::copysign(widest(base_->corner), travel + 0.5) : travel);
        } else if (const std::optional<Int3> cell = picker.cellOnPlane(position_, *pick_)) {
            const Int3 corner = *cell + start_ - pick_->front();
            const Int3 away = (1 - 2 * Int3(glm::lessThan(corner, start_))) * (1 - glm::abs(pick_->normal));
            next = even ? start_ + away * widest(corner) : corner;
        }
        end_ = glm::clamp(next, -1.0 * coordinateLimit, coordinateLimit - 1.0);
    }

    /// A click with no drag is a box of one cell.
    bool release() override {
        const bool whole = typed().size() == 3;
        end_ = end();
        if (base_ || whole || start_ == end_) {
            return true;
        }
        base_ = {end_, position_};
        return false;
    }

    bool takesNumbers() const override { return true; }

    std::optional<Values> arguments() const override {
        // One selected cell of air would mask every tool, and hardly show.
        if (!pick_ || (selects_ && start_ == end() && !pick_->voxel.solid())) {
            return std::nullopt;
        }
        return Values{{"start", start_},
                      {"end", end()},
                      {"axis", std::string(1, "xyz"[mainAxis(toWorld_(pick_->normal))])}};
    }
    std::optional<Cursor> cursor() const override {
        return pick_ ? std::optional(Cursor{end(), {ShapeKind::Cube, Box::spanning(start_, end())}})
                     : std::nullopt;
    }
    std::string measurement() const override {
        return pick_ ? describeSize(glm::abs(toWorld_(end() - start_)) + 1) : "";
    }
    const char* hint() const override {
        if (selects_) {
            return base_ ? "Move to set the depth, then click" : "Drag out the base, then release";
        }
        return base_ ? "Move to set the height, then click   ·   Ctrl: as high as wide   ·   Or type it"
                     : "Drag out the base, then release   ·   Ctrl: equal sides   ·   Or type X, Y, Z";
    }

private:
    struct Base {
        Int3 corner;
        Real2 position;
    };

    /// Three typed numbers are the size along the world's axes. Fewer are the sides that are being dragged.
    Int3 end() const {
        Int3 corner = end_;
        auto number = typed().begin();
        for (int world = 0; pick_ && world < 3 && number != typed().end(); ++world) {
            const int axis = toWorld_.source[world];
            if (typed().size() < 3 && (pick_->normal[axis] != 0) != base_.has_value()) {
                continue;
            }
            const int usual = pick_->normal[axis] != 0 ? pick_->normal[axis] : toWorld_.sign[world];
            const int way = end_[axis] == start_[axis] ? usual : glm::sign(end_[axis] - start_[axis]);
            const double cells = std::max(std::round(std::abs(*number)), 1.0) - 1;
            corner[axis] = withinCoordinates(start_[axis] + way * std::copysign(cells, *number++));
        }
        return corner;
    }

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
