#pragma once

#include "engine/mesh/mesher.hpp"

namespace tuff {

/// The plain reference: one quad for each exposed face.
template <MeshableVoxel V>
class CubicMesher {
public:
    explicit CubicMesher(const MeshOptions& options = {}) : options_(options) {}

    MeshBuffer mesh(const PaddedChunk<V>& chunk, Lod lod = {}) const {
        return toMeshBuffer(quads(chunk), lod);
    }

    std::vector<Quad<V>> quads(const PaddedChunk<V>& chunk) const {
        std::vector<Quad<V>> result;
        for (int index = 0; index < chunkCells; ++index) {
            for (int face = 0; face < faceCount && chunk[cellOfIndex(index)].solid(); ++face) {
                addIfExposed(chunk, index, static_cast<Face>(face), result);
            }
        }
        return result;
    }

private:
    void addIfExposed(const PaddedChunk<V>& chunk, int index, Face face, std::vector<Quad<V>>& out) const {
        const V& voxel = chunk[cellOfIndex(index)];
        const FaceFrame frame = frameOf(face);
        const auto inFront = [&](int du, int dv) {
            const Int3 cell =
                cellOfIndex(index) + frame.normal() + unitStep(frame.u) * du + unitStep(frame.v) * dv;
            return options_.inSurface(chunk[cell], options_.surfaceOf(voxel));
        };
        if (!inFront(0, 0)) {
            out.push_back(
                {QuadShape(index, face, 1, 1, options_.occlusion ? faceOcclusion(inFront) : unoccluded),
                 voxel});
        }
    }

    MeshOptions options_;
};

} // namespace tuff
