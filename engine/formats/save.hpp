#pragma once

#include "engine/formats/format.hpp"

namespace tuff {

struct SaveRequest {
    Path path;
    const Format* format = nullptr;
    /// For the format's `writeParameters`.
    Values arguments;
    /// Fail, with nothing written, rather than lose anything.
    bool strict = false;
    /// Keep the file that is replaced, under the name that `backupOf` gives.
    bool keepBackup = false;
    /// Asked last, when the new content is on the disk. A failure leaves the old file.
    std::function<Status()> mayReplace;
};

/// Gets what a file could not keep, before that replaces any other. False cancels the write.
using AgreeToLosses = std::function<bool(const Warnings&)>;

/// Writes a document, and returns what the file could not keep. An error or a cancel leaves every old
/// file as it was. Errors name the file.
Result<Warnings> saveDocument(const Document& document, const SaveRequest& request, Progress& progress,
                              const AgreeToLosses& agree = {});

/// The bytes of a .tuff file.
Result<Bytes> encodeDocument(const Document& document, Progress& progress);

/// The format that a path's extension asks for. A usage error if there is none.
Result<const Format*> formatForWriting(const FormatRegistry& registry, const Path& path,
                                       const Document& document);

} // namespace tuff
