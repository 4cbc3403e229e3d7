#pragma once

#include "engine/mesh/flat/face_plane.hpp"
#include "engine/mesh/volume_mesher.hpp"

namespace tuff {

/// One bit for each Face.
using FaceSet = std::bitset<faceCount>;

/// The faces of one plane that point one way. Each run lies within one chunk.
struct PlaneRuns {
    Face face = Face::NegativeX;
    int layer = 0;
    std::vector<FaceRun> runs;

    /// Gives up the runs, sorted.
    std::vector<FaceRun> takeSorted();
};

/// A volume's faces, cut into slabs one chunk thick, which threads can take apart plane by plane.
class FaceSlabs {
public:
    static Result<FaceSlabs> of(const Volume& volume, const MeshOptions& options, Progress& progress);

    /// Slabs are in the order of their axes, and then of their positions.
    std::size_t count() const { return slabs_.size(); }
    int axisOf(std::size_t slab) const { return slabs_[slab].axis; }
    /// The planes that have faces, in the order of their positions.
    std::vector<PlaneRuns> planesOf(std::size_t slab) const;

private:
    struct Slab {
        int axis = 0;
        std::vector<std::size_t> chunks;
    };

    std::vector<ChunkMesh> chunks_;
    std::vector<Slab> slabs_;
};

} // namespace tuff
