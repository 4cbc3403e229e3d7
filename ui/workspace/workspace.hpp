#pragma once

#include "engine/generate/generator.hpp"
#include "ui/workspace/keymap.hpp"
#include "ui/workspace/messages.hpp"
#include "ui/workspace/open_document.hpp"

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace tuff {

/// One open document, with the commands and messages that go with it. It knows no view, tool or mode.
class Workspace {
public:
    /// Hears of a workspace's events for as long as it lives, which must not be longer than the workspace.
    class Observer {
    public:
        explicit Observer(Workspace& workspace) : observed_(workspace) {
            observed_.observers_.push_back(this);
        }
        Observer(const Observer&) = delete;
        Observer& operator=(const Observer&) = delete;
        virtual ~Observer() { std::erase(observed_.observers_, this); }

        /// It returns false, having said why, to refuse an edit or an undo.
        virtual bool allowsChange() { return true; }
        /// The preview on show is about to be taken back, to make way for another change.
        virtual void previewInterrupted() {}
        virtual void committed(const Outcome& /*outcome*/) {}
        /// Whatever refers to the open document must let go of it now.
        virtual void documentClosing() {}
        virtual void documentOpened() {}

    private:
        Workspace& observed_;
    };

    /// It starts with a blank document. `wake` may be called on any thread, and must lead to a `poll`.
    Workspace(const OperationRegistry& operationRegistry, const GeneratorRegistry& generatorRegistry,
              Wake wakeUp);
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace() = default;

    /// Takes in the workers' results, and gives them what has changed.
    void poll();

    OpenDocument& document() { return *document_; }
    const OpenDocument& document() const { return *document_; }
    void replaceDocument(Document document);
    /// Counts the documents that were opened, so that late results can tell whether theirs is still open.
    int documentNumber() const { return documentNumber_; }

    /// Takes back the preview on show, as only one edit can be live. A gesture ends, and a mode shows its
    /// preview again afterwards.
    void interruptPreview();
    /// The call with the moment on show, if its operation goes by that and it has none. One that moves layers
    /// stops the playing.
    OperationCall atPlayhead(OperationCall call);
    /// Runs a call at the playhead, as one undo step.
    void run(OperationCall call);
    /// The same once the long jobs are over, which may be at once.
    void runAfterJobs(OperationCall call);
    /// Commits the call that is being previewed, without running it again.
    void commitPreview(OperationCall call);
    /// Undoes or redoes until that many steps are in effect.
    void travelTo(std::size_t position);
    /// Makes a layer the active one, and shows the frame that holds it. While a clip is on show, that takes a
    /// key.
    void goToLayer(LayerId layer);

    /// The key that is shown for a command. Empty if it has none.
    std::string shortcutOf(const Command& command) const;
    /// Names a command in a sentence: by its key, or else by its title.
    std::string describe(std::string_view command) const;

    const OperationRegistry& operations;
    const GeneratorRegistry& generators;
    const Wake wake;
    Commands commands;
    Keymap keymap;
    Messages messages{wake};
    /// The most bytes that only undo may hold.
    std::uint64_t undoBytes = defaultUndoBytes();

private:
    bool changeAllowed() const { return std::ranges::all_of(observers_, &Observer::allowsChange); }
    void takeOutcome(const Outcome& outcome);

    std::vector<Observer*> observers_;
    std::unique_ptr<OpenDocument> document_;
    int documentNumber_ = 0;
};

/// What File > New gives.
Document blankDocument();

} // namespace tuff
