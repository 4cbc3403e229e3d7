#include "engine/edit/regions.hpp"
#include "engine/operations/builtin/operand.hpp"
#include "engine/operations/builtin/style.hpp"
#include "engine/parameters/forms.hpp"
#include "engine/volume/fill.hpp"
#include "engine/volume/islands.hpp"
#include "engine/volume/transform.hpp"

namespace tuff {
namespace {

enum class Match { Shape, Colour };

Parameter matchParameter() {
    return {.name = "match",
            .help = "Go by shape alone, or stop where the colour changes",
            .choices = {"shape", "colour"}};
}

Result<Selection> cellsLike(const Volume& volume, Int3 cell, Match match, double tolerance,
                            const Progress& progress) {
    if (!volume.at(cell).solid()) {
        return fail("the layer has no voxel at {}", formatValue(cell));
    }
    return cellsOfColour(volume, volume.at(cell).colour(), match == Match::Shape ? 1 : tolerance, progress);
}

struct FaceParameters : StyleParameters {
    Int3 cell{0};
    Int3 normal{0, 1, 0};
    int depth = 1;
    Match match = Match::Shape;
    bool keepColours = true;
};

Status runFace(OperationContext& context, const FaceParameters& given) {
    TUFF_CHECK(checkNormal(given.normal));
    TUFF_TRY(all, shownVoxels(context));
    const int axis = mainAxis(given.normal);
    const Volume volume =
        cropped(all, Box::everything().slab(axis, given.cell[axis] - 1, given.cell[axis] + 2));
    TUFF_TRY(candidates, cellsLike(volume, given.cell, given.match, 0, context.progress));
    TUFF_TRY(face, connectedFace(volume, candidates, given.cell, given.normal, context.progress));

    TUFF_TRY(style, given.style(context, given.mode));
    const bool pulls = given.mode == PaintMode::Add;
    if (pulls && given.keepColours) {
        style.voxel.reset();
    }
    TUFF_TRY(sheet, style.voxel ? face.cells() : inside(volume, face, context.progress));
    TUFF_TRY(first, transformed(sheet, {.offset = pulls ? given.normal : Int3(0)}, context.progress));
    TUFF_TRY(prism, extruded(first, pulls ? given.normal : -given.normal, given.depth, context.progress));
    labelWithMode(context, given.mode);
    return strokeOnce(context, prism, style);
}

struct FillParameters : InkParameters {
    Int3 cell{0};
    PaintMode mode = PaintMode::Paint;
    Match match = Match::Colour;
    double tolerance = 0;
    bool connected = true;
};

Result<Selection> fillRegion(OperationContext& context, const FillParameters& fill) {
    TUFF_TRY(volume, shownVoxels(context));
    if (fill.mode == PaintMode::Add) {
        // Water falls along the world's Y, however the layer is turned.
        const GridTransform outwards{context.toWorld()};
        TUFF_TRY(upright, transformed(volume, outwards, context.progress));
        TUFF_TRY(basin, basinAt(upright, outwards.cell(fill.cell), context.progress));
        return transformed(basin.cells(), outwards.inverse(), context.progress).map(Selection::fromMarks);
    }
    TUFF_TRY(alike, cellsLike(volume, fill.cell, fill.match, fill.tolerance, context.progress));
    // A shape is a whole part. A colour stops at a diagonal line, as in a paint program.
    const Connectivity joined = fill.match == Match::Shape ? Connectivity::Corners : Connectivity::Faces;
    return fill.connected ? connectedTo(alike, fill.cell, context.progress, joined) : alike;
}

Status runFill(OperationContext& context, const FillParameters& fill) {
    TUFF_TRY(region, fillRegion(context, fill));
    labelWithMode(context, fill.mode);
    TUFF_TRY(style, fill.style(context, fill.mode));
    return strokeOnce(context, region.cells(), style);
}

struct GradientParameters : InkParameters {
    Int3 start{0};
    Int3 end{0};
    Rgb secondColour;
    Match match = Match::Shape;
    bool connected = false;
};

Status runGradient(OperationContext& context, const GradientParameters& given) {
    FillParameters fill{.cell = given.start, .match = given.match, .connected = given.connected};
    TUFF_TRY(volume, shownVoxels(context));
    TUFF_TRY(region, given.connected || given.match == Match::Colour ? fillRegion(context, fill)
                                                                     : occupancyOf(volume, context.progress));
    TUFF_TRY(style, given.style(context, PaintMode::Paint));
    style.gradient = Gradient{given.start, given.end, given.secondColour};
    const Selection& selection = context.document.selection;
    TUFF_CHECK(
        strokeOnce(context, (selection.empty() ? region : region.intersected(selection)).cells(), style));
    context.extent = Box::spanning(given.start, given.end);
    return {};
}

} // namespace

void addSurfaceOperations(OperationRegistry& registry) {
    const Parameter connected{.name = "connected", .help = "Only voxels that are joined to the first"};
    registry.add(defineOperation(
        {"face", "Face", "Pulls out (add), pushes in (erase) or paints a connected flat face."},
        withStyle(ParameterTable<FaceParameters>()
                      .add(&FaceParameters::cell, required("cell", "A voxel of the face"))
                      .add(&FaceParameters::normal, {.name = "normal", .help = "Which way the face looks"})
                      .add(&FaceParameters::depth, voxelCount("depth", "How far it goes", 65'536, 64))
                      .add(&FaceParameters::match, matchParameter())
                      .add(&FaceParameters::keepColours, {.name = "keep_colours",
                                                          .help = "Pull out the face's own colours",
                                                          .showsWhen = whileChosen("mode", "add")})),
        runFace));
    registry.add(defineOperation(
        {"fill", "Fill",
         "Paints or erases a region of voxels, or adds voxels to a hollow as water would fill it."},
        withStyle(ParameterTable<FillParameters>()
                      .add(&FillParameters::cell, required("cell", "Where it starts"))
                      .add(&FillParameters::match, matchParameter())
                      .add(&FillParameters::tolerance,
                           shownWhen(unlessChosen("match", "shape"),
                                     shareParameter("tolerance",
                                                    "How different a colour may look and still match")))
                      .add(&FillParameters::connected, connected)),
        runFill));
    registry.add(defineOperation(
        {"gradient", "Gradient", "Paints from one colour at the start to a second at the end."},
        withInk(
            ParameterTable<GradientParameters>()
                .add(&GradientParameters::start, required("start", "The cell that gets the first colour"))
                .add(&GradientParameters::end, required("end", "The cell that gets the second"))
                .add(&GradientParameters::secondColour, required("second_colour", "The colour at the end"))
                .add(&GradientParameters::match, matchParameter())
                .add(&GradientParameters::connected, connected)),
        runGradient));
}

} // namespace tuff
