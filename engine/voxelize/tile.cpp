#include "engine/voxelize/tile.hpp"

#include "engine/volume/selection.hpp"

#include <ranges>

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

/// The shells that a ray is within, on its way down along y.
class ShellStack {
public:
    ShellStack(const SnappedMesh& mesh, std::span<const Crossing> ray) : mesh_(mesh), ahead_(ray) {}

    /// If the ray leaves an inner shell before that cell, gives the top of the one that it is then within.
    std::optional<Voxel> descendTo(Int3 cell) {
        bool left = false;
        for (; !ahead_.empty() && firstCentreFrom(ahead_.back().depth) > cell.y;
             ahead_ = ahead_.first(ahead_.size() - 1)) {
            const Crossing& crossing = ahead_.back();
            if (!crossing.enters) {
                tops_.push_back(crossing.triangle);
            } else if (!tops_.empty()) {
                // Shells may overlap, and then the one that ends is told by its material.
                const auto same = std::ranges::find(
                    tops_ | std::views::reverse, mesh_.triangles[crossing.triangle].material,
                    [&](std::uint32_t top) { return mesh_.triangles[top].material; });
                tops_.erase(std::prev(same == tops_.rend() ? tops_.end() : same.base()));
                left = true;
            }
        }
        if (!left || tops_.empty()) {
            return std::nullopt;
        }
        return mesh_.voxelAt(tops_.back(), weightsAt(mesh_.pointsOf(tops_.back()), 1, cell));
    }

private:
    const SnappedMesh& mesh_;
    std::span<const Crossing> ahead_;
    /// The triangles through which it entered them.
    std::vector<std::uint32_t> tops_;
};

} // namespace

VoxelizedTile::VoxelizedTile(const SnappedMesh& mesh, Int3 corner)
    : mesh_(mesh),
      box_(Box{corner, corner + Int3(chunkEdge, mesh.size.y, chunkEdge)}.clipped({Int3(0), mesh.size})),
      chunks_(chunksOf(box_).size().y), painters_(chunks_.size() * chunkCells, unpainted),
      votes_(painters_.size()) {}

void VoxelizedTile::follow(const Rays& rays, int axis) {
    forEachCell(box_.slab(axis, box_.min[axis], box_.min[axis] + 1), [&](Int3 cell) {
        const std::span<const Crossing> ray = rays.through(cell);
        if (!ray.empty() && ray.front().after == Containment::Unknown) {
            vote(cell, axis, 0, mesh_.size[axis], Containment::Unknown);
        }
        const auto near =
            std::ranges::lower_bound(ray, (box_.min[axis] - 1) * subcellsPerCell, {}, &Crossing::depth);
        for (std::size_t i = std::max<std::ptrdiff_t>(near - ray.begin(), 1) - 1;
             i < ray.size() && ray[i].depth <= (box_.max[axis] + 1) * subcellsPerCell; ++i) {
            cell[axis] = std::clamp(cellOf(ray, i), 0, mesh_.size[axis] - 1);
            paint(cell, axis, ray[i]);
            if (ray[i].after == Containment::Inside || ray[i].after == Containment::Inverted) {
                vote(cell, axis, firstCentreFrom(ray[i].depth), firstCentreFrom(ray[i + 1].depth),
                     ray[i].after);
            }
        }
    });
}

void VoxelizedTile::vote(Int3 cell, int axis, int from, int to, Containment containment) {
    for (cell[axis] = std::max(from, box_.min[axis]); cell[axis] < std::min(to, box_.max[axis]);
         ++cell[axis]) {
        votes_[indexOf(cell)] += votesFor[static_cast<int>(containment)];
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

void VoxelizedTile::fillInside(const Rays& upwards, Voxel otherwise) {
    forEachCell(box_.slab(1, 0, 1), [&](Int3 cell) {
        cell.y = box_.max.y - 1;
        while (cell.y > 0 && !at(cell).solid()) {
            --cell.y;
        }
        Voxel nearest = at(cell).solid() ? at(cell) : otherwise;
        ShellStack shells(mesh_, upwards.through(cell));
        for (cell.y = box_.max.y - 1; cell.y >= 0; --cell.y) {
            nearest = shells.descendTo(cell).value_or(nearest);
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

VoxelizedTile::Marks VoxelizedTile::markOwners(bool onlyExposed) const {
    std::map<Marks::key_type, Chunk<Voxel>> chunks;
    const std::uint32_t anyTriangle = surface_.empty() ? 0 : surface_.front().crossing.triangle;
    forEachCell(box_.slab(1, 0, 1), [&](Int3 cell) {
        std::uint32_t above = anyTriangle;
        for (cell.y = box_.max.y - 1; cell.y >= 0; --cell.y) {
            const std::uint32_t painter = painters_[indexOf(cell)];
            above = painter == unpainted ? above : surface_[painter].crossing.triangle;
            if (onlyExposed ? painter != unpainted && surface_[painter].crossing.exposed : at(cell).solid()) {
                chunks[{mesh_.triangles[above].object, cell.y / chunkEdge}][cell] = Selection::mark;
            }
        }
    });
    Marks marks;
    for (const auto& [place, chunk] : chunks) {
        marks.emplace(place, Node::chunk(chunk));
    }
    return marks;
}

} // namespace tuff
