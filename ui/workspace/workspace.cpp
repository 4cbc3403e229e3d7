#include "ui/workspace/workspace.hpp"

#include "engine/core/text.hpp"
#include "engine/document/flipbook.hpp"

#include <algorithm>
#include <utility>

namespace tuff {

Document blankDocument() {
    return Document::withVolume({});
}

Workspace::Workspace(const OperationRegistry& operationRegistry, const GeneratorRegistry& generatorRegistry,
                     Wake wakeUp)
    : operations(operationRegistry), generators(generatorRegistry), wake(std::move(wakeUp)) {
    replaceDocument(blankDocument());
}

void Workspace::poll() {
    document_->poll();
    const History& history = document_->store.history();
    const bool whole = history.forgotten() == 0;
    document_->undoBudget.poll(undoBytes);
    if (whole && history.forgotten() > 0) {
        messages.inform("Undo has filled its memory, so its oldest steps are forgotten. Edit > Undo Memory "
                        "gives it more");
    }
}

void Workspace::replaceDocument(Document document) {
    std::ranges::for_each(observers_, &Observer::documentClosing);
    messages.startScreen.reset();
    messages.banners.clear();
    document_ = std::make_unique<OpenDocument>(
        std::move(document), operations,
        OperationRunner::Listener{
            wake, [this](const OperationCall&, const Outcome& outcome) { takeOutcome(outcome); },
            [this](const Error& error) { messages.report(error); }});
    ++documentNumber_;
    std::ranges::for_each(observers_, &Observer::documentOpened);
    wake();
}

void Workspace::takeOutcome(const Outcome& outcome) {
    if (!outcome.notes.empty()) {
        messages.inform(capitalised(describeWarnings(outcome.notes)));
    }
    if (!outcome.warnings.empty()) {
        messages.inform(fmt::format("{}: {}", cleanText(outcome.label), describeWarnings(outcome.warnings)),
                        Notice::Kind::Problem);
    }
    for (Observer* observer : observers_) {
        observer->committed(outcome);
    }
}

void Workspace::interruptPreview() {
    std::ranges::for_each(observers_, &Observer::previewInterrupted);
    document_->runner.cancel();
    wake();
}

void Workspace::run(OperationCall call) {
    if (!changeAllowed()) {
        return;
    }
    interruptPreview();
    messages.startScreen.reset();
    const Operation* operation = operationOf(operations, call);
    operation && operation->wholeModel ? commitPreview(std::move(call))
                                       : document_->runner.commit(std::move(call));
}

void Workspace::runAfterJobs(OperationCall call) {
    interruptPreview();
    document_->runner.afterJobs([this, waiting = std::move(call)] { run(waiting); });
}

void Workspace::commitPreview(OperationCall call) {
    const Document before = document_->store.current();
    const std::uint64_t notices = messages.noticeCount();
    const Operation* operation = operationOf(operations, call);
    const std::string title = operation ? operation->title : "";
    document_->runner.commit(std::move(call));
    if (!document_->runner.hasJobs() && document_->store.current() == before &&
        messages.noticeCount() == notices) {
        messages.inform(fmt::format("{}: nothing changed", title));
    }
    wake();
}

void Workspace::travelTo(std::size_t position) {
    if (!changeAllowed()) {
        return;
    }
    interruptPreview();
    // It may speak of the step that is about to be undone.
    messages.dismissNotice();
    DocumentStore& store = document_->store;
    Status status;
    while (status && store.history().position() != position) {
        status = position < store.history().position() ? store.undo() : store.redo();
    }
    if (!status) {
        messages.report(status.error());
    }
}

void Workspace::goToLayer(LayerId layer) {
    if (flipbookAround(document_->store.current(), layer)) {
        interruptPreview();
        document_->playhead.stop();
    }
    document_->chooseLayer(layer);
    if (const Status status = document_->store.showFrameOf(layer); !status) {
        messages.report(status.error());
    }
    wake();
}

std::string Workspace::shortcutOf(const Command& command) const {
    const std::vector<std::string> keys = keymap.keysOf(command);
    return keys.empty() ? "" : keys.front();
}

std::string Workspace::describe(std::string_view command) const {
    const Command& found = *commands.find(command);
    const std::string key = shortcutOf(found);
    return key.empty() ? found.title : key;
}

} // namespace tuff
