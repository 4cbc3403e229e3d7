#include "engine/script/interpreter.hpp"

#include "engine/platform/text_files.hpp"
#include "engine/script/api/api.hpp"

namespace tuff::script {
namespace {

/// Each is a script that has called a plugin, and takes a share of the thread's stack.
thread_local int nesting = 0;
constexpr int deepestNesting = 8;

/// A script may run an operation in a long loop, so repeats and all but the first few are dropped.
void addMessages(std::vector<std::string>& kept, const std::vector<std::string>& more) {
    constexpr std::size_t mostMessages = 20;
    for (const std::string& message : more) {
        if (kept.size() < mostMessages && std::ranges::count(kept, message) == 0) {
            kept.push_back(message);
        }
    }
}

} // namespace

Result<ScriptText> ScriptText::ofFile(const Path& path, std::string name) {
    TUFF_TRY(text, readTextFile(path, "script", 16));
    if (text.starts_with(LUA_SIGNATURE)) {
        return inFile<ScriptText>(utf8Of(path),
                                  fail("it is compiled Lua, which cannot be checked; use its source"));
    }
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

Status Interpreter::edit(OperationContext& context, const std::shared_ptr<DocumentBuffer>& buffer,
                         const std::function<void(lua_State*)>& body) {
    buffer->replace(context.document, context.layer);
    buffer->selectionMarksResult = false;
    warnings.clear();
    notes.clear();
    context.progress.start("Running the script");
    TUFF_CHECK(run(
        [&](lua_State* lua) {
            setDocument(lua, buffer);
            body(lua);
        },
        context.progress));
    context.document = buffer->document();
    if (buffer->selectionMarksResult && !host.showsSelection) {
        context.document.selection = {};
    }
    context.layer = buffer->active();
    context.warnings = warnings;
    context.notes = notes;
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

void Interpreter::setDocument(lua_State* lua, const std::shared_ptr<DocumentBuffer>& buffer) {
    document_ = buffer;
    pushObject(lua, buffer);
    lua_setglobal(lua, "document");
}

const std::shared_ptr<DocumentBuffer>& Interpreter::document(lua_State* lua) const {
    if (!document_) {
        raise(lua, "there is no document here");
    }
    return document_;
}

Path Interpreter::chosenPath(lua_State* lua, int index, Access access) const {
    return orRaise(lua, host.files.check(access, textAt(lua, index)));
}

void Interpreter::warn(const Warnings& more) {
    addMessages(warnings, more);
}

void Interpreter::note(const std::vector<std::string>& more) {
    addMessages(notes, more);
}

} // namespace tuff::script
