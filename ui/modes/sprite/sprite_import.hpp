#pragma once

#include "engine/sprite/sources.hpp"
#include "ui/editor/desktop.hpp"
#include "ui/editor/editor.hpp"

#include <functional>
#include <vector>

// Pictures are read in the background, and then go to the Sprite mode.

namespace tuff {

void addSpriteMode(Editor& editor, Desktop& desktop);

/// One picture enters the mode. Several are imported at once, each as the form would propose.
void importSpriteFiles(Editor& editor, Desktop& desktop, const std::vector<Path>& paths);
/// For a picture that has no file. `decode` runs on a worker.
void importSpriteImage(Editor& editor, Desktop& desktop, const std::function<Result<Image>()>& decode);

/// These ask the user, and hand the answer to the mode if that is still running.
void chooseSpritePicture(Editor& editor, Desktop& desktop, PictureRole role, const char* title,
                         const Path& folder);
void editSpriteRules(Editor& editor, Desktop& desktop);

} // namespace tuff
