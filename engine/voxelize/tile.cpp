#include "engine/voxelize/tile.hpp"

namespace tuff {
namespace {

/// A cell's votes from its three rays are the sum of these, by Stretch.
constexpr std::array<std::uint8_t, 4> votesFor{0, 2, 17, 1};

/// More rays say inside than outside, or all three say that a shell is inside out.
constexpr bool isInside(std::uint8_t votes) {
    return votes % 16 > 3 || votes / 16 == 3;
}

/// The first cell with its centre inside the shell or, if that is too thin for one, the cell at the crossing.
int cellOf(std::span<const Crossing> ray, std::size_t i) {
    const Crossing& crossing = ray[i];
    const int beyond = firstCentreFrom(crossing.depth);
    const std::size_t farSide = crossing.enters ? i + 1 : i - 1;
    if (farSide >= ray.size() || beyond != firstCentreFrom(ray[farSide].depth)) {
        return crossing.enters ? beyond : beyond - 1;
    }
    return (crossing.depth - (crossing.enters ? 0 : 1)) / subcellsPerCell;
}

/// The lowest wins a cell: a crossing that can be seen, then the nearest to the centre, then the earliest in
/// the file.
std::tuple<bool, int, std::uint32_t> rankOf(const SurfaceCell& surface) {
    const auto& [cell, axis, crossing] = surface;
    return {!crossing.exposed,
            std::abs(cell[axis] * subcellsPerCell + subcellsPerCell / 2 - crossing.depth) / 16,
            std::uint32_t{crossing.triangle}};
}

} // namespace

VoxelizedTile::VoxelizedTile(const SnappedMesh& mesh, Int3 corner)
    : mesh_(mesh),
      box_(Box{corner, corner + Int3(chunkEdge, mesh.size.y, chunkEdge)}.clipped({Int3(0), mesh.size})),
      chunks_(chunksOf(box_).size().y), painters_(chunks_.size() * chunkCells, unpainted),
      votes_(painters_.size()) {}

void VoxelizedTile::follow(const Rays& rays, int axis) {
    forEachCell(box_.slab(axis, box_.min[axis], box_.min[axis] + 1), [&](Int3 cell) {
        const std::span<const Crossing> ray = rays.through(cell);
        if (!ray.empty() && ray.front().after == Stretch::Unknown) {
            vote(cell, axis, 0, mesh_.size[axis], Stretch::Unknown);
        }
        const auto near =
            std::ranges::lower_bound(ray, (box_.min[axis] - 1) * subcellsPerCell, {}, &Crossing::depth);
        for (std::size_t i = std::max<std::ptrdiff_t>(near - ray.begin(), 1) - 1;
             i < ray.size() && ray[i].depth <= (box_.max[axis] + 1) * subcellsPerCell; ++i) {
            cell[axis] = std::clamp(cellOf(ray, i), 0, mesh_.size[axis] - 1);
            paint(cell, axis, ray[i]);
            if (ray[i].after == Stretch::Inside || ray[i].after == Stretch::Inverted) {
                vote(cell, axis, firstCentreFrom(ray[i].depth), firstCentreFrom(ray[i + 1].depth),
                     ray[i].after);
            }
        }
    });
}

void VoxelizedTile::vote(Int3 cell, int axis, int from, int to, Stretch stretch) {
    for (cell[axis] = std::max(from, box_.min[axis]); cell[axis] < std::min(to, box_.max[axis]);
         ++cell[axis]) {
        votes_[indexOf(cell)] += votesFor[static_cast<int>(stretch)];
    }
}

void VoxelizedTile::paint(Int3 cell, int axis, const Crossing& crossing) {
    if (!box_.contains(cell)) {
        return;
    }
    std::uint32_t& painter = painters_[indexOf(cell)];
    const SurfaceCell own{cell, axis, crossing};
    if (painter == unpainted) {
        painter = static_cast<std::uint32_t>(surface_.size());
        surface_.push_back(own);
    } else if (rankOf(own) < rankOf(surface_[painter])) {
        surface_[painter] = own;
    } else {
        return;
    }
    at(cell) = mesh_.voxelAt(crossing.triangle, weightsAt(mesh_.pointsOf(crossing.triangle), axis, cell));
}

void VoxelizedTile::averageColours(const ColourAverager& averager, const Progress& progress) {
    const std::vector<std::optional<Rgb>> colours = averager.average(box_, surface_, progress);
    for (std::size_t i = 0; i < colours.size(); ++i) {
        Voxel& voxel = at(surface_[i].cell);
        voxel = Voxel(voxel.material(), colours[i].value_or(voxel.colour()));
    }
}

void VoxelizedTile::fillInside(Voxel otherwise) {
    forEachCell(box_.slab(1, 0, 1), [&](Int3 cell) {
        cell.y = box_.max.y - 1;
        while (cell.y > 0 && !at(cell).solid()) {
            --cell.y;
        }
        Voxel nearest = at(cell).solid() ? at(cell) : otherwise;
        for (cell.y = box_.max.y - 1; cell.y >= 0; --cell.y) {
            Voxel& voxel = at(cell);
            if (voxel.solid()) {
                nearest = voxel;
            } else if (isInside(votes_[indexOf(cell)])) {
                voxel = nearest;
            }
        }
    });
}

std::vector<Node> VoxelizedTile::pack() const {
    std::vector<Node> nodes(chunks_.size());
    std::ranges::transform(chunks_, nodes.begin(),
                           [](const Chunk<Voxel>& chunk) { return Node::chunk(chunk); });
    return nodes;
}

/// Gives each cell that lies within objects to them, and returns which of the column's cells those are.
std::vector<bool> VoxelizedTile::shareInside(Int3 foot, std::span<const Crossing> ray,
                                             ObjectChunks& objects) const {
    // Of many objects in one place, only the last few to be entered get a cell.
    constexpr std::size_t mostSharers = 4;
    std::vector<bool> shared(box_.max.y);
    std::vector<std::uint32_t> within;
    for (std::size_t i = 0; i + 1 < ray.size() && ray[i].after != Stretch::Unknown; ++i) {
        const std::uint32_t object = mesh_.objectOf(ray[i].triangle);
        if (ray[i].enters) {
            within.push_back(object);
        } else if (!within.empty()) {
            // One shell may be made of several objects.
            const auto found = std::find(within.rbegin(), within.rend(), object);
            within.erase(std::prev(found == within.rend() ? within.end() : found.base()));
        }
        for (Int3 cell(foot.x, firstCentreFrom(ray[i].depth), foot.z);
             cell.y < std::min(firstCentreFrom(ray[i + 1].depth), box_.max.y); ++cell.y) {
            for (const std::uint32_t sharer :
                 std::span(within).last(at(cell).solid() ? std::min(within.size(), mostSharers) : 0)) {
                objects[{sharer, cell.y / chunkEdge}][cell] = at(cell);
                shared[cell.y] = true;
            }
        }
    }
    return shared;
}

std::map<std::pair<std::uint32_t, int>, Node> VoxelizedTile::packObjects(const Rays* upwards) const {
    ObjectChunks objects;
    forEachCell(box_.slab(1, 0, 1), [&](Int3 cell) {
        const std::vector<bool> shared =
            shareInside(cell, upwards ? upwards->through(cell) : std::span<const Crossing>(), objects);
        std::uint32_t above =
            surface_.empty() ? mesh_.objectOf(0) : mesh_.objectOf(surface_.front().crossing.triangle);
        for (cell.y = box_.max.y - 1; cell.y >= 0; --cell.y) {
            const std::uint32_t painter = painters_[indexOf(cell)];
            above = painter == unpainted ? above : mesh_.objectOf(surface_[painter].crossing.triangle);
            if (at(cell).solid() &&
                (!shared[cell.y] || (painter != unpainted && surface_[painter].crossing.exposed))) {
                objects[{above, cell.y / chunkEdge}][cell] = at(cell);
            }
        }
    });
    std::map<std::pair<std::uint32_t, int>, Node> nodes;
    for (const auto& [place, chunk] : objects) {
        nodes.emplace(place, Node::chunk(chunk));
    }
    return nodes;
}

} // namespace tuff
