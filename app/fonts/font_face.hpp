#pragma once

#include "engine/edit/text/font_module.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H

#include <memory>

namespace tuff {

template <class T, auto Release>
struct Releaser {
    void operator()(T* held) const { Release(held); }
};
/// Owns something from a C library, which `Release` frees.
template <class T, auto Release>
using Released = std::unique_ptr<T, Releaser<T, Release>>;

/// One face of a font, at a request's size and in its style. It imitates bold and italic if it lacks them.
class FontFace {
public:
    /// Takes over a face, which is null if it could not be opened.
    FontFace(FT_Face face, const TypesetRequest& request);

    bool usable() const { return usable_; }
    FT_Face handle() const { return face_.get(); }
    bool has(char32_t character) const { return usable_ && FT_Get_Char_Index(handle(), character) != 0; }
    int lineHeight() const;
    /// Hinting for pixels that are either on or off.
    int loadFlags() const;

    /// Adds a glyph's pixels, with its pen at a place, and returns how much wider imitating bold made it.
    int draw(unsigned index, Glyph::Pixel pen, Glyph& glyph) const;

private:
    bool setSize(int capitalHeight);
    /// The height of an H, in 64ths of a pixel or else in the font's units. It is 0 if there is none.
    long heightOfCapital(int flags) const;

    Released<FT_FaceRec, FT_Done_Face> face_;
    bool usable_ = false;
    bool embolden_ = false;
    bool slant_ = false;
};

/// FreeType's 64ths as the nearest whole pixels.
inline int wholePixels(long sixtyFourths) {
    return static_cast<int>((sixtyFourths + 32) >> 6);
}

} // namespace tuff
