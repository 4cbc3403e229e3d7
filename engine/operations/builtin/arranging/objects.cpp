#include "engine/operations/builtin/arranging/objects.hpp"

#include "engine/core/text.hpp"
#include "engine/document/object_bounds.hpp"
#include "engine/document/pivot.hpp"

#include <glm/geometric.hpp>

#include <array>
#include <utility>

namespace tuff {
namespace {

struct PoseParameters {
    std::optional<Real3> position;
    std::optional<Real3> rotation;
    std::optional<Real3> scale;
    std::optional<Real3> at;
};

Status runPose(OperationContext& context, const PoseParameters& given) {
    if (given.at && given.position) {
        return failUsage("give <position> or <at>, not both");
    }
    if (!given.at && !given.position && !given.rotation && !given.scale) {
        return failUsage("give <position>, <rotation>, <scale> or <at>");
    }
    TUFF_CHECK(checkMovable(context.document, context.layer));
    const Int3 pivot = pivotInUse(context.document, context.layer);
    context.document.changeLayer(context.layer, [&](Layer& layer) {
        if (given.at && pivot != layer.pivot) {
            movePivot(layer, pivot);
        }
        const Pose old = layer.pose;
        layer.pose = {given.at ? *given.at - pivotAtRest(layer) : given.position.value_or(old.position),
                      given.rotation.value_or(old.rotation), given.scale.value_or(old.scale)};
    });
    return {};
}

enum class FlipAxis { None, X, Y, Z };

struct TransformParameters {
    Real3 move{0};
    Real3 turn{0};
    Real3 scale{1};
    FlipAxis flip = FlipAxis::None;
    std::optional<Real3> about;
    bool copy = false;
};

const char* transformLabel(const TransformParameters& given) {
    if (given.copy) {
        return "Add linked copy";
    }
    if (given.flip != FlipAxis::None) {
        return "Flip";
    }
    if (given.scale != Real3(1)) {
        return "Scale";
    }
    return given.turn == Real3(0) ? "Move" : "Turn";
}

Status runTransform(OperationContext& context, const TransformParameters& given) {
    Document& document = context.document;
    std::vector<LayerId> objects = objectsOf(context);
    const double unit = unitOf(context);

    // The letters of a scale are the first layer's own axes, along which alone its pose can stretch it.
    const glm::dmat3 own = ownAxesOf(document, objects.front());
    const bool even = given.scale == Real3(given.scale.x);
    const glm::dmat3 stretch =
        even ? scaleMatrix(given.scale) : own * scaleMatrix(given.scale) * glm::inverse(own);
    const glm::dmat3 mirror = scaleMatrix(
        given.flip == FlipAxis::None ? Int3(1) : 1 - 2 * unitStep(static_cast<int>(given.flip) - 1));
    const glm::dmat3 linear = rotationOf(given.turn) * mirror * stretch;
    AffineMap motion;
    if (linear != glm::dmat3(1)) {
        motion = AffineMap::about(given.about ? *given.about * unit : commonPivot(document, objects), linear);
    }
    motion.offset += given.move * unit;

    if (given.copy) {
        CopyNames names(document);
        for (LayerId& id : objects) {
            Layer copy = linkedCopyOf(document, *document.find(id));
            names.rename(copy);
            copy.locked = false;
            const LayerId original = std::exchange(id, copy.id);
            context.copies.push_back({original, copy.id});
            insertAbove(document, original, std::move(copy));
        }
        context.layers = objects;
        context.layer = objects.front();
    }
    for (const LayerId id : objects) {
        TUFF_CHECK(moveInWorld(context, id, motion));
    }
    context.label = transformLabel(given);
    return {};
}

/// The corners are named by height, side and depth.
const std::vector<std::string> pivotPlaces{"bottom",
                                           "middle",
                                           "origin",
                                           "top",
                                           "left",
                                           "right",
                                           "front",
                                           "back",
                                           "bottom-left-front",
                                           "bottom-right-front",
                                           "bottom-left-back",
                                           "bottom-right-back",
                                           "top-left-front",
                                           "top-right-front",
                                           "top-left-back",
                                           "top-right-back"};

enum class PivotPlace { Bottom, Middle, Origin };

struct PivotParameters {
    /// Any of `pivotPlaces`.
    PivotPlace at = PivotPlace::Bottom;
    Real3 offset{0};
    Int3 shift{0};
    std::optional<Real3> point;
};

/// A named place on a box, in half voxels.
Int3 placeOnBox(const Box& box, std::string_view name) {
    constexpr std::array<std::array<std::string_view, 2>, 3> sides{
        {{"left", "right"}, {"bottom", "top"}, {"back", "front"}}};
    Int3 halves = box.min + box.max;
    for (const std::string_view word : splitText(name, "-")) {
        for (int axis = 0; axis < 3; ++axis) {
            halves[axis] += box.size()[axis] * (int{word == sides[axis][1]} - int{word == sides[axis][0]});
        }
    }
    return halves;
}

Status runSetPivot(OperationContext& context, const PivotParameters& given) {
    const Selection& selection = context.document.selection;
    const Box box =
        selection.empty() ? objectBox(context.document, context.layer) : selection.cells().bounds();
    const AxisMap toWorld = context.toWorld();
    const Int3 place = given.at == PivotPlace::Origin ? Int3(0)
                                                      : placeOnBox(GridTransform{toWorld}.box(box),
                                                                   pivotPlaces[static_cast<int>(given.at)]);
    const Real3 start = given.point ? *given.point : Real3(toWorld.inverse()(place)) / 2.0;
    const Int3 pivot = pivotNear(start + toWorld.inverse()(given.offset + Real3(given.shift) / 2.0));
    context.document.changeLayer(context.layer, [&](Layer& layer) { movePivot(layer, pivot); });
    return {};
}

Parameter outsideForms(Parameter parameter) {
    parameter.inForms = false;
    return parameter;
}

} // namespace

void noteFit(OperationContext& context, Fit fit) {
    if (fit == Fit::Sheared) {
        addNewLines(context.warnings, {"a pose cannot slant a layer, so the nearest one was taken"});
    }
}

Status moveInWorld(OperationContext& context, LayerId id, const AffineMap& motion) {
    TUFF_TRY(fit, moveObject(context.document, id, motion));
    noteFit(context, fit);
    return context.progress.status();
}

void addObjectOperations(OperationRegistry& registry) {
    registry.add(defineOperation(
        keyedAs(Keying::TypedPoses,
                {"pose", "Pose",
                 "Sets a layer's position, rotation and scale within its parent. No voxel changes.",
                 Target::Layer}),
        ParameterTable<PoseParameters>()
            .add(&PoseParameters::position,
                 distanceParameter("position", "How far it lies from where it was drawn"))
            .add(
                &PoseParameters::rotation,
                angleParameter(
                    "rotation",
                    "About its pivot, which until it is placed is its origin: first about Z, then X, then Y"))
            .add(&PoseParameters::scale, scaleParameter("About its pivot, before it is turned"))
            .add(&PoseParameters::at,
                 distanceParameter("at", "In place of a position, where its pivot goes. One that was never "
                                         "placed is put under its middle")),
        runPose));
    registry.add(defineOperation(
        movingOperation(
            "transform", "Transform",
            "Moves, turns, scales or flips layers together from where they are. No voxel changes."),
        ParameterTable<TransformParameters>()
            .add(&TransformParameters::move, distanceParameter("move", "Along the world's X, Y and Z"))
            .add(&TransformParameters::turn, angleParameter("turn", "About the world's Z, then X, then Y"))
            .add(&TransformParameters::scale, scaleParameter("Along the first layer's own X, Y and Z"))
            .add(&TransformParameters::flip, {.name = "flip",
                                              .help = "The world's axis that is reversed",
                                              .choices = {"none", "x", "y", "z"}})
            .add(&TransformParameters::about,
                 outsideForms(distanceParameter(
                     "about", "The point of the world that stays; the middle of the pivots if left out")))
            .add(&TransformParameters::copy,
                 {.name = "copy", .help = "Leave the layers, and do this to linked copies"}),
        runTransform));
    registry.add(defineOperation(
        usingSelection(
            {"set-pivot", "Set pivot",
             "Sets the point that a layer turns about, from the selection or else its voxels. Nothing moves.",
             Target::Layer}),
        ParameterTable<PivotParameters>()
            .add(&PivotParameters::at,
                 {.name = "at",
                  .help = "The middle of a side, the very middle, a corner, or the layer's origin",
                  .choices = pivotPlaces})
            .add(&PivotParameters::offset,
                 distanceParameter("offset", "How far from there, to the nearest half voxel"))
            .add(&PivotParameters::shift,
                 {.name = "shift", .help = "A further distance, in half voxels", .inForms = false})
            .add(&PivotParameters::point,
                 outsideForms(
                     distanceParameter("point", "A point of the layer's grid, in place of a named one"))),
        runSetPivot));
}

} // namespace tuff
