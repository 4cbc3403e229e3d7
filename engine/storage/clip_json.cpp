#include "engine/storage/clip_json.hpp"

#include <algorithm>

namespace tuff {
namespace {

template <class Enum, std::size_t Count>
Enum jsonChoice(const std::array<const char*, Count>& names, const std::string& name) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        throw BadJsonValue(fmt::format("a clip has the unknown word \"{}\"", name));
    }
    return static_cast<Enum>(found - names.begin());
}

Json keyToJson(Channel channel, const Keyframe& key) {
    const auto numbers = [&](Real3 value) { return isScalar(channel) ? Json(value.x) : toJson(value); };
    Json json{key.time, numbers(key.value), interpolationNames[static_cast<int>(key.interpolation)]};
    if (key.slopes) {
        json.push_back(numbers(key.slopes->in));
        json.push_back(numbers(key.slopes->out));
    }
    return json;
}

Keyframe jsonKey(Channel channel, const Json& json) {
    const auto numbers = [&](std::size_t i) {
        return isScalar(channel) ? Real3(json.at(i).get<double>(), 0, 0) : jsonVector(json.at(i));
    };
    Keyframe key{json.at(0).get<double>(), numbers(1),
                 jsonChoice<Interpolation>(interpolationNames, jsonText(json.at(2)))};
    if (json.size() > 3) {
        key.slopes = {numbers(3), numbers(4)};
    }
    return key;
}

} // namespace

Json toJson(const Clip& clip) {
    Json json{{"name", clip.name},
              {"length", clip.length},
              {"frame_rate", clip.frameRate},
              {"looping", loopingNames[static_cast<int>(clip.looping)]},
              {"tracks", Json::array()},
              {"events", Json::array()}};
    for (const auto& [id, track] : clip.tracks) {
        Json curves = Json::object();
        for (const auto& [channel, curve] : track.curves) {
            for (const Keyframe& key : curve) {
                curves[channelNames[static_cast<int>(channel)]].push_back(keyToJson(channel, key));
            }
        }
        json["tracks"].push_back({{"layer", static_cast<std::uint32_t>(id)},
                                  {"curves", std::move(curves)},
                                  {"bend", toJson(track.bend)}});
    }
    for (const ClipEvent& event : clip.events) {
        json["events"].push_back({{"time", event.time}, {"name", event.name}});
    }
    return json;
}

Clip jsonClip(const Json& json) {
    Clip clip{jsonText(json.at("name")), json.at("length").get<double>(),
              jsonInteger<int>(json.at("frame_rate")),
              jsonChoice<Looping>(loopingNames, jsonText(json.at("looping")))};
    for (const Json& item : jsonArray(json.at("tracks"))) {
        Track& track = clip.tracks[LayerId{jsonInteger<std::uint32_t>(item.at("layer"))}];
        track.bend = jsonVector(item.at("bend"));
        for (const auto& [name, keys] : item.at("curves").items()) {
            const auto channel = jsonChoice<Channel>(channelNames, name);
            for (const Json& key : jsonArray(keys)) {
                track.curves[channel].push_back(jsonKey(channel, key));
            }
        }
    }
    for (const Json& event : jsonArray(json.at("events"))) {
        clip.events.push_back({event.at("time").get<double>(), jsonText(event.at("name"))});
    }
    return clip;
}

} // namespace tuff
