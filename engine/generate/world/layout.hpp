#pragma once

#include "engine/generate/world/world_recipe.hpp"

namespace tuff {

/// Multiplying a vector by this drops its height.
inline constexpr Real3 horizontalAxes(1, 0, 1);

/// From `low` up to, but not including, `high`, in micrometres.
struct Band {
    std::int64_t low = 0;
    std::int64_t high = 0;

    bool empty() const { return high <= low; }
    bool holds(std::int64_t height) const { return height >= low && height < high; }
    bool overlaps(const Extent& box) const { return !empty() && box.low.y < high && box.high.y >= low; }
    bool holds(const Extent& box) const { return holds(box.low.y) && holds(box.high.y); }
    Band grown(std::int64_t margin) const { return {low - margin, high + margin}; }
    /// In metres. It is negative inside the band, and never zero.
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

    /// From the top down: these lie in a row.
    Band ceiling;
    Band content;
    Band bedrock;
    Band gap;
    /// Where it mingles with what lies below its bedrock. Empty for a hard transition.
    Band transition;
    /// Where its open space is flooded.
    Band pool;

    /// Its content, for its generator.
    FieldSite site;
    /// Those of its layer, which has its gap too. Every grid starts at the world's lowest corner.
    Box cells;
    /// Of all that its voxels depend on.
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
    /// For its upper and its lower end: it found no floor there, and has a platform or a chamber of its own.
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
    /// From the top down.
    std::vector<StratumLayout> strata;
    std::vector<Route> routes;
    std::uint64_t hash = 0;
};

/// All but the routes and the hashes, which need the fields. It is quick at any size.
Result<WorldLayout> layOut(const WorldRecipe& recipe, const GeneratorRegistry& generators);
/// Sets the hashes.
void sign(WorldLayout& layout);

/// A part of a world, from `low` up to, but not including, `high`.
struct Region {
    Long3 low{-(std::int64_t{1} << 50)};
    Long3 high{std::int64_t{1} << 50};

    /// From X0,Z0,X1,Z1 or X0,Y0,Z0,X1,Y1,Z1 in metres. No numbers mean the whole.
    static Result<Region> of(const std::vector<double>& metres);
    std::vector<double> metres() const;
    /// Without end on each side where it reaches that of a world.
    Region openedAt(Long3 worldSize) const;
    /// The cells whose centres lie in it, as far as cells go.
    Box cells(Length voxelSize) const;

    bool operator==(const Region&) const = default;
};

} // namespace tuff
