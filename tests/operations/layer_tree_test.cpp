#include "tests/support/files.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class LayerTreeTest : public QObject {
    Q_OBJECT

    static constexpr LayerId second{2};
    static constexpr LayerId third{3};

private Q_SLOTS:
    static void aLinkedCopySharesVoxelsButNotItsPlace() {
        Document document = *apply(*apply(Document::withVolume(volumeOf({{Int3(0), red}})), "link-layer"),
                                   "translate", {{"by", Int3(5, 0, 0)}}, second);
        document = *apply(document, "translate", {{"by", Int3(0, 0, 3)}});
        document = *apply(document, "brush",
                          {{"points", std::vector{Int3(0, 1, 0)}}, {"colour", red.colour()}}, second);
        QVERIFY(merged(document) ==
                volumeOf({{{0, 0, 3}, red}, {{0, 1, 3}, red}, {{5, 0, 0}, red}, {{5, 1, 0}, red}}));
        QVERIFY(merged(*apply(*apply(document, "duplicate-layer", {}, second), "clear")) ==
                volumeOf({{{5, 0, 0}, red}, {{5, 1, 0}, red}}));
    }

    static void aLinkedCopyKeepsItsSizeAndPlaceWithoutItsSource() {
        Document document = *apply(*apply(Document::withVolume(volumeOf({{Int3(0), red}})), "link-layer"),
                                   "translate", {{"by", Int3(6, 0, 0)}}, second);
        document.changeLayer(firstLayer, [](Layer& source) { source.voxelSize = {200'000}; });
        for (const Document& freed :
             {*apply(document, "remove-layer"), *apply(document, "duplicate-layer", {}, second)}) {
            const Layer& own = *freed.layers.front();
            QVERIFY(own.asVolume() && own.voxelSize == Length{200'000} &&
                    own.transform.offset == Int3(3, 0, 0));
        }
    }

    static void rearrangingLeavesVoxelsInPlace() {
        Document document = *apply(*apply(Document::withVolume(lopsided()), "group-layer"), "rotate",
                                   {{"axis", word("x")}}, second);
        document.layers.emplace_back(
            Layer{document.takeLayerId(), "Other", VolumeContent{volumeOf({{{7, 8, 9}, blue}})}});
        const Volume look = merged(document);
        const Document inside =
            *apply(document, "move-layer", {{"place", word("into")}, {"other", word("Group 1")}}, third);
        QVERIFY(inside.pathTo(third).size() == 2 && merged(inside) == look);
        const Document outside =
            *apply(inside, "move-layer", {{"place", word("below")}, {"other", word("#2")}});
        QVERIFY(outside.layers.back()->id == firstLayer && merged(outside) == look);
        const Document loose = *apply(inside, "ungroup-layer", {}, second);
        QVERIFY(loose.layers.size() == 2 && merged(loose) == look);
        for (const Document& one :
             {*apply(inside, "merge-layers", {}, second), *apply(loose, "merge-layers", {}, third)}) {
            QVERIFY(one.layers.size() == 1 && one.layers[0]->asVolume()->volume == look);
        }
        QVERIFY(failsWith(apply(inside, "move-layer", {{"other", word("Other")}}, second), "inside itself"));
    }

    static void mergingAGroupKeepsItsHiddenLayers() {
        const Document grouped =
            *apply(*apply(*apply(Document::withVolume(lopsided()), "group-layer"), "duplicate-layer"),
                   "set-layer", {{"visible", false}});
        const Document result = *apply(grouped, "merge-layers", {}, second);
        QVERIFY(result.layers.size() == 2 && !result.layers[1]->visible &&
                result.layers[1]->asVolume()->volume == lopsided());
    }

    static void theSelectionMovesToANewLayer() {
        Document document = Document::withVolume(lopsided());
        document.selection = Selection(Box{{2, 0, 0}, {9, 9, 9}});
        const Document result = *apply(document, "move-to-layer");
        QVERIFY(volumeIn(result, second) == volumeOf({{{2, 0, 0}, green}}) &&
                volumeIn(result).solidCount() == 6 && merged(result) == lopsided());
    }

    static void thePivotGoesWithItsVoxels() {
        const Document document = *apply(Document::withVolume(lopsided()), "set-pivot");
        QVERIFY(document.layers[0]->pivot == Int3(3, 0, 4));
        QVERIFY(apply(document, "translate", {{"by", Int3(1, 2, 3)}})->layers[0]->pivot == Int3(5, 4, 10));
    }
};

TUFF_TEST_CASE(LayerTreeTest)
#include "layer_tree_test.moc"
