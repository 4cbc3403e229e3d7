#include "engine/script/plugins/plugin.hpp"

#include "engine/generate/generate.hpp"
#include "engine/operations/added_operations.hpp"
#include "engine/platform/process.hpp"
#include "engine/platform/text_files.hpp"
#include "engine/script/plugins/declaration.hpp"

#include <map>

namespace tuff {
namespace {

using namespace script;

constexpr std::chrono::seconds longestLoad(3);
constexpr std::size_t mostDeclarations = 100;

/// Each as "operation \"bricks\"".
std::vector<std::string> namesIn(const auto& operations, const auto& generators, const auto& formats) {
    std::vector<std::string> names;
    names.reserve(std::ranges::distance(operations));
    for (const Operation& operation : operations) {
        names.push_back(fmt::format("operation \"{}\"", operation.name));
    }
    for (const Generator& generator : generators) {
        names.push_back(fmt::format("generator \"{}\"", generator.name));
        names.push_back(fmt::format("operation \"{}\"", operationNameOf(generator)));
    }
    for (const Format& format : formats) {
        names.push_back(fmt::format("format \"{}\"", format.name));
    }
    return names;
}

std::vector<std::string> namesIn(const Plugin& plugin) {
    return namesIn(plugin.operations, plugin.generators, plugin.formats);
}

void add(Toolbox& toolbox, const Plugin& plugin) {
    for (const Operation& operation : plugin.operations) {
        toolbox.operations.replace(operation);
    }
    for (const Generator& generator : plugin.generators) {
        toolbox.generators.replace(generator);
        toolbox.operations.replace(operationFor(*toolbox.generators.find(generator.name)));
    }
    for (const Format& format : plugin.formats) {
        toolbox.formats.replace(format);
    }
}

void removeAllBut(Toolbox& toolbox, const Plugin& plugin, const std::map<std::string, std::string>& kept) {
    const auto remove = [&](auto& registry, const char* kind, const std::string& name) {
        if (!kept.contains(fmt::format("{} \"{}\"", kind, name))) {
            registry.remove(name);
        }
    };
    for (const Operation& operation : plugin.operations) {
        remove(toolbox.operations, "operation", operation.name);
    }
    for (const Generator& generator : plugin.generators) {
        remove(toolbox.generators, "generator", generator.name);
        remove(toolbox.operations, "operation", operationNameOf(generator));
    }
    for (const Format& format : plugin.formats) {
        remove(toolbox.formats, "format", format.name);
    }
}

/// Notes who owns each of a plugin's names, unless one is taken.
Status claimNames(const Plugin& plugin, std::map<std::string, std::string>& owners) {
    std::map<std::string, std::string> claimed = owners;
    for (const std::string& name : namesIn(plugin)) {
        if (!claimed.emplace(name, cleanText(utf8Of(plugin.path.filename()))).second) {
            return inFile<void>(utf8Of(plugin.path.filename()),
                                fail("{} already has the {}; choose another name", claimed[name], name));
        }
    }
    owners = std::move(claimed);
    return {};
}

void declareIn(Plugin& plugin, lua_State* lua, Declared kind,
               const std::shared_ptr<const PluginSource>& source) {
    if (namesIn(plugin).size() >= mostDeclarations) {
        raise(lua, fmt::format("a plugin may declare {} things", mostDeclarations));
    }
    if (kind == Declared::Generator) {
        plugin.generators.push_back(declareGenerator(lua, source));
    } else if (kind == Declared::Format) {
        plugin.formats.push_back(declareFormat(lua, source));
    } else if (kind == Declared::Operation) {
        plugin.operations.push_back(declareOperation(lua, source));
    } else {
        plugin.brushes.push_back(plugin.operations.emplace_back(declareBrush(lua, source)).name);
    }
}

} // namespace

std::string describe(const Plugin& plugin) {
    std::vector<std::string> declared;
    declared.reserve(plugin.operations.size());
    for (const Operation& operation : plugin.operations) {
        declared.push_back(
            (std::ranges::count(plugin.brushes, operation.name) > 0 ? "brush " : "operation ") +
            operation.name);
    }
    for (const Generator& generator : plugin.generators) {
        declared.push_back("generator " + generator.name);
    }
    for (const Format& format : plugin.formats) {
        declared.push_back(fmt::format("format {} ({})", format.name, format.extension));
    }
    return cleanText(
        fmt::format("{}: {}", utf8Of(plugin.path),
                    plugin.error ? "broken: " + plugin.error->text() : joinText(declared, ", ")));
}

Path shippedPluginFolder() {
    return installedFolder() / "share" / "tuff" / pluginFolderName;
}

Path userPluginFolder() {
    return settingsFolder() / pluginFolderName;
}

std::vector<Path> pluginFilesIn(const std::vector<Path>& folders) {
    std::vector<Path> files;
    for (const Path& folder : folders) {
        const std::vector<Path> found = filesWithExtension(folder, ".lua");
        std::erase_if(files, [&](const Path& earlier) {
            return std::ranges::binary_search(found, folder / earlier.filename());
        });
        files.insert(files.end(), found.begin(), found.end());
    }
    return files;
}

Plugin loadPlugin(const Path& path, const Toolbox& toolbox, const ScriptOutput& print,
                  const Progress& progress) {
    Plugin plugin{path};
    const std::string name = cleanText(utf8Of(path.filename()));
    Status status = ScriptText::ofFile(path, name).and_then([&](const ScriptText& text) {
        const auto source = std::make_shared<const PluginSource>(PluginSource{text, toolbox, print});
        Interpreter interpreter(toolbox, {print});
        interpreter.declare = [&](lua_State* lua, Declared kind) { declareIn(plugin, lua, kind, source); };
        return interpreter.sample(
            [&](lua_State* lua) {
                Sandbox::compile(lua, text.text, text.name);
                lua_call(lua, 0, 0);
            },
            progress, Sandbox::Clock::now() + longestLoad);
    });
    if (status && namesIn(plugin).empty()) {
        status = fail("it declares nothing; call tuff.operation, tuff.generator, tuff.brush or tuff.format");
    }
    if (!status && status.error().kind != Error::Kind::Script) {
        status = inFile(name, status);
    }
    return status ? plugin : Plugin{.path = path, .error = status.error()};
}

std::vector<Plugin> installPlugins(Toolbox& toolbox, std::vector<Plugin> plugins,
                                   const std::vector<Plugin>& installed) {
    std::map<std::string, std::string> owners;
    for (const std::string& name : namesIn(toolbox.operations, toolbox.generators, toolbox.formats)) {
        owners[name] = "Tuff";
    }
    for (const Plugin& old : installed) {
        for (const std::string& name : namesIn(old)) {
            owners.erase(name);
        }
    }
    for (Plugin& plugin : plugins) {
        if (const Status status = claimNames(plugin, owners); !status) {
            plugin = {.path = plugin.path, .error = status.error()};
        }
        add(toolbox, plugin);
    }
    for (const Plugin& old : installed) {
        removeAllBut(toolbox, old, owners);
    }
    return plugins;
}

std::vector<Plugin> addPlugins(Toolbox& toolbox, const std::vector<Path>& folders,
                               const ScriptOutput& print) {
    std::vector<Plugin> plugins;
    for (const Path& path : pluginFilesIn(folders)) {
        plugins.push_back(loadPlugin(path, toolbox, print, Progress()));
    }
    return installPlugins(toolbox, std::move(plugins));
}

} // namespace tuff
