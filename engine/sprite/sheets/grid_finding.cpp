#include "engine/sprite/sheets/grid_finding.hpp"

#include "engine/sprite/colour_tally.hpp"
#include "engine/sprite/sheets/likeness.hpp"

#include <numeric>

namespace tuff {
namespace {

constexpr int smallestCell = 7;

/// The usual room around and between cells, in the order in which it is tried.
struct Gutter {
    int margin;
    int spacing;
};
constexpr std::array<Gutter, 7> gutters{{{0, 0}, {0, 1}, {1, 1}, {0, 2}, {1, 2}, {2, 2}, {4, 4}}};

/// A sheet as lines of pixels: its columns from the left for axis 0, and its rows from the top for axis 1.
class SheetLines {
public:
    SheetLines(const Cutout& sheet, int axis)
        : sheet_(sheet), axis_(axis), count_(axis == 0 ? sheet.width : sheet.height),
          length_(axis == 0 ? sheet.height : sheet.width) {}

    int count() const { return count_; }

    /// For each line, the sum of `measure(pixel of the line before, pixel of this one)`.
    template <class Measure>
    std::vector<double> profile(Measure measure) const {
        std::vector<double> sums(count_);
        for (int line = 0; line < count_; ++line) {
            for (int along = 0; along < length_; ++along) {
                sums[line] += measure(at(line - 1, along), at(line, along));
            }
        }
        return sums;
    }

    /// The mean mismatch between the sheet and itself, moved by `lag` lines: one minus its autocorrelation.
    double mismatchAt(int lag) const {
        constexpr int mostSamples = 1 << 15;
        const int step = (count_ * length_ / mostSamples) | 1;
        double sum = 0;
        int compared = 0;
        for (int along = std::min(step, length_) / 2; along < length_; along += step) {
            for (int line = lag; line < count_; ++line) {
                const Voxel a = at(line - lag, along);
                const Voxel b = at(line, along);
                sum += mismatchOf(a, b);
                compared += a.solid() || b.solid() ? 1 : 0;
            }
        }
        return compared == 0 ? 1 : sum / compared;
    }

    /// The mismatch at a period as a share of that at lags which are out of step with it.
    double dipAt(int period) const {
        const double offBeat = (mismatchAt(period / 2) + mismatchAt(period * 2 / 3)) / 2;
        return offBeat > 0 ? mismatchAt(period) / offBeat : 1;
    }

private:
    Voxel at(int line, int along) const {
        return axis_ == 0 ? sheet_.at(line, along) : sheet_.at(along, sheet_.height - 1 - line);
    }

    const Cutout& sheet_;
    int axis_;
    int count_;
    int length_;
};

double sumOf(const std::vector<double>& profile, int from, int to) {
    const auto clamped = [&](int line) {
        return profile.begin() + std::clamp<std::ptrdiff_t>(line, 0, std::ssize(profile));
    };
    return std::accumulate(clamped(from), clamped(std::max(from, to)), 0.0);
}

/// The commonest dark colour beside the air, or air if the drawings have no such outline.
Voxel inkOf(const Cutout& sheet) {
    constexpr int brightestInk = 60;
    ColourTally rim;
    sheet.forEach([&](int x, int y) {
        rim.add(sheet.at(x - 1, y).solid() && sheet.at(x, y + 1).solid() ? Voxel() : sheet.at(x, y));
    });
    const Voxel ink = rim.commonest();
    return brightnessOf(ink) <= brightestInk && 2 * rim.countOf(ink) > rim.total() ? ink : Voxel();
}

/// Finds the step at which sprites follow each other along one axis.
class SpritePeriods {
public:
    SpritePeriods(const Cutout& sheet, int axis, Voxel ink)
        : lines_(sheet, axis), solid_(lines_.profile([](Voxel, Voxel own) { return own.solid() ? 1 : 0; })),
          crossings_(lines_.profile(
              [ink](Voxel a, Voxel b) { return a.solid() && b.solid() && (a != ink || b != ink) ? 1 : 0; })),
          usualCrossing_(sumOf(crossings_, 0, lines_.count()) /
                         static_cast<double>(
                             std::max<std::ptrdiff_t>(lines_.count() - std::ranges::count(solid_, 0.0), 1))) {
    }

