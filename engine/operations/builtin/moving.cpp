#include "engine/blocks/turning.hpp"
#include "engine/document/entities.hpp"
#include "engine/document/layer_arranging.hpp"
#include "engine/document/layer_motion.hpp"
#include "engine/document/marker.hpp"
#include "engine/document/object_bounds.hpp"
#include "engine/document/palette_mapping.hpp"
#include "engine/document/pivot.hpp"
#include "engine/document/placement.hpp"
#include "engine/document/pose_baking.hpp"
#include "engine/edit/reshape.hpp"
#include "engine/generate/play/start_point.hpp"
#include "engine/operations/builtin/group_edit.hpp"
#include "engine/operations/builtin/operand.hpp"
#include "engine/parameters/forms.hpp"
#include "engine/volume/transform.hpp"
#include "engine/volume/watertight_resample.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

enum class Centre { Middle, Pivot };

/// Gives a motion in the world's axes, from the box and the pivot of what is moved in those axes.
template <class Motion>
using MotionOf = std::function<Motion(const Box& bounds, Int3 pivot)>;

bool selects(const OperationContext& context) {
    return !context.document.selection.empty();
}

bool isUnmasked(const OperationContext& context) {
    return !selects(context) && context.clip == Box::everything();
}

/// Whether the selection and the clipping leave nothing of the layer behind.
Result<bool> takesAll(OperationContext& context) {
    if (isUnmasked(context) || !context.target()) {
        return isUnmasked(context);
    }
    return Operand::of(context).map([](const Operand& operand) { return operand.rest.empty(); });
}

/// A quarter turn or a mirror about a centre, or a step, in the world's axes.
struct ExactMotion {
    AxisMap axes;
    Centre centre = Centre::Middle;
    Int3 by{0};
};

GridTransform motionInGrid(const OperationContext& context, const ExactMotion& motion, const Box& bounds) {
    const GridTransform outwards{context.toWorld()};
    const Int3 pivot = outwards.axes(context.document.find(context.layer)->pivot);
    GridTransform upright = motion.centre == Centre::Pivot ? aboutPoint(motion.axes, pivot)
                                                           : inPlace(motion.axes, outwards.box(bounds));
    upright.offset += motion.by;
    return outwards.inverse().after(upright).after(outwards);
}

/// Whether the motion must be worked out through the layer's pose. A part of a layer goes along the layer's
/// own nearest axes, and an even scale is the same along any.
bool goesThroughPose(const OperationContext& context, const MotionOf<AffineMap>& motionOf) {
    const glm::dmat3 onCube = motionOf({Int3(0), Int3(1024)}, Int3(0)).matrix;
    return isUnmasked(context) && onCube != glm::dmat3(onCube[0][0]) &&
           placementOf(context.document, context.layer).residual;
}

AffineMap motionInGrid(const OperationContext& context, const MotionOf<AffineMap>& motionOf,
                       const Box& bounds) {
    const Placement grid = placementOf(context.document, context.layer);
    const Int3 pivot = grid.axes(context.document.find(context.layer)->pivot);
    AffineMap outwards = asAffine(grid.axes);
    if (grid.residual && goesThroughPose(context, motionOf)) {
        outwards = AffineMap::about(Real3(pivot) / 2.0, grid.residual->matrix).after(outwards);
    }
    return outwards.inverse().after(motionOf(boxAroundImage(bounds, outwards), pivot)).after(outwards);
}

/// A motion of a grid's cells as one of its metres.
AffineMap motionInMetres(const AffineMap& motion, Length voxelSize) {
    return {motion.matrix, motion.offset * voxelSize.metres()};
}

/// Takes pivots and the start point along with the voxels that lay in `bounds` of the grid `frame`, and moved
/// there by `motion`.
struct PivotMover {
    Placement frame;
    Box bounds;
    AffineMap motion;

