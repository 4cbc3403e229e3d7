#include "tuff/core/text.hpp"
#include "tuff/operations/builtin/builtin.hpp"
#include "tuff/volume/combine.hpp"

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

Status replaceEverywhere(OperationContext& context, Voxel from, Voxel to) {
    const Document before = context.document;
    for (const auto& [id, layer] : before.index()) {
        if (const VolumeContent* content = layer->asVolume()) {
            TUFF_TRY(volume, mapVoxels(
                                 content->volume, [=](Voxel voxel) { return voxel == from ? to : voxel; },
                                 context.progress));
            if (volume != content->volume) {
                context.document.setVolume(id, volume);
            }
        }
    }
    return {};
}

Status runSetEntry(OperationContext& context, const EntryParameters& parameters) {
    const auto id = static_cast<MaterialId>(parameters.entry);
    Palette palette = *context.document.palette;
    const Voxel before = palette.voxel(id);

    PaletteEntry& entry = palette.entries[id];
    entry.name = cleanText(parameters.name.value_or(entry.name));
    entry.colour = parameters.colour.value_or(entry.colour);
    const auto change = [](float& value, std::optional<double> given) {
        value = static_cast<float>(given.value_or(value));
    };
    change(entry.surface.roughness, parameters.roughness);
    change(entry.surface.metalness, parameters.metalness);
    change(entry.surface.emission, parameters.emission);
    change(entry.surface.transparency, parameters.transparency);

    context.document.palette = Shared(palette);
    return palette.voxel(id) == before ? Status() : replaceEverywhere(context, before, palette.voxel(id));
}

Parameter fraction(const char* name, const char* help) {
    return {.name = name, .help = help, .minimum = 0, .maximum = 1};
}

} // namespace

void addPaletteOperations(OperationRegistry& registry) {
    registry.add(defineOperation(
        {"set-palette-entry", "Edit palette entry",
         "Changes a palette entry. Voxels that have its material and its old colour take the new colour.",
         Target::Document},
        ParameterTable<EntryParameters>()
            .add(&EntryParameters::entry, {.name = "entry",
                                           .help = "The entry's number",
                                           .minimum = 1,
                                           .maximum = 255,
                                           .required = true})
            .add(&EntryParameters::name, {.name = "name", .help = "The entry's name"})
            .add(&EntryParameters::colour, {.name = "colour", .help = "The entry's colour"})
            .add(&EntryParameters::roughness, fraction("roughness", "0 is polished and 1 is matte"))
            .add(&EntryParameters::metalness, fraction("metalness", "How much of a metal it is"))
            .add(&EntryParameters::emission, fraction("emission", "How brightly it glows"))
            .add(&EntryParameters::transparency,
                 fraction("transparency", "0 is opaque and 1 is clear glass")),
        runSetEntry));
}

} // namespace tuff
