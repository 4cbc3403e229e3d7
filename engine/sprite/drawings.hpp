#pragma once

#include "engine/sprite/options.hpp"

namespace tuff {

/// One frame of a file, or one cell of a sheet.
struct Drawing {
    Cutout cutout;
    /// Identifies the drawing, also after the file has gained frames or cells.
    int key = 0;
    /// The drawing's column and row, from 0. The frames of a file make one row.
    int column = 0;
    int row = 0;
    int milliseconds = 100;
};

inline constexpr int longestDrawingSide = 4096;

/// Takes away the background, cuts a sheet and shrinks, as the options ask. There is at least one drawing,
/// and one of them has a solid pixel.
Result<std::vector<Drawing>> drawingsOf(const PictureFile& file, const SpriteOptions& options,
                                        MaterialId material, Warnings& warnings);

/// The factor by which the options shrink a picture.
inline int shrinkageOf(const PictureFile& file, const SpriteOptions& options) {
    return options.shrink * (options.trueSize ? file.enlargement : 1);
}

} // namespace tuff
