#include "engine/document/stage/stage_presets.hpp"

#include <algorithm>
#include <array>

namespace tuff {
namespace {

using NamedStage = std::pair<std::string_view, Stage>;

const std::array<NamedStage, 6>& stagePresets() {
    static const std::array<NamedStage, 6> presets{{{"studio", {}},
                                                    {"noon",
                                                     {.sunAzimuth = -25,
                                                      .sunElevation = 58,
                                                      .sunStrength = 1.4,
                                                      .sunColour = {255, 255, 255},
                                                      .sunSize = 1.5,
                                                      .sky = SkyKind::Daylight,
                                                      .groundColour = {160, 158, 152}}},
                                                    {"sunset",
                                                     {.sunAzimuth = -42,
                                                      .sunElevation = 11,
                                                      .sunStrength = 2.6,
                                                      .sunColour = {255, 255, 255},
                                                      .sunSize = 3,
                                                      .sky = SkyKind::Daylight,
                                                      .haze = 0.35,
                                                      .glowStrength = 4,
                                                      .groundColour = {222, 200, 180},
                                                      .vignette = 0.2}},
                                                    {"mist",
                                                     {.sunAzimuth = -85,
                                                      .sunElevation = 26,
                                                      .sunStrength = 2.6,
                                                      .sunColour = {255, 232, 196},
                                                      .sunSize = 1.5,
                                                      .skyColour = {112, 134, 160},
                                                      .glowStrength = 2,
                                                      .fog = 0.5,
                                                      .groundColour = {104, 114, 116},
                                                      .vignette = 0.2}},
                                                    {"night",
                                                     {.sunAzimuth = -60,
                                                      .sunElevation = 40,
                                                      .sunStrength = 0.25,
                                                      .sunColour = {160, 190, 255},
                                                      .sunSize = 4,
                                                      .skyColour = {50, 64, 106},
                                                      .glowStrength = 24,
                                                      .groundColour = {130, 130, 136},
                                                      .bloom = 0.6,
                                                      .vignette = 0.3}},
                                                    {"cave",
                                                     {.sunStrength = 1.5,
                                                      .sunSize = 2,
                                                      .skyColour = {96, 110, 140},
                                                      .glowStrength = 6,
                                                      .headlamp = 0.7,
                                                      .groundColour = {60, 58, 62},
                                                      .bloom = 0.5,
                                                      .vignette = 0.3}}}};
    return presets;
}

} // namespace

std::vector<std::string> stagePresetNames() {
    std::vector<std::string> names;
    for (const auto& [name, stage] : stagePresets()) {
        names.emplace_back(name);
    }
    return names;
}

Stage withPreset(const Stage& stage, std::string_view preset) {
    Stage staged = std::ranges::find(stagePresets(), preset, &NamedStage::first)->second;
    static_cast<Lens&>(staged) = stage.lens();
    const auto keep = [&](auto... members) { ((staged.*members = stage.*members), ...); };
    keep(&Stage::cameras, &Stage::skyPicture, &Stage::look, &Stage::edgeWidth, &Stage::transparent,
         &Stage::width, &Stage::height, &Stage::samples, &Stage::bounces, &Stage::denoise, &Stage::denoiser);
    return staged;
}

} // namespace tuff
