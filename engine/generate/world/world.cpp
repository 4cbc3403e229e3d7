#include "engine/generate/world/world.hpp"

#include "engine/generate/field_materials.hpp"
#include "engine/generate/world/route_planner.hpp"

namespace tuff {
namespace {

class GroundField final : public Field {
public:
    GroundField(const Field& strata, const RouteExcavation& excavation)
        : strata_(strata), excavation_(excavation) {}

    void density(const Lattice& lattice, Precision precision, Samples<float>& out) const override {
        strata_.density(lattice, precision, out);
        excavation_.forEachCut(lattice, [&](int i, const RouteExcavation::Cut& cut) {
            out.values[i] = std::clamp(std::max(std::min(out.values[i], cut.masonry), -cut.clear),
                                       -densityLimit, densityLimit);
        });
    }

    void paint(const Lattice& lattice, const Samples<float>& density, const FieldMaterialIds& ids,
               Samples<VoxelBits>& out) const override {
        strata_.paint(lattice, density, ids, out);
        excavation_.forEachCut(lattice, [&](int i, const RouteExcavation::Cut& cut) {
            out.values[i] = density.values[i] <= 0 && cut.masonry <= 0
                                ? ids.paint(FieldMaterial::Rock, cut.colour)
                                : out.values[i];
        });
    }

    BoxClass classify(const Extent& box) const override {
        return excavation_.mayCut(box) ? BoxClass::Unknown : strata_.classify(box);
    }
    std::optional<VoxelBits> evenPaint(const Extent& box, const FieldMaterialIds& ids) const override {
        return excavation_.mayCut(box) ? std::nullopt : strata_.evenPaint(box, ids);
    }
    FieldMaterialSet materials() const override { return strata_.materials(); }

private:
    const Field& strata_;
    const RouteExcavation& excavation_;
};

class PoolField final : public Field {
public:
    PoolField(const std::vector<StratumLayout>& strata, const RouteExcavation& excavation)
        : excavation_(excavation) {
        for (const StratumLayout& stratum : strata) {
            if (const GenerateOptions options = liquidOptionsOf(stratum); !stratum.pool.empty()) {
                pools_.push_back({stratum.pool, liquidOf(options), liquidRamp(options)(0.5F)});
            }
        }
    }

    void density(const Lattice& lattice, Precision, Samples<float>& out) const override {
        forEachRow(lattice.size, [&](int y, int z) {
            const std::int64_t height = lattice.at(Int3(y)).y;
            const float distance = pools_.empty() ? densityLimit : nearest(height).band.distanceFrom(height);
            std::fill_n(out.row(y, z), blockEdge, std::clamp(distance, -densityLimit, densityLimit));
        });
        // It ends inside the lining.
        excavation_.forEachCut(lattice, [&](int i, const RouteExcavation::Cut& cut) {
            out.values[i] =
                std::min(std::max(out.values[i], cut.liningThickness / 2 - cut.clear), densityLimit);
        });
    }

    void paint(const Lattice& lattice, const Samples<float>& density, const FieldMaterialIds& ids,
               Samples<VoxelBits>& out) const override {
        out.values.fill(0);
        forEachRow(pools_.empty() ? Int3(0) : lattice.size, [&](int y, int z) {
            const Pool& pool = nearest(lattice.at(Int3(y)).y);
            std::transform(density.row(y, z), density.row(y, z) + lattice.size.x, out.row(y, z),
                           [&](float open) { return open > 0 ? 0 : ids.paint(pool.material, pool.colour); });
        });
    }

    BoxClass classify(const Extent& box) const override {
        const auto pool =
            std::ranges::find_if(pools_, [&](const Pool& any) { return any.band.overlaps(box); });
        if (pool == pools_.end()) {
            return BoxClass::Air;
        }
        return pool->band.holds(box) && !excavation_.mayCut(box) ? BoxClass::Solid : BoxClass::Unknown;
    }

    std::optional<VoxelBits> evenPaint(const Extent& box, const FieldMaterialIds& ids) const override {
        const Pool& pool = nearest(box.low.y);
        return ids.paint(pool.material, pool.colour);
    }

    FieldMaterialSet materials() const override {
        FieldMaterialSet all;
        for (const Pool& pool : pools_) {
            all.set(static_cast<std::size_t>(pool.material));
        }
        return all;
    }

private:
    struct Pool {
        Band band;
        FieldMaterial material;
        Rgb colour;
    };

    const Pool& nearest(std::int64_t height) const {
        return *std::ranges::min_element(pools_, {},
                                         [&](const Pool& pool) { return pool.band.distanceFrom(height); });
    }

    const RouteExcavation& excavation_;
    std::vector<Pool> pools_;
};

} // namespace

GenerateOptions liquidOptionsOf(const StratumLayout& stratum) {
    GenerateOptions options;
    options.seed = stratum.site.seed;
    options.waterLevel = stratum.site.waterLevel.metres();
    options.liquid = stratum.settings.liquid;
    options.waterRamp = stratum.settings.waterRamp;
    return options;
}

Result<std::shared_ptr<const World>> World::build(WorldLayout layout, Progress& progress) {
    progress.start("Laying out");
    auto world = std::make_shared<World>();
    world->layout_ = std::move(layout);
    for (const StratumLayout& stratum : world->layout_.strata) {
        FieldSite site = stratum.site;
        site.progress = &progress;
        Result<FieldPointer> field = stratum.generator->build(site, stratum.options);
        TUFF_CHECK(progress.status());
        if (!field) {
            return stratum.refuse("", Failure(field.error()));
        }
        world->fields_.push_back(std::move(*field));
    }
    world->strata_ = std::make_unique<StrataField>(world->layout_.strata, world->fields_);
    TUFF_TRY(routes, catchingFieldFailure([&] {
                 return planRoutes(world->layout_, *world->strata_, world->fields_, progress);
             }));
    world->layout_.routes = std::move(routes);
    computeHashes(world->layout_);
    const RouteExcavation& excavation = world->excavation_.emplace(world->layout_);
    world->ground_ = std::make_unique<GroundField>(*world->strata_, excavation);
    world->pools_ = std::make_unique<PoolField>(world->layout_.strata, excavation);
    return world;
}

Result<std::shared_ptr<const World>> World::build(const WorldRecipe& recipe,
                                                  const GeneratorRegistry& generators, Progress& progress) {
    TUFF_TRY(layout, layOut(recipe, generators));
    return build(std::move(layout), progress);
}

} // namespace tuff
