#pragma once

#include "engine/core/colour.hpp"

#include <QColor>

namespace tuff {

inline QColor toColour(Rgb colour) {
    return {colour.r, colour.g, colour.b};
}

/// Gives the application Tuff's colours, font and icon.
void applyQtTheme();

} // namespace tuff
