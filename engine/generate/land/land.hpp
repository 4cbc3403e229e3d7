#pragma once

#include "engine/field/noise.hpp"
#include "engine/generate/generator.hpp"
#include "engine/generate/land/heightfield.hpp"

// What hills and islands have in common: a heightfield, with grass and soil over rock.
namespace tuff {

void addSurface(GeneratorRegistry& registry);
void addIslands(GeneratorRegistry& registry);

struct LandOptions {
    double crags = 0.5;
    double soil = 1.25;
    double snow = 0;
    std::vector<Rgb> grassRamp{{62, 118, 52}, {88, 146, 60}, {122, 166, 70}, {150, 172, 84}};
    std::vector<Rgb> soilRamp{{104, 74, 50}, {128, 94, 62}};
    std::vector<Rgb> sandRamp{{150, 142, 112}, {206, 188, 138}, {228, 212, 164}};
    std::vector<Rgb> rockRamp{{112, 106, 102}, {134, 126, 116}, {156, 144, 128}};
};

/// Builds the field of a land. It fills in the origin and the cragginess of `rules`.
FieldPointer makeLand(const FieldSite& site, const LandOptions& options, HeightfieldRules rules);

/// Fractal noise over the XZ plane, from about -0.6 to 0.6. Each `channel` gives another pattern.
float planNoise(const Noise& noise, glm::vec2 place, int layers, int channel);

/// Completes a generator from the table of its shape, and a function of (FieldSite, Options) that gives its
/// HeightfieldRules.
template <class Options, class Make>
Generator defineLand(Generator generator, ParameterTable<Options> table, Make make) {
    table.add(&LandOptions::crags, shareParameter("crags", "How rough steep rock is"))
        .add(&LandOptions::soil, {.name = "soil",
                                  .help = "The depth of earth under the grass",
                                  .minimum = 0,
                                  .maximum = 100,
                                  .sliderMaximum = 4,
                                  .unit = "m",
                                  .group = "Ground"})
        .add(&LandOptions::snow, shareParameter("snow", "How far down from the top of the box snow lies"))
        .add(&LandOptions::grassRamp, {.name = "grass_ramp", .help = "The colours of level ground"})
        .add(&LandOptions::soilRamp, {.name = "soil_ramp", .help = "Of the earth beneath it"})
        .add(&LandOptions::sandRamp, {.name = "sand_ramp", .help = "From deep water to the top of the beach"})
        .add(&LandOptions::rockRamp, {.name = "rock_ramp", .help = "Of the beds that show in steep rock"});
    generator.parameters = table.parameters();
    generator.build = [table = std::move(table), make](const FieldSite& site,
                                                       const Values& arguments) -> Result<FieldPointer> {
        TUFF_TRY(options, table.bind(arguments));
        return makeLand(site, options, make(site, options));
    };
    return generator;
}

} // namespace tuff
