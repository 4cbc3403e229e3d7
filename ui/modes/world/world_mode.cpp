#include "ui/modes/world/world_mode.hpp"

#include "engine/core/text.hpp"
#include "engine/parameters/arguments.hpp"
#include "engine/parameters/forms.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace tuff {

bool WorldMode::begin() {
    update();
    return true;
}

void WorldMode::update() {
    OpenDocument& open = editor_.document();
    midEdit_ = midEdit_ && editor_.modes.current() == this;
    if (!midEdit_ && !open.runner.editing() && !open.runner.hasJobs()) {
        if (std::optional<OperationCall> change = recipe.takeChanges(open.activeLayer())) {
            open.runner.commit(std::move(*change));
            editor_.workspace.wake();
        }
    }
    recipe.follow(open.store.current(), open.activeLayer());
}

void WorldMode::cancel() {
    if (std::optional<OperationCall> change = recipe.takeChanges(editor_.document().activeLayer())) {
        // Whatever mode comes next, it must not be refused.
        editor_.workspace.interruptPreview();
        OperationRunner& runner = editor_.document().runner;
        runner.afterJobs([&runner, call = std::move(*change)] { runner.commit(call); });
    }
}

panel::Row WorldMode::stratumRow(int row) {
    const std::optional<std::size_t> stratum = row == 0 ? std::nullopt : std::optional<std::size_t>(row - 1);
    const Values shown =
        stratum ? withDefaults(stratumSettings().parameters(), recipe.recipe().strata[*stratum].settings)
                : withDefaults(worldSettings().parameters(), recipe.recipe().settings);
    const bool changed = stratum && recipe.hasWorld() && recipe.differs(stratum);
    return {.name = stratum ? fmt::format("stratum.{}", *stratum) : "stratum.world",
            .text = std::get<std::string>(shown.at("name")),
            .choose = [this, stratum] { recipe.choose(stratum); },
            .selected = recipe.chosen() == stratum,
            .indented = stratum.has_value(),
            .dotted = changed,
            .detail = stratum ? fmt::format("{:.4g} m", std::get<double>(shown.at("height"))) : "",
            .help = changed ? "Changed since it was generated" : ""};
}

/// Only what the user changes goes into the recipe.
void WorldMode::addSettings(panel::Items& items, std::vector<Parameter> rows, const Values& given,
                            Setter set) {
    const Values current = withDefaults(rows, given);
    panel::addFields(
        items, std::move(rows), current,
        [this, set](const std::string& name, const std::optional<Value>& value, panel::Edit edit) {
            (recipe.*set)(name, value);
            midEdit_ = edit != panel::Edit::Finished;
        });
}

void WorldMode::addStratumFields(panel::Items& items, const StratumRecipe& stratum) {
    const GeneratorRegistry& generators = editor_.workspace.generators;
    const std::vector<GeneratorPreset> presets = stratumPresets(generators);
    Parameter choice{.name = "generator", .help = "A preset also sets its options"};
    choice.type = ParameterType::Choice;
    std::ranges::transform(presets, std::back_inserter(choice.choices), &GeneratorPreset::name);
    items.emplace_back(panel::Field{
        choice, stratum.generator, [this, presets](const std::optional<Value>& name, panel::Edit) {
            if (const GeneratorPreset* preset = name ? findPreset(presets, formatValue(*name)) : nullptr) {
                recipe.setPreset(*preset);
            }
        }});
    if (const Generator* generator = generators.find(stratum.generator)) {
        addSettings(items,
                    stratumRows(*generator, stratum.settings, &stratum == &recipe.recipe().strata.back()),
                    stratum.settings, &RecipeEditor::setSetting);
        addSettings(items, shownParameters(generator->parameters, stratum.options), stratum.options,
                    &RecipeEditor::setOption);
    }
}

