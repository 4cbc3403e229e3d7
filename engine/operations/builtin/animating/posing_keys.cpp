#include "engine/animation/auto_key.hpp"
#include "engine/animation/evaluation.hpp"
#include "engine/animation/inverse_kinematics.hpp"
#include "engine/animation/key_curve.hpp"
#include "engine/animation/keying.hpp"
#include "engine/animation/pose_copying.hpp"
#include "engine/animation/skeleton.hpp"
#include "engine/core/text.hpp"
#include "engine/document/linked_copies.hpp"
#include "engine/operations/builtin/animating/clip_parameters.hpp"
#include "engine/operations/builtin/arranging/objects.hpp"

#include <algorithm>
#include <utility>

namespace tuff {
namespace {

struct SetKeyParameters : InClip {
    double time = 0;
    std::optional<Real3> position;
    std::optional<Real3> rotation;
    std::optional<Real3> scale;
    std::optional<bool> visible;
    std::optional<int> frame;
    std::optional<double> pin;
    std::optional<Real3> target;
    std::optional<Interpolation> curve;
    std::optional<Real3> slopeIn;
    std::optional<Real3> slopeOut;
};

std::map<Channel, Real3> channelValuesIn(const SetKeyParameters& given) {
    const auto scalar = [](auto number, double less = 0) {
        return number ? std::optional(Real3(*number - less, 0, 0)) : std::nullopt;
    };
    const std::array all{given.position,         given.rotation,    given.scale, scalar(given.visible),
                         scalar(given.frame, 1), scalar(given.pin), given.target};
    std::map<Channel, Real3> values;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (const std::optional<Real3>& value = all[i]) {
            values.emplace(static_cast<Channel>(i), *value);
        }
    }
    return values;
}

Result<Limb> limbToPin(const Document& document, LayerId end) {
    if (const std::optional<Limb> limb = limbEndingIn(document, end)) {
        return *limb;
    }
    return fail("\"{}\" needs a parent and a grandparent to be pinned, as a foot has a shin and a thigh",
                document.find(end)->name);
}

Status checkKeyable(const Document& document, const Layer& layer, const SetKeyParameters& given) {
    TUFF_CHECK(layer.locked ? fail("\"{}\" is locked; unlock it first", layer.name) : Status());
    if (const Layer& owner = *ownerOf(document, layer); given.frame) {
        if (!owner.isFlipbook()) {
            return fail("\"{}\" is not a flipbook, so it has no <frame>", layer.name);
        }
        if (*given.frame > std::ssize(owner.children())) {
            return fail("\"{}\" has only {}", layer.name, countOf(owner.children().size(), "frame"));
        }
    }
    if (given.pin || given.target) {
        TUFF_CHECK(limbToPin(document, layer.id));
    }
    return {};
}

/// Keys all that holds a layer's pose.
void keyWholePose(Clip& clip, const Layer& layer, const SetKeyParameters& given) {
    const bool pinned = keyedValue(clip, layer, Channel::Pin, given.time).x > 0;
    std::vector channels{pinned ? Channel::Target : Channel::Position, Channel::Rotation};
    if (clip.find(layer.id, Channel::Scale)) {
        channels.push_back(Channel::Scale);
    }
    for (const Channel channel : channels) {
        setKey(clip, layer.id, channel, given.time, keyedValue(clip, layer, channel, given.time), given.curve,
               Interpolation::Bezier);
    }
}

Status runSetKey(OperationContext& context, Clip& clip, const SetKeyParameters& given) {
    Document& document = context.document;
    const Layer layer = *document.find(context.layer);
    TUFF_CHECK(checkKeyable(document, layer, given));
    const std::map<Channel, Real3> values = channelValuesIn(given);
    lengthenTo(context, clip, given.time);
    if (values.empty()) {
        settlePivots(document, {layer.id});
        keyWholePose(clip, layer, given);
    }
    for (const auto& [channel, value] : values) {
        // Linked copies show the frame of their source.
        const LayerId id = channel == Channel::Frame ? ownerOf(document, layer)->id : layer.id;
        setKey(clip, id, channel, given.time, value, given.curve);
        if ((given.slopeIn || given.slopeOut) && !isDiscrete(channel)) {
            KeyCurve& curve = clip.tracks[id].curves[channel];
            const auto index = static_cast<std::size_t>(keyAt(curve, given.time) - curve.data());
            const Slopes old = slopesOf(curve, index);
            const Real3 used = isScalar(channel) ? Real3(1, 0, 0) : Real3(1);
            curve[index].slopes = {given.slopeIn.value_or(old.in) * used,
                                   given.slopeOut.value_or(old.out) * used};
        }
    }
    if ((given.rotation || given.scale) && !layer.pivotPlaced()) {
        // These keys turn about the origin, as a pose does, so the editor must not move the pivot later.
        document.changeLayer(layer.id, [](Layer& keyed) { keyed.pivotOnOrigin = true; });
    }
    return {};
}

struct PinParameters : InClip {
    double time = 0;
    bool release = false;
    std::optional<Real3> bend;
};

/// The way that a limb is bent, or else backwards for an arm and forwards for a leg.
Real3 naturalBendOf(const Document& posed, const Limb& limb) {
    const Layer& end = *posed.find(limb.end);
    const std::string name = asciiLower(boneOf(end) + end.name + posed.find(limb.lower)->name);
    const auto says = [&](const char* word) { return name.find(word) != std::string::npos; };
    const std::optional<CharacterRig> rig = rigAround(posed, limb.end);
    const Real3 front = layerToWorld(posed, rig ? rig->root : LayerId::None).matrix[2];
    return bendOf(posed, limb)
        .value_or(glm::inverse(ownAxesOf(posed, limb.upper)) * glm::normalize(front) *
                  (says("hand") || says("arm") || says("hind") ? -1.0 : 1.0));
}

/// The limb goes on from where inverse kinematics has put it.
void releaseLimb(Clip& clip, const Document& document, const Document& posed, const Limb& limb, double time) {
    // The end's rotation is in other axes while it is pinned, so its curve must jump.
    if (time > 0) {
        const double before = std::max(time - 1.0 / clip.frameRate, 0.0);
        keyAsItIs(clip, *document.find(limb.end), Channel::Rotation, before);
        setInterpolation(clip, {{limb.end, Channel::Rotation, before}}, Interpolation::Step);
    }
    for (const LayerId id : {limb.upper, limb.lower, limb.end}) {
        setKey(clip, id, Channel::Rotation, time, tidied(posed.find(id)->pose.rotation),
               Interpolation::Bezier);
    }
    setKey(clip, limb.end, Channel::Pin, time, Real3(0));
}

Status runPin(OperationContext& context, Clip& clip, const PinParameters& given) {
    Document& document = context.document;
    TUFF_TRY(limb, limbToPin(document, context.layer));
    for (const LayerId id : {limb.upper, limb.lower, limb.end}) {
        if (const Layer& layer = *document.find(id); !layer.pivotPlaced()) {
            return fail("\"{}\" has no pivot yet; put it on its joint first", layer.name);
        }
    }
    lengthenTo(context, clip, given.time);
    const Document posed = documentAt(document, clip, given.time);
    if (given.release) {
        context.label = "Release pin";
        releaseLimb(clip, document, posed, limb, given.time);
        return {};
    }
    const Layer& end = *document.find(limb.end);
    const Real3 bend =
        clip.find(end.id, Channel::Pin) ? clip.tracks[end.id].bend : naturalBendOf(posed, limb);
    const Pose held = pinnedPoseOf(posed, document, end.id);
    setAutomaticKey(clip, end, Channel::Pin, given.time, {1, 0, 0});
    setKey(clip, end.id, Channel::Target, given.time, held.position, {}, Interpolation::Bezier);
    if (held.rotation != keyedValue(clip, end, Channel::Rotation, given.time)) {
        setAutomaticKey(clip, end, Channel::Rotation, given.time, held.rotation);
    }
    clip.tracks[end.id].bend = given.bend.value_or(tidied(bend));
    return {};
}

Status runBakePins(OperationContext& context, Clip& clip, const InClip&) {
    std::set<LayerId> ends(context.layers.begin(), context.layers.end());
    for (const auto& [id, track] : clip.tracks) {
        if (!context.layerNamed) {
            ends.insert(id);
        }
    }
    clip = withPinsBaked(context.document, clip, ends);
    return {};
}

struct CopyPoseParameters : InClip {
    double time = 0;
    double from = 0;
    std::optional<std::string> fromClip;
    bool mirror = false;
};

Status runCopyPose(OperationContext& context, Clip& clip, const CopyPoseParameters& given) {
    TUFF_TRY(source, clipNamed(context.document, given.fromClip.value_or(clip.name)));
    lengthenTo(context, clip, given.time);
    pastePose(context.document,
              {*source, timeInClip(*source, given.from),
               context.layerNamed ? context.layers : std::vector<LayerId>(), given.mirror},
              clip, given.time);
    return {};
}

} // namespace

