#pragma once

#include "engine/asset/asset.hpp"
#include "engine/asset/options.hpp"
#include "engine/document/document.hpp"

namespace tuff {

/// Takes the asset for one file. `suffix` goes after the name that the user chose; it is safe in a file's
/// name, and empty for that file itself.
using TakeAsset = std::function<Status(const std::string& suffix, Asset asset)>;

/// Builds a document's visible layers into assets, one file's worth at a time. Fails if there is nothing to
/// show.
Status buildAssets(const Document& document, const AssetOptions& options, const TakeAsset& take,
                   Warnings& warnings, Progress& progress);

/// Whether a document is meant to be walked in, and so needs a collider whether or not the user thinks of it.
bool isPlayable(const Document& document);

} // namespace tuff
