#include "ui/workspace/keymap.hpp"

namespace tuff {
namespace {

const Keymap::Bindings& bindingsOf(std::string_view preset) {
    static const Keymap::Bindings none;
    static const Keymap::Bindings magicaVoxel{{"view.zoom-in", {"W"}},
                                              {"view.zoom-out", {"S"}},
                                              {"view.orbit-left", {"A"}},
                                              {"view.orbit-right", {"D"}},
                                              {"view.orbit-up", {"Q"}},
                                              {"view.orbit-down", {"E"}},
                                              {"view.frame", {"4", "Home"}},
                                              {"file.screenshot", {"6"}},
                                              {"view.grid", {"Ctrl+U"}},
                                              {"view.edges", {"Ctrl+E"}},
                                              {"file.export-again", {"Ctrl+Shift+E"}},
                                              {"tool.select-rectangle", {"M"}},
                                              {"tool.move", {"Shift+M"}},
                                              {"tool.select-lasso", {"Shift+Q"}},
                                              {"tool.select-connected", {"Shift+N"}},
                                              {"tool.smooth", {"Shift+S"}},
                                              {"tool.inflate", {"Shift+A"}},
                                              {"tool.erode", {"Shift+E"}},
                                              {"tool.gradient", {"Shift+D"}},
                                              {"tool.scatter", {"Shift+P"}},
                                              {"clear", {"Del", "Backspace"}}};
    static const Keymap::Bindings blender{{"tool.move", {"G"}},
                                          {"model.rotate", {"R"}},
                                          {"model.scale", {"S"}},
                                          {"model.flip", {"Ctrl+M"}},
                                          {"select.all", {"A", "Ctrl+A"}},
                                          {"select.none", {"Alt+A", "Ctrl+D"}},
                                          {"duplicate", {"Shift+D"}},
                                          {"clear", {"X", "Del"}},
                                          {"move-to-layer", {"P"}},
                                          {"commands", {"F3", "Ctrl+Shift+P"}},
                                          {"tool.select-rectangle", {"B"}},
                                          {"tool.select-connected", {"L"}},
                                          {"tool.face", {"E"}},
                                          {"tool.box", {"Shift+A"}},
                                          {"tool.line", {"Shift+L"}},
                                          {"tool.stamp", {"Shift+P"}},
                                          {"tool.scatter", {"Shift+Q"}},
                                          {"tool.curve", {"Shift+M"}},
                                          {"tool.smooth", {"Shift+S"}},
                                          {"tool.inflate", {"Shift+I"}},
                                          {"tool.erode", {"Shift+E"}},
                                          {"mode.erase", {"Shift+T"}},
                                          {"mode.paint", {"Shift+V"}},
                                          {"colour.swap", {"Shift+C"}},
                                          {"layer.hide", {"H"}},
                                          {"clip.plane", {"Alt+B"}},
                                          {"view.fly", {"Shift+F"}},
                                          {"layer.merge", {"Ctrl+J"}}};
    if (preset == "Blender") {
        return blender;
    }
    return preset == "MagicaVoxel" ? magicaVoxel : none;
}

void dropKeysOf(const Keymap::Bindings& higher, std::vector<std::string>& keys) {
    for (const auto& [command, taken] : higher) {
        std::erase_if(keys,
                      [&own = taken](const std::string& key) { return std::ranges::count(own, key) > 0; });
    }
}

} // namespace

std::vector<std::string> Keymap::keysOf(const Command& command) const {
    if (const auto found = chosen.find(command.name); found != chosen.end()) {
        return found->second;
    }
    const Bindings& ofPreset = bindingsOf(preset);
    std::vector<std::string> keys = command.shortcuts;
    dropKeysOf(ofPreset, keys);
    if (const auto found = ofPreset.find(command.name); found != ofPreset.end()) {
        keys = found->second;
    }
    dropKeysOf(chosen, keys);
    return keys;
}

void Keymap::bind(const std::string& command, const std::string& key) {
    for (auto& [other, keys] : chosen) {
        std::erase(keys, key);
    }
    chosen[command] = key.empty() ? std::vector<std::string>() : std::vector{key};
}

} // namespace tuff
