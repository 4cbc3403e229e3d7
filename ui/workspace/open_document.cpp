#include "ui/workspace/open_document.hpp"

#include "engine/animation/evaluation.hpp"
#include "engine/core/text.hpp"
#include "engine/document/flatten.hpp"
#include "engine/document/flipbook.hpp"
#include "engine/document/layer_tree.hpp"
#include "engine/document/object_bounds.hpp"
#include "engine/document/posing.hpp"
#include "engine/document/working_state.hpp"
#include "ui/workspace/every_frame.hpp"

namespace tuff {
namespace {

Result<ModelSummary> summaryOf(const Document& document, Progress& progress) {
    const std::vector<PlacedVolume> all = placeVisibleLayers(document);
    std::vector<PlacedVolume> square;
    std::uint64_t posedVoxels = 0;
    for (const PlacedVolume& placed : all) {
        placed.placement.residual ? void(posedVoxels += placed.volume.solidCount())
                                  : square.push_back(placed);
    }
    TUFF_TRY(flat, flatten(document, square, progress, finestVoxelSize(all)));
    if (posedVoxels == 0) {
        return ModelSummary{flat.volume.solidCount(), flat.volume.bounds().size()};
    }
    const WorldBox box = tightBoundsOf(all);
    return ModelSummary{flat.volume.solidCount() + posedVoxels,
                        glm::min(glm::round((box.max - box.min) / flat.voxelSize.metres()), 1e9)};
}

Document onActiveFrame(Document document) {
    if (document.workingState.contains(viewAttachment)) {
        revealFrame(document, storedActiveLayer(document));
    }
    return document;
}

} // namespace

OpenDocument::OpenDocument(Document document, const OperationRegistry& operations,
                           OperationRunner::Listener listener)
    : store(onActiveFrame(document)), runner(store, operations,
                                             {listener.wake,
                                              [this](const OperationCall& call, const Outcome& outcome) {
                                                  followOutcome(call, outcome);
                                                  listener_.committed(call, outcome);
                                              },
                                              listener.failed}),
      undoBudget(store, listener.wake), meshes(store, listener.wake), workingState(document.workingState),
      listener_(std::move(listener)), choices_{{storedActiveLayer(store.current())}} {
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
            [document = toSummarise()](Progress& progress) { return summaryOf(document, progress); },
            listener_.wake);
    }
}

bool OpenDocument::settled() const {
    return !runner.progress() && undoBudget.upToDate() && meshes.upToDate() && !summaryTask_ &&
           summarised_ == toSummarise().layers;
}

bool OpenDocument::searchFinds(const Layer& layer) const {
    return asciiLower(layer.name).find(asciiLower(layerSearch)) != std::string::npos;
}

const Document& OpenDocument::posed(bool withPreview, std::optional<Posed>& cache) const {
    const Document& rest = withPreview ? store.shown() : store.current();
    const std::optional<ClipTime>& moment = playhead.moment();
    if (!moment) {
        cache.reset();
        return rest;
    }
    if (!cache || cache->sequence != store.log().lastSequence() || cache->moment != *moment) {
        // Without a preview, one evaluation serves for both.
        const bool shared = &rest != &store.shown() && rest == store.shown();
        cache = {store.log().lastSequence(), *moment, shared ? shownPosed() : documentAt(rest, moment)};
    }
    return cache->document;
}

void OpenDocument::followOutcome(const OperationCall& call, const Outcome& outcome) {
    std::vector<LayerId> next{outcome.layer};
    std::ranges::copy(outcome.layers, std::back_inserter(next));
    const auto named = [&](LayerId id) { return std::ranges::count(call.layers, id) > 0; };
    if (!std::ranges::all_of(next, named) && outcome.document.find(outcome.layer)) {
        // After a deletion each run names a neighbour, of which one is enough.
        const bool removed = !call.layers.empty() && !outcome.document.find(call.firstLayer());
        chooseLayers(removed ? std::vector{outcome.layer} : next);
    }
}

void OpenDocument::chooseLayers(const std::vector<LayerId>& layers) {
    // More would only slow the search for one that exists.
    constexpr std::size_t mostRemembered = 32;
    choice_.reset();
    noneChosen_ = layers.empty();
    if (noneChosen_) {
        return;
    }
    std::erase_if(choices_, [&](const std::vector<LayerId>& old) { return old.front() == layers.front(); });
    choices_.push_back(layers);
    if (choices_.size() > mostRemembered) {
        choices_.erase(choices_.begin());
    }
}

OpenDocument::Choice& OpenDocument::choice() const {
    if (choice_ && choice_->sequence == store.log().lastSequence() && choice_->moment == playhead.moment() &&
        choice_->animating == animating()) {
        return *choice_;
    }
    Choice& made = choice_.emplace(Choice{store.log().lastSequence(), playhead.moment(), animating()});
    std::map<LayerId, const Layer*> existing = store.current().index();
    const auto latest = std::ranges::find_if(choices_.rbegin(), choices_.rend(), [&](const auto& layers) {
        return existing.contains(layers.front());
    });
    if (const LayerId active = activeLayer(); !noneChosen_ && existing.erase(active) > 0) {
        made.layers = {active};
        if (latest != choices_.rend()) {
            std::copy_if(latest->begin() + 1, latest->end(), std::back_inserter(made.layers),
                         [&](LayerId id) { return existing.erase(id) > 0; });
        }
    }
    return made;
}

const ChosenObjects& OpenDocument::chosenObjects() const {
    Choice& now = choice();
    return now.objects ? *now.objects : now.objects.emplace(objectsOf(now.layers));
}

ChosenObjects OpenDocument::objectsOf(const std::vector<LayerId>& layers) const {
    if (!playhead.moment()) {
        return ChosenObjects::of(store.shown(), layers);
    }
    // A pivot that was never placed shows where its first key will put it, however its parent has turned.
    Document shown = shownPosed();
    for (const LayerId id : layers) {
        if (const Layer* layer = shown.find(id);
            layer && !layer->pivotPlaced() && !layer->pose.turnsOrScales()) {
            shown.changeLayer(id,
                              [&](Layer& unplaced) { movePivot(unplaced, pivotInUse(store.shown(), id)); });
        }
    }
    ChosenObjects objects = ChosenObjects::of(shown, layers);
    objects.moment = animating() ? playhead.momentOnFrame() : std::nullopt;
    return objects;
}

const std::vector<ShownJoint>& OpenDocument::joints() const {
    Choice& now = choice();
    return now.joints ? *now.joints
                      : now.joints.emplace(jointsOf(store.shown(), shownPosed(), playhead.moment()));
}

LayerId OpenDocument::activeLayer() const {
    const Document& document = currentPosed();
    std::vector<const Layer*> path;
    for (auto layers = choices_.rbegin(); layers != choices_.rend() && path.empty(); ++layers) {
        path = document.pathTo(layers->front());
    }
    if (path.empty()) {
        return defaultLayer(document);
    }
    const LayerId chosen = path.back()->id;
    if (const GroupContent* parent = path.size() > 1 ? path[path.size() - 2]->asGroup() : nullptr;
        parent && parent->flipbook) {
        return parent->children[parent->currentFrame]->id;
    }
    if (const Layer* flipbook = playhead.moment() ? flipbookAround(document, chosen) : nullptr;
        flipbook && flipbook->id != chosen) {
        const Layer* frame = flipbook->children()[flipbook->asGroup()->currentFrame].get();
        return std::ranges::count(path, frame) > 0 ? chosen : layerToEditIn(document, frame->id, chosen);
    }
    return chosen;
}

} // namespace tuff
