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
void addFrameCommands(Editor& editor);
void addPaletteCommands(Editor& editor);
void addViewCommands(Editor& editor);
void addPlayCommands(Editor& editor);

/// Some voxels of the active layer are selected.
Precondition selectionInLayer(const Editor& editor);

/// A command that runs an operation with fixed arguments.
Command runCommand(Editor& editor, std::string name, std::string title, std::vector<std::string> keys,
                   std::string operation, Values arguments = {}, Preconditions preconditions = {});
/// A command that takes a tool in hand, once any modal mode is over. The tool must outlive it.
Command toolCommand(Editor& editor, std::string name, std::string title, const Tool& tool);

} // namespace tuff
