#pragma once

#include "tuff/mesh/flat/face_plane.hpp"
#include "tuff/mesh/volume_mesher.hpp"

#include <functional>

namespace tuff {

/// One bit for each Face.
using FaceSet = std::bitset<faceCount>;

/// A volume's faces, cut into slabs one chunk thick, which threads can take apart plane by plane.
class FaceSlabs {
public:
    /// The runs are sorted, and each lies within one chunk.
    using Visit = std::function<void(Face face, int layer, std::vector<FaceRun>& runs)>;

    static Result<FaceSlabs> of(const Volume& volume, const MeshOptions& options, Progress& progress);

    /// Slabs are in the order of their axes, and then of their positions.
    std::size_t count() const { return slabs_.size(); }
    int axisOf(std::size_t slab) const { return slabs_[slab].axis; }
    /// Visits the planes that have faces, in the order of their positions.
    void forEachPlane(std::size_t slab, const Visit& visit) const;

private:
    struct Slab {
        int axis = 0;
        std::vector<std::size_t> chunks;
    };

    std::vector<ChunkMesh> chunks_;
    std::vector<Slab> slabs_;
};

} // namespace tuff
