#include "ui/modes/breaking/break_mode.hpp"

#include "engine/core/text.hpp"
#include "engine/parameters/arguments.hpp"
#include "engine/parameters/forms.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace tuff {
namespace {

Document contentToBreak(const Editor& editor) {
    const Document& current = editor.document().store.current();
    return {.layers = current.layers, .palette = current.palette};
}

/// The test starts afresh each time: on all the pieces, pulled apart.
Values withoutTestState(Values values) {
    values.erase("granularity");
    values.erase("hit");
    return values;
}

/// An export's options with the Break mode's cuts. The rest stays as it was last exported.
Values withCuts(Values options, Values cuts) {
    for (const Parameter& parameter : breakParameters()) {
        options.erase(parameter.name);
    }
    options.erase("interior");
    cuts.merge(options);
    return cuts;
}

class BreakableExportMode : public PiecesMode {
public:
    BreakableExportMode(Editor& owner, ExportRequest request)
        : PiecesMode(owner, exportFormOf(owner, request)), request_(std::move(request)) {}

    Pending pending() const override { return Pending::Export; }

    std::vector<Parameter> rows() const override {
        std::vector<Parameter> shown = cuttingFields();
        std::ranges::copy(breakableAssetRows(values()), std::back_inserter(shown));
        return shown;
    }

private:
    bool apply() override { return request_.write(valuesFor(request_.format->writeParameters, arguments())); }

    ExportRequest request_;
};

void giveCutsToExport(Editor& editor, const Values& cuts) {
    if (auto* exporting = editor.modes.as<BreakableExportMode>()) {
        exporting->startFrom(withCuts(exporting->values(), cuts));
    }
}

/// The export's command knows where files go, so the way to the export's mode leads through it.
void exportPieces(Editor& editor, const BreakMode& from) {
    const Values cuts = withoutTestState(from.values());
    editor.modes.cancelModal();
    if (const Command* command = editor.workspace.commands.find("export.breakable-glb")) {
        command->run();
    }
    giveCutsToExport(editor, cuts);
}

Form withModelReplaced(Form form) {
    form.replacesModel = true;
    return form;
}

} // namespace

PiecesMode::PiecesMode(Editor& owner, Form own)
    : FormMode(owner, withModelReplaced(std::move(own))), content_(contentToBreak(owner)),
      preview_(std::make_unique<BreakPreview>(content_, owner.workspace.wake)) {}

std::vector<Parameter> PiecesMode::parameters() const {
    // A test's bore and a stored bore share some names, and the test's come first.
    std::vector<Parameter> all = TestOptions::table().parameters();
    std::ranges::copy(breakableParameters(), std::back_inserter(all));
    all.push_back({.name = fineTuningSwitch});
    return all;
}

std::vector<Parameter> PiecesMode::cuttingFields() const {
    return cuttingRows(values(), isOn(values(), fineTuningSwitch));
}

Values PiecesMode::arguments() const {
    return withoutHidden(breakableParameters(), values());
}

void PiecesMode::valuesChanged() {
    preview_->setValues(arguments(), values());
    preview_->poll();
}

void PiecesMode::update() {
    if (const Document now = contentToBreak(editor); std::exchange(content_, now) != now) {
        preview_ = std::make_unique<BreakPreview>(now, editor.workspace.wake);
        valuesChanged();
    }
    preview_->poll();
    if (const std::optional<WorldBox> box = preview_->explodedBounds()) {
        framing.follow(*box, editor.document().grid().voxelSize, PreviewFraming::Zoom::OutOnly);
    }
}

FormMode::Problem PiecesMode::problem() const {
    const std::string text = preview_->problem();
    return {text, !text.empty() && !preview_->simulation()};
}

ModePanel PiecesMode::makePanel() {
    ModePanel made = FormMode::makePanel();
    if (const HitSimulation* simulation = preview_->simulation()) {
        const auto count = [&](const std::vector<bool>& flags, const char* noun, const char* state) {
            const std::string hit =
                fmt::format(", {} {}", groupDigits(std::ranges::count(flags, true)), state);
            made.card.emplace_back(
                panel::Text{countOf(flags.size(), noun) + (simulation->effects.empty() ? "" : hit),
                            progress() ? panel::Tone::Stale : panel::Tone::Plain});
        };
        count(simulation->fallen, "piece", "loose");
        count(simulation->broken, "bond", "broken");
        made.animated = preview_->moving();
    }
    return made;
}

