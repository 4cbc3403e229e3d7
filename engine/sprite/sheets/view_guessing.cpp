#include "engine/sprite/sheets/view_guessing.hpp"

#include "engine/core/text.hpp"
#include "engine/sprite/colour_tally.hpp"
#include "engine/sprite/cutout.hpp"
#include "engine/sprite/shapes/face.hpp"
#include "engine/sprite/shapes/outline.hpp"
#include "engine/sprite/sheets/likeness.hpp"
#include "engine/sprite/tidying.hpp"

#include <limits>

namespace tuff {
namespace {

using enum SheetView;

/// Drawings whose mean mismatch is below this are the same but for details.
constexpr double likeMismatch = 0.16;

/// A mirrored drawing may stand a pixel off.
double mirrorMismatchOf(const Cutout& a, const Cutout& b) {
    const Cutout flipped = mirrored(b);
    double least = 1;
    for (const int shift : {0, -1, 1}) {
        least = std::min(least,
                         meanMismatchOf(a, partOf(flipped, {{shift, 0, 0}, {shift + b.width, b.height, 1}})));
    }
    return least;
}

/// A walking figure may stand a pixel or two higher.
double bobbingMismatchOf(const Cutout& a, const Cutout& b) {
    double least = 1;
    for (int shift = -2; shift <= 2; ++shift) {
        least =
            std::min(least, meanMismatchOf(a, partOf(b, {{0, shift, 0}, {b.width, shift + b.height, 1}})));
    }
    return least;
}

/// The first frames of one column or row.
using ViewStrip = std::vector<Cutout>;

/// A large drawing tells no more than a small one, and takes far longer.
Cutout reducedCell(const Cutout& cell) {
    constexpr int longestSide = 64;
    return shrunk(cell, (std::max(cell.width, cell.height) + longestSide - 1) / longestSide);
}

std::vector<ViewStrip> stripsOf(const SheetCells& cells, ViewsIn in) {
    constexpr std::size_t mostLookedAt = 4;
    std::vector<ViewStrip> strips(in == ViewsIn::Columns ? cells.width : cells.height);
    cells.forEach([&](int column, int row) {
        ViewStrip& strip = strips[in == ViewsIn::Columns ? column : row];
        if (strip.size() < mostLookedAt && solidCountOf(cells.at(column, row)) > 0) {
            strip.push_back(reducedCell(cells.at(column, row)));
        }
    });
    return strips;
}

/// Each frame is compared with the one that suits it best, as a mirrored walk may start on the other foot.
double mirrorMismatchOf(const ViewStrip& a, const ViewStrip& b) {
    double sum = 0;
    for (const Cutout& frame : a) {
        double least = 1;
        for (const Cutout& other : b) {
            least = std::min(least, mirrorMismatchOf(frame, other));
        }
        sum += least;
    }
    return a.empty() ? 1 : sum / static_cast<double>(a.size());
}

/// Calls `visit(pixel, the one at its right, how far right of the middle)` for the part of each frame where a
/// face is.
template <class Visit>
void forEachFacePixel(const ViewStrip& strip, Visit visit) {
    for (const Cutout& frame : strip) {
        const Cutout figure = withoutSeam(frame);
        const Box bounds = boundsOf(figure);
        const Box part =
            bounds.slab(1, bounds.min.y + bounds.size().y * 3 / 10, bounds.max.y - bounds.size().y / 6);
        forEachCell(part, [&](Int3 pixel) {
            if (const Voxel own = figure.at(pixel.x, pixel.y); own.solid()) {
                visit(own, figure.at(pixel.x + 1, pixel.y),
                      pixel.x + 0.5 - (bounds.min.x + bounds.max.x) / 2.0);
            }
        });
    }
}

/// A face has more of it than the back of a head.
double detailBetween(Voxel own, Voxel next) {
    return next.solid() ? colourDistance(own, next) * colourDistance(own, next) : 0;
}

double frontLikenessOf(const ViewStrip& strip) {
    double sum = 0;
    forEachFacePixel(strip, [&](Voxel own, Voxel next, double) { sum += detailBetween(own, next); });
    for (const Cutout& frame : strip) {
        sum += findFace(withoutSeam(frame)) ? 1 : 0;
    }
    return sum;
}

/// A side faces the way where it has the colours that the front has more of than the back. Without a back, it
/// faces the way where it has more detail.
SheetView facingOf(const ViewStrip& side, const ViewStrip& front, const ViewStrip& back) {
    ColourTally inFront;
    ColourTally inBack;
    forEachFacePixel(front, [&](Voxel own, Voxel, double) { inFront.add(own); });
    forEachFacePixel(back, [&](Voxel own, Voxel, double) { inBack.add(own); });
    double balance = 0;
    forEachFacePixel(side, [&](Voxel own, Voxel next, double right) {
        const double lead =
            (inFront.countOf(own) - inBack.countOf(own)) / (1.0 + inFront.countOf(own) + inBack.countOf(own));
        balance += right * (back.empty() ? detailBetween(own, next) : lead * std::abs(lead));
    });
    return balance <= 0 ? Left : Right;
}

struct ViewGuess {
    std::vector<SheetView> views;
    /// Below 1 if the sides mirror each other better than each mirrors itself.
    double doubt = 99;
};

/// `first` and `second` are the sides, and may be the same strip.
std::vector<SheetView> viewsWithSides(std::span<const ViewStrip> strips, std::size_t first,
                                      std::size_t second) {
    std::vector<SheetView> views(strips.size(), None);
    std::vector<std::size_t> others;
    for (std::size_t i = 0; i < strips.size(); ++i) {
        if (i != first && i != second) {
            others.push_back(i);
        }
    }
    if (others.size() > 1 && frontLikenessOf(strips[others[1]]) > 1.1 * frontLikenessOf(strips[others[0]])) {
        std::swap(others[0], others[1]);
    }
    for (std::size_t i = 0; i < others.size(); ++i) {
        views[others[i]] = i == 0 ? Front : Back;
    }
    const SheetView facing =
        facingOf(strips[first], strips[others[0]], others.size() > 1 ? strips[others[1]] : ViewStrip());
    views[second] = facing == Left ? Right : Left;
    views[first] = facing;
    return views;
}

/// Of two to four strips.
ViewGuess guessBlock(std::span<const ViewStrip> strips) {
    std::vector<double> asymmetry(strips.size());
    std::ranges::transform(strips, asymmetry.begin(),
                           [](const ViewStrip& strip) { return mirrorMismatchOf(strip, strip); });
    if (strips.size() < 4) {
        const auto side = static_cast<std::size_t>(std::ranges::max_element(asymmetry) - asymmetry.begin());
        return {viewsWithSides(strips, side, side), 9};
    }
    std::pair<std::size_t, std::size_t> sides(2, 3);
    double doubt = 99;
    for (std::size_t second = 1; second < 4; ++second) {
        for (std::size_t first = 0; first < second; ++first) {
            const double mismatch = mirrorMismatchOf(strips[first], strips[second]);
            const double own =
                std::max((mismatch + 0.02) / (0.6 * std::min(asymmetry[first], asymmetry[second]) + 1e-6),
                         mismatch / (1.5 * likeMismatch));
            sides = own < doubt ? std::pair(first, second) : sides;
            doubt = std::min(doubt, own);
        }
    }
    // Two pairs of sides, as a side-scroller has, are no front and back.
    std::vector<SheetView> views = viewsWithSides(strips, sides.first, sides.second);
    const auto front = static_cast<std::size_t>(std::ranges::find(views, Front) - views.begin());
    return {std::move(views), asymmetry[front] < 2 * likeMismatch ? doubt : std::max(doubt, 5.0)};
}

/// The frames of one view are more alike than the views of one frame.
double restlessnessOf(const std::vector<ViewStrip>& strips) {
    double sum = 0;
    int count = 0;
    for (const ViewStrip& strip : std::span(strips).first(std::min<std::size_t>(strips.size(), 4))) {
        for (std::size_t frame = 1; frame < strip.size(); ++frame, ++count) {
            sum += bobbingMismatchOf(strip[0], strip[frame]);
        }
    }
    return count == 0 ? 0 : sum / count;
}

/// The best guess, and its ViewGuess::doubt. A longer sheet repeats the order of its first four strips.
std::pair<SheetViews, double> bestViews(const SheetCells& cells, std::optional<ViewsIn> only) {
    std::pair<SheetViews, double> best({only.value_or(ViewsIn::Columns)}, 999);
    double bestRank = std::numeric_limits<double>::max();
    for (const ViewsIn in : {ViewsIn::Columns, ViewsIn::Rows}) {
        const std::vector<ViewStrip> strips = stripsOf(cells, in);
        if (only.value_or(in) != in || strips.size() < 2) {
            continue;
        }
        const ViewGuess guess = guessBlock(std::span(strips).first(std::min<std::size_t>(strips.size(), 4)));
        const bool wholeBlocks = strips.size() == 4 || (in == ViewsIn::Rows && strips.size() > 4);
        const double doubt = guess.doubt + (wholeBlocks ? 0 : 1);
        // Where no sides are sure, the steadier lines are the views.
        if (const double rank = doubt < 1 ? doubt : 1 + restlessnessOf(strips); rank < bestRank) {
            bestRank = rank;
            best = {{in, std::vector(strips.size(), None)}, doubt};
            for (std::size_t i = 0; i < strips.size() / guess.views.size() * guess.views.size(); ++i) {
                best.first.views[i] = guess.views[i % guess.views.size()];
            }
        }
    }
    return best;
}

/// The clips of the frames from `first` to `last`, which are one row of a sheet or one column.
void addClipsOfRun(std::vector<FrameTag>& clips, const std::vector<Cutout>& fronts, int first, int last) {
    if (!clips.empty()) {
        clips.push_back({fmt::format("clip{}", clips.size() + 1), first, last});
        return;
    }
    const int count = last - first + 1;
    // A walk of four frames passes the same pose twice, and one of three swings about its middle frame.
    const bool walksInFour = count > 4 &&
                             meanMismatchOf(fronts[first], fronts[first + 2]) < likeMismatch / 2 &&
                             meanMismatchOf(fronts[first], fronts[first + 4]) > likeMismatch / 2;
    const int rest = count == 3 ? first + 1 : first;
    clips.push_back({"idle", rest, rest});
    if (count > 1) {
        clips.push_back(
            {.name = "walk", .first = first, .last = walksInFour ? first + 3 : last, .pingPong = count == 3});
    }
    for (int frame = first + 4; walksInFour && frame <= last; ++frame) {
        clips.push_back({fmt::format("pose{}", frame + 1), frame, frame});
    }
}

} // namespace

std::vector<std::array<glm::ivec2, 4>> SheetViews::framesIn(glm::ivec2 count) const {
    const bool columns = in == ViewsIn::Columns;
    const int length = columns ? count.y : count.x;
    std::vector<std::array<glm::ivec2, 4>> frames;
    std::array<int, 4> seen{};
    for (int line = 0; line < std::min<std::ptrdiff_t>(std::ssize(views), columns ? count.x : count.y);
         ++line) {
        const auto view = static_cast<std::size_t>(views[line]);
        for (int along = 0; along < length && views[line] != None; ++along) {
            if (seen[view] == std::ssize(frames)) {
                frames.emplace_back().fill(glm::ivec2(-1));
            }
            frames[seen[view]++][view] = columns ? glm::ivec2(line, along) : glm::ivec2(along, line);
        }
    }
    return frames;
}

Result<std::vector<SheetView>> parseViews(std::string_view text) {
    static const std::map<std::string, SheetView> others{{"down", Front}, {"south", Front}, {"up", Back},
                                                         {"north", Back}, {"west", Left},   {"east", Right},
                                                         {"-", None}};
    std::vector<SheetView> views;
    for (const std::string_view typed : splitText(text, ",; ")) {
        const std::string word = asciiLower(typed);
        const auto* found = std::ranges::find(sheetViewNames, word);
        if (found == sheetViewNames.end() && !others.contains(word)) {
            return failUsage("<views> cannot have \"{}\"; it lists front, back, left, right or none",
                             cleanText(typed));
        }
        views.push_back(others.contains(word) ? others.at(word)
                                              : static_cast<SheetView>(found - sheetViewNames.begin()));
    }
    return views;
}

std::string formatViews(const std::vector<SheetView>& views) {
    std::vector<std::string> names(views.size());
    std::ranges::transform(views, names.begin(),
                           [](SheetView view) { return sheetViewNames[static_cast<std::size_t>(view)]; });
    return joinText(names, ",");
}

bool showsFourViews(const SheetCells& cells) {
    return bestViews(cells, std::nullopt).second < 1;
}

SheetViews likeliestViews(const SheetCells& cells, std::optional<ViewsIn> only) {
    return bestViews(cells, only).first;
}

std::vector<FrameTag> guessClips(const SheetCells& cells, const SheetViews& layout) {
    const int length = layout.in == ViewsIn::Columns ? cells.height : cells.width;
    std::vector<Cutout> fronts;
    std::vector<double> sideMismatches;
    for (const std::array<glm::ivec2, 4>& frame : layout.framesIn({cells.width, cells.height})) {
        const auto cellOf = [&](SheetView view) {
            return cells.at(frame[static_cast<std::size_t>(view)].x, frame[static_cast<std::size_t>(view)].y);
        };
        const Cutout left = cellOf(Left);
        const Cutout right = cellOf(Right);
        const int sides = (solidCountOf(left) > 0 ? 1 : 0) + (solidCountOf(right) > 0 ? 1 : 0);
        fronts.push_back(sides > 0 ? cellOf(Front) : Cutout());
        sideMismatches.push_back(sides == 2 ? mirrorMismatchOf(left, right) : 0);
    }
    const auto isPose = [&](int frame) {
        // A sheet may hold several people.
        return solidCountOf(fronts[frame]) > 0 && haveLikeColours(fronts[frame], fronts.front()) &&
               sideMismatches[frame] <= 2 * sideMismatches.front() + likeMismatch;
    };
    std::vector<FrameTag> clips;
    for (int first = 0, end = 0; first < std::ssize(fronts); first = std::max(end, first + 1)) {
        for (end = first; end < std::ssize(fronts) && end / length == first / length && isPose(end);) {
            ++end;
        }
        if (end > first) {
            addClipsOfRun(clips, fronts, first, end - 1);
        }
    }
    return clips;
}

} // namespace tuff
