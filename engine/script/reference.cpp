#include "engine/generate/generate.hpp"
#include "engine/operations/builtin/worlds.hpp"
#include "engine/script/api/api.hpp"
#include "engine/script/script.hpp"

namespace tuff {
namespace {

using namespace script;

constexpr const char* ownTypes =
#include "lua/types.lua.inc"
    ;

struct Named {
    std::string_view name;
    std::string_view type;
};

/// From "x: integer, y?: integer".
std::vector<Named> namedIn(std::string_view list) {
    std::vector<Named> all;
    for (std::string_view item : splitText(list, ",")) {
        item.remove_prefix(item.starts_with(' ') ? 1 : 0);
        all.push_back({item.substr(0, item.find(':')), item.substr(item.find(':') + 2)});
    }
    return all;
}

std::string namesOf(std::string_view list, bool markOptional) {
    std::vector<std::string> names;
    for (const Named& item : namedIn(list)) {
        names.emplace_back(markOptional ? item.name : item.name.substr(0, item.name.find('?')));
    }
    return joinText(names, ", ");
}

std::string luaTypeOf(const Parameter& parameter) {
    constexpr std::array byType{"boolean", "integer", "number",   "string",  "",         "Colour",
                                "Point",   "Point[]", "number[]", "integer", "Colour[]", "Point"};
    return parameter.type == ParameterType::Choice ? "\"" + joinText(parameter.choices, "\"|\"") + "\""
                                                   : byType[static_cast<int>(parameter.type)];
}

/// A function that comes from a registry.
struct Registered {
    std::string function;
    /// The page that describes its options.
    std::string link;
    std::string help;
    std::string_view before;
    std::string_view result;
    std::vector<Parameter> parameters;
    std::vector<std::string> inputs;
};

std::vector<Registered> registeredIn(const Toolbox& toolbox) {
    constexpr std::string_view target = "target: Layer|Layer[]|Document";
    std::vector<Registered> all;
    for (const Operation& operation : toolbox.operations) {
        if (!isOfGenerator(operation, toolbox.generators)) {
            all.push_back({"tuff.operations." + luaNameOf(operation.name), "operations.md#" + operation.name,
                           operation.help, target, "Layer?", operation.parameters,
                           inputOptionsOf(operation)});
        }
    }
    for (const Generator& generator : toolbox.generators) {
        all.push_back({"tuff.generators." + luaNameOf(generator.name), "generators.md#" + generator.name,
                       generator.help, target, "Layer", allParameters(generator)});
    }
    for (const Format& format : toolbox.formats) {
        const std::string table = "tuff.formats." + luaNameOf(format.name);
        if (format.read) {
            all.push_back({table + ".read", "formats.md#" + format.name,
                           fmt::format("Reads {}.", format.title), "path: string", "Document",
                           format.readParameters});
        }
        if (format.write) {
            all.push_back({table + ".write", "formats.md#" + format.name,
                           fmt::format("Writes {}.", format.title), "document: Document, path: string",
                           "string[]", format.writeParameters});
        }
    }
    return all;
}

std::string annotate(std::string_view function, std::string_view help, std::string_view parameters,
                     std::string_view results) {
    std::string text = fmt::format("\n---{}\n", help);
    for (const Named& parameter : namedIn(parameters)) {
        text += fmt::format("---@param {} {}\n", parameter.name, parameter.type);
    }
    for (const Named& result : namedIn(results)) {
        text += fmt::format("---@return {} {}\n", result.type, result.name);
    }
    return text + fmt::format("function {}({}) end\n", function, namesOf(parameters, false));
}

std::string annotate(const Registered& entry) {
    std::string text = fmt::format("\n---@class {}.options\n", entry.function);
    for (const Parameter& parameter : entry.parameters) {
        text += fmt::format("---@field {}{} {} {}\n", luaNameOf(parameter), parameter.required ? "" : "?",
                            luaTypeOf(parameter), parameter.help);
    }
    for (const std::string& name : entry.inputs) {
        text +=
            fmt::format("---@field {}? {}\n", name, entry.inputs.size() == 1 ? "Document|string" : "string");
    }
    return text + annotate(entry.function, entry.help,
                           fmt::format("{}, options?: {}.options", entry.before, entry.function),
                           fmt::format("result: {}", entry.result));
}

} // namespace

std::string luaReference(const Toolbox& toolbox) {
    std::string text = "# The Lua API\n\nThis page is the output of `tuff-cli list lua --markdown`. "
                       "[Scripting](scripting.md) explains how to use it.\n"
                       "A name with `?` may be left out.\n";
    for (const BindingGroup& group : allBindings()) {
        text += fmt::format("\n## {}\n\n{}\n\n| Call | Gives | What it does |\n|---|---|---|\n", group.owner,
                            group.help);
        for (const Binding& binding : group.bindings) {
            std::string help(binding.help);
            if (const std::size_t bar = help.find('|'); bar != std::string::npos) {
                help.insert(bar, "\\");
            }
            text += fmt::format("| `{}({})` | {} | {} |\n", binding.name, namesOf(binding.parameters, true),
                                namesOf(binding.results, false), help);
        }
    }
    text += "\n## Operations, generators and formats\n\nEach takes a table of options last; its link says "
            "what they mean. Operations and generators work on a\n"
            "layer, a list of layers or a document, and give the layer that they made or changed. Writing "
            "gives what the file "
            "could not keep.\n\n| Call | Options |\n|---|---|\n";
    for (const Registered& entry : registeredIn(toolbox)) {
        std::vector<std::string> names = entry.inputs;
        for (const Parameter& parameter : entry.parameters) {
            names.push_back(parameter.required ? "**" + luaNameOf(parameter) + "**" : luaNameOf(parameter));
        }
        text += fmt::format("| [`{}({})`]({}) | {} |\n", entry.function, namesOf(entry.before, false),
                            entry.link, joinText(names, ", "));
    }
    return text + "\nThose in bold are required.\n";
}

std::string luaAnnotations(const Toolbox& toolbox) {
    std::string text = ownTypes;
    for (const BindingGroup& group : allBindings()) {
        const std::string_view first = group.bindings.front().name;
        text += fmt::format("\n---{}\n", group.help);
        text += group.destroy ? fmt::format("---@class {}\nlocal {} = {{}}\n", group.owner,
                                            first.substr(0, first.find(':')))
                              : fmt::format("{} = {{}}\n", group.owner);
        for (const Binding& binding : group.bindings) {
            text += annotate(binding.name, binding.help, binding.parameters, binding.results);
        }
    }
    text += "\n---@type Document\n_G.document = document\n\ntuff.operations, tuff.generators, tuff.formats = "
            "{}, {}, {}\n";
    for (const Format& format : toolbox.formats) {
        text += format.read || format.write ? fmt::format("tuff.formats.{} = {{ extension = \"{}\" }}\n",
                                                          luaNameOf(format.name), format.extension)
                                            : "";
    }
    for (const Registered& entry : registeredIn(toolbox)) {
        text += annotate(entry);
    }
    return text;
}

} // namespace tuff
