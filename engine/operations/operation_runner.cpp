#include "engine/operations/operation_runner.hpp"

#include "engine/animation/evaluation.hpp"
#include "engine/document/flipbook.hpp"
#include "engine/document/layer_arranging.hpp"
#include "engine/document/layer_tree.hpp"

namespace tuff {
namespace {

/// The layers whose voxels a call may write. Empty if it may write anything in the document.
Result<std::vector<LayerId>> layersWrittenBy(const Operation& operation, const OperationCall& call,
                                             const Document& document) {
    std::vector<LayerId> owners;
    const Document posed = documentAt(document, call.moment);
    bool onlyThose = operation.target == Target::Voxels;
    for (const LayerId id : call.layers.empty() ? std::vector{LayerId::None} : call.layers) {
        const Layer* layer = document.find(id);
        // On a parent or on shared voxels, an operation on the whole model may change more than voxels.
        if (operation.target == Target::Voxels &&
            (!operation.wholeModel ||
             (layer && layer->asVolume() && layer->attached.empty() && !hasLinks(document, id)))) {
            // A clip may show a layer that is hidden at rest.
            const bool onShow = checkEditable(posed, id).has_value();
            TUFF_TRY(target, editTarget(onShow ? posed : document, id));
            owners.push_back(target.owner);
        } else {
            onlyThose = false;
        }
        onlyThose = onlyThose && !(call.everyFrame && flipbookAround(document, id));
    }
    return onlyThose ? owners : std::vector<LayerId>();
}

} // namespace

/// A live edit has a transaction and a long job has a claim.
struct OperationRunner::Edit {
    std::string title;
    Document base;
    std::vector<LayerId> writes;
    OperationCall wanted;
    OperationCall launched;
    std::optional<DocumentStore::Transaction> transaction;
    std::optional<DocumentStore::Claim> claim;
    std::any memory;
    /// What `launched` gave, once its task is over.
    std::optional<Result<Outcome>> result;
    std::unique_ptr<Task<Outcome>> task;

    void collect() {
        if (task) {
            result = task->take();
            task.reset();
        }
    }
};

OperationRunner::OperationRunner(DocumentStore& store, const OperationRegistry& registry, Listener listener,
                                 std::chrono::milliseconds patience)
    : store_(store), registry_(registry), listener_(std::move(listener)), patience_(patience) {}

OperationRunner::~OperationRunner() = default;

Status OperationRunner::begin(const OperationCall& call) {
    const Operation* operation = operationOf(registry_, call);
    if (!operation) {
        return fail("there is no operation \"{}\" any more", call.name);
    }
    TUFF_TRY(writes, layersWrittenBy(*operation, call, store_.current()));
    TUFF_CHECK(store_.checkUnclaimed(writes));
    TUFF_TRY(transaction, store_.begin());
    live_ = std::make_unique<Edit>(Edit{.title = operation->title,
                                        .base = store_.current(),
                                        .writes = writes,
                                        .transaction = std::move(transaction)});
    return {};
}

bool OperationRunner::preview(OperationCall call) {
    if (live_ && (live_->wanted.name != call.name || live_->wanted.layers != call.layers)) {
        cancel();
    }
    if (const Status status = live_ ? Status() : begin(call); !status) {
        listener_.failed(status.error());
        return false;
    }
    live_->wanted = std::move(call);
    if (!live_->task && live_->launched != live_->wanted) {
        launch(*live_);
    }
    return true;
}

void OperationRunner::skipToLatest() {
    if (live_ && live_->launched != live_->wanted) {
        launch(*live_);
    }
}

void OperationRunner::commit(OperationCall call) {
    if (!preview(std::move(call))) {
        return;
    }
    std::unique_ptr<Edit> edit = std::move(live_);
    if (edit->launched != edit->wanted) {
        launch(*edit);
    }
    if (!edit->task || edit->task->finishesWithin(patience_)) {
        conclude(*edit);
        return;
    }
    edit->transaction.reset();
    edit->claim.emplace(*store_.claim(edit->title, edit->writes));
    jobs_.push_back(std::move(edit));
}

void OperationRunner::cancel() {
    live_.reset();
}

void OperationRunner::cancelJobs() {
    jobs_.clear();
    listener_.wake();
}

void OperationRunner::afterJobs(std::function<void()> action) {
    waiting_.push_back(std::move(action));
    poll();
}

void OperationRunner::poll() {
    if (live_) {
        // Jobs wait their turn: a commit now would pull the document from under the live edit.
        showFinishedPreview();
        return;
    }
    for (auto job = jobs_.begin(); job != jobs_.end();) {
        if ((*job)->task->finished()) {
            conclude(**job);
            job = jobs_.erase(job);
        } else {
            ++job;
        }
    }
    while (jobs_.empty() && !live_ && !waiting_.empty()) {
        const std::function<void()> action = std::move(waiting_.front());
        waiting_.pop_front();
        action();
    }
}

const Result<Outcome>* OperationRunner::previewed() const {
    if (!live_) {
        return nullptr;
    }
    const std::optional<Result<Outcome>>& result = live_->result;
    return result ? &*result : nullptr;
}

const Progress* OperationRunner::progress() const {
    const Edit* edit = jobs_.empty() ? live_.get() : jobs_.front().get();
    return edit && edit->task ? &edit->task->progress() : nullptr;
}

void OperationRunner::launch(Edit& edit) {
    edit.task.reset();
    edit.launched = edit.wanted;
    edit.task = std::make_unique<Task<Outcome>>(
        [this, &edit](Progress& progress) {
            return runOperation(registry_, edit.launched, edit.base, progress, &edit.memory);
        },
        listener_.wake);
}

void OperationRunner::showFinishedPreview() {
    Edit& edit = *live_;
    if (!edit.task || !edit.task->finished()) {
        return;
    }
    edit.collect();
    if (edit.transaction) {
        const Result<Outcome>* result = previewed();
        edit.transaction->document = result && *result ? (*result)->document : edit.base;
        edit.transaction->preview();
    }
    if (edit.launched != edit.wanted) {
        launch(edit);
    }
}

void OperationRunner::conclude(Edit& edit) const {
    edit.collect();
    const Result<Outcome> result = std::move(edit.result).value_or(fail("the edit was never run"));
    Status status;
    if (!result) {
        status = Failure(result.error());
    } else if (edit.transaction) {
        edit.transaction->document = result->document;
        status = edit.transaction->commit(result->label);
    } else if (edit.claim) {
        status = edit.claim->commit(result->document, result->label);
    }
    if (status) {
        listener_.committed(edit.wanted, *result);
    } else if (status.error().kind == Error::Kind::OutOfMemory) {
        status.error().cause =
            phrase("there is not enough memory for \"{}\", so nothing was changed", edit.title);
        listener_.failed(status.error());
    } else {
        listener_.failed(status.error());
    }
}

} // namespace tuff
