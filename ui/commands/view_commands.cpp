#include "ui/commands/commands.hpp"

namespace tuff {
namespace {

void addCameraCommands(Editor& editor) {
    Commands& commands = editor.workspace.commands;
    // Whatever else moves the camera ends a walk.
    const auto camera = [&]() -> Camera& {
        editor.views.active().navigator.setWalking(false);
        return editor.views.active().camera;
    };
    commands.add({"view.frame", "Frame All", {"Home"}, [&] { editor.views.active().frameAll(); }});
    commands.add({"view.frame-selection", "Frame Selection or Layer", {"Shift+Home", "Num+."}, [&] {
                      editor.views.active().frameSubject();
                  }});
    const auto addSide = [&](const char* name, const char* title, const char* key, Int3 side) {
        commands.add({name, title, {key}, [=] { camera().lookFrom(side); }});
    };
    addSide("side.front", "Front View", "Num+1", {0, 0, 1});
    addSide("side.back", "Back View", "Ctrl+Num+1", {0, 0, -1});
    addSide("side.right", "Right View", "Num+3", {1, 0, 0});
    addSide("side.left", "Left View", "Ctrl+Num+3", {-1, 0, 0});
    addSide("side.top", "Top View", "Num+7", {0, 1, 0});
    addSide("side.bottom", "Bottom View", "Ctrl+Num+7", {0, -1, 0});
    const auto addOrbit = [&](const char* name, const char* title, const char* key, Real2 direction) {
        commands.add({name, title, {key}, [=] { camera().orbit(direction * Camera::dragFor15Degrees); }});
    };
    addOrbit("view.orbit-left", "Orbit Left", "Num+4", {1, 0});
    addOrbit("view.orbit-right", "Orbit Right", "Num+6", {-1, 0});
    addOrbit("view.orbit-up", "Orbit Up", "Num+8", {0, 1});
    addOrbit("view.orbit-down", "Orbit Down", "Num+2", {0, -1});
    const auto zoom = [=, &editor](double factor) {
        camera().zoom(factor, camera().target, editor.document().grid().voxelSize);
    };
    commands.add({"view.zoom-in", "Zoom In", {"=", "+"}, [=] { zoom(0.8); }});
    commands.add({"view.zoom-out", "Zoom Out", {"-"}, [=] { zoom(1.25); }});
    commands.add({"view.orthographic",
                  "Orthographic",
                  {"Num+5"},
                  [=] { camera().setOrthographic(!camera().orthographic); },
                  {},
                  [&] { return editor.views.active().camera.orthographic; }});
    const auto navigator = [&editor]() -> Navigator& { return editor.views.active().navigator; };
    commands.add({"view.fly",
                  "Fly",
                  {"Ctrl+F"},
                  [=] { navigator().setFlying(!navigator().flying()); },
                  {},
                  [=] { return navigator().flying(); }});
}

void addSplitCommands(Editor& editor) {
    const auto add = [&](const char* name, const char* title, const char* key, Split split) {
        const auto choose = [&editor, split] {
            // A drag cannot go on in a view that moves or goes.
            editor.input.letGo();
            editor.input.finishGesture();
            editor.views.setSplit(split);
        };
        editor.workspace.commands.add(
            {name, title, {key}, choose, {}, [&editor, split] { return editor.views.split() == split; }});
    };
    add("views.one", "One View", "Ctrl+1", Split::One);
    add("views.two", "Two Views", "Ctrl+2", Split::Two);
    add("views.four", "Four Views", "Ctrl+4", Split::Four);
}

} // namespace

void addViewCommands(Editor& editor) {
    addSplitCommands(editor);
    addCameraCommands(editor);
    Commands& commands = editor.workspace.commands;
    Appearance& appearance = editor.views.appearance;
    commands.add(switchCommand("view.grid", "Ground Grid", {}, appearance.groundGrid));
    commands.add(switchCommand("view.edges", "Voxel Grid Lines", {"Ctrl+'"}, appearance.voxelEdges));
    commands.add(switchCommand("view.shadows", "Shadows", {}, appearance.shadows));
    commands.add(switchCommand("view.unlit", "Unlit", {"U"}, appearance.unlit));
    commands.add({"view.lamp",
                  "Lamp",
                  {},
                  [&editor] { editor.views.active().lamp = !editor.views.active().lamp; },
                  {},
                  [&editor] { return editor.views.active().lamp; }});
    commands.add(switchCommand("view.antialiasing", "Anti-aliasing", {}, appearance.antialiasing));
    commands.add(switchCommand("view.statistics", "Statistics", {}, appearance.statistics));
    commands.add(switchCommand("view.selection", "Mark Selection", {"Ctrl+H"}, appearance.selection));
    const auto addScrolling = [&](const char* name, const char* title, Scrolling way) {
        commands.add({name,
                      title,
                      {},
                      [&editor, way] {
                          editor.input.scrolling = editor.input.scrolling == way ? Scrolling::ByDevice : way;
                      },
                      {},
                      [&editor, way] { return editor.input.scrolling == way; }});
    };
    addScrolling("view.wheel", "Scrolling Always Zooms", Scrolling::Zooms);
    addScrolling("view.trackpad", "Scrolling Always Orbits", Scrolling::Orbits);
}

} // namespace tuff
