#pragma once

#include "engine/script/api/api.hpp"

#include <vector>

namespace tuff::script {

/// The methods of Document and of Layer that read clips.
std::vector<Binding> documentClipBindings();
std::vector<Binding> layerClipBindings();

} // namespace tuff::script
