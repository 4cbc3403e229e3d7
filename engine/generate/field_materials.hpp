#pragma once

#include "engine/document/document.hpp"
#include "engine/generate/options.hpp"
#include "engine/generate/ramp.hpp"

namespace tuff {

/// Finds or makes a palette entry for each of those field materials. Rock is the document's default material.
Result<FieldMaterialIds> adoptFieldMaterials(Document& document, FieldMaterialSet materials,
                                             Warnings& warnings, const Progress& progress);

FieldMaterial liquidOf(const GenerateOptions& options);
/// The colours of its surface. Its body has the middle one.
Ramp liquidRamp(const GenerateOptions& options);

/// Liquid in the `open` cells of a box, up to the options' level.
Result<Volume> liquidIn(const Selection& open, const Box& box, Length voxelSize,
                        const GenerateOptions& options, const FieldMaterialIds& ids, Progress& progress);

} // namespace tuff
