#pragma once

#include "engine/generate/world/route_excavation.hpp"
#include "engine/generate/world/strata_field.hpp"

namespace tuff {

/// A layout with its fields. It is immutable, so any thread may sample it.
class World {
public:
    /// Builds each stratum's field, and plans the routes. The generators and `progress` must outlive the
    /// world.
    static Result<std::shared_ptr<const World>> build(WorldLayout layout, Progress& progress);
    static Result<std::shared_ptr<const World>>
    build(const WorldRecipe& recipe, const GeneratorRegistry& generators, Progress& progress);

    const WorldLayout& layout() const { return layout_; }
    /// The strata with their bands, and then the routes. It goes on beyond the world's sides.
    const Field& ground() const { return *ground_; }
    /// Solid up to the level of each pool, except in the routes. It takes no account of the ground.
    const Field& pools() const { return *pools_; }

private:
    WorldLayout layout_;
    std::vector<FieldPointer> fields_;
    FieldPointer strata_;
    std::optional<RouteExcavation> excavation_;
    FieldPointer ground_;
    FieldPointer pools_;
};

/// The options that a stratum's liquid shares with that of a single generator.
GenerateOptions liquidOptionsOf(const StratumLayout& stratum);

/// Runs `work`, and reports a field that cannot give a sample as an error.
template <class Work>
auto catchingFieldFailure(Work work) -> decltype(work()) {
    try {
        return work();
    } catch (const FieldFailure& failure) {
        return Failure(failure.error);
    }
}

} // namespace tuff
