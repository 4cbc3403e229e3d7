#include "engine/animation/evaluation.hpp"
#include "engine/document/layer_tree.hpp"
#include "engine/document/posing.hpp"
#include "tests/support/editor_rig.hpp"
#include "tests/support/jointed_figure.hpp"
#include "tests/support/test_case.hpp"
#include "ui/modes/animate/animate_mode.hpp"
#include "ui/modes/animate/clip_edits.hpp"
#include "ui/modes/operation/operation_mode.hpp"

#include <QTest>
#include <glm/geometric.hpp>

using namespace tuff;
using namespace tuff::test;

namespace {

struct AnimateRig : EditorRig {
    explicit AnimateRig(const Document& start = jointedFigure()) {
        editor.workspace.replaceDocument(start);
        command("animate.add-clip");
    }

    void command(const char* name) {
        TUFF_ASSERT(editor.workspace.commands.find(name)->canRun());
        run(name);
        document();
    }
    AnimateMode& mode() const { return *editor.modes.as<AnimateMode>(); }
    TimelinePanel panel() const { return *mode().makePanel().timeline; }
    LayerId id(const char* name) { return layerNamed(document(), name).value(); }
    std::size_t steps() const { return editor.document().store.history().position(); }
    ClipTime moment() const { return editor.document().playhead.moment().value_or(ClipTime()); }
    Clip clip() {
        document();
        return *clipAtPlayhead(editor).value_or(Shared(Clip()));
    }
    void turn(const char* layer, double time, Real3 angles) {
        runOnClip(editor, "set-key", {{"time", time}, {"rotation", vectorValue(angles)}}, {id(layer)});
        document();
    }
    /// The frames of a curve's keys.
    std::vector<long> frames(const char* layer, Channel channel = Channel::Rotation) {
        const Clip now = clip();
        std::vector<long> found;
        for (const Keyframe& key :
             now.find(id(layer), channel) ? *now.find(id(layer), channel) : KeyCurve()) {
            found.push_back(std::lround(key.time * now.frameRate));
        }
        return found;
    }
    Real3 jointAt(const char* layer, double time) {
        const Document posed = documentAt(document(), clip(), time);
        const Layer& part = *posed.find(id(layer));
        return layerToWorld(posed, part.id)(Real3(part.pivot) / 2.0 * part.voxelSize.metres());
    }
};

} // namespace

class AnimateModeTest : public QObject {
    Q_OBJECT

    using Frames = std::vector<long>;

private Q_SLOTS:
    static void showsTheFirstClipAndLeavesAtRest() {
        AnimateRig rig;
        rig.command("animate.copy-clip");
        QCOMPARE(rig.moment().clip, "clip 2");
        rig.command("mode.animate");
        QVERIFY(!rig.editor.modes.current() && !rig.editor.document().playhead.moment());
        rig.command("mode.animate");
        QCOMPARE(rig.moment().clip, "clip");
        QCOMPARE(rig.editor.tools.tool().name, "object");
        rig.command("animate.rest");
        QVERIFY(!rig.panel().clip);

        rig.editor.workspace.replaceDocument(blankDocument());
        rig.command("mode.animate");
        QCOMPARE(rig.panel().offers.front().name, "animate.add-clip");
    }

    static void followsItsClipThroughUndoAndForms() {
        AnimateRig rig;
        rig.command("animate.copy-clip");
        rig.mode().goTo(0.5);
        rig.command("animate.rename-clip");
        rig.panel().prompt.value_or(timeline::Field()).accept("walk");
        rig.document();
        QVERIFY(rig.moment() == (ClipTime{"walk", 0.5}));
        rig.command("undo");
        QVERIFY(rig.moment() == (ClipTime{"clip 2", 0.5}));
        rig.command("animate.delete-clip");
        QCOMPARE(rig.moment().clip, "clip");
        rig.command("undo");
        QCOMPARE(rig.moment().clip, "clip 2");

        askAndRun(rig.editor, {"remove-clip", {{"clip", std::string("clip 2")}}});
        rig.editor.document().playhead.advance(rig.document());
        QVERIFY(!rig.editor.document().playhead.moment());
        rig.command("cancel");
        QCOMPARE(rig.moment().clip, "clip 2");
    }

