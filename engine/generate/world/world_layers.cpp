#include "engine/generate/world/world_layers.hpp"

#include "engine/document/flatten.hpp"
#include "engine/document/layer_arranging.hpp"
#include "engine/document/layer_motion.hpp"
#include "engine/document/layer_tree.hpp"
#include "engine/generate/field_materials.hpp"
#include "engine/generate/play/start_point.hpp"
#include "engine/generate/world/recipe_text.hpp"
#include "engine/generate/world/renamed_strata.hpp"
#include "engine/generate/world/stored_world.hpp"
#include "engine/generate/world/world_voxels.hpp"
#include "engine/platform/memory.hpp"
#include "engine/volume/fill.hpp"
#include "engine/volume/rebase.hpp"
#include "engine/volume/resample.hpp"

#include <set>

namespace tuff {
namespace {

class WorldMaker {
public:
    WorldMaker(const WorldRequest& request, const World& world, const Region& region, Generated start,
               Progress& progress)
        : request_(request), world_(world), region_(region), progress_(progress), made_(std::move(start)) {}

    /// `old` is the group of the world that is made again, or null.
    Result<Generated> make(const Layer* old, const GeneratorRegistry& generators, LayerId active) {
        Document& document = made_.document;
        TUFF_TRY(ids, adoptFieldMaterials(document, world_.ground().materials() | world_.pools().materials(),
                                          made_.warnings, progress_));
        ids_ = ids;
        group_ = old ? old->id : addGroup();
        const StoredWorld before = old ? StoredWorld::of(*old).value_or(StoredWorld()) : StoredWorld();
        sameRegion_ = before.region == region_;
        const WorldRecipe oldRecipe = parseRecipe(before.recipe, generators).value_or(WorldRecipe());
        TUFF_CHECK(removeLeftovers(oldRecipe));

        LayerList strata;
        for (const StratumLayout& stratum : world_.layout().strata) {
            const std::optional<Layer> own = layerOf(stratum.settings.id, StratumPart::Own);
            TUFF_TRY(layer, layerFor(stratum, own));
            // A name that the user gave the layer stays until the recipe's changes.
            if (const auto known = oldRecipe.find(stratum.settings.id);
                !own || !known || oldRecipe.strata[*known].name() != stratum.settings.name) {
                layer.name = stratum.settings.name;
            }
            strata.emplace_back(std::move(layer));
        }
        document.changeLayer(group_, [&](Layer& own) {
            LayerList& children = std::get<GroupContent>(own.content).children;
            std::erase_if(children, [&](const Shared<Layer>& child) {
                return std::ranges::count(strata, child->id, &Layer::id) > 0;
            });
            children.insert(children.end(), strata.begin(), strata.end());
            if (!old || worldSettings().bind(oldRecipe.settings).value_or(WorldSettings()).name !=
                            world_.layout().settings.name) {
                own.name = world_.layout().settings.name;
            }
            own.voxelSize = old ? own.voxelSize : strata.front()->voxelSize;
            StoredWorld{formatRecipe(request_.recipe, generators), region_}.attachTo(own);
        });
        warnOfMakeshifts();
        if (remade_.contains(0)) {
            placeStart(*strata.front());
        }
        made_.layer = old && document.find(active) ? active : strata.front()->id;
        return std::move(made_);
    }

private:
    LayerId addGroup() {
        const Layer group{.id = made_.document.takeLayerId(), .content = GroupContent()};
        dropStarterLayer(made_.document);
        insertAbove(made_.document, LayerId::None, group);
        made_.document.selection = {};
        return group.id;
    }

    void warnOfMakeshifts() {
        const WorldLayout& layout = world_.layout();
        std::set<std::size_t> strata;
        for (const Route& route : layout.routes) {
            for (std::size_t end = 0; end < 2; ++end) {
                if (route.makeshift[end] && remade_.contains(route.upperStratum + end)) {
                    strata.insert(route.upperStratum + end);
                }
            }
        }
        for (const std::size_t stratum : strata) {
            made_.warnings.push_back(
                fmt::format("gave a passage a platform or a chamber in \"{}\", as it could reach no dry "
                            "floor there; more height or less water helps",
                            layout.strata[stratum].settings.name));
        }
    }

    /// A copy, which outlasts changes to the document.
    std::optional<Layer> layerOf(std::string_view stratum, StratumPart part) const {
        const Layer* layer = stratumIn(*made_.document.find(group_), stratum, part);
        return layer ? std::optional(*layer) : std::nullopt;
    }

    void addAboveStrata(Layer layer) {
        made_.document.changeLayer(group_, [&](Layer& group) {
            LayerList& children = std::get<GroupContent>(group.content).children;
            children.emplace(children.begin(), std::move(layer));
        });
    }

    Status removeUnlessLocked(const Layer& layer) {
        if (layer.locked) {
            return fail("\"{}\" would be removed, and is locked; unlock it first", layer.name);
        }
        for (const Shared<Layer>& child : layer.attached) {
            TUFF_CHECK(moveLayer(made_.document, child->id, LayerPosition::Above, layer.id));
        }
        removeLayer(made_.document, layer.id);
        return {};
    }

