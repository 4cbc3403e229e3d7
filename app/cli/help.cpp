#include "app/cli/help.hpp"

#include "engine/core/spelling.hpp"
#include "engine/core/text.hpp"
#include "engine/core/version.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace tuff::cli {
namespace {

constexpr std::string_view exitStatus = "0 done, 1 bad input or failed write, 2 wrong usage";

struct Section {
    std::string title;
    std::vector<std::pair<std::string, std::string>> entries;
};

/// Most commands take the options of every format, which would bury their own.
bool leftToConvert(const CommandHelp& command, const OptionHelp& option) {
    return isOfFormat(option.group) && command.path != "tuff-cli convert";
}

std::string usageOf(const CommandHelp& command) {
    std::string usage = command.path;
    if (!command.commands.empty()) {
        return usage +
               (command.path.ends_with("apply") ? " OPERATION IN OUT [options]" : " COMMAND [options]");
    }
    for (const OptionHelp& option : command.options) {
        if (!option.isFlag()) {
            usage += fmt::format(fmt::runtime(option.required ? " {}" : " [{}]"), option.name);
        }
    }
    return usage + " [options]";
}

std::string termOf(const OptionHelp& option) {
    return option.name + (option.opposite.empty() ? "" : ", " + option.opposite) +
           (option.takes.empty() ? "" : " " + option.takes);
}

std::vector<Section> sectionsOf(const CommandHelp& command) {
    std::vector<Section> sections{{capitalised(command.innerKind()) + "s", command.commands},
                                  {"Arguments", {}}};
    for (const OptionHelp& option : command.options) {
        if (option.group.empty() || leftToConvert(command, option)) {
            continue;
        }
        const std::string title = option.isFlag() ? option.group : "Arguments";
        auto section = std::ranges::find(sections, title, &Section::title);
        if (section == sections.end()) {
            section = sections.insert(section, {title, {}});
        }
        section->entries.emplace_back(termOf(option), option.help);
    }
    std::ranges::stable_sort(sections, {}, [](const Section& section) {
        return std::tuple(isOfFormat(section.title), section.title == commonGroup,
                          section.title == fileGroup);
    });
    std::erase_if(sections, [](const Section& section) { return section.entries.empty(); });
    return sections;
}

std::string remarkOn(const CommandHelp& command) {
    if (!command.commands.empty()) {
        return fmt::format("Each {} has its own --help.", command.innerKind());
    }
    const auto left = [&](const OptionHelp& option) { return leftToConvert(command, option); };
    return std::ranges::any_of(command.options, left)
               ? "It also takes the options of its files' formats, which `tuff-cli convert --help` lists."
               : "";
}

/// A term, and its meaning in a column of its own.
std::string entryText(const std::string& term, const std::string& meaning) {
    constexpr std::size_t column = 30;
    constexpr std::size_t width = 100;
    std::string text;
    std::string line = "  " + term;
    const auto endLine = [&] { text += std::exchange(line, "") + "\n"; };
    if (line.size() + 2 > column) {
        endLine();
    }
    for (const std::string_view word : splitText(meaning, " ")) {
        if (line.size() > column && line.size() + 1 + word.size() > width) {
            endLine();
        }
        line.resize(std::max(column, line.size() + 1), ' ');
        line += word;
    }
    endLine();
    return text;
}

/// One line of text, safe from being read as a request.
std::string roff(std::string_view text) {
    std::string escaped = "\\&";
    for (const char character : text) {
        escaped += character == '-' ? "\\" : "";
        escaped += character == '\\' ? std::string("\\e") : std::string(1, character);
    }
    return escaped + "\n";
}

std::string manEntries(const Section& section) {
    std::string text;
    for (const auto& [term, meaning] : section.entries) {
        text += fmt::format(".TP\n.B\n{}{}", roff(term), roff(meaning));
    }
    return text;
}

std::string manSection(const CommandHelp& command) {
    std::string text = fmt::format(".SS\n{}{}", roff(usageOf(command)), roff(command.summary + "."));
    for (Section& section : sectionsOf(command)) {
        std::erase_if(section.entries, [](const auto& entry) {
            return entry.first == "--help" || entry.first == "--quiet" || entry.first == "--threads N";
        });
        text += section.title.starts_with("Options for") ? ".PP\n" + roff(section.title + ":") : "";
        text += manEntries(section);
    }
    const std::string remark = remarkOn(command);
    return remark.empty() ? text : text + ".PP\n" + roff(remark);
}

std::vector<std::string> candidatesAfter(const std::vector<std::string>& words, const std::string& typed,
                                         const CommandHelp& command) {
    const auto before =
        findInEitherSpelling(command.options, words.empty() ? "" : words.back(), &OptionHelp::name);
    if (before != command.options.end() && !before->takes.empty()) {
        return before->choices;
    }
    if (typed.starts_with('-') || !command.commands.empty()) {
        std::vector<std::string> own = command.words();
        std::erase_if(
            own, [&](const std::string& word) { return word.starts_with('-') != typed.starts_with('-'); });
        return own;
    }
    const auto next = std::ranges::find_if(
        command.options, [](const OptionHelp& option) { return !option.isFlag() && !option.given; });
    return next == command.options.end() ? std::vector<std::string>() : next->choices;
}

} // namespace

