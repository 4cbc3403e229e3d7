#include "engine/sprite/drawings.hpp"

#include "engine/sprite/picture_layers.hpp"
#include "engine/sprite/sheets/sheet_cutting.hpp"

namespace tuff {
namespace {

Result<std::vector<SheetCell>> cellsOf(const Cutout& sheet, const SpriteOptions& options,
                                       Warnings& warnings) {
    if (options.gaps) {
        return cutByGaps(sheet, std::max(options.spacing, 1));
    }
    TUFF_TRY(size, parseCellSize(options.cell.value_or("")));
    TUFF_TRY(cells, cutByGrid(sheet, {size, options.margin, options.spacing}));
    std::uint64_t outside = solidCountOf(sheet);
    for (const SheetCell& cell : cells) {
        outside -= solidCountOf(partOf(sheet, cell.box));
    }
    // The lines between tiles are often drawn, or repeat the tiles' edges.
    if (outside > 0 && (options.as != SpriteOptions::Kind::Tiles || options.spacing == 0)) {
        warnings.push_back(
            fmt::format("left out {} that no whole cell holds", countOf(outside, "solid pixel")));
    }
    return std::move(cells);
}

Status checkSide(int width, int height, int shrinkage) {
    const int longest = std::max(width, height);
    if (longest > std::int64_t{longestDrawingSide} * shrinkage) {
        return fail("{} × {} pixels is more than {} a side; use <shrink> {}, or <cell> for a sheet", width,
                    height, groupDigits(longestDrawingSide), (longest - 1) / longestDrawingSide + 1);
    }
    return {};
}

/// Applies a function to each raster that the art has.
template <class Change>
SpriteArt mappedArt(const SpriteArt& art, Change change) {
    const auto unlessEmpty = [&](const auto& raster) {
        return raster.values.empty() ? raster : change(raster);
    };
    return {change(art.front), unlessEmpty(art.back), unlessEmpty(art.depthMap),
            unlessEmpty(art.paintedDepths)};
}

/// Gives a trimmed frame its canvas back. `box` is the frame in the sheet.
template <class T>
Raster<T> unpacked(const Raster<T>& sheet, const AtlasFrame& frame, const Box& box) {
    Raster<T> canvas(frame.canvas.x, frame.canvas.y);
    forEachCell({Int3(0), Int3(frame.size, 1)}, [&](Int3 pixel) {
        canvas(frame.offset.x + pixel.x, frame.canvas.y - 1 - frame.offset.y - pixel.y) =
            frame.turned ? sheet.at(box.max.x - 1 - pixel.y, box.max.y - 1 - pixel.x)
                         : sheet.at(box.min.x + pixel.x, box.max.y - 1 - pixel.y);
    });
    return canvas;
}

/// Turns a view from behind round. One on another canvas is lined up by the feet and the middle.
Cutout behind(const Cutout& front, const Cutout& fromBehind) {
    Cutout back = mirrored(fromBehind);
    if (back.width == front.width && back.height == front.height) {
        return back;
    }
    const Box wanted = boundsOf(front);
    const Box drawn = boundsOf(back);
    const Int3 corner((drawn.min.x + drawn.max.x - wanted.min.x - wanted.max.x) / 2,
                      drawn.min.y - wanted.min.y, 0);
    return partOf(back, {corner, corner + Int3(front.width, front.height, 1)});
}

class DrawingCutter {
public:
    DrawingCutter(const SpriteSources& sources, const SpriteOptions& options, MaterialId material,
                  Warnings& warnings, const Progress& progress)
        : sources_(sources), file_(*sources.at(PictureRole::Main)), options_(options), material_(material),
          warnings_(warnings), progress_(progress) {}

    Result<std::vector<Drawing>> cut() {
        if (options_.gaps && options_.cell) {
            return failUsage("give <cell> or <gaps>, not both");
        }
        TUFF_CHECK(readLayers());
        TUFF_CHECK(checkCompanion(PictureRole::DepthMap));
        if (const std::optional<Rgb> key = options_.background;
            key && options_.tolerance == 0 && std::ranges::count(image().pixels, *key, &Pixel::colour) == 0) {
            warnings_.push_back(fmt::format("found no pixel of the background {}", hexColour(*key)));
        }
        if (sources_.contains(PictureRole::Atlas)) {
            return cutByAtlas();
        }
        const std::size_t frames = file_.picture.frames.size();
        if (std::cmp_greater(options_.frame, frames)) {
            return fail("the picture has only {}", countOf(frames, "frame"));
        }
        if (options_.gaps || options_.cell) {
            return cutSheet();
        }
        TUFF_CHECK(checkSide(image().width, image().height, shrinkageOf(file_, options_)));
        return options_.parts ? cutIntoParts() : cutIntoFrames();
    }

