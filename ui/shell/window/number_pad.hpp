#pragma once

class QAction;
class QKeyEvent;
class QWidget;

namespace tuff {

/// The window's action for a key of the number pad, with Num Lock on or off, or null. Under X11, Qt's own
/// shortcuts cannot tell those keys from the others.
QAction* numberPadAction(const QWidget& window, const QKeyEvent& event);

} // namespace tuff
