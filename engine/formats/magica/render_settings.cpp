#include "engine/formats/magica/render_settings.hpp"

#include "engine/core/text.hpp"
#include "engine/document/flatten.hpp"
#include "engine/document/stage/stage_parameters.hpp"
#include "engine/formats/magica/magica.hpp"
#include "engine/formats/z_up.hpp"
#include "engine/parameters/forms.hpp"

#include <algorithm>
#include <cmath>

namespace tuff::magica {
namespace {

using Numbers = std::vector<double>;

constexpr int cameraSlots = 10;
/// The degrees across a sun whose `_area` is 1.
constexpr double degreesPerArea = 43.5;

/// Empty unless all are finite.
Numbers numbersIn(std::string_view text) {
    Numbers numbers;
    for (const std::string_view word : splitText(text, " ")) {
        numbers.push_back(parseNumber<double>(word).value_or(HUGE_VAL));
    }
    return std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); }) ? numbers
                                                                                             : Numbers();
}

std::string textOfNumbers(const Numbers& numbers) {
    std::vector<std::string> words(numbers.size());
    std::ranges::transform(numbers, words.begin(),
                           [](double number) { return fmt::format("{:g}", number + 0.0); });
    return joinText(words, " ");
}

/// One key of one of the renderer's objects. `read` gets as many numbers as `write` gives.
struct RenderSetting {
    const char* type;
    const char* key;
    std::function<void(Stage&, const Numbers&)> read;
    std::function<Numbers(const Stage&)> write;
};

RenderSetting scaledSetting(const char* type, const char* key, double Stage::* member, double scale = 1) {
    return {type, key, [=](Stage& stage, const Numbers& numbers) { stage.*member = numbers[0] * scale; },
            [=](const Stage& stage) { return Numbers{stage.*member / scale}; }};
}

RenderSetting colourSetting(const char* type, const char* key, Rgb Stage::* member) {
    const auto level = [](double number) {
        return static_cast<std::uint8_t>(std::clamp(number, 0.0, 255.0));
    };
    return {type, key,
            [=](Stage& stage, const Numbers& numbers) {
                stage.*member = {level(numbers[0]), level(numbers[1]), level(numbers[2])};
            },
            [=](const Stage& stage) {
                return Numbers{1.0 * (stage.*member).r, 1.0 * (stage.*member).g, 1.0 * (stage.*member).b};
            }};
}

template <class Choice>
RenderSetting switchSetting(const char* type, const char* key, Choice Stage::* member, Choice off,
                            Choice on) {
    return {type, key,
            [=](Stage& stage, const Numbers& numbers) { stage.*member = numbers[0] == 0 ? off : on; },
            [=](const Stage& stage) { return Numbers{stage.*member == on ? 1.0 : 0.0}; }};
}

/// Seen from above, MagicaVoxel's angles run clockwise.
double turnedYaw(double degrees) {
    return std::remainder(-degrees, 360);
}

const std::vector<RenderSetting>& renderSettings() {
    static const std::vector<RenderSetting> settings{
        switchSetting("_env", "_mode", &Stage::sky, SkyKind::Uniform, SkyKind::Daylight),
        scaledSetting("_inf", "_i", &Stage::sunStrength),
        colourSetting("_inf", "_k", &Stage::sunColour),
        {"_inf", "_angle",
         [](Stage& stage, const Numbers& numbers) {
             stage.sunElevation = numbers[0];
             stage.sunAzimuth = turnedYaw(numbers[1]);
         },
         [](const Stage& stage) {
             return Numbers{stage.sunElevation, std::fmod(360 + turnedYaw(stage.sunAzimuth), 360)};
         }},
        scaledSetting("_inf", "_area", &Stage::sunSize, degreesPerArea),
        scaledSetting("_uni", "_i", &Stage::skyStrength),
        colourSetting("_uni", "_k", &Stage::skyColour),
        scaledSetting("_fog_uni", "_d", &Stage::fog, 10),
        colourSetting("_fog_uni", "_k", &Stage::fogColour),
        scaledSetting("_lens", "_fov", &Stage::fieldOfView),
        scaledSetting("_lens", "_aperture", &Stage::aperture),
        {"_film", "_expo",
         [](Stage& stage, const Numbers& numbers) {
             stage.exposure = std::round(1e9 * std::log2(std::max(numbers[0], 1e-9))) / 1e9;
         },
         [](const Stage& stage) { return Numbers{std::exp2(stage.exposure)}; }},
        scaledSetting("_film", "_vig", &Stage::vignette),
        switchSetting("_film", "_aces", &Stage::toneMap, ToneMap::None, ToneMap::Filmic),
        scaledSetting("_bloom", "_mix", &Stage::bloom),
        colourSetting("_ground", "_color", &Stage::groundColour),
        switchSetting("_setting", "_ground", &Stage::ground, false, true),
        switchSetting("_setting", "_grid", &Stage::look, VoxelLook::Sharp, VoxelLook::Lines),
        switchSetting("_setting", "_bg_a", &Stage::transparent, false, true)};
    return settings;
}

