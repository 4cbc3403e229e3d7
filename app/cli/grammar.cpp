#include "app/cli/grammar.hpp"

#include "app/cli/help.hpp"
#include "app/cli/render_options.hpp"
#include "app/cli/scripts.hpp"
#include "app/cli/sprites.hpp"
#include "engine/core/version.hpp"
#include "engine/formats/meshes/breakable_formats.hpp"
#include "engine/generate/options.hpp"

namespace tuff::cli {

class Grammar::Declarations {
public:
    Declarations(Grammar& grammar, const Toolbox& toolbox, std::vector<std::string> words)
        : grammar_(grammar), request_(grammar.request), toolbox_(toolbox), words_(std::move(words)) {
        CLI::App& top = grammar.program;
        top.set_version_flag("--version", fmt::format("tuff-cli {}", version()), "Print the version");
        top.require_subcommand(0, 1);
        top.set_help_flag("-h,--help", "Say what it takes");
        addCommonOptions(top);
        addCommand(top, "info", "Print a file's format, voxel count, size, colours, layers and content hash",
                   runInfo, [this](CLI::App& info) {
                       addInput(info, "FILE");
                       info.add_flag("--json", request_.json, "Print one JSON object");
                   });
        addCommand(top, "convert", "Convert a file to another format", runConvert,
                   [this](CLI::App& convert) { addConversion(convert); });
        addCommand(top, "check", "Find floating parts, sealed cavities and edge-only contacts", runCheck,
                   [this](CLI::App& check) {
                       addInput(check, "FILE");
                       check.add_flag("--json", request_.json, "Print one JSON object");
                       check
                           .add_option_function<int>(
                               "--frame", [this](int frame) { request_.frame = frame; },
                               "The frame of a flipbook, from 0")
                           ->check(CLI::NonNegativeNumber)
                           ->type_name("N");
                       check.add_flag("--for-print", request_.forPrint,
                                      "Only faces join voxels, and spaces behind glass are cavities too");
                       check.add_flag("--strict", request_.strict, "Exit with status 1 if there are any");
                   });
        addSpriteCommands();
        addCommand(top, "generate", "Make a cave or a landscape from a generator or a preset", runGenerate,
                   [this](CLI::App& generate) { addGeneration(generate); });
        addCommand(top, "world", "Make a layered world from a recipe", runWorld,
                   [this](CLI::App& world) { addWorld(world); });
        addCommand(top, "fracture", "Break a model into pieces: a breakable .glb or .gltf, or else layers",
                   runFracture, [this](CLI::App& fracture) {
                       addParameters(fracture, toolbox_.formats.find(breakableName("glb"))->writeParameters,
                                     request_.formatOptions, "Options for the pieces");
                       addConversion(fracture);
                   });
        CLI::App* apply = top.add_subcommand("apply", "Run an operation on a file");
        apply->preparse_callback([this, apply](std::size_t) {
            grammar_.named = apply;
            addOperations(*apply);
        });
        addCommand(top, "render", "Draw a file as the editor shows it, into a PNG", runRender,
                   [this](CLI::App& render) {
                       addInput(render, "IN");
                       render.add_option("OUT", request_.output, "The PNG to write")->required();
                       addParameters(render, renderOptions().parameters(), request_.renderOptions,
                                     "Options for the picture");
                   });
        addCommand(top, "palette", "Print or convert the palette of a model or a palette file", runPalette,
                   [this](CLI::App& palette) {
                       palette.add_option("IN", request_.input, "The file to read")->required();
                       palette.add_option("OUT", request_.output, "The .gpl, .hex, .pal or .png to write");
                   });
        addCommand(top, "run", "Run a Lua script", runScript, [this](CLI::App& run) { addScript(run); });
        addCommand(top, "recover",
                   "List the unsaved work that editors left behind, or write one piece to a file", runRecover,
                   [this](CLI::App& recover) { addRecovery(recover); });
        addCommand(
            top, "list", "List operations, formats, generators, plugins or the Lua API", runList,
            [this](CLI::App& list) {
                const std::vector<std::string> kinds{"operations", "formats", "generators", "plugins", "lua"};
                grammar_.choices[list.add_option("KIND", request_.listed, joinText(kinds, ", "))
                                     ->required()
                                     ->check(CLI::IsMember(kinds))] = kinds;
                list.add_flag("--json", request_.json, "Print JSON, with each one's options");
                list.add_flag("--markdown", request_.markdown, "Print a reference page")->excludes("--json");
            });
    }

private:
    void addCommand(CLI::App& parent, const std::string& name, const std::string& help, Command run,
                    const std::function<void(CLI::App&)>& declare) {
        CLI::App* app = parent.add_subcommand(name, help);
        app->preparse_callback([this, app, run, declare](std::size_t) {
            grammar_.command = run;
            grammar_.named = app;
            declare(*app);
            addCommonOptions(*app);
        });
    }

