#pragma once

#include "engine/document/palette.hpp"

#include <imgui.h>

#include <string>

namespace tuff {

/// Draws a palette entry into the current window, with a mark each for metal, glow and glass.
void drawEntrySwatch(const PaletteEntry& entry, ImVec2 from, ImVec2 to);

/// Its name, or else its number.
std::string entryName(const Palette& palette, MaterialId id);
/// Such as "Metal, glow". Empty for the plain surface.
std::string describeSurface(const Surface& surface);

} // namespace tuff
