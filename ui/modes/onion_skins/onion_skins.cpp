#include "ui/modes/onion_skins/onion_skins.hpp"

#include "engine/animation/clips.hpp"
#include "engine/animation/evaluation.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <tuple>

namespace tuff {
namespace {

/// Which ghosts are meant: those before or after the playhead, of parts that move or of those that appear.
struct GhostKind {
    bool after = false;
    bool discrete = false;

    glm::vec4 tint() const { return after ? glm::vec4(0.3, 0.9, 0.55, 0.3) : glm::vec4(1, 0.35, 0.3, 0.3); }
};

/// The seconds to a key in the ghosts' direction. Infinite if it lies the other way.
double secondsToKey(const Clip& clip, double time, const Keyframe& key, GhostKind kind) {
    // What went before a step shows just ahead of its key.
    const double ahead = kind.discrete ? 0.0005 : 0;
    double seconds = kind.after ? key.time - time : time - key.time + ahead;
    seconds += seconds <= timeTolerance && clip.looping == Looping::Loop ? clip.length : 0;
    return seconds > timeTolerance && key.time <= clip.length + timeTolerance ? seconds : HUGE_VAL;
}

std::optional<double> ghostTimeOf(const Clip& clip, double time, GhostKind kind) {
    double nearest = HUGE_VAL;
    for (const auto& [id, track] : clip.tracks) {
        for (const auto& [channel, curve] : track.curves) {
            if (isDiscrete(channel) != kind.discrete || curve.size() < 2) {
                continue;
            }
            for (const Keyframe& key : curve) {
                nearest = std::min(nearest, secondsToKey(clip, time, key, kind));
            }
        }
    }
    if (std::isinf(nearest)) {
        return std::nullopt;
    }
    // Between dense keys, a ghost would hardly stand out from its part.
    const double seconds = kind.discrete ? nearest : std::max(nearest, 2.0 / clip.frameRate);
    const double then = kind.after ? time + seconds : time - seconds;
    const bool beyond = then < -timeTolerance || then > clip.length - (kind.discrete ? timeTolerance : 0);
    return beyond && clip.looping == Looping::Loop
               ? then - clip.length * std::floor((then + timeTolerance) / clip.length)
               : std::clamp(then, 0.0, clip.length);
}

std::vector<Ghost> ghostsOf(const OpenDocument& open, const Clip& clip, double time) {
    const LayerFilter filter = open.layerFilter();
    std::map<std::pair<LayerId, LayerId>, std::vector<Placement>> onShow;
    for (const PlacedVolume& placed : filter.volumes(open.shownPosed())) {
        onShow[{placed.layer, placed.owner}].push_back(placed.placement);
    }
    const Clip keyed = withFlipbookKeys(open.store.shown(), clip);
    std::vector<Ghost> ghosts;
    for (const GhostKind kind : {GhostKind{false, false}, {false, true}, {true, false}, {true, true}}) {
        const std::optional<double> then = ghostTimeOf(keyed, time, kind);
        if (!then) {
            continue;
        }
        for (PlacedVolume& placed : filter.volumes(documentAt(open.store.shown(), clip, *then))) {
            const auto now = onShow.find({placed.layer, placed.owner});
            const bool appears = now == onShow.end();
            const bool moves = !appears && std::ranges::count(now->second, placed.placement) == 0;
            if (kind.discrete ? appears : moves) {
                ghosts.push_back({std::move(placed), kind.tint()});
            }
        }
    }
    return ghosts;
}

class OnionSkins : public Visualizer {
public:
    explicit OnionSkins(const Editor& editor) : editor_(editor) {}

    void addToScene(Scene& scene, const Viewport& viewport) const override {
        const OpenDocument& open = editor_.document();
        const std::optional<ClipTime>& moment = open.playhead.moment();
        // A clipped view has meshes only of what it shows now.
        if (!on || !moment || open.playhead.playing() || viewport.clipping.clips()) {
            return;
        }
        const Subject now{editor_.workspace.documentNumber(), open.store.log().lastSequence(), *moment,
                          open.layerFilter()};
        if (std::exchange(subject_, now) != now) {
            const std::optional<Shared<Clip>> clip = findClip(open.store.shown(), moment->clip);
            ghosts_ = clip ? ghostsOf(open, **clip, moment->time) : std::vector<Ghost>();
        }
        scene.ghosts = ghosts_;
    }

    bool on = false;

private:
    using Subject = std::tuple<int, WriteSequence, ClipTime, LayerFilter>;

    const Editor& editor_;
    /// What the ghosts were made for.
    mutable std::optional<Subject> subject_;
    mutable std::vector<Ghost> ghosts_;
};

} // namespace

void addOnionSkins(Editor& editor) {
    auto skins = std::make_unique<OnionSkins>(editor);
    editor.workspace.commands.add(switchCommand("view.onion_skins", "Onion Skins", {}, skins->on));
    editor.visualizers.push_back(std::move(skins));
}

} // namespace tuff
