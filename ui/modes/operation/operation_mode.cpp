#include "ui/modes/operation/operation_mode.hpp"

#include "engine/document/flipbook.hpp"
#include "engine/parameters/arguments.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace tuff {
namespace {

/// The name stands in for an operation whose plugin has gone.
std::string operationTitle(const OperationRegistry& operations, const std::string& name) {
    const Operation* operation = operations.find(name);
    return operation ? operation->title : name;
}

} // namespace

void askAndRun(Editor& editor, const OperationForm& asked) {
    editor.modes.enter<OperationMode>(std::ref(editor), asked);
}

OperationMode::OperationMode(Editor& owner, OperationForm asked)
    : LiveEditMode(owner, {.title = operationTitle(owner.workspace.operations, asked.operation),
                           .initial = asked.initial,
                           .memoryKey = "operation " + asked.operation}),
      asked_(std::move(asked)), operation_(owner.workspace.operations.find(asked_.operation)),
      firstLayers_(owner.document().layersToEdit()), view_(owner.views.active()),
      colours_{owner.tools.colour, owner.tools.secondColour} {}

bool OperationMode::begin() {
    return operation_ && LiveEditMode::begin();
}

std::vector<LayerId> OperationMode::layers() const {
    std::vector<LayerId> all = asked_.initial.empty() ? editor.document().layersToEdit() : firstLayers_;
    const bool selects = !editor.document().store.current().selectionIn(all.front()).empty();
    if (!operation_ || asked_.editsProperties || operation_->target == Target::Document ||
        (selects && operation_->followsSelection())) {
        all.resize(1);
    }
    return all;
}

std::vector<Parameter> OperationMode::parameters() const {
    std::vector<Parameter> asked;
    if (!operation_) {
        return asked;
    }
    std::ranges::copy_if(operation_->parameters, std::back_inserter(asked), [&](const Parameter& parameter) {
        return asked_.editsProperties ? asked_.initial.contains(parameter.name)
                                      : !asked_.fixed.contains(parameter.name);
    });
    const Document& current = editor.document().store.current();
    if (operation_->wholeModel && current.layers.size() > 1 && current.selection.empty() &&
        !view_.clipping.clips()) {
        asked.push_back({.name = allLayersRow, .help = "The whole model, not only the active layer"});
    }
    if (operation_->repeatsInFrames && flipbookAround(current, layer())) {
        asked.push_back({.name = oneFrameRow, .help = "Leave the flipbook's other frames alone"});
    }
    return asked;
}

OperationCall OperationMode::call() const {
    // A value whose row has gone, as after a change to the document, must not act unseen.
    Values arguments = valuesFor(parameters(), asked_.editsProperties ? changes() : values());
    const auto takeFlag = [&](const char* name) {
        const auto flag = arguments.extract(name);
        return flag && flag.mapped() == Value(true);
    };
    const bool allLayers = takeFlag(allLayersRow);
    const bool oneFrame = takeFlag(oneFrameRow);
    arguments.insert(asked_.fixed.begin(), asked_.fixed.end());
    OperationCall made = view_.callOf(asked_.operation, std::move(arguments), layer());
    made.layers = allLayers ? std::vector<LayerId>() : layers();
    made.everyFrame = operation_->repeatsInFrames && !oneFrame;
    return made;
}

void OperationMode::valuesChanged() {
    preview(operation_ ? std::optional(call()) : std::nullopt);
}

void OperationMode::update() {
    // The author of a plugin sees each save in the preview.
    if (const Operation* now = editor.workspace.operations.find(asked_.operation);
        std::exchange(operation_, now) != now) {
        preview(std::nullopt);
        if (now) {
            restart(changes());
        }
    }
    takePickedColours();
    valuesChanged();
    LiveEditMode::update();
}

void OperationMode::takePickedColours() {
    const std::array now{editor.tools.colour, editor.tools.secondColour};
    for (std::size_t i = 0; i < asked_.pickedColours.size(); ++i) {
        if (std::exchange(colours_[i], now[i]) != now[i]) {
            set(asked_.pickedColours[i], now[i]);
        }
    }
}

bool OperationMode::apply() {
    if (!operation_) {
        return false;
    }
    commitCall(call());
    if (asked_.applied) {
        asked_.applied(values());
    }
    return true;
}

FormMode::Problem OperationMode::problem() const {
    return operation_ ? LiveEditMode::problem() : Problem{"Its plugin is not loaded", true};
}

Values OperationMode::valuesToRemember() const {
    // What came from the document is taken from there again.
    Values own = values();
    std::erase_if(own, [this](const auto& value) { return asked_.initial.contains(value.first); });
    return own;
}

ModePanel OperationMode::makePanel() {
    const Document& current = editor.document().store.current();
    form.help = operation_ ? operation_->help : "";
    if (const std::size_t count = layers().size(); count > 1) {
        form.help += fmt::format(" {} are chosen.", countOf(count, "layer"));
    } else if (const Layer* target = current.find(layer()); target && operation_ && operation_->wholeModel) {
        form.help += fmt::format(
            " Active: {}\"{}\"{}.", current.selectionIn(target->id).empty() ? "" : "what is selected in ",
            target->name, boundsOf(current, target->id).empty() ? ", which is empty" : "");
    }
    ModePanel made = LiveEditMode::makePanel();
    if (view_.clipping.clips() && operation_ && operation_->followsSelection()) {
        made.body.insert(made.body.begin() + (form.help.empty() ? 0 : 1),
                         panel::Text{fmt::format("The {} view is clipped, and only what it shows is changed.",
                                                 view_.title()),
                                     panel::Tone::Accent});
    }
    return made;
}

std::string OperationMode::hint() const {
    return LiveEditMode::hint() +
           (asked_.pickedColours.empty()
                ? ""
                : "   ·   Alt+click or the palette: first colour   ·   Alt+Shift+click: second");
}

Mode::PressTarget OperationMode::pressTarget(const Pointer& pointer) const {
    return !asked_.pickedColours.empty() && pointer.alt && !pointer.control ? PressTarget::Tool
                                                                            : PressTarget::Nobody;
}

} // namespace tuff
