#include "engine/animation/rigging/part_volumes.hpp"

#include "engine/core/parallel.hpp"
#include "engine/volume/volume_writer.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace tuff {
namespace {

/// The colours for the cut faces of one part.
class CutColours {
public:
    CutColours(const Figure& figure, const CellList& part) : box_(boxOfCells(part)), nearest_(box_.size()) {
        const CellList surface = cellsWhere(part, [&](Int3 cell) { return figure.seen(cell); });
        std::map<std::uint32_t, std::size_t> counts;
        for (const Int3 cell : surface) {
            nearest_[cell - box_.min] = figure.voxels.at(cell);
            ++counts[figure.voxels.at(cell).bits()];
        }
        for (const auto& [bits, count] : counts) {
            if (count * 20 >= surface.size()) {
                common_.push_back(Voxel::fromBits(bits));
            }
        }
        CellList open = surface;
        for (std::size_t i = 0; i < open.size(); ++i) {
            for (const Int3 step : neighbourSteps(Touching::Faces)) {
                if (const Int3 next = open[i] + step;
                    box_.contains(next) && !nearest_[next - box_.min].solid()) {
                    nearest_[next - box_.min] = nearest_[open[i] - box_.min];
                    open.push_back(next);
                }
            }
        }
    }

    Voxel fitted(Int3 cell, Voxel own) const {
        const Voxel near = nearest_.at(cell - box_.min);
        const auto alike = [&](Voxel other) { return colourContrast(own, other) < 0.2; };
        return !near.solid() || alike(near) || std::ranges::any_of(common_, alike) ? own : near;
    }

private:
    Box box_;
    CellArray<Voxel> nearest_;
    std::vector<Voxel> common_;
};

Volume volumeOfBone(const LabelledModel& model, int bone, bool recolour, const Progress& progress) {
    const Figure& figure = model.figure;
    const CellList part = cellsWhere(figure.cells, [&](Int3 cell) { return model.labels.at(cell) == bone; });
    const CutColours colours(figure, part);
    const SightTest inSight(model.palette);
    const Box cells = boxOfCells(part);
    const Box box{figure.origin + cells.min * figure.step, figure.origin + cells.max * figure.step};
    const auto isOwn = [&](Int3 place) { return model.labels.at(figure.cellOf(place)) == bone; };
    const auto isOnCut = [&](Int3 place) {
        return !std::ranges::all_of(neighbourSteps(Touching::Faces),
                                    [&](Int3 step) { return isOwn(place + step); });
    };
    VolumeWriter writer;
    for (int z = box.min.z; z < box.max.z && !progress.cancelled(); z += chunkEdge) {
        const Box slab = box.slab(2, z, z + chunkEdge);
        const DenseBox voxels(model.volume, slab.grown(1));
        forEachCell(slab, [&](Int3 place) {
            if (const Voxel voxel = voxels.at(place); voxel.solid() && isOwn(place)) {
                const Voxel fitted = recolour ? colours.fitted(figure.cellOf(place), voxel) : voxel;
                writer.setSparingly(
                    place, fitted != voxel && !inSight(voxels, place) && isOnCut(place) ? fitted : voxel);
            }
        });
    }
    return writer.commit();
}

} // namespace

Result<std::vector<Volume>> volumesOfBones(const LabelledModel& model, RigTemplate kind, bool recolour,
                                           Progress& progress) {
    std::vector<Volume> volumes(bonesOf(kind).size());
    TUFF_CHECK(parallelFor("Cutting", volumes.size(), progress, [&](std::size_t bone) {
        volumes[bone] = volumeOfBone(model, static_cast<int>(bone), recolour, progress);
    }));
    TUFF_CHECK(progress.status());
    return volumes;
}

} // namespace tuff
