#include "ui/tools/gesture.hpp"

namespace tuff {
namespace {

constexpr double deepestFaceDrag = 65'536;

class FaceGesture : public Gesture {
public:
    explicit FaceGesture(const GestureStart& start)
        : mode_(start.mode), origin_(start.pointer.position), pick_(start.picker.pickVoxel(origin_)) {}

    void move(const Picker& picker, const Pointer& pointer) override {
        if (pick_) {
            const double travel = picker.travelAlong(picker.grid.toGrid(pick_->point), pick_->normal,
                                                     pointer.position - origin_);
            travel_ = static_cast<int>(std::clamp(std::round(travel), -deepestFaceDrag, deepestFaceDrag));
        }
    }

    bool takesNumbers() const override { return reshapes(); }

    std::optional<Values> arguments() const override {
        if (!pick_) {
            return std::nullopt;
        }
        Values values{{"cell", pick_->cell}, {"normal", pick_->normal}};
        // A drag goes either way. The mode says only what a click does.
        if (reshapes() && depth() != 0) {
            values["mode"] = std::string(depth() > 0 ? "add" : "erase");
            values["depth"] = std::int64_t{std::abs(depth())};
        }
        return values;
    }
    std::optional<Cursor> cursor() const override {
        if (!pick_ || (reshapes() && depth() != 0)) {
            return std::nullopt;
        }
        const Int3 cell = pick_->target(mode_ == PaintMode::Add);
        return Cursor{cell, Shape::around(ShapeKind::Cube, cell, 1)};
    }
    const char* hint() const override {
        return reshapes() ? "Drag out to pull the face, or in to push it   ·   Or type how far"
                          : "Release to paint the face";
    }

private:
    int depth() const {
        return typed().empty() ? travel_
                               : static_cast<int>(std::clamp(std::round(typed().front()), -deepestFaceDrag,
                                                             deepestFaceDrag));
    }
    bool reshapes() const { return mode_ == PaintMode::Add || mode_ == PaintMode::Erase; }

    PaintMode mode_;
    Real2 origin_;
    std::optional<Pick> pick_;
    int travel_ = 0;
};

} // namespace

std::unique_ptr<Gesture> startFace(const GestureStart& start) {
    return std::make_unique<FaceGesture>(start);
}

} // namespace tuff
