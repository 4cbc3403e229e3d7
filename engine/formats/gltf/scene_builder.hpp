#pragma once

#include "tuff/core/progress.hpp"
#include "tuff/document/document.hpp"

#include <tiny_gltf.h>

namespace tuff::gltf {

/// The visible layers as a tree of named nodes, in metres times `scale`. Linked copies share a mesh, and
/// colours are linear vertex colours. Fails if nothing is visible.
Result<tinygltf::Model> buildModel(const Document& document, double scale, Progress& progress);

} // namespace tuff::gltf
