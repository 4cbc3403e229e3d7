#include "app/cli/folders.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

namespace tuff::cli {

Result<const Format*> formatForFolder(const Files& files, const Toolbox& toolbox) {
    TUFF_TRY(format, outputFormat(files, toolbox, Document()));
    if (std::error_code ignored; !std::filesystem::is_directory(files.output, ignored) &&
                                 (std::filesystem::exists(files.output, ignored) ||
                                  formatForWriting(toolbox.formats, files.output, Document()))) {
        return inFile<const Format*>(
            files.output,
            failUsage("this must be a folder, as the input is one; choose the format with --to"));
    }
    return format;
}

Result<std::vector<FilePair>> pairFiles(const Path& from, const Path& to, const std::string& extension,
                                        const std::function<bool(const Path&)>& wanted) {
    std::vector<Path> found;
    std::error_code error;
    std::error_code ignored;
    for (std::filesystem::recursive_directory_iterator entry(from, error), end; !error && entry != end;
         entry.increment(error)) {
        if (utf8Of(entry->path().filename()).starts_with('.') || sameFile(*entry, to)) {
            entry.disable_recursion_pending();
        } else if (!entry->is_directory(ignored) && wanted(*entry)) {
            found.push_back(entry->path().lexically_relative(from));
        }
    }
    if (error) {
        return inFile<std::vector<FilePair>>(utf8Of(from), fail("{}", asciiLower(error.message())));
    }
    std::ranges::sort(found);
    std::map<Path, int> uses;
    for (const Path& file : found) {
        ++uses[Path(file).replace_extension()];
    }
    std::vector<FilePair> pairs;
    pairs.reserve(found.size());
    for (const Path& file : found) {
        const Path stem = Path(file).replace_extension();
        pairs.push_back({from / file, (to / (uses[stem] > 1 ? file : stem)) += extension});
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
