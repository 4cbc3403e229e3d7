#include "engine/core/parallel.hpp"
#include "engine/trace/film/develop.hpp"
#include "engine/trace/film/open_image_denoise.hpp"
#include "engine/trace/film/resolve.hpp"
#include "engine/trace/film/sample_plan.hpp"
#include "engine/trace/materials/medium.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/tracing.hpp"

#include <QTest>

#include <numeric>
#include <ranges>

using namespace tuff;
using namespace tuff::test;

namespace {

constexpr Voxel matteWhite(1, whiteColour);
constexpr Voxel special(2, whiteColour);

/// An open box with a post in it, where light must bounce many times to get out.
Volume cupOf(Voxel voxel) {
    return filled(filled(filled({}, {{-5, 0, -5}, {5, 6, 5}}, voxel), {{-4, 1, -4}, {4, 6, 4}}, {}),
                  {{0, 0, 0}, {2, 8, 1}}, voxel);
}

const StageCamera atTheCup{{}, "", {0, 3, 0}, 30, 50, 22};

Volume floorOf(Voxel voxel = matteWhite) {
    return filled({}, {{-40, -1, -40}, {40, 0, 40}}, voxel);
}

/// The form factor from a point to a parallel square whose middle lies straight above it.
double squareFormFactor(double halfSide, double height) {
    const double slant = std::hypot(halfSide, height);
    return 4 / std::numbers::pi * halfSide / slant * std::atan(halfSide / slant);
}

/// The light that a floor sends up from the origin, seen from under whatever hangs above it.
double floorLight(const trace::Subject& subject, Stage stage) {
    stage.width = stage.height = 8;
    stage.samples = 256;
    return meanOf(traced(subject, stage, {{Projection::Perspective, 1}, "", Real3(0), 0, 90, 0.5})).y;
}

double rootMeanSquare(const HalfImage& a, const HalfImage& b) {
    double sum = 0;
    forEachCell({Int3(0), {a.width, a.height, 1}}, [&](Int3 pixel) {
        const glm::vec4 apart = a.at(pixel.x, pixel.y) - b.at(pixel.x, pixel.y);
        sum += glm::dot(apart, apart);
    });
    return std::sqrt(sum / static_cast<double>(a.pixels.size()));
}

} // namespace

class TracedPictureTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aWhiteModelVanishesUnderAnEvenSky() {
        for (const VoxelLook look : {VoxelLook::Sharp, VoxelLook::Bevelled}) {
            Stage stage = furnaceStage();
            stage.skyColour = {120, 150, 201};
            stage.look = look;
            stage.toneMap = ToneMap::None;
            stage.samples = 4;
            stage.denoise = true;
            stage.denoiser = Denoiser::Builtin;
            const Image image =
                trace::develop(traced(subjectOf({cupOf(matteWhite)}), stage, atTheCup), stage);
            QVERIFY(std::ranges::all_of(image.pixels,
                                        [&](Pixel pixel) { return pixel == Pixel{stage.skyColour}; }));
        }
    }

    static void soDoWhiteMetalPlasticGlassAndCloud() {
        for (const Surface& surface :
             std::initializer_list<Surface>{{.roughness = 0, .metalness = 1},
                                            {.roughness = 0.8F, .metalness = 1},
                                            {.roughness = 0.3F},
                                            {.roughness = 0, .transparency = 1},
                                            {.roughness = 0.5F, .transparency = 0.5F},
                                            {.cloud = 0.3F}}) {
            QVERIFY(within(meanOf(traced(subjectOf({cupOf(special)}, surface), furnaceStage(), atTheCup)).y,
                           1, 0.015));
        }
    }

    static void aLampOverAFloorGivesTheAnalyticValue() {
        // A black floor would show nothing, and a lamp reflects nothing.
        const Surface lamp{.emission = 1, .glowPower = 3};
        const Volume panel = filled({}, {{-3, 5, -3}, {3, 6, 3}}, special);
        QVERIFY(within(floorLight(subjectOf({floorOf(), panel}, lamp), darkStage()),
                       8 * squareFormFactor(3, 5), 0.01));
    }

    static void thousandsOfLampsConverge() {
        // Colours that differ in their blue keep the faces from merging.
        VolumeWriter lamps(floorOf());
        forEachCell({{-40, 2, -40}, {40, 3, 40}}, [&](Int3 cell) {
            lamps.set(cell, Voxel(2, {255, 255, static_cast<std::uint8_t>((cell.x + cell.z) & 1)}));
        });
        Stage stage = darkStage();
        stage.samples = 16;
        const HalfImage image = traced(subjectOf({lamps.commit()}, {.emission = 1}), stage,
                                       {{Projection::Perspective, 1}, "", Real3(0), 0, 90, 0.5});
        QVERIFY(within(meanOf(image).y, squareFormFactor(40, 2), 0.01));
        forEachCell({Int3(0), {24, 24, 1}},
                    [&](Int3 pixel) { QVERIFY(within(image.at(pixel.x, pixel.y).y, 1, 0.5)); });
    }

    static void theSunLightsByItsCosine() {
        for (const double size : {0.5, 40.0}) {
            Stage stage = darkStage();
            stage.sunStrength = 2;
            stage.sunColour = whiteColour;
            stage.sunElevation = 30;
            stage.sunSize = size;
            QVERIFY(within(floorLight(subjectOf({floorOf()}), stage), 1, 0.005));
        }
    }

    static void noLightLeaksIntoARoomOfWallsThatOnlyTouch() {
        std::vector<Volume> walls;
        for (int axis = 0; axis < 3; ++axis) {
            for (const int side : {-4, 3}) {
                Box wall{Int3(-3), Int3(3)};
                wall.min[axis] = side;
                wall.max[axis] = side + 1;
                walls.push_back(filled({}, wall, matteWhite));
            }
        }
        const Volume joined =
            std::accumulate(walls.begin(), walls.end(), Volume(), [](const Volume& all, const Volume& wall) {
                return overlay(all, wall, Progress()).value();
            });
        Stage stage{
            .ground = false, .width = 24, .height = 24, .samples = 16, .bounces = 6, .denoise = false};
        for (const trace::Subject& room : {subjectOf(walls), subjectOf({joined})}) {
            QCOMPARE(
                meanOf(traced(room, stage, {{Projection::Perspective, 120}, "", Real3(0), 45, 30, 0.1})).y,
                0.0);
        }
    }

    static void glassAbsorbsByItsDepthAlsoAcrossLayers() {
        constexpr Voxel tinted(2, {255, 188, 255});
        const Surface glass{.roughness = 0, .transparency = 1, .refraction = 1, .absorption = 0.25F};
        const double half = linearLight(188);
        const auto through = [&](const std::vector<Volume>& layers) {
            return meanOf(traced(subjectOf(layers, glass), furnaceStage(), fromAbove(Real3(0), 2))).y;
        };
        const auto slab = [&](int from, int to) { return filled({}, {{-9, from, -9}, {9, to, 9}}, tinted); };
        QVERIFY(within(through({slab(0, 4)}), half, 0.01));
        QVERIFY(within(through({slab(0, 4), slab(4, 8)}), half * half, 0.01));
        QVERIFY(within(through({slab(0, 6), slab(2, 8)}), half * half, 0.01));
    }

    static void whatLiesInAnotherLayersGlassShowsAndIsLit() {
        Stage stage = darkStage();
        stage.sunStrength = 1;
        const Volume block = filled({}, {{-9, 0, -9}, {9, 9, 9}}, special);
        const glm::dvec4 seen = meanOf(traced(subjectOf({block, filled({}, {{-3, 2, -3}, {3, 5, 3}}, red)},
                                                        {.roughness = 0, .transparency = 1}),
                                              stage, fromAbove(Real3(0), 2)));
        QVERIFY(seen.x > 0.3 && seen.y < 0.05);
    }

    static void theSunLeavesNoSpecksInFrostedGlass() {
        const Stage stage{.ground = false, .width = 48, .height = 48, .samples = 16, .denoise = false};
        const HalfImage image = traced(
            subjectOf({filled({}, {Int3(-9), Int3(9)}, special)}, {.roughness = 0.6F, .transparency = 1}),
            stage, {{}, "", Real3(0), 150, -30, 40});
        forEachCell({Int3(0), {48, 48, 1}}, [&](Int3 pixel) { QVERIFY(image.at(pixel.x, pixel.y).y < 2); });
    }

    static void fogShowsAShaftOfLight() {
        Stage stage = darkStage();
        stage.sunStrength = 1;
        stage.sunElevation = 90;
        stage.sunSize = 0.5;
        stage.fog = 1;
        const Volume roof = filled(filled({}, {{-30, 20, -30}, {30, 21, 30}}, Voxel(1, {})),
                                   {{-2, 20, -30}, {2, 21, 30}}, {});
        const HalfImage image =
            traced(subjectOf({roof}), stage, {{Projection::Orthographic, 90}, "", {0, 8, 0}, 0, 0, 6});
        // Beyond the roof's ends both rays are in the sun. Only the middle one is for the 60 voxels between
        // them.
        const double radius = std::hypot(30, 30);
        const double density = std::exp(-7.75 / (0.7 * 21)) / (2 * radius);
        const double scattered = std::exp(-density * (radius - 30)) - std::exp(-density * (radius + 30));
        QVERIFY(within(image.at(12, 12).r - image.at(1, 12).r,
                       trace::pi * trace::henyeyGreenstein(0, trace::mediumAnisotropy) * scattered, 0.05));
    }

    static void aTransparentGroundKeepsOnlyItsShadows() {
        Stage stage{.sunElevation = 90,
                    .sunSize = 0.5,
                    .skyStrength = 0,
                    .transparent = true,
                    .width = 24,
                    .height = 24,
                    .samples = 8};
        stage.denoiser = Denoiser::Builtin;
        const Volume table = filled({}, {{-4, 8, -4}, {4, 9, 4}}, red);
        const HalfImage image =
            traced(subjectOf({table}), stage, {{Projection::Orthographic, 90}, "", {0, 4.5, 0}, 0, 30, 10});
        QVERIFY(image.at(12, 7).a == 1 && image.at(12, 7).r > 0.3F);
        QVERIFY(image.at(12, 16).a > 0.95F && image.at(12, 16).r == 0);
        QVERIFY(image.at(1, 16) == glm::vec4(0));
    }

    static void theGroundStaysWhereALimbOnlyDipsBelowIt() {
        const auto groundUnder = [](int lowest) {
            trace::Subject subject = subjectOf({filled({}, {{0, lowest, 0}, {8, 30, 8}}, red)});
            subject.restLevel = 0;
            const trace::Scene scene = tracedScene(subject, {});
            return scene.floor - scene.geometry().toScene(Real3(0)).y;
        };
        QCOMPARE(groundUnder(-2), 0.0F);
        QCOMPARE(groundUnder(-20), -20.0F);
    }

    static void onlyWhatIsOutOfFocusIsBlurred() {
        const Volume edge = filled({}, {{0, -9, -1}, {9, 9, 0}}, Voxel(1, {}));
        const auto greyPixels = [&](double focus) {
            const HalfImage image =
                traced(subjectOf({edge}), furnaceStage(),
                       {{Projection::Perspective, 30, true, 2, Real3(0, 0, focus)}, "", Real3(0), 0, 0, 20});
            return std::ranges::count_if(std::views::iota(0, 24),
                                         [&](int x) { return std::abs(image.at(x, 12).y - 0.5F) < 0.45F; });
        };
        QVERIFY(greyPixels(0) <= 1 && greyPixels(-60) >= 6);
    }

    static void denoisingRemovesNoiseAndKeepsColours_data() {
        QTest::addColumn<bool>("builtin");
        QTest::newRow("built-in") << true;
        QTest::newRow("Open Image Denoise") << false;
    }

    static void denoisingRemovesNoiseAndKeepsColours() {
        QFETCH(const bool, builtin);
        if (!builtin && !trace::hasOpenImageDenoise()) {
            QSKIP("Open Image Denoise is not installed");
        }
        VolumeWriter chequered(cupOf(matteWhite));
        forEachCell({{-4, 0, -4}, {4, 1, 4}},
                    [&](Int3 cell) { chequered.set(cell, (cell.x + cell.z) % 2 == 0 ? red : blue); });
        const trace::Subject subject = subjectOf({chequered.commit()});
        Stage stage{.width = 64, .height = 64, .samples = 96, .denoise = false};
        stage.denoiser = builtin ? Denoiser::Builtin : Denoiser::Auto;
        const StageCamera camera = fromAbove(Real3(0), 8);
        const HalfImage converged = traced(subject, stage, camera);
        stage.samples = 4;
        const HalfImage noisy = traced(subject, stage, camera);
        stage.denoise = true;
        const HalfImage clean = traced(subject, stage, camera);
        QVERIFY(rootMeanSquare(clean, converged) < 0.6 * rootMeanSquare(noisy, converged));
        QVERIFY(within(meanOf(clean).x, meanOf(converged).x, 0.03));
        // The pixels on both sides of a line between red and blue.
        QVERIFY(clean.at(7, 4).r > 10 * clean.at(7, 4).b && clean.at(8, 4).b > 10 * clean.at(8, 4).r);
    }

    static void samplesGoToEdgesAndSpareThePlainGround() {
        const Stage stage{.sunStrength = 0, .samples = 64};
        const trace::Scene scene =
            tracedScene(subjectOf({filled({}, {{0, 0, -9}, {9, 1, 9}}, Voxel(1, {}))}), stage);
        trace::Film film({41, 8});
        const trace::Camera camera(fromAbove(Real3(0), 8), film.size(), scene);
        Progress progress;
        QVERIFY(trace::expose(film, {0, 0}, scene, camera, trace::evenSamplesOf(stage), progress));
        QVERIFY(trace::planSamples(film, scene, progress));
        QVERIFY(trace::expose(film, {0, 0}, scene, camera, stage.samples - film.samples, progress));
        QCOMPARE(film.rows[4].pixels[20].samples, 64);
        QCOMPARE(film.rows[4].pixels[3].samples, 8);
    }

    static void progressEndsAtItsTotal() {
        for (const bool denoise : {false, true}) {
            const Stage stage{.width = 40, .height = 30, .denoise = denoise, .denoiser = Denoiser::Builtin};
            Progress progress;
            progress.start("Tracing", trace::stepsOfPicture(stage));
            QVERIFY(trace::tracePicture(tracedScene(subjectOf({cupOf(red)}), stage), atTheCup, progress));
            QVERIFY(within(progress.fraction(), 1, 0.01));
        }
    }

    static void oneThreadAndTwoGiveTheSamePicture() {
        const trace::Subject subject =
            subjectOf({cupOf(special), filled({}, {Int3(-2), Int3(3)}, red)}, {0.3F, 0, 0.5F, 0.6F});
        const Stage stage{.sky = SkyKind::Daylight,
                          .fog = 0.4,
                          .width = 40,
                          .height = 30,
                          .samples = 20,
                          .denoiser = Denoiser::Builtin};
        const HalfImage byAll = traced(subject, stage, atTheCup);
        setThreadLimit(1);
        const HalfImage byOne = traced(subject, stage, atTheCup);
        setThreadLimit(0);
        QVERIFY(byOne.pixels == byAll.pixels && meanOf(byOne).x > 0.1);
    }

    static void tilesLeaveNoSeam() {
        // Twice as wide as a tile may be, with the seam across a soft shadow.
        const Stage stage{.width = 1200, .height = 2, .samples = 8, .denoiser = Denoiser::Builtin};
        const trace::Scene scene = tracedScene(subjectOf({filled({}, {{-3, 3, 2}, {-1, 4, 9}}, red)}), stage);
        const StageCamera camera = fromAbove(Real3(0), 0.01);
        Progress progress;
        const HalfImage tiled = trace::tracePicture(scene, camera, progress).value();
        trace::Film film({stage.width, stage.height});
        QVERIFY(trace::expose(film, {0, 0}, scene, trace::Camera(camera, film.size(), scene), 8, progress));
        const auto whole = trace::resolve(film, scene, trace::Denoising::Builtin, progress).value();
        for (int x = 0; x < stage.width; ++x) {
            QVERIFY(within(tiled.at(x, 0).y, whole[x].y, 0.001));
        }
    }

    static void theFilmAddsBloomAndVignette() {
        HalfImage light = HalfImage::ofSize({64, 64});
        forEachCell({Int3(0), {64, 64, 1}},
                    [&](Int3 pixel) { light.set(pixel.x, pixel.y, {0.2F, 0.2F, 0.2F, 1}); });
        light.set(32, 32, {900, 450, 0, 1});
        const auto redAt = [&](const Stage& stage, int x, int y) {
            return int{trace::develop(light, stage).at(x, y).colour.r};
        };
        QCOMPARE(redAt({.toneMap = ToneMap::None, .bloom = 0}, 34, 32), 124);
        QVERIFY(std::abs(redAt({.bloom = 0}, 34, 32) - 124) <= 1);
        QVERIFY(redAt({.bloom = 1}, 34, 32) > 140);
        QVERIFY(redAt({.bloom = 0, .vignette = 1}, 0, 0) < 80 &&
                redAt({.bloom = 0, .vignette = 1}, 34, 32) > 121);
    }
};

TUFF_TEST_CASE(TracedPictureTest)
#include "traced_picture_test.moc"
