#pragma once

#include "engine/sprite/sheets/sheet_cutting.hpp"

#include <optional>

// Finds the grid of a sheet from its pixels. A grid has at least two cells that are drawn in.
namespace tuff {

/// A grid whose lines pass between the drawings, and at whose step the picture repeats. The drawings may
/// touch with their outlines.
std::optional<SheetGrid> findGridOfSprites(const Cutout& sheet);

/// The square cells of a strip that repeats at its width, although they are filled to their edges.
std::optional<SheetGrid> findGridOfStrip(const Cutout& sheet);

/// A grid of squares that are drawn to their edges, with thin lines of one colour, or of air, between them.
std::optional<SheetGrid> findRuledGrid(const Cutout& sheet);

/// A grid of squares on whose lines the colours break far more often than elsewhere. `enlargement` is the
/// size of the art's own pixels.
std::optional<SheetGrid> findGridOfTiles(const Cutout& sheet, int enlargement);

} // namespace tuff
