#include "engine/script/lua_values.hpp"

#include "engine/core/spelling.hpp"
#include "engine/core/text.hpp"
#include "engine/generate/options.hpp"

namespace tuff::script {
namespace {

/// From a Vec or a list of three numbers.
std::optional<Real3> toVector(lua_State* lua, int index) {
    index = lua_absindex(lua, index);
    Real3 vector{0};
    for (int axis = 0; axis < 3; ++axis) {
        const bool found = lua_istable(lua, index) &&
                           (lua_getfield(lua, index, std::array{"x", "y", "z"}[axis]) == LUA_TNUMBER ||
                            (lua_pop(lua, 1), lua_geti(lua, index, axis + 1) == LUA_TNUMBER));
        if (!found || std::isnan(lua_tonumber(lua, -1))) {
            return std::nullopt;
        }
        vector[axis] = lua_tonumber(lua, -1);
        lua_pop(lua, 1);
    }
    return vector;
}

/// Rounds down, as `coordinateAt` does.
std::optional<Int3> toPoint(lua_State* lua, int index) {
    constexpr double far = 2.0 * coordinateLimit;
    const std::optional<Real3> vector = toVector(lua, index);
    return vector ? std::optional<Int3>(glm::floor(glm::clamp(*vector, -far, far))) : std::nullopt;
}

std::optional<lua_Integer> toInteger(lua_State* lua, int index) {
    int whole = 0;
    const lua_Integer number = lua_type(lua, index) == LUA_TNUMBER ? lua_tointegerx(lua, index, &whole) : 0;
    return whole != 0 ? std::optional(number) : std::nullopt;
}

std::optional<double> toReal(lua_State* lua, int index) {
    return lua_type(lua, index) == LUA_TNUMBER ? std::optional(lua_tonumber(lua, index)) : std::nullopt;
}

template <class T>
std::optional<std::vector<T>> toList(lua_State* lua, int index, std::optional<T> (*toItem)(lua_State*, int)) {
    if (!lua_istable(lua, index)) {
        return std::nullopt;
    }
    std::vector<T> list;
    bool sound = true;
    forEachItem(lua, index, [&] {
        const std::optional<T> item = toItem(lua, -1);
        sound = sound && item;
        list.push_back(item.value_or(T()));
    });
    return sound ? std::optional(list) : std::nullopt;
}

std::optional<Value> toValue(lua_State* lua, int index, ParameterType type) {
    switch (type) {
    case ParameterType::Flag:
        return lua_isboolean(lua, index) ? std::optional<Value>(lua_toboolean(lua, index) != 0)
                                         : std::nullopt;
    case ParameterType::Integer:
    case ParameterType::Seed: {
        const std::optional<lua_Integer> number = toInteger(lua, index);
        return number ? std::optional<Value>(std::int64_t{*number}) : std::nullopt;
    }
    case ParameterType::Real:
        return toReal(lua, index);
    case ParameterType::Colour:
        return toColour(lua, index);
    case ParameterType::Point:
        return toPoint(lua, index);
    case ParameterType::Points:
        return toList(lua, index, toPoint);
    case ParameterType::Reals:
        return toList(lua, index, toReal);
    case ParameterType::Vector: {
        const std::optional<Real3> vector = toVector(lua, index);
        return vector && lua_rawlen(lua, index) <= 3 ? std::optional(vectorValue(*vector)) : std::nullopt;
    }
    case ParameterType::Colours: {
        const std::optional<std::vector<Rgb>> colours = toList(lua, index, toColour);
        return colours ? std::optional<Value>(formatColours(*colours)) : std::nullopt;
    }
    default:
        return std::nullopt;
    }
}

std::string unknownName(std::string_view key, const std::vector<std::string>& known) {
    const std::string_view shown = shortened(key, 60);
    const std::optional<std::string> nearest = nearestName(shown, known);
    return nearest ? fmt::format("there is no \"{}\" here; did you mean \"{}\"?", shown, *nearest)
                   : fmt::format("there is no \"{}\" here; there are {}", shown,
                                 known.empty() ? "no options" : joinText(known, ", "));
}

/// The __index of a table of options, since a nil from a mistyped name would do harm far from the mistake.
int refuseOption(lua_State* lua) {
    const std::string key = luaL_tolstring(lua, 2, nullptr);
    if (pushInEitherSpelling(lua, 1, key)) {
        return 1;
    }
    std::vector<std::string> known;
    for (const std::string_view name : splitText(textAt(lua, lua_upvalueindex(1)), " ")) {
        known.emplace_back(name);
    }
    raise(lua, unknownName(key, known));
}

int indexInEitherSpelling(lua_State* lua) {
    return lua_type(lua, 2) == LUA_TSTRING && pushInEitherSpelling(lua, 1, textAt(lua, 2)) ? 1 : 0;
}

std::string acceptedInLua(const Parameter& parameter) {
    switch (parameter.type) {
    case ParameterType::Integer:
        return "a whole number, " + parameter.accepted();
    case ParameterType::Colour:
        return "a colour such as 0xff8800";
    case ParameterType::Colours:
        return "a list of colours";
    case ParameterType::Point:
    case ParameterType::Vector:
        return "a Vec or {x, y, z}";
    case ParameterType::Points:
        return "a list of points";
    default:
        return parameter.accepted();
    }
}

} // namespace

std::string forLua(const Error& error) {
    return error.message([](std::string_view name) { return luaNameOf(Parameter{std::string(name)}); });
}

Int3 pointAt(lua_State* lua, int index) {
    const std::optional<Int3> point = toPoint(lua, index);
    luaL_argcheck(lua, point.has_value(), index, "it must be a Vec or {x, y, z}");
    return point.value_or(Int3(0));
}

std::optional<Rgb> toColour(lua_State* lua, int index) {
    if (const std::optional<lua_Integer> number = toInteger(lua, index);
        number && *number >= 0 && *number <= 0xFFFFFF) {
        return colourOf(*number);
    }
    return lua_type(lua, index) == LUA_TSTRING ? parseHexColour(textAt(lua, index)) : std::nullopt;
}

Rgb colourAt(lua_State* lua, int index) {
    const std::optional<Rgb> colour = toColour(lua, index);
    luaL_argcheck(lua, colour.has_value(), index, "it must be a colour such as 0xff8800 or \"#ff8800\"");
    return colour.value_or(Rgb());
}

std::string_view textAt(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* text = luaL_checklstring(lua, index, &size);
    return {text, size};
}

void push(lua_State* lua, bool flag) {
    lua_pushboolean(lua, flag ? 1 : 0);
}

void push(lua_State* lua, std::int64_t integer) {
    lua_pushinteger(lua, integer);
}

void push(lua_State* lua, double number) {
    lua_pushnumber(lua, number);
}

void push(lua_State* lua, const std::string& text) {
    lua_pushlstring(lua, text.data(), text.size());
}

void push(lua_State* lua, Rgb colour) {
    lua_pushinteger(lua, numberOf(colour));
}

namespace {

template <class Number, class Point>
void pushVector(lua_State* lua, Point point) {
    lua_createtable(lua, 0, 3);
    setField(lua, "x", Number{point.x});
    setField(lua, "y", Number{point.y});
    setField(lua, "z", Number{point.z});
    luaL_setmetatable(lua, Sandbox::vectorKey);
}

} // namespace

void push(lua_State* lua, Int3 point) {
    pushVector<std::int64_t>(lua, point);
}

void push(lua_State* lua, Real3 point) {
    pushVector<double>(lua, point);
}

void forEachItem(lua_State* lua, int index, const std::function<void()>& visit) {
    index = lua_absindex(lua, index);
    const int top = lua_gettop(lua);
    for (lua_Integer item = 1; lua_rawgeti(lua, index, item) != LUA_TNIL; ++item) {
        visit();
        lua_settop(lua, top);
    }
    lua_settop(lua, top);
}

bool pushInEitherSpelling(lua_State* lua, int index, std::string_view key) {
    index = lua_absindex(lua, index);
    luaL_checktype(lua, index, LUA_TTABLE);
    const std::string wanted = americanSpelling(key);
    for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
        if (lua_type(lua, -2) == LUA_TSTRING && americanSpelling(textAt(lua, -2)) == wanted) {
            lua_remove(lua, -2);
            return true;
        }
    }
    return false;
}

