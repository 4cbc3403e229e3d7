#include "engine/document/palette_mapping.hpp"

#include "engine/core/oklab.hpp"
#include "engine/core/text.hpp"
#include "engine/document/block_voxels.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/measure.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

MaterialSet materialsOf(const Volume& volume) {
    MaterialSet used;
    for (const Voxel voxel : distinctVoxels(volume)) {
        used.set(voxel.material());
    }
    return used;
}

MaterialSet materialsOf(const Document& document) {
    MaterialSet used = materialsOf(document.covered.voxels);
    forEachLayer(document.layers, [&](const Layer& layer) {
        used |= layer.asVolume() ? materialsOf(layer.asVolume()->volume) : MaterialSet();
    });
    return used;
}

float difference(const Surface& a, const Surface& b) {
    return std::abs(a.roughness - b.roughness) + std::abs(a.metalness - b.metalness) +
           std::abs(a.glowShare() - b.glowShare()) + std::abs(a.transparency - b.transparency);
}

double colourDistance(const PaletteEntry& a, const PaletteEntry& b) {
    return glm::distance(toOklab(a.colour), toOklab(b.colour));
}

/// The entry that can best stand in for `wanted`: one with its surface, which is a liquid if that is. Games
/// know materials by name, so a named one that is not matte needs a namesake. The default entry comes before
/// a near colour.
std::optional<MaterialId> standInFor(const Palette& palette, const PaletteEntry& wanted) {
    const bool needsName = !wanted.name.empty() && wanted.surface != Surface();
    const auto rank = [&](MaterialId id) {
        const PaletteEntry& entry = palette.entries[id];
        const bool namesake = !wanted.name.empty() && entry.name == wanted.name;
        return std::tuple(entry.blank || entry.surface != wanted.surface ||
                              entry.isLiquid() != wanted.isLiquid() || (needsName && !namesake),
                          !namesake, entry.colour != wanted.colour, id != palette.defaultMaterial,
                          colourDistance(entry, wanted));
    };
    const MaterialId best = std::ranges::min(palette.order, {}, rank);
    return std::get<0>(rank(best)) ? std::nullopt : std::optional(best);
}

std::optional<MaterialId> blankSlot(const Palette& palette, const MaterialSet& taken) {
    const auto* const found = std::ranges::find_if(
        palette.order, [&](MaterialId id) { return palette.entries[id].blank && !taken[id]; });
    return found == palette.order.end() ? std::nullopt : std::optional(*found);
}

/// Whether a slot holds nothing of the user's: it is blank, as Tuff ships it, or a repeat of another.
bool isSpare(const Palette& palette, MaterialId id) {
    const PaletteEntry& entry = palette.entries[id];
    return entry.blank || entry == Palette::standard().entries[id] ||
           std::count(palette.entries.begin() + 1, palette.entries.end(), entry) > 1;
}

/// A blank slot, or else a spare one from the end, or else the plain swatch that is most like another.
std::optional<MaterialId> leastMissedSlot(const Palette& palette, const MaterialSet& taken) {
    std::optional<MaterialId> best = blankSlot(palette, taken);
    for (auto id = palette.order.rbegin(); !best && id != palette.order.rend(); ++id) {
        best = !taken[*id] && isSpare(palette, *id) ? std::optional(*id) : std::nullopt;
    }
    if (best) {
        return best;
    }
    std::array<Real3, Palette::size + 1> looks{};
    std::ranges::transform(palette.entries, looks.begin(),
                           [](const PaletteEntry& entry) { return toOklab(entry.colour); });
    const auto worth = [&](MaterialId id) {
        const auto gap = [&](MaterialId other) {
            return other == id ? 2 : glm::distance(looks[id], looks[other]);
        };
        return std::tuple(taken[id] || palette.entries[id].surface != Surface(),
                          !palette.entries[id].name.empty(), gap(std::ranges::min(palette.order, {}, gap)));
    };
    const MaterialId cheapest = std::ranges::min(palette.order, {}, worth);
    return std::get<0>(worth(cheapest)) ? std::nullopt : std::optional(cheapest);
}

