#pragma once

namespace tuff {

/// What two cells must share at least, to be joined: a corner (26 neighbours) or a face (6 neighbours).
enum class Connectivity { Corners, Faces };

} // namespace tuff
