#include "ui/shell/files/pending_edits.hpp"

#include "ui/shell/dialogs/dialogs.hpp"

namespace tuff {

bool PendingEdits::settle(const std::string& verb) const {
    editor_.input.finishGesture();
    const auto pending = [this] {
        return editor_.modes.modal() ? editor_.modes.modal()->pending() : Mode::Pending::Nothing;
    };
    if (pending() == Mode::Pending::Import) {
        return askToChoose(&window_, "The file in the view is only a preview",
                           fmt::format("It is not part of the document until you finish “{}”.",
                                       editor_.modes.modal()->traits().title),
                           {verb + " Without It"}, Likeliest::Cancel)
            .has_value();
    }
    if (pending() != Mode::Pending::Edit) {
        return true;
    }
    const std::string apply = "Apply and " + verb;
    const std::optional<std::string> choice =
        askToChoose(&window_, fmt::format("Apply “{}” first?", editor_.modes.modal()->traits().title),
                    "What you see is a preview, and not yet part of the document.",
                    {apply, verb + " Without It"}, Likeliest::FirstChoice);
    // Work that ended during the question may have closed the form.
    if (choice == apply && pending() == Mode::Pending::Edit) {
        editor_.modes.commit();
    }
    return choice.has_value();
}

void PendingEdits::afterLongJobs(const std::string& verb, const std::function<void()>& action) const {
    OperationRunner& runner = editor_.document().runner;
    // No job can end while a form holds the document.
    if (!runner.hasJobs() || runner.editing()) {
        action();
        return;
    }
    editor_.workspace.messages.inform(fmt::format("{} waits until the work is done", verb));
    // The action may replace the document, and with it the runner, so it is called from outside that.
    runner.afterJobs([this, action, number = editor_.workspace.documentNumber()] {
        jobs_.afterAll([=, this] { number == editor_.workspace.documentNumber() ? action() : void(); });
    });
}

} // namespace tuff
