#include "engine/mesh/flat/contours.hpp"

#include "engine/core/parallel.hpp"
#include "engine/core/sorting.hpp"

namespace tuff {
namespace {

constexpr int noRegion = -1;

/// Finds the regions on both sides of points that come in the spans' order.
class RowCursor {
public:
    explicit RowCursor(const std::vector<Span>& spans) : next_(spans.begin()), end_(spans.end()) {}

    /// The regions of the cells u - 1 and u in row v.
    std::pair<int, int> around(int u, int v) {
        while (next_ != end_ && (next_->v < v || (next_->v == v && next_->end < u))) {
            ++next_;
        }
        if (next_ == end_ || next_->v > v || next_->begin > u) {
            return {noRegion, noRegion};
        }
        const auto east = next_->end > u ? next_ : next_ + 1;
        return {next_->begin < u ? next_->region : noRegion,
                east != end_ && east->v == v && east->begin <= u ? east->region : noRegion};
    }

private:
    std::vector<Span>::const_iterator next_;
    std::vector<Span>::const_iterator end_;
};

} // namespace

std::vector<Int3> cornersOf(const FacePlane& plane, const std::vector<Span>& spans) {
    // A bit for each corner of a span, in the order (0,0), (u,0), (0,v), (u,v), where the contour goes
    // straight on.
    std::vector<std::uint8_t> straight(spans.size());
    forEachOverlap(spans, [&](std::size_t below, std::size_t above) {
        if (spans[below].region == spans[above].region) {
            const int ends = (spans[below].begin == spans[above].begin ? 1 : 0) |
                             (spans[below].end == spans[above].end ? 2 : 0);
            straight[above] |= static_cast<std::uint8_t>(ends);
            straight[below] |= static_cast<std::uint8_t>(ends << 2);
        }
    });
    std::vector<Int3> corners;
    corners.reserve(
        std::accumulate(straight.begin(), straight.end(), 4 * spans.size(),
                        [](std::size_t left, std::uint8_t bits) { return left - std::popcount(bits); }));
    for (std::size_t i = 0; i < spans.size(); ++i) {
        for (unsigned turns = ~straight[i] & 15; turns != 0; turns &= turns - 1) {
            const int corner = std::countr_zero(turns);
            corners.push_back(
                plane.pointAt({corner % 2 == 0 ? spans[i].begin : spans[i].end, spans[i].v + corner / 2}));
        }
    }
    return corners;
}

SharedCorners::SharedCorners(std::vector<std::vector<Int3>> corners, const Box& cells) {
    const auto x = [](const Int3& point) { return point.x; };
    const auto y = [](const Int3& point) { return point.y; };
    // Most corners come three times. They are weeded out in bands along z, each of which fits a cache.
    constexpr int bandBits = 5;
    const int shift =
        std::max(0, static_cast<int>(std::bit_width(static_cast<unsigned>(cells.size().z))) - bandBits);
    using Bands = std::array<std::vector<Int3>, 1 << bandBits>;
    // Each share of the planes is dealt out by itself, into memory that an earlier one has given back.
    std::array<Bands, 16> dealt;
    parallelFor(dealt.size(), [&](std::size_t share) {
        std::array<std::size_t, 1 << bandBits> counts{};
        for (std::size_t plane = share; plane < corners.size(); plane += dealt.size()) {
            for (const Int3& corner : corners[plane]) {
                ++counts[(corner.z - cells.min.z) >> shift];
            }
        }
        for (std::size_t band = 0; band < counts.size(); ++band) {
            dealt[share][band].reserve(counts[band]);
        }
        for (std::size_t plane = share; plane < corners.size(); plane += dealt.size()) {
            for (const Int3& corner : std::exchange(corners[plane], {})) {
                dealt[share][(corner.z - cells.min.z) >> shift].push_back(corner);
            }
        }
    });
    Bands bands;
    std::array<std::size_t, 1 << bandBits> counts{};
    parallelFor(bands.size(), [&](std::size_t index) {
        std::vector<Int3> band;
        band.reserve(
            std::accumulate(dealt.begin(), dealt.end(), std::size_t{0},
                            [&](std::size_t sum, const Bands& share) { return sum + share[index].size(); }));
        for (Bands& share : dealt) {
            const std::vector<Int3> some = std::move(share[index]);
            band.insert(band.end(), some.begin(), some.end());
        }
        sortByKey(band, x);
        sortByKey(band, y);
        sortByKey(band, [](const Int3& point) { return point.z; });
        bands[index].assign(band.begin(), std::ranges::unique(band).begin());
        counts[index] = bands[index].size();
    });
    sorted_[2].reserve(std::accumulate(counts.begin(), counts.end(), std::size_t{0}));
    for (std::vector<Int3>& band : bands) {
        sorted_[2].insert(sorted_[2].end(), band.begin(), band.end());
        band = std::vector<Int3>();
    }
    sortByKey(sorted_[1] = sorted_[2], y);
    sortByKey(sorted_[0] = sorted_[1], x);
}

std::vector<ContourPoint> SharedCorners::contoursIn(const FacePlane& plane,
                                                    const std::vector<Span>& spans) const {
    const FaceFrame frame = frameOf(plane.face);
    RowCursor south(spans);
    RowCursor north(spans);
    const auto corners = std::ranges::equal_range(sorted_[frame.axis], plane.position(), {},
                                                  [&](const Int3& point) { return point[frame.axis]; });
    std::vector<ContourPoint> contours;
    contours.reserve(corners.size());
    for (const Int3& corner : corners) {
        const Int2 point(corner[frame.u], corner[frame.v]);
        const auto [southWest, southEast] = south.around(point.x, point.y - 1);
        const auto [northWest, northEast] = north.around(point.x, point.y);
        const std::array regions{southWest, southEast, northWest, northEast};
        const auto cellsOf = [&](int region) {
            return int{regions[0] == region} | int{regions[1] == region} << 1 |
                   int{regions[2] == region} << 2 | int{regions[3] == region} << 3;
        };
        for (unsigned left = ~cellsOf(noRegion) & 15; left != 0;) {
            const int region = regions[std::countr_zero(left)];
            const int inside = cellsOf(region);
            if (inside != 15) {
                contours.push_back({point, inside, region});
            }
            left &= ~inside;
        }
    }
    sortByKey(contours, [](const ContourPoint& point) { return point.region; });
    return contours;
}

} // namespace tuff
