#include "engine/document/stage/stage.hpp"
#include "engine/image/hdr/hdr_files.hpp"
#include "engine/platform/other_programs.hpp"
#include "tests/support/clip_scenes.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/text.hpp"

#include <QImageReader>
#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

/// A model in a folder, which is traced at a small size.
class Studio {
public:
    explicit Studio(const Document& document = Document::withVolume(lopsided())) {
        TUFF_ASSERT(save(document, model));
    }

    /// Gives what was printed as an error.
    std::string trace(const std::string& file, std::vector<std::string> options = {}) const {
        options.insert(options.begin(), {"render", utf8Of(model), utf8Of(folder / file), "--trace", "--width",
                                         "33", "--height", "24", "--samples", "2"});
        return cli(options).err;
    }
    Image picture(const std::vector<std::string>& options) const {
        TUFF_ASSERT(trace("a.png", options).empty());
        return decodePng(readFile(folder / "a.png").value()).value();
    }
    std::string apply(const std::string& operation, std::vector<std::string> options) const {
        options.insert(options.begin(), {"apply", operation, utf8Of(model), utf8Of(model)});
        return cli(options).err;
    }

    TemporaryFolder folder;
    Path model = folder / "a.tuff";
};

/// A Radiance file of one colour, whose channels are 0.5, 0.25 and 0.125. Its rows have runs.
std::string orangePanorama() {
    std::string file = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 4 +X 8\n";
    for (int row = 0; row < 4; ++row) {
        file += std::string("\x02\x02\x00\x08\x88\x80\x88\x40\x04    \x84 \x88\x80", 17);
    }
    return file;
}

} // namespace

class RenderCommandTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void initTestCase() {
        if (!std::filesystem::exists(program("tuff"))) {
            QSKIP("render is built with the editor");
        }
    }

    static void anEvenSkyShowsAsExactlyItsColour() {
        const Studio studio(Document::withVolume(filled({}, {Int3(0), Int3(3)}, Voxel(1, {255, 255, 255}))));
        QCOMPARE(studio.apply("set-stage", {"--sky-strength", "0.3"}), "");
        const Image image = studio.picture({"--no-denoise", "--no-ground", "--sun-strength", "0", "--sky",
                                            "uniform", "--sky-color", "4080c0", "--tone-map", "none"});
        QVERIFY(image.width == 33 && std::ranges::all_of(image.pixels, [](Pixel pixel) {
                    return pixel == Pixel{{0x40, 0x80, 0xC0}};
                }));
    }

    static void aPanoramaLightsTheSceneAndStaysInTheDocument() {
        const Studio studio;
        writeText(studio.folder / "sky.hdr", orangePanorama());
        const std::vector<std::string> plain{"--no-ground", "--tone-map", "none"};
        QCOMPARE(studio.trace("sky.exr", {"--sky", utf8Of(studio.folder / "sky.hdr"), "--no-ground"}), "");
        const RgbeImage light =
            decodeHdrPicture(readFile(studio.folder / "sky.exr").value(), Progress()).value();
        QVERIFY(light.width == 33 && light.height == 24 &&
                light.pixels.front().light() == glm::vec3(0.5, 0.25, 0.125));

        QCOMPARE(studio.apply("load-sky", {"--source", utf8Of(studio.folder / "sky.hdr")}), "");
        std::filesystem::remove(studio.folder / "sky.hdr");
        QVERIFY(studio.picture(plain).at(0, 0).colour == (Rgb{188, 137, 99}));
        QCOMPARE(studio.apply("remove-sky", {}), "");
        QVERIFY(Stage::of(load(studio.model).value()) == Stage());
    }

    static void aBrokenPanoramaIsNamedWithItsCause() {
        const Studio studio;
        QCOMPARE(studio.trace("whole.exr"), "");
        writeText(studio.folder / "cut.exr", readText(studio.folder / "whole.exr").substr(0, 600));
        writeText(studio.folder / "cut.hdr", orangePanorama().substr(0, 70));
        QVERIFY(has(studio.trace("a.png", {"--sky", utf8Of(studio.folder / "cut.exr")}),
                    "cut.exr: the EXR file cannot be read"));
        QVERIFY(has(studio.trace("a.png", {"--sky", utf8Of(studio.folder / "cut.hdr")}),
                    "cut.hdr: the file is cut short"));
        QVERIFY(has(studio.trace("a.png", {"--sky", utf8Of(studio.model)}), "neither a Radiance"));
        QVERIFY(has(studio.trace("whole.exr", {"--sky", utf8Of(studio.folder / "whole.exr")}), "whole.exr"));
        QVERIFY(!std::filesystem::exists(studio.folder / "a.png"));
    }

    static void aSavedCameraSeesWhatItWasAimedAt() {
        const Studio studio;
        QCOMPARE(studio.apply("save-camera", {"--name", "Tip \"木\"", "--target", "0.25,0.05,0.05",
                                              "--distance", "0.2", "--yaw", "90", "--field-of-view", "10"}),
                 "");
        const Rgb seen = studio.picture({"--camera", "Tip \"木\""}).at(2, 2).colour;
        QVERIFY(seen.g > 2 * seen.r && seen.g > 2 * seen.b);
        QVERIFY(has(studio.trace("a.png", {"--camera", "other"}), "choose one of \"Tip \"木\"\""));
    }

    static void anIsometricCubeIsARegularHexagon() {
        const Studio studio(Document::withVolume(filled({}, {Int3(0), Int3(8)}, red)));
        const Image image = studio.picture({"--projection", "isometric", "--transparent", "--no-ground"});
        double area = 0;
        for (const Pixel pixel : image.pixels) {
            area += pixel.alpha / 255.0;
        }
        // From corner to corner it fills 86% of the height.
        const double side = 0.86 * 24 / 2;
        QVERIFY(std::abs(area / (1.5 * std::numbers::sqrt3 * side * side) - 1) < 0.02);
    }

    static void aTurntableAndAClipGiveTheirFrames() {
        const Studio studio(machineScene());
        QCOMPARE(studio.trace("turn.png", {"--turntable", "3"}), "");
        QCOMPARE(studio.trace("run.exr", {"--frames", "--rate", "2"}), "");
        QCOMPARE(studio.trace("turn.gif", {"--turntable", "5"}), "");
        QCOMPARE(joinText(studio.folder.names(), " "),
                 "a.tuff run_0001.exr run_0002.exr turn.gif turn_0001.png turn_0002.png turn_0003.png");
        QVERIFY(readText(studio.folder / "turn_0001.png") != readText(studio.folder / "turn_0002.png"));
        QImageReader gif(qtPathOf(studio.folder / "turn.gif"));
        QVERIFY(gif.imageCount() == 5 && gif.loopCount() == -1 && gif.read().width() == 33 &&
                gif.nextImageDelay() == 40);
        QVERIFY(has(studio.trace("turn.png", {"--turntable", "2"}), "from turn_0003.png on are left"));
    }

    static void anMp4NeedsFfmpeg() {
        const Studio studio;
        std::filesystem::create_directory(studio.folder / "100%d");
        const std::string said = studio.trace("100%d/-a.mp4", {"--turntable", "4"});
        const std::optional<Path> probe = findProgram("ffprobe");
        if (!findProgram("ffmpeg") || !probe) {
            QVERIFY(findProgram("ffmpeg") || has(said, "needs the program ffmpeg"));
            QSKIP("ffmpeg is not installed");
        }
        QCOMPARE(said, "");
        QCOMPARE(run(*probe, {"-v", "error", "-show_entries", "stream=width,height,nb_frames,r_frame_rate",
                              "-of", "csv", studio.folder / "100%d/-a.mp4"})
                     .out,
                 "stream,34,24,25/1,4\n");
        QCOMPARE(std::distance(std::filesystem::directory_iterator(studio.folder / "100%d"), {}), 1);
    }

    static void scriptsReadAndChangeTheStage() {
        const Studio studio;
        writeText(studio.folder / "a.lua",
                  R"(tuff.operations.set_stage(document, { preset = "night", fog = 0.5 })
            tuff.operations.save_camera(document, { target = Vec(1, 2, 3), distance = 4, yaw = 10, projection = "isometric" })
            local camera = document:cameras()[1]
            print(document:stage().fog, document:stage().glow_strength > 1, camera.name, camera.yaw, camera.target.z))");
        const Run ran = cli({"run", studio.folder / "a.lua", "--in", studio.model});
        QCOMPARE(ran.err + ran.out, "0.5\ttrue\tCamera 1\t45.0\t3.0\n");
    }
};

TUFF_TEST_CASE(RenderCommandTest)
#include "render_command_test.moc"