/// Returns the id that an entry from another palette gets. `replaced` collects the user's swatches that make
/// way.
MaterialId makeRoomFor(const PaletteEntry& entry, Palette& palette, const MaterialSet& taken,
                       std::vector<std::string>& replaced) {
    const std::optional<MaterialId> standIn = standInFor(palette, entry);
    if (const std::optional<MaterialId> slot =
            standIn ? blankSlot(palette, taken) : leastMissedSlot(palette, taken)) {
        if (!isSpare(palette, *slot)) {
            replaced.push_back(hexColour(palette.entries[*slot].colour));
        }
        palette.entries[*slot] = entry;
        return *slot;
    }
    return standIn.value_or(std::ranges::min(palette.order, {}, [&](MaterialId own) {
        return difference(palette.entries[own].surface, entry.surface);
    }));
}

/// Returns what gives their voxels the document's ids.
std::function<Voxel(Voxel)> adoptMaterials(Document& document, const MaterialSet& wanted,
                                           std::span<const PaletteEntry> theirs, Warnings& warnings) {
    Palette palette = *document.palette;
    std::array<MaterialId, Palette::size + 1> ids{};
    std::vector<int> homeless;
    MaterialSet taken;
    for (int id = 1; id <= Palette::size; ++id) {
        if (!wanted[id]) {
            continue;
        }
        const auto* const equal = std::ranges::find(palette.order, theirs[id],
                                                    [&](MaterialId own) { return palette.entries[own]; });
        if (equal == palette.order.end()) {
            homeless.push_back(id);
        } else {
            taken.set(ids[id] = palette.entries[id] == theirs[id] ? static_cast<MaterialId>(id) : *equal);
        }
    }

    taken |= homeless.empty() ? MaterialSet() : materialsOf(document).set(palette.defaultMaterial);
    // A voxel brings its own colour, so only a new material needs a slot. Those get the blank ones first.
    std::ranges::stable_partition(homeless, [&](int id) { return !standInFor(palette, theirs[id]); });
    std::vector<std::string> replaced;
    for (const int id : homeless) {
        taken.set(ids[id] = makeRoomFor(theirs[id], palette, taken, replaced));
    }
    if (!replaced.empty()) {
        warnings.push_back(fmt::format("put new materials in place of the unused {}, as the palette is full",
                                       joinText(replaced, ", ")));
    }
    if (const auto changed = std::ranges::count_if(
            homeless, [&](int id) { return palette.entries[ids[id]].surface != theirs[id].surface; });
        changed > 0) {
        warnings.push_back(
            fmt::format("gave {} the nearest surface, as the palette is full", countOf(changed, "material")));
    }
    document.palette = Shared(palette);
    return [ids](Voxel voxel) {
        return Voxel(ids[voxel.material()] == 0 ? voxel.material() : ids[voxel.material()], voxel.colour());
    };
}

/// Adds the blocks among some voxels to the document's table, and keeps the others from becoming blocks by
/// chance. `materials` is the result of `adoptMaterials`.
Result<std::function<Voxel(Voxel)>> adoptBlocks(Document& document, const LayerList& layers,
                                                const BlockTable& theirs,
                                                const std::function<Voxel(Voxel)>& materials,
                                                Warnings& warnings) {
    if (theirs.empty() && document.palette->blocks.empty()) {
        return materials;
    }
    const std::map<std::uint32_t, double> values = countVoxels(Document{.layers = layers});
    BlockVoxels voxels(document, warnings);
    std::unordered_map<std::uint32_t, Voxel> adopted;
    for (const auto& [bits, count] : values) {
        if (const MinecraftBlock* block = theirs.find(Voxel::fromBits(bits))) {
            adopted[bits] = voxels.voxelOf(*block, materials(Voxel::fromBits(bits)));
        }
    }
    const int dataVersion = adopted.empty() ? 0 : theirs.dataVersion();
    for (const auto& [bits, count] : values) {
        adopted.emplace(bits, voxels.plainVoxel(materials(Voxel::fromBits(bits))));
    }
    TUFF_CHECK(voxels.finish(dataVersion));
    return [materials, adopted = std::move(adopted)](Voxel voxel) {
        const auto found = adopted.find(voxel.bits());
        return found == adopted.end() ? materials(voxel) : found->second;
    };
}

} // namespace

