#include "ui/viewport/viewport.hpp"

#include "ui/viewport/breaking/break_preview.hpp"

#include <glm/geometric.hpp>

namespace tuff {

Picker Viewport::picker() const {
    const OpenDocument& open = bench_.document();
    Picker now{view(), open.focus.volumes(open.store.current(), open.activeLayer()), open.grid(), open.focus,
               bench_.tools.workPlane};
    // Nothing beside a slice can be drawn on, so it is the work plane.
    if (open.focus.clipping == Focus::Clipping::Slice) {
        const int axis = mainAxis(now.grid.directionToGrid(unitStep(open.focus.axis)));
        now.plane = {axis, open.focus.cellsOnShow(now.grid).min[axis]};
    }
    return now;
}

void Viewport::press(MouseButton button, const Pointer& pointer) {
    using enum Navigator::Drag;
    move(pointer);
    if (button != MouseButton::Left) {
        const bool orbits = button == MouseButton::Right || bench_.keymap.middleButtonOrbits();
        cameraDrag_ = {orbits && !pointer.shift ? Orbit : Pan, button};
        return;
    }
    if (spaceHeld_) {
        cameraDrag_ = {pointer.control ? Orbit : Pan, button};
        return;
    }
    leftHeld_ = true;
    if (holdsPointer() || std::exchange(bench_.startScreen, std::nullopt)) {
        return;
    }
    const bool picksColour = pointer.alt && !pointer.control;
    if (bench_.breaking() && bench_.breaking()->options().hit != HitKind::None) {
        hitStart_ = pointer.position;
    } else if (const Form* form = bench_.form(); form && (!form->pickedColours || !picksColour)) {
        bench_.inform(fmt::format("Finish \"{}\" first, or press Esc", form->title));
    } else if (const std::optional<Guide> guide = guideInHand()) {
        guideDrag_ = {*guide, guide->handle(), pointer.position, *guide->setting};
    } else if (bench_.document().playing() && !bench_.form()) {
        bench_.document().stopPlaying();
        bench_.inform("Paused. Tools work on the frame on show");
    } else {
        hand_.press(picker(), pointer);
    }
}

void Viewport::move(const Pointer& pointer) {
    const Real2 drag = pointer_ ? pointer.position - pointer_->position : Real2(0);
    pointer_ = pointer;
    if (cameraDrag_) {
        navigator.drag(cameraDrag_->kind, drag, size_);
    } else if (guideDrag_) {
        dragGuide(*guideDrag_, pointer.position);
    } else if (hand_.busy()) {
        hand_.move(picker(), pointer);
    }
}

void Viewport::release(MouseButton button, const Pointer& pointer) {
    move(pointer);
    if (cameraDrag_ && cameraDrag_->button == button) {
        cameraDrag_.reset();
    }
    if (button == MouseButton::Left && std::exchange(leftHeld_, false)) {
        guideDrag_.reset();
        hand_.release();
        if (const std::optional<Real2> start = std::exchange(hitStart_, std::nullopt);
            start && bench_.breaking() && !bench_.breaking()->strike({view(), *start, pointer.position})) {
            bench_.inform(bench_.breaking()->options().hint());
        }
    }
}

void Viewport::wheel(double steps, const Pointer& pointer) {
    Focus& focus = bench_.document().focus;
    const bool slice = focus.clipping == Focus::Clipping::Slice;
    if (hand_.busy() || !(slice ? !pointer.control : pointer.shift && focus.clips())) {
        zoom(steps, pointer);
        return;
    }
    double whole = 0;
    partialSteps_ = std::modf(partialSteps_ + steps, &whole);
    focus.position = withinCoordinates(focus.position + whole);
    pointer_ = pointer;
}

void Viewport::zoom(double steps, const Pointer& pointer) {
    navigator.zoom(steps, pointer.position, picker());
    pointer_ = pointer;
}

void Viewport::swipe(Real2 distance, const Pointer& pointer) {
    constexpr double unitsPerStep = 40;
    if (pointer.control) {
        wheel(distance.y / unitsPerStep, {pointer.position});
    } else {
        navigator.drag(pointer.shift ? Navigator::Drag::Pan : Navigator::Drag::Orbit, distance, size_);
    }
}

void Viewport::letGo() {
    cameraDrag_.reset();
    spaceHeld_ = false;
    navigator.releaseKeys();
    if (pointer_) {
        release(MouseButton::Left, {pointer_->position});
    }
}

void Viewport::finishGesture() {
    guideDrag_.reset();
    hitStart_.reset();
    // A box takes a second release for its height.
    hand_.release();
    hand_.release();
}

bool Viewport::cancelGesture() {
    if (const std::optional<GuideDrag> drag = std::exchange(guideDrag_, std::nullopt)) {
        dragGuide(*drag, drag->origin);
        return true;
    }
    return std::exchange(hitStart_, std::nullopt) || hand_.cancel();
}

std::optional<Pointer> Viewport::hover() const {
    return cameraDrag_ || spaceHeld_ || bench_.form() || bench_.document().playing() || bench_.startScreen ||
                   guideInHand()
               ? std::nullopt
               : pointer_;
}

std::optional<Guide> Viewport::guideInHand() const {
    constexpr double reach = 10;
    if (guideDrag_ || !pointer_ || holdsPointer()) {
        return guideDrag_ ? std::optional(guideDrag_->guide) : std::nullopt;
    }
    for (const Guide& guide : activeGuides(bench_)) {
        if (const std::optional<Real2> handle = guide.handleIn(view());
            handle && glm::distance(*handle, pointer_->position) < reach) {
            return guide;
        }
    }
    return std::nullopt;
}

void Viewport::dragGuide(const GuideDrag& drag, Real2 position) {
    // A key may have turned the guide off meanwhile.
    if (const std::vector<Guide> guides = activeGuides(bench_);
        std::ranges::count(guides, drag.guide.setting, &Guide::setting) == 0) {
        return;
    }
    const Picker along{.view = view(), .grid = drag.guide.grid};
    const double travel = along.travelAlong(drag.handle, unitStep(drag.guide.axis), position - drag.origin);
    *drag.guide.setting = withinCoordinates(drag.setting + std::round(travel / drag.guide.step));
    bench_.tools.mirrorsPlaced = bench_.tools.mirrorsPlaced || drag.guide.step < 1;
}

} // namespace tuff
