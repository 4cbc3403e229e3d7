#include "engine/core/text.hpp"
#include "engine/document/layer_arranging.hpp"
#include "engine/document/linked_copies.hpp"
#include "engine/document/object_bounds.hpp"
#include "engine/operations/builtin/arranging/objects.hpp"
#include "engine/parameters/forms.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace tuff {
namespace {

constexpr int mostArrayCopies = 10'000;

/// A copy that shares nothing, not even with what a linked copy shows.
Layer independentCopyOf(Document& document, Layer layer) {
    if (layer.asLink()) {
        takeContent(layer, *ownerOf(document, layer));
    }
    return copyOfLayer(document, layer);
}

Status addCopyAbove(OperationContext& context, Layer copy) {
    CopyNames(context.document).rename(copy);
    copy.locked = false;
    const LayerId original = std::exchange(context.layer, copy.id);
    context.copies.push_back({original, copy.id});
    insertAbove(context.document, original, std::move(copy));
    return {};
}

Status runDuplicateLayer(OperationContext& context, const NoParameters&) {
    return addCopyAbove(context, independentCopyOf(context.document, *context.document.find(context.layer)));
}

Status runLinkLayer(OperationContext& context, const NoParameters&) {
    return addCopyAbove(context, linkedCopyOf(context.document, *context.document.find(context.layer)));
}

/// Adds a copy of each of the operation's layers for each motion, below its original, and lists them in the
/// outcome.
Status addMovedCopies(OperationContext& context, const std::vector<AffineMap>& motions, bool linked) {
    Document& document = context.document;
    CopyNames names(document);
    for (const LayerId id : objectsOf(context)) {
        Layer original = *document.find(id);
        if (const Layer* parent = parentOf(document, id); parent && parent->isFlipbook()) {
            return fail("\"{}\" is a frame, so its copies would be frames too; choose \"{}\"", original.name,
                        parent->name);
        }
        original.locked = false;
        const AffineMap parent = parentToWorld(document, id);
        const Int3 pivot = pivotInUse(document, id);
        LayerList copies;
        for (const AffineMap& motion : motions) {
            TUFF_CHECK(context.progress.status());
            Layer copy = linked ? linkedCopyOf(document, original) : independentCopyOf(document, original);
            names.rename(copy);
            if (motion.matrix != glm::dmat3(1) && pivot != copy.pivot) {
                movePivot(copy, pivot);
            }
            noteFit(context, moveObject(copy, parent, motion));
            context.layers.push_back(copy.id);
            context.copies.push_back({id, copy.id});
            copies.emplace_back(std::move(copy));
        }
        document.changeSiblings(id, [&](LayerList& siblings, std::ptrdiff_t position) {
            siblings.insert(siblings.begin() + position + 1, copies.begin(), copies.end());
        });
    }
    return {};
}

/// The box around the operation's layers, along some axes through the world's origin.
WorldBox jointBounds(const OperationContext& context, const glm::dmat3& axes = glm::dmat3(1)) {
    WorldBox all;
    for (const LayerId id : objectsOf(context)) {
        if (axes == glm::dmat3(1)) {
            all = all.joined(objectBounds(context.document, id));
            continue;
        }
        for (const Real3& corner :
             cornersInWorld(objectBox(context.document, id), placementOf(context.document, id))) {
            all.include(glm::inverse(axes) * corner);
        }
    }
    return all.empty() ? WorldBox{Real3(0), Real3(0)} : all;
}

enum class ArrayShape { Grid, Circle };

struct ArrayParameters {
    ArrayShape shape = ArrayShape::Grid;
    Int3 count{3, 1, 1};
    std::optional<Real3> step;
    Real3 slant{0};
    bool ownAxes = false;
    int around = 8;
    std::optional<double> radius;
    double arc = 360;
    Axis axis = Axis::Y;
    bool turn = true;
    bool linked = true;
};

Result<std::vector<AffineMap>> gridMotions(OperationContext& context, const ArrayParameters& given) {
    const Box places{Int3(0), given.count};
    if (places.empty()) {
        return failUsage("<count> must be at least 1 along each axis, such as 5,1,1 for a line");
    }
    if (places.cellCount() * static_cast<double>(context.layers.size()) > mostArrayCopies) {
        return failUsage("<count> asks for more than {} layers", groupDigits(mostArrayCopies));
    }
    const glm::dmat3 axes = given.ownAxes ? ownAxesOf(context.document, context.layer) : glm::dmat3(1);
    const WorldBox box = jointBounds(context, axes);
    const Real3 step = given.step ? *given.step * unitOf(context) : box.max - box.min;
    const glm::bvec3 repeats = glm::greaterThan(given.count, Int3(1));
    const int first = repeats.x ? 0 : 2 - int{repeats.y};
    glm::dmat3 steps = scaleMatrix(step);
    steps[first] += given.slant * unitOf(context);
    for (int axis = 0; axis < 3; ++axis) {
        if (repeats[axis] && steps[axis] == Real3(0)) {
            context.warnings.push_back(
                phrase("<step> is 0 along {}, so copies lie in one place", "XYZ"[axis]));
        }
    }
    std::vector<AffineMap> motions;
    forEachCell(places, [&](Int3 place) {
        if (place != Int3(0)) {
            motions.push_back({.offset = axes * (steps * Real3(place))});
        }
    });
    return motions;
}

/// The original is the first on the circle, whose centre lies behind it, or for a wheel about Z, below it.
Result<std::vector<AffineMap>> circleMotions(const OperationContext& context, const ArrayParameters& given) {
    if (given.around * std::ssize(context.layers) > mostArrayCopies) {
        return failUsage("<around> asks for more than {} layers", groupDigits(mostArrayCopies));
    }
    const int axis = static_cast<int>(given.axis);
    const int outwards = given.axis == Axis::Z ? 1 : 2;
    const double spacing = given.arc / (std::abs(given.arc) == 360 ? given.around : given.around - 1);
    const WorldBox box = jointBounds(context);
    const Real3 size = (box.max - box.min) / unitOf(context);
    const double fitting = std::ceil(
        size[3 - axis - outwards] / glm::radians(std::max(std::abs(spacing), 1.0)) + size[outwards] / 2);
    const Real3 pivot = commonPivot(context.document, objectsOf(context));
    const Real3 centre =
        pivot - Real3(unitStep(outwards)) * (given.radius.value_or(fitting) * unitOf(context));
    std::vector<AffineMap> motions;
    for (int i = 1; i < given.around; ++i) {
        const AffineMap turn = AffineMap::about(centre, rotationAbout(unitStep(axis), spacing * i));
        motions.push_back(
            given.turn
                ? turn
                : AffineMap{.offset = glm::round((turn(pivot) - pivot) / unitOf(context)) * unitOf(context)});
    }
    return motions;
}

Status runArray(OperationContext& context, const ArrayParameters& given) {
    TUFF_TRY(motions,
             given.shape == ArrayShape::Grid ? gridMotions(context, given) : circleMotions(context, given));
    return addMovedCopies(context, motions, given.linked);
}

enum class MirrorPlace { High, Low, Origin };

struct MirrorCopyParameters {
    Axis axis = Axis::X;
    MirrorPlace at = MirrorPlace::High;
    double offset = 0;
    bool linked = true;
};

Status runMirrorCopy(OperationContext& context, const MirrorCopyParameters& given) {
    const Int3 normal = unitStep(static_cast<int>(given.axis));
    const WorldBox box = jointBounds(context);
    const Real3 onPlane =
        std::array{box.max, box.min, Real3(0)}[static_cast<int>(given.at)] + given.offset * unitOf(context);
    return addMovedCopies(context, {AffineMap::about(onPlane, scaleMatrix(1 - 2 * normal))}, given.linked);
}

Parameter linkedParameter() {
    return {.name = "linked",
            .help = "The copies share the original's voxels, so that drawing on one changes all"};
}

ParameterTable<ArrayParameters> arrayTable() {
    const auto inGrid = [](Parameter parameter) {
        return shownWhen(whileChosen("shape", "grid"), std::move(parameter));
    };
    const auto onCircle = [](Parameter parameter) {
        return shownWhen(whileChosen("shape", "circle"), std::move(parameter));
    };
    Parameter radius = distanceParameter(
        "radius", "From the pivot back to the circle's centre. If left out, the copies just fit");
    radius.placeholder = "Just fits";
    return ParameterTable<ArrayParameters>()
        .add(&ArrayParameters::shape,
             {.name = "shape", .help = "A line or a grid, or a circle", .choices = {"grid", "circle"}})
        .add(&ArrayParameters::count,
             inGrid({.name = "count", .help = "How many along X, Y and Z, with the original"}))
        .add(&ArrayParameters::step,
             inGrid(distanceParameter(
                 "step", "The spacing along each axis that has copies. If left out, they touch")))
        .add(&ArrayParameters::slant,
             inGrid(distanceParameter("slant",
                                      "A further shift from each copy of a line to the next, as for stairs")))
        .add(&ArrayParameters::ownAxes,
             inGrid({.name = "own_axes", .help = "Go along the layer's own axes, not the world's"}))
        .add(&ArrayParameters::around, onCircle({.name = "around",
                                                 .help = "How many on the circle, with the original",
                                                 .minimum = 2,
                                                 .maximum = mostArrayCopies,
                                                 .sliderMaximum = 36}))
        .add(&ArrayParameters::radius, onCircle(radius))
        .add(&ArrayParameters::arc, onCircle({.name = "arc",
                                              .help = "How much of the circle they fill",
                                              .minimum = -360,
                                              .maximum = 360,
                                              .unit = "°"}))
        .add(&ArrayParameters::axis, onCircle(axisParameter("The world's axis that the circle goes around")))
        .add(&ArrayParameters::turn, onCircle({.name = "turn", .help = "Turn each copy with the circle"}))
        .add(&ArrayParameters::linked, linkedParameter());
}

} // namespace

