#include "engine/fracture/runs.hpp"

#include "engine/core/text.hpp"
#include "engine/volume/per_cell.hpp"
#include "engine/volume/volume_writer.hpp"

#include <map>

namespace tuff {
namespace {

constexpr std::uint64_t mostVoxels = std::uint64_t{1} << 30;
constexpr std::size_t mostRuns = std::size_t{1} << 24;

struct PlacedMask {
    Int3 origin{0};
    const ChunkMask* mask = nullptr;
};

/// Visits the stretches of chunks that lie equally far along an axis.
template <class Visit>
void forEachStretch(std::span<const PlacedMask> chunks, int axis, Visit visit) {
    while (!chunks.empty()) {
        const auto end = std::ranges::find_if(
            chunks, [&](const PlacedMask& chunk) { return chunk.origin[axis] != chunks[0].origin[axis]; });
        visit(std::span(chunks.begin(), end));
        chunks = {end, chunks.end()};
    }
}

void addRow(std::span<const PlacedMask> chunks, int y, int z, CellRuns& runs) {
    const std::size_t before = runs.size();
    for (const auto& [origin, mask] : chunks) {
        for (unsigned bits = mask->row(y, z); bits != 0; bits &= bits + (bits & -bits)) {
            const int skipped = std::countr_zero(bits);
            const int begin = origin.x + skipped;
            if (runs.size() == before || runs.back().end != begin) {
                runs.push_back({origin.z + z, origin.y + y, begin});
            }
            runs.back().end = begin + std::countr_one(bits >> skipped);
        }
    }
}

/// The cells of a run that are not in front of a plane.
CellRun behind(CellRun run, const CuttingPlane& plane) {
    const auto isBehind = [&](int x) { return plane.distanceOf(Real3(x, run.y, run.z) + 0.5) <= 0; };
    const bool first = isBehind(run.begin);
    if (first == isBehind(run.end - 1)) {
        run.end = first ? run.end : run.begin;
        return run;
    }
    // Bisecting, where a division would do, decides a centre in the plane as `isBehind` does.
    int low = run.begin;
    int high = run.end - 1;
    while (high - low > 1) {
        const int middle = low + (high - low) / 2;
        (isBehind(middle) == first ? low : high) = middle;
    }
    (first ? run.end : run.begin) = high;
    return run;
}

} // namespace

Result<CellRuns> runsOf(const Volume& volume, const Progress& progress) {
    if (volume.solidCount() > mostVoxels) {
        return fail("there are more than {} voxels, which is too many to cut up", groupDigits(mostVoxels));
    }
    TUFF_TRY(ids, listChunks(volume));
    std::vector<PlacedMask> chunks(ids.size());
    std::ranges::transform(ids, chunks.begin(), [&](ChunkId id) {
        return PlacedMask{id.origin(), &volume.nodeAt({id.origin(), 0}).occupancy()};
    });
    CellRuns runs;
    forEachStretch(chunks, 2, [&](std::span<const PlacedMask> slab) {
        for (int z = 0; z < chunkEdge && !progress.cancelled(); ++z) {
            forEachStretch(slab, 1, [&](std::span<const PlacedMask> bar) {
                for (int y = 0; y < chunkEdge && runs.size() <= mostRuns; ++y) {
                    addRow(bar, y, z, runs);
                }
            });
        }
    });
    TUFF_CHECK(progress.status());
    if (runs.size() > mostRuns) {
        return fail("the voxels lie in more than {} rows, which is too many to cut up",
                    groupDigits(mostRuns));
    }
    return runs;
}

CellRuns runsOf(const Box& box) {
    CellRuns runs;
    forEachCell(box.slab(0, box.min.x, box.min.x + 1),
                [&](Int3 cell) { runs.push_back({cell.z, cell.y, box.min.x, box.max.x}); });
    return runs;
}

Selection selectionOf(const CellRuns& runs) {
    std::map<ChunkId, ChunkMask> masks;
    for (const CellRun& run : runs) {
        for (int x = run.begin; x < run.end; x = (x | 15) + 1) {
            const int count = std::min(run.end, (x | 15) + 1) - x;
            masks[ChunkId(chunkOf({x, run.y, run.z}))].addToRow(
                run.y & 15, run.z & 15, static_cast<std::uint16_t>(((1U << count) - 1) << (x & 15)));
        }
    }
    VolumeWriter writer;
    for (const auto& [chunk, mask] : masks) {
        writer.setNode({chunk.origin(), 0}, Node::chunk(mask, Selection::mark));
    }
    return Selection::fromMarks(writer.commit());
}

std::array<CellRuns, 2> split(const CellRuns& runs, const ConvexSolid& solid) {
    std::array<CellRuns, 2> parts;
    const auto keep = [](CellRuns& part, const CellRun& run) {
        if (run.begin < run.end) {
            part.push_back(run);
        }
    };
    for (const CellRun& run : runs) {
        CellRun inner = run;
        for (std::size_t i = 0; i < solid.size() && inner.begin < inner.end; ++i) {
            inner = behind(inner, solid[i]);
        }
        if (inner.begin == inner.end) {
            inner.begin = inner.end = run.end;
        }
        keep(parts[0], inner);
        keep(parts[1], {run.z, run.y, run.begin, inner.begin});
        keep(parts[1], {run.z, run.y, inner.end, run.end});
    }
    return parts;
}

} // namespace tuff
