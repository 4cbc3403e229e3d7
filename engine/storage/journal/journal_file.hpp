#pragma once

#include "engine/document/footprint.hpp"
#include "engine/platform/private_files.hpp"
#include "engine/storage/node_table.hpp"

// The bytes of a crash journal: a document, then what each commit changed. See docs/tuff-format.md.
namespace tuff {

inline constexpr std::string_view journalMagic = "TUFFJRN\n";
inline constexpr std::uint32_t journalVersion = 2;

/// How a document stands to its file.
struct Origin {
    /// Empty if it never had one.
    Path path;
    /// Whether that is a .tuff file which Save would replace.
    bool native = false;
    bool modified = false;

    bool operator==(const Origin&) const = default;
};

struct JournalState {
    Document document;
    Origin origin;
    std::chrono::sys_time<std::chrono::milliseconds> time;
    /// The journal goes on, but is damaged, so later changes are lost.
    bool beforeDamage = false;
};

/// Writes one journal file. After a failure it is of no more use, but what it had written stays readable.
class JournalWriter {
public:
    /// Begins a file with a whole document.
    static Result<std::unique_ptr<JournalWriter>> create(const Path& path, const JournalState& state,
                                                         Progress& progress);

    /// Appends what the file lacks of this state, and puts it on the disk.
    Status append(const JournalState& state, Progress& progress);
    Status renameTo(const Path& path) { return file_.renameTo(path); }

    /// What the file holds beyond the last state, less what that takes itself, as bytes of memory. Above
    /// zero, a new file would save more than it costs.
    std::int64_t waste() const;

private:
    AppendedFile file_;
    native::NodeTableWriter nodes_;
    native::Blobs blobs_;
    std::optional<Document> last_;
    MemoryFootprint live_;
    /// The bytes of the blobs, and of all manifests but the first.
    std::uint64_t otherBytes_ = 0;
};

/// The last state that is whole, with all before it. Safe on untrusted bytes.
Result<JournalState> readJournal(ByteView file, Progress& progress);

} // namespace tuff
