#include "engine/document/placement.hpp"
#include "tests/support/files.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class BooleanTest : public QObject {
    Q_OBJECT

    static constexpr LayerId other{2};

    /// The layer "other" lies below the first.
    static Document pairOf(const Volume& first, const Volume& second) {
        Document document = Document::withVolume(first, "first");
        document.layers.emplace_back(
            Layer{.id = document.takeLayerId(), .name = "other", .content = VolumeContent{second}});
        return document;
    }
    static Document wallAndHole() {
        return pairOf(filled({}, {Int3(0), {8, 8, 2}}, red), filled({}, {{2, 2, -1}, {4, 4, 3}}, blue));
    }
    static Result<Outcome> combined(const Document& document, const char* mode, LayerId layer = firstLayer) {
        return outcomeOf(document, {"boolean", {layer}, {{"with", word("other")}, {"mode", word(mode)}}});
    }
    static LayerId addLink(Document& document, LayerId source, Int3 offset) {
        const LayerId id = document.takeLayerId();
        document.layers.emplace_back(
            Layer{.id = id, .name = "link", .content = LinkContent{source}, .transform = {.offset = offset}});
        return id;
    }

private Q_SLOTS:
    static void eachModeMatchesAPlainArray() {
        const auto property = [] {
            const Box space{Int3(-5), Int3(5)};
            const PlainGrid first = PlainGrid::drawn(space);
            PlainGrid second = PlainGrid::drawn(space);
            second.set(Int3(0), blue);
            const Int3 shift = drawCell({Int3(-3), Int3(4)});
            const Int3 moved = drawCell({Int3(-3), Int3(4)});
            Document document = pairOf(first.toVolume(), second.toVolume());
            document.changeLayer(firstLayer, [&](Layer& layer) { layer.transform.offset = shift; });
            // A quarter turn about Y takes the cell (x, y, z) to (z, y, -1 - x).
            document.changeLayer(other, [&](Layer& layer) { layer.pose = {moved, {0, 90, 0}}; });
            const int mode = draw(0, 2);
            const PlainGrid wanted = PlainGrid(space.grown(7)).mapped([&](Int3 cell) {
                const Int3 turned = cell + shift - moved;
                const Voxel own = first.at(cell);
                const Voxel theirs = second.at({-1 - turned.z, turned.y, turned.x});
                return std::array{own.solid() ? own : theirs, theirs.solid() ? Voxel() : own,
                                  theirs.solid() ? own : Voxel()}[mode];
            });
            const Document result =
                combined(document, std::array{"union", "subtract", "intersect"}[mode])->document;
            REQUIRE(wanted.matches(volumeIn(result)));
            REQUIRE(result.layers.size() == 1 && result.layers[0]->transform.offset == shift);
        };
        QVERIFY(holds(property, 25));
    }

    static void aUnionLooksAsItsLayersDid() {
        Document document = wallAndHole();
        for (int order = 0; order < 2; ++order) {
            QVERIFY(merged(combined(document, "union")->document) == merged(document));
            std::ranges::reverse(document.layers);
        }
    }

    static void largerVoxelsAreResampled() {
        Document document = pairOf(filled({}, {Int3(0), Int3(8)}, red), volumeOf({{Int3(1), blue}}));
        document.changeLayer(other, [](Layer& layer) { layer.voxelSize = {300'000}; });
        const Outcome outcome = *combined(document, "intersect");
        QVERIFY(volumeIn(outcome.document) == filled({}, {Int3(3), Int3(6)}, red));
        QCOMPARE(worded(outcome.warnings.at(0)), "resampled \"other\" into the grid of \"first\"");
    }

    static void layersWithOnePoseCombineExactly() {
        Document document = wallAndHole();
        for (const LayerId id : {firstLayer, other}) {
            document.changeLayer(id, [](Layer& layer) { layer.pose = {{0.3, 1, 2}, {10, 30, 0}}; });
        }
        const Outcome outcome = *combined(document, "subtract");
        QVERIFY(outcome.warnings.empty());
        QVERIFY(volumeIn(outcome.document) == filled(volumeIn(document), {{2, 2, 0}, {4, 4, 2}}, {}));
        QVERIFY(outcome.document.find(firstLayer)->pose == document.find(firstLayer)->pose);
    }

    static void linkedCopiesOfBothStayAsTheyWere() {
        Document document = wallAndHole();
        const LayerId ofWall = addLink(document, firstLayer, {20, 0, 0});
        const LayerId ofHole = addLink(document, other, {40, 0, 0});
        const Outcome outcome = *combined(document, "subtract");
        QCOMPARE(volumeIn(outcome.document).solidCount(), 120);
        QVERIFY(volumeIn(outcome.document, ofWall) == volumeIn(document));
        QVERIFY(volumeIn(outcome.document, ofHole) == volumeIn(document, other));
        QVERIFY(outcome.warnings.at(0).starts_with("unlinked \"first\""));
    }

    static void aGroupIsCutInAllItsLayersAndLeavesItsHiddenOnes() {
        Document walls = wallAndHole();
        const LayerId link = addLink(walls, firstLayer, {0, 0, 1});
        const Layer hidden{.id = walls.takeLayerId(), .content = VolumeContent{lopsided()}, .visible = false};
        const Layer group{walls.takeLayerId(), "walls", GroupContent{{walls.layers[0], walls.layers[2]}}};
        Layer hole = *walls.layers[1];
        hole.name = "hole";
        walls.layers = {Shared(group), Shared(Layer{walls.takeLayerId(), "other",
                                                    GroupContent{{Shared(hole), Shared(hidden)}}})};
        const Document result = combined(walls, "subtract", group.id)->document;
        QVERIFY(merged(result) == filled(filled({}, {Int3(0), {8, 8, 3}}, red), {{2, 2, 0}, {4, 4, 3}}, {}));
        QVERIFY(result.find(link) && !result.find(other) && *result.find(hidden.id) == hidden);
    }

    static void ofSeveralLayersTheFirstStays() {
        Document document = wallAndHole();
        const LayerId link = addLink(document, other, {3, 0, 0});
        const Outcome outcome =
            *outcomeOf(document, {"boolean", {firstLayer, other, link}, {{"mode", word("subtract")}}});
        QCOMPARE(volumeIn(outcome.document).solidCount(), 112);
        QVERIFY(outcome.document.layers.size() == 1 && outcome.layers == std::vector{firstLayer});
    }

    static void whatCannotBeUsedUpIsRefusedOrKept() {
        Document document = wallAndHole();
        QVERIFY(failsWith(combined(document, "union", other), "itself"));
        QVERIFY(failsWith(apply(document, "boolean"), "<with>"));
        document.changeLayer(other, [](Layer& layer) { layer.locked = true; });
        QVERIFY(failsWith(combined(document, "union"), "is locked"));
        QVERIFY(apply(document, "boolean", {{"with", word("other")}, {"keep", true}})->find(other));
    }
};

TUFF_TEST_CASE(BooleanTest)
#include "boolean_test.moc"
