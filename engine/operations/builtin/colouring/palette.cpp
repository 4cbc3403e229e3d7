#include "engine/core/oklab.hpp"
#include "engine/core/text.hpp"
#include "engine/document/palette_mapping.hpp"
#include "engine/edit/colour_reduction.hpp"
#include "engine/operations/builtin/builtin.hpp"
#include "engine/operations/builtin/colouring/palette_replacement.hpp"
#include "engine/parameters/forms.hpp"

#include <glm/geometric.hpp>

#include <numbers>
#include <set>
#include <unordered_set>

namespace tuff {
namespace {

struct EntryParameters {
    int entry = 1;
    std::optional<std::string> name;
    std::optional<Rgb> colour;
    std::optional<double> roughness;
    std::optional<double> metalness;
    std::optional<double> emission;
    std::optional<double> glowPower;
    std::optional<double> transparency;
    std::optional<double> refraction;
    std::optional<double> absorption;
    std::optional<double> cloud;
    std::optional<bool> liquid;
};

Status runSetEntry(OperationContext& context, const EntryParameters& parameters) {
    const auto id = static_cast<MaterialId>(parameters.entry);
    Palette palette = *context.document.palette;
    const Voxel before = palette.voxel(id);

    PaletteEntry& entry = palette.entries[id];
    entry.name = cleanText(parameters.name.value_or(entry.name));
    entry.colour = parameters.colour.value_or(entry.colour);
    entry.blank = false;
    const auto change = [](float& value, std::optional<double> given) {
        value = static_cast<float>(given.value_or(value));
    };
    change(entry.surface.roughness, parameters.roughness);
    change(entry.surface.metalness, parameters.metalness);
    change(entry.surface.emission, parameters.emission);
    change(entry.surface.transparency, parameters.transparency);
    change(entry.surface.glowPower, parameters.glowPower);
    change(entry.surface.refraction, parameters.refraction);
    change(entry.surface.absorption, parameters.absorption);
    change(entry.surface.cloud, parameters.cloud);
    entry.setLiquid(parameters.liquid.value_or(entry.isLiquid()));
    context.document.palette = Shared(palette);

    if (const Voxel after = palette.voxel(id); after != before) {
        TUFF_CHECK(mapAllVoxels(
            context.document, [=](Voxel voxel) { return voxel == before ? after : voxel; },
            LockedLayers::Change, context.progress));
    }
    return {};
}

struct RampParameters {
    int entry = 1;
    int count = 8;
    Rgb colour;
    Rgb secondColour;
};

Status runRamp(OperationContext& context, const RampParameters& ramp) {
    Palette palette = *context.document.palette;
    const auto first = std::ranges::find(palette.order, ramp.entry) - palette.order.begin();
    if (first + ramp.count > Palette::size) {
        return fail("there is room for only {} from that entry on", countOf(Palette::size - first, "colour"));
    }
    for (int i = 0; i < ramp.count; ++i) {
        PaletteEntry& entry = palette.entries[palette.order[first + i]];
        entry = {.colour = fromOklab(
                     glm::mix(toOklab(ramp.colour), toOklab(ramp.secondColour), i / (ramp.count - 1.0))),
                 .surface = entry.surface};
    }
    context.document.palette = Shared(palette);
    return {};
}

/// Greys first, then twelve bands of hue, each from dark to light.
std::pair<double, double> hueOrder(Rgb colour) {
    const Real3 lab = toOklab(colour);
    const double turns = std::atan2(-lab.z, -lab.y) / (2 * std::numbers::pi) + 0.5;
    return {std::hypot(lab.y, lab.z) < 0.02 ? -1 : std::floor(turns * 12), lab.x};
}

enum class SortKey { Hue, Lightness, Use, Number };

struct SortParameters {
    SortKey by = SortKey::Hue;
};

Status runSort(OperationContext& context, const SortParameters& given) {
    std::array<double, Palette::size + 1> uses{};
    for (const auto& [bits, count] :
         given.by == SortKey::Use ? countVoxels(context.document) : std::map<std::uint32_t, double>()) {
        uses[Voxel::fromBits(bits).material()] += count;
    }
    Palette palette = *context.document.palette;
    std::ranges::stable_sort(palette.order, {}, [&](MaterialId id) {
        const auto hue = hueOrder(palette.entries[id].colour);
        const std::array<std::pair<double, double>, 4> keys{hue, {hue.second, 0}, {-uses[id], 0}, {id, 0}};
        return std::pair(palette.entries[id].blank, keys[static_cast<int>(given.by)]);
    });
    context.document.palette = Shared(palette);
    return {};
}

Status recolourUnlocked(OperationContext& context, const std::function<Voxel(Voxel)>& function) {
    TUFF_TRY(skipped, mapAllVoxels(context.document, function, LockedLayers::Skip, context.progress));
    if (skipped > 0) {
        context.warnings.push_back(
            fmt::format("left the colours of {} as they were", countOf(skipped, "locked layer")));
    }
    return {};
}

std::vector<WeightedColour> coloursOf(const std::map<std::uint32_t, double>& voxels) {
    std::vector<WeightedColour> colours;
    colours.reserve(voxels.size());
    for (const auto& [bits, weight] : voxels) {
        colours.push_back({Voxel::fromBits(bits).colour(), weight});
    }
    return distinctColours(std::move(colours));
}

struct NewPaletteParameters {
    int count = 16;
    bool keepUnused = true;
};

/// An entry for each named material in use, and one for each other pair of a reduced colour and a surface.
std::vector<NewPaletteEntry> entriesOfModel(const std::map<std::uint32_t, double>& voxels,
                                            const ReducedColours& colours, const Palette& old,
                                            const MaterialRoles& roles) {
    std::vector<NewPaletteEntry> entries;
    for (const MaterialId id : old.order) {
        if (roles.named[id] && roles.used[id]) {
            entries.push_back({old.entries[id], id});
        }
    }
    std::set<std::pair<std::uint32_t, Surface>> seen;
    std::unordered_set<std::uint32_t> listed;
    for (const auto& [bits, weight] : voxels) {
        const Voxel voxel = colours(Voxel::fromBits(bits));
        if (!listed.insert(voxel.bits()).second) {
            continue;
        }
        const PaletteEntry& own = old.entries[voxel.material()];
        const bool named = roles.named[voxel.material()];
        // The further shades of a named material are listed as plain colours, so that it stays one entry.
        const Surface surface = named ? Surface() : own.surface;
        if (!(named && own.colour == voxel.colour()) &&
            seen.emplace(voxel.bits() & 0xFFFFFF, surface).second) {
            entries.push_back({{own.colour == voxel.colour() ? own.name : "", voxel.colour(), surface}});
        }
    }
    std::ranges::stable_sort(entries, {},
                             [](const NewPaletteEntry& made) { return hueOrder(made.entry.colour); });
    return entries;
}

Result<std::map<std::uint32_t, double>> voxelsWithColours(const Document& document) {
    std::map<std::uint32_t, double> voxels = countVoxels(document);
    if (voxels.empty()) {
        return fail("there are no voxels to take colours from");
    }
    return voxels;
}

Status runExtract(OperationContext& context, const NewPaletteParameters& given) {
    TUFF_TRY(voxels, voxelsWithColours(context.document));
    const MaterialRoles roles = MaterialRoles::of(context.document);
    const MaterialSet spare = given.keepUnused ? roles.authored & ~roles.used : MaterialSet();
    // Colours that are too many to list exactly leave up to half of the palette to the spare entries.
    const int room = Palette::size - std::min(static_cast<int>(spare.count()), Palette::size / 2);
    const std::vector<WeightedColour> distinct = coloursOf(voxels);
    for (int count = Palette::size;;) {
        TUFF_TRY(colours, ReducedColours::of(distinct, count, context.progress));
        std::vector<NewPaletteEntry> entries =
            entriesOfModel(voxels, colours, *context.document.palette, roles);
        const int excess = static_cast<int>(entries.size()) - room;
        if (excess <= 0 || count == 1 || distinct.size() <= Palette::size) {
            return installPalette(context.document, std::move(entries), roles, spare, context.warnings,
                                  context.progress);
        }
        count = std::max(count - excess, count / 2);
    }
}

/// Gives each entry in `materials` the reduced colour of its own, or else of its commonest voxel.
Palette withReducedEntries(Palette palette, const MaterialSet& materials,
                           const std::map<std::uint32_t, double>& voxels, const ReducedColours& colours) {
    const Palette old = palette;
    std::array<double, Palette::size + 1> most{};
    for (const auto& [bits, count] : voxels) {
        const Voxel voxel = Voxel::fromBits(bits);
        const MaterialId id = voxel.material();
        if (const double weight = voxel == old.voxel(id) ? HUGE_VAL : count;
            materials[id] && weight > most[id]) {
            most[id] = weight;
            palette.entries[id].colour = colours(voxel).colour();
        }
    }
    return palette;
}

Status runReduce(OperationContext& context, const NewPaletteParameters& given) {
    TUFF_TRY(voxels, voxelsWithColours(context.document));
    TUFF_TRY(colours, ReducedColours::of(coloursOf(voxels), given.count, context.progress));
    const MaterialRoles roles = MaterialRoles::of(context.document);
    const Palette reduced = withReducedEntries(*context.document.palette, roles.named, voxels, colours);
    TUFF_CHECK(recolourUnlocked(context, std::cref(colours)));
    return installPalette(context.document, entriesOfModel(voxels, colours, reduced, roles), roles,
                          given.keepUnused ? roles.authored & ~roles.used : MaterialSet(), context.warnings,
                          context.progress);
}

Status runLoadPalette(OperationContext& context, const NewPaletteParameters& given) {
    const MaterialRoles roles = MaterialRoles::of(context.document);
    const MaterialSet kept = given.keepUnused ? roles.authored : roles.authored & roles.used;
    return installPalette(context.document,
                          matchedEntries(context.input.entries, *context.document.palette, kept), roles, kept,
                          context.warnings, context.progress);
}

struct ReplaceParameters {
    Rgb colour;
    Rgb secondColour;
    double tolerance = 0;
};

Status runReplace(OperationContext& context, const ReplaceParameters& given) {
    const Real3 wanted = toOklab(given.colour);
    return recolourUnlocked(context, [&](Voxel voxel) {
        const bool matches =
            voxel.colour() == given.colour ||
            (given.tolerance > 0 && glm::distance(toOklab(voxel.colour()), wanted) <= given.tolerance);
        return matches ? Voxel(voxel.material(), given.secondColour) : voxel;
    });
}

} // namespace

void addPaletteOperations(OperationRegistry& registry) {
    const Parameter entry{
        .name = "entry", .help = "The entry's number", .minimum = 1, .maximum = 255, .required = true};
    registry.add(defineOperation(
        {"set-palette-entry", "Edit palette entry",
         "Changes a palette entry. Voxels that have its material and its old colour take the new colour.",
         Target::Document},
        ParameterTable<EntryParameters>()
            .add(&EntryParameters::entry, entry)
            .add(&EntryParameters::name, {.name = "name", .help = "The entry's name"})
            .add(&EntryParameters::colour, {.name = "colour", .help = "The entry's colour"})
            .add(&EntryParameters::roughness, shareParameter("roughness", "0 is polished and 1 is matte"))
            .add(&EntryParameters::metalness,
                 labelled("Metal", shareParameter("metalness", "How much of a metal it is")))
            .add(&EntryParameters::emission,
                 labelled("Glow", shareParameter("emission", "How brightly it glows")))
            .add(&EntryParameters::glowPower, {.name = "glow_power",
                                               .help = "Each step doubles the glow",
                                               .minimum = 0,
                                               .maximum = Surface::highestGlowPower,
                                               .label = "Power"})
            .add(&EntryParameters::transparency,
                 labelled("Glass", shareParameter("transparency", "0 is opaque and 1 is clear glass")))
            .add(&EntryParameters::refraction,
                 {.name = "refraction",
                  .help = "In a render, how strongly glass bends light: 1.33 for water, 1.5 for glass",
                  .minimum = 1,
                  .maximum = Surface::highestRefraction,
                  .showsWhen = whileOn("transparency")})
            .add(&EntryParameters::absorption,
                 shownWhen(whileOn("transparency"),
                           shareParameter("absorption",
                                          "In a render, how quickly glass takes on its colour with depth")))
            .add(&EntryParameters::cloud,
                 shareParameter("cloud", "Above 0 it is rendered as a cloud or smoke of this density"))
            .add(
                &EntryParameters::liquid,
                {.name = "liquid",
                 .help = "A player passes through it. Entries named Water or Lava are liquid by themselves"}),
        runSetEntry));
    registry.add(
        defineOperation({"palette-ramp", "Make ramp",
                         "Overwrites the chosen entry and those after it with even steps between two "
                         "colours. Voxels keep their colours.",
                         Target::Document},
                        ParameterTable<RampParameters>()
                            .add(&RampParameters::entry, entry)
                            .add(&RampParameters::count, {.name = "count",
                                                          .help = "How many entries",
                                                          .minimum = 2,
                                                          .maximum = 255,
                                                          .sliderMaximum = 30})
                            .add(&RampParameters::colour, required("colour", "The first colour"))
                            .add(&RampParameters::secondColour, required("second_colour", "The last colour")),
                        runRamp));
    registry.add(defineOperation(
        {"sort-palette", "Sort palette", "Changes the order in which entries are shown. Their numbers stay.",
         Target::Document},
        ParameterTable<SortParameters>().add(
            &SortParameters::by,
            {.name = "by", .help = "What to sort by", .choices = {"hue", "lightness", "use", "number"}}),
        runSort));
    const Parameter keepUnused{.name = "keep_unused",
                               .help = "Keep unused entries that were given a name, metal, glow or glass"};
    registry.add(defineOperation(
        {"extract-palette", "Extract palette",
         "Makes the palette from the model's colours. Voxels keep their colours, surfaces and named "
         "materials.",
         Target::Document},
        ParameterTable<NewPaletteParameters>().add(&NewPaletteParameters::keepUnused, keepUnused),
        runExtract));
    registry.add(defineOperation(
        {"reduce-colours", "Reduce colours",
         "Recolours all layers with the few colours that look closest, and makes those the palette. Voxels "
         "keep their surfaces and named materials.",
         Target::Document},
        ParameterTable<NewPaletteParameters>()
            .add(&NewPaletteParameters::count,
                 {.name = "count", .help = "The most colours to keep", .minimum = 1, .maximum = 255})
            .add(&NewPaletteParameters::keepUnused, keepUnused),
        runReduce));
    registry.add(defineOperation(
        {"replace-colour", "Replace colour",
         "Replaces one colour by a second in all layers. The palette stays as it is.", Target::Document},
        ParameterTable<ReplaceParameters>()
            .add(&ReplaceParameters::colour, required("colour", "The colour to look for"))
            .add(&ReplaceParameters::secondColour, required("second_colour", "The colour that replaces it"))
            .add(&ReplaceParameters::tolerance,
                 shareParameter("tolerance", "How different a colour may look and still match")),
        runReplace));
    registry.add(defineOperation(
        {"load-palette", "Load palette",
         "Replaces the palette. Voxels keep their colours, surfaces and named materials.", Target::Document,
         false, OperationInput::Kind::Colours},
        ParameterTable<NewPaletteParameters>().add(&NewPaletteParameters::keepUnused, keepUnused),
        runLoadPalette));
}

} // namespace tuff
