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
    /// One still of the clip. Without it a moving picture gets the whole clip, and a still its start.
    std::optional<double> time;
    /// Frames a second, in place of the clip's own.
    std::optional<int> rate;
    /// The view and the appearance of every frame. Its volumes are not used.
    Scene scene;
    /// The light. A traced picture takes its size and its depth of field from this too.
    Stage stage;
    bool traced = false;
    /// The frames of one turn of the model under the light, or 0.
    int turntable = 0;
    /// A PNG or an EXR gets a file for each frame. So it does for a turntable.
    bool numbered = false;
    /// See trace::Subject. It is for a `document` that is posed already.
    std::optional<double> restLevel;
    /// What shows of a document at one moment. A volume whose owner is None is only traced.
    std::function<std::vector<PlacedVolume>(const Document&)> shown = placeVisibleLayers;
};

/// Whether the name ends in .gif, .webp or .mp4.
bool isMovingPicture(const Path& path);
/// Fails unless such a file can be written here, so that no time is spent on its frames.
Status checkPictureName(const Path& path, bool traced);
/// The files that `record` would write: the one that is named, or "walk_0001.png" and so on for "walk.png".
Result<std::vector<Path>> filesOfRecording(const Recording& recording, const Path& path);
/// Warns if more numbered frames lie beside those `files` of the recording at `path`.
Warnings leftoverFramesOf(const Path& path, const std::vector<Path>& files);

/// The box around all that a clip shows while it plays.
Result<WorldBox> boundsOfClip(const Document& document, const Clip& clip, const Progress& progress);

/// Writes a picture of the kind that the name's ending says. Unless it is traced, it needs a current OpenGL
/// context, on any thread. An error or a cancel leaves the old file, and the numbered frames that are done.
Status record(const Recording& recording, const Path& path, Progress& progress);

} // namespace tuff