    /// The smallest cell that fits, or else the whole sheet within its margins.
    int cellWith(Gutter gutter) const {
        const int room = lines_.count() - 2 * gutter.margin;
        for (const bool exact : {true, false}) {
            for (int period = smallestCell; 2 * period <= room + gutter.spacing; ++period) {
                const int cells = (room + gutter.spacing) / period;
                const bool fits =
                    exact ? (room + gutter.spacing) % period == 0 : gutter.spacing == 0 && cells > 2;
                if (fits && isPeriod(gutter, period, cells, exact)) {
                    return period - gutter.spacing;
                }
            }
        }
        return sumOf(solid_, gutter.margin, gutter.margin + room) == total_ ? room : 0;
    }

private:
    struct CutQuality {
        bool holdsAll = false;
        /// The cells that are drawn in, and those of them whose middle is.
        int drawn = 0;
        int centred = 0;
        /// How much a cut goes through drawings, as a share of what any line does.
        double crossing = 0;
    };

    CutQuality qualityOf(Gutter gutter, int period, int cells) const {
        CutQuality quality;
        double inside = 0;
        for (int cell = 0; cell < cells; ++cell) {
            const int start = gutter.margin + cell * period;
            const int size = period - gutter.spacing;
            const double own = sumOf(solid_, start, start + size);
            inside += own;
            quality.drawn += own > 0 ? 1 : 0;
            quality.centred += own > 0 && crossings_[start + size / 2] * size >= own / 2 ? 1 : 0;
            quality.crossing += crossings_[start];
        }
        quality.holdsAll = inside == total_;
        quality.crossing /= std::max(usualCrossing_ * (quality.drawn - 1), 1e-9);
        return quality;
    }

    /// Cells that leave some of the sheet over are believed only on better evidence.
    bool isPeriod(Gutter gutter, int period, int cells, bool exact) const {
        const CutQuality cut = qualityOf(gutter, period, cells);
        if (!cut.holdsAll || cut.drawn < 2 || cut.crossing > 0.2) {
            return false;
        }
        // Even unlike drawings repeat as a beat of gap and middle.
        const bool beats = cut.crossing < 0.06 && 10 * cut.centred >= 7 * cells;
        if (exact && beats && cells > 2) {
            return true;
        }
        const double mismatch = lines_.mismatchAt(period);
        // Two halves are alike in much that is one drawing.
        return lines_.dipAt(period) < (cells > 2 || beats ? 0.85 : 0.6) && mismatch < 0.8 &&
               (exact || mismatch < std::min(lines_.mismatchAt(period - 1), lines_.mismatchAt(period + 1)));
    }

