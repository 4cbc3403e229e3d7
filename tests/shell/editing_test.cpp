#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"
#include "ui/panels/theme.hpp"

using namespace tuff;
using namespace tuff::test;

namespace {

const Volume greenFloor = filled({}, {{-8, 0, -8}, {8, 2, 8}}, green);

} // namespace

class EditingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void addPaintEraseUndoRedoSaveAndReopen() {
        WindowRig editor;
        const Voxel stone = Palette::standard().voxel(1);
        const Voxel brick = Palette::standard().voxel(5);
        const Real3 top(0.5, 1, 0.5);
        const QColor background = editor.pixel(top);
        QVERIFY(!shows(background, stone.colour()));

        editor.drag(editor.at({-3.5, 0, 0.5}), editor.at({3.5, 0, 0.5}));
        const Volume row = filled({}, {{-4, 0, 0}, {4, 1, 1}}, stone);
        QVERIFY(editor.volume() == row);
        QVERIFY(shows(editor.pixel(top), stone.colour()));
        QCOMPARE(editor.status("count"), "8 voxels");
        QCOMPARE(editor.status("size"), "Size 8 × 1 × 1");

        editor.click(editor.control("palette", {4.5 / 15, 0.02}));
        editor.key("G");
        editor.click(editor.at(top));
        QCOMPARE(editor.status("cursor"), "X 0  Y 0  Z 0");
        const Volume painted = filled(row, {Int3(0), Int3(1)}, brick);
        QVERIFY(editor.volume() == painted);
        QVERIFY(shows(editor.pixel(top), brick.colour()));

        editor.click("mode.erase");
        editor.click(editor.at(top));
        QVERIFY(editor.volume() == filled(row, {Int3(0), Int3(1)}, {}));
        QVERIFY(!shows(editor.pixel(top), brick.colour()));
        QCOMPARE(editor.steps(), 3U);

        editor.key("Ctrl+Z");
        QVERIFY(editor.volume() == painted);
        editor.showPanel("history");
        editor.click("history.0");
        QVERIFY(editor.volume().empty());
        QCOMPARE(editor.pixel(top), background);
        editor.key("Ctrl+Shift+Z");
        editor.click("redo");
        QVERIFY(editor.volume() == painted && editor.window().isWindowModified());

