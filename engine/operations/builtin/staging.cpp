#include "engine/core/text.hpp"
#include "engine/document/stage/stage_parameters.hpp"
#include "engine/operations/builtin/builtin.hpp"
#include "engine/parameters/forms.hpp"

#include <algorithm>

namespace tuff {
namespace {

std::string stageStepLabel(const Values& changes) {
    if (const auto* preset = findValue<std::string>(changes, "preset")) {
        return fmt::format("{} stage", labelFromName(*preset));
    }
    return changes.size() == 1 ? labelFromName(changes.begin()->first) : "Change stage";
}

Status runSetStage(OperationContext& context, const Values& changes) {
    TUFF_TRY(stage, changedStage(Stage::of(context.document), changes));
    stage.storeIn(context.document);
    context.label = stageStepLabel(changes);
    return {};
}

Status runLoadSky(OperationContext& context, NoParameters) {
    if (!context.input.sky) {
        return failUsage("there is no sky picture to load");
    }
    withSkyPicture(Stage::of(context.document), *context.input.sky).storeIn(context.document);
    return {};
}

Status runRemoveSky(OperationContext& context, NoParameters) {
    Stage stage = Stage::of(context.document);
    if (stage.sky == SkyKind::Picture) {
        stage.sky = Stage().sky;
        stage.sunStrength = stage.sunStrength > 0 ? stage.sunStrength : Stage().sunStrength;
    }
    stage.skyPicture.reset();
    stage.storeIn(context.document);
    return {};
}

Status runSaveCamera(OperationContext& context, const Values& given) {
    Stage stage = Stage::of(context.document);
    Values values = given;
    if (values.contains("aperture") || values.contains("focus")) {
        values.emplace("depth_of_field", true);
    }
    TUFF_TRY(camera, cameraTable().bind(values, {stage.lens()}));
    camera.fit(camera);
    camera.name = cleanText(camera.name);
    for (std::size_t number = 1; camera.name.empty(); ++number) {
        const std::string name = fmt::format("Camera {}", number);
        camera.name = stage.cameraNamed(name) ? "" : name;
    }
    if (const auto old = std::ranges::find(stage.cameras, camera.name, &StageCamera::name);
        old != stage.cameras.end()) {
        *old = camera;
    } else if (stage.cameras.size() < mostCameras) {
        stage.cameras.push_back(camera);
    } else {
        return fail("there are {} cameras already, which is the most; remove one", groupDigits(mostCameras));
    }
    stage.storeIn(context.document);
    context.label = "Save " + camera.name;
    return {};
}

struct CameraNames {
    std::string name;
    std::string newName;
};

Status runRenameCamera(OperationContext& context, const CameraNames& given) {
    Stage stage = Stage::of(context.document);
    const std::string name = cleanText(given.newName);
    TUFF_CHECK(stage.cameraNamed(given.name));
    if (name.empty()) {
        return fail("a camera needs a name");
    }
    if (name != given.name && stage.cameraNamed(name)) {
        return fail("there is already a camera named \"{}\"", name);
    }
    std::ranges::find(stage.cameras, given.name, &StageCamera::name)->name = name;
    stage.storeIn(context.document);
    return {};
}

Status runRemoveCamera(OperationContext& context, const CameraNames& given) {
    Stage stage = Stage::of(context.document);
    TUFF_TRY(camera, stage.cameraNamed(given.name));
    std::erase(stage.cameras, camera);
    stage.storeIn(context.document);
    context.label = "Remove " + camera.name;
    return {};
}

std::vector<Parameter> saveCameraParameters() {
    std::vector<Parameter> parameters = cameraTable().parameters();
    for (Parameter& parameter : parameters) {
        parameter.required = parameter.name == "target" || parameter.name == "distance";
        parameter.defaultValue.reset();
    }
    return parameters;
}

} // namespace

void addStageOperations(OperationRegistry& registry) {
    registry.add({"set-stage", "Change stage",
                  "Changes the light, ground, lens and film that the document is rendered with. What is left "
                  "out stays "
                  "as it is.",
                  Target::Document, false, OperationInput::Kind::None, stageChangeParameters(), runSetStage});
    registry.add(
        defineOperation({"load-sky", "Load sky picture",
                         "Lights the stage by an .hdr or .exr panorama, which is stored in the document. It "
                         "turns the sun off.",
                         Target::Document, false, OperationInput::Kind::Sky},
                        ParameterTable<NoParameters>(), runLoadSky));
    registry.add(defineOperation(
        {"remove-sky", "Remove sky picture", "Takes the sky picture out of the document.", Target::Document},
        ParameterTable<NoParameters>(), runRemoveSky));
    registry.add({"save-camera", "Save camera",
                  "Stores a camera under a name. What is left out of its lens is as the stage has it.",
                  Target::Document, false, OperationInput::Kind::None, saveCameraParameters(),
                  runSaveCamera});
    ParameterTable<CameraNames> named;
    named.add(&CameraNames::name, required("name", "The camera's name"));
    registry.add(defineOperation(
        {"rename-camera", "Rename camera", "Gives a saved camera another name.", Target::Document},
        ParameterTable(named).add(&CameraNames::newName, required("new_name", "Its new name")),
        runRenameCamera));
    registry.add(
        defineOperation({"remove-camera", "Remove camera", "Removes a saved camera.", Target::Document},
                        named, runRemoveCamera));
}

} // namespace tuff