template <class Objects>
auto findRenderObject(Objects& objects, std::string_view type) {
    return std::ranges::find(objects, type, [](const Dictionary& object) { return lookUp(object, "_type"); });
}

/// Brings each number within its parameter's limits.
template <class Struct>
Struct withinLimits(const ParameterTable<Struct>& table, const Struct& source) {
    Values values = table.valuesOf(source);
    for (const Parameter& parameter : table.parameters()) {
        if (const auto* number = findValue<double>(values, parameter.name)) {
            values[parameter.name] = std::clamp(*number, parameter.minimum, parameter.maximum);
        }
    }
    return table.bind(values).value_or(Struct());
}

std::string cameraNameOf(int slot) {
    return fmt::format("Camera {}", slot);
}

/// Nothing for a slot that was never used.
std::optional<StageCamera> cameraIn(const Dictionary& stored, int slot, Length voxelSize) {
    const Numbers focus = numbersIn(lookUp(stored, "_focus"));
    const Numbers angles = numbersIn(lookUp(stored, "_angle"));
    const Numbers radius = numbersIn(lookUp(stored, "_radius"));
    const Numbers fov = numbersIn(lookUp(stored, "_fov", "45"));
    if (focus.size() != 3 || angles.size() != 3 || radius.size() != 1 || fov.size() != 1 ||
        (radius[0] <= 1 && focus == Numbers(3) && angles == Numbers(3))) {
        return std::nullopt;
    }
    const std::string_view mode = lookUp(stored, "_mode");
    return withinLimits(
        cameraTable(),
        {{mode == "orth" || mode == "iso" ? Projection::Orthographic : Projection::Perspective, fov[0]},
         cameraNameOf(slot),
         fromZUp.axes(vectorIn(focus)) * voxelSize.metres(),
         turnedYaw(angles[1]),
         -angles[0],
         std::max(radius[0], 1.0) * voxelSize.metres()});
}

Dictionary storedCamera(const StageCamera& camera, Length voxelSize) {
    const Real3 focus = toZUp.axes(camera.target) / voxelSize.metres();
    return {{"_mode", camera.projection == Projection::Perspective ? "pers" : "orth"},
            {"_focus", textOfNumbers({focus.x, focus.y, focus.z})},
            {"_angle", textOfNumbers({-camera.pitch, turnedYaw(camera.yaw), 0})},
            {"_radius", fmt::format("{:.0f}", camera.distance / voxelSize.metres())},
            {"_frustum", textOfNumbers({camera.tanHalfFov()})},
            {"_fov", fmt::format("{:.0f}", camera.fieldOfView)}};
}

