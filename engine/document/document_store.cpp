#include "engine/document/document_store.hpp"

#include "engine/core/task.hpp"
#include "engine/document/flipbook.hpp"

namespace tuff {
namespace {

Failure busy(std::string_view job) {
    return fail("\"{}\" is still running; wait for it or cancel it", job);
}

/// A claim on a layer does not reach its attached children.
Layer withAttachedOf(const Layer& other, Layer layer) {
    layer.attached = other.attached;
    return layer;
}

} // namespace

DocumentStore::Transaction::Transaction(DocumentStore& store) : document(store.current_), store_(&store) {
    store.inTransaction_ = true;
}

// NOLINTNEXTLINE(bugprone-exception-escape): its variants always hold a value.
DocumentStore::Transaction::~Transaction() {
    if (store_) {
        // Without the memory to take a preview back, it stays on show until the next edit.
        std::ignore = catchingExceptions([&] {
            store_->show(store_->current_);
            return Status();
        });
        store_->inTransaction_ = false;
    }
}

void DocumentStore::Transaction::preview() {
    TUFF_ASSERT(store_);
    store_->show(document);
}

Status DocumentStore::Transaction::commit(std::string label) {
    TUFF_ASSERT(store_);
    Transaction closing(std::move(*this));
    DocumentStore& store = *closing.store_;
    return catchingExceptions([&]() -> Status {
        settleSelection(closing.document);
        if (closing.document != store.current_) {
            TUFF_CHECK(store.checkRespectsClaims(closing.document));
            store.record(ChangeKind::Edit, std::move(label), closing.document);
        }
        return {};
    });
}

DocumentStore::Claim::~Claim() {
    if (store_) {
        store_->holds_.erase(hold_);
    }
}

Status DocumentStore::Claim::commit(const Document& result, std::string label) {
    TUFF_ASSERT(store_);
    TUFF_TRY(transaction, store_->begin());
    if (hold_->layers.empty()) {
        transaction.document = result;
    }
    for (const LayerId id : hold_->layers) {
        transaction.document.changeLayer(
            id, [&](Layer& layer) { layer = withAttachedOf(layer, *result.find(id)); });
    }
    if (result.selection != hold_->selectionAtStart ||
        result.selectionLayer != hold_->selectionLayerAtStart) {
        transaction.document.copySelectionFrom(result);
    }
    std::exchange(store_, nullptr)->holds_.erase(hold_);
    return transaction.commit(std::move(label));
}

Result<DocumentStore::Transaction> DocumentStore::begin() {
    if (inTransaction_) {
        return fail("another edit is under way; finish it or press Esc");
    }
    return Transaction(*this);
}

Status DocumentStore::checkUnclaimed(const std::vector<LayerId>& layers) const {
    for (const Claim::Hold& hold : holds_) {
        if (layers.empty() || hold.layers.empty() ||
            std::ranges::find_first_of(layers, hold.layers) != layers.end()) {
            return busy(hold.job);
        }
    }
    return {};
}

Result<DocumentStore::Claim> DocumentStore::claim(std::string job, std::vector<LayerId> layers) {
    TUFF_CHECK(checkUnclaimed(layers));
    return Claim(*this, holds_.insert(holds_.end(), {std::move(job), std::move(layers), current_.selection,
                                                     current_.selectionLayer}));
}

Status DocumentStore::checkRespectsClaims(const Document& document) const {
    const auto untouched = [&](LayerId id) {
        const Layer* layer = document.find(id);
        return layer && *layer == withAttachedOf(*layer, *current_.find(id));
    };
    for (const Claim::Hold& hold : holds_) {
        if (hold.layers.empty() || !std::ranges::all_of(hold.layers, untouched)) {
            return busy(hold.job);
        }
    }
    return {};
}

Status DocumentStore::showFrameOf(LayerId frame) {
    Document turned = current_;
    revealFrame(turned, frame);
    if (turned != current_) {
        TUFF_CHECK(checkRespectsClaims(turned));
        TUFF_CHECK(begin());
        record(ChangeKind::FrameChange, {}, std::move(turned));
    }
    return {};
}

Status DocumentStore::travel(ChangeKind kind, const History::Step* step) {
    TUFF_CHECK(checkUnclaimed({}));
    TUFF_CHECK(begin());
    if (!step) {
        return fail("there is nothing to {}", kind == ChangeKind::Undo ? "undo" : "redo");
    }
    return catchingExceptions([&] {
        record(kind, step->label, kind == ChangeKind::Undo ? step->before : step->after);
        return Status();
    });
}

void DocumentStore::show(const Document& document) {
    if (document != shown_) {
        Document copy = document;
        log_.append(ChangeKind::Preview, {}, shown_, document);
        shown_ = std::move(copy);
        history_.catchUp();
    }
}

void DocumentStore::record(ChangeKind kind, std::string label, Document document) {
    // Undo must not make an id free again.
    document.nextLayerId = std::max(document.nextLayerId, current_.nextLayerId);
    // The entry's events start from the committed document, so they miss what only a preview changed.
    if (shown_ != current_) {
        show(document);
    }
    Document copy = document;
    history_.makeRoom();
    log_.append(kind, std::move(label), current_, document);
    // Nothing below allocates, so a change is either recorded everywhere or nowhere.
    shown_ = std::move(copy);
    current_ = std::move(document);
    history_.catchUp();
}

} // namespace tuff
