#include "engine/mesh/flat/flat_mesher.hpp"

#include "engine/core/parallel.hpp"
#include "engine/core/sorting.hpp"
#include "engine/mesh/flat/contours.hpp"
#include "engine/mesh/flat/rectangles.hpp"

namespace tuff {
namespace {

struct PlaneInWork {
    FacePlane plane;
    std::vector<Span> spans;
    std::vector<Int3> corners;
};

/// Calls `cut(region, items)` with each region's share of a list that is sorted by region, and records the
/// points and indices that it adds to the plane.
template <class Item, class Cut>
void cutRegions(FacePlane& plane, const std::vector<Item>& items, Cut cut) {
    const auto sizeOf = [](const auto& list) { return static_cast<std::uint32_t>(list.size()); };
    for (auto first = items.begin(); first != items.end();) {
        const auto end =
            std::find_if(first, items.end(), [&](const Item& item) { return item.region != first->region; });
        FlatRegion& region = plane.regions[first->region];
        region.points.first = sizeOf(plane.points);
        region.indices.first = sizeOf(plane.indices);
        cut(region, std::span(first, end));
        region.points.count = sizeOf(plane.points) - region.points.first;
        region.indices.count = sizeOf(plane.indices) - region.indices.first;
        first = end;
    }
}

void addRectangle(FacePlane& plane, const FlatRegion& region, const Rect& rect) {
    // The darker diagonal would smear a dark corner into a streak.
    const auto light = [&](int endU, int endV) { return cornerOcclusion(region.occlusion, endU, endV); };
    const bool rising = light(0, 0) + light(1, 1) >= light(1, 0) + light(0, 1);
    const auto first = static_cast<std::uint32_t>(plane.points.size()) - region.points.first;
    for (const std::uint32_t index : quadIndices) {
        plane.indices.push_back(first + (index + (rising ? 0 : 1)) % 4);
    }
    plane.points.insert(plane.points.end(),
                        {rect.min, {rect.max.x, rect.min.y}, rect.max, {rect.min.x, rect.max.y}});
}

void cutIntoPolygons(PlaneInWork& work, const SharedCorners& corners) {
    FacePlane& plane = work.plane;
    const std::vector<ContourPoint> contours = corners.contoursIn(plane, work.spans);
    plane.points.reserve(contours.size());
    plane.indices.reserve(3 * (contours.size() - 2 * plane.regions.size()));
    Triangulator triangulator;
    cutRegions(plane, contours, [&](const FlatRegion& region, std::span<const ContourPoint> contour) {
        if (contour.size() == 4) {
            addRectangle(plane, region, region.bounds);
            return;
        }
        triangulator.triangulate(contour, plane.indices);
        std::ranges::transform(contour, std::back_inserter(plane.points), &ContourPoint::position);
    });
}

void cutIntoRectangles(PlaneInWork& work, Tessellation tessellation) {
    sortByKey(work.spans, [](const Span& span) { return span.region; });
    std::vector<Rect> rectangles;
    cutRegions(work.plane, work.spans, [&](const FlatRegion& region, std::span<const Span> spans) {
        rectangles.clear();
        if (tessellation == Tessellation::Squares) {
            for (const Span& span : spans) {
                for (int u = span.begin; u < span.end; ++u) {
                    rectangles.push_back({{u, span.v}, {u + 1, span.v + 1}});
                }
            }
        } else if (std::min(region.bounds.size().x, region.bounds.size().y) == 1) {
            rectangles.push_back(region.bounds);
        } else {
            addFewestRectangles(spans, rectangles);
        }
        for (const Rect& rect : rectangles) {
            addRectangle(work.plane, region, rect);
        }
    });
}

/// A plane will have at least this many.
std::uint64_t fewestVertices(const PlaneInWork& work, Tessellation tessellation) {
    if (tessellation != Tessellation::Squares) {
        return std::max(work.corners.size(), 4 * work.plane.regions.size());
    }
    return std::accumulate(
        work.spans.begin(), work.spans.end(), std::uint64_t{0},
        [](std::uint64_t sum, const Span& span) { return sum + 4 * (span.end - span.begin); });
}

Result<std::vector<PlaneInWork>> findPlanes(const Volume& volume, const FlatMeshOptions& options,
                                            Progress& progress) {
    TUFF_TRY(slabs, FaceSlabs::of(volume, options.faces, progress));
    std::vector<std::vector<PlaneInWork>> found(slabs.count());
    std::atomic<std::uint64_t> vertices = 0;
    TUFF_CHECK(parallelFor("Joining faces", slabs.count(), progress, [&](std::size_t slab) {
        std::vector<PlaneRuns> planes =
            vertices > options.mostVertices ? std::vector<PlaneRuns>() : slabs.planesOf(slab);
        std::erase_if(planes,
                      [&](const PlaneRuns& plane) { return options.skipped[static_cast<int>(plane.face)]; });
        found[slab].resize(planes.size());
        parallelFor(planes.size(), [&](std::size_t i) {
            PlaneInWork& work = found[slab][i] = {{planes[i].face, planes[i].layer}};
            std::vector<FaceRun> runs = planes[i].takeSorted();
            work.spans = findRegions(runs, options.regions, work.plane);
            if (options.tessellation == Tessellation::Polygons) {
                work.corners = cornersOf(work.plane, work.spans);
            }
            vertices += fewestVertices(work, options.tessellation);
        });
    }));
    if (vertices > options.mostVertices) {
        return tooLargeAMesh();
    }
    std::vector<PlaneInWork> planes;
    for (std::vector<PlaneInWork>& some : found) {
        std::ranges::move(some, std::back_inserter(planes));
    }
    return planes;
}

std::vector<std::vector<Int3>> takeCorners(std::vector<PlaneInWork>& planes) {
    std::vector<std::vector<Int3>> corners(planes.size());
    std::ranges::transform(planes, corners.begin(),
                           [](PlaneInWork& work) { return std::move(work.corners); });
    return corners;
}

} // namespace

Result<std::vector<FacePlane>> meshFlatRegions(const Volume& volume, const FlatMeshOptions& options,
                                               Progress& progress) {
    TUFF_TRY(inWork, findPlanes(volume, options, progress));
    const SharedCorners corners(takeCorners(inWork), volume.bounds());
    std::vector<FacePlane> planes(inWork.size());
    TUFF_CHECK(parallelFor("Triangulating", planes.size(), progress, [&](std::size_t i) {
        PlaneInWork work = std::move(inWork[i]);
        options.tessellation == Tessellation::Polygons ? cutIntoPolygons(work, corners)
                                                       : cutIntoRectangles(work, options.tessellation);
        planes[i] = std::move(work.plane);
    }));
    return planes;
}

} // namespace tuff
