#include "app/cli/commands.hpp"
#include "app/cli/render_options.hpp"
#include "app/cli/windowless_context.hpp"
#include "engine/animation/clips.hpp"
#include "engine/document/flatten.hpp"
#include "engine/document/object_bounds.hpp"
#include "engine/formats/linked_pictures.hpp"
#include "engine/generate/play/start_point.hpp"
#include "engine/parameters/arguments.hpp"
#include "engine/trace/lights/panorama.hpp"
#include "engine/volume/fill.hpp"
#include "ui/recording/recording.hpp"
#include "ui/viewport/camera.hpp"
#include "ui/viewport/tight_framing.hpp"

#include <glm/trigonometric.hpp>

namespace tuff::cli {
namespace {

/// The size of a picture that is not traced.
constexpr glm::ivec2 usualDrawnSize{1024, 768};

struct RenderRequest : RenderOptions {
    Values stageChanges;
    bool moving = false;
};

Result<RenderRequest> requestOf(const RenderCommand& command) {
    std::vector<Parameter> parameters = renderOptions().parameters();
    std::ranges::copy(renderStageParameters(), std::back_inserter(parameters));
    TUFF_TRY(values, parseOptions(parameters, command.arguments, "render"));
    TUFF_TRY(options, renderOptions().bind(valuesFor(renderOptions().parameters(), values)));
    TUFF_CHECK(checkPictureName(command.files.output, options.trace));
    const bool moving = isMovingPicture(command.files.output) || options.frames || options.turntable;
    if (options.rate && (!moving || (options.time && !options.turntable))) {
        return failUsage(
            "<rate> is for a turntable, or for a whole clip in a .gif, a .webp, an .mp4 or <frames>");
    }
    if (options.frames && isMovingPicture(command.files.output)) {
        return failUsage("<frames> writes a .png or an .exr for each frame");
    }
    if (options.trace && (options.unlit || !options.shadows)) {
        return failUsage("a traced picture always has light and shadows, so <trace> cannot go with <unlit> "
                         "or without <shadows>");
    }
    if (options.camera && options.inside) {
        return failUsage("<camera> and <inside> cannot go together");
    }
    return RenderRequest{options, valuesFor(renderStageParameters(), values), moving};
}

/// A sky that is asked for shows as it is, whatever strength the document's has.
Result<Stage> withSkyOf(const RenderRequest& request, Stage stage) {
    if (request.sky || request.stageChanges.contains("sky_colour")) {
        stage.skyStrength = 1;
    }
    if (!request.sky || request.sky == "daylight" || request.sky == "uniform" || request.sky == "picture") {
        return request.sky ? changedStage(stage, {{"sky", *request.sky}}) : stage;
    }
    if (Path(*request.sky).extension().empty()) {
        return failUsage("<sky> must be daylight, uniform, picture, or an .hdr or .exr file");
    }
    TUFF_TRY(picture, trace::loadSkyPicture(*request.sky, Terminal::progress()));
    return withSkyPicture(stage, picture);
}

Result<Stage> stageFor(const Document& document, const RenderRequest& request) {
    Stage stage = Stage::of(document);
    // The sun does not reach into a cave.
    const bool needsLamp = request.trace && request.inside && !Stage::hasSettings(document);
    if (const std::vector<std::string> presets = stagePresetNames();
        request.stage && std::ranges::count(presets, *request.stage) == 0) {
        return failUsage("<stage> must be one of {}", joinText(presets, ", "));
    }
    stage = request.stage || needsLamp ? withPreset(stage, request.stage.value_or("cave")) : stage;
    if (!request.trace) {
        static_cast<Lens&>(stage) = {};
        stage.transparent = false;
        stage.width = usualDrawnSize.x;
        stage.height = usualDrawnSize.y;
    }
    if (request.camera) {
        TUFF_TRY(camera, stage.cameraNamed(*request.camera));
        static_cast<Lens&>(stage) = static_cast<const Lens&>(camera);
    }
    stage.projection = request.orthographic ? Projection::Orthographic : stage.projection;
    stage.look = request.edges ? VoxelLook::Lines : stage.look;
    TUFF_TRY(lit, withSkyOf(request, stage));
    Values changes = request.stageChanges;
    if (request.sky) {
        changes["sky"] = stageTable().valuesOf(lit).at("sky");
    }
    return changedStage(lit, changes);
}

/// A clip is framed by the box that it sweeps.
void frameRecording(Camera& camera, const Recording& recording, const WorldBox& bounds) {
    const Document& document = recording.document;
    const Real2 size(recording.stage.width, recording.stage.height);
    const Length voxelSize = placementOf(document, defaultLayer(document)).voxelSize;
    camera.frame(bounds, voxelSize, size);
    if (bounds.empty()) {
        return;
    }
    const Placement grid{.voxelSize = voxelSize};
    const std::vector<PlacedVolume> volumes =
        recording.clip ? std::vector<PlacedVolume>{{.volume = filled({},
                                                                     Box{glm::floor(grid.toGrid(bounds.min)),
                                                                         glm::ceil(grid.toGrid(bounds.max))}
                                                                         .clipped(Box::everything()),
                                                                     {1, {}}),
                                                    .placement = grid}}
                       : placeVisibleLayers(document);
    if (recording.turntable > 0) {
        frameForTurning(camera, volumes, size);
    } else if (recording.traced) {
        frameTightly(camera, volumes, size);
    }
}

Result<Camera> cameraFor(const Recording& recording, const WorldBox& bounds, const RenderRequest& request) {
    const Document& document = recording.document;
    const Stage& stage = recording.stage;
    Camera camera;
    std::optional<WorldStart> start;
    if (request.camera) {
        camera = Camera::of(stage.cameraNamed(*request.camera).value_or(StageCamera()));
    } else if (request.inside) {
        start = WorldStart::chosenFor(document, defaultLayer(document));
        if (!start) {
            return fail("there is no start point, and no place to stand; `apply set-start` gives it one");
        }
        camera.lookAsPlayer(start->facing, start->player.height);
    }
    if (request.trace || stage.fieldOfView != Lens().fieldOfView) {
        camera.lens = camera.lensFor(stage);
    }
    camera.yaw = request.yaw ? glm::radians(*request.yaw) : camera.yaw;
    camera.pitch = request.pitch ? glm::radians(*request.pitch) : camera.pitch;
    if (start) {
        camera.moveEyeTo(start->eye());
        return camera;
    }
    camera.project(stage.projection);
    if (!request.camera) {
        frameRecording(camera, recording, bounds);
    }
    camera.distance /= request.zoom;
    return camera;
}

Result<Recording> recordingOf(const Document& document, const RenderRequest& request) {
    TUFF_TRY(stage, stageFor(document, request));
    Recording recording{.document = document,
                        .time = request.time,
                        .rate = request.rate,
                        .stage = stage,
                        .traced = request.trace,
                        .turntable = request.turntable.value_or(0),
                        .numbered = request.frames};
    const ClipList clips = visibleClipsOf(document);
    WorldBox bounds;
    if (request.clip || request.time || (request.moving && !request.turntable && !clips.empty())) {
        TUFF_TRY(clip, request.clip || clips.empty() ? clipNamed(document, request.clip) : clips.front());
        TUFF_TRY(swept, boundsOfClip(document, *clip, Terminal::progress()));
        recording.clip = clip;
        bounds = swept;
    } else {
        bounds = tightBoundsOf(placeVisibleLayers(document));
    }
    TUFF_TRY(camera, cameraFor(recording, bounds, request));
    recording.scene = {{},
                       document.palette,
                       camera.view({stage.width, stage.height}),
                       {.shadows = request.shadows,
                        .unlit = request.unlit,
                        .voxelEdges = request.edges,
                        .groundGrid = request.grid && !request.inside,
                        .antialiasing = request.antialiasing,
                        .transparentBackground = stage.transparent,
                        .lamp = request.inside},
                       placementOf(document, defaultLayer(document)).voxelSize};
    return recording;
}

} // namespace

Status runRender(const RenderCommand& command, const Toolbox& toolbox, Terminal& terminal) {
    const Files& files = command.files;
    TUFF_TRY(request, requestOf(command));
    TUFF_CHECK(checkNotInput(files, files.output));
    TUFF_TRY(loaded, loadInput(files, toolbox, terminal));
    if (request.sky) {
        loaded.companions.emplace_back(*request.sky);
    }
    rewindFlipbooks(loaded.document);
    TUFF_TRY(recording, inFile(files.input, recordingOf(loaded.document, request)));
    TUFF_TRY(written, inFile(files.input, filesOfRecording(recording, files.output)));
    for (const Path& path : written) {
        TUFF_CHECK(checkNotInput(files, path));
        TUFF_CHECK(checkNotLinked(loaded.document, path));
        TUFF_CHECK(checkNotAmong(loaded.companions, path));
    }
    terminal.warn(utf8Of(files.output), leftoverFramesOf(files.output, written));
    TUFF_CHECK(request.trace ? Status() : startWindowlessOpenGl());
    return inFile(files.input, record(recording, files.output, Terminal::progress()));
}

} // namespace tuff::cli
