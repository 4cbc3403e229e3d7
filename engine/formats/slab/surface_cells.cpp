#include "engine/core/parallel.hpp"
#include "engine/formats/limits.hpp"
#include "engine/formats/slab/slab.hpp"
#include "engine/volume/per_cell.hpp"

#include <glm/geometric.hpp>

#include <numbers>

namespace tuff::slab {
namespace {

constexpr std::uint8_t noNormal = 255;
/// A sum of the steps to a cell's 26 neighbours lies in this box.
const Box stepSums{Int3(-9), Int3(10)};

int indexOfSum(Int3 sum) {
    const Int3 place = sum - stepSums.min;
    return place.x + stepSums.size().x * (place.y + stepSums.size().y * place.z);
}

/// Voxlap lights a voxel by one of 255 directions that spiral round a sphere. This is the nearest to each
/// sum.
std::vector<std::uint8_t> nearestNormals() {
    std::array<Real3, noNormal> directions{};
    for (int i = 0; i < noNormal; ++i) {
        const double z = (2.0 * i + 1) / noNormal - 1;
        const double angle = i * (2 - std::numbers::phi) * 2 * std::numbers::pi;
        directions[i] = {std::cos(angle) * std::sqrt(1 - z * z), std::sin(angle) * std::sqrt(1 - z * z), z};
    }
    std::vector<std::uint8_t> table;
    forEachCell(stepSums, [&](Int3 sum) {
        const auto* best = std::ranges::max_element(
            directions, {}, [&](Real3 direction) { return glm::dot(direction, Real3(sum)); });
        table.push_back(sum == Int3(0) ? noNormal : static_cast<std::uint8_t>(best - directions.begin()));
    });
    return table;
}

/// Some columns of one x plane, with a margin of one cell, by the file's axes.
class Columns {
public:
    Columns(const Volume& volume, const Box& cells)
        : size_(cells.size() + 2), voxels_(std::size_t(size_.x) * size_.y * size_.z) {
        volume.read(cells.grown(1), voxels_);
    }

    /// A hidden cell is stored only if readers would give it another colour.
    void encode(int y, Plane& plane) const {
        static const std::vector<std::uint8_t> normals = nearestNormals();
        const std::size_t first = plane.records.size();
        for (Int3 cell(0, y, 0); cell.z < size_.y - 2; ++cell.z) {
            const Rgb colour = at(cell).colour();
            const std::uint8_t faces = at(cell).solid() ? facesOf(cell) : 0;
            if (faces != 0 || (at(cell).solid() && colour != at(cell - unitStep(2)).colour())) {
                plane.records.push_back({.blue = colour.b,
                                         .green = colour.g,
                                         .red = colour.r,
                                         .z = static_cast<std::uint16_t>(cell.z),
                                         .faces = faces,
                                         .normal = normals[indexOfSum(towardsSolid(cell))]});
            }
        }
        plane.columnLengths.push_back(static_cast<std::uint16_t>(plane.records.size() - first));
    }

private:
    Voxel at(Int3 cell) const {
        return voxels_[cell.x + 1 + size_.x * (size_.y - 2 - cell.z + size_.y * (cell.y + 1))];
    }

    std::uint8_t facesOf(Int3 cell) const {
        int faces = 0;
        for (int bit = 0; bit < 6; ++bit) {
            faces |= at(cell + unitStep(bit / 2) * (bit % 2 * 2 - 1)).solid() ? 0 : 1 << bit;
        }
        return static_cast<std::uint8_t>(faces);
    }

    /// Voxlap's normals point inwards.
    Int3 towardsSolid(Int3 cell) const {
        Int3 sum(0);
        forEachCell({Int3(-1), Int3(2)}, [&](Int3 step) { sum += at(cell + step).solid() ? step : Int3(0); });
        return sum;
    }

    Int3 size_;
    std::vector<Voxel> voxels_;
};

Plane encodePlane(const Volume& volume, const Box& cells) {
    constexpr int columnsAtOnce = 64;
    Plane plane;
    for (int z = cells.min.z; z < cells.max.z; z += columnsAtOnce) {
        const Box part = cells.slab(2, z, z + columnsAtOnce);
        const Columns columns(volume, part);
        for (int y = 0; y < part.size().z; ++y) {
            columns.encode(y, plane);
        }
    }
    return plane;
}

} // namespace

Result<std::vector<Plane>> encodePlanes(const Volume& volume, const Box& box, Progress& progress) {
    TUFF_CHECK(checkSize({box.size().x, box.size().z, box.size().y}));
    TUFF_CHECK(checkListedVoxels(static_cast<double>(volume.solidCount())));
    if (box.cellCount() > mostChunksOfWork * chunkCells) {
        return fail("the model's box has more than {} cells", groupDigits(mostChunksOfWork * chunkCells));
    }
    std::vector<Plane> planes(box.size().x);
    TUFF_CHECK(parallelFor("Writing", planes.size(), progress, [&](std::size_t i) {
        const int x = box.min.x + static_cast<int>(i);
        planes[i] = encodePlane(volume, box.slab(0, x, x + 1));
    }));
    return planes;
}

} // namespace tuff::slab
