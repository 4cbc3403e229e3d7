#include "engine/mesh/smooth/smooth_mesher.hpp"

#include "engine/core/parallel.hpp"
#include "engine/mesh/smooth/cube_cases.hpp"
#include "engine/mesh/volume_mesher.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

/// How far a vertex looks, and so how far the cells that a chunk needs reach beyond it.
constexpr int reach = 2;
constexpr int margin = reach + 1;
constexpr int paddedEdge = chunkEdge + 2 * margin;
constexpr Int3 strides(1, paddedEdge, paddedEdge* paddedEdge);
constexpr std::size_t cellCount = std::size_t{paddedEdge} * paddedEdge * paddedEdge;

constexpr int indexOf(Int3 step) {
    return step.x + paddedEdge * (step.y + paddedEdge * step.z);
}

/// The weight of a cell, and its derivative, by its distance in half cells.
constexpr int bell(int distance) {
    return (36 - distance * distance) * (36 - distance * distance);
}
constexpr int bellSlope(int distance) {
    return -4 * distance * (36 - distance * distance);
}

/// Meshes the cubes whose lowest corner is the centre of a cell of one chunk.
class ChunkSmoother {
public:
    ChunkSmoother(const Volume& volume, ChunkId chunk, const MeshOptions& options)
        : options_(options), bounds_(volume.bounds()), corner_(chunk.origin() - margin), voxels_(cellCount),
          solid_(cellCount) {
        volume.read({corner_, corner_ + paddedEdge}, voxels_);
    }

    SmoothPiece mesh() {
        MaterialSet surfaces;
        for (const Voxel voxel : voxels_) {
            if (voxel.solid()) {
                surfaces.set(options_.surfaceOf(voxel));
            }
        }
        for (std::size_t surface = 0; surface < surfaces.size(); ++surface) {
            if (surfaces[surface]) {
                meshSurface(static_cast<SurfaceId>(surface));
            }
        }
        return std::move(piece_);
    }

private:
    static constexpr std::uint32_t unmade = ~0U;

    void meshSurface(SurfaceId surface) {
        std::ranges::transform(voxels_, solid_.begin(),
                               [&](Voxel voxel) { return options_.inSurface(voxel, surface) ? 1 : 0; });
        vertexOnEdge_.assign(3 * cellCount, unmade);
        forEachCell({Int3(margin), Int3(margin + chunkEdge)}, [&](Int3 cube) {
            int corners = 0;
            for (int i = 0; i < 8; ++i) {
                corners |= solid_[indexOf(cube + childCorner(i))] << i;
            }
            if (corners != 0 && corners != 255) {
                for (const std::vector<CubeEdge>& fan : fansOfCube(static_cast<std::uint8_t>(corners))) {
                    addFan(cube, fan);
                }
            }
        });
    }

    void addFan(Int3 cube, const std::vector<CubeEdge>& fan) {
        for (std::size_t i = 2; i < fan.size(); ++i) {
            for (const CubeEdge crossed : {fan.front(), fan[i - 1], fan[i]}) {
                piece_.indices.push_back(vertexOn(cube, crossed));
            }
        }
        piece_.leaders.resize(piece_.indices.size() / 3,
                              vertexOn(cube, std::ranges::min(fan, {}, &CubeEdge::solid)));
    }

    std::uint32_t vertexOn(Int3 cube, CubeEdge crossed) {
        const int axis = std::countr_zero(static_cast<unsigned>(crossed.solid ^ crossed.empty));
        std::uint32_t& known =
            vertexOnEdge_[3 * indexOf(cube + childCorner(crossed.solid & crossed.empty)) + axis];
        if (known == unmade) {
            known = static_cast<std::uint32_t>(piece_.vertices.size());
            piece_.vertices.push_back(
                vertexOf(cube + childCorner(crossed.solid),
                         frameOf(static_cast<Face>(2 * axis + (crossed.empty > crossed.solid ? 1 : 0)))));
        }
        return known;
    }

