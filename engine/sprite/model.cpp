#include "engine/sprite/model.hpp"

#include "engine/sprite/cutout.hpp"
#include "engine/sprite/pieces.hpp"
#include "engine/sprite/shapes/carving.hpp"
#include "engine/sprite/shapes/heightmap.hpp"
#include "engine/sprite/shapes/slices.hpp"

namespace tuff {
namespace {

using SpriteKind = SpriteOptions::Kind;

/// Makes the one volume of views, slices or a heightmap.
class VolumeMaker {
public:
    VolumeMaker(const SpriteSources& sources, SpriteOptions options, MaterialId material, Progress& progress)
        : sources_(sources), main_(*sources.at(PictureRole::Main)), options_(std::move(options)),
          material_(material), progress_(progress) {}

    Result<SpriteModel> make() {
        const auto plan =
            std::array{&VolumeMaker::planViews, &VolumeMaker::planSlices, &VolumeMaker::planHeightmap};
        TUFF_TRY(deferred,
                 (this->*plan[static_cast<int>(options_.as) - static_cast<int>(SpriteKind::Views)])());
        TUFF_CHECK(checkSpriteVoxels(deferred.voxels, main_, options_));
        TUFF_TRY(volume, deferred.build(progress_));
        model_.pieces.push_back(
            {.volume = volume, .home = {-canvas_.x / 2, -volume.bounds().min.y, -canvas_.y / 2}});
        return std::move(model_);
    }

private:
    /// One whole frame of the picture in that role. The main one comes with its back.
    Result<SpriteArt> artOf(PictureRole role) {
        const Shared<PictureFile>& file = sources_.at(role);
        SpriteOptions options = options_;
        options.cell.reset();
        options.gaps = false;
        options.frame = std::clamp(options.frame, 1, static_cast<int>(file->picture.frames.size()));
        const SpriteSources own =
            role == PictureRole::Main ? sources_ : SpriteSources{{PictureRole::Main, file}};
        TUFF_TRY(drawings,
                 inFile(utf8Of(file->path), drawingsOf(own, options, material_, model_.warnings, progress_)));
        return std::move(drawings.front().art);
    }

    Result<DeferredVolume> planViews() {
        if (!sources_.contains(PictureRole::Side)) {
            return failUsage("views need a second picture, of the side");
        }
        TUFF_TRY(main, artOf(PictureRole::Main));
        TUFF_TRY(side, artOf(PictureRole::Side));
        canvas_ = {main.front.width, side.front.width};
        Views views{.front = std::move(main.front),
                    .side = options_.sideFaces == SpriteOptions::Facing::Right ? mirrored(side.front)
                                                                               : side.front,
                    .back = std::move(main.back)};
        if (views.back.values.empty()) {
            views.back = madeUpBack(views.front, options_.backView);
        }
        if (sources_.contains(PictureRole::Top)) {
            TUFF_TRY(top, artOf(PictureRole::Top));
            views.top = std::move(top.front);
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
        TUFF_TRY(drawings, drawingsOf(sources_, options, material_, model_.warnings, progress_));
        std::vector<Cutout> slices;
        slices.reserve(drawings.size());
        for (Drawing& drawing : drawings) {
            slices.push_back(std::move(drawing.art.front));
        }
        canvas_ = {slices.front().width, slices.front().height};
        return stackSlices(std::move(slices));
    }

    Result<DeferredVolume> planHeightmap() {
        TUFF_TRY(art, artOf(PictureRole::Main));
        const Cutout& ground = art.front;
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

Result<SpriteModel> makeAnyKind(const SpriteSources& sources, const SpriteOptions& options,
                                MaterialId material, Progress& progress) {
    if (options.as >= SpriteKind::Views) {
        return VolumeMaker(sources, options, material, progress).make();
    }
    TUFF_TRY(plan, planSprite(sources, options, material, progress));
    return makePieces(std::move(plan), *sources.at(PictureRole::Main), options, progress);
}

} // namespace

ThicknessAxis thicknessAxisOf(const SpriteOptions& options) {
    switch (options.as) {
    case SpriteKind::Sprite:
        return options.hint == Hint::LongZ ? ThicknessAxis::X : ThicknessAxis::Z;
    case SpriteKind::Tiles:
        return options.tile == TileShape::Flat ? ThicknessAxis::Y : ThicknessAxis::Z;
    case SpriteKind::Heightmap:
        return ThicknessAxis::Y;
    default:
        return ThicknessAxis::None;
    }
}

Status checkSpriteVoxels(std::uint64_t voxels, const PictureFile& file, const SpriteOptions& options) {
    if (voxels <= mostSpriteVoxels) {
        return {};
    }
    Failure failure = fail("that would make {} or more, and the limit is {}; use <{}>",
                           countOf(voxels, "voxel"), groupDigits(mostSpriteVoxels),
                           file.enlargement > 1 && !options.trueSize ? "true_size" : "shrink");
    if (options.as == SpriteKind::Sprite || options.as == SpriteKind::Tiles) {
        failure.value().remedy += takesDepth(options.hint) ? phrase(", or a lower <depth>")
                                                           : phrase(", or a <hint> that takes a depth");
    } else if (options.as == SpriteKind::Heightmap) {
        failure.value().remedy += phrase(", or a lower <height>");
    }
    return failure;
}

Result<SpriteModel> makeSpriteModel(const SpriteSources& sources, const SpriteOptions& options,
                                    MaterialId material, Progress& progress) {
    const PictureFile& file = *sources.at(PictureRole::Main);
    progress.start("Shaping");
    TUFF_TRY(model, inFile(utf8Of(file.path), makeAnyKind(sources, options, material, progress)));
    model.warnings.insert(model.warnings.begin(), file.picture.warnings.begin(), file.picture.warnings.end());
    model.thicknessAxis = thicknessAxisOf(options);
    return std::move(model);
}

} // namespace tuff
