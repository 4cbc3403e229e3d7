#pragma once

#include "engine/image/picture.hpp"
#include "engine/sprite/sheets/sheet_cutting.hpp"

namespace tuff {

/// What a picture seems to hold, if that is more than one drawing.
struct SheetGuess {
    enum class Kind {
        /// Unlike drawings, such as a game's items.
        Things,
        Frames,
        /// One figure from four sides.
        Character,
        Tiles,
    };

    Kind kind = Kind::Things;
    SheetGrid grid;
    /// Its columns and rows.
    glm::ivec2 count{1};
    /// The drawings are apart only once the colour of the corners is taken away.
    bool onBackground = false;
    /// The drawings lie apart. Without that sign, the picture may also be one texture with a pattern.
    bool apart = false;

    bool operator==(const SheetGuess&) const = default;
};

/// Nothing for a single drawing, an animated file, or a picture that is too large to tell at once.
std::optional<SheetGuess> guessSheet(const Picture& picture, std::optional<Rgb> background, int enlargement);

/// Such as "3 frames of 29 × 29".
std::string describeSheet(const SheetGuess& guess);

} // namespace tuff
