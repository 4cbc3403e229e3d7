#include "tests/support/pictures.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"
#include "ui/shell/window/qt_text.hpp"

#include <QClipboard>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>

using namespace tuff;
using namespace tuff::test;

namespace {

constexpr int longestWait = 30'000;

} // namespace

class SpritesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aDroppedPictureIsPreviewedAndImportedInOneStep() {
        WindowRig editor;
        writePng(editor.folder / "gold_coin.png",
                 imageOf(90, 70, [](int x, int) { return x == 1 ? noPixel : Pixel{green.colour()}; }));
        editor.drop({editor.folder / "gold_coin.png"});
        QVERIFY(editor.panelSays("Flat, by the built-in rule for \"coin\""));
        editor.click("depth");
        editor.type("4");
        QCOMPARE(editor.status("size"), "Size 90 × 70 × 4");
        QVERIFY(editor.volume().empty());
        editor.click("form.accept");
        QVERIFY(editor.volume().bounds() == Box({-45, 0, -2}, {45, 70, 2}));
        QVERIFY(editor.steps() == 1 && editor.document().layers.size() == 1);
        editor.key("U");
        QVERIFY(shows(editor.pixel({43, 68, 2}), green.colour()) &&
                shows(editor.pixel({-40, 2, 2}), green.colour()));
        editor.key("Ctrl+Z");
        QVERIFY(editor.document().sameContent(blankDocument()));
    }

    static void severalAreImportedSideBySide() {
        WindowRig editor;
        writePng(editor.folder / "coin.png", imageOf("r."));
        writePng(editor.folder / "tower.png", imageOf("gg .."));
        editor.drop({editor.folder / "coin.png", editor.folder / "tower.png"});
        QCOMPARE(editor.volume().solidCount(), 8U + 4U);
    }

    static void aPastedPictureOffersItsBackground() {
        WindowRig editor;
        QImage image(5, 5, QImage::Format_RGB32);
        image.fill(Qt::white);
        image.setPixelColor(2, 2, QColor(200, 30, 30));
        QApplication::clipboard()->setImage(image);
        editor.key("Ctrl+V");
        editor.click("remove_background");
        editor.click("form.accept");
        QVERIFY(editor.volume().bounds().size() * Int3(1, 1, 0) == Int3(1, 1, 0) &&
                editor.volume().at(Int3(0)) == red);
    }

    static void aRuleThatIsAddedChangesThePreview() {
        WindowRig editor;
        writePng(editor.folder / "crate.png", imageOf("rr. rr."));
        editor.willChooseFile(editor.folder / "crate.png");
        editor.key("Ctrl+Shift+I");
        editor.willAnswer([](QWidget& dialog) {
            dialog.findChild<QLineEdit*>()->setText("Crate");
            dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
        });
        editor.click("sprite.rules");
        QCOMPARE(editor.status("count"), "32 voxels");
        QVERIFY(readText(editor.folder / "settings/tuff/shape-hints.toml") == "crate = \"flat\"\n");
    }

    static void aLayerFollowsItsPicture() {
        WindowRig editor;
        const Path path = editor.folder / "coin.png";
        writePng(path, imageOf("r..."));
        editor.drop({path});
        editor.click("form.accept");
        editor.core().run("box", {{"start", Int3(9)}, {"end", Int3(9)}});
        const auto count = [&] { return editor.volume().solidCount(); };

        writePng(path, imageOf("rr.."));
        QTRY_COMPARE_WITH_TIMEOUT(count(), 17U, longestWait);
        for (const auto& [rows, voxels] : {std::pair("rrr.", 25U), {"rrrr", 33U}}) {
            writePng(editor.folder / "next", imageOf(rows));
            std::filesystem::rename(editor.folder / "next", path);
            QTRY_COMPARE_WITH_TIMEOUT(count(), voxels, longestWait);
        }
        editor.key("Ctrl+Z");
        writeText(editor.folder / "other.txt", "This wakes the watcher");
        editor.settle();
        QCOMPARE(count(), 25U);

        writeText(path, readText(path).substr(0, 50));
        QTRY_VERIFY_WITH_TIMEOUT(
            editor.notice().ends_with("stays as it is. coin.png: the PNG cannot be read: it is cut short"),
            longestWait);
        std::filesystem::remove(path);
        QTRY_VERIFY_WITH_TIMEOUT(editor.notice().find("no such file") != std::string::npos, longestWait);
        QCOMPARE(count(), 25U);
        writePng(path, imageOf("g... g..."));
        QTRY_COMPARE_WITH_TIMEOUT(count(), 17U, longestWait);

        editor.click("layer.2.lock");
        writePng(path, imageOf("gg.. gg.."));
        QTRY_VERIFY_WITH_TIMEOUT(editor.notice().ends_with("once it is unlocked"), longestWait);
        editor.click("layer.2.lock");
        QCOMPARE(count(), 33U);

        editor.willChooseFile(editor.folder / "a.tuff");
        editor.key("Ctrl+S");
        editor.key("Ctrl+N");
        writePng(path, imageOf("b..."));
        editor.drop({editor.folder / "a.tuff"});
        QCOMPARE(count(), 9U);
    }

    static void aSheetPlaysAndIsEditedFrameByFrame() {
        WindowRig editor;
        writePng(editor.folder / "elf.png", imageOf(16, 8, [](int x, int y) {
                     return x == 1 && y == 0 ? noPixel : Pixel{(x < 8 ? red : green).colour()};
                 }));
        editor.drop({editor.folder / "elf.png"});
        editor.click("cell");
        editor.type("8");
        editor.click("into");
        editor.click("into.frames");
        editor.click("form.accept");
        editor.key("U");
        const Real3 front(0.5, 3.5, 4);
        QVERIFY(shows(editor.pixel(front), red.colour()));

        // On a slow machine, a window that plays never finishes a frame before the next is due.
        editor.hurries = true;
        editor.click("frame.play");
        QVERIFY(QTest::qWaitFor([&] { return shows(editor.pixel(front), green.colour()); }, longestWait));
        editor.hurries = false;
        editor.key("Esc");
        QVERIFY(shows(editor.pixel(front), red.colour()) && editor.steps() == 1);

        editor.key("Ctrl+Right");
        editor.click(editor.at(front));
        editor.click("frame.duration");
        editor.type("250");
        editor.key("Return");
        const LayerList& frames = editor.document().layers.front()->asGroup()->children;
        QVERIFY(frames[0]->asVolume()->volume.solidCount() == 504 &&
                frames[1]->asVolume()->volume.solidCount() == 513);
        QCOMPARE(frames[1]->frameMilliseconds, 250);

        editor.key("Ctrl+Z");
        editor.key("Ctrl+Left");
        editor.key("Ctrl+Y");
        editor.click("frame.duplicate");
        const GroupContent& flipbook = *editor.document().layers.front()->asGroup();
        QVERIFY(flipbook.currentFrame == 2 && flipbook.children[2]->frameMilliseconds == 250);
    }
};

TUFF_TEST_CASE(SpritesTest)
#include "sprites_test.moc"
