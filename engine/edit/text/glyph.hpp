#pragma once

#include <cstddef>
#include <vector>

namespace tuff {

/// A letter as pixels. The pen lies on the baseline, and Y is up.
struct Glyph {
    struct Pixel {
        int x = 0;
        int y = 0;

        bool operator==(const Pixel&) const = default;
    };

    std::vector<Pixel> pixels;
    /// How far the pen then moves to the right.
    int advance = 0;
};

/// Characters that are drawn as one, such as a letter with its accents, or a ligature.
struct GlyphCluster {
    Glyph glyph;
    /// The characters' place in their line.
    std::size_t first = 0;
    std::size_t count = 1;
};

/// The clusters of a line, from left to right.
using GlyphLine = std::vector<GlyphCluster>;

} // namespace tuff
