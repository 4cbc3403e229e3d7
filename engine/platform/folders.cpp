#include "engine/platform/folders.hpp"

#include <algorithm>
#include <map>

namespace tuff {

std::vector<Path> entriesOf(const Path& folder) {
    std::vector<Path> entries;
    std::ignore = forEachEntry(folder, [&](const Path& entry) {
        entries.push_back(entry);
        return true;
    });
    std::ranges::sort(entries);
    return entries;
}

void removeTree(const Path& path) {
    if (const FileStatus status = statusOf(path); status.kind == FileStatus::Kind::Folder && !status.isLink) {
        std::ranges::for_each(entriesOf(path), removeTree);
    }
    removeEntry(path);
}

void keepNewest(const std::vector<Path>& files, std::size_t most) {
    if (files.size() <= most) {
        return;
    }
    std::multimap<FileTime, Path> byAge;
    for (const Path& file : files) {
        byAge.emplace(statusOf(file).written, file);
    }
    for (; byAge.size() > most; byAge.erase(byAge.begin())) {
        removeEntry(byAge.begin()->second);
    }
}

} // namespace tuff
