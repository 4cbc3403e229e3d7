#include "engine/blocks/build_items.hpp"

#include "engine/blocks/catalogue.hpp"
#include "engine/blocks/editions.hpp"
#include "engine/core/text.hpp"

namespace tuff {
namespace {

/// A torch or a sign on a wall is the same item as one that stands.
std::string itemNameOf(std::string name) {
    constexpr std::string_view wall = "wall_";
    if (const std::size_t at = name.find(wall);
        at != std::string::npos && name.find(':') == std::string::npos) {
        name.erase(at, wall.size());
    }
    return name == "redstone_wire" ? "redstone" : name;
}

int itemsPerBlock(const BlockState& state, const BlockKind& kind) {
    const bool flows = kind.shape == BlockShape::Liquid && state.number("level") != 0;
    if (state.value("half") == "upper" || state.value("part") == "head" || state.name == "piston_head" ||
        flows) {
        return 0;
    }
    return state.value("type") == "double" ? 2 : 1;
}

int stackSizeOf(const std::string& name, const BlockKind& kind) {
    if (name.ends_with("_bed") || name.ends_with("shulker_box") || kind.shape == BlockShape::Liquid) {
        return 1;
    }
    return name.ends_with("sign") || name.ends_with("_banner") ? 16 : 64;
}

} // namespace

std::string BuildItem::stacks() const {
    const std::uint64_t whole = stackSize > 1 ? count / stackSize : 0;
    if (whole == 0) {
        return groupDigits(count);
    }
    return countOf(whole, "stack") + (count % stackSize == 0 ? "" : fmt::format(" + {}", count % stackSize));
}

std::vector<BuildItem> itemsOfBuild(const std::map<std::uint32_t, double>& voxels, const BlockTable& table) {
    std::map<std::string, BuildItem> byName;
    for (const auto& [bits, count] : voxels) {
        const MinecraftBlock* block = table.find(Voxel::fromBits(bits));
        if (!block) {
            continue;
        }
        const BlockState state = asJava(BlockState::parse(block->state).value());
        const BlockKind kind = kindOf(state);
        const std::string name = itemNameOf(state.name);
        if (const int each = itemsPerBlock(state, kind); each > 0) {
            BuildItem& item =
                byName.try_emplace(name, BuildItem{name, 0, stackSizeOf(name, kind), kind.colour})
                    .first->second;
            item.count += static_cast<std::uint64_t>(std::min(count, 1e15)) * each;
        }
    }
    std::vector<BuildItem> items(byName.size());
    std::ranges::transform(byName, items.begin(), [](const auto& named) { return named.second; });
    std::ranges::stable_sort(items, std::greater(), &BuildItem::count);
    return items;
}

} // namespace tuff