    SheetLines lines_;
    /// The solid pixels in each line.
    std::vector<double> solid_;
    /// The pixels at which a cut before each line would go through a drawing.
    std::vector<double> crossings_;
    double usualCrossing_;
    double total_ = sumOf(solid_, 0, lines_.count());
};

/// Whether the lines between such cells are all but bare, and most cells are drawn to their edges. `marked`
/// counts each line's pixels that are not of the rules' colour.
bool isRuled(const std::vector<double>& marked, int cell, Gutter gutter) {
    const int period = cell + gutter.spacing;
    const auto count = static_cast<int>(marked.size());
    double stray = 0;
    double atEdges = 0;
    int filledToEdge = 0;
    int cells = 0;
    for (int start = gutter.margin; start + cell <= count; start += period, ++cells) {
        stray += sumOf(marked, start - gutter.spacing, start) / gutter.spacing;
        atEdges += std::min(marked[start], marked[start + cell - 1]);
        filledToEdge += marked[start] > 0 && marked[start + cell - 1] > 0 ? 1 : 0;
    }
    return cells > 2 && 2 * filledToEdge > cells && 20 * stray < atEdges;
}

/// For each line, by how much the picture breaks more there than close by, as a share of that.
std::vector<double> seamsOf(const SheetLines& lines, int enlargement) {
    const std::vector<double> breaks = lines.profile(mismatchOf);
    std::vector<double> seams(breaks.size());
    for (int line = 3 * enlargement; line + 3 * enlargement < lines.count(); line += enlargement) {
        double around = 0;
        for (const int away : {-3, -2, 2, 3}) {
            around += breaks[line + away * enlargement] / 4;
        }
        seams[line] = std::max(breaks[line] - 1.15 * around, 0.0);
    }
    return seams;
}

struct SeamFit {
    /// Of all seams, by their strength, those on the grid's lines.
    double share = 0;
    /// How many of the grid's lines are seams, and how many it has.
    int hits = 0;
    int lines = 0;
};

SeamFit fitOfSeams(const std::array<std::vector<double>, 2>& seams, int cell) {
    SeamFit fit;
    double all = 1e-9;
    for (const std::vector<double>& profile : seams) {
        all += sumOf(profile, 0, static_cast<int>(profile.size()));
        for (int line = cell; line + 1 < std::ssize(profile); line += cell) {
            fit = {fit.share + profile[line], fit.hits + (profile[line] > 0 ? 1 : 0), fit.lines + 1};
        }
    }
    fit.share /= all;
    return fit;
}

} // namespace

std::optional<SheetGrid> findRuledGrid(const Cutout& sheet) {
    const int largest = std::min(sheet.width, sheet.height) / 3;
    const auto marksOff = [&](Voxel rule) {
        const auto differs = [rule](Voxel, Voxel own) { return own == rule ? 0 : 1; };
        return std::array{SheetLines(sheet, 0).profile(differs), SheetLines(sheet, 1).profile(differs)};
    };
    // Only a margin shows the colour of the lines.
    const std::array marks{marksOff(Voxel()), marksOff(sheet.at(0, sheet.height - 1))};
    for (const Gutter gutter : std::span(gutters).subspan(1)) {
        const auto& [columns, rows] = marks[gutter.margin > 0 ? 1 : 0];
        for (int cell = smallestCell; cell <= largest; ++cell) {
            if (isRuled(columns, cell, gutter) && isRuled(rows, cell, gutter)) {
                return SheetGrid{glm::ivec2(cell), gutter.margin, gutter.spacing};
            }
        }
    }
    return std::nullopt;
}

std::optional<SheetGrid> findGridOfSprites(const Cutout& sheet) {
    if (std::ranges::all_of(sheet.values, &Voxel::solid)) {
        return std::nullopt;
    }
    const Voxel ink = inkOf(sheet);
    const SpritePeriods columns(sheet, 0, ink);
    const SpritePeriods rows(sheet, 1, ink);
    std::optional<SheetGrid> best;
    int most = 1;
    for (const Gutter gutter : gutters) {
        const SheetGrid grid{
            {columns.cellWith(gutter), rows.cellWith(gutter)}, gutter.margin, gutter.spacing};
        const glm::ivec2 count = grid.cell.x > 0 && grid.cell.y > 0 ? grid.countIn(sheet) : glm::ivec2(0);
        // Slats and bars repeat too, but frames are seldom so long.
        const int mostAspect = count.x * count.y > 2 ? 30 : 19;
        const bool compact =
            10 * std::max(grid.cell.x, grid.cell.y) <= mostAspect * std::min(grid.cell.x, grid.cell.y);
        if (compact && count.x * count.y > most) {
            most = count.x * count.y;
            best = grid;
        }
    }
    return best;
}

std::optional<SheetGrid> findGridOfStrip(const Cutout& sheet) {
    const int side = std::min(sheet.width, sheet.height);
    const SheetLines lines(sheet, sheet.width > sheet.height ? 0 : 1);
    // What repeats exactly is a pattern, such as a wall.
    if (side < smallestCell || lines.count() % side != 0 || lines.count() < 3 * side ||
        lines.mismatchAt(side) == 0 || lines.dipAt(side) > 0.8) {
        return std::nullopt;
    }
    return SheetGrid{glm::ivec2(side)};
}

std::optional<SheetGrid> findGridOfTiles(const Cutout& sheet, int enlargement) {
    constexpr int fewestSeams = 5;
    const int largest = std::min({sheet.width, sheet.height, 128 * enlargement});
    const std::array seams{seamsOf(SheetLines(sheet, 0), enlargement),
                           seamsOf(SheetLines(sheet, 1), enlargement)};
    std::optional<SheetGrid> best;
    double mostShare = 0;
    // In a narrow picture, a few marks line up by chance.
    for (int cell = (largest < 48 * enlargement ? 16 : 8) * enlargement; cell <= largest;
         cell += enlargement) {
        const SeamFit fit = fitOfSeams(seams, cell);
        const double byChance = 1.0 * enlargement / cell;
        // A finer grid has all lines of the true one, and a coarser one misses many of its seams.
        if (sheet.width % cell <= 2 && sheet.height % cell <= 2 && fit.hits >= fewestSeams &&
            3 * fit.hits > fit.lines && fit.share > 0.2 + byChance && fit.share > 0.65 * mostShare) {
            mostShare = std::max(mostShare, fit.share);
            best = SheetGrid{glm::ivec2(cell)};
        }
    }
    return best;
}

} // namespace tuff
