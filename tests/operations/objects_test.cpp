#include "engine/document/object_bounds.hpp"
#include "engine/document/object_motion.hpp"
#include "tests/support/files.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>
#include <glm/ext/matrix_transform.hpp>

#include <set>

using namespace tuff;
using namespace tuff::test;

/// Placing layers as wholes. Lengths are in voxels of the default size.
class ObjectsTest : public QObject {
    Q_OBJECT

    /// A layer for each box, named a, b, c and so on, with ids from 1.
    static Document sceneOf(const std::vector<Box>& boxes) {
        Document document;
        for (const Box& box : boxes) {
            const std::string name(1, static_cast<char>('a' + document.layers.size()));
            document.layers.emplace_back(
                Layer{document.takeLayerId(), name, VolumeContent{filled({}, box, red)}});
        }
        return document;
    }

    static Document run(const Document& document, const char* name, const std::vector<std::uint32_t>& layers,
                        Values arguments = {}) {
        OperationCall call{name, {}, std::move(arguments)};
        for (const std::uint32_t id : layers) {
            call.layers.push_back(LayerId{id});
        }
        return outcomeOf(document, call).value().document;
    }

    static Real3 inWorld(const Document& document, std::uint32_t layer, Real3 point) {
        return 10.0 * placementOf(document, LayerId{layer}).toWorld(point);
    }

    static Box boxOf(const Document& document, std::uint32_t layer) {
        const WorldBox box = objectBounds(document, LayerId{layer});
        return {glm::round(10.0 * box.min), glm::round(10.0 * box.max)};
    }

    static bool near(Real3 a, Real3 b) { return glm::distance(a, b) < 1e-4; }

    static Real3 drawVector(int least, int most, double unit = 1) {
        return Real3(drawCell({Int3(least), Int3(most + 1)})) * unit;
    }

    static glm::dmat4 plainMotion(Real3 centre, Real3 move, Real3 angles, Real3 scale) {
        glm::dmat4 matrix = glm::translate(glm::dmat4(1), centre + move);
        for (const int axis : {1, 0, 2}) {
            matrix = glm::rotate(matrix, glm::radians(angles[axis]), Real3(unitStep(axis)));
        }
        return glm::translate(glm::scale(matrix, scale), -centre);
    }

private Q_SLOTS:
    static void nestedPosesAreThePlainMatrices() {
        QVERIFY(holds([] {
            Document document = run(sceneOf({{Int3(0), {4, 6, 2}}}), "group-layer", {1});
            glm::dmat4 expected(1);
            for (const std::uint32_t layer : {2U, 1U}) {
                const Real3 pivot = drawVector(-8, 8, 0.5);
                const Pose pose{drawVector(-40, 40, 0.25), drawVector(-12, 12, 15), drawVector(1, 8, 0.25)};
                document = run(document, "set-pivot", {layer}, {{"point", vectorValue(pivot)}});
                document = run(document, "pose", {layer},
                               {{"position", vectorValue(pose.position)},
                                {"rotation", vectorValue(pose.rotation)},
                                {"scale", vectorValue(pose.scale)}});
                expected *= plainMotion(pivot, pose.position, pose.rotation, pose.scale);
            }
            const Real3 point = drawVector(-9, 9);
            REQUIRE(near(inWorld(document, 1, point), expected * glm::dvec4(point, 1)));
            REQUIRE(volumeIn(document) == filled({}, {Int3(0), {4, 6, 2}}, red));

            const Document repivoted = run(document, "set-pivot", {1}, {{"at", word("top-left-back")}});
            REQUIRE(near(inWorld(repivoted, 1, point), inWorld(document, 1, point)));
        }));
    }

    static void layersMoveTogetherAndComeHomeExactly() {
        QVERIFY(holds([] {
            const Document home = sceneOf({{Int3(0), {4, 6, 2}}, {{9, 0, 3}, {12, 2, 8}}});
            const Real3 centre = drawVector(-9, 9);
            const Real3 turn = Real3(unitStep(draw(0, 2))) * (1.0 * draw(-359, 359));
            const double factor = draw(1, 12) / 4.0;
            const auto moved = [&](const Document& from, Real3 angles, double scale) {
                return run(from, "transform", {1, 2},
                           {{"turn", vectorValue(angles)},
                            {"scale", vectorValue(Real3(scale))},
                            {"about", vectorValue(centre)}});
            };
            const Document away = moved(home, turn, factor);
            const Real3 point = drawVector(-9, 9);
            for (const std::uint32_t layer : {1U, 2U}) {
                REQUIRE(near(inWorld(away, layer, point),
                             plainMotion(centre, Real3(0), turn, Real3(factor)) * glm::dvec4(point, 1)));
            }
            const Document back = moved(away, -turn, 1 / factor);
            REQUIRE(placeVisibleLayers(back) == placeVisibleLayers(home));
            REQUIRE(back.layers[0]->pose.atRest() && back.layers[1]->pose.atRest());
        }));
    }

