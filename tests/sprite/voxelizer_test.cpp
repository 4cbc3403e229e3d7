#include "engine/image/decoders.hpp"
#include "engine/sprite/hints/hint.hpp"
#include "engine/sprite/shapes/distance.hpp"
#include "engine/sprite/tidying.hpp"
#include "engine/volume/measure.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

#include <numbers>
#include <set>

using namespace tuff;
using namespace tuff::test;

namespace {

const std::span shapes = std::span(hintNames).subspan(1);

Image square() {
    return imageOf(32, 32, [](int x, int) { return Pixel{{200, static_cast<std::uint8_t>(100 + x), 0}}; });
}

Image disc() {
    return imageOf(32, 32, [](int x, int y) {
        return std::hypot(x - 15.5, y - 15.5) < 16 ? Pixel{red.colour()} : noPixel;
    });
}

Image tree() {
    return decodePng(bytesOf(readText(sourceFile("resources/sprites/tree_oak.png")))).value();
}

/// The voxels behind a pixel.
Box columnOf(const Volume& volume, int x, int y) {
    return cropped(volume, {{x, y, -99}, {x + 1, y + 1, 99}}).bounds();
}

bool isNear(const Volume& volume, double count, double tolerance) {
    return std::abs(static_cast<double>(volume.solidCount()) / count - 1) < tolerance;
}

} // namespace

class VoxelizerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theFrontViewIsTheSpriteAndTheMiddleSliceIsWhole() {
        QVERIFY(holds([] {
            const Image image = drawnImage();
            const Values options{{"depth", whole(draw(0, 20))},
                                 {"seed", whole(draw(0, 99))},
                                 {"exact_front", true},
                                 {"outline", word(std::array{"auto", "hide", "keep"}[draw(0, 2)])}};
            for (const std::string_view hint : shapes) {
                const Volume volume = shapeOf(image, hint.data(), options);
                const bool turned = hint == "long-z";
                const Int3 towardsEye = unitStep(turned ? 0 : 2);
                const Image seen = imageOf(image.width, image.height, [&](int x, int y) {
                    const Int3 middle =
                        turned ? Int3(0, image.height - 1 - y, -1 - x) : Int3(x, image.height - 1 - y, 0);
                    REQUIRE(volume.at(middle).solid() == (image.at(x, y) != noPixel));
                    return seenAlong(volume, middle + 40 * towardsEye, -towardsEye);
                });
                REQUIRE(seen == image);
                const Box box = volume.bounds();
                REQUIRE(turned || Box({0, 0, -40}, {image.width, image.height, 40}).contains(box));
                REQUIRE(turned || box.min.z + box.max.z == 0 || box.min.z + box.max.z == 1);
            }
        }));
    }

    static void depthIsExactOrALimit() {
        QVERIFY(holds([] {
            const Image image = drawnImage();
            const int depth = draw(0, 20);
            const int thick = std::max(depth, 1);
            const Values options{{"depth", whole(depth)}};
            const auto solid = std::ranges::count(image.pixels, 255, &Pixel::alpha);
            REQUIRE(std::cmp_equal(shapeOf(image, "flat", options).solidCount(), solid * thick));
            REQUIRE(shapeOf(image, "balloon", options).bounds().size().z <= thick);
            REQUIRE(shapeOf(image, "long-x", options).bounds().size().z == thick);
            REQUIRE(shapeOf(image, "long-z", options).bounds().size().x == thick);
            const Int3 blob = shapeOf(image, "blob", options).bounds().size();
            REQUIRE(blob.z == blob.x);
            const Volume body = shapeOf(image, "mirror", options);
            REQUIRE(applied(body, "flip", {{"axis", word("z")}}) == body);
        }));
    }

    static void roundShapesHaveTheirVolumes() {
        const Volume cylinder = shapeOf(square(), "cylinder");
        QCOMPARE(cylinder.bounds().size().z, 32);
        QVERIFY(isNear(cylinder, std::numbers::pi / 4 * 32'768, 0.05));
        QCOMPARE(shapeOf(square(), "tall").solidCount(), 32'768U);
        const Volume ball = shapeOf(disc(), "balloon", {{"depth", whole(32)}});
        QVERIFY(isNear(ball, std::numbers::pi / 6 * 32'768, 0.1));
        QVERIFY(columnOf(ball, 16, 16).size().z == 32 && columnOf(ball, 0, 16).size().z <= 12);
    }

    static void eachRunTurnsAboutItsOwnCentre() {
        const Volume posts = shapeOf(imageOf("rrr..ggggggg"), "cylinder");
        QCOMPARE(columnOf(posts, 1, 0).size().z, 3);
        QCOMPARE(columnOf(posts, 8, 0).size().z, 7);
        QVERIFY(columnOf(posts, 5, 0).size().z < 7 &&
                columnOf(posts, 5, 0).size() == columnOf(posts, 11, 0).size());
    }

    static void aTowersSidesRepeatItsFrontWhichOwnsTheCorners() {
        const Volume tower = shapeOf(imageOf("rgbwk"), "tall", {{"outline", word("keep")}});
        QVERIFY(imageOf(5, 1, [&](int x, int) { return seenAlong(tower, {9, 0, 2 - x}, {-1, 0, 0}); }) ==
                imageOf("kgbwk"));
        QVERIFY(imageOf(5, 1, [&](int x, int) { return seenAlong(tower, {-9, 0, x - 2}, {1, 0, 0}); }) ==
                imageOf("rgbwr"));
    }

    static void aWallHasARoundTopAndSquareEnds() {
        const Volume wall = shapeOf(square(), "long-x", {{"depth", whole(8)}});
        QVERIFY(columnOf(wall, 9, 31).size().z < 8 && columnOf(wall, 9, 0).size().z == 8);
        for (int y = 0; y < 32; ++y) {
            QVERIFY(columnOf(wall, 0, y).size() == columnOf(wall, 16, y).size());
            QVERIFY(columnOf(wall, 31, y).size() == columnOf(wall, 16, y).size());
        }
    }

    static void noTwoHintsAgreeAndABlobFollowsItsSeed() {
        std::set<std::uint64_t> hashes;
        for (const std::string_view hint : shapes) {
            hashes.insert(contentHash(shapeOf(tree(), hint.data()), Progress()).value());
        }
        QCOMPARE(hashes.size(), shapes.size());
        QVERIFY(shapeOf(tree(), "blob", {{"seed", whole(2)}}) != shapeOf(tree(), "blob"));
    }

    static void anOutlineStaysOffTheSides() {
        const Image outlined = imageOf("kkkkk kgggk kgggk kgggk kkkkk");
        const Int3 onSide(0, 2, 0);
        QVERIFY(shapeOf(outlined, "flat", {{"depth", whole(8)}}).at(onSide).colour() == green.colour());
        QVERIFY(
            shapeOf(outlined, "flat", {{"depth", whole(8)}, {"outline", word("keep")}}).at(onSide).colour() ==
            Rgb());
        // Dark on one side only is a drawing, not an outline.
        QVERIFY(shapeOf(imageOf("kgggg kgggg kgggg kgggg kgggg"), "flat", {{"depth", whole(8)}})
                    .at(onSide)
                    .colour() == Rgb());
    }

    static void alphaDecidesWhatIsSolid() {
        const Image fading =
            imageOf(3, 1, [](int x, int) { return Pixel{red.colour(), static_cast<std::uint8_t>(15 + x)}; });
        QCOMPARE(shapeOf(fading, "flat").solidCount(), 1U);
        QCOMPARE(shapeOf(fading, "flat", {{"alpha_threshold", whole(0)}}).solidCount(), 3U);
        QVERIFY(failsWith(imported(imageOf("...")), "thing.png: the picture is fully transparent"));
    }

    static void distancesAgreeWithBruteForce() {
        QVERIFY(holds(
            [] {
                const Cutout cutout = cutOut(drawnImage(), {}, 1);
                const Raster<int> distances = squaredDistanceToEdge(cutout);
                const Raster<int> heights = squaredHeightOfBalls(distances);
                cutout.forEach([&](int x, int y) {
                    int nearest = 9999;
                    int highest = 0;
                    forEachCell({{-1, -1, 0}, {cutout.width + 1, cutout.height + 1, 1}}, [&](Int3 other) {
                        const int apart = (other.x - x) * (other.x - x) + (other.y - y) * (other.y - y);
                        nearest = cutout.at(other.x, other.y).solid() ? nearest : std::min(nearest, apart);
                        highest = std::max(highest, distances.at(other.x, other.y) - apart);
                    });
                    REQUIRE(distances.at(x, y) == nearest && heights.at(x, y) == highest);
                });
            },
            25));
    }
};

TUFF_TEST_CASE(VoxelizerTest)
#include "voxelizer_test.moc"
