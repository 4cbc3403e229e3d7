#pragma once

#include "engine/formats/format.hpp"

#include <string>

// What `info` prints of a document's start point, markers and properties for a game.

namespace tuff::cli {

/// The members `start`, `markers`, `properties` and `exports`.
std::string gameDataAsJson(const Document& document, const FormatRegistry& formats);
std::string gameDataAsText(const Document& document);

} // namespace tuff::cli
