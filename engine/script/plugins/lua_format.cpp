#include "engine/document/export_tree.hpp"
#include "engine/document/pose_baking.hpp"
#include "engine/script/api/api.hpp"
#include "engine/script/plugins/declaration.hpp"

namespace tuff::script {
namespace {

Result<Document> readWith(const Declaration& declared, const std::vector<Parameter>& parameters,
                          const ReadContext& context) {
    TUFF_CHECK(checkArguments(parameters, context.arguments));
    const auto buffer = std::make_shared<DocumentBuffer>(
        Document::withVolume({}, cleanText(utf8Of(context.source.path().stem()))));
    const std::unique_ptr<Interpreter> interpreter = declared.interpreterFor(context.arguments);
    Status refusal;
    TUFF_CHECK(interpreter->run(
        [&](lua_State* lua) {
            interpreter->setDocument(lua, buffer);
            declared.pushFunction(lua, "read");
            lua_pushlstring(lua, textOf(context.source.bytes()).data(), context.source.bytes().size());
            pushObject(lua, buffer);
            pushArguments(lua, parameters, context.arguments);
            lua_call(lua, 3, 2);
            refusal = refusalIn(lua);
        },
        context.progress));
    context.warnings.insert(context.warnings.end(), interpreter->warnings.begin(),
                            interpreter->warnings.end());
    return refusal.map([&] { return buffer->document(); });
}

Status writeWith(const Declaration& declared, bool keepsClips, const WriteContext& context,
                 const Values& arguments) {
    TUFF_CHECK(checkArguments(declared.parameters, arguments));
    Document plain = context.document;
    if (!keepsClips) {
        // Such a writer need know only of groups and grids, to which keys would no longer apply.
        TUFF_TRY(baked, withoutPoses(withChildrenInGroups(plain), context.warnings, context.progress));
        plain = std::move(baked);
        plain.clips.clear();
    }
    const auto buffer = std::make_shared<DocumentBuffer>(plain);
    const std::unique_ptr<Interpreter> interpreter = declared.interpreterFor(arguments);
    Status refusal;
    TUFF_CHECK(interpreter->run(
        [&](lua_State* lua) {
            interpreter->setDocument(lua, buffer);
            declared.pushFunction(lua, "write");
            pushObject(lua, buffer);
            pushArguments(lua, declared.parameters, arguments);
            lua_call(lua, 2, 2);
            refusal = refusalIn(lua);
            if (lua_type(lua, -2) == LUA_TSTRING) {
                context.sink.main().write(bytesOf(textAt(lua, -2)));
            } else if (refusal) {
                refusal = fail("{}: write must return the file's content as a string",
                               declared.source->script.name);
            }
        },
        context.progress));
    context.warnings.insert(context.warnings.end(), interpreter->warnings.begin(),
                            interpreter->warnings.end());
    return refusal;
}

} // namespace

Format declareFormat(lua_State* lua, const SourcePointer& source) {
    const Declaration declared = Declaration::read(
        lua, source, Declared::Format, {"extension", "keeps", "read", "write", "read_parameters"});
    Format format{.name = declared.name,
                  .title = declared.title,
                  .extension = asciiLower(textField(lua, 1, "extension")),
                  .writeParameters = declared.parameters,
                  .readParameters = parametersAt(lua, "read_parameters")};
    format.extension.insert(0, format.extension.starts_with('.') ? "" : ".");
    if (format.extension.size() < 2 ||
        format.extension.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789", 1) != std::string::npos) {
        raise(lua, "it needs an extension of letters and digits, such as \".txt\"");
    }
    if (lua_getfield(lua, 1, "keeps") != LUA_TNIL) {
        const Values kept =
            argumentsAt(lua, lua_gettop(lua),
                        {{"layers"}, {"hidden_layers"}, {"groups"}, {"frames"}, {"materials"}, {"clips"}});
        const auto keeps = [&](const char* name) {
            return kept.contains(name) && kept.at(name) == Value(true);
        };
        format.keeps = {.layers = keeps("layers"),
                        .hiddenLayers = keeps("hidden_layers"),
                        .surfaces = keeps("materials"),
                        .frames = keeps("frames"),
                        .tree = keeps("groups"),
                        .clips = keeps("clips")};
    }
    if (hasFunction(lua, "read", false)) {
        format.read = std::bind_front(readWith, declared, format.readParameters);
    }
    if (hasFunction(lua, "write", !format.read)) {
        format.write = std::bind_front(writeWith, declared, format.keeps.clips);
    }
    return format;
}

} // namespace tuff::script
