#include "app/cli/folders.hpp"

#include "engine/platform/file_names.hpp"

#include <algorithm>
#include <map>

namespace tuff::cli {

Result<const Format*> formatForFolder(const Files& files, const Toolbox& toolbox) {
    TUFF_TRY(format, outputFormat(files, toolbox, Document()));
    if (!isFolder(files.output) &&
        (pathExists(files.output) || formatForWriting(toolbox.formats, files.output, Document()))) {
        return inFile<const Format*>(
            files.output,
            failUsage("this must be a folder, as the input is one; choose the format with --to"));
    }
    return format;
}

Result<std::vector<FilePair>> pairFiles(const Path& from, const Path& to, const std::string& extension,
                                        const std::function<bool(const Path&)>& wanted) {
    std::vector<Path> found;
    for (std::vector<Path> waiting{Path()}; !waiting.empty();) {
        const Path inner = std::move(waiting.back());
        waiting.pop_back();
        TUFF_CHECK(forEachEntry(inner.empty() ? from : from / inner, [&](const Path& entry) {
            if (utf8Of(entry.filename()).starts_with('.') || sameFile(entry, to)) {
                return true;
            }
            if (const FileStatus status = statusOf(entry);
                status.kind == FileStatus::Kind::Folder && !status.isLink) {
                waiting.push_back(inner / entry.filename());
            } else if (status.kind != FileStatus::Kind::Folder && wanted(entry)) {
                found.push_back(inner / entry.filename());
            }
            return true;
        }));
    }
    std::ranges::sort(found);
    const auto keyOf = [](Path file) { return caseKeyOf(utf8Of(file.replace_extension())); };
    std::map<std::string, int> uses;
    for (const Path& file : found) {
        ++uses[keyOf(file)];
    }
    std::vector<FilePair> pairs;
    pairs.reserve(found.size());
    for (const Path& file : found) {
        const Path stem = Path(file).replace_extension();
        pairs.push_back({from / file, (to / (uses[keyOf(file)] > 1 ? file : stem)) += extension});
    }
    return pairs;
}

Result<bool> goOnAfter(const Status& status, Terminal& terminal) {
    if (status) {
        return true;
    }
    if (status.error().kind == Error::Kind::Usage || status.error().kind == Error::Kind::Cancelled) {
        return Failure(status.error());
    }
    terminal.complain(status.error());
    return false;
}

} // namespace tuff::cli
