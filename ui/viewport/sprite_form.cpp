#include "ui/viewport/sprite_form.hpp"

#include "engine/sprite/options.hpp"
#include "engine/sprite/sheet_guessing.hpp"

namespace tuff {
namespace {

using SpriteKind = SpriteOptions::Kind;

/// Small enough for any graphics card.
Image thumbnailOf(const Image& image) {
    constexpr int longestSide = 512;
    const int step = (std::max(image.width, image.height) + longestSide - 1) / longestSide;
    Image small{(image.width + step - 1) / step, (image.height + step - 1) / step};
    forEachCell({Int3(0), {small.width, small.height, 1}},
                [&](Int3 pixel) { small.pixels.push_back(image.at(pixel.x * step, pixel.y * step)); });
    return small;
}

/// An option that is in use stays, even if a changed picture has left it without effect.
bool isShown(const std::string& name, const SpriteOptions& options, const PictureFile& file) {
    if (name == "background") {
        return options.background.has_value();
    }
    return hasEffect(name, options, file) || (name == "true_size" && options.trueSize) ||
           (name == "remove_background" && options.removeBackground);
}

SpriteDraft withOptions(SpriteDraft draft, const Values& values) {
    draft.options = values;
    return draft;
}

void addPictureChoice(Form& form, const SpriteDraft& draft, const SpriteFormHost& host, PictureRole role,
                      const char* title) {
    const auto found = draft.sources.find(role);
    const bool chosen = found != draft.sources.end();
    form.remarks.push_back(
        {"as",
         fmt::format("{}: {}", title, chosen ? cleanText(utf8Of(found->second->path.filename())) : "none"),
         fmt::format("sprite.{}", pictureRoleNames[static_cast<int>(role)]), "Choose…",
         [=, draft = draft] { host.choosePicture(draft, role); }, !chosen && role == PictureRole::Side});
}

void arrangeSpriteForm(Form& form, const SpriteDraft& draft, const SpriteFormHost& host) {
    const PictureFile& file = *draft.sources.at(PictureRole::Main);
    SpriteOptions options = spriteOptions().bind(form.values).value_or(SpriteOptions());
    form.remarks.clear();
    if (options.as == SpriteKind::Sprite && options.hint == Hint::Auto) {
        const HintChoice choice = chooseHint(draft.ownRules, file.path);
        options.hint = choice.hint;
        form.remarks.push_back({"hint",
                                capitalised(fmt::format("{}, {}", nameOf(choice.hint), choice.reason)),
                                "sprite.rules", "Rules…", [=, draft = draft] { host.editRules(draft); }});
    } else if (options.as == SpriteKind::Views) {
        addPictureChoice(form, draft, host, PictureRole::Side, "Side");
        addPictureChoice(form, draft, host, PictureRole::Top, "Top");
    } else if (options.as == SpriteKind::Heightmap) {
        addPictureChoice(form, draft, host, PictureRole::ColourMap, "Colours");
    }
    for (const SpriteOffer& offer : offersFor(file, options)) {
        form.remarks.push_back({.after = offer.option, .text = capitalised(offer.finding), .stressed = true});
    }
    if (draft.layer != LayerId::None) {
        form.remarks.push_back(
            {"hint", "What you drew stays where it is, so another shape or depth may bury it"});
    }
    form.parameters.clear();
    std::ranges::copy_if(spriteOptions().parameters(), std::back_inserter(form.parameters),
                         [&](const Parameter& parameter) { return isShown(parameter.name, options, file); });
}

void offerToAnimate(Form& form, Workbench& bench, glm::ivec2 grid, glm::ivec2 cell) {
    const SpriteOptions options = spriteOptions().bind(form.values).value_or(SpriteOptions());
    if (options.as != SpriteKind::Sprite || options.gaps || options.into != SpriteOptions::Into::Auto) {
        return;
    }
    const auto animate = [&bench, cell] {
        if (Form* open = bench.form()) {
            open->values["cell"] = fmt::format("{}x{}", cell.x, cell.y);
            open->values["into"] = std::string("frames");
            open->update();
        }
    };
    form.remarks.push_back(
        {"as", fmt::format("It looks like {} frames of {} × {}", grid.x * grid.y, cell.x, cell.y),
         "sprite.animate", "Animate", animate, true});
}

} // namespace

OperationCall SpriteDraft::call(const Workbench& bench) const {
    OperationCall made{layer == LayerId::None ? "import-sprite" : "rebuild-sprite",
                       layer == LayerId::None ? bench.document().activeLayer() : layer, options};
    const SpriteOptions bound = spriteOptions().bind(options).value_or(SpriteOptions());
    if (bound.hint == Hint::Auto) {
        made.arguments["hint"] =
            std::string(nameOf(chooseHint(ownRules, sources.at(PictureRole::Main)->path).hint));
    }
    // A picture that was chosen for another kind of import is no part of the link.
    SpriteSources used = sources;
    std::erase_if(used, [&](const auto& source) {
        return source.first != PictureRole::Main &&
               bound.as !=
                   (source.first == PictureRole::ColourMap ? SpriteKind::Heightmap : SpriteKind::Views);
    });
    made.supply = Shared(Supply{.pictures = std::move(used)});
    return made;
}

void openSpriteForm(Workbench& bench, const SpriteDraft& draft, const SpriteFormHost& host) {
    const PictureFile& file = *draft.sources.at(PictureRole::Main);
    const Image& image = file.picture.frames.front().image;
    const std::size_t frames = file.picture.frames.size();
    const bool importing = draft.layer == LayerId::None;
    Form form{.title = importing ? "Import sprite" : "Sprite options",
              .help = fmt::format(
                  "{}, {} × {}{}", file.path.empty() ? "Pasted" : cleanText(utf8Of(file.path.filename())),
                  image.width, image.height, frames > 1 ? ", " + countOf(frames, "frame") : ""),
              .acceptLabel = importing ? "Import" : "Apply",
              .values = draft.options,
              .labels = {{"hint", "Shape"},
                         {"cell", "Frame size"},
                         {"gaps", "Cut at gaps"},
                         {"into.frames", "Animation"}},
              .picture = Shared(thumbnailOf(image))};
    form.arrange = [&bench, draft = draft, host, grid = likelySheetGrid(file),
                    size = glm::ivec2(image.width, image.height)](Form& own) {
        arrangeSpriteForm(own, withOptions(draft, own.values), host);
        if (grid) {
            offerToAnimate(own, bench, *grid, size / *grid);
        }
    };
    form.preview = [&bench, draft = draft](const Values& values) {
        bench.document().runner.preview(withOptions(draft, values).call(bench));
    };
    form.accept = [&bench, draft = draft](const Values& values) {
        bench.document().runner.commit(withOptions(draft, values).call(bench));
    };
    bench.openForm(std::move(form));
}

} // namespace tuff
