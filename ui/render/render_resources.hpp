#pragma once

#include "ui/render/asset_pass.hpp"
#include "ui/render/mesh_tiles.hpp"
#include "ui/render/reference_pass.hpp"

namespace tuff {

/// What all views keep on the graphics card only once. It needs a current OpenGL context for all its life.
struct RenderResources {
    MeshTiles tiles;
    Programs programs;
    AssetPass::Cache assets;
    ReferencePass references;
};

} // namespace tuff
