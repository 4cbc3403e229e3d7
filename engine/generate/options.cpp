#include "engine/generate/options.hpp"

#include "engine/parameters/forms.hpp"

namespace tuff {
namespace {

// The rows of a form also depend on these facts of its situation, which `generateRows` adds to the values.
constexpr const char* modesFact = "has other modes";
constexpr const char* editsFact = "has edits";
constexpr const char* selectionFact = "has a selection";
constexpr const char* givenBoxFact = "the box is given";

Parameter side(const char* name, const char* help, double least, const char* zeroMeans = "") {
    return {.name = name,
            .help = help,
            .minimum = least,
            .maximum = 16384,
            .sliderMaximum = 512,
            .unit = "voxels",
            .showsWhen = unlessOn(givenBoxFact),
            .zeroMeans = zeroMeans};
}

template <class Options>
void addPlayer(ParameterTable<Options>& table, const ValuesPredicate& fillsRooms) {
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
                                          .showsWhen = fillsRooms});
}

ParameterTable<GenerateOptions> makeTable() {
    using Options = GenerateOptions;
    const auto replacesEdits = [](const Values& values) {
        return isChosen(values, "mode", "replace") && isOn(values, editsFact);
    };
    ParameterTable<Options> table;
    table
        .add(&Options::seed,
             {.name = "seed", .help = "The same seed and options always give the same voxels"})
        .add(&Options::mode,
             {.name = "mode",
              .help = "Add a layer, carve the open space out of a layer, or make a generated layer again",
              .choices = {"new", "carve", "replace"},
              .showsWhen = whileOn(modesFact)})
        .add(&Options::keepEdits, {.name = "keep_edits",
                                   .help = "When making a layer again, keep what was drawn on it or erased",
                                   .showsWhen = replacesEdits})
        .add(&Options::inSelection, {.name = "in_selection",
                                     .help = "Work in the selection, at the voxel size of the layer",
                                     .showsWhen = whileOn(selectionFact)})
        .add(&Options::size, side("size", "Along X, and along Z unless there is a depth", 4))
        .add(&Options::height, side("height", "Along Y", 4))
        .add(&Options::depth, side("depth", "Along Z; 0 takes the size", 0, "Auto"))
        .add(&Options::origin,
             {.name = "origin", .help = "The box's lowest cell", .showsWhen = unlessOn(givenBoxFact)})
        .add(&Options::voxelSize, {.name = "voxel_size",
                                   .help = "Smaller voxels show less of the cave, in finer detail",
                                   .minimum = 0.001,
                                   .maximum = 10,
                                   .sliderMinimum = 0.05,
                                   .sliderMaximum = 1,
                                   .unit = "m",
                                   .showsWhen = unlessOn(givenBoxFact)})
        .add(&Options::draft,
             {.name = "draft",
              .help = "For a quick look, make the same shape of voxels this many times as large",
              .minimum = 1,
              .maximum = 64,
              .inForms = false})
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
                                .showsWhen = whileOn("water_level")})
        .add(&Options::waterRamp, {.name = "water_ramp",
                                   .help = "The colours of its surface, in place of its own",
                                   .showsWhen = whileOn("water_level")})
        .add(&Options::specks, {.name = "specks",
                                .help = "Erase loose parts with fewer voxels than this",
                                .minimum = 0,
                                .sliderMaximum = 700,
                                .unit = "voxels"})
        .add(&Options::playable,
             {.name = "playable",
              .help = "Join all the space that the player fits in, and fill what is too small"});
    addPlayer(table, whileOn("playable"));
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
        addPlayer(made, nullptr);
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

std::vector<Parameter> parametersForNewDocument(const Generator& generator) {
    constexpr std::array ofExistingLayers{"mode", "keep_edits", "in_selection"};
    std::vector<Parameter> parameters = allParameters(generator);
    std::erase_if(parameters, [&](const Parameter& parameter) {
        return std::ranges::count(ofExistingLayers, parameter.name) > 0;
    });
    return parameters;
}

bool choosesBox(const GenerateOptions& options, const GenerateSituation& situation) {
    const bool masked =
        options.mode == GenerateOptions::Mode::Replace && situation.hasRecipe && situation.hasMask;
    return options.mode != GenerateOptions::Mode::Carve && !options.inSelection && !masked;
}

std::vector<Parameter> generateRows(const Generator& generator, const GenerateSituation& situation,
                                    const Values& values) {
    std::vector<Parameter> parameters = allParameters(generator);
    std::vector<std::string>& modes = std::ranges::find(parameters, "mode", &Parameter::name)->choices;
    std::erase(modes, situation.hasVoxels ? "" : "carve");
    std::erase(modes, situation.hasRecipe ? "" : "replace");
    const GenerateOptions options =
        generateOptions().bind(valuesFor(generateOptions().parameters(), values)).value_or(GenerateOptions());
    Values all = values;
    all[modesFact] = modes.size() > 1;
    all[editsFact] = situation.hasRecipe && situation.hasEdits;
    all[selectionFact] = situation.hasSelection;
    all[givenBoxFact] = !choosesBox(options, situation);
    return shownParameters(parameters, all);
}

Values withoutPlace(Values values) {
    for (const char* name : {"mode", "keep_edits", "in_selection", "origin", "draft"}) {
        values.erase(name);
    }
    return values;
}

} // namespace tuff
