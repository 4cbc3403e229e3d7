#pragma once

#include "engine/asset/parts.hpp"

#include <map>
#include <set>
#include <vector>

namespace tuff {

/// The most keys in one exported file, and the most samples that one curve is made from.
inline constexpr std::size_t mostExportedKeys = 4'000'000;
Failure tooManyExportedKeys();

/// Gives what `documentAt` shows of one layer at a time, at a cost that follows that layer's own keys.
class ClipPlayer {
public:
    /// The document must outlast the player. Fails if its flipbooks would need too many keys.
    static Result<std::vector<ClipPlayer>> allOf(const Document& document);

    const Clip& clip() const { return clip_; }

    /// In order, the times between which a part's motion is smooth, with the clip's start and end. A jump has
    /// a time on either side.
    Result<std::vector<double>> breaksOf(const PartMotion& motion) const;
    Pose poseAt(const Layer& layer, double time);
    bool showsAt(const PartMotion& motion, double time) const;

private:
    ClipPlayer(const Document& document, Clip clip);

    void addJumpsAndKeys(LayerId layer, Channel channel, std::vector<double>& times) const;
    void noteFrameChanges(const Layer& flipbook, const KeyCurve& keys);

    const Document* document_;
    /// It has keys for the free flipbooks too.
    Clip clip_;
    /// The layers that inverse kinematics turns, each with those whose keys bear on that.
    std::map<LayerId, std::set<LayerId>> solved_;
    /// The poses of those layers at the times that were asked for lately.
    std::map<double, std::map<LayerId, Pose>> solutions_;
    /// When each frame of a flipbook comes and goes.
    std::map<LayerId, std::vector<double>> frameChanges_;
};

} // namespace tuff
