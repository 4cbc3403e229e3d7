#pragma once

#include "engine/asset/parts.hpp"
#include "engine/generate/world/edited_field.hpp"
#include "engine/generate/world/stored_world.hpp"
#include "engine/mesh/smooth/field_mesher.hpp"

namespace tuff {

/// Detail that falls off with the distance from a point. Lengths are in metres.
struct Rings {
    /// The number of rings. Each has cubes twice as large as the last, and reaches twice as far. No cube is
    /// larger than `densityLimit`, which is 2 m.
    int count = 0;
    /// The radius within which there is full detail.
    double radius = 0;
    Real3 centre{0};

    bool operator==(const Rings&) const = default;
};

/// The strata of a world's group, as fields to be meshed in the group's grid.
class SmoothWorld {
public:
    /// Fails, with the reason, if the recipe no longer gives the layers.
    static Result<std::shared_ptr<const World>>
    worldOf(const StoredWorld& stored, const GeneratorRegistry& generators, Progress& progress);

    /// Takes those of the `shown` strata that are still as they were generated, apart from edits to their
    /// voxels.
    static Result<SmoothWorld> of(const Layer& group, std::shared_ptr<const World> world,
                                  const std::function<bool(LayerId)>& shown, Progress& progress);

    /// The layers of the strata that were taken. If there are none, there is no field.
    const std::vector<LayerId>& layers() const { return layers_; }
    const std::vector<EditedStratum>& strata() const { return strata_; }
    /// Says why other strata that are shown were left out.
    const Warnings& warnings() const { return warnings_; }

    FieldPointer field(WorldPart part, const Extent& within = {Region().low, Region().high}) const;
    /// The plan for meshing the fields. Without rings, each stratum has cubes about as large as its voxels.
    FieldMeshPlan plan(const Rings& rings) const;
    /// Where the first route begins, or else the middle of the top.
    Real3 usualCentre() const;

private:
    std::shared_ptr<const World> world_;
    Region region_;
    std::vector<LayerId> layers_;
    std::vector<EditedStratum> strata_;
    Warnings warnings_;
};

/// Replaces the strata of each world by one part that is meshed from their fields. If the topology is not
/// smooth, they stay, and that part is only their collider.
Status joinWorlds(std::vector<Part>& parts, const Document& document, const AssetOptions& options,
                  Warnings& warnings, Progress& progress);

} // namespace tuff
