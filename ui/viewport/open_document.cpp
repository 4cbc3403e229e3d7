#include "ui/viewport/open_document.hpp"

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

OpenDocument::OpenDocument(Document document, const OperationRegistry& operations, Wake wake,
                           std::function<void(const Error&)> failed,
                           std::function<void(const Outcome&)> committed)
    : store(onActiveFrame(document)),
      runner(store, operations,
             {wake,
              [this, committed = std::move(committed)](const OperationCall& call, const Outcome& outcome) {
                  if (outcome.layer != call.layer && outcome.document.find(outcome.layer)) {
                      chosenLayer_ = outcome.layer;
                  }
                  committed(outcome);
              },
              failed}),
      undoBudget(store, wake), workingState(document.workingState), wake_(std::move(wake)),
      failed_(std::move(failed)), chosenLayer_(storedActiveLayer(store.current())), remesher_(store, wake_) {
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
    if (const Outlook now = outlook(); std::exchange(meshedOutlook_, now) != now) {
        remesher_.setDerived(
            [now](const Document& document) { return now.first.derivedVolumes(document, now.second); });
    }
    Result<std::vector<MeshUpdate>> updates = remesher_.poll();
    if (!updates) {
        failed_(updates.error());
    }
    for (MeshUpdate& update : std::move(updates).value_or(std::vector<MeshUpdate>())) {
        meshSources_[update.layer] = update.source;
        meshUpdates_.push_back(std::move(update));
    }
    pollSummary();
}

void OpenDocument::setViewpoints(Viewpoints viewpoints) {
    if (remesher_.setViewpoints(std::move(viewpoints))) {
        wake_();
    }
}

void OpenDocument::matchMeshes(PlacedVolume& placed) const {
    const auto found = meshSources_.find(placed.owner);
    if (!remesher_.upToDate() && found != meshSources_.end() && !found->second.volume.empty() &&
        found->second.voxelSize != placed.placement.voxelSize) {
        placed.volume = found->second.volume;
        placed.placement.voxelSize = found->second.voxelSize;
    }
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
            wake_);
    }
}

bool OpenDocument::settled() const {
    return !runner.progress() && undoBudget.upToDate() && remesher_.upToDate() &&
           meshedOutlook_ == outlook() && !summaryTask_ && summarised_ == toSummarise().layers;
}

void OpenDocument::play() {
    playStart_ = std::chrono::steady_clock::now();
    focus.playhead = 0;
}

std::optional<double> OpenDocument::advancePlayhead() {
    if (!focus.playhead) {
        return std::nullopt;
    }
    const std::int64_t before = *focus.playhead;
    const std::int64_t now = (std::chrono::steady_clock::now() - playStart_) / std::chrono::milliseconds(1);
    std::optional<std::int64_t> soonest;
    Document scratch = store.shown();
    showFrames(scratch, [&](const GroupContent& flipbook) {
        const FrameInTime frame = frameAt(flipbook, now);
        focus.playhead = frameAt(flipbook, before).frame == frame.frame ? focus.playhead : now;
        soonest = std::min(soonest.value_or(frame.millisecondsLeft), frame.millisecondsLeft);
        return flipbook.currentFrame;
    });
    if (!soonest) {
        stopPlaying();
        return std::nullopt;
    }
    if (focus.playhead != before && focus.clips()) {
        wake_();
    }
    return static_cast<double>(*soonest) / 1000;
}

Box OpenDocument::subject() const {
    const Document& document = store.current();
    return (document.selection.empty() ? boundsOf(document, activeLayer())
                                       : document.selection.cells().bounds())
        .clipped(focus.cellsOnShow(grid()));
}

LayerId OpenDocument::activeLayer() const {
    const std::vector<const Layer*> path = store.current().pathTo(chosenLayer_);
    if (const GroupContent* parent = path.size() > 1 ? path[path.size() - 2]->asGroup() : nullptr;
        parent && parent->flipbook) {
        return parent->children[parent->currentFrame]->id;
    }
    return path.empty() ? defaultLayer(store.current()) : chosenLayer_;
}

} // namespace tuff
