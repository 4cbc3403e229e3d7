#pragma once

#include "engine/core/bytes.hpp"
#include "engine/core/coords.hpp"
#include "engine/core/error.hpp"
#include "engine/document/palette.hpp"

#include <nlohmann/json.hpp>

#include <limits>
#include <stdexcept>

// JSON for the formats of this room. Readers throw on a missing or wrong value, and `readingJson` makes that
// an error.
namespace tuff {

using Json = nlohmann::json;

struct BadJsonValue : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Rejects fractions and values out of range, which Json::get would convert silently.
std::int64_t jsonInteger(const Json& json, std::int64_t minimum, std::int64_t maximum);

template <std::integral T>
T jsonInteger(const Json& json) {
    return static_cast<T>(jsonInteger(json, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
}

const Json::array_t& jsonArray(const Json& json);
std::string jsonText(const Json& json);
Int3 jsonPoint(const Json& json);
Real3 jsonVector(const Json& json);
Rgb jsonColour(const Json& json);
/// Entries that are left out stay as in `palette`.
Palette jsonPalette(const Json& json, Palette palette);

Json toJson(Int3 point);
Json toJson(Real3 vector);
Json toJson(const Palette& palette);
/// Compact UTF-8.
std::string dumpJson(const Json& json);

/// A message of the JSON library without its code.
std::string plainMessage(const Json::exception& error);

/// Copying or writing a JSON value recurses, so text that is nested too deep for that is refused.
Status checkJsonDepth(std::string_view text);

/// Parses untrusted text and gives it to `read`, which returns a Result.
template <class Read>
auto readingJson(ByteView text, Read read) -> decltype(read(Json())) {
    TUFF_CHECK(checkJsonDepth(textOf(text)));
    try {
        return read(Json::parse(text.begin(), text.end(), nullptr, true, true));
    } catch (const Json::exception& error) {
        return fail("{}", plainMessage(error));
    } catch (const BadJsonValue& error) {
        return fail("{}", error.what());
    }
}

} // namespace tuff
