#pragma once

#include "engine/core/colour.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace tuff {

/// Interpolates two colours in sRGB, with halves rounded up. `amount` runs from 0 to 1.
inline Rgb mixed(Rgb from, Rgb to, float amount) {
    const auto channel = [amount](float start, float end) {
        return static_cast<std::uint8_t>(std::round(start + amount * (end - start)));
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b)};
}

/// Colours that are evenly spaced from 0 to 1, and the steps between them.
class Ramp {
public:
    explicit Ramp(std::span<const Rgb> colours) {
        for (int i = 0; i < stepCount && !colours.empty(); ++i) {
            const std::size_t last = colours.size() - 1;
            const float place = static_cast<float>(last * i) / (stepCount - 1);
            const auto before = static_cast<std::size_t>(place);
            steps_[i] =
                mixed(colours[before], colours[std::min(before + 1, last)], place - std::floor(place));
        }
    }

    Rgb operator()(float place) const {
        return steps_[static_cast<int>(std::clamp(place * stepCount, 0.0F, stepCount - 1.0F))];
    }

private:
    /// Few steps let faces merge, and chunks pack tightly.
    static constexpr int stepCount = 32;

    std::array<Rgb, stepCount> steps_{};
};

} // namespace tuff
