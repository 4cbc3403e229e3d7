#include "app/cli/grammar.hpp"

#include "app/cli/help.hpp"
#include "app/cli/render_options.hpp"
#include "app/cli/scripts.hpp"
#include "engine/core/spelling.hpp"
#include "engine/core/text.hpp"
#include "engine/core/version.hpp"
#include "engine/formats/meshes/breakable_formats.hpp"
#include "engine/generate/options.hpp"
#include "engine/operations/builtin/worlds.hpp"
#include "engine/operations/picture_input.hpp"
#include "engine/sprite/options.hpp"

#include <any>
#include <deque>

namespace tuff::cli {

class Grammar::Declarations {
public:
    Declarations(Grammar& grammar, const Toolbox& toolbox, std::vector<std::string> words)
        : grammar_(grammar), toolbox_(toolbox), words_(std::move(words)) {
        CLI::App& top = grammar.program;
        top.set_version_flag("--version", fmt::format("tuff-cli {}", version()), "Print the version");
        top.require_subcommand(0, 1);
        // A word that starts with a slash is a path on every system.
        top.allow_windows_style_options(false);
        top.set_help_flag("-h,--help", "Say what it takes");
        addCommonOptions(top);
        addCommand("info", "Print a file's format, voxel count, size, colours, layers and content hash",
                   runInfo, &Declarations::declareInfo);
        addCommand("convert", "Convert a file, or each one in a folder, to another format", runBuild,
                   &Declarations::declareBuild);
        addCommand("check", "Find floating parts, sealed cavities and edge-only contacts", runCheck,
                   &Declarations::declareCheck);
        addCommand("sprite", "Make a model from a picture, or from each picture in a folder", runSprite,
                   &Declarations::declareSprite);
        addCommand("hints", "List or change the rules that choose a sprite's shape by its name", runHints,
                   &Declarations::declareHints);
        addCommand("generate", "Make a cave or a landscape from a generator or a preset", runGenerate,
                   &Declarations::declareGenerate);
        addCommand("world", "Make a layered world from a recipe", runWorld, &Declarations::declareWorld);
        addCommand("fracture", "Break a model into pieces: a breakable .glb, .gltf or .fbx, or else layers",
                   runFracture, &Declarations::declareFracture);
        CLI::App* apply = top.add_subcommand("apply", "Run an operation on a file");
        apply->preparse_callback([this, apply](std::size_t) {
            grammar_.named = apply;
            addOperations(*apply);
        });
        addCommand("render",
                   "Draw a file as the editor shows it, or path-trace it, into a picture or a video",
                   runRender, &Declarations::declareRender);
        addCommand("palette", "Print or convert the palette of a model or a palette file", runPalette,
                   &Declarations::declarePalette);
        addCommand("run", "Run a Lua script", runScript, &Declarations::declareRun);
        addCommand("recover", "List the unsaved work that editors left behind, or write one piece to a file",
                   runRecover, &Declarations::declareRecover);
        addCommand("list", "List operations, formats, generators, fonts, plugins or the Lua API", runList,
                   &Declarations::declareList);
    }

private:
    template <class Options>
    using Run = Status (*)(const Options&, const Toolbox&, Terminal&);

    /// `declare` is a member that gets the command and its options struct once the command is named.
    template <class Options, class Declare>
    void addCommand(const char* name, const char* help, Run<Options> run, Declare declare) {
        whenNamed(*grammar_.program.add_subcommand(name, help), [this, run, declare](CLI::App& app) {
            if constexpr (std::is_member_function_pointer_v<Declare>) {
                (this->*declare)(app, optionsFor(run));
            } else {
                declare(app, optionsFor(run));
            }
        });
    }

    /// Makes the struct that the options fill, and makes `run` on it the grammar's command.
    template <class Options>
    Options& optionsFor(Run<Options> run) {
        auto& options = options_.emplace_back().emplace<Options>();
        grammar_.command = [this, run, &options](Terminal& terminal) {
            return run(options, toolbox_, terminal);
        };
        return options;
    }

