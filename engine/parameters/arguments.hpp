#pragma once

#include "engine/parameters/parameter.hpp"

namespace tuff {

/// The values that those parameters describe.
Values valuesFor(const std::vector<Parameter>& parameters, Values values);
/// Adds the default of each parameter that has no value.
Values withDefaults(const std::vector<Parameter>& parameters, Values values);

} // namespace tuff
