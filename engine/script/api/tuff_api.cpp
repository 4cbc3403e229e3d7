#include "engine/core/text_encoding.hpp"
#include "engine/core/version.hpp"
#include "engine/field/noise.hpp"
#include "engine/script/api/api.hpp"

namespace tuff::script {
namespace {

int newDocument(lua_State* lua) {
    return pushObject(lua, std::make_shared<DocumentBuffer>(Document::withVolume({})));
}

int open(lua_State* lua) {
    return openDocument(lua, nullptr, 1, 2);
}

template <Access Wanted>
int ask(lua_State* lua) {
    Interpreter& interpreter = Interpreter::of(lua);
    const std::string suggestion =
        lua_isnoneornil(lua, 1) ? "" : cleanText(utf8Of(Path(shortened(textAt(lua, 1), 200)).filename()));
    const std::optional<Path> path =
        interpreter.host.askForFile
            ? interpreter.host.askForFile(Wanted, suggestion, interpreter.progress(lua))
            : std::nullopt;
    if (!path) {
        lua_pushnil(lua);
        return 1;
    }
    interpreter.host.files.grant(Wanted, *path);
    push(lua, utf8Of(*path));
    return 1;
}

int readWhole(lua_State* lua) {
    const Interpreter& interpreter = Interpreter::of(lua);
    const Path path = interpreter.chosenPath(lua, 1, Access::Read);
    if (statusOf(path).size > interpreter.host.mostBytes) {
        raise(lua, "the file is larger than the script's memory");
    }
    const Bytes bytes = orRaise(lua, readFile(path));
    lua_pushlstring(lua, textOf(bytes).data(), bytes.size());
    return 1;
}

int writeWhole(lua_State* lua) {
    orRaise(lua,
            replaceFile(Interpreter::of(lua).chosenPath(lua, 1, Access::Write), bytesOf(textAt(lua, 2))));
    return 0;
}

int filesIn(lua_State* lua) {
    const Path folder = Interpreter::of(lua).chosenPath(lua, 1, Access::Read);
    std::vector<std::string> names;
    const Status listed = forEachEntry(folder, [&](const Path& entry) {
        if (isFile(entry)) {
            names.push_back(utf8Of(entry.filename()));
        }
        return true;
    });
    if (!listed) {
        raise(lua, fmt::format("{}: it is no folder that can be read", textAt(lua, 1)));
    }
    std::ranges::sort(names);
    push(lua, names);
    return 1;
}

int text(lua_State* lua) {
    std::string decoded = orRaise(lua, decodeText(bytesOf(textAt(lua, 1))));
    std::size_t kept = 0;
    for (std::size_t i = 0; i < decoded.size(); ++i) {
        if (decoded[i] != '\r' || decoded[i + 1] != '\n') {
            decoded[kept++] = decoded[i] == '\r' ? '\n' : decoded[i];
        }
    }
    lua_pushlstring(lua, decoded.data(), kept);
    return 1;
}

struct SeededNoise {
    static constexpr const char* className = "Noise";

