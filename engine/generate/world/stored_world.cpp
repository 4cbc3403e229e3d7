#include "engine/generate/world/stored_world.hpp"

#include <ranges>

namespace tuff {
namespace {

constexpr const char* worldName = "world";
constexpr const char* pendingRecipeName = "world-draft";
constexpr int worldVersion = 1;

const char* attachmentNameOf(StratumPart part) {
    return part == StratumPart::Own ? "stratum" : "stratum-outside";
}

const Attachment* attachmentOf(const auto& owner, const char* name) {
    const auto found = owner.attachments.find(name);
    return found == owner.attachments.end() || found->second.version != worldVersion ? nullptr
                                                                                     : &found->second;
}

} // namespace

std::optional<StoredWorld> StoredWorld::of(const Layer& layer) {
    const Attachment* stored = layer.asGroup() ? attachmentOf(layer, worldName) : nullptr;
    if (!stored || !stored->bytes) {
        return std::nullopt;
    }
    const auto* region = findValue<std::vector<double>>(stored->values, "region");
    return StoredWorld{std::string(textOf(**stored->bytes)),
                       region ? Region::of(*region).value_or(Region()) : Region()};
}

void StoredWorld::attachTo(Layer& layer) const {
    layer.attachments[worldName] = {worldVersion,
                                    region == Region() ? Values() : Values{{"region", region.metres()}},
                                    Shared(Bytes(recipe.begin(), recipe.end()))};
}

std::optional<StoredStratum> StoredStratum::of(const Layer& layer, StratumPart part) {
    const Attachment* stored = layer.asVolume() ? attachmentOf(layer, attachmentNameOf(part)) : nullptr;
    if (!stored) {
        return std::nullopt;
    }
    const auto* id = findValue<std::string>(stored->values, "id");
    const auto* hash = findValue<std::int64_t>(stored->values, "hash");
    const auto* floor = findValue<std::int64_t>(stored->values, "floor");
    const auto* materials = findValue<std::vector<double>>(stored->values, "materials");
    if (!id || !hash || !floor || !materials || *floor < 0 || *floor > Region().high.y) {
        return std::nullopt;
    }
    StoredStratum stratum{
        *id, static_cast<std::uint64_t>(*hash), {*floor}, {}, stored->volume.value_or(Volume())};
    for (std::size_t i = 0; i < std::min(materials->size(), fieldMaterialCount); ++i) {
        const double material = (*materials)[i];
        stratum.ids.ids[i] =
            material >= 1 && material <= Palette::size ? static_cast<MaterialId>(material) : 1;
    }
    return stratum;
}

void StoredStratum::attachTo(Layer& layer, StratumPart part) const {
    layer.attachments[attachmentNameOf(part)] = {
        worldVersion,
        {{"id", id},
         {"hash", static_cast<std::int64_t>(hash)},
         {"floor", floor.micrometres},
         {"materials", std::vector<double>(ids.ids.begin(), ids.ids.end())}},
        std::nullopt,
        base};
}

bool isEdited(const Layer& layer, StratumPart part) {
    return StoredStratum::of(layer, part).value_or(StoredStratum()).base != layer.asVolume()->volume;
}

std::optional<std::string> storedPendingRecipe(const Document& document) {
    const Attachment* stored = attachmentOf(document, pendingRecipeName);
    return stored && stored->bytes ? std::optional(std::string(textOf(**stored->bytes))) : std::nullopt;
}

void storePendingRecipe(Document& document, const std::optional<std::string>& recipe) {
    document.attachments.erase(pendingRecipeName);
    if (recipe) {
        document.attachments[pendingRecipeName] = {
            worldVersion, {}, Shared(Bytes(recipe->begin(), recipe->end()))};
    }
}

const Layer* worldAround(const Document& document, LayerId layer) {
    const auto isWorld = [](const Layer& any) { return any.asGroup() && attachmentOf(any, worldName); };
    const Layer* found = nullptr;
    for (const Layer* outer : document.pathTo(layer)) {
        found = isWorld(*outer) ? outer : found;
    }
    forEachLayer(document.layers, [&](const Layer& any) { found = !found && isWorld(any) ? &any : found; });
    return found;
}

const Layer* stratumIn(const Layer& group, std::string_view id, StratumPart part) {
    for (const Shared<Layer>& child : std::views::reverse(group.asGroup()->children)) {
        if (const std::optional<StoredStratum> stored = StoredStratum::of(*child, part);
            stored && stored->id == id) {
            return child.get();
        }
    }
    return nullptr;
}

} // namespace tuff
