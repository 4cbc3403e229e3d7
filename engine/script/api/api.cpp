#include "engine/script/api/api.hpp"

#include "engine/script/api/clip_api.hpp"
#include "engine/script/api/game_api.hpp"

namespace tuff::script {
namespace {

int print(lua_State* lua) {
    constexpr std::size_t longestLine = 1 << 20;
    std::string line;
    for (int i = 1, count = lua_gettop(lua); i <= count && line.size() < longestLine; ++i, lua_pop(lua, 1)) {
        luaL_tolstring(lua, i, nullptr);
        line += fmt::format("{}{}", i > 1 ? "\t" : "", shortened(textAt(lua, -1), longestLine));
    }
    Interpreter::of(lua).host.print(ScriptLine::Output, line);
    return 0;
}

int warn(lua_State* lua) {
    Interpreter::of(lua).warn({cleanText(shortened(textAt(lua, 1), 500))});
    return 0;
}

void setFunction(lua_State* lua, const char* name, lua_CFunction function) {
    if (function) {
        lua_pushcfunction(lua, function);
        lua_setfield(lua, -2, name);
    }
}

void install(lua_State* lua, const BindingGroup& group) {
    lua_newtable(lua);
    for (const Binding& binding : group.bindings) {
        setFunction(lua, std::string(binding.name.substr(binding.name.find_first_of(".:") + 1)).c_str(),
                    binding.function);
    }
    if (!group.destroy) {
        lua_setglobal(lua, group.owner);
        return;
    }
    luaL_newmetatable(lua, group.owner);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "__index");
    setFunction(lua, "__gc", group.destroy);
    setFunction(lua, "__eq", group.equal);
    setFunction(lua, "__tostring", group.describe);
    // Scripts must not get at __gc.
    setField(lua, "__metatable", std::string(group.owner));
    lua_pop(lua, 1);
}

BindingGroup extended(BindingGroup group, const std::vector<Binding>& more) {
    group.bindings.insert(group.bindings.end(), more.begin(), more.end());
    return group;
}

} // namespace

const std::vector<BindingGroup>& allBindings() {
    static const std::vector<BindingGroup> all{
        tuffBindings(),
        extended(extended(documentBindings(), documentClipBindings()), documentGameBindings()),
        extended(extended(layerBindings(), layerClipBindings()), layerGameBindings()), worldBindings(),
        voxel3dBindings()};
    return all;
}

void installApi(lua_State* lua) {
    lua_register(lua, "print", guarded<print>);
    lua_register(lua, "warn", guarded<warn>);
    for (const BindingGroup& group : allBindings()) {
        install(lua, group);
    }
    lua_getglobal(lua, "tuff");
    installRegistries(lua);
    lua_pop(lua, 1);
}

int pushLayer(lua_State* lua, const std::shared_ptr<DocumentBuffer>& buffer, LayerId layer) {
    if (!buffer->lastFlushed().find(layer)) {
        lua_pushnil(lua);
        return 1;
    }
    return pushObject(lua, BufferedLayer(buffer, layer));
}

int pushCorners(lua_State* lua, const Box& box) {
    if (box.empty()) {
        lua_pushnil(lua);
        return 1;
    }
    push(lua, box.min);
    push(lua, box.max - 1);
    return 2;
}

} // namespace tuff::script
