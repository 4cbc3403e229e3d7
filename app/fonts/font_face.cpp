#include "app/fonts/font_face.hpp"

#include FT_SYNTHESIS_H
#include FT_TRUETYPE_TABLES_H
#include FT_TRUETYPE_TAGS_H

#include <algorithm>
#include <cmath>
#include <span>

namespace tuff {

FontFace::FontFace(FT_Face face, const TypesetRequest& request) : face_(face) {
    if (face) {
        usable_ = setSize(request.capitalHeight);
        embolden_ = request.bold && (face->style_flags & FT_STYLE_FLAG_BOLD) == 0;
        slant_ = request.italic && (face->style_flags & FT_STYLE_FLAG_ITALIC) == 0;
    }
}

int FontFace::lineHeight() const {
    return std::clamp(wholePixels(face_->size->metrics.height), 1, 4 * face_->size->metrics.y_ppem + 1);
}

int FontFace::loadFlags() const {
    // Only TrueType's own instructions fit upright stems to the grid. Other fonts need FreeType's hinter.
    FT_ULong length = 0;
    const bool instructed = FT_Load_Sfnt_Table(handle(), TTAG_fpgm, 0, nullptr, &length) == 0 && length > 0;
    return static_cast<int>(FT_LOAD_TARGET_MONO | (instructed ? 0 : FT_LOAD_FORCE_AUTOHINT));
}

long FontFace::heightOfCapital(int flags) const {
    const FT_UInt index = FT_Get_Char_Index(handle(), 'H');
    return index != 0 && FT_Load_Glyph(handle(), index, flags) == 0 ? face_->glyph->metrics.horiBearingY : 0;
}

bool FontFace::setSize(int capitalHeight) {
    // The share of the em that capitals have in most fonts.
    constexpr double usualShare = 0.7;
    if (!FT_IS_SCALABLE(handle())) {
        const std::span sizes(face_->available_sizes, face_->num_fixed_sizes);
        const auto nearest = std::ranges::min_element(sizes, {}, [&](const FT_Bitmap_Size& size) {
            return std::abs(wholePixels(size.y_ppem) * usualShare - capitalHeight);
        });
        return FT_Select_Size(handle(), static_cast<int>(nearest - sizes.begin())) == 0;
    }
    const double own = static_cast<double>(heightOfCapital(FT_LOAD_NO_SCALE)) / face_->units_per_EM;
    const int em = static_cast<int>(std::lround(capitalHeight / (own > 0.2 && own < 2 ? own : usualShare)));
    // Hinting may round capitals the other way, and then a size next to it fits.
    for (const int step : {0, -1, 1}) {
        if (FT_Set_Pixel_Sizes(handle(), 0, std::max(1, em + step)) == 0 &&
            wholePixels(heightOfCapital(loadFlags())) == capitalHeight) {
            return true;
        }
    }
    return FT_Set_Pixel_Sizes(handle(), 0, std::max(1, em)) == 0;
}

int FontFace::draw(unsigned index, Glyph::Pixel pen, Glyph& glyph) const {
    FT_GlyphSlot slot = face_->glyph;
    // A damaged font may claim any size.
    const long largest = 64L * 8 * face_->size->metrics.y_ppem;
    if (FT_Load_Glyph(handle(), index, loadFlags()) != 0 || slot->metrics.width > largest ||
        slot->metrics.height > largest) {
        return 0;
    }
    const long advance = slot->advance.x;
    if (embolden_) {
        FT_GlyphSlot_Embolden(slot);
    }
    if (slant_) {
        FT_GlyphSlot_Oblique(slot);
    }
    const FT_Bitmap& bitmap = slot->bitmap;
    if (FT_Render_Glyph(slot, FT_RENDER_MODE_MONO) != 0 || bitmap.pitch < 0 ||
        (bitmap.pixel_mode != FT_PIXEL_MODE_MONO && bitmap.pixel_mode != FT_PIXEL_MODE_GRAY)) {
        return 0;
    }
    for (int y = 0; y < static_cast<int>(bitmap.rows); ++y) {
        const unsigned char* row = bitmap.buffer + std::ptrdiff_t{y} * bitmap.pitch;
        for (int x = 0; x < static_cast<int>(bitmap.width); ++x) {
            if (bitmap.pixel_mode == FT_PIXEL_MODE_MONO ? (row[x / 8] & 0x80 >> x % 8) != 0
                                                        : row[x] >= bitmap.num_grays / 2) {
                glyph.pixels.push_back({pen.x + slot->bitmap_left + x, pen.y + slot->bitmap_top - 1 - y});
            }
        }
    }
    return wholePixels(slot->advance.x - advance);
}

} // namespace tuff
