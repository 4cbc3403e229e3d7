#pragma once

#include "engine/core/bytes.hpp"
#include "engine/edit/text/glyph.hpp"

#include <string>
#include <vector>

// What the module fonts offers. It links fontconfig, FreeType and Raqm, with HarfBuzz and FriBiDi, which
// would slow every start of a program. Any thread may call its functions.
namespace tuff {

struct TypesetRequest {
    std::vector<std::u32string> lines;
    /// An installed family, or else the content of a font's file. With neither, the system's sans-serif.
    std::string family;
    ByteView file;
    /// In pixels.
    int capitalHeight = 12;
    bool bold = false;
    bool italic = false;
};

struct TypesetText {
    std::vector<GlyphLine> lines;
    /// From one baseline to the next.
    int lineHeight = 0;
    /// The characters that no installed font has.
    std::u32string missing;
};

/// Exported as `tuffTypeset`. It shapes each line in its own direction, and takes what the font lacks from
/// other fonts. Returns null, or the cause of a failure as a string literal.
using Typeset = const char*(const TypesetRequest& request, TypesetText& text);

/// Exported as `tuffListFonts`. It gives the families that have outlines, in any order and with repeats.
using ListFonts = void(std::vector<std::string>& families);

} // namespace tuff
