#pragma once

#include "engine/core/progress.hpp"
#include "engine/platform/paths.hpp"

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

namespace tuff {

/// A file as it was when its folder was scanned.
struct LibraryItem {
    Path path;
    std::uint64_t bytes = 0;
    /// When it was last written, in the file system's own unit.
    std::int64_t time = 0;

    std::string name() const { return cleanText(utf8Of(path.stem())); }
    std::strong_ordering operator<=>(const LibraryItem&) const = default;
};

/// The items of one folder, without those of its sub-folders.
struct LibrarySection {
    Path folder;
    /// Such as "props / trees".
    std::string title;
    /// It is one of the user's folders itself, and no sub-folder.
    bool removable = false;
    std::vector<LibraryItem> items;
    /// Why items may be missing. Empty if none are.
    std::string remark;
};

/// Where the scan of one folder stops.
struct ScanLimits {
    std::size_t items = 5000;
    /// Files and folders of any kind.
    std::size_t entries = 100'000;
    int depth = 8;
};

/// A section for the folder, and one for each sub-folder that has files with those extensions, sorted by
/// name. It passes over hidden names, and does not follow links to folders. It fails only when cancelled.
Result<std::vector<LibrarySection>> scanFolder(const Path& folder, const std::string& title,
                                               const std::vector<std::string>& extensions,
                                               const Progress& progress, const ScanLimits& limits = {});

/// The items that have each word of `search` in their file's name or their section's title, in any case.
std::vector<LibrarySection> searchSections(std::vector<LibrarySection> sections, std::string_view search);

} // namespace tuff
