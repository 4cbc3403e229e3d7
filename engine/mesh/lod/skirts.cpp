#include "engine/mesh/lod/skirts.hpp"

namespace tuff {
namespace {

bool isOpaque(Voxel voxel, const MeshOptions& options) {
    return options.inSurface(voxel, opaqueSurface);
}

bool isAllOpaque(const Node& node, int level, const MeshOptions& options) {
    if (node.isUniform()) {
        return isOpaque(node.value(), options);
    }
    if (level < 12 && node.solidCount(level) >> 3 * (level + 4) == 0) {
        return false;
    }
    if (level < 12 && options.transparent.none()) {
        return true;
    }
    for (int i = 0; i < 8 && node.isBranch(); ++i) {
        if (!isAllOpaque(node.child(i), level - 1, options)) {
            return false;
        }
    }
    return node.isBranch() || surfacesOf(node, options) == MaterialSet().set(opaqueSurface);
}

/// Tells whether coarse cells are opaque in every voxel. Neighbouring questions share their work.
class Fullness {
public:
    Fullness(const Volume& voxels, int level, const MeshOptions& options)
        : voxels_(voxels), level_(level), options_(options) {}

    bool operator()(Int3 cell) {
        const Int3 corner = cell * (1 << level_);
        if (level_ >= 4) {
            return isAllOpaque(voxels_.subtreeAt({corner, level_ - 4}), level_ - 4, options_);
        }
        if (!node_ || chunkOf(corner) != chunk_) {
            chunk_ = chunkOf(corner);
            node_ = &voxels_.nodeAt(NodePlace::ofChunk(chunk_));
            hasGlass_ = options_.transparent.any() && surfacesOf(*node_, options_).reset(opaqueSurface).any();
        }
        const Box part{corner & 15, (corner & 15) + (1 << level_)};
        const unsigned row = ((1U << (1 << level_)) - 1) << part.min.x;
        bool full = true;
        forEachCell(part.slab(0, 0, part.min.x + 1),
                    [&](Int3 at) { full = full && (node_->occupancy().row(at.y, at.z) & row) == row; });
        forEachCell(full && hasGlass_ ? part : Box(),
                    [&](Int3 at) { full = full && isOpaque(node_->at(cellIndex(at)), options_); });
        return full;
    }

private:
    const Volume& voxels_;
    int level_;
    const MeshOptions& options_;
    Int3 chunk_{0};
    const Node* node_ = nullptr;
    bool hasGlass_ = false;
};

/// By v and u.
using ChunkSide = std::array<std::array<Voxel, chunkEdge>, chunkEdge>;

/// Skirts follow the surface, so they are merged only into rows and columns.
void addStrips(ChunkSide& faces, Face face, int depth, VoxelQuads& out) {
    const FaceFrame frame = frameOf(face);
    forEachCell({Int3(0), {chunkEdge, chunkEdge, 1}}, [&](Int3 at) {
        const Voxel voxel = faces[at.y][at.x];
        if (!voxel.solid()) {
            return;
        }
        int width = 1;
        int height = 1;
        for (; at.x + width < chunkEdge && faces[at.y][at.x + width] == voxel; ++width) {
            faces[at.y][at.x + width] = {};
        }
        for (; width == 1 && at.y + height < chunkEdge && faces[at.y + height][at.x] == voxel; ++height) {
            faces[at.y + height][at.x] = {};
        }
        const Int3 cell = unitStep(frame.u) * at.x + unitStep(frame.v) * at.y + unitStep(frame.axis) * depth;
        out.push_back({{cellIndex(cell), face, width, height, unoccluded}, voxel});
    });
}

} // namespace

void addSkirts(const Volume& voxels, const Volume& coarse, int level, const MeshOptions& options,
               ChunkMesh& mesh) {
    const Int3 chunk = mesh.chunk.coordinates();
    const Node& own = coarse.nodeAt(NodePlace::ofChunk(chunk));
    Fullness isFull(voxels, level, options);
    for (int face = 0; face < faceCount && !own.isAir(); ++face) {
        const FaceFrame frame = frameOf(static_cast<Face>(face));
        const NodePlace beside = NodePlace::ofChunk(chunk + frame.normal());
        const Node& other = coarse.nodeAt(beside);
        if (other.isAir() ||
            ((chunk + frame.normal()) >> LodTile::chunkShift) == (chunk >> LodTile::chunkShift) ||
            isAllOpaque(voxels.subtreeAt({beside.origin * (1 << level), level}), level, options)) {
            continue;
        }
        const int side = frame.sign > 0 ? chunkEdge - 1 : 0;
        ChunkSide faces{};
        forEachCell(Box{Int3(0), Int3(chunkEdge)}.slab(frame.axis, side, side + 1), [&](Int3 cell) {
            const Int3 next = mesh.chunk.origin() + cell + frame.normal();
            if (own.occupancy().test(cellIndex(cell)) && other.occupancy().test(cellIndex(next)) &&
                !isFull(next) && isOpaque(own.at(cellIndex(cell)), options) &&
                isOpaque(other.at(cellIndex(next)), options)) {
                faces[cell[frame.v]][cell[frame.u]] = own.at(cellIndex(cell));
            }
        });
        addStrips(faces, static_cast<Face>(face), side, mesh.quads);
    }
}

} // namespace tuff