panel::Items WorldMode::crossSection() {
    Parameter depth = shareParameter("cut_at", "From the back of the world to its front");
    depth.type = ParameterType::Real;
    panel::Items items{
        panel::Heading{"Cross-section"},
        panel::Field{depth, recipe.sectionDepth, [this](const std::optional<Value>& value, panel::Edit) {
                         recipe.sectionDepth = std::get<double>(value.value_or(0.5));
                     }}};
    const std::optional<RecipeEditor::Section>& section = recipe.section();
    if (!section) {
        items.emplace_back(panel::Text{recipe.problem() ? "This recipe gives no world." : "Cutting…"});
        return items;
    }
    const Real3 metres = Real3(section->layout.size) / 1e6;
    const auto placeOf = [&](double x, double y) { return Real2(x / metres.x, 1 - y / metres.y); };
    // It fades while it is not of the recipe as that is now.
    panel::Picture picture{
        .name = "section", .image = section->picture, .faded = recipe.problem() != nullptr};
    for (const StratumLayout& stratum : section->layout.strata) {
        const double low = Length{stratum.rock().low}.metres();
        const double high = Length{stratum.rock().high}.metres();
        picture.shapes.push_back(
            {ScreenShape::Kind::Line, {placeOf(0, high), placeOf(metres.x, high)}, {1, 1, 1, 0.25}, 1});
        if (const std::optional<std::size_t> index = recipe.recipe().find(stratum.settings.id)) {
            picture.areas.push_back(
                {placeOf(0, high), placeOf(metres.x, low), stratum.settings.name,
                 fmt::format("From {:g} to {:g} m. The pale line is the way down, as seen from the front",
                             low, high),
                 [this, index] { recipe.choose(index); }, index == recipe.chosen()});
        }
    }
    for (const Route& route : section->layout.routes) {
        ScreenShape& line =
            picture.shapes.emplace_back(ScreenShape{.colour = Overlay::colourOf({255, 244, 214}, 0.85F)});
        std::ranges::transform(route.points, std::back_inserter(line.points),
                               [&](Real3 point) { return placeOf(point.x, point.y); });
    }
    items.emplace_back(std::move(picture));
    items.emplace_back(
        panel::Text{fmt::format("{:g} × {:g} m, and {:g} m tall", metres.x, metres.z, metres.y)});
    return items;
}

ModePanel WorldMode::makePanel() {
    constexpr int mostRows = 6;
    const auto icon = [](const char* command, Icon shown) {
        return panel::Button{.name = command, .icon = shown};
    };
    ModePanel made{
        .title = "World",
        .titleButtons = {icon("world.load", Icon::Folder), icon("world.save", Icon::Save),
                         icon("world.close", Icon::Close)},
        .menu = "world.new world.example.* - world.load world.save - world.revert world.reset - view.smooth",
        .header = {panel::List{"strata", static_cast<int>(recipe.recipe().strata.size()) + 1,
                               std::bind_front(&WorldMode::stratumRow, this), mostRows},
                   panel::ButtonRow{{icon("world.add", Icon::Plus), icon("world.up", Icon::ArrowUp),
                                     icon("world.down", Icon::ArrowDown),
                                     icon("world.remove", Icon::Delete)}}},
        .bodyId = static_cast<int>(recipe.chosen().value_or(mostStrata)),
        .side = crossSection(),
        .finishEdit = [this] {
            midEdit_ = false;
            update();
        }};
    if (const StratumRecipe* stratum = recipe.chosenStratum()) {
        addStratumFields(made.body, *stratum);
    } else {
        const Values& settings = recipe.recipe().settings;
        addSettings(made.body, shownParameters(worldSettings().parameters(), settings), settings,
                    &RecipeEditor::setSetting);
    }
    if (const Error* problem = recipe.problem()) {
        made.status = {describeError(*problem), panel::Tone::Problem};
    } else if (recipe.region() != Region()) {
        made.status = {"The document has only a region of this world. Generate makes all of it."};
    }
    if (recipe.chosenIsGenerated()) {
        made.footer.push_back({.name = "world.regenerate",
                               .label = "This Stratum",
                               .help = "With its changes alone. What was drawn on it is kept"});
    }
    made.footer.push_back({.name = "world.generate",
                           .label = "Generate",
                           .help = "Makes the strata that have changed. What was drawn on them is kept",
                           .selected = recipe.differs()});
    if (!recipe.hasWorld()) {
        made.card = {panel::Text{"Generate builds the world here"}};
    }
    return made;
}

} // namespace tuff
