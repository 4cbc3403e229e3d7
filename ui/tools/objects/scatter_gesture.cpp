#include "engine/document/object_bounds.hpp"
#include "ui/tools/gesture.hpp"
#include "ui/workspace/open_document.hpp"

#include <algorithm>

namespace tuff {
namespace {

class ScatterGesture : public Gesture {
public:
    explicit ScatterGesture(const GestureStart& start)
        : unit_(start.picker.grid.voxelSize), radius_(start.tip().box.size().x / 2),
          position_(start.pointer.position) {
        for (const ChosenObject& object : start.open.chosenObjects().each) {
            for (const PlacedVolume& placed : placeObject(start.open.currentPosed(), object.id)) {
                planted_.insert(placed.owner);
            }
        }
        ScatterGesture::move(start.picker, start.pointer);
    }

    void move(const Picker& picker, const Pointer& pointer) override {
        // The brush goes through earlier copies, to the ground that they stand on.
        Picker ground{picker.view, picker.volumes, Placement{.voxelSize = unit_}, picker.clipping};
        std::erase_if(ground.volumes,
                      [&](const PlacedVolume& placed) { return planted_.contains(placed.owner); });
        constexpr double longestStep = 6;
        const int steps =
            std::min(static_cast<int>(glm::distance(position_, pointer.position) / longestStep), 512) + 1;
        for (int step = 1; step <= steps; ++step) {
            const std::optional<Pick> pick =
                ground.pick(glm::mix(position_, pointer.position, 1.0 * step / steps));
            cell_ = pick ? std::optional(pick->front()) : std::nullopt;
            if (pick && (points_.empty() ||
                         glm::distance(Real3(points_.back()), Real3(pick->front())) > radius_ / 2.0)) {
                points_.push_back(pick->front());
            }
        }
        position_ = pointer.position;
    }

    std::optional<Values> arguments() const override {
        return points_.empty() ? std::nullopt : std::optional(Values{{"points", points_}});
    }

    void draw(ScreenShapes& shapes, const Picker& picker) const override {
        std::vector<Real2> circle;
        for (int degrees = 0; cell_ && degrees < 360; degrees += 10) {
            const Real3 point =
                Real3(*cell_) + Real3(cosineOf(degrees), 0, sineOf(degrees)) * std::max(1.0 * radius_, 0.7);
            if (const std::optional<Real2> seen = picker.view.project(point * unit_.metres())) {
                circle.push_back(*seen);
            }
        }
        addMarquee(shapes, circle);
    }

    const char* hint() const override { return "Release to keep the copies"; }

private:
    Length unit_;
    int radius_;
    Real2 position_;
    std::set<LayerId> planted_;
    std::optional<Int3> cell_;
    std::vector<Int3> points_;
};

} // namespace

std::unique_ptr<Gesture> startScatter(const GestureStart& start) {
    return std::make_unique<ScatterGesture>(start);
}

} // namespace tuff
