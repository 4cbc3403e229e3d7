#include "engine/formats/node_scene.hpp"

#include "engine/core/text.hpp"
#include "engine/document/pivot.hpp"

#include <set>

namespace tuff {
namespace {

/// In voxels, in the entries of a rotation's matrix, which is a quarter of a degree, and as a factor.
constexpr std::array keyTolerances{0.02, 0.004, 0.002};
constexpr std::array poseChannels{Channel::Position, Channel::Rotation, Channel::Scale};
constexpr int lastNodeFrame = static_cast<int>(longestClip) * nodeFrameRate;

Real3 finiteOr(Real3 values, double fallback) {
    return glm::all(glm::lessThan(glm::abs(values), Real3(1e12))) ? values : Real3(fallback);
}

PivotPose mixPoses(const NodeKey<PivotPose>& from, const PivotPose& to, double share) {
    const bool far = glm::dot(from.value.rotation, to.rotation) < 0;
    const glm::dquat end = far == from.longWay ? to.rotation : -to.rotation;
    // Between a rotation and itself there is no long way.
    const bool same = std::abs(glm::dot(from.value.rotation, end)) > 1 - 1e-9;
    return {glm::mix(from.value.translation, to.translation, share),
            same ? from.value.rotation : glm::mix(from.value.rotation, end, share),
            glm::mix(from.value.scale, to.scale, share)};
}

double differenceOf(Channel channel, Real3 a, Real3 b) {
    if (channel != Channel::Rotation) {
        return glm::distance(a, b);
    }
    const glm::dmat3 apart = rotationOf(a) - rotationOf(b);
    return std::max({glm::length(apart[0]), glm::length(apart[1]), glm::length(apart[2])});
}

/// Turns one node's poses into its layer's.
class NodePoser {
public:
    NodePoser(const SceneNode& node, Real3 parentPivot, Layer& layer, const PivotPose& rest)
        : layer_(layer), pivot_(finiteOr(node.pivot, 0)), parentPivot_(finiteOr(parentPivot, 0)) {
        layer.pivot = pivotNear(pivot_);
        layer.pivotOnOrigin = layer.pivot == Int3(0);
        layer.transform.axes.sign.x = rest.scale.x < 0 ? -1 : 1;
        layer.transform.offset = glm::round(glm::clamp(valuesOf(rest, {})[0], -1e6, 1e6));
        const std::array values = valuesOf(rest, {});
        layer.pose = {values[0], values[1], values[2]};
    }

    /// Fails once the clips have more keys than a document may.
    Result<Track> trackOf(const NodeMotion& motion, std::size_t& keys) const {
        std::set<int> frames;
        for (const int frame : motion.frames) {
            frames.insert(std::clamp(frame, 0, lastNodeFrame));
        }
        Track track;
        for (std::size_t i = 0; i < poseChannels.size(); ++i) {
            const Real3 rest = restValueOf(layer_, poseChannels[i]);
            KeyCurve curve;
            for (const int frame : frames) {
                extend(curve, motion, i, frame);
                if (keys + curve.size() > mostKeyframes) {
                    return fail("the clips have more than {} keys", groupDigits(mostKeyframes));
                }
            }
            const auto isAt = [&](Real3 value) {
                return std::ranges::all_of(
                    curve, [&](const Keyframe& key) { return glm::distance(key.value, value) < 1e-4; });
            };
            if (!isAt(rest)) {
                curve.resize(isAt(curve.front().value) ? 1 : curve.size());
                keys += curve.size();
                track.curves[poseChannels[i]] = std::move(curve);
            }
        }
        return track;
    }

private:
    /// The position, the angles that lie nearest to `near`, and the scale.
    std::array<Real3, 3> valuesOf(const PivotPose& pose, Real3 near) const {
        const double length = glm::length(pose.rotation);
        const glm::dmat3 rotation =
            length > 1e-6 && length < 1e6 ? glm::mat3_cast(pose.rotation / length) : glm::dmat3(1);
        const Real3 scale = clampedValue(Channel::Scale, glm::abs(finiteOr(pose.scale, 1)));
        const AxisMap& axes = layer_.transform.axes;
        const Real3 own = Real3(layer_.pivot) / 2.0;
        const Real3 position = finiteOr(pose.translation, 0) + parentPivot_ - axes(own) -
                               Real3(layer_.transform.offset) + rotation * (scale * axes(own - pivot_));
        // A part that was nudged by a hair would otherwise not rest on its grid.
        const auto rounded = [](Real3 values, double steps) {
            return glm::round(values * steps) / steps + 0.0;
        };
        return {clampedValue(Channel::Position, rounded(position, 100)),
                clampedValue(Channel::Rotation, rounded(anglesNear(rotation, near), 20)),
                rounded(scale, 1000)};
    }

