#include "engine/edit/sweep.hpp"

#include "engine/core/text.hpp"
#include "engine/edit/reshape.hpp"
#include "engine/edit/shape.hpp"
#include "engine/volume/per_cell.hpp"
#include "engine/volume/volume_writer.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <map>

namespace tuff {
namespace {

constexpr int longestSweep = 1'000'000;

/// A short straight piece of the line, with the axes of its profile.
struct SweepSegment {
    Real3 start{0};
    Real3 tangent{0};
    double length = 0;
    double startRadius = 0;
    double endRadius = 0;
    Real3 side{0};
    Real3 up{0};

    Real3 end() const { return start + tangent * length; }
};

double polylineLength(const std::vector<Real3>& line) {
    double length = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        length += glm::distance(line[i - 1], line[i]);
    }
    return length;
}

/// The profile is level, but where the line is too steep for that it keeps the side that it had.
void orientSegments(std::vector<SweepSegment>& segments, Int3 up) {
    const auto levelSide = [&](const SweepSegment& segment) {
        return glm::cross(Real3(up), segment.tangent);
    };
    const auto isLevel = [&](const SweepSegment& segment) { return glm::length(levelSide(segment)) > 0.3; };
    const auto firstLevel = std::ranges::find_if(segments, isLevel);
    Real3 side =
        firstLevel == segments.end() ? Real3(unitStep((mainAxis(up) + 2) % 3)) : levelSide(*firstLevel);
    for (SweepSegment& segment : segments) {
        side = glm::normalize(isLevel(segment) ? levelSide(segment)
                                               : side - segment.tangent * glm::dot(side, segment.tangent));
        segment.side = side;
        segment.up = glm::cross(segment.tangent, side);
    }
}

std::vector<SweepSegment> segmentsOf(const std::vector<Real3>& line, const SweepStyle& style) {
    // As with a brush, an even size reaches one cell further up each axis than down.
    const Real3 level = style.profile == SweepProfile::Flat ? 1 - glm::abs(style.up) : Int3(1);
    const Real3 shift = level * (style.startSize % 2 == 0 ? 0.5 : 0) - 1e-3;
    const double total = polylineLength(line);
    const auto radiusAt = [&](double along) {
        return (style.startSize + (style.endSize - style.startSize) * along / total) / 2;
    };
    std::vector<SweepSegment> segments;
    double done = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const double length = glm::distance(line[i - 1], line[i]);
        const int pieces = static_cast<int>(std::ceil(length / chunkEdge));
        for (int piece = 0; piece < pieces; ++piece) {
            const Real3 tangent = (line[i] - line[i - 1]) / length;
            const double step = length / pieces;
            segments.push_back({line[i - 1] + shift + tangent * (step * piece), tangent, step, radiusAt(done),
                                radiusAt(done + step)});
            done += step;
        }
    }
    if (segments.empty()) {
        // A single point stands for the shortest line.
        segments.push_back({line.front() + shift, unitStep((mainAxis(style.up) + 1) % 3), 0,
                            style.startSize / 2.0, style.startSize / 2.0});
    }
    orientSegments(segments, style.up);
    return segments;
}

/// Adds a straight piece before the first segment, and one after the last.
std::vector<SweepSegment> prolonged(std::vector<SweepSegment> segments, double length) {
    SweepSegment first = segments.front();
    first.start -= first.tangent * length;
    first.endRadius = first.startRadius;
    SweepSegment last = segments.back();
    last.start = last.end();
    last.startRadius = last.endRadius;
    first.length = last.length = length;
    segments.insert(segments.begin(), first);
    segments.push_back(last);
    return segments;
}

/// A segment's prism, and the wedge that opens between it and the next.
class SweptPiece {
public:
    SweptPiece(const SweepSegment& own, const SweepSegment& next, const SweepStyle& style)
        : own_(own), next_(next), profile_(style.profile) {
        const double radius = std::max(own.startRadius, own.endRadius);
        double height = radius;
        if (profile_ == SweepProfile::Flat) {
            // A slope needs this much for its steps to share faces.
            const double thinnest = glm::dot(glm::abs(own.up), Real3(1));
            const double deeper = (style.thickness - 1) / 2.0;
            middle_ = glm::dot(own.up, Real3(style.up)) < 0 ? deeper : -deeper;
            halfHeight_ = thinnest / 2 + deeper;
            height = halfHeight_ + deeper;
        }
        overhang_ = glm::dot(own.tangent, next.tangent) < 0
                        ? std::max(radius, height)
                        : radius * std::abs(glm::dot(next.tangent, own.side)) +
                              height * std::abs(glm::dot(next.tangent, own.up));
        // A hair more closes the seam to the next piece, whatever the rounding.
        overhang_ += 1e-6;
        const Real3 reach = glm::abs(own.side) * radius + glm::abs(own.up) * height;
        const Real3 tip = own.end() + own.tangent * overhang_;
        box = {glm::floor(glm::min(own.start, tip) - reach), glm::ceil(glm::max(own.start, tip) + reach)};
    }

    bool mayReach(const Box& cells) const {
        const double along = glm::dot(Real3(cells.min + cells.max) / 2.0 - own_.start, own_.tangent);
        const double reach = glm::dot(Real3(cells.size()) / 2.0, glm::abs(own_.tangent));
        return along + reach >= 0 && along - reach <= own_.length + overhang_;
    }

