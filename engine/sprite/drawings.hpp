#pragma once

#include "engine/sprite/options.hpp"

namespace tuff {

/// One frame of a file, one cell of a sheet, or one layer.
struct Drawing {
    SpriteArt art;
    /// Says where in its file the drawing is, whatever the options take of that.
    int key = 0;
    /// The drawing's column and row, from 0. The frames of a file make one row.
    int column = 0;
    int row = 0;
    int milliseconds = 100;
    /// The name that its file gives it, if any.
    std::string name;
    /// Its pixels in the picture, before any shrinking, with y from the bottom.
    Box box;
};

inline constexpr int longestDrawingSide = 4096;

/// Takes away the background, cuts a sheet or parts the layers, and shrinks, as the options ask. There is at
/// least one drawing, and one of them has a solid pixel. `sources` are those that `settleSprite` leaves.
Result<std::vector<Drawing>> drawingsOf(const SpriteSources& sources, const SpriteOptions& options,
                                        MaterialId material, Warnings& warnings, const Progress& progress);

/// The factor by which the options shrink a picture.
inline int shrinkageOf(const PictureFile& file, const SpriteOptions& options) {
    return options.shrink * (options.trueSize ? file.enlargement : 1);
}

} // namespace tuff
