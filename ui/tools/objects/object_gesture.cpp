#include "ui/tools/objects/object_gesture.hpp"

#include <cmath>

namespace tuff {

ObjectGesture::ObjectGesture(const GestureStart& start)
    : open(start.open), options(ObjectOptions::from(start.options)), chosen(open.chosenObjects()),
      origin(start.pointer.position) {}

void ObjectGesture::move(const Picker& picker, const Pointer& pointer) {
    dragged = dragged || glm::distance(origin, pointer.position) > shortestDrag;
    if (dragged) {
        drag(picker, pointer);
    }
}

void ObjectGesture::drawGizmo(ScreenShapes& shapes, const View& view, std::optional<Gizmo::Grip> lit,
                              Real3 moved) const {
    if (!chosen.each.empty()) {
        Gizmo::Frame frame = gizmoFrameOf(chosen, options);
        frame.origin += moved * unit();
        Gizmo(view, frame).draw(shapes, lit);
        addPivotMark(shapes, view, frame.origin);
    }
}

const MoveSnapper& ObjectGesture::snapper(const Picker& picker) {
    return snapper_ ? *snapper_ : snapper_.emplace(open.store.current(), chosen, options, picker.volumes);
}

double ObjectGesture::reachIn(const View& view) const {
    constexpr double pixels = 7;
    return pixels * std::abs(view.scaleAt(chosen.pivot)) / unit();
}

Gizmo::Frame gizmoFrameOf(const ChosenObjects& chosen, const ObjectOptions& options) {
    return {chosen.pivot, options.axes == ObjectOptions::Axes::Local ? chosen.ownAxes : glm::dmat3(1),
            chosen.ownAxes};
}

std::unique_ptr<Gesture> startObject(const GestureStart& start) {
    constexpr double pivotReach = 7;
    const View& view = start.picker.view;
    const Pointer& pointer = start.pointer;
    const bool adds = pointer.shift || pointer.control;
    if (const ChosenObjects& chosen = start.open.chosenObjects(); !chosen.each.empty()) {
        const Real2 pivot = view.project(chosen.pivot).value_or(Real2(HUGE_VAL));
        if (chosen.each.size() == 1 && glm::distance(pivot, pointer.position) < pivotReach) {
            return startPivotDrag(start);
        }
        // With Ctrl or Shift a click adds a layer, which may well lie behind a ring.
        if (const auto grip = Gizmo(view, gizmoFrameOf(chosen, ObjectOptions::from(start.options)))
                                  .gripAt(pointer.position);
            grip && (!adds || grip->kind != Gizmo::Grip::Kind::Ring)) {
            return startHandleDrag(start, *grip);
        }
    }
    const std::optional<ObjectHit> hit =
        hitObject(start.open.store.current(), start.picker, pointer.position);
    return hit && !adds ? startBodyDrag(start, *hit) : startChoosing(start, hit);
}

} // namespace tuff
