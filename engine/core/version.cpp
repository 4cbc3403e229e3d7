#include "engine/core/version.hpp"

namespace tuff {

std::string_view version() {
    return TUFF_VERSION;
}

} // namespace tuff
