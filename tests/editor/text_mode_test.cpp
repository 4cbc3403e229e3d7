#include "engine/document/placement.hpp"
#include "tests/support/editor_rig.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class TextModeTest : public QObject {
    Q_OBJECT

    static Volume signboard() { return filled({}, {{-10, 0, -1}, {10, 16, 1}}, red); }

    /// Adds an F where a point of the world shows.
    static Document letteredAt(EditorRig& rig, Real3 point) {
        rig.run("model.text");
        rig.form().set("text", word("F"));
        rig.click(rig.at(point));
        rig.form().set("depth", whole(2));
        rig.document();
        rig.editor.modes.commit();
        return rig.document();
    }

private Q_SLOTS:
    static void aClickPutsTextOnAFaceInTheCurrentColour() {
        EditorRig rig(signboard());
        rig.editor.tools.colour = blue.colour();
        const Document document = letteredAt(rig, {2.5, 7.5, 1});
        const Volume letters = filled(merged(document), signboard().bounds(), {});
        QVERIFY(letters.bounds() == (Box{{0, 4, 1}, {5, 11, 3}}));
        QVERIFY(letters.at({0, 4, 1}).colour() == blue.colour());
        QCOMPARE(rig.editor.document().store.history().position(), 1);
    }

    static void onAPosedLayerItBecomesAChild() {
        EditorRig rig;
        Document posed = Document::withVolume(signboard());
        posed.changeLayer(firstLayer, [](Layer& layer) { layer.pose.rotation = {0, 20, 10}; });
        rig.editor.workspace.replaceDocument(posed);
        rig.editor.prepareFrame();
        const Document document = letteredAt(rig, placementOf(posed, firstLayer).toWorld({2.5, 7.5, 1}) /
                                                      defaultVoxelSize.metres());
        const Layer& text = *document.find(firstLayer)->attached.at(0);
        QVERIFY(text.pose.atRest() && text.transform == (GridTransform{.offset = {0, 4, 1}}));
    }
};

TUFF_TEST_CASE(TextModeTest)
#include "text_mode_test.moc"
