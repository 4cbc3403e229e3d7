#pragma once

#include "engine/core/progress.hpp"
#include "engine/volume/volume.hpp"

namespace tuff {

/// Inserts slices across an axis, or takes some out. What lies below `start` stays in place.
struct Lengthening {
    int axis = 0;
    /// The number of slices to insert. A negative one takes that many out, from `start` on.
    int by = 0;
    /// The inserted slices repeat the `length` slices from `start` on.
    int start = 0;
    int length = 1;
};

/// Finds the part to repeat, or to take out, that shows least: one period of a pattern such as a fence's, or
/// a slice of a plain stretch. The first and the last slice are never taken out, so they must be left over.
/// With `wholeRepeats`, `by` is rounded to a multiple of the part's length.
Result<Lengthening> planLengthening(const Volume& volume, int axis, int by, bool wholeRepeats,
                                    Progress& progress);

/// The multiple of `length` that is nearest to `by`, but zero only if that is.
int inWholeRepeats(int by, int length);

/// Fails if the result would pass the coordinate limit.
Result<Volume> lengthened(const Volume& volume, const Lengthening& change, const Progress& progress);

} // namespace tuff
