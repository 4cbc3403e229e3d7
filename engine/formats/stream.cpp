#include "tuff/formats/stream.hpp"

namespace tuff {

bool Source::hasSibling(const std::string& name) const {
    std::error_code error;
    return std::filesystem::exists(path_.parent_path() / name, error);
}

Status Sink::commit() {
    for (FileReplacement& file : siblings_) {
        TUFF_CHECK(file.sync());
    }
    TUFF_CHECK(main_.sync());
    for (FileReplacement& file : siblings_) {
        TUFF_CHECK(file.replaceTarget());
    }
    return mainDropped_ ? Status() : main_.replaceTarget();
}

Status replaceFile(const Path& path, ByteView content) {
    Sink sink(path);
    sink.main().write(content);
    return sink.commit();
}

} // namespace tuff
