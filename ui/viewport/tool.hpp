#pragma once

#include "tuff/core/registry.hpp"
#include "tuff/operations/operation.hpp"
#include "tuff/viewport/gesture.hpp"
#include "tuff/viewport/icon.hpp"

namespace tuff {

/// A gesture joined to an operation.
struct Tool {
    std::string name;
    std::string title;
    /// What the left button does, for tooltips and the status bar.
    std::string help;
    Icon icon = Icon::None;
    std::string shortcut;
    /// Null for the colour picker, which edits nothing.
    GestureFactory gesture = nullptr;
    std::string operation;
    /// The operation's parameters that the options panel shows.
    std::vector<std::string> options;
};

const Registry<Tool>& builtinTools();

/// What the user has in hand.
struct ToolSettings {
    const Tool* tool = &*builtinTools().begin();
    PaintMode mode = PaintMode::Add;
    MaterialId material = 1;
    Rgb colour = Palette::standard().entries[1].colour;
    Symmetry symmetry;
    /// By tool, the options that were changed.
    std::map<std::string, Values> options;

    /// The arguments of the tool's operation that do not come from a gesture.
    Values arguments(const Operation& operation, PaintMode modeNow) const;
};

} // namespace tuff
