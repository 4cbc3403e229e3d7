#include "ui/workspace/open_document.hpp"

#include "engine/document/flatten.hpp"
#include "engine/document/flipbook.hpp"
#include "engine/document/layer_tree.hpp"
#include "engine/document/working_state.hpp"

namespace tuff {
namespace {

Document onActiveFrame(Document document) {
    if (document.workingState.contains(viewAttachment)) {
        revealFrame(document, storedActiveLayer(document));
    }
    return document;
}

} // namespace

OpenDocument::OpenDocument(Document document, const OperationRegistry& operations,
                           OperationRunner::Listener listener)
    : store(onActiveFrame(document)),
      runner(store, operations,
             {listener.wake,
              [this](const OperationCall& call, const Outcome& outcome) {
                  if (outcome.layer != call.firstLayer() && outcome.document.find(outcome.layer)) {
                      chooseLayer(outcome.layer);
                  }
                  listener_.committed(call, outcome);
              },
              listener.failed}),
      undoBudget(store, listener.wake), meshes(store, listener.wake), workingState(document.workingState),
      listener_(std::move(listener)), chosenLayers_{storedActiveLayer(store.current())} {
    markSaved(std::move(document));
}

void OpenDocument::markSaved(std::optional<Document> saved) {
    if (saved) {
        rewindFlipbooks(*saved);
    }
    saved_ = std::move(saved);
    modified_.reset();
}

bool OpenDocument::modified() const {
    if (const WriteSequence now = store.log().lastSequence(); !modified_ || modified_->first != now) {
        Document current = store.current();
        rewindFlipbooks(current);
        modified_.emplace(now, !saved_ || !current.sameContent(*saved_));
    }
    return modified_->second;
}

void OpenDocument::poll() {
    runner.poll();
    if (const Status meshed = meshes.poll(); !meshed) {
        listener_.failed(meshed.error());
    }
    pollSummary();
}

void OpenDocument::pollSummary() {
    if (summaryTask_ && summaryTask_->finished()) {
        const Result<ModelSummary> result = summaryTask_->take();
        summary_ = result ? std::optional(*result) : std::nullopt;
        summaryTask_.reset();
    }
    if (!summaryTask_ && summarised_ != toSummarise().layers) {
        summarised_ = toSummarise().layers;
        summaryTask_.emplace(
            [document = toSummarise()](Progress& progress) {
                return flatten(document, progress).map([](const FlatModel& flat) {
                    return ModelSummary{flat.volume.solidCount(), flat.volume.bounds().size()};
                });
            },
            listener_.wake);
    }
}

bool OpenDocument::settled() const {
    return !runner.progress() && undoBudget.upToDate() && meshes.upToDate() && !summaryTask_ &&
           summarised_ == toSummarise().layers;
}

void OpenDocument::play() {
    playStart_ = std::chrono::steady_clock::now();
    playhead_ = 0;
}

std::optional<double> OpenDocument::advancePlayhead() {
    if (!playhead_) {
        return std::nullopt;
    }
    const std::int64_t before = *playhead_;
    const std::int64_t now = (std::chrono::steady_clock::now() - playStart_) / std::chrono::milliseconds(1);
    std::optional<std::int64_t> soonest;
    Document scratch = store.shown();
    showFrames(scratch, [&](const GroupContent& flipbook) {
        const FrameInTime frame = frameAt(flipbook, now);
        playhead_ = frameAt(flipbook, before).frame == frame.frame ? playhead_ : now;
        soonest = std::min(soonest.value_or(frame.millisecondsLeft), frame.millisecondsLeft);
        return flipbook.currentFrame;
    });
    if (!soonest) {
        stopPlaying();
        return std::nullopt;
    }
    return static_cast<double>(*soonest) / 1000;
}

void OpenDocument::chooseLayer(LayerId layer) {
    // More would only slow the search for one that exists.
    constexpr std::size_t mostRemembered = 32;
    std::erase(chosenLayers_, layer);
    chosenLayers_.push_back(layer);
    if (chosenLayers_.size() > mostRemembered) {
        chosenLayers_.erase(chosenLayers_.begin());
    }
}

LayerId OpenDocument::activeLayer() const {
    std::vector<const Layer*> path;
    for (auto layer = chosenLayers_.rbegin(); layer != chosenLayers_.rend() && path.empty(); ++layer) {
        path = store.current().pathTo(*layer);
    }
    if (const GroupContent* parent = path.size() > 1 ? path[path.size() - 2]->asGroup() : nullptr;
        parent && parent->flipbook) {
        return parent->children[parent->currentFrame]->id;
    }
    return path.empty() ? defaultLayer(store.current()) : path.back()->id;
}

} // namespace tuff
