#pragma once

#include "engine/document/stage/stage.hpp"

namespace tuff {

std::vector<std::string> stagePresetNames();

/// Gives a stage the light, ground and film of a preset, which must exist. Its lens, cameras, sky picture,
/// voxel look and all about its output stay.
Stage withPreset(const Stage& stage, std::string_view preset);

} // namespace tuff
