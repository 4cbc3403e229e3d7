#include "ui/tools/objects/object_gesture.hpp"

#include <algorithm>
#include <cmath>

namespace tuff {
namespace {

class BodyDrag : public ObjectGesture {
public:
    BodyDrag(const GestureStart& start, const ObjectHit& hit)
        : ObjectGesture(start), hit_(hit), before_(open.chosenLayers()),
          object_(hit.joint ? hit.layer : objectHolding(open, hit.layer, before_)),
          wasChosen_(std::ranges::count(before_, object_) > 0), animating_(open.animating()) {}

    void begin() override {
        choice_ = wasChosen_ ? before_ : std::vector{object_};
        chosen = open.objectsOf(choice_);
    }

    /// A click on one of several layers chooses it alone, and a click on a chosen group goes into it.
    bool release() override {
        if (!dragged && typed().empty()) {
            choice_ = {hit_.joint ? object_ : objectHolding(open, hit_.layer, before_, before_.size() == 1)};
        }
        return true;
    }

    std::optional<std::vector<LayerId>> choice() const override { return choice_; }

    std::optional<Values> arguments() const override {
        return offset() == Real3(0) ? std::nullopt : std::optional(Values{{"move", vectorValue(offset())}});
    }

    void draw(ScreenShapes& shapes, const Picker& picker) const override {
        drawGizmo(shapes, picker.view, std::nullopt, offset());
    }
    std::string measurement() const override {
        return dragged || !typed().empty() ? describeOffset(offset()) : "";
    }
    const char* hint() const override {
        return "Shift: onto the face under the pointer   ·   Ctrl: no snapping   ·   Type X, Y, Z, and Enter";
    }

private:
    Real3 offset() const { return typed().empty() ? offset_ : typedOver(Real3(0)); }

    void drag(const Picker& picker, const Pointer& pointer) override {
        const View& view = picker.view;
        if (pointer.shift) {
            Picker among = picker;
            among.volumes = snapper(picker).others();
            among.plane.reset();
            if (const std::optional<Pick> face = among.pick(pointer.position)) {
                offset_ = snapper(picker).restingOn(*face);
            }
            return;
        }
        // It slides over the ground, unless the view is too level to show that. In a clip, limbs are lifted
        // as often.
        const int normal = animating_ || std::abs(view.axes[2].y) < 0.15 ? mainAxis(view.axes[2]) : 1;
        const Ray ray = view.rayAt(pointer.position);
        const double distance = (hit_.point[normal] - ray.origin[normal]) / ray.direction[normal];
        Real3 move = ray.at(distance) - hit_.point;
        move[normal] = 0;
        if ((distance > 0 || view.orthographic) && glm::length(move) < 2 * view.groundReach()) {
            offset_ = pointer.control ? glm::round(move / unit() * 100.0) / 100.0
                                      : snapper(picker).snapped(move / unit(), reachIn(view));
        }
    }

    ObjectHit hit_;
    std::vector<LayerId> before_;
    LayerId object_;
    bool wasChosen_;
    bool animating_;
    std::vector<LayerId> choice_;
    Real3 offset_{0};
};

} // namespace

std::unique_ptr<Gesture> startBodyDrag(const GestureStart& start, const ObjectHit& hit) {
    return std::make_unique<BodyDrag>(start, hit);
}

} // namespace tuff