    void whenNamed(CLI::App& app, const std::function<void(CLI::App&)>& declare) {
        app.preparse_callback([this, &app, declare](std::size_t) {
            grammar_.named = &app;
            app.option_defaults()->group("Options for " + app.get_name());
            declare(app);
            addCommonOptions(app);
        });
    }

    void declareInfo(CLI::App& app, InfoCommand& command) {
        addInput(app, "FILE", command.files);
        app.add_flag("--json", command.json, "Print one JSON object");
    }

    void declareConvert(CLI::App& app, ConvertCommand& command) {
        addInput(app, "IN", command.files);
        app.add_flag("--stored", command.stored,
                     "Start from the options of the document's last export to this format")
            ->group(fileGroup);
        addOutput(app, "OUT", command.files);
    }

    void declareBuild(CLI::App& app, BuildCommand& command) {
        app.add_flag("--force", command.force, "Convert also those files of a folder that are up to date");
        app.add_flag("--watch", command.watch, "Go on converting whatever changes, until Ctrl+C");
        declareConvert(app, command);
        app.get_option("IN")->description("The file or folder to read");
        app.get_option("OUT")->description("The file to write, or a folder if IN is one");
    }

    void declareCheck(CLI::App& app, CheckCommand& command) {
        addInput(app, "FILE", command.files);
        app.add_flag("--json", command.json, "Print one JSON object");
        addOptional(app, "--frame", command.frame, "The frame of a flipbook, from 0")
            ->check(CLI::NonNegativeNumber)
            ->type_name("N");
        app.add_flag("--for-print", command.forPrint,
                     "Only faces join voxels, and spaces behind glass are cavities too");
        app.add_flag("--strict", command.files.strict, "Exit with status 1 if there are any");
    }

    void declareSprite(CLI::App& app, SpriteCommand& command) {
        app.add_option("IMAGE", command.files.input, "The picture or folder to read")->required();
        addParameters(app, spriteOptions().parameters(), command.arguments, "Options for the model");
        addSpriteInputs(app, command.sprite);
        addOutput(app, "OUT", command.files);
    }

    static void declareHints(CLI::App& app, HintsCommand& command) {
        app.add_option("--add", command.added,
                       "Add a rule, or change one. Options may follow, as in gem=flat,depth=2")
            ->type_name("WORD=HINT");
        app.add_option("--remove", command.removed, "Remove one of your rules")->type_name("WORD");
        app.add_flag("--clear", command.clear, "Remove all your rules first");
        addHintFile(app, command.hintFile);
    }

    void declareGenerate(CLI::App& app, GenerateCommand& command) {
        std::vector<std::string>& names =
            grammar_.choices[app.add_option("GENERATOR", command.preset,
                                            "One that `list generators` names, or a preset's .toml file")
                                 ->required()];
        std::ranges::transform(toolbox_.generators, std::back_inserter(names), &Generator::name);
        std::ranges::transform(builtinPresets(), std::back_inserter(names), &GeneratorPreset::name);
        addOptional(app, "--save-preset", command.newPreset,
                    "Also keep these options as a preset of your own")
            ->type_name("NAME");
        // Where the name comes first, the help shows only its options, with its defaults.
        const auto nameWord = std::ranges::find(words_, "generate") + 1;
        const GeneratorPreset preset =
            nameWord < words_.end() ? presetNamed(*nameWord, toolbox_.generators).value_or(GeneratorPreset())
                                    : GeneratorPreset();
        if (preset.generator) {
            std::vector<Parameter> own = parametersForNewDocument(*preset.generator);
            for (Parameter& parameter : own) {
                if (const auto given = preset.options.find(parameter.name); given != preset.options.end()) {
                    parameter.defaultValue = given->second;
                }
            }
            addParameters(app, own, command.arguments, "Options for " + preset.name);
        }
        for (const Generator& generator : toolbox_.generators) {
            addParameters(app, parametersForNewDocument(generator), command.arguments,
                          preset.generator ? "" : "Options for generators");
        }
        addOutput(app, "OUT", command.files);
    }