    /// Gives what was added to a stratum's layer, or painted on it, an ordinary layer.
    Status keepDrawnVoxels(Layer layer, StratumPart part) {
        const Volume voxels = layer.asVolume()->volume;
        TUFF_TRY(edited, differingCells(StoredStratum::of(layer, part).value_or(StoredStratum()).base, voxels,
                                        progress_));
        TUFF_TRY(drawn, inside(voxels, edited, progress_));
        if (!drawn.empty()) {
            made_.warnings.push_back(fmt::format("moved what was drawn on \"{0}\" to the layer \"Drawn on "
                                                 "{0}\", as the recipe no longer has that stratum",
                                                 layer.name));
            layer.id = made_.document.takeLayerId();
            layer.name = "Drawn on " + layer.name;
            layer.content = VolumeContent{drawn};
            layer.attachments.clear();
            layer.attached.clear();
            addAboveStrata(std::move(layer));
        }
        return {};
    }

    Status removeLeftovers(const WorldRecipe& oldRecipe) {
        for (const StratumRecipe& stratum : oldRecipe.strata) {
            const bool gone =
                std::ranges::count(request_.recipe.strata, stratum.id(), &StratumRecipe::id) == 0;
            for (const StratumPart part : stratumParts) {
                if (const std::optional<Layer> layer = layerOf(stratum.id(), part); layer && gone) {
                    TUFF_CHECK(removeUnlessLocked(*layer));
                    TUFF_CHECK(request_.keepEdits ? keepDrawnVoxels(*layer, part) : Status());
                }
            }
        }
        return {};
    }

    /// In larger voxels, a cell is kept if any voxel falls in it, so that thin parts survive.
    Result<Volume> regridded(const Volume& voxels, Length from, Length rise, Length to) {
        const PlacedVolume placed{.volume = voxels,
                                  .placement = {.origin = {0, rise.micrometres, 0}, .voxelSize = from}};
        if (to <= from || voxels.empty()) {
            return flatten(made_.document, {placed}, progress_, to).map(&FlatModel::volume);
        }
        const auto [low, high] = placed.placement.cellsCovering(voxels.bounds(), to);
        return reduced(voxels, Box{Int3(low), Int3(high)}.grown(1).clipped(Box::everything()),
                       Real3(to.metres() / from.metres()), {0, -rise.metres() / from.metres(), 0}, progress_);
    }

    /// The edits of a layer, where its stratum lies now and in the voxels that it has now.
    Result<EditedVolume> editsOf(const Layer& layer, const StoredStratum& old, const StratumLayout& stratum) {
        EditedVolume edits{old.base, layer.asVolume()->volume};
        const std::int64_t rise = stratum.content.low - old.floor.micrometres;
        if (rise == 0 && layer.voxelSize == stratum.site.voxelSize) {
            return edits;
        }
        TUFF_TRY(changed, differingCells(edits.base, edits.voxels, progress_));
        for (Volume* volume : {&edits.base, &edits.voxels}) {
            TUFF_TRY(part, inside(*volume, changed, progress_));
            TUFF_TRY(moved, regridded(part, layer.voxelSize, {rise}, stratum.site.voxelSize));
            *volume = moved;
        }
        return edits;
    }

    /// The edits that lie in a new region. The others wait in a hidden layer for a region that holds them.
    Result<EditedVolume> editsInRegion(EditedVolume edits, const Layer& own, const StratumLayout& stratum) {
        constexpr StratumPart part = StratumPart::OutsideRegion;
        if (const std::optional<Layer> waiting = layerOf(stratum.settings.id, part)) {
            TUFF_TRY(older,
                     editsOf(*waiting, StoredStratum::of(*waiting, part).value_or(StoredStratum()), stratum));
            TUFF_TRY(newer, differingCells(edits.base, edits.voxels, progress_));
            TUFF_TRY(base, patched(older.base, edits.base, newer, progress_));
            TUFF_TRY(voxels, patched(older.voxels, edits.voxels, newer, progress_));
            TUFF_CHECK(removeUnlessLocked(*waiting));
            edits = {base, voxels};
        }
        const Box region = region_.openedAt(world_.layout().size).cells(stratum.site.voxelSize);
        TUFF_TRY(edited, differingCells(edits.base, edits.voxels, progress_));
        if (const Selection beyond = edited.without(Selection(region)); !beyond.empty()) {
            TUFF_TRY(base, inside(edits.base, beyond, progress_));
            TUFF_TRY(voxels, inside(edits.voxels, beyond, progress_));
            Layer hidden = inGridOf(own, {.id = made_.document.takeLayerId(),
                                          .name = stratum.settings.name + " outside the region",
                                          .content = VolumeContent{voxels},
                                          .visible = false,
                                          .voxelSize = own.voxelSize});
            storedFor(stratum, base).attachTo(hidden, part);
            made_.warnings.push_back(fmt::format("hid what was drawn on \"{}\" outside the region, in the "
                                                 "layer \"{}\"; it comes back with that part of the world",
                                                 stratum.settings.name, hidden.name));
            addAboveStrata(std::move(hidden));
        }
        return EditedVolume{cropped(edits.base, region), cropped(edits.voxels, region)};
    }

