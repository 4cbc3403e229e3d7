#pragma once

#include "engine/script/document_buffer.hpp"
#include "engine/script/host.hpp"
#include "engine/script/lua_values.hpp"
#include "engine/script/toolbox.hpp"

namespace tuff::script {

enum class Declared { Operation, Generator, Brush, Format };

struct ScriptText {
    /// The script's name, as errors show it.
    std::string name;
    std::string text;

    /// Takes any line ends, a byte order mark, UTF-16 and a first line of "#!". Errors name the file.
    static Result<ScriptText> ofFile(const Path& path, std::string name);
};

/// A sandbox with Tuff's API in it.
class Interpreter : public Sandbox {
public:
    Interpreter(const Toolbox& tools, ScriptHost own)
        : Sandbox(own.mostBytes), toolbox(tools), host(std::move(own)) {}

    /// Runs `body` as `protect` does, and hands any traceback to the host.
    Status run(const std::function<void(lua_State*)>& body, Progress& progress);
    /// Runs code that only computes, and so can start no work of the engine's.
    Status sample(const std::function<void(lua_State*)>& body, const Progress& progress,
                  Clock::time_point deadline = Clock::time_point::max());

    /// Runs `body` with the context's document in `buffer`, and puts the result into the context.
    Status edit(OperationContext& context, const std::shared_ptr<DocumentBuffer>& buffer,
                const std::function<void(lua_State*)>& body);

    // These are for use inside those.
    static Interpreter& of(lua_State* lua) { return static_cast<Interpreter&>(Sandbox::of(lua)); }
    Progress& progress(lua_State* lua) const;
    /// Makes a buffer the one that Lua's `document` and `world` stand for.
    void setDocument(lua_State* lua, const std::shared_ptr<DocumentBuffer>& buffer);
    const std::shared_ptr<DocumentBuffer>& document(lua_State* lua) const;
    /// The path at that place on the stack, if the user has chosen it.
    Path chosenPath(lua_State* lua, int index, Access access) const;
    void warn(const Warnings& more);
    void note(const std::vector<std::string>& more);

    const Toolbox& toolbox;
    ScriptHost host;
    Warnings warnings;
    std::vector<std::string> notes;
    /// Takes the table that is the running function's first argument. Null unless this is a plugin.
    std::function<void(lua_State*, Declared)> declare;

private:
    bool installed_ = false;
    Progress* progress_ = nullptr;
    std::shared_ptr<DocumentBuffer> document_;
};

} // namespace tuff::script
