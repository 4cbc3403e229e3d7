#pragma once

#include "ui/editor/editor.hpp"
#include "ui/editor/preview_framing.hpp"

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace tuff {

/// What a form starts from.
struct Form {
    std::string title;
    std::string help;
    std::string acceptLabel = "Apply";
    Values initial;
    /// The user's changes are remembered under this key when the form ends, and come back with the next form
    /// that has it. With none they are forgotten.
    std::string memoryKey;
    /// These are as in Mode::Traits.
    bool replacesModel = false;
    bool hidesDocument = false;
};

/// A modal mode that asks for the values of some parameters, with Cancel and Apply below them.
class FormMode : public Mode {
public:
    const Values& values() const { return values_; }
    /// Changes a value as the user does. Nothing gives the default.
    void set(const std::string& name, const std::optional<Value>& value,
             panel::Edit edit = panel::Edit::Finished);
    /// Replaces all values, and makes them the ones that the Reset button goes back to.
    void startFrom(Values initial);

    /// All that the form may ask for.
    virtual std::vector<Parameter> parameters() const = 0;
    /// Those that it shows with the present values.
    virtual std::vector<Parameter> rows() const;

    bool begin() override;
    bool commit() final;
    void cancel() override;
    bool edited() const final { return edited_; }
    ModePanel makePanel() override;
    std::string hint() const override;

protected:
    /// What the preview has to say.
    struct Problem {
        std::string text;
        /// It is no mere warning, so the form cannot be applied.
        bool fatal = false;
    };

    /// `result` may be null. What it holds must have `warnings`.
    template <class Previewed>
    Problem problemOf(const Result<Previewed>* result) const {
        if (!result) {
            return {};
        }
        return {*result ? describeWarnings((*result)->warnings, parameters())
                        : describeError(result->error(), parameters()),
                !*result};
    }

    FormMode(Editor& owner, Form own)
        : Mode({.title = own.title, .replacesModel = own.replacesModel, .hidesDocument = own.hidesDocument}),
          editor(owner), form(std::move(own)), framing(owner.views), values_(form.initial) {}

    /// Called at the start, after each change, and at the end of a drag.
    virtual void valuesChanged() {}
    /// Returns false to keep the form open.
    virtual bool apply() = 0;
    virtual Problem problem() const { return {}; }
    /// The values to remember. By default, those that differ from the initial ones.
    virtual Values valuesToRemember() const { return changes(); }

    Values changes() const;
    /// Stores `valuesToRemember` under the form's key.
    void remember();
    /// Whether the last change came from a drag that is not over.
    bool dragging() const { return dragging_; }
    /// Goes back to the initial values with these changes, as far as the parameters still take them.
    void restart(const Values& changed);

    Editor& editor;
    Form form;
    /// A cancel takes back its moves of the cameras.
    PreviewFraming framing;

private:
    Values values_;
    bool edited_ = false;
    bool dragging_ = false;
};

/// Those of the values that the parameters take.
Values acceptedValues(const std::vector<Parameter>& parameters, Values values);
/// Those of the values that `others` lack, or have otherwise.
Values differingValues(Values values, const Values& others);

/// Opens a form with no preview.
void askForValues(Editor& editor, const Form& form, const std::vector<Parameter>& parameters,
                  const std::function<void(const Values&)>& accept);

} // namespace tuff
