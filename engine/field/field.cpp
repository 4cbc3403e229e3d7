#include "engine/field/field.hpp"

namespace tuff {

float Field::densityAt(Long3 point) const {
    Samples<float> samples;
    density(Lattice::ofPoint(point), Precision::Exact, samples);
    return samples.values[0];
}

VoxelBits Field::paintAt(Long3 point, const FieldMaterialIds& ids) const {
    Samples<VoxelBits> samples;
    paint(Lattice::ofPoint(point), {}, ids, samples);
    return samples.values[0];
}

} // namespace tuff
