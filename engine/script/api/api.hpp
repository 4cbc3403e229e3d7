#pragma once

#include "engine/script/interpreter.hpp"

// The functions that scripts call. Each is declared once, and the reference and the annotations derive from
// that.
namespace tuff::script {

struct Binding {
    /// The function's full name, such as "layer:get" or "tuff.noise".
    std::string_view name;
    /// The parameters in the notation of LuaLS, such as "x: integer, material?: integer".
    std::string_view parameters;
    std::string_view results;
    std::string_view help;
    lua_CFunction function;
};

/// The functions of one global table, or the methods of one class.
struct BindingGroup {
    /// A class's name starts with a capital.
    const char* owner;
    std::string_view help;
    std::vector<Binding> bindings;
    /// A class's __gc, __eq and __tostring. They are null for a plain table.
    lua_CFunction destroy = nullptr;
    lua_CFunction equal = nullptr;
    lua_CFunction describe = nullptr;
};

BindingGroup tuffBindings();
BindingGroup documentBindings();
BindingGroup layerBindings();
BindingGroup worldBindings();
BindingGroup voxel3dBindings();
const std::vector<BindingGroup>& allBindings();

void installApi(lua_State* lua);
/// Adds `operations`, `generators` and `formats` to the table on top of the stack.
void installRegistries(lua_State* lua);
/// The names of the options that give an operation its OperationInput.
std::vector<std::string> inputOptionsOf(const Operation& operation);

/// These two take the path and the options from those stack indices. With a null format, the file decides.
int openDocument(lua_State* lua, const Format* format, int path, int options);
int saveDocument(lua_State* lua, DocumentBuffer& buffer, const Format* format, int path, int options);

/// The name of the class that stands for a C++ type in Lua.
template <class T>
inline constexpr const char* classOf = T::className;
template <>
inline constexpr const char* classOf<std::shared_ptr<DocumentBuffer>> = "Document";
template <>
inline constexpr const char* classOf<BufferedLayer> = "Layer";

/// Every userdata that a script can hold is one of these, so its first word tells its type far more quickly
/// than its metatable would.
template <class T>
struct Object {
    const void* type;
    T value;
};

template <class T>
T* objectOrNull(lua_State* lua, int index) {
    void* object = lua_touserdata(lua, index);
    return object && *static_cast<const void**>(object) == static_cast<const void*>(&classOf<T>)
               ? &static_cast<Object<T>*>(object)->value
               : nullptr;
}

template <class T>
T& objectAt(lua_State* lua, int index) {
    T* object = objectOrNull<T>(lua, index);
    if (!object) {
        luaL_typeerror(lua, index, classOf<T>);
        std::abort();
    }
    return *object;
}

template <class T>
int destroyObject(lua_State* lua) {
    std::destroy_at(&objectAt<T>(lua, 1));
    return 0;
}

template <class T>
int pushObject(lua_State* lua, T value) {
    static_assert(alignof(Object<T>) <= alignof(lua_Number));
    // Whatever can fail comes before there is a value to destroy.
    if (luaL_newmetatable(lua, classOf<T>) != 0) {
        lua_pushcfunction(lua, destroyObject<T>);
        lua_setfield(lua, -2, "__gc");
    }
    new (lua_newuserdatauv(lua, sizeof(Object<T>), 0))
        Object<T>{static_cast<const void*>(&classOf<T>), std::move(value)};
    lua_insert(lua, -2);
    lua_setmetatable(lua, -2);
    return 1;
}

/// Nil for no layer.
int pushLayer(lua_State* lua, const std::shared_ptr<DocumentBuffer>& buffer, LayerId layer);
/// The lowest and the highest cell, or nothing.
int pushCorners(lua_State* lua, const Box& box);

/// Pushes the table that the operation `pose` takes, and returns 1.
int pushPose(lua_State* lua, Pose pose);

} // namespace tuff::script
