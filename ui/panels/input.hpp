#pragma once

#include "ui/render/view.hpp"

#include <string>
#include <variant>

namespace tuff {

/// The keys that panels use, for editing text.
enum class PanelKey {
    Tab,
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    Delete,
    Backspace,
    Enter,
    Escape,
    A,
    C,
    V,
    X,
    Y,
    Z
};

struct PointerMoved {
    Real2 position;
};
struct ButtonChanged {
    /// 0 is left, 1 right and 2 middle.
    int button;
    bool down;
};
struct WheelTurned {
    double steps;
};
struct KeyTyped {
    PanelKey key;
};
struct TextTyped {
    std::string text;
};

struct PanelInput {
    std::variant<PointerMoved, ButtonChanged, WheelTurned, KeyTyped, TextTyped> event;
    bool shift = false;
    bool control = false;
};

/// Where the pointer is when it is not over a panel.
inline constexpr Real2 nowhere{-1e6};

} // namespace tuff
