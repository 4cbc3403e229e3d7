#pragma once

#include "engine/formats/stream.hpp"

#include <string>

// Files beside an export that tell an engine how to import it. Settings that are there already stay, since an
// engine keeps the user's choices and the asset's identity in them.

namespace tuff {

/// For a glTF or FBX file in the sink's folder. With `needsScript` they name an import script, which is
/// written too. That is also put into settings that name none.
void addGodotImportSettings(Sink& sink, const std::string& sceneFile, bool needsScript);

/// Unity takes settings only for a texture that is a file of its own, so this writes the texture too.
Status addTextureForUnity(Sink& sink, const std::string& name, ByteView png);

} // namespace tuff
