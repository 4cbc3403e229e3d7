#include "tuff/viewport/gesture.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

class StrokeGesture : public Gesture {
public:
    explicit StrokeGesture(const GestureStart& start) : mode_(start.mode), position_(start.pointer.position) {
        const auto* size = findValue<std::int64_t>(start.options, "size");
        const auto* shape = findValue<std::string>(start.options, "shape");
        size_ = size ? static_cast<int>(*size) : 1;
        kind_ = shape && *shape == "cube" ? ShapeKind::Cube : ShapeKind::Sphere;
        visit(cellAt(start.picker, position_));
    }

    void move(const Picker& picker, const Pointer& pointer) override {
        // Short steps, so that a bump between two cells that touch is not missed.
        constexpr double longestStep = 4;
        const Real2 from = position_;
        const int steps =
            std::clamp(static_cast<int>(glm::distance(from, pointer.position) / longestStep), 0, 4096) + 1;
        for (int step = 1; step <= steps; ++step) {
            const Real2 next = glm::mix(from, pointer.position, 1.0 * step / steps);
            trace(picker, std::exchange(position_, next), next, cellAt(picker, next));
        }
    }

    std::optional<Values> arguments() const override {
        return points_.empty() ? std::nullopt
                               : std::optional(Values{{"points", points_}, {"connect", false}});
    }
    std::optional<Shape> cursor() const override {
        return current_ ? std::optional(Shape::around(kind_, *current_, size_)) : std::nullopt;
    }
    const char* hint() const override { return "Release to finish the stroke"; }

private:
    std::optional<Int3> cellAt(const Picker& picker, Real2 point) const {
        const std::optional<Pick> pick =
            mode_ == PaintMode::Add ? picker.pick(point) : picker.pickVoxel(point);
        if (!pick || mode_ != PaintMode::Add) {
            return pick ? std::optional(pick->cell) : std::nullopt;
        }
        // A large brush sinks half into voxels, but rests on the ground.
        const int lift = pick->voxel.solid()
                             ? 0
                             : (size_ - (pick->normal.x + pick->normal.y + pick->normal.z > 0 ? 1 : 0)) / 2;
        return glm::clamp(pick->front() + pick->normal * lift, -coordinateLimit, coordinateLimit - 1);
    }

    /// Halves a step until its ends share a face. Ends that never do lie on different surfaces, such as
    /// a roof and the ground behind it, and must not be joined.
    void trace(const Picker& picker, Real2 from, Real2 to, std::optional<Int3> cell) {
        constexpr double shortestStep = 0.03;
        const Int3 apart = cell && current_ ? glm::abs(*cell - *current_) : Int3(cell == current_ ? 0 : 2);
        if (apart.x + apart.y + apart.z > 1 && glm::distance(from, to) > shortestStep) {
            const Real2 middle = (from + to) / 2.0;
            trace(picker, from, middle, cellAt(picker, middle));
            trace(picker, middle, to, cell);
        } else {
            // A line through the very corner of four cells still gets a cell that joins its ends.
            if (cell && current_ && mode_ == PaintMode::Add && std::max({apart.x, apart.y, apart.z}) == 1) {
                std::ranges::for_each(cellsAlong(*current_, *cell), [this](Int3 step) { visit(step); });
            }
            visit(cell);
        }
    }

    void visit(std::optional<Int3> cell) {
        if (cell && cell != current_) {
            points_.push_back(*cell);
        }
        current_ = cell;
    }

    PaintMode mode_;
    ShapeKind kind_ = ShapeKind::Cube;
    int size_ = 1;
    Real2 position_;
    std::optional<Int3> current_;
    std::vector<Int3> points_;
};

} // namespace

std::unique_ptr<Gesture> startStroke(const GestureStart& start) {
    return std::make_unique<StrokeGesture>(start);
}

} // namespace tuff
