#pragma once

#include "tuff/formats/format.hpp"

namespace tuff {

void addNativeFormat(FormatRegistry& registry);
void addMagicaVoxelFormat(FormatRegistry& registry);
void addPvoxFormat(FormatRegistry& registry);
void addVxlFormats(FormatRegistry& registry);
void addGltfFormats(FormatRegistry& registry);

} // namespace tuff
