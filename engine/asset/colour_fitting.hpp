#pragma once

#include "engine/asset/material_baker.hpp"

#include <functional>

namespace tuff {

/// Builds one asset from nothing, with the baker's options.
using BuildWithBaker = std::function<Result<Asset>(MaterialBaker& baker)>;

/// Calls `build`. If the colours would take too many textures, calls it again with another way to store them
/// that keeps them right in the preset's engine, and adds a warning that says which. `used` are the materials
/// that will be asked for, or more.
Result<Asset> buildWithFittingColours(const Palette& palette, const MaterialSet& used,
                                      const AssetOptions& options, const BuildWithBaker& build,
                                      Warnings& warnings);

} // namespace tuff
