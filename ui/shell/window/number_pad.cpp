#include "ui/shell/window/number_pad.hpp"

#include <QAction>
#include <QKeyEvent>
#include <QOperatingSystemVersion>
#include <QWidget>

#include <algorithm>
#include <array>

namespace tuff {
namespace {

Qt::Key withNumLock(Qt::Key key) {
    // A Mac has no Num Lock, and counts its arrow keys as part of the pad.
    if (QOperatingSystemVersion::currentType() == QOperatingSystemVersion::MacOS) {
        return key;
    }
    constexpr std::array digits{Qt::Key_Insert, Qt::Key_End,   Qt::Key_Down,  Qt::Key_PageDown,
                                Qt::Key_Left,   Qt::Key_Clear, Qt::Key_Right, Qt::Key_Home,
                                Qt::Key_Up,     Qt::Key_PageUp};
    if (const auto digit = std::ranges::find(digits, key) - digits.begin(); digit < std::ssize(digits)) {
        return static_cast<Qt::Key>(Qt::Key_0 + digit);
    }
    return key == Qt::Key_Delete || key == Qt::Key_Comma ? Qt::Key_Period : key;
}

} // namespace

QAction* numberPadAction(const QWidget& window, const QKeyEvent& event) {
    if (!event.modifiers().testFlag(Qt::KeypadModifier)) {
        return nullptr;
    }
    const QKeySequence keys(QKeyCombination(event.modifiers(), withNumLock(event.keyCombination().key())));
    for (QAction* action : window.actions()) {
        if (action->shortcuts().contains(keys)) {
            return action;
        }
    }
    return nullptr;
}

} // namespace tuff
