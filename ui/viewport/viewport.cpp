#include "tuff/viewport/viewport.hpp"

#include "tuff/core/text.hpp"
#include "tuff/sprite/link.hpp"
#include "tuff/viewport/breaking/break_preview.hpp"
#include "tuff/viewport/smooth_view.hpp"
#include "tuff/viewport/upright_grid.hpp"

#include <glm/geometric.hpp>

namespace tuff {

namespace {

void drawStart(const WorldStart& start, Overlay& overlay) {
    const Overlay::Colour green(0.45, 1, 0.55, 1);
    const Real3 half(start.player.width / 2, 0, start.player.width / 2);
    overlay.addOutline({start.feet - half, start.feet + half + Real3(0, start.player.height, 0)}, green,
                       0.5F);
    overlay.lines.push_back(
        {start.eye(), start.eye() + start.facing * start.player.height, green, 1.5F, 0.5F});
}

} // namespace

Picker Viewport::picker() const {
    const OpenDocument& open = bench_.document();
    Picker now{view(), open.focus.volumes(open.store.current(), open.activeLayer()), open.grid(), open.focus,
               bench_.tools.workPlane};
    // Nothing beside a slice can be drawn on, so it is the work plane.
    if (open.focus.clipping == Focus::Clipping::Slice) {
        const int axis = mainAxis(now.grid.directionToGrid(unitStep(open.focus.axis)));
        now.plane = {axis, open.focus.cellsOnShow(now.grid).min[axis]};
    }
    return now;
}

void Viewport::press(MouseButton button, const Pointer& pointer) {
    using enum Navigator::Drag;
    move(pointer);
    if (button != MouseButton::Left) {
        const bool orbits = button == MouseButton::Right || bench_.keymap.middleButtonOrbits();
        cameraDrag_ = {orbits && !pointer.shift ? Orbit : Pan, button};
        return;
    }
    if (spaceHeld_) {
        cameraDrag_ = {pointer.control ? Orbit : Pan, button};
        return;
    }
    leftHeld_ = true;
    if (holdsPointer() || std::exchange(bench_.startScreen, std::nullopt)) {
        return;
    }
    const bool picksColour = pointer.alt && !pointer.control;
    if (bench_.breaking() && bench_.breaking()->options().hit != HitKind::None) {
        hitStart_ = pointer.position;
    } else if (const Form* form = bench_.form(); form && (!form->pickedColours || !picksColour)) {
        bench_.inform(fmt::format("Finish \"{}\" first, or press Esc", form->title));
    } else if (const std::optional<Guide> guide = guideInHand()) {
        guideDrag_ = {*guide, guide->handle(), pointer.position, *guide->setting};
    } else if (bench_.document().playing() && !bench_.form()) {
        bench_.document().stopPlaying();
    } else {
        hand_.press(picker(), pointer);
    }
}

void Viewport::move(const Pointer& pointer) {
    const Real2 drag = pointer_ ? pointer.position - pointer_->position : Real2(0);
    pointer_ = pointer;
    if (cameraDrag_) {
        navigator.drag(cameraDrag_->kind, drag, size_);
    } else if (guideDrag_) {
        dragGuide(*guideDrag_, pointer.position);
    } else if (hand_.busy()) {
        hand_.move(picker(), pointer);
    }
}

void Viewport::release(MouseButton button, const Pointer& pointer) {
    move(pointer);
    if (cameraDrag_ && cameraDrag_->button == button) {
        cameraDrag_.reset();
    }
    if (button == MouseButton::Left && std::exchange(leftHeld_, false)) {
        guideDrag_.reset();
        hand_.release();
        if (const std::optional<Real2> start = std::exchange(hitStart_, std::nullopt);
            start && bench_.breaking() && !bench_.breaking()->strike({view(), *start, pointer.position})) {
            bench_.inform(bench_.breaking()->options().hint());
        }
    }
}

void Viewport::wheel(double steps, const Pointer& pointer) {
    Focus& focus = bench_.document().focus;
    const bool slice = focus.clipping == Focus::Clipping::Slice;
    if (hand_.busy() || !(slice ? !pointer.control : pointer.shift && focus.clips())) {
        zoom(steps, pointer);
        return;
    }
    double whole = 0;
    partialSteps_ = std::modf(partialSteps_ + steps, &whole);
    focus.position = withinCoordinates(focus.position + whole);
    pointer_ = pointer;
}

void Viewport::zoom(double steps, const Pointer& pointer) {
    navigator.zoom(steps, pointer.position, picker());
    pointer_ = pointer;
}

void Viewport::swipe(Real2 distance, const Pointer& pointer) {
    constexpr double unitsPerStep = 40;
    if (pointer.control) {
        wheel(distance.y / unitsPerStep, {pointer.position});
    } else {
        navigator.drag(pointer.shift ? Navigator::Drag::Pan : Navigator::Drag::Orbit, distance, size_);
    }
}

void Viewport::letGo() {
    cameraDrag_.reset();
    spaceHeld_ = false;
    navigator.releaseKeys();
    if (pointer_) {
        release(MouseButton::Left, {pointer_->position});
    }
}

bool Viewport::cancelGesture() {
    if (const std::optional<GuideDrag> drag = std::exchange(guideDrag_, std::nullopt)) {
        dragGuide(*drag, drag->origin);
        return true;
    }
    return std::exchange(hitStart_, std::nullopt) || hand_.cancel();
}

void Viewport::frameAll() {
    navigator.setWalking(false);
    const Picker now = picker();
    bench_.document().camera.frame(WorldBox::of(now.volumes), now.grid.voxelSize, size_);
}

void Viewport::frameSubject() {
    navigator.setWalking(false);
    OpenDocument& open = bench_.document();
    open.camera.frame(WorldBox::of(open.subject(), open.grid()), open.grid().voxelSize, size_);
}

void Viewport::showFlaw(FlawKind kind, Int3 at) {
    // Enough of its surroundings to see where it is.
    constexpr int margin = 6;
    navigator.setWalking(false);
    bench_.chosenFlaw.emplace(kind, at);
    if (const Flaw* flaw = bench_.shownFlaw()) {
        const Placement& grid = bench_.check.output()->grid;
        bench_.document().camera.frame(WorldBox::of(flaw->cells.cells().bounds().grown(margin), grid),
                                       grid.voxelSize, size_);
    }
}

bool Viewport::showsAllOf(const WorldBox& box) const {
    return std::ranges::all_of(box.corners(), [now = view()](Real3 corner) {
        const Real2 seen = now.project(corner).value_or(Real2(-1));
        return seen == glm::clamp(seen, Real2(0), now.size);
    });
}

void Viewport::followNewLayer() {
    OpenDocument& open = bench_.document();
    if (const std::optional<WorldBox> pieces =
            bench_.breaking() ? bench_.breaking()->takeNewSpread() : std::nullopt;
        pieces && !showsAllOf(*pieces)) {
        open.camera.frame(*pieces, open.grid().voxelSize, size_);
    }
    const Document& shown = open.store.shown();
    const Result<Outcome>* preview = bench_.form() && (bench_.form()->picture || bench_.form()->generates)
                                         ? open.runner.previewed()
                                         : nullptr;
    const LayerId made = std::exchange(bench_.layerToShow, LayerId::None);
    const LayerId layer = preview && *preview ? (*preview)->layer : made;
    const LayerId linked = linkedLayerAround(shown, layer);
    const LayerId whole = linked == LayerId::None ? layer : linked;
    const Box cells = boundsOf(shown, whole);
    if (cells.empty() || navigator.walking() ||
        std::exchange(followedPreview_, preview ? cells : Box()) == cells) {
        return;
    }
    const Placement grid = placementOf(shown, whole);
    const WorldBox box = WorldBox::of(cells, grid);
    Camera fitted = open.camera;
    fitted.frame(box, grid.voxelSize, size_);
    if (!showsAllOf(box) || (preview && open.camera.distance > 2 * fitted.distance)) {
        // With no preview, what was made last of several must not push the others out of sight.
        preview ? void(open.camera = fitted) : frameAll();
    }
}

Scene Viewport::scene(double pixelRatio) const {
    const OpenDocument& open = bench_.document();
    const Document& shown = open.store.shown();
    const Placement grid = placementOf(shown, open.activeLayer());
    Scene scene{open.focus.volumes(shown, open.activeLayer()),
                shown.palette,
                view(),
                bench_.appearance,
                grid.voxelSize,
                pixelRatio};
    for (std::size_t i = 0; i < scene.volumes.size(); ++i) {
        scene.volumes[i].owner = open.focus.clips() ? Focus::clippedId(i) : scene.volumes[i].owner;
        open.matchMeshes(scene.volumes[i]);
    }
    bench_.smoothView().watch(open.camera);
    bench_.smoothView().showIn(scene);
    if (const ExportPreview* preview = bench_.exportPreview.output(); preview && preview->assets) {
        scene.volumes = placeVisibleLayers(shown);
        scene.assets = preview->assets;
        scene.previewLook = bench_.previewLook;
    } else if (bench_.breaking() && bench_.breaking()->trial()) {
        scene.volumes = placeVisibleLayers(shown);
        bench_.breaking()->showIn(scene);
    } else if (!shown.selection.empty() && bench_.appearance.selection) {
        scene.selection = {open.activeLayer(), Focus::selectionId, shown.selection.cells(), grid};
    }
    return scene;
}

Overlay Viewport::overlay() {
    Overlay overlay;
    if (bench_.appearance.groundGrid) {
        addUprightGrid(overlay, view(), bench_.document().grid().voxelSize);
    }
    if (const ExportPreview* preview = bench_.exportPreview.output()) {
        preview->drawOrigins(overlay, view());
        return overlay;
    }
    if (bench_.breaking()) {
        bench_.breaking()->draw(overlay);
        return overlay;
    }
    if (const Flaw* flaw = bench_.shownFlaw()) {
        bench_.check.output()->draw(*flaw, overlay);
    }
    for (const Guide& guide : activeGuides(bench_)) {
        guide.draw(overlay);
    }
    if (const std::optional<WorldStart> start = WorldStart::of(bench_.document().store.shown());
        start && !navigator.walking()) {
        drawStart(*start, overlay);
    }
    const Picker now = picker();
    if (const Selection& selection = bench_.document().store.shown().selection; !selection.empty()) {
        // It shows through voxels, or a paste inside a model could not be found.
        overlay.addOutline(WorldBox::of(selection.cells().bounds(), now.grid), {1, 0.68, 0.32, 0.7}, 0.6F);
    }
    hand_.draw(overlay, now, hover());
    return overlay;
}

Marks Viewport::marks() const {
    Marks marks;
    if (bench_.breaking()) {
        if (pointer_ && !cameraDrag_) {
            bench_.breaking()->draw(marks,
                                    {view(), hitStart_.value_or(pointer_->position), pointer_->position});
        }
        return marks;
    }
    const std::optional<Guide> held = guideInHand();
    for (const Guide& guide : activeGuides(bench_)) {
        if (const std::optional<Real2> handle = guide.handleIn(view())) {
            marks.push_back(Mark::diamond(*handle, 9, {0, 0, 0, 0.6}));
            marks.push_back(Mark::diamond(
                *handle, 7, held && held->setting == guide.setting ? Overlay::Colour(1) : guide.colour));
        }
    }
    hand_.draw(marks, picker(), hover());
    return marks;
}

std::optional<Int3> Viewport::cursorCell() const {
    const std::optional<Cursor> cursor = hand_.cursor(picker(), hover());
    return cursor ? std::optional(cursor->cell) : std::nullopt;
}

std::string Viewport::measurement() const {
    const std::optional<Guide> guide = guideInHand();
    return guide ? guide->label() : hand_.measurement();
}

std::string Viewport::hint() const {
    if (guideInHand()) {
        return "Drag to move the plane";
    }
    if (spaceHeld_) {
        return "Drag: pan   ·   Ctrl+drag: orbit";
    }
    if (navigator.walking() && !hand_.busy()) {
        return "W A S D: walk   ·   Right drag: look   ·   Space: jump, swim or climb   ·   Shift: run   ·   "
               "Esc: stop";
    }
    if (navigator.flying() && !hand_.busy()) {
        return "W A S D: fly   ·   Q, E: down, up   ·   Shift: faster   ·   Right drag: look   ·   Wheel: "
               "speed   ·   "
               "Esc: stop flying";
    }
    if (const BreakPreview* breaking = bench_.breaking();
        breaking && breaking->options().hit != HitKind::None) {
        return fmt::format("{}   ·   Right drag: orbit   ·   Esc: cancel", breaking->options().hint());
    }
    if (const Form* form = bench_.form()) {
        return fmt::format("Enter: {}   ·   Esc: cancel{}", asciiLower(form->acceptLabel),
                           form->pickedColours
                               ? "   ·   Alt+click or the palette: first colour   ·   Alt+Shift+click: second"
                               : "");
    }
    std::string tool = hand_.hint(pointer_.value_or(Pointer()));
    if (hand_.busy()) {
        return tool;
    }
    if (const Focus& focus = bench_.document().focus; focus.clips()) {
        return tool + (focus.clipping == Focus::Clipping::Slice
                           ? "   ·   Wheel: next slice   ·   Ctrl+wheel: zoom"
                           : "   ·   Shift+wheel: move the clipping plane");
    }
    return tool + (bench_.keymap.middleButtonOrbits() ? "   ·   Middle drag: orbit, with Shift pan"
                                                      : "   ·   Right drag: orbit   ·   Middle drag: pan");
}

std::optional<Pointer> Viewport::hover() const {
    return cameraDrag_ || spaceHeld_ || bench_.form() || bench_.document().playing() || bench_.startScreen ||
                   guideInHand()
               ? std::nullopt
               : pointer_;
}

std::optional<Guide> Viewport::guideInHand() const {
    constexpr double reach = 10;
    if (guideDrag_ || !pointer_ || holdsPointer()) {
        return guideDrag_ ? std::optional(guideDrag_->guide) : std::nullopt;
    }
    for (const Guide& guide : activeGuides(bench_)) {
        if (const std::optional<Real2> handle = guide.handleIn(view());
            handle && glm::distance(*handle, pointer_->position) < reach) {
            return guide;
        }
    }
    return std::nullopt;
}

void Viewport::dragGuide(const GuideDrag& drag, Real2 position) {
    // A key may have turned the guide off meanwhile.
    if (const std::vector<Guide> guides = activeGuides(bench_);
        std::ranges::count(guides, drag.guide.setting, &Guide::setting) == 0) {
        return;
    }
    const Picker along{.view = view(), .grid = drag.guide.grid};
    const double travel = along.travelAlong(drag.handle, unitStep(drag.guide.axis), position - drag.origin);
    *drag.guide.setting = withinCoordinates(drag.setting + std::round(travel / drag.guide.step));
    bench_.tools.mirrorsPlaced = bench_.tools.mirrorsPlaced || drag.guide.step < 1;
}

} // namespace tuff
