#include "app/cli/commands.hpp"
#include "app/cli/render_options.hpp"
#include "app/cli/windowless_context.hpp"
#include "engine/animation/clips.hpp"
#include "engine/document/flatten.hpp"
#include "engine/document/object_bounds.hpp"
#include "engine/formats/linked_pictures.hpp"
#include "engine/generate/play/start_point.hpp"
#include "ui/recording/recording.hpp"
#include "ui/viewport/camera.hpp"

#include <glm/trigonometric.hpp>

namespace tuff::cli {
namespace {

Result<Scene> sceneOf(const Document& document, const WorldBox& bounds, const RenderOptions& options) {
    Scene scene{{}, document.palette};
    scene.gridStep = placementOf(document, defaultLayer(document)).voxelSize;
    scene.appearance = {options.shadows, options.unlit,        options.edges,
                        options.grid,    options.antialiasing, options.transparent};
    const Real2 size(options.width, options.height);
    Camera camera{.orthographic = options.orthographic};
    const std::optional<WorldStart> start =
        options.inside ? WorldStart::chosenFor(document, defaultLayer(document)) : std::nullopt;
    if (start) {
        camera.lookAsPlayer(start->facing, start->player.height);
        scene.appearance.lamp = true;
        scene.appearance.groundGrid = false;
    } else if (options.inside) {
        return fail("there is no start point, and no place to stand; `apply set-start` gives it one");
    }
    camera.yaw = options.yaw ? glm::radians(*options.yaw) : camera.yaw;
    camera.pitch = options.pitch ? glm::radians(*options.pitch) : camera.pitch;
    if (start) {
        camera.moveEyeTo(start->eye());
    } else {
        camera.frame(bounds, scene.gridStep, size);
        camera.distance /= options.zoom;
    }
    scene.view = camera.view(size);
    return scene;
}

Result<Recording> recordingOf(const Document& document, const RenderOptions& options, bool animated) {
    Recording recording{.document = document, .time = options.time, .rate = options.rate};
    const ClipList clips = visibleClipsOf(document);
    WorldBox bounds;
    if (options.clip || options.time || (animated && !clips.empty())) {
        TUFF_TRY(clip, options.clip || clips.empty() ? clipNamed(document, options.clip) : clips.front());
        TUFF_TRY(swept, boundsOfClip(document, *clip, Terminal::progress()));
        recording.clip = clip;
        bounds = swept;
    } else {
        bounds = tightBoundsOf(placeVisibleLayers(document));
    }
    TUFF_TRY(scene, sceneOf(document, bounds, options));
    recording.scene = std::move(scene);
    return recording;
}

} // namespace

Status runRender(const RenderCommand& command, const Toolbox& toolbox, Terminal& terminal) {
    TUFF_TRY(values, parseOptions(renderOptions().parameters(), command.arguments, "render"));
    TUFF_TRY(options, renderOptions().bind(values));
    const bool animated = isAnimatedPicture(command.files.output);
    if (!animated && extensionOf(command.files.output) != ".png") {
        return inFile<void>(command.files.output, failUsage("the name must end in .png, .gif or .webp"));
    }
    if (options.rate && (!animated || options.time)) {
        return failUsage("<rate> is for a whole clip, in a .gif or a .webp and without <time>");
    }
    TUFF_CHECK(checkNotInput(command.files, command.files.output));
    TUFF_TRY(loaded, loadInput(command.files, toolbox, terminal));
    TUFF_CHECK(checkNotLinked(loaded.document, command.files.output));
    TUFF_CHECK(checkNotAmong(loaded.companions, command.files.output));
    rewindFlipbooks(loaded.document);
    TUFF_TRY(recording, inFile(command.files.input, recordingOf(loaded.document, options, animated)));
    TUFF_CHECK(startWindowlessOpenGl());
    return inFile(command.files.input, record(recording, command.files.output, Terminal::progress()));
}

} // namespace tuff::cli
