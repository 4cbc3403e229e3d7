#include "engine/mesh/flat/regions.hpp"

#include "engine/core/sorting.hpp"

namespace tuff {
namespace {

/// A picture this large that a region hardly fills, as a contour of a hill does, is better cut into squares.
constexpr std::int64_t wastefulArea = 512 * 512;
constexpr int wastefulRatio = 8;
constexpr int thriftyEdge = 128;

/// Numbers the regions in the order of their first runs. `joins(a, b, axis)` is asked of runs that share an
/// edge, with axis 0 if they lie in one row. Returns the number of regions.
template <class Joins>
int numberRegions(std::vector<FaceRun>& runs, Joins joins) {
    // Union-find, in which a parent always comes before its child.
    std::vector<int> parents(runs.size());
    for (int i = 0; i < std::ssize(runs); ++i) {
        const bool goesOn = i > 0 && runs[i - 1].v == runs[i].v && runs[i - 1].end == runs[i].begin &&
                            joins(runs[i - 1], runs[i], 0);
        parents[i] = goesOn ? parents[i - 1] : i;
    }
    const auto rootOf = [&](std::size_t run) {
        int root = parents[run];
        while (parents[root] != root) {
            root = parents[root] = parents[parents[root]];
        }
        return root;
    };
    forEachOverlap(runs, [&](std::size_t below, std::size_t above) {
        if (joins(runs[below], runs[above], 1)) {
            const int a = rootOf(below);
            const int b = rootOf(above);
            parents[std::max(a, b)] = std::min(a, b);
        }
    });
    int count = 0;
    for (int i = 0; i < std::ssize(runs); ++i) {
        runs[i].region = parents[i] == i ? count++ : runs[parents[i]].region;
    }
    return count;
}

bool evenAlong(FaceOcclusion occlusion, int axis) {
    return axis == 0 ? ((occlusion ^ occlusion >> 2) & 0x33) == 0
                     : ((occlusion ^ occlusion >> 4) & 0x0F) == 0;
}

void splitAtTiles(std::vector<FaceRun>& runs, const TileGrid& tiles, int axis) {
    std::vector<FaceRun> pieces;
    for (FaceRun rest : runs) {
        for (int tile = tiles.tileAlong(axis, rest.begin); tile < tiles.tileAlong(axis, rest.end - 1);
             ++tile) {
            pieces.push_back(rest);
            rest.begin = pieces.back().end = tiles.origin[axis] + (tile + 1) * tiles.edge;
        }
        pieces.push_back(rest);
    }
    runs = std::move(pieces);
}

/// Leaves each region's `runs.count` at its number of faces if it needs a picture, and otherwise at 0.
std::vector<FlatRegion> describeRegions(const std::vector<FaceRun>& runs, int count,
                                        const RegionRules& rules) {
    std::vector<FlatRegion> regions(count);
    std::vector<std::uint8_t> patterned(count, rules.allPatterned ? 1 : 0);
    for (const FaceRun& run : runs) {
        FlatRegion& region = regions[run.region];
        if (!region.voxel.solid()) {
            region = {{{run.begin, run.v}, {run.end, run.v}}, run.voxel, run.occlusion};
        }
        Rect& bounds = region.bounds;
        bounds = {{std::min(bounds.min.x, run.begin), bounds.min.y},
                  {std::max(bounds.max.x, run.end), run.v + 1}};
        region.runs.count += run.end - run.begin;
        if (run.voxel != region.voxel || (run.occlusion != unoccluded && !rules.byShading)) {
            patterned[run.region] = 1;
        }
    }
    for (int i = 0; i < count; ++i) {
        regions[i].runs.count *= patterned[i];
    }
    return regions;
}

/// The edge of the squares that a region must be cut into, in whole chunks. 0 if it can stay.
int cutEdge(const FlatRegion& region, int longest) {
    const std::int64_t area = region.bounds.area();
    const int fitting = longest / chunkEdge * chunkEdge;
    if (region.runs.count == 0) {
        return 0;
    }
    if (area > wastefulArea && area / wastefulRatio > region.runs.count) {
        return std::min(thriftyEdge, fitting);
    }
    return std::max(region.bounds.size().x, region.bounds.size().y) > longest ? fitting : 0;
}

std::vector<FlatRegion> splitIntoRegions(std::vector<FaceRun>& runs, const RegionRules& rules,
                                         FaceFrame frame) {
    const std::uint32_t compared = rules.byColour || rules.byShading ? 0xFFFFFFFF : 0xFF000000;
    const TileGrid& tiles = rules.tiles;
    const int count = numberRegions(runs, [&](const FaceRun& a, const FaceRun& b, int axis) {
        return ((a.voxel.bits() ^ b.voxel.bits()) & compared) == 0 &&
               (!rules.byShading || (a.occlusion == b.occlusion && evenAlong(a.occlusion, axis))) &&
               tiles.tileAlong(frame.u, a.begin) == tiles.tileAlong(frame.u, b.begin) &&
               tiles.tileAlong(frame.v, a.v) == tiles.tileAlong(frame.v, b.v);
    });
    std::vector<FlatRegion> whole = describeRegions(runs, count, rules);
    if (std::ranges::all_of(
            whole, [&](const FlatRegion& region) { return cutEdge(region, rules.longestPattern) == 0; })) {
        return whole;
    }
    const auto squareOf = [&](const FaceRun& run) {
        const int edge = cutEdge(whole[run.region], rules.longestPattern);
        return edge == 0 ? Int2(0)
                         : (Int2(run.begin, run.v) - (whole[run.region].bounds.min & -chunkEdge)) / edge;
    };
    const int cutCount = numberRegions(runs, [&](const FaceRun& a, const FaceRun& b, int) {
        return a.region == b.region && squareOf(a) == squareOf(b);
    });
    return describeRegions(runs, cutCount, rules);
}

/// Keeps the runs of the regions that need a picture, each as long as it can be.
void keepPatterns(std::vector<FaceRun>& runs, FacePlane& plane) {
    std::erase_if(runs, [&](const FaceRun& run) { return plane.regions[run.region].runs.count == 0; });
    sortByKey(runs, [](const FaceRun& run) { return run.region; });
    plane.runs.reserve(runs.size());
    for (const FaceRun& run : runs) {
        FaceRun* last = plane.runs.empty() ? nullptr : &plane.runs.back();
        IndexRange& slice = plane.regions[run.region].runs;
        if (!last || last->region != run.region) {
            slice = {static_cast<std::uint32_t>(plane.runs.size()), 0};
        } else if (last->v == run.v && last->end == run.begin && last->voxel == run.voxel &&
                   last->occlusion == run.occlusion) {
            last->end = run.end;
            continue;
        }
        plane.runs.push_back(run);
        ++slice.count;
    }
}

} // namespace

std::vector<Span> findRegions(std::vector<FaceRun>& runs, const RegionRules& rules, FacePlane& plane) {
    const FaceFrame frame = frameOf(plane.face);
    for (FaceRun& run : runs) {
        run.voxel = Voxel(std::max<MaterialId>(rules.kinds[run.voxel.material()], 1), run.voxel.colour());
    }
    if (rules.tiles.edge > 0) {
        splitAtTiles(runs, rules.tiles, frame.u);
    }
    plane.regions = splitIntoRegions(runs, rules, frame);

    std::vector<Span> spans;
    spans.reserve(runs.size());
    for (const FaceRun& run : runs) {
        if (!spans.empty() && spans.back().region == run.region && spans.back().v == run.v &&
            spans.back().end == run.begin) {
            spans.back().end = run.end;
        } else {
            spans.push_back({run.v, run.begin, run.end, run.region});
        }
    }
    spans.shrink_to_fit();
    keepPatterns(runs, plane);
    return spans;
}

} // namespace tuff
