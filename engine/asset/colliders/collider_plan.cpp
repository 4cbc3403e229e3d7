#include "engine/asset/colliders/collider_plan.hpp"

#include "engine/asset/conventions.hpp"
#include "engine/core/text.hpp"
#include "engine/mesh/box_cover.hpp"
#include "engine/volume/fill.hpp"

#include <algorithm>
#include <array>

namespace tuff {
namespace {

using BoxesByTile = std::vector<std::vector<Box>>;

/// An engine tests each box of a body that is near, so beyond these a mesh is quicker.
constexpr std::size_t mostAutomaticBoxes = 64;
/// Where there is no mesh to fall back on.
constexpr std::size_t mostAutomaticConvexBoxes = 512;
constexpr std::size_t mostLayerBoxes = 4096;

/// Nothing if that takes more than `most`.
Result<std::optional<BoxesByTile>> fittedBoxes(const Selection& solid, const std::vector<Box>& tiles,
                                               std::size_t most, Progress& progress) {
    BoxesByTile all;
    for (std::size_t count = 0; const Box& tile : tiles) {
        TUFF_TRY(boxes, coverWithBoxes(cropped(solid.cells(), tile), most - count, progress));
        count += boxes.size();
        if (count > most) {
            return std::nullopt;
        }
        all.push_back(std::move(boxes));
    }
    return all;
}

BoxesByTile boundingBoxes(const Selection& solid, const std::vector<Box>& tiles) {
    BoxesByTile all(tiles.size());
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        if (const Volume own = cropped(solid.cells(), tiles[i]); !own.empty()) {
            all[i] = {own.bounds()};
        }
    }
    return all;
}

} // namespace

bool isLevel(const Box& bounds, double edge, bool hasStart) {
    constexpr double highestStep = 0.5;
    constexpr double narrowestLevel = 8;
    // The grid may lie any way up, so it goes by the middle one of the three sides.
    std::array sides{bounds.size().x, bounds.size().y, bounds.size().z};
    std::ranges::sort(sides);
    return edge <= highestStep && (hasStart || sides[1] * edge >= narrowestLevel);
}

ColliderPlan planCollider(const AssetOptions& options, bool level) {
    ColliderPlan plan{.kind = options.collider,
                      .smooth = options.topology == Topology::Smooth ||
                                options.colliderSurface == ColliderSurface::Smooth ||
                                (options.colliderSurface == ColliderSurface::Auto && level),
                      .convexOnly = conventionsOf(options).collidersInMeshes,
                      .triggers = options.collider != Collider::None};
    if (plan.kind == Collider::Auto && (level || (plan.smooth && !plan.convexOnly))) {
        plan.kind = Collider::Mesh;
    }
    if (plan.kind == Collider::Mesh && plan.convexOnly) {
        plan.kind = Collider::None;
    }
    return plan;
}

Result<std::optional<BoxesByTile>> colliderBoxesOf(const Selection& solid, const std::vector<Box>& tiles,
                                                   const ColliderPlan& plan, Progress& progress) {
    if (plan.kind == Collider::Mesh) {
        return std::nullopt;
    }
    if (plan.kind == Collider::Box) {
        return boundingBoxes(solid, tiles);
    }
    const std::size_t automatic = plan.convexOnly ? mostAutomaticConvexBoxes : mostAutomaticBoxes;
    TUFF_TRY(boxes,
             fittedBoxes(solid, tiles, plan.kind == Collider::Auto ? automatic : mostLayerBoxes, progress));
    if (boxes || plan.kind == Collider::Auto) {
        return boxes || !plan.convexOnly ? boxes : boundingBoxes(solid, tiles);
    }
    const std::string most = groupDigits(mostLayerBoxes);
    return plan.convexOnly
               ? fail("a layer would need more than {} collider boxes; set <collider> to none, and in Unreal "
                      "set the mesh's Collision Complexity to Use Complex Collision As Simple",
                      most)
               : fail("a layer would need more than {} collider boxes, which would slow an engine down; set "
                      "<collider> to mesh",
                      most);
}

} // namespace tuff
