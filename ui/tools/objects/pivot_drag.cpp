#include "ui/tools/objects/object_gesture.hpp"
#include "ui/workspace/open_document.hpp"

namespace tuff {
namespace {

class PivotDrag : public ObjectGesture {
public:
    explicit PivotDrag(const GestureStart& start)
        : ObjectGesture(start), point_(Real3(object().pivot) / 2.0) {}

    bool release() override {
        released_ = true;
        return true;
    }

    /// A part that a clip has turned would swing about each new pivot, away from the pointer, so it has no
    /// preview.
    std::optional<Values> arguments() const override {
        return held() && (released_ || !open.playhead.moment())
                   ? std::optional(Values{{"point", vectorValue(point())}})
                   : std::nullopt;
    }

    const char* operation() const override { return "set-pivot"; }

    void draw(ScreenShapes& shapes, const Picker& picker) const override {
        if (!held()) {
            drawGizmo(shapes, picker.view, std::nullopt);
        }
        // They show under a hovering pointer too, which tells what the pivot's mark is for.
        for (const Real3& place : offeredPlaces()) {
            if (const std::optional<Real2> seen = picker.view.project(object().grid.toWorld(place))) {
                shapes.push_back(ScreenShape::diamond(*seen, 4.5, {0, 0, 0, 0.7}));
                shapes.push_back(ScreenShape::diamond(*seen, 3, Overlay::Colour(1)));
            }
        }
        addPivotMark(shapes, picker.view, object().grid.toWorld(point()), 9);
    }

    std::string measurement() const override {
        ChosenObject moved = object();
        moved.pivot = glm::round(2.0 * point());
        return "Pivot  " + describeOffset(moved.valueOf(ObjectProperty::Pivot));
    }

    const char* hint() const override {
        return "Drop the pivot on a dot or on any voxel   ·   Type X, Y, Z from the lowest corner   ·   "
               "Ctrl: no dots";
    }

private:
    const ChosenObject& object() const { return chosen.each.front(); }
    bool held() const { return dragged || !typed().empty(); }

    Real3 point() const {
        const Real3 given = object().pivotAt(typedOver(object().valueOf(ObjectProperty::Pivot)));
        return typed().empty() ? point_ : glm::clamp(given, -1.0 * coordinateLimit, 1.0 * coordinateLimit);
    }

    /// The corners of its box, the middles of its edges and sides, and its centre.
    std::vector<Real3> offeredPlaces() const {
        std::vector<Real3> places;
        const Box& box = object().box;
        forEachCell(box.empty() ? Box() : Box{Int3(0), Int3(3)}, [&](Int3 halves) {
            places.push_back(Real3(box.min) + Real3(box.size()) * Real3(halves) / 2.0);
        });
        return places;
    }

    void drag(const Picker& picker, const Pointer& pointer) override {
        const Placement& grid = object().grid;
        const View& view = picker.view;
        const Ray ray = view.rayAt(pointer.position);
        const std::optional<Pick> voxel = picker.pickVoxel(pointer.position);
        const Real3 free = voxel
                               ? voxel->point
                               : ray.at(view.depthOf(chosen.pivot) / -glm::dot(ray.direction, view.axes[2]));
        point_ = glm::round(2.0 * grid.toGrid(free)) / 2.0;
        double least = pointer.control ? 0 : 12;
        for (const Real3& place : offeredPlaces()) {
            const Real3 world = grid.toWorld(place);
            // Of dots that lie behind each other, the nearest wins.
            const double distance =
                glm::distance(view.project(world).value_or(Real2(HUGE_VAL)), pointer.position) +
                0.01 * view.depthOf(world) / view.distance;
            if (distance < least) {
                least = distance;
                point_ = place;
            }
        }
    }

    /// In the layer's grid.
    Real3 point_;
    bool released_ = false;
};

} // namespace

std::unique_ptr<Gesture> startPivotDrag(const GestureStart& start) {
    return std::make_unique<PivotDrag>(start);
}

} // namespace tuff
