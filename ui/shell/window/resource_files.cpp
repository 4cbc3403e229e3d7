#include "ui/shell/window/resource_files.hpp"

#include "engine/platform/process.hpp"

namespace tuff {

Path resourceFolder() {
    return installedFolder() / "share" / "tuff";
}

std::vector<Path> resourceFiles(std::string_view folder) {
    return entriesOf(resourceFolder() / folder);
}

} // namespace tuff
