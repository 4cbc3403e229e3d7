#include "engine/script/interpreter.hpp"

#include "engine/script/api/api.hpp"

namespace tuff::script {
namespace {

/// Each is a script that has called a plugin, and takes a share of the thread's stack.
thread_local int nesting = 0;
constexpr int deepestNesting = 8;

} // namespace

Result<ScriptText> ScriptText::ofFile(const Path& path, std::string name) {
    constexpr std::uintmax_t largest = 16 << 20;
    if (std::error_code error; std::filesystem::file_size(path, error) > largest && !error) {
        return inFile<ScriptText>(path.string(), fail("it is over 16 MiB, which is the limit for a script"));
    }
    TUFF_TRY(bytes, readFile(path));
    if (textOf(bytes).starts_with(LUA_SIGNATURE)) {
        return inFile<ScriptText>(path.string(),
                                  fail("it is compiled Lua, which cannot be checked; use its source"));
    }
    std::string text = decodeTextFile(textOf(bytes));
    return ScriptText{std::move(name), text.starts_with('#') ? "--" + text : text};
}

Status Interpreter::run(const std::function<void(lua_State*)>& body, Progress& progress) {
    if (nesting >= deepestNesting) {
        return fail("plugins call each other more than {} deep", deepestNesting);
    }
    const auto leave = [](Interpreter* self) {
        --nesting;
        self->progress_ = nullptr;
    };
    ++nesting;
    progress_ = &progress;
    const std::unique_ptr<Interpreter, decltype(leave)> inside(this, leave);
    return sample(body, progress);
}

Status Interpreter::edit(OperationContext& context, const std::shared_ptr<Draft>& draft,
                         const std::function<void(lua_State*)>& body) {
    draft->replace(context.document, context.layer);
    warnings.clear();
    context.progress.start("Running the script");
    TUFF_CHECK(run(
        [&](lua_State* lua) {
            setDocument(lua, draft);
            body(lua);
        },
        context.progress));
    context.document = draft->document();
    context.layer = draft->active();
    context.warnings = warnings;
    // The operations that it called have seen to that.
    context.movesSelection = true;
    return {};
}

Status Interpreter::sample(const std::function<void(lua_State*)>& body, const Progress& progress,
                           Clock::time_point deadline) {
    Status status = protect(
        [&](lua_State* lua) {
            if (!installed_) {
                installApi(lua);
                seedRandom(lua, host.seed);
                installed_ = true;
            }
            body(lua);
        },
        progress, deadline);
    if (!status && status.error().kind != Error::Kind::Cancelled && !traceback().empty()) {
        host.print(ScriptLine::Traceback, traceback());
    }
    return status;
}

Progress& Interpreter::progress(lua_State* lua) const {
    if (!progress_) {
        raise(lua, "only an operation, a format or a script can do that, and only while it runs");
    }
    return *progress_;
}

void Interpreter::setDocument(lua_State* lua, const std::shared_ptr<Draft>& draft) {
    document_ = draft;
    pushObject(lua, draft);
    lua_setglobal(lua, "document");
}

const std::shared_ptr<Draft>& Interpreter::document(lua_State* lua) const {
    if (!document_) {
        raise(lua, "there is no document here");
    }
    return document_;
}

Path Interpreter::chosenPath(lua_State* lua, int index, Access access) const {
    return orRaise(lua, host.files.check(access, textAt(lua, index)));
}

void Interpreter::warn(const Warnings& more) {
    constexpr std::size_t mostWarnings = 20;
    for (const std::string& warning : more) {
        if (warnings.size() < mostWarnings && std::ranges::count(warnings, warning) == 0) {
            warnings.push_back(warning);
        }
    }
}

} // namespace tuff::script
