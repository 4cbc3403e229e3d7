#include "engine/script/sandbox.hpp"

#include "engine/core/text.hpp"
#include "engine/platform/interruption.hpp"

namespace tuff::script {
namespace {

constexpr const char* prelude =
#include "lua/prelude.lua.inc"
    ;
constexpr std::string_view preludeName = "[Tuff]";
constexpr const char* seedFunctionKey = "randomseed";
/// The longest run of items that a table function may walk, as nothing can interrupt it.
constexpr lua_Number longestWalk = 1 << 26;

/// "file:12: ", or nothing if only Tuff's own code is running.
std::string placeOfUsersCode(lua_State* lua) {
    lua_Debug frame{};
    for (int level = 0; lua_getstack(lua, level, &frame) != 0; ++level) {
        if (lua_getinfo(lua, "Sl", &frame) != 0 && frame.currentline > 0 && frame.short_src != preludeName) {
            return fmt::format("{}:{}: ", frame.short_src, frame.currentline);
        }
    }
    return {};
}

bool namesItsLine(std::string_view message) {
    const std::string_view start = message.substr(0, message.find(": "));
    const std::size_t colon = start.rfind(':');
    return colon != std::string_view::npos && parseNumber<int>(start.substr(colon + 1));
}

/// Calls the library function that a closure stands in for, in the closure's own frame.
int callOriginal(lua_State* lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

void wrap(lua_State* lua, const char* library, const char* name, lua_CFunction wrapper) {
    lua_getglobal(lua, library);
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, wrapper, 1);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

/// For table.insert and table.remove, which walk the table if they are given a position.
template <int ArgumentsWithPosition>
int shiftItems(lua_State* lua) {
    if (lua_gettop(lua) >= ArgumentsWithPosition && lua_istable(lua, 1) &&
        static_cast<lua_Number>(luaL_len(lua, 1)) - lua_tonumber(lua, 2) > longestWalk) {
        raise(lua, "the table is too long");
    }
    return callOriginal(lua);
}

int moveItems(lua_State* lua) {
    if (lua_tonumber(lua, 3) - lua_tonumber(lua, 2) > longestWalk) {
        raise(lua, "there are too many items to move");
    }
    return callOriginal(lua);
}

} // namespace

/// What Lua and the interruption call back.
struct SandboxCalls {
    /// One match can take hours, and no hook runs meanwhile. So an interruption overwrites the pattern with a
    /// malformed one, on which the matcher gives up. This puts it back.
    class PatternInUse {
    public:
        PatternInUse(lua_State* lua, int index) : sandbox_(Sandbox::of(lua)), outer_(sandbox_.pattern_) {
            std::size_t size = 0;
            const char* text = lua_tolstring(lua, index, &size);
            bytes_ = {const_cast<char*>(text), size};
            original_.assign(bytes_.begin(), bytes_.end());
            sandbox_.pattern_ = &bytes_;
        }
        PatternInUse(const PatternInUse&) = delete;
        PatternInUse& operator=(const PatternInUse&) = delete;
        ~PatternInUse() {
            sandbox_.pattern_ = outer_;
            std::ranges::copy(original_, bytes_.begin());
        }

    private:
        Sandbox& sandbox_;
        std::span<char>* outer_;
        std::span<char> bytes_;
        std::string original_;
    };

    static int match(lua_State* lua) {
        const PatternInUse pattern(lua, 2);
        return callOriginal(lua);
    }

    static int nextMatch(lua_State* lua) {
        const PatternInUse pattern(lua, lua_upvalueindex(2));
        lua_settop(lua, 0);
        lua_pushvalue(lua, lua_upvalueindex(1));
        lua_call(lua, 0, LUA_MULTRET);
        return lua_gettop(lua);
    }

    static int eachMatch(lua_State* lua) {
        luaL_checkstring(lua, 2);
        // The library's own function drops all that is above its arguments.
        lua_pushvalue(lua, 2);
        lua_setfield(lua, LUA_REGISTRYINDEX, "pattern");
        callOriginal(lua);
        lua_getfield(lua, LUA_REGISTRYINDEX, "pattern");
        lua_pushcclosure(lua, guarded<nextMatch>, 2);
        return 1;
    }

