#include "engine/document/stage/stage.hpp"

#include "engine/core/text.hpp"
#include "engine/document/stage/stage_parameters.hpp"

#include <algorithm>
#include <cmath>

namespace tuff {
namespace {

constexpr const char* stageAttachment = "stage";
constexpr const char* skyAttachment = "sky";
/// Its values are named "0.yaw" and so on, by the camera's place in the list.
constexpr const char* camerasAttachment = "cameras";

template <class Struct>
Struct boundLeniently(const ParameterTable<Struct>& table, Values values) {
    if (Result<Struct> whole = table.bind(values)) {
        return std::move(*whole);
    }
    std::erase_if(values, [&](const auto& named) { return !table.bind({named}); });
    return table.bind(values).value_or(Struct());
}

std::optional<SkyPicture> skyPictureIn(const Attachment& stored) {
    const auto* name = findValue<std::string>(stored.values, "name");
    const auto* size = findValue<Int3>(stored.values, "size");
    const auto* mean = findValue<std::vector<double>>(stored.values, "mean");
    if (!name || !size || !mean || !stored.bytes || size->x < 1 || size->y < 1 || mean->size() != 3 ||
        (*stored.bytes)->size() != std::uint64_t{4} * size->x * size->y ||
        !std::ranges::all_of(*mean, [](double light) { return light >= 0 && std::isfinite(light); })) {
        return std::nullopt;
    }
    return SkyPicture{cleanText(*name), {size->x, size->y}, *stored.bytes, vectorIn(*mean)};
}

std::vector<StageCamera> camerasIn(const Attachment& stored) {
    std::map<std::size_t, Values> each;
    for (const auto& [key, value] : stored.values) {
        const std::size_t dot = key.find('.');
        if (const auto place = parseNumber<std::size_t>(key.substr(0, dot)); place && *place < mostCameras) {
            each[*place].emplace(key.substr(dot + 1), value);
        }
    }
    std::vector<StageCamera> cameras;
    for (const auto& [place, values] : each) {
        cameras.push_back(boundLeniently(cameraTable(), values));
        cameras.back().name = cleanText(cameras.back().name);
    }
    return cameras;
}

} // namespace

double Lens::tanHalfFov() const {
    return sineOf(fieldOfView / 2) / cosineOf(fieldOfView / 2);
}

void StageCamera::fit(const Lens& lens) {
    static_cast<Lens&>(*this) = lens;
    if (projection == Projection::Isometric) {
        // The arctangent of 1 / √2, at which the three axes are shortened alike.
        pitch = 35.264389682754654;
        yaw = 45 + 90 * std::floor(yaw / 90);
    }
}

Stage Stage::of(const Document& document) {
    const auto stored = [&](const char* name) {
        const auto found = document.attachments.find(name);
        return found == document.attachments.end() ? Attachment() : found->second;
    };
    Stage stage = boundLeniently(stageTable(), stored(stageAttachment).values);
    stage.skyPicture = skyPictureIn(stored(skyAttachment));
    stage.cameras = camerasIn(stored(camerasAttachment));
    if (stage.sky == SkyKind::Picture && !stage.skyPicture) {
        stage.sky = SkyKind::Uniform;
    }
    return stage;
}

bool Stage::hasSettings(const Document& document) {
    return document.attachments.contains(stageAttachment);
}

bool Stage::hasCameraList(const Document& document) {
    return document.attachments.contains(camerasAttachment);
}

void Stage::storeIn(Document& document) const {
    Attachments& attachments = document.attachments;
    if (Values values = stageTable().valuesOf(*this);
        hasSettings(document) || values != stageTable().valuesOf({})) {
        attachments[stageAttachment] = {.values = std::move(values)};
    }
    if (hasCameraList(document)) {
        attachments[camerasAttachment] = {};
    }
    attachments.erase(skyAttachment);
    if (skyPicture) {
        attachments[skyAttachment] = {.values = {{"name", skyPicture->name},
                                                 {"size", Int3(skyPicture->size, 0)},
                                                 {"mean", vectorValue(skyPicture->mean)}},
                                      .bytes = skyPicture->pixels};
    }
    for (std::size_t i = 0; i < cameras.size(); ++i) {
        for (const auto& [name, value] : cameraTable().valuesOf(cameras[i])) {
            attachments[camerasAttachment].values[fmt::format("{}.{}", i, name)] = value;
        }
    }
}

Real3 Stage::towardsSun() const {
    return directionFrom(sunAzimuth, sunElevation);
}

double Stage::glowBrightness() const {
    return std::sqrt(std::max(glowStrength, 1.0));
}

Result<StageCamera> Stage::cameraNamed(std::string_view name) const {
    std::vector<std::string> names;
    for (const StageCamera& camera : cameras) {
        if (camera.name == name) {
            return camera;
        }
        names.push_back(fmt::format("\"{}\"", camera.name));
    }
    return names.empty()
               ? fail("there is no camera \"{}\"; none has been saved", cleanText(name))
               : fail("there is no camera \"{}\"; choose one of {}", cleanText(name), joinText(names, ", "));
}

Real3 directionFrom(double yaw, double pitch) {
    return {sineOf(yaw) * cosineOf(pitch), sineOf(pitch), cosineOf(yaw) * cosineOf(pitch)};
}

} // namespace tuff
