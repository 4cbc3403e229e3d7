#pragma once

#include "engine/document/document.hpp"
#include "engine/generate/options.hpp"
#include "engine/generate/ramp.hpp"

namespace tuff {

/// Finds or makes a palette entry for each of those matters. Rock is the document's default material.
Result<MatterIds> adoptMatters(Document& document, MatterSet matters, Warnings& warnings,
                               const Progress& progress);

Matter liquidOf(const GenerateOptions& options);
/// The colours of its surface. Its body has the middle one.
Ramp liquidRamp(const GenerateOptions& options);

/// Liquid in the `open` cells of a box, up to the options' level.
Result<Volume> liquidIn(const Selection& open, const Box& box, Length voxelSize,
                        const GenerateOptions& options, const MatterIds& ids, Progress& progress);

} // namespace tuff
