#include "ui/shell/plugins/plugin_commands.hpp"

#include "engine/operations/added_operations.hpp"
#include "ui/commands/commands.hpp"
#include "ui/modes/generate/generate_mode.hpp"
#include "ui/modes/operation/operation_mode.hpp"
#include "ui/shell/window/qt_text.hpp"

#include <QDesktopServices>
#include <QUrl>

namespace tuff {
namespace {

constexpr const char* pluginBanner = "plugins";

} // namespace

void PluginCommands::addCommands() {
    host_.editor.workspace.commands.add({"plugins.list", "List Plugins", {}, [this] { list(); }});
    host_.editor.workspace.commands.add(
        {"plugins.folder", "Open Your Plugin Folder", {}, [this] {
             host_.editor.workspace.messages.inform("Lua files in " +
                                                    cleanText(utf8Of(library_.userFolder())) +
                                                    " load as soon as they are saved");
             QDesktopServices::openUrl(QUrl::fromLocalFile(pathToQt(library_.userFolder())));
         }});
}

void PluginCommands::add(Command command) {
    commands_.push_back(command.name);
    host_.editor.workspace.commands.replace(std::move(command));
}

void PluginCommands::addTool(const Operation& operation) {
    Editor& editor = host_.editor;
    Tool tool{.name = "added-" + operation.name,
              .title = operation.title,
              .help = operation.help,
              .icon = Icon::Brush,
              .gesture = startStroke,
              .operation = operation.name,
              .options = {"size"},
              .hasPaintModes = true};
    std::ranges::transform(tipParametersOf(operation), std::back_inserter(tool.options), &Parameter::name);
    tool.options.insert(tool.options.end(), {"opacity", "jitter", "pressure"});
    editor.tools.options[tool.name] = acceptedValues(operation.parameters, editor.tools.options[tool.name]);
    editor.tools.added.add(tool);
    add(toolCommand(editor, "plugin-tool." + tool.name, tool.title + " Brush",
                    *editor.tools.added.find(tool.name)));
}

void PluginCommands::addFor(const Plugin& plugin, const Toolbox& toolbox) {
    for (const Operation& operation : plugin.operations) {
        if (std::ranges::count(plugin.brushes, operation.name) > 0) {
            addTool(operation);
        } else {
            add({"plugin." + operation.name,
                 operation.title + "…",
                 {},
                 [&editor = host_.editor, name = operation.name] { askAndRun(editor, {name}); }});
        }
    }
    for (const Generator& generator : plugin.generators) {
        add(generatorCommand(host_.editor, desktop_, generator));
    }
    for (const Format& format : plugin.formats) {
        if (format.write) {
            add(exports_.commandFor(*toolbox.formats.find(format.name)));
        }
    }
}

void PluginCommands::follow(const Toolbox& toolbox, const std::vector<Path>& reloaded) {
    Editor& editor = host_.editor;
    const Tool& held = editor.tools.tool();
    const bool holdsAdded = editor.tools.added.find(held.name) != nullptr;
    if (holdsAdded) {
        editor.input.cancelGesture();
    }
    for (const std::string& name : std::exchange(commands_, {})) {
        editor.workspace.commands.remove(name);
    }
    while (editor.tools.added.begin() != editor.tools.added.end()) {
        editor.tools.added.remove(editor.tools.added.begin()->name);
    }
    for (const Plugin& plugin : library_.plugins()) {
        addFor(plugin, toolbox);
    }

    // That also replaces the tool which a change of mode would go back to.
    if (holdsAdded || !held.sharesPaintMode()) {
        editor.tools.take(*builtinTools().begin());
        editor.tools.take(holdsAdded ? *builtinTools().begin() : held);
    }
    if (const Tool* again = holdsAdded ? editor.tools.added.find(held.name) : nullptr) {
        editor.tools.take(*again);
    }
    report(reloaded);
}

void PluginCommands::report(const std::vector<Path>& reloaded) {
    std::vector<std::string> errors;
    for (const Plugin& plugin : library_.plugins()) {
        const bool saved = std::ranges::count(reloaded, plugin.path) > 0;
        if (plugin.error) {
            errors.push_back(cleanText(plugin.error->message()));
            console_.add(errors.back(), ConsoleDock::Tone::Problem);
        } else if (saved) {
            host_.editor.workspace.messages.inform("Loaded the plugin " + fileNameOf(plugin.path));
        }
    }
    const auto hide = [this] {
        banner_.reset();
        host_.editor.workspace.messages.banners.erase(pluginBanner);
    };
    hide();
    if (!errors.empty()) {
        banner_ = {
            fmt::format("{} left out. {}",
                        errors.size() == 1 ? "A plugin was" : countOf(errors.size(), "plugin") + " were",
                        shortened(errors.front(), 300)),
            {{"Console", [this] { console_.show(); }}, {"Hide", hide}}};
    }
    keepBanner();
}

void PluginCommands::keepBanner() {
    if (banner_) {
        host_.editor.workspace.messages.banners.emplace(pluginBanner, *banner_);
    }
}

void PluginCommands::list() {
    for (const Plugin& plugin : library_.plugins()) {
        console_.add(describe(plugin), plugin.error ? ConsoleDock::Tone::Problem : ConsoleDock::Tone::Plain);
    }
    console_.show();
}

} // namespace tuff
