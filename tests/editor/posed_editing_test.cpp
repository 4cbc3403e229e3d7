#include "engine/animation/skeleton.hpp"
#include "engine/document/layer_arranging.hpp"
#include "engine/document/object_motion.hpp"
#include "tests/support/editor_rig.hpp"
#include "tests/support/kicking_leg.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>
#include <glm/trigonometric.hpp>

#include <cmath>
#include <set>

using namespace tuff;
using namespace tuff::test;

class PosedEditingTest : public QObject, KickingLeg {
    Q_OBJECT

    using Ids = std::vector<LayerId>;

    static OpenDocument& show(EditorRig& rig, const Document& document, std::optional<double> time,
                              const char* tool = "tool.object") {
        rig.editor.workspace.replaceDocument(document);
        lookFromFront(rig.viewport);
        rig.run(tool);
        OpenDocument& open = rig.editor.document();
        open.chooseLayers({});
        open.playhead.goTo(time ? std::optional(ClipTime{"kick", *time}) : std::nullopt);
        return open;
    }

    /// A pointer some pixels from the chosen layers' pivot.
    static Pointer besidePivot(const EditorRig& rig, Real2 pixels) {
        return {rig.at(10.0 * rig.editor.document().chosenObjects().pivot).position + pixels};
    }

    static bool jointIsAt(const OpenDocument& open, LayerId layer, Real3 voxels) {
        return glm::distance(10.0 * pivotInWorld(open.shownPosed(), layer), voxels) < 1e-3;
    }

    /// Frames 1, 2 and 3 are blocks at x = 0, 10 and 20, and each shows for 0.1 s.
    static Document threeFrames() {
        Document document;
        GroupContent frames{.flipbook = true};
        for (const int x : {0, 10, 20}) {
            frames.children.emplace_back(Layer{document.takeLayerId(), "frame",
                                               VolumeContent{filled({}, {{x, 10, 0}, {x + 4, 14, 4}}, red)}});
        }
        document.layers.emplace_back(Layer{document.takeLayerId(), "kick", frames});
        return document;
    }

private Q_SLOTS:
    static void partsArePickedWhereTheClipPutsThem() {
        EditorRig rig;
        const OpenDocument& open = show(rig, make(), 1);
        rig.click(rig.at({15, 17, 4}));
        QVERIFY(open.chosenLayers() == Ids{shin});
        QVERIFY(glm::distance(open.chosenObjects().pivot, Real3(1.2, 1.6, 0.2)) < 1e-9);
        // A click on a ring goes to the part behind it.
        rig.click(besidePivot(rig, {-70, 18}));
        QVERIFY(open.chosenLayers() == Ids{thigh});
        QCOMPARE(open.chosenObjects().each.front().valueOf(ObjectProperty::Rotation).z, 90.0);
        rig.click(rig.at({4, 5, 4}));
        QVERIFY(open.chosenLayers().empty());
    }

    static void aRigAtRestIsChosenWholeAndThenByParts() {
        Document document = make();
        document.changeLayer(group, [](Layer& layer) { markAsRig(layer, RigTemplate::Biped); });
        document.changeLayer(
            body, [](Layer& layer) { markAsBone(layer, bonesOf(RigTemplate::Biped).front().name); });
        document = apply(document, "group-layer", {}, foot).value();
        EditorRig rig;
        const OpenDocument& open = show(rig, document, std::nullopt);
        for (const LayerId expected : {group, body}) {
            rig.click(rig.at({1, 26, 4}));
            QVERIFY(open.chosenLayers() == Ids{expected});
        }
        rig.click(rig.at({2.5, 0.5, 4}));
        QVERIFY(open.chosenLayers() == Ids{foot});
    }

    static void aRingSetsAKeyInOneStep() {
        EditorRig rig;
        OpenDocument& open = show(rig, make(), 1);
        open.chooseLayer(shin);
        rig.drag(besidePivot(rig, {51, 51}), besidePivot(rig, {-51, 51}));
        QVERIFY(rig.document().layers == make().layers && open.store.history().position() == 1);
        QVERIFY(jointIsAt(open, foot, {12, 10, 2}));
        rig.run("undo");
        QVERIFY(jointIsAt(open, foot, {18, 16, 2}));

        open.playhead.goTo({});
        rig.editor.runOnChosen("transform", {{"move", vectorValue(Real3(1, 0, 0))}});
        QVERIFY(rig.document().clips == make().clips && jointIsAt(open, shin, {5, 8, 2}));
    }

    static void theInspectorFormsAndSwitchesSetKeys() {
        EditorRig rig;
        OpenDocument& open = show(rig, make(), 0.5);
        open.chooseLayer(foot);
        rig.editor.workspace.run(
            open.chosenObjects().callToSet(operations(), ObjectProperty::Rotation, 1, 360));
        rig.run("object.transform");
        rig.form().set("scale", vectorValue(Real3(2)));
        rig.document();
        rig.editor.modes.commit();
        rig.run("layer.hide");
        QVERIFY(rig.document().layers == make().layers && open.store.history().position() == 3);
        const Layer posed = *open.shownPosed().find(foot);
        QVERIFY(posed.pose.rotation == Real3(0, 360, 0) && posed.pose.scale == Real3(2) && !posed.visible);
    }

