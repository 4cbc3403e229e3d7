#pragma once

#include <string_view>

namespace tuff {

/// The release number, such as "1.2.3".
std::string_view version();

} // namespace tuff
