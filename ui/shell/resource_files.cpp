#include "tuff/shell/resource_files.hpp"

#include <algorithm>

namespace tuff {

std::vector<Path> resourceFiles(std::string_view folder) {
    std::error_code ignored;
    std::vector<Path> files(std::filesystem::directory_iterator(
                                programFolder().parent_path() / "share" / "tuff" / folder, ignored),
                            {});
    std::ranges::sort(files);
    return files;
}

} // namespace tuff
