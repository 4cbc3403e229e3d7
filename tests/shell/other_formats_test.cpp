#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"

using namespace tuff;
using namespace tuff::test;

class OtherFormatsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void lossesAreListedBeforeTheFileIsWritten() {
        WindowRig editor;
        Document document = Document::withVolume(lopsided());
        document.layers.emplace_back(Layer{.id = document.takeLayerId(),
                                           .name = "Spare",
                                           .content = VolumeContent{lopsided()},
                                           .visible = false});
        editor.load(document);
        const Path path = editor.folder / "a.kv6";
        editor.willChooseFile(path);
        editor.willPress("Cancel");
        editor.menu("export.kv6");
        QVERIFY(editor.lastMessage().contains("left out 1 layer") && !std::filesystem::exists(path));

        editor.willChooseFile(path);
        editor.willPress("Export");
        editor.menu("export.kv6");
        QCOMPARE(merged(*load(path)).solidCount(), 7U);
        // The same losses are not asked about twice.
        std::filesystem::remove(path);
        editor.key("Ctrl+E");
        QVERIFY(std::filesystem::exists(path));
    }

    static void importingIsOneStep() {
        WindowRig editor;
        editor.load(Document::withVolume(lopsided()));
        QVERIFY(save(Document::withVolume(filled({}, {{5, 0, 0}, {7, 2, 2}}, red), "Crate"),
                     editor.folder / "Ящик 1.QB"));
        editor.willChooseFile(editor.folder / "Ящик 1.QB");
        editor.menu("file.import");
        QCOMPARE(editor.volume().solidCount(), 7 + 8U);
        QCOMPARE(editor.document().find(editor.open().activeLayer())->name, "Crate");
        editor.key("Ctrl+Z");
        QVERIFY(editor.volume() == lopsided() && editor.document().layers.size() == 1);
    }

    static void aMeshAsksHowToVoxelizeIt() {
        WindowRig editor;
        QVERIFY(save(Document::withVolume(filled({}, {Int3(0), Int3(4)}, red)), editor.folder / "a.glb"));
        editor.drop({editor.folder / "a.glb"});
        QVERIFY(editor.form() && editor.volume().empty());
        const auto shown = [&] { return merged(editor.open().store.shown()).solidCount(); };
        QCOMPARE(shown(), 64 * 64 * 64U);
        editor.click("layer.delete");
        QVERIFY(editor.form() && editor.steps() == 0 && editor.notice().starts_with("Finish"));
        editor.click("resolution");
        editor.type("10");
        editor.click("form.accept");
        QVERIFY(!editor.form());
        QCOMPARE(editor.volume().solidCount(), 1000U);

        // An import is previewed beside the document, and leaves nothing if it is given up.
        QVERIFY(
            save(Document::withVolume(filled({}, {{40, 0, 0}, {44, 4, 4}}, red)), editor.folder / "b.glb"));
        const Document before = editor.document();
        editor.willChooseFile(editor.folder / "b.glb");
        editor.menu("file.import");
        editor.type("3");
        editor.key("Tab");
        QCOMPARE(shown(), 1000 + 27U);
        QVERIFY(editor.document() == before);
        editor.willPress("Save Without It");
        editor.willChooseFile(editor.folder / "saved.tuff");
        editor.menu("file.save");
        QCOMPARE(merged(load(editor.folder / "saved.tuff").value()).solidCount(), 1000U);
        editor.click("form.cancel");
        QVERIFY(shown() == 1000 && editor.document() == before && !editor.open().store.history().nextUndo());
    }
};

TUFF_TEST_CASE(OtherFormatsTest)
#include "other_formats_test.moc"
