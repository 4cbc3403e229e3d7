#pragma once

#include "engine/formats/read_back.hpp"
#include "engine/platform/file_history.hpp"

namespace tuff {

/// How a model's file was read.
struct ReadAs {
    Path path;
    const Format* format = nullptr;
    Warnings leftOut;
};

struct SaveRequest {
    Path path;
    const Format* format = nullptr;
    /// The values of the format's `writeParameters`.
    Values arguments;
    /// Fail, with nothing written, rather than lose anything.
    bool strict = false;
    /// Keep each file that is replaced, under the name that `backupOf` gives.
    bool keepBackup = false;
    /// If this is set, the main file that is replaced goes into its history, as this kind of version.
    std::optional<VersionKind> keepVersion;
    /// The models that went into the document. One is replaced only by its own format, and if nothing is
    /// lost.
    std::vector<ReadAs> inputs;
    /// A file that replaces its input is read back, and what it lacks is a loss. This says whether pivots
    /// count.
    Pivots readBackPivots = Pivots::Skip;
    /// Asked when the new content is on the disk, with all files to be written. A failure leaves the old
    /// ones.
    std::function<Status(const std::vector<Path>&)> mayReplace;
    /// Asked about the side files that are in the way and are not from an earlier export. False cancels the
    /// write. Without it they are an error.
    std::function<bool(const std::vector<Path>&)> agreeToReplace;
};

/// Gets what a file could not keep, before that replaces any other. False cancels the write.
using AgreeToLosses = std::function<bool(const Warnings&)>;

/// Writes a document, and returns what the file could not keep. An error or a cancel leaves every old
/// file as it was. Errors name the file.
Result<Warnings> saveDocument(const Document& document, const SaveRequest& request, Progress& progress,
                              const AgreeToLosses& agree = {});

/// Whether a write would replace work that nothing else holds, unlike an export, which can be made again.
bool replacesWork(const SaveRequest& request);

/// The error for a write that would replace a file which it has read.
Failure wouldReplaceInput(const Path& path, std::string_view reason);

/// Whether a file of this format can be opened, changed and written again. A mesh is only a source of voxels.
inline bool isEditable(const Format& format) {
    return format.read && format.write && !format.assetKind;
}

/// The format that a path's extension asks for. A usage error if there is none.
Result<const Format*> formatForWriting(const FormatRegistry& registry, const Path& path,
                                       const Document& document);

} // namespace tuff
