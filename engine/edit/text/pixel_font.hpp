#pragma once

#include "engine/edit/text/glyph.hpp"

#include <optional>

// Tuff's own font, from resources/fonts/pixel.txt.
namespace tuff {

inline constexpr int pixelCapitalHeight = 7;
inline constexpr int pixelLineHeight = 10;

/// Each pixel becomes a square of `enlargement`. Nothing for a character that the font lacks.
std::optional<Glyph> pixelGlyphOf(char32_t character, int enlargement, bool bold, bool italic);

} // namespace tuff
