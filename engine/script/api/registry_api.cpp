#include "engine/edit/text/fonts.hpp"
#include "engine/formats/load.hpp"
#include "engine/formats/save.hpp"
#include "engine/generate/generate.hpp"
#include "engine/image/decoder_module.hpp"
#include "engine/operations/one_shot.hpp"
#include "engine/operations/picture_input.hpp"
#include "engine/script/api/api.hpp"
#include "engine/sprite/hints/hint_file.hpp"
#include "engine/sprite/links/link.hpp"
#include "engine/sprite/proposals.hpp"

// A function for each operation, generator and format. Each looks its entry up when it is called, as a plugin
// may have been reloaded since.
namespace tuff::script {
namespace {

using BufferPointer = std::shared_ptr<DocumentBuffer>;

/// Returns whether an option is there, and if so leaves it on top of the stack.
bool pushOption(lua_State* lua, int options, const char* name) {
    return lua_istable(lua, options) &&
           (lua_getfield(lua, options, name) != LUA_TNIL || pushInEitherSpelling(lua, options, name));
}

Document sourceDocument(lua_State* lua, int options) {
    if (!pushOption(lua, options, "source")) {
        raise(lua, "source is required: a document, or the path of one");
    }
    if (lua_type(lua, -1) == LUA_TSTRING) {
        openDocument(lua, nullptr, lua_gettop(lua), lua_gettop(lua) + 1);
    }
    const BufferPointer* source = objectOrNull<BufferPointer>(lua, -1);
    if (!source) {
        raise(lua, "source must be a document, or the path of one");
    }
    Document document = (*source)->document();
    rewindFlipbooks(document);
    return document;
}

OperationInput picturesFor(lua_State* lua, int options, OperationCall& call, const Document& document) {
    const Interpreter& interpreter = Interpreter::of(lua);
    SpriteFiles files;
    if (const Layer* linked = call.name == "import-sprite"
                                  ? nullptr
                                  : document.find(linkedLayerAround(document, call.firstLayer()))) {
        SpriteLink link = SpriteLink::of(*linked).value_or(SpriteLink());
        files = link.files;
        call.arguments.merge(link.options);
    }
    for (std::size_t role = 0; role < pictureRoleNames.size(); ++role) {
        if (pushOption(lua, options, role == 0 ? "source" : pictureRoleNames[role])) {
            files[static_cast<PictureRole>(role)] = textAt(lua, -1);
        }
    }
    if (!files.contains(PictureRole::Main)) {
        raise(lua, "source is required: the path of a picture");
    }
    for (auto& [role, path] : files) {
        path = orRaise(lua, interpreter.host.files.check(Access::Read, path));
        if (const char* kind = kindAskedBy(role)) {
            call.arguments.emplace("as", std::string(kind));
        }
    }
    if (const Path& picture = files[PictureRole::Main]; call.name == "import-sprite") {
        if (const Path atlas = usualAtlasOf(picture);
            pathExists(atlas) && interpreter.host.files.check(Access::Read, atlas)) {
            files = withAtlasBeside(std::move(files));
        }
    }
    const SpriteSources sources =
        orRaise(lua, loadSources(files, decodeWithModule, interpreter.progress(lua)));
    const HintRules rules = leavesShapeOpen(call.arguments)
                                ? orRaise(lua, loadHintRules(interpreter.toolbox.hintFile))
                                : HintRules();
    const SettledSprite sprite = orRaise(lua, settleSprite(sources, call.arguments, rules));
    call.arguments = sprite.values;
    return {.pictures = sprite.sources};
}

OperationInput onePictureFor(lua_State* lua, int options, const Operation& operation) {
    const Interpreter& interpreter = Interpreter::of(lua);
    Path path;
    if (pushOption(lua, options, "source")) {
        path = textAt(lua, -1);
        path = orRaise(lua, interpreter.host.files.check(Access::Read, path));
    } else if (needsSourceFile(operation)) {
        raise(lua, "source is required: the path of a picture");
    }
    return orRaise(lua, operation.input == OperationInput::Kind::Sky
                            ? readSkyInput(path, interpreter.progress(lua))
                            : readPictureInput(path, interpreter.progress(lua)));
}

OperationInput inputFor(lua_State* lua, int options, const Operation& operation, OperationCall& call,
                        const Document& document) {
    const OperationInput::Kind kind = operation.input;
    if (kind >= OperationInput::Kind::Pictures) {
        return takesSpriteFiles(operation) ? picturesFor(lua, options, call, document)
                                           : onePictureFor(lua, options, operation);
    }
    const Document source = sourceDocument(lua, options);
    if (kind == OperationInput::Kind::Voxels) {
        return orRaise(lua, OperationInput::ofModel(source, Interpreter::of(lua).progress(lua)));
    }
    return kind == OperationInput::Kind::Model ? OperationInput{.model = {{"Model", source}}}
                                               : OperationInput{.entries = source.palette->listed()};
}

/// What an operation's first argument names.
struct CallTarget {
    BufferPointer buffer;
    /// Empty for a document.
    std::vector<LayerId> layers;
};

CallTarget targetAt(lua_State* lua, int index) {
    if (const BufferPointer* document = objectOrNull<BufferPointer>(lua, index)) {
        return {*document};
    }
    CallTarget target;
    const auto take = [&](int place) {
        const BufferedLayer* layer = objectOrNull<BufferedLayer>(lua, place);
        luaL_argexpected(lua, layer, index, "a layer, a list of layers or a document");
        luaL_argcheck(lua, !target.buffer || target.buffer == layer->buffer, index,
                      "the layers are of several documents");
        if (!layer->buffer->lastFlushed().find(layer->id)) {
            raise(lua, "that layer is gone");
        }
        target.buffer = layer->buffer;
        target.layers.push_back(layer->id);
    };
    lua_istable(lua, index) ? forEachItem(lua, index, [&] { take(-1); }) : take(index);
    luaL_argcheck(lua, !target.layers.empty(), index, "the list has no layers");
    return target;
}

/// Replaces a table of options by a copy in which each layer is the "#3" that names it.
void nameLayersIn(lua_State* lua, int index, const BufferPointer& buffer) {
    if (!lua_istable(lua, index)) {
        return;
    }
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
        lua_pushvalue(lua, -2);
        if (const BufferedLayer* layer = objectOrNull<BufferedLayer>(lua, -2)) {
            luaL_argcheck(lua, layer->buffer == buffer, index, "that layer is of another document");
            lua_pushstring(lua, layerNumber(layer->id).c_str());
        } else {
            lua_pushvalue(lua, -2);
        }
        lua_rawset(lua, -5);
    }
    lua_replace(lua, index);
}

/// Gives the call its OperationInput, and runs it.
Outcome runWithInput(lua_State* lua, const Operation& operation, OperationCall call, DocumentBuffer& buffer) {
    Interpreter& interpreter = Interpreter::of(lua);
    std::vector<OperationCall> calls;
    // Each linked layer has pictures of its own.
    if (operation.input == OperationInput::Kind::LinkedPictures && call.layers.size() > 1) {
        for (const LayerId id : std::exchange(call.layers, {})) {
            calls.emplace_back(call).layers = {id};
        }
    } else {
        calls.push_back(std::move(call));
    }
    Outcome outcome{buffer.document()};
    for (OperationCall& own : calls) {
        lua_settop(lua, 2);
        if (operation.input != OperationInput::Kind::None) {
            own.input = Shared(inputFor(lua, 2, operation, own, outcome.document));
        }
        outcome = orRaise(lua, runOperation(interpreter.toolbox.operations, own, outcome.document,
                                            interpreter.progress(lua)));
        interpreter.warn(outcome.warnings);
        interpreter.note(outcome.notes);
    }
    return outcome;
}

int callOperation(lua_State* lua) {
    const Operation* operation =
        Interpreter::of(lua).toolbox.operations.find(textAt(lua, lua_upvalueindex(1)));
    if (!operation) {
        raise(lua, "its plugin is gone");
    }
    lua_settop(lua, 2);
    const auto [buffer, layers] = targetAt(lua, 1);
    nameLayersIn(lua, 2, buffer);
    OperationCall call{operation->name, layers,
                       argumentsAt(lua, 2, operation->parameters, inputOptionsOf(*operation))};
    if (const auto* font = findValue<std::string>(call.arguments, "font");
        call.name == "text" && font && namesFontFile(*font)) {
        // A font's file needs the user's leave, as any other does.
        call.arguments["font"] =
            utf8Of(orRaise(lua, Interpreter::of(lua).host.files.check(Access::Read, *font)));
    }
    // An operation on the keys of some layers takes those of all when it is given none.
    const bool takesAll = operation->target == Target::Document && operation->takesLayersTogether;
    if (layers.empty() && !operation->wholeModel && !takesAll) {
        call.layers = {buffer->active()};
    }
    call.everyFrame = layers.empty() && operation->repeatsInFrames;
    const Outcome outcome = runWithInput(lua, *operation, call, *buffer);
    if (!outcome.document.sameSelection(buffer->lastFlushed())) {
        buffer->selectionMarksResult =
            marksResult(*operation, buffer->lastFlushed(), outcome.document, buffer->selectionMarksResult);
    }
    const bool named = std::ranges::count(call.layers, outcome.layer) > 0;
    buffer->replace(outcome.document, named ? LayerId::None : outcome.layer);
    return pushLayer(lua, buffer, outcome.layer);
}

const Format& ownFormat(lua_State* lua, Access access) {
    const Format* format = Interpreter::of(lua).toolbox.formats.find(textAt(lua, lua_upvalueindex(1)));
    if (!format || (access == Access::Read ? !format->read : !format->write)) {
        raise(lua, "its plugin is gone");
    }
    return *format;
}

int readFormat(lua_State* lua) {
    return openDocument(lua, &ownFormat(lua, Access::Read), 1, 2);
}

int writeFormat(lua_State* lua) {
    return saveDocument(lua, *objectAt<BufferPointer>(lua, 1), &ownFormat(lua, Access::Write), 2, 3);
}

void setClosure(lua_State* lua, const std::string& field, lua_CFunction function, const std::string& entry) {
    push(lua, entry);
    lua_pushcclosure(lua, function, 1);
    lua_setfield(lua, -2, luaNameOf(field).c_str());
}

} // namespace

