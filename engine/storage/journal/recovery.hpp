#pragma once

#include "engine/storage/journal/journal_file.hpp"
#include "engine/storage/journal/journal_slot.hpp"

namespace tuff {

/// The remark that every front end adds to a state from before damage.
inline constexpr std::string_view damagedJournalRemark = "the journal is damaged, so later changes are lost";

/// Work that an editor left behind. While this lives, no other program is offered it.
struct Recoverable {
    JournalSlot slot;
    /// A failure if none of it can be read.
    Result<JournalState> state;

    /// The name of its file, or "Untitled".
    std::string title() const;
};

/// Reads the abandoned journals, newest first. Those with nothing unsaved are deleted.
Result<std::vector<Recoverable>> findRecoverable(const Path& folder, Progress& progress);

} // namespace tuff
