#include "commands.hpp"
#include "render_options.hpp"
#include "scripts.hpp"
#include "sprites.hpp"
#include "tuff/core/allocator.hpp"
#include "tuff/core/parallel.hpp"
#include "tuff/core/task.hpp"
#include "tuff/core/version.hpp"
#include "tuff/formats/meshes/breakable_formats.hpp"
#include "tuff/generate/options.hpp"

#include <CLI/CLI.hpp>

namespace tuff::cli {
namespace {

using Command = Status (*)(const Request&, const Toolbox&, Terminal&);

/// Turns the arguments into a request. A command's options are declared only once it is named, which
/// keeps the start fast however many operations there are.
class CommandLine {
public:
    explicit CommandLine(const Toolbox& toolbox) : toolbox_(toolbox) {
        app_.set_version_flag("--version", fmt::format("tuff-cli {}", version()));
        app_.footer("Exit status: 0 done, 1 bad input or failed write, 2 wrong usage.");
        app_.require_subcommand(0, 1);
        addCommonOptions(app_);
        addCommand(app_, "info", "Print a file's format, voxel count, size, colours, layers and content hash",
                   runInfo, [this](CLI::App& info) {
                       addInput(info, "FILE");
                       info.add_flag("--json", request.json, "Print one JSON object");
                   });
        addCommand(app_, "convert", "Convert a file to another format", runConvert,
                   [this](CLI::App& convert) { addConversion(convert); });
        addCommand(app_, "check", "Find floating parts, sealed cavities and edge-only contacts", runCheck,
                   [this](CLI::App& check) {
                       addInput(check, "FILE");
                       check.add_flag("--json", request.json, "Print one JSON object");
                       check
                           .add_option_function<int>(
                               "--frame", [this](int frame) { request.frame = frame; },
                               "The frame of a flipbook, from 0")
                           ->check(CLI::NonNegativeNumber)
                           ->type_name("N");
                       check.add_flag("--strict", request.strict, "Exit with status 1 if there are any");
                   });
        addSpriteCommands();
        addCommand(app_, "generate", "Make a cave or a landscape from a generator or a preset", runGenerate,
                   [this](CLI::App& generate) { addGeneration(generate); });
        addCommand(app_, "world", "Make a layered world from a recipe: world RECIPE.toml OUT", runWorld,
                   [this](CLI::App& world) { addWorld(world); });
        addCommand(app_, "fracture", "Break a model into pieces: a breakable .glb or .gltf, or else layers",
                   runFracture, [this](CLI::App& fracture) {
                       addParameters(fracture, toolbox_.formats.find(breakableName("glb"))->writeParameters,
                                     request.formatOptions, "Options for the pieces");
                       addConversion(fracture);
                   });
        CLI::App* apply = app_.add_subcommand("apply", "Run an operation on a file: apply OPERATION IN OUT");
        apply->preparse_callback([this, apply](std::size_t) { addOperations(*apply); });
        addCommand(
            app_, "render", "Draw a file as the editor shows it, into a PNG", runRender,
            [this](CLI::App& render) {
                addInput(render, "IN");
                render.add_option("OUT", request.output, "The PNG to write")->required()->type_name("");
                addParameters(render, renderOptions().parameters(), request.renderOptions,
                              "Options for the picture");
            });
        addCommand(app_, "palette", "Print or convert the palette of a model or a palette file", runPalette,
                   [this](CLI::App& palette) {
                       palette.add_option("IN", request.input, "The file to read")->required()->type_name("");
                       palette.add_option("OUT", request.output, "The .gpl, .hex, .pal or .png to write")
                           ->type_name("");
                   });
        addCommand(app_, "run", "Run a Lua script: run SCRIPT [--in FILE] [--out FILE] [-- ARGUMENT...]",
                   runScript, [this](CLI::App& run) { addScript(run); });
        addCommand(app_, "recover",
                   "List the unsaved work that editors left behind, or write one piece to a file", runRecover,
                   [this](CLI::App& recover) { addRecovery(recover); });
        addCommand(
            app_, "list", "List operations, formats, generators, plugins or the Lua API", runList,
            [this](CLI::App& list) {
                list.add_option("KIND", request.listed, "What to list")
                    ->required()
                    ->check(CLI::IsMember({"operations", "formats", "generators", "plugins", "lua"}));
                list.add_flag("--json", request.json, "Print JSON, with each one's options");
                list.add_flag("--markdown", request.markdown, "Print a reference page")->excludes("--json");
            });
    }

