#include "engine/core/text.hpp"
#include "engine/sprite/parts.hpp"
#include "ui/modes/sprite/sheet_overlay.hpp"
#include "ui/modes/sprite/sprite_import.hpp"
#include "ui/modes/sprite/sprite_mode.hpp"

#include <ranges>

// The rows that the Sprite mode adds to those of its options.
namespace tuff {

bool SpriteMode::showsSheet() const {
    // The picture stays where it is until a drag in it is over.
    const bool cut =
        gridBeforeDrag_ ? gridBeforeDrag_->has_value() : settled_.options.cell || settled_.options.gaps;
    return cut || mainFile().sheet || request_.sources.contains(PictureRole::Atlas);
}

panel::Picture SpriteMode::sheetPicture() {
    const SpriteOptions& options = settled_.options;
    const Image& image = mainImage();
    panel::Picture picture{.name = "sprite.picture", .image = thumbnail_, .pixelArt = true};
    picture.room.y = showsSheet() ? 0 : picture.room.y;
    if (const SpritePlan* plan = plan_.output()) {
        addSheetOverlay(picture, {image.width, image.height}, *plan);
    }
    if (options.as < SpriteOptions::Kind::Views && !options.parts) {
        picture.drag = std::bind_front(&SpriteMode::dragGrid, this);
        picture.help = options.cell ? "Drag a line to size the cells, or the top left corner to move them"
                                    : "Drag over one cell to cut the picture as a sheet";
    }
    return picture;
}

/// A field that the user has left alone shows what a rule or a guess has put there.
void SpriteMode::showSettledValues(panel::Items& items) const {
    Values shown = settled_.values;
    shown.erase("hint");
    if (const SpritePlan* plan = plan_.output()) {
        shown.insert(plan->guessed.begin(), plan->guessed.end());
    }
    for (panel::Item& item : items) {
        if (auto* field = std::get_if<panel::Field>(&item);
            field && !field->value && shown.contains(field->parameter.name)) {
            field->value = shown.at(field->parameter.name);
        }
    }
}

void SpriteMode::addSheetRemark(panel::Items& items) {
    const std::optional<SheetGuess>& sheet = mainFile().sheet;
    if (const auto atlas = settled_.sources.find(PictureRole::Atlas); atlas != settled_.sources.end()) {
        panel::insertBelow(
            items, "as",
            panel::Text{fmt::format("Cut as {} says", cleanText(utf8Of(atlas->second->path.filename()))),
                        panel::Tone::Accent});
    } else if (sheet && request_.layer == LayerId::None && values().contains("cell") &&
               grid() == sheet->grid) {
        const auto asOne = [this, cut = optionsForSheet(*sheet)] {
            for (const std::string& name : cut | std::views::keys) {
                set(name, std::nullopt);
            }
            set("as", std::string("sprite"));
        };
        panel::insertBelow(
            items, "as",
            panel::Text{fmt::format("It looks like {}", describeSheet(*sheet)), panel::Tone::Accent,
                        panel::Button{"sprite.whole", "No sheet", asOne, "Take it as one picture"}});
    }
    for (const SpriteOffer& offer : offers_) {
        const std::map<std::string, const char*> labels{{"cell", "Cut it"}, {"true_size", "Reduce"}};
        panel::insertBelow(
            items, "as",
            panel::Text{capitalised(offer.finding), panel::Tone::Accent,
                        panel::Button{"sprite.offer." + offer.option,
                                      labels.contains(offer.option) ? labels.at(offer.option) : "Remove",
                                      [this, changes = offer.values] { setAll(changes); }}});
    }
}

void SpriteMode::addPictureChoice(panel::Items& items, const char* below, PictureRole role,
                                  const char* title) {
    const std::string name = fmt::format("sprite.{}", pictureRoleNames[static_cast<int>(role)]);
    const auto found = request_.sources.find(role);
    if (found == request_.sources.end()) {
        const auto choose = [this, role, title] {
            chooseSpritePicture(editor, desktop_, role, title, mainFile().path.parent_path());
        };
        panel::insertBelow(items, below,
                           panel::Text{fmt::format("{}: none", title),
                                       role == PictureRole::Side ? panel::Tone::Accent : panel::Tone::Muted,
                                       panel::Button{name, "Choose…", choose}});
        return;
    }
    const auto remove = [this, role] {
        request_.sources.erase(role);
        valuesChanged();
    };
    panel::insertBelow(
        items, below,
        panel::Text{fmt::format("{}: {}", title, cleanText(utf8Of(found->second->path.filename()))),
                    panel::Tone::Muted, panel::Button{name, "Remove", remove}});
}

void SpriteMode::addSpriteRows(panel::Items& items) {
    const char* belowShape = std::ranges::count(rows(), "depth", &Parameter::name) > 0 ? "depth" : "hint";
    addPictureChoice(items, belowShape, PictureRole::DepthMap, "Depth map");
    if (const SpritePlan* plan = plan_.output(); plan && DepthPainter::suits(*plan)) {
        const std::size_t painted = settled_.options.depths.value_or(DepthPainter::Depths()).size();
        panel::insertBelow(
            items, belowShape,
            panel::Text{painted == 0 ? "Depth for each pixel" : countOf(painted, "painted pixel"),
                        panel::Tone::Muted,
                        panel::Button{"sprite.paint", "Paint…", [this] { painting_ = true; }}});
    }
    addPictureChoice(items, "outline", PictureRole::Back, "Back picture");
    if (!settled_.choice.empty()) {
        panel::insertBelow(items, "hint",
                           panel::Text{.text = capitalised(settled_.choice),
                                       .button = panel::Button{"sprite.rules", "Rules…", [this] {
                                                                   editSpriteRules(editor, desktop_);
                                                               }}});
    }
}

void SpriteMode::addViewRows(panel::Items& items, const SpritePlan& plan) {
    constexpr int mostRows = 32;
    const auto* listed = findValue<std::string>(plan.guessed, "views");
    const auto* in = findValue<std::string>(plan.guessed, "views_in");
    if (!listed || !in) {
        return;
    }
    const bool columns = *in == "columns";
    std::vector<SheetView> views = parseViews(*listed).value_or(std::vector<SheetView>());
    views.resize(1 + (columns ? plan.drawings.back().column : plan.drawings.back().row), SheetView::None);
    for (int line = std::min<int>(static_cast<int>(views.size()), mostRows) - 1; line >= 0; --line) {
        const auto change = [this, views, line](const std::optional<Value>& value, panel::Edit) mutable {
            const SheetView view = parseViews(formatValue(value.value_or(std::string("none"))))->front();
            // With one line for each side, the two that are mixed up change places.
            if (const auto other = std::ranges::find(views, view);
                view != SheetView::None && std::ranges::count(views, view) == 1 && views.size() <= 4) {
                *other = views[line];
            }
            views[line] = view;
            set("views", formatViews(views));
        };
        panel::insertBelow(
            items, "views_in",
            panel::Field{
                {.name = fmt::format("view_{}", line + 1),
                 .help = "The side that these cells show",
                 .choices = {sheetViewNames.begin(), sheetViewNames.end()},
                 .label = fmt::format("{} {}", columns ? "Column" : "Row", line + 1),
                 .choiceLabels = {{"left", "Faces left"}, {"right", "Faces right"}, {"none", "Not used"}},
                 .type = ParameterType::Choice},
                std::string(sheetViewNames[static_cast<int>(views[line])]),
                change});
    }
}

void SpriteMode::addPartRows(panel::Items& items, const SpritePlan& plan) {
    for (auto part = std::ssize(plan.partDepths) - 1; part >= 0; --part) {
        const std::string& name = plan.drawings[part].name;
        auto depths =
            parsePartDepths(settled_.options.partDepths.value_or("")).value_or(std::map<std::string, int>());
        const auto given = depths.find(partKeyOf(name));
        const std::int64_t depth = given == depths.end() ? plan.partDepths[part] : given->second;
        const auto change = [this, depths, name](const std::optional<Value>& value,
                                                 panel::Edit edit) mutable {
            value ? void(depths[partKeyOf(name)] = static_cast<int>(std::get<std::int64_t>(*value)))
                  : void(depths.erase(partKeyOf(name)));
            set("part_depths", formatPartDepths(depths), edit);
        };
        panel::insertBelow(items, "parts",
                           panel::Field{{.name = fmt::format("part_{}", part + 1),
                                         .help = "The depth of this part",
                                         .minimum = 1,
                                         .maximum = deepestSprite,
                                         .sliderMaximum = 32,
                                         .label = name,
                                         .type = ParameterType::Integer},
                                        depth,
                                        change});
    }
}

/// The list is too long for one field, so each clip gets its own, and there is always an empty one.
void SpriteMode::splitClipsField(panel::Items& items) {
    const auto place = std::ranges::find_if(items, [](const panel::Item& item) {
        return std::holds_alternative<panel::Field>(item) &&
               std::get<panel::Field>(item).parameter.name == "clips";
    });
    if (place == items.end()) {
        return;
    }
    const panel::Field whole = std::get<panel::Field>(*place);
    // An entry that was emptied keeps its place, as the user may still be typing in it.
    const std::string text = whole.value ? formatValue(*whole.value) : "";
    std::vector<std::string> entries;
    for (const std::string_view entry : splitText(text, ",")) {
        entries.emplace_back(entry.substr(std::min(entry.find_first_not_of(' '), entry.size())));
    }
    entries.resize(entries.size() + (entries.empty() || !entries.back().empty() ? 1 : 0));
    panel::Items fields;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        panel::Field field{whole.parameter,
                           entries[i].empty() ? std::nullopt : std::optional<Value>(entries[i])};
        field.parameter.name = fmt::format("clip_{}", i + 1);
        field.parameter.label = fmt::format("Clip {}", i + 1);
        field.change = [entries, i, change = whole.change](const std::optional<Value>& value,
                                                           panel::Edit edit) mutable {
            entries[i] = value ? formatValue(*value) : "";
            std::ranges::replace(entries[i], ',', ' ');
            change(" " + joinText(entries, ", "), edit);
        };
        fields.emplace_back(std::move(field));
    }
    items.insert(items.erase(place), fields.begin(), fields.end());
}

