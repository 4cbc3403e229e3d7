#include "engine/document/stage/stage_parameters.hpp"

#include "engine/document/stage/stage_presets.hpp"
#include "engine/parameters/forms.hpp"

namespace tuff {
namespace {

Parameter angleParameter(const char* name, const char* label, const char* help, double least, double most) {
    return {.name = name, .help = help, .minimum = least, .maximum = most, .unit = "degrees", .label = label};
}

Parameter amountParameter(const char* name, const char* label, const char* help, double slider) {
    return {
        .name = name, .help = help, .minimum = 0, .maximum = 1000, .sliderMaximum = slider, .label = label};
}

Parameter heading(const char* group, Parameter parameter) {
    parameter.group = group;
    return parameter;
}

template <class Struct>
void addLensParameters(ParameterTable<Struct>& table) {
    table
        .add(&Lens::projection, {.name = "projection",
                                 .help = "Isometric also looks along the diagonal of a cube",
                                 .choices = {"perspective", "orthographic", "isometric"},
                                 .group = "Lens"})
        .add(&Lens::fieldOfView, shownWhen(whileChosen("projection", "perspective"),
                                           angleParameter("field_of_view", "Angle",
                                                          "The field of view, from top to bottom", 1, 150)))
        .add(&Lens::depthOfField, {.name = "depth_of_field",
                                   .help = "Blur what is nearer or farther than the focus",
                                   .label = "Blur"})
        .add(&Lens::aperture, {.name = "aperture",
                               .help = "How strong that blur is",
                               .minimum = 0,
                               .maximum = 4,
                               .sliderMaximum = 1,
                               .showsWhen = whileOn("depth_of_field")})
        .add(&Lens::focus, {.name = "focus",
                            .help = "A point that stays sharp; the camera's target if there is none",
                            .unit = "m",
                            .inForms = false});
}

void addLightParameters(ParameterTable<Stage>& table) {
    table
        .add(&Stage::sunStrength,
             heading("Sun", amountParameter("sun_strength", "Strength", "0 turns the sun off", 4)))
        .add(&Stage::sunColour,
             {.name = "sun_colour", .help = "Daylight also reddens a low sun", .label = "Colour"})
        .add(&Stage::sunAzimuth, angleParameter("sun_azimuth", "Direction",
                                                "0 shines on the front and 90 on the +X side", -180, 180))
        .add(&Stage::sunElevation, angleParameter("sun_elevation", "Height", "90 is overhead", -90, 90))
        .add(&Stage::sunSize, angleParameter("sun_size", "Size", "A larger sun has softer shadows", 0.5, 90))
        .add(&Stage::sky, {.name = "sky",
                           .help = "Daylight follows the sun, and a uniform sky has one colour",
                           .choices = {"daylight", "uniform", "picture"},
                           .label = "Kind",
                           .group = "Sky"})
        .add(&Stage::skyStrength,
             amountParameter("sky_strength", "Strength", "Multiplies the sky's light", 3))
        .add(&Stage::skyColour, {.name = "sky_colour",
                                 .help = "The colour of a uniform sky",
                                 .label = "Colour",
                                 .showsWhen = whileChosen("sky", "uniform")})
        .add(&Stage::haze, shownWhen(whileChosen("sky", "daylight"),
                                     shareParameter("haze", "Makes daylight paler, and a low sun redder")))
        .add(&Stage::skyRotation,
             shownWhen(whileChosen("sky", "picture"),
                       angleParameter("sky_rotation", "Turn", "Turns the sky picture about Y", -180, 180)))
        .add(&Stage::glowStrength,
             heading("Lamps and fog", amountParameter("glow_strength", "Glow",
                                                      "Multiplies the light that glowing voxels cast", 60)))
        .add(&Stage::headlamp,
             amountParameter("headlamp", "Headlamp", "A lamp beside the camera, for caves", 3))
        .add(&Stage::fog,
             amountParameter("fog", "Fog", "With 1, fog hides two thirds of the scene's far side", 3))
        .add(&Stage::fogColour,
             {.name = "fog_colour", .help = "The colour of the fog", .showsWhen = whileOn("fog")});
}

void addSetParameters(ParameterTable<Stage>& table) {
    table
        .add(&Stage::ground,
             {.name = "ground", .help = "An endless floor below the model", .group = "Ground"})
        .add(&Stage::groundColour, {.name = "ground_colour",
                                    .help = "The colour of the ground",
                                    .label = "Colour",
                                    .showsWhen = whileOn("ground")})
        .add(&Stage::groundRoughness,
             shownWhen(
                 whileOn("ground"),
                 labelled("Roughness", shareParameter("ground_roughness", "0 is polished and 1 is matte"))))
        .add(&Stage::transparent, {.name = "transparent",
                                   .help = "No background. In a traced picture the ground keeps its shadows"})
        .add(&Stage::look, {.name = "look",
                            .help = "What the edges of each voxel look like",
                            .choices = {"sharp", "bevelled", "lines"},
                            .group = "Voxels"})
        .add(&Stage::edgeWidth, {.name = "edge_width",
                                 .help = "The width of the bevel or the line, as a share of a voxel",
                                 .minimum = 0.01,
                                 .maximum = 0.5,
                                 .label = "Width",
                                 .showsWhen = unlessChosen("look", "sharp")});
}

void addFilmParameters(ParameterTable<Stage>& table) {
    const auto side = [](const char* name) {
        return Parameter{.name = name,
                         .help = "Of the picture",
                         .minimum = 1,
                         .maximum = longestPictureSide,
                         .unit = "pixels"};
    };
    table
        .add(&Stage::exposure, {.name = "exposure",
                                .help = "Each step doubles the light",
                                .minimum = -16,
                                .maximum = 16,
                                .sliderMinimum = -4,
                                .sliderMaximum = 4,
                                .group = "Film"})
        .add(&Stage::toneMap, {.name = "tone_map",
                               .help = "Filmic rolls bright light off gently, and none cuts it off at white",
                               .choices = {"filmic", "none"},
                               .label = "Curve"})
        .add(&Stage::bloom, shareParameter("bloom", "A halo around what is brighter than white"))
        .add(&Stage::vignette, shareParameter("vignette", "Darkens the corners"))
        .add(&Stage::width, heading("Picture", side("width")))
        .add(&Stage::height, side("height"))
        .add(&Stage::samples, {.name = "samples",
                               .help = "Rays for each pixel. With denoising, plain areas take fewer",
                               .minimum = 1,
                               .maximum = 65'536})
        .add(&Stage::bounces, {.name = "bounces",
                               .help = "How often light may bounce at most",
                               .minimum = 0,
                               .maximum = 256,
                               .sliderMaximum = 64})
        .add(&Stage::denoise, {.name = "denoise", .help = "Filter out the noise that is left"})
        .add(&Stage::denoiser, {.name = "denoiser",
                                .help = "Auto takes Open Image Denoise if it is installed",
                                .choices = {"auto", "builtin"},
                                .choiceLabels = {{"auto", "Automatic"}, {"builtin", "Built-in"}},
                                .showsWhen = whileOn("denoise")});
}

} // namespace

const ParameterTable<Stage>& stageTable() {
    static const auto table = [] {
        ParameterTable<Stage> made;
        addLightParameters(made);
        addSetParameters(made);
        addLensParameters(made);
        addFilmParameters(made);
        return made;
    }();
    return table;
}

const ParameterTable<StageCamera>& cameraTable() {
    static const auto table = [] {
        ParameterTable<StageCamera> made;
        made.add(&StageCamera::name, {.name = "name", .help = "A camera of this name is replaced"})
            .add(&StageCamera::target, {.name = "target", .help = "The point that it looks at", .unit = "m"})
            .add(&StageCamera::yaw,
                 angleParameter("yaw", "", "0 sees the front and 90 the +X side", -360, 360))
            .add(&StageCamera::pitch,
                 angleParameter("pitch", "", "0 is level and 90 looks straight down", -90, 90))
            .add(&StageCamera::distance,
                 {.name = "distance", .help = "From the camera to its target", .minimum = 1e-6, .unit = "m"});
        addLensParameters(made);
        return made;
    }();
    return table;
}

const std::vector<Parameter>& stageChangeParameters() {
    static const auto parameters = [] {
        std::vector<Parameter> made{{.name = "preset",
                                     .help = "Start from the light, ground and film of this stage",
                                     .choices = stagePresetNames(),
                                     .type = ParameterType::Choice}};
        for (Parameter parameter : stageTable().parameters()) {
            parameter.defaultValue.reset();
            made.push_back(std::move(parameter));
        }
        return made;
    }();
    return parameters;
}

Result<Stage> changedStage(const Stage& stage, Values changes) {
    TUFF_CHECK(checkArguments(stageChangeParameters(), changes));
    const auto preset = changes.extract("preset");
    if (changes.contains("sky_colour")) {
        changes.emplace("sky", std::string("uniform"));
    }
    if (changes.contains("aperture") || changes.contains("focus")) {
        changes.emplace("depth_of_field", true);
    }
    TUFF_TRY(changed,
             stageTable().bind(changes,
                               preset ? withPreset(stage, std::get<std::string>(preset.mapped())) : stage));
    if (changed.sky == SkyKind::Picture && !changed.skyPicture) {
        return fail("<sky> is picture, but there is none; load an .hdr or .exr file first");
    }
    if (!changed.depthOfField) {
        changed.focus.reset();
    }
    return changed;
}

Stage withSkyPicture(Stage stage, SkyPicture picture) {
    stage.sky = SkyKind::Picture;
    stage.skyPicture = std::move(picture);
    stage.skyStrength = 1;
    stage.sunStrength = 0;
    return stage;
}

} // namespace tuff
