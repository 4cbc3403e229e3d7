#include "ui/modes/generate/generate_mode.hpp"

#include "engine/core/text.hpp"
#include "engine/generate/play/start_point.hpp"
#include "engine/generate/recipe.hpp"
#include "engine/parameters/arguments.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tuff {
namespace {

/// The most cells in a preview while a slider is dragged, and at rest.
constexpr double mostDraggedCells = 1 << 19;
constexpr double mostPreviewedCells = 1 << 25;

std::string shownTitleOf(const GeneratorPreset& preset) {
    return preset.name == preset.generator->name ? preset.generator->title : titleOf(preset);
}

/// A new layer takes the name of the preset that the user chose, rather than that of its generator.
Operation namedAfter(const std::string& title, Operation operation) {
    operation.run = [title, run = operation.run](OperationContext& context,
                                                 const Values& arguments) -> Status {
        const Document before = context.document;
        TUFF_CHECK(run(context, arguments));
        if (!before.find(context.layer)) {
            const std::string name = layerNamed(before, title) ? unusedLayerName(before, title) : title;
            context.document.changeLayer(context.layer, [&](Layer& layer) { layer.name = name; });
            context.label = "Generate " + title;
        }
        return {};
    };
    return operation;
}

std::optional<Recipe> recipeOfLayer(const Document& document, LayerId layer) {
    const Result<EditTarget> target = editTarget(document, layer);
    return target ? Recipe::of(*document.find(target->owner)) : std::nullopt;
}

/// A level cut shows nothing from the side.
Viewport& viewFromAbove(const ViewLayout& views) {
    const auto looksDown = [](const Viewport* view) { return view->camera.pitch > 0.1; };
    const std::vector<Viewport*> shown = views.shown();
    const auto found = std::ranges::find_if(shown, looksDown);
    return looksDown(&views.active()) || found == shown.end() ? views.active() : **found;
}

/// The values that say where the result goes.
Values placeOf(const Values& values) {
    return differingValues(values, withoutPlace(values));
}

} // namespace

GenerateMode::GenerateMode(Editor& owner, Desktop& desktop, std::vector<GeneratorPreset> presets,
                           std::string name)
    : LiveEditMode(owner, {.title = "Generate"}), desktop_(desktop), presets_(std::move(presets)),
      preset_{std::move(name)}, layer_(owner.document().activeLayer()), view_(viewFromAbove(owner.views)),
      clippingBefore_(view_.clipping) {}

bool GenerateMode::begin() {
    if (const GeneratorPreset* preset = findPreset(presets_, preset_.name)) {
        usePreset(*preset, {{"in_selection", situation().hasSelection}});
    } else if (!preset_.name.empty() || !useLayersRecipe()) {
        editor.workspace.messages.inform("This version of Tuff does not have that generator",
                                         Notice::Kind::Problem);
        return false;
    }
    return LiveEditMode::begin();
}

bool GenerateMode::useLayersRecipe() {
    const Document& document = editor.document().store.current();
    const std::optional<Recipe> recipe = recipeOfLayer(document, layer_);
    const GeneratorPreset* plain = recipe ? findPreset(presets_, recipe->generator) : nullptr;
    if (!recipe || !plain) {
        return false;
    }
    Values stored = recipe->options;
    stored["mode"] = std::string("replace");
    stored["in_selection"] = false;
    // Only its name tells which preset a layer was made from.
    const GeneratorPreset* named = findPreset(presets_, document.find(layer_)->name);
    usePreset(named && named->generator->name == plain->generator->name ? *named : *plain, std::move(stored));
    // The layer remembers its own values.
    form.memoryKey.clear();
    return true;
}

void GenerateMode::usePreset(const GeneratorPreset& preset, Values kept) {
    preset_ = preset;
    // A plugin may have been loaded again since the presets were read.
    if (const Generator* current = editor.workspace.generators.find(preset.generator->name)) {
        preset_.generator = current;
    }
    kept.insert(preset.options.begin(), preset.options.end());
    form.initial = withDefaults(parameters(), acceptedValues(parameters(), std::move(kept)));
    form.memoryKey = "generate " + preset.name;
    const Operation* plain = editor.workspace.operations.find(operationNameOf(*preset.generator));
    operation_ =
        plain ? std::make_shared<const Operation>(namedAfter(shownTitleOf(preset), *plain)) : nullptr;
}

void GenerateMode::takeSavedPreset(std::vector<GeneratorPreset> presets, const std::string& name) {
    if (const GeneratorPreset* saved = findPreset(presets, name);
        saved && saved->generator->name == preset_.generator->name) {
        usePreset(*saved, values());
        presets_ = std::move(presets);
        valuesChanged();
    }
}

GenerateSituation GenerateMode::situation() const {
    const Document& document = editor.document().store.current();
    const Result<EditTarget> target = editTarget(document, layer_);
    const Volume voxels = target ? target->content.volume : Volume();
    const std::optional<Recipe> recipe = recipeOfLayer(document, layer_);
    return {.hasVoxels = !voxels.empty(),
            .hasRecipe = recipe.has_value(),
            .hasMask = recipe && !recipe->mask.empty(),
            .hasEdits = recipe && recipe->base != voxels,
            .hasSelection = !document.selectionIn(layer_).empty()};
}

GenerateOptions GenerateMode::options() const {
    return generateOptions()
        .bind(valuesFor(generateOptions().parameters(), values()))
        .value_or(GenerateOptions());
}