void putSettings(const Stage& stage, Scene& scene, Warnings& warnings) {
    const Stage before = stageOf(scene, defaultVoxelSize);
    for (const RenderSetting& setting : renderSettings()) {
        auto object = findRenderObject(scene.renderSettings, setting.type);
        if (object == scene.renderSettings.end()) {
            object = scene.renderSettings.insert(object, Dictionary{{"_type", setting.type}});
        }
        if (!object->contains(setting.key) || setting.write(stage) != setting.write(before)) {
            (*object)[setting.key] = textOfNumbers(setting.write(stage));
        }
    }
    const Values kept = stageTable().valuesOf(stageOf(scene, defaultVoxelSize));
    std::vector<std::string> lost;
    for (const auto& [name, value] : stageTable().valuesOf(stage)) {
        const auto* number = std::get_if<double>(&value);
        if (!kept.contains(name) ||
            (number ? std::abs(*number - std::get<double>(kept.at(name))) > 0.01 : kept.at(name) != value)) {
            lost.push_back(asciiLower(labelFromName(name)));
        }
    }
    if (!lost.empty()) {
        warnings.push_back(fmt::format("left out these settings of the stage: {}", joinText(lost, ", ")));
    }
}

/// A camera that was read from a slot goes back to it, and the others take the free ones.
void putCameras(std::vector<StageCamera> cameras, Length voxelSize, Scene& scene, Warnings& warnings) {
    std::vector<int> freeSlots;
    for (int slot = 0; slot < cameraSlots; ++slot) {
        const auto stored = scene.cameras.find(slot);
        const std::optional<StageCamera> old =
            stored == scene.cameras.end() ? std::nullopt : cameraIn(stored->second, slot, voxelSize);
        const auto own = std::ranges::find(cameras, cameraNameOf(slot), &StageCamera::name);
        if (own == cameras.end()) {
            freeSlots.push_back(slot);
        }
        if (own == cameras.end() ? old.has_value() : *own != old) {
            scene.cameras[slot] =
                storedCamera(own == cameras.end() ? StageCamera{.distance = 0} : *own, voxelSize);
        }
        std::erase_if(cameras, [&](const StageCamera& camera) { return camera.name == cameraNameOf(slot); });
    }
    const std::size_t renamed = std::min(cameras.size(), freeSlots.size());
    for (std::size_t i = 0; i < renamed; ++i) {
        scene.cameras[freeSlots[i]] = storedCamera(cameras[i], voxelSize);
    }
    if (renamed > 0) {
        warnings.push_back(fmt::format("left out the name of {}", countOf(renamed, "camera")));
    }
    if (cameras.size() > renamed) {
        warnings.push_back(fmt::format("left out {}, as there is room for {}",
                                       countOf(cameras.size() - renamed, "camera"), cameraSlots));
    }
}

} // namespace

Stage stageOf(const Scene& scene, Length voxelSize) {
    Stage stage;
    for (const RenderSetting& setting : renderSettings()) {
        const auto object = findRenderObject(scene.renderSettings, setting.type);
        const Numbers numbers =
            object == scene.renderSettings.end() ? Numbers() : numbersIn(lookUp(*object, setting.key));
        if (numbers.size() == setting.write(stage).size()) {
            setting.read(stage, numbers);
        }
    }
    stage = withinLimits(stageTable(), stage);
    for (const auto& [slot, stored] : scene.cameras) {
        if (const std::optional<StageCamera> camera = cameraIn(stored, slot, voxelSize);
            camera && slot >= 0 && slot < cameraSlots) {
            stage.cameras.push_back(*camera);
        }
    }
    return stage;
}

void putStage(const Document& document, Scene& scene, Warnings& warnings) {
    const Stage stage = Stage::of(document);
    if (Stage::hasSettings(document) &&
        stageTable().valuesOf(stage) != stageTable().valuesOf(stageOf(scene, defaultVoxelSize))) {
        putSettings(stage, scene, warnings);
    }
    if (Stage::hasCameraList(document)) {
        putCameras(stage.cameras, finestVoxelSize(placeVisibleLayers(document)), scene, warnings);
    }
}

bool hasOwnStage(const Document& document) {
    const Stage stage = Stage::of(document);
    return stage != Stage() && stage != stageOf(sceneExtrasOf(document), defaultVoxelSize);
}

} // namespace tuff::magica