    bool contains(Real3 point) const {
        const double along = glm::dot(point - own_.start, own_.tangent);
        if (along < 0 || along > own_.length + overhang_) {
            return false;
        }
        if (along < own_.length) {
            const double radius =
                own_.startRadius + (own_.endRadius - own_.startRadius) * along / own_.length;
            return inProfile(point - own_.start - own_.tangent * along, radius);
        }
        const Real3 offset = point - own_.end();
        const double radius = own_.endRadius;
        return glm::dot(offset, next_.tangent) < 1e-6 && inProfile(offset, radius) &&
               std::abs(glm::dot(offset, next_.side)) < radius &&
               (profile_ == SweepProfile::Flat || std::abs(glm::dot(offset, next_.up)) < radius);
    }

    Box box;

private:
    bool inProfile(Real3 offset, double radius) const {
        if (radius < 0.75) {
            // The cells along the line itself are neater.
            return false;
        }
        if (profile_ == SweepProfile::Round) {
            return glm::dot(offset, offset) < radius * radius;
        }
        return std::abs(glm::dot(offset, own_.side)) < radius &&
               std::abs(glm::dot(offset, own_.up) - middle_) <
                   (profile_ == SweepProfile::Flat ? halfHeight_ : radius);
    }

    SweepSegment own_;
    SweepSegment next_;
    SweepProfile profile_;
    double middle_ = 0;
    double halfHeight_ = 0;
    double overhang_ = 0;
};

Result<Selection> solidAlong(const std::vector<SweepSegment>& segments, bool ring, const SweepStyle& style,
                             Progress& progress) {
    std::vector<SweptPiece> pieces;
    double work = 0;
    for (std::size_t i = 0; i < segments.size(); ++i) {
        const std::size_t next = ring ? (i + 1) % segments.size() : std::min(i + 1, segments.size() - 1);
        const Box box = pieces.emplace_back(segments[i], segments[next], style).box;
        TUFF_CHECK(checkInRange(box.min, box.max));
        work += chunksOf(box).cellCount();
    }
    if (work > 32 * mostChunksOfWork) {
        return fail("the curve is too large; make it shorter or narrower");
    }
    std::map<ChunkId, std::vector<const SweptPiece*>> byChunk;
    for (const SweptPiece& piece : pieces) {
        TUFF_CHECK(progress.status());
        forEachCell(chunksOf(piece.box), [&](Int3 chunk) {
            if (piece.mayReach(NodePlace::ofChunk(chunk).box())) {
                byChunk[ChunkId(chunk)].push_back(&piece);
            }
        });
    }
    std::vector<ChunkId> chunks(byChunk.size());
    std::ranges::transform(byChunk, chunks.begin(), [](const auto& entry) { return entry.first; });
    const auto fill = [&](ChunkId chunk) {
        ChunkMask cells;
        for (const SweptPiece* piece : byChunk.at(chunk)) {
            forEachCell(piece->box.clipped(NodePlace{chunk.origin(), 0}.box()), [&](Int3 cell) {
                if (!cells.test(cellIndex(cell)) && piece->contains(Real3(cell) + 0.5)) {
                    cells.set(cellIndex(cell));
                }
            });
        }
        return Node::chunk(cells, Selection::mark);
    };
    return rebuildChunks({}, chunks, fill, progress).map(Selection::fromMarks);
}

/// The cells that the line itself runs through, each sharing a face with the one before.
Selection spineOf(const std::vector<SweepSegment>& segments) {
    VolumeWriter spine;
    Int3 last = glm::floor(segments.front().start);
    spine.set(last, Selection::mark);
    for (const SweepSegment& segment : segments) {
        const int steps = 1 + static_cast<int>(4 * segment.length);
        for (int step = 1; step <= steps; ++step) {
            const Int3 next = glm::floor(segment.start + segment.tangent * (segment.length * step / steps));
            for (const Int3 cell : next == last ? std::vector<Int3>() : cellsAlong(last, next)) {
                spine.setSparingly(cell, Selection::mark);
            }
            last = next;
        }
    }
    return Selection::fromMarks(spine.commit());
}

} // namespace

Result<Selection> sweptAlong(const std::vector<Real3>& line, const SweepStyle& style, Progress& progress) {
    if (line.empty()) {
        return Selection();
    }
    if (polylineLength(line) > longestSweep) {
        return fail("the curve is more than {} voxels long", groupDigits(longestSweep));
    }
    const bool ring = line.size() > 3 && line.front() == line.back();
    const std::vector<SweepSegment> segments = segmentsOf(line, style);
    // The line ends in the middle of a cell, and the tube at its far side.
    TUFF_TRY(body, solidAlong(ring ? segments : prolonged(segments, 0.5), ring, style, progress));
    Selection solid = body.united(spineOf(segments));
    if (!style.hollow || style.profile == SweepProfile::Flat) {
        return solid;
    }
    // The inside of a longer tube leaves the ends open.
    TUFF_TRY(longer,
             ring ? solid : solidAlong(prolonged(segments, style.thickness + 2), ring, style, progress));
    TUFF_TRY(core, eroded(longer, style.thickness, progress));
    return solid.without(core);
}

} // namespace tuff
