#pragma once

#include "engine/document/document.hpp"

#include <string>

namespace tuff {

/// What an undo step worked on: a layer's name, a count such as "6 layers", or nothing if it changed neither
/// a layer nor the selection. It looks into no voxels, and into no group that the documents share.
std::string subjectOfStep(const Document& before, const Document& after);

} // namespace tuff
