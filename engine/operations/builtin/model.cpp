#include "engine/core/text.hpp"
#include "engine/document/layer_arranging.hpp"
#include "engine/document/layer_motion.hpp"
#include "engine/edit/flaws.hpp"
#include "engine/edit/regions.hpp"
#include "engine/edit/stroke_mask.hpp"
#include "engine/fracture/options.hpp"
#include "engine/operations/builtin/group_edit.hpp"
#include "engine/operations/builtin/inheritance.hpp"
#include "engine/operations/builtin/operand.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/fill.hpp"
#include "engine/volume/islands.hpp"
#include "engine/volume/per_cell.hpp"
#include "engine/volume/transform.hpp"
#include "engine/volume/watertight_resample.hpp"

namespace tuff {
namespace {

/// `edit` sees all of a layer, or of a group, and the selection masks what it gives.
Status editModel(OperationContext& context, const std::function<Result<Volume>(const Volume&)>& edit,
                 Frames frames = Frames::Each) {
    if (targetsGroup(context)) {
        return editGroupAsOne(context, edit, frames);
    }
    TUFF_TRY(operand, Operand::of(context));
    TUFF_TRY(voxels, edit(operand.target.content.volume));
    return operand.replace(context, voxels);
}

/// The voxels whose centres a map takes into a box.
Result<Volume> croppedThrough(const Volume& volume, const AffineMap& map, const Box& box,
                              Progress& progress) {
    const auto keep = [&](Int3 cell, Voxel voxel) {
        const Real3 centre = map(Real3(cell) + 0.5);
        return glm::all(glm::greaterThanEqual(centre, Real3(box.min))) &&
                       glm::all(glm::lessThan(centre, Real3(box.max)))
                   ? voxel
                   : Voxel();
    };
    return mapCells(cropped(volume, boxAroundImage(box, map.inverse()).clipped(Box::everything())), keep,
                    progress);
}

/// `toBox` takes the group's cells to those that the box is given in, where a pose lies between them.
Status cropGroup(OperationContext& context, const Box& box, const std::optional<AffineMap>& toBox) {
    return editGroup(context, [&](std::vector<GroupPart>& parts) -> Status {
        for (GroupPart& part : parts) {
            if (part.shown && (part.posed || toBox)) {
                TUFF_TRY(kept, croppedThrough(part.volume, toBox.value_or(AffineMap()).after(part.toGroup),
                                              box, context.progress));
                part.volume = kept;
                continue;
            }
            const auto corner = [back = part.toGroup.inverse()](Int3 point) {
                return Int3(
                    glm::clamp(glm::round(back(point)), -1.0 * coordinateLimit, 1.0 * coordinateLimit));
            };
            const Box own{glm::min(corner(box.min), corner(box.max)),
                          glm::max(corner(box.min), corner(box.max))};
            part.volume = part.shown ? cropped(part.volume, own) : part.volume;
        }
        return {};
    });
}

/// Crops to a box of cells that the `grid` places the layer among.
Status cropToBox(OperationContext& context, const Box& box, const Placement& grid) {
    if (grid.residual) {
        const AffineMap toBox = AffineMap{glm::dmat3(1 / grid.voxelSize.metres())}.after(grid.toWorldMap());
        return targetsGroup(context) ? cropGroup(context, box, toBox)
                                     : editModel(context, [&](const Volume& volume) {
                                           return croppedThrough(volume, toBox, box, context.progress);
                                       });
    }
    const Box own = grid.toWorldCells().inverse().box(box).clipped(Box::everything());
    return targetsGroup(context)
               ? cropGroup(context, own, std::nullopt)
               : editModel(context, [&](const Volume& volume) { return cropped(volume, own); });
}

struct CropParameters {
    std::optional<Int3> start;
    std::optional<Int3> end;
    bool world = false;
};

Status runCrop(OperationContext& context, const CropParameters& given) {
    if (given.start.has_value() != given.end.has_value()) {
        return failUsage("<start> and <end> go together");
    }
    if (!given.start && context.document.selection.empty()) {
        return failUsage("select what to keep, or give <start> and <end>");
    }
    const Placement grid = given.world ? placementOf(context.document, context.layer) : Placement();
    const Selection selection = std::exchange(context.document.selection, {});
    const Box cells = boundsOf(context.document, context.layer);
    const Box before =
        grid.residual ? grid.boxCovering(cells, grid.voxelSize) : grid.toWorldCells().box(cells);
    TUFF_CHECK(given.start && given.end ? cropToBox(context, Box::spanning(*given.start, *given.end), grid)
                                        : editModel(context, [&](const Volume& volume) {
                                              return inside(volume, selection, context.progress);
                                          }));
    context.document.selection = selection;
    if (!before.empty() && boundsOf(context.document, context.layer).empty()) {
        context.warnings.push_back(fmt::format("left no voxels; they lay from {} to {}",
                                               formatValue(before.min), formatValue(before.max - 1)));
    }
    return {};
}

struct HollowParameters {
    int thickness = 1;
};

Status runHollow(OperationContext& context, const HollowParameters& given) {
    const MaterialSet transparent = context.document.palette->transparentMaterials();
    return editModel(context, [&](const Volume& volume) -> Result<Volume> {
        // Glass and water hide nothing, and a hole in them would show.
        TUFF_TRY(opaque, opaquePart(volume, transparent, context.progress));
        TUFF_TRY(solid, occupancyOf(opaque, context.progress));
        TUFF_TRY(core, eroded(solid, given.thickness, context.progress));
        return outside(volume, core, context.progress);
    });
}

struct RepairParameters {
    Keep keep = Keep::Standing;
    Connectivity joinedBy = Connectivity::Corners;
    bool behindGlass = false;
    std::optional<Int3> at;
    bool currentFrame = false;
};

/// `mend` gets the voxels and the chosen cell in the world's axes, so that the ground is the world's.
Status repair(OperationContext& context, const RepairParameters& given,
              const std::function<Result<Volume>(const Volume&, std::optional<Int3>)>& mend) {
    const GridTransform outwards{context.toWorld()};
    return editModel(
        context,
        [&](const Volume& volume) -> Result<Volume> {
            TUFF_TRY(upright, transformed(volume, outwards, context.progress));
            TUFF_TRY(mended, mend(upright, given.at ? outwards.cell(*given.at) : given.at));
            return transformed(mended, outwards.inverse(), context.progress);
        },
        given.at || given.currentFrame ? Frames::Current : Frames::Each);
}

Status runFillCavities(OperationContext& context, const RepairParameters& given) {
    const MaterialSet transparent =
        given.behindGlass ? MaterialSet() : context.document.palette->transparentMaterials();
    return repair(context, given, [&](const Volume& volume, std::optional<Int3> at) {
        return withCavitiesFilled(volume, transparent, at, context.progress);
    });
}

Status runRemoveFloating(OperationContext& context, const RepairParameters& given) {
    const Selection reach = editableCells({.bounds = context.clip}, context.document.selection);
    TUFF_TRY(uprightReach, transformed(reach.cells(), {context.toWorld()}, context.progress));
    std::uint64_t voxels = 0;
    std::uint64_t parts = 0;
    const auto countPart = [&](const Island&) {
        ++parts;
        return Status();
    };
    const auto removeAndCount = [&](const Volume& volume, std::optional<Int3> at) -> Result<Volume> {
        TUFF_TRY(kept, withoutFloating(volume, given.keep, given.joinedBy, at, context.progress));
        TUFF_TRY(had, occupancyOf(volume, context.progress));
        TUFF_TRY(has, occupancyOf(kept, context.progress));
        const Selection gone = had.without(has).intersected(Selection::fromMarks(uprightReach));
        voxels += gone.cells().solidCount();
        TUFF_CHECK(forEachIsland(gone, countPart, context.progress, given.joinedBy));
        return kept;
    };
    TUFF_CHECK(repair(context, given, removeAndCount));
    if (parts > 0) {
        context.notes.push_back(
            fmt::format("removed {} in {}", countOf(voxels, "voxel"), countOf(parts, "floating part")));
    }
    return {};
}

Status runJoinEdges(OperationContext& context, const RepairParameters& given) {
    return repair(context, given, [&](const Volume& volume, std::optional<Int3> at) {
        return withEdgesJoined(volume, at, context.progress);
    });
}

ParameterTable<RepairParameters> withPlace(ParameterTable<RepairParameters> table = {}) {
    return table
        .add(&RepairParameters::at,
             {.name = "at",
              .help = "A cell of the only one to mend, in the current frame, as `check` gives it",
              .inForms = false})
        .add(&RepairParameters::currentFrame,
             {.name = "current_frame", .help = "Leave a flipbook's other frames alone", .inForms = false});
}

/// A part may run through several layers, so they are made one first.
Status mergeGroup(OperationContext& context) {
    const Layer group = *context.document.find(context.layer);
    const bool animated = holdsFrames(group);
    if (animated || context.clip != Box::everything() || !context.document.selection.empty()) {
        return fail("\"{}\" {}; choose one layer inside it", group.name,
                    animated ? "has frames" : "is a group");
    }
    if (const std::size_t count = placeLayers(context.document, *group.asGroup()).size(); count > 1) {
        context.warnings.push_back(fmt::format("merged {} before splitting", countOf(count, "layer")));
    }
    const Document before = context.document;
    TUFF_TRY(merged, mergeLayers(context.document, {context.layer}, context.warnings, context.progress));
    inheritGameData(before, context.document, merged);
    context.layer = merged;
    return {};
}

struct SplitParameters {
    Connectivity joinedBy = Connectivity::Corners;
};

Status runSplitIslands(OperationContext& context, const SplitParameters& given) {
    constexpr std::size_t mostIslands = 5000;
    TUFF_CHECK(targetsGroup(context) ? mergeGroup(context) : Status());
    TUFF_TRY(operand, Operand::of(context));
    TUFF_TRY(solid, occupancyOf(operand.voxels, context.progress));
    std::vector<Volume> parts;
    const auto collect = [&](const Island& island) -> Status {
        if (parts.size() == mostIslands) {
            return fail("there are more than {} separate parts; remove the floating ones first",
                        groupDigits(mostIslands));
        }
        TUFF_TRY(part, inside(operand.voxels, island.toSelection(), context.progress));
        parts.push_back(part);
        return {};
    };
    TUFF_CHECK(forEachIsland(solid, collect, context.progress, given.joinedBy));
    if (parts.size() < 2) {
        return {};
    }

    // The largest part stays in the layer, and the others go below it by size.
    std::ranges::stable_sort(parts, std::greater(), &Volume::solidCount);
    TUFF_CHECK(operand.replace(context, parts.front()));
    Document& document = context.document;
    document.changeSiblings(context.layer, [&](LayerList& siblings, std::ptrdiff_t position) {
        const Layer old = *siblings[position];
        for (int i = 1; i < std::ssize(parts); ++i) {
            siblings.emplace(siblings.begin() + position + i,
                             inGridOf(old, {.id = document.takeLayerId(),
                                            .name = fmt::format("{} part {}", old.name, i + 1),
                                            .content = VolumeContent{parts[i]},
                                            .voxelSize = old.voxelSize,
                                            .pivot = old.pivot,
                                            .pivotOnOrigin = old.pivotOnOrigin}));
        }
    });
    return {};
}

} // namespace

void addModelOperations(OperationRegistry& registry) {
    registry.add(defineOperation(
        {"crop", "Crop", "Erases all that is outside a box, or outside the selection.", Target::Voxels, true},
        ParameterTable<CropParameters>()
            .add(&CropParameters::start, {.name = "start", .help = "One corner cell of the box"})
            .add(&CropParameters::end, {.name = "end", .help = "The opposite corner cell"})
            .add(&CropParameters::world,
                 {.name = "world", .help = "The corners are cells of the world, not of the layer"}),
        runCrop));
    registry.add(defineOperation(
        {"hollow", "Hollow",
         "Erases the voxels that lie deeper than an opaque shell. Glass and water stay whole.",
         Target::Voxels, true},
        ParameterTable<HollowParameters>().add(&HollowParameters::thickness,
                                               voxelCount("thickness", "Of the shell", 256, 16)),
        runHollow));
    registry.add(defineOperation(
        {"fill-cavities", "Fill cavities", "Fills each sealed space with one colour, taken from its floor.",
         Target::Voxels, true},
        withPlace(ParameterTable<RepairParameters>().add(
            &RepairParameters::behindGlass,
            {.name = "behind_glass",
             .help = "Also fill spaces that show through glass or water, as for a print"})),
        runFillCavities));
    registry.add(defineOperation(
        {"join-edges", "Join edge contacts",
         "Adds a voxel wherever two touch only along an edge, so that a print holds together.",
         Target::Voxels, true},
        withPlace(), runJoinEdges));
    registry.add(defineOperation(
        {"remove-floating", "Remove floating parts", "Erases loose parts, and says how much that was.",
         Target::Voxels, true},
        withPlace(ParameterTable<RepairParameters>()
                      .add(&RepairParameters::keep,
                           {.name = "keep",
                            .help = "The largest part with all that stand on its ground, or that part alone",
                            .choices = {"standing", "largest"}})
                      .add(&RepairParameters::joinedBy, joinedByParameter())),
        runRemoveFloating));
    registry.add(defineOperation(
        {"split-islands", "Split islands", "Gives each separate part a layer of its own.", Target::Layer,
         true},
        ParameterTable<SplitParameters>().add(&SplitParameters::joinedBy, joinedByParameter()),
        runSplitIslands));
}

} // namespace tuff
