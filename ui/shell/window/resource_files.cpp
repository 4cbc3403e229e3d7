#include "ui/shell/window/resource_files.hpp"

#include "engine/platform/process.hpp"

#include <algorithm>

namespace tuff {

Path resourceFolder() {
    return installedFolder() / "share" / "tuff";
}

std::vector<Path> resourceFiles(std::string_view folder) {
    std::error_code ignored;
    std::vector<Path> files(std::filesystem::directory_iterator(resourceFolder() / folder, ignored), {});
    std::ranges::sort(files);
    return files;
}

} // namespace tuff