    void addCommonOptions(CLI::App& app) {
        app.add_option("--threads", request_.threads, "Threads to use; one for each core if left out")
            ->check(CLI::Range(1, 4096))
            ->type_name("N");
        app.add_flag("--quiet", request_.quiet, "Print no warnings and no progress");
    }

    /// A file that is given by a flag may be left out.
    static void addFile(CLI::App& app, const std::string& name, std::string& path, const char* help) {
        app.add_option(name, path, help)
            ->required(!name.starts_with('-'))
            ->type_name(name.starts_with('-') ? "FILE" : "");
    }

    void addScript(CLI::App& app) {
        addFile(app, "SCRIPT", request_.script, "The Lua file");
        app.add_option("ARGUMENT", request_.scriptArguments,
                       "For the script's `arg`. Put -- before any that start with a dash");
        app.add_option("--read", request_.readable, "A file or folder that the script may read")
            ->allow_extra_args(false)
            ->type_name("PATH");
        app.add_option("--write", request_.writable, "A file or folder that the script may write")
            ->allow_extra_args(false)
            ->type_name("PATH");
        app.add_option("--seed", request_.seed, "For math.random, tuff.hash and tuff.noise (default: 0)")
            ->type_name("N");
        app.add_option("--memory", request_.scriptMegabytes,
                       fmt::format("The limit for Lua's own values (default: {})", request_.scriptMegabytes))
            ->check(CLI::Range(1, 1 << 20))
            ->type_name("MB");
        addLayer(app, "The active layer; the top one that can be edited if left out");
        addInput(app, "--in");
        addOutput(app, "--out");
    }

    void addLayer(CLI::App& app, const char* help) {
        app.add_option_function<std::string>(
               "--layer", [this](const std::string& name) { request_.layer = name; }, help)
            ->type_name("NAME");
    }

    void addFormatName(CLI::App& app, const std::string& flag, std::string& name, const char* help) {
        std::vector<std::string>& names =
            grammar_.choices[app.add_option(flag, name, help)->type_name("FORMAT")];
        for (const Format& format : toolbox_.formats) {
            if (flag == "--from" ? bool(format.read) : bool(format.write)) {
                names.push_back(format.name);
            }
        }
    }

    void addInput(CLI::App& app, const char* name) {
        addFile(app, name, request_.input, "The file to read");
        addFormatName(app, "--from", request_.from, "The input's format, if not what its content says");
        app.add_flag("--salvage", request_.salvage,
                     "Read what is intact if the input is a damaged .tuff file");
        for (const Format& format : toolbox_.formats) {
            addParameters(app, format.readParameters, request_.formatOptions,
                          "Options for reading meshes (glb, gltf, obj, ply, stl)");
        }
    }

    void addSpriteCommands() {
        addCommand(
            grammar_.program, "sprite", "Make a model from a picture, or from each picture in a folder",
            runSprite, [this](CLI::App& sprite) {
                request_.operation = toolbox_.operations.find("import-sprite");
                sprite.add_option("IMAGE", request_.input, "The picture or folder to read")->required();
                addParameters(sprite, request_.operation->parameters, request_.operationOptions,
                              "Options for the model");
                addPictures(sprite);
                addOutput(sprite);
            });
        addCommand(grammar_.program, "hints",
                   "List or change the rules that choose a sprite's shape by its name", runHints,
                   [this](CLI::App& hints) {
                       hints.add_option("--add", request_.addedHints, "Add a rule, or change one")
                           ->type_name("WORD=HINT");
                       hints.add_option("--remove", request_.removedHints, "Remove one of your rules")
                           ->type_name("WORD");
                       hints.add_flag("--clear", request_.clearHints, "Remove all your rules first");
                       addHintFile(hints);
                   });
    }

