#include "engine/asset/breakable/options.hpp"

#include "engine/parameters/arguments.hpp"

namespace tuff {
namespace {

ParameterTable<BreakableOptions> ownTable() {
    return ParameterTable<BreakableOptions>()
        .add(&BreakableOptions::interior,
             {.name = "interior",
              .help = "What sharp cuts show: the colours of the voxels inside, or one material",
              .choices = {"voxels", "material"}})
        .add(&BreakableOptions::interiorColour, {.name = "interior_colour", .help = "Of that material"})
        .add(&BreakableOptions::collider,
             {.name = "collider",
              .help = "Convex shapes that fill each piece exactly, or one box around it",
              .choices = {"cells", "box", "none"}});
}

std::vector<Parameter> sharedParameters() {
    constexpr std::array names{"preset", "voxel_size", "pivot",       "colour",
                               "texels", "padding",    "texture_size"};
    std::vector<Parameter> shared = assetParameters(AssetKind::Scene);
    std::erase_if(shared,
                  [&](const Parameter& parameter) { return std::ranges::count(names, parameter.name) == 0; });
    return shared;
}

} // namespace

std::vector<Parameter> breakableParameters() {
    std::vector<Parameter> all = breakParameters();
    for (const std::vector<Parameter>& more : {ownTable().parameters(), sharedParameters()}) {
        all.insert(all.end(), more.begin(), more.end());
    }
    return all;
}

Result<BreakableOptions> breakableOptions(const Values& given) {
    const ParameterTable<BreakableOptions> table = ownTable();
    TUFF_TRY(options, table.bind(valuesFor(table.parameters(), given)));
    TUFF_TRY(cutting, breakOptions(given));
    TUFF_TRY(asset, assetOptions(AssetKind::Scene, valuesFor(sharedParameters(), given)));
    if (given.contains("interior_colour") && !given.contains("interior") &&
        cutting.style == CutStyle::Plane) {
        options.interior = Interior::Material;
    }
    if (options.interior == Interior::Material && cutting.style != CutStyle::Plane) {
        return failUsage("<interior> material needs <style> plane");
    }
    options.cutting = std::move(cutting);
    options.asset = std::move(asset);
    // What moves gets no baked light.
    options.asset.lightmap = false;
    return options;
}

} // namespace tuff
