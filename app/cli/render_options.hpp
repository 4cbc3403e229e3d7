#pragma once

#include "engine/parameters/parameter_table.hpp"

namespace tuff::cli {

struct RenderOptions {
    int width = 1024;
    int height = 768;
    std::optional<double> yaw;
    std::optional<double> pitch;
    double zoom = 1;
    bool inside = false;
    bool orthographic = false;
    bool transparent = false;
    bool unlit = false;
    bool edges = false;
    bool shadows = true;
    bool grid = true;
    bool antialiasing = true;
    std::optional<std::string> clip;
    std::optional<double> time;
    std::optional<int> rate;
};

inline const ParameterTable<RenderOptions>& renderOptions() {
    static const auto table =
        ParameterTable<RenderOptions>()
            .add(&RenderOptions::width,
                 {.name = "width", .help = "Of the picture", .minimum = 1, .maximum = 8192, .unit = "pixels"})
            .add(
                &RenderOptions::height,
                {.name = "height", .help = "Of the picture", .minimum = 1, .maximum = 8192, .unit = "pixels"})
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
            .add(&RenderOptions::transparent, {.name = "transparent", .help = "No background and no ground"})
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
                  .help = "Frames a second in a GIF or a WebP, in place of the clip's own",
                  .minimum = 1,
                  .maximum = 60});
    return table;
}

} // namespace tuff::cli
