#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"

using namespace tuff;
using namespace tuff::test;

class SplitViewsTest : public QObject {
    Q_OBJECT

    enum ViewIndex { Perspective, Front, Top, Right };

    /// Green below and red above.
    static Volume block() { return filled(filled({}, {Int3(0), Int3(8)}, green), {{0, 6, 0}, Int3(8)}, red); }

    static Viewport& viewOf(WindowRig& editor, ViewIndex index) { return *editor.core().views.all()[index]; }

    static void showFour(WindowRig& editor) {
        editor.load(Document::withVolume(block()));
        editor.menu("view.unlit");
        editor.key("Ctrl+4");
    }

    static bool showsIn(WindowRig& editor, ViewIndex index, Real3 point, Voxel voxel) {
        editor.move({2, 2});
        return shows(editor.picture().pixelColor(WindowRig::at(viewOf(editor, index), point)),
                     voxel.colour());
    }

private Q_SLOTS:
    static void aToolWorksInTheViewUnderThePointer() {
        WindowRig editor;
        showFour(editor);
        const Voxel drawn(editor.tools().material, editor.tools().colour);
        editor.click(WindowRig::at(viewOf(editor, Front), {1.5, 2.5, 8}));
        editor.click(WindowRig::at(viewOf(editor, Top), {2.5, 8, 3.5}));
        editor.click(WindowRig::at(viewOf(editor, Right), {8, 4.5, 5.5}));
        Volume wanted = block();
        for (const Int3 cell : {Int3(1, 2, 8), Int3(2, 8, 3), Int3(8, 4, 5)}) {
            wanted = filled(wanted, {cell, cell + 1}, drawn);
        }
        QVERIFY(editor.volume() == wanted);
        QVERIFY(showsIn(editor, Perspective, {1.5, 2.5, 9}, drawn) &&
                showsIn(editor, Front, {2.5, 8.5, 4}, drawn));
    }

    static void eachViewHasItsOwnCameraAndClipping() {
        WindowRig editor;
        showFour(editor);
        const Camera front = viewOf(editor, Front).camera;
        const QPoint start = WindowRig::at(viewOf(editor, Right), Real3(4));
        // The drag leaves its view, and stays with it all the same.
        editor.drag(start, WindowRig::at(viewOf(editor, Front), Real3(4)), Qt::RightButton);
        QVERIFY(viewOf(editor, Front).camera == front && !viewOf(editor, Right).camera.orthographic);

        editor.move(WindowRig::at(viewOf(editor, Top), Real3(4)));
        editor.key("H");
        QVERIFY(showsIn(editor, Top, {4.5, 4, 4.5}, green) &&
                showsIn(editor, Perspective, {4.5, 8, 4.5}, red));
        editor.key("R");
        editor.click(WindowRig::at(viewOf(editor, Top), {4.5, 4, 4.5}));
        editor.click(WindowRig::at(viewOf(editor, Perspective), {2.5, 8, 2.5}));
        QVERIFY(editor.volume() ==
                filled(filled(block(), {{4, 3, 4}, {5, 4, 5}}, {}), {{2, 7, 2}, {3, 8, 3}}, {}));
    }

    static void fourViewsShareTheirMeshesAndRest() {
        WindowRig editor;
        const EditorWidget& widget = editor.window().widget();
        editor.load(Document::withVolume(block()));
        const std::size_t meshBytes = widget.stats().meshBytes;
        editor.key("Ctrl+4");
        QVERIFY(meshBytes > 0 && widget.stats().meshBytes == meshBytes);

        const std::uint64_t scenes = widget.scenesDrawn();
        editor.move(WindowRig::at(viewOf(editor, Front), Real3(4)));
        editor.move(WindowRig::at(viewOf(editor, Top), Real3(4)));
        const std::uint64_t frames = widget.framesPainted();
        QTest::qWait(500);
        QVERIFY(widget.framesPainted() == frames && widget.scenesDrawn() == scenes);

        // Only the view that moves is drawn again.
        editor.key("=");
        QVERIFY(widget.scenesDrawn() > scenes && widget.scenesDrawn() <= scenes + 2);
    }

    static void oneViewIsTheActiveOne() {
        WindowRig editor;
        showFour(editor);
        editor.move(WindowRig::at(viewOf(editor, Top), Real3(4)));
        editor.key("Ctrl+1");
        QVERIFY(editor.core().views.shown() == std::vector{&viewOf(editor, Top)});
        QVERIFY(showsIn(editor, Top, {4.5, 8, 4.5}, red));
        editor.key("Ctrl+2");
        QVERIFY(showsIn(editor, Front, {4.5, 2.5, 8}, green) &&
                showsIn(editor, Perspective, {4.5, 8, 4.5}, red));
    }

    static void escStopsAWalkWhereverThePointerIs() {
        WindowRig editor;
        showFour(editor);
        editor.menu("model.flip");
        editor.menu("view.walk");
        editor.move(WindowRig::at(viewOf(editor, Front), Real3(4)));
        editor.key("Esc");
        QVERIFY(editor.form() && !viewOf(editor, Perspective).navigator.walking());
    }

    static void aSideViewIsSlicedAlongItsOwnAxis() {
        WindowRig editor;
        showFour(editor);
        editor.move(WindowRig::at(viewOf(editor, Right), Real3(4)));
        editor.key("Shift+H");
        QVERIFY(showsIn(editor, Right, {4, 0.5, 4.5}, green) && showsIn(editor, Right, {4, 7.5, 4.5}, red));
    }

    static void theViewsAreSavedWithTheDocument() {
        WindowRig editor;
        showFour(editor);
        editor.move(WindowRig::at(viewOf(editor, Right), Real3(4)));
        editor.key("Shift+H");
        editor.key("-");
        const Camera camera = viewOf(editor, Right).camera;
        const Clipping clipping = viewOf(editor, Right).clipping;
        editor.willChooseFile(editor.folder / "a.tuff");
        editor.key("Ctrl+S");
        editor.key("Ctrl+N");
        QVERIFY(editor.core().views.split() == Split::One && !viewOf(editor, Right).clipping.clips());

        editor.load(load(editor.folder / "a.tuff").value());
        QVERIFY(editor.core().views.split() == Split::Four && &editor.viewport() == &viewOf(editor, Right));
        QVERIFY(editor.viewport().camera == camera && editor.viewport().clipping == clipping &&
                clipping.clips());
        QVERIFY(!viewOf(editor, Front).clipping.clips());
    }
};

TUFF_TEST_CASE(SplitViewsTest)
#include "split_views_test.moc"