    /// Adds a key at a frame, after as many others as the way there needs.
    void extend(KeyCurve& curve, const NodeMotion& motion, std::size_t channel, int frame) const {
        const Real3 last = curve.empty() ? restValueOf(layer_, poseChannels[channel]) : curve.back().value;
        const auto at = [&](double when) {
            return valuesOf(motion.at(when), channel == 1 ? last : Real3(0))[channel];
        };
        const Real3 value = at(frame);
        const int start =
            curve.empty() ? frame : static_cast<int>(std::lround(curve.back().time * nodeFrameRate));
        const auto follows = [&](double slope) {
            return std::ranges::all_of(std::array{0.25, 0.5, 0.75, 0.99}, [&](double share) {
                return differenceOf(poseChannels[channel], at(start + share * (frame - start)),
                                    glm::mix(last, value, slope * share)) <= keyTolerances[channel];
            });
        };
        if (frame > start && !follows(1)) {
            if (follows(0)) {
                curve.back().interpolation = Interpolation::Step;
            } else if (frame > start + 1) {
                extend(curve, motion, channel, (start + frame) / 2);
                extend(curve, motion, channel, frame);
                return;
            }
        }
        curve.push_back({1.0 * frame / nodeFrameRate, value});
    }

    Layer& layer_;
    Real3 pivot_;
    Real3 parentPivot_;
};

bool endsAsItStarts(const Clip& clip) {
    return std::ranges::all_of(clip.tracks, [](const auto& track) {
        return std::ranges::all_of(track.second.curves, [](const auto& keyed) {
            const auto& [channel, curve] = keyed;
            return differenceOf(channel, curve.front().value, curve.back().value) <=
                   25 * keyTolerances[static_cast<int>(channel)];
        });
    });
}

std::vector<Clip> emptyClipsOf(const NodeScene& scene) {
    std::vector<Clip> clips;
    for (const SceneClip& own : scene.clips) {
        const auto taken = [&](const std::string& name) {
            return std::ranges::count(clips, name, &Clip::name) > 0;
        };
        int last = 1;
        for (const auto& [node, motion] : own.motions) {
            last = motion.frames.empty() ? last
                                         : std::clamp(std::ranges::max(motion.frames), last, lastNodeFrame);
        }
        clips.push_back({firstFreeClipName(own.name.empty() ? "clip" : own.name, taken),
                         1.0 * last / nodeFrameRate, nodeFrameRate});
    }
    return clips;
}

Layer layerOfNode(const NodeScene& scene, std::size_t index) {
    const SceneNode& node = scene.nodes[index];
    Layer layer{.id = LayerId{static_cast<std::uint32_t>(index + 1)},
                .name = node.name.empty() ? fmt::format("Part {}", index + 1) : node.name,
                .content = GroupContent(),
                .visible = node.visible,
                .locked = node.locked};
    if (node.voxels) {
        layer.content = VolumeContent{*node.voxels};
    } else if (node.source) {
        layer.content = LinkContent{LayerId{static_cast<std::uint32_t>(*node.source + 1)}};
    }
    return layer;
}

Document assembledDocument(const NodeScene& scene, std::vector<Layer> layers, std::vector<Clip> clips,
                           Shared<Palette> palette) {
    Document document{.palette = std::move(palette),
                      .nextLayerId = static_cast<std::uint32_t>(layers.size() + 1)};
    // Going backwards, each layer has its children by the time that its parent takes it.
    for (std::size_t i = layers.size(); i-- > 0;) {
        const int parent = scene.nodes[i].parent;
        (parent < 0 ? document.layers : layers[parent].children()).emplace_back(std::move(layers[i]));
    }
    for (Clip& clip : clips) {
        clip.looping = scene.allLoop || endsAsItStarts(clip) ? Looping::Loop : Looping::Once;
        if (clips.size() > 1 || !clip.tracks.empty()) {
            document.clips.emplace_back(std::move(clip));
        }
    }
    return document;
}

} // namespace

double easedShare(Easing easing, double share) {
    if (easing <= Easing::Linear) {
        return easing == Easing::Step ? 0 : share;
    }
    const auto in = [cubic = easing >= Easing::CubicIn](double t) { return cubic ? t * t * t : t * t; };
    const double both = share < 0.5 ? in(2 * share) / 2 : 1 - in(2 - 2 * share) / 2;
    return std::array{in(share), 1 - in(1 - share),
                      both}[(static_cast<int>(easing) - static_cast<int>(Easing::QuadIn)) % 3];
}

NodeMotion NodeMotion::of(std::vector<NodeKey<PivotPose>> keys) {
    std::ranges::stable_sort(keys, {}, &NodeKey<PivotPose>::frame);
    NodeMotion motion{std::vector<int>(keys.size())};
    std::ranges::transform(keys, motion.frames.begin(), &NodeKey<PivotPose>::frame);
    motion.at = [keys = std::move(keys)](double frame) { return valueAtFrame(keys, frame, mixPoses); };
    return motion;
}

Status checkRoomForNode(int depth, std::size_t nodes) {
    return depth < deepestLayerNesting && nodes < mostLayers
               ? Status()
               : fail("the file has more than {} parts, or they are nested more than {} deep",
                      groupDigits(mostLayers), deepestLayerNesting);
}

Result<Document> documentOfScene(const NodeScene& scene, Shared<Palette> palette, Progress& progress) {
    if (scene.nodes.empty() || scene.clips.size() > mostClips) {
        return fail("the file has no parts, or more than {} clips", groupDigits(mostClips));
    }
    std::vector<Clip> clips = emptyClipsOf(scene);
    std::vector<Layer> layers;
    std::size_t keys = 0;
    progress.start("Reading the clips", scene.nodes.size());
    for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
        const SceneNode& node = scene.nodes[i];
        const auto motionIn = [&](const SceneClip& clip) {
            const auto found = clip.motions.find(i);
            return found == clip.motions.end() || found->second.frames.empty() ? nullptr : &found->second;
        };
        const auto first = std::ranges::find_if(scene.clips, motionIn);
        const NodePoser poser(node, node.parent < 0 ? Real3(0) : scene.nodes[node.parent].pivot,
                              layers.emplace_back(layerOfNode(scene, i)),
                              first == scene.clips.end() ? PivotPose() : motionIn(*first)->at(0));
        for (std::size_t clip = 0; clip < clips.size(); ++clip) {
            const NodeMotion* motion = motionIn(scene.clips[clip]);
            TUFF_TRY(track, motion ? poser.trackOf(*motion, keys) : Track());
            if (!track.curves.empty()) {
                clips[clip].tracks[layers.back().id] = std::move(track);
            }
            TUFF_CHECK(progress.status());
        }
        progress.advance();
    }
    return assembledDocument(scene, std::move(layers), std::move(clips), std::move(palette));
}

} // namespace tuff
