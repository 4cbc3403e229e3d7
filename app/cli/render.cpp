#include "app/cli/commands.hpp"
#include "app/cli/render_options.hpp"
#include "app/cli/windowless_context.hpp"
#include "engine/animation/clips.hpp"
#include "engine/animation/evaluation.hpp"
#include "engine/document/flatten.hpp"
#include "engine/document/object_bounds.hpp"
#include "engine/formats/linked_pictures.hpp"
#include "engine/generate/play/start_point.hpp"
#include "ui/render/scene_renderer.hpp"
#include "ui/viewport/camera.hpp"

#include <glm/trigonometric.hpp>

namespace tuff::cli {
namespace {

Result<Scene> sceneOf(const Document& document, const RenderOptions& options) {
    Scene scene{placeVisibleLayers(document), document.palette};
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
        camera.frame(tightBoundsOf(scene.volumes), scene.gridStep, size);
        camera.distance /= options.zoom;
    }
    scene.view = camera.view(size);
    return scene;
}

} // namespace

Status runRender(const RenderCommand& command, const Toolbox& toolbox, Terminal& terminal) {
    TUFF_TRY(values, parseOptions(renderOptions().parameters(), command.arguments, "render"));
    TUFF_TRY(options, renderOptions().bind(values));
    if (extensionOf(command.files.output) != ".png") {
        return inFile<void>(command.files.output, failUsage("the name must end in .png"));
    }
    TUFF_CHECK(checkNotInput(command.files, command.files.output));
    TUFF_TRY(loaded, loadInput(command.files, toolbox, terminal));
    TUFF_CHECK(checkNotLinked(loaded.document, command.files.output));
    TUFF_CHECK(checkNotAmong(loaded.companions, command.files.output));
    rewindFlipbooks(loaded.document);
    TUFF_TRY(scene, inFile(command.files.input, sceneOf(loaded.document, options)));
    if (options.clip || options.time) {
        TUFF_TRY(clip, inFile(command.files.input, clipNamed(loaded.document, options.clip)));
        scene.volumes = placeVisibleLayers(documentAt(loaded.document, *clip, options.time.value_or(0)));
    }

    TUFF_CHECK(startWindowlessOpenGl());
    RenderResources resources;
    SceneRenderer renderer(resources);
    const MaterialSet transparent = scene.palette->transparentMaterials();
    for (const PlacedVolume& placed : scene.volumes) {
        if (resources.tiles.of(placed.owner).tiles.empty()) {
            TUFF_TRY(meshes,
                     inFile(command.files.input,
                            meshVolume(placed.volume, {.transparent = transparent}, Terminal::progress())));
            std::vector<MeshUpdate> updates{{.layer = placed.owner}};
            updates.front().chunks[0] = std::move(meshes);
            resources.tiles.apply(std::move(updates), transparent);
        }
    }
    Terminal::progress().start("Drawing");
    TUFF_TRY(image, renderer.renderToImage(scene));
    TUFF_TRY(png, encodePng(image));
    TUFF_CHECK(Terminal::progress().status());
    return replaceFile(command.files.output, png);
}

} // namespace tuff::cli
