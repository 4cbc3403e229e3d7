#include "engine/volume/rebase.hpp"

#include "engine/volume/combine.hpp"

namespace tuff {
Result<Selection> differingCells(const Volume& a, const Volume& b, const Progress& progress) {
    Combiner differing([](const Node& first, const Node& second) {
        return first == second ? Node() : combineCells(first, second, [](Voxel one, Voxel other) {
            return one == other ? Voxel() : Selection::mark;
        });
    });
    return differing(a, b, progress).map(Selection::fromMarks);
}

Result<Volume> patched(const Volume& rest, const Volume& chosen, const Selection& cells,
                       const Progress& progress) {
    TUFF_TRY(patch, inside(chosen, cells, progress));
    TUFF_TRY(around, outside(rest, cells, progress));
    return overlay(patch, around, progress);
}

Result<EditedVolume> rebased(const EditedVolume& old, const Volume& next, const Progress& progress) {
    TUFF_TRY(edits, differingCells(old.voxels, old.base, progress));
    TUFF_TRY(voxels, patched(next, old.voxels, edits, progress));
    // An edit that the new base happens to agree with keeps its old one, so that it is not forgotten.
    TUFF_TRY(evident, differingCells(voxels, next, progress));
    TUFF_TRY(base, patched(next, old.base, edits.without(evident), progress));
    return EditedVolume{base, voxels};
}

} // namespace tuff
