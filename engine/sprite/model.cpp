#include "engine/sprite/model.hpp"

#include "engine/sprite/cutout.hpp"
#include "engine/sprite/drawings.hpp"
#include "engine/sprite/shapes/carving.hpp"
#include "engine/sprite/shapes/heightmap.hpp"
#include "engine/sprite/shapes/slices.hpp"

namespace tuff {
namespace {

using SpriteKind = SpriteOptions::Kind;

/// Puts pieces on the ground. Frames share one place, and layers stand in their sheet's columns and rows.
void arrange(SpriteModel& model, const std::vector<Drawing>& drawings) {
    constexpr int gap = 2;
    Box all;
    Box places;
    for (std::size_t i = 0; i < model.pieces.size(); ++i) {
        all = all.joined(model.pieces[i].volume.bounds().moved(model.pieces[i].home));
        const Int3 place(drawings[i].column, 0, drawings[i].row);
        places = places.joined({place, place + 1});
    }
    // Rows stand a height apart, so that each can be seen over the one in front.
    const Int3 pitch = glm::max(all.size(), Int3(0, 0, all.size().y)) + gap;
    for (std::size_t i = 0; i < model.pieces.size(); ++i) {
        SpritePiece& piece = model.pieces[i];
        if (model.flipbook) {
            piece.home.y = -all.min.y;
        } else {
            const Int3 place = Int3(drawings[i].column, 0, drawings[i].row) - places.min;
            piece.home += place * pitch - (places.size() - 1) * pitch / 2;
            piece.home.y = -piece.volume.bounds().min.y;
        }
    }
}

class Maker {
public:
    Maker(const SpriteSources& sources, SpriteOptions options, MaterialId material, Progress& progress)
        : sources_(sources), main_(*sources.at(PictureRole::Main)), options_(std::move(options)),
          material_(material), progress_(progress) {}

    Result<SpriteModel> make() {
        progress_.start("Shaping");
        model_.warnings = main_.picture.warnings;
        model_.thicknessAxis = thicknessAxisOf(options_);
        if (options_.as == SpriteKind::Sprite) {
            TUFF_CHECK(makeSprites());
            return std::move(model_);
        }
        const auto plan = std::array{&Maker::planViews, &Maker::planSlices, &Maker::planHeightmap};
        TUFF_TRY(deferred, (this->*plan[static_cast<int>(options_.as) - 1])());
        TUFF_CHECK(checkCount(deferred.voxels));
        TUFF_TRY(volume, deferred.build(progress_));
        model_.pieces.push_back(
            {.volume = volume, .home = {-canvas_.x / 2, -volume.bounds().min.y, -canvas_.y / 2}});
        return std::move(model_);
    }

private:
    Status checkCount(std::uint64_t voxels) const {
        if (voxels <= mostSpriteVoxels) {
            return {};
        }
        Failure failure = fail("that would make {} or more, and the limit is {}; use <{}>",
                               countOf(voxels, "voxel"), groupDigits(mostSpriteVoxels),
                               main_.enlargement > 1 && !options_.trueSize ? "true_size" : "shrink");
        if (options_.as == SpriteKind::Sprite) {
            failure.value().remedy += takesDepth(options_.hint) ? phrase(", or a lower <depth>")
                                                                : phrase(", or a <hint> that takes a depth");
        } else if (options_.as == SpriteKind::Heightmap) {
            failure.value().remedy += phrase(", or a lower <height>");
        }
        return failure;
    }

    /// Counts the voxels, unless even solid blocks would be within the limit.
    Status checkSprites(const std::vector<Drawing>& drawings) const {
        double blocks = 0;
        for (const Drawing& drawing : drawings) {
            blocks += static_cast<double>(drawing.cutout.values.size()) *
                      std::max(drawing.cutout.width, 2 * options_.depth);
        }
        std::uint64_t voxels = 0;
        for (std::size_t i = 0; blocks > mostSpriteVoxels && i < drawings.size(); ++i) {
            TUFF_CHECK(progress_.status());
            voxels += countSpriteVoxels(drawings[i].cutout, options_);
            TUFF_CHECK(checkCount(voxels));
        }
        return {};
    }

    Status makeSprites() {
        TUFF_TRY(drawings, drawingsOf(main_, options_, material_, model_.warnings));
        const bool sheet = options_.cell || options_.gaps;
        const bool frames = options_.into == SpriteOptions::Into::Auto
                                ? !sheet
                                : options_.into == SpriteOptions::Into::Frames;
        // An animation's empty frame is a pause, and a sheet's empty cell is only spare room.
        if (sheet || !frames) {
            std::erase_if(drawings, [](const Drawing& drawing) { return solidCountOf(drawing.cutout) == 0; });
        }
        if (drawings.size() > mostSpritePieces) {
            Failure failure = fail("that would make {}, and the limit is {}; take fewer with <{}>",
                                   countOf(drawings.size(), "layer"), groupDigits(mostSpritePieces),
                                   sheet ? "row" : "frame");
            failure.value().remedy += sheet ? phrase(" or <column>") : "";
            return failure;
        }
        model_.flipbook = frames && drawings.size() > 1;

        TUFF_CHECK(checkSprites(drawings));
        for (std::size_t i = 0; i < drawings.size(); ++i) {
            const Drawing& drawing = drawings[i];
            TUFF_TRY(volume, shapeSprite(drawing.cutout, options_).build(progress_));
            const int middle = drawing.cutout.width / 2;
            model_.pieces.push_back(
                {drawing.key,
                 sheet && !frames ? fmt::format("Row {}, column {}", drawing.row + 1, drawing.column + 1)
                                  : fmt::format("Frame {}", i + 1),
                 volume, options_.hint == Hint::LongZ ? Int3(0, 0, middle) : Int3(-middle, 0, 0),
                 drawing.milliseconds});
        }
        arrange(model_, drawings);
        return {};
    }

