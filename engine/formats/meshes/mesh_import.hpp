#pragma once

#include "engine/formats/meshes/mesh_readers.hpp"

// These complete a format with a reader that voxelizes its meshes, and with that reader's options.
namespace tuff {

Format withMeshReader(Format format, UpAxis usualUp, Result<TriangleMesh> (*read)(const ReadContext&));
/// This overload is for a format that does not state the colour space of its materials.
Format withMeshReader(Format format, UpAxis usualUp,
                      Result<TriangleMesh> (*read)(const ReadContext&, ColourSpace));

} // namespace tuff
