#pragma once

#include "engine/core/grid_transform.hpp"
#include "engine/document/palette.hpp"
#include "engine/volume/resample.hpp"

namespace tuff {

/// Anticlockwise as seen from the axis's positive end.
AxisMap quarterTurns(int axis, int turns);

/// The same turns about an axis of the world, for a grid whose axes `toWorld` takes to the world's.
AxisMap quarterTurnsInWorld(int axis, int turns, const AxisMap& toWorld);

/// Turns or mirrors a box in place. Doing the inverse to the result gives the box back, whatever its size.
GridTransform inPlace(const AxisMap& axes, const Box& box);
/// Turns or mirrors about a point in half voxels.
GridTransform aboutPoint(const AxisMap& axes, Int3 halves);

/// Where a model goes so that it rests on a face, centred on the cell in front of it.
Int3 offsetToRest(const Box& model, Int3 cell, Int3 normal);

AffineMap turning(int axis, double degrees, Real3 centre);
/// A scale that multiplies each side of the box and rounds it, to at least 1. The middle of the underside
/// stays.
AffineMap scaling(const Box& box, Real3 factors);

/// Moves a volume by one of those. Shrinking keeps thin parts; anything else samples at cell centres. Fails
/// if the result would be too large.
Result<Volume> reshaped(const Volume& volume, const AffineMap& motion, const MaterialSet& transparent,
                        Progress& progress);

/// Fails if a box reaches beyond the coordinate limit.
Status checkInRange(Real3 min, Real3 max);

} // namespace tuff
