#include "engine/asset/smooth_world.hpp"

#include "engine/asset/conventions.hpp"
#include "engine/document/flatten.hpp"
#include "engine/generate/world/recipe_text.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

/// How often one length can be doubled before it exceeds the other.
int doublings(std::int64_t from, std::int64_t most) {
    return std::max(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(most / from))) - 1, 0);
}

std::string fromVoxels(const std::string& name, std::string_view reason) {
    return fmt::format("smoothed \"{}\" from its voxels and not from its field, as {}", name, reason);
}

/// The strata keep their blocky look. Each by itself would have a lip where a passage crosses into the next.
void addColliderOfStrata(Part whole, SmoothWorld smooth, Part& group) {
    for (Part& child : group.children) {
        child.sharesCollider = std::ranges::count(smooth.layers(), child.layer) > 0;
    }
    whole.name = "Ground";
    whole.onlyCollides = true;
    whole.world = std::make_shared<const SmoothWorld>(std::move(smooth));
    if (!whole.volume.empty()) {
        group.children.push_back(std::move(whole));
    }
}

Status join(Part& part, const Document& document, const AssetOptions& options, Warnings& warnings,
            Progress& progress) {
    const Layer& group = *document.find(part.owner);
    const std::optional<StoredWorld> stored = StoredWorld::of(group);
    if (!stored || group.asGroup()->flipbook) {
        return {};
    }
    if (options.skipCavities || (part.grid.axes.mirrors() && conventionsOf(options).bakesMirrors)) {
        warnings.push_back(
            fromVoxels(part.name, options.skipCavities ? "cavities are left out" : "it is mirrored"));
        return {};
    }
    const auto world = SmoothWorld::worldOf(
        *stored, options.generators ? *options.generators : builtinGenerators(), progress);
    TUFF_CHECK(progress.status());
    if (!world) {
        warnings.push_back(fromVoxels(part.name, world.error().asWarning()));
        return {};
    }
    // A stratum that a clip changes stays a part of its own.
    const auto joins = [&](LayerId id) {
        const auto child = std::ranges::find(part.children, id, &Part::layer);
        return document.find(id)->visible && (child == part.children.end() || !child->motion.animated());
    };
    TUFF_TRY(smooth, SmoothWorld::of(group, *world, joins, progress));
    warnings.insert(warnings.end(), smooth.warnings().begin(), smooth.warnings().end());
    if (smooth.layers().empty()) {
        return {};
    }

    // Colliders of boxes and the further levels of detail are made of voxels.
    std::vector<PlacedVolume> volumes;
    for (const EditedStratum& stratum : smooth.strata()) {
        volumes.push_back({.volume = stratum.voxels, .placement = {.voxelSize = stratum.voxelSize}});
    }
    Part whole{part.name, part.grid, Int3(0), part.owner};
    whole.grid.voxelSize = smooth.plan({}).spacing;
    TUFF_TRY(flat, flatten(document, volumes, progress, whole.grid.voxelSize));
    whole.volume = flat.volume;
    whole.holdsStart = true;
    if (options.topology != Topology::Smooth) {
        addColliderOfStrata(std::move(whole), std::move(smooth), part);
        return {};
    }

    std::vector<Part> others;
    for (Part& child : part.children) {
        if (std::ranges::count(smooth.layers(), child.layer) == 0) {
            others.push_back(std::move(child));
        } else {
            std::ranges::move(child.children, std::back_inserter(others));
        }
    }
    part.children = std::move(others);
    whole.world = std::make_shared<const SmoothWorld>(std::move(smooth));
    if (part.children.empty()) {
        whole.motion = part.motion;
        whole.extras = part.extras;
        part = std::move(whole);
    } else if (!whole.volume.empty()) {
        part.children.push_back(std::move(whole));
    }
    return {};
}

} // namespace

Result<std::shared_ptr<const World>>
SmoothWorld::worldOf(const StoredWorld& stored, const GeneratorRegistry& generators, Progress& progress) {
    Result<std::shared_ptr<const World>> world =
        parseRecipe(stored.recipe, generators).and_then([&](const WorldRecipe& recipe) {
            return World::build(recipe, generators, progress);
        });
    return world || progress.cancelled() ? world : prefixed(world.error(), "its recipe fails: ");
}

