#include "ui/editor/view_input.hpp"
#include "ui/viewport/gizmo.hpp"

namespace tuff {

void ViewInput::addToOverlay(Overlay& overlay, Viewport& viewport) {
    for (const Guide& guide : guidesIn(viewport)) {
        guide.draw(overlay);
    }
    // The cursor shows in every view, which tells how deep it lies.
    controller_.draw(overlay, pointedView(), hover(), viewport.view());
}

ScreenShapes ViewInput::screenShapes(Viewport& viewport) const {
    ScreenShapes shapes;
    const bool pointed = &viewport == &pointedView();
    const std::optional<Guide> held = pointed ? guideInHand() : std::nullopt;
    for (const Guide& guide : guidesIn(viewport)) {
        if (const std::optional<Real2> handle = guide.handleIn(viewport.view())) {
            shapes.push_back(ScreenShape::diamond(*handle, 9, {0, 0, 0, 0.6}));
            shapes.push_back(ScreenShape::diamond(
                *handle, 7, held && held->setting == guide.setting ? Overlay::Colour(1) : guide.colour));
        }
    }
    if (const Mode* mode = modes_.current(); mode && pointed && pointer_ && !cameraDrag_) {
        const Pointer pointer = inView(*pointer_);
        mode->addToScreen(shapes, viewport, {modeDragStart_.value_or(pointer.position), pointer});
    }
    // A gesture's own shapes, such as a lasso, mean nothing in another view.
    if (!modes_.modal() && (pointed || !controller_.busy())) {
        controller_.draw(shapes, viewport, pointed ? hover() : std::nullopt);
    } else if (const GestureFactory gesture = tools_.tool().gesture;
               gesture == startObject || gesture == startMove) {
        if (const ChosenObjects& chosen = workspace_.document().chosenObjects(); !chosen.each.empty()) {
            addPivotMark(shapes, viewport.view(), chosen.pivot);
        }
    }
    return shapes;
}

std::optional<Int3> ViewInput::cursorCell() const {
    return controller_.cursorCell(pointedView(), hover());
}

std::string ViewInput::measurement() const {
    const std::optional<Guide> guide = guideInHand();
    std::string shown = guide ? guide->label() : controller_.measurement();
    if (const std::optional<Pointer> pointer = hover(); pointer && shown.empty()) {
        shown = controller_.label(pointedView(), *pointer);
    }
    return takesNumbers() && !typed_.text().empty() ? fmt::format("{}     [ {} ]", shown, typed_.text())
                                                    : shown;
}

std::string ViewInput::hint() const {
    const Navigator& navigator = views_.active().navigator;
    if (guideInHand()) {
        return "Drag to move the plane, and type to set its place";
    }
    if (spaceHeld_) {
        return "Drag: pan   ·   Ctrl+drag: orbit";
    }
    if (navigator.walking() && !controller_.busy()) {
        return "W A S D: walk   ·   Right drag: look   ·   Space: jump, swim or climb   ·   Shift: run   ·   "
               "Esc: stop";
    }
    if (navigator.flying() && !controller_.busy()) {
        return "W A S D: fly   ·   Q, E: down, up   ·   Shift: faster   ·   Right drag: look   ·   "
               "Wheel: speed   ·   Esc: stop flying";
    }
    const std::string own = modes_.current() ? modes_.current()->hint() : "";
    return own.empty() ? toolHint() : own;
}

std::string ViewInput::toolHint() const {
    std::string tool = controller_.hint(pointer_.value_or(Pointer()));
    if (controller_.busy()) {
        return tool;
    }
    if (const Clipping& clipping = pointedView().clipping; clipping.clips()) {
        return tool + (clipping.kind == Clipping::Kind::Slice
                           ? "   ·   Wheel: next slice   ·   Ctrl+wheel: zoom"
                           : "   ·   Shift+wheel: move the clipping plane");
    }
    return tool + (workspace_.keymap.middleButtonOrbits()
                       ? "   ·   Middle drag: orbit, with Shift pan"
                       : "   ·   Right drag: orbit   ·   Middle drag: pan");
}

} // namespace tuff