    StoredStratum storedFor(const StratumLayout& stratum, const Volume& base) const {
        return {stratum.settings.id, stratum.hash, {stratum.content.low}, ids_, base};
    }

    Result<Layer> layerFor(const StratumLayout& stratum, const std::optional<Layer>& old) {
        const StoredStratum stored =
            old ? StoredStratum::of(*old).value_or(StoredStratum()) : StoredStratum();
        const bool asked = request_.stratum == stratum.settings.id;
        const bool keepsEdits = request_.keepEdits || (request_.stratum && !asked);
        if (const auto waiting = layerOf(stratum.settings.id, StratumPart::OutsideRegion);
            waiting && !keepsEdits) {
            TUFF_CHECK(removeUnlessLocked(*waiting));
        }
        if (old && !asked && sameRegion_ && stored.hash == stratum.hash &&
            old->voxelSize == stratum.site.voxelSize && (keepsEdits || !isEdited(*old))) {
            return *old;
        }
        if (old && old->locked) {
            return fail("\"{}\" would change, and is locked; unlock it first", old->name);
        }
        Layer layer =
            old ? *old : Layer{.id = made_.document.takeLayerId(), .voxelSize = stratum.site.voxelSize};
        setVoxelSizeInPlace(layer, stratum.site.voxelSize);

        TUFF_TRY(base, voxelsOf(world_, stratum, region_, ids_, progress_));
        TUFF_TRY(all, old && keepsEdits ? editsOf(*old, stored, stratum) : EditedVolume());
        TUFF_TRY(edits, sameRegion_ ? all : editsInRegion(all, layer, stratum));
        TUFF_TRY(next,
                 edits.base == edits.voxels ? EditedVolume{base, base} : rebased(edits, base, progress_));
        layer.content = VolumeContent{next.voxels};
        storedFor(stratum, next.base).attachTo(layer);
        remade_.insert(&stratum - world_.layout().strata.data());
        return layer;
    }

    /// At the head of the first route, or else wherever there is room.
    void placeStart(const Layer& top) {
        const WorldLayout& layout = world_.layout();
        const Player player{layout.settings.playerWidth, layout.settings.playerHeight};
        const Volume& voxels = top.asVolume()->volume;
        const Box within = layout.strata.front().cells.clipped(region_.cells(top.voxelSize));
        std::optional<StartPoint> start;
        if (!layout.routes.empty() && layout.routes.front().upperStratum == 0) {
            const std::vector<Real3>& points = layout.routes.front().points;
            const Int3 cell = glm::round(points[0] / top.voxelSize.metres());
            const Int3 facing = glm::round(100.0 * (points[1] - points[0]));
            start =
                within.contains(cell) ? std::optional(StartPoint{2 * cell, facing, player}) : std::nullopt;
        }
        if (!start && !within.empty()) {
            start =
                findStart(voxels, within, player, top.voxelSize, made_.document.palette->liquidMaterials());
        }
        if (start) {
            start->placeIn(made_.document, top.id);
        }
    }

    const WorldRequest& request_;
    const World& world_;
    Region region_;
    Progress& progress_;
    Generated made_;
    LayerId group_ = LayerId::None;
    FieldMaterialIds ids_;
    bool sameRegion_ = false;
    /// By their places in the layout.
    std::set<std::size_t> remade_;
};

} // namespace

Result<Generated> generateWorld(const WorldRequest& request, const GeneratorRegistry& generators,
                                const Document& document, LayerId layer, Progress& progress) {
    const Layer* old = worldAround(document, layer);
    const Region region =
        request.region.value_or(old ? StoredWorld::of(*old).value_or(StoredWorld()).region : Region());
    Generated start{document};
    if (formatRecipe(request.recipe, generators) == storedPendingRecipe(document)) {
        storePendingRecipe(start.document, std::nullopt);
    }
    const WorldRequest followed =
        old ? followRenamedStrata(request, start.document, old->id, generators, start.warnings) : request;
    TUFF_TRY(layout, layOut(followed.recipe, generators));
    if (std::ranges::none_of(layout.strata, [&](const StratumLayout& stratum) {
            return stratum.cells.overlaps(region.cells(stratum.site.voxelSize));
        })) {
        const Real3 size = Real3(layout.size) / 1e6;
        return failUsage("<region> holds nothing of the world, which reaches from 0,0,0 to {},{},{} m",
                         size.x, size.y, size.z);
    }
    TUFF_CHECK(checkRoomFor(layout, region, usableMemory()));
    TUFF_TRY(world, World::build(std::move(layout), progress));
    TUFF_CHECK(checkRoomFor(*world, region, usableMemory(), progress));
    return WorldMaker(followed, *world, region, start, progress)
        .make(old ? start.document.find(old->id) : nullptr, generators, layer);
}

} // namespace tuff
