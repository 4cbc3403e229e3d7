#include "engine/animation/pose_copying.hpp"

#include "engine/animation/evaluation.hpp"
#include "engine/animation/keying.hpp"
#include "engine/animation/rig_space.hpp"
#include "engine/animation/skeleton.hpp"
#include "engine/core/text.hpp"
#include "engine/document/object_bounds.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cctype>
#include <set>

namespace tuff {
namespace {

/// The layer across whose X axis a layer is mirrored.
LayerId mirrorRootOf(const Document& document, LayerId layer) {
    const std::optional<CharacterRig> rig = rigAround(document, layer);
    return rig ? rig->root : document.pathTo(layer).front()->id;
}

/// The name in lower case, with its words for left and right exchanged.
std::string otherSideOf(std::string_view name) {
    const std::string lower = asciiLower(name);
    const auto isLetter = [&](std::size_t i) {
        return i < lower.size() && lower[i] >= 'a' && lower[i] <= 'z';
    };
    std::string other;
    for (std::size_t i = 0; i < lower.size();) {
        const std::string_view rest = std::string_view(lower).substr(i);
        const bool alone = !isLetter(i + 1) && (i == 0 || !isLetter(i - 1) ||
                                                (name[i] != lower[i] && name[i - 1] == lower[i - 1]));
        if (rest.starts_with("left") || rest.starts_with("right")) {
            other += rest[0] == 'l' ? "right" : "left";
            i += rest[0] == 'l' ? 4 : 5;
        } else {
            other += alone && (rest[0] == 'l' || rest[0] == 'r') ? static_cast<char>('l' + 'r' - rest[0])
                                                                 : rest[0];
            ++i;
        }
    }
    return other;
}

std::string sidedNameOf(const Layer& layer) {
    const std::string bone = boneOf(layer);
    return bone.empty() ? layer.name : bone;
}

/// The layer among some whose box is the mirror image of a layer's, to within a voxel or so.
LayerId partnerByPlace(const Document& document, const Layer& layer, const Layer& root,
                       const LayerList& others) {
    const RigSpace space(document, root.id);
    const auto middleOf = [&](LayerId id) {
        const Box box = objectBox(document, id);
        return space.mapOf(document, id)(Real3(box.min + box.max) / 2.0);
    };
    Real3 image = middleOf(layer.id);
    image.x = 2 * middleOf(root.id).x - image.x;
    LayerId nearest = layer.id;
    double least = std::min(1.5, glm::distance(image, middleOf(layer.id)));
    forEachLayer(others, [&](const Layer& other) {
        if (const double distance = glm::distance(image, middleOf(other.id)); distance < least) {
            least = distance;
            nearest = other.id;
        }
    });
    return nearest;
}

/// One key for each channel that the source has keys for, or that has keys where the pose goes.
Track poseAsTrack(const PoseSource& source, const Layer& layer, const Clip& clip, LayerId receiver) {
    Track track;
    for (std::size_t i = 0; i < channelNames.size(); ++i) {
        if (const auto channel = static_cast<Channel>(i);
            source.clip.find(layer.id, channel) || clip.find(receiver, channel)) {
            track.curves[channel] = {{0, keyedValue(source.clip, layer, channel, source.time)}};
        }
    }
    if (source.clip.tracks.contains(layer.id)) {
        track.bend = source.clip.tracks.at(layer.id).bend;
    }
    return track;
}

} // namespace

LayerId mirrorPartnerOf(const Document& document, LayerId layer) {
    const Layer& own = *document.find(layer);
    const Layer& root = *document.find(mirrorRootOf(document, layer));
    const std::string wanted = otherSideOf(sidedNameOf(own));
    if (wanted == asciiLower(sidedNameOf(own))) {
        return boneOf(own).empty() ? partnerByPlace(document, own, root, root.children()) : layer;
    }
    LayerId named = layer;
    forEachLayer(root.id == layer ? document.layers : root.children(), [&](const Layer& other) {
        named = named == layer && asciiLower(sidedNameOf(other)) == wanted ? other.id : named;
    });
    return named;
}

void pastePose(const Document& document, const PoseSource& source, Clip& clip, double time) {
    std::set<LayerId> layers(source.layers.begin(), source.layers.end());
    if (layers.empty()) {
        for (const Clip* keyed : {&source.clip, static_cast<const Clip*>(&clip)}) {
            for (const auto& [id, track] : keyed->tracks) {
                layers.insert(id);
                layers.insert(source.mirrored && document.find(id) ? mirrorPartnerOf(document, id) : id);
            }
        }
    }
    std::erase_if(layers, [&](LayerId id) { return !document.find(id); });
    const Clip before = clip;
    for (const LayerId id : layers) {
        const LayerId receiver = source.mirrored ? mirrorPartnerOf(document, id) : id;
        Track pose = poseAsTrack(source, *document.find(id), before, receiver);
        if (source.mirrored) {
            const RigSpace space(document, mirrorRootOf(document, id));
            pose = space.toLayer(receiver, space.fromLayer(id, pose), scaleMatrix({-1, 1, 1}));
        }
        for (const auto& [channel, curve] : pose.curves) {
            setAutomaticKey(clip, *document.find(receiver), channel, time, curve.front().value);
        }
        if (pose.find(Channel::Pin) && !before.find(receiver, Channel::Pin)) {
            clip.tracks[receiver].bend = pose.bend;
        }
    }
}

} // namespace tuff
