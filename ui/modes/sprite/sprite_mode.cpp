#include "ui/modes/sprite/sprite_mode.hpp"

#include "engine/core/text.hpp"
#include "engine/sprite/links/link.hpp"
#include "ui/modes/sprite/sheet_overlay.hpp"
#include "ui/modes/sprite/tile_shelf.hpp"

#include <algorithm>
#include <utility>

namespace tuff {
namespace {

/// Small enough for any graphics card.
Image thumbnailOf(const Image& image) {
    constexpr int longestSide = 512;
    const int step = (std::max(image.width, image.height) + longestSide - 1) / longestSide;
    Image small{(image.width + step - 1) / step, (image.height + step - 1) / step};
    forEachCell({Int3(0), {small.width, small.height, 1}},
                [&](Int3 pixel) { small.pixels.push_back(image.at(pixel.x * step, pixel.y * step)); });
    return small;
}

Form spriteFormOf(const SpriteRequest& request) {
    const PictureFile& file = *request.sources.at(PictureRole::Main);
    const Image& image = file.picture.frames.front().image;
    const std::size_t frames = file.picture.frames.size();
    const bool importing = request.layer == LayerId::None;
    return {.title = importing ? "Import sprite" : "Sprite options",
            .help = fmt::format("{}, {} × {}{}",
                                file.path.empty() ? "Pasted" : cleanText(utf8Of(file.path.filename())),
                                image.width, image.height, frames > 1 ? ", " + countOf(frames, "frame") : ""),
            .acceptLabel = importing ? "Import" : "Apply",
            .initial = request.options,
            // One picture's options seldom suit another, and a layer remembers its own.
            .memoryKey = importing && !file.path.empty() ? "sprite " + utf8Of(file.path) : ""};
}

} // namespace

SpriteMode::SpriteMode(Editor& owner, Desktop& desktop, SpriteRequest request)
    : LiveEditMode(owner, spriteFormOf(request)), desktop_(desktop), request_(std::move(request)),
      thumbnail_(thumbnailOf(mainImage())),
      plan_(
          [](const PlanRequest& wanted, Progress& progress) -> Result<SpritePlan> {
              TUFF_TRY(sprite, settleSprite(wanted.sources, wanted.values, {}));
              if (Result<SpritePlan> plan = planSprite(sprite.sources, sprite.options, 1, progress)) {
                  return plan;
              }
              // The frames' numbers must show while a clip is wrong or half typed.
              sprite.options.clips = "";
              return planSprite(sprite.sources, sprite.options, 1, progress);
          },
          owner.workspace.wake),
      painter_([this](const DepthPainter::Depths& depths, panel::Edit edit) {
          set("depths", depths.empty() ? std::nullopt : std::optional<Value>(depths), edit);
      }),
      addsToLibrary_(request_.layer == LayerId::None) {}

const Image& SpriteMode::mainImage() const {
    const std::vector<ImageFrame>& frames = mainFile().picture.frames;
    return frames[std::clamp<std::size_t>(settled_.options.frame, 1, frames.size()) - 1].image;
}

void SpriteMode::takeFiles(const SpriteSources& sources, HintRules rules) {
    for (const auto& [role, file] : sources) {
        request_.sources.insert_or_assign(role, file);
    }
    request_.ownRules = std::move(rules);
    valuesChanged();
}

void SpriteMode::valuesChanged() {
    request_.options = values();
    settled_ = request_.settled().value_or(
        SettledSprite{request_.sources, values(), spriteOptions().bind(values()).value_or(SpriteOptions())});
    offers_ = offersFor(settled_.sources, settled_.options);
    preview(request_.call(editor.document().activeLayer()));
    followPlan();
}

void SpriteMode::followPlan() {
    PlanRequest wanted{settled_.sources, settled_.values};
    // A stroke changes nothing that the form shows of the plan.
    wanted.values.erase("depths");
    plan_.follow(settled_.options.as < SpriteOptions::Kind::Views ? std::optional(wanted) : std::nullopt);
}

bool SpriteMode::apply() {
    if (settled_.options.as == SpriteOptions::Kind::Tiles && addsToLibrary_) {
        addTilesToLibrary(editor, desktop_, settled_);
    }
    commitCall(request_.call(editor.document().activeLayer()));
    return true;
}

void SpriteMode::update() {
    LiveEditMode::update();
    followPlan();
    // The model must keep still while its depth is painted.
    if (const Outcome* outcome = previewed(); outcome && !painting_) {
        const LayerId linked = linkedLayerAround(outcome->document, outcome->layer);
        frameLayer(linked == LayerId::None ? outcome->layer : linked);
    }
}

const Progress* SpriteMode::progress() const {
    const Progress* shaping = LiveEditMode::progress();
    return shaping ? shaping : plan_.progress();
}

void SpriteMode::setAll(const Values& changes) {
    for (const auto& [name, value] : changes) {
        set(name, value);
    }
}

std::optional<SheetGrid> SpriteMode::grid() const {
    const SpriteOptions& options = settled_.options;
    const Result<glm::ivec2> cell = parseCellSize(options.cell.value_or(""));
    return cell ? std::optional(SheetGrid{*cell, options.margin, options.spacing}) : std::nullopt;
}

void SpriteMode::dragGrid(Real2 from, Real2 to, bool finished) {
    const glm::ivec2 size(mainImage().width, mainImage().height);
    const std::optional<SheetGrid> before = gridBeforeDrag_.value_or(grid());
    gridBeforeDrag_ = finished ? std::nullopt : std::optional<std::optional<SheetGrid>>(before);
    const SheetGrid next = draggedGrid(before, size, from * Real2(size), to * Real2(size));
    // A click that slips a little cuts no picture into crumbs.
    if (next != grid() && (before || std::min(next.cell.x, next.cell.y) > 3)) {
        set("gaps", std::nullopt);
        setAll({{"cell", fmt::format("{}x{}", next.cell.x, next.cell.y)},
                {"margin", std::int64_t{next.margin}},
                {"spacing", std::int64_t{next.spacing}}});
    }
}

} // namespace tuff
