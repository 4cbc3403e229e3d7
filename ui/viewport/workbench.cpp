#include "ui/viewport/workbench.hpp"

#include "engine/core/text.hpp"
#include "engine/document/flipbook.hpp"
#include "engine/generate/world/stored_world.hpp"
#include "ui/viewport/breaking/break_preview.hpp"
#include "ui/viewport/smooth_view.hpp"
#include "ui/viewport/view_state.hpp"
#include "ui/viewport/wording.hpp"
#include "ui/viewport/world_draft.hpp"

namespace tuff {

Document blankDocument() {
    return Document::withVolume({});
}

Workbench::Workbench(const OperationRegistry& registry, Wake wake, const GeneratorRegistry& generatorRegistry)
    : operations(registry), generators(generatorRegistry), exportPreview(ExportPreview::of, wake),
      check(ModelCheck::of, wake), wake_(std::move(wake)) {
    replaceDocument(blankDocument());
}

Workbench::~Workbench() = default;

bool Workbench::settled() const {
    return document_->settled() && !exportPreview.progress() && !check.progress() && world_->settled() &&
           !smoothView_->progress() && !(breaking() && breaking()->progress());
}

void Workbench::poll() {
    // This comes first, as an action that waited for a job may close the form.
    document_->runner.poll();
    if (form_ && form_->follow) {
        form_->follow(*form_);
    }
    document_->poll();
    if (OperationRunner& runner = document_->runner; !runner.editing() && !runner.hasJobs()) {
        if (std::optional<OperationCall> change = world_->takeChanges(document_->activeLayer())) {
            runner.commit(std::move(*change));
            wake_();
        }
    }
    const bool whole = document_->store.history().forgotten() == 0;
    document_->undoBudget.poll(undoBytes);
    if (whole && document_->store.history().forgotten() > 0) {
        inform("Undo has filled its memory, so its oldest steps are forgotten. Edit > Undo Memory gives it "
               "more");
    }
    const Document& current = document_->store.current();
    const Document content{.layers = current.layers, .palette = current.palette};
    exportPreview.follow(form_ && form_->exports ? std::optional(ExportPreview::Request{
                                                       content, *form_->exports, form_->values, &generators})
                                                 : std::nullopt);
    const FlawRules rules = checkingForPrint ? FlawRules::inPrint() : FlawRules::onScreen(*current.palette);
    check.follow(checking ? std::optional(ModelCheck::Request{current.layers, rules}) : std::nullopt);
    world_->follow(current, document_->activeLayer());
    if (const std::optional<std::string> news = smoothView_->follow(*document_)) {
        complain({*news});
    }
}

bool Workbench::formPreviewsEdit() const {
    if (const BreakPreview* pieces = breaking()) {
        return form_ && form_->offersExport && (pieces->trial() || pieces->progress());
    }
    const OperationRunner& runner = document_->runner;
    return form_ && !form_->previewsFile && runner.editing() &&
           (runner.progress() || !runner.previewed() || *runner.previewed());
}

const Flaw* Workbench::shownFlaw() const {
    return check.output() && chosenFlaw && !form_
               ? check.output()->find(chosenFlaw->first, chosenFlaw->second)
               : nullptr;
}

void Workbench::replaceDocument(Document document) {
    endGesture();
    form_.reset();
    startScreen.reset();
    leaveDocument();
    banners.clear();
    document_ = std::make_unique<OpenDocument>(
        std::move(document), operations, wake_, [this](const Error& error) { complain(error); },
        [this](const Outcome& outcome) { takeOutcome(outcome); });
    world_ = std::make_unique<WorldDraft>(generators, wake_);
    smoothView_ = std::make_unique<SmoothView>(generators, wake_);
    chosenFlaw.reset();
    check.follow(std::nullopt);
    tools.symmetry = {};
    tools.mirrorsPlaced = false;
    tools.workPlane.reset();
    ++documentNumber_;
    chooseEntry(document_->store.current().palette->defaultMaterial);
    restoreView(*this);
    wake_();
}

void Workbench::takeOutcome(const Outcome& outcome) {
    if (!outcome.notes.empty()) {
        inform(cleanText(capitalised(joinText(outcome.notes, "; "))));
    }
    if (!outcome.warnings.empty()) {
        inform(cleanText(fmt::format("{}: {}", outcome.label,
                                     withLabelsForFlags(joinText(outcome.warnings, "; ")))),
               Notice::Kind::Problem);
    }
    const History::Step* step = document_->store.history().nextUndo();
    if (!step) {
        return;
    }
    if (!step->before.find(outcome.layer) && !boundsOf(outcome.document, outcome.layer).empty()) {
        const Layer* world = worldAround(outcome.document, outcome.layer);
        layerToShow = world && !step->before.find(world->id) ? world->id : outcome.layer;
    }
    // In a new palette the old number means another entry, so the tools go by their colour.
    const Palette& palette = *outcome.document.palette;
    const auto hasColour = [&](MaterialId id) {
        return !palette.entries[id].blank && palette.entries[id].colour == tools.colour;
    };
    const bool replaced =
        step->before.palette != step->after.palette && step->after.palette == outcome.document.palette;
    if (replaced && step->before.palette->entries[tools.material].colour == tools.colour &&
        !hasColour(tools.material)) {
        const auto* same = std::ranges::find_if(palette.order, hasColour);
        const MaterialId fallback =
            palette.entries[tools.material].blank ? palette.order.front() : tools.material;
        chooseEntry(same == palette.order.end() ? fallback : *same);
    }
}

void Workbench::commitAndTell(OperationCall call) {
    const Document before = document_->store.current();
    const Notice told = notice_;
    const Operation* operation = operationOf(operations, call);
    document_->runner.commit(std::move(call));
    if (operation && !document_->runner.hasJobs() && document_->store.current() == before &&
        told.expiry == notice_.expiry) {
        inform(fmt::format("{}: nothing changed", operation->title));
    }
}

OperationCall Workbench::callOf(std::string operation, Values arguments) const {
    return {std::move(operation), document_->activeLayer(), std::move(arguments), std::nullopt,
            document_->focus.cellsOnShow(document_->grid())};
}

void Workbench::run(OperationCall call) {
    endGesture();
    if (editingInForm()) {
        cancelForm();
    }
    startScreen.reset();
    const Operation* operation = operationOf(operations, call);
    operation && operation->wholeModel ? commitAndTell(std::move(call))
                                       : document_->runner.commit(std::move(call));
    wake_();
}

void Workbench::run(std::string operation, Values arguments, LayerId layer) {
    OperationCall call = callOf(std::move(operation), std::move(arguments));
    call.layer = layer == LayerId::None ? call.layer : layer;
    run(std::move(call));
}

void Workbench::travelTo(std::size_t position) {
    cancelForm();
    DocumentStore& store = document_->store;
    Status status;
    while (status && store.history().position() != position) {
        status = position < store.history().position() ? store.undo() : store.redo();
    }
    if (!status) {
        complain(status.error());
    }
    wake_();
}

void Workbench::goToLayer(LayerId layer) {
    if (flipbookAround(document_->store.current(), layer)) {
        endGesture();
        if (editingInForm()) {
            cancelForm();
        }
        document_->stopPlaying();
    }
    document_->chooseLayer(layer);
    if (const Status status = document_->store.turnTo(layer); !status) {
        complain(status.error());
    }
    wake_();
}

void Workbench::chooseEntry(MaterialId id) {
    tools.material = id;
    const PaletteEntry& entry = document_->store.current().palette->entries[id];
    tools.colour = entry.blank ? tools.colour : entry.colour;
}

void Workbench::askAndRun(const std::string& operation, Values initial, const Values& fixed) {
    const Operation& described = *operations.find(operation);
    Form form{.title = described.title,
              .help = described.help,
              .values = std::move(initial),
              .operation = operation};
    std::ranges::copy_if(described.parameters, std::back_inserter(form.parameters),
                         [&](const Parameter& parameter) { return !fixed.contains(parameter.name); });
    // Those are for the Check panel.
    std::erase_if(form.parameters, [&](const Parameter& parameter) {
        return described.wholeModel && (parameter.name == "at" || parameter.name == "current_frame");
    });
    const Document& current = document_->store.current();
    if (const Layer* active = current.find(document_->activeLayer()); active && described.wholeModel) {
        const std::string subject = current.selection.empty() ? "" : "what is selected in ";
        form.help += fmt::format(" Active: {}\"{}\"{}.", subject, active->name,
                                 boundsOf(current, active->id).empty() ? ", which is empty" : "");
    }
    if (described.wholeModel && current.layers.size() > 1 && current.selection.empty() &&
        !document_->focus.clips()) {
        form.parameters.push_back(
            {.name = "all_layers", .help = "The whole model, not only the active layer"});
    }
    // A plugin's own parameters have no capital letters, so this name cannot clash with one.
    constexpr const char* oneFrame = "Only_this_frame";
    if (described.repeatsInFrames && flipbookAround(current, document_->activeLayer())) {
        form.parameters.push_back({.name = oneFrame, .help = "Leave the flipbook's other frames alone"});
    }
    auto callWith = [base = callOf(operation, fixed),
                     repeats = described.repeatsInFrames](const Values& values) {
        OperationCall call = base;
        call.arguments.insert(values.begin(), values.end());
        const auto one = call.arguments.extract(oneFrame);
        call.everyFrame = repeats && !(one && one.mapped() == Value(true));
        if (const auto all = call.arguments.extract("all_layers"); all && all.mapped() == Value(true)) {
            call.layer = LayerId::None;
        }
        return call;
    };
    form.preview = [this, callWith](const Values& values) { document_->runner.preview(callWith(values)); };
    form.accept = [this, callWith](const Values& values) { commitAndTell(callWith(values)); };
    if (form.values.contains("second_colour")) {
        form.pickedColours = {tools.colour, tools.secondColour};
    }
    openForm(std::move(form));
    // The operation may have refused to start, and said why.
    if (!document_->runner.editing()) {
        cancelForm();
    }
}

void Workbench::openForm(Form form) {
    endGesture();
    startScreen.reset();
    cancelForm();
    document_->summarisesPreviews = true;
    if (form.exports) {
        form.preview = [this](const Values&) { wake_(); };
    }
    form.update();
    form_ = std::move(form);
}

void Workbench::acceptForm() {
    if (const std::optional<Form> form = std::exchange(form_, std::nullopt)) {
        document_->summarisesPreviews = false;
        form->accept(form->values);
        wake_();
    }
}

void Workbench::cancelForm() {
    if (const std::optional<Form> form = std::exchange(form_, std::nullopt)) {
        if (form->cancelled) {
            form->cancelled();
        }
        if (form->cameraBefore && !document_->camera.wide) {
            document_->camera = *form->cameraBefore;
        }
        document_->summarisesPreviews = false;
        document_->runner.cancel();
        wake_();
    }
}

std::string Workbench::shortcutOf(const Command& command) const {
    const std::vector<std::string> keys = keymap.keysOf(command);
    return keys.empty() ? "" : keys.front();
}

std::string Workbench::describe(std::string_view command) const {
    const Command& found = *commands.find(command);
    const std::string key = shortcutOf(found);
    return key.empty() ? found.title : key;
}

void Workbench::inform(std::string text, Notice::Kind kind) {
    // Long enough to read.
    const std::chrono::milliseconds time(2500 + 45 * text.size());
    notice_ = {std::move(text), kind, std::chrono::steady_clock::now() + time};
    wake_();
}

void Workbench::complain(const Error& error) {
    if (error.kind != Error::Kind::Cancelled) {
        inform(cleanText(error.file.empty() ? capitalised(withLabelsForFlags(error.cause)) : error.message()),
               Notice::Kind::Problem);
    }
}

} // namespace tuff