    /// Returns the exit status if there is nothing more to do.
    std::optional<int> parse(int argc, char** argv) {
        words_ = {argv, argv + argc};
        // CLI11 would hand what follows "--" to the program rather than to the command.
        const auto dashes = std::ranges::find(words_, "--");
        const bool forScript = dashes != words_.end() && std::find(words_.begin(), dashes, "run") != dashes;
        std::string problem;
        try {
            app_.parse(forScript ? static_cast<int>(dashes - words_.begin()) : argc, argv);
            request.scriptArguments.insert(request.scriptArguments.end(),
                                           forScript ? dashes + 1 : words_.end(), words_.end());
        } catch (const CLI::Success& helpOrVersion) {
            return app_.exit(helpOrVersion);
        } catch (const CLI::ParseError& error) {
            problem = error.what();
        }
        if (!command) {
            const bool applying = app_.got_subcommand("apply");
            const std::vector<std::string> unknown = app_.remaining(true);
            const char* wanted = applying ? "operation" : "command";
            problem = unknown.empty() ? fmt::format("name the {} to run", wanted)
                                      : fmt::format("there is no {} \"{}\"", wanted, unknown.front());
            path_ = applying ? " apply" : "";
        }
        return problem.empty()
                   ? std::nullopt
                   : std::optional(report(failUsage("{}; see tuff-cli{} --help", problem, path_).value()));
    }

    Request request;
    Command command = nullptr;

private:
    void addCommand(CLI::App& parent, const std::string& name, const std::string& help, Command run,
                    const std::function<void(CLI::App&)>& declare) {
        CLI::App* app = parent.add_subcommand(name, help);
        app->preparse_callback([this, app, run, declare, nested = &parent != &app_](std::size_t) {
            command = run;
            path_ = (nested ? " apply " : " ") + app->get_name();
            declare(*app);
            addCommonOptions(*app);
        });
    }

    void addCommonOptions(CLI::App& app) {
        app.add_option("--threads", request.threads, "Threads to use; one for each core if left out")
            ->check(CLI::Range(1, 4096))
            ->type_name("N");
        app.add_flag("--quiet", request.quiet, "Print no warnings and no progress");
    }

    /// A file that is given by a flag may be left out.
    static void addFile(CLI::App& app, const std::string& name, std::string& path, const char* help) {
        app.add_option(name, path, help)
            ->required(!name.starts_with('-'))
            ->type_name(name.starts_with('-') ? "FILE" : "");
    }

    void addScript(CLI::App& app) {
        addFile(app, "SCRIPT", request.script, "The Lua file");
        app.add_option("ARGUMENT", request.scriptArguments,
                       "For the script's `arg`. Put -- before any that start with a dash")
            ->type_name("");
        app.add_option("--read", request.readable, "A file or folder that the script may read")
            ->allow_extra_args(false)
            ->type_name("PATH");
        app.add_option("--write", request.writable, "A file or folder that the script may write")
            ->allow_extra_args(false)
            ->type_name("PATH");
        app.add_option("--seed", request.seed, "For math.random, tuff.hash and tuff.noise (default: 0)")
            ->type_name("N");
        app.add_option("--memory", request.scriptMegabytes,
                       fmt::format("The limit for Lua's own values (default: {})", request.scriptMegabytes))
            ->check(CLI::Range(1, 1 << 20))
            ->type_name("MB");
        addLayer(app, "The active layer; the top one that can be edited if left out");
        addInput(app, "--in");
        addOutput(app, "--out");
    }

    void addLayer(CLI::App& app, const char* help) {
        app.add_option_function<std::string>(
               "--layer", [this](const std::string& name) { request.layer = name; }, help)
            ->type_name("NAME");
    }

