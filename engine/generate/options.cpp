#include "engine/generate/options.hpp"

namespace tuff {
namespace {

Parameter side(const char* name, const char* help, double least, const char* zeroMeans = "") {
    return {.name = name,
            .help = help,
            .minimum = least,
            .maximum = 16384,
            .sliderMaximum = 512,
            .unit = "voxels",
            .zeroMeans = zeroMeans};
}

template <class Options>
void addPlayer(ParameterTable<Options>& table, const char* needs) {
    const auto length = [](const char* name, const char* help) {
        return Parameter{.name = name,
                         .help = help,
                         .minimum = 0.001,
                         .maximum = 1000,
                         .sliderMinimum = 0.2,
                         .sliderMaximum = 4,
                         .unit = "m"};
    };
    table.add(&PlayOptions::playerWidth, length("player_width", "Of the box that must get through"))
        .add(&PlayOptions::playerHeight, length("player_height", "Of that box"))
        .add(&PlayOptions::smallestRoom, {.name = "smallest_room",
                                          .help = "A sealed space with less air is filled, not joined",
                                          .minimum = 0,
                                          .sliderMaximum = 500,
                                          .unit = "m³",
                                          .needs = needs});
}

ParameterTable<GenerateOptions> makeTable() {
    using Options = GenerateOptions;
    ParameterTable<Options> table;
    table
        .add(&Options::seed,
             {.name = "seed", .help = "The same seed and options always give the same voxels"})
        .add(&Options::mode,
             {.name = "mode",
              .help = "Add a layer, carve the open space out of a layer, or make a generated layer again",
              .choices = {"new", "carve", "replace"}})
        .add(&Options::keepEdits,
             {.name = "keep_edits", .help = "When making a layer again, keep what was drawn on it or erased"})
        .add(&Options::inSelection,
             {.name = "in_selection", .help = "Work in the selection, at the voxel size of the layer"})
        .add(&Options::size, side("size", "Along X, and along Z unless there is a depth", 4))
        .add(&Options::height, side("height", "Along Y", 4))
        .add(&Options::depth, side("depth", "Along Z; 0 takes the size", 0, "Auto"))
        .add(&Options::origin, {.name = "origin", .help = "The box's lowest cell"})
        .add(&Options::voxelSize, {.name = "voxel_size",
                                   .help = "Smaller voxels show less of the cave, in finer detail",
                                   .minimum = 0.001,
                                   .maximum = 10,
                                   .sliderMinimum = 0.05,
                                   .sliderMaximum = 1,
                                   .unit = "m"})
        .add(&Options::draft,
             {.name = "draft",
              .help = "For a quick look, make the same shape of voxels this many times as large",
              .minimum = 1,
              .maximum = 64})
        .add(&Options::waterLevel,
             {.name = "water_level",
              .help = "Flood the open space up to this height above the bottom of the box",
              .minimum = 0,
              .maximum = 1e6,
              .sliderMaximum = 20,
              .unit = "m",
              .group = "Finish"})
        .add(&Options::liquid, {.name = "liquid",
                                .help = "Water is clear and lava glows",
                                .choices = {"water", "lava"},
                                .needs = "water_level"})
        .add(&Options::waterRamp, {.name = "water_ramp",
                                   .help = "The colours of its surface, in place of its own",
                                   .needs = "water_level"})
        .add(&Options::specks, {.name = "specks",
                                .help = "Erase loose parts with fewer voxels than this",
                                .minimum = 0,
                                .sliderMaximum = 700,
                                .unit = "voxels"})
        .add(&Options::playable,
             {.name = "playable",
              .help = "Join all the space that the player fits in, and fill what is too small"});
    addPlayer(table, "playable");
    return table;
}

} // namespace

const ParameterTable<GenerateOptions>& generateOptions() {
    static const ParameterTable<GenerateOptions> table = makeTable();
    return table;
}

const ParameterTable<PlayOptions>& playOptions() {
    static const ParameterTable<PlayOptions> table = [] {
        ParameterTable<PlayOptions> made;
        addPlayer(made, "");
        return made;
    }();
    return table;
}

std::vector<Parameter> allParameters(const Generator& generator) {
    std::vector<Parameter> all = generateOptions().parameters();
    all.insert(std::ranges::find(all, "Finish", &Parameter::group), generator.parameters.begin(),
               generator.parameters.end());
    for (Parameter& parameter : all) {
        if (const auto own = generator.defaults.find(parameter.name); own != generator.defaults.end()) {
            parameter.defaultValue = own->second;
        }
    }
    return all;
}

bool matters(const Parameter& parameter, const Values& values) {
    const auto needed = values.find(parameter.needs);
    const std::array off{Value(false), Value(0.0), Value(std::int64_t{0}), Value(std::string())};
    return needed == values.end() || std::ranges::count(off, needed->second) == 0;
}

Values withoutPlace(Values values) {
    for (const char* name : {"mode", "keep_edits", "in_selection", "origin", "draft"}) {
        values.erase(name);
    }
    return values;
}

} // namespace tuff
