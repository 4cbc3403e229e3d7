#include "engine/formats/magica/materials.hpp"

#include "engine/core/text.hpp"
#include "engine/edit/colour_reduction.hpp"
#include "engine/formats/fraction.hpp"

#include <ranges>
#include <unordered_map>

namespace tuff::magica {
namespace {

/// MagicaVoxel's usual density of 0.05 makes a cloud that can just be seen through.
constexpr float cloudPerDensity = 4;

/// The file has the index of refraction less 1.
float refractionOf(const Dictionary& material) {
    const float stored = parseNumber<float>(lookUp(material, "_ior")).value_or(Surface().refraction - 1);
    return stored > 0 ? std::min(1 + stored, Surface::highestRefraction) : 1;
}

std::uint32_t keyOf(Rgb colour) {
    return Voxel(1, colour).bits();
}

/// The colours of one surface.
struct Family {
    std::vector<WeightedColour> colours;
    /// How many entries it may have, and what each colour then becomes.
    int share = 1;
    ReducedColours reduced;
};

/// Hands out entries one by one, to the surface with the most colours for those that it has.
void shareEntries(std::map<Surface, Family>& families) {
    const auto need = [](const auto& named) {
        const Family& family = named.second;
        return family.share < std::ssize(family.colours) ? std::sqrt(family.colours.size()) / family.share
                                                         : 0;
    };
    for (std::size_t given = families.size(); given > 0 && given < Palette::size; ++given) {
        ++std::ranges::max_element(families, {}, need)->second.share;
    }
}

/// Each voxel with the colour that it gets, so that no more than 255 looks are left.
Result<std::vector<Voxel>> reducedVoxels(const std::map<std::uint32_t, double>& counts,
                                         const Palette& palette, Warnings& warnings, Progress& progress) {
    std::map<Surface, Family> families;
    std::array<Family*, Palette::size + 1> familyOf{};
    std::vector<Voxel> voxels;
    voxels.reserve(counts.size());
    for (const auto& [bits, count] : counts) {
        const Voxel voxel = voxels.emplace_back(Voxel::fromBits(bits));
        Family*& family = familyOf[voxel.material()];
        family = family ? family : &families[palette.entries[voxel.material()].surface];
        family->colours.push_back({voxel.colour(), count});
    }
    std::size_t looks = 0;
    for (auto& [surface, family] : families) {
        family.colours = distinctColours(std::move(family.colours));
        looks += family.colours.size();
    }
    shareEntries(families);
    for (auto& [surface, family] : families) {
        TUFF_TRY(reduced, ReducedColours::of(family.colours, family.share, progress));
        family.reduced = std::move(reduced);
    }
    if (looks > Palette::size) {
        warnings.push_back(fmt::format("reduced {} to {}", countOf(looks, "colour"), Palette::size));
    }
    std::ranges::transform(voxels, voxels.begin(),
                           [&](Voxel voxel) { return familyOf[voxel.material()]->reduced(voxel); });
    return voxels;
}

/// Gives each look, of which there are at most 255, one entry.
class MaterialEntries {
public:
    explicit MaterialEntries(Palette& palette) : palette_(palette) {}

    void reserve(MaterialId id) { taken_.set(id); }

    /// Takes an entry that has the look already, if there is one.
    void claimEqual(const Surface& surface, Rgb colour, MaterialId preferred) {
        const auto fits = [&](MaterialId id) {
            return palette_.entries[id].colour == colour && palette_.entries[id].surface == surface;
        };
        const auto* const found = std::ranges::find_if(palette_.order, fits);
        if (found != palette_.order.end() && !ids_.contains({surface, keyOf(colour)})) {
            taken_.set(ids_[{surface, keyOf(colour)}] = fits(preferred) ? preferred : *found);
        }
    }