        editor.willChooseFile(editor.folder / "row v1.2");
        editor.key("Ctrl+S");
        QVERIFY(!editor.window().isWindowModified());
        editor.key("Ctrl+N");
        QVERIFY(editor.volume().empty());
        editor.willChooseFile(editor.folder / "row v1.2.tuff");
        editor.key("Ctrl+O");
        QVERIFY(editor.volume() == painted);
        QVERIFY(shows(editor.pixel(top), brick.colour()) &&
                shows(editor.pixel(top + Real3(2, 0, 0)), stone.colour()));
    }

    static void aGestureIsPreviewedAndEscTakesItBack() {
        WindowRig editor;
        editor.load(Document::withVolume(greenFloor));
        editor.key("B");
        editor.drag(editor.at({-4.5, 2, -4.5}), editor.at({4.5, 2, 4.5}));
        QVERIFY(shows(editor.pixel({0, 3, 0}), editor.tools().colour));
        QVERIFY(editor.volume() == greenFloor);
        editor.key("Esc");
        QVERIFY(shows(editor.pixel({0, 2, 0}), green.colour()));
        QCOMPARE(editor.steps(), 0U);
    }

    static void brushOptionsAndAltClick() {
        WindowRig editor;
        editor.load(Document::withVolume(greenFloor));
        editor.click(editor.at({0.5, 2, 0.5}), Qt::AltModifier);
        QVERIFY(editor.tools().colour == green.colour() && editor.volume() == greenFloor);
        editor.click("shape.sphere");
        editor.click("size");
        editor.type("2");
        editor.key("Return");
        editor.key("]");
        editor.click(editor.at({0.5, 2, 0.5}));
        // A ball of 19 cells, whose lowest 5 are in the slab.
        QCOMPARE(editor.volume().solidCount(), greenFloor.solidCount() + 14);
        QVERIFY(editor.volume().at({0, 3, 0}) == green);
    }

    static void layersAreAddedRenamedAndHidden() {
        WindowRig editor;
        editor.load(Document::withVolume(greenFloor));
        editor.click("layer.add");
        editor.doubleClick(editor.control("layer.2"));
        editor.type("r%s##g 木");
        editor.key("Return");
        QCOMPARE(editor.document().layers[0]->name, "r%s##g 木");
        QVERIFY(editor.tools().paintMode() == PaintMode::Add);
        editor.click(editor.at({0.5, 2, 0.5}));
        editor.click("layer.1.eye");
        QCOMPARE(editor.status("count"), "1 voxel");
        QVERIFY(!shows(editor.pixel({6, 2, 6}), green.colour()));
    }

    static void panelsStayWhenTheFontsGainAGlyph() {
        WindowRig editor;
        // ImGui draws this menu itself, and its font has no such letter yet.
        editor.workspace().commands.add({"palettes.greek", "Ω", {}, [] {}});
        editor.window().takePlugins({});
        editor.click("palette.menu");
        QVERIFY(editor.control("menu.palettes.greek").x() > 0);
        const QImage picture = editor.picture();
        QVERIFY(shows(picture.pixelColor(editor.control("mode.add", {0.1, 0.5})), theme::accent));
    }

    static void layersAreDraggedIntoOrderAndIntoGroups() {
        WindowRig editor;
        const auto names = [](const LayerList& layers) {
            std::string all;
            for (const auto& layer : layers) {
                all += layer->name + ";";
            }
            return all;
        };
        editor.click("layer.add");
        editor.drag(editor.control("layer.1"), editor.control("layer.2", {0.5, 0.1}));
        QCOMPARE(names(editor.document().layers), "Layer 1;Layer 2;");
        editor.click("layer.1");
        editor.click("layer.group");
        editor.drag(editor.control("layer.2"), editor.control("layer.3"));
        QCOMPARE(editor.document().layers.size(), 1U);
        QCOMPARE(names(editor.document().layers[0]->asGroup()->children), "Layer 2;Layer 1;");

        editor.drag(editor.control("layer.1"), editor.control("layer.1"), Qt::RightButton);
        editor.click("menu.layer.delete");
        QCOMPARE(names(editor.document().layers[0]->asGroup()->children), "Layer 2;");
    }

    static void theCommandPaletteOpensAFormThatPreviews() {
        WindowRig editor;
        editor.load(Document::withVolume(greenFloor));
        editor.willAnswer(
            [](QWidget& popup) { QTest::keyClicks(popup.findChild<QWidget*>("commandSearch"), "transl\r"); });
        editor.key("Ctrl+Shift+P");
        editor.key("Tab");
        editor.type("3");
        editor.key("Tab");
        QVERIFY(shows(editor.pixel({6, 5, -6}), green.colour()) && editor.volume() == greenFloor);
        editor.click("form.accept");
        QVERIFY(editor.volume() == filled({}, greenFloor.bounds().moved({0, 3, 0}), green));
    }

    static void aSecondDeleteLeavesTheRestOfTheLayer() {
        WindowRig editor;
        Document document = Document::withVolume(greenFloor);
        document.selection = Selection(Box{Int3(0), Int3(1)});
        editor.load(document);
        editor.key("Del");
        editor.key("Del");
        QVERIFY(editor.volume() == filled(greenFloor, {Int3(0), Int3(1)}, {}));
    }

    static void aFormCanTakeAllLayersAndPickItsColours() {
        WindowRig editor;
        editor.load(Document::withVolume(greenFloor));
        editor.click("layer.add");
        editor.menu("model.scale");
        editor.click("All_layers");
        QCOMPARE(editor.status("count"), "4,096 voxels");
        editor.key("Esc");
        QCOMPARE(editor.status("count"), "512 voxels");

        editor.menu("palette.replace");
        editor.click(editor.at({0.5, 2, 0.5}), Qt::AltModifier);
        editor.click("form.accept");
        QVERIFY(editor.volume().at(Int3(0)).colour() == editor.tools().secondColour);
    }

    static void aPaletteEntryIsPreviewedAndCommittedOnce() {
        WindowRig editor;
        editor.load(Document::withVolume(filled({}, greenFloor.bounds(), Palette::standard().voxel(1))));
        editor.click("palette.edit");
        editor.drag(editor.control("colour.shade"), editor.control("colour.shade", {1.5, -0.1}));
        QVERIFY(shows(editor.pixel({4, 2, 4}), {255, 0, 0}));
        QCOMPARE(editor.steps(), 0U);
        editor.click("form.accept");
        QVERIFY(editor.volume().at(Int3(0)) == Voxel(1, {255, 0, 0}));
        QCOMPARE(editor.steps(), 1U);
    }

    static void theCameraOrbitsAndOnlyChangesAreDrawn() {
        WindowRig editor;
        editor.load(Document::withVolume(greenFloor));
        const EditorWidget& view = editor.window().widget();
        const std::uint64_t scenes = view.scenesDrawn();
        editor.move(editor.at({1, 2, 1}));
        editor.move(editor.at({3, 2, 1}));
        QCOMPARE(view.scenesDrawn(), scenes);
        const std::uint64_t frames = view.framesPainted();
        QTest::qWait(700);
        QCOMPARE(view.framesPainted(), frames);

        const double yaw = editor.viewport().camera.yaw;
        editor.drag({600, 300}, {700, 300}, Qt::RightButton);
        QVERIFY(editor.viewport().camera.yaw < yaw - 0.5);
        QVERIFY(view.scenesDrawn() > scenes && editor.volume() == greenFloor);
    }

    static void cornersAreShadedByOcclusion() {
        WindowRig editor;
        editor.load(Document::withVolume(filled(greenFloor, {{-8, 2, -8}, {8, 6, -4}}, green)));
        editor.menu("view.shadows");
        QVERIFY(shows(editor.pixel({0, 2, 2}), green.colour()));
        QVERIFY(editor.pixel({0, 2, -3.8}).green() < green.colour().g - 25);
    }
};

TUFF_TEST_CASE(EditingTest)
#include "editing_test.moc"
