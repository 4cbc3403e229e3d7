#include "ui/viewport/commands/commands.hpp"

namespace tuff {
namespace {

void addCameraCommands(Workbench& bench, Viewport& viewport) {
    Commands& commands = bench.commands;
    // Whatever else moves the camera ends a walk.
    const auto camera = [&]() -> Camera& {
        viewport.navigator.setWalking(false);
        return bench.document().camera;
    };
    commands.add({"view.frame", "Frame All", {"Home"}, [&] { viewport.frameAll(); }});
    commands.add({"view.frame-selection", "Frame Selection or Layer", {"Shift+Home", "Num+."}, [&] {
                      viewport.frameSubject();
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
    const auto zoom = [=, &bench](double factor) {
        camera().zoom(factor, camera().target, bench.document().grid().voxelSize);
    };
    commands.add({"view.zoom-in", "Zoom In", {"=", "+"}, [=] { zoom(0.8); }});
    commands.add({"view.zoom-out", "Zoom Out", {"-"}, [=] { zoom(1.25); }});
    commands.add({"view.orthographic",
                  "Orthographic",
                  {"Num+5"},
                  [=] { camera().setOrthographic(!camera().orthographic); },
                  {},
                  [&] { return bench.document().camera.orthographic; }});
    Navigator& navigator = viewport.navigator;
    commands.add({"view.fly",
                  "Fly",
                  {"Ctrl+F"},
                  [&] { navigator.setFlying(!navigator.flying()); },
                  {},
                  [&] { return navigator.flying(); }});
}

} // namespace

void addViewCommands(Workbench& bench, Viewport& viewport) {
    addCameraCommands(bench, viewport);
    Commands& commands = bench.commands;
    Appearance& look = bench.appearance;
    commands.add(switchCommand("view.grid", "Ground Grid", {}, look.groundGrid));
    commands.add(switchCommand("view.edges", "Voxel Grid Lines", {"Ctrl+'"}, look.voxelEdges));
    commands.add(switchCommand("view.shadows", "Shadows", {}, look.shadows));
    commands.add(switchCommand("view.unlit", "Unlit", {"U"}, look.unlit));
    commands.add(switchCommand("view.lamp", "Lamp", {}, look.lamp));
    commands.add(switchCommand("view.antialiasing", "Anti-aliasing", {}, look.antialiasing));
    commands.add(switchCommand("view.statistics", "Statistics", {}, look.statistics));
    commands.add(switchCommand("view.selection", "Tint Selection", {"Ctrl+H"}, look.selection));
    const auto addScrolling = [&](const char* name, const char* title, Scrolling way) {
        commands.add({name,
                      title,
                      {},
                      [&bench, way] { bench.scrolling = bench.scrolling == way ? Scrolling::ByDevice : way; },
                      {},
                      [&bench, way] { return bench.scrolling == way; }});
    };
    addScrolling("view.wheel", "Scrolling Always Zooms", Scrolling::Zooms);
    addScrolling("view.trackpad", "Scrolling Always Orbits", Scrolling::Orbits);
}

} // namespace tuff
