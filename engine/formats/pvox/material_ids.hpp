#pragma once

#include "engine/core/progress.hpp"
#include "engine/document/palette.hpp"
#include "engine/parameters/parameter.hpp"
#include "engine/volume/volume.hpp"

#include <functional>

// For files that store an id for each voxel, and no colour.
namespace tuff::pvox {

/// Auto keeps the material of a voxel that has the file's colour for that id, or that was drawn with a named
/// entry of the document. Any other voxel takes the nearest colour.
enum class IdSource { Auto, Material, Colour };

/// Describes the option that chooses an IdSource.
Parameter idSourceParameter();

struct IdRule {
    IdSource source = IdSource::Auto;
    /// What the ids mean in the file.
    Palette stored;
    /// Whether a voxel of one material may take another id. It may always keep its own.
    std::function<bool(MaterialId from, MaterialId to)> mayBecome = [](MaterialId, MaterialId) {
        return true;
    };
};

/// The voxels of a document with the palette `own`, as they will be read back. Warns of colours that change.
Result<Volume> withStoredIds(const Volume& volume, const Palette& own, const IdRule& rule, Warnings& warnings,
                             const Progress& progress);

} // namespace tuff::pvox
