#pragma once

#include "app/cli/commands.hpp"

#include <CLI/CLI.hpp>

namespace tuff::cli {

using Command = Status (*)(const Request&, const Toolbox&, Terminal&);

/// Every command and option, bound to a request. A command's options are declared only once parsing meets its
/// name, which keeps the start fast however many operations there are.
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
    /// Null until one that can run is named.
    Command command = nullptr;
    Request request;
    /// What completion offers for an option.
    std::map<const CLI::Option*, std::vector<std::string>> choices;

private:
    class Declarations;
    std::unique_ptr<Declarations> declarations_;
};

} // namespace tuff::cli
