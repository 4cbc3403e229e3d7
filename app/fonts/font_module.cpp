#include "engine/edit/text/font_module.hpp"

#include "app/fonts/font_face.hpp"

#include <fontconfig/fontconfig.h>
#include <raqm.h>

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <span>

extern "C" tuff::Typeset tuffTypeset;
extern "C" tuff::ListFonts tuffListFonts;

namespace tuff {
namespace {

using FontPattern = Released<FcPattern, FcPatternDestroy>;
using FontSet = Released<FcFontSet, FcFontSetDestroy>;

/// The module has a configuration of its own, as the default one is shared with Qt and so is never released.
FcConfig* installedFonts() {
    static const Released<FcConfig, FcConfigDestroy> config(FcInitLoadConfigAndFonts());
    return config.get();
}

std::span<FcPattern*> fontsIn(const FontSet& set) {
    return set ? std::span(set->fonts, set->nfont) : std::span<FcPattern*>();
}

FontPattern patternFor(const std::string& family, const TypesetRequest& request) {
    FontPattern pattern(FcPatternCreate());
    FcPatternAddString(pattern.get(), FC_FAMILY, reinterpret_cast<const FcChar8*>(family.c_str()));
    FcPatternAddInteger(pattern.get(), FC_WEIGHT, request.bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
    FcPatternAddInteger(pattern.get(), FC_SLANT, request.italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
    FcPatternAddBool(pattern.get(), FC_OUTLINE, FcTrue);
    return pattern;
}

/// Joiners, marks of direction and variation selectors, which need no glyph.
bool isInvisible(char32_t character) {
    return (character >= 0x200B && character <= 0x200F) || (character >= 0x202A && character <= 0x202E) ||
           (character >= 0x2060 && character <= 0x2069) || (character >= 0xFE00 && character <= 0xFE0F);
}

/// The face that was asked for, and others for what that lacks. They are opened as they are needed.
class FontStack {
public:
    explicit FontStack(const TypesetRequest& request) : request_(request) {
        FT_Library library = nullptr;
        FT_Init_FreeType(&library);
        library_.reset(library);
        if (!request.file.empty()) {
            FT_Face face = nullptr;
            FT_New_Memory_Face(library, request.file.data(), static_cast<FT_Long>(request.file.size()), 0,
                               &face);
            faces_.emplace_back(face, request);
        } else if (!request.family.empty()) {
            // The system's rules are left out, as they may put another family in its place.
            const FontPattern wanted = patternFor(request.family, request);
            FcDefaultSubstitute(wanted.get());
            FcResult result{};
            const FontPattern match(FcFontMatch(installedFonts(), wanted.get(), &result));
            open(match.get());
        } else if (!fallbackFor(U'H')) {
            open(nullptr);
        }
    }

    const FontFace& first() const { return faces_.front(); }
    const FontFace& owning(FT_Face handle) const {
        return *std::ranges::find(faces_, handle, &FontFace::handle);
    }

    /// Null if no font has the character. A run stays in the face `before`, so that its letters can join.
    const FontFace* faceFor(char32_t character, const FontFace& before) {
        const bool isAccent = character >= 0x300 && character <= 0x36F;
        if (isInvisible(character) || (before.has(character) && (isAccent || !first().has(character)))) {
            return &before;
        }
        return first().has(character) ? &first() : fallbackFor(character);
    }

private:
    const FontFace& open(FcPattern* font) {
        FcChar8* path = nullptr;
        int index = 0;
        FT_Face face = nullptr;
        if (font && FcPatternGetString(font, FC_FILE, 0, &path) == FcResultMatch) {
            FcPatternGetInteger(font, FC_INDEX, 0, &index);
            FT_New_Face(library_.get(), reinterpret_cast<const char*>(path), index, &face);
        }
        return faces_.emplace_back(face, request_);
    }

    const FontFace* fallbackFor(char32_t character) {
        if (!fallbacks_) {
            const FontPattern wanted =
                patternFor(request_.family.empty() ? "sans-serif" : request_.family, request_);
            FcConfigSubstitute(installedFonts(), wanted.get(), FcMatchPattern);
            FcDefaultSubstitute(wanted.get());
            FcResult result{};
            fallbacks_.reset(FcFontSort(installedFonts(), wanted.get(), FcFalse, nullptr, &result));
        }
        for (FcPattern* font : fontsIn(fallbacks_)) {
            FcCharSet* characters = nullptr;
            FcBool outline = FcFalse;
            FcPatternGetBool(font, FC_OUTLINE, 0, &outline);
            if (outline == FcFalse ||
                FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) != FcResultMatch ||
                FcCharSetHasChar(characters, character) == FcFalse) {
                continue;
            }
            const FontFace*& face = opened_[font];
            face = face ? face : &open(font);
            if (face->has(character)) {
                return face;
            }
        }
        return nullptr;
    }

    const TypesetRequest& request_;
    Released<FT_LibraryRec_, FT_Done_FreeType> library_;
    std::deque<FontFace> faces_;
    FontSet fallbacks_;
    std::map<const FcPattern*, const FontFace*> opened_;
};

/// Draws shaped glyphs, and joins those of one cluster.
GlyphLine clustersOf(std::span<const raqm_glyph_t> shaped, std::size_t length, const FontStack& fonts) {
    GlyphLine line;
    std::set<std::size_t> starts{length};
    for (const raqm_glyph_t& one : shaped) {
        if (line.empty() || line.back().first != one.cluster) {
            line.push_back({.first = one.cluster});
            starts.insert(one.cluster);
        }
        Glyph& glyph = line.back().glyph;
        const int wider =
            fonts.owning(one.ftface)
                .draw(one.index, {glyph.advance + wholePixels(one.x_offset), wholePixels(one.y_offset)},
                      glyph);
        glyph.advance += wholePixels(one.x_advance) + (one.x_advance == 0 ? 0 : wider);
    }
    for (GlyphCluster& cluster : line) {
        cluster.count = *starts.upper_bound(cluster.first) - cluster.first;
    }
    return line;
}

bool typesetLine(const std::u32string& characters, FontStack& fonts, TypesetText& text) {
    GlyphLine& line = text.lines.emplace_back();
    if (characters.empty()) {
        return true;
    }
    const Released<raqm_t, raqm_destroy> layout(raqm_create());
    const std::vector<std::uint32_t> codes(characters.begin(), characters.end());
    if (!raqm_set_text(layout.get(), codes.data(), codes.size())) {
        return false;
    }
    const FontFace* face = &fonts.first();
    for (std::size_t i = 0; i < characters.size(); ++i) {
        const FontFace* found = fonts.faceFor(characters[i], *face);
        if (!found && text.missing.find(characters[i]) == std::u32string::npos) {
            text.missing += characters[i];
        }
        face = found ? found : &fonts.first();
        raqm_set_freetype_face_range(layout.get(), face->handle(), i, 1);
    }
    raqm_set_freetype_load_flags(layout.get(), fonts.first().loadFlags());
    if (!raqm_layout(layout.get())) {
        return false;
    }
    std::size_t count = 0;
    const raqm_glyph_t* shaped = raqm_get_glyphs(layout.get(), &count);
    line = clustersOf({shaped, count}, characters.size(), fonts);
    return true;
}

} // namespace
} // namespace tuff

const char* tuffTypeset(const tuff::TypesetRequest& request, tuff::TypesetText& text) {
    tuff::FontStack fonts(request);
    if (!fonts.first().usable()) {
        return request.file.empty() ? "it is not installed, or cannot be read"
                                    : "it is no font, or it is damaged";
    }
    text.lineHeight = fonts.first().lineHeight();
    const auto set = [&](const std::u32string& line) { return tuff::typesetLine(line, fonts, text); };
    return std::ranges::all_of(request.lines, set) ? nullptr : "the text cannot be shaped";
}

void tuffListFonts(std::vector<std::string>& families) {
    const tuff::FontPattern outlined(FcPatternCreate());
    FcPatternAddBool(outlined.get(), FC_OUTLINE, FcTrue);
    const tuff::Released<FcObjectSet, FcObjectSetDestroy> wanted(FcObjectSetCreate());
    FcObjectSetAdd(wanted.get(), FC_FAMILY);
    const tuff::FontSet all(FcFontList(tuff::installedFonts(), outlined.get(), wanted.get()));
    for (FcPattern* font : tuff::fontsIn(all)) {
        FcChar8* name = nullptr;
        for (int i = 0; FcPatternGetString(font, FC_FAMILY, i, &name) == FcResultMatch; ++i) {
            families.emplace_back(reinterpret_cast<const char*>(name));
        }
    }
}
