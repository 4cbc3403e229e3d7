#include "engine/core/text.hpp"
#include "engine/document/layer_arranging.hpp"
#include "engine/document/layer_motion.hpp"
#include "engine/document/placement.hpp"
#include "engine/field/random.hpp"
#include "engine/fracture/cutting.hpp"
#include "engine/fracture/wounds.hpp"
#include "engine/operations/builtin/group_edit.hpp"
#include "engine/operations/builtin/inheritance.hpp"
#include "engine/operations/builtin/operand.hpp"
#include "engine/operations/builtin/style.hpp"
#include "engine/volume/fill.hpp"

#include <numbers>

namespace tuff {
namespace {

Status runFracture(OperationContext& context, const Values& arguments) {
    TUFF_CHECK(checkArguments(breakParameters(), arguments));
    TUFF_TRY(options, breakOptions(arguments));
    if (options.style != CutStyle::Voxel) {
        return failUsage("sharp cuts cannot be layers of voxels; export them as a breakable .glb or .gltf");
    }
    Document& document = context.document;
    const Document before = document;
    Layer broken = *document.find(context.layer);
    broken.attached.clear();
    if (holdsFrames(broken)) {
        return fail("an animation cannot be broken into layers; choose one layer inside it");
    }
    if (const std::size_t count = placeLayers(document, {{Shared(broken)}}).size(); count > 1) {
        context.warnings.push_back(fmt::format("merged {} before breaking", countOf(count, "layer")));
    }
    TUFF_TRY(merged, mergeLayers(document, {context.layer}, context.warnings, context.progress));
    const Layer whole = *document.find(merged);
    const Volume& volume = whole.asVolume()->volume;
    TUFF_TRY(pieces, fracture(volume, options, context.warnings, context.progress));
    TUFF_TRY(volumes, pieces.volumesOfLeaves(volume, context.progress));

    const std::vector<int> leaves = pieces.tree.leaves();
    const std::vector<std::string> names = pieces.namesOfLeaves();
    GroupContent group;
    for (std::size_t i = 0; i < leaves.size(); ++i) {
        group.children.emplace_back(Layer{.id = document.takeLayerId(),
                                          .name = names[i],
                                          .content = VolumeContent{volumes[i]},
                                          .voxelSize = whole.voxelSize,
                                          .pivot = glm::round(2.0 * pieces.tree.pieces[leaves[i]].centre)});
    }
    group.children.insert(group.children.end(), whole.attached.begin(), whole.attached.end());
    const Int3 pivot = pivotInUse(document, merged);
    document.changeLayer(merged, [&](Layer& layer) {
        layer.attached.clear();
        layer.content = group;
        carryPivot(layer, pivot);
    });
    inheritGameData(before, document, merged);
    context.layer = group.children.front()->id;
    return {};
}

struct BoreParameters : BoreShape, MirrorParameters {
    Int3 cell{0};
    Int3 normal{0, 0, -1};
    std::optional<Int3> end;
    bool through = true;
    std::uint64_t seed = 0;
};

/// The last voxel on the bore's axis, or the last before the first gap.
Int3 exitOf(const Volume& volume, const BoreParameters& given) {
    const int axis = mainAxis(given.normal);
    Int3 cell = given.cell;
    if (given.through) {
        cell[axis] = given.normal[axis] > 0 ? volume.bounds().max[axis] : volume.bounds().min[axis] - 1;
        const std::optional<RayHit> hit = castRay(volume, {Real3(cell) + 0.5, -given.normal});
        return hit && (hit->cell - given.cell)[axis] * given.normal[axis] > 0 ? hit->cell : given.cell;
    }
    while (volume.bounds().contains(cell + given.normal) && volume.at(cell + given.normal).solid()) {
        cell += given.normal;
    }
    return cell;
}

Status runBore(OperationContext& context, const BoreParameters& given) {
    TUFF_CHECK(checkNormal(given.normal));
    TUFF_TRY(volume, shownVoxels(context));
    const Int3 exit = given.end.value_or(exitOf(volume, given));
    // Each place bites differently.
    const std::uint64_t seed =
        RandomStream{given.seed}.branch(given.cell.x).branch(given.cell.y).bits(given.cell.z);
    Bore bore = Bore::between(given.cell, exit == given.cell ? exit + given.normal : exit, given, seed);
    bore.overshoot = given.end ? 0 : given.exitRadius();
    TUFF_TRY(near, runsOf(cropped(volume, bore.extent().cells()), context.progress));
    return strokeOnce(context, selectionOf(split(near, bore.solid()).front()).cells(),
                      {PaintMode::Erase, Selection::mark, given.symmetry(context)});
}

struct SplatterParameters : InkParameters {
    Int3 cell{0};
    Int3 normal{0, -1, 0};
    int radius = 6;
    double amount = 0.7;
    double speed = 0.5;
    bool outwards = false;
    std::uint64_t seed = 0;
};

Status runSplatter(OperationContext& context, const SplatterParameters& given) {
    TUFF_CHECK(checkNormal(given.normal));
    TUFF_TRY(volume, shownVoxels(context));
    const Placement grid = placementOf(context.document, context.layer);
    const double edge = grid.voxelSize.metres();

    // The wound stands back from the face as far as there is room.
    const Ray away{Real3(given.cell - given.normal) + 0.5, -given.normal};
    const std::optional<RayHit> wall = castRay(volume, away);
    const double distance =
        given.outwards ? 0 : std::min(given.radius / widestSpray, wall ? wall->distance - 0.5 : HUGE_VAL);
    const Wound wound{away.at(distance) * edge, given.outwards ? -given.normal : given.normal,
                      std::numbers::pi * given.radius * given.radius / dropletsPerSquareMetre, given.amount};
    // The same settings leave the same mark at any voxel size.
    const double scale = given.speed * std::sqrt(edge / defaultVoxelSize.metres());
    CellRuns stains;
    for (const Droplet& droplet : dropletsOf(wound, given.outwards ? scale / 4 : scale, given.seed)) {
        if (const std::optional<Landing> landing =
                landingOf(droplet, volume, edge, grid.axes.inverse()(Real3(0, -1, 0)))) {
            stains.push_back({landing->cell.z, landing->cell.y, landing->cell.x, landing->cell.x + 1});
        }
    }
    TUFF_TRY(style, given.style(context, PaintMode::Paint));
    return strokeOnce(context, selectionOf(stains).cells(), style);
}

Operation boreOperation() {
    ParameterTable<BoreParameters> table;
    table.add(&BoreParameters::cell, required("cell", "Where it enters"))
        .add(&BoreParameters::normal, {.name = "normal", .help = "Which way it goes"})
        .add(&BoreParameters::end, {.name = "end", .help = "The cell where it leaves, in place of a normal"})
        .add(&BoreParameters::through,
             {.name = "through", .help = "Go through the whole layer, not only one wall"});
    withBoreShape(table).add(&BoreParameters::seed,
                             {.name = "seed", .help = "Another seed bites differently"});
    return defineOperation({"bore", "Bore", "Makes a jagged hole that widens towards its exit."},
                           withMirrors(table), runBore);
}

Operation splatterOperation() {
    return defineOperation(
        {"splatter", "Splatter",
         "Throws droplets of paint, which fall and stain the voxels that they land on."},
        withInk(
            ParameterTable<SplatterParameters>()
                .add(&SplatterParameters::cell, required("cell", "The voxel that they are thrown at"))
                .add(&SplatterParameters::normal, {.name = "normal", .help = "Which way they fly"})
                .add(&SplatterParameters::radius, voxelCount("radius", "Of the stain", 256, 24))
                .add(&SplatterParameters::amount,
                     shareParameter("amount", "Droplets for each voxel of the stain, up to 512 in all"))
                .add(&SplatterParameters::speed, {.name = "speed",
                                                  .help = "Slow droplets sink further on their way",
                                                  .minimum = 0.01,
                                                  .maximum = 4,
                                                  .sliderMinimum = 0.05,
                                                  .sliderMaximum = 1})
                .add(&SplatterParameters::outwards,
                     {.name = "outwards", .help = "Spurt out of the voxel, and stain what lies around it"})
                .add(&SplatterParameters::seed,
                     {.name = "seed", .help = "Another seed throws other droplets"})),
        runSplatter);
}

} // namespace

void addBreakingOperations(OperationRegistry& registry) {
    registry.add({.name = "fracture",
                  .title = "Break",
                  .help = "Cuts a layer or the whole model into pieces, and gives each a layer of its own.",
                  .target = Target::Layer,
                  .wholeModel = true,
                  .parameters = breakParameters(),
                  .run = runFracture});
    registry.add(boreOperation());
    registry.add(splatterOperation());
}

} // namespace tuff
