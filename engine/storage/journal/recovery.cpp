#include "engine/storage/journal/recovery.hpp"

#include "engine/core/task.hpp"

namespace tuff {
namespace {

/// A journal can be up to three times the size of its document.
constexpr std::uint64_t largestJournal = 4 * largestInputFile;

Result<JournalState> load(const Path& path, Progress& progress) {
    progress.start("Reading");
    TUFF_TRY(bytes, readFileUpTo(path, largestJournal));
    return readJournal(bytes, progress);
}

} // namespace

std::string Recoverable::title() const {
    return state && !state->origin.path.empty() ? cleanText(utf8Of(state->origin.path.filename()))
                                                : "Untitled";
}

Result<std::vector<Recoverable>> findRecoverable(const Path& folder, Progress& progress) {
    std::vector<Recoverable> found;
    for (const JournalSlot& slot : JournalSlot::takeAbandoned(folder)) {
        Result<JournalState> state = inFile(
            utf8Of(slot.journal()), catchingExceptions([&] { return load(slot.journal(), progress); }));
        TUFF_CHECK(progress.status());
        if (state && !state->origin.modified && !state->beforeDamage) {
            slot.discard();
        } else {
            found.push_back({slot, std::move(state)});
        }
    }
    std::ranges::stable_sort(found, std::greater(), [](const Recoverable& work) {
        return work.state ? work.state->time : decltype(JournalState::time)();
    });
    return found;
}

} // namespace tuff
