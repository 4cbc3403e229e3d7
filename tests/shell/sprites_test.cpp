#include "tests/support/sheets.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"
#include "ui/library/library.hpp"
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
        QCOMPARE(editor.volume().solidCount(), 1U + 4U);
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
        QCOMPARE(editor.status("count"), "4 voxels");
        QVERIFY(readText(editor.folder / "settings/tuff/shape-hints.toml") == "crate = \"flat\"\n");
    }

    static void aLayerFollowsItsPicture() {
        WindowRig editor;
        const Path path = editor.folder / "coin.png";
        writePng(path, imageOf("r..."));
        editor.drop({path});
        editor.enter("depth", "8");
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
        editor.key("Ctrl+Y");
        editor.key("Ctrl+Z");
        QVERIFY(editor.open().pictureProblems.at(LayerId{2}).starts_with("coin.png"));
        writePng(path, imageOf("g... g..."));
        QTRY_COMPARE_WITH_TIMEOUT(count(), 17U, longestWait);
        QVERIFY(editor.open().pictureProblems.empty());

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

    static void aCharactersSheetIsProposedAndCanBeCorrected() {
        WindowRig editor;
        writePng(editor.folder / "a.png", characterSheet(4));
        editor.drop({editor.folder / "a.png"});
        QCOMPARE(editor.status("size"), "Size 10 × 14 × 10");
        editor.click("view_1");
        editor.click("view_1.back");
        editor.enter("clip_2", "stroll=1-2");
        editor.enter("clip_3", "duck=2 once");
        editor.click("form.accept");
        QVERIFY(editor.steps() == 1 && editor.document().clips.size() == 3 &&
                editor.document().clips[1]->name == "stroll");
        // The pack is now on its front.
        QVERIFY(seenAlong(editor.volume(), {0, 4, 20}, {0, 0, -1}).colour == blue.colour());
    }

    static void aGridIsDrawnDraggedAndTakenAway() {
        WindowRig editor;
        writePng(editor.folder / "a.png", sheetOf({{figureFront(), figureFront(), figureFront()}}));
        editor.drop({editor.folder / "a.png"});
        const auto drag = [&](Real2 from, Real2 to) {
            editor.drag(editor.control("sprite.picture", from / Real2(36, 14)),
                        editor.control("sprite.picture", to / Real2(36, 14)));
            const Values& values = editor.form()->values();
            return formatValue(values.at("cell")) + " " + formatValue(values.at("margin"));
        };
        QCOMPARE(drag({24, 7}, {30, 7}), "15x14 0");
        editor.click("form.reset");
        editor.click("sprite.whole");
        QCOMPARE(editor.status("size").left(7), "Size 34");
        QCOMPARE(drag({1, 1}, {10, 8}), "9x7 0");
        QCOMPARE(drag({1, 1}, {3, 2}), "9x7 2");
    }

    static void depthIsPaintedBesideTheModel() {
        WindowRig editor;
        writePng(editor.folder / "coin.png", imageOf("rrrr gggg gg.."));
        editor.drop({editor.folder / "coin.png"});
        editor.click("sprite.paint");
        editor.enter("brush_depth", "5");
        const auto pixel = [&](int x, int y) {
            return editor.control("sprite.depth-canvas", (Real2(x, y) + 0.5) / Real2(4, 3));
        };
        editor.drag(pixel(0, 0), pixel(2, 0));
        QCOMPARE(editor.status("count"), "22 voxels");
        editor.click("sprite.brush.colour");
        editor.click(pixel(0, 2));
        QCOMPARE(editor.status("count"), "46 voxels");
        editor.key("Ctrl+Z");
        editor.key("Esc");
        editor.click("form.accept");
        QCOMPARE(editor.volume().solidCount(), 22U);
        editor.menu("sprite.update");
        QCOMPARE(editor.volume().solidCount(), 22U);
    }

    static void tilesGoIntoTheLibraryAndSnapTogether() {
        WindowRig editor;
        writePng(editor.folder / "tileset.png",
                 imageOf(10, 5, [](int x, int) { return Pixel{(x < 5 ? red : green).colour()}; }));
        editor.drop({editor.folder / "tileset.png"});
        editor.enter("cell", "5");
        editor.click("form.accept");
        editor.key("Ctrl+Z");
        editor.window().resize(1280, 1000);
        editor.showPanel("library");
        Library& library = *Library::of(editor.core());
        library.setSearch("tileset");
        editor.settle();
        QVERIFY(library.sections().size() == 1 && library.sections()[0].items.size() == 2);
        for (const auto& [item, point] : {std::pair(0, Real3(1.4, 0, 3.6)), {1, Real3(8.6, 0, 1.4)}}) {
            const QPoint place = editor.at(point);
            QVERIFY(library.carry(LibraryItem(library.sections()[0].items[item]), Real2(place.x(), place.y()),
                                  false));
            library.letGo()();
            editor.settle();
        }
        QVERIFY(editor.volume().bounds() == Box(Int3(0), {10, 1, 5}) && editor.volume().solidCount() == 50);
    }

    static void theExportOfASheetShowsIt() {
        WindowRig editor;
        editor.load(Document::withVolume(lopsided()));
        editor.menu("export.sprite-sheet");
        editor.enter("directions", "1");
        editor.enter("pitch", "0");
        const Image shown = *std::get<panel::Picture>(editor.form()->makePanel().card.at(0)).image;
        editor.willChooseFile(editor.folder / "a.png");
        editor.click("form.accept");
        QVERIFY(shown == decodePng(bytesOf(readText(editor.folder / "a.png"))).value());
    }

    static void aSheetPlaysAndIsEditedFrameByFrame() {
        WindowRig editor;
        writePng(editor.folder / "elf.png", imageOf(16, 8, [](int x, int y) {
                     return x == 1 && y == 0 ? noPixel : Pixel{(x < 8 ? red : green).colour()};
                 }));
        editor.drop({editor.folder / "elf.png"});
        editor.enter("depth", "8");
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

    static void aLongFlipbookScrolls() {
        Document document;
        GroupContent frames{.flipbook = true};
        for (int i = 0; i < 2000; ++i) {
            frames.children.emplace_back(
                Layer{document.takeLayerId(), "Frame", VolumeContent{volumeOf({{{i % 9, 0, 0}, red}})}});
        }
        document.layers.emplace_back(Layer{document.takeLayerId(), "Flipbook", frames});
        WindowRig editor;
        editor.load(document);
        const auto shown = [&] { return editor.document().layers.front()->asGroup()->currentFrame; };
        editor.click(editor.control("frames", {0, 0.5}) + QPoint(60, 0));
        QCOMPARE(shown(), 1);
        editor.drag(editor.control("frames.scroll"), editor.control("frames.scroll", {1, 0.5}));
        editor.click(editor.control("frames", {1, 0.5}) - QPoint(5, 0));
        QCOMPARE(shown(), 1999);
        editor.key("Ctrl+Right");
        editor.click(editor.control("frames", {0, 0.5}) + QPoint(60, 0));
        QCOMPARE(shown(), 1);
    }
};

TUFF_TEST_CASE(SpritesTest)
#include "sprites_test.moc"
