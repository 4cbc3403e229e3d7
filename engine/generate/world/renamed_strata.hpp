#pragma once

#include "engine/generate/world/world_layers.hpp"

namespace tuff {

/// Ties the layers of the world in `group` to the strata of a request that are those strata under other ids,
/// and returns the request to generate. A stratum with edits to keep takes its old id, unless the recipe sets
/// an id or a seed, because another seed would change the ground under the edits.
WorldRequest followRenamedStrata(WorldRequest request, Document& document, LayerId group,
                                 const GeneratorRegistry& generators, Warnings& warnings);

} // namespace tuff
