#include "engine/mesh/box_cover.hpp"

#include "engine/core/parallel.hpp"
#include "engine/mesh/flat/face_runs.hpp"
#include "engine/mesh/flat/rectangles.hpp"
#include "engine/volume/fill.hpp"
#include "engine/volume/selection.hpp"

#include <map>

namespace tuff {
namespace {

/// Goes through a volume along one axis. Each cross-section is cut into the fewest rectangles, and a
/// rectangle that comes again makes its box longer.
class Sweep {
public:
    /// Crossing a face, either way, turns solid into air or air into solid.
    void cross(const FacePlane& plane, const std::vector<FaceRun>& runs) {
        if (plane.position() != plane_.position()) {
            settle();
        }
        plane_ = plane;
        std::vector<Edge> crossed;
        for (const FaceRun& run : runs) {
            !crossed.empty() && crossed.back() == Edge(run.v, run.begin)
                ? crossed.pop_back()
                : void(crossed.emplace_back(run.v, run.begin));
            crossed.emplace_back(run.v, run.end);
        }
        std::vector<Edge> after;
        std::ranges::set_symmetric_difference(section_, crossed, std::back_inserter(after));
        section_ = std::move(after);
    }

    /// Call it after the last plane.
    void settle() {
        std::vector<Span> spans;
        for (std::size_t i = 0; i < section_.size(); i += 2) {
            spans.push_back({section_[i].first, section_[i].second, section_[i + 1].second});
        }
        std::vector<Rect> rectangles;
        addFewestRectangles(spans, rectangles);
        OpenBoxes stillOpen;
        for (const Rect& rect : rectangles) {
            const std::array key{rect.min.x, rect.min.y, rect.max.x, rect.max.y};
            const auto old = open_.extract(key);
            stillOpen[key] = old ? old.mapped() : plane_.pointAt(rect.min);
        }
        for (const auto& [key, start] : std::exchange(open_, std::move(stillOpen))) {
            boxes.push_back({start, plane_.pointAt({key[2], key[3]})});
        }
    }

    std::vector<Box> boxes;

private:
    /// Where a row of the cross-section changes, as (v, u).
    using Edge = std::pair<int, int>;
    /// The lowest corner of each, by its rectangle.
    using OpenBoxes = std::map<std::array<int, 4>, Int3>;

    FacePlane plane_;
    std::vector<Edge> section_;
    OpenBoxes open_;
};

/// The box around some of the cells that are to be covered, and the cells in it that are not.
struct LooseBox {
    Volume wanted;
    Volume unwanted;
    std::uint64_t excess = 0;

    LooseBox(const Volume& cells, const Volume& others)
        : wanted(cells), unwanted(cropped(others, cells.bounds())), excess(unwanted.solidCount()) {}

    /// Cuts along the side of the unwanted cells' box that frees the most, or else through the middle.
    std::array<LooseBox, 2> halves() const {
        const Box box = wanted.bounds();
        const Box bad = unwanted.bounds();
        int axis = mainAxis(box.size());
        int at = box.min[axis] + box.size()[axis] / 2;
        double mostFreed = 0;
        for (int across = 0; across < 3; ++across) {
            for (const auto& [side, depth] :
                 {std::pair(bad.min[across], bad.min[across] - box.min[across]),
                  std::pair(bad.max[across], box.max[across] - bad.max[across])}) {
                if (const double freed = 1.0 * depth / box.size()[across]; freed > mostFreed) {
                    std::tie(mostFreed, axis, at) = std::tuple(freed, across, side);
                }
            }
        }
        return {LooseBox(cropped(wanted, box.slab(axis, box.min[axis], at)), unwanted),
                LooseBox(cropped(wanted, box.slab(axis, at, box.max[axis])), unwanted)};
    }
};

} // namespace

Result<std::vector<Box>> coverWithBoxes(const Volume& volume, std::size_t most, Progress& progress) {
    TUFF_TRY(solid, occupancyOf(volume, progress));
    TUFF_TRY(slabs, FaceSlabs::of(solid.cells(), {.occlusion = false}, progress));
    std::array<Sweep, 3> sweeps;
    TUFF_CHECK(parallelFor("Finding boxes", sweeps.size(), progress, [&](std::size_t axis) {
        Sweep& sweep = sweeps[axis];
        for (std::size_t slab = 0; slab < slabs.count(); ++slab) {
            if (slabs.axisOf(slab) == static_cast<int>(axis) && sweep.boxes.size() <= most &&
                !progress.cancelled()) {
                for (PlaneRuns& plane : slabs.planesOf(slab)) {
                    sweep.cross({plane.face, plane.layer}, plane.takeSorted());
                }
            }
        }
        sweep.settle();
    }));
    return std::move(
        std::ranges::min_element(sweeps, {}, [](const Sweep& sweep) { return sweep.boxes.size(); })->boxes);
}

Result<std::vector<Box>> coverLoosely(const Selection& cells, const Selection& spare, std::size_t most,
                                      Progress& progress) {
    if (cells.empty()) {
        return {};
    }
    std::vector<LooseBox> loose{
        {cells.cells(), Selection(cells.cells().bounds()).without(cells).without(spare).cells()}};
    while (loose.size() < most) {
        TUFF_CHECK(progress.status());
        LooseBox& worst = *std::ranges::max_element(loose, {}, &LooseBox::excess);
        if (worst.excess == 0) {
            break;
        }
        const std::array halves = worst.halves();
        worst = halves[0];
        loose.push_back(halves[1]);
    }
    std::vector<Box> boxes(loose.size());
    std::ranges::transform(loose, boxes.begin(), [](const LooseBox& one) { return one.wanted.bounds(); });
    return boxes;
}

} // namespace tuff
