#include "engine/generate/generate.hpp"
#include "engine/generate/play/playable.hpp"
#include "engine/generate/play/start_point.hpp"
#include "engine/operations/added_operations.hpp"
#include "engine/operations/builtin/operand.hpp"
#include "engine/volume/measure.hpp"

namespace tuff {

Operation operationFor(const Generator& generator) {
    const auto run = [&generator](OperationContext& context, const Values& arguments) -> Status {
        TUFF_TRY(made, generate(generator, arguments, context.document, context.layer, context.progress));
        context.document = std::move(made.document);
        context.layer = made.layer;
        context.warnings = std::move(made.warnings);
        return {};
    };
    return {.name = operationNameOf(generator),
            .title = "Generate " + generator.title,
            .help = generator.help,
            .target = Target::Document,
            .parameters = allParameters(generator),
            .run = run,
            .usesSelection = true};
}

namespace {

struct SpeckParameters {
    int size = 64;
};

Status runRemoveSpecks(OperationContext& context, const SpeckParameters& given) {
    TUFF_TRY(operand, Operand::of(context));
    const PlayRules rules{.within = Box::everything(),
                          .liquids = context.document.palette->liquidMaterials(),
                          .speckSize = given.size};
    TUFF_TRY(voxels, withoutSpecks(operand.target.content.volume, rules, context.progress));
    return operand.replace(context, voxels);
}

Status runMakePlayable(OperationContext& context, const PlayOptions& given) {
    // Joining what is on show would say nothing of the whole, and a clipped cave is the usual view of one.
    context.clip = Box::everything();
    TUFF_TRY(operand, Operand::of(context));
    const Volume& before = operand.target.content.volume;
    const Length voxelSize = placementOf(context.document, context.layer).voxelSize;
    const Box within = before.bounds().clipped(operand.cells.cells().bounds());
    if (within.empty()) {
        return fail("there are no voxels to work on");
    }
    TUFF_CHECK(given.player().checkSize(voxelSize));
    const PlayRules rules = given.rules(within, voxelSize, *context.document.palette);
    TUFF_TRY(voxels, madePlayable(before, rules, context.progress));
    TUFF_CHECK(operand.replace(context, voxels));

    // A start that still has room stays where it is.
    std::optional<StartPoint> start = StartPoint::of(*context.document.find(context.layer));
    if (!start || hasVoxelIn(voxels, start->body(rules.playerSize), rules.liquids)) {
        TUFF_TRY(found,
                 searchForStart(voxels, within, given.player(), voxelSize, rules.liquids, context.progress));
        start = found;
    }
    if (start) {
        start->player = given.player();
        start->placeIn(context.document, context.layer);
    }
    return {};
}

struct StartParameters {
    Int3 at{0};
    Int3 facing{0, 0, -1};
};

Status runSetStart(OperationContext& context, const StartParameters& given) {
    const Layer& layer = *context.document.find(context.layer);
    if (layer.asGroup()) {
        return fail("\"{}\" is a group; choose a layer inside it", layer.name);
    }
    if (given.facing.x == 0 && given.facing.z == 0) {
        return failUsage("<facing> must point along X or Z, such as 1,0,0");
    }
    const Player player = WorldStart::of(context.document).value_or(WorldStart()).player;
    StartPoint{2 * given.at + Int3(1, 0, 1), given.facing, player}.placeIn(context.document, context.layer);
    return {};
}

} // namespace

void addGeneratingOperations(OperationRegistry& registry) {
    for (const Generator& generator : builtinGenerators()) {
        registry.add(operationFor(generator));
    }
    registry.add(defineOperation(
        {"remove-specks", "Remove specks", "Erases the small loose parts of a layer, but never its largest."},
        ParameterTable<SpeckParameters>().add(
            &SpeckParameters::size,
            voxelCount("smaller_than", "Parts of this size stay", 1'000'000'000, 700)),
        runRemoveSpecks));
    registry.add(defineOperation(
        usingSelection({"make-playable", "Make playable",
                        "Joins all the space in a layer that a player fits in by the shortest passages, "
                        "fills what is too small, and places a start point.",
                        Target::Layer}),
        playOptions(), runMakePlayable));
    registry.add(defineOperation(
        {"set-start", "Set start point", "Sets where a walk begins, which is also the camera of a .vxl map.",
         Target::Layer},
        ParameterTable<StartParameters>()
            .add(&StartParameters::at, required("at", "The cell of air that the player's feet are in"))
            .add(&StartParameters::facing, {.name = "facing", .help = "The direction of the view"}),
        runSetStart));
}

} // namespace tuff