    void declareWorld(CLI::App& app, WorldCommand& command) {
        constexpr const char* group = "Options for the world";
        addFile(app, "RECIPE", command.recipe, "A .toml file, or sky-to-deep, ember-mesa or frost-hollow");
        addParameters(app, worldOptions().parameters(), command.arguments, group);
        addOptional(app, "--tiles", command.listedTiles,
                    "Make nothing, and print the region of each square of this edge")
            ->check(CLI::Range(1.0, 1e6))
            ->type_name("METRES")
            ->group(group);
        addInput(app, "--in", command.files);
        app.get_option("--in")
            ->description("A document whose world to make again, with its edits")
            ->group(group);
        addOutput(app, "OUT", command.files);
        app.add_flag("--json", command.json, "Make nothing, and print where the strata and the passages lie")
            ->group(group);
        app.get_option("OUT")->required(false)->excludes("--tiles", "--json");
    }

    void declareFracture(CLI::App& app, ConvertCommand& command) {
        addParameters(app, toolbox_.formats.find(breakableName("glb"))->writeParameters,
                      command.files.formatOptions, "Options for the pieces");
        declareConvert(app, command);
    }

    void addOperations(CLI::App& apply) {
        apply.require_subcommand(0, 1);
        addCommonOptions(apply);
        for (const Operation& operation : toolbox_.operations) {
            CLI::App& app = *apply.add_subcommand(operation.name, operation.help);
            if (const std::string other = americanSpelling(operation.name);
                other != operation.name && !toolbox_.operations.find(other)) {
                app.alias(other);
            }
            whenNamed(app, [this, &operation](CLI::App& named) {
                declareApply(named, optionsFor(runApply), operation);
            });
        }
    }

    void declareApply(CLI::App& app, ApplyCommand& command, const Operation& operation) {
        command.operation = &operation;
        addParameters(app, operation.parameters, command.arguments, "Options for " + operation.name);
        app.add_option("--layer", command.layers,
                       fmt::format("A layer to work on, once for each; the {} if left out",
                                   operation.wholeModel ? "whole model" : "top one that can be edited"))
            ->allow_extra_args(false)
            ->type_name("NAME");
        if (operation.input != OperationInput::Kind::None) {
            const Parameter source = sourceOption(operation);
            app.add_option(flagOf(source.name), command.source, source.help)
                ->required(source.required)
                ->type_name("FILE");
        }
        if (takesSpriteFiles(operation)) {
            addSpriteInputs(app, command.sprite);
        }
        declareConvert(app, command.conversion);
    }

    void declareRender(CLI::App& app, RenderCommand& command) {
        command.words = words_;
        addInput(app, "IN", command.files);
        app.add_option("OUT", command.files.output, "The PNG, EXR, GIF, WebP or MP4 to write")->required();
        addParameters(app, renderOptions().parameters(), command.arguments, "Options for the picture");
        addParameters(app, renderStageParameters(), command.arguments,
                      "Options for the stage, in place of the document's");
    }

    static void declarePalette(CLI::App& app, PaletteCommand& command) {
        app.add_option("IN", command.input, "The file to read")->required();
        app.add_option("OUT", command.output, "The .gpl, .hex, .pal or .png to write");
    }

    void declareRun(CLI::App& app, RunCommand& command) {
        grammar_.scriptArguments = &command.arguments;
        addFile(app, "SCRIPT", command.script, "The Lua file");
        app.add_option("ARGUMENT", command.arguments,
                       "For the script's `arg`. Put -- before any that start with a dash");
        app.add_option("--read", command.readable, "A file or folder that the script may read")
            ->allow_extra_args(false)
            ->type_name("PATH");
        app.add_option("--write", command.writable, "A file or folder that the script may write")
            ->allow_extra_args(false)
            ->type_name("PATH");
        app.add_option("--seed", command.seed, "For math.random, tuff.hash and tuff.noise (default: 0)")
            ->type_name("N");
        app.add_option("--memory", command.megabytes,
                       fmt::format("The limit for Lua's own values (default: {})", command.megabytes))
            ->check(CLI::Range(1, 1 << 20))
            ->type_name("MB");
        addOptional(app, "--layer", command.layer,
                    "The active layer; the top one that can be edited if left out")
            ->type_name("NAME");
        addInput(app, "--in", command.files);
        addOutput(app, "--out", command.files);
    }