    /// Blank slots go first, and then those that are shown last.
    MaterialId entryFor(const Surface& surface, Rgb colour) {
        MaterialId& id = ids_[{surface, keyOf(colour)}];
        if (id == 0) {
            id = std::ranges::min(palette_.order | std::views::reverse, {}, [&](MaterialId own) {
                return std::pair(taken_.test(own), !palette_.entries[own].blank);
            });
            palette_.entries[id] = {.colour = colour, .surface = surface};
            taken_.set(id);
        }
        return id;
    }

private:
    Palette& palette_;
    std::map<std::pair<Surface, std::uint32_t>, MaterialId> ids_;
    MaterialSet taken_;
};

} // namespace

// Every entry carries every key, so only its type says which of them count.
Surface surfaceOf(const Dictionary& material) {
    const auto number = [&](std::string_view key, float otherwise) {
        return asFraction(parseNumber<float>(lookUp(material, key)).value_or(otherwise));
    };
    const std::string_view type = lookUp(material, "_type");
    const bool blend = type == "_blend";
    const float weight = blend ? 0 : number("_weight", 0);
    Surface surface;
    if (type == "_metal" || blend) {
        surface.metalness = number("_metal", weight);
    }
    if (type == "_glass" || blend) {
        surface.transparency = number("_trans", number("_alpha", weight));
        surface.refraction = refractionOf(material);
    }
    if (type == "_metal" || type == "_glass" || blend) {
        surface.roughness = number("_rough", 0.1F);
    }
    if (type == "_media") {
        surface.cloud = asFraction(cloudPerDensity * number("_d", 0.05F));
    }
    if (type == "_emit") {
        surface.emission = number("_emit", weight);
        const float power = parseNumber<float>(lookUp(material, "_flux")).value_or(0);
        surface.glowPower = Surface::highestGlowPower * asFraction(power / Surface::highestGlowPower);
    }
    return surface;
}

Dictionary materialOf(const Surface& surface) {
    const auto text = [](float value) { return fmt::format("{}", value); };
    if (surface == Surface()) {
        return {{"_type", "_diffuse"}};
    }
    if (surface.emission > 0) {
        return {{"_type", "_emit"},
                {"_emit", text(surface.emission)},
                {"_weight", text(surface.emission)},
                {"_flux", text(surface.glowPower)}};
    }
    if (surface.cloud > 0) {
        return {{"_type", "_media"}, {"_media", "1"}, {"_d", text(surface.cloud / cloudPerDensity)}};
    }
    Dictionary material{{"_type", "_metal"},
                        {"_rough", text(surface.roughness)},
                        {"_metal", text(surface.metalness)},
                        {"_weight", text(surface.metalness)},
                        {"_ior", text(surface.refraction - 1)}};
    if (surface.transparency > 0) {
        material["_type"] = surface.metalness > 0 ? "_blend" : "_glass";
        material["_trans"] = material["_alpha"] = material["_weight"] = text(surface.transparency);
    }
    return material;
}

MaterialId IndexedColours::indexOf(Voxel voxel) const {
    return indices[std::ranges::lower_bound(voxels, voxel.bits()) - voxels.begin()];
}

Result<IndexedColours> indexColours(const std::map<std::uint32_t, double>& counts, const Palette& palette,
                                    Warnings& warnings, Progress& progress) {
    TUFF_TRY(reduced, reducedVoxels(counts, palette, warnings, progress));
    IndexedColours indexed{palette};
    std::ranges::copy(counts | std::views::keys, std::back_inserter(indexed.voxels));

    // Voxels with their own entry's colour choose first. Where there is room, equal entries all stay in use.
    const auto isPlain = [&](Voxel voxel) { return voxel == palette.voxel(voxel.material()); };
    const auto staysPut = [&](Voxel voxel) { return counts.size() <= Palette::size && isPlain(voxel); };
    std::unordered_map<std::uint32_t, MaterialId> ids;
    std::vector<Voxel> choosers;
    for (const bool plain : {true, false}) {
        for (std::size_t i = 0; i < reduced.size(); ++i) {
            if (isPlain(Voxel::fromBits(indexed.voxels[i])) == plain &&
                ids.try_emplace(reduced[i].bits()).second) {
                choosers.push_back(reduced[i]);
            }
        }
    }
    MaterialEntries entries(indexed.palette);
    for (const Voxel voxel : choosers) {
        entries.claimEqual(palette.entries[voxel.material()].surface, voxel.colour(), voxel.material());
        if (staysPut(voxel)) {
            entries.reserve(voxel.material());
        }
    }
    for (const Voxel voxel : choosers) {
        ids[voxel.bits()] = staysPut(voxel)
                                ? voxel.material()
                                : entries.entryFor(palette.entries[voxel.material()].surface, voxel.colour());
    }
    std::ranges::transform(reduced, std::back_inserter(indexed.indices),
                           [&](Voxel voxel) { return ids[voxel.bits()]; });
    return indexed;
}

} // namespace tuff::magica
