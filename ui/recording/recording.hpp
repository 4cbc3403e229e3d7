#pragma once

#include "engine/core/progress.hpp"
#include "engine/document/world_box.hpp"
#include "engine/platform/paths.hpp"
#include "ui/render/scene.hpp"

#include <optional>

// Draws a document into a picture file, with no window.

namespace tuff {

struct Recording {
    Document document;
    /// With none, the document is drawn as it is.
    std::optional<Shared<Clip>> clip;
    /// One still of the clip. Without it a GIF or a WebP gets the whole clip, and a PNG its start.
    std::optional<double> time;
    /// Frames a second, in place of the clip's own.
    std::optional<int> rate;
    /// The view and the appearance of every frame. Its volumes are not used.
    Scene scene;
};

/// Whether the name ends in .gif or .webp.
bool isAnimatedPicture(const Path& path);

/// The box around all that a clip shows while it plays.
Result<WorldBox> boundsOfClip(const Document& document, const Clip& clip, const Progress& progress);

/// Writes a GIF or a WebP by the name's ending, and otherwise a PNG. It needs a current OpenGL context, on
/// any thread. An error or a cancel leaves the old file.
Status record(const Recording& recording, const Path& path, Progress& progress);

} // namespace tuff
