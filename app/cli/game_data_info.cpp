#include "app/cli/game_data_info.hpp"

#include "engine/document/extras.hpp"
#include "engine/document/marker.hpp"
#include "engine/formats/export_settings.hpp"
#include "engine/generate/play/start_point.hpp"
#include "engine/storage/json.hpp"

#include <map>

namespace tuff::cli {
namespace {

/// To the micrometre, without the errors of rounding.
Real3 toMillionths(Real3 vector) {
    return glm::round(vector * 1e6) / 1e6 + 0.0;
}

std::string placeAsText(Real3 position, Real3 facing) {
    const Real3 at = toMillionths(position);
    const Real3 to = glm::round(facing * 1e3) / 1e3 + 0.0;
    return fmt::format("{},{},{} m, facing {},{},{}\n", at.x, at.y, at.z, to.x, to.y, to.z);
}

Json placeAsJson(Real3 position, Real3 facing) {
    return {{"position", toJson(toMillionths(position))}, {"facing", toJson(toMillionths(facing))}};
}

Json extrasAsJson(const Values& extras) {
    Json all = Json::object();
    for (const auto& [name, value] : extras) {
        visitExtra(value, [&member = all[name]](const auto& plain) { member = plain; });
    }
    return all;
}

} // namespace

std::string gameDataAsJson(const Document& document, const FormatRegistry& formats) {
    Json start;
    if (const std::optional<WorldStart> own = WorldStart::of(document)) {
        start = placeAsJson(own->feet, own->facing);
        start.update({{"player_width", own->player.width}, {"player_height", own->player.height}});
    }
    const std::map<LayerId, const Layer*> layers = document.index();
    Json markers = Json::array();
    for (const MarkerInWorld& marker : shownMarkers(document)) {
        markers.push_back(placeAsJson(marker.point, marker.facing()));
        markers.back()["name"] = layers.at(marker.layer)->name;
    }
    Json properties = Json::array();
    forEachLayer(document.layers, [&](const Layer& layer) {
        if (const Values extras = extrasOf(layer); !extras.empty()) {
            properties.push_back({{"id", static_cast<std::uint32_t>(layer.id)},
                                  {"name", layer.name},
                                  {"values", extrasAsJson(extras)}});
        }
    });
    Json exports = Json::array();
    for (const Format* format : rememberedFormats(document, formats)) {
        exports.push_back(format->name);
    }
    return fmt::format(R"("start": {}, "markers": {}, "properties": {}, "exports": {})", dumpJson(start),
                       dumpJson(markers), dumpJson(properties), dumpJson(exports));
}

std::string gameDataAsText(const Document& document) {
    std::string text;
    if (const std::optional<WorldStart> start = WorldStart::of(document)) {
        text += "start: " + placeAsText(start->feet, start->facing);
    }
    const std::map<LayerId, const Layer*> layers = document.index();
    std::string markers;
    for (const MarkerInWorld& marker : shownMarkers(document)) {
        markers += fmt::format("  \"{}\": {}", layers.at(marker.layer)->name,
                               placeAsText(marker.point, marker.facing()));
    }
    std::string properties;
    forEachLayer(document.layers, [&](const Layer& layer) {
        if (const Values extras = extrasOf(layer); !extras.empty()) {
            properties += fmt::format("  \"{}\": {}\n", layer.name, dumpJson(extrasAsJson(extras)));
        }
    });
    return text + (markers.empty() ? "" : "markers:\n" + markers) +
           (properties.empty() ? "" : "properties:\n" + properties);
}

} // namespace tuff::cli
