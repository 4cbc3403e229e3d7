#pragma once

#include <cmath>
#include <compare>
#include <cstdint>

namespace tuff {

/// A physical length. Whole micrometres keep placement exact.
struct Length {
    std::int64_t micrometres = 0;

    /// Rounds halves away from zero.
    static Length fromMetres(double metres) { return {std::llround(metres * 1e6)}; }
    double metres() const { return static_cast<double>(micrometres) / 1e6; }

    std::strong_ordering operator<=>(const Length&) const = default;
};

inline constexpr Length defaultVoxelSize{100'000};
inline constexpr Length smallestVoxelSize{2};
inline constexpr Length largestVoxelSize{1'000'000'000};

} // namespace tuff
