#pragma once

#include "engine/sprite/plan.hpp"
#include "ui/editor/mode_panel.hpp"

// A sheet's cells, drawn over its picture. `size` is the picture's, in pixels.
namespace tuff {

/// Outlines the cells, numbers the frames, marks a character's sides, and dims what is left out.
void addSheetOverlay(panel::Picture& picture, glm::ivec2 size, const SpritePlan& plan);

/// The grid that a drag makes, from and to places in pixels. A drag from the top left corner moves the grid,
/// and any other moves the nearest corner of a cell. With no grid yet, it draws the first cell.
SheetGrid draggedGrid(const std::optional<SheetGrid>& grid, glm::ivec2 size, Real2 from, Real2 to);

} // namespace tuff
