#include "engine/platform/file_names.hpp"

#include "engine/core/text.hpp"

#include <utf8.h>

#include <algorithm>
#include <array>

namespace tuff {
namespace {

/// A run of Unicode's capitals, whose small letters lie `shift` further on. With a shift of 1 they alternate.
struct CapitalRun {
    char32_t first;
    char32_t last;
    int shift;
};

// Latin, Greek, Cyrillic, Armenian and the wide forms. The system's own tables would depend on the locale.
constexpr std::array<CapitalRun, 27> capitalRuns{
    {{'A', 'Z', 32},      {0xC0, 0xD6, 32},    {0xD8, 0xDE, 32},     {0x100, 0x12E, 1},  {0x132, 0x136, 1},
     {0x139, 0x147, 1},   {0x14A, 0x176, 1},   {0x178, 0x178, -121}, {0x179, 0x17D, 1},  {0x1A0, 0x1A4, 1},
     {0x1AF, 0x1AF, 1},   {0x1CD, 0x1DB, 1},   {0x1F8, 0x21E, 1},    {0x386, 0x386, 38}, {0x388, 0x38A, 37},
     {0x38C, 0x38C, 64},  {0x38E, 0x38F, 63},  {0x391, 0x3AB, 32},   {0x400, 0x40F, 80}, {0x410, 0x42F, 32},
     {0x460, 0x480, 1},   {0x48A, 0x4BE, 1},   {0x4D0, 0x52E, 1},    {0x531, 0x556, 48}, {0x1E00, 0x1E94, 1},
     {0x1EA0, 0x1EFE, 1}, {0xFF21, 0xFF3A, 32}}};

} // namespace

char32_t smallLetterOf(char32_t letter) {
    for (const CapitalRun& run : capitalRuns) {
        if (letter >= run.first && letter <= run.last && (run.shift != 1 || (letter - run.first) % 2 == 0)) {
            return letter + run.shift;
        }
    }
    return letter;
}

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
