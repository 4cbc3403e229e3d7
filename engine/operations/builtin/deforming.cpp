#include "engine/edit/deformers.hpp"
#include "engine/operations/builtin/reshaping.hpp"

namespace tuff {
namespace {

/// An axis across the deformer's own. The first value leaves the choice to the deformer.
enum class CrossAxis { Usual, X, Y, Z };

struct DeformerParameters {
    Axis axis = Axis::Y;
    AxisAnchor anchor = AxisAnchor::Low;
    CrossAxis across = CrossAxis::Usual;

    std::optional<int> crossAxis() const {
        return across == CrossAxis::Usual ? std::nullopt : std::optional(static_cast<int>(across) - 1);
    }
    int towards() const { return crossAxis().value_or(axis == Axis::X ? 1 : 0); }
    Status checkAcross(const char* name) const {
        return crossAxis() == static_cast<int>(axis) ? failUsage("<{}> must differ from <axis>", name)
                                                     : Status();
    }
};

/// `amount` is zero for a deformer that does nothing.
Status deformParts(OperationContext& context, const DeformerParameters& given, double amount,
                   const std::function<Warp(const DeformerFrame&)>& warpOf) {
    const MaterialSet transparent = context.document.palette->transparentMaterials();
    return reshapeParts(context, [&](std::vector<ReshapedPart>& parts, const Box& box) -> Status {
        // Less than this moves no voxel, and a bend's radius would lose its precision.
        if (std::abs(amount) < 1e-5) {
            return {};
        }
        const Warp warp = warpOf({box, static_cast<int>(given.axis), given.anchor});
        for (ReshapedPart& part : parts) {
            TUFF_TRY(voxels, warped(part.volume, warp.inGrid(part.toUpright), transparent, context.progress));
            part.volume = voxels;
        }
        return {};
    });
}

struct TwistParameters : DeformerParameters {
    double degrees = 90;
};

Status runTwist(OperationContext& context, const TwistParameters& given) {
    return deformParts(context, given, given.degrees,
                       [&](const DeformerFrame& frame) { return twistWarp(frame, given.degrees); });
}

struct BendParameters : DeformerParameters {
    double degrees = 45;
};

Status runBend(OperationContext& context, const BendParameters& given) {
    TUFF_CHECK(given.checkAcross("towards"));
    return deformParts(context, given, given.degrees, [&](const DeformerFrame& frame) {
        return bendWarp(frame, given.towards(), given.degrees);
    });
}

struct TaperParameters : DeformerParameters {
    double factor = 0.5;
};

Status runTaper(OperationContext& context, const TaperParameters& given) {
    TUFF_CHECK(given.checkAcross("narrows"));
    return deformParts(context, given, given.factor - 1, [&](const DeformerFrame& frame) {
        return taperWarp(frame, given.crossAxis(), given.factor);
    });
}

struct ShearParameters : DeformerParameters {
    double degrees = 20;
};

Status runShear(OperationContext& context, const ShearParameters& given) {
    TUFF_CHECK(given.checkAcross("towards"));
    return deformParts(context, given, given.degrees, [&](const DeformerFrame& frame) {
        return shearWarp(frame, given.towards(), given.degrees);
    });
}

Parameter deformerAngle(const char* help, double most, double slider) {
    return {.name = "degrees",
            .help = help,
            .minimum = -most,
            .maximum = most,
            .sliderMinimum = -slider,
            .sliderMaximum = slider};
}

} // namespace

void addDeformingOperations(OperationRegistry& registry) {
    const Parameter towards{.name = "towards",
                            .help = "The world's axis that it leans along; auto is X, or Y if the axis is X",
                            .choices = {"auto", "x", "y", "z"}};
    registry.add(defineOperation(
        {"twist", "Twist", "Wrings the selection, a layer or the model about a line through its middle.",
         Target::Voxels, true},
        ParameterTable<TwistParameters>()
            .add(&TwistParameters::degrees,
                 deformerAngle("How far the high end turns against the low end, anticlockwise", 3600, 360))
            .add(&TwistParameters::axis, axisParameter("The world's axis to twist about"))
            .add(&TwistParameters::anchor, anchorParameter()),
        runTwist));
    registry.add(defineOperation(
        {"bend", "Bend", "Bends the selection, a layer or the model into an arc.", Target::Voxels, true},
        ParameterTable<BendParameters>()
            .add(&BendParameters::degrees,
                 deformerAngle("The angle between its ends: 180 makes an arch, and 360 a ring", 360, 180))
            .add(&BendParameters::axis, axisParameter("The world's axis that becomes the arc"))
            .add(&BendParameters::across, towards)
            .add(&BendParameters::anchor, anchorParameter()),
        runBend));
    registry.add(defineOperation(
        {"taper", "Taper", "Makes the selection, a layer or the model narrower or wider towards one end.",
         Target::Voxels, true},
        ParameterTable<TaperParameters>()
            .add(&TaperParameters::factor,
                 {.name = "factor",
                  .help = "What the free end's width is multiplied by; 0 makes a point",
                  .minimum = 0,
                  .maximum = 16,
                  .sliderMaximum = 2})
            .add(&TaperParameters::axis, axisParameter("The world's axis along which the width changes"))
            .add(&TaperParameters::across,
                 {.name = "narrows",
                  .help = "Both of the other axes, as for a spire, or only one, as for a roof",
                  .choices = {"both", "x", "y", "z"}})
            .add(&TaperParameters::anchor, anchorParameter()),
        runTaper));
    registry.add(defineOperation(
        {"shear", "Shear", "Slants the selection, a layer or the model, by sliding its slices sideways.",
         Target::Voxels, true},
        ParameterTable<ShearParameters>()
            .add(&ShearParameters::degrees, deformerAngle("How far it leans", 85, 60))
            .add(&ShearParameters::axis, axisParameter("The world's axis that leans"))
            .add(&ShearParameters::across, towards)
            .add(&ShearParameters::anchor, anchorParameter()),
        runShear));
}

} // namespace tuff
