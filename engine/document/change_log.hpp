#pragma once

#include "engine/document/dirty_event.hpp"

#include <deque>
#include <list>

namespace tuff {

/// A FrameChange shows another frame of a flipbook. It is stored with the document, but is no step for undo.
enum class ChangeKind { Edit, Undo, Redo, Preview, FrameChange };

/// What changed besides voxels.
struct ChangeFlags {
    bool palette = false;
    bool layerTree = false;
    bool attachments = false;
    bool selection = false;

    bool operator==(const ChangeFlags&) const = default;
};

struct LogEntry {
    WriteSequence sequence{};
    ChangeKind kind = ChangeKind::Edit;
    std::string label;
    Document before;
    Document after;
    std::vector<DirtyChunkEvent> events;
    ChangeFlags flags;
};
using LogEntryPtr = std::shared_ptr<const LogEntry>;

/// The changes of one document, in order. An entry is kept until every reader has passed it.
/// The log and its readers belong to one thread; the entries themselves may go to any.
class ChangeLog {
public:
    enum class Previews { Skip, Include };

    /// A cursor that starts at the end of the log. It must not outlive the log.
    class Reader {
    public:
        Reader(ChangeLog& log, Previews previews);
        Reader(const Reader&) = delete;
        Reader& operator=(const Reader&) = delete;
        ~Reader();

        /// The oldest entry that it has not read, or null. It allocates nothing.
        LogEntryPtr next();
        /// The entries since the last call, oldest first.
        std::vector<LogEntryPtr> read();
        /// Reads, and gives the events of those entries sorted by layer, chunk and sequence.
        std::vector<DirtyChunkEvent> drain();

    private:
        ChangeLog& log_;
        Previews previews_;
        std::list<WriteSequence>::iterator lastRead_;
    };

    ChangeLog() = default;
    ChangeLog(const ChangeLog&) = delete;
    ChangeLog& operator=(const ChangeLog&) = delete;

    /// Works out the events and flags by comparing the documents, so that no caller can forget one.
    void append(ChangeKind kind, std::string label, const Document& before, const Document& after);

    WriteSequence lastSequence() const { return last_; }
    std::size_t size() const { return entries_.size(); }

private:
    void dropPassedEntries();

    std::deque<LogEntryPtr> entries_;
    std::list<WriteSequence> cursors_;
    WriteSequence last_{};
};

} // namespace tuff
