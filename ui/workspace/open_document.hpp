#pragma once

#include "engine/document/undo_budget.hpp"
#include "engine/operations/operation_runner.hpp"
#include "ui/workspace/chosen_objects.hpp"
#include "ui/workspace/document_meshes.hpp"
#include "ui/workspace/joints.hpp"
#include "ui/workspace/playhead.hpp"

#include <cstdint>
#include <optional>
#include <set>
#include <utility>

namespace tuff {

/// The size of the visible layers, placed and merged. A layer that is scaled or at an angle counts by its own
/// voxels.
struct ModelSummary {
    std::uint64_t voxels = 0;
    Int3 size{0};
};

/// A document in the editor: its store, the workers that follow it, and which of its layers are chosen.
class OpenDocument {
public:
    OpenDocument(Document document, const OperationRegistry& operations, OperationRunner::Listener listener);

    /// Takes in the workers' results.
    void poll();
    /// Whether no worker has anything left to do.
    bool settled() const;
    /// The progress of an operation, or else of meshing. Null if neither is at work.
    const Progress* progress() const { return runner.progress() ? runner.progress() : meshes.progress(); }

    /// Nothing if the layers cannot be merged.
    const std::optional<ModelSummary>& summary() const { return summary_; }

    /// The layer that tools work on. It is the latest chosen one that exists, so it follows undo and redo. Of
    /// a flipbook's frames, it is the one on show.
    LayerId activeLayer() const;
    void chooseLayer(LayerId layer) { chooseLayers({layer}); }
    /// The first becomes the active layer. With none, that stays but is not chosen.
    void chooseLayers(const std::vector<LayerId>& layers);
    /// The layers that commands work on, with the active one first.
    const std::vector<LayerId>& chosenLayers() const { return choice().layers; }
    /// Those layers, or the active one if none is chosen.
    std::vector<LayerId> layersToEdit() const {
        return chosenLayers().empty() ? std::vector{activeLayer()} : chosenLayers();
    }
    /// Their places as the views show them.
    const ChosenObjects& chosenObjects() const;
    /// The same for any layers.
    ChosenObjects objectsOf(const std::vector<LayerId>& layers) const;
    /// The joints as the views show them. The reference lasts until the store or the playhead changes.
    const std::vector<ShownJoint>& joints() const;
    /// Whether moving a layer sets keys.
    bool animating() const { return playhead.moment() && !playhead.previewing(); }
    /// The active layer's grid, at the playhead.
    Placement grid() const { return placementOf(currentPosed(), activeLayer()); }
    /// The committed selection if that belongs to the active layer, and otherwise an empty one.
    const Selection& activeSelection() const { return store.current().selectionIn(activeLayer()); }
    LayerFilter layerFilter() const { return {activeLayer(), solo}; }

    /// Whether a layer's name contains `layerSearch`.
    bool searchFinds(const Layer& layer) const;

    /// The store's `shown` and `current` documents as the playhead shows them. The references last until the
    /// store or the playhead changes.
    const Document& shownPosed() const { return posed(true, shownPosed_); }
    const Document& currentPosed() const { return posed(false, currentPosed_); }

    /// Whether there are unsaved changes. Turning a flipbook to another frame is none.
    bool modified() const;
    /// `saved` is what the file now holds. Nothing means that no file holds any state of this document.
    void markSaved(std::optional<Document> saved);

    DocumentStore store;
    OperationRunner runner;
    UndoBudget undoBudget;
    DocumentMeshes meshes;
    Playhead playhead;
    /// Every view shows only the active layer.
    bool solo = false;
    std::set<LayerId> foldedGroups;
    /// Why each linked layer whose picture cannot be read stays as it is.
    std::map<LayerId, std::string> pictureProblems;
    /// What the list of layers is narrowed to. It may be empty.
    std::string layerSearch;
    /// The layer whose name is being typed.
    LayerId renaming = LayerId::None;
    /// Replaces Document::workingState of the store's documents, so that undo leaves it alone.
    Attachments workingState;
    /// Off for gestures, whose previews come too fast to be worth counting.
    bool summarisesPreviews = false;

private:
    /// What follows from the choice at one change of the document, and one moment.
    struct Choice {
        WriteSequence sequence{};
        std::optional<ClipTime> moment;
        bool animating = false;
        std::vector<LayerId> layers;
        std::optional<ChosenObjects> objects;
        std::optional<std::vector<ShownJoint>> joints;
    };

    struct Posed {
        WriteSequence sequence{};
        ClipTime moment;
        Document document;
    };

    const Document& posed(bool withPreview, std::optional<Posed>& cache) const;
    Choice& choice() const;
    void followOutcome(const OperationCall& call, const Outcome& outcome);
    const Document& toSummarise() const { return summarisesPreviews ? store.shown() : store.current(); }
    void pollSummary();

    OperationRunner::Listener listener_;
    /// What the file holds, with its flipbooks rewound.
    std::optional<Document> saved_;
    /// The cached result of `modified`, and the change that it is for.
    mutable std::optional<std::pair<WriteSequence, bool>> modified_;
    /// Earlier choices, each with its active layer first. The latest comes last.
    std::vector<std::vector<LayerId>> choices_;
    bool noneChosen_ = false;
    mutable std::optional<Choice> choice_;
    mutable std::optional<Posed> shownPosed_;
    mutable std::optional<Posed> currentPosed_;
    std::optional<LayerList> summarised_;
    std::optional<ModelSummary> summary_;
    std::optional<Task<ModelSummary>> summaryTask_;
};

} // namespace tuff
