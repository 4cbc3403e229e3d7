#pragma once

#include "engine/core/colour.hpp"

// The one dark theme, which Qt's menus and dialogs share with the panels.
namespace tuff::theme {

inline constexpr Rgb chrome{0x1B, 0x1C, 0x20};
inline constexpr Rgb panel{0x24, 0x26, 0x2B};
inline constexpr Rgb header{0x2C, 0x2F, 0x35};
inline constexpr Rgb well{0x1A, 0x1B, 0x1F};
inline constexpr Rgb control{0x33, 0x36, 0x3D};
inline constexpr Rgb hovered{0x41, 0x45, 0x4E};
inline constexpr Rgb border{0x12, 0x13, 0x16};
inline constexpr Rgb text{0xE4, 0xE5, 0xE9};
inline constexpr Rgb mutedText{0x9A, 0x9E, 0xA9};
inline constexpr Rgb disabledText{0x62, 0x66, 0x70};
inline constexpr Rgb accent{0xF0, 0x9A, 0x4E};
inline constexpr Rgb onAccent{0x23, 0x16, 0x08};
inline constexpr Rgb selection{0x4D, 0x3D, 0x31};
inline constexpr Rgb problem{0xFF, 0x7A, 0x6E};

inline constexpr const char* fontFamily = "Inter";
/// The height of an em, in logical pixels.
inline constexpr int fontSize = 13;

} // namespace tuff::theme
