#pragma once

#include <string>

namespace tuff {

/// "Tile size" for tile_size or tile-size.
std::string labelOf(std::string name);

/// The engine's messages name options as flags. This gives them the labels that they have in forms, and
/// leaves alone what is in quotes, as that is the user's.
std::string withLabelsForFlags(std::string_view message);

} // namespace tuff
