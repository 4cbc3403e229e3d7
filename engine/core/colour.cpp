#include "engine/core/colour.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>

namespace tuff {

std::optional<Rgb> parseHexColour(std::string_view text) {
    if (text.starts_with('#')) {
        text.remove_prefix(1);
    }
    std::uint32_t value = 0;
    const char* end = text.data() + text.size();
    if ((text.size() != 3 && text.size() != 6) || std::from_chars(text.data(), end, value, 16).ptr != end) {
        return std::nullopt;
    }
    const auto channel = [&](int index) {
        return static_cast<std::uint8_t>(text.size() == 6 ? value >> (8 * index)
                                                          : (value >> (4 * index) & 15) * 17);
    };
    return Rgb{channel(2), channel(1), channel(0)};
}

std::string hexColour(Rgb colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b);
}

float linearLight(std::uint8_t channel) {
    static const auto table = [] {
        std::array<float, 256> values{};
        for (int i = 0; i < 256; ++i) {
            const double c = i / 255.0;
            values[i] = static_cast<float>(c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4));
        }
        return values;
    }();
    return table[channel];
}

Rgb colourFromHsv(double hue, double saturation, double value) {
    const auto channel = [&](double phase) {
        const double sector = std::fmod(phase + hue * 6, 6);
        const double dip = std::fmax(0, std::fmin(std::fmin(sector, 4 - sector), 1));
        return static_cast<std::uint8_t>(value * (1 - saturation * dip) * 255);
    };
    return {channel(5), channel(3), channel(1)};
}

} // namespace tuff
