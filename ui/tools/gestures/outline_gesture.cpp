#include "ui/tools/gesture.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

class OutlineGesture : public Gesture {
public:
    OutlineGesture(const GestureStart& start, bool freehand)
        : freehand_(freehand), corners_{start.pointer.position} {}

    void move(const Picker& picker, const Pointer& pointer) override {
        constexpr double shortestSide = 4;
        size_ = picker.view.size;
        projection_ = picker.view.toClip(WorldBox::of(picker.volumes)) * gridToWorld(picker.grid, Real3(0));
        const Real2 first = corners_.front();
        const Real2 last = pointer.position;
        if (!freehand_ && (corners_.size() > 1 || glm::distance(first, last) >= shortestSide)) {
            corners_ = {first, {last.x, first.y}, last, {first.x, last.y}};
        } else if (glm::distance(corners_.back(), last) >= shortestSide) {
            corners_.push_back(last);
        }
    }

    std::optional<Values> arguments() const override {
        if (corners_.size() < 3) {
            return std::nullopt;
        }
        std::vector<double> outline;
        for (const Real2 corner : corners_) {
            outline.insert(outline.end(), {2 * corner.x / size_.x - 1, 1 - 2 * corner.y / size_.y});
        }
        std::vector<double> projection(16);
        for (int i = 0; i < 16; ++i) {
            projection[i] = projection_[i / 4][i % 4];
        }
        return Values{{"outline", outline}, {"projection", projection}};
    }
    void draw(ScreenShapes& shapes, const Picker&) const override { addMarquee(shapes, corners_); }
    const char* hint() const override { return "Release to select what is inside"; }

private:
    bool freehand_;
    std::vector<Real2> corners_;
    Real2 size_{1};
    glm::dmat4 projection_{1};
};

} // namespace

std::unique_ptr<Gesture> startRectangle(const GestureStart& start) {
    return std::make_unique<OutlineGesture>(start, false);
}

std::unique_ptr<Gesture> startLasso(const GestureStart& start) {
    return std::make_unique<OutlineGesture>(start, true);
}

} // namespace tuff
