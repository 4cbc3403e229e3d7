#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"
#include "ui/modes/check/check_mode.hpp"

using namespace tuff;
using namespace tuff::test;

class FormPanelTest : public QObject {
    Q_OBJECT

    static Volume cubeAt(int x) { return filled({}, {{x, 0, 0}, {x + 2, 2, 2}}, red); }

    /// Leaves a form open that moves the first layer's cube to x = 5.
    static void previewMove(WindowRig& editor) {
        Document document = Document::withVolume(cubeAt(0));
        document.layers.emplace_back(Layer{document.takeLayerId(), "Other", VolumeContent{cubeAt(-9)}});
        editor.load(document);
        editor.menu("model.translate");
        editor.enter("by.x", "5");
    }

    static Volume bothCubes(int x) { return filled(cubeAt(x), cubeAt(-9).bounds(), red); }

private Q_SLOTS:
    static void theToolsStayAndApplyIsInOnePlace() {
        WindowRig editor;
        editor.load(Document::withVolume(cubeAt(0)));
        const QPoint brush = editor.control("tool.brush");
        std::optional<QPoint> apply;
        for (const char* command :
             {"model.flip", "model.break", "generator.maze", "export.glb", "file.screenshot"}) {
            editor.menu(command);
            QCOMPARE(editor.control("tool.brush"), brush);
            QCOMPARE(editor.control("form.accept"), apply.value_or(editor.control("form.accept")));
            apply = editor.control("form.accept");
            editor.key("Esc");
        }
    }

    static void anotherEditGoesUnderThePreview() {
        WindowRig editor;
        previewMove(editor);
        editor.click("layer.2.eye");
        QVERIFY(editor.form() && editor.steps() == 1 && editor.volume() == cubeAt(0));
        QVERIFY(merged(editor.open().store.shown()) == cubeAt(5));
        editor.click("form.accept");
        QVERIFY(editor.steps() == 2 && editor.volume() == cubeAt(5));
    }

    static void leavingAnEditedFormAsks() {
        WindowRig editor;
        previewMove(editor);
        editor.click("tool.line");
        editor.click("banner.mode.Keep Editing");
        QVERIFY(editor.form() && editor.tools().tool().name == "brush");
        editor.click("tool.line");
        editor.key("Esc");
        QVERIFY(editor.form() && editor.workspace().messages.banners.empty());
        editor.menu("model.flip");
        editor.click("banner.mode.Apply");
        QVERIFY(editor.volume() == bothCubes(5) && editor.form()->traits().title == "Flip");

        // Nothing was set in this one, so a notice is enough.
        editor.click("tool.line");
        QVERIFY(!editor.form() && editor.tools().tool().name == "line" && editor.steps() == 1);
        QCOMPARE(editor.notice(), "Closed “Flip” without applying it");
    }

    static void aNewDocumentAsksAboutAnEditedForm() {
        WindowRig editor;
        previewMove(editor);
        editor.willPress("Cancel");
        editor.key("Ctrl+N");
        QVERIFY(merged(editor.open().store.shown()) == bothCubes(5));
    }

    static void aFormRemembersItsValuesUntilReset() {
        WindowRig editor;
        previewMove(editor);
        editor.click("tool.line");
        editor.click("banner.mode.Discard");
        QVERIFY(!editor.form() && merged(editor.open().store.shown()) == bothCubes(0));
        for (const int x : {5, 10}) {
            editor.menu("model.translate");
            editor.click("form.accept");
            QVERIFY(editor.volume() == bothCubes(x));
        }
        editor.menu("model.translate");
        editor.click("form.reset");
        QVERIFY(merged(editor.open().store.shown()) == bothCubes(10));
    }

    static void aLockedLayerPausesThePreview() {
        WindowRig editor;
        previewMove(editor);
        editor.click("layer.1.lock");
        editor.key("Return");
        QVERIFY(editor.form() && merged(editor.open().store.shown()) == bothCubes(0));
        editor.click("layer.1.lock");
        editor.key("Return");
        QVERIFY(!editor.form() && editor.volume() == bothCubes(5));
    }

    static void anotherPresetKeepsTheBoxAndGivesItsOwnValuesBack() {
        WindowRig editor;
        editor.menu("generator.maze");
        editor.enter("size", "24");
        editor.enter("seed", "5");
        for (const char* preset : {"preset.tunnels", "preset.maze"}) {
            editor.click("preset");
            editor.click(preset);
            QVERIFY(editor.form()->values().at("size") == whole(24));
        }
        QVERIFY(editor.form()->values().at("seed") == whole(5));
    }

    static void aPanelComesBackAfterAForm() {
        WindowRig editor;
        editor.load(Document::withVolume(bothCubes(0)));
        editor.menu("model.check");
        editor.menu("model.flip");
        QVERIFY(!editor.mode<CheckMode>());
        editor.key("Esc");
        QCOMPARE(editor.mode<CheckMode>()->result()->inspection.parts, 2U);
    }
};

TUFF_TEST_CASE(FormPanelTest)
#include "form_panel_test.moc"
