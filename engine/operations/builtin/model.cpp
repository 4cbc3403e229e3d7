#include "engine/core/text.hpp"
#include "engine/document/layer_arranging.hpp"
#include "engine/edit/flaws.hpp"
#include "engine/operations/builtin/group_edit.hpp"
#include "engine/operations/builtin/subject.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/fill.hpp"
#include "engine/volume/islands.hpp"

namespace tuff {
namespace {

/// `edit` sees all of a layer, or of a group, and the selection masks what it gives.
Status editModel(OperationContext& context, const std::function<Result<Volume>(const Volume&)>& edit,
                 Frames frames = Frames::Each) {
    if (targetsGroup(context)) {
        return editGroupAsOne(context, edit, frames);
    }
    TUFF_TRY(subject, Subject::of(context));
    TUFF_TRY(voxels, edit(subject.target.content.volume));
    return subject.replace(context, voxels);
}

Status cropGroup(OperationContext& context, const Box& box) {
    return editGroup(context, [&](std::vector<GroupPart>& parts) {
        for (GroupPart& part : parts) {
            const auto corner = [back = part.toGroup.inverse()](Int3 point) {
                return Int3(
                    glm::clamp(glm::round(back(point)), -1.0 * coordinateLimit, 1.0 * coordinateLimit));
            };
            const Box own{glm::min(corner(box.min), corner(box.max)),
                          glm::max(corner(box.min), corner(box.max))};
            part.volume = part.shown ? cropped(part.volume, own) : part.volume;
        }
        return Status();
    });
}

struct CropParameters {
    std::optional<Int3> start;
    std::optional<Int3> end;
};

Status runCrop(OperationContext& context, const CropParameters& given) {
    if (given.start.has_value() != given.end.has_value()) {
        return failUsage("--start and --end go together");
    }
    const Selection kept = given.start && given.end ? Selection(Box::spanning(*given.start, *given.end))
                                                    : context.document.selection;
    if (kept.empty()) {
        return failUsage("select what to keep, or give --start and --end");
    }
    const Selection selection = std::exchange(context.document.selection, {});
    const Box before = boundsOf(context.document, context.layer);
    TUFF_CHECK(targetsGroup(context) && given.start ? cropGroup(context, kept.cells().bounds())
                                                    : editModel(context, [&](const Volume& volume) {
                                                          return inside(volume, kept, context.progress);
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
    return editModel(context, [&](const Volume& volume) -> Result<Volume> {
        TUFF_TRY(solid, occupancyOf(volume, context.progress));
        TUFF_TRY(core, eroded(solid, given.thickness, context.progress));
        return outside(volume, core, context.progress);
    });
}

struct RepairParameters {
    Keep keep = Keep::Standing;
    std::optional<Int3> at;
    bool currentFrame = false;

    Frames frames() const { return at || currentFrame ? Frames::Current : Frames::Each; }
};

Status runFillCavities(OperationContext& context, const RepairParameters& given) {
    return editModel(
        context, [&](const Volume& volume) { return withCavitiesFilled(volume, given.at, context.progress); },
        given.frames());
}

Status runRemoveFloating(OperationContext& context, const RepairParameters& given) {
    return editModel(
        context,
        [&](const Volume& volume) { return withoutFloating(volume, given.keep, given.at, context.progress); },
        given.frames());
}

Status runJoinEdges(OperationContext& context, const RepairParameters& given) {
    return editModel(
        context, [&](const Volume& volume) { return withEdgesJoined(volume, given.at, context.progress); },
        given.frames());
}

ParameterTable<RepairParameters> withPlace(ParameterTable<RepairParameters> table = {}) {
    return table
        .add(&RepairParameters::at,
             {.name = "at",
              .help = "A cell of the only one to mend, in the current frame, as `check` gives it"})
        .add(&RepairParameters::currentFrame,
             {.name = "current_frame", .help = "Leave a flipbook's other frames alone"});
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
    TUFF_TRY(merged, mergeLayers(context.document, {context.layer}, context.warnings, context.progress));
    context.layer = merged;
    return {};
}

Status runSplitIslands(OperationContext& context, const NoParameters&) {
    constexpr std::size_t mostIslands = 5000;
    TUFF_CHECK(targetsGroup(context) ? mergeGroup(context) : Status());
    TUFF_TRY(subject, Subject::of(context));
    TUFF_TRY(solid, occupancyOf(subject.voxels, context.progress));
    std::vector<Volume> parts;
    const auto collect = [&](const Island& island) -> Status {
        if (parts.size() == mostIslands) {
            return fail("there are more than {} separate parts; remove the floating ones first",
                        groupDigits(mostIslands));
        }
        TUFF_TRY(part, inside(subject.voxels, island.toSelection(), context.progress));
        parts.push_back(part);
        return {};
    };
    TUFF_CHECK(forEachIsland(solid, collect, context.progress));
    if (parts.size() < 2) {
        return {};
    }

    // The largest part stays in the layer, and the others go below it by size.
    std::ranges::stable_sort(parts, std::greater(), &Volume::solidCount);
    TUFF_CHECK(subject.replace(context, parts.front()));
    Document& document = context.document;
    document.changeSiblings(context.layer, [&](LayerList& siblings, std::ptrdiff_t position) {
        const Layer old = *siblings[position];
        for (int i = 1; i < std::ssize(parts); ++i) {
            siblings.emplace(siblings.begin() + position + i,
                             Layer{.id = document.takeLayerId(),
                                   .name = fmt::format("{} part {}", old.name, i + 1),
                                   .content = VolumeContent{parts[i]},
                                   .voxelSize = old.voxelSize,
                                   .transform = old.transform});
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
            .add(&CropParameters::end, {.name = "end", .help = "The opposite corner cell"}),
        runCrop));
    registry.add(defineOperation(
        {"hollow", "Hollow", "Erases the voxels that lie deeper than a shell.", Target::Voxels, true},
        ParameterTable<HollowParameters>().add(&HollowParameters::thickness,
                                               voxelCount("thickness", "Of the shell", 256, 16)),
        runHollow));
    registry.add(defineOperation({"fill-cavities", "Fill cavities",
                                  "Fills each sealed space with one colour, taken from its floor.",
                                  Target::Voxels, true},
                                 withPlace(), runFillCavities));
    registry.add(defineOperation(
        {"join-edges", "Join edge contacts",
         "Adds a voxel wherever two touch only along an edge, so that a print holds together.",
         Target::Voxels, true},
        withPlace(), runJoinEdges));
    registry.add(defineOperation(
        {"remove-floating", "Remove floating parts",
         "Erases loose parts. Voxels are joined where they share a face.", Target::Voxels, true},
        withPlace(ParameterTable<RepairParameters>().add(
            &RepairParameters::keep,
            {.name = "keep",
             .help = "The largest part with all that stand on its ground, or that part alone",
             .choices = {"standing", "largest"}})),
        runRemoveFloating));
    registry.add(defineOperation({"split-islands", "Split islands",
                                  "Gives each separate part a layer of its own.", Target::Layer, true},
                                 ParameterTable<NoParameters>(), runSplitIslands));
}

} // namespace tuff
