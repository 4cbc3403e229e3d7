#pragma once

#include "engine/image/image.hpp"
#include "engine/mesh/flat/face_plane.hpp"

namespace tuff {

/// One island of an atlas: the texels of a flat region, or a swatch of one colour.
struct Chart {
    /// The cells of the region, or one cell.
    Rect bounds{Int2(0), Int2(1)};
    /// Empty for a swatch.
    std::span<const FaceRun> runs;
    Rgb colour;
    /// How much of its colours it gives off, from 0 to 1.
    float glow = 0;

    /// Swaps u and v if need be, as a chart is stored with its long side along u.
    Int2 oriented(Int2 point) const {
        return bounds.size().y > bounds.size().x ? Int2(point.y, point.x) : point;
    }
    Int2 size() const { return oriented(bounds.size()); }

    bool looksLike(const Chart& other) const;
    /// Equal for charts that look alike.
    std::uint64_t hash() const;
};

/// A colour as baked occlusion leaves it. `openness` runs from 0 (dark) to 1.
Rgb shaded(Rgb colour, float openness);

/// Paints a chart with `texels` to a cell's edge, and spreads its colours `padding` texels outwards, into its
/// holes too. `corner` is the lowest corner of the padding.
void paintChart(const Chart& chart, int texels, int padding, Int2 corner, Image& page);

} // namespace tuff
