#pragma once

#include <QSize>

namespace tuff {

/// The size of a window that has none stored, without its frame. `available` is the screen less the task bars
/// that are known.
inline QSize firstWindowSize(QSize screen, QSize available) {
    // No frame exists before the window shows, and under Wayland no task bar is known.
    constexpr QSize frame(16, 44);
    constexpr QSize taskBar(0, 48);
    return QSize(1440, 900).boundedTo(available.boundedTo(screen - taskBar) - frame);
}

} // namespace tuff