    /// `own` is the layer's grid. The layers in a group follow.
    void operator()(Layer& layer, const Placement& own, bool inGroup = false) const {
        // A mesh is exported around its pivot, so one that was never placed and lies this far off is left.
        constexpr double farthestDefault = 1 << 14;
        const Real3 point = frame.toGrid(own.toWorld(Real3(layer.pivot) / 2.0));
        const Real3 nearest = glm::clamp(point, Real3(bounds.min), Real3(bounds.max));
        if (layer.pivotPlaced() || glm::distance(point, nearest) <= farthestDefault) {
            carryPivot(layer, pivotNear(own.toGrid(frame.toWorld(motion(point)))));
        }
        const AffineMap outwards = frame.toWorldMap().inverse().after(own.toWorldMap());
        const AffineMap ownMotion = outwards.inverse().after(motion).after(outwards);
        if (const std::optional<StartPoint> start = StartPoint::of(layer)) {
            start->moved(ownMotion).storeIn(layer);
        }
        if (!layer.asGroup() && !inGroup) {
            return;
        }
        for (Shared<Layer>& child : layer.children()) {
            Layer copy = *child;
            if (isHelper(copy) && copy.children().empty()) {
                // A picture or a marker has no voxels to resample, so its pose takes the motion.
                moveInParent(copy, motionInMetres(ownMotion, own.voxelSize));
            } else {
                (*this)(copy, own.of(copy), true);
            }
            child = Shared(std::move(copy));
        }
    }
};

/// Pivots go with a whole layer, and stay when only what is selected or on show moves.
void movePivots(OperationContext& context, const Box& bounds, const AffineMap& motion) {
    if (isUnmasked(context) && !bounds.empty()) {
        context.document.changeLayer(context.layer, [&](Layer& layer) {
            const Placement grid{.voxelSize = layer.voxelSize};
            PivotMover{grid, bounds, motion}(layer, grid);
        });
    }
}

/// Moves a whole layer whose axes or scale are not the world's.
Status moveByPose(OperationContext& context, const ExactMotion& motion) {
    Document& document = context.document;
    Layer layer = *document.find(context.layer);
    const Placement grid = placementOf(document, layer.id);
    const WorldBox box = objectBounds(document, layer.id);
    const Real3 centre =
        motion.centre == Centre::Pivot || box.empty() ? grid.toWorld(Real3(layer.pivot) / 2.0) : box.centre();
    AffineMap inWorld = AffineMap::about(centre, asAffine(motion.axes).matrix);
    inWorld.offset += Real3(motion.by) * grid.voxelSize.metres();
    const AffineMap parent = parentToWorld(document, layer.id);
    if (moveInParent(layer, parent.inverse().after(inWorld).after(parent)) == Fit::Sheared) {
        return wouldShear(layer);
    }
    document.changeLayer(layer.id, [&](Layer& old) { old = layer; });
    context.extent = boundsOf(document, layer.id);
    return {};
}

void moveByGrid(OperationContext& context, const ExactMotion& exact) {
    const Box bounds = objectBox(context.document, context.layer);
    const GridTransform motion = motionInGrid(context, exact, bounds);
    context.document.changeLayer(context.layer, [&](Layer& layer) {
        if (layer.pose.atRest()) {
            layer.transform = layer.transform.after(motion);
            return;
        }
        const AffineMap toParent = layerToParent(layer);
        const AffineMap own = motionInMetres({asAffine(motion.axes).matrix, motion.offset}, layer.voxelSize);
        moveInParent(layer, toParent.after(own).after(toParent.inverse()));
    });
    context.extent = motion.box(bounds);
}

