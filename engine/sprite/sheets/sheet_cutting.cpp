#include "engine/sprite/sheets/sheet_cutting.hpp"

#include "engine/core/text.hpp"

namespace tuff {
namespace {

/// The parts of a box between its gaps: from the left for axis 0, and from the top for axis 1.
std::vector<Box> bandsOf(const Cutout& sheet, const Box& box, int axis, int narrowest) {
    std::vector<Box> bands;
    for (int line = box.min[axis]; line < box.max[axis]; ++line) {
        Box drawn;
        forEachCell(box.slab(axis, line, line + 1), [&](Int3 pixel) {
            drawn = sheet.at(pixel.x, pixel.y).solid() ? drawn.joined({pixel, pixel + 1}) : drawn;
        });
        if (!drawn.empty() && (bands.empty() || line - bands.back().max[axis] >= narrowest)) {
            bands.push_back(drawn);
        } else if (!drawn.empty()) {
            bands.back() = bands.back().joined(drawn);
        }
    }
    if (axis == 1) {
        std::ranges::reverse(bands);
    }
    return bands;
}

/// Cuts across and along in turn, until a cut finds no gap.
void cutFurther(const Cutout& sheet, const Box& box, int cuts, int narrowest, std::vector<Box>& found) {
    constexpr int mostCuts = 8;
    const std::vector<Box> bands = bandsOf(sheet, box, cuts % 2, narrowest);
    for (const Box& band : bands) {
        if (bands.size() == 1 || cuts == mostCuts) {
            found.push_back(band);
        } else if (found.size() <= mostSheetCells) {
            cutFurther(sheet, band, cuts + 1, narrowest, found);
        }
    }
}

} // namespace

Result<glm::ivec2> parseCellSize(std::string_view text) {
    const std::vector<std::string_view> numbers = splitText(text, "xX×*, ");
    const auto number = [](std::string_view digits) { return parseNumber<int>(digits).value_or(0); };
    const glm::ivec2 size = numbers.empty() || numbers.size() > 2
                                ? glm::ivec2(0)
                                : glm::ivec2(number(numbers.front()), number(numbers.back()));
    if (size.x < 1 || size.y < 1) {
        return failUsage("<cell> cannot be \"{}\"; it takes auto, or a size such as 16x16", cleanText(text));
    }
    return size;
}

Result<std::vector<SheetCell>> cutByGrid(const Cutout& sheet, const SheetGrid& grid) {
    const glm::ivec2 size = grid.cell;
    const int margin = grid.margin;
    const glm::ivec2 room = glm::ivec2(sheet.width, sheet.height) - margin;
    if (size.x > room.x || size.y > room.y) {
        return fail("no cell of {} × {} fits a picture of {} × {}{}", size.x, size.y, sheet.width,
                    sheet.height, margin > 0 ? " with that margin" : "");
    }
    const glm::ivec2 count = grid.countIn(sheet);
    if (1.0 * count.x * count.y > mostSheetCells) {
        return fail("that makes more than {}; give a larger <cell>", countOf(mostSheetCells, "cell"));
    }
    std::vector<SheetCell> cells;
    forEachCell({Int3(0), Int3(count, 1)}, [&](Int3 place) {
        const glm::ivec2 corner = margin + glm::ivec2(place) * (size + grid.spacing);
        const Int3 lowest(corner.x, sheet.height - corner.y - size.y, 0);
        cells.push_back({{lowest, lowest + Int3(size, 1)}, place.x, place.y});
    });
    return cells;
}

Result<std::vector<SheetCell>> cutByGaps(const Cutout& sheet, int narrowest) {
    std::vector<SheetCell> cells;
    int row = 0;
    for (const Box& band : bandsOf(sheet, {Int3(0), {sheet.width, sheet.height, 1}}, 1, narrowest)) {
        std::vector<Box> sprites;
        cutFurther(sheet, band, 0, narrowest, sprites);
        for (int column = 0; column < std::ssize(sprites); ++column) {
            cells.push_back({sprites[column], column, row});
        }
        if (cells.size() > mostSheetCells) {
            return fail("the gaps make more than {}; ask for wider ones with <spacing>",
                        countOf(mostSheetCells, "part"));
        }
        ++row;
    }
    return cells;
}

} // namespace tuff