    static void aLayerTurnsWhereItStandsAndFlipsExactly() {
        const Document wall = sceneOf({{{40, 0, 10}, {48, 6, 12}}});
        const Document turned = run(wall, "transform", {1}, {{"turn", vectorValue({0, 120, 0})}});
        QVERIFY(turned.layers[0]->pose == (Pose{.rotation = {0, 120, 0}}));
        QVERIFY(near(inWorld(turned, 1, {44, 0, 11}), {44, 0, 11}));

        const Document flipped =
            run(Document::withVolume(lopsided()), "transform", {1}, {{"flip", word("x")}});
        QVERIFY(merged(flipped) == applied(lopsided(), "flip"));
    }

    static void lockedLayersAndAbsurdPosesAreRefused() {
        const Document locked = run(sceneOf({{Int3(0), Int3(2)}}), "set-layer", {1}, {{"locked", true}});
        QVERIFY(failsWith(apply(locked, "transform", {{"move", vectorValue(Real3(1))}}), "locked"));
        const Document large =
            run(sceneOf({{Int3(0), Int3(2)}}), "pose", {1}, {{"scale", vectorValue(Real3(900))}});
        QVERIFY(failsWith(apply(large, "transform", {{"scale", vectorValue(Real3(2))}}), "out of range"));
        QVERIFY(failsWith(apply(large, "array", {{"count", Int3(1000)}}), "more than"));
    }

    static void tightBoundsAreThoseOfEveryCorner() {
        QVERIFY(holds(
            [] {
                const std::array boxes{drawBox({Int3(-20), Int3(20)}), drawBox({Int3(-20), Int3(20)})};
                Document document = Document::withVolume(filled(filled({}, boxes[0], red), boxes[1], blue));
                document = run(document, "pose", {1}, {{"rotation", vectorValue(drawVector(-90, 90))}});
                const Placement grid = placementOf(document, firstLayer);
                const WorldBox expected = WorldBox::of(boxes[0], grid).joined(WorldBox::of(boxes[1], grid));
                const WorldBox found = objectBounds(document, firstLayer);
                REQUIRE(expected.empty() ? found.empty()
                                         : near(found.min, expected.min) && near(found.max, expected.max));
            },
            20));
    }

    static void anArrayIsNumberedLinkedCopies() {
        const Document wall = Document::withVolume(lopsided(), "wall");
        const Document grid =
            run(wall, "array", {1}, {{"count", Int3(3, 1, 2)}, {"step", vectorValue({5, 0, -7})}});
        VolumeWriter expected;
        forEachCell({Int3(0), {3, 1, 2}}, [&](Int3 place) {
            forEachCell(lopsided().bounds(),
                        [&](Int3 cell) { expected.set(cell + place * Int3(5, 0, -7), lopsided().at(cell)); });
        });
        QVERIFY(merged(grid) == expected.commit());
        QCOMPARE(grid.layers[5]->name, "wall 6");
        QVERIFY(grid.layers[5]->asLink());
        QCOMPARE(run(grid, "link-layer", {2}).find(LayerId{7})->name, "wall 7");
        QCOMPARE(run(wall, "duplicate-layer", {1}).layers[0]->name, "wall 2");
        QVERIFY(merged(run(wall, "array", {1})).bounds() == (Box{Int3(0), {9, 2, 4}}));
    }

    static void aSlantMakesStairsAndChildrenGetNamesToo() {
        Document step = sceneOf({{Int3(0), {4, 1, 2}}, {{0, 1, 0}, {1, 2, 1}}});
        step = run(step, "set-parent", {2}, {{"parent", word("a")}});
        const Document stairs =
            run(step, "array", {1}, {{"count", Int3(1, 1, 3)}, {"slant", vectorValue({0, 1, 0})}});
        QVERIFY(merged(stairs).bounds() == (Box{Int3(0), {4, 4, 6}}));
        QCOMPARE(stairs.layers[2]->children()[0]->name, "b 3");
        QCOMPARE(
            outcomeOf(step, {"array", {firstLayer}, {{"step", vectorValue({0, 0, 9})}}})->warnings.size(),
            1U);
    }

    static void aShearedChildKeepsItsShapeInADocumentOfItsOwn() {
        Document scene = run(sceneOf({{Int3(0), Int3(2)}, {{5, 0, 0}, {9, 2, 3}}}), "set-parent", {2},
                             {{"parent", word("a")}});
        scene =
            run(scene, "pose", {2}, {{"rotation", vectorValue({0, 30, 0})}, {"at", vectorValue({1, 2, 3})}});
        QVERIFY(near(inWorld(scene, 2, {7, 0, 1.5}), {1, 2, 3}));
        scene = run(scene, "pose", {1}, {{"scale", vectorValue({2, 1, 1})}});
        const std::vector<PlacedVolume> copied = placeVisibleLayers(documentOfObjects(scene, {LayerId{2}}));
        QCOMPARE(copied.size(), 1U);
        QVERIFY(near(10.0 * copied[0].placement.toWorld({9, 2, 3}), inWorld(scene, 2, {9, 2, 3})));
    }

