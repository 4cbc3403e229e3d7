#include "engine/operations/builtin/colouring/palette_replacement.hpp"

#include "engine/core/text.hpp"
#include "engine/document/palette_mapping.hpp"
#include "engine/edit/nearest_colour.hpp"
#include "engine/generate/play/player.hpp"
#include "engine/generate/world/stored_world.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/measure.hpp"

#include <numeric>

namespace tuff {
namespace {

using NewEntries = std::vector<NewPaletteEntry>;

/// "Moss" for "Moss 3", and nothing for a name without a number.
std::string_view rampOf(std::string_view name) {
    const std::size_t space = name.rfind(' ');
    return space != std::string_view::npos && parseNumber<int>(name.substr(space + 1)) ? name.substr(0, space)
                                                                                       : std::string_view();
}

bool onlyLabelsAColour(const PaletteEntry& entry, const Palette& palette) {
    constexpr int shortestRamp = 5;
    const auto isStandard = [&](const PaletteEntry& standard) {
        return standard.name == entry.name && standard.colour == entry.colour;
    };
    const std::string_view ramp = rampOf(entry.name);
    const auto inRamp = [&](const PaletteEntry& other) { return rampOf(other.name) == ramp; };
    return entry.name.empty() || parseHexColour(entry.name) == entry.colour ||
           std::ranges::any_of(Palette::standard().entries, isStandard) ||
           (!ramp.empty() && std::ranges::count_if(palette.entries, inRamp) >= shortestRamp);
}

bool isContinued(const NewEntries& entries, MaterialId id) {
    return std::ranges::count(entries, id, &NewPaletteEntry::continues) > 0;
}

/// The first entry has the id 1.
Palette paletteOfEntries(const NewEntries& entries) {
    Palette palette;
    std::iota(palette.order.begin(), palette.order.end(), MaterialId{1});
    std::fill(palette.entries.begin() + 1, palette.entries.end(),
              PaletteEntry{.colour = {0x80, 0x80, 0x80}, .blank = true});
    std::ranges::transform(entries, palette.entries.begin() + 1, &NewPaletteEntry::entry);
    return palette;
}

/// The new ids that no voxel may take for their colour alone, lest stone turn into water.
MaterialSet reservedIds(const NewEntries& entries, const MaterialRoles& roles) {
    MaterialSet reserved = paletteOfEntries(entries).liquidMaterials();
    for (std::size_t i = 0; i < entries.size(); ++i) {
        reserved[i + 1] = reserved[i + 1] || roles.named[entries[i].continues];
    }
    return reserved;
}

/// The old entries without which voxels would lose a name or a surface.
NewEntries neededEntries(const NewEntries& entries, const Palette& old, const MaterialRoles& roles) {
    const MaterialSet reserved = reservedIds(entries, roles);
    std::vector<Surface> surfaces;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (!reserved[i + 1]) {
            surfaces.push_back(entries[i].entry.surface);
        }
    }
    NewEntries needed;
    for (const MaterialId id : old.order) {
        const Surface& surface = old.entries[id].surface;
        if (!roles.used[id] || isContinued(entries, id)) {
            continue;
        }
        if (roles.named[id]) {
            needed.push_back({old.entries[id], id});
        } else if (std::ranges::count(surfaces, surface) == 0) {
            needed.push_back({old.entries[id], id});
            surfaces.push_back(surface);
        }
    }
    return needed;
}

/// Drops entries from the end to make room.
void addNeededEntries(NewEntries& entries, const Palette& old, const MaterialRoles& roles,
                      Warnings& warnings) {
    const std::size_t offered = entries.size();
    NewEntries needed;
    do {
        entries.resize(std::min(entries.size(), Palette::size - needed.size()));
        needed = neededEntries(entries, old, roles);
    } while (entries.size() + needed.size() > Palette::size);
    if (entries.size() < offered) {
        warnings.push_back(fmt::format("kept only the first {} of {} colours", entries.size(), offered));
    }
    entries.insert(entries.end(), needed.begin(), needed.end());
}

void addSpareEntries(NewEntries& entries, const Palette& old, const MaterialSet& spare, Warnings& warnings) {
    constexpr std::size_t mostListed = 8;
    std::vector<std::string> leftOut;
    for (const MaterialId id : old.order) {
        const PaletteEntry& entry = old.entries[id];
        if (!spare[id] || isContinued(entries, id)) {
            continue;
        }
        if (entries.size() < Palette::size) {
            entries.push_back({entry, id});
        } else {
            leftOut.push_back(entry.name.empty() ? fmt::format("entry {}", id)
                                                 : fmt::format("\"{}\"", entry.name));
        }
    }
    if (const std::size_t count = leftOut.size(); count > 0) {
        leftOut.resize(std::min(count, mostListed));
        warnings.push_back(fmt::format("left out {}, as the palette is full: {}{}",
                                       countOf(count, "material"), joinText(leftOut, ", "),
                                       count > mostListed ? ", ..." : ""));
    }
}

/// The entries among which a voxel of that surface chooses by its colour. The first `filled` are not blank.
MaterialSet standInsFor(const Surface& surface, const Palette& palette, std::size_t filled,
                        const MaterialSet& reserved) {
    const auto drawbacks = [&](MaterialId id) {
        return std::tuple(id > filled, reserved[id], palette.entries[id].surface != surface);
    };
    const auto fewest = drawbacks(std::ranges::min(palette.order, {}, drawbacks));
    MaterialSet best;
    for (const MaterialId id : palette.order) {
        best[id] = drawbacks(id) == fewest;
    }
    return best;
}

/// By old id. It is 0 for a material that no entry continues.
using Successors = std::array<MaterialId, Palette::size + 1>;

/// A smooth world tells its liquids from its ground by the ids that its strata store.
void renumberStrata(Document& document, const Successors& successors) {
    const Document before = document;
    for (const auto& [id, layer] : before.index()) {
        if (std::optional<StoredStratum> stored = StoredStratum::of(*layer)) {
            const MaterialId rock = successors[stored->ids.ids[static_cast<int>(FieldMaterial::Rock)]];
            const MaterialId otherwise = rock == 0 ? document.palette->defaultMaterial : rock;
            for (MaterialId& material : stored->ids.ids) {
                material = successors[material] == 0 ? otherwise : successors[material];
            }
            document.changeLayer(id, [&](Layer& own) { stored->attachTo(own); });
        }
    }
}

} // namespace

