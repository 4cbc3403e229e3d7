#pragma once

#include "tuff/formats/format.hpp"

namespace tuff {

void addNativeFormat(FormatRegistry& registry);
void addMagicaVoxelFormat(FormatRegistry& registry);
void addPvoxFormat(FormatRegistry& registry);
void addVxlFormats(FormatRegistry& registry);
void addQubicleFormat(FormatRegistry& registry);
void addGoxelFormat(FormatRegistry& registry);
void addSlabFormats(FormatRegistry& registry);
void addVoxel3dFormat(FormatRegistry& registry);
void addMeshFormats(FormatRegistry& registry, const GeneratorRegistry& generators);
void addSlicesFormat(FormatRegistry& registry);
void addSheetFormat(FormatRegistry& registry);

/// The error for opening a picture as if it were a model.
Failure notAModel();

} // namespace tuff
