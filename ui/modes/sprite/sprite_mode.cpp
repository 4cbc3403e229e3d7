#include "ui/modes/sprite/sprite_mode.hpp"

#include "engine/core/text.hpp"
#include "engine/sprite/links/link.hpp"
#include "engine/sprite/sheets/sheet_guessing.hpp"
#include "ui/modes/sprite/sprite_import.hpp"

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

SpriteOptions boundOptions(const Values& values) {
    return spriteOptions().bind(values).value_or(SpriteOptions());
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

Values SpriteRequest::resolvedOptions() const {
    Values resolved = options;
    if (boundOptions(options).hint == Hint::Auto) {
        resolved["hint"] =
            std::string(nameOf(chooseHint(ownRules, sources.at(PictureRole::Main)->path).hint));
    }
    return resolved;
}

OperationCall SpriteRequest::call(LayerId active) const {
    // A picture that was chosen for another kind of import is no part of the link.
    SpriteSources used = sources;
    std::erase_if(used, [as = boundOptions(options).as](const auto& source) {
        return source.first != PictureRole::Main &&
               as != (source.first == PictureRole::ColourMap ? SpriteOptions::Kind::Heightmap
                                                             : SpriteOptions::Kind::Views);
    });
    return {layer == LayerId::None ? "import-sprite" : "rebuild-sprite",
            {layer == LayerId::None ? active : layer},
            resolvedOptions(),
            Shared(OperationInput{.pictures = std::move(used)})};
}

SpriteMode::SpriteMode(Editor& owner, Desktop& desktop, SpriteRequest request)
    : LiveEditMode(owner, spriteFormOf(request)), desktop_(desktop), request_(std::move(request)),
      thumbnail_(thumbnailOf(mainFile().picture.frames.front().image)),
      sheetGrid_(likelySheetGrid(mainFile())) {}

void SpriteMode::takeFiles(const SpriteSources& sources, HintRules rules) {
    for (const auto& [role, file] : sources) {
        request_.sources.insert_or_assign(role, file);
    }
    request_.ownRules = std::move(rules);
    valuesChanged();
}

void SpriteMode::valuesChanged() {
    request_.options = values();
    offers_ = offersFor(mainFile(), boundOptions(request_.resolvedOptions()));
    preview(request_.call(editor.document().activeLayer()));
}

bool SpriteMode::apply() {
    commitCall(request_.call(editor.document().activeLayer()));
    return true;
}

void SpriteMode::update() {
    LiveEditMode::update();
    if (const Outcome* outcome = previewed()) {
        const LayerId linked = linkedLayerAround(outcome->document, outcome->layer);
        frameLayer(linked == LayerId::None ? outcome->layer : linked);
    }
}

void SpriteMode::addPictureChoice(panel::Items& items, PictureRole role, const char* title) {
    const auto found = request_.sources.find(role);
    const bool chosen = found != request_.sources.end();
    panel::insertBelow(
        items, "as",
        panel::Text{
            fmt::format("{}: {}", title, chosen ? cleanText(utf8Of(found->second->path.filename())) : "none"),
            !chosen && role == PictureRole::Side ? panel::Tone::Accent : panel::Tone::Muted,
            panel::Button{fmt::format("sprite.{}", pictureRoleNames[static_cast<int>(role)]), "Choose…",
                          [this, role] {
                              chooseSpritePicture(editor, desktop_, role, mainFile().path.parent_path());
                          }}});
}

void SpriteMode::offerToAnimate(panel::Items& items, const SpriteOptions& options) {
    const std::optional<glm::ivec2> grid = sheetGrid_;
    if (!grid || options.as != SpriteOptions::Kind::Sprite || options.gaps ||
        options.into != SpriteOptions::Into::Auto) {
        return;
    }
    const Image& image = mainFile().picture.frames.front().image;
    const glm::ivec2 cell = glm::ivec2(image.width, image.height) / *grid;
    const auto animate = [this, cell] {
        set("cell", fmt::format("{}x{}", cell.x, cell.y));
        set("into", std::string("frames"));
    };
    panel::insertBelow(
        items, "as",
        panel::Text{fmt::format("It looks like {} frames of {} × {}", grid->x * grid->y, cell.x, cell.y),
                    panel::Tone::Accent, panel::Button{"sprite.animate", "Animate", animate}});
}

ModePanel SpriteMode::makePanel() {
    ModePanel made = LiveEditMode::makePanel();
    panel::Items& body = made.body;
    body.insert(body.begin(),
                panel::Picture{.name = "sprite.picture", .image = thumbnail_, .pixelArt = true});
    const SpriteOptions options = boundOptions(values());
    if (options.as == SpriteOptions::Kind::Sprite && options.hint == Hint::Auto) {
        const HintChoice choice = chooseHint(request_.ownRules, mainFile().path);
        panel::insertBelow(
            body, "hint",
            panel::Text{.text = capitalised(fmt::format("{}, {}", nameOf(choice.hint), choice.reason)),
                        .button = panel::Button{"sprite.rules", "Rules…",
                                                [this] { editSpriteRules(editor, desktop_); }}});
    } else if (options.as == SpriteOptions::Kind::Views) {
        addPictureChoice(body, PictureRole::Side, "Side");
        addPictureChoice(body, PictureRole::Top, "Top");
    } else if (options.as == SpriteOptions::Kind::Heightmap) {
        addPictureChoice(body, PictureRole::ColourMap, "Colours");
    }
    for (const SpriteOffer& offer : offers_) {
        panel::insertBelow(body, offer.option, panel::Text{capitalised(offer.finding), panel::Tone::Accent});
    }
    if (request_.layer != LayerId::None) {
        panel::insertBelow(
            body, "hint",
            panel::Text{"What you drew stays where it is, so another shape or depth may bury it"});
    }
    offerToAnimate(body, options);
    return made;
}

} // namespace tuff
