#include "engine/asset/breakable/options.hpp"

#include "engine/parameters/arguments.hpp"
#include "engine/parameters/forms.hpp"

#include <algorithm>

namespace tuff {
namespace {

Parameter ofSharpCuts(Parameter parameter) {
    parameter.droppedWhenHidden = true;
    return shownWhen(whileChosen("style", "plane"), parameter);
}

ParameterTable<BreakableOptions> ownTable() {
    const auto showsMaterial = [](const Values& values) {
        return isChosen(values, "style", "plane") && isChosen(values, "interior", "material");
    };
    return ParameterTable<BreakableOptions>()
        .add(&BreakableOptions::interior,
             {.name = "interior",
              .help = "What sharp cuts show: the colours of the voxels inside, or one material",
              .choices = {"voxels", "material"},
              .showsWhen = whileChosen("style", "plane"),
              .droppedWhenHidden = true})
        // A colour by itself would ask for that interior.
        .add(&BreakableOptions::interiorColour, {.name = "interior_colour",
                                                 .help = "Of that material",
                                                 .showsWhen = showsMaterial,
                                                 .droppedWhenHidden = true})
        .add(&BreakableOptions::relief,
             ofSharpCuts(shareParameter("relief", "How rough sharp cuts look. They still fit")))
        .add(&BreakableOptions::rounding,
             ofSharpCuts(shareParameter("rounding", "How round a piece looks once it has come loose")))
        .add(&BreakableOptions::collider,
             {.name = "collider",
              .help =
                  "Convex cells that fill each piece exactly, one hull or one box around it, or none. With "
                  "auto, it is cells unless they would be too many",
              .choices = {"auto", "cells", "hull", "box", "none"},
              .choiceLabels = {{"auto", "Automatic"}, {"hull", "One hull"}, {"box", "One box"}}})
        .add(&BreakableOptions::density, {.name = "density",
                                          .help = "Gives each piece its mass",
                                          .minimum = 1,
                                          .maximum = 100'000,
                                          .sliderMaximum = 8000,
                                          .unit = "kg/m³"});
}

/// The parameters of those names, in that order, without their headings.
std::vector<Parameter> pickParameters(const std::vector<Parameter>& all,
                                      std::initializer_list<const char*> names) {
    std::vector<Parameter> picked;
    for (const char* name : names) {
        picked.push_back(*std::ranges::find(all, name, &Parameter::name));
        picked.back().group.clear();
    }
    return picked;
}

std::vector<Parameter> sharedParameters() {
    const std::vector<Parameter> all = assetParameters(AssetKind::Scene);
    std::vector<Parameter> shared = pickParameters(all, {"preset", "voxel_size", "pivot", "colour"});
    for (const Parameter& ofTexture : pickParameters(all, {"texels", "padding", "texture_size"})) {
        shared.push_back(shownWhen(unlessChosen("colour", "vertex"), ofTexture));
    }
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

std::vector<Parameter> cuttingRows(const Values& values, bool fineTuning) {
    const std::vector<Parameter> all = breakableParameters();
    std::vector<Parameter> rows =
        pickParameters(all, {"pieces", "seed", "style", "interior", "interior_colour", "relief", "rounding"});
    rows.push_back({.name = fineTuningSwitch, .help = "Show the rules of the cutting"});
    if (fineTuning) {
        const std::vector<Parameter> rules = pickParameters(
            all, {"size_spread", "weak_axis", "plane_jitter", "min_fraction", "max_depth", "joined_by"});
        rows.insert(rows.end(), rules.begin(), rules.end());
    }
    return shownParameters(rows, values);
}

std::vector<Parameter> breakableAssetRows(const Values& values) {
    std::vector<Parameter> rows =
        pickParameters(breakableParameters(), {"preset", "collider", "density", "voxel_size", "pivot",
                                               "colour", "texels", "padding", "texture_size"});
    rows.front().group = "Asset";
    return shownParameters(rows, values);
}

Result<BreakableOptions> breakableOptions(const Values& given, SceneFormat format) {
    const ParameterTable<BreakableOptions> table = ownTable();
    TUFF_TRY(options, table.bind(valuesFor(table.parameters(), given)));
    TUFF_TRY(cutting, breakOptions(given));
    TUFF_TRY(asset, assetOptions(AssetKind::Scene, valuesFor(sharedParameters(), given), format));
    if (given.contains("interior_colour") && !given.contains("interior") &&
        cutting.style == CutStyle::Plane) {
        options.interior = Interior::Material;
    }
    if (options.interior == Interior::Material && cutting.style != CutStyle::Plane) {
        return failUsage("<interior> material needs <style> plane");
    }
    if ((options.relief > 0 || options.rounding > 0) && cutting.style != CutStyle::Plane) {
        return failUsage("<{}> needs <style> plane", options.relief > 0 ? "relief" : "rounding");
    }
    options.cutting = std::move(cutting);
    options.asset = std::move(asset);
    // What moves gets no baked light.
    options.asset.lightmap = false;
    return options;
}

} // namespace tuff