std::vector<std::string> CommandHelp::words() const {
    std::vector<std::string> all;
    all.reserve(commands.size() + options.size());
    for (const auto& command : commands) {
        all.push_back(command.first);
    }
    for (const OptionHelp& option : options) {
        if (option.isFlag() && !option.group.empty()) {
            all.push_back(option.name);
        }
        if (!option.opposite.empty() && !option.group.empty()) {
            all.push_back(option.opposite);
        }
    }
    return all;
}

std::string helpText(const CommandHelp& command) {
    std::string text = fmt::format("Usage: {}\n\n{}{}\n", usageOf(command), command.summary,
                                   command.summary.ends_with('.') ? "" : ".");
    for (const Section& section : sectionsOf(command)) {
        text += fmt::format("\n{}:\n", section.title);
        for (const auto& [term, meaning] : section.entries) {
            text += entryText(term, meaning);
        }
    }
    const std::string remark = remarkOn(command);
    return fmt::format("{}\n{}{}Exit status: {}.\n", text, remark, remark.empty() ? "" : "\n", exitStatus);
}

std::string manPage(const Describe& describe) {
    const CommandHelp program = describe({});
    std::string text = fmt::format(
        ".TH TUFF\\-CLI 1 \"\" \"Tuff {}\"\n.nh\n.ad l\n.SH NAME\ntuff\\-cli \\- convert, generate and "
        "export voxel "
        "models\n.SH SYNOPSIS\n{}.SH DESCRIPTION\n{}{}.SH COMMANDS\n",
        version(), roff(usageOf(program)),
        roff("It does the work of the Tuff editor in scripts and asset builds, and needs no display. Results "
             "go to "
             "standard output, and warnings and errors to standard error. Every command takes these options, "
             "apart from the first:"),
        manEntries(sectionsOf(program).back()));
    for (const auto& command : program.commands) {
        text += manSection(describe({command.first}));
    }
    return text +
           fmt::format(
               ".SH EXIT STATUS\n{}.\n.SH SEE ALSO\n.BR tuff (1),\nwhose Help menu opens the manual.\n",
               exitStatus);
}

std::string completions(std::vector<std::string> words, const Describe& describe) {
    std::string typed;
    if (!words.empty()) {
        // Bash makes three words of "--mode=add".
        typed = words.back() == "=" ? "" : words.back();
        words.pop_back();
        std::erase(words, "=");
    }
    std::vector<std::string> candidates = candidatesAfter(words, typed, describe(words));
    std::erase_if(candidates, [&](const std::string& word) { return !word.starts_with(typed); });
    std::ranges::sort(candidates);
    candidates.erase(std::ranges::unique(candidates).begin(), candidates.end());
    return candidates.empty() ? "" : joinText(candidates, "\n") + "\n";
}

} // namespace tuff::cli
