#pragma once

#include "ui/viewport/viewport.hpp"

// The commands that need no window.
namespace tuff {

/// Adds all of those below.
void addEditingCommands(Workbench& bench, Viewport& viewport);

void addHistoryCommands(Workbench& bench, Viewport& viewport);
void addToolCommands(Workbench& bench);
void addGuideCommands(Workbench& bench, Viewport& viewport);
void addSelectionCommands(Workbench& bench, Viewport& viewport);
void addModelCommands(Workbench& bench);
void addLayerCommands(Workbench& bench);
void addFrameCommands(Workbench& bench);
void addPaletteCommands(Workbench& bench);
void addViewCommands(Workbench& bench, Viewport& viewport);
void addPlayCommands(Workbench& bench, Viewport& viewport);

Need needsSelection(const Workbench& bench);

/// A command that runs an operation with fixed arguments.
Command runCommand(Workbench& bench, std::string name, std::string title, std::vector<std::string> keys,
                   std::string operation, Values arguments = {}, Needs needs = {});
/// A command that turns a flag on and off.
Command switchCommand(std::string name, std::string title, std::vector<std::string> keys, bool& value);

} // namespace tuff
