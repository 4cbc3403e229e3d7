#pragma once

#include "engine/parameters/parameter.hpp"

namespace tuff {

/// Whether a name that a user typed, in either spelling, is that of one of the parameters.
bool namesParameter(const std::vector<Parameter>& parameters, std::string_view typed);
/// The values that those parameters describe.
Values valuesFor(const std::vector<Parameter>& parameters, Values values);
/// Adds the default of each parameter that has no value.
Values withDefaults(const std::vector<Parameter>& parameters, Values values);

} // namespace tuff
