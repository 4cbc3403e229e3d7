#include "engine/operations/builtin/worlds.hpp"

#include "engine/core/text.hpp"
#include "engine/generate/world/recipe_text.hpp"
#include "engine/generate/world/stored_world.hpp"
#include "engine/generate/world/world_layers.hpp"

namespace tuff {
namespace {

struct WorldParameters : WorldOptions {
    std::optional<std::string> recipe;
    std::string stratum;
};

Parameter keepEditsParameter() {
    return {.name = "keep_edits", .help = "Keep what was drawn on the strata or erased"};
}

template <class Struct>
ParameterTable<Struct> withWorldOptions(ParameterTable<Struct> table) {
    return table.add(&WorldOptions::seed, {.name = "seed", .help = "In place of the recipe's"})
        .add(&WorldOptions::region,
             {.name = "region", .help = "Only the part X0,Z0,X1,Z1 or X0,Y0,Z0,X1,Y1,Z1, in metres"})
        .add(&WorldOptions::keepEdits, keepEditsParameter());
}

Result<WorldRecipe> storedRecipe(const OperationContext& context, const GeneratorRegistry& generators) {
    const Layer* group = worldAround(context.document, context.layer);
    const std::optional<StoredWorld> stored = group ? StoredWorld::of(*group) : std::nullopt;
    if (!stored) {
        return fail("there is no world in this document to make again");
    }
    return inFile(fmt::format("the recipe of \"{}\"", group->name), parseRecipe(stored->recipe, generators));
}

Result<WorldRecipe> recipeFor(const OperationContext& context, const std::optional<std::string>& given,
                              const GeneratorRegistry& generators) {
    if (!given) {
        return storedRecipe(context, generators);
    }
    const ShippedWorld* shipped = findShippedWorld(*given);
    if (!shipped && given->find('=') == std::string::npos) {
        return failUsage("<recipe> takes a recipe's text, and not its file; for a file use tuff-cli world "
                         "FILE OUT <in> IN");
    }
    return inFile("the recipe", parseRecipe(shipped ? shipped->text : *given, generators));
}

Status run(OperationContext& context, const WorldRequest& request, const GeneratorRegistry& generators) {
    TUFF_TRY(made, generateWorld(request, generators, context.document, context.layer, context.progress));
    context.document = std::move(made.document);
    context.layer = made.layer;
    context.warnings = std::move(made.warnings);
    return {};
}

Status runGenerateWorld(OperationContext& context, const WorldParameters& given,
                        const GeneratorRegistry& generators) {
    TUFF_TRY(recipe, recipeFor(context, given.recipe, generators));
    TUFF_TRY(region, Region::of(given.region.value_or(std::vector<double>())));
    given.applySeed(recipe);
    return run(context, {recipe, given.region ? std::optional(region) : std::nullopt, given.keepEdits},
               generators);
}

Status runRegenerateStratum(OperationContext& context, const WorldParameters& given,
                            const GeneratorRegistry& generators) {
    TUFF_TRY(recipe, storedRecipe(context, generators));
    TUFF_TRY(source, recipeFor(context, given.recipe, generators));
    std::optional<std::size_t> wanted = source.find(given.stratum);
    if (const Result<LayerId> layer = layerNamed(context.document, given.stratum); layer && !wanted) {
        const std::optional<StoredStratum> stored = StoredStratum::of(*context.document.find(*layer));
        wanted = stored ? source.find(stored->id) : std::nullopt;
    }
    const auto own = wanted
                         ? std::ranges::find(recipe.strata, source.strata[*wanted].id(), &StratumRecipe::id)
                         : recipe.strata.end();
    if (!wanted || own == recipe.strata.end()) {
        std::vector<std::string> names;
        std::ranges::transform(recipe.strata, std::back_inserter(names), &StratumRecipe::name);
        return failUsage("<stratum> cannot be \"{}\"; the world has {}", given.stratum,
                         joinText(names, ", "));
    }
    *own = source.strata[*wanted];
    if (given.seed) {
        own->settings["seed"] = static_cast<std::int64_t>(*given.seed);
    }
    context.label = fmt::format("Regenerate {}", own->name());
    return run(context, {recipe, std::nullopt, given.keepEdits, own->id()}, generators);
}

} // namespace

void WorldOptions::applySeed(WorldRecipe& recipe) const {
    if (seed) {
        recipe.settings["seed"] = static_cast<std::int64_t>(*seed);
    }
}

const ParameterTable<WorldOptions>& worldOptions() {
    static const ParameterTable<WorldOptions> table = withWorldOptions(ParameterTable<WorldOptions>());
    return table;
}

void addWorldOperations(OperationRegistry& registry, const GeneratorRegistry& generators) {
    using Table = ParameterTable<WorldParameters>;

    registry.add(defineOperation(
        {"generate-world", "Generate world",
         "Makes a layer for each stratum of a recipe. If the document has a world, it makes again the strata "
         "that change.",
         Target::Document},
        withWorldOptions(Table().add(&WorldParameters::recipe,
                                     {.name = "recipe",
                                      .help = "A recipe's text, or the name of a world that ships with "
                                              "Tuff; the document's own if left out",
                                      .unit = "TOML"})),
        [&generators](OperationContext& context, const WorldParameters& given) {
            return runGenerateWorld(context, given, generators);
        }));
    registry.add(defineOperation(
        {"regenerate-stratum", "Regenerate stratum",
         "Makes one stratum of a world again, and its neighbours where its passages or transitions reach "
         "into them.",
         Target::Document},
        Table()
            .add(&WorldParameters::stratum,
                 {.name = "stratum", .help = "Its name, its id, or the name of its layer", .required = true})
            .add(&WorldParameters::seed, {.name = "seed", .help = "A new seed for this stratum"})
            .add(&WorldParameters::recipe,
                 {.name = "recipe",
                  .help = "The text of a recipe from which to take this stratum, and nothing else",
                  .unit = "TOML"})
            .add(&WorldParameters::keepEdits, keepEditsParameter()),
        [&generators](OperationContext& context, const WorldParameters& given) {
            return runRegenerateStratum(context, given, generators);
        }));
}

} // namespace tuff
