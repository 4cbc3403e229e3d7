#pragma once

#include "engine/core/progress.hpp"
#include "engine/field/field.hpp"
#include "engine/volume/volume.hpp"

namespace tuff {

/// Samples a field at the centres of some cells, on all cores. Cell (0, 0, 0) has its low corner at
/// zero. Fails when cancelled, or if the field cannot give a sample.
Result<Volume> fillFromField(const Field& field, const Box& cells, Length voxelSize,
                             const FieldMaterialIds& ids, Progress& progress);

} // namespace tuff