    void addRecovery(CLI::App& app) {
        CLI::Option* id = app.add_option("ID", request_.input, "As the list gives it");
        app.add_option("OUT", request_.output, "The .tuff file to write, which must not exist yet");
        app.add_flag("--discard", request_.discard,
                     "Delete its journal, after OUT is written if that is given")
            ->needs(id);
        app.add_flag("--json", request_.json, "Print the list as JSON")->excludes(id);
    }

    void addGeneration(CLI::App& app) {
        std::vector<std::string>& names =
            grammar_.choices[app.add_option("GENERATOR", request_.preset,
                                            "One that `list generators` names, or a preset's .toml file")
                                 ->required()];
        std::ranges::transform(toolbox_.generators, std::back_inserter(names), &Generator::name);
        std::ranges::transform(builtinPresets(), std::back_inserter(names), &GeneratorPreset::name);
        app.add_option_function<std::string>(
               "--save-preset", [this](const std::string& name) { request_.newPreset = name; },
               "Also keep these options as a preset of your own")
            ->type_name("NAME");
        // Where the name comes first, the help shows only its options, with its defaults.
        const auto nameWord = std::ranges::find(words_, "generate") + 1;
        const GeneratorPreset preset =
            nameWord < words_.end() ? presetNamed(*nameWord, toolbox_.generators).value_or(GeneratorPreset())
                                    : GeneratorPreset();
        for (const Generator& generator : toolbox_.generators) {
            const bool own = preset.generator && generator.name == preset.generator->name;
            for (Parameter& parameter : generatorParameters_.emplace_back(allParameters(generator))) {
                parameter.defaultValue = own && preset.options.contains(parameter.name)
                                             ? preset.options.at(parameter.name)
                                             : parameter.defaultValue;
            }
            std::erase_if(generatorParameters_.back(), [](const Parameter& parameter) {
                return parameter.name == "mode" || parameter.name == "keep_edits" ||
                       parameter.name == "in_selection";
            });
            if (own) {
                addParameters(app, generatorParameters_.back(), request_.operationOptions,
                              "Options for " + preset.name);
            }
        }
        for (const std::vector<Parameter>& parameters : generatorParameters_) {
            addParameters(app, parameters, request_.operationOptions,
                          preset.generator ? "" : "Options for generators");
        }
        addOutput(app);
    }

    void addWorld(CLI::App& app) {
        request_.operation = toolbox_.operations.find("generate-world");
        addFile(app, "RECIPE", request_.recipe, "A .toml file, or sky-to-deep, ember-mesa or frost-hollow");
        std::vector<Parameter>& parameters =
            generatorParameters_.emplace_back(request_.operation->parameters);
        std::erase_if(parameters, [](const Parameter& parameter) { return parameter.name == "recipe"; });
        addParameters(app, parameters, request_.operationOptions, "Options for the world");
        app.add_option_function<double>(
               "--tiles", [this](double metres) { request_.listedTiles = metres; },
               "Make nothing, and print the region of each square of this edge")
            ->check(CLI::Range(1.0, 1e6))
            ->type_name("METRES")
            ->group("Options for the world");
        addInput(app, "--in");
        app.get_option("--in")->description("A document whose world to make again, with its edits");
        addOutput(app);
        app.add_flag("--json", request_.json, "Make nothing, and print where the strata and the passages lie")
            ->group("Options for the world");
        app.get_option("OUT")->required(false)->excludes("--tiles", "--json");
    }

    void addPictures(CLI::App& app) {
        for (const auto& [role, help] :
             {std::pair(PictureRole::Side, "The model from +X, to carve it from views"),
              {PictureRole::Top, "The model from above, with its front at the bottom"},
              {PictureRole::ColourMap, "The colours of a heightmap"}}) {
            app.add_option_function<std::string>(
                   flagOf(pictureRoleNames[static_cast<int>(role)]),
                   [this, own = role](const std::string& path) { request_.pictures[own] = path; }, help)
                ->type_name("FILE");
        }
        addHintFile(app);
    }

