#pragma once

#include "app/cli/files.hpp"
#include "engine/generate/preset.hpp"

// Each command has a struct of its options, which the grammar fills, and a function that runs it.
namespace tuff::cli {

struct InfoCommand {
    Files files;
    bool json = false;
};
Status runInfo(const InfoCommand& command, const Toolbox& toolbox, Terminal& terminal);

struct CheckCommand {
    Files files;
    std::optional<int> frame;
    bool forPrint = false;
    bool json = false;
};
Status runCheck(const CheckCommand& command, const Toolbox& toolbox, Terminal& terminal);

struct ConvertCommand {
    Files files;
    /// Start from the format options that the input remembers.
    bool stored = false;
};
Status runConvert(const ConvertCommand& command, const Toolbox& toolbox, Terminal& terminal);
/// Its input may be a folder.
struct BuildCommand : ConvertCommand {
    bool force = false;
    bool watch = false;
};
Status runBuild(const BuildCommand& command, const Toolbox& toolbox, Terminal& terminal);
/// The options for the pieces are among the format options.
Status runFracture(const ConvertCommand& command, const Toolbox& toolbox, Terminal& terminal);

/// What a sprite is made from besides its main picture.
struct SpriteInputs {
    SpriteFiles pictures;
    std::string hintFile;
};

struct ApplyCommand {
    ConvertCommand conversion;
    const Operation* operation = nullptr;
    TypedOptions arguments;
    std::vector<std::string> layers;
    /// The file that the operation takes voxels, colours, layers or a picture from.
    std::string source;
    SpriteInputs sprite;

    /// The conversion's files, with all else that the command reads.
    Files allFiles() const;
    /// The layers that it names.
    Result<std::vector<LayerId>> layersIn(const Document& document) const;
};
Status runApply(const ApplyCommand& command, const Toolbox& toolbox, Terminal& terminal);
/// Describes `source` for an operation.
Parameter sourceOption(const Operation& operation);

struct SpriteCommand {
    Files files;
    TypedOptions arguments;
    SpriteInputs sprite;
};
Status runSprite(const SpriteCommand& command, const Toolbox& toolbox, Terminal& terminal);

struct HintsCommand {
    std::string hintFile;
    std::vector<std::string> added;
    std::vector<std::string> removed;
    bool clear = false;
};
Status runHints(const HintsCommand& command, const Toolbox& toolbox, Terminal& terminal);

struct GenerateCommand {
    Files files;
    /// A generator, a preset, or a preset's file.
    std::string preset;
    std::optional<std::string> newPreset;
    TypedOptions arguments;
};
Status runGenerate(const GenerateCommand& command, const Toolbox& toolbox, Terminal& terminal);
Result<GeneratorPreset> presetNamed(const std::string& name, const GeneratorRegistry& generators);

struct WorldCommand {
    Files files;
    /// A world that ships with Tuff, or a recipe's file.
    std::string recipe;
    TypedOptions arguments;
    /// Print the world's tiles of this many metres, and make nothing.
    std::optional<double> listedTiles;
    bool json = false;
};
Status runWorld(const WorldCommand& command, const Toolbox& toolbox, Terminal& terminal);

struct RenderCommand {
    Files files;
    TypedOptions arguments;
    /// The program's arguments as they were given.
    std::vector<std::string> words;
};
/// In tuff-cli this hands over to tuff-render, so that no other command pays for loading OpenGL.
Status runRender(const RenderCommand& command, const Toolbox& toolbox, Terminal& terminal);

struct PaletteCommand {
    std::string input;
    std::string output;
};
Status runPalette(const PaletteCommand& command, const Toolbox& toolbox, Terminal& terminal);

struct RunCommand {
    Files files;
    std::string script;
    std::vector<std::string> arguments;
    /// The files and folders that the script may use.
    std::vector<std::string> readable;
    std::vector<std::string> writable;
    std::optional<std::string> layer;
    std::uint64_t seed = 0;
    int megabytes = usualScriptBytes >> 20;
};
Status runScript(const RunCommand& command, const Toolbox& toolbox, Terminal& terminal);

struct RecoverCommand {
    std::string journal;
    std::string output;
    bool discard = false;
    bool json = false;
};
Status runRecover(const RecoverCommand& command, const Toolbox& toolbox, Terminal& terminal);

struct ListCommand {
    std::string kind;
    bool json = false;
    bool markdown = false;
};
Status runList(const ListCommand& command, const Toolbox& toolbox, Terminal& terminal);

} // namespace tuff::cli
