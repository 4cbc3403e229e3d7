#pragma once

#include "engine/generate/world/layout.hpp"

namespace tuff {

/// The first route below each stratum begins where the one from above ends, so that together they lead from
/// the top of the world to its bottom. `strata` is the world without routes, and `fields` are its
/// generators'.
Result<std::vector<Route>> planRoutes(const WorldLayout& world, const Field& strata,
                                      const std::vector<FieldPointer>& fields, const Progress& progress);

} // namespace tuff
