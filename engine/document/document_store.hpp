#pragma once

#include "engine/document/history.hpp"

namespace tuff {

/// Holds the current document, and is the only way to change it. One thread writes; others get snapshots.
class DocumentStore {
public:
    /// One change in the making. Dropping it without a commit rolls back its previews.
    class Transaction {
    public:
        Transaction(Transaction&& other) noexcept
            : document(std::move(other.document)), store_(std::exchange(other.store_, nullptr)) {}
        Transaction& operator=(Transaction&&) = delete;
        ~Transaction();

        /// Shows `document` without committing it. Undo never sees a preview.
        void preview();
        /// Ends the transaction. An unchanged document makes no entry. Fails, and changes nothing, if claimed
        /// layers changed or memory ran out.
        Status commit(std::string label);

        /// A copy of the current document, to be changed at will.
        Document document;

    private:
        friend DocumentStore;
        explicit Transaction(DocumentStore& store);

        DocumentStore* store_;
    };

    /// A long job's hold on what it will write. While it lives, edits to that, and undo, are refused.
    class Claim {
    public:
        Claim(Claim&& other) noexcept : store_(std::exchange(other.store_, nullptr)), hold_(other.hold_) {}
        Claim& operator=(Claim&&) = delete;
        ~Claim();

        /// Commits what was claimed, taken from `result`, into the document as it is now.
        Status commit(const Document& result, std::string label);

    private:
        friend DocumentStore;
        struct Hold {
            std::string job;
            /// The claimed layers. An empty list means the whole document.
            std::vector<LayerId> layers;
            Selection selectionAtStart;
            LayerId selectionLayerAtStart = LayerId::None;
        };
        Claim(DocumentStore& store, std::list<Hold>::iterator hold) : store_(&store), hold_(hold) {}

        DocumentStore* store_;
        std::list<Hold>::iterator hold_;
    };

    explicit DocumentStore(Document document) : current_(document), shown_(std::move(document)) {}

    const Document& current() const { return current_; }
    /// The current document, or the preview of an open transaction.
    const Document& shown() const { return shown_; }
    ChangeLog& log() { return log_; }
    const ChangeLog& log() const { return log_; }
    const History& history() const { return history_; }

    /// See History::forgetThrough.
    void forgetThrough(const History::Step* step) { history_.forgetThrough(step); }

    /// Fails while another transaction is open.
    Result<Transaction> begin();

    /// Fails, with the reason, if a job holds any of `layers`. An empty list stands for the whole document.
    Status checkUnclaimed(const std::vector<LayerId>& layers) const;
    Result<Claim> claim(std::string job, std::vector<LayerId> layers);

    /// Shows the frame that holds a layer. What could be redone still can.
    Status showFrameOf(LayerId frame);
    Status undo() { return travel(ChangeKind::Undo, history_.nextUndo()); }
    Status redo() { return travel(ChangeKind::Redo, history_.nextRedo()); }

private:
    Status travel(ChangeKind kind, const History::Step* step);
    Status checkRespectsClaims(const Document& document) const;
    void show(const Document& document);
    void record(ChangeKind kind, std::string label, Document document);

    Document current_;
    Document shown_;
    ChangeLog log_;
    History history_{log_};
    std::list<Claim::Hold> holds_;
    bool inTransaction_ = false;
};

} // namespace tuff
