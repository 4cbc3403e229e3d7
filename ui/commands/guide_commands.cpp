#include "ui/commands/commands.hpp"

namespace tuff {
namespace {

void centreMirrors(Editor& editor) {
    const Box box = editor.views.active().subject();
    editor.tools.symmetry.planes = box.empty() ? Int3(0) : box.min + box.max;
    editor.tools.mirrorsPlaced = true;
}

void addMirrorCommands(Editor& editor) {
    for (int axis = 0; axis < 3; ++axis) {
        bool& mirrored = editor.tools.symmetry.mirrored[axis];
        editor.workspace.commands.add({fmt::format("mirror.{}", "xyz"[axis]),
                                       fmt::format("Mirror {}", "XYZ"[axis]),
                                       {std::to_string(axis + 1)},
                                       [&] {
                                           mirrored = !mirrored;
                                           if (!editor.tools.mirrorsPlaced) {
                                               centreMirrors(editor);
                                           }
                                       },
                                       {},
                                       [&] { return mirrored; }});
    }
    editor.workspace.commands.add({"mirror.centre", "Centre Mirrors", {"0"}, [&] { centreMirrors(editor); }});
}

/// On the face under the pointer, or else on the ground.
void toggleWorkPlane(Editor& editor) {
    std::optional<WorkPlane>& plane = editor.tools.workPlane;
    if (std::exchange(plane, std::nullopt)) {
        return;
    }
    const Viewport& viewport = editor.input.pointedView();
    const std::optional<Real2> point = editor.input.pointerPosition();
    const std::optional<Pick> pick =
        point ? viewport.picker().pick(*point - viewport.area.corner) : std::nullopt;
    const int axis = pick ? mainAxis(pick->normal) : 1;
    plane = {axis, pick ? pick->target(editor.tools.paintMode() == PaintMode::Add)[axis] : 0};
}

/// Any other plane would be edge-on in a side view.
void faceClipping(Viewport& viewport) {
    if (const std::optional<Int3> side = viewport.view().side()) {
        viewport.clipping.axis = mainAxis(*side);
        viewport.clipping.reversed = (*side)[viewport.clipping.axis] < 0;
    }
}

/// Cuts through the middle of the model.
void centreClipping(Editor& editor) {
    const OpenDocument& open = editor.document();
    Clipping& clipping = editor.views.active().clipping;
    const WorldBox model = WorldBox::of(open.layerFilter().volumes(open.currentPosed()));
    clipping.step = open.grid().voxelSize;
    clipping.position =
        model.empty()
            ? 0
            : withinCoordinates(std::floor(model.centre()[clipping.axis] / clipping.step.metres() - 0.25));
}

void addClippingCommands(Editor& editor) {
    const auto clipping = [&editor]() -> Clipping& { return editor.views.active().clipping; };
    const auto add = [&](const char* name, const char* title, const char* key, Clipping::Kind kind) {
        editor.workspace.commands.add({name,
                                       title,
                                       {key},
                                       [=, &editor] {
                                           if (!clipping().clips()) {
                                               faceClipping(editor.views.active());
                                               centreClipping(editor);
                                           }
                                           clipping().kind =
                                               clipping().kind == kind ? Clipping::Kind::Off : kind;
                                       },
                                       {},
                                       [=] { return clipping().kind == kind; }});
    };
    add("clip.plane", "Clipping Plane", "H", Clipping::Kind::Plane);
    add("clip.slice", "Single Slice", "Shift+H", Clipping::Kind::Slice);
    editor.workspace.commands.add({"clip.axis",
                                   "Clip Along Next Axis",
                                   {},
                                   [=, &editor] {
                                       clipping().axis = (clipping().axis + 1) % 3;
                                       centreClipping(editor);
                                   },
                                   {{[=] { return clipping().clips(); }, "Turn on Clip or Slice first"}}});
    editor.workspace.commands.add(
        {"clip.reverse",
         "Clip Other Side",
         {},
         [=] { clipping().reversed = !clipping().reversed; },
         {{[=] { return clipping().kind == Clipping::Kind::Plane; }, "Turn on Clip first"}}});
}

} // namespace

void addGuideCommands(Editor& editor) {
    addMirrorCommands(editor);
    addClippingCommands(editor);
    std::optional<WorkPlane>& plane = editor.tools.workPlane;
    const auto locked = [&plane] { return plane.has_value(); };
    editor.workspace.commands.add(
        {"plane.lock", "Lock Work Plane", {"J"}, [&] { toggleWorkPlane(editor); }, {}, locked});
    editor.workspace.commands.add({"plane.axis",
                                   "Work Plane Along Next Axis",
                                   {"Shift+J"},
                                   [&] {
                                       const int axis = (plane.value_or(WorkPlane()).axis + 1) % 3;
                                       const Box box = editor.views.active().subject();
                                       plane = {axis, (box.min[axis] + box.max[axis]) / 2};
                                   },
                                   {{locked, "Turn on the work plane first"}}});

    const auto step = [&](int distance) {
        Clipping& clipping = editor.views.active().clipping;
        int& position = plane && clipping.kind != Clipping::Kind::Slice ? plane->position : clipping.position;
        position = withinCoordinates(position + distance);
    };
    const Preconditions anyPlane{{[&] { return plane || editor.views.active().clipping.clips(); },
                                  "Turn on the work plane, Clip or Slice first"}};
    editor.workspace.commands.add({"plane.down", "Step Plane Down", {","}, [step] { step(-1); }, anyPlane});
    editor.workspace.commands.add({"plane.up", "Step Plane Up", {"."}, [step] { step(1); }, anyPlane});
}

} // namespace tuff
