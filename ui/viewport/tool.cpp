#include "tuff/viewport/tool.hpp"

namespace tuff {

const Registry<Tool>& builtinTools() {
    static const Registry<Tool> tools = [] {
        Registry<Tool> all;
        all.add({"brush",
                 "Brush",
                 "Drag over a surface",
                 Icon::Brush,
                 "V",
                 startStroke,
                 "brush",
                 {"shape", "size"}});
        all.add({"box", "Box", "Drag the base, then set the height", Icon::Cube, "B", startBox, "box"});
        all.add({"picker", "Colour picker", "Click a voxel to take its colour", Icon::Eyedropper, "I"});
        return all;
    }();
    return tools;
}

Values ToolSettings::arguments(const Operation& operation, PaintMode modeNow) const {
    const auto changed = options.find(tool->name);
    Values offered = changed == options.end() ? Values() : changed->second;
    offered.insert({{"material", std::int64_t{material}},
                    {"colour", colour},
                    {"mirror_x", symmetry.mirrored[0]},
                    {"mirror_y", symmetry.mirrored[1]},
                    {"mirror_z", symmetry.mirrored[2]},
                    {"mirror_planes", symmetry.planes}});

    Values taken;
    for (const Parameter& parameter : operation.parameters) {
        if (parameter.name == "mode") {
            taken[parameter.name] = parameter.choices[static_cast<int>(modeNow)];
        } else if (const auto found = offered.find(parameter.name); found != offered.end()) {
            taken.insert(*found);
        } else if (parameter.defaultValue) {
            taken[parameter.name] = *parameter.defaultValue;
        }
    }
    return taken;
}

} // namespace tuff
