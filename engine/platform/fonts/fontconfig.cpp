#include "engine/platform/fonts/installed_fonts.hpp"

#include <fontconfig/fontconfig.h>

#include <span>

namespace tuff {
namespace {

using FontPattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
using FontSet = std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)>;

FcConfig* isolatedConfiguration() {
    static const std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> own(FcInitLoadConfigAndFonts(),
                                                                           FcConfigDestroy);
    return own.get();
}

std::span<FcPattern*> fontsIn(const FontSet& set) {
    return set ? std::span(set->fonts, set->nfont) : std::span<FcPattern*>();
}

const FcChar8* fontconfigText(const std::string& text) {
    return reinterpret_cast<const FcChar8*>(text.c_str());
}

FontPattern patternFor(const FontStyle& style) {
    FontPattern pattern(FcPatternCreate(), FcPatternDestroy);
    FcPatternAddString(pattern.get(), FC_FAMILY,
                       fontconfigText(style.family.empty() ? "sans-serif" : style.family));
    FcPatternAddInteger(pattern.get(), FC_WEIGHT, FcWeightFromOpenType(style.weight));
    FcPatternAddInteger(pattern.get(), FC_SLANT, style.italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
    FcPatternAddBool(pattern.get(), FC_OUTLINE, FcTrue);
    return pattern;
}

std::optional<FontFile> fileOf(const FcPattern* font) {
    FcChar8* path = nullptr;
    int index = 0;
    FcBool outline = FcFalse;
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    FcPatternGetBool(font, FC_OUTLINE, 0, &outline);
    return outline != FcFalse && FcPatternGetString(font, FC_FILE, 0, &path) == FcResultMatch
               ? std::optional(FontFile{reinterpret_cast<const char*>(path), index})
               : std::nullopt;
}

} // namespace

struct FontSearch::System {
    /// Null for the shared one.
    FcConfig* configuration = nullptr;
    /// All fonts, nearest first. They are sorted when they are first needed.
    FontSet sorted{nullptr, FcFontSetDestroy};
};

FontSearch::FontSearch(FontStyle style, List list)
    : style_(std::move(style)), system_(std::make_shared<System>()) {
    system_->configuration = list == List::Isolated ? isolatedConfiguration() : nullptr;
}

std::vector<std::string> FontSearch::families() const {
    const FontPattern outlined(FcPatternCreate(), FcPatternDestroy);
    FcPatternAddBool(outlined.get(), FC_OUTLINE, FcTrue);
    const std::unique_ptr<FcObjectSet, decltype(&FcObjectSetDestroy)> wanted(FcObjectSetCreate(),
                                                                             FcObjectSetDestroy);
    FcObjectSetAdd(wanted.get(), FC_FAMILY);
    const FontSet all(FcFontList(system_->configuration, outlined.get(), wanted.get()), FcFontSetDestroy);
    std::vector<std::string> names;
    for (const FcPattern* font : fontsIn(all)) {
        FcChar8* name = nullptr;
        for (int i = 0; FcPatternGetString(font, FC_FAMILY, i, &name) == FcResultMatch; ++i) {
            names.emplace_back(reinterpret_cast<const char*>(name));
        }
    }
    return names;
}

std::optional<FontFile> FontSearch::inFamily() const {
    // The system's rules are left out, as they may put another family in its place.
    const FontPattern wanted = patternFor(style_);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    const FontPattern match(FcFontMatch(system_->configuration, wanted.get(), &result), FcPatternDestroy);
    FcChar8* name = nullptr;
    for (int i = 0; match && FcPatternGetString(match.get(), FC_FAMILY, i, &name) == FcResultMatch; ++i) {
        if (FcStrCmpIgnoreCase(name, fontconfigText(style_.family)) == 0) {
            return fileOf(match.get());
        }
    }
    return std::nullopt;
}

std::optional<FontFile> FontSearch::withCharacter(char32_t character,
                                                  const std::function<bool(const FontFile&)>& usable) const {
    if (!system_->sorted) {
        const FontPattern wanted = patternFor(style_);
        FcConfigSubstitute(system_->configuration, wanted.get(), FcMatchPattern);
        FcDefaultSubstitute(wanted.get());
        FcResult result{};
        system_->sorted.reset(FcFontSort(system_->configuration, wanted.get(), FcFalse, nullptr, &result));
    }
    for (const FcPattern* font : fontsIn(system_->sorted)) {
        FcCharSet* characters = nullptr;
        if (FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
            FcCharSetHasChar(characters, character) != FcFalse) {
            if (std::optional<FontFile> file = fileOf(font); file && usable(*file)) {
                return file;
            }
        }
    }
    return std::nullopt;
}

} // namespace tuff
