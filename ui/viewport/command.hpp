#pragma once

#include "tuff/core/registry.hpp"

#include <functional>

namespace tuff {

/// Something that a menu item, a shortcut or a button can ask for.
struct Command {
    /// Stable: settings refer to it.
    std::string name;
    std::string title;
    /// Such as "Ctrl+Shift+Z". The first is the one that is shown.
    std::vector<std::string> shortcuts;
    std::function<void()> run;
    /// Null if it can always run.
    std::function<bool()> enabled;
    /// Null unless it is a switch or one of several choices.
    std::function<bool()> checked;

    bool canRun() const { return !enabled || enabled(); }
};

using Commands = Registry<Command>;

} // namespace tuff
