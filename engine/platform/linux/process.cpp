#include "engine/platform/process.hpp"

namespace tuff {

Path programFolder() {
    std::error_code error;
    return std::filesystem::read_symlink("/proc/self/exe", error).parent_path();
}

Path sharedLibraryName(std::string_view name, int version) {
    return fmt::format("lib{}.so.{}", name, version);
}

bool hasDisplay() {
    return !pathInVariable("DISPLAY").empty() || !pathInVariable("WAYLAND_DISPLAY").empty();
}

} // namespace tuff