std::vector<std::string> inputOptionsOf(const Operation& operation) {
    std::vector<std::string> names(operation.input == OperationInput::Kind::None ? 0 : 1, "source");
    if (takesSpriteFiles(operation)) {
        names.insert(names.end(), pictureRoleNames.begin() + 1, pictureRoleNames.end());
    }
    return names;
}

int openDocument(lua_State* lua, const Format* format, int path, int options) {
    Interpreter& interpreter = Interpreter::of(lua);
    const auto ask = [&](const Format& found) -> Result<Values> {
        return argumentsAt(lua, options, found.readParameters);
    };
    const Path file = interpreter.chosenPath(lua, path, Access::Read);
    const LoadedDocument loaded =
        orRaise(lua, loadDocument(interpreter.toolbox.formats, file, interpreter.progress(lua), format, ask));
    interpreter.warn(loaded.warnings);
    interpreter.host.inputs.push_back({file, loaded.format, loaded.warnings});
    return pushObject(lua, std::make_shared<DocumentBuffer>(loaded.document));
}

int saveDocument(lua_State* lua, DocumentBuffer& buffer, const Format* format, int path, int options) {
    Interpreter& interpreter = Interpreter::of(lua);
    const Path file = interpreter.chosenPath(lua, path, Access::Write);
    Document document = buffer.document();
    orRaise(lua, validate(document));
    format = format ? format : orRaise(lua, formatForWriting(interpreter.toolbox.formats, file, document));
    if (format->name != nativeFormat) {
        rewindFlipbooks(document);
    }
    if (buffer.selectionMarksResult) {
        document.selection = {};
    }
    SaveRequest request{.path = file,
                        .format = format,
                        .arguments = argumentsAt(lua, options, format->writeParameters),
                        .strict = interpreter.host.strict,
                        .inputs = interpreter.host.inputs};
    request.keepVersion = replacesWork(request) ? std::optional(VersionKind::Saved) : std::nullopt;
    Warnings losses = orRaise(lua, tuff::saveDocument(document, request, interpreter.progress(lua)));
    for (std::string& loss : losses) {
        loss = worded(loss);
        interpreter.note({fmt::format("{}: {}", cleanText(utf8Of(file.filename())), loss)});
    }
    push(lua, losses);
    return 1;
}

void installRegistries(lua_State* lua) {
    const Toolbox& toolbox = Interpreter::of(lua).toolbox;
    lua_newtable(lua);
    for (const Operation& operation : toolbox.operations) {
        setClosure(lua, operation.name, guarded<callOperation>, operation.name);
    }
    acceptEitherSpelling(lua);
    lua_setfield(lua, -2, "operations");
    lua_newtable(lua);
    for (const Generator& generator : toolbox.generators) {
        setClosure(lua, generator.name, guarded<callOperation>, operationNameOf(generator));
    }
    acceptEitherSpelling(lua);
    lua_setfield(lua, -2, "generators");
    lua_newtable(lua);
    for (const Format& format : toolbox.formats) {
        if (!format.read && !format.write) {
            continue;
        }
        lua_newtable(lua);
        setField(lua, "extension", format.extension);
        if (format.read) {
            setClosure(lua, "read", guarded<readFormat>, format.name);
        }
        if (format.write) {
            setClosure(lua, "write", guarded<writeFormat>, format.name);
        }
        lua_setfield(lua, -2, luaNameOf(format.name).c_str());
    }
    acceptEitherSpelling(lua);
    lua_setfield(lua, -2, "formats");
}

} // namespace tuff::script
