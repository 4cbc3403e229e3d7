#pragma once

#include "engine/platform/file_versions.hpp"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace tuff::cli {

/// What each output of an asset build was made from. It goes by the files' content, so a checkout or a copy
/// that changes their times leaves everything up to date.
class BuildRecord {
public:
    /// Stands for the content of a file, or for its absence. By paths relative to the output folder.
    using Fingerprints = std::map<std::string, std::string>;

    explicit BuildRecord(Path outputFolder) : folder_(std::move(outputFolder)) {}

    /// A record that is missing or damaged counts as empty.
    void load();
    Status save() const;

    /// `recipe` stands for all else that the output depends on.
    bool isUpToDate(const Path& output, std::uint64_t recipe);
    /// Whether an output is there, and is not what was written.
    bool hasChanged(const Path& output);
    void note(const Path& output, std::uint64_t recipe, Fingerprints files);

    Fingerprints fingerprintsOf(const std::vector<Path>& files);

private:
    struct Entry {
        std::string recipe;
        /// Those that were read, and those that were written.
        Fingerprints files;
    };

    std::string keyOf(const Path& file) const;
    std::string fingerprintOf(const Path& file);

    Path folder_;
    std::map<std::string, Entry> entries_;
    /// Spares reading a file again that has not been touched.
    std::map<Path, std::optional<FileVersion>> versions_;
};

} // namespace tuff::cli
