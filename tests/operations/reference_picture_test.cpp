#include "engine/document/reference_placement.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>
#include <glm/geometric.hpp>

#include <cmath>
#include <numbers>

using namespace tuff;
using namespace tuff::test;

class ReferencePictureTest : public QObject {
    Q_OBJECT

    static Result<Outcome> withPicture(const Document& document, const char* operation, const Image& image,
                                       Values arguments = {}, LayerId layer = firstLayer) {
        return outcomeOf(document,
                         {operation,
                          {layer},
                          std::move(arguments),
                          Shared(OperationInput{.pictures = {{PictureRole::Main, pictureOf({image})}}})});
    }

    static Result<Outcome> projectingReference(const Document& document, Values arguments = {}) {
        arguments["reference"] = word("thing");
        return outcomeOf(document, {"project-picture", {}, std::move(arguments), Shared(OperationInput())});
    }

    /// Each pixel has a colour of its own.
    static Image chart(int width, int height) {
        return imageOf(width, height, [](int x, int y) {
            return Pixel{{static_cast<std::uint8_t>(10 * x), static_cast<std::uint8_t>(10 * y), 77}};
        });
    }

    static Document block(const Box& box) { return Document::withVolume(filled({}, box, green)); }

    /// In voxels: the picture's bottom left, bottom right and top left.
    static std::array<Int3, 3> cornersOf(const Document& document) {
        const ReferenceInWorld shown = shownReferences(document).back();
        const auto corner = [&](int x, int y) {
            return Int3(glm::round(shown.placement.toWorld(Int3(x, y, 0)) / defaultVoxelSize.metres()));
        };
        return {corner(0, 0), corner(shown.reference.size.x, 0), corner(0, shown.reference.size.y)};
    }

private Q_SLOTS:
    static void aReferenceStandsBehindTheModelAndIsNotMirrored() {
        const Document empty = Document::withVolume({});
        const auto added = [](const Document& document, const char* plane) {
            return withPicture(document, "add-reference", chart(12, 8), {{"plane", word(plane)}}).value();
        };
        const Outcome front = added(empty, "front");
        QVERIFY(front.layer == firstLayer && defaultLayer(front.document) == firstLayer);
        QVERIFY(merged(front.document).empty());
        QVERIFY(cornersOf(front.document) == (std::array<Int3, 3>{{{-6, 0, -6}, {6, 0, -6}, {-6, 8, -6}}}));
        // From +X, right is -Z. From above, up is -Z.
        QVERIFY(cornersOf(added(empty, "side").document) ==
                (std::array<Int3, 3>{{{-6, 0, 6}, {-6, 0, -6}, {-6, 8, 6}}}));
        QVERIFY(cornersOf(added(empty, "top").document) ==
                (std::array<Int3, 3>{{{-6, 0, 4}, {6, 0, 4}, {-6, 0, -4}}}));
        QVERIFY(cornersOf(added(block({{20, 0, -30}, {24, 3, 30}}), "front").document)[0] ==
                Int3(16, 0, -32));

        const Document two = added(front.document, "side").document;
        QCOMPARE(two.layers.back()->name, "thing 2");
        QVERIFY(decodePng(*shownReferences(two).back().reference.png) == chart(12, 8));
        const LayerId last = two.layers.back()->id;
        QCOMPARE(
            shownReferences(*apply(two, "set-reference", {{"opacity", 0.25}}, last)).back().reference.opacity,
            0.25);
        QCOMPARE(shownReferences(*apply(two, "set-layer", {{"visible", false}}, last)).size(), 1U);
        QVERIFY(failsWith(apply(two, "set-reference", {{"opacity", 1.0}}), "is not a reference picture"));
    }

