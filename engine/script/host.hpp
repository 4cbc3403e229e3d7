#pragma once

#include "engine/formats/save.hpp"

#include <functional>
#include <map>

namespace tuff {

enum class Access { Read, Write };

/// The files and folders that the user has chosen for a script.
class FileGrants {
public:
    void grant(Access access, const Path& path);
    /// The path with every link resolved, if that is granted or lies in a folder that is.
    Result<Path> check(Access access, const Path& path) const;

    /// How else this front end lets the user choose a file. A refusal offers it as a remedy.
    std::map<Access, std::string> otherWaysToGrant;

private:
    std::vector<std::pair<Access, Path>> granted_;
};

/// Scripts give output and tracebacks. A problem is an error or a warning that their host wants among those.
enum class ScriptLine { Output, Problem, Traceback };
/// Takes text without its last line end. It is called on workers, perhaps on several at once.
using ScriptOutput = std::function<void(ScriptLine, std::string_view)>;

inline constexpr std::size_t usualScriptBytes = std::size_t{512} << 20;

/// What a script may have of the world around it.
struct ScriptHost {
    ScriptOutput print = [](ScriptLine, std::string_view) {};
    FileGrants files;
    /// Lets the user choose a file, and waits for that. Null if there is nobody to ask.
    std::function<std::optional<Path>(Access, const std::string& suggestion, Progress&)> askForFile;
    /// The memory limit for Lua's own values. Voxels have the limit that every edit has.
    std::size_t mostBytes = usualScriptBytes;
    std::uint64_t seed = 0;
    /// The script's own saves fail rather than lose anything.
    bool strict = false;
    /// The models that have been read for the script, or by it.
    std::vector<ReadAs> inputs;
    /// The front end shows the selection. If it does not, one that only marks a result, as after a paste,
    /// ends with the script.
    bool showsSelection = true;
};

} // namespace tuff
