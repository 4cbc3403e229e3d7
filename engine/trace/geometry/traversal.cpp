#include "engine/trace/geometry/voxel_tree.hpp"
#include "engine/trace/lanes.hpp"

#include <bit>

// Steps a ray through a VoxelTree. Space is mirrored so that the ray runs towards +X, +Y and +Z, and cells
// are whole numbers that only rise, so no rounding can make it skip a solid cell's corner or stand still.
// Lanes hold the three axes and a spare.
namespace tuff::trace {
namespace {

/// Puts each lane's number into its lowest bits, so that no two are equal and the least one tells its axis.
Floats numbered(Floats values) {
    return std::bit_cast<Floats>((std::bit_cast<Ints>(values) & ~3) | Ints{0, 1, 2, 3});
}

/// For each mirroring and each child, the children that a ray can reach from there.
constexpr auto childrenAhead = [] {
    std::array<std::array<std::uint64_t, 64>, 8> table{};
    for (int octant = 0; octant < 8; ++octant) {
        const int flips = (octant & 1) * 3 + (octant & 2) * 6 + (octant & 4) * 12;
        for (int from = 0; from < 64; ++from) {
            for (int to = 0; to < 64; ++to) {
                const bool ahead =
                    (to & 3) >= (from & 3) && (to & 12) >= (from & 12) && (to & 48) >= (from & 48);
                table[octant][from ^ flips] |= static_cast<std::uint64_t>(ahead) << (to ^ flips);
            }
        }
    }
    return table;
}();

const auto lowBits = [] {
    std::array<Ints, 24> table{};
    for (std::size_t count = 0; count < table.size(); ++count) {
        table[count] += (1 << count) - 1;
    }
    return table;
}();

bool inOneRun(Voxel first, Voxel other, const MaterialSet& clear) {
    constexpr int noticeable = 24;
    if (!clear[first.material()]) {
        return other.solid() && !clear[other.material()];
    }
    const Rgb a = first.colour();
    const Rgb b = other.colour();
    return first.material() == other.material() &&
           std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) < noticeable;
}

} // namespace

class VoxelTree::Traversal {
public:
    Traversal(const VoxelTree& tree, Vector origin, Vector direction) : tree_(tree) {
        const Floats forward{direction.x, direction.y, direction.z, 1};
        mirrored_ = forward < 0;
        direction_ = greater(mirrored_ ? -forward : forward, Floats{} + 1e-12F);
        inverse_ = 1 / direction_;
        const Floats start{origin.x, origin.y, origin.z, 0};
        origin_ = mirrored_ ? static_cast<float>(4 << tree.rootShift_) - start : start;
    }

    /// Moves up to the tree's bounds. Returns false if the ray misses them.
    bool enter(float limit) {
        const Box& box = tree_.bounds_;
        const int edge = 4 << tree_.rootShift_;
        const Ints least{box.min.x, box.min.y, box.min.z, 0};
        const Ints most{box.max.x, box.max.y, box.max.z, 1};
        const Floats low = toFloats(mirrored_ ? edge - most : least);
        const Floats high = toFloats(mirrored_ ? edge - least : most);
        Floats exits = (high - origin_) * inverse_;
        exits[3] = limit;
        // The spare lane enters just after 0, so it wins if the ray starts within the bounds.
        const Floats entries = (low - origin_) * inverse_ + Floats{0, 0, 0, 1e-20F};
        const float entry = acrossLanes(numbered(entries), greater)[0];
        end_ = acrossLanes(exits, lesser)[0] - entry;
        if (end_ < 0) {
            return false;
        }
        axis_ = std::bit_cast<int>(entry) & 3;
        entry_ = axis_ == 3 ? 0 : entry;
        origin_ += entry_ * direction_;
        cell_ = __builtin_convertvector(greater(lesser(origin_, high - 1), low), Ints);
        origin_ -= Floats{0, 0, 0, farAway};
        flips_ = mirrored_ & (edge - 1);
        return true;
    }