void addCopyingOperations(OperationRegistry& registry) {
    const ParameterTable<NoParameters> none;
    registry.add(defineOperation(coveringChildren({"duplicate-layer", "Duplicate layer",
                                                   "Adds an independent copy of a layer.", Target::Layer}),
                                 none, runDuplicateLayer));
    registry.add(defineOperation(
        coveringChildren({"link-layer", "Add linked copy",
                          "Adds a copy that shares a layer's voxels and has its own place.", Target::Layer}),
        none, runLinkLayer));
    registry.add(
        defineOperation(objectOperation("array", "Array", "Repeats layers in a line, a grid or a circle."),
                        arrayTable(), runArray));
    registry.add(defineOperation(
        objectOperation("mirror-copy", "Mirror copy", "Adds a mirror image of layers."),
        ParameterTable<MirrorCopyParameters>()
            .add(&MirrorCopyParameters::axis, axisParameter("The world's axis that is reversed"))
            .add(&MirrorCopyParameters::at, {.name = "at",
                                             .help = "Where the mirror stands: at their high or low end on "
                                                     "that axis, or at the world's origin",
                                             .choices = {"high", "low", "origin"}})
            .add(&MirrorCopyParameters::offset,
                 distanceParameter("offset", "How far from there the mirror stands"))
            .add(&MirrorCopyParameters::linked, linkedParameter()),
        runMirrorCopy));
}

} // namespace tuff
