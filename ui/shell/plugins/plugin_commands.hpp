#pragma once

#include "ui/editor/desktop.hpp"
#include "ui/shell/files/document_export.hpp"
#include "ui/shell/plugins/console_dock.hpp"
#include "ui/shell/plugins/plugin_library.hpp"

namespace tuff {

/// Gives a window a command, and a form or a tool, for all that the plugins declare, and tells of broken
/// ones.
class PluginCommands {
public:
    PluginCommands(const SideFileHost& host, const PluginLibrary& library, DocumentExport& exports,
                   ConsoleDock& console, Desktop& desktop)
        : host_(host), library_(library), exports_(exports), console_(console), desktop_(desktop) {}

    /// Adds the commands that no plugin brings.
    void addCommands();
    /// Call it as soon as the toolbox has changed. `reloaded` are the files that the user has just saved.
    void follow(const Toolbox& toolbox, const std::vector<Path>& reloaded);
    /// Call it after each wake, as a new document drops the banners.
    void keepBanner();

private:
    void add(Command command);
    void addFor(const Plugin& plugin, const Toolbox& toolbox);
    void addTool(const Operation& operation);
    void report(const std::vector<Path>& reloaded);
    void list();

    SideFileHost host_;
    const PluginLibrary& library_;
    DocumentExport& exports_;
    ConsoleDock& console_;
    Desktop& desktop_;
    std::vector<std::string> commands_;
    std::optional<Banner> banner_;
};

} // namespace tuff