MaterialRoles MaterialRoles::of(const Document& document) {
    const Palette& palette = *document.palette;
    MaterialRoles roles;
    const auto note = [&](const Volume& volume) {
        for (const Voxel voxel : distinctVoxels(volume)) {
            roles.used.set(voxel.material());
        }
    };
    note(document.covered.voxels);
    forEachLayer(document.layers,
                 [&](const Layer& layer) { note(layer.asVolume() ? layer.asVolume()->volume : Volume()); });
    roles.named = palette.liquidMaterials() & roles.used;
    for (const MaterialId id : palette.order) {
        const PaletteEntry& entry = palette.entries[id];
        roles.named[id] = roles.named[id] || !onlyLabelsAColour(entry, palette);
        roles.authored[id] = roles.named[id] || entry.surface != Surface() || entry.liquid.has_value();
    }
    return roles;
}

NewEntries matchedEntries(std::span<const PaletteEntry> loaded, const Palette& old,
                          const MaterialSet& authored) {
    NewEntries entries;
    std::ranges::transform(loaded, std::back_inserter(entries),
                           [](const PaletteEntry& entry) { return NewPaletteEntry{entry}; });
    MaterialSet taken;
    std::vector<bool> matched(entries.size());
    const auto match = [&](const auto& alike) {
        for (std::size_t i = 0; i < entries.size(); ++i) {
            const auto* const found = std::ranges::find_if(old.order, [&](MaterialId id) {
                const PaletteEntry& own = old.entries[id];
                return !matched[i] && !taken[id] && !own.blank && alike(loaded[i], id) &&
                       (loaded[i].surface == Surface() || loaded[i].surface == own.surface);
            });
            if (found == old.order.end()) {
                continue;
            }
            matched[i] = true;
            taken.set(*found);
            if (const PaletteEntry& own = old.entries[*found]; authored[*found]) {
                entries[i] = {{own.name, loaded[i].colour, own.surface, false, own.liquid}, *found};
            }
        }
    };
    // Plain entries take part at first, so that a matte black does not turn into the black glass beside it.
    match([&](const PaletteEntry& entry, MaterialId id) {
        return entry.colour == old.entries[id].colour &&
               (entry.name.empty() || entry.name == old.entries[id].name);
    });
    match([&](const PaletteEntry& entry, MaterialId id) {
        return authored[id] && !entry.name.empty() && entry.name == old.entries[id].name;
    });
    return entries;
}

Status installPalette(Document& document, NewEntries entries, const MaterialRoles& roles,
                      const MaterialSet& spare, Warnings& warnings, const Progress& progress) {
    const Shared<Palette> old = document.palette;
    addNeededEntries(entries, *old, roles, warnings);
    addSpareEntries(entries, *old, spare, warnings);

    const MaterialSet reserved = reservedIds(entries, roles);
    Palette palette = paletteOfEntries(entries);
    palette.defaultMaterial = std::ranges::min(palette.order, {}, [&](MaterialId id) {
        return std::pair(palette.entries[id].surface != Surface(), reserved[id]);
    });

    Successors successors{};
    for (std::size_t id = 1; id <= entries.size(); ++id) {
        successors[entries[id - 1].continues] = static_cast<MaterialId>(id);
    }
    std::array<std::optional<NearestColour>, Palette::size + 1> choices;
    const auto remap = [&](Voxel voxel) {
        const MaterialId own = voxel.material();
        if (successors[own] != 0) {
            return Voxel(successors[own], voxel.colour());
        }
        std::optional<NearestColour>& choice = choices[own];
        if (!choice) {
            choice.emplace(palette,
                           standInsFor(old->entries[own].surface, palette, entries.size(), reserved));
        }
        return Voxel(choice->entryFor(voxel.colour()), voxel.colour());
    };
    BlockTable::Entries blocks;
    for (const auto& [bits, block] : old->blocks.entries()) {
        if (const Voxel voxel = Voxel::fromBits(bits); roles.used[voxel.material()]) {
            blocks.emplace(remap(voxel).bits(), block);
        }
    }
    palette.blocks = BlockTable(std::move(blocks), old->blocks.dataVersion());
    document.palette = Shared(palette);
    TUFF_CHECK(mapLayers(document.layers, remap, progress));
    TUFF_TRY(covered, mapVoxels(document.covered.voxels, remap, progress));
    document.covered.voxels = covered;
    renumberStrata(document, successors);
    return {};
}

} // namespace tuff
