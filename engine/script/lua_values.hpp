#pragma once

#include "engine/parameters/parameter.hpp"
#include "engine/script/sandbox.hpp"
#include "engine/volume/voxel.hpp"

#include <cmath>

// Between Lua's values and Tuff's. Readers take a place on the stack, and raise an error for a wrong value.
namespace tuff::script {

/// The words of an error, with options named as Lua names them.
std::string forLua(const Error& error);

/// The value, or else a Lua error.
template <class T>
T orRaise(lua_State* lua, Result<T> result) {
    if (!result) {
        raise(lua, forLua(result.error()));
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

/// Rounds down. What lies beyond the coordinate limit comes back a little beyond it.
inline int coordinateAt(lua_State* lua, int index) {
    constexpr lua_Integer far = 2 * coordinateLimit;
    int whole = 0;
    if (const lua_Integer value = lua_tointegerx(lua, index, &whole); whole != 0) {
        return static_cast<int>(std::clamp(value, -far, far));
    }
    const lua_Number number = luaL_checknumber(lua, index);
    luaL_argcheck(lua, !std::isnan(number), index, "it is not a number");
    return static_cast<int>(std::floor(std::clamp<lua_Number>(number, -far, far)));
}
/// Reads a cell from three arguments.
inline Int3 cellAt(lua_State* lua, int first) {
    return {coordinateAt(lua, first), coordinateAt(lua, first + 1), coordinateAt(lua, first + 2)};
}
/// Reads a point from a Vec or a list of three numbers.
Int3 pointAt(lua_State* lua, int index);
/// Reads a colour from 0xRRGGBB or "#rrggbb".
Rgb colourAt(lua_State* lua, int index);
/// Reads a colour as `colourAt` does, but gives nothing in place of an error.
std::optional<Rgb> toColour(lua_State* lua, int index);
inline MaterialId materialAt(lua_State* lua, int index, int lowest = 1) {
    const lua_Integer id = luaL_checkinteger(lua, index);
    luaL_argcheck(lua, id >= lowest && id <= 255, index,
                  lowest == 0 ? "it must be from 0 to 255" : "it must be from 1 to 255");
    return static_cast<MaterialId>(id);
}
/// Valid while the value is on the stack.
std::string_view textAt(lua_State* lua, int index);

inline lua_Integer numberOf(Rgb colour) {
    return colour.r << 16 | colour.g << 8 | colour.b;
}
inline Rgb colourOf(lua_Integer number) {
    return {static_cast<std::uint8_t>(number >> 16), static_cast<std::uint8_t>(number >> 8),
            static_cast<std::uint8_t>(number)};
}

void push(lua_State* lua, bool flag);
void push(lua_State* lua, std::int64_t integer);
void push(lua_State* lua, double number);
void push(lua_State* lua, const std::string& text);
void push(lua_State* lua, Rgb colour);
void push(lua_State* lua, Int3 point);
void push(lua_State* lua, Real3 point);
template <class T>
void push(lua_State* lua, const std::vector<T>& list) {
    lua_createtable(lua, static_cast<int>(list.size()), 0);
    for (std::size_t i = 0; i < list.size(); ++i) {
        push(lua, list[i]);
        lua_rawseti(lua, -2, static_cast<lua_Integer>(i) + 1);
    }
}

/// Sets a field of the table on top of the stack.
template <class T>
void setField(lua_State* lua, const char* name, const T& value) {
    push(lua, value);
    lua_setfield(lua, -2, name);
}

/// Visits each item of a list, which is on top of the stack meanwhile.
void forEachItem(lua_State* lua, int index, const std::function<void()>& visit);
/// Pushes the value that a table has under either spelling of a key. If it has none, this pushes nothing.
bool pushInEitherSpelling(lua_State* lua, int index, std::string_view key);
/// Lets a script read the fields of the table on top of the stack by either spelling of their keys.
void acceptEitherSpelling(lua_State* lua);

/// The keys of a table, sorted. One that is not among `known` is an error.
std::vector<std::string> keysOf(lua_State* lua, int index, const std::vector<std::string>& known);

/// "end_" for a parameter whose name is a word of Lua's.
std::string luaNameOf(const Parameter& parameter);
/// "cave_blue" for cave-blue.
std::string luaNameOf(std::string name);

/// Checked against the parameter's limits.
Value valueAt(lua_State* lua, int index, const Parameter& parameter);
/// Reads arguments from a table of options, or nil. The `others` are keys that the caller reads itself.
Values argumentsAt(lua_State* lua, int index, const std::vector<Parameter>& parameters,
                   std::vector<std::string> others = {});
/// A table of options, with the defaults of those that are not given. Reading any other name is an error.
void pushArguments(lua_State* lua, const std::vector<Parameter>& parameters, const Values& arguments);

} // namespace tuff::script
