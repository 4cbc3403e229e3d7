#include "engine/document/flatten.hpp"
#include "engine/document/layer_tree.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class LayersTest : public QObject {
    Q_OBJECT

    static Layer dot(int id, Voxel voxel) {
        return {static_cast<LayerId>(id), "Dot", VolumeContent{volumeOf({{{1, 0, 0}, voxel}})}};
    }
    static Document documentOf(LayerList layers) { return {.layers = std::move(layers), .nextLayerId = 20}; }

private Q_SLOTS:
    static void theHigherVisibleLayerWins() {
        Layer hidden = dot(1, blue);
        hidden.visible = false;
        QVERIFY(merged(documentOf({Shared(hidden), Shared(dot(2, red)), Shared(dot(3, green))})) ==
                volumeOf({{{1, 0, 0}, red}}));
    }

    static void groupsAndLinksComposeTheirTransforms() {
        Layer inner = dot(1, red);
        inner.transform.offset = {0, 2, 0};
        const Layer group{
            .id = LayerId{2}, .content = GroupContent{{Shared(inner)}}, .transform = {.offset = {10, 0, 0}}};
        // A quarter turn about Y, which takes +X to -Z.
        const Layer link{
            .id = LayerId{3}, .content = LinkContent{group.id}, .transform = {{{2, 1, 0}, {1, 1, -1}}}};
        QVERIFY(merged(documentOf({Shared(link), Shared(group)})) ==
                volumeOf({{{11, 2, 0}, red}, {{0, 2, -2}, red}}));
    }

    static void aFlipbookShowsOneFrame() {
        Document document = documentOf({Shared(
            Layer{LayerId{3}, "Walk", GroupContent{{Shared(dot(1, red)), Shared(dot(2, blue))}, true, 1}})});
        QVERIFY(merged(document).at({1, 0, 0}) == blue);
        QVERIFY(failsWith(editTarget(document, firstLayer), "not the frame on show"));
        rewindFlipbooks(document);
        QVERIFY(merged(document).at({1, 0, 0}) == red);
    }

    static void coarseLayersAreSampledAtCellCentres() {
        Layer coarse{LayerId{2}, "Coarse", VolumeContent{volumeOf({{{-1, 0, 0}, blue}})}};
        coarse.voxelSize = Length::fromMetres(0.24);
        Progress progress;
        const FlatModel flat = flatten(documentOf({Shared(dot(1, red)), Shared(coarse)}), progress).value();
        QVERIFY(flat.volume == filled(volumeOf({{{1, 0, 0}, red}}), {{-2, 0, 0}, {0, 2, 2}}, blue));
        QCOMPARE(flat.warnings, Warnings{"resampled 1 layer to voxels of 0.1 m"});
        coarse.voxelSize = Length::fromMetres(500);
        QVERIFY(failsWith(flatten(documentOf({Shared(dot(1, red)), Shared(coarse)}), progress),
                          "\"Coarse\" would span"));
    }

    static void linksOutliveTheirSource() {
        Document document =
            documentOf({Shared(Layer{LayerId{2}, "A", LinkContent{firstLayer}}),
                        Shared(Layer{LayerId{3}, "B", LinkContent{firstLayer}}), Shared(dot(1, red))});
        removeLayer(document, firstLayer);
        QVERIFY(validate(document));
        QVERIFY(merged(document).at({1, 0, 0}) == red);
        QVERIFY(editTarget(document, LayerId{3})->owner == LayerId{2});
    }

    static void unsoundDocumentsAreRefused() {
        QVERIFY(validate(everythingDocument()));
        QVERIFY(!validate(documentOf({Shared(dot(1, red)), Shared(dot(1, red))})));
        QVERIFY(!validate(documentOf({Shared(Layer{firstLayer, "Lost", LinkContent{LayerId{7}}})})));
        QVERIFY(!validate(documentOf({Shared(Layer{
            firstLayer, "Loop", GroupContent{{Shared(Layer{LayerId{2}, "", LinkContent{firstLayer}})}}})})));
    }

    static void layersAreFoundByNameOrNumber() {
        const Document document = documentOf({Shared(dot(1, red)), Shared(dot(4, red))});
        QVERIFY(failsWith(layerNamed(document, "Dot"), "choose one of #1, #4"));
        QVERIFY(layerNamed(document, "#4") == LayerId{4});
        QVERIFY(failsWith(layerNamed(document, "Dash"), "\"Dot\""));
    }

    static void theStandardPaletteStartsWithPolyphasesColours() {
        const Palette& palette = Palette::standard();
        QVERIFY(palette.entries[1].colour == (Rgb{204, 204, 204}) &&
                palette.entries[4].colour == (Rgb{51, 102, 204}));
        QVERIFY(palette.entries[8].colour == (Rgb{229, 68, 122}));
    }
};

TUFF_TEST_CASE(LayersTest)
#include "layers_test.moc"
