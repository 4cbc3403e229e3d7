#include "engine/edit/text/font_module.hpp"

#include "app/fonts/font_face.hpp"
#include "engine/platform/fonts/installed_fonts.hpp"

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

/// Joiners, marks of direction and variation selectors, which need no glyph.
bool isInvisible(char32_t character) {
    return (character >= 0x200B && character <= 0x200F) || (character >= 0x202A && character <= 0x202E) ||
           (character >= 0x2060 && character <= 0x2069) || (character >= 0xFE00 && character <= 0xFE0F);
}

/// The face that was asked for, and others for what that lacks. They are opened as they are needed.
class FontStack {
public:
    explicit FontStack(const TypesetRequest& request)
        : request_(request),
          search_({request.family, request.bold ? 700 : 400, request.italic}, FontSearch::List::Isolated) {
        FT_Library library = nullptr;
        FT_Init_FreeType(&library);
        library_.reset(library);
        if (!request.file.empty()) {
            FT_Face face = nullptr;
            FT_New_Memory_Face(library, request.file.data(), static_cast<FT_Long>(request.file.size()), 0,
                               &face);
            faces_.emplace_back(face, request);
        } else if (!request.family.empty()) {
            open(search_.inFamily());
        } else if (!fallbackFor(U'H')) {
            open(std::nullopt);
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
    const FontFace& open(const std::optional<FontFile>& file) {
        FT_Face face = nullptr;
        if (file) {
            FT_New_Face(library_.get(), file->path.c_str(), file->index, &face);
        }
        return faces_.emplace_back(face, request_);
    }

    const FontFace* fallbackFor(char32_t character) {
        const std::optional<FontFile> found = search_.withCharacter(character, [&](const FontFile& file) {
            const FontFace*& face = opened_[file];
            face = face ? face : &open(file);
            return face->has(character);
        });
        return found ? opened_[*found] : nullptr;
    }

    const TypesetRequest& request_;
    FontSearch search_;
    Released<FT_LibraryRec_, FT_Done_FreeType> library_;
    std::deque<FontFace> faces_;
    std::map<FontFile, const FontFace*> opened_;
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
    families = tuff::FontSearch({}, tuff::FontSearch::List::Isolated).families();
}
