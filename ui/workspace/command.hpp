#pragma once

#include "engine/core/registry.hpp"

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tuff {

/// What must be true for a command to run. Whatever shows the command as disabled also gives the reason.
struct Precondition {
    std::function<bool()> met;
    /// What the user should know or do, as a sentence without its full stop.
    const char* otherwise = "";
};

/// They are tested in order, so each may rely on those before it.
using Preconditions = std::vector<Precondition>;

/// Something that a menu item, a shortcut or a button can ask for.
struct Command {
    /// The name must not change, as users' settings refer to it.
    std::string name;
    std::string title;
    /// Keys such as "Ctrl+Shift+Z". Menus show the first.
    std::vector<std::string> shortcuts;
    std::function<void()> run;
    Preconditions preconditions;
    /// Null unless the command is a switch or one of several choices.
    std::function<bool()> checked;

    /// Empty if the command can run now.
    std::string_view disabledReason() const {
        const auto unmet =
            std::ranges::find_if(preconditions, [](const Precondition& one) { return !one.met(); });
        return unmet == preconditions.end() ? "" : unmet->otherwise;
    }
    bool canRun() const { return disabledReason().empty(); }
};

using Commands = Registry<Command>;

/// A command that turns `value` on and off.
inline Command switchCommand(std::string name, std::string title, std::vector<std::string> keys,
                             bool& value) {
    return {std::move(name),           std::move(title), std::move(keys), [&value] { value = !value; }, {},
            [&value] { return value; }};
}

} // namespace tuff