    /// The cells around a face are a small height map, whose mean places the vertex. The normal is the way in
    /// which the solid cells nearby thin out.
    SmoothVertex vertexOf(Int3 cell, FaceFrame frame) const {
        const int out = frame.sign * strides[frame.axis];
        int height = 0;
        int cover = 0;
        Long3 gradient(0);
        for (int dv = -reach; dv <= reach; ++dv) {
            for (int du = -reach; du <= reach; ++du) {
                const std::uint8_t* column =
                    &solid_[indexOf(cell) + du * strides[frame.u] + dv * strides[frame.v]];
                const int weight = bell(2 * du) * bell(2 * dv);
                int mass = 0;
                int lean = 0;
                for (int step = -reach; step <= reach + 1; ++step) {
                    mass += column[step * out] * bell(2 * step - 1);
                    lean += column[step * out] * bellSlope(2 * step - 1);
                }
                gradient += Long3(lean, mass, mass) *
                            Long3(weight, bellSlope(2 * du) * bell(2 * dv), bell(2 * du) * bellSlope(2 * dv));
                height += weight * (column[0] + column[out] - 1);
                cover += weight * column[out];
            }
        }
        constexpr auto totalWeight =
            static_cast<float>((bell(0) + 2 * bell(2) + 2 * bell(4)) * (bell(0) + 2 * bell(2) + 2 * bell(4)));
        // Beside other parts the gradient may vanish, or point into the voxel.
        const Real3 own(gradient);
        Real3 normal(0);
        normal[frame.axis] = frame.sign * std::max(own.x, 0.05 * glm::length(own) + 1);
        normal[frame.u] = own.y;
        normal[frame.v] = own.z;
        // Short of the cells' centres, no two vertices meet. What is one voxel thick keeps its size, as does
        // the whole.
        const bool stays =
            solid_[indexOf(cell) - out] == 0 || !bounds_.contains(cell + corner_ + frame.normal());
        const float shift = std::clamp(static_cast<float>(height) / totalWeight, stays ? 0 : -0.35F, 0.35F);
        return {cell + corner_, 0.5F + glm::vec3(frame.normal()) * (0.5F + shift), glm::normalize(normal),
                voxels_[indexOf(cell)], 1 - static_cast<float>(cover) / totalWeight};
    }

    const MeshOptions& options_;
    Box bounds_;
    Int3 corner_;
    std::vector<Voxel> voxels_;
    std::vector<std::uint8_t> solid_;
    std::vector<std::uint32_t> vertexOnEdge_;
    SmoothPiece piece_;
};

} // namespace

Result<std::vector<SmoothPiece>> meshSmooth(const Volume& volume, const MeshOptions& options,
                                            std::uint64_t mostVertices, Progress& progress) {
    TUFF_TRY(exposed, meshVolume(volume, {false, options.transparent}, progress));
    // A cube's lowest corner may lie in a chunk below the one that has the face.
    std::vector<ChunkId> chunks;
    std::uint64_t faces = 0;
    for (const ChunkMesh& mesh : std::exchange(exposed, {})) {
        for (int i = 0; i < 8; ++i) {
            chunks.emplace_back(mesh.chunk.coordinates() - childCorner(i));
        }
        for (const Quad<Voxel>& quad : mesh.quads) {
            faces += quad.shape.width() * quad.shape.height();
        }
    }
    if (faces > mostVertices) {
        return tooLargeAMesh();
    }
    std::ranges::sort(chunks);
    chunks.erase(std::ranges::unique(chunks).begin(), chunks.end());

    std::vector<SmoothPiece> pieces(chunks.size());
    TUFF_CHECK(parallelFor("Smoothing", chunks.size(), progress, [&](std::size_t i) {
        pieces[i] = ChunkSmoother(volume, chunks[i], options).mesh();
    }));
    std::erase_if(pieces, [](const SmoothPiece& piece) { return piece.indices.empty(); });
    return pieces;
}

} // namespace tuff
