#include "engine/sprite/drawings.hpp"

#include "engine/sprite/sheets/sheet_cutting.hpp"

namespace tuff {
namespace {

Result<std::vector<SheetCell>> cellsOf(const Cutout& sheet, const SpriteOptions& options,
                                       Warnings& warnings) {
    if (options.gaps) {
        return cutByGaps(sheet, std::max(options.spacing, 1));
    }
    TUFF_TRY(size, parseCellSize(options.cell.value_or("")));
    TUFF_TRY(cells, cutByGrid(sheet, size, options.margin, options.spacing));
    std::uint64_t outside = solidCountOf(sheet);
    for (const SheetCell& cell : cells) {
        outside -= solidCountOf(partOf(sheet, cell.box));
    }
    if (outside > 0) {
        warnings.push_back(
            fmt::format("left out {} that no whole cell holds", countOf(outside, "solid pixel")));
    }
    return std::move(cells);
}

Result<std::vector<Drawing>> cutSheet(const Cutout& sheet, const SpriteOptions& options, Warnings& warnings) {
    TUFF_TRY(cells, cellsOf(sheet, options, warnings));
    if (options.gaps && cells.size() == 1) {
        warnings.emplace_back("found no transparent gap to cut along");
    }
    std::vector<Drawing> drawings;
    for (const SheetCell& cell : cells) {
        if ((options.row == 0 || options.row == cell.row + 1) &&
            (options.column == 0 || options.column == cell.column + 1)) {
            drawings.push_back({partOf(sheet, cell.box),
                                cell.row * static_cast<int>(mostSheetCells / 2) + cell.column, cell.column,
                                cell.row, options.duration});
        }
    }
    if (drawings.empty() && !cells.empty()) {
        return fail("the sheet has only {} and {}", countOf(cells.back().row + 1, "row"),
                    countOf(std::ranges::max(cells, {}, &SheetCell::column).column + 1, "column"));
    }
    return drawings;
}

Status checkSide(int width, int height, int shrinkage) {
    const int longest = std::max(width, height);
    if (longest > std::int64_t{longestDrawingSide} * shrinkage) {
        return fail("{} × {} pixels is more than {} a side; use <shrink> {}, or <cell> for a sheet", width,
                    height, groupDigits(longestDrawingSide), (longest - 1) / longestDrawingSide + 1);
    }
    return {};
}

} // namespace

Result<std::vector<Drawing>> drawingsOf(const PictureFile& file, const SpriteOptions& options,
                                        MaterialId material, Warnings& warnings) {
    const std::vector<ImageFrame>& frames = file.picture.frames;
    const int shrinkage = shrinkageOf(file, options);
    if (options.gaps && options.cell) {
        return failUsage("give <cell> or <gaps>, not both");
    }
    if (options.frame > std::ssize(frames)) {
        return fail("the picture has only {}", countOf(frames.size(), "frame"));
    }
    SolidPixels solid = static_cast<const SolidPixels&>(options);
    solid.background =
        solid.background || !options.removeBackground ? solid.background : cornerColour(file.picture);
    if (const std::optional<Rgb> key = options.background;
        key && options.tolerance == 0 &&
        std::ranges::count(frames[0].image.pixels, *key, &Pixel::colour) == 0) {
        warnings.push_back(fmt::format("found no pixel of the background {}", hexColour(*key)));
    }

    std::vector<Drawing> drawings;
    const int first = std::max(options.frame - 1, 0);
    if (options.gaps || options.cell) {
        if (frames.size() > 1 && options.frame == 0) {
            warnings.emplace_back("cut only the first frame into cells");
        }
        TUFF_TRY(cells, cutSheet(cutOut(frames[first].image, solid, material), options, warnings));
        drawings = std::move(cells);
    } else {
        TUFF_CHECK(checkSide(frames[0].image.width, frames[0].image.height, shrinkage));
        for (int i = first; i < (options.frame == 0 ? std::ssize(frames) : first + 1); ++i) {
            drawings.push_back({cutOut(frames[i].image, solid, material), i, i, 0, frames[i].milliseconds});
        }
    }
    const auto blank = [](const Drawing& drawing) { return solidCountOf(drawing.cutout) == 0; };
    if (std::ranges::all_of(drawings, blank)) {
        return fail("{} is fully transparent{}",
                    options.row + options.column + options.frame > 0 ? "that part of the picture"
                                                                     : "the picture",
                    solid.background ? " once its background is gone" : "");
    }
    for (Drawing& drawing : drawings) {
        TUFF_CHECK(checkSide(drawing.cutout.width, drawing.cutout.height, shrinkage));
        drawing.cutout = shrunk(std::move(drawing.cutout), shrinkage);
    }
    if (std::ranges::all_of(drawings, blank)) {
        return fail("no solid pixel is left; use a lower <shrink>");
    }
    return drawings;
}

} // namespace tuff
