#pragma once

#include "engine/formats/load.hpp"
#include "engine/platform/file_history.hpp"
#include "ui/shell/dialogs/document_list.hpp"

namespace tuff {

struct VersionOffer {
    KeptVersion version;
    /// It holds the error if the version cannot be read.
    Result<DocumentGlimpse> glimpse;
};

/// Reads a version as if it were still the file, so that the paths in it lead where they did.
Result<LoadedDocument> loadVersion(const FormatRegistry& formats, const Path& file,
                                   const KeptVersion& version, Progress& progress);

/// Reads and draws the earlier versions of a file. Call it on a worker.
Result<std::vector<VersionOffer>> prepareVersions(const FormatRegistry& formats, const Path& file,
                                                  Progress& progress);

std::optional<KeptVersion> askWhichVersion(QWidget& parent, const Path& file,
                                           const std::vector<VersionOffer>& offers);

} // namespace tuff
