#pragma once

#include "engine/core/text.hpp"
#include "engine/document/stage/stage_parameters.hpp"
#include "engine/document/stage/stage_presets.hpp"
#include "engine/parameters/parameter_table.hpp"

namespace tuff::cli {

struct RenderOptions {
    bool trace = false;
    std::optional<std::string> stage;
    std::optional<std::string> sky;
    std::optional<std::string> camera;
    std::optional<double> yaw;
    std::optional<double> pitch;
    double zoom = 1;
    bool inside = false;
    bool orthographic = false;
    bool unlit = false;
    bool edges = false;
    bool shadows = true;
    bool grid = true;
    bool antialiasing = true;
    std::optional<std::string> clip;
    std::optional<double> time;
    std::optional<int> rate;
    std::optional<int> turntable;
    bool frames = false;
};

inline const ParameterTable<RenderOptions>& renderOptions() {
    static const auto table =
        ParameterTable<RenderOptions>()
            .add(&RenderOptions::trace,
                 {.name = "trace",
                  .help = "Use the path tracer, for real light, metal and glass. It needs no display"})
            .add(&RenderOptions::stage, {.name = "stage",
                                         .help = "One of " + joinText(stagePresetNames(), ", ") +
                                                 ", in place of the document's light"})
            .add(&RenderOptions::sky,
                 {.name = "sky",
                  .help = "daylight, uniform, picture (the document's), or an .hdr or .exr panorama"})
            .add(&RenderOptions::camera, {.name = "camera", .help = "A camera that is saved in the document"})
            .add(&RenderOptions::yaw, {.name = "yaw",
                                       .help = "0 sees the front and 90 the +X side",
                                       .minimum = -360,
                                       .maximum = 360,
                                       .unit = "degrees"})
            .add(&RenderOptions::pitch, {.name = "pitch",
                                         .help = "0 is level and 90 looks straight down",
                                         .minimum = -90,
                                         .maximum = 90,
                                         .unit = "degrees"})
            .add(&RenderOptions::zoom,
                 {.name = "zoom", .help = "1 shows the whole model", .minimum = 0.01, .maximum = 100})
            .add(&RenderOptions::inside,
                 {.name = "inside", .help = "Look from the start point, by the light of a lamp"})
            .add(&RenderOptions::orthographic, {.name = "orthographic", .help = "No perspective"})
            .add(&RenderOptions::unlit, {.name = "unlit", .help = "Exact colours, with no light"})
            .add(&RenderOptions::edges, {.name = "edges", .help = "Lines between voxels"})
            .add(&RenderOptions::shadows, {.name = "shadows", .help = "The sun's shadows"})
            .add(&RenderOptions::grid, {.name = "grid", .help = "The ground grid"})
            .add(&RenderOptions::antialiasing, {.name = "antialiasing", .help = "Smooth edges"})
            .add(&RenderOptions::clip, {.name = "clip", .help = "The clip to show, in place of the first"})
            .add(&RenderOptions::time, {.name = "time",
                                        .help = "Draw one still of the clip, at this time",
                                        .minimum = 0,
                                        .unit = "s"})
            .add(&RenderOptions::rate,
                 {.name = "rate",
                  .help = "Frames a second, in place of the clip's own or a turntable's 25",
                  .minimum = 1,
                  .maximum = 60})
            .add(&RenderOptions::turntable, {.name = "turntable",
                                             .help = "Turn the model once, in this many frames",
                                             .minimum = 1,
                                             .maximum = mostTurntableFrames})
            .add(&RenderOptions::frames,
                 {.name = "frames", .help = "Write each frame of the clip, as NAME_0001.png and so on"});
    return table;
}

/// The settings of the stage that `render` can change for one picture.
inline std::vector<Parameter> renderStageParameters() {
    std::vector<Parameter> parameters = stageChangeParameters();
    std::erase_if(parameters, [](const Parameter& parameter) {
        return parameter.name == "preset" || parameter.name == "sky";
    });
    return parameters;
}

} // namespace tuff::cli
