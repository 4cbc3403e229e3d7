#include "ui/recording/recording.hpp"

#include "engine/animation/clip_sampling.hpp"
#include "engine/animation/clips.hpp"
#include "engine/animation/evaluation.hpp"
#include "ui/recording/frame_encoder.hpp"
#include "ui/render/scene_renderer.hpp"

#include <algorithm>
#include <set>

namespace tuff {
namespace {

/// Draws moments of one document, and meshes each volume when it first shows.
class MomentRenderer {
public:
    explicit MomentRenderer(const Recording& recording) : recording_(recording) {}

    Result<Image> draw(double time, Progress& progress) {
        const Document& document = recording_.document;
        Scene scene = recording_.scene;
        scene.volumes =
            placeVisibleLayers(recording_.clip ? documentAt(document, **recording_.clip, time) : document);
        const MaterialSet transparent = scene.palette->transparentMaterials();
        for (const PlacedVolume& placed : scene.volumes) {
            if (meshed_.insert(placed.owner).second) {
                TUFF_TRY(meshes, meshVolume(placed.volume, {.transparent = transparent}, progress));
                std::vector<MeshUpdate> updates{{.layer = placed.owner}};
                updates.front().chunks[0] = std::move(meshes);
                resources_.tiles.apply(std::move(updates), transparent);
            }
        }
        TUFF_CHECK(progress.status());
        return renderer_.renderToImage(scene);
    }

private:
    const Recording& recording_;
    RenderResources resources_;
    SceneRenderer renderer_{resources_};
    std::set<LayerId> meshed_;
};

Status recordFrames(const Recording& recording, FileReplacement& file, Progress& progress) {
    // Browsers show a frame of 10 ms or less for 100 ms.
    constexpr int shortestFrame = 20;
    constexpr int stillMilliseconds = 100;
    const bool gif = extensionOf(file.path()) == ".gif";
    const Clip* clip = recording.clip && !recording.time ? recording.clip->get() : nullptr;
    TUFF_TRY(samples,
             clip ? sampleClip(recording.document, *clip,
                               {recording.rate, clip->frameRate, gif ? 10 : 1, gif ? shortestFrame : 11})
                  : std::vector<ClipSample>{{recording.time.value_or(0), stillMilliseconds}});
    const EncoderOptions options{clip && clip->looping != Looping::Once,
                                 recording.scene.appearance.transparentBackground};
    const std::unique_ptr<FrameEncoder> encoder =
        gif ? gifEncoder(file, options) : webpEncoder(file, options);
    MomentRenderer renderer(recording);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        progress.start("Drawing frames", samples.size());
        progress.advance(i);
        TUFF_TRY(image, renderer.draw(samples[i].time, progress));
        TUFF_CHECK(encoder->add(image, samples[i].milliseconds));
    }
    return encoder->finish();
}

Status recordPng(const Recording& recording, FileReplacement& file, Progress& progress) {
    TUFF_TRY(image, MomentRenderer(recording).draw(recording.time.value_or(0), progress));
    TUFF_TRY(png, encodePng(image));
    file.write(png);
    return {};
}

} // namespace

bool isAnimatedPicture(const Path& path) {
    return extensionOf(path) == ".gif" || extensionOf(path) == ".webp";
}

Result<WorldBox> boundsOfClip(const Document& document, const Clip& clip, const Progress& progress) {
    constexpr int mostSteps = 600;
    const int steps = std::min(frameCountOf(clip), mostSteps);
    std::set<double> times;
    for (int step = 0; step <= steps; ++step) {
        times.insert(clip.length * step / steps);
    }
    // The extremes of a motion are at its keys, which may lie between frames.
    for (const auto& [id, track] : withFlipbookKeys(document, clip).tracks) {
        for (const auto& [channel, curve] : track.curves) {
            for (std::size_t i = 0; i < curve.size() && times.size() < 2 * std::size_t{mostSteps}; ++i) {
                times.insert(std::min(curve[i].time, clip.length));
            }
        }
    }
    WorldBox box;
    for (const double time : times) {
        TUFF_CHECK(progress.status());
        box = box.joined(WorldBox::of(placeVisibleLayers(documentAt(document, clip, time))));
    }
    return box;
}

Status record(const Recording& recording, const Path& path, Progress& progress) {
    FileReplacement file(path);
    TUFF_CHECK(file.status());
    progress.start("Drawing");
    TUFF_CHECK(isAnimatedPicture(path) ? recordFrames(recording, file, progress)
                                       : recordPng(recording, file, progress));
    TUFF_CHECK(progress.status());
    TUFF_CHECK(file.sync());
    return file.replaceTarget();
}

} // namespace tuff
