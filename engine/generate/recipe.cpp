#include "engine/generate/recipe.hpp"

namespace tuff {
namespace {

constexpr const char* recipeName = "generator";
constexpr const char* maskName = "generator-mask";
constexpr int recipeVersion = 1;

} // namespace

std::optional<Recipe> Recipe::of(const Layer& layer) {
    const auto found = layer.attachments.find(recipeName);
    if (!layer.asVolume() || found == layer.attachments.end() || found->second.version != recipeVersion) {
        return std::nullopt;
    }
    const auto* generator = findValue<std::string>(found->second.values, "generator");
    const auto* made = findValue<std::int64_t>(found->second.values, "generator_version");
    if (!generator || !made) {
        return std::nullopt;
    }
    Recipe recipe{*generator, static_cast<int>(*made), found->second.values,
                  found->second.volume.value_or(Volume())};
    recipe.options.erase("generator");
    recipe.options.erase("generator_version");
    if (const auto mask = layer.attachments.find(maskName); mask != layer.attachments.end()) {
        recipe.mask = occupancyOf(mask->second.volume.value_or(Volume()), Progress()).value_or(Selection());
    }
    return recipe;
}

void Recipe::attachTo(Layer& layer) const {
    Values values = options;
    values["generator"] = generator;
    values["generator_version"] = std::int64_t{generatorVersion};
    layer.attachments[recipeName] = {recipeVersion, std::move(values), std::nullopt, base};
    layer.attachments.erase(maskName);
    if (!mask.empty()) {
        layer.attachments[maskName] = {recipeVersion, {}, std::nullopt, mask.cells()};
    }
}

} // namespace tuff