    static void aPinnedFootIsDraggedByItsTarget() {
        Document document = make();
        Clip kick{"kick"};
        kick.tracks[foot].curves = {{Channel::Pin, {{0, Real3(1, 0, 0)}}},
                                    {Channel::Target, {{0, Real3(0)}}}};
        document.clips = {Shared(kick)};
        EditorRig rig;
        OpenDocument& open = show(rig, document, 0.5);
        rig.drag(rig.at({4, 2, 2}), rig.at({7, 6, 2}));
        QVERIFY(rig.document().layers == document.layers && jointIsAt(open, foot, {7, 6, 2}));
        QVERIFY(!rig.document().clips.front()->find(foot, Channel::Position));
        const ShownJoint& end = open.joints().back();
        QVERIFY(end.layer == foot &&
                glm::distance(end.target.value_or(Real3(0)), Real3(0.7, 0.6, 0.2)) < 1e-4);
    }

    static void aStrokeHoldsThePlayheadAndAMoveStopsIt() {
        EditorRig rig;
        OpenDocument& open = show(rig, make(), 0.9, "tool.brush");
        open.chooseLayer(shin);
        rig.run("mode.paint");
        rig.editor.tools.colour = {1, 2, 3};
        open.playhead.play(*make().clips.front());
        // By then the leg has swung by 81°.
        const auto onShin = [&](double down) {
            const double angle = glm::radians(81.0);
            return rig.at({4 + down * std::sin(angle) + 0.5 * std::cos(angle),
                           16 - down * std::cos(angle) + 0.5 * std::sin(angle), 4});
        };
        rig.editor.input.press(MouseButton::Left, onShin(9.5));
        QTest::qSleep(20);
        QVERIFY(!rig.editor.advancePlayhead() && open.playhead.moment() == ClipTime("kick", 0.9));
        rig.editor.input.release(MouseButton::Left, onShin(12.5));
        const Volume painted = volumeIn(rig.document(), shin);
        for (int y = 2; y < 8; ++y) {
            QCOMPARE(painted.at({4, y, 3}).colour() == Rgb(1, 2, 3), y >= 3 && y <= 6);
        }
        QVERIFY(open.playhead.playing() && rig.document().clips == make().clips);

        rig.run("tool.object");
        rig.drag(rig.at({1, 26, 4}), rig.at({3, 26, 4}));
        QVERIFY(!open.playhead.playing() && rig.document().clips.front()->find(body, Channel::Position));
    }

    static void everyVoxelToolWorksAsOnAPartThatIsTurnedAtRest() {
        Document turned = make();
        turned.changeLayer(thigh, [](Layer& layer) { layer.pose.rotation.z = 67.5; });
        const auto after = [](const Tool& tool, const Document& document, std::optional<double> time) {
            EditorRig rig;
            show(rig, document, time).chooseLayer(shin);
            rig.editor.tools.take(tool);
            rig.drag(rig.at({13.1, 12.4, 4}), rig.at({15.6, 11.7, 4}));
            rig.editor.input.finishGesture();
            return std::pair(volumeIn(rig.document(), shin), rig.document().selection);
        };
        int effective = 0;
        for (const Tool& tool : builtinTools()) {
            if (tool.subject == Tool::Subject::Voxels) {
                const auto posed = after(tool, make(), 0.75);
                QVERIFY2(posed == after(tool, turned, std::nullopt), tool.name.c_str());
                effective += posed == std::pair(volumeIn(make(), shin), Selection()) ? 0 : 1;
            }
        }
        QVERIFY(effective > 12);
    }

    static void theFrameOnShowIsEditedAndChoosingOneKeysIt() {
        EditorRig rig;
        OpenDocument& open = show(rig, threeFrames(), 0.15, "tool.brush");
        open.chooseLayer(LayerId{1});
        rig.click(rig.at({11.5, 11.5, 4}));
        QCOMPARE(volumeIn(rig.document(), LayerId{2}).solidCount(), 65U);
        QVERIFY(rig.document().clips.empty() && rig.document().layers.front()->asGroup()->currentFrame == 0);

        rig.run("select.all");
        rig.document();
        rig.run("nudge.right");
        QCOMPARE(volumeIn(rig.document(), LayerId{2}).bounds().min.x, 11);

        rig.run("frame.next");
        QVERIFY(rig.document().clips.size() == 1 && rig.scene().volumes.front().layer == LayerId{3});
        QCOMPARE(rig.document().layers.front()->asGroup()->currentFrame, 0);
    }

    static void watchingAFlipbookSetsNoKeys() {
        EditorRig rig;
        OpenDocument& open = show(rig, threeFrames(), std::nullopt);
        open.chooseLayer(LayerId{4});
        rig.run("frame.play");
        rig.run("layer.hide");
        QVERIFY(rig.document().clips.empty() && !rig.document().layers.front()->visible);
    }

