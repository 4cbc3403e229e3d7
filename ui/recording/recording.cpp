#include "ui/recording/recording.hpp"

#include "engine/animation/clip_sampling.hpp"
#include "engine/animation/clips.hpp"
#include "engine/animation/evaluation.hpp"
#include "engine/image/hdr/hdr_files.hpp"
#include "engine/platform/other_programs.hpp"
#include "ui/recording/frame_encoder.hpp"
#include "ui/recording/frame_source.hpp"

#include <algorithm>
#include <set>

namespace tuff {
namespace {

/// A GIF counts in hundredths of a second, and this rate has a whole number of them.
constexpr int usualTurntableRate = 25;

std::optional<int> evenRateOf(const Recording& recording, const Path& path) {
    if (recording.turntable > 0) {
        return recording.rate.value_or(usualTurntableRate);
    }
    // Only a GIF and a WebP can hold a frame for as long as it lasts.
    const bool timed = extensionOf(path) == ".gif" || extensionOf(path) == ".webp";
    const int own = recording.clip ? (*recording.clip)->frameRate : usualTurntableRate;
    return timed ? recording.rate : recording.rate.value_or(own);
}

Result<std::vector<Shot>> shotsOf(const Recording& recording, const Path& path) {
    // Browsers show a frame of 10 ms or less for 100 ms.
    const bool gif = extensionOf(path) == ".gif";
    const int tick = gif ? 10 : 1;
    const int shortest = gif || extensionOf(path) == ".webp" ? 10 + tick : 1;
    const std::optional<int> rate = evenRateOf(recording, path);
    std::vector<Shot> shots;
    for (int frame = 0; frame < recording.turntable; ++frame) {
        const auto startOf = [&](int number) {
            return static_cast<int>(std::lround(1000.0 * number / rate.value_or(1) / tick)) * tick;
        };
        shots.push_back({recording.time.value_or(1.0 * frame / rate.value_or(1)),
                         360.0 * frame / recording.turntable,
                         std::max(startOf(frame + 1) - startOf(frame), shortest)});
    }
    if (shots.empty() && recording.clip && !recording.time && (isMovingPicture(path) || recording.numbered)) {
        const Clip& clip = **recording.clip;
        TUFF_TRY(samples, sampleClip(recording.document, clip, {rate, clip.frameRate, tick, shortest}));
        for (const ClipSample& sample : samples) {
            shots.push_back({sample.time, 0, sample.milliseconds});
        }
    }
    return shots.empty() ? std::vector{Shot{recording.time.value_or(0)}} : shots;
}

/// Calls `take` for each shot and its number, as one stage of the progress.
template <class Take>
Status forEachShot(const std::vector<Shot>& shots, const FrameSource& source, Progress& progress, Take take) {
    const bool traced = source.stepsPerFrame() > 0;
    progress.start("Rendering", source.stepsPerFrame() * shots.size());
    for (std::size_t i = 0; i < shots.size(); ++i) {
        if (!traced) {
            progress.start("Drawing", shots.size() > 1 ? shots.size() : 0);
            progress.advance(i);
        }
        TUFF_CHECK(take(shots[i], i));
    }
    return progress.status();
}

Result<Bytes> encodeStill(FrameSource& source, const Shot& shot, const Path& path, Progress& progress) {
    if (extensionOf(path) == ".exr") {
        TUFF_TRY(light, source.drawLight(shot, progress));
        return encodeExr(light, progress);
    }
    return source.draw(shot, progress).and_then(encodePng);
}

Status recordStills(const Recording& recording, const std::vector<Shot>& shots, FrameSource& source,
                    const Path& path, Progress& progress) {
    TUFF_TRY(paths, filesOfRecording(recording, path));
    return forEachShot(shots, source, progress, [&](const Shot& shot, std::size_t number) -> Status {
        FileReplacement file(paths[number]);
        TUFF_CHECK(file.status());
        TUFF_TRY(bytes, encodeStill(source, shot, path, progress));
        file.write(bytes);
        TUFF_CHECK(progress.status());
        TUFF_CHECK(file.sync());
        return file.replaceTarget();
    });
}

std::unique_ptr<FrameEncoder> encoderFor(const Recording& recording, FileReplacement& file,
                                         const Progress& progress) {
    const bool once = recording.turntable == 0 &&
                      (!recording.clip || recording.time || (*recording.clip)->looping == Looping::Once);
    const EncoderOptions options{!once, recording.scene.appearance.transparentBackground};
    if (extensionOf(file.path()) == ".mp4") {
        return mp4Encoder(file, evenRateOf(recording, file.path()).value_or(1), progress);
    }
    return extensionOf(file.path()) == ".gif" ? gifEncoder(file, options) : webpEncoder(file, options);
}

/// An MP4 has no transparency, and a GIF none that could hold a soft shadow.
Recording fittedToFile(Recording recording, const Path& path) {
    if (extensionOf(path) == ".mp4") {
        recording.stage.transparent = recording.scene.appearance.transparentBackground = false;
    } else if (extensionOf(path) == ".gif" && recording.stage.transparent) {
        recording.stage.ground = false;
    }
    return recording;
}

Path frameFileOf(const Path& path, std::size_t number) {
    return (path.parent_path() / path.stem())
        .concat(fmt::format("_{:04}", number))
        .concat(path.extension().native());
}

} // namespace

bool isMovingPicture(const Path& path) {
    return extensionOf(path) == ".gif" || extensionOf(path) == ".webp" || extensionOf(path) == ".mp4";
}

Status checkPictureName(const Path& path, bool traced) {
    const std::string ending = extensionOf(path);
    Status status;
    if (ending == ".exr" && !traced) {
        status = failUsage("an .exr holds traced light, and so needs <trace>");
    } else if (ending == ".mp4" && !findProgram("ffmpeg")) {
        status = fail("an MP4 needs the program ffmpeg, which is not installed; install it, or choose GIF, "
                      "WebP or numbered frames");
    } else if (!isMovingPicture(path) && ending != ".png" && ending != ".exr") {
        status = failUsage("the name must end in .png, .exr, .gif, .webp or .mp4");
    }
    return inFile(utf8Of(path), status);
}

Result<std::vector<Path>> filesOfRecording(const Recording& recording, const Path& path) {
    if (isMovingPicture(path) || (!recording.numbered && recording.turntable == 0)) {
        return std::vector{path};
    }
    TUFF_TRY(shots, shotsOf(recording, path));
    std::vector<Path> paths;
    for (std::size_t number = 1; number <= shots.size(); ++number) {
        paths.push_back(frameFileOf(path, number));
    }
    return paths;
}

Warnings leftoverFramesOf(const Path& path, const std::vector<Path>& files) {
    const Path next = frameFileOf(path, files.size() + 1);
    if (files.front() == path || !pathExists(next)) {
        return {};
    }
    return {fmt::format("the frames from {} on are left from an earlier render",
                        cleanText(utf8Of(next.filename())))};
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
    TUFF_CHECK(checkPictureName(path, recording.traced));
    if (const Stage& stage = recording.stage; recording.traced && extensionOf(path) == ".webp" &&
                                              std::max(stage.width, stage.height) > longestWebpSide) {
        return fail("a WebP has at most {} pixels a side", longestWebpSide);
    }
    TUFF_TRY(shots, shotsOf(recording, path));
    const Recording fitted = fittedToFile(recording, path);
    TUFF_TRY(source, frameSourceOf(fitted, progress));
    if (!isMovingPicture(path)) {
        return recordStills(recording, shots, *source, path, progress);
    }
    FileReplacement file(path);
    TUFF_CHECK(file.status());
    const std::unique_ptr<FrameEncoder> encoder = encoderFor(recording, file, progress);
    TUFF_CHECK(forEachShot(shots, *source, progress, [&](const Shot& shot, std::size_t) {
        return source->draw(shot, progress).and_then([&](const Image& image) {
            return encoder->add(image, shot.milliseconds);
        });
    }));
    progress.start("Encoding");
    TUFF_CHECK(encoder->finish());
    TUFF_CHECK(progress.status());
    TUFF_CHECK(file.sync());
    return file.replaceTarget();
}

} // namespace tuff
