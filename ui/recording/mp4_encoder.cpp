#include "engine/platform/other_programs.hpp"
#include "ui/recording/frame_encoder.hpp"

namespace tuff {
namespace {

/// Gathers the frames in a folder beside the file, and runs ffmpeg once.
class Mp4Encoder : public FrameEncoder {
public:
    Mp4Encoder(FileReplacement& file, int rate, const Progress& progress)
        : file_(file), rate_(rate), progress_(progress), folder_(file.path().parent_path()) {}

    Status add(const Image& frame, int) override {
        TUFF_TRY(folder, Result<Path>(folder_.path()));
        TUFF_TRY(png, encodePng(frame));
        return replaceFile(folder / fmt::format("{}.png", frames_++), png);
    }

    Status finish() override {
        TUFF_TRY(folder, Result<Path>(folder_.path()));
        // ffmpeg takes a percent sign in a name for the start of a number.
        std::string pattern = "file:";
        for (const char letter : utf8Of(folder)) {
            pattern.append(letter == '%' ? 2 : 1, letter);
        }
        // H.264 needs even sides, and players take its colours for Rec. 709.
        const std::string filters = "format=rgb24,pad=ceil(iw/2)*2:ceil(ih/2)*2,"
                                    "scale=out_color_matrix=bt709,format=yuv420p";
        const Path video = folder / "video.mp4";
        const Path log = folder / "log.txt";
        TUFF_TRY(encoded, runProgram(findProgram("ffmpeg").value_or("ffmpeg"),
                                     {"-loglevel", "error", "-framerate", std::to_string(rate_), "-i",
                                      pattern + "/%d.png", "-vf", filters, "-colorspace", "bt709", "-crf",
                                      "16", "-movflags", "+faststart", "file:" + utf8Of(video)},
                                     log, progress_));
        TUFF_TRY(bytes, readFile(encoded ? video : log));
        if (!encoded) {
            return fail("ffmpeg has failed: {}", cleanText(shortened(textOf(bytes), 300)));
        }
        file_.write(bytes);
        return file_.status();
    }

private:
    FileReplacement& file_;
    int rate_;
    const Progress& progress_;
    ScratchFolder folder_;
    int frames_ = 0;
};

} // namespace

std::unique_ptr<FrameEncoder> mp4Encoder(FileReplacement& file, int rate, const Progress& progress) {
    return std::make_unique<Mp4Encoder>(file, rate, progress);
}

} // namespace tuff
