#pragma once

#include "ui/render/view.hpp"

#include <optional>

namespace tuff {

enum class MouseButton { Left, Right, Middle };

/// Where a mouse or a pen is, and which modifier keys are held.
struct Pointer {
    /// In logical pixels from the top left.
    Real2 position{0};
    bool shift = false;
    bool control = false;
    bool alt = false;
    /// From 0 to 1. Nothing for a mouse.
    std::optional<double> pressure;
};

/// In logical pixels from the top left.
struct ScreenRect {
    Real2 corner{0};
    Real2 size{0};

    Real2 centre() const { return corner + size / 2.0; }
};

} // namespace tuff
