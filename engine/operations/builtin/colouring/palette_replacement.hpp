#pragma once

#include "engine/core/progress.hpp"
#include "engine/document/document.hpp"

// Gives a document another palette, and keeps the materials that are more than a colour.
namespace tuff {

struct MaterialRoles {
    MaterialSet used;
    /// The materials whose names say what they are: liquids in use, and all that a person named. The names of
    /// the standard palette and of numbered ramps only label colours.
    MaterialSet named;
    /// The named materials, and all with a surface other than matte.
    MaterialSet authored;

    static MaterialRoles of(const Document& document);
};

struct NewPaletteEntry {
    PaletteEntry entry;
    /// The old material whose voxels it takes over, or 0.
    MaterialId continues = 0;
};

/// Finds the `authored` entries of `old` among those of a palette file. They keep the names and surfaces that
/// the file lacks.
std::vector<NewPaletteEntry> matchedEntries(std::span<const PaletteEntry> loaded, const Palette& old,
                                            const MaterialSet& authored);

/// Makes `entries` the palette, and leaves the other slots blank. A named material or a surface that is in
/// use always keeps an entry. The `spare` entries are kept while there is room, and the rest are reported.
///
/// No voxel changes its colour, its surface or a name that means something. One whose material no entry
/// continues takes the entry with the nearest colour.
Status installPalette(Document& document, std::vector<NewPaletteEntry> entries, const MaterialRoles& roles,
                      const MaterialSet& spare, Warnings& warnings, const Progress& progress);

} // namespace tuff