void acceptEitherSpelling(lua_State* lua) {
    lua_createtable(lua, 0, 1);
    lua_pushcfunction(lua, guarded<indexInEitherSpelling>);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
}

std::vector<std::string> keysOf(lua_State* lua, int index, const std::vector<std::string>& known) {
    index = lua_absindex(lua, index);
    std::vector<std::string> keys;
    for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING) {
            raise(lua, "every value in this table needs a name, as in { size = 3 }");
        }
        keys.emplace_back(textAt(lua, -2));
    }
    std::ranges::sort(keys);
    for (const std::string& key : keys) {
        if (findInEitherSpelling(known, key) == known.end()) {
            raise(lua, unknownName(key, known));
        }
    }
    return keys;
}

std::string luaNameOf(const Parameter& parameter) {
    constexpr std::string_view words = " and break do else elseif end false for function goto if in local "
                                       "nil not or repeat return then true until while ";
    return words.find(" " + parameter.name + " ") == std::string_view::npos ? parameter.name
                                                                            : parameter.name + "_";
}

std::string luaNameOf(std::string name) {
    std::ranges::replace(name, '-', '_');
    return name;
}

Value valueAt(lua_State* lua, int index, const Parameter& parameter) {
    index = lua_absindex(lua, index);
    if (lua_type(lua, index) == LUA_TSTRING) {
        return orRaise(lua, parseValue(parameter, textAt(lua, index)));
    }
    if (parameter.takesScalars && (lua_isboolean(lua, index) || lua_type(lua, index) == LUA_TNUMBER)) {
        std::string text = luaL_tolstring(lua, index, nullptr);
        lua_pop(lua, 1);
        return text;
    }
    const std::optional<Value> value = toValue(lua, index, parameter.type);
    if (!value) {
        const std::string given =
            lua_istable(lua, index) ? "that table" : luaL_tolstring(lua, index, nullptr);
        raise(lua, fmt::format("{} cannot be {}; it takes {}", luaNameOf(parameter), given,
                               acceptedInLua(parameter)));
    }
    orRaise(lua, checkArguments({parameter}, {{parameter.name, *value}}));
    return *value;
}