void SpriteMode::addLibrarySwitch(panel::Items& items) {
    panel::insertBelow(items, "tile",
                       panel::Field{{.name = "to_library",
                                     .help = "Also saves each tile as a model, for the Library panel",
                                     .label = "To library"},
                                    addsToLibrary_,
                                    [this](const std::optional<Value>& value, panel::Edit) {
                                        addsToLibrary_ = value == Value(true);
                                    }});
}

ModePanel SpriteMode::makePanel() {
    using enum SpriteOptions::Kind;
    ModePanel made = LiveEditMode::makePanel();
    panel::Items& body = made.body;
    const SpriteOptions& options = settled_.options;
    const SpritePlan* plan = plan_.output();
    showSettledValues(body);
    if (showsSheet()) {
        made.side = {panel::Heading{"Sheet"}, sheetPicture()};
    } else {
        body.insert(body.begin(), sheetPicture());
    }
    if (options.as == Sprite) {
        addSpriteRows(body);
    } else if (options.as == Tiles) {
        addLibrarySwitch(body);
    } else if (options.as == Views) {
        addPictureChoice(body, "as", PictureRole::Back, "Back picture");
        addPictureChoice(body, "as", PictureRole::Top, "Top view");
        addPictureChoice(body, "as", PictureRole::Side, "Side view");
    } else if (options.as == Heightmap) {
        addPictureChoice(body, "as", PictureRole::ColourMap, "Colour map");
    }
    if (plan) {
        addViewRows(body, *plan);
        addPartRows(body, *plan);
        for (const std::string& note : plan->notes) {
            panel::insertBelow(body, "clips", panel::Text{capitalised(note)});
        }
    }
    addSheetRemark(body);
    splitClipsField(body);
    if (plan && painting_) {
        body = painter_.itemsFor({mainImage(), *plan, shrinkageOf(mainFile(), options),
                                  options.depths.value_or(DepthPainter::Depths())});
        body.insert(body.begin(),
                    panel::Text{"Paint depth on the pixels", panel::Tone::Plain,
                                panel::Button{"sprite.paint-done", "Done", [this] { painting_ = false; },
                                              "Back to the other options"}});
        made.bodyId = 1;
    }
    return made;
}

} // namespace tuff