    void addInput(CLI::App& app, const char* name) {
        addFile(app, name, request.input, "The file to read");
        app.add_option("--from", request.from, "The input's format, if not what its content says")
            ->type_name("FORMAT");
        app.add_flag("--salvage", request.salvage,
                     "Read what is intact if the input is a damaged .tuff file");
        for (const Format& format : toolbox_.formats) {
            addParameters(app, format.readParameters, request.formatOptions,
                          "Options for reading meshes (glb, gltf, obj, stl)");
        }
    }

    void addSpriteCommands() {
        addCommand(app_, "sprite", "Make a model from a picture, or from each picture in a folder", runSprite,
                   [this](CLI::App& sprite) {
                       request.operation = toolbox_.operations.find("import-sprite");
                       sprite.add_option("IMAGE", request.input, "The picture or folder to read")
                           ->required()
                           ->type_name("");
                       addParameters(sprite, request.operation->parameters, request.operationOptions,
                                     "Options for the model");
                       addPictures(sprite);
                       addOutput(sprite);
                   });
        addCommand(app_, "hints", "List or change the rules that choose a sprite's shape by its name",
                   runHints, [this](CLI::App& hints) {
                       hints.add_option("--add", request.addedHints, "Add a rule, or change one")
                           ->type_name("WORD=HINT");
                       hints.add_option("--remove", request.removedHints, "Remove one of your rules")
                           ->type_name("WORD");
                       hints.add_flag("--clear", request.clearHints, "Remove all your rules first");
                       addHintFile(hints);
                   });
    }

    void addRecovery(CLI::App& app) {
        CLI::Option* id = app.add_option("ID", request.input, "As the list gives it")->type_name("");
        app.add_option("OUT", request.output, "The .tuff file to write, which must not exist yet")
            ->type_name("");
        app.add_flag("--discard", request.discard,
                     "Delete its journal, after OUT is written if that is given")
            ->needs(id);
        app.add_flag("--json", request.json, "Print the list as JSON")->excludes(id);
    }

    void addGeneration(CLI::App& app) {
        app.add_option("GENERATOR", request.preset,
                       "One that `list generators` names, or a preset's .toml file")
            ->required()
            ->type_name("");
        app.add_option_function<std::string>(
               "--save-preset", [this](const std::string& name) { request.newPreset = name; },
               "Also keep these options as a preset of your own")
            ->type_name("NAME");
        // Where the name comes first, the help shows only its options, with its defaults.
        const auto named = std::ranges::find(words_, "generate") + 1;
        const GeneratorPreset preset =
            named < words_.end() ? presetNamed(*named, toolbox_.generators).value_or(GeneratorPreset())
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
                addParameters(app, generatorParameters_.back(), request.operationOptions,
                              "Options for " + preset.name);
            }
        }
        for (const std::vector<Parameter>& parameters : generatorParameters_) {
            addParameters(app, parameters, request.operationOptions,
                          preset.generator ? "" : "Options for generators");
        }
        addOutput(app);
    }

    void addWorld(CLI::App& app) {
        request.operation = toolbox_.operations.find("generate-world");
        addFile(app, "RECIPE", request.recipe, "A .toml file, or sky-to-deep, ember-mesa or frost-hollow");
        std::vector<Parameter>& parameters = generatorParameters_.emplace_back(request.operation->parameters);
        std::erase_if(parameters, [](const Parameter& parameter) { return parameter.name == "recipe"; });
        addParameters(app, parameters, request.operationOptions, "Options for the world");
        app.add_option_function<double>(
               "--tiles", [this](double metres) { request.listedTiles = metres; },
               "Make nothing, and print the region of each square of this edge")
            ->check(CLI::Range(1.0, 1e6))
            ->type_name("METRES")
            ->group("Options for the world");
        addInput(app, "--in");
        app.get_option("--in")->description("A document whose world to make again, with its edits");
        addOutput(app);
        app.add_flag("--json", request.json, "Make nothing, and print where the strata and the passages lie")
            ->group("Options for the world");
        app.get_option("OUT")->required(false)->excludes("--tiles", "--json");
    }

