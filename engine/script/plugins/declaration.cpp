#include "engine/script/plugins/declaration.hpp"

#include "engine/core/spelling.hpp"
#include "engine/generate/options.hpp"

namespace tuff::script {
namespace {

constexpr std::size_t mostParameters = 100;
/// The command line, or a call from Lua, has options of these names.
constexpr std::string_view reservedNames =
    " backup from help in layer out preset quiet salvage source stored strict threads to ";

/// In the order of ParameterType.
constexpr std::array<std::string_view, 12> typeNames{"flag",    "integer", "number",  "text",
                                                     "choice",  "colour",  "point",   "points",
                                                     "numbers", "seed",    "colours", "vector"};

bool isName(std::string_view name, char joiner) {
    const auto letter = [](char c) { return c >= 'a' && c <= 'z'; };
    return !name.empty() && name.size() <= 60 && letter(name.front()) &&
           std::ranges::all_of(name,
                               [&](char c) { return letter(c) || (c >= '0' && c <= '9') || c == joiner; });
}

std::optional<double> numberField(lua_State* lua, int index, const char* key) {
    const int type = lua_getfield(lua, index, key);
    const double number = lua_tonumber(lua, -1);
    if (type != LUA_TNIL && (type != LUA_TNUMBER || !(std::abs(number) <= 1e9))) {
        raise(lua, fmt::format("{} must be a number from -1e9 to 1e9", key));
    }
    lua_pop(lua, 1);
    return type == LUA_TNIL ? std::nullopt : std::optional(number);
}

ParameterType typeOf(lua_State* lua, int index, const std::string& name) {
    const auto* found = findInEitherSpelling(typeNames, textField(lua, index, "type"));
    if (found == typeNames.end()) {
        raise(lua, fmt::format("the type of {} must be one of {}", name,
                               joinText({typeNames.begin(), typeNames.end()}, ", ")));
    }
    return static_cast<ParameterType>(found - typeNames.begin());
}

void readChoices(lua_State* lua, int index, Parameter& parameter) {
    bool sound = lua_getfield(lua, index, "choices") == LUA_TTABLE;
    if (sound) {
        forEachItem(lua, -1, [&] {
            sound = sound && lua_type(lua, -1) == LUA_TSTRING;
            parameter.choices.push_back(sound ? asciiLower(cleanText(textAt(lua, -1))) : "");
        });
    }
    if (!sound || parameter.choices.empty()) {
        raise(lua, fmt::format("{} needs choices, such as {{ \"oak\", \"pine\" }}", parameter.name));
    }
    lua_pop(lua, 1);
}

Value plainestValue(const Parameter& parameter) {
    const double nearestZero = std::clamp(0.0, parameter.minimum, parameter.maximum);
    const std::array<Value, typeNames.size()> byType{false,
                                                     static_cast<std::int64_t>(std::ceil(nearestZero)),
                                                     nearestZero,
                                                     std::string(),
                                                     parameter.choices.empty() ? std::string()
                                                                               : parameter.choices.front(),
                                                     Rgb{128, 128, 128},
                                                     Int3(0),
                                                     std::vector<Int3>(),
                                                     std::vector<double>(),
                                                     std::int64_t{0},
                                                     std::string(),
                                                     vectorValue(Real3(nearestZero))};
    return byType[static_cast<int>(parameter.type)];
}

Parameter parameterAt(lua_State* lua, int index) {
    if (!lua_istable(lua, index)) {
        raise(lua,
              "each parameter must be a table, such as { name = \"size\", type = \"integer\", default = 8 }");
    }
    keysOf(lua, index, {"name", "type", "default", "help", "min", "max", "slider_max", "unit", "choices"});
    Parameter parameter{.name = textField(lua, index, "name"),
                        .help = textField(lua, index, "help"),
                        .sliderMaximum = numberField(lua, index, "slider_max"),
                        .unit = textField(lua, index, "unit")};
    if (!isName(parameter.name, '_') || parameter.name.starts_with("no_")) {
        raise(lua, "each parameter needs a name of small letters, digits and underscores, which does not "
                   "start with no_");
    }
    parameter.type = typeOf(lua, index, parameter.name);
    parameter.minimum = numberField(lua, index, "min").value_or(parameter.minimum);
    parameter.maximum = numberField(lua, index, "max").value_or(parameter.maximum);
    if (parameter.minimum > parameter.maximum) {
        raise(lua, fmt::format("the min of {} is above its max", parameter.name));
    }
    if (parameter.sliderMaximum) {
        parameter.sliderMaximum = std::clamp(*parameter.sliderMaximum, parameter.minimum, parameter.maximum);
    }
    if (parameter.type == ParameterType::Choice) {
        readChoices(lua, index, parameter);
    }
    parameter.defaultValue = lua_getfield(lua, index, "default") == LUA_TNIL ? plainestValue(parameter)
                                                                             : valueAt(lua, -1, parameter);
    return parameter;
}

} // namespace

std::string textField(lua_State* lua, int index, const char* key) {
    const int type = lua_getfield(lua, index, key);
    if (type != LUA_TNIL && type != LUA_TSTRING) {
        raise(lua, fmt::format("{} must be a string", key));
    }
    std::string text = type == LUA_TNIL ? "" : cleanText(shortened(textAt(lua, -1), 1000));
    lua_pop(lua, 1);
    return text;
}

Status refusalIn(lua_State* lua) {
    return lua_toboolean(lua, -2) == 0 && lua_type(lua, -1) == LUA_TSTRING
               ? fail("{}", cleanText(shortened(textAt(lua, -1), 500)))
               : Status();
}

bool hasFunction(lua_State* lua, const char* key, bool required) {
    const int type = lua_getfield(lua, 1, key);
    if (type != LUA_TFUNCTION && (required || type != LUA_TNIL)) {
        raise(lua, fmt::format("{} must be a function", key));
    }
    lua_pop(lua, 1);
    return type == LUA_TFUNCTION;
}

std::vector<Parameter> parametersAt(lua_State* lua, const char* key, const std::vector<Parameter>& taken) {
    std::vector<Parameter> parameters;
    if (lua_getfield(lua, 1, key) == LUA_TNIL) {
        return parameters;
    }
    lua_pushnil(lua);
    if (!lua_istable(lua, -2) || (lua_next(lua, -2) != 0 && lua_rawlen(lua, -3) == 0)) {
        raise(lua,
              fmt::format("{} must be a list of tables, as {{ {{ name = \"size\", type = \"integer\" }} }}",
                          key));
    }
    lua_getfield(lua, 1, key);
    forEachItem(lua, -1, [&] {
        const Parameter parameter = parameterAt(lua, lua_gettop(lua));
        if (std::ranges::count(parameters, parameter.name, &Parameter::name) +
                    std::ranges::count(taken, parameter.name, &Parameter::name) >
                0 ||
            reservedNames.find(" " + parameter.name + " ") != std::string_view::npos) {
            raise(lua, fmt::format("there is already an option \"{}\"; choose another name", parameter.name));
        }
        if (parameters.size() == mostParameters) {
            raise(lua, fmt::format("there may be {} parameters", mostParameters));
        }
        parameters.push_back(parameter);
    });
    lua_settop(lua, 1);
    return parameters;
}

Declaration Declaration::read(lua_State* lua, const SourcePointer& source, Declared kind,
                              std::vector<std::string> ownKeys, const std::vector<Parameter>& taken) {
    ownKeys.insert(ownKeys.begin(), {"name", "title", "help", "parameters"});
    keysOf(lua, 1, ownKeys);
    Declaration declared{source,
                         kind,
                         textField(lua, 1, "name"),
                         textField(lua, 1, "title"),
                         textField(lua, 1, "help"),
                         parametersAt(lua, "parameters", taken)};
    if (!isName(declared.name, '-')) {
        raise(lua, "it needs a name of small letters, digits and dashes, such as \"brick-wall\"");
    }
    if (declared.title.empty()) {
        declared.title = capitalised(declared.name);
        std::ranges::replace(declared.title, '-', ' ');
    }
    declared.help =
        declared.help.empty() ? fmt::format("From the plugin {}.", source->script.name) : declared.help;
    return declared;
}

std::unique_ptr<Interpreter> Declaration::interpreterFor(const Values& arguments) const {
    const Values all = withDefaults(parameters, arguments);
    const auto* seed = findValue<std::int64_t>(all, "seed");
    return std::make_unique<Interpreter>(
        source->toolbox,
        ScriptHost{.print = source->print, .seed = seed ? static_cast<std::uint64_t>(*seed) : 0});
}

void Declaration::pushFunction(lua_State* lua, const char* key) const {
    constexpr const char* foundKey = "declaration";
    Interpreter& interpreter = Interpreter::of(lua);
    interpreter.declare = [wanted = std::pair(kind, name)](lua_State* own, Declared declared) {
        if (std::pair(declared, textField(own, 1, "name")) == wanted) {
            lua_pushvalue(own, 1);
            lua_setfield(own, LUA_REGISTRYINDEX, foundKey);
        }
    };
    Sandbox::compile(lua, source->script.text, source->script.name);
    lua_call(lua, 0, 0);
    interpreter.declare = nullptr;
    if (lua_getfield(lua, LUA_REGISTRYINDEX, foundKey) != LUA_TTABLE) {
        raise(lua, fmt::format("{}: it did not declare \"{}\" this time", source->script.name, name));
    }
    lua_getfield(lua, -1, key);
    lua_remove(lua, -2);
}

} // namespace tuff::script