    static void declareRecover(CLI::App& app, RecoverCommand& command) {
        CLI::Option* id = app.add_option("ID", command.journal, "As the list gives it");
        app.add_option("OUT", command.output, "The .tuff file to write, which must not exist yet");
        app.add_flag("--discard", command.discard,
                     "Delete its journal, after OUT is written if that is given")
            ->needs(id);
        app.add_flag("--json", command.json, "Print the list as JSON")->excludes(id);
    }

    void declareList(CLI::App& app, ListCommand& command) {
        const std::vector<std::string> kinds{"operations", "formats", "generators",
                                             "fonts",      "plugins", "lua"};
        grammar_.choices[app.add_option("KIND", command.kind, joinText(kinds, ", "))
                             ->required()
                             ->check(CLI::IsMember(kinds))] = kinds;
        app.add_flag("--json", command.json, "Print JSON, with each one's options");
        app.add_flag("--markdown", command.markdown, "Print a reference page")->excludes("--json");
    }

    void addCommonOptions(CLI::App& app) {
        app.add_option("--threads", grammar_.threads, "Threads to use; one for each core if left out")
            ->check(CLI::Range(1, 4096))
            ->type_name("N")
            ->group(commonGroup);
        // It has been acted on before parsing, as plugins add to the grammar.
        app.add_option(projectFlag)
            ->description("A folder whose own plugins and shape hints to use")
            ->check(CLI::ExistingDirectory)
            ->type_name("FOLDER")
            ->group(commonGroup);
        // Each version of CLI11 has its own name for this group.
        app.get_help_ptr()->group(commonGroup);
        app.add_flag("--quiet", grammar_.quiet, "Print no warnings and no progress")->group(commonGroup);
    }

    template <class T>
    static CLI::Option* addOptional(CLI::App& app, const char* flag, std::optional<T>& value,
                                    const char* help) {
        return app.add_option_function<T>(flag, [&value](const T& given) { value = given; }, help);
    }

    /// A file that is given by a flag may be left out.
    static void addFile(CLI::App& app, const std::string& name, std::string& path, const char* help) {
        app.add_option(name, path, help)
            ->required(!name.starts_with('-'))
            ->type_name(name.starts_with('-') ? "FILE" : "");
    }

    void addFormatName(CLI::App& app, Direction direction, std::string& name, const char* help) {
        const bool reads = direction == Direction::Read;
        std::vector<std::string>& names =
            grammar_.choices[app.add_option(reads ? "--from" : "--to", name, help)
                                 ->type_name("FORMAT")
                                 ->group(fileGroup)];
        for (const Format& format : toolbox_.formats) {
            if (reads ? bool(format.read) : bool(format.write)) {
                names.push_back(format.name);
            }
        }
    }

    void addInput(CLI::App& app, const char* name, Files& files) {
        addFile(app, name, files.input, "The file to read");
        addFormatName(app, Direction::Read, files.from, "The input's format, if not what its content says");
        app.add_flag("--salvage", files.salvage, "Read what is intact if the input is a damaged .tuff file")
            ->group(fileGroup);
        for (const Format& format : toolbox_.formats) {
            addParameters(app, format.readParameters, files.formatOptions,
                          "Options for reading meshes and Minecraft's files");
        }
    }

    void addOutput(CLI::App& app, const char* name, Files& files) {
        addFile(app, name, files.output, "The file to write");
        addFormatName(app, Direction::Write, files.to, "The output's format, if not what its extension says");
        app.add_flag("--strict", files.strict, "Fail, and write nothing, rather than lose anything")
            ->group(fileGroup);
        app.add_flag_function(
               "--backup,!--no-backup", [&files](std::int64_t given) { files.backup = given > 0; },
               "Keep each file that is replaced as NAME.bak, or keep no earlier version at all")
            ->group(fileGroup);
        for (const Format& format : toolbox_.formats) {
            // Only `fracture` takes those.
            if (isBreakable(format)) {
                continue;
            }
            addParameters(app, format.writeParameters, files.formatOptions,
                          format.assetKind
                              ? "Options for meshes (glb, gltf, fbx, obj, ply, stl)"
                              : fmt::format("Options for {} ({})", format.name, format.extension));
        }
    }

