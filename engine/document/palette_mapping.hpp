#pragma once

#include "engine/core/progress.hpp"
#include "engine/document/document.hpp"

// Moves voxels between palettes. Their colours change only in the lowest bits that tell blocks apart.
namespace tuff {

/// How many of each voxel all layers hold, by its bits.
std::map<std::uint32_t, double> countVoxels(const Document& document);

enum class LockedLayers { Change, Skip };
/// Passes the voxels of every layer through `function`. Returns how many locked layers it would have changed.
Result<int> mapAllVoxels(Document& document, const std::function<Voxel(Voxel)>& function, LockedLayers locked,
                         const Progress& progress);

/// Gives voxels from another palette ids in the document's: an equal entry, a blank slot, or the nearest
/// colour with the same surface. Only a new material takes the place of an unused entry, with a warning if
/// the user made that. With no such entry left, it becomes the nearest surface, also with a warning.
/// Blocks stay the blocks that they are.
Result<Volume> adoptVoxels(Document& document, const Volume& voxels, const std::vector<PaletteEntry>& theirs,
                           const BlockTable& theirBlocks, Warnings& warnings, const Progress& progress);

/// The id that `adoptVoxels` gives to the voxels of one entry.
MaterialId adoptEntry(Document& document, const PaletteEntry& entry, Warnings& warnings);

/// Adopts the voxels of all layers of another document, and returns those layers with the layer ids that they
/// had there.
Result<LayerList> adoptLayers(Document& document, const Document& other, Warnings& warnings,
                              const Progress& progress);

/// The material that a file's reader gives a surface: the default one if it is opaque and matte, and
/// otherwise one of its own, from the end of a palette that nothing uses yet.
class SurfaceEntries {
public:
    /// Once the palette is full, it gives the default material.
    MaterialId materialFor(const PaletteEntry& entry);
    Shared<Palette> finish(Warnings& warnings) const;

private:
    Palette palette_ = Palette::standard();
    std::map<Surface, MaterialId> ids_{{Surface(), palette_.defaultMaterial}};
    std::size_t leftOut_ = 0;
};

/// Passes all voxels through `function`, also those of locked layers. The bases that attachments hold change
/// too, so that hand edits stay the same difference.
Status mapLayers(LayerList& layers, const std::function<Voxel(Voxel)>& function, const Progress& progress);

} // namespace tuff
