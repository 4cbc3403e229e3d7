#include "ui/workspace/workspace.hpp"

#include "engine/core/text.hpp"
#include "engine/document/flipbook.hpp"

#include <algorithm>
#include <utility>

namespace tuff {
namespace {

/// The innermost frame that holds a layer and is not its flipbook's current one. None if there is none.
LayerId hiddenFrameAround(const Document& document, LayerId layer) {
    const std::vector<const Layer*> path = document.pathTo(layer);
    LayerId hidden = LayerId::None;
    for (std::size_t i = 1; i < path.size(); ++i) {
        if (const GroupContent* group = path[i - 1]->asGroup();
            group && group->flipbook && group->children[group->currentFrame].get() != path[i]) {
            hidden = path[i]->id;
        }
    }
    return hidden;
}

} // namespace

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

OperationCall Workspace::atPlayhead(OperationCall call) {
    const Operation* operation = operationOf(operations, call);
    if (!operation || call.moment) {
        return call;
    }
    Playhead& playhead = document_->playhead;
    if (operation->keying == Keying::Motions || operation->keying == Keying::TypedPoses) {
        playhead.stop();
    }
    if (operation->keying != Keying::Never && document_->animating()) {
        call.moment = playhead.momentOnFrame();
    } else if (operation->target == Target::Voxels) {
        call.moment = playhead.moment();
    }
    return call;
}

void Workspace::run(OperationCall call) {
    if (!changeAllowed()) {
        return;
    }
    interruptPreview();
    messages.startScreen.reset();
    call = atPlayhead(std::move(call));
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
    if (document_->animating()) {
        if (const LayerId frame = hiddenFrameAround(document_->currentPosed(), layer);
            frame != LayerId::None) {
            run({"show-frame", {frame}});
        }
    } else if (const Status status = document_->store.showFrameOf(layer); !status) {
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
