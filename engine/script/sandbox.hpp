#pragma once

#include "engine/core/progress.hpp"

// lua.hpp would ask for C linkage, which Lua has in only some of its builds as C++.
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include <functional>
#include <memory>
#include <span>

namespace tuff::script {

/// Raises a Lua error at the line that called the running function.
[[noreturn]] void raise(lua_State* lua, std::string_view message);

/// Lua would swallow a C++ exception, so each function that it calls goes through this.
template <lua_CFunction Function>
int guarded(lua_State* lua) {
    std::string message;
    try {
        return Function(lua);
    } catch (const std::bad_alloc&) {
        message = "out of memory";
    } catch (const std::exception& error) {
        message = error.what();
    }
    raise(lua, message);
}

/// A Lua state that is safe for code from strangers: it has no files, processes, native modules or bytecode,
/// its memory is limited, and it can be stopped anywhere. One thread at a time may use it.
class Sandbox {
public:
    using Clock = std::chrono::steady_clock;

    explicit Sandbox(std::size_t mostBytes) : mostBytes_(mostBytes) {}
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox();

    /// Runs `body`, which may use Lua freely, until it ends, fails, is cancelled or reaches the deadline.
    /// An error starts with its file and line.
    Status protect(const std::function<void(lua_State*)>& body, const Progress& progress,
                   Clock::time_point deadline = Clock::time_point::max());
    /// The traceback of the last error. Empty if there was no code running.
    const std::string& traceback() const { return traceback_; }

    // These are for use inside `protect`.
    static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }
    /// Pushes the function that source text compiles to.
    static void compile(lua_State* lua, std::string_view text, const std::string& name);
    /// Seeds math.random. A script's math.randomseed() goes back to this seed.
    void seedRandom(lua_State* lua, std::uint64_t seed);
    /// Raises an error if the script is to stop. A loop in C++ that may be long calls this.
    void stopIfAsked(lua_State* lua) const;

    /// The metatable of Vec is in Lua's registry under this.
    static constexpr const char* vectorKey = "Vec";

private:
    friend struct SandboxCalls;

    lua_State* lua_ = nullptr;
    bool opened_ = false;
    std::size_t mostBytes_;
    std::size_t bytes_ = 0;
    std::uint64_t seed_ = 0;
    std::string traceback_;
    std::atomic<bool> stopping_ = false;
    /// The pattern that a string function is matching.
    std::atomic<std::span<char>*> pattern_ = nullptr;
};

} // namespace tuff::script
