#include "engine/platform/private_files.hpp"

#include "engine/platform/native.hpp"

namespace tuff {

Failure native::cannotWrite(const Path& path) {
    return Failure(Error{.cause = "cannot be written: " + lastError(), .file = utf8Of(path)});
}

Status AppendedFile::renameTo(const Path& path) {
    if (!native::renameOver(path_, path)) {
        return native::cannotWrite(path);
    }
    path_ = path;
    return {};
}

} // namespace tuff