    SolidPixels solidPixelsOf(const PictureFile& file) const {
        SolidPixels solid = static_cast<const SolidPixels&>(options_);
        solid.background =
            solid.background || !options_.removeBackground ? solid.background : cornerColour(file.picture);
        return solid;
    }

private:
    const Image& image() const { return file_.picture.frames.front().image; }
    Box wholeBox() const { return {Int3(0), {image().width, image().height, 1}}; }
    int firstFrame() const { return std::max(options_.frame - 1, 0); }

    /// Null if there is no such picture.
    const Picture* pictureFor(PictureRole role) const {
        return sources_.contains(role) ? &sources_.at(role)->picture : nullptr;
    }

    Status readLayers() {
        TUFF_TRY(layer, depthLayerOf(file_, options_.depthLayer));
        depthLayer_ = layer;
        if (layer >= 0) {
            TUFF_TRY(colours, paintLayer(file_, -1, layer, std::nullopt, progress_));
            TUFF_TRY(depths, paintLayer(file_, layer, layer, std::nullopt, progress_));
            colours_ = std::move(colours);
            depths_ = std::move(depths);
        }
        return {};
    }

    Status checkCompanion(PictureRole role) const {
        const Picture* picture = pictureFor(role);
        const Image& own = picture ? picture->frames.front().image : image();
        if (own.width == image().width && own.height == image().height) {
            return {};
        }
        return fail("it is {} × {} pixels, and {} is {} × {}; draw them on one canvas", image().width,
                    image().height, cleanText(utf8Of(sources_.at(role)->path.filename())), own.width,
                    own.height);
    }

    /// The whole picture at one frame. The back is still as it was drawn.
    SpriteArt artOf(int frame) const {
        const auto imageIn = [frame](const Picture& picture) -> const Image& {
            return picture.frames[std::min<std::size_t>(frame, picture.frames.size() - 1)].image;
        };
        SpriteArt art{
            cutOut(imageIn(depthLayer_ < 0 ? file_.picture : colours_), solidPixelsOf(file_), material_)};
        if (const Picture* back = pictureFor(PictureRole::Back)) {
            art.back = cutOut(imageIn(*back), solidPixelsOf(*sources_.at(PictureRole::Back)), material_);
        }
        if (const Picture* map = pictureFor(PictureRole::DepthMap); map || depthLayer_ >= 0) {
            art.depthMap = cutOut(imageIn(map ? *map : depths_), {}, material_);
        }
        if (options_.depths && !options_.depths->empty()) {
            art.paintedDepths = {art.front.width, art.front.height};
            for (const Int3 point : *options_.depths) {
                if (wholeBox().contains(Int3(point.x, point.y, 0))) {
                    art.paintedDepths(point.x, art.front.height - 1 - point.y) =
                        std::clamp(point.z, 0, deepestSprite);
                }
            }
        }
        return art;
    }

    Result<std::vector<Drawing>> cutIntoFrames() const {
        const std::vector<ImageFrame>& frames = file_.picture.frames;
        std::vector<Drawing> drawings;
        for (int i = firstFrame(); i < (options_.frame == 0 ? std::ssize(frames) : options_.frame); ++i) {
            drawings.push_back({artOf(i), i, i, 0, frames[i].milliseconds, "", wholeBox()});
        }
        return drawings;
    }

    Result<std::vector<Drawing>> cutIntoParts() {
        constexpr std::size_t mostParts = 256;
        const std::vector<int> layers = partLayersOf(file_, depthLayer_);
        if (layers.empty() || layers.size() > mostParts) {
            return fail("<parts> takes an Aseprite file with 1 to {} visible layers", mostParts);
        }
        TUFF_CHECK(checkPixelCount(image().width, image().height, layers.size()));
        if (file_.picture.frames.size() > 1 && options_.frame == 0) {
            warnings_.emplace_back("made parts of only the first frame");
        }
        SpriteArt art = artOf(firstFrame());
        std::vector<Drawing> drawings;
        for (const int layer : layers) {
            TUFF_TRY(own, paintLayer(file_, layer, depthLayer_, firstFrame(), progress_));
            art.front = cutOut(own.frames.front().image, solidPixelsOf(file_), material_);
            drawings.push_back({.art = art,
                                .key = static_cast<int>(drawings.size()),
                                .name = file_.picture.layers[layer].name,
                                .box = wholeBox()});
        }
        return drawings;
    }

