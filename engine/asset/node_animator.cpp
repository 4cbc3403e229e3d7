#include "engine/asset/node_animator.hpp"

#include "engine/asset/curve_fitting.hpp"
#include "engine/core/text.hpp"
#include "engine/document/posing.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <ranges>

namespace tuff {
namespace {

constexpr std::size_t mostCurves = 300'000;
constexpr std::array nodeProperties{NodeProperty::Translation, NodeProperty::Rotation, NodeProperty::Scale};

/// Samples one node in one clip, densely enough that straight lines and arcs between the samples follow it.
class NodeSampler {
public:
    NodeSampler(const AssetNode& node, const PartMotion& motion, const NodeSetting& setting)
        : motion_(motion), layer_(*motion.source),
          toParentNode_(setting.parentNode.inverse().after(setting.parentLayer)),
          fromNode_(setting.parentLayer.after(layerToParent(layer_)).inverse().after(node.placement())),
          rest_(NodePose::atRest(node, setting.parentNode)) {
        constexpr double voxelShare = 0.004;
        const glm::dmat3& axes = setting.parentNode.matrix;
        tolerance.distance = voxelShare * setting.voxelEdge /
                             std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
        if (setting.hideout) {
            hideout_ = setting.parentNode.inverse()(*setting.hideout);
        }
    }

    Result<std::vector<PoseSample>> samplesIn(ClipPlayer& player, const Progress& progress) {
        TUFF_TRY(breaks, player.breaksOf(motion_));
        Probe last = probe(player, 0);
        samples_ = {last.sample};
        for (std::size_t i = 1; i < breaks.size(); ++i) {
            TUFF_CHECK(progress.status());
            const Probe next = probe(player, breaks[i]);
            refine(player, std::exchange(last, next), next);
            if (samples_.size() > mostExportedKeys) {
                return tooManyExportedKeys();
            }
        }
        if (player.clip().looping == Looping::PingPong) {
            addWayBack();
        }
        glm::dquat before = rest_.rotation;
        for (PoseSample& sample : samples_) {
            glm::dquat& rotation = sample.pose.rotation;
            before = rotation = glm::dot(before, rotation) < 0 ? -rotation : rotation;
        }
        return std::move(samples_);
    }

    bool leavesRest(const NodeCurve& curve, NodeProperty property) const {
        const glm::dvec4 rest = glm::vec4(rest_.valueOf(property));
        return std::ranges::any_of(
            curve.values, [&](glm::dvec4 value) { return tolerance.errorOf(property, value, rest) > 0.01; });
    }

    CurveTolerance tolerance;

private:
    struct Probe {
        PoseSample sample;
        /// Unlike the sample's rotation, these count whole turns.
        Real3 angles{0};
    };

    Probe probe(ClipPlayer& player, double time) {
        layer_.pose = player.poseAt(*motion_.source, time);
        NodePose pose = NodePose::of(toParentNode_.after(layerToParent(layer_)).after(fromNode_));
        if (!player.showsAt(motion_, time)) {
            pose = pose.shrunkTo(hideout_.value_or(pose.translation));
        }
        return {{time, pose}, layer_.pose.rotation};
    }

    /// Adds samples after `from`, up to and with `to`.
    void refine(ClipPlayer& player, const Probe& from, const Probe& to) {
        const double span = to.sample.time - from.sample.time;
        const auto at = [&](double share) { return probe(player, from.sample.time + span * share); };
        if (motion_.moves && span > 4 * jumpSeconds && samples_.size() <= mostExportedKeys) {
            const Probe middle = at(0.5);
            if (strays(from, middle, to) || strays(from, at(0.25), to) || strays(from, at(0.75), to)) {
                refine(player, from, middle);
                refine(player, middle, to);
                return;
            }
        }
        samples_.push_back(to.sample);
    }

    bool strays(const Probe& from, const Probe& between, const Probe& to) const {
        constexpr double widestTurn = 46;
        return glm::distance(from.angles, between.angles) + glm::distance(between.angles, to.angles) >
                   widestTurn ||
               std::ranges::any_of(nodeProperties, [&](NodeProperty property) {
                   return tolerance.errorOf(property, from.sample, between.sample, to.sample) > 1;
               });
    }

    void addWayBack() {
        const double end = 2 * samples_.back().time;
        for (std::size_t i = samples_.size() - 1; i-- > 0;) {
            samples_.push_back({end - samples_[i].time, samples_[i].pose});
        }
    }

    const PartMotion& motion_;
    /// A copy that takes each pose in turn.
    Layer layer_;
    AffineMap toParentNode_;
    AffineMap fromNode_;
    NodePose rest_;
    std::optional<Real3> hideout_;
    std::vector<PoseSample> samples_;
};

AssetClip assetClipOf(const Clip& clip, const Conventions& conventions) {
    AssetClip made{conventions.animationName(clip.name, clip.looping != Looping::Once),
                   clip.looping,
                   clip.length,
                   {},
                   clip.frameRate};
    std::ranges::copy_if(clip.events, std::back_inserter(made.events),
                         [&](const ClipEvent& event) { return event.time <= clip.length + timeTolerance; });
    if (clip.looping == Looping::PingPong) {
        made.length *= 2;
        for (const ClipEvent& event : clip.events | std::views::reverse) {
            if (event.time > timeTolerance && event.time < clip.length - timeTolerance) {
                made.events.push_back({made.length - event.time, event.name});
            }
        }
    }
    return made;
}

} // namespace

Status NodeAnimator::animate(AssetNode& node, const PartMotion& motion, const NodeSetting& setting) {
    if (curveCount_ + players_.size() > mostCurves) {
        return fail("the clips would need more than {} curves; export fewer clips or layers",
                    groupDigits(mostCurves));
    }
    NodeSampler sampler(node, motion, setting);
    for (ClipPlayer& player : players_) {
        TUFF_TRY(samples, sampler.samplesIn(player, progress_));
        for (const NodeProperty property : nodeProperties) {
            keyCount_ += node.curves[property]
                             .emplace_back(fittedCurve(samples, property, sampler.tolerance))
                             .times.size();
        }
        if (keyCount_ > mostExportedKeys) {
            return tooManyExportedKeys();
        }
    }
    std::erase_if(node.curves, [&](const auto& entry) {
        return std::ranges::none_of(
            entry.second, [&](const NodeCurve& curve) { return sampler.leavesRest(curve, entry.first); });
    });
    curveCount_ += node.curves.size() * players_.size();
    return {};
}

void NodeAnimator::finish(Asset& asset, const Conventions& conventions, bool evenIfStill) const {
    if (asset.roots.empty() || (curveCount_ == 0 && !evenIfStill)) {
        return;
    }
    for (const ClipPlayer& player : players_) {
        const AssetClip& clip = asset.clips.emplace_back(assetClipOf(player.clip(), conventions));
        // A clip's length is that of its curves, so it needs one.
        if (AssetNode& node = asset.roots.front(); curveCount_ == 0) {
            const glm::vec4 rest = NodePose::atRest(node, {}).valueOf(NodeProperty::Translation);
            node.curves[NodeProperty::Translation].push_back(
                {true, {0, static_cast<float>(clip.length)}, {rest, rest}});
        }
    }
}

} // namespace tuff