Status mapLayers(LayerList& layers, const std::function<Voxel(Voxel)>& function, const Progress& progress) {
    const auto change = [&](Volume& volume) {
        return mapVoxels(volume, function, progress).map([&](const Volume& mapped) { volume = mapped; });
    };
    for (Shared<Layer>& shared : layers) {
        Layer layer = *shared;
        TUFF_CHECK(mapLayers(layer.children(), function, progress));
        if (auto* content = std::get_if<VolumeContent>(&layer.content)) {
            TUFF_CHECK(change(content->volume));
        }
        for (auto& named : layer.attachments) {
            std::optional<Volume>& base = named.second.volume;
            TUFF_CHECK(base ? change(*base) : Status());
        }
        shared = Shared(std::move(layer));
    }
    return {};
}

std::map<std::uint32_t, double> countVoxels(const Document& document) {
    std::map<std::uint32_t, double> counts;
    forEachLayer(document.layers, [&](const Layer& layer) {
        if (const VolumeContent* content = layer.asVolume()) {
            countVoxels(content->volume, counts);
        }
    });
    return counts;
}

Result<int> mapAllVoxels(Document& document, const std::function<Voxel(Voxel)>& function, LockedLayers locked,
                         const Progress& progress) {
    const Document before = document;
    int skipped = 0;
    for (const auto& [id, layer] : before.index()) {
        const Volume old = layer->asVolume() ? layer->asVolume()->volume : Volume();
        TUFF_TRY(volume, mapVoxels(old, function, progress));
        if (volume == old) {
            continue;
        }
        if (locked == LockedLayers::Skip && std::ranges::any_of(before.pathTo(id), &Layer::locked)) {
            ++skipped;
        } else {
            document.setVolume(id, volume);
        }
    }
    TUFF_TRY(covered, mapVoxels(document.covered.voxels, function, progress));
    document.covered.voxels = covered;
    return skipped;
}

Result<Volume> adoptVoxels(Document& document, const Volume& voxels, const std::vector<PaletteEntry>& theirs,
                           const BlockTable& theirBlocks, Warnings& warnings, const Progress& progress) {
    TUFF_ASSERT(theirs.size() > Palette::size);
    const auto materials = adoptMaterials(document, materialsOf(voxels), theirs, warnings);
    TUFF_TRY(adopt,
             adoptBlocks(document, Document::withVolume(voxels).layers, theirBlocks, materials, warnings));
    return mapVoxels(voxels, adopt, progress);
}

MaterialId adoptEntry(Document& document, const PaletteEntry& entry, Warnings& warnings) {
    const std::array<PaletteEntry, 2> theirs{PaletteEntry(), entry};
    return adoptMaterials(document, MaterialSet().set(1), theirs, warnings)(Voxel(1, {})).material();
}

Result<LayerList> adoptLayers(Document& document, const Document& other, Warnings& warnings,
                              const Progress& progress) {
    LayerList layers = other.layers;
    const auto materials = adoptMaterials(document, materialsOf(other), other.palette->entries, warnings);
    TUFF_TRY(adopt, adoptBlocks(document, layers, other.palette->blocks, materials, warnings));
    TUFF_CHECK(mapLayers(layers, adopt, progress));
    return layers;
}

MaterialId SurfaceEntries::materialFor(const PaletteEntry& entry) {
    const int next = Palette::size + 1 - static_cast<int>(ids_.size());
    const auto [known, isNew] = ids_.try_emplace(entry.surface, palette_.defaultMaterial);
    if (isNew && next > palette_.defaultMaterial) {
        known->second = static_cast<MaterialId>(next);
        palette_.entries[next] = entry;
    } else if (isNew) {
        ++leftOut_;
    }
    return known->second;
}

Shared<Palette> SurfaceEntries::finish(Warnings& warnings) const {
    if (leftOut_ > 0) {
        warnings.push_back(
            fmt::format("made {} matte, as the palette is full", countOf(leftOut_, "material")));
    }
    return Shared(palette_);
}

} // namespace tuff
