#include "tests/support/editor_rig.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class ActiveLayerTest : public QObject {
    Q_OBJECT

    static constexpr LayerId below{2};

    /// Some voxels of the lower of two layers are selected.
    static void selectBelow(EditorRig& rig) {
        Document document = Document::withVolume(lopsided());
        document.layers.emplace_back(Layer{document.takeLayerId(), "Below", VolumeContent{lopsided()}});
        rig.editor.workspace.replaceDocument(document);
        rig.editor.workspace.goToLayer(below);
        rig.run("select.all");
        rig.document();
    }

private Q_SLOTS:
    static void undoingANewLayerGoesBackToTheOneBefore() {
        EditorRig rig;
        selectBelow(rig);
        rig.run("move-to-layer");
        rig.document();
        const LayerId made = rig.editor.document().activeLayer();
        rig.run("undo");
        QVERIFY(made != below && rig.editor.document().activeLayer() == below);
        rig.run("redo");
        QVERIFY(rig.editor.document().activeLayer() == made);
    }

    static void aSelectionInAnotherLayerIsNeitherTintedNorDeleted() {
        EditorRig rig;
        selectBelow(rig);
        const Commands& commands = rig.editor.workspace.commands;
        QVERIFY(rig.scene().selection && commands.find("clear")->canRun());
        rig.editor.workspace.goToLayer(firstLayer);
        QVERIFY(!rig.scene().selection && !commands.find("clear")->canRun());
        rig.run("select.none");
        QVERIFY(rig.document().selection.empty());
    }
};

TUFF_TEST_CASE(ActiveLayerTest)
#include "active_layer_test.moc"
