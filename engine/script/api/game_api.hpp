#pragma once

#include "engine/script/api/api.hpp"

#include <vector>

namespace tuff::script {

/// The methods of Document and of Layer that read the start point, markers and properties for a game.
std::vector<Binding> documentGameBindings();
std::vector<Binding> layerGameBindings();

} // namespace tuff::script
