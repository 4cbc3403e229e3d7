#include "engine/animation/motions/generated_clips.hpp"

#include "engine/animation/motions/choreography.hpp"
#include "engine/animation/motions/rig_clips.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace tuff {
namespace {

struct Timing {
    int frames = 0;
    int frameRate = 0;
};

Timing timingOf(const Anatomy& body, StockMotion motion, double speed) {
    const bool longLegs =
        body.legLength > 0.35 * (body.bounds.max.y - body.bounds.min.y) && body.legLength > 7;
    const std::array usualFrames{64, longLegs ? 32 : 24, 16, 30, 24, 15, 40};
    const double wanted = usualFrames[static_cast<int>(motion)] / speed;
    // A gait's feet land and lift at eighths of its cycle, which must be whole frames. The frame rate makes
    // up the rest of its speed.
    const int step = motion == StockMotion::Walk || motion == StockMotion::Run ? 8 : 1;
    const int frames = std::max(8, static_cast<int>(std::lround(wanted / step)) * step);
    const int usualRate = Clip().frameRate;
    const bool offPace = std::abs(frames - wanted) > 0.5;
    return {frames, offPace ? static_cast<int>(std::lround(usualRate * frames / wanted)) : usualRate};
}

} // namespace

double generateClip(Document& document, const CharacterRig& rig, StockMotion motion,
                    const MotionStyle& style) {
    const Anatomy body(document, rig);
    const Timing timing = timingOf(body, motion, style.speed);
    MotionWriter writer(body, {.length = 1.0 * timing.frames / timing.frameRate,
                               .frameRate = timing.frameRate,
                               .looping = motion <= StockMotion::Run ? Looping::Loop : Looping::Once});
    const Performance performance{body, style, writer};
    const double voxels = rig.kind == RigTemplate::Biped ? performBiped(performance, motion)
                                                         : performQuadruped(performance, motion);
    Clip clip = writer.finish();
    clip.name = motionNames[static_cast<int>(motion)];
    const double metres = voxels * glm::length(placementOf(document, rig.root).toWorldMap().matrix[2]);
    return metres / storeRigClip(document, rig, std::move(clip));
}

} // namespace tuff
