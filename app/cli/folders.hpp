#pragma once

#include "app/cli/files.hpp"

#include <functional>
#include <vector>

// For the commands that convert each file of a folder into a file of another.

namespace tuff::cli {

struct FilePair {
    Path input;
    Path output;
};

/// The format that `files.to` names. Fails if the output cannot be meant as a folder.
Result<const Format*> formatForFolder(const Files& files, const Toolbox& toolbox);

/// The wanted files in and below `from`, sorted, each with its place below `to`. Hidden entries, and the
/// folder `to`, are passed over. Files that differ only in their extension keep that in the output's name.
Result<std::vector<FilePair>> pairFiles(const Path& from, const Path& to, const std::string& extension,
                                        const std::function<bool(const Path&)>& wanted);

/// Reports the failure of one file, and gives whether there was none. It fails itself if all files would.
Result<bool> goOnAfter(const Status& status, Terminal& terminal);

} // namespace tuff::cli
