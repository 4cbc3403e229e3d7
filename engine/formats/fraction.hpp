#pragma once

#include <algorithm>

namespace tuff {

/// Clamps a number to the range from 0 to 1. NaN gives 0.
inline float asFraction(double value) {
    return value > 0 ? static_cast<float>(std::min(value, 1.0)) : 0;
}

} // namespace tuff