    void addPictures(CLI::App& app) {
        for (const auto& [role, help] :
             {std::pair(PictureRole::Side, "The model from +X, to carve it from views"),
              {PictureRole::Top, "The model from above, with its front at the bottom"},
              {PictureRole::ColourMap, "The colours of a heightmap"}}) {
            app.add_option_function<std::string>(
                   Parameter{pictureRoleNames[static_cast<int>(role)]}.flag(),
                   [this, own = role](const std::string& path) { request.pictures[own] = path; }, help)
                ->type_name("FILE");
        }
        addHintFile(app);
    }

    void addHintFile(CLI::App& app) {
        app.add_option("--hints", request.hintFile, "A file of shape hints, in place of your own")
            ->type_name("FILE");
    }

    void addConversion(CLI::App& app) {
        addInput(app, "IN");
        app.add_flag("--stored", request.stored,
                     "Start from the options of the document's last export to this format");
        addOutput(app);
    }

    void addOutput(CLI::App& app, const char* name = "OUT") {
        addFile(app, name, request.output, "The file to write");
        app.add_option("--to", request.to, "The output's format, if not what its extension says")
            ->type_name("FORMAT");
        app.add_flag("--strict", request.strict, "Fail, and write nothing, rather than lose anything");
        app.add_flag("--backup", request.backup, "Keep the file that is replaced, as OUT.bak");
        for (const Format& format : toolbox_.formats) {
            // Only `fracture` takes those.
            if (isBreakable(format)) {
                continue;
            }
            addParameters(app, format.writeParameters, request.formatOptions,
                          format.assetKind
                              ? "Options for meshes (glb, gltf, obj, ply, stl; `list formats --markdown` "
                                "says which takes which)"
                              : fmt::format("Options for {} ({})", format.name, format.extension));
        }
    }

    void addOperations(CLI::App& apply) {
        apply.require_subcommand(0, 1);
        for (const Operation& operation : toolbox_.operations) {
            addCommand(apply, operation.name, operation.help, runConvert, [this, &operation](CLI::App& app) {
                request.operation = &operation;
                addParameters(app, operation.parameters, request.operationOptions,
                              "Options for " + operation.name);
                addLayer(app, operation.wholeModel
                                  ? "The layer to work on; the whole model if left out"
                                  : "The layer to work on; the top one that can be edited if left out");
                if (operation.supply != Supply::Kind::None) {
                    const Parameter source = sourceOption(operation);
                    app.add_option(source.flag(), request.source, source.help)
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
    static void addParameters(CLI::App& app, const std::vector<Parameter>& parameters, TypedOptions& typed,
                              const std::string& group) {
        for (const Parameter& parameter : parameters) {
            const std::string flag = parameter.flag();
            if (CLI::Option* declared = app.get_option_no_throw(flag)) {
                if (declared->get_group().ends_with(')') &&
                    declared->get_description().find(parameter.help) == std::string::npos) {
                    declared->description(
                        fmt::format("{}. {}: {}", declared->get_description(), group, parameter.help));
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
                app.add_option_function<std::string>(flag, keep, help)
                    ->type_name("<" + parameter.accepted() + ">")
                    ->group(group);
            }
        }
    }

    const Toolbox& toolbox_;
    CLI::App app_{"Tuff's voxel tools for the command line.", "tuff-cli"};
    /// The words that name the command, for the hint in an error.
    std::string path_;
    std::vector<std::string> words_;
    /// The options refer to these.
    std::deque<std::vector<Parameter>> generatorParameters_;
};

int run(int argc, char** argv) {
    Toolbox toolbox;
    loadPluginsFor(std::vector<std::string>(argv + 1, argv + argc), toolbox);
    CommandLine line(toolbox);
    if (const std::optional<int> exitStatus = line.parse(argc, argv)) {
        return *exitStatus;
    }
    line.request.arguments = argv;
    setThreadLimit(line.request.threads);
    tuneAllocatorForOneJob();
    const Status status = catchingOutOfMemory([&] {
        Terminal terminal(line.request.quiet);
        return line.command(line.request, toolbox, terminal);
    });
    return status ? 0 : report(status.error());
}

} // namespace
} // namespace tuff::cli

int main(int argc, char** argv) {
    try {
        return tuff::cli::run(argc, argv);
    } catch (const std::exception& error) {
        return tuff::cli::report({error.what()});
    }
}
