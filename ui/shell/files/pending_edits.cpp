#include "ui/shell/files/pending_edits.hpp"

#include "ui/shell/dialogs/dialogs.hpp"

namespace tuff {

bool PendingEdits::settle(const std::string& verb) const {
    viewport_.finishGesture();
    if (const Form* form = bench_.form(); form && form->previewsFile) {
        return askToChoose(
                   &window_, fmt::format("“{}” is only a preview", form->help),
                   fmt::format("It is not part of the document until you press {}.", form->acceptLabel),
                   {verb + " Without It"}, Likeliest::Cancel)
            .has_value();
    }
    if (!bench_.formPreviewsEdit()) {
        return true;
    }
    const std::string apply = "Apply and " + verb;
    const std::optional<std::string> choice =
        askToChoose(&window_, fmt::format("Apply “{}” first?", bench_.form()->title),
                    "What you see is a preview, and not yet part of the document.",
                    {apply, verb + " Without It"}, Likeliest::FirstChoice);
    // Work that ended during the question may have closed the form.
    if (choice == apply && bench_.formPreviewsEdit()) {
        bench_.acceptForm();
    }
    return choice.has_value();
}

void PendingEdits::afterLongJobs(const std::string& verb, const std::function<void()>& action) const {
    OperationRunner& runner = bench_.document().runner;
    // No job can end while a form holds the document.
    if (!runner.hasJobs() || runner.editing()) {
        action();
        return;
    }
    bench_.inform(fmt::format("{} waits until the work is done", verb));
    // The action may replace the document, and with it the runner, so it is called from outside that.
    runner.afterJobs([this, action, number = bench_.documentNumber()] {
        jobs_.afterAll([=, this] { number == bench_.documentNumber() ? action() : void(); });
    });
}

} // namespace tuff