    /// One whole frame.
    Result<Cutout> cutoutOf(const PictureFile& file, SpriteOptions options) {
        options.cell.reset();
        options.gaps = false;
        options.frame = std::clamp(options.frame, 1, static_cast<int>(file.picture.frames.size()));
        TUFF_TRY(drawings, inFile(utf8Of(file.path), drawingsOf(file, options, material_, model_.warnings)));
        return std::move(drawings.front().cutout);
    }

    Result<DeferredVolume> planViews() {
        if (!sources_.contains(PictureRole::Side)) {
            return failUsage("views need a second picture, of the side");
        }
        TUFF_TRY(front, cutoutOf(main_, options_));
        TUFF_TRY(side, cutoutOf(*sources_.at(PictureRole::Side), options_));
        for (int y = 0; options_.sideFaces == SpriteOptions::Facing::Right && y < side.height; ++y) {
            std::ranges::reverse(std::span(&side(0, y), side.width));
        }
        canvas_ = {front.width, side.width};
        Views views{std::move(front), std::move(side)};
        if (sources_.contains(PictureRole::Top)) {
            TUFF_TRY(top, cutoutOf(*sources_.at(PictureRole::Top), options_));
            views.top = std::move(top);
        }
        return carveViews(std::move(views), progress_);
    }

    Result<DeferredVolume> planSlices() {
        const Image& image = main_.picture.frames.front().image;
        const int side = std::min(image.width, image.height);
        SpriteOptions options = options_;
        options.gaps = false;
        if (const auto note = main_.picture.notes.find(sliceSizeNote);
            !options.cell && note != main_.picture.notes.end()) {
            options.cell = note->second;
        } else if (!options.cell && main_.picture.frames.size() == 1) {
            if (std::max(image.width, image.height) % side != 0) {
                return fail("the picture is not a strip of square slices; give their size with <cell>");
            }
            options.cell = std::to_string(side);
        }
        TUFF_TRY(drawings, drawingsOf(main_, options, material_, model_.warnings));
        std::vector<Cutout> slices;
        slices.reserve(drawings.size());
        for (Drawing& drawing : drawings) {
            slices.push_back(std::move(drawing.cutout));
        }
        canvas_ = {slices.front().width, slices.front().height};
        return stackSlices(std::move(slices));
    }

    Result<DeferredVolume> planHeightmap() {
        TUFF_TRY(ground, cutoutOf(main_, options_));
        Raster<std::uint16_t> brightness(ground.width, ground.height);
        std::ranges::transform(ground.values, brightness.values.begin(), [](Voxel voxel) {
            return brightnessOf(voxel.colour().r * 257U, voxel.colour().g * 257U, voxel.colour().b * 257U);
        });
        if (const Picture& picture = main_.picture; !picture.fineBrightness.empty()) {
            Raster<std::uint16_t> fine(picture.frames[0].image.width, picture.frames[0].image.height);
            fine.forEach([&](int x, int y) {
                fine(x, y) = picture.fineBrightness[x + (fine.height - 1 - y) * fine.width];
            });
            brightness = shrunk(std::move(fine), shrinkageOf(main_, options_));
        }
        const auto colours = sources_.find(PictureRole::ColourMap);
        canvas_ = {ground.width, ground.height};
        return raiseHeightmap(ground, brightness, options_.height,
                              colours == sources_.end()
                                  ? Cutout()
                                  : cutOut(colours->second->picture.frames[0].image, {}, material_));
    }

    const SpriteSources& sources_;
    const PictureFile& main_;
    SpriteOptions options_;
    MaterialId material_;
    Progress& progress_;
    SpriteModel model_;
    /// The planned model's extent on X and Z, whose middle goes to the origin.
    glm::ivec2 canvas_{0};
};

} // namespace

ThicknessAxis thicknessAxisOf(const SpriteOptions& options) {
    if (options.as == SpriteKind::Sprite) {
        return options.hint == Hint::LongZ ? ThicknessAxis::X : ThicknessAxis::Z;
    }
    return options.as == SpriteKind::Heightmap ? ThicknessAxis::Y : ThicknessAxis::None;
}

Result<SpriteModel> makeSpriteModel(const SpriteSources& sources, const SpriteOptions& options,
                                    MaterialId material, Progress& progress) {
    return inFile(utf8Of(sources.at(PictureRole::Main)->path),
                  Maker(sources, options, material, progress).make());
}

} // namespace tuff
