#include "engine/sprite/pieces.hpp"

#include "engine/sprite/shapes/character.hpp"
#include "engine/sprite/shapes/part_stacking.hpp"
#include "engine/sprite/shapes/thickness.hpp"

namespace tuff {
namespace {

class PieceMaker {
public:
    PieceMaker(SpritePlan plan, const PictureFile& file, SpriteOptions options, Progress& progress)
        : plan_(std::move(plan)), file_(file), options_(std::move(options)), progress_(progress),
          model_{.flipbook = plan_.flipbook,
                 .frames = plan_.frames,
                 .clips = plan_.clips,
                 .guessed = plan_.guessed,
                 .warnings = plan_.warnings,
                 .notes = plan_.notes} {}

    Result<SpriteModel> make() {
        if (options_.as == SpriteOptions::Kind::Character) {
            TUFF_CHECK(makeCharacter());
            return std::move(model_);
        }
        for (std::size_t i = 0; i < plan_.drawings.size(); ++i) {
            // An animation's empty frame is a pause, and a sheet's empty cell is only spare room.
            if ((plan_.flipbook && !cutsSheet()) || solidCountOf(plan_.drawings[i].art.front) > 0) {
                taken_.push_back(i);
            }
        }
        TUFF_CHECK(checkPieceCount(taken_.size()));
        TUFF_CHECK(options_.as == SpriteOptions::Kind::Tiles ? makeTiles() : makeSprites());
        return std::move(model_);
    }

private:
    bool cutsSheet() const { return options_.cell || options_.gaps; }

    Status checkPieceCount(std::size_t count) const {
        if (count <= mostSpritePieces) {
            return {};
        }
        Failure failure =
            fail("that would make {}, and the limit is {}; take fewer with <{}>", countOf(count, "layer"),
                 groupDigits(mostSpritePieces), cutsSheet() ? "row" : "frame");
        failure.value().remedy += cutsSheet() ? phrase(" or <column>") : "";
        return failure;
    }

    ShapeOptions shapeOf(std::size_t drawing) const {
        ShapeOptions shape = static_cast<const ShapeOptions&>(options_);
        const auto* guessed = findValue<std::int64_t>(plan_.guessed, "depth");
        shape.depth = guessed ? static_cast<int>(*guessed) : plan_.partDepths[drawing];
        return shape;
    }

    /// Counts the voxels, unless even solid blocks would be within the limit.
    Status checkSprites() const {
        double blocks = 0;
        for (const std::size_t i : taken_) {
            const SpriteArt& art = plan_.drawings[i].art;
            const int deepest =
                art.paintedDepths.values.empty() ? 2 * shapeOf(i).depth.value_or(1) : 2 * deepestSprite;
            blocks += static_cast<double>(art.front.values.size()) * std::max(art.front.width, deepest);
        }
        std::uint64_t voxels = 0;
        for (std::size_t i = 0; blocks > mostSpriteVoxels && i < taken_.size(); ++i) {
            TUFF_CHECK(progress_.status());
            voxels += voxelCountOf(thicknessOf(plan_.drawings[taken_[i]].art, shapeOf(taken_[i])));
            TUFF_CHECK(checkSpriteVoxels(voxels, file_, options_));
        }
        return {};
    }

    std::string nameOf(const Drawing& drawing) const {
        if (cutsSheet() && !plan_.flipbook) {
            return fmt::format("Row {}, column {}", drawing.row + 1, drawing.column + 1);
        }
        return plan_.flipbook || drawing.name.empty() ? fmt::format("Frame {}", model_.pieces.size() + 1)
                                                      : drawing.name;
    }

    Status makeSprites() {
        TUFF_CHECK(checkSprites());
        for (const std::size_t i : taken_) {
            const Drawing& drawing = plan_.drawings[i];
            TUFF_TRY(volume, shapeSprite(drawing.art, shapeOf(i)).build(progress_));
            const int middle = drawing.art.front.width / 2;
            model_.pieces.push_back({drawing.key, nameOf(drawing), volume,
                                     options_.hint == Hint::LongZ ? Int3(0, 0, middle) : Int3(-middle, 0, 0),
                                     drawing.milliseconds});
        }
        if (options_.parts) {
            stackInDepth();
        }
        plan_.flipbook || options_.parts ? standTogether() : standApart();
        return {};
    }

    void stackInDepth() {
        std::vector<Raster<int>> thicknesses(taken_.size());
        std::ranges::transform(taken_, thicknesses.begin(),
                               [&](std::size_t i) { return thicknessOf(plan_.drawings[i].art, shapeOf(i)); });
        const std::vector<int> shifts = stackParts(thicknesses);
        for (std::size_t i = 0; i < shifts.size(); ++i) {
            model_.pieces[i].home[options_.hint == Hint::LongZ ? 0 : 2] += shifts[i];
        }
    }

