#include "engine/generate/world/recipe_text.hpp"

#include "engine/core/text.hpp"
#include "engine/generate/settings_text.hpp"
#include "engine/parameters/arguments.hpp"

namespace tuff {
namespace {

constexpr int worldSchema = 1;
constexpr double chunkMetres = 8;

/// A length may have a unit. `voxel` is the edge of one in metres, where that is known.
Result<Value> lengthOf(const Parameter& parameter, const TypedEntry& entry, std::optional<double> voxel) {
    const std::string text = asciiLower(entry.text);
    const std::size_t split = text.find_last_of("0123456789.") + 1;
    std::string unit = plainName(text.substr(split), '_');
    unit.resize(unit.size() - (unit.size() > 3 && unit.ends_with('s') ? 1 : 0));
    if (unit == "voxel" && !voxel) {
        return fail("line {}: {} cannot be given in voxels{}; give it in metres", entry.line, parameter.name,
                    parameter.name == "voxel_size" ? "" : ", as the strata have voxels of different sizes");
    }
    const std::map<std::string, double> units{{"", 1},
                                              {"m", 1},
                                              {"metre", 1},
                                              {"meter", 1},
                                              {"cm", 0.01},
                                              {"mm", 0.001},
                                              {"km", 1000},
                                              {"chunk", chunkMetres},
                                              {"voxel", voxel.value_or(0)}};
    const std::optional<double> number = parseNumber<double>(std::string_view(text).substr(0, split));
    if (number && units.contains(unit) && std::abs(*number) < 1e9) {
        Value metres = Length::fromMetres(*number * units.at(unit)).metres();
        if (checkArguments({parameter}, {{parameter.name, metres}})) {
            return metres;
        }
    }
    const Failure refusal =
        fail("line {}: <{}> cannot be \"{}\"; it takes {}, as a number of metres or such as "
             "\"50 cm\", \"2 chunks\" or \"64 voxels\"",
             entry.line, parameter.name, shortened(entry.text, 80), parameter.accepted());
    return Failure(asFileError(refusal.value()));
}

Result<Value> read(const Parameter& parameter, const TypedEntry& entry, std::optional<double> voxel) {
    return parameter.type == ParameterType::Real && parameter.unit == "m" ? lengthOf(parameter, entry, voxel)
                                                                          : valueOf(parameter, entry);
}

double voxelOf(const StratumRecipe& stratum) {
    const auto* given = findValue<double>(stratum.settings, "voxel_size");
    return given ? *given : StratumSettings().voxelSize;
}

Result<GeneratorPreset> presetOf(const TypedTable& table, const GeneratorRegistry& generators) {
    const std::vector<GeneratorPreset> presets = stratumPresets(generators);
    const auto given = table.entries.find("generator");
    if (const auto* preset =
            given == table.entries.end() ? nullptr : findPreset(presets, given->second.text)) {
        return *preset;
    }
    std::vector<std::string> names;
    std::ranges::transform(presets, std::back_inserter(names), &GeneratorPreset::name);
    if (given != table.entries.end()) {
        return fail("line {}: generator cannot be \"{}\"; it takes {}", given->second.line,
                    shortened(given->second.text, 80), joinText(names, ", "));
    }
    for (const auto& [key, entry] : table.entries) {
        if (key.size() < 20 && editDistance(key, "generator") <= 2) {
            return Failure(parameterFor(key, entry, {{.name = "generator"}}).error());
        }
    }
    return fail("line {}: this stratum names no generator; generator takes {}", table.line,
                joinText(names, ", "));
}

Status readEntries(StratumRecipe& stratum, TypedTable& table, const Generator& generator,
                   const GeneratorRegistry& generators) {
    const std::vector<Parameter>& settings = stratumSettings().parameters();
    std::vector<Parameter> known = settings;
    known.insert(known.end(), generator.parameters.begin(), generator.parameters.end());
    // Other lengths may be given in voxels.
    if (const TypedEntry size = table.take("voxel_size"); size.line != 0) {
        TUFF_TRY(value, read(**parameterFor("voxel_size", size, settings), size, std::nullopt));
        stratum.settings["voxel_size"] = value;
        stratum.where.lines["voxel_size"] = size.line;
    }
    const auto readInto = [&](Values& values, const std::vector<Parameter>& parameters,
                              const std::string& key, const TypedEntry& entry) -> Status {
        TUFF_TRY(parameter, parameterFor(key, entry, parameters));
        TUFF_TRY(value, read(*parameter, entry, voxelOf(stratum)));
        values[parameter->name] = value;
        return {};
    };
    for (const TypedTable& options : table.tables["options"]) {
        table.take("options");
        for (const auto& [key, entry] : options.entries) {
            TUFF_CHECK(readInto(stratum.options, generator.parameters, key, entry));
        }
    }
    for (const auto& [key, entry] : table.entries) {
        if (!namesParameter(known, key) && namesParameter(worldSettings().parameters(), key)) {
            return fail("line {}: {} belongs to the whole world; put it above the first [[stratum]]",
                        entry.line, key);
        }
        if (const auto other = std::ranges::find_if(
                generators,
                [&, &name = key](const Generator& any) { return namesParameter(any.parameters, name); });
            !namesParameter(known, key) && other != generators.end()) {
            return fail("line {}: {} is an option of {}, and not of {}", entry.line, key, other->name,
                        generator.name);
        }
        TUFF_CHECK(
            readInto(namesParameter(settings, key) ? stratum.settings : stratum.options, known, key, entry));
        stratum.where.lines[key] = entry.line;
    }
    return {};
}

Status addStratum(WorldRecipe& recipe, TypedTable table, const GeneratorRegistry& generators) {
    if (recipe.strata.size() == mostStrata) {
        return fail("line {}: a world has at most {} strata", table.line, mostStrata);
    }
    TUFF_TRY(preset, presetOf(table, generators));
    StratumRecipe stratum{.where = {{{"", table.line}, {"generator", table.take("generator").line}}}};
    takePreset(stratum, preset);
    TUFF_CHECK(readEntries(stratum, table, *preset.generator, generators));

    const auto given = [&](const char* key, const std::string& otherwise) {
        const auto* text = findValue<std::string>(stratum.settings, key);
        return text && !text->empty() ? *text : otherwise;
    };
    stratum.settings["name"] = given("name", recipe.newStratum(*preset.generator).name());
    stratum.settings["id"] = plainName(given("id", stratum.name()), '-');
    if (std::ranges::count(recipe.strata, stratum.id(), &StratumRecipe::id) > 0) {
        return fail("{}another stratum is called \"{}\" too; give one of them another name or id",
                    stratum.where.prefix(stratum.where.lines.contains("id") ? "id" : "name"), stratum.id());
    }
    recipe.strata.push_back(std::move(stratum));
    return {};
}

std::string formatStratum(const StratumRecipe& stratum, const Generator* generator) {
    const std::vector<Parameter>& common = stratumSettings().parameters();
    Values settings = stratum.settings;
    if (stratum.id() == plainName(stratum.name(), '-') && !stratum.name().empty()) {
        settings.erase("id");
    }
    std::string text = "\n[[stratum]]\n" +
                       formatEntries({{.name = "generator"}}, {{"generator", stratum.generator}}) +
                       formatEntries(common, settings);
    for (const Parameter& parameter : generator ? generator->parameters : std::vector<Parameter>()) {
        const std::string line = formatEntries({parameter}, stratum.options);
        const bool taken = namesParameter(common, parameter.name) || parameter.name == "generator" ||
                           parameter.name == "options";
        text += taken && !line.empty() ? "options." + line : line;
    }
    return text;
}

} // namespace

std::vector<GeneratorPreset> stratumPresets(const GeneratorRegistry& generators) {
    std::vector<GeneratorPreset> presets;
    for (const Generator& generator : generators) {
        presets.push_back({generator.name, generator.help, &generator});
    }
    std::ranges::copy_if(builtinPresets(), std::back_inserter(presets), [&](const GeneratorPreset& preset) {
        return !generators.find(preset.name) && generators.find(preset.generator->name);
    });
    return presets;
}

Result<WorldRecipe> parseRecipe(std::string_view text, const GeneratorRegistry& generators) {
    TUFF_TRY(table, parseTyped(text, "[[stratum]] or height = 32 or height = \"4 chunks\""));
    TUFF_CHECK(table.takeSchema(worldSchema));
    std::vector<TypedTable> strata;
    for (const char* key : {"stratum", "strata"}) {
        if (const TypedEntry entry = table.take(key); entry.line != 0 && table.tables[key].empty()) {
            return fail("line {}: each stratum begins with a line [[stratum]]", entry.line);
        }
        std::ranges::move(table.tables[key], std::back_inserter(strata));
    }
    std::ranges::stable_sort(strata, {}, &TypedTable::line);
    WorldRecipe recipe;
    for (TypedTable& stratum : strata) {
        TUFF_CHECK(addStratum(recipe, std::move(stratum), generators));
    }

    std::optional<double> voxel = recipe.strata.empty() ? 0.25 : voxelOf(recipe.strata.front());
    for (const StratumRecipe& stratum : recipe.strata) {
        voxel = voxel == voxelOf(stratum) ? voxel : std::nullopt;
    }
    std::vector<Parameter> known = worldSettings().parameters();
    known.insert(known.end(), {{.name = "stratum"}, {.name = "schema"}});
    for (const auto& [key, entry] : table.entries) {
        if (!namesParameter(known, key) &&
            (key == "generator" || namesParameter(stratumSettings().parameters(), key))) {
            return fail("line {}: {} belongs to a stratum; put it below a line [[stratum]]", entry.line, key);
        }
        TUFF_TRY(parameter, parameterFor(key, entry, known));
        TUFF_TRY(value, read(*parameter, entry, voxel));
        recipe.settings[parameter->name] = value;
    }
    return recipe;
}

std::string formatRecipe(const WorldRecipe& recipe, const GeneratorRegistry& generators) {
    std::string text = fmt::format("schema = {}\n", worldSchema) +
                       formatEntries(worldSettings().parameters(), recipe.settings);
    for (const StratumRecipe& stratum : recipe.strata) {
        text += formatStratum(stratum, generators.find(stratum.generator));
    }
    return text;
}

const std::vector<ShippedWorld>& shippedWorlds() {
    // clang-format off
    static const std::vector<ShippedWorld> all{{"sky-to-deep", "Sky to Deep",
#include "worlds/sky-to-deep.toml.inc"
        }, {"ember-mesa", "Ember Mesa",
#include "worlds/ember-mesa.toml.inc"
        }, {"frost-hollow", "Frost Hollow",
#include "worlds/frost-hollow.toml.inc"
        }};
    // clang-format on
    return all;
}

const ShippedWorld* findShippedWorld(std::string_view name) {
    const auto found = std::ranges::find(shippedWorlds(), plainName(name, '-'), &ShippedWorld::name);
    return found == shippedWorlds().end() ? nullptr : &*found;
}

} // namespace tuff
