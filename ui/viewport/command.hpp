#pragma once

#include "engine/core/registry.hpp"

#include <functional>

namespace tuff {

/// A condition for a command. Whatever shows the command as disabled also says why.
struct Need {
    std::function<bool()> met;
    /// What the user should know or do, as a sentence without its full stop.
    const char* otherwise = "";
};
/// Each may rely on those before it.
using Needs = std::vector<Need>;

/// Something that a menu item, a shortcut or a button can ask for.
struct Command {
    /// Stable: settings refer to it.
    std::string name;
    std::string title;
    /// Such as "Ctrl+Shift+Z". The first is the one that is shown.
    std::vector<std::string> shortcuts;
    std::function<void()> run;
    Needs needs;
    /// Null unless it is a switch or one of several choices.
    std::function<bool()> checked;

    /// Why it cannot run now. Empty if it can.
    std::string_view obstacle() const {
        const auto unmet = std::ranges::find_if(needs, [](const Need& need) { return !need.met(); });
        return unmet == needs.end() ? "" : unmet->otherwise;
    }
    bool canRun() const { return obstacle().empty(); }
};

using Commands = Registry<Command>;

} // namespace tuff
