#include "engine/edit/lengthen.hpp"

#include "engine/core/hash.hpp"
#include "engine/core/parallel.hpp"
#include "engine/edit/reshape.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/fill.hpp"
#include "engine/volume/per_cell.hpp"
#include "engine/volume/transform.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace tuff {
namespace {

/// Equal for slices with the same voxels, and for those with the same solid cells.
struct SliceHash {
    std::uint64_t voxels = 0;
    std::uint64_t shape = 0;
};
using SliceHashes = std::vector<SliceHash>;

Result<SliceHashes> hashSlices(const Volume& volume, const Box& box, int axis, Progress& progress) {
    const Volume part = cropped(volume, box);
    TUFF_TRY(chunks, listChunks(part));
    std::vector<std::array<SliceHash, chunkEdge>> sums(chunks.size());
    TUFF_CHECK(parallelFor("Finding the pattern", chunks.size(), progress, [&](std::size_t i) {
        const Node& node = part.nodeAt({chunks[i].origin(), 0});
        Chunk<Voxel> voxels;
        node.unpack(voxels);
        node.occupancy().forEach([&](int index) {
            const Int3 cell = chunks[i].origin() + cellOfIndex(index);
            const std::uint64_t place =
                BytewiseHash()(std::array{cell[(axis + 1) % 3], cell[(axis + 2) % 3]});
            SliceHash& sum = sums[i][cellOfIndex(index)[axis]];
            sum.shape += place;
            sum.voxels += (place | 1U) * voxels[index].bits();
        });
    }));
    SliceHashes slices(box.size()[axis]);
    for (std::size_t i = 0; i < chunks.size(); ++i) {
        for (int own = 0; own < chunkEdge; ++own) {
            if (const int slice = chunks[i].origin()[axis] + own - box.min[axis];
                slice >= 0 && slice < std::ssize(slices)) {
                slices[slice].voxels += sums[i][own].voxels;
                slices[slice].shape += sums[i][own].shape;
            }
        }
    }
    return slices;
}

/// Each of the `matches` slices from `start` on equals the one that lies `period` further.
struct SlicePattern {
    int start = 0;
    int period = 1;
    int matches = 0;
};

SlicePattern longestPattern(const SliceHashes& slices, std::uint64_t SliceHash::* kind) {
    const auto count = static_cast<int>(slices.size());
    SlicePattern best;
    for (int period = 1; period < count - best.matches; ++period) {
        for (int i = 0, run = 0; i + period < count; ++i) {
            run = slices[i].*kind == slices[i + period].*kind ? run + 1 : 0;
            // The two plain ends of a wall with one window are alike, but they are no pattern.
            if (run > best.matches && run >= period) {
                best = {i + 1 - run, period, run};
            }
        }
    }
    return best;
}

/// How well the slices from `b` on can stand in for those from `a` on.
int seamQuality(const SliceHashes& slices, int a, int b) {
    int quality = 0;
    for (int step = -2; step < 2; ++step) {
        if (std::min(a, b) + step >= 0 && std::max(a, b) + step < std::ssize(slices)) {
            quality += slices[a + step].shape == slices[b + step].shape ? 2 : 0;
            quality += slices[a + step].voxels == slices[b + step].voxels ? 1 : 0;
        }
    }
    return quality;
}

/// The start from `first` to `last` with the best seam to the slice `gap` further, and of those the one that
/// puts `length` slices nearest to the middle.
int bestSeam(const SliceHashes& slices, int first, int last, int gap, int length) {
    const auto rank = [&](int start) {
        return std::pair(gap == 0 ? 0 : seamQuality(slices, start, start + gap),
                         -std::abs(2 * start + length - static_cast<int>(slices.size())));
    };
    int best = first;
    for (int start = first + 1; start <= last; ++start) {
        best = rank(start) > rank(best) ? start : best;
    }
    return best;
}

/// Goes by voxels, or else by shape, or else takes the middle third.
SlicePattern patternToRepeat(const SliceHashes& slices) {
    const auto count = static_cast<int>(slices.size());
    const SlicePattern exact = longestPattern(slices, &SliceHash::voxels);
    const SlicePattern shaped = longestPattern(slices, &SliceHash::shape);
    if (exact.matches > 0 && exact.matches * 4 >= shaped.matches) {
        return exact;
    }
    if (shaped.matches > 0) {
        // One slice of speckled paint would be drawn out into stripes.
        const int span = shaped.matches + shaped.period;
        const int period = std::max(1, span / 2 / shaped.period) * shaped.period;
        return {shaped.start, period, span - period};
    }
    return {count / 3, std::max(1, count - 2 * (count / 3)), 0};
}

} // namespace

int inWholeRepeats(int by, int length) {
    return glm::sign(by) * std::max(1, (std::abs(by) + length / 2) / length) * length;
}

Result<Lengthening> planLengthening(const Volume& volume, int axis, int by, bool wholeRepeats,
                                    Progress& progress) {
    // The search for a period takes time in the square of this.
    constexpr int mostSlices = 4096;
    const Box all = volume.bounds();
    const int skipped = std::max(0, all.size()[axis] - mostSlices) / 2;
    const Box box = all.slab(axis, all.min[axis] + skipped, all.max[axis] - skipped);
    TUFF_TRY(slices, hashSlices(volume, box, axis, progress));
    const SlicePattern pattern = patternToRepeat(slices);

    Lengthening plan{axis, wholeRepeats ? inWholeRepeats(by, pattern.period) : by, 0, pattern.period};
    if (plan.by >= 0) {
        plan.start = box.min[axis] + bestSeam(slices, pattern.start, pattern.start + pattern.matches,
                                              plan.by % plan.length, plan.length);
    } else if (const int last = box.size()[axis] + plan.by - 1; last >= 1) {
        plan.start = box.min[axis] + bestSeam(slices, 1, last, -plan.by, -plan.by);
    } else {
        plan.start = all.min[axis] + (all.size()[axis] + plan.by) / 2;
    }
    return plan;
}

Result<Volume> lengthened(const Volume& volume, const Lengthening& change, const Progress& progress) {
    const Int3 along = unitStep(change.axis);
    TUFF_CHECK(checkInRange(volume.bounds().min, volume.bounds().max + along * std::max(0, change.by)));
    const auto slices = [&](const Volume& of, int from, int to) {
        return cropped(of, Box::everything().slab(change.axis, from, to));
    };
    TUFF_TRY(end, transformed(slices(volume, change.start - std::min(0, change.by), coordinateLimit),
                              {.offset = along * change.by}, progress));
    TUFF_TRY(ends, overlay(slices(volume, -coordinateLimit, change.start), end, progress));
    if (change.by <= 0) {
        return ends;
    }
    Volume repeats = slices(volume, change.start, change.start + change.length);
    for (int made = change.length; made < change.by; made *= 2) {
        TUFF_TRY(copy, transformed(repeats, {.offset = along * made}, progress));
        TUFF_TRY(doubled, overlay(repeats, copy, progress));
        repeats = doubled;
    }
    return overlay(ends, slices(repeats, change.start, change.start + change.by), progress);
}

} // namespace tuff
