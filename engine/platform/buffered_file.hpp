#pragma once

#include "engine/core/progress.hpp"
#include "engine/platform/files.hpp"

namespace tuff {

/// Gathers small writes, and stops early once the file has failed or the work is cancelled.
class BufferedFile {
public:
    BufferedFile(FileReplacement& file, Progress& progress) : file_(file), progress_(progress) {}

    void write(ByteView bytes);
    void write(std::string_view text) { write(bytesOf(text)); }
    template <Plain T>
    void writeValue(const T& value) {
        write(bytesOf(std::span(&value, 1)));
    }
    bool stopped() const { return !file_.status() || progress_.cancelled(); }
    /// Puts all on the disk, and closes the file.
    Status finish();

private:
    FileReplacement& file_;
    Progress& progress_;
    Bytes waiting_;
};

} // namespace tuff
