#include "ui/tools/gesture.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

class StrokeGesture : public Gesture {
public:
    explicit StrokeGesture(const GestureStart& start)
        : adding_(start.adding()), tip_(start.tip()), position_(start.pointer.position),
          pressure_(start.pointer.pressure) {
        visit(cellAt(start.picker, position_));
    }

    void move(const Picker& picker, const Pointer& pointer) override {
        // Short steps, so that a bump between two cells that touch is not missed.
        constexpr double longestStep = 4;
        const Real2 from = position_;
        const int steps =
            std::clamp(static_cast<int>(glm::distance(from, pointer.position) / longestStep), 0, 4096) + 1;
        const std::optional<double> pressed = pressure_;
        for (int step = 1; step <= steps; ++step) {
            if (pressed && pointer.pressure) {
                pressure_ = std::lerp(*pressed, *pointer.pressure, 1.0 * step / steps);
            }
            const Real2 next = glm::mix(from, pointer.position, 1.0 * step / steps);
            trace(picker, std::exchange(position_, next), next, cellAt(picker, next));
        }
    }

    std::optional<Values> arguments() const override {
        if (points_.empty()) {
            return std::nullopt;
        }
        Values values{{"points", points_}, {"connect", false}, {"normal", firstNormal_}};
        if (pressure_) {
            values["pressures"] = pressures_;
        }
        return values;
    }
    std::optional<Cursor> cursor() const override {
        return current_ ? std::optional(Cursor::of(tip_, *current_)) : std::nullopt;
    }
    const char* hint() const override { return "Release to finish the stroke"; }

private:
    std::optional<Int3> cellAt(const Picker& picker, Real2 point) {
        const std::optional<Pick> pick =
            adding_ || picker.plane ? picker.pick(point) : picker.pickVoxel(point);
        if (!pick) {
            return std::nullopt;
        }
        firstNormal_ = points_.empty() ? pick->normal : firstNormal_;
        if (!adding_ || pick->voxel.solid() || picker.plane) {
            return pick->target(adding_);
        }
        // A large brush sinks half into voxels, but rests on the ground.
        const int lift =
            (tip_.box.size().x - (pick->normal.x + pick->normal.y + pick->normal.z > 0 ? 1 : 0)) / 2;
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
            if (cell && current_ && adding_ && std::max({apart.x, apart.y, apart.z}) == 1) {
                std::ranges::for_each(cellsAlong(*current_, *cell), [this](Int3 step) { visit(step); });
            }
            visit(cell);
        }
    }

    void visit(std::optional<Int3> cell) {
        // A pen that presses harder on one spot dabs it again.
        const bool harder = pressure_ && !pressures_.empty() && *pressure_ > pressures_.back() + 0.02;
        if (cell && (cell != current_ || harder)) {
            points_.push_back(*cell);
            pressures_.push_back(std::clamp(pressure_.value_or(1), 0.0, 1.0));
        }
        current_ = cell;
    }

    bool adding_;
    Shape tip_;
    Real2 position_;
    std::optional<double> pressure_;
    Int3 firstNormal_{0, 1, 0};
    std::optional<Int3> current_;
    std::vector<Int3> points_;
    std::vector<double> pressures_;
};

} // namespace

std::unique_ptr<Gesture> startStroke(const GestureStart& start) {
    return std::make_unique<StrokeGesture>(start);
}

} // namespace tuff
