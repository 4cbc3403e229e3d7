#pragma once

#include "engine/platform/private_files.hpp"

namespace tuff {

/// Where editors keep their journals. Empty if the user has no home.
Path journalFolder();

/// The sole right to one journal's files. Copies share it. Once the last is gone, or its process has died,
/// the journal is abandoned and anyone may take it.
class JournalSlot {
public:
    static Result<JournalSlot> takeNew(const Path& folder);
    /// Takes every abandoned journal, and clears away what is left of those that were never whole.
    static std::vector<JournalSlot> takeAbandoned(const Path& folder);

    std::string name() const { return utf8Of(stem_.filename()); }
    Path journal() const { return Path(stem_) += ".journal"; }
    /// The path of a journal that is being written, which is renamed once it is whole.
    Path pendingFile() const { return Path(stem_) += ".draft"; }
    /// False if someone has deleted its folder.
    bool held() const { return lock_.held(); }

    void discardPendingFile() const;
    /// Deletes its files.
    void discard() const;

private:
    JournalSlot(Path stem, FileLock lock) : stem_(std::move(stem)), lock_(std::move(lock)) {}
    static Result<std::optional<JournalSlot>> take(const Path& stem);

    Path stem_;
    FileLock lock_;
};

} // namespace tuff
