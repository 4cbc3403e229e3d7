#pragma once

#include "engine/asset/asset.hpp"
#include "engine/asset/options.hpp"
#include "engine/trace/scene.hpp"

namespace tuff {

/// Traces the light of a document's stage into the textures of assets that were built from it with
/// AtlasOptions::bakeLight. Every face is lit as if it were matte, in the rest pose.
class LightBaker {
public:
    /// Both must outlive it.
    LightBaker(const Document& document, const AssetOptions& options)
        : document_(document), options_(options) {}

    /// The asset's materials are unlit afterwards.
    Status bake(Asset& asset, Progress& progress);

private:
    const Document& document_;
    const AssetOptions& options_;
    trace::SceneBuilder scenes_;
};

} // namespace tuff
