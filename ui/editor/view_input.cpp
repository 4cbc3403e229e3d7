#include "ui/editor/view_input.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tuff {

Viewport& ViewInput::pointedView() const {
    if (holdsPointer()) {
        return *pressedView_;
    }
    return pointer_ ? views_.at(pointer_->position) : views_.active();
}

Pointer ViewInput::inView(Pointer pointer) const {
    pointer.position -= pointedView().area.corner;
    return pointer;
}

void ViewInput::activatePointedView() {
    views_.activate(pointedView());
}

Viewport& ViewInput::pointAt(const Pointer& pointer) {
    pointer_ = pointer;
    activatePointedView();
    return pointedView();
}

void ViewInput::press(MouseButton button, const Pointer& pointer) {
    using enum Navigator::Drag;
    move(pointer);
    pressedView_ = &pointAt(pointer);
    if (button != MouseButton::Left) {
        const bool orbits = button == MouseButton::Right || workspace_.keymap.middleButtonOrbits();
        cameraDrag_ = {orbits && !pointer.shift ? Orbit : Pan, button};
    } else if (spaceHeld_) {
        cameraDrag_ = {pointer.control ? Orbit : Pan, button};
    } else {
        leftHeld_ = true;
        if (!holdsPointer() && !std::exchange(workspace_.messages.startScreen, std::nullopt)) {
            pressLeft(inView(pointer));
        }
    }
}

void ViewInput::pressLeft(const Pointer& pointer) {
    typed_.clear();
    const Mode* mode = modes_.current();
    if (mode && mode->pressTarget(pointer) == Mode::PressTarget::ThisMode) {
        modeDragStart_ = pointer.position;
    } else if (const std::optional<Guide> guide = guideInHand()) {
        guideDrag_ = {*guide, guide->handle(), pointer.position, *guide->setting};
    } else if (mode && mode->pressTarget(pointer) == Mode::PressTarget::Nobody) {
        modes_.askToFinish();
    } else {
        controller_.press(*pressedView_, pointer);
    }
}

void ViewInput::move(const Pointer& pointer) {
    const Real2 drag = pointer_ ? pointer.position - pointer_->position : Real2(0);
    pointer_ = pointer;
    if (cameraDrag_) {
        pressedView_->navigator.drag(cameraDrag_->kind, drag);
    } else if (guideDrag_) {
        dragGuide(*guideDrag_, inView(pointer).position);
    } else if (const std::optional<Real2> start = modeDragStart_; start && modes_.current()) {
        modes_.current()->continueDrag(*pressedView_, {*start, inView(pointer)});
    } else if (controller_.busy()) {
        controller_.move(*pressedView_, inView(pointer));
    }
}

void ViewInput::release(MouseButton button, const Pointer& pointer) {
    move(pointer);
    const Pointer last = inView(pointer);
    if (cameraDrag_ && cameraDrag_->button == button) {
        cameraDrag_.reset();
    }
    if (button == MouseButton::Left && std::exchange(leftHeld_, false)) {
        guideDrag_.reset();
        controller_.release();
        typed_.clear();
        if (const std::optional<Real2> start = std::exchange(modeDragStart_, std::nullopt);
            start && modes_.current()) {
            modes_.current()->finishDrag(*pressedView_, {*start, last});
        }
    }
}

void ViewInput::wheel(double steps, const Pointer& pointer) {
    Clipping& clipping = pointAt(pointer).clipping;
    const bool slice = clipping.kind == Clipping::Kind::Slice;
    if (controller_.busy() || !(slice ? !pointer.control : pointer.shift && clipping.clips())) {
        zoom(steps, pointer);
        return;
    }
    double whole = 0;
    partialSteps_ = std::modf(partialSteps_ + steps, &whole);
    clipping.position = withinCoordinates(clipping.position + whole);
}

void ViewInput::zoom(double steps, const Pointer& pointer) {
    Viewport& viewport = pointAt(pointer);
    viewport.navigator.zoom(steps, inView(pointer).position, viewport.picker());
}

void ViewInput::swipe(Real2 distance, const Pointer& pointer) {
    constexpr double unitsPerStep = 40;
    if (pointer.control) {
        wheel(distance.y / unitsPerStep, {pointer.position});
    } else {
        pointAt(pointer).navigator.drag(pointer.shift ? Navigator::Drag::Pan : Navigator::Drag::Orbit,
                                        distance);
    }
}

void ViewInput::letGo() {
    cameraDrag_.reset();
    spaceHeld_ = false;
    views_.active().navigator.releaseKeys();
    if (pointer_) {
        release(MouseButton::Left, {pointer_->position});
    }
}

void ViewInput::type(char key) {
    if (key == '\n') {
        finishGesture();
        return;
    }
    if (key == '\b' && typed_.text().empty() && controller_.stepBack()) {
        return;
    }
    typed_.take(key);
    if (guideDrag_) {
        dragGuide(*guideDrag_, inView(pointer_.value_or(Pointer())).position);
    } else if (controller_.takesNumbers()) {
        controller_.type(typed_.numbers());
    }
}

void ViewInput::finishGesture() {
    guideDrag_.reset();
    modeDragStart_.reset();
    // A box takes a second release for its height.
    controller_.release();
    controller_.release();
}

bool ViewInput::cancelGesture() {
    typed_.clear();
    if (const std::optional<GuideDrag> drag = std::exchange(guideDrag_, std::nullopt)) {
        dragGuide(*drag, drag->origin);
        return true;
    }
    return std::exchange(modeDragStart_, std::nullopt) || controller_.cancel();
}

void ViewInput::documentClosing() {
    cancelGesture();
    cameraDrag_.reset();
}

std::optional<Pointer> ViewInput::hover() const {
    const bool toolRests =
        cameraDrag_ || spaceHeld_ || modes_.modal() || workspace_.messages.startScreen || guideInHand();
    return pointer_ && !toolRests ? std::optional(inView(*pointer_)) : std::nullopt;
}

std::vector<Guide> ViewInput::guidesIn(Viewport& viewport) const {
    const Mode* mode = modes_.current();
    return mode && mode->traits().replacesModel ? std::vector<Guide>()
                                                : activeGuides(workspace_.document(), viewport, tools_);
}

std::optional<Guide> ViewInput::guideInHand() const {
    constexpr double reach = 10;
    if (guideDrag_ || !pointer_ || holdsPointer()) {
        return guideDrag_ ? std::optional(guideDrag_->guide) : std::nullopt;
    }
    Viewport& viewport = pointedView();
    for (const Guide& guide : guidesIn(viewport)) {
        if (const std::optional<Real2> handle = guide.handleIn(viewport.view());
            handle && glm::distance(*handle, inView(*pointer_).position) < reach) {
            return guide;
        }
    }
    return std::nullopt;
}

void ViewInput::dragGuide(const GuideDrag& drag, Real2 position) {
    // A key may have turned the guide off meanwhile.
    if (const std::vector<Guide> guides = guidesIn(*pressedView_);
        std::ranges::count(guides, drag.guide.setting, &Guide::setting) == 0) {
        return;
    }
    const Picker along{.view = pressedView_->view(), .grid = drag.guide.grid};
    const double travel = along.travelAlong(drag.handle, unitStep(drag.guide.axis), position - drag.origin);
    const std::vector<double> typed = typed_.numbers();
    *drag.guide.setting = typed.empty()
                              ? withinCoordinates(drag.setting + std::round(travel / drag.guide.step))
                              : drag.guide.settingFor(typed.front());
    tools_.mirrorsPlaced = tools_.mirrorsPlaced || drag.guide.step < 1;
}

} // namespace tuff