    static void aCircleAndAMirrorPlaceTheirCopies() {
        const Document post = sceneOf({{{-1, 0, 9}, {1, 5, 13}}});
        const Document ring =
            run(post, "array", {1}, {{"shape", word("circle")}, {"around", whole(4)}, {"radius", 11.0}});
        QVERIFY(boxOf(ring, 2) == (Box{{9, 0, -1}, {13, 5, 1}}));
        QVERIFY(boxOf(ring, 3) == (Box{{-1, 0, -13}, {1, 5, -9}}));

        const Volume both = merged(run(Document::withVolume(lopsided()), "mirror-copy", {1}));
        QCOMPARE(both.solidCount(), 2 * lopsided().solidCount());
        forEachCell(lopsided().bounds(), [&](Int3 cell) {
            QVERIFY(both.at({5 - cell.x, cell.y, cell.z}) == lopsided().at(cell));
        });
    }

    static void layersAreAlignedDistributedAndGrouped() {
        const Document scene =
            sceneOf({{Int3(0), Int3(2)}, {{3, 1, 5}, {7, 2, 9}}, {{20, 0, -4}, {22, 3, -3}}});
        const Document aligned =
            run(scene, "align", {1, 2, 3}, {{"axis", word("z")}, {"side", word("high")}});
        QVERIFY(boxOf(aligned, 2) == (Box{{3, 1, -2}, {7, 2, 2}}) && boxOf(aligned, 3).max.z == 2);
        QCOMPARE(boxOf(run(scene, "distribute", {3, 1, 2}), 2).min.x, 9);
        QCOMPARE(boxOf(run(scene, "distribute", {1, 2, 3}, {{"gap", 1.0}}), 3).min.x, 8);

        const Document grouped = run(scene, "group-layer", {3, 1});
        QVERIFY(merged(grouped) == merged(scene));
        QCOMPARE(grouped.layers.size(), 2U);
        QVERIFY(grouped.layers[0]->children()[0]->name == "a" &&
                grouped.layers[0]->children()[1]->name == "c");
    }

    static void aDropEndsOnWhatIsBelow() {
        const Box pavement{{-9, 0, -9}, {9, 3, 9}};
        for (const int height : {2, 3, 30}) {
            const Document scene =
                sceneOf({{{0, height, 0}, {2, height + 8, 2}}, pavement, {{-9, 50, -9}, {9, 51, 9}}});
            QCOMPARE(boxOf(run(scene, "drop", {1}), 1).min.y, 3);
            QCOMPARE(boxOf(run(scene, "drop", {1}, {{"onto", word("ground")}}), 1).min.y, 0);
        }
        const Document leaning =
            run(sceneOf({{{0, 9, 0}, {6, 19, 1}}}), "transform", {1}, {{"turn", vectorValue({20, 0, 10})}});
        QVERIFY(std::abs(objectBounds(run(leaning, "drop", {1}), firstLayer).min.y) < 1e-6);
    }

    static void scatteredCopiesStandApartOnTheSurface() {
        const Document scene = sceneOf(
            {{{100, 0, 0}, {104, 6, 4}}, {{-40, 0, -40}, {40, 2, 40}}, {{-40, 2, -12}, {40, 60, -6}}});
        const Values stroke{{"points", std::vector<Int3>{{-10, 2, 0}, {0, 2, 0}, {10, 2, 0}}}};
        const Document planted = run(run(scene, "scatter", {1}, stroke), "scatter", {1},
                                     {{"points", std::vector<Int3>{{0, 2, 20}}}});
        QCOMPARE(planted.layers.size(), 4U);
        const LayerList& copies = planted.layers.back()->children();
        QVERIFY(copies.size() > 15);
        std::set<double> turns;
        std::vector<Real3> feet;
        for (const Shared<Layer>& copy : copies) {
            const Real3 foot = 10.0 * pivotInWorld(planted, copy->id);
            QVERIFY(copy->asLink() && std::abs(foot.y - 2) < 1e-6 && (foot.z > -5 || foot.z < -13));
            QVERIFY(
                std::ranges::none_of(feet, [&](Real3 other) { return glm::distance(other, foot) < 4.99; }));
            feet.push_back(foot);
            turns.insert(copy->pose.rotation.y);
        }
        QVERIFY(turns.size() > copies.size() / 2);
    }
};

TUFF_TEST_CASE(ObjectsTest)
#include "objects_test.moc"
