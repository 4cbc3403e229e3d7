#include "engine/generate/world/renamed_strata.hpp"

#include "engine/generate/settings_text.hpp"
#include "engine/generate/world/recipe_text.hpp"
#include "engine/generate/world/stored_world.hpp"

namespace tuff {
namespace {

/// From the weakest sign that two strata are the same one to the strongest.
enum class EqualityMasks { None, GeneratorAndPlace, AllButName, Name };

EqualityMasks likenessOf(const StratumRecipe& old, StratumRecipe next, bool samePlace) {
    if (old.name() == next.name()) {
        return EqualityMasks::Name;
    }
    next.settings["name"] = old.name();
    next.settings["id"] = old.id();
    if (old == next) {
        return EqualityMasks::AllButName;
    }
    return samePlace && old.generator == next.generator ? EqualityMasks::GeneratorAndPlace
                                                        : EqualityMasks::None;
}

/// Pairs strata whose ids are in only one of the recipes: places in `old` by places in `next`.
std::map<std::size_t, std::size_t> renamedPlaces(const WorldRecipe& old, const WorldRecipe& next) {
    const auto lacks = [](const WorldRecipe& recipe, const StratumRecipe& stratum) {
        return std::ranges::count(recipe.strata, stratum.id(), &StratumRecipe::id) == 0;
    };
    std::map<std::size_t, std::size_t> places;
    for (const EqualityMasks wanted :
         {EqualityMasks::Name, EqualityMasks::AllButName, EqualityMasks::GeneratorAndPlace}) {
        for (std::size_t from = 0; from < old.strata.size(); ++from) {
            bool open = lacks(next, old.strata[from]) &&
                        std::ranges::none_of(places, [&](const auto& pair) { return pair.second == from; });
            for (std::size_t to = 0; open && to < next.strata.size(); ++to) {
                if (lacks(old, next.strata[to]) &&
                    likenessOf(old.strata[from], next.strata[to], from == to) == wanted) {
                    open = !places.emplace(to, from).second;
                }
            }
        }
    }
    return places;
}

bool hasEdits(const Layer& group, std::string_view id) {
    return std::ranges::any_of(stratumParts, [&](StratumPart part) {
        const Layer* layer = stratumIn(group, id, part);
        return layer && isEdited(*layer, part);
    });
}

void changeStratumId(Document& document, LayerId group, std::string_view from, const std::string& to) {
    for (const StratumPart part : stratumParts) {
        if (const Layer* found = stratumIn(*document.find(group), from, part)) {
            document.changeLayer(found->id, [&](Layer& layer) {
                StoredStratum stored = StoredStratum::of(layer, part).value_or(StoredStratum());
                stored.id = to;
                stored.attachTo(layer, part);
            });
        }
    }
}

} // namespace

WorldRequest followRenamedStrata(WorldRequest request, Document& document, LayerId group,
                                 const GeneratorRegistry& generators, Warnings& warnings) {
    StoredWorld stored = StoredWorld::of(*document.find(group)).value_or(StoredWorld());
    WorldRecipe oldRecipe = parseRecipe(stored.recipe, generators).value_or(WorldRecipe());
    for (const auto& [to, from] : renamedPlaces(oldRecipe, request.recipe)) {
        StratumRecipe& old = oldRecipe.strata[from];
        StratumRecipe& next = request.recipe.strata[to];
        const bool seededByName = !next.settings.contains("seed") && next.id() == plainName(next.name(), '-');
        if (request.keepEdits && seededByName && hasEdits(*document.find(group), old.id())) {
            if (next.name() != old.name()) {
                warnings.push_back(fmt::format("kept the ground of \"{}\" under what was drawn on it, now as "
                                               "\"{}\"; with id = \"{}\" the recipe alone gives that ground",
                                               old.name(), next.name(), old.id()));
            }
            next.settings["id"] = old.id();
        } else {
            changeStratumId(document, group, old.id(), next.id());
            old.settings["id"] = next.id();
            stored.recipe = formatRecipe(oldRecipe, generators);
            document.changeLayer(group, [&](Layer& layer) { stored.attachTo(layer); });
        }
    }
    return request;
}

} // namespace tuff
