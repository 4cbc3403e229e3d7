#pragma once

#include "engine/core/progress.hpp"
#include "engine/volume/selection.hpp"

#include <vector>

namespace tuff {

enum class SweepProfile { Round, Square, Flat };

struct SweepStyle {
    SweepProfile profile = SweepProfile::Round;
    /// The width in cells at each end. It changes evenly between them.
    int startSize = 1;
    int endSize = 1;
    /// Only a tube's wall, with open ends. A flat profile has no inside.
    bool hollow = false;
    /// Of that wall, or of a flat profile, which grows downwards from the line.
    int thickness = 1;
    /// One step along an axis. Square and flat profiles stay level across it.
    Int3 up{0, 1, 0};
};

/// The cells that a profile passes through along a polyline, such as `curveThrough` gives. They have no gaps
/// at any size, and the ends are cut square. A line that ends where it starts is a ring.
/// Fails if that would be too much work.
Result<Selection> sweptAlong(const std::vector<Real3>& line, const SweepStyle& style, Progress& progress);

} // namespace tuff
