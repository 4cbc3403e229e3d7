#include "tests/support/files.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/plain_parts.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

#include <numbers>

using namespace tuff;
using namespace tuff::test;

namespace {

const Box modelSpace{{-18, -3, 9}, {3, 18, 20}};

PlainGrid drawnModel() {
    PlainGrid plain = PlainGrid::of(PlainGrid::drawn(modelSpace).toVolume(), modelSpace.grown(1));
    plain.set(drawCell(modelSpace), green);
    return plain;
}

Document selected(const Volume& volume, const Box& box) {
    Document document = Document::withVolume(volume);
    document.selection = Selection(box);
    return document;
}

} // namespace

class ModelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void flipTranslateAndCropAgreeWithAPlainArray() {
        QVERIFY(holds(
            [] {
                const PlainGrid plain = drawnModel();
                const Box box = plain.bounds();
                const int axis = draw(0, 2);
                const PlainGrid flipped = plain.mapped([&](Int3 cell) {
                    cell[axis] = box.min[axis] + box.max[axis] - 1 - cell[axis];
                    return plain.at(cell);
                });
                REQUIRE(flipped.matches(
                    applied(plain.toVolume(), "flip", {{"axis", word(std::array{"x", "y", "z"}[axis])}})));
                const Int3 by = drawCell({Int3(-40), Int3(40)});
                REQUIRE(PlainGrid(box.moved(by))
                            .mapped([&](Int3 cell) { return plain.at(cell - by); })
                            .matches(applied(plain.toVolume(), "translate", {{"by", by}})));
                const Box kept = drawBox(modelSpace);
                const PlainGrid expected = PlainGrid::of(plain.toVolume(), kept);
                REQUIRE(expected.matches(
                    applied(plain.toVolume(), "crop", {{"start", kept.min}, {"end", kept.max - 1}})));
                REQUIRE(expected.matches(volumeIn(*apply(selected(plain.toVolume(), kept), "crop"))));
            },
            30));
    }

    static void quarterTurnsAreAnticlockwiseAndComeFullCircle() {
        const Volume arm = volumeOf({{{0, 0, 0}, red}, {{1, 0, 0}, green}, {{2, 0, 0}, blue}});
        QVERIFY(applied(arm, "rotate", {{"axis", word("y")}}) ==
                volumeOf({{{1, 0, 1}, red}, {{1, 0, 0}, green}, {{1, 0, -1}, blue}}));
        QVERIFY(applied(arm, "rotate", {{"axis", word("z")}, {"degrees", -270.0}}) ==
                volumeOf({{{1, -1, 0}, red}, {{1, 0, 0}, green}, {{1, 1, 0}, blue}}));
        QVERIFY(applied(arm, "rotate", {{"degrees", 180.0}, {"about", word("pivot")}}) ==
                volumeOf({{{-1, 0, -1}, red}, {{-2, 0, -1}, green}, {{-3, 0, -1}, blue}}));
        Volume turned = lopsided();
        for (int turn = 0; turn < 4; ++turn) {
            turned = applied(turned, "rotate");
        }
        QVERIFY(turned == lopsided());
    }

    static void anyAngleAndAnyFactorSampleCellCentres() {
        QVERIFY(holds(
            [] {
                const PlainGrid plain = drawnModel();
                const Box box = plain.bounds();
                const Real3 centre = Real3(box.min + box.max) / 2.0;
                const double degrees = draw(-360, 360) + 0.37;
                const double cosine = std::cos(degrees * std::numbers::pi / 180);
                const double sine = std::sin(degrees * std::numbers::pi / 180);
                const PlainGrid turned = PlainGrid(modelSpace.grown(7)).mapped([&](Int3 cell) {
                    const Real3 p = Real3(cell) + 0.5 - centre;
                    return plain.at(glm::floor(
                        centre + Real3(p.x * cosine + p.y * sine, p.y * cosine - p.x * sine, p.z) + 1e-6));
                });
                REQUIRE(turned.matches(
                    applied(plain.toVolume(), "rotate", {{"axis", word("z")}, {"degrees", degrees}})));

                const int quarters = draw(4, 12);
                const Int3 size = glm::max((box.size() * quarters + 2) / 4, 1);
                const Int3 low = box.min + (box.size() - size) / 2 * Int3(1, 0, 1);
                const PlainGrid resized = PlainGrid({low, low + size}).mapped([&](Int3 cell) {
                    return plain.at(box.min + (2 * (cell - low) + 1) * box.size() / (2 * size));
                });
                REQUIRE(resized.matches(applied(plain.toVolume(), "scale", {{"factor", quarters / 4.0}})));
            },
            40));
        QCOMPARE(applied(filled({}, {Int3(0), Int3(256)}, red), "scale", {{"factor", 4.0}}).solidCount(),
                 1U << 30);
    }

    static void shrinkingKeepsEveryPartAndTheSurfacesColours() {
        QVERIFY(holds(
            [] {
                const PlainGrid plain = drawnModel();
                const Box box = plain.bounds();
                const int sixteenths = draw(1, 15);
                const Int3 size = glm::max((box.size() * sixteenths + 8) / 16, 1);
                const Int3 low = box.min + (box.size() - size) / 2 * Int3(1, 0, 1);
                const Volume small = applied(plain.toVolume(), "scale", {{"factor", sixteenths / 16.0}});
                PlainGrid reached({low, low + size});
                PlainGrid coloured = reached;
                forEachCell(box, [&](Int3 cell) {
                    const Int3 into = low + (2 * (cell - box.min) + 1) * size / (2 * box.size());
                    if (plain.at(cell).solid()) {
                        reached.set(into, small.at(into).solid() ? small.at(into) : red);
                        coloured.set(into,
                                     plain.at(cell) == small.at(into) ? small.at(into) : coloured.at(into));
                    }
                });
                REQUIRE(reached.matches(small) && coloured.matches(small));
            },
            60));
        const Volume lawn = filled(filled({}, {Int3(0), Int3(8)}, red), {{0, 7, 0}, Int3(8)}, green);
        QVERIFY(applied(lawn, "scale", {{"factor", 0.25}}).at({3, 1, 3}) == green);
        QVERIFY(applied(applied(lopsided(), "scale"), "scale", {{"factor", 0.5}}) == lopsided());
    }

    static void hollowKeepsWhatIsNearAir() {
        QVERIFY(holds(
            [] {
                const PlainGrid plain = drawnModel();
                const int thickness = draw(1, 3);
                PlainGrid core = plain;
                for (int step = 0; step < thickness; ++step) {
                    core = core.mapped([&](Int3 cell) {
                        return std::ranges::all_of(sixSteps,
                                                   [&](Int3 side) { return core.at(cell + side).solid(); })
                                   ? core.at(cell)
                                   : Voxel();
                    });
                }
                REQUIRE(
                    plain.mapped([&](Int3 cell) { return core.at(cell).solid() ? Voxel() : plain.at(cell); })
                        .matches(applied(plain.toVolume(), "hollow", {{"thickness", whole(thickness)}})));
            },
            30));
        QCOMPARE(applied(filled({}, {Int3(0), Int3(10)}, red), "hollow").solidCount(), 488U);
    }

    static void cavitiesAreWhatAPlainFloodMisses() {
        QVERIFY(holds(
            [] {
                PlainGrid plain = drawnModel();
                const Box room = drawBox(modelSpace);
                plain.fill(room, blue);
                plain.fill(room.grown(-1), {});
                const PlainGrid open =
                    plain.flooded(plain.box().min, [&](Int3 cell) { return !plain.at(cell).solid(); });
                const Volume result = applied(plain.toVolume(), "fill-cavities");
                forEachCell(plain.box(), [&](Int3 cell) {
                    REQUIRE(result.at(cell).solid() != open.at(cell).solid());
                    REQUIRE(!plain.at(cell).solid() || result.at(cell) == plain.at(cell));
                });
            },
            40));
    }

    static void islandsAgreeWithPlainFloods() {
        QVERIFY(holds(
            [] {
                PlainGrid plain({{-20, -4, 10}, {-8, 4, 22}});
                plain.fill({{-19, -2, 12}, {-12, 2, 20}}, red);
                for (int specks = draw(1, 25); specks > 0; --specks) {
                    plain.set(drawCell(plain.box()), blue);
                }
                const bool faces = draw(0, 1) == 0;
                const Values joined = faces ? Values{{"joined_by", word("faces")}} : Values();
                const std::vector<PlainGrid> parts =
                    plainParts(plain, faces ? Connectivity::Faces : Connectivity::Corners);
                Values largest = joined;
                largest["keep"] = word("largest");
                REQUIRE(parts.front().matches(applied(plain.toVolume(), "remove-floating", largest)));
                const int ground = parts.front().bounds().min.y;
                const PlainGrid standing = plain.mapped([&](Int3 cell) {
                    const auto part = std::ranges::find_if(
                        parts, [&](const PlainGrid& one) { return one.at(cell).solid(); });
                    return part != parts.end() && !part->bounds().slab(1, ground, ground + 1).empty()
                               ? plain.at(cell)
                               : Voxel();
                });
                REQUIRE(standing.matches(applied(plain.toVolume(), "remove-floating", joined)));

                const Document split =
                    *apply(Document::withVolume(plain.toVolume()), "split-islands", joined);
                REQUIRE(split.layers.size() == parts.size() && plain.matches(merged(split)));
                for (const Shared<Layer>& layer : split.layers) {
                    REQUIRE(std::ranges::any_of(parts, [&](const PlainGrid& part) {
                        return part.matches(layer->asVolume()->volume);
                    }));
                }
            },
            40));
    }

    static void partsAreJoinedAcrossTheEdgesAndCornersOfChunks() {
        // A voxel, a chunk or a larger node touches a block of whole nodes, from each direction.
        for (const int edge : {1, 16, 32}) {
            forEachCell({Int3(-1), Int3(2)}, [&](Int3 side) {
                const Volume block = filled({}, {Int3(0), Int3(64)}, red);
                const Int3 low = glm::min(side, 0) * edge + glm::max(side, 0) * 64;
                const Volume touching = filled(block, {low, low + edge}, blue);
                const Values largest{{"keep", word("largest")}};
                QVERIFY(applied(touching, "remove-floating", largest) == touching);
                QVERIFY(side == Int3(0) || applied(filled(block, {low + side, low + side + edge}, blue),
                                                   "remove-floating", largest) == block);
            });
        }
        const auto property = [] {
            PlainGrid specks({Int3(-4), Int3(4)});
            for (int count = draw(1, 70); count > 0; --count) {
                specks.set(drawCell(specks.box()), red);
            }
            const Document document = Document::withVolume(specks.toVolume());
            const std::vector<PlainGrid> parts = plainParts(specks, Connectivity::Corners);
            REQUIRE(apply(document, "split-islands")->layers.size() == parts.size());
            Int3 seed(0);
            forEachCell(specks.box(),
                        [&](Int3 cell) { seed = parts.front().at(cell).solid() ? cell : seed; });
            REQUIRE(apply(document, "select-connected", {{"cell", seed}})->selection.cells().solidCount() ==
                    parts.front().count());
        };
        QVERIFY(holds(property, 60));
    }

    static void adjustingColours() {
        const auto adjusted = [](Rgb colour, const Values& arguments) {
            return applied(volumeOf({{Int3(0), Voxel(5, colour)}}), "adjust-colours", arguments).at(Int3(0));
        };
        QVERIFY(holds([&] {
            const Int3 channels = drawCell({Int3(0), Int3(256)});
            const Rgb colour{static_cast<std::uint8_t>(channels.x), static_cast<std::uint8_t>(channels.y),
                             static_cast<std::uint8_t>(channels.z)};
            REQUIRE(adjusted(colour, {}) == Voxel(5, colour) &&
                    adjusted(colour, {{"hue", 360.0}}) == Voxel(5, colour));
            REQUIRE(adjusted(colour, {{"brightness", 1.0}}) == Voxel(5, {255, 255, 255}) &&
                    adjusted(colour, {{"brightness", -1.0}}) == Voxel(5, {}));
            REQUIRE(adjusted(colour, {{"contrast", -1.0}, {"saturation", -1.0}}) ==
                    Voxel(5, {128, 128, 128}));
        }));
        // Pure red has the Oklab lightness 0.628, whose cube is the light of this grey.
        QVERIFY(adjusted({255, 0, 0}, {{"saturation", -1.0}}).colour() == (Rgb{136, 136, 136}));
        QVERIFY(adjusted({200, 30, 30}, {{"hue", 120.0}}).colour().g > 120);
    }

    static void aMovedSelectionGivesBackWhatItCovered() {
        const Volume row = volumeOf({{{0, 0, 0}, red}, {{1, 0, 0}, green}, {{2, 0, 0}, blue}});
        const Values step{{"by", Int3(1, 0, 0)}};
        const Document once = *apply(selected(row, {Int3(0), Int3(1)}), "translate", step);
        QVERIFY(volumeIn(once) == volumeOf({{{1, 0, 0}, red}, {{2, 0, 0}, blue}}));
        QVERIFY(volumeIn(*apply(*apply(once, "translate", step), "translate", step)) ==
                volumeOf({{{1, 0, 0}, green}, {{2, 0, 0}, blue}, {{3, 0, 0}, red}}));
        const Document dropped = *apply(*apply(once, "select-none"), "select-box",
                                        {{"start", Int3(1, 0, 0)}, {"end", Int3(1, 0, 0)}});
        QVERIFY(volumeIn(*apply(dropped, "translate", step)) == volumeOf({{{2, 0, 0}, red}}));

        const Document copied = *apply(*apply(selected(row, {Int3(0), Int3(1)}), "duplicate"), "translate",
                                       {{"by", Int3(0, 1, 0)}});
        QVERIFY(volumeIn(copied) == filled(row, {{0, 1, 0}, {1, 2, 1}}, red));
        QVERIFY(volumeIn(*apply(*apply(selected(row, {Int3(0), Int3(1)}), "duplicate", step), "clear")) ==
                row);
    }

    static void aWholeModelChangesAsOneVolumeWouldAndKeepsItsLayers() {
        QVERIFY(holds(
            [] {
                Document document = Document::withVolume(drawnModel().toVolume());
                document.layers.emplace_back(Layer{
                    .id = document.takeLayerId(),
                    .content =
                        VolumeContent{filled(filled({}, {Int3(0), Int3(7)}, blue), {Int3(2), Int3(4)}, {})},
                    .transform = {{{2, 0, 1}, {-1, 1, 1}}, drawCell(modelSpace)}});
                const Box kept = drawBox(modelSpace);
                for (const auto& [name, arguments] : std::initializer_list<std::pair<const char*, Values>>{
                         {"flip", {}},
                         {"scale", {{"factor", 3.0}}},
                         {"rotate", {{"degrees", 31.7}}},
                         {"crop", {{"start", kept.min}, {"end", kept.max - 1}}},
                         {"hollow", {}},
                         {"fill-cavities", {}},
                         {"remove-floating", {}},
                         {"adjust-colours", {{"hue", 90.0}}}}) {
                    const Document result = apply(document, name, arguments, LayerId::None).value();
                    REQUIRE(result.layers.size() == 2);
                    REQUIRE(merged(result) == applied(merged(document), name, arguments));
                }
            },
            15));
    }

    static void framesHiddenLayersAndLinkedCopiesAreScaledToo() {
        Document document{.nextLayerId = 9};
        const auto cube = [](int id, int edge, bool visible = true) {
            return Shared(
                Layer{LayerId(id), "", VolumeContent{filled({}, {Int3(0), Int3(edge)}, red)}, visible});
        };
        document.layers = {Shared(Layer{LayerId{4}, "Walk", GroupContent{{cube(1, 4), cube(2, 3)}, true}}),
                           cube(3, 2, false),
                           Shared(Layer{.id = LayerId{5},
                                        .content = LinkContent{firstLayer},
                                        .transform = {.offset = {6, 0, 0}}})};
        const Outcome scaled = *outcomeOf(document, {"scale"});
        QVERIFY(merged(scaled.document) == applied(merged(document), "scale"));
        QVERIFY(scaled.document.find(LayerId{4})->asGroup()->flipbook);
        QCOMPARE(volumeIn(scaled.document, LayerId{2}).solidCount(), 216U);
        QCOMPARE(volumeIn(scaled.document, LayerId{3}).solidCount(), 64U);
        QCOMPARE(scaled.warnings, Warnings{"gave 1 linked copy its own voxels"});
        QCOMPARE(volumeIn(outcomeOf(document, {"hollow"})->document, LayerId{2}).solidCount(), 26U);
        const Document white = *apply(document, "adjust-colours", {{"brightness", 1.0}}, LayerId::None);
        QVERIFY(volumeIn(white, LayerId{2}).at(Int3(0)).colour() == (Rgb{255, 255, 255}));
        QVERIFY(outcomeOf(document, {"fill-cavities"})->document.sameContent(document));
    }

    static void layersOfDifferentVoxelSizesMoveTogether() {
        Document document = Document::withVolume(lopsided());
        document.layers.emplace_back(
            Layer{.id = document.takeLayerId(), .content = VolumeContent{lopsided()}, .voxelSize = {50'000}});
        const Values step{{"by", Int3(1, 0, 0)}};
        QVERIFY(merged(*apply(document, "translate", step, LayerId::None)) ==
                applied(merged(document), "translate", step));
    }
};

TUFF_TEST_CASE(ModelTest)
#include "model_test.moc"
