#pragma once

#include "ui/modes/animate/animate_mode.hpp"

#include <functional>
#include <string>
#include <vector>

namespace tuff {

/// Adds commands that need the mode, and a clip on show.
class AnimateCommands {
public:
    using Action = std::function<void(AnimateMode&, const Clip&)>;
    using Test = std::function<bool(AnimateMode&, const Clip&)>;

    explicit AnimateCommands(Editor& owner) : editor(owner) {}

    /// Its name gets "animate." in front. `checked` may be null.
    void add(const std::string& name, std::string title, std::vector<std::string> keys, const Action& action,
             const Preconditions& more = {}, const Test& checked = {}) const;
    Precondition needs(const Test& test, const char* otherwise) const;

    Editor& editor;
};

void addKeyframeCommands(const AnimateCommands& commands);
void addPoseCommands(const AnimateCommands& commands);

} // namespace tuff
