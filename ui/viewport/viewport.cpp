#include "ui/viewport/viewport.hpp"

#include "engine/document/reference_placement.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace tuff {

Scene Viewport::scene(double pixelRatio) const {
    const OpenDocument& open = workspace_.document();
    const Document& shown = open.shownPosed();
    const LayerFilter filter = open.layerFilter();
    Scene scene{filter.volumes(shown),
                shown.palette,
                view(),
                appearance_,
                placementOf(shown, filter.active).voxelSize,
                pixelRatio};
    scene.appearance.lamp = lamp;
    scene.lighting = Lighting::of(Stage::of(shown));
    scene.playing = open.playhead.playing();
    open.meshes.assignMeshes(scene.volumes, clipping);
    // A selection in another layer masks nothing here, so it is not marked.
    if (!shown.selectionIn(filter.active).empty() && appearance_.selection) {
        scene.selection = {filter.active, open.meshes.selectionMesh(clipping), shown.selection.cells(),
                           placementOf(shown, filter.active)};
    }
    return scene;
}

Picker Viewport::picker(std::optional<WorkPlane> workPlane) const {
    const OpenDocument& open = workspace_.document();
    Picker now{view(), open.layerFilter().volumes(open.currentPosed()), open.grid(), clipping, workPlane};
    // Nothing beside a slice can be drawn on, so it is the work plane.
    if (clipping.kind == Clipping::Kind::Slice) {
        const int axis = now.grid.axes.source[clipping.axis];
        now.plane = {axis, visibleCellsOf(open.activeLayer()).min[axis]};
    }
    return now;
}

std::string Viewport::title() const {
    constexpr std::array<std::array<const char*, 2>, 3> sides{
        {{"Left", "Right"}, {"Bottom", "Top"}, {"Back", "Front"}}};
    if (const std::optional<Int3> side = view().side()) {
        return sides[mainAxis(*side)][(*side)[mainAxis(*side)] > 0 ? 1 : 0];
    }
    return camera.orthographic ? "Orthographic" : "Perspective";
}

Box Viewport::visibleCellsOf(LayerId layer) const {
    const Document& document = workspace_.document().currentPosed();
    return clipping.clips() ? clipping.visibleCells(placementOf(document, layer), boundsOf(document, layer))
                            : Box::everything();
}

Box Viewport::subject() const {
    const OpenDocument& open = workspace_.document();
    const Selection& selection = open.activeSelection();
    return (selection.empty() ? boundsOf(open.currentPosed(), open.activeLayer())
                              : selection.cells().bounds())
        .clipped(visibleCellsOf(open.activeLayer()));
}

OperationCall Viewport::callOf(std::string operation, Values arguments, LayerId layer) const {
    return {.name = std::move(operation),
            .layers = {layer},
            .arguments = std::move(arguments),
            .clip = visibleCellsOf(layer)};
}

void Viewport::frame(const WorldBox& box, Length voxelSize) {
    navigator.setWalking(false);
    camera.frame(box, voxelSize, area.size);
}

void Viewport::frameAll() {
    const Picker now = picker();
    frame(WorldBox::of(now.volumes).joined(boundsOfReferences(workspace_.document().currentPosed())),
          now.grid.voxelSize);
}

void Viewport::frameSubject() {
    // The end of a walk brings the clipping back, which the subject depends on.
    navigator.setWalking(false);
    const Placement grid = workspace_.document().grid();
    WorldBox box = WorldBox::of(subject(), grid);
    if (const std::vector<ChosenObject>& chosen = workspace_.document().chosenObjects().each;
        chosen.size() > 1 || box.empty()) {
        for (const ChosenObject& object : chosen) {
            box = box.joined(WorldBox::of(object.box, object.grid));
        }
    }
    frame(box, grid.voxelSize);
}

bool Viewport::showsAllOf(const WorldBox& box) const {
    return std::ranges::all_of(box.corners(), [now = view()](Real3 corner) {
        const Real2 seen = now.project(corner).value_or(Real2(-1));
        return seen == glm::clamp(seen, Real2(0), now.size);
    });
}

void Viewport::reset() {
    navigator.reset();
    camera = home_;
    clipping = {};
    lamp = false;
    requestFraming();
}

void Viewport::restoreCamera(const Camera& chosen) {
    camera = chosen;
    automaticCamera_.reset();
    awaitsFraming_ = false;
}

void Viewport::frameIfWaiting() {
    if (std::exchange(awaitsFraming_, false)) {
        frameAll();
        automaticCamera_ = camera;
        // A mode may be waiting to turn the camera to its preview.
        workspace_.wake();
    }
}

} // namespace tuff
