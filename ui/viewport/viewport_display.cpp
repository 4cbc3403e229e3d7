#include "engine/core/text.hpp"
#include "ui/viewport/breaking/break_preview.hpp"
#include "ui/viewport/smooth_view.hpp"
#include "ui/viewport/upright_grid.hpp"
#include "ui/viewport/viewport.hpp"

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
    return cursor ? std::optional(bench_.document().grid().toWorldCells().cell(cursor->cell)) : std::nullopt;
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
        return "W A S D: fly   ·   Q, E: down, up   ·   Shift: faster   ·   Right drag: look   ·   "
               "Wheel: speed   ·   Esc: stop flying";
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

} // namespace tuff
