#pragma once

#include "engine/generate/options.hpp"

namespace tuff {

/// Lengths are in metres.
struct WorldSettings {
    std::string name = "World";
    std::uint64_t seed = 7;
    double width = 96;
    double depth = 96;
    double playerWidth = Player().width;
    double playerHeight = Player().height;
    double step = 0.5;
};

enum class Transition { Hard, Gradient, Interleaved };
enum class PassageKind { Ramp, Spiral };

struct StratumSettings {
    std::string name;
    std::string id;
    std::optional<std::uint64_t> seed;
    double height = 32;
    double voxelSize = 0.25;
    double ceiling = 0;
    double bedrock = 0;
    double waterLevel = 0;
    GenerateOptions::Liquid liquid = GenerateOptions::Liquid::Water;
    std::vector<Rgb> waterRamp;
    double gap = 0;
    Transition transition = Transition::Hard;
    double transitionWidth = 6;
    int passages = 1;
    PassageKind passage = PassageKind::Ramp;
    double passageWidth = 3;
    Rgb passageColour{176, 160, 132};
};

const ParameterTable<WorldSettings>& worldSettings();
const ParameterTable<StratumSettings>& stratumSettings();
/// The parameters of `stratumSettings`, with the defaults that a generator wants.
std::vector<Parameter> stratumParameters(const Generator& generator);
/// The rows of those that a form shows. The lowest stratum has none that lead to a next one.
std::vector<Parameter> stratumRows(const Generator& generator, const Values& settings, bool lowest);

/// Where the keys of a recipe's text were. It has no part in comparisons.
struct KeyLines {
    std::map<std::string, int, std::less<>> lines;

    /// "line 12: " for the key or else its table, or nothing if there was no text.
    std::string prefix(std::string_view key) const;
    bool operator==(const KeyLines&) const { return true; }
};

/// What is left out takes its default.
struct StratumRecipe {
    std::string generator;
    /// The values of some of `stratumSettings`, always with a name and an id.
    Values settings;
    /// The values of some of the generator's own parameters.
    Values options;
    KeyLines where;

    const std::string& name() const { return std::get<std::string>(settings.at("name")); }
    const std::string& id() const { return std::get<std::string>(settings.at("id")); }

    bool operator==(const StratumRecipe&) const = default;
};

inline constexpr std::size_t mostStrata = 64;

struct WorldRecipe {
    /// The values of some of `worldSettings`.
    Values settings;
    /// The strata, from the top down.
    std::vector<StratumRecipe> strata;

    /// Finds a stratum by its id, or else by its name, in any letter case.
    std::optional<std::size_t> find(std::string_view stratum) const;
    /// A stratum with a name and an id that no other has.
    StratumRecipe newStratum(const Generator& generator) const;

    bool operator==(const WorldRecipe&) const = default;
};

struct GeneratorPreset;
/// Gives a stratum a preset's generator, options and liquid. The rest of a preset is about its box.
void takePreset(StratumRecipe& stratum, const GeneratorPreset& preset);

} // namespace tuff
