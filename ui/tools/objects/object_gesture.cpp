#include "ui/tools/objects/object_gesture.hpp"

#include "engine/animation/skeleton.hpp"
#include "ui/workspace/open_document.hpp"

#include <cmath>

namespace tuff {
namespace {

bool posesParts(const OpenDocument& open, const ChosenObjects& chosen) {
    const LayerId first = chosen.each.empty() ? LayerId::None : chosen.each.front().id;
    const std::optional<CharacterRig> rig = rigAround(open.store.current(), first);
    return open.animating() || (rig && rig->root != first);
}

/// Handles would cover a clip that plays, and could hardly be caught.
bool showsHandles(const OpenDocument& open, const ChosenObjects& chosen) {
    return !chosen.each.empty() && !(open.animating() && open.playhead.playing());
}

/// The drag of a handle of the chosen layers, or null if the pointer is on none.
std::unique_ptr<Gesture> startOnHandle(const GestureStart& start, const ChosenObjects& chosen, bool onJoint) {
    constexpr double pivotReach = 7;
    const View& view = start.picker.view;
    const Pointer& pointer = start.pointer;
    const Real2 pivot = view.project(chosen.pivot).value_or(Real2(HUGE_VAL));
    if (chosen.each.size() == 1 && glm::distance(pivot, pointer.position) < pivotReach) {
        return start.open.animating() && !pointer.shift
                   ? startBodyDrag(start, {chosen.each.front().id, chosen.pivot, true})
                   : startPivotDrag(start);
    }
    const Gizmo::Frame frame = gizmoFrameOf(start.open, chosen, ObjectOptions::from(start.options));
    const std::optional<Gizmo::Grip> grip = Gizmo(view, frame).gripAt(pointer.position);
    // With Ctrl or Shift a click adds a layer, which may well lie behind a ring.
    if (!grip || (onJoint && frame.posing) ||
        ((pointer.shift || pointer.control) && grip->kind == Gizmo::Grip::Kind::Ring)) {
        return nullptr;
    }
    return grip->kind == Gizmo::Grip::Kind::Link ? startParentDrag(start, LayerId::None)
                                                 : startHandleDrag(start, *grip);
}

} // namespace

ObjectGesture::ObjectGesture(const GestureStart& start)
    : open(start.open), options(ObjectOptions::from(start.options)), chosen(open.chosenObjects()),
      origin(start.pointer.position), posing(posesParts(open, chosen)),
      pressed_(posing ? hitObject(open.currentPosed(), start.picker, origin) : std::nullopt) {
    // A limb touches its neighbours all the time.
    options.faces = options.faces && !open.animating();
}

std::optional<std::vector<LayerId>> ObjectGesture::choiceOfClick() const {
    if (!pressed_ || dragged || !typed().empty()) {
        return std::nullopt;
    }
    return std::vector{objectHolding(open, pressed_->layer, open.chosenLayers())};
}

void ObjectGesture::move(const Picker& picker, const Pointer& pointer) {
    dragged = dragged || glm::distance(origin, pointer.position) > shortestDrag;
    if (dragged) {
        drag(picker, pointer);
    }
}

void ObjectGesture::drawGizmo(ScreenShapes& shapes, const View& view, std::optional<Gizmo::Grip> lit,
                              Real3 moved) const {
    if (showsHandles(open, chosen)) {
        Gizmo::Frame frame = gizmoFrameOf(open, chosen, options);
        frame.origin += moved * unit();
        Gizmo(view, frame).draw(shapes, lit);
        addPivotMark(shapes, view, frame.origin);
    }
}

const MoveSnapper& ObjectGesture::snapper(const Picker& picker) {
    return snapper_ ? *snapper_ : snapper_.emplace(open.currentPosed(), chosen, options, picker.volumes);
}

double ObjectGesture::reachIn(const View& view) const {
    constexpr double pixels = 7;
    return pixels * std::abs(view.scaleAt(chosen.pivot)) / unit();
}

Gizmo::Frame gizmoFrameOf(const OpenDocument& open, const ChosenObjects& chosen,
                          const ObjectOptions& options) {
    const LayerList& layers = open.store.current().layers;
    return {.origin = chosen.pivot,
            .axes = options.axes == ObjectOptions::Axes::Local ? chosen.ownAxes : glm::dmat3(1),
            .scaleAxes = chosen.ownAxes,
            .links = layers.size() > 1 || (!layers.empty() && layers.front()->id != chosen.each.front().id),
            .posing = posesParts(open, chosen)};
}

std::unique_ptr<Gesture> startObject(const GestureStart& start) {
    const Pointer& pointer = start.pointer;
    const std::optional<ObjectHit> hit =
        hitJointOrObject(start.open, start.picker, pointer.position, start.joints);
    const bool onJoint = hit && hit->joint;
    if (const ChosenObjects& chosen = start.open.chosenObjects(); showsHandles(start.open, chosen)) {
        if (std::unique_ptr<Gesture> handle = startOnHandle(start, chosen, onJoint)) {
            return handle;
        }
    }
    if (!hit || pointer.shift || pointer.control) {
        return startChoosing(start, hit);
    }
    return onJoint && !start.open.animating() ? startParentDrag(start, hit->layer)
                                              : startBodyDrag(start, *hit);
}

} // namespace tuff
