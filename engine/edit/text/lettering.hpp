#pragma once

#include "engine/core/progress.hpp"
#include "engine/edit/text/fonts.hpp"
#include "engine/volume/volume.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tuff {

enum class LineAlignment { Left, Centre, Right };

/// Lengths are in voxels.
struct LetteringStyle {
    /// As `typesetIn` takes it, or the pixel font's name.
    std::string font{pixelFontName};
    /// The height of a capital letter. The pixel font takes the nearest multiple of its own.
    std::optional<int> size;
    bool bold = false;
    bool italic = false;
    LineAlignment align = LineAlignment::Centre;
    /// These are added to the font's own.
    int letterSpacing = 0;
    int lineSpacing = 0;
    int depth = 1;

    bool usesPixelFont() const;
    /// The height that capitals get.
    int capitalHeight() const;
};

/// Splits text at each line break, and at each \n that is typed as two characters. \\n stays as \n.
std::vector<std::string> letteringLinesOf(std::string_view text);

/// Text as voxels that read from +Z, with the lowest corner of their box at the origin. Warns of characters
/// that no font has. Fails if there is nothing to draw, or too much.
Result<Volume> lettering(std::string_view text, const LetteringStyle& style, Voxel voxel, Warnings& warnings,
                         Progress& progress);

} // namespace tuff
