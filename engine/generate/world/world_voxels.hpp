#pragma once

#include "engine/generate/world/world.hpp"
#include "engine/volume/volume.hpp"

namespace tuff {

/// The voxels of a stratum's layer that lie in a region, with its liquid.
Result<Volume> voxelsOf(const World& world, const StratumLayout& stratum, const Region& region,
                        const FieldMaterialIds& ids, Progress& progress);

/// These fail, with an estimate of the size, if a region's voxels would not fit in that many bytes. The first
/// is immediate and refuses only what is far too large. The second samples the world.
Status checkRoomFor(const WorldLayout& layout, const Region& region, std::uint64_t memory);
Status checkRoomFor(const World& world, const Region& region, std::uint64_t memory, Progress& progress);

} // namespace tuff