    static void aPartIsDraggedOntoItsParent() {
        EditorRig rig;
        OpenDocument& open = show(rig, make(), std::nullopt);
        // On nothing, and on its own child.
        rig.drag(rig.at({4, 8, 2}), rig.at({-10, 8, 2}));
        rig.drag(besidePivot(rig, {68, -88}), rig.at({2.5, 0.5, 4}));
        QVERIFY(open.chosenLayers() == Ids{shin} && rig.document() == make());

        rig.drag(rig.at({4, 2, 2}), rig.at({1, 26, 4}));
        QVERIFY(parentOf(rig.document(), foot)->id == body && jointIsAt(open, foot, {4, 2, 2}));

        // In a clip it goes by the knob, and changes the rest pose.
        open.playhead.goTo(ClipTime{"kick", 1});
        rig.drag(besidePivot(rig, {68, -88}), rig.at({15, 17, 4}));
        QVERIFY(parentOf(rig.document(), foot)->id == shin && jointIsAt(open, foot, {18, 16, 2}));
    }

    static void aPivotIsPlacedOnThePosedPart() {
        EditorRig rig;
        OpenDocument& open = show(rig, make(), 1);
        open.chooseLayer(shin);
        Pointer from = rig.at({12, 16, 2});
        from.shift = true;
        rig.drag(from, rig.at({15, 16, 4}));
        QVERIFY(rig.document().find(shin)->pivot == 2 * Int3(4, 5, 4));
    }

    static void onionSkinsShowWhatMovesWhilePaused() {
        EditorRig rig;
        OpenDocument& open = show(rig, make(), 0.5);
        QVERIFY(rig.scene().ghosts.empty());
        rig.run("view.onion_skins");
        std::multiset<std::pair<LayerId, long>> seen;
        for (const Ghost& ghost : rig.scene().ghosts) {
            seen.emplace(ghost.placed.layer, std::lround(10 * ghost.placed.placement.toWorld({4, 2, 2}).x));
        }
        QVERIFY(
            (seen == decltype(seen){{thigh, 4}, {shin, 4}, {foot, 4}, {thigh, 18}, {shin, 18}, {foot, 18}}));
        QVERIFY(!rig.viewport.picker().pickVoxel(rig.at({4, 3, 4}).position));
        open.playhead.play(*make().clips.front());
        QVERIFY(rig.scene().ghosts.empty());

        OpenDocument& frames = show(rig, threeFrames(), 0);
        for (int frame = 0; frame < 3; ++frame) {
            frames.playhead.goTo(ClipTime{"kick", 0.1 * frame});
            const std::vector<Ghost> ghosts = rig.scene().ghosts;
            QVERIFY(ghosts.size() == 2 && ghosts[0].tint != ghosts[1].tint);
            QVERIFY(ghosts[0].placed.layer == LayerId((frame + 2) % 3 + 1) &&
                    ghosts[1].placed.layer == LayerId((frame + 1) % 3 + 1));
        }
    }

    static void playingMeshesNothing() {
        Document hidden = make();
        hidden.changeLayer(foot, [](Layer& layer) { layer.visible = false; });
        Clip kick = *hidden.clips.front();
        kick.tracks[foot].curves[Channel::Visible] = {{0, Real3(0), Interpolation::Step},
                                                      {0.1, Real3(1, 0, 0), Interpolation::Step}};
        hidden.clips = {Shared(kick)};
        for (const Document& document : {hidden, threeFrames()}) {
            EditorRig rig;
            OpenDocument& open = show(rig, document, std::nullopt);
            rig.document();
            std::set<LayerId> meshed;
            for (const MeshUpdate& update : open.meshes.takeUpdates()) {
                meshed.insert(update.layer);
            }
            for (int frame = 0; frame < 9; ++frame) {
                open.playhead.goTo(ClipTime{"kick", frame / 30.0});
                rig.document();
                QVERIFY(open.meshes.takeUpdates().empty());
                QVERIFY(std::ranges::all_of(rig.scene().volumes, [&](const PlacedVolume& placed) {
                    return meshed.contains(placed.owner);
                }));
            }
        }
    }

    static void aLayerBecomesAFlipbookInOneStep() {
        EditorRig rig(lopsided());
        rig.run("layer.flipbook");
        QVERIFY(rig.document().layers.front()->isFlipbook() &&
                rig.editor.document().activeLayer() == firstLayer);
        rig.run("frame.duplicate");
        QVERIFY(rig.document().layers.front()->children().size() == 2 &&
                rig.editor.workspace.commands.find("frame.play")->canRun());
        QVERIFY(apply(make(), "make-flipbook", {}, group).value().find(group)->isFlipbook());
        QVERIFY(!apply(threeFrames(), "make-flipbook", {}, LayerId{4}));
    }
};

TUFF_TEST_CASE(PosedEditingTest)
#include "posed_editing_test.moc"
