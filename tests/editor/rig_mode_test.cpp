#include "engine/animation/rigging/auto_rig.hpp"
#include "tests/support/characters.hpp"
#include "tests/support/editor_rig.hpp"
#include "tests/support/test_case.hpp"
#include "ui/modes/rig/rig_mode.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class RigModeTest : public QObject {
    Q_OBJECT

    static Joints jointsOnShow(EditorRig& rig) {
        rig.document();
        rig.editor.poll();
        return rig.editor.modes.as<RigMode>()->handles().value_or(JointHandles()).joints;
    }

private Q_SLOTS:
    static void aDraggedJointIsMirroredAndAppliedAsOneStep() {
        EditorRig rig(volumeOfBlocks(blockyPerson()));
        rig.run("side.front");
        rig.run("mode.rig");
        const Real3 knee = jointsOnShow(rig).at("LeftLowerLeg");
        const Real3 raised = knee + Real3(0, 2, 0);
        rig.drag(rig.at(knee), rig.at(raised + Real3(0, 0.1, 0)));
        QVERIFY(jointsOnShow(rig).at("LeftLowerLeg") == raised);
        const Joints dragged = jointsOnShow(rig);
        rig.drag(rig.at(dragged.at("Head")), rig.at(dragged.at("Head") + Real3(0, 3, 0)));
        QVERIFY(jointsOnShow(rig) != dragged);
        rig.run("undo");
        QVERIFY(jointsOnShow(rig) == dragged);
        rig.editor.modes.commit();

        const Document document = rig.document();
        const CharacterRig made = rigsOf(document).at(0);
        QVERIFY(jointsOfRig(document, made).at("RightLowerLeg") == raised * Real3(-1, 1, 1));
        const Volume thigh = volumeIn(document, made["RightUpperLeg"]);
        QCOMPARE(thigh.bounds().min.y, raised.y);
        QVERIFY(thigh.at(thigh.bounds().min).colour() == trouserTone);
        QCOMPARE(rig.editor.document().store.history().position(), 1);
        QVERIFY(rig.editor.document().playhead.playing());
    }

    static void anotherFacingForgetsMovedJointsAndCancelChangesNothing() {
        EditorRig rig(volumeOfBlocks(blockyPerson()));
        const Document before = rig.document();
        rig.run("mode.rig");
        const Joints proposed = jointsOnShow(rig);
        rig.drag(rig.at(proposed.at("Head")), rig.at(proposed.at("Head") + Real3(0, 3, 0)));
        QVERIFY(jointsOnShow(rig) != proposed);
        rig.form().set("facing", word("-z"));
        QVERIFY(jointsOnShow(rig).at("Head") == proposed.at("Head"));
        QVERIFY(jointsOnShow(rig).at("LeftHand") == proposed.at("RightHand"));
        rig.editor.modes.cancel();
        QVERIFY(rig.document() == before);
    }

    static void onePartStandsForItsCharacterWithoutTheFloor() {
        Document parts;
        for (const BodyBlock& block :
             withBlocks(chibiPerson(), {{"", {{-30, -1, -30}, {30, 0, 30}}, steelTone}})) {
            parts.layers.emplace_back(
                Layer{parts.takeLayerId(), "Layer", VolumeContent{volumeOfBlocks({block})}});
        }
        EditorRig rig;
        rig.editor.workspace.replaceDocument(parts);
        rig.run("mode.rig");
        QVERIFY(jointsOnShow(rig).contains("RightUpperLeg"));
        rig.editor.modes.commit();
        QCOMPARE(rig.document().layers.size(), 2);
        QVERIFY(rig.document().layers.back() == parts.layers.back());
    }
};

TUFF_TEST_CASE(RigModeTest)
#include "rig_mode_test.moc"
