#pragma once

#include "engine/core/bytes.hpp"
#include "engine/core/error.hpp"

namespace tuff {

/// Makes a ZIP archive in memory. Every file has the same date, so the same files give the same bytes.
class ZipWriter {
public:
    /// The name is ASCII, with slashes between folders.
    void add(std::string_view name, std::string_view content);
    /// Fails if the archive has 65,535 files or 4 GiB.
    Result<Bytes> finish();

private:
    Bytes files_;
    Bytes directory_;
    std::size_t count_ = 0;
};

} // namespace tuff
