#include "ui/shell/window/editor_widget.hpp"
#include "ui/shell/window/keyboard_layout.hpp"
#include "ui/shell/window/number_pad.hpp"

#include <QAction>
#include <QGuiApplication>
#include <QKeyEvent>

namespace tuff {
namespace {

Real2 positionOf(const QSinglePointEvent& event) {
    return {event.position().x(), event.position().y()};
}

std::optional<MouseButton> buttonOf(Qt::MouseButton button) {
    constexpr std::array buttons{Qt::LeftButton, Qt::RightButton, Qt::MiddleButton};
    const auto index = std::ranges::find(buttons, button) - buttons.begin();
    return index < std::ssize(buttons) ? std::optional(static_cast<MouseButton>(index)) : std::nullopt;
}

std::optional<PanelKey> panelKeyOf(const QKeyEvent& event) {
    // In the order of PanelKey.
    constexpr std::array keys{Qt::Key_Tab,    Qt::Key_Left, Qt::Key_Right,  Qt::Key_Up,        Qt::Key_Down,
                              Qt::Key_Home,   Qt::Key_End,  Qt::Key_Delete, Qt::Key_Backspace, Qt::Key_Return,
                              Qt::Key_Escape, Qt::Key_A,    Qt::Key_C,      Qt::Key_V,         Qt::Key_X,
                              Qt::Key_Y,      Qt::Key_Z};
    int key = event.key() == Qt::Key_Enter ? Qt::Key_Return : latinKey(event);
    key = key == Qt::Key_Backtab ? Qt::Key_Tab : key;
    const auto index = std::ranges::find(keys, key) - keys.begin();
    const bool plainLetter = key <= Qt::Key_Z && !event.modifiers().testFlag(Qt::ControlModifier);
    return index < std::ssize(keys) && !plainLetter ? std::optional(static_cast<PanelKey>(index))
                                                    : std::nullopt;
}

/// The keys are those in the places of W, S, A, D, E and Q, whatever the layout calls them.
std::optional<Navigator::MoveKey> flyKeyOf(const QKeyEvent& event) {
    // In the order of MoveKey.
    constexpr std::array keys{Qt::Key_W, Qt::Key_S, Qt::Key_A,    Qt::Key_D,
                              Qt::Key_E, Qt::Key_Q, Qt::Key_Shift};
    const auto index = std::ranges::find(keys, keyByPlace(event)) - keys.begin();
    return index < std::ssize(keys) ? std::optional(static_cast<Navigator::MoveKey>(index)) : std::nullopt;
}

/// What a key means while numbers are typed during a drag. Ctrl and Shift may be held for the drag itself.
std::optional<char> numberKeyOf(const QKeyEvent& event) {
    const int key = event.key();
    if (key == Qt::Key_Comma && event.modifiers().testFlag(Qt::KeypadModifier)) {
        // The number pad's decimal key, in many countries.
        return '.';
    }
    if ((key >= Qt::Key_0 && key <= Qt::Key_9) || key == Qt::Key_Period || key == Qt::Key_Minus) {
        return static_cast<char>(key);
    }
    if (key == Qt::Key_Comma || key == Qt::Key_Tab || key == Qt::Key_Semicolon) {
        return ',';
    }
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        return '\n';
    }
    return key == Qt::Key_Backspace ? std::optional('\b') : std::nullopt;
}

/// Under Wayland and XWayland, Qt calls every pointer a touchpad. Only a real one scrolls by pixels or in
/// phases.
bool isTwoFingers(const QWheelEvent& event) {
    return event.deviceType() == QInputDevice::DeviceType::TouchPad &&
           (!event.pixelDelta().isNull() || event.phase() != Qt::NoScrollPhase);
}

QAction* actionOf(const QWidget& window, const QKeyEvent& event) {
    const QList<QAction*> actions = window.actions();
    const auto found = std::ranges::find_if(actions, [&](const QAction* action) {
        return action->isVisible() &&
               action->shortcuts().contains(QKeyCombination(event.modifiers(), latinKey(event)));
    });
    return found == actions.end() ? nullptr : *found;
}

/// Qt passes on the key of a disabled action, which would otherwise seem broken.
void explainDisabledShortcut(const QWidget& window, const QKeyEvent& event, Editor& editor) {
    if (const QAction* action = actionOf(window, event); action && !action->isEnabled()) {
        editor.workspace.messages.inform(action->toolTip().toStdString());
    }
}

} // namespace