/// A group, a parent, a posed layer, a linked copy and a layer that has linked copies move as a whole, and
/// keep their voxels. So does a layer that has keys, or that keeps a sprite's base volume or Minecraft's
/// entities, which must go on fitting them.
Status moveExactly(OperationContext& context, const ExactMotion& exact) {
    const Document& document = context.document;
    TUFF_CHECK(checkEditable(document, context.layer));
    const Layer layer = *document.find(context.layer);
    const bool askew = placementOf(document, layer.id).residual.has_value();
    const bool keepsVoxels = askew || !layer.asVolume() || !layer.pose.atRest() || !layer.attached.empty() ||
                             hasLinks(document, layer.id) || keepsBase(layer) ||
                             layer.attachments.contains(minecraftAttachment) ||
                             hasKeys(document.clips, layer.id);
    TUFF_TRY(asWhole, keepsVoxels ? takesAll(context) : false);
    if (asWhole) {
        TUFF_CHECK(checkUnlocked(layer));
        if (askew) {
            return moveByPose(context, exact);
        }
        moveByGrid(context, exact);
        return {};
    }
    TUFF_TRY(operand, Operand::of(context));
    const GridTransform motion = motionInGrid(context, exact, operand.voxels.bounds());
    const Box landing = motion.box(operand.voxels.bounds());
    TUFF_CHECK(checkInRange(landing.min, landing.max));
    TUFF_TRY(moved,
             transformedWithBlocks(operand.voxels, motion, document.palette->blocks, context.progress));
    movePivots(context, operand.voxels.bounds(), {asAffine(motion.axes).matrix, motion.offset});
    return operand.putDownWhole(context, moved);
}

/// Takes a whole layer's attached children along with its voxels, by their poses if those can hold the
/// motion.
Status carryAttached(OperationContext& context, const AffineMap& motionOfCells) {
    Document& document = context.document;
    const Layer parent = *document.find(context.layer);
    const AffineMap motion = motionInMetres(motionOfCells, placementOf(document, parent.id).voxelSize);
    for (const Shared<Layer>& child : isUnmasked(context) ? parent.attached : LayerList()) {
        TUFF_CHECK(checkUnlocked(*child));
        Layer moved = *document.find(child->id);
        if (!moved.pivotPlaced()) {
            carryPivot(moved, pivotInUse(document, moved.id));
        }
        if (moveInParent(moved, motion) == Fit::Exact || isHelper(moved)) {
            document.changeLayer(moved.id, [&](Layer& old) { old = moved; });
        } else {
            TUFF_CHECK(bakePose(document, moved.id, context.progress, motion));
            context.warnings.push_back(
                fmt::format("baked the pose of \"{}\", which would otherwise be sheared", moved.name));
        }
    }
    return {};
}

/// Hidden layers and all frames of a group go along, so that they still fit the rest.
Status resampleTarget(OperationContext& context, const MotionOf<AffineMap>& motionOf) {
    const MaterialSet transparent = context.document.palette->transparentMaterials();
    const bool throughPose = goesThroughPose(context, motionOf);
    // Seen from a posed grid, a turn or a scale along the world's axes may be any map at all.
    const auto resample = [&](const Volume& volume, const AffineMap& motion, bool posed) {
        return throughPose || posed ? resampledWatertight(volume, motion, context.progress)
                                    : reshaped(volume, motion, transparent, context.progress);
    };
    if (!targetsGroup(context)) {
        TUFF_TRY(operand, Operand::of(context));
        const AffineMap motion = motionInGrid(context, motionOf, operand.voxels.bounds());
        TUFF_TRY(voxels, resample(operand.voxels, motion, false));
        movePivots(context, operand.voxels.bounds(), motion);
        TUFF_CHECK(operand.putDownWhole(context, voxels));
        return voxels.empty() ? Status() : carryAttached(context, motion);
    }
    const Box bounds = boundsOf(context.document, context.layer);
    const AffineMap motion = motionInGrid(context, motionOf, bounds);
    const Document before = context.document;
    const auto resampleParts = [&](std::vector<GroupPart>& parts) -> Status {
        for (GroupPart& part : parts) {
            TUFF_TRY(voxels, resample(part.volume, part.toGroup.inverse().after(motion).after(part.toGroup),
                                      part.posed));
            part.volume = voxels;
        }
        return {};
    };
    TUFF_CHECK(editGroup(context, resampleParts));
    if (context.document != before) {
        movePivots(context, bounds, motion);
    }
    return {};
}

