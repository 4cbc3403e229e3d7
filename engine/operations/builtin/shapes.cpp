#include "engine/blocks/turning.hpp"
#include "engine/document/palette_mapping.hpp"
#include "engine/edit/reshape.hpp"
#include "engine/operations/builtin/style.hpp"
#include "engine/parameters/forms.hpp"
#include "engine/volume/transform.hpp"

namespace tuff {
namespace {

struct ShapeParameters : StyleParameters {
    Int3 start{0};
    Int3 end{0};
    Axis axis = Axis::Y;
    bool hollow = false;
    int thickness = 1;
};

Status runShape(OperationContext& context, const ShapeParameters& given, ShapeKind kind) {
    const int axis = gridAxisOf(context, given.axis);
    const Shape shape{kind, Box::spanning(given.start, given.end),
                      unitStep(axis) * (given.end[axis] < given.start[axis] ? -1 : 1)};
    constexpr int largestCurvedShape = 8192;
    if (const Int3 size = shape.box.size();
        kind != ShapeKind::Cube && std::max({size.x, size.y, size.z}) > largestCurvedShape) {
        return fail("a curved shape may be at most {} voxels across", largestCurvedShape);
    }
    TUFF_TRY(region, withShape({}, shape, context.progress));
    if (given.hollow) {
        // A shape one voxel thick becomes a ring, rather than staying whole.
        const Int3 flat(glm::equal(shape.box.size(), Int3(1)));
        Shape deep = shape;
        deep.box = {shape.box.min - flat * given.thickness, shape.box.max + flat * given.thickness};
        if (flat[mainAxis(flat)] == 1 && kind != ShapeKind::Cube) {
            deep.kind = ShapeKind::Cylinder;
            deep.direction = unitStep(mainAxis(flat));
        }
        TUFF_TRY(whole, withShape({}, deep, context.progress));
        TUFF_TRY(core, eroded(whole, given.thickness, context.progress));
        region = region.without(core);
    }
    labelWithMode(context, given.mode);
    TUFF_TRY(style, given.style(context, given.mode));
    return strokeOnce(context, region.cells(), style);
}

void addShape(OperationRegistry& registry, ShapeKind kind, Operation operation) {
    ParameterTable<ShapeParameters> table;
    table.add(&ShapeParameters::start, required("start", "One corner cell of the box around it"))
        .add(&ShapeParameters::end, required("end", "The opposite corner cell"));
    if (kind == ShapeKind::Cylinder || kind == ShapeKind::Cone) {
        table.add(&ShapeParameters::axis, axisParameter("Along which it stands, with its base at the start"));
    }
    table.add(&ShapeParameters::hollow, {.name = "hollow", .help = "Only its shell"})
        .add(&ShapeParameters::thickness,
             shownWhen(whileOn("hollow"), voxelCount("thickness", "Of the shell", 64, 8)));
    registry.add(defineOperation(std::move(operation), withStyle(table),
                                 [kind](OperationContext& context, const ShapeParameters& given) {
                                     return runShape(context, given, kind);
                                 }));
}

struct StampParameters : MirrorParameters {
    Int3 cell{0};
    Int3 normal{0, 1, 0};
    int turns = 0;
    PaintMode mode = PaintMode::Add;
};

Status runStamp(OperationContext& context, const StampParameters& stamp) {
    TUFF_CHECK(checkNormal(stamp.normal));
    Volume voxels = context.input.voxels;
    if (stamp.mode == PaintMode::Add || stamp.mode == PaintMode::Paint) {
        TUFF_TRY(adopted, adoptVoxels(context.document, voxels, context.input.entries, context.input.blocks,
                                      context.warnings, context.progress));
        voxels = adopted;
    }
    const AxisMap toWorld = context.toWorld();
    GridTransform transform{quarterTurnsInWorld(1, stamp.turns, toWorld)
                                .after(context.input.inWorld ? toWorld.inverse() : AxisMap())};
    transform.offset = offsetToRest(transform.box(voxels.bounds()), stamp.cell, stamp.normal);
    const BlockTable blocks = context.document.palette->blocks;
    TUFF_TRY(placed, transformedWithBlocks(voxels, transform, blocks, context.progress));
    labelWithMode(context, stamp.mode);
    return strokeOnce(context, placed,
                      {.mode = stamp.mode, .symmetry = stamp.symmetry(context), .blocks = blocks});
}

} // namespace

void addShapeOperations(OperationRegistry& registry) {
    addShape(registry, ShapeKind::Cube, {"box", "Box", "Draws a box."});
    addShape(registry, ShapeKind::Sphere, {"ellipsoid", "Ellipsoid", "Draws an ellipsoid."});
    addShape(registry, ShapeKind::Cylinder, {"cylinder", "Cylinder", "Draws a cylinder."});
    addShape(registry, ShapeKind::Cone, {"cone", "Cone", "Draws a cone."});
    registry.add(defineOperation(
        usingSelection({"stamp", "Stamp", "Draws with another model.", Target::Layer, false,
                        OperationInput::Kind::Voxels}),
        withMirrors(
            ParameterTable<StampParameters>()
                .add(&StampParameters::cell, required("cell", "Where the middle of its resting side goes"))
                .add(&StampParameters::normal, {.name = "normal", .help = "Which way it extends from there"})
                .add(&StampParameters::turns,
                     {.name = "turns", .help = "Quarter turns about Y", .minimum = 0, .maximum = 3})
                .add(&StampParameters::mode, modeParameter())),
        runStamp));
}

} // namespace tuff
