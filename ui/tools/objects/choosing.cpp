#include "ui/tools/objects/object_gesture.hpp"

#include <algorithm>
#include <iterator>

namespace tuff {
namespace {

class Choosing : public ObjectGesture {
public:
    Choosing(const GestureStart& start, const std::optional<ObjectHit>& hit)
        : ObjectGesture(start), before_(open.chosenLayers()),
          adds_(start.pointer.shift || start.pointer.control), toggles_(start.pointer.control),
          clicked_(hit.value_or(ObjectHit())), corner_(origin), choice_(before_) {}

    bool release() override {
        if (dragged) {
            return true;
        }
        choice_ = adds_ ? before_ : std::vector<LayerId>();
        if (const LayerId object =
                clicked_.joint ? clicked_.layer : objectHolding(open, clicked_.layer, before_);
            object != LayerId::None && (std::erase(choice_, object) == 0 || !toggles_)) {
            choice_.insert(choice_.begin(), object);
        }
        return true;
    }

    std::optional<std::vector<LayerId>> choice() const override { return choice_; }
    std::optional<Values> arguments() const override { return std::nullopt; }
    bool takesNumbers() const override { return false; }

    void draw(ScreenShapes& shapes, const Picker& picker) const override {
        if (dragged) {
            addMarquee(shapes, {origin, {corner_.x, origin.y}, corner_, {origin.x, corner_.y}});
        } else {
            drawGizmo(shapes, picker.view, std::nullopt);
        }
    }

    const char* hint() const override { return "Release to choose the layers that are mostly inside"; }

private:
    void drag(const Picker& picker, const Pointer& pointer) override {
        corner_ = pointer.position;
        choice_ = adds_ ? before_ : std::vector<LayerId>();
        std::ranges::copy(objectsWithin(open, picker, origin, corner_, before_), std::back_inserter(choice_));
    }

    std::vector<LayerId> before_;
    bool adds_;
    bool toggles_;
    ObjectHit clicked_;
    Real2 corner_;
    std::vector<LayerId> choice_;
};

} // namespace

std::unique_ptr<Gesture> startChoosing(const GestureStart& start, const std::optional<ObjectHit>& hit) {
    return std::make_unique<Choosing>(start, hit);
}

} // namespace tuff
