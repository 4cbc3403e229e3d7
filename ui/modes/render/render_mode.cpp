#include "ui/modes/render/render_mode.hpp"

#include "engine/document/stage/stage_parameters.hpp"
#include "engine/parameters/arguments.hpp"
#include "engine/trace/film/film.hpp"
#include "ui/modes/render/framing.hpp"
#include "ui/modes/render/sun_handle.hpp"
#include "ui/recording/stage_camera.hpp"
#include "ui/viewport/tight_framing.hpp"

#include <glm/trigonometric.hpp>

#include <cmath>

namespace tuff {

RenderMode::RenderMode(Editor& editor)
    : Mode({.title = "Render", .modal = false}), editor_(editor), tracer_(editor.workspace.wake) {}

RenderMode::~RenderMode() {
    for (const std::unique_ptr<Viewport>& view : editor_.views.all()) {
        view->camera.lens.reset();
    }
}

bool RenderMode::begin() {
    // A view that the user has chosen stays.
    const bool automatic = editor_.views.active().hasAutomaticCamera();
    fitViews(stage());
    if (automatic) {
        fitPicture();
    }
    return true;
}

void RenderMode::fitPicture() {
    Viewport& viewport = editor_.views.active();
    const OpenDocument& open = editor_.document();
    if (const std::vector<PlacedVolume> volumes = open.layerFilter().volumes(open.currentPosed());
        !WorldBox::of(volumes).empty()) {
        const Stage now = stage();
        viewport.navigator.setWalking(false);
        Camera camera = viewport.camera;
        camera.lens = camera.lensFor(now);
        frameTightly(camera, volumes, {now.width, now.height});
        viewport.restoreCamera(camera);
        fitViews(now);
    }
}

Stage RenderMode::stage() const {
    const Stage stored = Stage::of(editor_.document().store.shown());
    return changes_.empty() ? stored : changedStage(stored, changes_).value_or(stored);
}

void RenderMode::commitChanges() {
    changesFinished_ = false;
    if (!changes_.empty()) {
        // A projection that is chosen again also turns the view back to it.
        if (changes_.contains("projection")) {
            editor_.views.active().camera.project(projection_ = stage().projection);
        }
        editor_.workspace.run({"set-stage", {}, std::exchange(changes_, {})});
    }
}

void RenderMode::fitViews(const Stage& stage) {
    Viewport& active = editor_.views.active();
    for (const std::unique_ptr<Viewport>& view : editor_.views.all()) {
        view->camera.lens.reset();
    }
    active.camera.lens = active.camera.lensFor(stage) * std::max(active.area.size.y, 1.0) /
                         pictureFrameIn(active, stage).size.y;
    if (std::exchange(projection_, stage.projection) != stage.projection) {
        active.camera.project(stage.projection);
    }
}

trace::LiveTracer::Request RenderMode::requestFor(const Stage& stage) const {
    // On a dense screen, more pixels than this would only make it slow.
    constexpr double mostLivePixels = 2'100'000;
    const OpenDocument& open = editor_.document();
    const Viewport& viewport = editor_.views.active();
    trace::LiveTracer::Request request{.subject = {open.layerFilter().volumes(open.shownPosed()),
                                                   open.shownPosed().palette,
                                                   {},
                                                   restLevelOf(open)},
                                       .stage = stage,
                                       .camera = stageCameraOf(pictureViewOf(viewport, stage), stage.lens())};
    if (viewport.clipping.clips()) {
        for (const PlacedVolume& placed : request.subject.volumes) {
            request.shownCells.push_back(
                viewport.clipping.visibleCells(placed.placement, placed.volume.bounds()));
        }
    }
    const Real2 frame = pictureFrameIn(viewport, stage).size;
    const glm::ivec2 size =
        glm::clamp(glm::round(frame * std::min(pixelRatio_, std::sqrt(mostLivePixels / frame.x / frame.y))),
                   1.0, 1.0 * trace::Film::longestRow);
    request.stage.width = size.x;
    request.stage.height = size.y;
    request.stage.cameras.clear();
    return request;
}

void RenderMode::update() {
    // Esc ends a drag without a word.
    if (draggingSun_ && !editor_.input.holdsPointer()) {
        draggingSun_ = false;
        changes_.clear();
    }
    if (changesFinished_) {
        commitChanges();
    }
    const Stage now = stage();
    fitViews(now);
    const Viewport& viewport = editor_.views.active();
    followed_ = {viewport.camera, viewport.area.size, pixelRatio_, editor_.document().playhead.moment()};
    tracer_.follow(requestFor(now));
}

void RenderMode::addToScene(Scene& scene, const Viewport& viewport) const {
    scene.lighting = Lighting::of(stage());
    if (&viewport != &editor_.views.active()) {
        return;
    }
    // The traced picture covers it, and needs the processor more.
    scene.appearance.shadows = scene.appearance.antialiasing = false;
    pixelRatio_ = scene.pixelRatio;
    if (followed_ !=
        std::tuple(viewport.camera, viewport.area.size, pixelRatio_, editor_.document().playhead.moment())) {
        editor_.workspace.wake();
    }
}

void RenderMode::addToOverlay(Overlay& overlay, const Viewport& viewport) const {
    if (const auto& picture = tracer_.picture();
        picture && tracer_.status() && &viewport == &editor_.views.active()) {
        const ScreenRect frame = pictureFrameIn(viewport, stage());
        overlay.backplate = {picture->image, frame.corner, frame.size};
    }
}

void RenderMode::addMarks(ScreenShapes& shapes, const Viewport& viewport) const {
    if (&viewport != &editor_.views.active()) {
        return;
    }
    const Stage now = stage();
    SunHandle(viewport.view(), now.towardsSun()).draw(shapes, now.sunStrength > 0);
    if (const std::optional<Real2> focus =
            now.focus && page_ == Page::Camera ? viewport.view().project(*now.focus) : std::nullopt) {
        addMarquee(shapes, ScreenShape::circle(ScreenShape::Kind::Loop, *focus, 7, {}).points);
    }
}

Mode::PressTarget RenderMode::pressTarget(const Pointer& pointer) const {
    const bool onSun = SunHandle(editor_.views.active().view(), {}).holds(pointer.position);
    return focusing_ || onSun ? PressTarget::ThisMode : PressTarget::Tool;
}

void RenderMode::continueDrag(const Viewport& viewport, const Drag& drag) {
    if (focusing_) {
        return;
    }
    const Real3 sun = SunHandle(viewport.view(), Stage::of(editor_.document().store.current()).towardsSun())
                          .directionAt(drag.to.position);
    const auto degrees = [](double radians) { return std::round(glm::degrees(radians) * 10) / 10; };
    changes_ = {{"sun_azimuth", degrees(std::atan2(sun.x, sun.z))},
                {"sun_elevation", degrees(std::asin(std::clamp(sun.y, 0.0, 1.0)))}};
    draggingSun_ = true;
}

void RenderMode::finishDrag(const Viewport& viewport, const Drag& drag) {
    if (!std::exchange(focusing_, false)) {
        continueDrag(viewport, drag);
    } else if (const std::optional<Pick> pick = viewport.picker().pick(drag.to.position)) {
        changes_ = {{"focus", vectorValue(pick->point)}};
    }
    draggingSun_ = false;
    commitChanges();
}

std::string RenderMode::hint() const {
    return focusing_ ? "Click what is to be sharp" : "";
}

Projection RenderMode::shownProjection(const Stage& stage) const {
    const Camera& camera = editor_.views.active().camera;
    Camera isometric = camera;
    isometric.project(Projection::Isometric);
    if (stage.projection == Projection::Isometric && camera.orthographic &&
        std::abs(isometric.yaw - camera.yaw) + std::abs(isometric.pitch - camera.pitch) < 1e-6) {
        return Projection::Isometric;
    }
    return camera.orthographic ? Projection::Orthographic : Projection::Perspective;
}

void RenderMode::saveCamera(const std::string& name) {
    const Stage now = stage();
    StageCamera camera = stageCameraOf(pictureViewOf(editor_.views.active(), now), now.lens());
    camera.projection = shownProjection(now);
    camera.fieldOfView = std::round(camera.fieldOfView * 1e6) / 1e6;
    camera.name = name;
    editor_.workspace.run({"save-camera", {}, cameraTable().valuesOf(camera)});
    const std::vector<StageCamera> saved = stage().cameras;
    chosenCamera_ = name.empty() && !saved.empty() ? saved.back().name : name;
    page_ = Page::Camera;
}

void RenderMode::lookThrough(const StageCamera& camera) {
    Viewport& viewport = editor_.views.active();
    viewport.navigator.setWalking(false);
    viewport.restoreCamera(Camera::of(camera));
    chosenCamera_ = camera.name;
    projection_ = camera.projection;
    if (stage().lens() != camera) {
        Values lens = valuesFor(stageTable().parameters(), cameraTable().valuesOf(camera));
        lens.emplace("focus", vectorValue(camera.target));
        editor_.workspace.run({"set-stage", {}, lens});
    }
}

} // namespace tuff
