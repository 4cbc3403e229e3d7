#pragma once

#include "engine/volume/selection.hpp"

namespace tuff {

struct Gap {
    Int3 from{0};
    Int3 to{0};
    std::int64_t squaredLength = INT64_MAX;
};

/// A cell of each set, with none nearer to each other. Both must hold a cell. Once cancelled, it gives any
/// answer.
Gap closestCells(const Selection& from, const Selection& to, const Progress& progress);

} // namespace tuff
