#include "engine/document/layer_arranging.hpp"
#include "engine/document/palette_mapping.hpp"
#include "engine/document/placement.hpp"
#include "engine/edit/reshape.hpp"
#include "engine/operations/builtin/group_edit.hpp"
#include "engine/operations/builtin/subject.hpp"
#include "engine/volume/transform.hpp"

namespace tuff {
namespace {

enum class Centre { Middle, Pivot };

using MotionOf = std::function<GridTransform(const Box& bounds, Int3 pivot)>;

bool selects(const OperationContext& context) {
    return !context.document.selection.empty();
}

/// A group, a linked copy and a layer that has linked copies move as a whole, by their transforms. So does a
/// layer that keeps a base volume, such as a sprite's, which must go on fitting its voxels.
Status moveExactly(OperationContext& context, const MotionOf& motionOf) {
    Document& document = context.document;
    TUFF_CHECK(checkEditable(document, context.layer));
    const Layer layer = *document.find(context.layer);
    const bool whole = !selects(context) && context.clip == Box::everything();
    bool byTransform = whole && (!layer.asVolume() || hasLinks(document, layer.id));
    if (layer.asVolume() && keepsBase(layer) && context.clip == Box::everything()) {
        TUFF_TRY(unselected, outside(layer.asVolume()->volume, document.selection, context.progress));
        byTransform = whole || (unselected.empty() && document.covered.voxels.empty());
    }
    if (byTransform) {
        TUFF_CHECK(checkUnlocked(layer));
        const Box bounds = boundsOf(document, layer.id);
        const GridTransform motion = motionOf(bounds, layer.pivot);
        document.changeLayer(layer.id,
                             [&](Layer& moved) { moved.transform = moved.transform.after(motion); });
        context.extent = motion.box(bounds);
        return {};
    }
    TUFF_TRY(subject, Subject::of(context));
    const GridTransform motion = motionOf(subject.voxels.bounds(), layer.pivot);
    const Box landing = motion.box(subject.voxels.bounds());
    TUFF_CHECK(checkInRange(landing.min, landing.max));
    TUFF_TRY(moved, transformed(subject.voxels, motion, context.progress));
    // A pivot that was set belongs to the model, and goes with it.
    if (whole && layer.pivot != Int3(0)) {
        document.changeLayer(layer.id,
                             [&](Layer& own) { own.pivot = motion.axes(own.pivot) + 2 * motion.offset; });
    }
    return subject.putDown(context, moved, selects(context));
}

Status turnExactly(OperationContext& context, const AxisMap& axes, Centre centre) {
    return moveExactly(context, [&](const Box& bounds, Int3 pivot) {
        return centre == Centre::Pivot ? aboutPoint(axes, pivot) : inPlace(axes, bounds);
    });
}

/// Hidden layers and all frames of a group go along, so that they still fit the rest.
Status reshape(OperationContext& context, const std::function<AffineMap(const Box& bounds)>& motionOf) {
    if (const Layer* layer = context.document.find(context.layer);
        layer && keepsBase(*layer) && !selects(context)) {
        context.warnings.emplace_back(
            "the result counts as drawn by hand, so changes to its source will not show in it");
    }
    if (!targetsGroup(context)) {
        TUFF_TRY(subject, Subject::of(context));
        TUFF_TRY(voxels, reshaped(subject.voxels, motionOf(subject.voxels.bounds()), context.progress));
        return subject.putDown(context, voxels, selects(context));
    }
    const AffineMap motion = motionOf(boundsOf(context.document, context.layer));
    return editGroup(context, [&](std::vector<GroupPart>& parts) -> Status {
        for (GroupPart& part : parts) {
            TUFF_TRY(voxels, reshaped(part.volume, part.toGroup.inverse().after(motion).after(part.toGroup),
                                      context.progress));
            part.volume = voxels;
        }
        return {};
    });
}

struct TranslateParameters {
    Int3 by{0};
};

Status runTranslate(OperationContext& context, const TranslateParameters& given) {
    return moveExactly(context, [&](const Box&, Int3) { return GridTransform{.offset = given.by}; });
}

struct FlipParameters {
    Axis axis = Axis::X;
    Centre about = Centre::Middle;
};

Status runFlip(OperationContext& context, const FlipParameters& given) {
    return turnExactly(context, {.sign = 1 - 2 * unitStep(static_cast<int>(given.axis))}, given.about);
}

struct RotateParameters {
    Axis axis = Axis::Y;
    double degrees = 90;
    Centre about = Centre::Middle;
};

Status runRotate(OperationContext& context, const RotateParameters& given) {
    const int axis = static_cast<int>(given.axis);
    if (std::fmod(given.degrees, 90) == 0) {
        return turnExactly(context, quarterTurns(axis, static_cast<int>(given.degrees / 90)), given.about);
    }
    return reshape(context, [&](const Box& bounds) {
        const Int3 halves = given.about == Centre::Pivot ? context.document.find(context.layer)->pivot
                                                         : bounds.min + bounds.max;
        return turning(axis, given.degrees, Real3(halves) / 2.0);
    });
}

struct ScaleParameters {
    double factor = 2;
};

Status runScale(OperationContext& context, const ScaleParameters& given) {
    return reshape(context, [&](const Box& bounds) { return scaling(bounds, given.factor); });
}

/// Lays new voxels over the layer as it shows, and selects them.
Status layOver(OperationContext& context, Subject subject, const Volume& voxels, Int3 offset) {
    TUFF_CHECK(checkInRange(voxels.bounds().min + offset, voxels.bounds().max + offset));
    TUFF_TRY(moved, transformed(voxels, {.offset = offset}, context.progress));
    subject.rest = subject.target.content.volume;
    return subject.putDown(context, moved, true);
}

Status runPaste(OperationContext& context, const TranslateParameters& given) {
    TUFF_TRY(target, context.target());
    TUFF_TRY(voxels, adoptVoxels(context.document, context.supply.voxels, context.supply.entries,
                                 context.warnings, context.progress));
    return layOver(context, {target}, voxels, given.by);
}

Status runDuplicate(OperationContext& context, const TranslateParameters& given) {
    TUFF_TRY(subject, Subject::of(context));
    return layOver(context, subject, subject.voxels, given.by);
}

Status runClear(OperationContext& context, const NoParameters&) {
    TUFF_TRY(subject, Subject::of(context));
    return subject.putDown(context, {}, true);
}

Status runToNewLayer(OperationContext& context, const NoParameters&) {
    if (!selects(context)) {
        return fail("nothing is selected");
    }
    TUFF_TRY(subject, Subject::of(context));
    TUFF_CHECK(subject.putDown(context, {}, true));
    Document& document = context.document;
    const Layer old = *document.find(context.layer);
    context.layer = document.takeLayerId();
    insertAbove(document, old.id,
                {.id = context.layer,
                 .name = unusedLayerName(document, "Layer"),
                 .content = VolumeContent{subject.voxels},
                 .voxelSize = old.voxelSize,
                 .transform = old.transform});
    return {};
}

} // namespace

void addMovingOperations(OperationRegistry& registry) {
    const Parameter about{.name = "about",
                          .help = "The middle of what is turned, or the layer's pivot",
                          .choices = {"middle", "pivot"}};
    const auto by = [](const char* help) {
        return ParameterTable<TranslateParameters>().add(&TranslateParameters::by,
                                                         {.name = "by", .help = help});
    };
    registry.add(defineOperation(
        {"translate", "Translate", "Moves the selection, a layer or the model.", Target::Voxels, true},
        by("How many voxels along X, Y and Z"), runTranslate));
    registry.add(defineOperation(
        {"flip", "Flip", "Mirrors the selection, a layer or the model.", Target::Voxels, true},
        ParameterTable<FlipParameters>()
            .add(&FlipParameters::axis, axisParameter("The axis that is reversed"))
            .add(&FlipParameters::about, about),
        runFlip));
    registry.add(defineOperation(
        {"rotate", "Rotate",
         "Turns the selection, a layer or the model. Quarter turns are exact; other angles resample.",
         Target::Voxels, true},
        ParameterTable<RotateParameters>()
            .add(&RotateParameters::axis, axisParameter("The axis to turn about"))
            .add(&RotateParameters::degrees, {.name = "degrees",
                                              .help = "Anticlockwise, as seen from the axis's positive end",
                                              .minimum = -36'000,
                                              .maximum = 36'000,
                                              .sliderMinimum = -180,
                                              .sliderMaximum = 180})
            .add(&RotateParameters::about, about),
        runRotate));
    registry.add(defineOperation(
        {"scale", "Scale",
         "Resizes the selection, a layer or the model, on the same ground. Shrinking keeps thin parts.",
         Target::Voxels, true},
        ParameterTable<ScaleParameters>().add(&ScaleParameters::factor,
                                              {.name = "factor",
                                               .help = "What each side is multiplied by",
                                               .minimum = 0.001,
                                               .maximum = 1000,
                                               .sliderMinimum = 0.1,
                                               .sliderMaximum = 4}),
        runScale));
    registry.add(defineOperation({"paste", "Paste", "Lays another model over a layer, and selects it.",
                                  Target::Layer, false, Supply::Kind::Voxels},
                                 by("How far from its own place it goes"), runPaste));
    registry.add(
        defineOperation({"duplicate", "Duplicate", "Copies the selected voxels, and selects the copy."},
                        by("How far from the original the copy goes"), runDuplicate));
    registry.add(defineOperation({"clear", "Delete voxels", "Erases the selected voxels, or all of a layer."},
                                 ParameterTable<NoParameters>(), runClear));
    registry.add(defineOperation({"move-to-layer", "Move to new layer",
                                  "Moves the selected voxels to a layer of their own.", Target::Layer},
                                 ParameterTable<NoParameters>(), runToNewLayer));
}

} // namespace tuff
