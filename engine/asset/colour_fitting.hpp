#pragma once

#include "engine/asset/looks.hpp"

#include <functional>

namespace tuff {

/// Builds one asset from nothing, with the options of the looks.
using BuildWithLooks = std::function<Result<Asset>(Looks& looks)>;

/// Calls `build`. If the colours would take too many textures, calls it again with another way to store them
/// that keeps them right in the preset's engine, and adds a warning that says which. `used` are the materials
/// that will be asked for, or more.
Result<Asset> buildWithFittingColours(const Palette& palette, const MaterialSet& used,
                                      const AssetOptions& options, const BuildWithLooks& build,
                                      Warnings& warnings);

} // namespace tuff
