#include "ui/viewport/commands/commands.hpp"

namespace tuff {
namespace {

void centreMirrors(Workbench& bench) {
    const Box box = bench.document().subject();
    bench.tools.symmetry.planes = box.empty() ? Int3(0) : box.min + box.max;
    bench.tools.mirrorsPlaced = true;
}

void addMirrorCommands(Workbench& bench) {
    for (int axis = 0; axis < 3; ++axis) {
        bool& mirrored = bench.tools.symmetry.mirrored[axis];
        bench.commands.add({fmt::format("mirror.{}", "xyz"[axis]),
                            fmt::format("Mirror {}", "XYZ"[axis]),
                            {std::to_string(axis + 1)},
                            [&] {
                                mirrored = !mirrored;
                                if (!bench.tools.mirrorsPlaced) {
                                    centreMirrors(bench);
                                }
                            },
                            {},
                            [&] { return mirrored; }});
    }
    bench.commands.add({"mirror.centre", "Centre Mirrors", {"0"}, [&] { centreMirrors(bench); }});
}

/// On the face under the pointer, or else on the ground.
void toggleWorkPlane(Workbench& bench, const Viewport& viewport) {
    std::optional<WorkPlane>& plane = bench.tools.workPlane;
    if (std::exchange(plane, std::nullopt)) {
        return;
    }
    const std::optional<Real2> point = viewport.pointerPosition();
    const std::optional<Pick> pick = point ? viewport.picker().pick(*point) : std::nullopt;
    const int axis = pick ? mainAxis(pick->normal) : 1;
    plane = {axis, pick ? pick->target(bench.tools.mode() == PaintMode::Add)[axis] : 0};
}

/// Cuts through the middle of the model.
void centreClipping(OpenDocument& open) {
    Focus& focus = open.focus;
    const WorldBox model = WorldBox::of(focus.volumes(open.store.current(), open.activeLayer()));
    focus.step = open.grid().voxelSize;
    focus.position =
        model.empty()
            ? 0
            : withinCoordinates(std::floor(model.centre()[focus.axis] / focus.step.metres() - 0.25));
}

void addClippingCommands(Workbench& bench) {
    const auto focus = [&bench]() -> Focus& { return bench.document().focus; };
    const auto add = [&](const char* name, const char* title, const char* key, Focus::Clipping clipping) {
        bench.commands.add({name,
                            title,
                            {key},
                            [=, &bench] {
                                if (!focus().clips()) {
                                    centreClipping(bench.document());
                                }
                                focus().clipping =
                                    focus().clipping == clipping ? Focus::Clipping::Off : clipping;
                            },
                            {},
                            [=] { return focus().clipping == clipping; }});
    };
    add("clip.plane", "Clipping Plane", "H", Focus::Clipping::Plane);
    add("clip.slice", "Single Slice", "Shift+H", Focus::Clipping::Slice);
    bench.commands.add({"clip.axis",
                        "Clip Along Next Axis",
                        {},
                        [=, &bench] {
                            focus().axis = (focus().axis + 1) % 3;
                            centreClipping(bench.document());
                        },
                        {{[=] { return focus().clips(); }, "Turn on Clip or Slice first"}}});
    bench.commands.add(
        {"clip.reverse",
         "Clip Other Side",
         {},
         [=] { focus().reversed = !focus().reversed; },
         {{[=] { return focus().clipping == Focus::Clipping::Plane; }, "Turn on Clip first"}}});
}

} // namespace

void addGuideCommands(Workbench& bench, Viewport& viewport) {
    addMirrorCommands(bench);
    addClippingCommands(bench);
    std::optional<WorkPlane>& plane = bench.tools.workPlane;
    const auto locked = [&plane] { return plane.has_value(); };
    bench.commands.add(
        {"plane.lock", "Lock Work Plane", {"J"}, [&] { toggleWorkPlane(bench, viewport); }, {}, locked});
    bench.commands.add({"plane.axis",
                        "Work Plane Along Next Axis",
                        {"Shift+J"},
                        [&] {
                            const int axis = (plane.value_or(WorkPlane()).axis + 1) % 3;
                            const Box box = bench.document().subject();
                            plane = {axis, (box.min[axis] + box.max[axis]) / 2};
                        },
                        {{locked, "Turn on the work plane first"}}});

    const auto step = [&](int distance) {
        Focus& focus = bench.document().focus;
        int& position = plane && focus.clipping != Focus::Clipping::Slice ? plane->position : focus.position;
        position = withinCoordinates(position + distance);
    };
    const Needs anyPlane{{[&] { return plane || bench.document().focus.clips(); },
                          "Turn on the work plane, Clip or Slice first"}};
    bench.commands.add({"plane.down", "Step Plane Down", {","}, [step] { step(-1); }, anyPlane});
    bench.commands.add({"plane.up", "Step Plane Up", {"."}, [step] { step(1); }, anyPlane});
}

} // namespace tuff
