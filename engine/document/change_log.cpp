#include "engine/document/change_log.hpp"

namespace tuff {
namespace {

/// A layer without what other flags and the events cover.
Layer outline(Layer layer) {
    layer.attachments.clear();
    if (auto* content = std::get_if<VolumeContent>(&layer.content)) {
        content->volume = {};
    }
    layer.children().clear();
    return layer;
}

bool sameTree(const LayerList& before, const LayerList& after) {
    return std::ranges::equal(before, after, [](const Shared<Layer>& a, const Shared<Layer>& b) {
        return a.get() == b.get() || (outline(*a) == outline(*b) && sameTree(a->children(), b->children()));
    });
}

std::map<LayerId, Attachments> allAttachments(const Document& document) {
    std::map<LayerId, Attachments> all{{LayerId::None, document.attachments}};
    forEachLayer(document.layers, [&](const Layer& layer) {
        if (!layer.attachments.empty()) {
            all[layer.id] = layer.attachments;
        }
    });
    return all;
}

} // namespace

ChangeLog::Reader::Reader(ChangeLog& log, Previews previews)
    : log_(log), previews_(previews), lastRead_(log.cursors_.insert(log.cursors_.end(), log.last_)) {}

ChangeLog::Reader::~Reader() {
    log_.cursors_.erase(lastRead_);
    log_.dropPassedEntries();
}

LogEntryPtr ChangeLog::Reader::next() {
    const auto found =
        std::find_if(std::ranges::upper_bound(log_.entries_, *lastRead_, {}, &LogEntry::sequence),
                     log_.entries_.end(), [&](const LogEntryPtr& entry) {
                         return previews_ == Previews::Include || entry->kind != ChangeKind::Preview;
                     });
    LogEntryPtr entry = found == log_.entries_.end() ? nullptr : *found;
    *lastRead_ = entry ? entry->sequence : log_.last_;
    log_.dropPassedEntries();
    return entry;
}

std::vector<LogEntryPtr> ChangeLog::Reader::read() {
    std::vector<LogEntryPtr> unread;
    unread.reserve(log_.size());
    while (LogEntryPtr entry = next()) {
        unread.push_back(std::move(entry));
    }
    return unread;
}

std::vector<DirtyChunkEvent> ChangeLog::Reader::drain() {
    std::vector<DirtyChunkEvent> events;
    for (const LogEntryPtr& entry : read()) {
        events.insert(events.end(), entry->events.begin(), entry->events.end());
    }
    std::ranges::sort(events);
    return events;
}

void ChangeLog::append(ChangeKind kind, std::string label, const Document& before, const Document& after) {
    const WriteSequence sequence{static_cast<std::uint64_t>(last_) + 1};
    const ChangeFlags flags{.palette = before.palette != after.palette,
                            .layerTree = !sameTree(before.layers, after.layers),
                            .attachments = allAttachments(before) != allAttachments(after),
                            .selection = !before.sameSelection(after)};
    entries_.push_back(std::make_shared<const LogEntry>(LogEntry{
        sequence, kind, std::move(label), before, after, findEvents(before, after, sequence), flags}));
    last_ = sequence;
    dropPassedEntries();
}

void ChangeLog::dropPassedEntries() {
    const WriteSequence passed = cursors_.empty() ? last_ : std::ranges::min(cursors_);
    while (!entries_.empty() && entries_.front()->sequence <= passed) {
        entries_.pop_front();
    }
}

} // namespace tuff
