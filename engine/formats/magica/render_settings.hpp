#pragma once

#include "engine/document/stage/stage.hpp"
#include "engine/formats/magica/scene.hpp"

// Converts between a stage and the settings and cameras of MagicaVoxel's renderer.
namespace tuff::magica {

/// A setting that is missing or makes no sense is as in the default stage.
Stage stageOf(const Scene& scene, Length voxelSize);

/// Changes the settings and cameras of a scene that differ from a document's, and leaves the rest as they
/// were read.
void putStage(const Document& document, Scene& scene, Warnings& warnings);

/// Whether a document's stage is neither the default nor the one that it was read with.
bool hasOwnStage(const Document& document);

} // namespace tuff::magica
