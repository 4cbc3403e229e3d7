#pragma once

#include "engine/document/document.hpp"
#include "engine/generate/world/layout.hpp"

// What the layers of a world remember. `of` gives nothing for a layer that has none, or one of a later
// version.
namespace tuff {

/// What a world's group remembers.
struct StoredWorld {
    /// The recipe, as TOML.
    std::string recipe;
    Region region;

    static std::optional<StoredWorld> of(const Layer& layer);
    void attachTo(Layer& layer) const;
};

/// A stratum has a layer of its own. A hidden one holds those of its edits that lie outside the world's
/// region.
enum class StratumPart { Own, OutsideRegion };
inline constexpr std::array stratumParts{StratumPart::Own, StratumPart::OutsideRegion};

struct StoredStratum {
    std::string id;
    /// The StratumLayout::hash that the layer was made with.
    std::uint64_t hash = 0;
    /// The height of its content, which its edits follow.
    Length floor;
    FieldMaterialIds ids;
    /// What was generated. The layer's differences from it are the user's edits.
    Volume base;

    static std::optional<StoredStratum> of(const Layer& layer, StratumPart part = StratumPart::Own);
    void attachTo(Layer& layer, StratumPart part = StratumPart::Own) const;
};

/// Whether a stratum's layer differs from its base.
bool isEdited(const Layer& layer, StratumPart part = StratumPart::Own);

/// A document's recipe that is still being worked on, as TOML.
std::optional<std::string> storedPendingRecipe(const Document& document);
void storePendingRecipe(Document& document, const std::optional<std::string>& recipe);

/// The group of the world that holds a layer, or else the highest one. Null if there is none.
const Layer* worldAround(const Document& document, LayerId layer);
/// Null if the group has no such stratum. Of copies it takes the lowest, which is the original.
const Layer* stratumIn(const Layer& group, std::string_view id, StratumPart part = StratumPart::Own);

} // namespace tuff
