#include "ui/viewport/walker.hpp"

#include "engine/volume/measure.hpp"
#include "ui/render/view.hpp"

namespace tuff {
namespace {

// In heights of the player, and seconds.
constexpr double walkingSpeed = 2.2;
constexpr double runningSpeed = 4.5;
constexpr double climbingSpeed = 1.5;
constexpr double jumpingSpeed = 3.6;
constexpr double fastestFall = 20;
constexpr double walkerGravity = 10;
constexpr double highestStep = 0.3;

/// The cells around a box overstate it in a grid at an angle, so there it is halved until it is small.
bool boxMeets(const PlacedVolume& placed, const WorldBox& box, const MaterialSet& ignored, int halvings) {
    constexpr int mostHalvings = 18;
    const Placement& grid = placed.placement;
    Box cells;
    for (const Real3& corner : box.corners()) {
        const Int3 cell =
            glm::clamp(glm::floor(grid.toGrid(corner)), -1.0 - coordinateLimit, 1.0 * coordinateLimit);
        cells = cells.joined(Box::spanning(cell, cell));
    }
    if (!hasVoxelIn(placed.volume, cells, ignored)) {
        return false;
    }
    const int axis = mainAxis(box.max - box.min);
    if (!grid.residual || halvings == mostHalvings ||
        box.max[axis] - box.min[axis] < grid.voxelSize.metres() / 2) {
        return true;
    }
    std::array halves{box, box};
    halves[0].max[axis] = halves[1].min[axis] = box.centre()[axis];
    return std::ranges::any_of(
        halves, [&](const WorldBox& half) { return boxMeets(placed, half, ignored, halvings + 1); });
}

} // namespace

Terrain::Terrain(const Document& document)
    : volumes_(placeVisibleLayers(document)), liquids_(document.palette->liquidMaterials()),
      floor_(std::min(0.0, WorldBox::of(volumes_).min.y)) {}

bool Terrain::meets(Real3 low, Real3 high, const MaterialSet& ignored) const {
    return std::ranges::any_of(volumes_, [&](const PlacedVolume& placed) {
        const WorldBox own = placed.placement.residual
                                 ? WorldBox::of(placed.volume.bounds(), placed.placement)
                                 : WorldBox{low, high};
        const WorldBox shared{glm::max(low, own.min), glm::min(high, own.max)};
        return glm::all(glm::lessThanEqual(shared.min, shared.max)) && boxMeets(placed, shared, ignored, 0);
    });
}

bool Terrain::blocks(Real3 low, Real3 high) const {
    return low.y < floor_ || meets(low, high, liquids_);
}

bool Terrain::holds(Real3 point) const {
    return meets(point, point, {});
}

bool Terrain::hasRoofOver(Real3 point) const {
    return meets(point, point + Real3(0, 1e12, 0), liquids_);
}

double Terrain::largestVoxel() const {
    double largest = 0;
    for (const PlacedVolume& placed : volumes_) {
        largest = std::max(largest, placed.placement.voxelSize.metres());
    }
    return largest;
}

bool Walker::fits(const Terrain& terrain, Real3 feet) const {
    // A little slack lets it through a gap of exactly its own size.
    const double slack = 0.004 * std::min(player_.width, player_.height);
    const Real3 half(player_.width / 2, 0, player_.width / 2);
    return !terrain.blocks(feet - half + slack, feet + half + Real3(0, player_.height, 0) - slack);
}

Real3 Walker::moved(const Terrain& terrain, Real3 from, Real3 offset) const {
    if (fits(terrain, from + offset)) {
        return from + offset;
    }
    for (int halving = 0; halving < 10; ++halving) {
        offset /= 2;
        from += fits(terrain, from + offset) ? offset : Real3(0);
    }
    return from;
}

bool Walker::comeFree(const Terrain& terrain) {
    for (int up = 0; up <= 16; ++up) {
        for (int side = 0; side < 9; ++side) {
            const Int3 way((side + 1) % 3 - 1, 0, (side / 3 + 1) % 3 - 1);
            if (const Real3 place =
                    feet_ + Real3(way) * (player_.width / 3) + Real3(0, up * player_.height / 16, 0);
                fits(terrain, place)) {
                feet_ = place;
                grounded_ = false;
                return true;
            }
        }
    }
    return false;
}

bool Walker::stride(const Terrain& terrain, Real3 offset) {
    if (offset == Real3(0) || fits(terrain, feet_ + offset)) {
        feet_ += offset;
        return true;
    }
    // One voxel is always a step, unless it is most of the player's height.
    const double step =
        std::clamp(1.02 * terrain.largestVoxel(), highestStep * player_.height, 0.6 * player_.height);
    if (const Real3 raised = moved(terrain, feet_, {0, step, 0});
        grounded_ && fits(terrain, raised + offset)) {
        const Real3 landed = moved(terrain, raised + offset, {0, feet_.y - raised.y, 0});
        eyeLag_ = std::max(eyeLag_ + feet_.y - landed.y, -step);
        feet_ = landed;
        return true;
    }
    feet_ = moved(terrain, feet_, offset);
    return false;
}

void Walker::tick(const Terrain& terrain, const Controls& controls, double seconds) {
    const double height = player_.height;
    const bool swims = terrain.holds(feet_ + Real3(0, height / 2, 0));
    const Real3 travel = controls.direction * ((controls.runs ? runningSpeed : walkingSpeed) *
                                               (swims ? 0.6 : 1) * height * seconds);
    const bool freeAlongX = stride(terrain, {travel.x, 0, 0});
    const bool freeAlongZ = stride(terrain, {0, 0, travel.z});

    upwardSpeed_ =
        std::max(upwardSpeed_ - walkerGravity * seconds, swims ? -climbingSpeed / 2 : -fastestFall);
    if (controls.rises && (swims || !freeAlongX || !freeAlongZ)) {
        upwardSpeed_ = std::max(upwardSpeed_, climbingSpeed);
    }
    upwardSpeed_ = controls.rises && grounded_ && !swims ? jumpingSpeed : upwardSpeed_;
    const Real3 rise(0, upwardSpeed_ * height * seconds, 0);
    const bool stopped = !fits(terrain, feet_ + rise);
    feet_ = moved(terrain, feet_, rise);
    grounded_ = stopped && upwardSpeed_ < 0;
    upwardSpeed_ = stopped ? 0 : upwardSpeed_;
    eyeLag_ = eyeLag_ > -1e-3 * height ? 0 : eyeLag_ * (1 - 12 * seconds);
}

void Walker::advance(const Terrain& terrain, const Controls& controls, double seconds) {
    if (!fits(terrain, feet_)) {
        grounded_ = true;
        eyeLag_ = 0;
        return;
    }
    // No tick carries it further than it is wide, so it passes through nothing.
    const double longest = std::clamp(player_.width / player_.height / runningSpeed / 2, 1e-3, 1.0 / 90);
    const int count = static_cast<int>(std::ceil(seconds / longest));
    for (int i = 0; i < count; ++i) {
        tick(terrain, controls, seconds / count);
    }
}

} // namespace tuff
