#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tuff {

/// The known name that was most likely meant, if one is within two slips of what was typed.
std::optional<std::string> nearestName(std::string_view typed, const std::vector<std::string>& known);

} // namespace tuff
