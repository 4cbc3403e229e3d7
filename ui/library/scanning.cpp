#include "ui/library/scanning.hpp"

#include "engine/platform/folders.hpp"

#include <algorithm>
#include <deque>
#include <utility>

namespace tuff {
namespace {

/// Breadth first, so that a limit cuts off the deepest folders.
struct FolderScan {
    struct Waiting {
        LibrarySection section;
        int depth = 0;
    };

    const std::vector<std::string>& extensions;
    ScanLimits left;
    std::deque<Waiting> waiting;
    bool cutShort = false;

    void take(const Path& entry, Waiting& current) {
        const std::string name = cleanText(utf8Of(entry.filename()));
        if (name.starts_with('.')) {
            return;
        }
        const FileStatus status = statusOf(entry);
        if (status.kind == FileStatus::Kind::Folder) {
            cutShort = cutShort || current.depth == left.depth;
            if (current.depth < left.depth && !status.isLink) {
                waiting.push_back({{entry, current.section.title + " / " + name}, current.depth + 1});
            }
        } else if (std::ranges::count(extensions, extensionOf(entry)) > 0 &&
                   status.kind == FileStatus::Kind::File) {
            cutShort = cutShort || left.items == 0;
            if (left.items > 0) {
                --left.items;
                current.section.items.push_back(
                    {entry, status.size, status.written.time_since_epoch().count()});
            }
        }
    }

    void list(Waiting& current, const Progress& progress) {
        const Status listed = forEachEntry(current.section.folder, [&](const Path& entry) {
            if (left.entries == 0) {
                cutShort = true;
                return false;
            }
            --left.entries;
            take(entry, current);
            return !progress.cancelled();
        });
        current.section.remark = listed ? "" : "Cannot be read";
        std::ranges::sort(current.section.items, {}, [](const LibraryItem& item) {
            return std::pair(asciiLower(utf8Of(item.path.stem())), item.path.extension());
        });
    }
};

} // namespace

Result<std::vector<LibrarySection>> scanFolder(const Path& folder, const std::string& title,
                                               const std::vector<std::string>& extensions,
                                               const Progress& progress, const ScanLimits& limits) {
    FolderScan scan{extensions, limits, {{{folder, title}}}};
    std::vector<LibrarySection> sections;
    while (!scan.waiting.empty()) {
        FolderScan::Waiting current = std::move(scan.waiting.front());
        scan.waiting.pop_front();
        scan.list(current, progress);
        TUFF_CHECK(progress.status());
        if (current.depth == 0 || !current.section.items.empty()) {
            sections.push_back(std::move(current.section));
        }
    }
    std::ranges::sort(sections, {}, [](const LibrarySection& section) {
        return std::pair(asciiLower(section.title), section.folder);
    });
    if (LibrarySection& top = sections.front(); scan.cutShort) {
        top.remark = "Too large to list in full";
    } else if (sections.size() == 1 && top.items.empty() && top.remark.empty()) {
        top.remark = "No models here";
    }
    return sections;
}

std::vector<LibrarySection> searchSections(std::vector<LibrarySection> sections, std::string_view search) {
    const std::string lower = asciiLower(search);
    const std::vector<std::string_view> words = splitText(lower, " ");
    if (words.empty()) {
        return sections;
    }
    for (LibrarySection& section : sections) {
        std::erase_if(section.items, [&](const LibraryItem& item) {
            const std::string text = asciiLower(section.title + " " + utf8Of(item.path.filename()));
            return std::ranges::any_of(
                words, [&](std::string_view word) { return text.find(word) == std::string::npos; });
        });
    }
    std::erase_if(sections, [](const LibrarySection& section) { return section.items.empty(); });
    return sections;
}

} // namespace tuff