    Box boxOfAll() const {
        Box all;
        for (const SpritePiece& piece : model_.pieces) {
            all = all.joined(piece.volume.bounds().moved(piece.home));
        }
        return all;
    }

    void standTogether() {
        const int ground = boxOfAll().min.y;
        for (SpritePiece& piece : model_.pieces) {
            piece.home.y = -ground;
        }
    }

    /// Spreads the pieces out in their sheet's columns and rows.
    void spread(Int3 pitch) {
        const auto placeOf = [&](std::size_t i) {
            return Int3(plan_.drawings[i].column, 0, plan_.drawings[i].row);
        };
        Box places;
        for (const std::size_t i : taken_) {
            places = places.joined({placeOf(i), placeOf(i) + 1});
        }
        // Tiles start at the origin, so that they stay where they are when their sheet grows.
        const Int3 middle =
            options_.as == SpriteOptions::Kind::Tiles ? -places.min * pitch : (places.size() - 1) * pitch / 2;
        for (std::size_t i = 0; i < taken_.size(); ++i) {
            model_.pieces[i].home += (placeOf(taken_[i]) - places.min) * pitch - middle;
        }
    }

    void standApart() {
        constexpr int gap = 2;
        // Rows stand a height apart, so that each can be seen over the one in front.
        const Int3 size = boxOfAll().size();
        spread(glm::max(size, Int3(0, 0, size.y)) + gap);
        for (SpritePiece& piece : model_.pieces) {
            piece.home.y = -piece.volume.bounds().min.y;
        }
    }

    /// Tiles are numbered from 0 in reading order, empty cells too, as map editors number them.
    Status makeTiles() {
        const glm::ivec2 cell = parseCellSize(options_.cell.value_or("")).value_or(glm::ivec2(0));
        const int width = file_.picture.frames.front().image.width;
        const int columns =
            cell.x > 0 ? (width - options_.margin + options_.spacing) / (cell.x + options_.spacing) : 0;
        std::uint64_t voxels = 0;
        Box largest;
        std::vector<DeferredVolume> planned;
        for (const std::size_t i : taken_) {
            const Drawing& drawing = plan_.drawings[i];
            voxels +=
                planned.emplace_back(shapeTile(drawing.art.front, options_.tile, options_.depth)).voxels;
            const auto number = static_cast<std::size_t>(drawing.row) * columns + drawing.column;
            model_.pieces.push_back(
                {.key = drawing.key,
                 .name = drawing.name.empty() ? fmt::format("{:03}", columns > 0 ? number : i) : drawing.name,
                 .tile = tileBox(drawing.art.front, options_.tile, options_.depth)});
            largest = largest.joined(model_.pieces.back().tile);
        }
        TUFF_CHECK(checkSpriteVoxels(voxels, file_, options_));
        for (std::size_t i = 0; i < planned.size(); ++i) {
            TUFF_TRY(volume, planned[i].build(progress_));
            model_.pieces[i].volume = volume;
        }
        // Floors lie edge to edge, as in their sheet. Blocks leave room to see their sides.
        spread(largest.size() * (options_.tile == TileShape::Flat ? 1 : 2));
        return {};
    }

    Status makeCharacter() {
        const auto count =
            std::ranges::count_if(plan_.poses, [](const std::array<int, 4>& pose) { return pose[0] >= 0; });
        const Cutout& canvas = plan_.drawings.front().art.front;
        TUFF_CHECK(checkPieceCount(count));
        TUFF_CHECK(checkSpriteVoxels(count * canvas.values.size() * canvas.width, file_, options_));
        for (int frame = 0; frame < std::ssize(plan_.poses); ++frame) {
            std::array<Cutout, 4> views;
            for (std::size_t view = 0; view < views.size(); ++view) {
                const int drawing = plan_.poses[frame][view];
                views[view] = drawing < 0 ? Cutout() : plan_.drawings[drawing].art.front;
            }
            if (plan_.poses[frame][0] >= 0) {
                TUFF_TRY(volume,
                         carveCharacter({views[0], views[1], views[2], views[3]}, options_).build(progress_));
                model_.pieces.push_back({frame, fmt::format("Frame {}", frame + 1), volume,
                                         Int3(-canvas.width / 2, 0, -canvas.width / 2), options_.duration});
            }
        }
        standTogether();
        return {};
    }

    SpritePlan plan_;
    const PictureFile& file_;
    SpriteOptions options_;
    Progress& progress_;
    SpriteModel model_;
    /// The drawings that become pieces, in the pieces' order.
    std::vector<std::size_t> taken_;
};

} // namespace

Result<SpriteModel> makePieces(SpritePlan plan, const PictureFile& file, SpriteOptions options,
                               Progress& progress) {
    return PieceMaker(std::move(plan), file, std::move(options), progress).make();
}

} // namespace tuff