    static void aLargePictureIsReduced() {
        const auto stored = [](const Image& image) {
            return shownReferences(withPicture({}, "add-reference", image, {}, LayerId::None)->document)
                .back()
                .reference;
        };
        const Reference photograph = stored(imageOf(
            4096, 4, [](int x, int) { return x % 2 == 0 ? Pixel{{255, 255, 255}} : Pixel{{0, 0, 0}}; }));
        // Half of white's light is 188 in sRGB.
        QVERIFY(decodePng(*photograph.png) ==
                imageOf(2048, 2, [](int, int) { return Pixel{{188, 188, 188}}; }));
        const Image art = chart(20, 3);
        const Reference enlarged =
            stored(imageOf(320, 48, [&](int x, int y) { return art.at(x / 16, y / 16); }));
        QVERIFY(decodePng(*enlarged.png) == art && enlarged.size == glm::ivec2(20, 3));
    }

    static void aFileIsSeenFromItsSideAsItIs() {
        struct Side {
            const char* name;
            Int3 towards;
            Int3 right;
            Int3 up;
        };
        constexpr int edge = 6;
        const Image image = chart(edge, edge);
        const Box box{Int3(-edge / 2), Int3(edge / 2)};
        PlainGrid plain(box);
        forEachCell(box, [&](Int3 cell) {
            const int mixed = (cell.x + 9) * 7 + (cell.y + 9) * (cell.z + 9) * 3;
            plain.set(cell,
                      mixed % 5 < 2 ? Voxel() : Voxel(static_cast<MaterialId>(1 + mixed % 3), {1, 2, 3}));
        });
        QVERIFY(plain.bounds() == box);
        const Volume volume = plain.toVolume();
        for (const Side& side : {Side{"front", {0, 0, 1}, {1, 0, 0}, {0, 1, 0}},
                                 {"back", {0, 0, -1}, {-1, 0, 0}, {0, 1, 0}},
                                 {"right", {1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
                                 {"left", {-1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
                                 {"top", {0, 1, 0}, {1, 0, 0}, {0, 0, -1}},
                                 {"bottom", {0, -1, 0}, {1, 0, 0}, {0, 0, 1}}}) {
            for (const bool through : {false, true}) {
                const PlainGrid wanted = plain.mapped([&](Int3 cell) {
                    const Real3 middle = Real3(cell) + 0.5;
                    const Pixel pixel =
                        image.at(static_cast<int>(edge / 2.0 + glm::dot(middle, Real3(side.right))),
                                 static_cast<int>(edge / 2.0 - glm::dot(middle, Real3(side.up))));
                    const bool hidden = seenAlong(volume, cell + side.towards, side.towards, edge) != noPixel;
                    return hidden && !through ? plain.at(cell)
                                              : Voxel(plain.at(cell).material(), pixel.colour);
                });
                const Result<Outcome> painted =
                    withPicture(Document::withVolume(volume), "project-picture", image,
                                {{"side", word(side.name)}, {"through", through}});
                QVERIFY2(wanted.matches(volumeIn(painted.value().document)), side.name);
            }
        }
    }

    static void opacityAlphaAveragingAndTheSelectionCount() {
        Document strip = Document::withVolume(filled({}, {Int3(0), {5, 1, 1}}, Voxel(4, {0, 0, 0})));
        strip.selection = Selection(Box{{1, 0, 0}, {4, 1, 1}});
        strip.selectionLayer = firstLayer;
        // Two pixels fall on each selected voxel.
        const Volume painted =
            volumeIn(withPicture(strip, "project-picture", imageOf("wkw..."), {{"opacity", 0.5}})->document);
        const std::array<std::uint8_t, 5> wanted{0, 188 / 2, 256 / 4, 0, 0};
        for (int x = 0; x < 5; ++x) {
            QVERIFY(painted.at({x, 0, 0}) == Voxel(4, {wanted[x], wanted[x], wanted[x]}));
        }
    }

    static void aReferencePaintsATurnedLayerWhereItLies() {
        const Image image = chart(24, 8);
        const Box box{{-5, 1, -2}, {5, 7, 2}};
        Document document = withPicture(Document::withVolume({}), "add-reference", image)->document;
        document.setVolume(firstLayer, filled({}, box, green));
        document.changeLayer(firstLayer, [](Layer& layer) { layer.pose = {{1.1, 0, 0}, {0, 30, 0}}; });
        const Volume painted = volumeIn(projectingReference(document).value().document);
        const double angle = std::numbers::pi / 6;
        forEachCell(box, [&](Int3 cell) {
            const double x = 1.1 + (cell.x + 0.5) * std::cos(angle) + (cell.z + 0.5) * std::sin(angle);
            // The turn brings the left side into view.
            const bool seen = cell.z == box.max.z - 1 || cell.x == box.min.x;
            const Voxel own(green.material(), image.at(static_cast<int>(x + 12), 7 - cell.y).colour);
            QVERIFY(painted.at(cell) == (seen ? own : green));
        });
    }

    static void layersHideEachOtherAndLinkedCopiesGetTheirOwnPaint() {
        Document document = withPicture(Document::withVolume({}), "add-reference", imageOf("rrbb"))->document;
        document.setVolume(firstLayer, filled({}, {{-2, 0, 0}, {0, 1, 1}}, green));
        const Layer copy{.id = document.takeLayerId(),
                         .name = "Copy",
                         .content = LinkContent{firstLayer},
                         .transform = {.offset = {2, 0, 0}}};
        const Layer post{.id = document.takeLayerId(),
                         .name = "Post",
                         .content = VolumeContent{volumeOf({{{-2, 0, 5}, green}})},
                         .locked = true};
        insertAbove(document, LayerId::None, copy);
        insertAbove(document, LayerId::None, post);
        const Outcome outcome = projectingReference(document).value();
        const auto as = [](Voxel voxel) { return Voxel(green.material(), voxel.colour()); };
        QVERIFY(merged(outcome.document) == volumeOf({{{-2, 0, 5}, green},
                                                      {{-2, 0, 0}, green},
                                                      {{-1, 0, 0}, as(red)},
                                                      {{0, 0, 0}, as(blue)},
                                                      {{1, 0, 0}, as(blue)}}));
        QCOMPARE(outcome.warnings, Warnings{"gave 1 linked copy its own voxels"});
        QCOMPARE(outcome.document.layers.size(), 4U);
    }

    static void theCommandLineAndLuaTakeAPictureOrAReference() {
        const TemporaryFolder folder;
        writePng(folder / "flag.png", imageOf("rb"));
        QVERIFY(save(block({{-1, 0, 0}, {1, 1, 1}}), folder / "a.tuff"));
        const auto status = [&](const char* operation, const char* in, const char* out,
                                std::vector<std::string> flags) {
            flags.insert(flags.begin(), {"apply", operation, utf8Of(folder / in), utf8Of(folder / out)});
            return cli(flags).status;
        };
        QCOMPARE(status("add-reference", "a.tuff", "b.tuff", {"--source", utf8Of(folder / "flag.png")}), 0);
        QCOMPARE(status("project-picture", "b.tuff", "c.tuff", {"--reference", "flag"}), 0);
        QCOMPARE(status("project-picture", "a.tuff", "d.tuff", {"--source", utf8Of(folder / "flag.png")}), 0);
        QCOMPARE(status("project-picture", "b.tuff", "none.tuff", {}), 2);
        writeText(folder / "a.lua",
                  "tuff.operations.add_reference(document, { source = tuff.ask_to_read() })\n"
                  "tuff.operations.project_picture(document, { reference = 'flag' })");
        QCOMPARE(cli({"run", folder / "a.lua", "--in", folder / "a.tuff", "--out", folder / "e.tuff",
                      "--read", folder / "flag.png"})
                     .status,
                 0);
        for (const char* name : {"c.tuff", "d.tuff", "e.tuff"}) {
            QVERIFY(frontOf(merged(load(folder / name).value()), 1, 1) == imageOf("b"));
        }
    }
};

TUFF_TEST_CASE(ReferencePictureTest)
#include "reference_picture_test.moc"
