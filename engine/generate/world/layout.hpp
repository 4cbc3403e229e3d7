#pragma once

#include "engine/generate/world/world_recipe.hpp"

namespace tuff {

/// Multiplying a vector by this drops its height.
inline constexpr Real3 horizontalAxes(1, 0, 1);

/// A range of heights from `low` up to, but not including, `high`, in micrometres.
struct Band {
    std::int64_t low = 0;
    std::int64_t high = 0;

    bool empty() const { return high <= low; }
    bool holds(std::int64_t height) const { return height >= low && height < high; }
    bool overlaps(const Extent& box) const { return !empty() && box.low.y < high && box.high.y >= low; }
    bool holds(const Extent& box) const { return holds(box.low.y) && holds(box.high.y); }
    Band grown(std::int64_t margin) const { return {low - margin, high + margin}; }
    /// The signed distance of a height from the band, in metres. It is negative inside, and never zero.
    float distanceFrom(std::int64_t height) const {
        return (static_cast<float>(std::max(low - height - 1, height - high)) + 0.5F) / 1e6F;
    }

    bool operator==(const Band&) const = default;
};

struct StratumLayout {
    StratumSettings settings;
    const Generator* generator = nullptr;
    Values options;
    KeyLines where;

    /// These four bands follow each other from the top down.
    Band ceiling;
    Band content;
    Band bedrock;
    Band gap;
    /// Where it mingles with what lies below its bedrock. Empty for a hard transition.
    Band transition;
    /// Where its open space is flooded.
    Band pool;

    /// The site of the content band, which the generator gets.
    FieldSite site;
    /// The cells of the stratum's layer, which holds its gap too. Every grid starts at the world's lowest
    /// corner.
    Box cells;
    /// A hash of everything that the stratum's voxels depend on.
    std::uint64_t hash = 0;

    Band rock() const { return {bedrock.low, ceiling.high}; }
    Band whole() const { return {gap.low, ceiling.high}; }
    /// Puts the line of the recipe's key before an error, or the stratum's name if there was no text.
    Failure refuse(std::string_view key, const Failure& failure) const;
};

/// A paved way from a floor of one stratum to a floor of the next. Lengths are in metres.
struct Route {
    /// The middle of its floor, from the upper end down.
    std::vector<Real3> points;
    std::size_t upperStratum = 0;
    double halfWidth = 0;
    /// Where its walls turn into an arch.
    double wallHeight = 0;
    double thickness = 0;
    Rgb colour;
    /// Whether the upper and the lower end found no floor, and so have a platform or a chamber of their own.
    std::array<bool, 2> makeshift{};

    double headroom() const { return wallHeight + halfWidth; }
    /// How far from its floor and its clear space it has any effect.
    double reach() const { return thickness; }
    /// The least difference in height at which it can pass over itself.
    double clearance() const { return headroom() + thickness + 2 * reach(); }
};

/// A world's lowest corner is at zero.
struct WorldLayout {
    WorldSettings settings;
    Long3 size{0};
    /// The strata, from the top down.
    std::vector<StratumLayout> strata;
    std::vector<Route> routes;
    std::uint64_t hash = 0;
};

/// Lays out a recipe, except for the routes and the hashes, which need the fields. It is quick at any size.
Result<WorldLayout> layOut(const WorldRecipe& recipe, const GeneratorRegistry& generators);
/// Sets the hash of the layout and of each stratum.
void computeHashes(WorldLayout& layout);

/// A part of a world, from `low` up to, but not including, `high`.
struct Region {
    Long3 low{-(std::int64_t{1} << 50)};
    Long3 high{std::int64_t{1} << 50};

    /// Makes a region from X0,Z0,X1,Z1 or X0,Y0,Z0,X1,Y1,Z1 in metres. No numbers mean the whole world.
    static Result<Region> of(const std::vector<double>& metres);
    std::vector<double> metres() const;
    /// A copy that is unbounded on each side where this region reaches the side of a world.
    Region openedAt(Long3 worldSize) const;
    /// The cells whose centres lie in it, as far as cells go.
    Box cells(Length voxelSize) const;

    bool operator==(const Region&) const = default;
};

} // namespace tuff