    /// Goes on to the first solid cell, and gives its voxel. Air means that there is none.
    Voxel findSolid() {
        const auto& ahead = childrenAhead[(mirrored_[0] & 1) | (mirrored_[1] & 2) | (mirrored_[2] & 4)];
        // The cubes around the cell and their masks, by the shift of their children.
        std::array<const Cube*, 24> cubes;
        std::array<std::uint64_t, 24> masks;
        int shift = tree_.rootShift_;
        cubes[shift] = &tree_.root_;
        masks[shift] = tree_.root_.occupied;
        for (Int3 cell = ownCell();;) {
            std::uint64_t mask = masks[shift];
            int index = childIndex(cell, shift);
            while ((mask >> index & 1) != 0) {
                if (shift == 0) {
                    return cubes[2]->source.at(cellIndex(cell));
                }
                if (shift == 2) {
                    mask = static_cast<const Leaf*>(cubes[2])->bricks[index];
                } else {
                    cubes[shift - 2] = static_cast<const Branch*>(cubes[shift])->children[index].get();
                    mask = cubes[shift - 2]->occupied;
                }
                shift -= 2;
                masks[shift] = mask;
                index = childIndex(cell, shift);
            }
            // Skip the empty child, or its block of 2³, or the whole cube if nothing lies ahead in that.
            const int block = (mask >> (index & 0x2A) & 0x33'0033) == 0 ? 1 : 0;
            step(shift + ((mask & ahead[index]) == 0 ? 2 : block));
            const Int3 changed = cell ^ ownCell();
            cell ^= changed;
            shift =
                (31 - std::countl_zero(static_cast<unsigned>(changed.x | changed.y | changed.z | 1))) & ~1;
            if (distance_ >= end_ || shift > tree_.rootShift_) {
                return {};
            }
        }
    }

    /// Goes on from a solid cell to the end of its run, and gives the voxel beyond.
    Voxel leaveRun(Voxel first, const MaterialSet& clear, float limit) {
        for (;;) {
            const Int3 cell = ownCell();
            const Cube* cube = &tree_.root_;
            int shift = tree_.rootShift_ + 2;
            do {
                shift -= 2;
                cube = static_cast<const Branch*>(cube)->children[childIndex(cell, shift)].get();
            } while (cube && shift > 4 && !cube->source.isUniform());
            const Voxel voxel = cube ? cube->source.at(cellIndex(cell)) : Voxel();
            if (!inOneRun(first, voxel, clear) || distance() > limit) {
                return voxel;
            }
            step(cube->source.isUniform() ? shift : 0);
        }
    }

    bool hasMoved() const { return axis_ != 3; }
    float distance() const { return entry_ + distance_; }
    CellCrossing crossing(Voxel from, Voxel voxel) const {
        return {distance(), ownCell(), axis_, voxel, from};
    }

private:
    static int childIndex(Int3 cell, int shift) {
        return (cell.x >> shift & 3) + 4 * (cell.y >> shift & 3) + 16 * (cell.z >> shift & 3);
    }

    Int3 ownCell() const {
        const Ints cell = cell_ ^ flips_;
        return {cell[0], cell[1], cell[2]};
    }

    /// Steps out of the aligned cube around the cell whose edge is 2 to the power of `shift`.
    void step(int shift) {
        const Ints last = cell_ | lowBits[shift];
        // The spare lane never comes first, as its origin lies far behind.
        const Floats exits = numbered((toFloats(last + 1) - origin_) * inverse_);
        const Floats nearest = acrossLanes(exits, lesser);
        const Floats reached =
            greater(lesser(origin_ + nearest * direction_, toFloats(last)), toFloats(cell_));
        cell_ = std::bit_cast<Ints>(exits) == std::bit_cast<Ints>(nearest)
                    ? last + 1
                    : __builtin_convertvector(reached, Ints);
        distance_ = nearest[0];
        axis_ = std::bit_cast<int>(distance_) & 3;
    }

    const VoxelTree& tree_;
    Ints mirrored_{};
    Floats origin_{};
    Floats direction_{};
    Floats inverse_{};
    /// A mirrored cell with these bits flipped is the tree's own.
    Ints flips_{};
    Ints cell_{};
    /// How far the origin has been moved. The other distances count from there.
    float entry_ = 0;
    float distance_ = 0;
    float end_ = 0;
    int axis_ = 3;
};

[[gnu::noinline]] bool VoxelTree::cross(Vector origin, Vector direction, float limit,
                                        const MaterialSet& clear, CellCrossing& crossing) const {
    Traversal traversal(*this, origin, direction);
    const Voxel solid = traversal.enter(limit) ? traversal.findSolid() : Voxel();
    if (!solid.solid()) {
        return false;
    }
    if (traversal.hasMoved()) {
        crossing = traversal.crossing({}, solid);
        return true;
    }
    const Voxel beyond = traversal.leaveRun(solid, clear, limit);
    crossing = traversal.crossing(solid, beyond);
    return crossing.distance <= limit;
}

} // namespace tuff::trace
