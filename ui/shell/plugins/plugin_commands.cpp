#include "ui/shell/plugins/plugin_commands.hpp"

#include "ui/shell/window/qt_text.hpp"

#include <QDesktopServices>
#include <QUrl>

namespace tuff {
namespace {

constexpr const char* pluginBanner = "plugins";

/// Those that the parameters would still take.
Values stillSound(Values values, const std::vector<Parameter>& parameters) {
    std::erase_if(values, [&](const auto& value) {
        const auto parameter = std::ranges::find(parameters, value.first, &Parameter::name);
        return parameter == parameters.end() || !checkArguments({*parameter}, {value});
    });
    return values;
}

} // namespace

void PluginCommands::addCommands() {
    host_.bench.commands.add({"plugins.list", "List Plugins", {}, [this] { list(); }});
    host_.bench.commands.add(
        {"plugins.folder", "Open Your Plugin Folder", {}, [this] {
             host_.bench.inform("Lua files in " + cleanText(utf8Of(library_.userFolder())) +
                                " load as soon as they are saved");
             QDesktopServices::openUrl(QUrl::fromLocalFile(pathToQt(library_.userFolder())));
         }});
}

void PluginCommands::add(Command command) {
    commands_.push_back(command.name);
    host_.bench.commands.replace(std::move(command));
}

void PluginCommands::addTool(const Operation& operation) {
    Workbench& bench = host_.bench;
    Tool tool{.name = "added-" + operation.name,
              .title = operation.title,
              .help = operation.help,
              .icon = Icon::Brush,
              .gesture = startStroke,
              .operation = operation.name,
              .options = {"size"},
              .hasModes = true};
    // Its own parameters come before those that all brushes have.
    for (auto own = operation.parameters.begin(); own->name != "points"; ++own) {
        tool.options.push_back(own->name);
    }
    tool.options.insert(tool.options.end(), {"opacity", "jitter", "pressure"});
    bench.tools.options[tool.name] = stillSound(bench.tools.options[tool.name], operation.parameters);
    bench.addedTools.add(tool);
    const Tool* added = bench.addedTools.find(tool.name);
    add({"plugin-tool." + tool.name,
         tool.title + " Brush",
         {},
         [&bench, added] { bench.tools.take(*added); },
         {},
         [&bench, added] { return &bench.tools.tool() == added; }});
}

void PluginCommands::addFor(const Plugin& plugin, const Toolbox& toolbox) {
    for (const Operation& operation : plugin.operations) {
        if (std::ranges::count(plugin.brushes, operation.name) > 0) {
            addTool(operation);
        } else {
            add({"plugin." + operation.name,
                 operation.title + "…",
                 {},
                 [&bench = host_.bench, name = operation.name] {
                     if (bench.operations.find(name)) {
                         bench.askAndRun(name);
                     }
                 }});
        }
    }
    for (const Generator& generator : plugin.generators) {
        add(generatorCommand_(generator));
    }
    for (const Format& format : plugin.formats) {
        if (format.write) {
            add(exports_.commandFor(*toolbox.formats.find(format.name)));
        }
    }
}

void PluginCommands::follow(const Toolbox& toolbox, const std::vector<Path>& reloaded) {
    Workbench& bench = host_.bench;
    const Form* form = bench.form();
    if (form && std::ranges::count(commands_, "plugin." + form->operation) > 0) {
        waitingForm_.emplace(form->operation, form->values);
        bench.cancelForm();
    } else if (form) {
        waitingForm_.reset();
    }
    const Tool& held = bench.tools.tool();
    const bool holdsAdded = bench.addedTools.find(held.name) != nullptr;
    if (holdsAdded) {
        bench.endGesture();
    }
    for (const std::string& name : std::exchange(commands_, {})) {
        bench.commands.remove(name);
    }
    while (bench.addedTools.begin() != bench.addedTools.end()) {
        bench.addedTools.remove(bench.addedTools.begin()->name);
    }
    for (const Plugin& plugin : library_.plugins()) {
        addFor(plugin, toolbox);
    }

    // That also replaces the tool which a change of mode would go back to.
    if (holdsAdded || !held.sharesMode()) {
        bench.tools.take(*builtinTools().begin());
        bench.tools.take(holdsAdded ? *builtinTools().begin() : held);
    }
    if (const Tool* again = holdsAdded ? bench.addedTools.find(held.name) : nullptr) {
        bench.tools.take(*again);
    }
    // The author of a plugin sees each save in the preview.
    if (waitingForm_ && bench.commands.find("plugin." + waitingForm_->first)) {
        const auto [operation, values] = *waitingForm_;
        waitingForm_.reset();
        bench.askAndRun(operation, stillSound(values, bench.operations.find(operation)->parameters));
    } else if (bench.form() && bench.form()->generates && !reloaded.empty()) {
        const std::string preset = formatValue(bench.form()->values.at("preset"));
        if (const Command* again = std::ranges::count(commands_, "generator." + preset) > 0
                                       ? bench.commands.find("generator." + preset)
                                       : nullptr) {
            again->run();
        }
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
            host_.bench.inform("Loaded the plugin " + fileNameOf(plugin.path));
        }
    }
    const auto hide = [this] {
        banner_.reset();
        host_.bench.banners.erase(pluginBanner);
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
        host_.bench.banners.emplace(pluginBanner, *banner_);
    }
}

void PluginCommands::list() {
    for (const Plugin& plugin : library_.plugins()) {
        console_.add(describe(plugin), plugin.error ? ConsoleDock::Tone::Problem : ConsoleDock::Tone::Plain);
    }
    console_.show();
}

} // namespace tuff