OperationCall GenerateMode::call() const {
    return {.name = operationNameOf(*preset_.generator),
            .layers = {layer_},
            .arguments = values(),
            .own = operation_};
}

void GenerateMode::valuesChanged() {
    const double cells = choosesBox(options(), situation()) ? options().box().cellCount() : 0;
    const int needed = static_cast<int>(
        std::ceil(std::cbrt(cells / (dragging() ? mostDraggedCells : mostPreviewedCells)) - 1e-9));
    coarseness_ = std::clamp(needed, dragging() && cells == 0 ? 2 : 1, 64);
    OperationCall shown = call();
    if (coarseness_ > 1) {
        shown.arguments["draft"] = std::int64_t{coarseness_};
    }
    preview(std::move(shown));
    // Coarse previews are quick, and must finish for a drag to show anything.
    if (!std::exchange(wasDragging_, dragging()) || !dragging()) {
        editor.document().runner.skipToLatest();
    }
}

bool GenerateMode::apply() {
    commitCall(call());
    return true;
}

Values GenerateMode::valuesToRemember() const {
    // These two are about one layer, and would do harm to another.
    Values own = changes();
    own.erase("mode");
    own.erase("in_selection");
    return own;
}

void GenerateMode::update() {
    followPlugins();
    LiveEditMode::update();
    if (const Outcome* outcome = previewed()) {
        frameLayer(outcome->layer);
        cutOpen();
    }
}

/// The author of a generator sees each save in the preview.
void GenerateMode::followPlugins() {
    const Generator* now = editor.workspace.generators.find(preset_.generator->name);
    if (!now || now == preset_.generator) {
        return;
    }
    // What was only a default takes the new one.
    const Values defaults = withDefaults(parameters(), {});
    const Values changed = changes();
    const std::string memoryKey = form.memoryKey;
    usePreset(preset_, differingValues(form.initial, defaults));
    form.memoryKey = memoryKey;
    restart(changed);
}

/// A cave with a roof looks like a block, so it is cut open above its start until the user takes the plane.
void GenerateMode::cutOpen() {
    Clipping& clipping = view_.clipping;
    if (dragging() || clippingBefore_.clips() || view_.camera.wide ||
        clipping != ownClipping_.value_or(clippingBefore_)) {
        return;
    }
    const Outcome& outcome = *previewed();
    const auto* seal = findValue<std::string>(values(), "seal");
    const std::optional<WorldStart> start = WorldStart::of(outcome.document);
    clipping = clippingBefore_;
    if (start && seal && seal->find("roof") != std::string::npos) {
        clipping = {Clipping::Kind::Plane, 1, 0, placementOf(outcome.document, outcome.layer).voxelSize};
        clipping.position =
            static_cast<int>((start->feet.y + 1.2 * start->player.height) / clipping.step.metres());
    }
    ownClipping_ = clipping;
}

void GenerateMode::cancel() {
    if (view_.clipping == ownClipping_) {
        view_.clipping = clippingBefore_;
    }
    LiveEditMode::cancel();
}

/// The box that the user has set goes along, and each preset gets its own last values back.
void GenerateMode::switchTo(const GeneratorPreset& preset) {
    remember();
    Values carried = placeOf(changes());
    carried.merge(valuesFor({{"size"}, {"height"}, {"depth"}, {"voxel_size"}}, changes()));
    usePreset(preset, placeOf(form.initial));
    carried.merge(Values(editor.formMemory[form.memoryKey]));
    restart(carried);
}

panel::Field GenerateMode::presetField() {
    Parameter choice{.name = "preset", .help = "A generator, with options that go well together"};
    choice.type = ParameterType::Choice;
    for (const GeneratorPreset& listed : presets_) {
        choice.choices.push_back(listed.name);
        choice.choiceLabels[listed.name] = shownTitleOf(listed);
    }
    return {choice, preset_.name, [this](const std::optional<Value>& name, panel::Edit) {
                if (const GeneratorPreset* chosen = name ? findPreset(presets_, formatValue(*name)) : nullptr;
                    chosen && chosen->name != preset_.name) {
                    switchTo(*chosen);
                }
            }};
}

ModePanel GenerateMode::makePanel() {
    ModePanel made = LiveEditMode::makePanel();
    made.body.insert(made.body.begin(), presetField());
    if (!preset_.summary.empty()) {
        panel::insertBelow(made.body, "preset", panel::Text{preset_.summary});
    }
    const auto save = [this] {
        askToSavePreset(editor, desktop_, {preset_.name, {}, preset_.generator, values()});
    };
    panel::insertBelow(
        made.body, "preset",
        panel::Text{.text = "Keep these options", .button = panel::Button{"preset.save", "Save…", save}});
    const Int3 size = options().box().size();
    const Real3 metres = Real3(size) * options().voxelSize;
    panel::insertBelow(made.body, "voxel_size",
                       panel::Text{fmt::format("{} voxels,\nor {:.4g} × {:.4g} × {:.4g} m",
                                               describeSize(size), metres.x, metres.y, metres.z)});
    made.card.emplace_back(panel::ButtonRow{
        {{.name = "view.walk", .label = "Walk", .help = "Try it from its start point", .icon = Icon::Walk}}});
    if (coarseness_ > 1 && choosesBox(options(), situation())) {
        made.card.emplace_back(panel::Text{fmt::format("Draft: voxels {} times as large", coarseness_)});
    }
    return made;
}

} // namespace tuff
