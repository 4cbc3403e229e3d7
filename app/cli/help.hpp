#pragma once

#include <functional>
#include <string>
#include <vector>

// What tuff-cli says about itself: --help, its man page, and completion.
namespace tuff::cli {

struct OptionHelp {
    /// "--mode" or "OUT".
    std::string name;
    /// "--no-visible" for "--visible", or empty.
    std::string opposite;
    /// Empty for a switch, and for an argument without a flag.
    std::string takes;
    std::string help;
    /// Empty for one that is not shown.
    std::string group;
    std::vector<std::string> choices;
    bool required = false;
    bool given = false;

    bool isFlag() const { return name.starts_with('-'); }
};

struct CommandHelp {
    /// "tuff-cli apply box".
    std::string path;
    std::string summary;
    std::vector<OptionHelp> options;
    /// Those inside it: a name and a summary for each.
    std::vector<std::pair<std::string, std::string>> commands;

    /// "command" or "operation".
    const char* innerKind() const { return path.ends_with("apply") ? "operation" : "command"; }
    /// Its commands' names, and its flags.
    std::vector<std::string> words() const;
};

/// The headings of the options that commands share. They follow a command's own, in this order.
inline constexpr const char* fileGroup = "Options for files";
inline constexpr const char* commonGroup = "Options";

/// The heading of a format's options ends with extensions in brackets.
inline bool isOfFormat(const std::string& group) {
    return group.ends_with(')');
}

/// The help of the innermost command among some arguments.
using Describe = std::function<CommandHelp(const std::vector<std::string>&)>;

std::string helpText(const CommandHelp& command);
std::string manPage(const Describe& describe);
/// What the last of the arguments may become, a line for each. Nothing where a file's name is wanted.
std::string completions(std::vector<std::string> words, const Describe& describe);

} // namespace tuff::cli
