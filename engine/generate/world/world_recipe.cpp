#include "engine/generate/world/world_recipe.hpp"

#include "engine/generate/metres.hpp"
#include "engine/generate/preset.hpp"
#include "engine/generate/settings_text.hpp"
#include "engine/parameters/forms.hpp"

namespace tuff {
namespace {

constexpr const char* nextStratumGroup = "To the next stratum";
constexpr std::array liquidKeys{"water_level", "liquid", "water_ramp"};

Parameter across(const char* name, const char* help) {
    return {.name = name,
            .help = help,
            .minimum = 1,
            .maximum = 1e6,
            .sliderMinimum = 32,
            .sliderMaximum = 512,
            .unit = "m"};
}

Parameter common(const char* name) {
    Parameter parameter = *std::ranges::find(generateOptions().parameters(), name, &Parameter::name);
    parameter.group.clear();
    return parameter;
}

} // namespace

const ParameterTable<WorldSettings>& worldSettings() {
    using Settings = WorldSettings;
    static const auto table =
        ParameterTable<Settings>()
            .add(&Settings::name, {.name = "name", .help = "Of the group that holds the strata"})
            .add(&Settings::seed, {.name = "seed", .help = "Each stratum has its own from this and its id"})
            .add(&Settings::width, across("width", "Along X"))
            .add(&Settings::depth, across("depth", "Along Z"))
            .add(&Settings::playerWidth,
                 metresParameter("player_width", "Of the figure that walks the passages", 0.01, 3, "Player"))
            .add(&Settings::playerHeight, metresParameter("player_height", "Of that figure", 0.01, 4))
            .add(&Settings::step,
                 metresParameter("step",
                                 "The most that it climbs at once. No voxel of a passage may be larger", 0.01,
                                 2));
    return table;
}

const ParameterTable<StratumSettings>& stratumSettings() {
    using Settings = StratumSettings;
    static const ParameterTable<Settings> table = [] {
        Parameter voxelSize = common("voxel_size");
        voxelSize.help = "Smaller voxels give the same stratum in finer detail";
        voxelSize.showsWhen = nullptr;
        Parameter waterLevel = common("water_level");
        waterLevel.help = "Flood the open space up to this height above the bedrock";
        return ParameterTable<Settings>()
            .add(&Settings::name, {.name = "name", .help = "Of its layer"})
            .add(&Settings::id, {.name = "id",
                                 .help = "Ties it to its seed and its layer; the name if left out",
                                 .inForms = false})
            .add(&Settings::seed, {.name = "seed", .help = "In place of the one from the world's seed"})
            .add(&Settings::height, metresParameter("height", "With its ceiling and its bedrock", 1, 128))
            .add(&Settings::voxelSize, voxelSize)
            .add(&Settings::ceiling, metresParameter("ceiling", "Solid rock at its top", 0, 8))
            .add(&Settings::bedrock, metresParameter("bedrock", "Solid rock at its bottom", 0, 8))
            .add(&Settings::waterLevel, waterLevel)
            .add(&Settings::liquid, common("liquid"))
            .add(&Settings::waterRamp, common("water_ramp"))
            .add(&Settings::gap,
                 metresParameter("gap", "Air between it and the next stratum", 0, 40, nextStratumGroup))
            .add(&Settings::transition, {.name = "transition",
                                         .help = "It ends where what is below begins, blends into that, or "
                                                 "has fingers that reach into it",
                                         .choices = {"hard", "gradient", "interleaved"}})
            .add(&Settings::transitionWidth,
                 shownWhen(unlessChosen("transition", "hard"),
                           metresParameter("transition_width",
                                           "Half of it lies above the border and half below", 0.1, 20)))
            .add(&Settings::passages,
                 {.name = "passages", .help = "Ways down that can be walked", .minimum = 0, .maximum = 8})
            .add(&Settings::passage, {.name = "passage",
                                      .help = "Straight, with hairpins if it must, or wound around an axis",
                                      .choices = {"ramp", "spiral"},
                                      .showsWhen = whileOn("passages")})
            .add(&Settings::passageWidth,
                 shownWhen(whileOn("passages"),
                           metresParameter("passage_width", "Never less than the player needs", 0, 8)))
            .add(&Settings::passageColour,
                 {.name = "passage_colour", .help = "Of their paving", .showsWhen = whileOn("passages")});
    }();
    return table;
}

std::vector<Parameter> stratumParameters(const Generator& generator) {
    std::vector<Parameter> parameters = stratumSettings().parameters();
    for (const char* key : liquidKeys) {
        if (const auto own = generator.defaults.find(key); own != generator.defaults.end()) {
            std::ranges::find(parameters, key, &Parameter::name)->defaultValue = own->second;
        }
    }
    return parameters;
}

std::vector<Parameter> stratumRows(const Generator& generator, const Values& settings, bool lowest) {
    std::vector<Parameter> parameters = stratumParameters(generator);
    if (lowest) {
        parameters.erase(std::ranges::find(parameters, nextStratumGroup, &Parameter::group),
                         parameters.end());
    }
    return shownParameters(parameters, settings);
}

std::string KeyLines::prefix(std::string_view key) const {
    const auto found = lines.contains(key) ? lines.find(key) : lines.find("");
    return found == lines.end() ? "" : fmt::format("line {}: ", found->second);
}

std::optional<std::size_t> WorldRecipe::find(std::string_view stratum) const {
    for (const auto key : {&StratumRecipe::id, &StratumRecipe::name}) {
        for (std::size_t i = 0; i < strata.size(); ++i) {
            if (plainName((strata[i].*key)(), '-') == plainName(stratum, '-')) {
                return i;
            }
        }
    }
    return std::nullopt;
}

StratumRecipe WorldRecipe::newStratum(const Generator& generator) const {
    std::string name = generator.title;
    for (int number = 2; find(name); ++number) {
        name = fmt::format("{} {}", generator.title, number);
    }
    return {generator.name, {{"name", name}, {"id", plainName(name, '-')}}};
}

void takePreset(StratumRecipe& stratum, const GeneratorPreset& preset) {
    stratum.generator = preset.generator->name;
    stratum.options = valuesFor(preset.generator->parameters, preset.options);
    for (const char* key : liquidKeys) {
        stratum.settings.erase(key);
        if (const auto given = preset.options.find(key); given != preset.options.end()) {
            stratum.settings.insert(*given);
        }
    }
}

} // namespace tuff
