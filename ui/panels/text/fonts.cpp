#include "ui/panels/text/fonts.hpp"

#include "engine/platform/fonts/installed_fonts.hpp"
#include "engine/platform/process.hpp"
#include "ui/panels/imgui_compat.hpp"
#include "ui/panels/theme.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

namespace tuff {
namespace {

constexpr std::array<ImWchar, 7> commonRanges{0x20, 0x17F, 0x2013, 0x2026, 0x2190, 0x2193, 0};
/// ImGui sizes a font by its line, which in Inter is this many ems.
constexpr float lineHeight = 1.21F;

/// ImGui aborts on a file that it cannot parse.
bool suitsImGui(const FontFile& file) {
    return std::ranges::count(std::array{".ttf", ".otf", ".ttc"}, extensionOf(file.path)) > 0;
}

FontSearch searchForPanels(int weight) {
    return {{theme::fontFamily, weight}, FontSearch::List::Shared};
}

/// The theme's font as the package has brought it, or as it is installed, or else the system's own.
std::optional<FontFile> panelFontFile(const char* style, int weight) {
    const Path brought =
        installedFolder() / "share" / "tuff" / "fonts" / fmt::format("{}-{}.otf", theme::fontFamily, style);
    if (isFile(brought)) {
        return FontFile{utf8Of(brought)};
    }
    const FontSearch search = searchForPanels(weight);
    const std::optional<FontFile> installed = search.inFamily();
    return installed && suitsImGui(*installed) ? installed : search.withCharacter(U'H', suitsImGui);
}

ImFont* addFont(const std::optional<FontFile>& file, float size, const ImWchar* ranges, bool merge = false) {
    ImFontConfig config;
    config.SizePixels = size;
    config.MergeMode = merge;
    config.OversampleH = 2;
    // Light text on a dark ground looks thin without it.
    config.RasterizerMultiply = 1.15F;
    config.FontNo = file ? file->index & 0xFFFF : 0;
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
    addFont(panelFontFile("Regular", 400), size, commonRanges.data());
    addFallbacks(size);
    heading_ = addFont(panelFontFile("SemiBold", 600), size, commonRanges.data());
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
    const FontSearch search = searchForPanels(400);
    std::map<FontFile, std::set<ImWchar>> byFont;
    for (const ImWchar character : extra_) {
        if (const std::optional<FontFile> file = search.withCharacter(character, suitsImGui)) {
            byFont[*file].insert(character);
        }
    }
    for (const auto& [file, characters] : byFont) {
        addFont(file, size, keepRanges(characters), true);
    }
}

} // namespace tuff
