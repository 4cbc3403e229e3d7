#pragma once

#include "engine/core/progress.hpp"
#include "engine/volume/selection.hpp"
#include "engine/volume/volume.hpp"

namespace tuff {

/// Few boxes that together hold exactly the solid cells, each cell once. It gives up, with only some of them,
/// once there are more than `most`.
Result<std::vector<Box>> coverWithBoxes(const Volume& volume, std::size_t most, Progress& progress);

/// Few boxes that together hold all of `cells`, and may reach into `spare`. Only if that would take more than
/// `most` do they hold other cells too.
Result<std::vector<Box>> coverLoosely(const Selection& cells, const Selection& spare, std::size_t most,
                                      Progress& progress);

} // namespace tuff