bool EditorWidget::event(QEvent* event) {
    switch (gui_ ? event->type() : QEvent::None) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseMove:
        mouseEvent(*static_cast<QMouseEvent*>(event));
        break;
    case QEvent::Wheel:
        wheel(*static_cast<QWheelEvent*>(event));
        break;
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        key(*static_cast<QKeyEvent*>(event));
        break;
    case QEvent::ShortcutOverride: {
        const auto& pressed = *static_cast<QKeyEvent*>(event);
        event->setAccepted(takesKey(pressed));
        if (!event->isAccepted() && !gui_->wantsText() && actionOf(*window(), pressed)) {
            usePointedView();
        }
        // A command such as Save must see what was typed.
        if (!event->isAccepted() && gui_->wantsText() && actionOf(*window(), pressed)) {
            leaveTextField();
        }
        return true;
    }
    case QEvent::TabletPress:
    case QEvent::TabletMove:
    case QEvent::TabletRelease: {
        const auto& pen = *static_cast<QTabletEvent*>(event);
        pressure_ = pen.buttons().testFlag(Qt::LeftButton) ? std::optional(pen.pressure()) : std::nullopt;
        event->ignore();
        return false;
    }
    case QEvent::NativeGesture: {
        constexpr double stepsPerDoubling = 6.6;
        const auto& pinch = *static_cast<QNativeGestureEvent*>(event);
        if (pinch.gestureType() == Qt::ZoomNativeGesture && !panelsHave(positionOf(pinch))) {
            editor_.input.zoom(pinch.value() * stepsPerDoubling, pointerAt(positionOf(pinch), {}));
        }
        break;
    }
    case QEvent::Leave:
        if (!editor_.input.holdsPointer() && !panelButtons_) {
            editor_.input.leave();
            queue(PointerMoved{nowhere});
        }
        break;
    case QEvent::WindowBlocked:
    case QEvent::WindowDeactivate:
        // The release of a held button will go elsewhere.
        editor_.input.letGo();
        if (std::exchange(panelButtons_, {})) {
            queue(ButtonChanged{0, false});
        }
        listener_.changed();
        return QOpenGLWidget::event(event);
    default:
        return QOpenGLWidget::event(event);
    }
    event->accept();
    listener_.changed();
    return true;
}

void EditorWidget::mouseEvent(const QMouseEvent& event) {
    const Real2 position = positionOf(event);
    const std::optional<MouseButton> button = buttonOf(event.button());
    const bool down = event.type() != QEvent::MouseButtonRelease;
    if (panelsHave(position)) {
        editor_.input.leave();
        queue(PointerMoved{position}, event.modifiers());
        if (button) {
            panelButtons_.setFlag(event.button(), down);
            queue(ButtonChanged{static_cast<int>(*button), down}, event.modifiers());
        }
        return;
    }
    queue(PointerMoved{nowhere});
    const Pointer pointer = pointerAt(position, event.modifiers());
    if (!button) {
        editor_.input.move(pointer);
    } else if (!down) {
        editor_.input.release(*button, pointer);
    } else {
        if (button == MouseButton::Left) {
            leaveTextField();
        }
        editor_.input.press(*button, pointer);
    }
}

void EditorWidget::usePointedView() {
    if (&editor_.input.pointedView() != &editor_.views.active()) {
        editor_.input.activatePointedView();
        // That view decides which commands can run.
        listener_.changed();
    }
}

void EditorWidget::leaveTextField() {
    if (!gui_->wantsText()) {
        return;
    }
    QGuiApplication::inputMethod()->commit();
    gui_->dropFocus();
    // An action ends a frame early, and may leave input for the next.
    for (bool more = true; more;) {
        makeCurrent();
        const GuiFrame frame = gui_->build({width(), height()}, devicePixelRatioF(), dock);
        doneCurrent();
        for (const std::function<void()>& action : frame.actions) {
            action();
        }
        more = gui_->hasQueuedInput();
    }
    requestFrame();
}

void EditorWidget::followCaret() {
    const std::optional<Real2> corner = gui_->caret();
    const QRect caret =
        corner ? QRect(QPointF(corner->x, corner->y).toPoint(), QSize(1, fontMetrics().height())) : QRect();
    if (std::exchange(caret_, caret) == caret) {
        return;
    }
    setAttribute(Qt::WA_InputMethodEnabled, corner.has_value());
    QGuiApplication::inputMethod()->update(Qt::ImCursorRectangle);
    composition_.move(caret.topLeft());
    composition_.setVisible(corner && composition_.isVisible());
}

QVariant EditorWidget::inputMethodQuery(Qt::InputMethodQuery query) const {
    return query == Qt::ImCursorRectangle ? caret_ : QOpenGLWidget::inputMethodQuery(query);
}

void EditorWidget::inputMethodEvent(QInputMethodEvent* event) {
    composition_.setText(event->preeditString());
    composition_.adjustSize();
    composition_.setVisible(!event->preeditString().isEmpty());
    if (gui_ && gui_->wantsText() && !event->commitString().isEmpty()) {
        queue(TextTyped{event->commitString().toStdString()});
        listener_.changed();
    }
}

