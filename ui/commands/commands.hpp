#pragma once

#include "ui/editor/editor.hpp"

#include <string>
#include <vector>

// The commands that need no window, and belong to no one mode.

namespace tuff {

/// Adds all of those below.
void addEditingCommands(Editor& editor);

void addHistoryCommands(Editor& editor);
void addToolCommands(Editor& editor);
void addGuideCommands(Editor& editor);
void addSelectionCommands(Editor& editor);
void addModelCommands(Editor& editor);
void addLayerCommands(Editor& editor);
void addObjectCommands(Editor& editor);
void addFrameCommands(Editor& editor);
void addPaletteCommands(Editor& editor);
void addViewCommands(Editor& editor);
void addPlayCommands(Editor& editor);

/// Some voxels of the active layer are selected.
Precondition selectionInLayer(const Editor& editor);

/// Whether the tool in hand works on layers as wholes.
bool placesObjects(const Editor& editor);
/// The command, but with such a tool in hand it calls `run`, whatever its preconditions.
Command orWithObjects(Editor& editor, Command command, const std::function<void()>& run);
/// Runs an operation on the chosen layers, or says that there are none.
void runOnObjects(Editor& editor, const char* operation, Values arguments = {});

/// A command that runs an operation with fixed arguments.
Command runCommand(Editor& editor, std::string name, std::string title, std::vector<std::string> keys,
                   std::string operation, Values arguments = {}, Preconditions preconditions = {});
/// A command that takes a tool in hand, once any modal mode is over. The tool must outlive it.
Command toolCommand(Editor& editor, std::string name, std::string title, const Tool& tool);

} // namespace tuff
