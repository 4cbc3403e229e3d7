#include "tests/support/caves.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"

#include <QInputDialog>

using namespace tuff;
using namespace tuff::test;

namespace {

void openSmallCave(WindowRig& editor) {
    editor.menu("generator.cave-blue");
    editor.enter("size", "16");
}

Volume shown(WindowRig& editor) {
    return merged(editor.open().store.shown());
}

} // namespace

class GenerateTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aCaveIsPreviewedAppliedAndChangedAgain() {
        WindowRig editor;
        openSmallCave(editor);
        PlainCaveOptions options = PlainCaveOptions::blue(16);
        QVERIFY(inScanOrder(shown(editor), 16) == plainCave(options) && editor.volume().empty());
        editor.click("seed.dice");
        editor.click(editor.control("air_ratio.slider", {0.3, 0.5}));
        options.seed = std::get<std::int64_t>(editor.form()->values().at("seed"));
        options.airRatio = static_cast<float>(std::get<double>(editor.form()->values().at("air_ratio")));
        QVERIFY(options.seed != 7 && options.airRatio < 0.4F);
        editor.click("form.accept");
        QVERIFY(editor.steps() == 1 && inScanOrder(editor.volume(), 16) == plainCave(options));

        editor.menu("generate.again");
        editor.enter("seed", "12");
        editor.click("form.accept");
        options.seed = 12;
        QVERIFY(editor.document().layers.size() == 1 &&
                inScanOrder(editor.volume(), 16) == plainCave(options));
        editor.key("Ctrl+Z");
        editor.key("Ctrl+Z");
        QVERIFY(editor.document().sameContent(blankDocument()));
    }

    static void anEmptiedDepthFollowsTheSizeAgain() {
        WindowRig editor;
        openSmallCave(editor);
        editor.click("depth");
        editor.type("8");
        QCOMPARE(shown(editor).bounds().size().z, 8);
        editor.key("Backspace");
        QCOMPARE(shown(editor).bounds().size().z, 16);
    }

    static void aDraggedSliderShowsDraftsAndCancelLeavesNothing() {
        WindowRig editor;
        editor.menu("preset.ice");
        QVERIFY(editor.viewport().clipping.clips());
        editor.press(editor.control("winding.slider", {0.1, 0.5}));
        const Volume draft = shown(editor);
        editor.move(editor.control("winding.slider", {0.9, 0.5}));
        QVERIFY(shown(editor) != draft && shown(editor).bounds().size().x == 85);
        editor.release(editor.control("winding.slider", {0.9, 0.5}));
        QCOMPARE(shown(editor).bounds().size().x, 256);
        editor.click("form.cancel");
        QVERIFY(shown(editor).empty() && editor.steps() == 0 && !editor.viewport().clipping.clips());
    }

    static void aSavedPresetIsOfferedNextTime() {
        WindowRig editor;
        openSmallCave(editor);
        editor.willAnswer([](QWidget& dialog) {
            qobject_cast<QInputDialog*>(&dialog)->setTextValue("Narrow ##%s");
            qobject_cast<QInputDialog*>(&dialog)->accept();
        });
        editor.click("preset.save");
        editor.click("form.cancel");
        editor.menu("preset.slot-canyon");
        editor.click("preset");
        editor.click("preset.Narrow ##%s");
        QVERIFY(inScanOrder(shown(editor), 16) == plainCave(PlainCaveOptions::blue(16)));
    }
};

TUFF_TEST_CASE(GenerateTest)
#include "generate_test.moc"
