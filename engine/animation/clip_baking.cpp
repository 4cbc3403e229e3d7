#include "engine/animation/clip_baking.hpp"

#include "engine/animation/evaluation.hpp"
#include "engine/animation/joint_closing.hpp"
#include "engine/document/flatten.hpp"

#include <algorithm>

namespace tuff {
namespace {

/// Whether one frame takes long enough to need a progress bar and a Cancel of its own.
bool isSlowToBake(const Document& posed) {
    constexpr double manyCells = 1 << 22;
    return std::ranges::any_of(placeVisibleLayers(posed), [&](const PlacedVolume& placed) {
        return placed.placement.boxCovering(placed.volume.bounds(), placed.placement.voxelSize).cellCount() >
               manyCells;
    });
}

std::vector<BakedFrame> withRepeatsJoined(const std::vector<BakedFrame>& frames) {
    std::vector<BakedFrame> joined;
    for (const BakedFrame& frame : frames) {
        if (!joined.empty() && joined.back().volume == frame.volume) {
            joined.back().milliseconds += frame.milliseconds;
        } else {
            joined.push_back(frame);
        }
    }
    return joined;
}

} // namespace

Length bakedVoxelSize(const Document& document, const Clip& clip, const std::vector<ClipSample>& samples) {
    std::optional<Length> finest;
    for (const ClipSample& sample : samples) {
        for (const PlacedVolume& placed : placeVisibleLayers(documentAt(document, clip, sample.time))) {
            if (const Length size = placed.placement.voxelSize; !placed.volume.empty()) {
                finest = std::min(finest.value_or(size), size);
            }
        }
    }
    return finest.value_or(defaultVoxelSize);
}

Result<std::vector<BakedFrame>> bakeFrames(const Document& document, const Clip& clip,
                                           const std::vector<ClipSample>& samples, Length voxelSize,
                                           Progress& progress) {
    std::vector<BakedFrame> frames;
    for (const ClipSample& sample : samples) {
        progress.start("Baking frames", samples.size());
        progress.advance(frames.size());
        TUFF_CHECK(progress.status());
        const Document posed = documentAt(document, clip, sample.time);
        Progress unwatched;
        TUFF_TRY(volume,
                 flattenWithJoints(document, posed, voxelSize, isSlowToBake(posed) ? progress : unwatched));
        frames.push_back({volume, sample.milliseconds});
    }
    return frames;
}

Result<Layer> bakeToFlipbook(Document& document, const Clip& clip, const ClipSampling& sampling,
                             Progress& progress) {
    TUFF_TRY(samples, sampleClip(document, clip, sampling));
    const Length voxelSize = bakedVoxelSize(document, clip, samples);
    TUFF_TRY(frames, bakeFrames(document, clip, samples, voxelSize, progress));
    Layer flipbook{.id = document.takeLayerId(),
                   .name = clip.name,
                   .content = GroupContent{.flipbook = true},
                   .voxelSize = voxelSize};
    LayerList& layers = flipbook.children();
    for (const BakedFrame& frame : withRepeatsJoined(frames)) {
        Layer layer{.id = document.takeLayerId(),
                    .name = fmt::format("Frame {}", layers.size() + 1),
                    .content = VolumeContent{frame.volume},
                    .voxelSize = voxelSize,
                    .frameMilliseconds = frame.milliseconds};
        const auto twin = std::ranges::find_if(
            layers, [&](const Shared<Layer>& earlier) { return earlier->content == layer.content; });
        if (twin != layers.end()) {
            layer.content = LinkContent{(*twin)->id};
        }
        layers.emplace_back(std::move(layer));
    }
    return flipbook;
}

} // namespace tuff
