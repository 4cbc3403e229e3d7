#pragma once

#include "app/cli/commands.hpp"

#include <CLI/CLI.hpp>

namespace tuff::cli {

/// Every command and option, bound to the struct of the command that is named. A command's options are
/// declared only once parsing meets its name, which keeps the start fast however many operations there are.
class Grammar {
public:
    /// `words` are those that will be parsed.
    Grammar(const Toolbox& toolbox, const std::vector<std::string>& words);
    Grammar(const Grammar&) = delete;
    Grammar& operator=(const Grammar&) = delete;
    ~Grammar();

    CLI::App program{"Tuff's voxel tools for the command line", "tuff-cli"};
    /// The innermost command that has been named.
    const CLI::App* named = &program;
    /// Runs that command with its options. Null until one that can run is named.
    std::function<Status(Terminal&)> command;
    /// Takes the words after "--". Null unless the command hands them to a script.
    std::vector<std::string>* scriptArguments = nullptr;
    /// These two are options of every command.
    int threads = 0;
    bool quiet = false;
    /// What completion offers for an option.
    std::map<const CLI::Option*, std::vector<std::string>> choices;

private:
    class Declarations;
    std::unique_ptr<Declarations> declarations_;
};

} // namespace tuff::cli
