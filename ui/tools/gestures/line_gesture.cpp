#include "ui/tools/gesture.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

class LineGesture : public Gesture {
public:
    explicit LineGesture(const GestureStart& start)
        : toWorld_(start.picker.grid.axes), adding_(start.adding()), tip_(start.tip()),
          origin_(start.pointer.position), pick_(start.picker.pick(origin_)) {
        if (pick_) {
            start_ = end_ = pick_->target(adding_);
        }
    }

    void move(const Picker& picker, const Pointer& pointer) override {
        if (!pick_) {
            return;
        }
        const std::optional<Pick> under = picker.pick(pointer.position);
        if (pointer.control) {
            end_ = alongAnAxis(picker, pointer.position - origin_);
        } else if (under && (adding_ || under->voxel.solid() || picker.plane)) {
            end_ = under->target(adding_);
        } else if (const std::optional<Int3> cell = picker.cellOnPlane(pointer.position, *pick_)) {
            end_ = *cell + start_ - pick_->front();
        }
    }

    bool takesNumbers() const override { return true; }

    std::optional<Values> arguments() const override {
        return pick_ ? std::optional(Values{{"start", start_}, {"end", end()}}) : std::nullopt;
    }
    std::optional<Cursor> cursor() const override {
        return pick_ ? std::optional(Cursor::of(tip_, end())) : std::nullopt;
    }
    void draw(ScreenShapes& shapes, const Picker& picker) const override {
        const std::optional<Real2> from = seen(picker, Real3(start_) + 0.5);
        const std::optional<Real2> to = seen(picker, Real3(end()) + 0.5);
        if (from && to && start_ != end()) {
            shapes.push_back({ScreenShape::Kind::Line, {*from, *to}, {1, 1, 1, 0.7}, 1});
        }
    }
    std::string measurement() const override {
        return pick_ ? describeSize(glm::abs(toWorld_(end() - start_)) + 1) : "";
    }
    const char* hint() const override {
        return "Release at the other end   ·   Ctrl: along an axis   ·   Or type its length";
    }

private:
    /// One typed number is the count of cells, the way that the line points. More are its size along the
    /// world's axes.
    Int3 end() const {
        const Real3 span = end_ == start_ ? toWorld_.inverse()(Real3(1, 0, 0)) : Real3(end_ - start_);
        const auto steps = [](double cells) {
            return std::copysign(std::max(std::round(std::abs(cells)), 1.0) - 1, cells);
        };
        Real3 offset = end_ - start_;
        if (typed().size() == 1) {
            offset = glm::round(span / std::abs(span[mainAxis(span)]) * steps(typed().front()));
        } else if (typed().size() > 1) {
            const Real3 size = typedOver(Real3(1));
            const Real3 way = 1.0 - 2.0 * Real3(glm::lessThan(toWorld_(offset), Real3(0)));
            offset = toWorld_.inverse()(way * Real3(steps(size.x), steps(size.y), steps(size.z)));
        }
        return glm::clamp(Real3(start_) + offset, -1.0 * coordinateLimit, coordinateLimit - 1.0);
    }

    static std::optional<Real2> seen(const Picker& picker, Real3 point) {
        return picker.view.project(picker.grid.toWorld(point));
    }

    /// The end on whichever axis runs closest to the drag in the picture.
    Int3 alongAnAxis(const Picker& picker, Real2 drag) const {
        const Real3 centre = Real3(start_) + 0.5;
        const Real2 from = seen(picker, centre).value_or(origin_);
        Int3 best = unitStep(1);
        double bestMatch = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const Real2 step = seen(picker, centre + Real3(unitStep(axis))).value_or(from) - from;
            if (const double match = std::abs(glm::dot(step, drag)) / (glm::length(step) + 1e-3);
                match > bestMatch) {
                bestMatch = match;
                best = unitStep(axis);
            }
        }
        return glm::clamp(Real3(start_) + Real3(best) * std::round(picker.travelAlong(centre, best, drag)),
                          -1.0 * coordinateLimit, coordinateLimit - 1.0);
    }

    AxisMap toWorld_;
    bool adding_;
    Shape tip_;
    Real2 origin_;
    std::optional<Pick> pick_;
    Int3 start_{0};
    Int3 end_{0};
};

} // namespace

std::unique_ptr<Gesture> startLine(const GestureStart& start) {
    return std::make_unique<LineGesture>(start);
}

} // namespace tuff