void addPosingKeyOperations(OperationRegistry& registry) {
    const Parameter time = timeParameter("time", "Where in the clip", true);
    registry.add(defineOperation(
        {"set-key", "Set key",
         "Gives a layer a pose at a time of a clip. With no value, it keys the pose that the layer has then.",
         Target::Layer},
        ParameterTable<SetKeyParameters>()
            .add(&InClip::clip, clipParameter())
            .add(&SetKeyParameters::time, time)
            .add(&SetKeyParameters::position,
                 distanceParameter("position", "How far it lies from where it was drawn"))
            .add(&SetKeyParameters::rotation,
                 angleParameter("rotation", "About its pivot: first about Z, then X, then Y"))
            .add(&SetKeyParameters::scale, scaleParameter("About its pivot, before it is turned"))
            .add(&SetKeyParameters::visible, {.name = "visible", .help = "Whether it shows from then on"})
            .add(&SetKeyParameters::frame,
                 {.name = "frame",
                  .help = "The frame that a flipbook shows from then on; the first is 1",
                  .minimum = 1,
                  .maximum = mostLayers})
            .add(&SetKeyParameters::pin, shareParameter("pin", "How firmly its limb holds it at its target"))
            .add(&SetKeyParameters::target,
                 distanceParameter("target", "Where it is held while it is pinned, from its place at rest"))
            .add(
                &SetKeyParameters::curve,
                {.name = "curve",
                 .help = "How it goes on to the next key. If left out, as its neighbour does, or else linear",
                 .choices = choicesOf(interpolationNames)})
            .add(&SetKeyParameters::slopeIn,
                 {.name = "slope_in",
                  .help = "How much a Bézier curve changes in a second, just before the key"})
            .add(&SetKeyParameters::slopeOut, {.name = "slope_out", .help = "The same, just after the key"}),
        changingClip(runSetKey)));
    registry.add(defineOperation(
        {"pin", "Pin",
         "Holds a foot or a hand where it is, from a time of a clip on. Its parent and its grandparent bend "
         "to reach it.",
         Target::Layer},
        ParameterTable<PinParameters>()
            .add(&InClip::clip, clipParameter())
            .add(&PinParameters::time, timeParameter("time", "From when on"))
            .add(&PinParameters::release,
                 {.name = "release", .help = "Let it go, and key the limb as it is then"})
            .add(&PinParameters::bend,
                 {.name = "bend", .help = "Which way the knee or the elbow points, such as 0,0,1"}),
        changingClip(runPin)));
    registry.add(defineOperation(
        takingLayersTogether(
            {"bake-pins", "Bake pins",
             "Replaces the pins of some layers, or of all, by rotation keys that move the same.",
             Target::Document}),
        ParameterTable<InClip>().add(&InClip::clip, clipParameter()), changingClip(runBakePins)));
    registry.add(defineOperation(
        takingLayersTogether({"copy-pose", "Copy pose",
                              "Keys the pose that some layers, or all, have at one time at another.",
                              Target::Document}),
        ParameterTable<CopyPoseParameters>()
            .add(&InClip::clip, clipParameter())
            .add(&CopyPoseParameters::from, timeParameter("from_time", "When they have the pose"))
            .add(&CopyPoseParameters::fromClip,
                 {.name = "from_clip", .help = "The clip that has it, if that is another"})
            .add(&CopyPoseParameters::time, time)
            .add(&CopyPoseParameters::mirror, {.name = "mirror", .help = "Exchange left and right"}),
        changingClip(runCopyPose)));
}

} // namespace tuff
