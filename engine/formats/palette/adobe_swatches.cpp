#include "engine/core/oklab.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/palette/parsers.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <utf8.h>

#include <algorithm>
#include <cmath>

// Adobe's two lists of named colours. Their numbers are big-endian.
namespace tuff::palettes {
namespace {

template <class Number>
Number readBigEndian(ByteReader& reader) {
    auto bytes = reader.read<std::array<std::uint8_t, sizeof(Number)>>();
    std::ranges::reverse(bytes);
    return std::bit_cast<Number>(bytes);
}

/// `length` counts UTF-16 units, with the closing zero if there is one.
std::string readSwatchName(ByteReader& reader, std::uint64_t length) {
    ByteReader stored(reader.take(2 * length));
    std::u16string units(stored.remaining() / 2, 0);
    std::ranges::generate(units, [&] { return readBigEndian<char16_t>(stored); });
    try {
        return cleanText(utf8::utf16to8(units.substr(0, units.find(u'\0'))));
    } catch (const utf8::invalid_utf16&) {
        return std::string(replacementCharacter);
    }
}

Rgb colourOfFractions(Real3 fractions) {
    const auto byte = [](double fraction) {
        return static_cast<std::uint8_t>(std::lround(std::clamp(fraction, 0.0, 1.0) * 255));
    };
    return {byte(fractions.x), byte(fractions.y), byte(fractions.z)};
}

/// The files name no printer's profile, so the inks are taken as ideal.
Rgb colourOfInks(Real3 inks, double black) {
    return colourOfFractions((1.0 - inks) * (1 - black));
}

/// All three run from 0 to 1. `colourFromHsv` truncates, which would miss the colour that was picked.
Rgb colourOfHsb(Real3 hsb) {
    const Real3 pure = glm::clamp(glm::abs(glm::mod(hsb.x * 6 + Real3(0, 4, 2), 6.0) - 3.0) - 1.0, 0.0, 1.0);
    return colourOfFractions(hsb.z * glm::mix(Real3(1), pure, hsb.y));
}

/// CIELAB under D50, as Adobe's programs use it, with a lightness from 0 to 100.
Rgb colourOfLab(double lightness, double a, double b) {
    const auto expanded = [](double t) { return t > 6.0 / 29 ? t * t * t : (t - 4.0 / 29) * 108 / 841; };
    const double y = (lightness + 16) / 116;
    const Real3 xyz(0.96422 * expanded(y + a / 500), expanded(y), 0.82521 * expanded(y - b / 200));
    // The matrix includes Bradford's adaptation to sRGB's white.
    return fromLinearLight({glm::dot(xyz, {3.1338561, -1.6168667, -0.4906146}),
                            glm::dot(xyz, {-0.9787684, 1.9161415, 0.0334540}),
                            glm::dot(xyz, {0.0719453, -0.2289914, 1.4052427})});
}

Result<PaletteEntry> readExchangedSwatch(ByteReader block) {
    const std::string name = readSwatchName(block, readBigEndian<std::uint16_t>(block));
    const std::string model = asciiLower(block.text(4));
    std::array<double, 4> values{};
    const int channels = model == "cmyk" ? 4 : 3;
    std::generate_n(values.begin(), model == "gray" ? 1 : channels,
                    [&] { return readBigEndian<float>(block); });
    if (block.overrun() || !std::ranges::all_of(values, [](double value) { return std::isfinite(value); })) {
        return fail("is damaged");
    }
    const Real3 three(values[0], values[1], values[2]);
    if (model == "rgb " || model == "gray") {
        return PaletteEntry{name, colourOfFractions(model == "gray" ? Real3(three.x) : three)};
    }
    if (model == "cmyk") {
        return PaletteEntry{name, colourOfInks(three, values[3])};
    }
    if (model == "lab ") {
        // Adobe stores lightness up to 1, and some other programs up to 100.
        return PaletteEntry{name, colourOfLab(three.x > 1 ? three.x : three.x * 100, three.y, three.z)};
    }
    return fail("is not RGB, CMYK, Lab or grey");
}

Result<Rgb> readPhotoshopColour(ByteReader& reader) {
    enum Space { RedGreenBlue = 0, Hsb = 1, Cmyk = 2, Lab = 7, Grey = 8, WideCmyk = 9 };
    const int space = readBigEndian<std::uint16_t>(reader);
    std::array<std::uint16_t, 4> values{};
    std::ranges::generate(values, [&] { return readBigEndian<std::uint16_t>(reader); });
    const Real3 three(values[0], values[1], values[2]);
    switch (space) {
    case RedGreenBlue:
        // Photoshop multiplies a byte by 257, and some other programs by 256.
        return colourOfFractions(three /
                                 (((values[0] | values[1] | values[2]) & 0xFF) == 0 ? 65'280.0 : 65'535.0));
    case Hsb:
        return colourOfHsb(three / 65'535.0);
    case Cmyk:
        return colourOfInks(1.0 - three / 65'535.0, 1 - values[3] / 65'535.0);
    case Lab:
        return colourOfLab(three.x / 100, static_cast<std::int16_t>(values[1]) / 100.0,
                           static_cast<std::int16_t>(values[2]) / 100.0);
    case Grey:
        return colourOfInks(Real3(0), three.x / 10'000);
    case WideCmyk:
        return colourOfInks(three / 10'000.0, values[3] / 10'000.0);
    default:
        return fail("comes from a colour book, such as Pantone's, and has no values; save it as RGB");
    }
}

/// A list of version 2 has names.
Result<Entries> readPhotoshopList(ByteReader& reader) {
    const int version = readBigEndian<std::uint16_t>(reader);
    const std::size_t count = readBigEndian<std::uint16_t>(reader);
    if (version != 1 && version != 2) {
        return fail("the file does not start as Photoshop's swatches do");
    }
    Entries entries;
    while (entries.size() < count && !reader.overrun()) {
        const Result<Rgb> colour = readPhotoshopColour(reader);
        if (!colour) {
            return prefixed(colour.error(), "colour {} ", entries.size() + 1);
        }
        entries.push_back(
            {version == 2 ? readSwatchName(reader, readBigEndian<std::uint32_t>(reader)) : "", *colour});
    }
    if (reader.overrun()) {
        return fail("the file is cut short");
    }
    return entries;
}

} // namespace

Result<Entries> parseSwatchExchange(ByteView file) {
    constexpr int colourBlock = 1;
    ByteReader reader(file);
    reader.take(8);
    const auto promised = readBigEndian<std::uint32_t>(reader);
    Entries entries;
    // Some programs leave the blocks that start and end groups out of the count.
    for (std::uint64_t blocks = 0; entries.size() <= mostColours; ++blocks) {
        const int type = readBigEndian<std::uint16_t>(reader);
        const ByteReader block(reader.take(readBigEndian<std::uint32_t>(reader)));
        if (reader.overrun()) {
            return blocks < promised || type == colourBlock ? fail("the file is cut short")
                                                            : Result<Entries>(entries);
        }
        if (type == colourBlock) {
            const Result<PaletteEntry> entry = readExchangedSwatch(block);
            if (!entry) {
                return prefixed(entry.error(), "colour {} ", entries.size() + 1);
            }
            entries.push_back(*entry);
        }
    }
    return entries;
}

Result<Entries> parsePhotoshopSwatches(ByteView file) {
    ByteReader reader(file);
    TUFF_TRY(entries, readPhotoshopList(reader));
    // Photoshop writes the list twice: for programs that know only version 1, and then with names.
    const bool repeated = textOf(reader.rest()).starts_with(std::string_view("\0\2", 2));
    return repeated ? readPhotoshopList(reader) : std::move(entries);
}

} // namespace tuff::palettes