    Noise noise;
};

int sampleNoise(lua_State* lua) {
    // It repeats every 256, and a float would lose the fraction of a large number.
    const auto along = [lua](int index) {
        const lua_Number value = index == 1 ? luaL_checknumber(lua, index) : luaL_optnumber(lua, index, 0.5);
        luaL_argcheck(lua, std::isfinite(value), index, "it is not a finite number");
        return static_cast<float>(value - 256 * std::floor(value / 256));
    };
    lua_pushnumber(lua,
                   objectAt<SeededNoise>(lua, lua_upvalueindex(1)).noise.at(along(1), along(2), along(3)));
    return 1;
}

int noise(lua_State* lua) {
    const auto seed = static_cast<std::uint64_t>(
        luaL_optinteger(lua, 1, static_cast<lua_Integer>(Interpreter::of(lua).host.seed)));
    pushObject(lua, SeededNoise{Noise(RandomStream{seed})});
    lua_pushcclosure(lua, sampleNoise, 1);
    return 1;
}

int hash(lua_State* lua) {
    RandomStream stream{Interpreter::of(lua).host.seed};
    for (int index = 1; index <= lua_gettop(lua); ++index) {
        stream = stream.branch(lua_isinteger(lua, index) != 0 ? lua_tointeger(lua, index)
                                                              : coordinateAt(lua, index));
    }
    lua_pushnumber(lua, stream.unit(0));
    return 1;
}

std::uint8_t channelOf(double value) {
    return value > 0 ? static_cast<std::uint8_t>(std::lround(std::min(value, 255.0))) : 0;
}

int pushChannels(lua_State* lua, Real3 channels) {
    push(lua, Rgb{channelOf(channels.x), channelOf(channels.y), channelOf(channels.z)});
    return 1;
}

Real3 channelsAt(lua_State* lua, int index) {
    const Rgb colour = colourAt(lua, index);
    return {colour.r, colour.g, colour.b};
}

int rgb(lua_State* lua) {
    return pushChannels(lua, {luaL_checknumber(lua, 1), luaL_checknumber(lua, 2), luaL_checknumber(lua, 3)});
}

int channels(lua_State* lua) {
    const Int3 all(channelsAt(lua, 1));
    for (int channel = 0; channel < 3; ++channel) {
        lua_pushinteger(lua, all[channel]);
    }
    return 3;
}

int mix(lua_State* lua) {
    return pushChannels(lua, glm::mix(channelsAt(lua, 1), channelsAt(lua, 2),
                                      std::clamp(luaL_checknumber(lua, 3), 0.0, 1.0)));
}

int shade(lua_State* lua) {
    return pushChannels(lua, channelsAt(lua, 1) * luaL_checknumber(lua, 2));
}

int progress(lua_State* lua) {
    constexpr std::size_t steps = 1000;
    const lua_Number done = luaL_checknumber(lua, 1);
    Progress& watched = Interpreter::of(lua).progress(lua);
    watched.start("Running the script", steps);
    watched.advance(done > 0 ? static_cast<std::size_t>(std::min(done, 1.0) * steps) : 0);
    return 0;
}

int tellVersion(lua_State* lua) {
    push(lua, std::string(version()));
    return 1;
}

template <Declared Kind>
int declare(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    if (!Interpreter::of(lua).declare) {
        raise(lua, "only a plugin can declare that, as it is loaded; put this file in your plugin folder");
    }
    Interpreter::of(lua).declare(lua, Kind);
    return 0;
}

} // namespace

BindingGroup tuffBindings() {
    return {
        "tuff",
        "Files, colours, noise, and what plugins declare.",
        {{"tuff.new_document", "", "document: Document",
          "A document of one empty layer, apart from the one that is open.", guarded<newDocument>},
         {"tuff.open", "path: string, options?: table", "document: Document", "Reads a model of any format.",
          guarded<open>},
         {"tuff.ask_to_read", "", "path: string?",
          "Lets the user choose a file that the script may then read. Nil if they cancel. On the command "
          "line it is the next `--read`.",
          guarded<ask<Access::Read>>},
         {"tuff.ask_to_write", "suggestion?: string", "path: string?",
          "The same for a file to write, and `--write`.", guarded<ask<Access::Write>>},
         {"tuff.read_file", "path: string", "bytes: string", "All of a file.", guarded<readWhole>},
         {"tuff.write_file", "path: string, bytes: string", "", "Replaces a file, in one step.",
          guarded<writeWhole>},
         {"tuff.files_in", "folder: string", "names: string[]", "The names of the files in a folder, sorted.",
          guarded<filesIn>},
         {"tuff.text", "bytes: string", "text: string",
          "The content of a text file as UTF-8 with line feeds, however it was saved.", guarded<text>},
         {"tuff.rgb", "red: number, green: number, blue: number", "colour: integer",
          "A colour from channels of 0 to 255.", guarded<rgb>},
         {"tuff.channels", "colour: Colour", "red: integer, green: integer, blue: integer", "The reverse.",
          guarded<channels>},
         {"tuff.mix", "from: Colour, to: Colour, share: number", "colour: integer",
          "The colour that share of the way, from 0 to 1.", guarded<mix>},
         {"tuff.shade", "colour: Colour, factor: number", "colour: integer",
          "Darker below 1, and lighter above.", guarded<shade>},
         {"tuff.noise", "seed?: integer", "noise: Noise",
          "A function of x, y and z that gives smooth noise from about -1 to 1, with hills about 1 apart. It "
          "is 0 where all three are whole.",
          guarded<noise>},
         {"tuff.hash", "...: number", "random: number",
          "A random number from 0 up to 1 that depends only on these whole numbers, such as a cell, and on "
          "the seed.",
          guarded<hash>},
         {"tuff.progress", "share: number", "", "Moves the progress bar, from 0 to 1.", guarded<progress>},
         {"tuff.version", "", "version: string", "Tuff's version.", guarded<tellVersion>},
         {"tuff.operation", "declaration: OperationDeclaration", "",
          "In a plugin, [declares an operation](scripting.md#an-operation).",
          guarded<declare<Declared::Operation>>},
         {"tuff.generator", "declaration: GeneratorDeclaration", "",
          "In a plugin, [declares a generator](scripting.md#a-generator).",
          guarded<declare<Declared::Generator>>},
         {"tuff.brush", "declaration: BrushDeclaration", "",
          "In a plugin, [declares a brush shape](scripting.md#a-brush-shape).",
          guarded<declare<Declared::Brush>>},
         {"tuff.format", "declaration: FormatDeclaration", "",
          "In a plugin, [declares a file format](scripting.md#a-file-format).",
          guarded<declare<Declared::Format>>}}};
}

} // namespace tuff::script
