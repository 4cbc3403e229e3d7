#include "ui/panels/text/fonts.hpp"

#include "engine/platform/files.hpp"
#include "ui/panels/imgui_compat.hpp"
#include "ui/panels/theme.hpp"

#include <fontconfig/fontconfig.h>
#include <imgui_internal.h>

#include <cmath>
#include <map>
#include <memory>
#include <optional>

namespace tuff {
namespace {

constexpr std::array<ImWchar, 7> commonRanges{0x20, 0x17F, 0x2013, 0x2026, 0x2190, 0x2193, 0};
/// ImGui sizes a font by its line, which in Inter is this many ems.
constexpr float lineHeight = 1.21F;

struct FontFile {
    std::string path;
    int index = 0;

    std::strong_ordering operator<=>(const FontFile&) const = default;
};

using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;

/// The installed font that best matches a fontconfig query. If `character` is not 0, the font must have it.
std::optional<FontFile> findFont(const std::string& query, ImWchar character = 0) {
    const std::string text = query + ":scalable=true:color=false:variable=false" +
                             (character == 0 ? "" : fmt::format(":charset={:x}", character));
    const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(text.c_str())), FcPatternDestroy);
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    const Pattern found(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
    FcChar8* path = nullptr;
    FcCharSet* characters = nullptr;
    int index = 0;
    if (!found || FcPatternGetString(found.get(), FC_FILE, 0, &path) != FcResultMatch ||
        FcPatternGetCharSet(found.get(), FC_CHARSET, 0, &characters) != FcResultMatch ||
        (character != 0 && FcCharSetHasChar(characters, character) == FcFalse)) {
        return std::nullopt;
    }
    FcPatternGetInteger(found.get(), FC_INDEX, 0, &index);
    const FontFile file{reinterpret_cast<const char*>(path), index & 0xFFFF};
    // ImGui aborts on a file that it cannot parse.
    const std::string extension = extensionOf(file.path);
    return extension == ".ttf" || extension == ".otf" || extension == ".ttc" ? std::optional(file)
                                                                             : std::nullopt;
}

ImFont* addFont(const std::optional<FontFile>& file, float size, const ImWchar* ranges, bool merge = false) {
    ImFontConfig config;
    config.SizePixels = size;
    config.MergeMode = merge;
    config.OversampleH = 2;
    // Light text on a dark ground looks thin without it.
    config.RasterizerMultiply = 1.15F;
    config.FontNo = file ? file->index : 0;
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    return file ? atlas.AddFontFromFileTTF(file->path.c_str(), size, &config, ranges)
                : atlas.AddFontDefault(&config);
}

/// Calls `visit` for each character that `commonRanges` lacks.
template <class Visit>
void forEachRareCharacter(std::string_view text, Visit visit) {
    while (!text.empty()) {
        unsigned int character = 0;
        text.remove_prefix(std::clamp<std::size_t>(
            ImTextCharFromUtf8(&character, text.data(), text.data() + text.size()), 1, text.size()));
        if (character > commonRanges[1] && (character < commonRanges[2] || character > commonRanges[3]) &&
            (character < commonRanges[4] || character > commonRanges[5])) {
            visit(static_cast<ImWchar>(character));
        }
    }
}

} // namespace

bool Fonts::needsShaping(std::string_view text) {
    bool found = false;
    forEachRareCharacter(text, [&](ImWchar) { found = true; });
    return found;
}

void Fonts::require(std::string_view text) {
    forEachRareCharacter(text,
                         [this](ImWchar character) { stale_ = extra_.insert(character).second || stale_; });
}

bool Fonts::rebuild(double pixelRatio) {
    if (!std::exchange(stale_, false) && pixelRatio == pixelRatio_) {
        return false;
    }
    pixelRatio_ = pixelRatio;
    const float scale = compat::clearFonts(pixelRatio);
    ranges_.clear();

    const float size = std::round(theme::fontSize * lineHeight * scale);
    addFont(findFont(theme::fontFamily), size, commonRanges.data());
    addFallbacks(size);
    heading_ = addFont(findFont(fmt::format("{}:weight=180", theme::fontFamily)), size, commonRanges.data());
    return true;
}

const ImWchar* Fonts::keepRanges(const std::set<ImWchar>& characters) {
    std::vector<ImWchar>& ranges = ranges_.emplace_back();
    for (const ImWchar character : characters) {
        ranges.insert(ranges.end(), {character, character});
    }
    ranges.push_back(0);
    return ranges.data();
}

void Fonts::addFallbacks(float size) {
    std::map<FontFile, std::set<ImWchar>> byFont;
    for (const ImWchar character : extra_) {
        if (const std::optional<FontFile> file = findFont(theme::fontFamily, character)) {
            byFont[*file].insert(character);
        }
    }
    for (const auto& [file, characters] : byFont) {
        addFont(file, size, keepRanges(characters), true);
    }
}

} // namespace tuff
