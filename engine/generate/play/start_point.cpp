#include "engine/generate/play/start_point.hpp"

#include "engine/core/parallel.hpp"
#include "engine/document/layer_motion.hpp"
#include "engine/document/pivot.hpp"
#include "engine/generate/play/closest.hpp"
#include "engine/volume/measure.hpp"
#include "engine/volume/ray_cast.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

constexpr const char* attachmentName = "start";
constexpr int startPointVersion = 1;

struct StartCandidate {
    Int3 corner{0};
    Int3 facing{0, 0, -1};
    double score = -HUGE_VAL;
};

struct Scout {
    const Volume& volume;
    Box within;
    Int3 size;
    const MaterialSet& liquids;

    bool fits(Int3 corner) const {
        const Box body{corner, corner + size};
        return within.contains(body) && !hasVoxelIn(volume, body, liquids);
    }

    Real3 eyeOf(Int3 corner) const { return Real3(corner) + Real3(size) * Real3(0.5, Player::eyeLevel, 0.5); }

    /// In heights of the player.
    std::optional<double> sight(Int3 corner, Real3 direction) const {
        const std::optional<RayHit> hit = castRay(volume, {eyeOf(corner), glm::normalize(direction)}, within);
        return hit ? std::optional(hit->distance / size.y) : std::nullopt;
    }

    /// Whether there is liquid ahead, with some shore before it.
    bool seesLake(Int3 corner, Int3 way) const {
        const auto isLiquid = [&](double dip) {
            const Real3 direction = glm::normalize(glm::normalize(Real3(way)) - Real3(0, dip, 0));
            const std::optional<RayHit> hit = castRay(volume, {eyeOf(corner), direction}, within);
            return hit && liquids[volume.at(hit->cell).material()];
        };
        return liquids.any() && isLiquid(0.2) && !isLiquid(0.5);
    }

    StartCandidate judged(Int3 corner) const {
        constexpr std::array<Int3, 8> ways{
            {{0, 0, -1}, {1, 0, -1}, {1, 0, 0}, {1, 0, 1}, {0, 0, 1}, {-1, 0, 1}, {-1, 0, 0}, {-1, 0, -1}}};
        StartCandidate found{corner};
        // A view out of the box is worth little, since there is nothing to see.
        std::array<double, ways.size()> views{};
        std::ranges::transform(ways, views.begin(),
                               [&](Int3 way) { return std::min(sight(corner, way).value_or(1.5), 14.0); });
        double best = 0;
        for (std::size_t i = 0; i < ways.size(); ++i) {
            const double ahead = views[i] +
                                 std::min(views[(i + 1) % ways.size()], views[(i + 7) % ways.size()]) +
                                 (seesLake(corner, ways[i]) ? 8 : 0);
            found.facing = ahead > best ? ways[i] : found.facing;
            best = std::max(best, ahead);
        }
        const bool wet = hasVoxelIn(volume, {corner, corner + size}, {});
        found.score = best + 4 * std::min(std::ranges::min(views), 1.0) +
                      2 * std::min(sight(corner, {0, 1, 0}).value_or(0), 3.0) - (wet ? 100 : 0);
        return found;
    }

    /// The best of the highest floors in a column.
    StartCandidate bestIn(int x, int z) const {
        constexpr int mostSteps = 4096;
        constexpr int mostFloors = 8;
        StartCandidate best;
        int floors = 0;
        bool wasOpen = false;
        for (int y = within.max.y - 1, step = 0; y >= within.min.y && step < mostSteps && floors < mostFloors;
             ++step) {
            const Node& node = volume.nodeAt(NodePlace::ofChunk(chunkOf({x, y, z})));
            const Voxel voxel = node.at(cellIndex({x, y, z}));
            const bool open = !voxel.solid() || liquids[voxel.material()];
            // On a slope the player's edge rests higher than its middle.
            for (int rise = 1; wasOpen && !open && rise <= std::min(size.x, 3); ++rise) {
                if (const Int3 corner(x - size.x / 2, y + rise, z - size.z / 2); fits(corner)) {
                    best = std::ranges::max(best, judged(corner), {}, &StartCandidate::score);
                    ++floors;
                    break;
                }
            }
            wasOpen = open;
            y = (node.isUniform() ? y & ~15 : y) - 1;
        }
        return best;
    }

    StartPoint startAt(const StartCandidate& place, Player player) const {
        return {2 * place.corner + Int3(size.x, 0, size.z), place.facing, player};
    }
};

} // namespace

std::optional<StartPoint> StartPoint::of(const Layer& layer) {
    const auto found = layer.attachments.find(attachmentName);
    if (found == layer.attachments.end() || found->second.version != startPointVersion) {
        return std::nullopt;
    }
    const Values& values = found->second.values;
    const auto* feet = findValue<Int3>(values, "feet");
    const auto* facing = findValue<Int3>(values, "facing");
    const auto length = [&](const char* name, double otherwise) {
        const auto* metres = findValue<double>(values, name);
        return metres && *metres >= 1e-3 && *metres <= 1e3 ? *metres : otherwise;
    };
    if (!feet || !facing) {
        return std::nullopt;
    }
    return StartPoint{
        *feet, *facing, {length("player_width", Player().width), length("player_height", Player().height)}};
}

