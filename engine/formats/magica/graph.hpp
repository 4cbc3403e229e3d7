#pragma once

#include "engine/formats/magica/magica.hpp"

namespace tuff::magica {

/// A model that is to be written. Its box is at most `largestModel` a side, and holds all its voxels.
struct Piece {
    Volume voxels;
    Box box;
};

/// Gives a scene, which may have layers already, the nodes for a document with one voxel size, no
/// attached children, and poses only where its one clip has keys. Returns the models that they refer to.
Result<std::vector<Piece>> addGraph(Scene& scene, const Document& document, Warnings& warnings,
                                    Progress& progress);

} // namespace tuff::magica