BreakMode::BreakMode(Editor& owner)
    : PiecesMode(owner, {.title = "Break",
                         .help = "Cuts the model into at least this many pieces, for a game to knock off.",
                         .memoryKey = "break"}) {}

bool BreakMode::sharp() const {
    return isChosen(values(), "style", "plane");
}

void BreakMode::valuesChanged() {
    const auto* typed = findValue<std::int64_t>(values(), "pieces");
    const int count = typed ? static_cast<int>(*typed) : CuttingRules().pieces;
    if (std::exchange(pieceCount_, count) != count && values().contains("granularity")) {
        set("granularity", std::nullopt);
    }
    form.acceptLabel = sharp() ? "Export…" : "Apply";
    PiecesMode::valuesChanged();
}

std::vector<Parameter> BreakMode::rows() const {
    std::vector<Parameter> shown = cuttingFields();
    std::ranges::copy(shownParameters(TestOptions::parametersFor(pieceCount_), values()),
                      std::back_inserter(shown));
    return shown;
}

Mode::Pending BreakMode::pending() const {
    if (sharp()) {
        return Pending::Export;
    }
    return preview().simulation() || progress() ? Pending::Edit : Pending::Nothing;
}

Values BreakMode::valuesToRemember() const {
    return withoutTestState(values());
}

bool BreakMode::apply() {
    if (sharp()) {
        exportPieces(editor, *this);
        return true;
    }
    Values cuts = valuesFor(breakParameters(), arguments());
    if (const std::optional<int> granularity = preview().options().granularity) {
        cuts["pieces"] = std::int64_t{*granularity};
    }
    // As the preview shows it: the whole model, whatever is selected.
    const auto run = [&operations = editor.workspace.operations](OperationContext& context,
                                                                 const Values& given) -> Status {
        context.document.selection = {};
        TUFF_TRY(outcome,
                 runOperation(operations, {"fracture", {}, given}, context.document, context.progress));
        static_cast<Outcome&>(context) = std::move(outcome);
        return {};
    };
    editor.workspace.runAfterJobs(
        {.name = "fracture",
         .arguments = std::move(cuts),
         .own = std::make_shared<const Operation>(
             Operation{.name = "fracture", .title = "Break", .target = Target::Document, .run = run})});
    return true;
}

ModePanel BreakMode::makePanel() {
    ModePanel made = PiecesMode::makePanel();
    const HitSimulation* simulation = preview().simulation();
    panel::ButtonRow row;
    if (simulation && !sharp()) {
        row.buttons.push_back(
            {"break.export", "Export…", [this] { exportPieces(editor, *this); }, "Export a breakable glTF"});
    }
    if (simulation && hitting()) {
        row.buttons.push_back(
            {.name = "break.reset",
             .label = "Reset",
             .press = [this] { pieces().reset(); },
             .help = "Make it whole again",
             .disabledReason = simulation->effects.empty() ? "Click the model to hit it first" : ""});
    }
    if (!row.buttons.empty()) {
        made.card.emplace_back(std::move(row));
    }
    return made;
}

std::string BreakMode::hint() const {
    return hitting() ? fmt::format("{}   ·   Right drag: orbit   ·   Esc: cancel", preview().options().hint())
                     : PiecesMode::hint();
}

Mode::PressTarget BreakMode::pressTarget(const Pointer&) const {
    return hitting() ? PressTarget::ThisMode : PressTarget::Nobody;
}

void BreakMode::finishDrag(const Viewport& viewport, const Drag& drag) {
    if (!pieces().strike({viewport.view(), drag.from, drag.to.position})) {
        editor.workspace.messages.inform(preview().options().hint());
    }
}

void BreakMode::addToScreen(ScreenShapes& shapes, const Viewport& viewport, const Drag& drag) const {
    preview().draw(shapes, {viewport.view(), drag.from, drag.to.position});
}

void addBreakMode(Editor& editor) {
    editor.workspace.commands.add(
        {"model.break", "Break…", {}, [&editor] { editor.modes.enter<BreakMode>(std::ref(editor)); }});
}

void enterBreakableExport(Editor& editor, const ExportRequest& request) {
    const auto* breaking = editor.modes.as<BreakMode>();
    const std::optional<Values> cuts =
        breaking ? std::optional(withoutTestState(breaking->values())) : std::nullopt;
    if (cuts) {
        editor.modes.cancel();
    }
    editor.modes.enter<BreakableExportMode>(std::ref(editor), request);
    if (cuts) {
        giveCutsToExport(editor, *cuts);
    }
}

} // namespace tuff
