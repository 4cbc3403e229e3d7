#include "engine/platform/file_names.hpp"

#include "engine/core/letter_case.hpp"
#include "engine/core/text.hpp"

#include <utf8.h>

#include <algorithm>
#include <array>

namespace tuff {

bool isDeviceName(std::string_view name) {
    std::string stem = asciiLower(name.substr(0, name.find('.')));
    stem.erase(stem.find_last_not_of(' ') + 1);
    if (stem.starts_with("com") || stem.starts_with("lpt")) {
        const std::string number = stem.substr(3);
        return (number.size() == 1 && parseNumber<int>(number)) || number == "¹" || number == "²" ||
               number == "³";
    }
    return std::ranges::count(std::array{"con", "prn", "aux", "nul", "conin$", "conout$"}, stem) > 0;
}

std::string portableStem(std::string_view text) {
    constexpr std::string_view forbidden = "/\\:*?\"<>|. ";
    std::string stem = cleanText(text);
    std::ranges::replace_if(
        stem, [&](char letter) { return forbidden.find(letter) != std::string_view::npos; }, '_');
    return stem.empty() || isDeviceName(stem) ? stem + "_" : stem;
}

std::string caseKeyOf(std::string_view name) {
    std::u32string letters = utf8::utf8to32(cleanText(name));
    std::ranges::transform(letters, letters.begin(), smallLetterOf);
    return utf8::utf32to8(letters);
}

} // namespace tuff
