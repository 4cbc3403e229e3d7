#pragma once

#include "engine/asset/options.hpp"
#include "engine/volume/selection.hpp"

#include <array>
#include <optional>
#include <vector>

namespace tuff {

/// What one layer gets for physics.
struct ColliderPlan {
    /// With Auto, it gets boxes if few are enough.
    Collider kind = Collider::None;
    /// A mesh has slopes in place of steps, and is simplified.
    bool smooth = false;
    /// The program takes no mesh, so Auto falls back on one box.
    bool convexOnly = false;
    /// Its liquids become trigger volumes.
    bool triggers = false;
    /// For a smooth mesh, the world's up in the layer's grid.
    std::array<int, 3> up{0, 1, 0};

    auto operator<=>(const ColliderPlan&) const = default;
};

/// Whether a player will walk on voxels of that edge, in metres, rather than bump into them: they are no
/// higher than a step, and hold a start point or reach far enough.
bool isLevel(const Box& bounds, double edge, bool hasStart);

ColliderPlan planCollider(const AssetOptions& options, bool level);

/// The collider boxes of each of a layer's tiles, or nothing if the layer is to get a mesh. Fails, with a
/// better choice, if the plan asks for more boxes than an engine can take.
Result<std::optional<std::vector<std::vector<Box>>>> colliderBoxesOf(const Selection& solid,
                                                                     const std::vector<Box>& tiles,
                                                                     const ColliderPlan& plan,
                                                                     Progress& progress);

} // namespace tuff
