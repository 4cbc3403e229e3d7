#pragma once

#include "engine/core/progress.hpp"
#include "engine/platform/folders.hpp"

#include <optional>
#include <vector>

namespace tuff {

/// A program in one of the absolute folders of the user's search path.
std::optional<Path> findProgram(std::string_view name);

/// Runs a program, with no shell and no input, and waits for it. All that it prints goes into `log`. A cancel
/// ends it. Returns whether it has succeeded.
Result<bool> runProgram(const Path& program, const std::vector<std::string>& arguments, const Path& log,
                        const Progress& progress);

/// A new folder that only the user can read, which is deleted with all in it.
class ScratchFolder {
public:
    /// Makes it as a hidden folder in `parent`.
    explicit ScratchFolder(const Path& parent);
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        if (path_) {
            removeTree(*path_);
        }
    }

    const Result<Path>& path() const { return path_; }

private:
    Result<Path> path_;
};

} // namespace tuff
