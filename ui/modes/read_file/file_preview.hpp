#pragma once

#include "engine/formats/format.hpp"
#include "engine/operations/operation.hpp"

#include <mutex>

namespace tuff {

/// What a file is read for.
struct FileUse {
    /// It is added to the document, and does not replace it.
    bool added = false;
    /// The arguments of import-model that say where.
    Values place;
};

/// Shows what a file would become with the options in a form. The file is read once, on a worker.
class FilePreview : public std::enable_shared_from_this<FilePreview> {
public:
    /// The registries must outlive it.
    FilePreview(const FormatRegistry& formats, const OperationRegistry& operations, const Format& format,
                Path path, FileUse use)
        : formats_(formats), operations_(operations), format_(format), path_(std::move(path)),
          use_(std::move(use)) {}

    /// A call that shows the file. It is for OperationRunner::preview alone, and is never committed.
    OperationCall callFor(const Values& arguments);

private:
    Status show(OperationContext& context, const Values& arguments);

    const FormatRegistry& formats_;
    const OperationRegistry& operations_;
    const Format& format_;
    Path path_;
    FileUse use_;
    /// A preview that was given up may still be at work on the source.
    std::mutex mutex_;
    Bytes bytes_;
    std::optional<Source> source_;
};

} // namespace tuff
