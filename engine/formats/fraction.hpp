#pragma once

#include <algorithm>

namespace tuff {

/// From 0 to 1, whatever the number.
inline float asFraction(double value) {
    return value > 0 ? static_cast<float>(std::min(value, 1.0)) : 0;
}

} // namespace tuff
