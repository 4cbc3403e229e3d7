#pragma once

#include "engine/parameters/parameter.hpp"

namespace tuff {

/// Options as they were typed, by parameter name.
using TypedOptions = std::map<std::string, std::string>;

/// Reads and checks them all. `owner` names the operation or format in an error.
Result<Values> parseOptions(const std::vector<Parameter>& parameters, const TypedOptions& typed,
                            const std::string& owner);

} // namespace tuff
