#include "app/cli/grammar.hpp"
#include "app/cli/help.hpp"
#include "app/cli/scripts.hpp"
#include "engine/core/parallel.hpp"
#include "engine/core/spelling.hpp"
#include "engine/core/task.hpp"
#include "engine/platform/allocator.hpp"
#include "engine/platform/process.hpp"

namespace tuff::cli {
namespace {

using Words = std::vector<std::string>;

CommandHelp helpOf(const Grammar& grammar) {
    CommandHelp help{grammar.named->get_name(), grammar.named->get_description()};
    for (const CLI::App* outer = grammar.named->get_parent(); outer; outer = outer->get_parent()) {
        help.path = outer->get_name() + " " + help.path;
    }
    for (const CLI::App* inner : grammar.named->get_subcommands({})) {
        help.commands.emplace_back(inner->get_name(), inner->get_description());
    }
    for (const CLI::Option* option : grammar.named->get_options()) {
        const Words& flags = option->get_lnames();
        const auto choices = grammar.choices.find(option);
        // CLI11 adds its checks to the type's name, after a colon.
        const std::string type = option->get_type_name();
        help.options.push_back(
            {.name = flags.empty() ? option->get_name(true) : "--" + flags.front(),
             .opposite = flags.size() > 1 && flags[1].starts_with("no-") ? "--" + flags[1] : "",
             .takes = flags.empty() || option->get_items_expected_max() == 0
                          ? ""
                          : type.substr(0, type.starts_with('<') ? type.size() : type.find(':')),
             .help = option->get_description(),
             .group = option->get_group(),
             .choices = choices == grammar.choices.end() ? Words() : choices->second,
             .required = option->get_required(),
             .given = option->count() > 0});
    }
    return help;
}

enum class Asked { Work, Help, Version };

Result<Asked> parse(Grammar& grammar, const Words& words) {
    // CLI11 would hand what follows "--" to the program rather than to the command.
    const auto dashes = std::ranges::find(words, "--");
    const bool forScript = dashes != words.end() && std::find(words.begin(), dashes, "run") != dashes;
    try {
        grammar.program.parse(Words(std::reverse_iterator(forScript ? dashes : words.end()), words.rend()));
    } catch (const CLI::CallForVersion&) {
        return Asked::Version;
    } catch (const CLI::Success&) {
        return Asked::Help;
    } catch (const CLI::ParseError& error) {
        return failUsage("{}", error.what());
    }
    if (forScript && grammar.scriptArguments) {
        grammar.scriptArguments->insert(grammar.scriptArguments->end(), dashes + 1, words.end());
    }
    return Asked::Work;
}

/// An unknown word explains more than what CLI11 then makes of the rest.
Error wrongUsage(const Grammar& grammar, const Result<Asked>& parsed) {
    const CommandHelp help = helpOf(grammar);
    const Words unknown = grammar.program.remaining(true);
    const auto flag = std::ranges::find_if(
        unknown, [](const std::string& word) { return word.size() > 2 && word.starts_with("--"); });
    std::string problem = parsed ? "" : parsed.error().text();
    std::string typed;
    if (!grammar.command && unknown.empty()) {
        problem = fmt::format("name the {} to run", help.innerKind());
    } else if (!grammar.command && flag != unknown.begin()) {
        typed = unknown.front();
        problem = fmt::format("there is no {} \"{}\"", help.innerKind(), typed);
    } else if (flag != unknown.end()) {
        typed = flag->substr(0, flag->find('='));
        problem = fmt::format("there is no option {}", typed);
    }
    const std::optional<std::string> meant = typed.empty() ? std::nullopt : nearestName(typed, help.words());
    return (meant ? failUsage("{}; did you mean {}?", problem, *meant)
                  : failUsage("{}; see {} --help", problem, help.path))
        .value();
}

int print(const std::string& text) {
    const Status printed = Terminal(true).printResult(text);
    return printed ? 0 : report(printed.error());
}

int run(const Words& words) {
    Toolbox toolbox;
    loadPluginsFor(words, toolbox);
    const Describe describe = [&](const Words& some) {
        Grammar own(toolbox, some);
        std::ignore = parse(own, some);
        return helpOf(own);
    };
    if (!words.empty() && words.front() == "--complete") {
        return print(completions({words.begin() + 1, words.end()}, describe));
    }
    if (words == Words{"--man-page"}) {
        return print(manPage(describe));
    }

    Grammar grammar(toolbox, words);
    const Result<Asked> asked = parse(grammar, words);
    if (asked && *asked != Asked::Work) {
        return print(*asked == Asked::Help ? helpText(helpOf(grammar)) : grammar.program.version() + "\n");
    }
    if (!asked || !grammar.command) {
        return report(wrongUsage(grammar, asked));
    }
    setThreadLimit(grammar.threads);
    tuneAllocatorForOneJob();
    const Status status = catchingExceptions([&] {
        Terminal terminal(grammar.quiet);
        return grammar.command(terminal);
    });
    return status ? 0 : report(status.error());
}

} // namespace
} // namespace tuff::cli

int main(int argc, char** argv) {
    try {
        return tuff::cli::run(tuff::programArguments(argc, argv));
    } catch (const std::exception& error) {
        return tuff::cli::report({error.what()});
    }
}