    static void aDragIsOneStepOrNone() {
        AnimateRig rig;
        rig.turn("Arm L", 0.2, {30, 0, 0});
        rig.turn("Arm L", 0.4, {60, 0, 0});
        rig.command("animate.select-keys");
        const Document before = rig.document();
        const std::size_t steps = rig.steps();
        for (const char* way : {"cancel", "undo"}) {
            rig.panel().drag(timeline::KeyDrag{{.by = 0.1}});
            QVERIFY(rig.document() != before && rig.editor.document().store.current() == before);
            rig.command(way);
            rig.panel().drag(timeline::KeyDrag{{.by = 0.2}});
            rig.panel().finishDrag();
            QVERIFY(rig.document() == before && rig.steps() == steps);
        }
        // The first key passes over the second's place, and then stops at the start.
        rig.panel().drag(timeline::KeyDrag{{.by = 0.2}});
        rig.panel().drag(timeline::KeyDrag{{.by = -5}});
        rig.panel().finishDrag();
        QCOMPARE(rig.frames("Arm L"), (Frames{0, 6}));
        QCOMPARE(rig.steps(), steps + 1);
        rig.panel().drag(timeline::KeyDrag{{.by = 1}, true});
        rig.panel().finishDrag();
        QCOMPARE(rig.frames("Arm L"), (Frames{0, 6, 30, 36}));
        QCOMPARE(rig.clip().length, 1.2);
    }

    static void editingKeysActOnKeysOnlyOverTheTimeline() {
        AnimateRig rig;
        rig.turn("Arm L", 0.2, {30, 0, 0});
        rig.editor.document().chooseLayer(rig.id("Arm L"));
        rig.panel().point(true);
        QVERIFY(!rig.editor.workspace.commands.find("clear")->canRun());
        rig.command("select.all");
        rig.command("animate.copy-keys");
        rig.command("clear");
        QVERIFY(rig.clip().tracks.empty());
        rig.command("nudge.right");
        rig.editor.document().chooseLayer(rig.id("Arm R"));
        rig.command("animate.paste-keys");
        QCOMPARE(rig.frames("Arm R"), Frames{1});
        rig.panel().point(false);
        rig.command("clear");
        QVERIFY(!layerNamed(rig.document(), "Arm R"));
    }

    static void aMirroredPoseTakesThreeActions() {
        AnimateRig rig;
        rig.turn("Thigh L", 0, {-30, 0, 10});
        rig.turn("Thigh R", 0, {20, 0, 0});
        rig.editor.document().chooseLayer(rig.id("Thigh R"));
        rig.command("animate.copy-pose");
        rig.mode().goTo(0.5);
        rig.command("animate.paste-mirrored");
        const Real3 mirror(-1, 1, 1);
        QVERIFY(glm::distance(rig.jointAt("Foot R", 0.5), rig.jointAt("Foot L", 0) * mirror) < 1e-6);
        QVERIFY(glm::distance(rig.jointAt("Foot L", 0.5), rig.jointAt("Foot R", 0) * mirror) < 1e-6);
    }

    static void aPinnedFootStaysWhenBaked() {
        AnimateRig rig;
        const Real3 planted = rig.jointAt("Foot L", 0);
        rig.editor.document().chooseLayer(rig.id("Foot L"));
        rig.command("animate.pin");
        QVERIFY(rig.editor.workspace.commands.find("animate.pin")->checked());
        runOnClip(rig.editor, "set-key", {{"time", 0.5}, {"position", vectorValue({0, -2, 0})}},
                  {rig.id("Body")});
        rig.command("animate.bake-pins");
        QVERIFY(rig.frames("Foot L", Channel::Pin).empty());
        QVERIFY(glm::distance(rig.jointAt("Foot L", 0.5), planted) < 1e-3);
    }

    static void keyingAFreeFlipbookKeepsWhatEachClipShows() {
        Document start;
        LayerList frames;
        for (int i = 0; i < 3; ++i) {
            frames.emplace_back(Layer{start.takeLayerId(), "Frame", VolumeContent{lopsided()}});
        }
        start.layers.emplace_back(Layer{start.takeLayerId(), "Fire", GroupContent{frames, true}});
        AnimateRig rig(start);
        const LayerId fire = rig.id("Fire");
        QVERIFY(rig.panel().impliedKeys->find(fire, Channel::Frame));
        const Document before = rig.document();
        rig.mode().goTo(0.15);
        rig.command("animate.key-frame");
        QVERIFY(rig.panel().impliedKeys->tracks.empty() && rig.panel().selection->size() == 1);
        for (const Shared<Clip>& clip : before.clips) {
            for (const double time : {0.05, 0.17, 0.25}) {
                const ClipTime moment{clip->name, time};
                QVERIFY(documentAt(rig.document(), moment).layers == documentAt(before, moment).layers);
            }
        }
    }
};

TUFF_TEST_CASE(AnimateModeTest)
#include "animate_mode_test.moc"
