#pragma once

#include "engine/core/error.hpp"
#include "engine/edit/text/font_module.hpp"

#include <string>
#include <string_view>
#include <vector>

// The fonts that text can be set in. Only what needs an installed font loads the module that has them.
namespace tuff {

inline constexpr std::string_view pixelFontName = "pixel";

/// The pixel font, and then the installed families in alphabetical order. The first call may be slow.
Result<std::vector<std::string>> fontNames();

/// Whether a font is given by its file, and not by its name.
bool namesFontFile(std::string_view font);

/// Sets text in a font: a file, an installed family in any case and spacing, or if empty the system's
/// sans-serif. An unknown family is an error that gives the nearest names.
Result<TypesetText> typesetIn(const std::string& font, TypesetRequest request);

} // namespace tuff
