#include "ui/editor/form_mode.hpp"

#include "engine/core/text.hpp"
#include "engine/parameters/forms.hpp"

#include <algorithm>

namespace tuff {
namespace {

class PlainForm : public FormMode {
public:
    PlainForm(Editor& owner, Form own, std::vector<Parameter> parameters,
              std::function<void(const Values&)> accept)
        : FormMode(owner, std::move(own)), parameters_(std::move(parameters)), accept_(std::move(accept)) {}

    std::vector<Parameter> parameters() const override { return parameters_; }

private:
    bool apply() override {
        accept_(values());
        return true;
    }

    std::vector<Parameter> parameters_;
    std::function<void(const Values&)> accept_;
};

} // namespace

Values acceptedValues(const std::vector<Parameter>& parameters, Values values) {
    std::erase_if(values, [&](const auto& value) {
        const auto parameter = std::ranges::find(parameters, value.first, &Parameter::name);
        return parameter == parameters.end() || !checkArguments({*parameter}, {value});
    });
    return values;
}

Values differingValues(Values values, const Values& others) {
    std::erase_if(values, [&](const auto& value) {
        const auto other = others.find(value.first);
        return other != others.end() && other->second == value.second;
    });
    return values;
}

void askForValues(Editor& editor, const Form& form, const std::vector<Parameter>& parameters,
                  const std::function<void(const Values&)>& accept) {
    editor.modes.enter<PlainForm>(std::ref(editor), form, parameters, accept);
}

std::vector<Parameter> FormMode::rows() const {
    return shownParameters(parameters(), values_);
}

bool FormMode::begin() {
    restart(form.memoryKey.empty() ? Values() : editor.formMemory[form.memoryKey]);
    return true;
}

void FormMode::set(const std::string& name, const std::optional<Value>& value, panel::Edit edit) {
    setValue(parameters(), values_, name, value);
    edited_ = true;
    dragging_ = edit == panel::Edit::Dragging;
    valuesChanged();
    editor.workspace.wake();
}

void FormMode::startFrom(Values initial) {
    form.initial = std::move(initial);
    restart({});
}

void FormMode::restart(const Values& changed) {
    values_ = form.initial;
    const std::vector<Parameter> all = parameters();
    for (const auto& [name, value] : acceptedValues(all, changed)) {
        setValue(all, values_, name, value);
    }
    valuesChanged();
    editor.workspace.wake();
}

Values FormMode::changes() const {
    return differingValues(values_, form.initial);
}

void FormMode::remember() {
    if (!form.memoryKey.empty()) {
        editor.formMemory[form.memoryKey] = valuesToRemember();
    }
}

bool FormMode::commit() {
    // While work goes on, the problem may be that of earlier values.
    if (const Problem found = problem(); found.fatal && !progress()) {
        editor.workspace.messages.inform(found.text, Notice::Kind::Problem);
        return false;
    }
    remember();
    return apply();
}

void FormMode::cancel() {
    remember();
    framing.restore();
}

ModePanel FormMode::makePanel() {
    ModePanel made{.title = traits().title};
    made.titleButtons = {{.name = "form.reset",
                          .press = [this] { restart({}); },
                          .help = "Back to the values that the form first had",
                          .icon = Icon::Undo,
                          .disabledReason = values_ == form.initial ? "Nothing has been changed" : ""}};
    if (!form.help.empty()) {
        made.body.emplace_back(panel::Text{form.help});
    }
    panel::addFields(made.body, rows(), values_, std::bind_front(&FormMode::set, this));
    made.finishEdit = [this] {
        if (std::exchange(dragging_, false)) {
            valuesChanged();
        }
    };
    const Problem found = problem();
    made.status = {capitalised(found.text), panel::Tone::Problem};
    ModeSwitcher& modes = editor.modes;
    made.footer = {{"form.cancel", "Cancel", [&modes] { modes.cancel(); }, "Esc"},
                   {.name = "form.accept",
                    .label = form.acceptLabel,
                    .press = [&modes] { modes.commit(); },
                    .help = "Enter",
                    .selected = true,
                    .disabledReason = found.fatal ? made.status.text : ""}};
    return made;
}

std::string FormMode::hint() const {
    return fmt::format("Enter: {}   ·   Esc: cancel", asciiLower(form.acceptLabel));
}

} // namespace tuff
