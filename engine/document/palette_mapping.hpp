#pragma once

#include "tuff/core/progress.hpp"
#include "tuff/document/document.hpp"

// Moves voxels between palettes. Their colours never change.
namespace tuff {

/// How many of each voxel all layers hold, by its bits.
std::map<std::uint32_t, double> countVoxels(const Document& document);

enum class LockedLayers { Change, Skip };
/// Passes the voxels of every layer through `function`. Returns how many locked layers it would have changed.
Result<int> mapAllVoxels(Document& document, const std::function<Voxel(Voxel)>& function, LockedLayers locked,
                         const Progress& progress);

/// Gives voxels from another palette ids in the document's: an equal entry, or else an unused id, which
/// takes over the entry, or else, with a warning, the entry with the nearest surface.
Result<Volume> adoptVoxels(Document& document, const Volume& voxels, const std::vector<PaletteEntry>& theirs,
                           Warnings& warnings, const Progress& progress);

/// Makes `entries` the palette, and leaves the other slots blank. Each voxel gets the entry with its
/// surface and the nearest colour; a surface that would be lost keeps its old entry.
Status replacePalette(Document& document, std::vector<PaletteEntry> entries, Warnings& warnings,
                      const Progress& progress);

} // namespace tuff
