#include "engine/core/oklab.hpp"
#include "engine/core/text.hpp"
#include "engine/document/palette_mapping.hpp"
#include "engine/edit/colour_reduction.hpp"
#include "engine/operations/builtin/builtin.hpp"

#include <glm/geometric.hpp>

#include <numbers>
#include <set>

namespace tuff {
namespace {

struct EntryParameters {
    int entry = 1;
    std::optional<std::string> name;
    std::optional<Rgb> colour;
    std::optional<double> roughness;
    std::optional<double> metalness;
    std::optional<double> emission;
    std::optional<double> transparency;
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

/// For each colour in the document, by its 24 bits, one of at most `count`.
Result<std::map<std::uint32_t, Rgb>> reducedColours(const std::map<std::uint32_t, double>& voxels, int count,
                                                    Progress& progress) {
    std::map<std::uint32_t, double> weights;
    for (const auto& [bits, weight] : voxels) {
        weights[bits & 0xFFFFFF] += weight;
    }
    std::vector<WeightedColour> colours;
    colours.reserve(weights.size());
    for (const auto& [bits, weight] : weights) {
        colours.push_back({Voxel::fromBits(bits | 1 << 24).colour(), weight});
    }
    TUFF_TRY(replacements, reduceColours(colours, count, progress));
    std::map<std::uint32_t, Rgb> result;
    for (const auto& [bits, weight] : weights) {
        result.emplace(bits, replacements[result.size()]);
    }
    return result;
}

struct CountParameters {
    int count = 16;
};

/// Makes the palette of at most `count` colours for the model, and with `recolour` gives the voxels those
/// colours.
Status paletteFromModel(OperationContext& context, int count, bool recolour) {
    Document& document = context.document;
    const std::map<std::uint32_t, double> voxels = countVoxels(document);
    if (voxels.empty()) {
        return fail("there are no voxels to take colours from");
    }
    TUFF_TRY(colours, reducedColours(voxels, count, context.progress));
    const auto reduced = [&](Voxel voxel) {
        const auto found = colours.find(voxel.bits() & 0xFFFFFF);
        return found == colours.end() ? voxel : Voxel(voxel.material(), found->second);
    };

    std::vector<PaletteEntry> entries;
    std::set<std::pair<std::uint32_t, Surface>> seen;
    for (const auto& [bits, weight] : voxels) {
        const Voxel voxel = reduced(Voxel::fromBits(bits));
        const PaletteEntry& old = document.palette->entries[voxel.material()];
        if (seen.emplace(voxel.bits() & 0xFFFFFF, old.surface).second) {
            entries.push_back({old.colour == voxel.colour() ? old.name : "", voxel.colour(), old.surface});
        }
    }
    std::ranges::stable_sort(entries, {}, [](const PaletteEntry& entry) { return hueOrder(entry.colour); });
    if (recolour) {
        TUFF_CHECK(recolourUnlocked(context, reduced));
    }
    return replacePalette(document, std::move(entries), context.warnings, context.progress);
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
            .add(&EntryParameters::metalness, shareParameter("metalness", "How much of a metal it is"))
            .add(&EntryParameters::emission, shareParameter("emission", "How brightly it glows"))
            .add(&EntryParameters::transparency,
                 shareParameter("transparency", "0 is opaque and 1 is clear glass")),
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
    registry.add(defineOperation(
        {"extract-palette", "Extract palette",
         "Makes the palette from the model's colours. Voxels keep their colours.", Target::Document},
        ParameterTable<NoParameters>(), [](OperationContext& context, const NoParameters&) {
            return paletteFromModel(context, Palette::size, false);
        }));
    registry.add(defineOperation(
        {"reduce-colours", "Reduce colours",
         "Recolours all layers with the few colours that look closest, and makes those the palette.",
         Target::Document},
        ParameterTable<CountParameters>().add(
            &CountParameters::count,
            {.name = "count", .help = "The most colours to keep", .minimum = 1, .maximum = 255}),
        [](OperationContext& context, const CountParameters& given) {
            return paletteFromModel(context, given.count, true);
        }));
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
        {"load-palette", "Load palette", "Replaces the palette. Voxels keep their colours and surfaces.",
         Target::Document, false, Supply::Kind::Colours},
        ParameterTable<NoParameters>(), [](OperationContext& context, const NoParameters&) {
            return replacePalette(context.document, context.supply.entries, context.warnings,
                                  context.progress);
        }));
}

} // namespace tuff
