#include "engine/mesh/smooth/field_mesher.hpp"

#include "engine/core/parallel.hpp"
#include "engine/mesh/smooth/cube_cases.hpp"
#include "engine/mesh/volume_mesher.hpp"
#include "engine/platform/memory.hpp"

#include <glm/geometric.hpp>

#include <memory>
#include <unordered_map>

namespace tuff {
namespace {

/// A field's densities over a tile, from one step outside it. A block is sampled when it is first read.
class SampleGrid {
public:
    SampleGrid(const Field& field, const FieldMeshPlan& plan, Int3 origin, int level)
        : field_(field), plan_(plan), origin_(origin), level_(level) {}

    int level() const { return level_; }
    Int3 cellOf(Int3 point) const { return origin_ + point * (1 << level_); }

    float at(Int3 point) {
        const Int3 block = (point + 1) >> 4;
        std::unique_ptr<Samples<float>>& samples = blocks_[block.x + 4 * block.y + 16 * block.z];
        if (!samples) {
            samples = sampled(block);
        }
        return samples->values[cellIndex(point + 1)];
    }

private:
    std::unique_ptr<Samples<float>> sampled(Int3 block) const {
        const Lattice lattice{plan_.sampleAt(cellOf(block * blockEdge - 1)),
                              Long3(plan_.spacing.micrometres << level_)};
        auto samples = std::make_unique_for_overwrite<Samples<float>>();
        // Two steps from any surface, a density is not even read for a normal.
        if (const BoxClass kind = field_.classify(lattice.extent().grown(lattice.step + lattice.step));
            kind <= BoxClass::Air) {
            samples->values.fill(kind == BoxClass::Air ? densityLimit : -densityLimit);
        } else {
            field_.density(lattice, Precision::Exact, *samples);
        }
        return samples;
    }

    const Field& field_;
    const FieldMeshPlan& plan_;
    Int3 origin_;
    int level_;
    std::array<std::unique_ptr<Samples<float>>, 64> blocks_;
};

Int3 nodeOf(int number) {
    return {number % 3, number / 3 % 3, number / 9};
}

class TileMesher {
public:
    TileMesher(const Field& field, const FieldMeshPlan& plan, const FieldTile& tile)
        : field_(field), plan_(plan), tile_(tile), own_(field, plan, tile.cells().min, tile.level),
          fine_(field, plan, tile.cells().min, tile.level - 1) {}

    SmoothPiece mesh() {
        constexpr int edge = FieldTile::edge;
        // A bit for each point along x.
        std::array<std::array<std::uint32_t, edge + 1>, edge + 1> rows{};
        forEachCell({Int3(0), Int3(edge + 1)},
                    [&](Int3 point) { rows[point.z][point.y] |= own_.at(point) <= 0 ? 1U << point.x : 0U; });
        forEachCell({Int3(0), Int3(edge)}, [&](Int3 cube) {
            std::uint32_t corners = 0;
            for (int row = 0; row < 4; ++row) {
                corners |= (rows[cube.z + row / 2][cube.y + row % 2] >> cube.x & 3) << 2 * row;
            }
            const bool split = tile_.finer != 0 && !Box{Int3(1), Int3(edge - 1)}.contains(cube);
            if ((split || (corners != 0 && corners != 255)) && plan_.cubes.contains(own_.cellOf(cube)) &&
                !(split && addSplitCube(cube))) {
                addCube(cube, static_cast<std::uint8_t>(corners));
            }
        });
        return std::move(piece_);
    }

private:
    void addCube(Int3 cube, std::uint8_t corners) {
        for (const std::vector<CubeEdge>& fan : fansOfCube(corners)) {
            loop_.clear();
            for (const CubeEdge crossed : fan) {
                loop_.push_back(
                    vertexOn(own_, cube + childCorner(crossed.solid), cube + childCorner(crossed.empty)));
            }
            for (std::size_t i = 2; i < loop_.size(); ++i) {
                piece_.indices.insert(piece_.indices.end(), {loop_[0], loop_[i - 1], loop_[i]});
                piece_.leaders.push_back(loop_[0]);
            }
        }
    }

    /// Whether a point, in half steps, is a corner of a finer cube.
    bool touchesFiner(Int3 point) const {
        bool touches = false;
        const Int3 from(glm::notEqual(point, Int3(0)));
        const Int3 to = Int3(glm::equal(point, Int3(2 * FieldTile::edge))) + 2;
        forEachCell({from, to}, [&](Int3 way) {
            touches = touches || (tile_.finer >> (way.x + 3 * way.y + 9 * way.z) & 1) != 0;
        });
        return touches;
    }