    static void addSpriteInputs(CLI::App& app, SpriteInputs& inputs) {
        for (const auto& [role, help] :
             {std::pair(PictureRole::Side, "The model from +X, to carve it from views"),
              {PictureRole::Top, "The model from above, with its front at the bottom"},
              {PictureRole::ColourMap, "The colours of a heightmap"},
              {PictureRole::Back, "The model from behind"},
              {PictureRole::DepthMap, "A grey picture of each pixel's depth; white is the whole depth"},
              {PictureRole::Atlas,
               "The JSON that lists a sheet's frames, if it is not beside the picture"}}) {
            app.add_option_function<std::string>(
                   namesOf(app, pictureRoleNames[static_cast<int>(role)], false),
                   [&inputs, own = role](const std::string& path) { inputs.pictures[own] = path; }, help)
                ->type_name("FILE");
        }
        addHintFile(app, inputs.hintFile);
    }

    static void addHintFile(CLI::App& app, std::string& path) {
        app.add_option("--hints", path, "A file of shape hints, in place of your own")->type_name("FILE");
    }

    /// A parameter's flags as CLI11 takes them. The American spelling is left out if it is the flag of
    /// another of `all`, or is declared already.
    static std::string namesOf(const CLI::App& app, const std::string& name, bool isSwitch,
                               const std::vector<Parameter>& all = {}) {
        const auto spelled = [&](const std::string& word) {
            const std::string flag = flagOf(word);
            return isSwitch ? fmt::format("{},--no-{}{{false}}", flag, flag.substr(2)) : flag;
        };
        const std::string other = americanSpelling(name);
        const bool free = other != name && !app.get_option_no_throw(flagOf(other)) &&
                          std::ranges::count(all, other, &Parameter::name) == 0;
        return free ? spelled(name) + "," + spelled(other) : spelled(name);
    }

    /// A flag that is declared already keeps its meaning. Formats share theirs.
    void addParameters(CLI::App& app, const std::vector<Parameter>& parameters, TypedOptions& typed,
                       const std::string& group) {
        for (const Parameter& parameter : parameters) {
            if (CLI::Option* declared = app.get_option_no_throw(flagOf(parameter.name))) {
                if (isOfFormat(declared->get_group()) &&
                    declared->get_description().find(parameter.help) == std::string::npos) {
                    declared->description(fmt::format("{}. {}: {}", declared->get_description(),
                                                      capitalised(group.substr(group.find("for "))),
                                                      parameter.help));
                }
                continue;
            }
            const auto keep = [&typed, name = parameter.name](const std::string& text) {
                typed[name] = text;
            };
            std::string help = parameter.help + (parameter.required ? " (required)" : "");
            if (parameter.defaultValue && parameter.defaultValue != Value(false) &&
                parameter.defaultValue != Value(std::string())) {
                help += fmt::format(" (default: {})", parameter.format(*parameter.defaultValue));
            }
            const bool isSwitch = parameter.type == ParameterType::Flag;
            const std::string names = namesOf(app, parameter.name, isSwitch, parameters);
            if (isSwitch) {
                app.add_flag(names, std::as_const(help))->each(keep)->group(group);
            } else {
                const CLI::Option* option = app.add_option_function<std::string>(names, keep, help)
                                                ->type_name("<" + parameter.accepted() + ">")
                                                ->group(group);
                if (!parameter.choices.empty()) {
                    grammar_.choices[option] = parameter.choices;
                }
            }
        }
    }

    Grammar& grammar_;
    const Toolbox& toolbox_;
    std::vector<std::string> words_;
    /// The struct of each command that has been named.
    std::deque<std::any> options_;
};

Grammar::Grammar(const Toolbox& toolbox, const std::vector<std::string>& words)
    : declarations_(std::make_unique<Declarations>(*this, toolbox, words)) {}

Grammar::~Grammar() = default;

} // namespace tuff::cli
