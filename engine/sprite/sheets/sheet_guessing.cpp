#include "engine/sprite/sheets/sheet_guessing.hpp"

#include "engine/core/text.hpp"
#include "engine/sprite/sheets/grid_finding.hpp"
#include "engine/sprite/sheets/likeness.hpp"
#include "engine/sprite/sheets/view_guessing.hpp"
#include "engine/sprite/tidying.hpp"

namespace tuff {
namespace {

SheetCells cellsOfGrid(const Cutout& sheet, const SheetGrid& grid) {
    const std::vector<SheetCell> found = cutByGrid(sheet, grid).value_or(std::vector<SheetCell>());
    const glm::ivec2 count = found.empty() ? glm::ivec2(0) : grid.countIn(sheet);
    SheetCells cells(count.x, count.y);
    for (const SheetCell& cell : found) {
        cells(cell.column, cell.row) = partOf(sheet, cell.box);
    }
    return cells;
}

/// Whether the next drawing is mostly much like the one before.
bool looksAnimated(const std::vector<Cutout>& drawings) {
    std::size_t alike = 0;
    for (std::size_t i = 1; i < drawings.size(); ++i) {
        alike += haveLikeColours(drawings[i - 1], drawings[i]) &&
                         meanMismatchOf(drawings[i - 1], drawings[i]) < 0.66
                     ? 1
                     : 0;
    }
    return 4 * alike >= 3 * (drawings.size() - 1);
}

SheetGuess::Kind kindOfSprites(const SheetCells& cells) {
    std::vector<Cutout> drawings;
    std::ranges::copy_if(cells.values, std::back_inserter(drawings),
                         [](const Cutout& cell) { return solidCountOf(cell) > 0; });
    // A tile may have rounded corners.
    const auto full = std::ranges::count_if(drawings, [](const Cutout& cell) {
        return 10 * solidCountOf(cell) > 9 * cell.values.size() &&
               boundsOf(cell).size() == Int3(cell.width, cell.height, 1);
    });
    if (full > 1 && 5 * full > std::ssize(drawings)) {
        return SheetGuess::Kind::Tiles;
    }
    if (showsFourViews(cells)) {
        return SheetGuess::Kind::Character;
    }
    return looksAnimated(drawings) ? SheetGuess::Kind::Frames : SheetGuess::Kind::Things;
}

} // namespace

std::optional<SheetGuess> guessSheet(const Picture& picture, std::optional<Rgb> background, int enlargement) {
    constexpr std::size_t mostLookedAt = 1 << 22;
    constexpr int usualSpriteSide = 16;
    const Image& image = picture.frames.front().image;
    if (picture.frames.size() > 1 || image.pixels.size() > mostLookedAt ||
        std::max(image.width, image.height) <= usualSpriteSide) {
        return std::nullopt;
    }
    const Cutout whole = cutOut(image, {}, 1);
    // A texture's corner has some colour too, but little of it.
    if (background &&
        5 * std::ranges::count(image.pixels, *background, &Pixel::colour) < std::ssize(image.pixels)) {
        background.reset();
    }
    const Cutout drawn = background ? cutOut(image, {.background = background}, 1) : whole;
    if (const std::optional<SheetGrid> grid = findRuledGrid(whole)) {
        return SheetGuess{kindOfSprites(cellsOfGrid(whole, *grid)), *grid, grid->countIn(whole), false, true};
    }
    if (const std::optional<SheetGrid> grid = findGridOfSprites(drawn)) {
        const SheetGuess::Kind kind = kindOfSprites(cellsOfGrid(drawn, *grid));
        return SheetGuess{kind, *grid, grid->countIn(whole), background && kind != SheetGuess::Kind::Tiles,
                          true};
    }
    if (const std::optional<SheetGrid> grid = findGridOfStrip(whole)) {
        return SheetGuess{SheetGuess::Kind::Frames, *grid, grid->countIn(whole)};
    }
    if (const std::optional<SheetGrid> grid = findGridOfTiles(whole, enlargement)) {
        return SheetGuess{SheetGuess::Kind::Tiles, *grid, grid->countIn(whole)};
    }
    return std::nullopt;
}

std::string describeSheet(const SheetGuess& guess) {
    constexpr std::array forms{"{} drawings of {} × {}", "{} frames of {} × {}",
                               "a character from four sides, in {} cells of {} × {}",
                               "tiles, in {} cells of {} × {}"};
    return fmt::format(fmt::runtime(forms[static_cast<std::size_t>(guess.kind)]),
                       groupDigits(std::uint64_t{1} * guess.count.x * guess.count.y), guess.grid.cell.x,
                       guess.grid.cell.y);
}

} // namespace tuff
