#include "engine/formats/clip_comparison.hpp"

#include "engine/animation/clips.hpp"
#include "engine/animation/evaluation.hpp"
#include "engine/document/world_box.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <set>

namespace tuff {
namespace {

/// The times of a clip's keys, and its end. Of very many, it takes some at even steps.
std::vector<double> timesToCompare(const Clip& clip) {
    constexpr std::size_t most = 256;
    std::set<double> all{0, clip.length};
    for (const auto& [id, track] : clip.tracks) {
        for (const auto& [channel, curve] : track.curves) {
            std::ranges::transform(curve, std::inserter(all, all.end()),
                                   [&](const Keyframe& key) { return std::min(key.time, clip.length); });
        }
    }
    std::vector<double> times;
    for (std::size_t i = 0; const double time : all) {
        if (i++ % (all.size() / most + 1) == 0) {
            times.push_back(time);
        }
    }
    return times;
}

bool standAlike(const PlacedVolume& a, const PlacedVolume& b) {
    // The voxel size is compared elsewhere.
    const auto cornersOf = [](const PlacedVolume& placed) {
        const WorldBox box = WorldBox::of(placed.volume.bounds(), placed.placement);
        const double size = placed.placement.voxelSize.metres();
        return std::array{box.min / size, box.max / size};
    };
    return a.volume.solidCount() == b.volume.solidCount() &&
           (a.volume.empty() || std::ranges::equal(cornersOf(a), cornersOf(b), [](Real3 p, Real3 q) {
                return glm::distance(p, q) < 1e-3;
            }));
}

} // namespace

bool playsTheSameClips(const Document& written, const Document& readBack) {
    return std::ranges::all_of(written.clips, [&](const Shared<Clip>& ours) {
        const std::optional<Shared<Clip>> found = findClip(readBack, ours->name);
        if (!found) {
            return false;
        }
        const Clip& theirs = **found;
        // A new member of Clip stops this from compiling until it is compared.
        const auto& [name, length, frameRate, looping, tracks, events] = *ours;
        return std::abs(length - theirs.length) < timeTolerance && frameRate == theirs.frameRate &&
               looping == theirs.looping && events == theirs.events &&
               std::ranges::all_of(
                   timesToCompare(*ours),
                   [&](double time) {
                       return std::ranges::equal(placeVisibleLayers(documentAt(written, *ours, time)),
                                                 placeVisibleLayers(documentAt(readBack, theirs, time)),
                                                 standAlike);
                   });
    });
}

} // namespace tuff
