#include "engine/operations/builtin/worlds.hpp"

#include "app/cli/commands.hpp"
#include "engine/generate/world/recipe_file.hpp"
#include "engine/generate/world/world.hpp"
#include "engine/generate/world/world_layers.hpp"

#include <nlohmann/json.hpp>

namespace tuff::cli {
namespace {

Result<WorldRecipe> recipeNamed(const std::string& name, const GeneratorRegistry& generators) {
    if (extensionOf(name) == ".tuff") {
        return inFile<WorldRecipe>(
            name, failUsage("that is a document, not a recipe; give it with --in, or use convert"));
    }
    if (isFile(name) || !extensionOf(name).empty()) {
        return loadRecipe(name, generators);
    }
    if (const ShippedWorld* shipped = findShippedWorld(name)) {
        return parseRecipe(shipped->text, generators);
    }
    std::vector<std::string> names;
    std::ranges::transform(shippedWorlds(), std::back_inserter(names), &ShippedWorld::name);
    return failUsage("there is no recipe \"{}\"; give a .toml file, or one of {}", cleanText(name),
                     joinText(names, ", "));
}

/// A line for each, as --region takes it.
Status listTiles(const WorldLayout& layout, double metres, Terminal& terminal) {
    constexpr std::int64_t mostTiles = 1'000'000;
    const std::int64_t edge = Length::fromMetres(metres).micrometres;
    const Long3 count = (layout.size + (edge - 1)) / edge;
    if (count.x * count.z > mostTiles) {
        return failUsage("--tiles cannot be {} m, as that gives over {} of them", metres,
                         groupDigits(mostTiles));
    }
    std::string text;
    forEachCell({Int3(0), Int3(count.x, 1, count.z)}, [&](Int3 tile) {
        const Real3 low = Real3(Long3(tile) * edge) / 1e6;
        const Real3 high = Real3(glm::min(Long3(tile + 1) * edge, layout.size)) / 1e6;
        text += fmt::format("{},{},{},{}\n", low.x, low.z, high.x, high.z);
    });
    return terminal.printResult(text);
}

std::string jsonOf(const WorldLayout& layout) {
    using Json = nlohmann::ordered_json;
    const auto point = [](Real3 metres) { return Json{metres.x, metres.y, metres.z}; };
    const auto heights = [](Band band) {
        return Json{Length{band.low}.metres(), Length{band.high}.metres()};
    };
    Json whole{{"hash", fmt::format("{:016x}", layout.hash)},
               {"size", point(Real3(layout.size) / 1e6)},
               {"strata", Json::array()},
               {"passages", Json::array()}};
    for (const StratumLayout& stratum : layout.strata) {
        whole["strata"].push_back({{"id", stratum.settings.id},
                                   {"name", stratum.settings.name},
                                   {"generator", stratum.generator->name},
                                   {"seed", std::to_string(stratum.site.seed)},
                                   {"voxel_size", stratum.site.voxelSize.metres()},
                                   {"ceiling", heights(stratum.ceiling)},
                                   {"content", heights(stratum.content)},
                                   {"bedrock", heights(stratum.bedrock)},
                                   {"gap", heights(stratum.gap)}});
    }
    for (const Route& route : layout.routes) {
        Json floor = Json::array();
        std::ranges::transform(route.points, std::back_inserter(floor), point);
        whole["passages"].push_back({{"from", layout.strata[route.upperStratum].settings.id},
                                     {"to", layout.strata[route.upperStratum + 1].settings.id},
                                     {"width", 2 * route.halfWidth},
                                     {"floor", floor}});
    }
    return whole.dump() + "\n";
}

} // namespace

Status runWorld(const WorldCommand& command, const Toolbox& toolbox, Terminal& terminal) {
    const GeneratorRegistry& generators = toolbox.generators;
    const Files& files = command.files;
    TUFF_TRY(given, parseOptions(worldOptions().parameters(), command.arguments, "world"));
    TUFF_TRY(options, worldOptions().bind(given));
    TUFF_TRY(recipe, recipeNamed(command.recipe, generators));
    options.applySeed(recipe);
    TUFF_TRY(layout, inFile(command.recipe, layOut(recipe, generators)));
    if (command.listedTiles) {
        return listTiles(layout, *command.listedTiles, terminal);
    }
    if (command.json) {
        TUFF_TRY(directed, inFile(command.recipe, World::build(layout, Terminal::progress())));
        return terminal.printResult(jsonOf(directed->layout()));
    }
    if (files.output.empty()) {
        return failUsage("OUT is required; see tuff-cli world --help");
    }
    TUFF_TRY(region, Region::of(options.region.value_or(std::vector<double>())));
    const WorldRequest world{recipe, region, options.keepEdits};

    TUFF_CHECK(outputFormat(files, toolbox, Document()));
    Files writing = files;
    writing.alsoRead = {command.recipe};
    TUFF_TRY(input, files.input.empty() ? LoadedDocument()
                                        : loadInput(files, toolbox, terminal, writing.formatOptions));
    TUFF_TRY(writer, writerFor(writing, toolbox, input.document));
    TUFF_TRY(made, inFile(command.recipe, generateWorld(world, generators, input.document, LayerId::None,
                                                        Terminal::progress())));
    TUFF_CHECK(reportLosses({.input = command.recipe, .strict = files.strict}, terminal, made.warnings));
    return saveOutput(writing, terminal, made.document, writer, &input);
}

} // namespace tuff::cli