    /// Returns false, having done nothing, if the cube has no corners but its own.
    bool addSplitCube(Int3 cube) {
        std::uint32_t present = 0;
        std::uint32_t solid = 0;
        for (int node = 0; node < 27; ++node) {
            const Int3 point = 2 * cube + nodeOf(node);
            const bool isCorner = (point & 1) == Int3(0);
            if (isCorner || touchesFiner(point)) {
                present |= 1U << node;
                solid |= (isCorner ? own_.at(point / 2) : fine_.at(point)) <= 0 ? 1U << node : 0U;
            }
        }
        if (std::popcount(present) == 8 || solid == 0 || solid == present) {
            return std::popcount(present) > 8;
        }
        for (const std::vector<CubeEdge>& loop : loopsOfSplitCube(present, solid)) {
            loop_.clear();
            for (std::size_t i = 0; i < loop.size() && loop.size() > 2; ++i) {
                const Int3 inside = 2 * cube + nodeOf(loop[i].solid);
                const Int3 outside = 2 * cube + nodeOf(loop[i].empty);
                loop_.push_back(((inside | outside) & 1) == Int3(0) ? vertexOn(own_, inside / 2, outside / 2)
                                                                    : vertexOn(fine_, inside, outside));
            }
            fanFromMiddle();
        }
        return true;
    }

    void fanFromMiddle() {
        if (loop_.empty()) {
            return;
        }
        SmoothVertex middle = piece_.vertices[loop_[0]];
        glm::vec3 offsets(0);
        for (const std::uint32_t index : loop_) {
            offsets += glm::vec3(piece_.vertices[index].cell - middle.cell) + piece_.vertices[index].offset;
            middle.normal += 8.0F * piece_.vertices[index].normal;
        }
        middle.offset = offsets / static_cast<float>(loop_.size());
        middle.normal = glm::normalize(middle.normal);
        const auto own = static_cast<std::uint32_t>(piece_.vertices.size());
        piece_.vertices.push_back(middle);
        for (std::size_t i = 0; i < loop_.size(); ++i) {
            piece_.indices.insert(piece_.indices.end(), {own, loop_[i], loop_[(i + 1) % loop_.size()]});
            piece_.leaders.push_back(own);
        }
    }

    std::uint32_t vertexOn(SampleGrid& grid, Int3 inside, Int3 outside) {
        const Int3 middle = inside + outside;
        const int key = middle.x | middle.y << 8 | middle.z << 16 | grid.level() << 24;
        const auto [known, isNew] = vertexOnEdge_.try_emplace(key, piece_.vertices.size());
        if (isNew) {
            piece_.vertices.push_back(vertexOf(grid, inside, outside));
        }
        return known->second;
    }

    SmoothVertex vertexOf(SampleGrid& grid, Int3 inside, Int3 outside) {
        const Int3 way = outside - inside;
        const float rise = grid.at(outside) - grid.at(inside);
        // Short of the samples, no two vertices meet.
        const float share = std::clamp(-grid.at(inside) / rise, 0.02F, 0.98F);
        glm::vec3 gradient = glm::vec3(way) * (2 * rise);
        float bulge = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const auto beside = [&](int steps) {
                return glm::mix(grid.at(inside + steps * unitStep(axis)),
                                grid.at(outside + steps * unitStep(axis)), share);
            };
            if (way[axis] == 0) {
                gradient[axis] = beside(1) - beside(-1);
                bulge += beside(1) + beside(-1) - 2 * beside(0);
            }
        }
        const float cells = share * static_cast<float>(1 << grid.level());
        const Int3 cell = grid.cellOf(inside);
        field_.paint(Lattice::ofPoint(plan_.sampleAt(cell + way * static_cast<int>(cells))), solid_,
                     plan_.ids, paint_);
        const glm::dvec3 slope(gradient);
        return {cell, 0.5F + glm::vec3(way) * cells, glm::normalize(slope), Voxel::fromBits(paint_.values[0]),
                static_cast<float>(std::clamp(1 + 2 * bulge / glm::length(slope), 0.0, 1.0))};
    }

    const Field& field_;
    const FieldMeshPlan& plan_;
    FieldTile tile_;
    SampleGrid own_;
    SampleGrid fine_;
    std::unordered_map<int, std::uint32_t> vertexOnEdge_;
    std::vector<std::uint32_t> loop_;
    SmoothPiece piece_;
    Samples<float> solid_{};
    Samples<VoxelBits> paint_{};
};

} // namespace

SmoothPiece meshTile(const Field& field, const FieldMeshPlan& plan, const FieldTile& tile) {
    return TileMesher(field, plan, tile).mesh();
}

Result<std::vector<SmoothPiece>> meshField(const Field& field, const FieldMeshPlan& plan,
                                           std::uint64_t mostVertices, Progress& progress) {
    TUFF_TRY(tiles, planTiles(field, plan, progress));
    std::vector<SmoothPiece> pieces(tiles.size());
    std::atomic<std::uint64_t> vertices = 0;
    TUFF_CHECK(parallelFor("Smoothing", tiles.size(), progress, [&](std::size_t i) {
        if (vertices <= mostVertices) {
            pieces[i] = meshTile(field, plan, tiles[i]);
            claimMemory(pieces[i].vertices.size() * 2 * sizeof(SmoothVertex));
            vertices += pieces[i].vertices.size();
        }
    }));
    if (vertices > mostVertices) {
        return tooLargeAMesh();
    }
    std::erase_if(pieces, [](const SmoothPiece& piece) { return piece.indices.empty(); });
    return pieces;
}

} // namespace tuff