Status reshape(OperationContext& context, const MotionOf<AffineMap>& motionOf) {
    return reshapeAlone(context, [&]() -> Status {
        const Document before = context.document;
        const glm::dmat3 toWorld = placementOf(before, context.layer).toWorldMap().matrix;
        const glm::dmat3 linear = motionInGrid(context, motionOf, boundsOf(before, context.layer)).matrix;
        TUFF_CHECK(resampleTarget(context, motionOf));
        if (isUnmasked(context) && context.document.layers != before.layers &&
            !boundsOf(before, context.layer).empty()) {
            resampleTracks(before, context.document, context.layer, toWorld * linear * glm::inverse(toWorld));
        }
        return {};
    });
}

struct TranslateParameters {
    Int3 by{0};
};

Status runTranslate(OperationContext& context, const TranslateParameters& given) {
    return moveExactly(context, {.by = given.by});
}

struct FlipParameters {
    Axis axis = Axis::X;
    Centre about = Centre::Middle;
};

Status runFlip(OperationContext& context, const FlipParameters& given) {
    return moveExactly(context, {{.sign = 1 - 2 * unitStep(static_cast<int>(given.axis))}, given.about});
}

struct RotateParameters {
    Axis axis = Axis::Y;
    double degrees = 90;
    Centre about = Centre::Middle;
};

Status runRotate(OperationContext& context, const RotateParameters& given) {
    const int axis = static_cast<int>(given.axis);
    if (std::fmod(given.degrees, 90) == 0) {
        return moveExactly(context, {quarterTurns(axis, static_cast<int>(given.degrees / 90)), given.about});
    }
    return reshape(context, [&](const Box& bounds, Int3 pivot) {
        const Int3 halves = given.about == Centre::Pivot ? pivot : bounds.min + bounds.max;
        return turning(axis, given.degrees, Real3(halves) / 2.0);
    });
}

struct ScaleParameters {
    std::optional<double> factor;
    std::optional<Real3> factors;
};

constexpr double usualScaleFactor = 2;

Status runScale(OperationContext& context, const ScaleParameters& given) {
    if (given.factor && given.factors) {
        return failUsage("<factor> and <factors> do not go together");
    }
    const Real3 factors = given.factors.value_or(Real3(given.factor.value_or(usualScaleFactor)));
    return reshape(context, [&](const Box& bounds, Int3) { return scaling(bounds, factors); });
}

/// Lays new voxels over the layer as it shows, and selects them.
Status layOver(OperationContext& context, Operand operand, const Volume& voxels, GridTransform toGrid,
               Int3 distance) {
    toGrid.offset += context.toWorld().inverse()(distance);
    const Box landing = toGrid.box(voxels.bounds());
    TUFF_CHECK(checkInRange(landing.min, landing.max));
    TUFF_TRY(moved,
             transformedWithBlocks(voxels, toGrid, context.document.palette->blocks, context.progress));
    operand.rest = operand.target.content.volume;
    return operand.putDown(context, moved, true);
}

Status runPaste(OperationContext& context, const TranslateParameters& given) {
    TUFF_TRY(target, context.target());
    TUFF_TRY(voxels, adoptVoxels(context.document, context.input.voxels, context.input.entries,
                                 context.input.blocks, context.warnings, context.progress));
    warnOfLostEntities(context.input.model ? entitiesIn(context.input.model->document.layers) : 0,
                       context.warnings);
    const Placement grid = context.input.inWorld ? placementOf(context.document, context.layer) : Placement();
    if (grid.residual) {
        const AffineMap inWorld =
            motionInMetres({glm::dmat3(grid.voxelSize.metres()), given.by}, grid.voxelSize);
        TUFF_TRY(own,
                 resampledWatertight(voxels, grid.toWorldMap().inverse().after(inWorld), context.progress));
        context.warnings.emplace_back("resampled the pasted voxels to the grid of a posed layer");
        return layOver(context, {target}, own, {}, Int3(0));
    }
    const GridTransform toGrid = grid.toWorldCells().inverse();
    return layOver(context, {target}, voxels, toGrid, given.by);
}

Status runDuplicate(OperationContext& context, const TranslateParameters& given) {
    TUFF_TRY(operand, Operand::of(context));
    return layOver(context, operand, operand.voxels, {}, given.by);
}

