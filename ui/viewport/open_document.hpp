#pragma once

#include "engine/document/undo_budget.hpp"
#include "engine/mesh/remesher.hpp"
#include "engine/operations/operation_runner.hpp"
#include "ui/viewport/camera.hpp"
#include "ui/viewport/focus.hpp"

#include <set>

namespace tuff {

/// The visible layers, placed and merged.
struct ModelSummary {
    std::uint64_t voxels = 0;
    Int3 size{0};
};

/// A document in the editor, with the workers that follow it.
class OpenDocument {
public:
    OpenDocument(Document document, const OperationRegistry& operations, Wake wake,
                 std::function<void(const Error&)> failed, std::function<void(const Outcome&)> committed);

    /// Takes in the workers' results.
    void poll();
    /// Whether no worker has anything left to do.
    bool settled() const;
    /// Of the work that matters most to the user. Null if there is none.
    const Progress* progress() const { return runner.progress() ? runner.progress() : remesher_.progress(); }
    std::vector<MeshUpdate> takeMeshUpdates() { return std::exchange(meshUpdates_, {}); }
    /// Says where the layers are seen from, which decides their detail.
    void setViewpoints(Viewpoints viewpoints);
    /// A volume whose voxel size has changed shows as it was until its new meshes are there.
    void matchMeshes(PlacedVolume& placed) const;
    /// Nothing if the layers cannot be merged.
    const std::optional<ModelSummary>& summary() const { return summary_; }

    /// A layer that exists, if there is any. The chosen one comes back when undo restores it. Of a
    /// flipbook's frames, it is the one on show.
    LayerId activeLayer() const;
    void chooseLayer(LayerId layer) { chosenLayer_ = layer; }

    Placement grid() const { return placementOf(store.current(), activeLayer()); }
    /// The box around the selection, or else around the active layer, in that layer's grid.
    Box subject() const;

    void play();
    void stopPlaying() { focus.playhead.reset(); }
    bool playing() const { return focus.playhead.has_value(); }
    /// Moves the playhead on. Returns the seconds until any flipbook next changes its frame, if one will.
    std::optional<double> advancePlayhead();

    /// Which frame of a flipbook is on show makes no difference.
    bool modified() const;
    /// Nothing means that no file holds any state of this document.
    void markSaved(std::optional<Document> saved);

    DocumentStore store;
    OperationRunner runner;
    UndoBudget undoBudget;
    Camera camera;
    /// The view that framing a new document gave, which is not worth storing. Nothing if it came with its
    /// own.
    std::optional<Camera> automaticCamera = Camera();
    Focus focus;
    std::set<LayerId> foldedGroups;
    /// Takes the place of that in the store's documents, so that undo leaves it alone.
    Attachments workingState;
    /// Off for gestures, whose previews come too fast to be worth counting.
    bool summarisesPreviews = false;

private:
    /// What the remesher's derived volumes depend on, besides the document.
    using Outlook = std::pair<Focus, LayerId>;

    Outlook outlook() const { return focus.clips() ? Outlook(focus, activeLayer()) : Outlook(); }
    const Document& toSummarise() const { return summarisesPreviews ? store.shown() : store.current(); }
    void pollSummary();

    Wake wake_;
    std::function<void(const Error&)> failed_;
    /// With its flipbooks rewound.
    std::optional<Document> saved_;
    /// What `modified` gave, and for which change of the document.
    mutable std::optional<std::pair<WriteSequence, bool>> modified_;
    LayerId chosenLayer_;
    std::chrono::steady_clock::time_point playStart_;
    Remesher remesher_;
    std::optional<Outlook> meshedOutlook_;
    std::vector<MeshUpdate> meshUpdates_;
    std::map<LayerId, MeshSource> meshSources_;
    std::optional<LayerList> summarised_;
    std::optional<ModelSummary> summary_;
    std::optional<Task<ModelSummary>> summaryTask_;
};

} // namespace tuff
