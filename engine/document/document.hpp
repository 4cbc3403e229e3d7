#pragma once

#include "engine/core/error.hpp"
#include "engine/document/clip.hpp"
#include "engine/document/layer.hpp"
#include "engine/document/palette.hpp"
#include "engine/volume/selection.hpp"

#include <functional>

namespace tuff {

inline constexpr int deepestLayerNesting = 64;
/// Counted with linked groups expanded.
inline constexpr std::size_t mostLayers = 100'000;

/// The voxels that pasted or moved ones have replaced. They come back if the selection moves on, and are
/// forgotten when it changes in any other way. They are not saved.
struct CoveredVoxels {
    LayerId layer = LayerId::None;
    Volume voxels;

    bool operator==(const CoveredVoxels&) const = default;
};

/// Everything that a user makes, as a value. Copies are cheap and independent.
struct Document {
    LayerList layers;
    Shared<Palette> palette{Palette::standard()};
    /// The selected cells, in the grid of `selectionLayer`. An empty selection masks nothing.
    Selection selection;
    /// The layer that the selection was made in. If it is None, the selection masks every layer.
    LayerId selectionLayer = LayerId::None;
    CoveredVoxels covered;
    Attachments attachments;
    std::uint32_t nextLayerId = 1;
    /// How it was last looked at and exported. That is stored with it, but is no change and no part of undo.
    Attachments workingState;
    /// Read them through `clipsOf`, which knows of flipbooks too.
    ClipList clips;

    /// A document of one layer.
    static Document withVolume(Volume volume, std::string name = "Layer 1");

    LayerId takeLayerId() { return LayerId{nextLayerId++}; }

    const Layer* find(LayerId id) const;
    /// The layer and its ancestors, outermost first. Empty if there is no such layer.
    std::vector<const Layer*> pathTo(LayerId id) const;
    /// Whether a layer is `ancestor` or lies anywhere below it.
    bool isWithin(LayerId id, LayerId ancestor) const;
    std::map<LayerId, const Layer*> index() const;

    /// The selection if it masks that layer, and otherwise an empty one. It masks the layer that it was made
    /// in, the layers that share its voxels, and its counterparts in a flipbook's other frames.
    const Selection& selectionIn(LayerId id) const;
    /// Takes over another document's selection, with its layer and the voxels that it covers.
    void copySelectionFrom(const Document& other);

    // These copy only the path to the layer, which must exist.
    void changeLayer(LayerId id, const std::function<void(Layer&)>& change);
    /// `change` gets the list that holds the layer, and its position there.
    void changeSiblings(LayerId id, const std::function<void(LayerList&, std::ptrdiff_t)>& change);
    void setVolume(LayerId id, Volume volume);

    /// Equal in all that makes a file count as modified, which leaves out the selection.
    bool sameContent(const Document& other) const {
        return layers == other.layers && palette == other.palette && attachments == other.attachments &&
               clips == other.clips;
    }
    bool sameSelection(const Document& other) const {
        return selection == other.selection && (selection.empty() || selectionLayer == other.selectionLayer);
    }
    bool operator==(const Document& other) const {
        return sameContent(other) && sameSelection(other) && covered == other.covered;
    }
};

/// Drops a selection whose layer is gone, and the layer of an empty selection. Every operation and every
/// commit ends with this.
void settleSelection(Document& document);

/// Checks what the rest of the engine relies on: unique ids, sound links, limits. For untrusted documents.
Status validate(const Document& document);

} // namespace tuff