Result<SmoothWorld> SmoothWorld::of(const Layer& group, std::shared_ptr<const World> world,
                                    const std::function<bool(LayerId)>& shown, Progress& progress) {
    SmoothWorld smooth;
    smooth.world_ = std::move(world);
    smooth.region_ = StoredWorld::of(group).value_or(StoredWorld()).region;
    for (const StratumLayout& stratum : smooth.world_->layout().strata) {
        const Layer* layer = stratumIn(group, stratum.settings.id);
        if (!layer || !shown(layer->id)) {
            continue;
        }
        const StoredStratum stored = StoredStratum::of(*layer).value_or(StoredStratum());
        if (layer->transform != GridTransform() || !layer->pose.atRest() ||
            layer->voxelSize != stratum.site.voxelSize) {
            smooth.warnings_.push_back(fromVoxels(layer->name, "it was moved or scaled within its world"));
        } else if (stored.hash != stratum.hash) {
            smooth.warnings_.push_back(fromVoxels(layer->name, "its generator has changed; regenerate it"));
        } else {
            TUFF_TRY(edited, EditedStratum::of(stratum, smooth.region_, stored.ids, stored.base,
                                               layer->asVolume()->volume, progress));
            smooth.strata_.push_back(std::move(edited));
            smooth.layers_.push_back(layer->id);
        }
    }
    return smooth;
}

FieldPointer SmoothWorld::field(WorldPart part, const Extent& within) const {
    return editedField(world_, strata_, part, within);
}

FieldMeshPlan SmoothWorld::plan(const Rings& rings) const {
    const WorldLayout& layout = world_->layout();
    FieldMeshPlan plan{.spacing = largestVoxelSize};
    for (const StratumLayout& stratum : layout.strata) {
        plan.spacing = std::min(plan.spacing, stratum.site.voxelSize);
    }
    // At the world's sides, the cubes that close it lie just outside.
    plan.cubes = region_.openedAt(layout.size).cells(plan.spacing);

    const int ringCount = std::min(
        rings.count, doublings(plan.spacing.micrometres, Length::fromMetres(densityLimit).micrometres));
    std::vector<std::pair<Band, int>> levels;
    plan.coarsest = ringCount;
    for (const StratumLayout& stratum : layout.strata) {
        levels.emplace_back(stratum.whole(),
                            doublings(plan.spacing.micrometres, stratum.site.voxelSize.micrometres));
        plan.coarsest = std::max(plan.coarsest, levels.back().second);
    }
    levels.front().first.high = Region().high.y;
    levels.back().first.low = Region().low.y;
    plan.levelOver = [levels, rings, ringCount, coarsest = plan.coarsest](const Extent& box) {
        int finest = coarsest;
        for (const auto& [band, level] : levels) {
            finest = band.overlaps(box) ? std::min(finest, level) : finest;
        }
        const double distance = glm::distance(
            rings.centre, glm::clamp(rings.centre, Real3(box.low) / 1e6, Real3(box.high) / 1e6));
        int ring = 0;
        while (ring < ringCount && distance > std::ldexp(rings.radius, ring)) {
            ++ring;
        }
        return std::max(finest, ring);
    };
    return plan;
}

Real3 SmoothWorld::usualCentre() const {
    const WorldLayout& layout = world_->layout();
    return layout.routes.empty() ? Real3(layout.size) / 1e6 * Real3(0.5, 1, 0.5)
                                 : layout.routes.front().points.front();
}

Status joinWorlds(std::vector<Part>& parts, const Document& document, const AssetOptions& options,
                  Warnings& warnings, Progress& progress) {
    for (Part& part : parts) {
        TUFF_CHECK(joinWorlds(part.children, document, options, warnings, progress));
        TUFF_CHECK(part.volume.empty() ? join(part, document, options, warnings, progress) : Status());
    }
    return {};
}

} // namespace tuff
