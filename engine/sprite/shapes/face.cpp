#include "engine/sprite/shapes/face.hpp"

#include "engine/sprite/colour_tally.hpp"
#include "engine/sprite/cutout.hpp"
#include "engine/sprite/shapes/thickness.hpp"

namespace tuff {
namespace {

/// Shading changes lightness far more than hue, so hue counts double.
bool areShades(Voxel a, Voxel b) {
    return glm::length((toOklab(a.colour()) - toOklab(b.colour())) * Real3(1, 2, 2)) < 0.17;
}

/// Pixels of one colour in a row, which stand out from those at their left and right.
struct EyeMark {
    Box box;
    Voxel colour;
    double contrast = 0;
};

/// Grows a row of pixels up and down while its colour goes on.
Box withRowsOfItsColour(const Cutout& figure, Box box) {
    const Voxel colour = figure.at(box.min.x, box.min.y);
    while (figure.at(box.min.x, box.max.y) == colour) {
        ++box.max.y;
    }
    while (figure.at(box.min.x, box.min.y - 1) == colour) {
        --box.min.y;
    }
    return box;
}

std::vector<EyeMark> eyeMarksInRow(const Cutout& figure, int y, PixelRun run, int tallest) {
    constexpr double leastContrast = 0.14;
    std::vector<EyeMark> marks;
    for (int start = run.start, end = start; start < run.end; start = end) {
        const Voxel colour = figure.at(start, y);
        while (figure.at(end, y) == colour) {
            ++end;
        }
        if (start == run.start || end == run.end || end - start > std::max(2, run.width() / 4)) {
            continue;
        }
        // A smoothed edge takes a pixel or two to change.
        const auto beside = [&](int next, int beyond) {
            const Voxel other = figure.at(next, y);
            const bool smooth = run.width() > 24 && figure.at(beyond, y).solid();
            return std::max(colourDistance(colour, other),
                            smooth ? colourDistance(colour, figure.at(beyond, y)) : 0);
        };
        const double contrast = std::min(beside(start - 1, start - 3), beside(end, end + 2));
        if (const Box box = withRowsOfItsColour(figure, {{start, y, 0}, {end, y + 1, 1}});
            contrast >= leastContrast && box.size().y <= tallest) {
            marks.push_back({box, colour, contrast});
        }
    }
    return marks;
}

/// How much two marks look like eyes, or 0.
double likenessToEyes(const EyeMark& left, const EyeMark& right, PixelRun run) {
    const Box both = left.box.joined(right.box);
    const double offCentre = std::abs(both.min.x + both.max.x - run.start - run.end) / 2.0 / run.width();
    const double span = 1.0 * both.size().x / run.width();
    if (left.colour != right.colour ||
        std::abs(left.box.size().x - right.box.size().x) > 1 + left.box.size().x / 4 || offCentre > 0.2 ||
        span < 0.2 || span > 0.8) {
        return 0;
    }
    return std::min(left.contrast, right.contrast) * (1 - 2 * offCentre) *
           (brightnessOf(left.colour) < 100 ? 1 : 0.6);
}

ColourTally tallyIn(const Cutout& figure, const Box& box) {
    ColourTally tally;
    forEachCell(box, [&](Int3 pixel) { tally.add(figure.at(pixel.x, pixel.y)); });
    return tally;
}

/// The commonest colour beside and between the eyes.
Voxel skinOf(const Cutout& figure, const Face& face) {
    ColourTally tally;
    forEachCell({face.eyes.min - Int3(1, 0, 0), face.eyes.max + Int3(1, 0, 0)}, [&](Int3 pixel) {
        tally.add(figure.at(pixel.x, pixel.y) == face.eyeColour ? Voxel() : figure.at(pixel.x, pixel.y));
    });
    return tally.commonest();
}

/// What was found may be only the pupils, with whites between them and the skin.
Face withWhites(const Cutout& figure, Face face) {
    const int y = face.eyes.min.y;
    const Voxel skin = figure.at((face.eyes.min.x + face.eyes.max.x) / 2, y);
    const auto whiteBeyond = [&](int x, int way) {
        for (int width = 0; width <= face.eyes.size().x / 3 && figure.at(x, y).solid(); ++width, x += way) {
            if (areShades(figure.at(x, y), skin)) {
                return width;
            }
        }
        return 0;
    };
    const Int3 width(std::min(whiteBeyond(face.eyes.min.x - 1, -1), whiteBeyond(face.eyes.max.x, 1)), 0, 0);
    face.eyes = {face.eyes.min - width, face.eyes.max + width};
    return face;
}

/// For each row of `reach`, the span of the skin that is joined to the skin in `start`.
std::map<int, PixelRun> spansOfSkin(const Cutout& figure, Voxel skin, const Box& start, const Box& reach) {
    Raster<char> seen(figure.width, figure.height);
    std::vector<Int3> waiting;
    forEachCell(start, [&](Int3 pixel) { waiting.push_back(pixel); });
    std::map<int, PixelRun> spans;
    while (!waiting.empty()) {
        const Int3 pixel = waiting.back();
        waiting.pop_back();
        const Voxel voxel = figure.at(pixel.x, pixel.y);
        if (!voxel.solid() || !reach.contains(pixel) || std::exchange(seen(pixel.x, pixel.y), 1) != 0 ||
            !areShades(voxel, skin)) {
            continue;
        }
        const auto x = static_cast<std::int16_t>(pixel.x);
        PixelRun& span = spans.try_emplace(pixel.y, PixelRun{x, x}).first->second;
        span = {std::min(span.start, x), std::max(span.end, static_cast<std::int16_t>(x + 1))};
        for (const Int3 step : {Int3(1, 0, 0), Int3(-1, 0, 0), Int3(0, 1, 0), Int3(0, -1, 0)}) {
            waiting.push_back(pixel + step);
        }
    }
    return spans;
}

} // namespace

std::optional<Face> findFace(const Cutout& figure) {
    constexpr int mostMarks = 64;
    const Box bounds = boundsOf(figure);
    const int height = bounds.size().y;
    const Raster<PixelRun> runs = runsOf(figure);
    std::optional<Face> found;
    double best = 0;
    // A large figure's eyes are several rows tall.
    for (int y = bounds.min.y + height / 4; y < bounds.max.y - 1; y += 1 + height / 128) {
        const PixelRun run = runs.at((bounds.min.x + bounds.max.x) / 2, y);
        const std::vector<EyeMark> marks = eyeMarksInRow(figure, y, run, std::max(2, height / 4));
        // Eyes are higher than belts and buttons.
        const double rise = 1.0 * (y - bounds.min.y) / height;
        for (std::size_t right = 1; right < marks.size() && marks.size() <= mostMarks; ++right) {
            for (std::size_t left = 0; left < right; ++left) {
                if (const double score = likenessToEyes(marks[left], marks[right], run) * rise;
                    score > best) {
                    best = score;
                    found = {marks[left].box.joined(marks[right].box), marks[left].colour};
                }
            }
        }
    }
    return found ? std::optional(withWhites(figure, *found)) : std::nullopt;
}

Face assumedFace(const Cutout& figure) {
    const Box bounds = boundsOf(figure);
    const Int3 middle((bounds.min.x + bounds.max.x) / 2, bounds.min.y + bounds.size().y * 7 / 10, 0);
    const int half = std::max(1, bounds.size().x / 5);
    return {{middle - Int3(half, 0, 0), middle + Int3(half, 1, 1)}};
}

Cutout withoutFace(const Cutout& figure, const Face& face) {
    const Box& eyes = face.eyes;
    const int headWidth = runsOf(figure).at(eyes.min.x, eyes.min.y).width();
    const int reach = std::max({2, eyes.size().x * 2 / 3, headWidth * 2 / 5});
    const Box around{eyes.min - Int3(1, reach / 2, 0), eyes.max + Int3(1, 1, 0)};
    const Voxel skin = skinOf(figure, face);
    std::map<int, PixelRun> spans = spansOfSkin(
        figure, skin, around, {{0, eyes.min.y - reach * 3 / 2, 0}, {figure.width, eyes.max.y + reach, 1}});
    if (spans.empty()) {
        return figure;
    }
    const int brow = std::max(spans.rbegin()->first + 1, eyes.max.y);
    const int fringe = std::max(1, reach / 6);
    const Voxel hair =
        tallyIn(figure, {{around.min.x, brow, 0}, {around.max.x, brow + fringe, 1}}).commonest();
    // Where the skin goes on into the body, it is a creature's own colour all round.
    const Box bounds = boundsOf(figure);
    const ColourTally body =
        tallyIn(figure, bounds.slab(1, bounds.min.y, std::max(spans.begin()->first, eyes.min.y - reach)));
    const bool creature = body.total() > 0 && areShades(body.commonest(), skin) &&
                          3 * body.countOf(body.commonest()) > body.total();
    const bool bald = !hair.solid() || areShades(hair, skin) || creature;

    // Hair ends at the neck, but a mouth on a ball may lie far down.
    std::erase_if(spans, [&](const auto& span) { return !bald && span.first < eyes.min.y - reach; });
    Cutout back = figure;
    for (int y = eyes.min.y; y < eyes.max.y; ++y) {
        spans.try_emplace(
            y, PixelRun{static_cast<std::int16_t>(eyes.min.x), static_cast<std::int16_t>(eyes.max.x)});
    }
    for (auto [y, span] : spans) {
        const bool atEyes = y >= eyes.min.y && y < eyes.max.y;
        const int end = atEyes ? std::max<int>(span.end, around.max.x) : span.end;
        for (int x = atEyes ? std::min<int>(span.start, around.min.x) : span.start; x < end; ++x) {
            const Voxel own = figure.at(x, y);
            if (own.solid() && (!bald || !areShades(own, skin))) {
                back(x, y) = bald ? skin : hair;
            }
        }
    }
    return back;
}

Cutout withoutEyeInProfile(const Cutout& profile, const Cutout& front, const Face& face) {
    const Box& eyes = face.eyes;
    const Cutout back = withoutFace(front, face);
    ColourTally features;
    forEachCell(eyes, [&](Int3 pixel) {
        const Voxel own = front.at(pixel.x, pixel.y);
        features.add(own != back.at(pixel.x, pixel.y) ? own : Voxel());
    });
    const Voxel skin = skinOf(front, face);
    const Box head = boundsOf(partOf(profile, {{0, eyes.min.y, 0}, {profile.width, eyes.max.y, 1}}));
    Cutout plain = profile;
    const int middle = (head.min.x + head.max.x) / 2;
    forEachCell({{middle, eyes.min.y - 1, 0}, {head.max.x, eyes.max.y + 1, 1}}, [&](Int3 pixel) {
        const Voxel own = profile.at(pixel.x, pixel.y);
        const Voxel behind = plain.at(pixel.x - 1, pixel.y);
        if (features.countOf(own) > 0 && !areShades(own, skin) && behind.solid()) {
            plain(pixel.x, pixel.y) = behind;
        }
    });
    return plain;
}

} // namespace tuff
