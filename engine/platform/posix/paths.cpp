#include "engine/platform/paths.hpp"

namespace tuff {

Path pathFromUtf8(std::string_view text) {
    return text;
}

bool isAbsolute(const Path& path) {
    return path.is_absolute();
}

Path normalPath(const Path& path) {
    return path.lexically_normal();
}

Path absolutePath(const Path& path) {
    std::error_code error;
    return std::filesystem::absolute(path, error);
}

Path realPath(const Path& path) {
    std::error_code error;
    // The first pass leaves links that follow a folder which does not exist, as in "none/../link".
    return std::filesystem::weakly_canonical(std::filesystem::weakly_canonical(absolutePath(path), error),
                                             error);
}

Path relativePath(const Path& path, const Path& folder) {
    return path.lexically_proximate(folder);
}

} // namespace tuff
