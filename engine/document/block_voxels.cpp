#include "engine/document/block_voxels.hpp"

#include "engine/blocks/editions.hpp"
#include "engine/blocks/turning.hpp"
#include "engine/core/text.hpp"
#include "engine/document/flatten.hpp"
#include "engine/document/palette_mapping.hpp"
#include "engine/volume/measure.hpp"

namespace tuff {
namespace {

/// Room is kept for blocks without data, which matter more.
constexpr std::size_t mostEntriesWithData = BlockTable::mostEntries / 4 * 3;

/// None is matte, so each gets an entry of its own, and no swatch that a user paints with is a block by
/// chance.
PaletteEntry entryOfBlocks(BlockMaterial material) {
    static const std::array<PaletteEntry, blockMaterialNames.size()> entries{
        {{"Block", {150, 140, 130}, {.roughness = 0.9F}},
         {"Metal", {200, 200, 205}, {.roughness = 0.4F, .metalness = 0.6F}},
         {"Glass", {200, 225, 230}, {.roughness = 0, .transparency = 0.65F}},
         {"Ice", {176, 216, 240}, {.roughness = 0.2F, .transparency = 0.25F, .refraction = 1.31F}},
         {"Water", {40, 130, 150}, {.roughness = 0.1F, .transparency = 0.45F, .refraction = 1.33F}},
         {"Lava", {255, 96, 16}, {.emission = 1, .glowPower = 1}},
         {"Lamp", {255, 200, 64}, {.emission = 1, .glowPower = 1}},
         {"Barrier", {230, 230, 230}, {.transparency = 0.95F, .refraction = 1, .absorption = 0}}}};
    return entries[static_cast<int>(material)];
}

/// The shades of a voxel in order of growing distance: the number's bits go to the three channels in turn.
/// Nothing if that one lies outside sRGB.
std::optional<Voxel> shadeOf(Voxel look, std::uint32_t number) {
    Int3 steps(0);
    for (int bit = 0; number >> bit != 0; ++bit) {
        steps[bit % 3] |= static_cast<int>(number >> bit & 1) << bit / 3;
    }
    const Rgb own = look.colour();
    const Int3 colour = Int3(own.r, own.g, own.b) + (steps + 1) / 2 * (steps % 2 * 2 - 1);
    const glm::vec<3, std::uint8_t> bytes(colour);
    return Int3(bytes) == colour ? std::optional(Voxel(look.material(), {bytes.x, bytes.y, bytes.z}))
                                 : std::nullopt;
}

} // namespace

std::optional<Voxel> BlockVoxels::find(const MinecraftBlock& block) const {
    const auto found = added_.find(block);
    return found == added_.end() ? table_.find(block) : found->second;
}

bool BlockVoxels::isTaken(Voxel voxel) {
    if (!inUse_) {
        std::unordered_set<std::uint32_t>& values = inUse_.emplace();
        forEachLayer(document_.layers, [&](const Layer& layer) {
            for (const Voxel own : distinctVoxels(layer.asVolume() ? layer.asVolume()->volume : Volume())) {
                values.insert(own.bits());
            }
        });
    }
    return table_.find(voxel) || addedValues_.contains(voxel.bits()) || inUse_->contains(voxel.bits()) ||
           voxel == document_.palette->voxel(voxel.material());
}

Voxel BlockVoxels::add(const MinecraftBlock& block, Voxel look) {
    std::uint32_t& number = tried_[look.bits()];
    for (;; ++number) {
        if (const std::optional<Voxel> shade = shadeOf(look, number); shade && !isTaken(*shade)) {
            addedValues_.insert(shade->bits());
            return added_[block] = *shade;
        }
    }
}

Voxel BlockVoxels::voxelOf(const MinecraftBlock& block, std::optional<Voxel> look) {
    if (const std::optional<Voxel> known = find(block)) {
        return *known;
    }
    const BlockState state = BlockState::parse(block.state).value();
    const std::vector<BlockState> turns = turnsOf(state);
    const std::size_t needed = table_.entries().size() + added_.size() + 1 + turns.size();
    if (block.data && needed > mostEntriesWithData) {
        ++droppedData_;
        return voxelOf({block.state}, look);
    }
    const BlockKind kind = kindOf(asJava(state));
    const Voxel wanted = look ? *look : Voxel(materialOf(kind.material), kind.colour);
    if (needed > BlockTable::mostEntries) {
        full_ = true;
        return wanted;
    }
    const Voxel voxel = add(block, wanted);
    for (const BlockState& turn : turns) {
        if (const MinecraftBlock turned{turn.text(), block.data}; !find(turned)) {
            add(turned, wanted);
        }
    }
    return voxel;
}

Voxel BlockVoxels::plainVoxel(Voxel look) {
    for (std::uint32_t number = 0;; ++number) {
        const std::optional<Voxel> shade = shadeOf(look, number);
        if (shade && !table_.find(*shade) && !addedValues_.contains(shade->bits())) {
            return *shade;
        }
    }
}

MaterialId BlockVoxels::materialOf(BlockMaterial material) {
    MaterialId& id = materials_[material];
    if (id == 0) {
        // An entry of that name stays in use when the user has changed its surface.
        const PaletteEntry wanted = entryOfBlocks(material);
        const Shared<Palette> palette = document_.palette;
        const auto* const named = std::ranges::find_if(palette->order, [&](MaterialId own) {
            const PaletteEntry& entry = palette->entries[own];
            return !entry.blank && entry.name == wanted.name && entry.surface != Surface();
        });
        id = named == palette->order.end() ? adoptEntry(document_, wanted, warnings_) : *named;
    }
    return id;
}

Status BlockVoxels::finish(int dataVersion) {
    if (full_) {
        return fail("the model would have more than {} kinds of block, with their turns",
                    groupDigits(BlockTable::mostEntries));
    }
    if (droppedData_ > 0) {
        warnings_.push_back(fmt::format("left out the contents of {}, as a document holds no more",
                                        countOf(std::exchange(droppedData_, 0), "block")));
    }
    // The game brings old names and items up to date, and lets newer ones pass, so the oldest version counts.
    const int own = table_.dataVersion();
    const int version = own == 0 || dataVersion == 0 ? own + dataVersion : std::min(own, dataVersion);
    const auto hasData = [](const auto& entry) { return entry.second.data != nullptr; };
    const auto addsData = [](const auto& entry) { return entry.first.data != nullptr; };
    if ((own > version && std::ranges::any_of(table_.entries(), hasData)) ||
        (dataVersion > version && std::ranges::any_of(added_, addsData))) {
        warnings_.emplace_back("mixed blocks from two versions of Minecraft, so the game may lose the later "
                               "one's signs and items; paste the builds apart to be sure");
    }
    if (!added_.empty() || version != own) {
        BlockTable::Entries entries = table_.entries();
        for (const auto& [block, voxel] : std::exchange(added_, {})) {
            entries.emplace(voxel.bits(), block);
        }
        Palette palette = *document_.palette;
        palette.blocks = table_ = BlockTable(std::move(entries), version);
        document_.palette = Shared(std::move(palette));
    }
    return {};
}

Result<std::vector<BuildItem>> itemsOfDocument(const Document& document, Progress& progress) {
    TUFF_TRY(flat, document.palette->blocks.empty() ? FlatModel() : flatten(document, progress));
    std::map<std::uint32_t, double> counts;
    countVoxels(flat.volume, counts);
    return itemsOfBuild(counts, document.palette->blocks);
}

} // namespace tuff