    /// Once it has raised, it raises at every instruction, so that no pcall can hold the script up.
    static void hook(lua_State* lua, lua_Debug*) {
        if (Sandbox::of(lua).stopping_) {
            lua_sethook(lua, hook, LUA_MASKCOUNT, 1);
            luaL_error(lua, "stopped");
        }
    }

    static void interrupt(void* argument) {
        Sandbox& sandbox = *static_cast<Sandbox*>(argument);
        sandbox.stopping_ = true;
        lua_sethook(sandbox.lua_, hook, LUA_MASKCOUNT, 1);
        if (const std::span<char>* pattern = sandbox.pattern_) {
            std::ranges::fill(*pattern, '[');
        }
    }

    /// An interruption does not know which coroutine is running, so those look for themselves.
    static int watch(lua_State* lua) {
        lua_sethook(lua_tothread(lua, 1), hook, LUA_MASKCOUNT, 1000);
        return 1;
    }
    static int stopping(lua_State* lua) {
        lua_pushboolean(lua, Sandbox::of(lua).stopping_ ? 1 : 0);
        return 1;
    }
    static int seed(lua_State* lua) {
        lua_pushinteger(lua, static_cast<lua_Integer>(Sandbox::of(lua).seed_));
        return 1;
    }

    static void* allocate(void* argument, void* block, std::size_t oldSize, std::size_t size) {
        Sandbox& sandbox = *static_cast<Sandbox*>(argument);
        const std::size_t others = sandbox.bytes_ - (block ? oldSize : 0);
        if (size == 0) {
            std::free(block);
            sandbox.bytes_ = others;
            return nullptr;
        }
        void* grown = size <= sandbox.mostBytes_ - others ? std::realloc(block, size) : nullptr;
        sandbox.bytes_ = grown ? others + size : sandbox.bytes_;
        return grown;
    }

    static void open(lua_State* lua) {
        for (const auto& [name, opener] : {luaL_Reg{LUA_GNAME, luaopen_base},
                                           {LUA_COLIBNAME, luaopen_coroutine},
                                           {LUA_MATHLIBNAME, luaopen_math},
                                           {LUA_STRLIBNAME, luaopen_string},
                                           {LUA_TABLIBNAME, luaopen_table},
                                           {LUA_UTF8LIBNAME, luaopen_utf8}}) {
            luaL_requiref(lua, name, opener, 1);
        }
        lua_getglobal(lua, LUA_MATHLIBNAME);
        lua_getfield(lua, -1, "randomseed");
        lua_setfield(lua, LUA_REGISTRYINDEX, seedFunctionKey);
        for (const char* name : {"find", "gsub", "match"}) {
            wrap(lua, LUA_STRLIBNAME, name, guarded<match>);
        }
        wrap(lua, LUA_STRLIBNAME, "gmatch", eachMatch);
        wrap(lua, LUA_TABLIBNAME, "insert", shiftItems<3>);
        wrap(lua, LUA_TABLIBNAME, "remove", shiftItems<2>);
        wrap(lua, LUA_TABLIBNAME, "move", moveItems);

        Sandbox::compile(lua, prelude, std::string(preludeName));
        const std::array<luaL_Reg, 4> host{{{"watch", watch}, {"stopping", stopping}, {"seed", seed}, {}}};
        lua_newtable(lua);
        luaL_setfuncs(lua, host.data(), 0);
        lua_call(lua, 1, 1);
        lua_setfield(lua, LUA_REGISTRYINDEX, Sandbox::vectorKey);
        lua_settop(lua, 0);
    }

    static int runBody(lua_State* lua) {
        const auto& body = *static_cast<const std::function<void(lua_State*)>*>(lua_touserdata(lua, 1));
        lua_settop(lua, 0);
        if (Sandbox& sandbox = Sandbox::of(lua); !sandbox.opened_) {
            open(lua);
            sandbox.opened_ = true;
        }
        body(lua);
        return 0;
    }

