#pragma once

#include <string>

namespace tuff {

/// The stage of work that has asked a question. It gets no progress bar, as the dialog says it all.
inline constexpr const char* waitingForAnswer = "Waiting for your answer";

/// "Tile size" for tile_size or tile-size.
std::string labelOf(std::string name);

/// The engine's messages name options as flags. This gives them the labels that they have in forms, and
/// leaves alone what is in quotes, as that is the user's.
std::string withLabelsForFlags(std::string_view message);

} // namespace tuff