    void addHintFile(CLI::App& app) {
        app.add_option("--hints", request_.hintFile, "A file of shape hints, in place of your own")
            ->type_name("FILE");
    }

    void addConversion(CLI::App& app) {
        addInput(app, "IN");
        app.add_flag("--stored", request_.stored,
                     "Start from the options of the document's last export to this format");
        addOutput(app);
    }

    void addOutput(CLI::App& app, const char* name = "OUT") {
        addFile(app, name, request_.output, "The file to write");
        addFormatName(app, "--to", request_.to, "The output's format, if not what its extension says");
        app.add_flag("--strict", request_.strict, "Fail, and write nothing, rather than lose anything");
        app.add_flag_function(
            "--backup,!--no-backup", [this](std::int64_t given) { request_.backup = given > 0; },
            "Keep each file that is replaced as NAME.bak, or keep no earlier version at all");
        for (const Format& format : toolbox_.formats) {
            // Only `fracture` takes those.
            if (isBreakable(format)) {
                continue;
            }
            addParameters(app, format.writeParameters, request_.formatOptions,
                          format.assetKind
                              ? "Options for meshes (glb, gltf, obj, ply, stl)"
                              : fmt::format("Options for {} ({})", format.name, format.extension));
        }
    }

    void addOperations(CLI::App& apply) {
        apply.require_subcommand(0, 1);
        addCommonOptions(apply);
        for (const Operation& operation : toolbox_.operations) {
            addCommand(apply, operation.name, operation.help, runConvert, [this, &operation](CLI::App& app) {
                request_.operation = &operation;
                addParameters(app, operation.parameters, request_.operationOptions,
                              "Options for " + operation.name);
                addLayer(app, operation.wholeModel
                                  ? "The layer to work on; the whole model if left out"
                                  : "The layer to work on; the top one that can be edited if left out");
                if (operation.supply != Supply::Kind::None) {
                    const Parameter source = sourceOption(operation);
                    app.add_option(flagOf(source.name), request_.source, source.help)
                        ->required(source.required)
                        ->type_name("FILE");
                }
                if (operation.supply >= Supply::Kind::Pictures) {
                    addPictures(app);
                }
                addConversion(app);
            });
        }
    }

    /// A flag that is declared already keeps its meaning. Formats share theirs.
    void addParameters(CLI::App& app, const std::vector<Parameter>& parameters, TypedOptions& typed,
                       const std::string& group) {
        for (const Parameter& parameter : parameters) {
            const std::string flag = flagOf(parameter.name);
            if (CLI::Option* declared = app.get_option_no_throw(flag)) {
                if (isOfFormat(declared->get_group()) &&
                    declared->get_description().find(parameter.help) == std::string::npos) {
                    declared->description(fmt::format("{}. {}: {}", declared->get_description(),
                                                      capitalised(group.substr(group.find("for "))),
                                                      parameter.help));
                }
                continue;
            }
            const auto keep = [&typed, &parameter](const std::string& text) { typed[parameter.name] = text; };
            std::string help = parameter.help + (parameter.required ? " (required)" : "");
            if (parameter.defaultValue && parameter.defaultValue != Value(false) &&
                parameter.defaultValue != Value(std::string())) {
                help += fmt::format(" (default: {})", parameter.format(*parameter.defaultValue));
            }
            if (parameter.type == ParameterType::Flag) {
                app.add_flag(fmt::format("{},--no-{}{{false}}", flag, flag.substr(2)), std::as_const(help))
                    ->each(keep)
                    ->group(group);
            } else {
                const CLI::Option* option = app.add_option_function<std::string>(flag, keep, help)
                                                ->type_name("<" + parameter.accepted() + ">")
                                                ->group(group);
                if (!parameter.choices.empty()) {
                    grammar_.choices[option] = parameter.choices;
                }
            }
        }
    }

    Grammar& grammar_;
    Request& request_;
    const Toolbox& toolbox_;
    std::vector<std::string> words_;
    /// The options refer to these.
    std::deque<std::vector<Parameter>> generatorParameters_;
};

Grammar::Grammar(const Toolbox& toolbox, const std::vector<std::string>& words)
    : declarations_(std::make_unique<Declarations>(*this, toolbox, words)) {}

Grammar::~Grammar() = default;

} // namespace tuff::cli
