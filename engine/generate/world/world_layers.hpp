#pragma once

#include "engine/generate/generate.hpp"
#include "engine/generate/world/layout.hpp"

namespace tuff {

struct WorldRequest {
    WorldRecipe recipe;
    /// The part to generate. If it is left out, that is the region of the world that is made again, or else
    /// the whole.
    std::optional<Region> region;
    bool keepEdits = true;
    /// The id of a stratum to make again even if nothing about it has changed. If there is one, only it may
    /// lose its edits.
    std::optional<std::string> stratum;
};

/// Adds a group with a layer for each stratum. If the document has a world already, it makes again those of
/// its layers that would change, with the user's edits on top. Edits that have no stratum or lie outside the
/// region get layers of their own. A world too large for memory is refused.
Result<Generated> generateWorld(const WorldRequest& request, const GeneratorRegistry& generators,
                                const Document& document, LayerId layer, Progress& progress);

} // namespace tuff
