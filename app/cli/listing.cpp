#include "app/cli/commands.hpp"
#include "engine/core/text.hpp"
#include "engine/edit/text/fonts.hpp"
#include "engine/generate/options.hpp"
#include "engine/generate/preset_files.hpp"
#include "engine/operations/builtin/worlds.hpp"
#include "engine/operations/picture_input.hpp"
#include "engine/script/script.hpp"

#include <nlohmann/json.hpp>

namespace tuff::cli {
namespace {

/// An operation, a format or a generator, as `list` shows it.
struct Item {
    std::string name;
    std::string summary;
    std::vector<Parameter> parameters;
    nlohmann::ordered_json details = nlohmann::ordered_json::object();
    /// If set, a reference page says this in place of the parameters.
    std::string remark;
    /// Those of a format's reader.
    std::vector<Parameter> readParameters;
};

Item describe(const Format& format) {
    std::vector<std::string> kept;
    for (const auto& [keeps, what] : {std::pair(format.keeps.layers, "layers"),
                                      {format.keeps.tree, "groups and links"},
                                      {format.keeps.hiddenLayers, "hidden layers"},
                                      {format.keeps.frames, "frames"},
                                      {format.keeps.surfaces, "materials"}}) {
        if (keeps && format.write) {
            kept.emplace_back(what);
        }
    }
    const char* use = format.read ? "read" : "written";
    return {format.name,
            fmt::format("{} ({}), {}{}{}.", format.title, format.extension,
                        format.read && format.write ? "read and written" : use,
                        kept.empty() ? "" : "; keeps ", joinText(kept, ", ")),
            format.writeParameters,
            {{"extension", format.extension},
             {"read", bool(format.read)},
             {"write", bool(format.write)},
             {"keeps", kept}},
            "",
            format.readParameters};
}

std::string tableOf(const FormatRegistry& formats) {
    std::string text = "\n| Format | Name | Opens | Layers | Groups and links | Hidden layers | Frames | "
                       "Materials | Colours |\n"
                       "|---|---|---|---|---|---|---|---|---|\n";
    const auto mark = [](bool yes) { return yes ? "Yes" : "No"; };
    for (const Format& format : formats) {
        const Keeps& keeps = format.keeps;
        std::string kept = format.write ? "A picture | | | | |" : "Not written | | | | |";
        if (format.write && !keeps.onlyImage) {
            kept = fmt::format("{} | {} | {} | {} | {} | {}", mark(keeps.layers), mark(keeps.tree),
                               mark(keeps.hiddenLayers), mark(keeps.frames), mark(keeps.surfaces),
                               keeps.colours);
        }
        if (format.read || format.write) {
            text += fmt::format("| {0} `{1}` | [{2}](#{2}) | {3} | {4} |\n", format.title, format.extension,
                                format.name, mark(bool(format.read)), kept);
        }
    }
    return text + "\nThe columns from Layers on say what a file that Tuff writes keeps.\n";
}

Item describe(const GeneratorPreset& preset) {
    Item item{preset.name,
              preset.summary,
              allParameters(*preset.generator),
              {{"generator", preset.generator->name}, {"version", preset.generator->version}}};
    std::vector<std::string> flags;
    for (Parameter& parameter : item.parameters) {
        if (const auto found = preset.options.find(parameter.name); found != preset.options.end()) {
            const std::string text = parameter.format(found->second);
            parameter.defaultValue = found->second;
            flags.push_back(parameter.type == ParameterType::Flag
                                ? fmt::format("{}={}", flagOf(parameter.name), text)
                                : fmt::format("{0} {2}{1}{2}", flagOf(parameter.name), text,
                                              text.starts_with('#') ? "\"" : ""));
        }
    }
    if (preset.name != preset.generator->name) {
        item.summary = item.summary.empty() ? fmt::format("Your own preset of {}.", preset.generator->name)
                                            : item.summary;
        item.remark = fmt::format("It is `{}` with `{}`.", preset.generator->name, joinText(flags, " "));
    }
    return item;
}

std::vector<Item> itemsOf(const std::string& kind, const Toolbox& toolbox) {
    std::vector<Item> items;
    if (kind == "operations") {
        for (const Operation& operation : toolbox.operations) {
            items.push_back({operation.name, operation.help, operation.parameters});
            if (isOfGenerator(operation, toolbox.generators)) {
                items.back().remark = "It has the options of [its generator](generators.md).";
            }
            if (operation.input != OperationInput::Kind::None) {
                items.back().parameters.push_back(sourceOption(operation));
            }
        }
    } else if (kind == "formats") {
        for (const Format& format : toolbox.formats) {
            if (format.read || format.write) {
                items.push_back(describe(format));
            }
        }
    }
    return items;
}

std::string itemsAsText(const std::vector<Item>& items) {
    std::string text;
    for (const Item& item : items) {
        text += fmt::format("{:<20} {}\n", item.name, item.summary);
    }
    return text;
}

nlohmann::ordered_json describe(const std::vector<Parameter>& parameters) {
    auto options = nlohmann::ordered_json::array();
    for (const Parameter& parameter : parameters) {
        options.push_back({{"flag", flagOf(parameter.name)},
                           {"help", parameter.help},
                           {"takes", parameter.accepted()},
                           {"required", parameter.required}});
        if (parameter.defaultValue) {
            options.back()["default"] = parameter.format(*parameter.defaultValue);
        }
    }
    return options;
}

std::string itemsAsJson(const std::vector<Item>& items) {
    auto list = nlohmann::ordered_json::array();
    for (const Item& item : items) {
        nlohmann::ordered_json json{{"name", item.name}, {"summary", item.summary}};
        json.update(item.details);
        json["options"] = describe(item.parameters);
        if (!item.readParameters.empty()) {
            json["read_options"] = describe(item.readParameters);
        }
        list.push_back(std::move(json));
    }
    return list.dump(2) + "\n";
}

std::string tableOf(const std::vector<Parameter>& parameters, std::string_view heading) {
    std::string text =
        parameters.empty()
            ? ""
            : fmt::format("\n| {} | Takes | Default | Meaning |\n|---|---|---|---|\n", heading);
    for (const Parameter& parameter : parameters) {
        const std::string otherwise = parameter.required ? "required" : "";
        text += fmt::format("| `{}` | {} | {} | {} |\n", flagOf(parameter.name), parameter.accepted(),
                            parameter.defaultValue ? formatValue(*parameter.defaultValue) : otherwise,
                            parameter.help);
    }
    return text;
}

std::string asMarkdown(const std::string& kind, const std::vector<Item>& items, const Toolbox& toolbox) {
    std::string text = fmt::format("# {}\n\nThis page is the output of `tuff-cli list {} --markdown`.\n",
                                   capitalised(kind), kind);
    text += kind == "formats" ? tableOf(toolbox.formats) : "";
    for (std::size_t i = 0; i < items.size(); ++i) {
        const Item& item = items[i];
        text += fmt::format("\n## {}\n\n{}\n", item.name, item.summary);
        if (!item.remark.empty()) {
            text += fmt::format("\n{}\n", item.remark);
            continue;
        }
        if (i > 0 && item.parameters.size() > 1 &&
            std::ranges::equal(item.parameters, items[i - 1].parameters, {}, &Parameter::help,
                               &Parameter::help) &&
            kind == "formats") {
            text += fmt::format("\nIt has the options of {}.\n", items[i - 1].name);
            continue;
        }
        text += tableOf(item.readParameters, "When it is read");
        text += tableOf(item.parameters, item.readParameters.empty() ? "Option" : "When it is written");
    }
    return text;
}

Status listForScripts(const ListCommand& command, const Toolbox& toolbox, Terminal& terminal) {
    if (command.json || (command.markdown && command.kind == "plugins")) {
        return failUsage("{} does not apply to {}", command.json ? "--json" : "--markdown", command.kind);
    }
    if (command.kind == "lua") {
        return terminal.printResult(command.markdown ? luaReference(toolbox) : luaAnnotations(toolbox));
    }
    std::string text;
    for (const Plugin& plugin : toolbox.plugins) {
        text += tuff::describe(plugin) + "\n";
    }
    return terminal.printResult(
        fmt::format("{}Yours go in {}\n", text, cleanText(utf8Of(userPluginFolder()))));
}

Status listFonts(const ListCommand& command, Terminal& terminal) {
    if (command.markdown) {
        return failUsage("--markdown does not apply to fonts");
    }
    TUFF_TRY(names, fontNames());
    return terminal.printResult(
        (command.json ? nlohmann::ordered_json(names).dump(2) : joinText(names, "\n")) + "\n");
}

} // namespace

Parameter sourceOption(const Operation& operation) {
    constexpr std::array helps{"",
                               "The file to take voxels from",
                               "The palette file or model to take colours from",
                               "The file to take layers from",
                               "The picture",
                               "Another picture to link to",
                               "The .hdr or .exr panorama"};
    return {.name = "source",
            .help = helps[static_cast<int>(operation.input)],
            .required = needsSourceFile(operation),
            .type = ParameterType::Text};
}

Status runList(const ListCommand& command, const Toolbox& toolbox, Terminal& terminal) {
    if (command.kind == "lua" || command.kind == "plugins") {
        return listForScripts(command, toolbox, terminal);
    }
    if (command.kind == "fonts") {
        return listFonts(command, terminal);
    }
    std::vector<Item> items = itemsOf(command.kind, toolbox);
    if (command.kind == "generators") {
        const PresetList list =
            loadPresets(command.markdown ? Path() : userPresetFolder(), toolbox.generators);
        for (const GeneratorPreset& preset : list.presets) {
            items.push_back(describe(preset));
        }
        for (const Error& error : list.errors) {
            terminal.warn(error.file, {error.asWarning()});
        }
    }
    if (command.markdown) {
        return terminal.printResult(asMarkdown(command.kind, items, toolbox));
    }
    return terminal.printResult(command.json ? itemsAsJson(items) : itemsAsText(items));
}

} // namespace tuff::cli