Values argumentsAt(lua_State* lua, int index, const std::vector<Parameter>& parameters,
                   std::vector<std::string> others) {
    if (lua_isnoneornil(lua, index)) {
        return {};
    }
    luaL_checktype(lua, index, LUA_TTABLE);
    index = lua_absindex(lua, index);
    for (const Parameter& parameter : parameters) {
        others.push_back(luaNameOf(parameter));
    }
    const std::vector<std::string> given = keysOf(lua, index, others);
    Values arguments;
    for (const Parameter& parameter : parameters) {
        const std::string name = luaNameOf(parameter);
        // A key is another spelling of this name only if it is not exactly that of another option.
        if (const auto key = findInEitherSpelling(given, name);
            key != given.end() && *findInEitherSpelling(others, *key) == name) {
            lua_getfield(lua, index, key->c_str());
            arguments[parameter.name] = valueAt(lua, -1, parameter);
            lua_pop(lua, 1);
        }
    }
    return arguments;
}

void pushArguments(lua_State* lua, const std::vector<Parameter>& parameters, const Values& arguments) {
    const Values all = withDefaults(parameters, arguments);
    std::string names;
    lua_newtable(lua);
    for (const Parameter& parameter : parameters) {
        names += " " + luaNameOf(parameter);
        const auto found = all.find(parameter.name);
        if (found == all.end()) {
            continue;
        }
        if (parameter.type == ParameterType::Colours) {
            push(lua, parseColours(formatValue(found->second)).value_or(std::vector<Rgb>()));
        } else if (parameter.type == ParameterType::Vector) {
            push(lua, vectorIn(found->second));
        } else {
            std::visit([&](const auto& value) { push(lua, value); }, found->second);
        }
        lua_setfield(lua, -2, luaNameOf(parameter).c_str());
    }
    lua_newtable(lua);
    push(lua, names);
    lua_pushcclosure(lua, guarded<refuseOption>, 1);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
}

} // namespace tuff::script