Status runClear(OperationContext& context, const NoParameters&) {
    TUFF_TRY(operand, Operand::of(context));
    if (operand.voxels.empty() && selects(context)) {
        context.notes.push_back(fmt::format("the selection holds no voxels of \"{}\"",
                                            context.document.find(context.layer)->name));
        return {};
    }
    return operand.putDown(context, {}, true);
}

Status runToNewLayer(OperationContext& context, const NoParameters&) {
    if (!selects(context)) {
        return fail("nothing is selected");
    }
    TUFF_TRY(operand, Operand::of(context));
    TUFF_CHECK(operand.putDown(context, {}, true));
    Document& document = context.document;
    const Layer old = *document.find(context.layer);
    context.layer = document.takeLayerId();
    insertAbove(document, old.id,
                inGridOf(old, {.id = context.layer,
                               .name = unusedLayerName(document, "Layer"),
                               .content = VolumeContent{operand.voxels},
                               .voxelSize = old.voxelSize,
                               .pivot = old.pivot,
                               .pivotOnOrigin = old.pivotOnOrigin}));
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
        coveringChildren(
            {"translate", "Translate", "Moves the selection, a layer or the model.", Target::Voxels, true}),
        by("How many voxels along the world's X, Y and Z"), runTranslate));
    registry.add(
        defineOperation(coveringChildren({"flip", "Flip", "Mirrors the selection, a layer or the model.",
                                          Target::Voxels, true}),
                        ParameterTable<FlipParameters>()
                            .add(&FlipParameters::axis, axisParameter("The world's axis that is reversed"))
                            .add(&FlipParameters::about, about),
                        runFlip));
    registry.add(defineOperation(
        coveringChildren(
            {"rotate", "Rotate",
             "Turns the selection, a layer or the model. Quarter turns are exact; other angles resample.",
             Target::Voxels, true}),
        ParameterTable<RotateParameters>()
            .add(&RotateParameters::axis, axisParameter("The world's axis to turn about"))
            .add(&RotateParameters::degrees, {.name = "degrees",
                                              .help = "Anticlockwise, as seen from the axis's positive end",
                                              .minimum = -36'000,
                                              .maximum = 36'000,
                                              .sliderMinimum = -180,
                                              .sliderMaximum = 180})
            .add(&RotateParameters::about, about),
        runRotate));
    registry.add(defineOperation(
        coveringChildren(
            {"scale", "Scale",
             "Resizes the selection, a layer or the model, on the same ground. Shrinking keeps thin parts.",
             Target::Voxels, true}),
        ParameterTable<ScaleParameters>()
            .add(&ScaleParameters::factor, {.name = "factor",
                                            .help = "What each side is multiplied by",
                                            .minimum = 0.001,
                                            .maximum = 1000,
                                            .sliderMinimum = 0.1,
                                            .sliderMaximum = 4,
                                            .showsWhen = unlessOn("factors"),
                                            .excludes = {"factors"},
                                            .defaultValue = usualScaleFactor})
            .add(&ScaleParameters::factors, {.name = "factors",
                                             .help = "In place of one factor, one for each of the world's "
                                                     "axes, such as 2,1,1 to stretch along X",
                                             .minimum = 0.001,
                                             .maximum = 1000,
                                             .label = "Per axis",
                                             .excludes = {"factor"},
                                             .placeholder = "Such as 2,1,1"}),
        runScale));
    registry.add(defineOperation({"paste", "Paste", "Lays another model over a layer, and selects it.",
                                  Target::Layer, false, OperationInput::Kind::Voxels},
                                 by("How far from its own place it goes"), runPaste));
    registry.add(
        defineOperation({"duplicate", "Duplicate", "Copies the selected voxels, and selects the copy."},
                        by("How far from the original the copy goes"), runDuplicate));
    registry.add(defineOperation({"clear", "Delete voxels", "Erases the selected voxels, or all of a layer."},
                                 ParameterTable<NoParameters>(), runClear));
    registry.add(
        defineOperation(usingSelection({"move-to-layer", "Move to new layer",
                                        "Moves the selected voxels to a layer of their own.", Target::Layer}),
                        ParameterTable<NoParameters>(), runToNewLayer));
}

} // namespace tuff