    Result<std::vector<Drawing>> cutSheet() {
        TUFF_CHECK(checkCompanion(PictureRole::Back));
        if (file_.picture.frames.size() > 1 && options_.frame == 0) {
            warnings_.emplace_back("cut only the first frame into cells");
        }
        const SpriteArt sheet = artOf(firstFrame());
        TUFF_TRY(cells, cellsOf(sheet.front, options_, warnings_));
        if (options_.gaps && cells.size() == 1) {
            warnings_.emplace_back("found no transparent gap to cut along");
        }
        std::vector<Drawing> drawings;
        for (const SheetCell& cell : cells) {
            if ((options_.row == 0 || options_.row == cell.row + 1) &&
                (options_.column == 0 || options_.column == cell.column + 1)) {
                drawings.push_back(
                    {mappedArt(sheet, [&](const auto& raster) { return partOf(raster, cell.box); }),
                     cell.row * static_cast<int>(mostSheetCells / 2) + cell.column, cell.column, cell.row,
                     options_.duration, "", cell.box});
            }
        }
        if (drawings.empty() && !cells.empty()) {
            return fail("the sheet has only {} and {}", countOf(cells.back().row + 1, "row"),
                        countOf(std::ranges::max(cells, {}, &SheetCell::column).column + 1, "column"));
        }
        return drawings;
    }

    Result<std::vector<Drawing>> cutByAtlas() const {
        TUFF_CHECK(checkCompanion(PictureRole::Back));
        TUFF_TRY(atlas, Result<SheetAtlas>(sources_.at(PictureRole::Atlas)->atlas));
        const std::string name = cleanText(utf8Of(sources_.at(PictureRole::Atlas)->path.filename()));
        const auto count = static_cast<int>(atlas.frames.size());
        if (options_.frame > count) {
            return fail("{} lists only {}", name, countOf(count, "frame"));
        }
        const glm::ivec2 size(image().width, image().height);
        const auto columns = static_cast<int>(std::ceil(std::sqrt(count)));
        const SpriteArt sheet = artOf(0);
        std::vector<Drawing> drawings;
        double pixels = 0;
        for (int i = firstFrame(); i < (options_.frame == 0 ? count : options_.frame); ++i) {
            const AtlasFrame& frame = atlas.frames[i];
            const Int3 stored = frame.turned ? Int3(frame.size.y, frame.size.x, 1) : Int3(frame.size, 1);
            const Int3 low(frame.corner.x, size.y - frame.corner.y - stored.y, 0);
            const Box box{low, low + stored};
            if (atlas.imageSize.value_or(size) != size || !wholeBox().contains(box)) {
                return fail(
                    "{} describes a picture of another size; export both again, or use <ignore_atlas>", name);
            }
            if (pixels += 1.0 * frame.canvas.x * frame.canvas.y; pixels > mostPixels) {
                return fail("the frames in {} have more than {} pixels", name, groupDigits(mostPixels));
            }
            drawings.push_back(
                {mappedArt(sheet, [&](const auto& raster) { return unpacked(raster, frame, box); }), i,
                 i % columns, i / columns, frame.milliseconds.value_or(options_.duration), frame.name, box});
        }
        return drawings;
    }

    const SpriteSources& sources_;
    const PictureFile& file_;
    const SpriteOptions& options_;
    MaterialId material_;
    Warnings& warnings_;
    const Progress& progress_;
    int depthLayer_ = -1;
    /// The picture without its depth layer, and that layer alone. They are empty if it has none.
    Picture colours_;
    Picture depths_;
};

} // namespace

Result<std::vector<Drawing>> drawingsOf(const SpriteSources& sources, const SpriteOptions& options,
                                        MaterialId material, Warnings& warnings, const Progress& progress) {
    const PictureFile& file = *sources.at(PictureRole::Main);
    DrawingCutter cutter(sources, options, material, warnings, progress);
    TUFF_TRY(drawings, cutter.cut());
    const auto blank = [](const Drawing& drawing) { return solidCountOf(drawing.art.front) == 0; };
    if (std::ranges::all_of(drawings, blank)) {
        return fail("{} is fully transparent{}",
                    options.row + options.column + options.frame > 0 ? "that part of the picture"
                                                                     : "the picture",
                    cutter.solidPixelsOf(file).background ? " once its background is gone" : "");
    }
    const int shrinkage = shrinkageOf(file, options);
    for (Drawing& drawing : drawings) {
        SpriteArt& art = drawing.art;
        TUFF_CHECK(checkSide(art.front.width, art.front.height, shrinkage));
        art.back = art.back.values.empty() ? art.back : behind(art.front, art.back);
        if (shrinkage > 1) {
            art = mappedArt(art, [shrinkage](const auto& raster) { return shrunk(raster, shrinkage); });
        }
    }
    if (std::ranges::all_of(drawings, blank)) {
        return fail("no solid pixel is left; use a lower <shrink>");
    }
    return std::move(drawings);
}

} // namespace tuff
