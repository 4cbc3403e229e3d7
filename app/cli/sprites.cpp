#include "app/cli/sprites.hpp"

#include "app/cli/folders.hpp"
#include "engine/document/layer_tree.hpp"
#include "engine/formats/save.hpp"
#include "engine/image/decoder_module.hpp"
#include "engine/parameters/forms.hpp"
#include "engine/sprite/hints/hint_file.hpp"
#include "engine/sprite/links/link.hpp"
#include "engine/sprite/proposals.hpp"

namespace tuff::cli {
namespace {

Path hintFileOf(const std::string& named, const Toolbox& toolbox) {
    return named.empty() ? toolbox.hintFile : Path(named);
}

/// A file that was named must be there.
Result<HintRules> ownRules(const std::string& named, const Toolbox& toolbox) {
    TUFF_CHECK(named.empty() ? Bytes() : readFile(named));
    return loadHintRules(hintFileOf(named, toolbox));
}

/// Adds the pictures that the flags name, which also say what kind of import it is.
Status takeFurtherPictures(const SpriteFiles& further, SpriteFiles& files, Values& arguments) {
    for (const auto& [role, path] : further) {
        files[role] = path;
        if (const char* kind = kindAskedBy(role);
            kind && arguments.emplace("as", std::string(kind)).first->second != Value(std::string(kind))) {
            return failUsage("{} goes only with --as {}", flagOf(pictureRoleNames[static_cast<int>(role)]),
                             kind);
        }
    }
    return {};
}

/// Such as "--as tiles --cell 16x16".
std::string flagsFor(const Values& values) {
    std::vector<std::string> flags;
    for (const auto& [name, value] : values) {
        flags.push_back(value == Value(true) ? flagOf(name) : flagOf(name) + " " + formatValue(value));
    }
    return joinText(flags, " ");
}

/// What the user typed to no effect, and what the picture seems to want.
Warnings remarksOn(const ApplyCommand& command, const SpriteSources& sources, const SettledSprite& sprite) {
    std::vector<std::string> idle;
    std::ranges::copy_if(optionsWithoutEffect(sources, sprite.values), std::back_inserter(idle),
                         [&](const std::string& option) { return command.arguments.contains(option); });
    for (const auto& [role, path] : command.sprite.pictures) {
        if (!sprite.sources.contains(role)) {
            idle.emplace_back(pictureRoleNames[static_cast<int>(role)]);
        }
    }
    Warnings remarks;
    for (const std::string& option : idle) {
        remarks.push_back(
            fmt::format("{} has no effect with this picture and these options", flagOf(option)));
    }
    for (const SpriteOffer& offer : offersFor(sprite.sources, sprite.options)) {
        remarks.push_back(fmt::format("{}; if so, add {}", offer.finding, flagsFor(offer.values)));
    }
    return remarks;
}

/// What was decided for the user, a line for each.
std::string decisionsOn(const std::string& name, const Values& typed, const SettledSprite& sprite,
                        const Outcome& outcome) {
    std::vector<std::string> lines(sprite.choice.empty() ? 0 : 1, sprite.choice);
    if (const auto atlas = sprite.sources.find(PictureRole::Atlas); atlas != sprite.sources.end()) {
        lines.push_back(fmt::format("cut as {} says", cleanText(utf8Of(atlas->second->path.filename()))));
    } else if ((isChosen(typed, "cell", "auto") || sprite.options.as == SpriteOptions::Kind::Tiles) &&
               !sprite.options.cell && !sprite.options.gaps) {
        lines.emplace_back("found no grid, so it is one picture");
    }
    const Layer* layer = outcome.document.find(linkedLayerAround(outcome.document, outcome.layer));
    const Values stored = layer ? SpriteLink::of(*layer).value_or(SpriteLink()).options : Values();
    for (const char* option : {"cell", "margin", "spacing", "views_in", "views", "clips"}) {
        if (stored.contains(option) && (!typed.contains(option) || typed.at(option) != stored.at(option))) {
            lines.push_back(fmt::format("guessed {} \"{}\"", flagOf(option), formatValue(stored.at(option))));
        }
    }
    std::string text;
    for (const std::string& line : lines) {
        text += fmt::format("{}: {}\n", cleanText(name), line);
    }
    return text;
}

Result<Document> runWithPictures(const ApplyCommand& command, const Toolbox& toolbox, Terminal& terminal,
                                 const Document& document, OperationCall call, SpriteFiles files) {
    const std::string name = utf8Of(files[PictureRole::Main]);
    TUFF_CHECK(takeFurtherPictures(command.sprite.pictures, files, call.arguments));
    TUFF_TRY(sources, loadSources(files, decodeWithModule, Terminal::progress()));
    const auto namedAsTyped = [&](Error error) {
        error.file = error.file == sources.at(PictureRole::Main)->path ? name : error.file;
        return error;
    };
    TUFF_TRY(rules,
             leavesShapeOpen(call.arguments) ? ownRules(command.sprite.hintFile, toolbox) : HintRules());
    TUFF_TRY(sprite, settleSprite(sources, call.arguments, rules).map_error(namedAsTyped));
    terminal.warn(name, remarksOn(command, sources, sprite));
    const Values typed = std::exchange(call.arguments, sprite.values);
    call.input = Shared(OperationInput{.pictures = sprite.sources});
    TUFF_TRY(outcome,
             runOperation(toolbox.operations, call, document, Terminal::progress()).map_error(namedAsTyped));
    TUFF_CHECK(inFile(name, reportLosses(command.conversion.files, terminal, outcome.warnings)));
    terminal.note(name, outcome.notes);
    TUFF_CHECK(terminal.quiet() ? Status() : terminal.printLine(decisionsOn(name, typed, sprite, outcome)));
    return outcome.document;
}

Status convertPicture(const SpriteCommand& command, const Toolbox& toolbox, Terminal& terminal) {
    const ApplyCommand importing{.conversion = {command.files},
                                 .operation = toolbox.operations.find("import-sprite"),
                                 .arguments = command.arguments,
                                 .source = command.files.input,
                                 .sprite = command.sprite};
    TUFF_TRY(writer, writerFor(command.files, toolbox, Document()));
    TUFF_TRY(arguments, parseOptions(importing.operation->parameters, command.arguments, "sprite"));
    TUFF_TRY(document, applyPictures(importing, toolbox, terminal, Document(), arguments));
    return saveOutput(importing.allFiles(), terminal, document, writer);
}

Status convertFolder(SpriteCommand command, const Toolbox& toolbox, Terminal& terminal) {
    Files& files = command.files;
    const Path from = files.input;
    files.to = files.to.empty() ? std::string(nativeFormat) : files.to;
    TUFF_TRY(format, formatForFolder(files, toolbox));
    TUFF_TRY(pairs, pairFiles(from, files.output, format->extension, isPictureFile));
    if (pairs.empty()) {
        return inFile<void>(utf8Of(from), fail("the folder has no pictures"));
    }
    std::size_t failures = 0;
    for (const auto& [input, output] : pairs) {
        files.input = utf8Of(input);
        files.output = utf8Of(output);
        makeFolders(output.parent_path());
        TUFF_TRY(converted, goOnAfter(convertPicture(command, toolbox, terminal), terminal));
        failures += converted ? 0 : 1;
    }
    return failures == 0 ? Status()
                         : inFile<void>(utf8Of(from), fail("{} of {} could not be converted", failures,
                                                           countOf(pairs.size(), "picture")));
}

} // namespace

Result<Document> applyPictures(const ApplyCommand& command, const Toolbox& toolbox, Terminal& terminal,
                               Document document, const Values& arguments) {
    const std::string& name = command.operation->name;
    if (command.operation->input == OperationInput::Kind::Pictures) {
        return runWithPictures(command, toolbox, terminal, document, {name, {}, arguments},
                               withAtlasBeside({{PictureRole::Main, command.source}}));
    }
    TUFF_TRY(named, command.layersIn(document));
    std::vector<LayerId> layers = named.empty() ? linkedLayers(document) : std::vector<LayerId>();
    for (const LayerId id : named) {
        if (const LayerId linked = linkedLayerAround(document, id); std::ranges::count(layers, linked) == 0) {
            layers.push_back(linked);
        }
    }
    if (layers.empty() || std::ranges::count(layers, LayerId::None) > 0) {
        return fail("{} linked to a picture", named.empty() ? "no layer is" : "that layer is not");
    }
    for (const LayerId layer : layers) {
        SpriteLink link = SpriteLink::of(*document.find(layer)).value_or(SpriteLink());
        OperationCall call{name, {layer}, arguments};
        call.arguments.merge(link.options);
        if (!command.source.empty()) {
            link.files[PictureRole::Main] = command.source;
            // An atlas belongs to one picture.
            link.files = link.files.erase(PictureRole::Atlas) > 0 ? withAtlasBeside(link.files) : link.files;
        }
        TUFF_TRY(rebuilt, runWithPictures(command, toolbox, terminal, document, call, link.files));
        document = rebuilt;
    }
    return document;
}

Status runSprite(const SpriteCommand& command, const Toolbox& toolbox, Terminal& terminal) {
    if (isFolder(command.files.input)) {
        return convertFolder(command, toolbox, terminal);
    }
    return convertPicture(command, toolbox, terminal);
}

Status runHints(const HintsCommand& command, const Toolbox& toolbox, Terminal& terminal) {
    const Path file = hintFileOf(command.hintFile, toolbox);
    TUFF_TRY(rules, command.clear ? HintRules() : loadHintRules(file));
    TUFF_CHECK(command.clear || !command.added.empty() ? HintRules() : ownRules(command.hintFile, toolbox));
    for (const std::string& word : command.removed) {
        if (std::erase_if(rules, [&](const HintRule& rule) { return rule.word == asciiLower(word); }) == 0) {
            return inFile<void>(utf8Of(file), fail("there is no rule for \"{}\"", cleanText(word)));
        }
    }
    for (const std::string& text : command.added) {
        const std::size_t sign = text.find('=');
        TUFF_TRY(rule, sign != std::string::npos
                           ? HintRule::make(text.substr(0, sign), text.substr(sign + 1))
                           : failUsage("--add takes WORD=HINT, such as crate=tall or gem=flat,depth=2"));
        addRule(rules, rule);
    }
    if (command.clear || !command.removed.empty() || !command.added.empty()) {
        return saveHintRules(rules, file);
    }
    return terminal.printResult(fmt::format("# Yours, in {}\n{}\n# Built in\n{}", cleanText(utf8Of(file)),
                                            formatHintRules(rules), formatHintRules(builtinHintRules())));
}

} // namespace tuff::cli
