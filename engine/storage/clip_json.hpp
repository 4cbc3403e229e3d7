#pragma once

#include "engine/document/clip.hpp"
#include "engine/storage/json.hpp"

namespace tuff {

Json toJson(const Clip& clip);
/// Throws as the other readers of JSON do. The clip still needs `validateClips`.
Clip jsonClip(const Json& json);

} // namespace tuff