void EditorWidget::wheel(const QWheelEvent& event) {
    constexpr double unitsPerNotch = 120;
    const Real2 notches = Real2(event.angleDelta().x(), event.angleDelta().y()) / unitsPerNotch;
    const Pointer pointer = pointerAt(positionOf(event), event.modifiers());
    if (panelsHave(positionOf(event))) {
        queue(PointerMoved{positionOf(event)});
        queue(WheelTurned{notches.y});
    } else if (editor_.input.scrolling == Scrolling::ByDevice
                   ? isTwoFingers(event)
                   : editor_.input.scrolling == Scrolling::Orbits) {
        const Real2 pixels(event.pixelDelta().x(), event.pixelDelta().y());
        editor_.input.swipe(event.pixelDelta().isNull() ? notches * 40.0 : pixels, pointer);
    } else {
        // Some systems turn the wheel sideways while a modifier is held.
        editor_.input.wheel(notches.y == 0 && event.modifiers() ? notches.x : notches.y, pointer);
    }
}

/// A text field, a popup and flight take their keys before the menus do, but Ctrl+S still saves.
bool EditorWidget::takesKey(const QKeyEvent& event) const {
    const bool plain = !event.modifiers().testFlag(Qt::ControlModifier);
    if (gui_->wantsText()) {
        return panelKeyOf(event) || plain;
    }
    return (editor_.input.takesNumbers() && numberKeyOf(event)) ||
           (gui_->hasPopup() && plain && panelKeyOf(event)) || numberPadAction(*window(), event) ||
           (editor_.views.active().navigator.usesKeys() && plain && flyKeyOf(event));
}

void EditorWidget::holdKey(const QKeyEvent& event) {
    const bool held = event.type() == QEvent::KeyPress && !gui_->wantsText();
    if (event.key() == Qt::Key_Space) {
        editor_.input.holdSpace(held && !editor_.views.active().navigator.walking());
        editor_.views.active().navigator.hold(Navigator::MoveKey::Up,
                                              held && editor_.views.active().navigator.walking());
    } else if (const std::optional<Navigator::MoveKey> flyKey = flyKeyOf(event)) {
        editor_.views.active().navigator.hold(*flyKey, held);
    }
}

void EditorWidget::key(const QKeyEvent& event) {
    if (const std::optional<char> typed = numberKeyOf(event);
        typed && event.type() == QEvent::KeyPress && editor_.input.takesNumbers()) {
        editor_.input.type(*typed);
        return;
    }
    if (!event.isAutoRepeat()) {
        holdKey(event);
    }
    const bool down = event.type() == QEvent::KeyPress;
    Qt::KeyboardModifiers modifiers = event.modifiers();
    for (const auto& [key, modifier] : {std::pair(Qt::Key_Shift, Qt::ShiftModifier),
                                        {Qt::Key_Control, Qt::ControlModifier},
                                        {Qt::Key_Alt, Qt::AltModifier}}) {
        const std::optional<Real2> position = editor_.input.pointerPosition();
        if (event.key() == key && position) {
            editor_.input.move(pointerAt(*position, modifiers.setFlag(modifier, down)));
        }
    }
    if (!down) {
        return;
    }
    if (!takesKey(event) && !editor_.views.active().navigator.usesKeys() && !editor_.modes.modal()) {
        explainDisabledShortcut(*window(), event, editor_);
    }
    if (QAction* action = gui_->wantsText() ? nullptr : numberPadAction(*window(), event)) {
        usePointedView();
        action->trigger();
    } else if (QAction* byPlace =
                   takesKey(event) || latinKey(event) == event.key() ? nullptr : actionOf(*window(), event)) {
        // Qt finds such a shortcut only if the user has a Latin layout too.
        usePointedView();
        byPlace->trigger();
    } else if (event.key() == Qt::Key_Escape && gui_->hasPopup()) {
        gui_->dropFocus();
    } else if (const std::optional<PanelKey> panelKey = panelKeyOf(event)) {
        queue(KeyTyped{*panelKey}, modifiers);
    } else if (gui_->wantsText() && !event.text().isEmpty()) {
        queue(TextTyped{event.text().toStdString()});
    }
}

void EditorWidget::queue(decltype(PanelInput::event) event, Qt::KeyboardModifiers modifiers) {
    gui_->queue(
        {std::move(event), modifiers.testFlag(Qt::ShiftModifier), modifiers.testFlag(Qt::ControlModifier)});
}

bool EditorWidget::panelsHave(Real2 position) const {
    return panelButtons_ || (!editor_.input.holdsPointer() && gui_->ownsPointer(position));
}

Pointer EditorWidget::pointerAt(Real2 position, Qt::KeyboardModifiers modifiers) const {
    return {position, modifiers.testFlag(Qt::ShiftModifier), modifiers.testFlag(Qt::ControlModifier),
            modifiers.testFlag(Qt::AltModifier), pressure_};
}

} // namespace tuff
