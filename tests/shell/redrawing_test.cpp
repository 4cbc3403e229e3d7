#include "tests/support/kicking_leg.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"

using namespace tuff;
using namespace tuff::test;

namespace {

QImage pictureOf(WindowRig& editor) {
    editor.move({2, 2});
    const ScreenRect area = editor.window().widget().frame().views;
    return editor.picture().copy(QRectF(area.corner.x, area.corner.y, area.size.x, area.size.y).toRect());
}

/// Drawn from nothing.
QImage wholePictureOf(WindowRig& editor) {
    editor.menu("view.edges");
    editor.menu("view.edges");
    return pictureOf(editor);
}

} // namespace

class RedrawingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void anEditRedrawsItsPartAndItsShadow() {
        WindowRig editor;
        const Voxel lamp(9, {255, 200, 0});
        Document document = Document::withVolume(
            filled(filled({}, {{-48, 0, -48}, {48, 2, 48}}, green), {{-40, 2, -40}, {-38, 16, -38}}, lamp));
        Palette palette = *document.palette;
        palette.entries[lamp.material()].surface.emission = 1;
        document.palette = Shared(palette);
        editor.load(document);
        const QImage before = pictureOf(editor);
        for (const int material : {1, 9}) {
            editor.core().run("box", {{"start", Int3(20, 9, 2 * material)},
                                      {"end", Int3(26, 14, 2 * material + 4)},
                                      {"material", whole(material)}});
            const QImage edited = pictureOf(editor);
            QVERIFY(editor.window().widget().stats().share < 0.2);
            QVERIFY(edited != before && edited == wholePictureOf(editor));
        }
        editor.key("Ctrl+Z");
        editor.key("Ctrl+Z");
        QVERIFY(pictureOf(editor) == before);
    }

    static void aPausedClipShowsItsPoseAndGhostsAndThenRests() {
        WindowRig editor;
        editor.load(KickingLeg::make());
        KickingLeg::lookFromFront(editor.viewport());
        editor.open().playhead.goTo(ClipTime{"kick", 1});
        editor.menu("view.unlit");
        QVERIFY(shows(editor.pixel({15, 17.5, 4}), green.colour()));
        const QColor backdrop = editor.pixel({3.5, 5.5, 4});
        editor.menu("view.onion_skins");
        QVERIFY(editor.pixel({3.5, 5.5, 4}).red() > backdrop.red() + 20);
        QVERIFY(shows(editor.pixel({15, 17.5, 4}), green.colour()));
        // A slow frame is first drawn coarse, and finished a moment later.
        QTRY_VERIFY(!editor.window().widget().frame().nextFrame);
    }

    static void aHugeModelShowsInTheDetailThatCanBeSeen() {
        WindowRig editor;
        editor.load(Document::withVolume(filled({}, {Int3(1), Int3(20'001)}, red)));
        editor.menu("view.unlit");
        editor.menu("view.statistics");
        QVERIFY(shows(editor.pixel({9000, 20'001, 9000}), red.colour()) &&
                editor.control("statistics").x() > 0);
        QVERIFY(editor.window().widget().stats().triangles < 20'000);

        // Close up, a single voxel is itself, and can be drawn on.
        const Int3 cell(9001, 20'000, 9001);
        editor.core().run(
            "box", {{"start", cell}, {"end", cell}, {"mode", word("paint")}, {"colour", green.colour()}});
        editor.viewport().camera = {.target = Real3(cell) / 10.0, .pitch = 1.2, .distance = 3};
        editor.move({3, 3});
        QVERIFY(shows(editor.pixel(Real3(cell) + Real3(0.5, 1, 0.5)), green.colour()));
        QVERIFY(shows(editor.pixel(Real3(cell) + Real3(1.5, 1, 0.5)), red.colour()));
    }

    static void farFromTheOriginThePictureIsTheSame() {
        WindowRig editor;
        editor.menu("view.grid");
        editor.menu("view.shadows");
        std::vector<QImage> pictures;
        for (const int offset : {0, 8'000'000}) {
            const Int3 corner(offset, 0, -offset);
            editor.load(Document::withVolume(
                filled(filled({}, {corner, corner + 9}, red), {corner + 4, corner + 13}, blue)));
            pictures.push_back(pictureOf(editor));
        }
        int differing = 0;
        forEachCell({Int3(0), {pictures[0].width(), pictures[0].height(), 1}}, [&](Int3 at) {
            differing += pictures[0].pixel(at.x, at.y) == pictures[1].pixel(at.x, at.y) ? 0 : 1;
        });
        QVERIFY2(differing < 20, std::to_string(differing).c_str());
    }
};

TUFF_TEST_CASE(RedrawingTest)
#include "redrawing_test.moc"
