#include "engine/storage/journal/journal_slot.hpp"

#include <random>
#include <set>

namespace tuff {
namespace {

Path lockOf(Path stem) {
    return stem += ".lock";
}

bool isThere(const Path& path) {
    return statusOf(path).kind != FileStatus::Kind::Missing;
}

} // namespace

Path journalFolder() {
    const Path state = stateFolder();
    return state.empty() ? state : state / "recovery";
}

Result<std::optional<JournalSlot>> JournalSlot::take(const Path& stem) {
    TUFF_TRY(lock, FileLock::take(lockOf(stem)));
    return lock ? std::optional(JournalSlot(stem, *lock)) : std::nullopt;
}

Result<JournalSlot> JournalSlot::takeNew(const Path& folder) {
    if (folder.empty()) {
        return fail("there is no folder for it; set HOME or XDG_STATE_HOME");
    }
    TUFF_CHECK(makePrivateFolder(folder));
    std::random_device random;
    while (true) {
        TUFF_TRY(slot, take(folder / fmt::format("{:08x}", random())));
        if (slot && !isThere(slot->journal())) {
            return *slot;
        }
    }
}

std::vector<JournalSlot> JournalSlot::takeAbandoned(const Path& folder) {
    std::set<Path> stems;
    for (const Path& path : entriesOf(folder)) {
        if (path.extension() == ".journal" || path.extension() == ".lock") {
            stems.insert(Path(path).replace_extension());
        }
    }
    std::vector<JournalSlot> slots;
    for (const Path& stem : stems) {
        if (const std::optional<JournalSlot> slot = take(stem).value_or(std::nullopt)) {
            slot->discardPendingFile();
            isThere(slot->journal()) ? slots.push_back(*slot) : slot->discard();
        }
    }
    return slots;
}

void JournalSlot::discardPendingFile() const {
    removeEntry(pendingFile());
}

void JournalSlot::discard() const {
    discardPendingFile();
    removeEntry(journal());
    removeEntry(lockOf(stem_));
}

} // namespace tuff
