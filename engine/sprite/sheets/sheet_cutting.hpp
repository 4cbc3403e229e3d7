#pragma once

#include "engine/core/error.hpp"
#include "engine/sprite/cutout.hpp"

namespace tuff {

struct SheetCell {
    /// The cell's pixels, as a box of depth 1.
    Box box;
    /// The cell's column and row, from 0 and in reading order.
    int column = 0;
    int row = 0;
};

/// Even cells, which start `margin` pixels from the top left.
struct SheetGrid {
    glm::ivec2 cell{1};
    int margin = 0;
    int spacing = 0;

    /// The columns and rows of whole cells.
    glm::ivec2 countIn(const Cutout& sheet) const {
        return (glm::ivec2(sheet.width, sheet.height) - margin + spacing) / (cell + spacing);
    }
    bool operator==(const SheetGrid&) const = default;
};

inline constexpr std::size_t mostSheetCells = 1 << 16;

/// Reads "16x24", or "16" for a square.
Result<glm::ivec2> parseCellSize(std::string_view text);

/// The whole cells of a grid, empty ones too.
Result<std::vector<SheetCell>> cutByGrid(const Cutout& sheet, const SheetGrid& grid);

/// Cuts along rows and columns of at least `narrowest` transparent pixels. Each cell is tight around its
/// sprite.
Result<std::vector<SheetCell>> cutByGaps(const Cutout& sheet, int narrowest);

} // namespace tuff
