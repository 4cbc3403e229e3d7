#pragma once

#include "engine/asset/breakable/breakable.hpp"
#include "engine/storage/json.hpp"

namespace tuff {

/// docs/breaking.md has the schema.
Json describeBreakage(const Breakage& breakage);

} // namespace tuff