    /// Runs no code of the script's, as it may be called where that cannot be interrupted.
    static int describeError(lua_State* lua) {
        std::string message = lua_isstring(lua, 1) != 0
                                  ? lua_tostring(lua, 1)
                                  : fmt::format("an error was raised with a {} value", luaL_typename(lua, 1));
        if (message.starts_with(preludeName) && namesItsLine(message)) {
            message.erase(0, message.find(": ") + 2);
        }
        const std::string place = placeOfUsersCode(lua);
        std::string& traceback = Sandbox::of(lua).traceback_;
        luaL_traceback(lua, lua, nullptr, 1);
        for (const std::string_view line : splitText(place.empty() ? "" : lua_tostring(lua, -1), "\n")) {
            if (line != "\t[C]: in ?" && line.find(preludeName) != 1) {
                traceback += fmt::format("{}{}{}", traceback.empty() ? "" : "\n",
                                         line.starts_with('\t') ? "   " : "", cleanText(line));
            }
        }
        lua_pushstring(lua, (namesItsLine(message) ? message : place + message).c_str());
        return 1;
    }
};

void raise(lua_State* lua, std::string_view message) {
    luaL_where(lua, 1);
    lua_pushlstring(lua, message.data(), message.size());
    lua_concat(lua, 2);
    lua_error(lua);
    std::abort();
}

Sandbox::~Sandbox() {
    if (lua_) {
        lua_close(lua_);
    }
}

Status Sandbox::protect(const std::function<void(lua_State*)>& body, const Progress& progress,
                        Clock::time_point deadline) {
    const auto tooLarge = [this] {
        return fail("the script needs more than its {} MB of memory", mostBytes_ >> 20);
    };
    TUFF_CHECK(progress.status());
    lua_ = lua_ ? lua_ : lua_newstate(SandboxCalls::allocate, this);
    if (!lua_) {
        return tooLarge();
    }
    *static_cast<Sandbox**>(lua_getextraspace(lua_)) = this;
    traceback_.clear();
    lua_settop(lua_, 0);
    lua_pushcfunction(lua_, guarded<SandboxCalls::describeError>);
    lua_pushcfunction(lua_, guarded<SandboxCalls::runBody>);
    lua_pushlightuserdata(lua_, const_cast<void*>(static_cast<const void*>(&body)));
    int outcome = LUA_OK;
    {
        const Interruption interruption([&] { return progress.cancelled() || Clock::now() > deadline; },
                                        SandboxCalls::interrupt, this);
        outcome = lua_pcall(lua_, 1, 0, 1);
    }
    lua_sethook(lua_, nullptr, 0, 0);
    const bool stopped = stopping_.exchange(false);
    TUFF_CHECK(progress.status());
    if (outcome == LUA_OK && !stopped) {
        return {};
    }
    const std::string message = cleanText(
        shortened(lua_type(lua_, -1) == LUA_TSTRING ? lua_tostring(lua_, -1) : "the script failed", 2000));
    if (!stopped && outcome == LUA_ERRMEM) {
        return tooLarge();
    }
    const bool placed = namesItsLine(message);
    Failure failure = stopped ? fail("{}it did not finish in time, and was stopped",
                                     placed ? message.substr(0, message.find(": ") + 2) : "")
                              : fail("{}", message);
    failure.value().kind = placed ? Error::Kind::Script : Error::Kind::Failure;
    return failure;
}

void Sandbox::compile(lua_State* lua, std::string_view text, const std::string& name) {
    if (luaL_loadbufferx(lua, text.data(), text.size(), ((name == preludeName ? "=" : "@") + name).c_str(),
                         "t") != LUA_OK) {
        lua_error(lua);
    }
}

void Sandbox::seedRandom(lua_State* lua, std::uint64_t seed) {
    seed_ = seed;
    lua_getfield(lua, LUA_REGISTRYINDEX, seedFunctionKey);
    lua_pushinteger(lua, static_cast<lua_Integer>(seed));
    lua_call(lua, 1, 0);
}

void Sandbox::stopIfAsked(lua_State* lua) const {
    if (stopping_) {
        raise(lua, "stopped");
    }
}

} // namespace tuff::script
