#include "engine/edit/text/fonts.hpp"

#include "engine/core/text.hpp"
#include "engine/platform/process.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace tuff {
namespace {

template <class Function>
Result<Function*> fontFunction(const char* name) {
    const Path module = modulePath("fonts");
    auto* const function = reinterpret_cast<Function*>(loadSymbol(module, name));
    if (!function) {
        return fail("installed fonts need {}, which cannot be loaded", utf8Of(module));
    }
    return function;
}

/// As fontconfig compares families.
std::string fontKeyOf(std::string_view name) {
    std::string key = asciiLower(name);
    std::erase(key, ' ');
    return key;
}

Result<std::string> installedFamily(const std::string& typed) {
    constexpr std::size_t longestName = 64;
    constexpr std::size_t mostOffered = 3;
    TUFF_TRY(names, fontNames());
    const std::string key = fontKeyOf(typed);
    if (const auto found = std::ranges::find(names, key, fontKeyOf); found != names.end()) {
        return *found;
    }
    std::vector<std::tuple<bool, std::size_t, std::string>> ranked;
    for (const std::string& name : names) {
        const std::string own = fontKeyOf(name);
        ranked.emplace_back(own.find(key) == std::string::npos,
                            editDistance(shortened(key, longestName), own), fmt::format("\"{}\"", name));
    }
    std::ranges::sort(ranked);
    std::vector<std::string> nearest(std::min(mostOffered, ranked.size()));
    for (std::size_t i = 0; i < nearest.size(); ++i) {
        nearest[i] = std::get<std::string>(ranked[i]);
    }
    return fail("no font is named \"{}\"; the nearest names for <font> are {}", shortened(typed, longestName),
                joinText(nearest, ", "));
}

} // namespace

Result<std::vector<std::string>> fontNames() {
    TUFF_TRY(list, fontFunction<ListFonts>("tuffListFonts"));
    std::vector<std::string> names;
    list(names);
    std::ranges::transform(names, names.begin(), cleanText);
    std::ranges::sort(names, {}, [](const std::string& name) { return std::pair(asciiLower(name), name); });
    names.erase(std::ranges::unique(names).begin(), names.end());
    std::erase(names, pixelFontName);
    names.emplace(names.begin(), pixelFontName);
    return names;
}

bool namesFontFile(std::string_view font) {
    const std::string lower = asciiLower(font);
    return lower.find_first_of("/\\") != std::string::npos ||
           std::ranges::any_of(std::array{".ttf", ".otf", ".ttc", ".woff", ".woff2", ".pfb", ".bdf", ".pcf"},
                               [&](const char* ending) { return lower.ends_with(ending); });
}

Result<TypesetText> typesetIn(const std::string& font, TypesetRequest request) {
    TUFF_TRY(typeset, fontFunction<Typeset>("tuffTypeset"));
    const bool fromFile = namesFontFile(font);
    TUFF_TRY(content, fromFile ? readFile(Path(font)) : Bytes());
    TUFF_TRY(family, fromFile || font.empty() ? std::string() : installedFamily(font));
    request.file = content;
    request.family = family;
    TypesetText text;
    if (const char* problem = fromFile && content.empty() ? "its file is empty" : typeset(request, text)) {
        return fail("the font \"{}\" cannot be used: {}", font.empty() ? "sans-serif" : font, problem);
    }
    return text;
}

} // namespace tuff
