#pragma once

#include "engine/script/host.hpp"
#include "engine/script/toolbox.hpp"

// Scripts run as operations do: on a snapshot, on any thread, and as one step or not at all. The toolbox must
// outlive the calls. An error starts with its file and line, and its traceback goes to the host.
namespace tuff {

/// The file is read when the call runs. `arguments` are the script's `arg`.
OperationCall scriptCall(const Toolbox& toolbox, ScriptHost host, const Path& file,
                         std::vector<std::string> arguments, LayerId layer);

/// Runs what a user types, one call at a time. Variables last from each to the next.
class ScriptConsole {
public:
    ScriptConsole(const Toolbox& toolbox, ScriptHost host);

    /// The values of an expression are printed.
    OperationCall callOf(std::string text, LayerId layer) const;
    /// Whether text stops in the middle of a statement, so that more should follow.
    static bool isUnfinished(const std::string& text);

private:
    struct State;
    std::shared_ptr<State> state_;
};

/// The API, with all that is in the toolbox, as a page of the manual and as annotations for LuaLS.
std::string luaReference(const Toolbox& toolbox);
std::string luaAnnotations(const Toolbox& toolbox);

} // namespace tuff
