#pragma once

#include "engine/storage/journal/journal_keeper.hpp"

namespace tuff::test {

/// Leaves a journal behind, as a crash would.
inline void abandonJournal(const Path& folder, const Document& document,
                           const Origin& origin = {.modified = true},
                           std::chrono::seconds time = std::chrono::seconds(1'800'000'000)) {
    Progress progress;
    TUFF_ASSERT(JournalKeeper(folder, std::nullopt, [] {
                }).write({document, origin, std::chrono::sys_seconds(time)}, progress));
}

/// The journals in a folder, whoever holds them.
inline std::vector<Path> journalsIn(const Path& folder) {
    std::vector<Path> found;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        if (entry.path().extension() == ".journal") {
            found.push_back(entry.path());
        }
    }
    return found;
}

inline Result<JournalState> stateIn(ByteView journal) {
    Progress progress;
    return readJournal(journal, progress);
}

/// What a crash at this moment would leave of the folder's one journal.
inline Result<JournalState> journalled(const Path& folder) {
    const std::vector<Path> found = journalsIn(folder);
    return found.size() == 1 ? readFile(found.front()).and_then(stateIn)
                             : fail("there are {} journals", found.size());
}

} // namespace tuff::test
