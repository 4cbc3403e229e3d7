#pragma once

#include "engine/formats/stream.hpp"

namespace tuff {

/// Writes Godot's import settings for a glTF file in the sink's folder. Settings that are there already stay,
/// since Godot keeps the user's choices and the scene's identity in them.
void addGodotImportSettings(Sink& sink, const std::string& sceneFile);

} // namespace tuff
