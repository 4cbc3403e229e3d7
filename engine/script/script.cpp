#include "engine/script/script.hpp"

#include "engine/core/text_encoding.hpp"
#include "engine/script/api/api.hpp"

namespace tuff {
namespace {

using namespace script;

constexpr const char* showValues =
#include "lua/show.lua.inc"
    ;

OperationCall callWith(std::string title, LayerId layer, std::function<Status(OperationContext&)> run) {
    const Operation operation{
        .name = "script",
        .title = std::move(title),
        .target = Target::Document,
        .run = [run = std::move(run)](OperationContext& context, const Values&) { return run(context); }};
    return {.name = operation.name, .layers = {layer}, .own = std::make_shared<const Operation>(operation)};
}

bool compiles(lua_State* lua, const std::string& text) {
    return luaL_loadbufferx(lua, text.data(), text.size(), "=console", "t") == LUA_OK;
}

} // namespace

struct ScriptConsole::State {
    Interpreter interpreter;
    /// Always the same one, so that a layer in a variable stays that of the open document.
    std::shared_ptr<DocumentBuffer> buffer = std::make_shared<DocumentBuffer>(Document());

    State(const Toolbox& toolbox, ScriptHost host) : interpreter(toolbox, std::move(host)) {}
};

OperationCall scriptCall(const Toolbox& toolbox, ScriptHost host, const Path& file,
                         std::vector<std::string> arguments, LayerId layer) {
    return callWith(
        cleanText(utf8Of(file.filename())), layer,
        [&toolbox, file, host = std::move(host),
         arguments = std::move(arguments)](OperationContext& context) -> Status {
            TUFF_TRY(source,
                     ScriptText::ofFile(file, utf8Of(file).size() < LUA_IDSIZE ? utf8Of(file)
                                                                               : utf8Of(file.filename())));
            Interpreter interpreter(toolbox, host);
            return interpreter.edit(
                context, std::make_shared<DocumentBuffer>(Document()), [&](lua_State* lua) {
                    if (const Status encoded = checkUtf8(source.text); !encoded) {
                        interpreter.warnings.push_back(
                            fmt::format("{}, {}", cleanText(source.name), encoded.error().asWarning()));
                    }
                    push(lua, arguments);
                    push(lua, utf8Of(file));
                    lua_rawseti(lua, -2, 0);
                    lua_setglobal(lua, "arg");
                    Sandbox::compile(lua, source.text, source.name);
                    luaL_checkstack(lua, static_cast<int>(arguments.size()), "there are too many arguments");
                    for (const std::string& argument : arguments) {
                        push(lua, argument);
                    }
                    lua_call(lua, static_cast<int>(arguments.size()), 0);
                });
        });
}

ScriptConsole::ScriptConsole(const Toolbox& toolbox, ScriptHost host)
    : state_(std::make_shared<State>(toolbox, std::move(host))) {}

OperationCall ScriptConsole::callOf(std::string text, LayerId layer) const {
    return callWith("Console", layer, [state = state_, text = std::move(text)](OperationContext& context) {
        return state->interpreter.edit(context, state->buffer, [&](lua_State* lua) {
            // Plugins may have come or gone since the last call.
            if (lua_getglobal(lua, "tuff") == LUA_TTABLE) {
                installRegistries(lua);
            }
            lua_settop(lua, 0);
            Sandbox::compile(lua, showValues, "console");
            if (!compiles(lua, "return " + text)) {
                lua_pop(lua, 1);
                Sandbox::compile(lua, text, "console");
            }
            lua_call(lua, 0, LUA_MULTRET);
            if (lua_gettop(lua) > 1) {
                lua_call(lua, lua_gettop(lua) - 1, 0);
            }
        });
    });
}

bool ScriptConsole::isUnfinished(const std::string& text) {
    bool unfinished = false;
    std::ignore = Sandbox(usualScriptBytes)
                      .protect(
                          [&](lua_State* lua) {
                              unfinished = !compiles(lua, "return " + text) && !compiles(lua, text) &&
                                           textAt(lua, -1).ends_with("<eof>");
                          },
                          Progress());
    return unfinished;
}

} // namespace tuff