StartPoint StartPoint::moved(const AffineMap& motion) const {
    const Real3 way = motion.matrix * Real3(facing);
    const double scale = exactAxesOf(motion.matrix) ? 1 : 100 / std::max(std::abs(way[mainAxis(way)]), 1e-9);
    return {pivotNear(motion(Real3(feet) / 2.0)), glm::round(way * scale), player};
}

void StartPoint::storeIn(Layer& layer) const {
    layer.attachments[attachmentName] = {startPointVersion,
                                         {{"feet", feet},
                                          {"facing", facing},
                                          {"player_width", player.width},
                                          {"player_height", player.height}}};
}

void StartPoint::placeIn(Document& document, LayerId layer) const {
    const Document before = document;
    forEachLayer(before.layers, [&](const Layer& other) {
        if (other.attachments.contains(attachmentName)) {
            document.changeLayer(other.id, [](Layer& old) { old.attachments.erase(attachmentName); });
        }
    });
    document.changeLayer(layer, [&](Layer& own) { storeIn(own); });
}

WorldStart WorldStart::of(const StartPoint& start, const Placement& grid) {
    const Real3 level =
        grid.residual.value_or(AffineMap()).matrix * grid.axes(Real3(start.facing)) * Real3(1, 0, 1);
    return {grid.toWorld(Real3(start.feet) / 2.0),
            level == Real3(0) ? Real3(0, 0, -1) : glm::normalize(level), start.player};
}

std::optional<WorldStart> WorldStart::of(const Document& document) {
    const std::map<LayerId, const Layer*> layers = document.index();
    for (const PlacedVolume& placed : placeVisibleLayers(document)) {
        if (const std::optional<StartPoint> start = StartPoint::of(*layers.at(placed.layer))) {
            return of(*start, placed.placement);
        }
    }
    return std::nullopt;
}

std::optional<WorldStart> WorldStart::chosenFor(const Document& document, LayerId layer) {
    if (const std::optional<WorldStart> stored = of(document)) {
        return stored;
    }
    std::vector<PlacedVolume> volumes = placeVisibleLayers(document);
    std::erase_if(volumes, [](const PlacedVolume& placed) { return placed.volume.empty(); });
    std::ranges::stable_partition(volumes, [&](const PlacedVolume& placed) { return placed.layer == layer; });
    if (volumes.empty()) {
        return std::nullopt;
    }
    const PlacedVolume& ground = volumes.front();
    Box within = ground.volume.bounds();
    within.max.y += Player().cells(ground.placement.voxelSize).y + 1;
    const std::optional<StartPoint> found =
        findStart(ground.volume, within.clipped(Box::everything()), {}, ground.placement.voxelSize,
                  document.palette->liquidMaterials());
    return found ? std::optional(of(*found, ground.placement)) : std::nullopt;
}

std::optional<StartPoint> findStart(const Volume& volume, const Box& within, Player player, Length voxelSize,
                                    const MaterialSet& liquids) {
    constexpr int across = 16;
    if (!player.checkSize(voxelSize)) {
        return std::nullopt;
    }
    const Scout scout{volume, within, player.cells(voxelSize), liquids};
    std::array<StartCandidate, across> rows;
    parallelFor(rows.size(), [&](std::size_t row) {
        for (int column = 0; column < across; ++column) {
            const Int3 place = within.min + within.size() * (2 * Int3(column, 0, row) + 1) / (2 * across);
            rows[row] =
                std::ranges::max(rows[row], scout.bestIn(place.x, place.z), {}, &StartCandidate::score);
        }
    });
    const StartCandidate best = std::ranges::max(rows, {}, &StartCandidate::score);
    return best.score == -HUGE_VAL ? std::nullopt : std::optional(scout.startAt(best, player));
}

Result<std::optional<StartPoint>> searchForStart(const Volume& volume, const Box& within, Player player,
                                                 Length voxelSize, const MaterialSet& liquids,
                                                 Progress& progress) {
    if (const std::optional<StartPoint> quick = findStart(volume, within, player, voxelSize, liquids);
        quick || !player.checkSize(voxelSize)) {
        return quick;
    }
    const Scout scout{volume, within, player.cells(voxelSize), liquids};
    TUFF_TRY(solid, obstaclesIn(volume, liquids, progress));
    TUFF_TRY(places, placesFor(Selection(within).without(solid), scout.size, progress));
    if (places.empty()) {
        return std::nullopt;
    }
    const Int3 middle = within.min + within.size() / 2;
    Int3 corner = closestCells(places, Selection(Box::spanning(middle, middle)), progress).from;
    while (places.contains(corner - unitStep(1))) {
        --corner.y;
    }
    return scout.startAt(scout.judged(corner), player);
}

} // namespace tuff
