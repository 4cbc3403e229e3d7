#include "ui/modes/render/render_jobs.hpp"

#include "engine/animation/clips.hpp"
#include "engine/formats/linked_pictures.hpp"
#include "engine/parameters/forms.hpp"
#include "ui/editor/form_mode.hpp"
#include "ui/modes/animate/clip_edits.hpp"
#include "ui/modes/render/framing.hpp"

namespace tuff {
namespace {

struct AnimationOptions {
    enum class Motion { Turntable, Clip, Both };
    enum class Kind { Gif, Webp, Mp4, Png, Exr };

    Motion motion = Motion::Turntable;
    std::string clip;
    Kind kind = Kind::Gif;
    int frames = 100;
    std::optional<int> rate;
    /// Frames are many, and are seen briefly, so they start smaller and rougher than a picture.
    int height = 480;
    int samples = 48;
};

ParameterTable<AnimationOptions> animationOptions(const ClipList& clips) {
    Parameter clip{.name = "clip",
                   .help = "The clip that plays",
                   .showsWhen = unlessChosen("motion", "turntable"),
                   .inForms = !clips.empty()};
    for (const Shared<Clip>& own : clips) {
        clip.choices.push_back(own->name);
        clip.choiceLabels.emplace(own->name, own->name);
    }
    return ParameterTable<AnimationOptions>()
        .add(&AnimationOptions::motion, {.name = "motion",
                                         .help = "The model turns once, plays its clip, or does both",
                                         .choices = {"turntable", "clip", "both"}})
        .add(&AnimationOptions::clip, clip)
        .add(&AnimationOptions::kind, {.name = "kind",
                                       .help = "An MP4 needs the program ffmpeg",
                                       .choices = {"gif", "webp", "mp4", "png", "exr"},
                                       .label = "Save as",
                                       .choiceLabels = {{"gif", "GIF"},
                                                        {"webp", "WebP"},
                                                        {"mp4", "MP4 video"},
                                                        {"png", "Numbered PNGs"},
                                                        {"exr", "Numbered EXRs"}}})
        .add(&AnimationOptions::frames, {.name = "frames",
                                         .help = "The frames of one turn",
                                         .minimum = 1,
                                         .maximum = mostTurntableFrames,
                                         .showsWhen = unlessChosen("motion", "clip")})
        .add(&AnimationOptions::rate,
             {.name = "rate",
              .help = "Frames a second, in place of the clip's own or a turntable's 25",
              .minimum = 1,
              .maximum = 60})
        .add(&AnimationOptions::height, {.name = "height",
                                         .help = "The width follows from the picture's shape",
                                         .minimum = 1,
                                         .maximum = longestPictureSide,
                                         .unit = "pixels"})
        .add(&AnimationOptions::samples,
             {.name = "samples", .help = "Rays for each pixel", .minimum = 1, .maximum = 65'536});
}

FileKind fileKindOf(AnimationOptions::Kind kind) {
    return std::array<FileKind, 5>{{{"GIF", {".gif"}},
                                    {"WebP", {".webp"}},
                                    {"MP4", {".mp4"}},
                                    {"PNG", {".png"}},
                                    {"EXR", {".exr"}}}}[static_cast<int>(kind)];
}

} // namespace

Recording RenderJobs::recordingOfView() const {
    const OpenDocument& open = editor_.document();
    const Viewport& viewport = editor_.views.active();
    Recording recording{
        .document = open.currentPosed(),
        .stage = Stage::of(open.store.current()),
        .traced = true,
        .shown = [filter = open.layerFilter(), clipping = viewport.clipping](const Document& posed) {
            return clipping.clipped(filter.volumes(posed));
        }};
    recording.restLevel = restLevelOf(open);
    recording.scene.view = pictureViewOf(viewport, recording.stage);
    recording.scene.appearance.transparentBackground = recording.stage.transparent;
    return recording;
}

void RenderJobs::askForPicture() {
    askForFile(recordingOfView(), {"PNG or EXR", {".png", ".exr"}}, "-render");
}

void RenderJobs::askForAnimation() {
    const Document& document = editor_.document().store.current();
    const Stage stored = Stage::of(document);
    const std::optional<Shared<Clip>> shown = clipToOutput(editor_.document());
    AnimationOptions usual{.clip = shown ? (*shown)->name : ""};
    usual.height = std::min(usual.height, stored.height);
    usual.samples = std::min(usual.samples, stored.samples);
    const ParameterTable<AnimationOptions> table = animationOptions(clipsOf(document));
    const auto accept = [this, table, usual](const Values& values) {
        using enum AnimationOptions::Motion;
        const AnimationOptions options = table.bind(values, usual).value_or(usual);
        Recording recording = recordingOfView();
        if (options.motion != Turntable) {
            recording.document = editor_.document().store.current();
            if (const auto clip = clipNamed(recording.document, options.clip)) {
                recording.clip = *clip;
            } else {
                editor_.workspace.messages.inform("There is no clip to render. Animate > Add Clip makes one",
                                                  Notice::Kind::Problem);
                return;
            }
        }
        recording.turntable = options.motion == Clip ? 0 : options.frames;
        recording.numbered = true;
        recording.rate = options.rate;
        Stage& stage = recording.stage;
        stage.width = static_cast<int>(std::clamp<double>(
            std::round(1.0 * options.height * stage.width / stage.height), 1, longestPictureSide));
        stage.height = options.height;
        stage.samples = options.samples;
        askForFile(recording, fileKindOf(options.kind), options.motion == Clip ? "-clip" : "-turntable");
    };
    askForValues(editor_,
                 {.title = "Render animation",
                  .acceptLabel = "Render…",
                  .initial = table.valuesOf(usual),
                  .memoryKey = "render-animation"},
                 table.parameters(), accept);
}

void RenderJobs::askForFile(const Recording& recording, const FileKind& kind, const std::string& suffix) {
    constexpr const char* headline = "The render was not saved";
    if (const Status usable = checkPictureName(kind.title + kind.extensions.front(), true); !usable) {
        desktop_.showError(headline, usable.error());
        return;
    }
    const std::optional<Path> path =
        desktop_.askFileToWrite("Save Render", kind, suffix + kind.extensions.front());
    const std::vector<Path> files =
        path ? filesOfRecording(recording, *path).value_or(std::vector{*path}) : std::vector<Path>();
    // The dialog has asked only about the name without a number.
    const auto taken =
        std::ranges::find_if(files, [&](const Path& file) { return file != path && pathExists(file); });
    if (!path ||
        (taken != files.end() && !desktop_.askToReplace("There are frames of that name already", *taken))) {
        return;
    }
    if (jobs_.busy()) {
        editor_.workspace.messages.inform("This render starts when the one before it is done");
    }
    jobs_.add<void>(
        [recording, files, file = *path](Progress& progress) -> Status {
            for (const Path& written : files) {
                TUFF_CHECK(checkNotLinked(recording.document, written));
            }
            return inFile(utf8Of(file), record(recording, file, progress));
        },
        [this, files, leftover = leftoverFramesOf(*path, files)](const Status& result) {
            if (result && !leftover.empty()) {
                editor_.workspace.messages.inform("Rendered, but " + leftover.front(), Notice::Kind::Problem);
            } else if (result) {
                editor_.workspace.messages.inform(
                    fmt::format("Rendered {}{}", cleanText(utf8Of(files.front().filename())),
                                files.size() > 1 ? fmt::format(" and {} more", files.size() - 1) : ""));
            } else if (result.error().kind != Error::Kind::Cancelled) {
                // A dialog cannot open while the editor polls.
                desktop_.jobs().afterAll(
                    [this, error = result.error()] { desktop_.showError(headline, error); });
            }
        });
}

} // namespace tuff
