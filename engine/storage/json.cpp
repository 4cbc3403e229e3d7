#include "engine/storage/json.hpp"

#include "engine/core/text.hpp"

namespace tuff {
namespace {

[[noreturn]] void reject(const Json& json, std::string_view wanted) {
    const std::string found =
        json.is_structured() ? fmt::format("an {}", json.type_name()) : dumpJson(json).substr(0, 40);
    throw BadJsonValue(fmt::format("found {} in place of {}", cleanText(found), wanted));
}

} // namespace

std::int64_t jsonInteger(const Json& json, std::int64_t minimum, std::int64_t maximum) {
    // Some writers give every number a decimal point.
    const bool wholeReal = json.is_number_float() && std::abs(json.get<double>()) < 1e15 &&
                           std::trunc(json.get<double>()) == json.get<double>();
    const bool tooLarge = json.is_number_unsigned() && json.get<std::uint64_t>() >> 63 != 0;
    if ((!json.is_number_integer() && !wholeReal) || tooLarge || json.get<std::int64_t>() < minimum ||
        json.get<std::int64_t>() > maximum) {
        reject(json, fmt::format("a whole number from {} to {}", minimum, maximum));
    }
    return json.get<std::int64_t>();
}

const Json::array_t& jsonArray(const Json& json) {
    if (!json.is_array()) {
        reject(json, "a list");
    }
    return json.get_ref<const Json::array_t&>();
}

std::string jsonText(const Json& json) {
    return cleanText(json.get<std::string>());
}

Int3 jsonPoint(const Json& json) {
    if (!json.is_array() || json.size() != 3) {
        reject(json, "[x, y, z]");
    }
    return {jsonInteger<int>(json[0]), jsonInteger<int>(json[1]), jsonInteger<int>(json[2])};
}

Real3 jsonVector(const Json& json) {
    const Json::array_t& numbers = jsonArray(json);
    if (numbers.size() != 3) {
        throw BadJsonValue("a vector must be [x, y, z]");
    }
    return {numbers[0].get<double>(), numbers[1].get<double>(), numbers[2].get<double>()};
}

Rgb jsonColour(const Json& json) {
    const std::optional<Rgb> colour =
        json.is_string() ? parseHexColour(json.get<std::string>()) : std::nullopt;
    if (!colour) {
        reject(json, "a colour such as \"#ff8800\"");
    }
    return *colour;
}

Palette jsonPalette(const Json& json, Palette palette) {
    const auto material = [](const Json& id) {
        return static_cast<MaterialId>(jsonInteger(id, 1, Palette::size));
    };
    std::vector<MaterialId> order;
    for (const Json& item : jsonArray(json.at("entries"))) {
        order.push_back(material(item.at("id")));
        PaletteEntry entry{cleanText(item.value("name", "")), jsonColour(item.at("colour"))};
        for (const auto& [key, field] : surfaceFields) {
            entry.surface.*field = static_cast<float>(std::clamp(
                item.value(key, double{entry.surface.*field}), -1.0, 2.0 * Surface::highestGlowPower));
        }
        entry.blank = item.value("blank", false);
        if (item.contains("liquid")) {
            entry.setLiquid(item["liquid"].get<bool>());
        }
        palette.entries[order.back()] = std::move(entry);
    }
    if (order.size() == Palette::size) {
        std::ranges::copy(order, palette.order.begin());
    }
    if (json.contains("default")) {
        palette.defaultMaterial = material(json["default"]);
    }
    return palette;
}

Json toJson(Int3 point) {
    return {point.x, point.y, point.z};
}

Json toJson(Real3 vector) {
    return {vector.x, vector.y, vector.z};
}

Json toJson(const Palette& palette) {
    Json entries = Json::array();
    for (const MaterialId id : palette.order) {
        const PaletteEntry& entry = palette.entries[id];
        Json item{{"id", id}, {"colour", hexColour(entry.colour)}};
        if (entry.blank) {
            item["blank"] = true;
        }
        if (entry.liquid) {
            item["liquid"] = *entry.liquid;
        }
        if (!entry.name.empty()) {
            item["name"] = entry.name;
        }
        for (const auto& [key, field] : surfaceFields) {
            if (entry.surface.*field != Surface().*field) {
                item[key] = entry.surface.*field;
            }
        }
        entries.push_back(std::move(item));
    }
    return {{"default", palette.defaultMaterial}, {"entries", std::move(entries)}};
}

std::string dumpJson(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Status checkJsonDepth(std::string_view text) {
    // A .tuff file takes two levels for each of its groups.
    constexpr int deepest = 256;
    int depth = 0;
    bool inString = false;
    for (std::size_t i = 0; i < text.size() && depth <= deepest; ++i) {
        const char letter = text[i];
        inString = inString != (letter == '"');
        if (inString) {
            i += letter == '\\' ? 1 : 0;
        } else {
            depth += (letter == '[' || letter == '{' ? 1 : 0) -
                     (depth > 0 && (letter == ']' || letter == '}') ? 1 : 0);
        }
    }
    return depth <= deepest ? Status() : fail("its JSON is nested more than {} deep", deepest);
}

std::string plainMessage(const Json::exception& error) {
    const std::string_view message = error.what();
    return cleanText(message.substr(message.find("] ") + 2, 200));
}

} // namespace tuff
