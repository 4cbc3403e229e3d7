#include "engine/script/script.hpp"
#include "tests/bench/stopwatch.hpp"

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

namespace tuff {
namespace {

constexpr const char* loop = "for z = 0, 99 do for y = 0, 99 do for x = 0, 99 do {} end end end";

double plainSeconds(const char* call) {
    const std::unique_ptr<lua_State, decltype(&lua_close)> lua(luaL_newstate(), lua_close);
    lua_register(lua.get(), "empty", [](lua_State*) { return 0; });
    const std::string text = "local v " + fmt::format(loop, call);
    return secondsFor([&] { TUFF_ASSERT(luaL_dostring(lua.get(), text.c_str()) == LUA_OK); });
}

/// A million calls that each change a voxel, with the whole run around them, packing included. The baselines
/// are a plain Lua state calling an empty C function, with the same arguments and with none.
void setVoxel(benchmark::State& state) {
    const Toolbox toolbox;
    const std::string text = "local v = world:SpawnNode('Voxel3D') v:SetDimensions(Vec(100, 100, 100)) " +
                             fmt::format(loop, "v:SetVoxel(x, y, z, 1)");
    const ScriptConsole console(toolbox, {});
    std::array<std::vector<double>, 3> times;
    while (state.KeepRunning()) {
        Progress progress;
        Result<Outcome> outcome;
        times[0].push_back(secondsFor([&] {
            outcome = runOperation(toolbox.operations, console.callOf(text, LayerId::None), {}, progress);
        }));
        times[1].push_back(plainSeconds("empty(v, x, y, z, 1)"));
        times[2].push_back(plainSeconds("empty()"));
        TUFF_ASSERT(outcome->document.layers.front()->asVolume()->volume.solidCount() == 1'000'000);
    }
    state.counters["set_voxel_ms"] = medianOf(times[0]) * 1000;
    state.counters["empty_ms"] = medianOf(times[1]) * 1000;
    state.counters["to_empty"] = medianOf(times[0]) / medianOf(times[1]);
    state.counters["to_empty_without_arguments"] = medianOf(times[0]) / medianOf(times[2]);
}

BENCHMARK(setVoxel)->Iterations(21)->UseRealTime()->Unit(benchmark::kMillisecond);

} // namespace
} // namespace tuff
