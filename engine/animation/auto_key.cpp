#include "engine/animation/auto_key.hpp"

#include "engine/animation/evaluation.hpp"
#include "engine/animation/inverse_kinematics.hpp"
#include "engine/animation/keying.hpp"
#include "engine/document/flipbook.hpp"
#include "engine/document/posing.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace tuff {
namespace {

bool sameJoints(const LayerList& a, const LayerList& b) {
    return std::ranges::equal(a, b, [](const Shared<Layer>& one, const Shared<Layer>& other) {
        return one->id == other->id && one->transform == other->transform && one->pivot == other->pivot &&
               one->voxelSize == other->voxelSize && sameJoints(one->children(), other->children());
    });
}

void restoreRest(LayerList& layers, const std::map<LayerId, const Layer*>& rest) {
    for (Shared<Layer>& layer : layers) {
        Layer copy = *layer;
        if (const auto old = rest.find(copy.id); old != rest.end()) {
            copy.pose = old->second->pose;
            copy.visible = old->second->visible;
            if (auto* group = std::get_if<GroupContent>(&copy.content)) {
                group->currentFrame = static_cast<int>(restValueOf(*old->second, Channel::Frame).x);
                keepFrameInRange(*group);
            }
        }
        restoreRest(copy.children(), rest);
        layer = Shared(std::move(copy));
    }
}

/// One layer at rest, as the clip showed it, and as the edit left it.
struct ShownChange {
    const Layer& rest;
    const Layer& posed;
    const Layer& edited;

    bool touches(Channel channel) const {
        return glm::distance(restValueOf(posed, channel), restValueOf(edited, channel)) > 1e-7;
    }
};

} // namespace

void settlePivots(Document& document, const std::vector<LayerId>& layers) {
    for (const LayerId id : layers) {
        if (const Layer* layer = document.find(id); layer && !layer->pivotPlaced()) {
            const Int3 pivot = pivotInUse(document, id);
            document.changeLayer(id, [&](Layer& unplaced) { movePivot(unplaced, pivot); });
        }
    }
}

bool sameSkeleton(const Document& a, const Document& b) {
    return sameJoints(a.layers, b.layers);
}

Document backAtRest(Document edited, const Document& rest) {
    restoreRest(edited.layers, rest.index());
    return edited;
}

Clip withChangesKeyed(Clip clip, double time, const Document& rest, const Document& posed,
                      const Document& edited, AngleEntry angles) {
    const std::map<LayerId, const Layer*> atRest = rest.index();
    const std::map<LayerId, const Layer*> shown = posed.index();
    forEachLayer(edited.layers, [&](const Layer& layer) {
        const ShownChange change{*atRest.at(layer.id), *shown.at(layer.id), layer};
        const auto keyed = [&](Channel channel) { return keyedValue(clip, change.rest, channel, time); };
        const auto key = [&](Channel channel, Real3 value) {
            setAutomaticKey(clip, change.rest, channel, time, tidied(value));
        };
        const bool pinned = keyed(Channel::Pin).x > 0 && limbEndingIn(rest, layer.id);
        const Pose pose = pinned ? pinnedPoseOf(edited, rest, layer.id) : layer.pose;
        if (change.touches(Channel::Position)) {
            key(pinned ? Channel::Target : Channel::Position, pose.position);
        }
        if (change.touches(Channel::Rotation)) {
            const bool typed = angles == AngleEntry::Typed && !pinned;
            key(Channel::Rotation,
                typed ? pose.rotation : anglesNear(rotationOf(pose.rotation), keyed(Channel::Rotation)));
        }
        for (const Channel channel : {Channel::Scale, Channel::Visible, Channel::Frame}) {
            if (change.touches(channel)) {
                key(channel, restValueOf(layer, channel));
            }
        }
    });
    return clip;
}

} // namespace tuff
