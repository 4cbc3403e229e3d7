#include "tuff/shell/editor_view.hpp"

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
    int key = event.key() == Qt::Key_Enter ? Qt::Key_Return : event.key();
    key = key == Qt::Key_Backtab ? Qt::Key_Tab : key;
    const auto index = std::ranges::find(keys, key) - keys.begin();
    const bool plainLetter = key <= Qt::Key_Z && !event.modifiers().testFlag(Qt::ControlModifier);
    return index < std::ssize(keys) && !plainLetter ? std::optional(static_cast<PanelKey>(index))
                                                    : std::nullopt;
}

} // namespace

bool EditorView::event(QEvent* event) {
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
        // A text field takes its keys before the menus do, but Ctrl+S still saves.
        const auto& typed = *static_cast<QKeyEvent*>(event);
        event->setAccepted(gui_->wantsText() &&
                           (panelKeyOf(typed) || !typed.modifiers().testFlag(Qt::ControlModifier)));
        return true;
    }
    case QEvent::Leave:
        if (!viewport_.holdsPointer() && !panelButtons_) {
            viewport_.leave();
            queue(PointerMoved{nowhere});
        }
        break;
    case QEvent::WindowBlocked:
    case QEvent::WindowDeactivate:
        // The release of a held button will go elsewhere.
        viewport_.letGo();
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

void EditorView::mouseEvent(const QMouseEvent& event) {
    const Real2 position = positionOf(event);
    const std::optional<MouseButton> button = buttonOf(event.button());
    const bool down = event.type() != QEvent::MouseButtonRelease;
    if (panelsHave(position)) {
        viewport_.leave();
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
        viewport_.move(pointer);
    } else if (!down) {
        viewport_.release(*button, pointer);
    } else if (gui_->wantsText() && button == MouseButton::Left) {
        gui_->dropFocus();
    } else {
        viewport_.press(*button, pointer);
    }
}

void EditorView::wheel(const QWheelEvent& event) {
    constexpr double unitsPerNotch = 120;
    const double steps = event.angleDelta().y() / unitsPerNotch;
    if (panelsHave(positionOf(event))) {
        queue(PointerMoved{positionOf(event)});
        queue(WheelTurned{steps});
    } else {
        viewport_.zoom(steps, pointerAt(positionOf(event), event.modifiers()));
    }
}

void EditorView::key(const QKeyEvent& event) {
    const bool down = event.type() == QEvent::KeyPress;
    Qt::KeyboardModifiers modifiers = event.modifiers();
    for (const auto& [key, modifier] : {std::pair(Qt::Key_Shift, Qt::ShiftModifier),
                                        {Qt::Key_Control, Qt::ControlModifier},
                                        {Qt::Key_Alt, Qt::AltModifier}}) {
        const std::optional<Real2> position = viewport_.pointerPosition();
        if (event.key() == key && position) {
            viewport_.move(pointerAt(*position + frame_.viewport.corner, modifiers.setFlag(modifier, down)));
        }
    }
    if (!down) {
        return;
    }
    if (const std::optional<PanelKey> panelKey = panelKeyOf(event)) {
        queue(KeyTyped{*panelKey}, modifiers);
    } else if (gui_->wantsText() && !event.text().isEmpty()) {
        queue(TextTyped{event.text().toStdString()});
    }
}

void EditorView::queue(decltype(PanelInput::event) event, Qt::KeyboardModifiers modifiers) {
    gui_->queue(
        {std::move(event), modifiers.testFlag(Qt::ShiftModifier), modifiers.testFlag(Qt::ControlModifier)});
}

bool EditorView::panelsHave(Real2 position) const {
    return panelButtons_ || (!viewport_.holdsPointer() && gui_->ownsPointer(position));
}

Pointer EditorView::pointerAt(Real2 position, Qt::KeyboardModifiers modifiers) const {
    return {position - frame_.viewport.corner, modifiers.testFlag(Qt::ShiftModifier),
            modifiers.testFlag(Qt::ControlModifier), modifiers.testFlag(Qt::AltModifier)};
}

} // namespace tuff
