#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tuff {

/// An sRGB colour.
struct Rgb {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;

    bool operator==(const Rgb&) const = default;
};

/// Reads RRGGBB or RGB in either case, with or without a leading '#'.
std::optional<Rgb> parseHexColour(std::string_view text);
/// "#rrggbb".
std::string hexColour(Rgb colour);

/// Linear light from 0 to 1 for one sRGB channel.
float linearLight(std::uint8_t channel);

/// Hue, saturation and value run from 0 to 1. Channels are truncated, not rounded.
Rgb colourFromHsv(double hue, double saturation, double value);

} // namespace tuff
