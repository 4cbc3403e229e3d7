#pragma once

#include "engine/document/document.hpp"

#include <set>

namespace tuff {

/// Puts `layer` just above `sibling`, or at the very top if there is no such layer. In a flipbook it goes
/// after.
void insertAbove(Document& document, LayerId sibling, Layer layer);

/// Removes a layer and all inside it. Linked copies that stay behind keep what they show: the first of
/// them takes over the content.
void removeLayer(Document& document, LayerId id);

/// Removes the one empty layer of a new document, which would only be in the way of what is about to be
/// added.
void dropStarterLayer(Document& document);

/// "Layer 3": the stem with the lowest number that no layer has.
std::string unusedLayerName(const Document& document, std::string_view stem);

/// The name for a copy: "wall 2" for "wall", and the next number that no layer has for "wall 2".
std::string nameOfCopy(const Document& document, std::string_view name);
/// The name itself if no layer has it, and otherwise that of a copy.
std::string freeLayerName(const Document& document, const std::string& name);
/// Names copies as `nameOfCopy` does, for many that are made before any is in the document.
class CopyNames {
public:
    explicit CopyNames(const Document& document);
    std::string next(std::string_view name);
    /// Names a copy and its `attached` children. The layers of a group keep their names, by which frames are
    /// matched.
    void rename(Layer& copy);

private:
    std::set<std::string> taken_;
    /// By stem, a number below which all are taken.
    std::map<std::string, int> numbers_;
};

/// Those of the layers that have no ancestor among them, each once and in the same order.
std::vector<LayerId> outermostOf(const Document& document, const std::vector<LayerId>& ids);

/// "#3", which `layerNamed` reads.
std::string layerNumber(LayerId id);

/// The layer that edits go to when none is chosen: the top one that can be edited, or else the very top one.
LayerId defaultLayer(const Document& document);

/// The layer whose id is 3 for "#3", or else the one layer of that name.
Result<LayerId> layerNamed(const Document& document, std::string_view name);

/// Puts every flipbook on its first frame.
void rewindFlipbooks(Document& document);

/// The volume that an edit of a layer changes.
struct EditTarget {
    /// The layer itself, or the source of a linked copy.
    LayerId owner = LayerId::None;
    VolumeContent content;
};

/// Fails, with the reason, for a layer that is missing, hidden or locked.
Status checkEditable(const Document& document, LayerId id);

/// Fails, with the reason, for a layer that is missing, a group, hidden or locked.
Result<EditTarget> editTarget(const Document& document, LayerId id);

} // namespace tuff
