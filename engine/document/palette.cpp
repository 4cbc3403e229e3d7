#include "engine/document/palette.hpp"

#include "engine/core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tuff {
namespace {

struct Ramp {
    const char* name;
    double hueDegrees;
    double saturation;
};

constexpr int rampLength = 15;
constexpr std::array<Ramp, 16> ramps{{{"Grey", 0, 0},
                                      {"Slate", 218, 0.26},
                                      {"Taupe", 30, 0.24},
                                      {"Wood", 26, 0.58},
                                      {"Clay", 14, 0.52},
                                      {"Red", 357, 0.82},
                                      {"Orange", 24, 0.88},
                                      {"Gold", 45, 0.86},
                                      {"Olive", 72, 0.66},
                                      {"Leaf", 105, 0.68},
                                      {"Jade", 155, 0.72},
                                      {"Teal", 186, 0.76},
                                      {"Sky", 208, 0.76},
                                      {"Indigo", 234, 0.62},
                                      {"Violet", 274, 0.62},
                                      {"Rose", 330, 0.66}}};

/// From a deep shade through the full colour to a pale tint.
Rgb rampColour(const Ramp& ramp, int step) {
    const double along = step / (rampLength - 1.0);
    if (ramp.saturation == 0) {
        return colourFromHsv(0, 0, along);
    }
    const double value = 0.16 + 0.84 * std::min(1.0, along * (0.9 + ramp.saturation * 0.6));
    const double paleness = std::max(0.0, along - 0.5) * 1.7;
    return colourFromHsv(ramp.hueDegrees / 360, ramp.saturation * (1 - paleness), value);
}

Palette makeStandardPalette() {
    Palette palette;
    std::iota(palette.order.begin(), palette.order.end(), MaterialId{1});
    constexpr std::array names{"Stone", "Dirt", "Grass", "Water"};
    for (int id = 1; id <= rampLength; ++id) {
        palette.entries[id] = {id <= std::ssize(names) ? names[id - 1] : "", polyphaseColour(id)};
    }
    int id = rampLength;
    for (const Ramp& ramp : ramps) {
        for (int step = 0; step < rampLength; ++step) {
            palette.entries[++id] = {fmt::format("{} {}", ramp.name, step + 1), rampColour(ramp, step)};
        }
    }
    return palette;
}

} // namespace

bool Surface::valid() const {
    return std::ranges::all_of(std::array{roughness, metalness, emission, transparency, absorption, cloud},
                               [](float value) { return value >= 0 && value <= 1; }) &&
           glowPower >= 0 && glowPower <= highestGlowPower && refraction >= 1 &&
           refraction <= highestRefraction;
}

float Surface::glow() const {
    // Linear between whole steps, as the last bits of std::exp2 differ between systems.
    const float steps = std::floor(glowPower);
    return std::ldexp(emission * (1 + (glowPower - steps)), static_cast<int>(steps));
}

float Surface::glowShare() const {
    return std::min(glow(), 1.0F);
}

bool PaletteEntry::isLiquid() const {
    return liquid.value_or(asciiLower(name) == "water" || asciiLower(name) == "lava");
}

void PaletteEntry::setLiquid(bool wanted) {
    liquid.reset();
    if (isLiquid() != wanted) {
        liquid = wanted;
    }
}

const Palette& Palette::standard() {
    static const Palette palette = makeStandardPalette();
    return palette;
}

std::vector<PaletteEntry> Palette::listed() const {
    std::vector<PaletteEntry> list;
    for (const MaterialId id : order) {
        if (!entries[id].blank) {
            list.push_back(entries[id]);
        }
    }
    return list;
}

MaterialSet Palette::transparentMaterials() const {
    MaterialSet set;
    for (int id = 1; id <= size; ++id) {
        set[id] = entries[id].surface.transparency > 0;
    }
    return set;
}

MaterialSet Palette::liquidMaterials() const {
    MaterialSet set;
    for (int id = 1; id <= size; ++id) {
        set[id] = entries[id].isLiquid();
    }
    return set;
}

bool Palette::valid() const {
    MaterialSet shown;
    for (const MaterialId id : order) {
        shown.set(id);
    }
    return !shown[0] && shown.count() == size && defaultMaterial != 0 &&
           std::ranges::all_of(entries, &Surface::valid, &PaletteEntry::surface);
}

Rgb polyphaseColour(int id) {
    constexpr std::array<Rgb, 8> named{{{},
                                        {204, 204, 204},
                                        {153, 102, 51},
                                        {51, 204, 51},
                                        {51, 102, 204},
                                        {204, 51, 51},
                                        {204, 204, 51},
                                        {102, 102, 102}}};
    return id < std::ssize(named) ? named[id] : colourFromHsv(std::fmod(id * 0.618033988749895, 1), 0.7, 0.9);
}

} // namespace tuff
