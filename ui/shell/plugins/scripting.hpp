#pragma once

#include "engine/script/script.hpp"
#include "ui/shell/files/side_files.hpp"
#include "ui/shell/plugins/console_dock.hpp"

namespace tuff {

/// A window's console, and the commands that run scripts.
class Scripting {
public:
    Scripting(const SideFileHost& host, QMainWindow& window, const Toolbox& toolbox, Settings& settings,
              const Wake& wake);

    void addCommands();
    /// Call it after each wake.
    void showPrinted();
    ConsoleDock& console() { return dock_; }

private:
    ScriptHost scriptHost();
    /// Runs a script's call, and returns whether it could begin. How it ends goes to the console too.
    bool run(OperationCall call);
    void runFile(const Path& path);

    SideFileHost host_;
    const Toolbox& toolbox_;
    PrintedLines lines_;
    ScriptOutput print_;
    ScriptConsole lua_;
    ConsoleDock dock_;
    Path lastScript_;
};

} // namespace tuff
