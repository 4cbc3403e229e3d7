#include "ui/tools/gesture.hpp"

namespace tuff {
namespace {

class RulerGesture : public Gesture {
public:
    explicit RulerGesture(const GestureStart& start)
        : unit_(start.picker.grid.voxelSize.metres()), start_(cornerAt(start.picker, start.pointer.position)),
          end_(start_.value_or(Real3(0))) {}

    void move(const Picker& picker, const Pointer& pointer) override {
        end_ = cornerAt(picker, pointer.position).value_or(end_);
        if (start_ && pointer.control) {
            end_ = *start_ + (end_ - *start_) * Real3(unitStep(mainAxis(end_ - *start_)));
        }
    }

    std::optional<Values> arguments() const override { return std::nullopt; }

    void draw(ScreenShapes& shapes, const Picker& picker) const override {
        const std::optional<Real2> from = start_ ? picker.view.project(*start_) : std::nullopt;
        const std::optional<Real2> to = picker.view.project(end_);
        if (!start_ || !from || !to) {
            return;
        }
        // The legs along X, Y and Z.
        Real3 corner = *start_;
        for (const int axis : {0, 2, 1}) {
            const Real2 before = picker.view.project(corner).value_or(*from);
            corner[axis] = end_[axis];
            shapes.push_back({ScreenShape::Kind::Line,
                              {before, picker.view.project(corner).value_or(*to)},
                              axisColour(unitStep(axis))});
        }
        addMarquee(shapes, {*from, *to});
        for (const Real2 end : {*from, *to}) {
            shapes.push_back(ScreenShape::diamond(end, 5.5, {0, 0, 0, 0.7}));
            shapes.push_back(ScreenShape::diamond(end, 4, Overlay::Colour(1)));
        }
    }

    std::string measurement() const override {
        const Real3 span = glm::abs(end_ - start_.value_or(end_));
        return span == Real3(0)
                   ? ""
                   : fmt::format("{} voxels, {} m   ·   {}", describeNumber(glm::length(span) / unit_),
                                 describeNumber(glm::length(span)), describeOffset(span / unit_));
    }

    const char* hint() const override { return "Release at the other end   ·   Ctrl: along an axis"; }

private:
    /// The nearest corner of the voxel under a point, in whichever grid that has, or of the ground's cell.
    static std::optional<Real3> cornerAt(const Picker& picker, Real2 point) {
        const std::optional<Pick> pick = picker.pick(point);
        if (!pick) {
            return std::nullopt;
        }
        const Placement grid =
            pick->voxel.solid() ? pick->layerGrid : Placement{.voxelSize = picker.grid.voxelSize};
        return grid.toWorld(glm::round(grid.toGrid(pick->point)));
    }

    /// These are in metres.
    double unit_;
    std::optional<Real3> start_;
    Real3 end_;
};

} // namespace

std::unique_ptr<Gesture> startRuler(const GestureStart& start) {
    return std::make_unique<RulerGesture>(start);
}

} // namespace tuff
