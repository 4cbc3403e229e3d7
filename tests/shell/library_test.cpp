#include "engine/document/placement.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"
#include "ui/library/library.hpp"
#include "ui/shell/window/resource_files.hpp"

using namespace tuff;
using namespace tuff::test;

class LibraryTest : public QObject {
    Q_OBJECT

    static Document floorSlab() {
        return Document::withVolume(filled({}, {{-30, 0, -30}, {30, 3, 30}}, green));
    }

    static Box boxOfActiveLayer(WindowRig& editor) {
        return editor.open().grid().toWorldCells().box(
            boundsOf(editor.document(), editor.open().activeLayer()));
    }

    /// The default layout may not show the panel at this size.
    static void showLibrary(WindowRig& editor) {
        editor.window().resize(1280, 1000);
        editor.showPanel("library");
    }

private Q_SLOTS:
    static void theKitIsWhatItsScriptBuilds() {
        const TemporaryFolder folder;
        QCOMPARE(cli({"run", sourceFile("resources/lua/kit.lua"), "--write", folder / ""}).err, "");
        QCOMPARE(folder.names().size(), resourceFiles("kit").size());
        for (const Path& path : resourceFiles("kit")) {
            const Document part = load(path).value();
            QVERIFY2(part.sameContent(load(folder / utf8Of(path.filename())).value()), utf8Of(path).c_str());
            QVERIFY2(part.layers.size() == 1 && merged(part).bounds().min.y == 0, utf8Of(path).c_str());
        }
    }

    static void aScanKeepsToItsLimits() {
        const TemporaryFolder folder;
        for (const std::string name :
             {"b.vox", "A.VOX", "notes.md", ".hidden/c.vox", "trees/oak.vox", "trees/old/elm.vox"}) {
            std::filesystem::create_directories((folder / name).parent_path());
            writeText(folder / name, "");
        }
        if (!onWindows) {
            std::filesystem::create_directory_symlink(folder / "", folder / "trees/loop");
        }
        const auto listed = [&](const ScanLimits& limits, std::string_view search = {}) {
            std::string text;
            for (const LibrarySection& section :
                 searchSections(scanFolder(folder / "", "top", {".vox"}, {}, limits).value(), search)) {
                text += fmt::format("[{}{}]", section.title, section.remark.empty() ? "" : "!");
                for (const LibraryItem& item : section.items) {
                    text += item.name() + ",";
                }
            }
            return text;
        };
        QCOMPARE(listed({}), "[top]A,b,[top / trees]oak,[top / trees / old]elm,");
        QCOMPARE(listed({}, "TREES lm"), "[top / trees / old]elm,");
        QCOMPARE(listed({.items = 3}), "[top!]A,b,[top / trees]oak,");
        QCOMPARE(listed({.depth = 0}), "[top!]A,b,");
        QCOMPARE(listed({.entries = 0}), "[top!]");
        QCOMPARE(scanFolder(folder / "gone", "gone", {}, {})->front().remark, "Cannot be read");
    }

    static void aThumbnailIsCachedUntilItsFileChanges() {
        const TemporaryFolder folder;
        Progress progress;
        LibraryItem item{folder / "a.tuff", 100, 1};
        const auto thumbnail = [&] { return thumbnailOf(item, formats(), folder / "cache", progress); };
        QVERIFY(save(floorSlab(), item.path));
        const Thumbnail drawn = thumbnail().value();
        QVERIFY(drawn.image.at(64, 64).colour == green.colour() && drawn.image.at(0, 0).alpha == 0);
        writeText(item.path, "damaged");
        const Thumbnail cached = thumbnail().value();
        QVERIFY(cached.image == drawn.image && cached.box == drawn.box && cached.statesVoxelSize);
        ++item.time;
        QVERIFY(!thumbnail());
        --item.time;
        pruneThumbnails(folder / "cache", 0);
        QVERIFY(!thumbnail());
        item.bytes = largestThumbnailedFile + 1;
        QVERIFY(thumbnail().value().image.pixels.empty());
    }

    static void modelsAreDraggedInAndLandUnderThePointer() {
        WindowRig editor;
        editor.load(floorSlab());
        showLibrary(editor);
        editor.enter("library.search", "crate");
        const Camera camera = editor.viewport().camera;
        editor.drag(editor.control("library.item.Crate"), editor.at({10, 3, -7}));
        QVERIFY(boxOfActiveLayer(editor) == (Box{{5, 3, -12}, {15, 13, -2}}));
        QVERIFY(editor.steps() == 1 && editor.viewport().camera == camera);
        editor.drag(editor.control("library.item.Crate"), editor.at({-11, 3, 21}), Qt::LeftButton,
                    Qt::ControlModifier);
        QVERIFY(boxOfActiveLayer(editor) == (Box{{-13, 3, 19}, {-3, 13, 29}}));
        QCOMPARE(editor.document().layers.front()->name, "Crate 2");
        editor.drag(editor.control("library.item.Crate"), editor.control("library.search"));
        QCOMPARE(editor.steps(), 2U);

        editor.drop({resourceFolder() / "kit/Crate.tuff"}, editor.at({20, 3, 20}));
        QVERIFY(boxOfActiveLayer(editor) == (Box{{15, 3, 15}, {25, 13, 25}}));
        editor.doubleClick(editor.control("library.item.Crate"));
        QVERIFY(editor.steps() == 4 && boxOfActiveLayer(editor) == (Box{{32, 0, 3}, {42, 10, 13}}));
        editor.click("library.stamp");
        QVERIFY(editor.tools().tool().name == "stamp" && editor.tools().stamp);

        std::filesystem::create_directory(editor.folder / "props");
        writeText(editor.folder / "props/zz.vox", "VOX \x96");
        editor.willChooseFile(editor.folder / "props");
        editor.click("library.add-folder");
        QCOMPARE(Settings().libraryFolders(), std::vector{editor.folder / "props"});
        editor.enter("library.search", "zz");
        const Library& library = *Library::of(editor.core());
        QVERIFY(failsWith(*library.thumbnail(library.sections().at(0).items.at(0)), "cut short"));
        editor.click("library.remove.props");
        QVERIFY(library.sections().empty() && Settings().libraryFolders().empty());
    }

    static void aReferenceShowsIsDrawnThroughAndPaintsButIsNotExported() {
        WindowRig editor;
        writePng(editor.folder / "flag.png", imageOf(16, 16, [](int x, int y) {
                     return Pixel{x < 8 && y < 8 ? red.colour() : blue.colour()};
                 }));
        editor.willChooseFile(editor.folder / "flag.png");
        editor.menu("layer.reference");
        editor.enter("opacity", "1");
        editor.click("form.accept");
        QVERIFY(editor.steps() == 1 && editor.open().activeLayer() == firstLayer);
        QVERIFY(shows(editor.pixel({-4, 12, -10}), red.colour()) &&
                shows(editor.pixel({4, 12, -10}), blue.colour()));
        editor.menu("file.screenshot");
        editor.click("transparent");
        editor.willChooseFile(editor.folder / "shot.png");
        editor.click("form.accept");
        const Image shot = decodePng(readFile(editor.folder / "shot.png").value()).value();
        QVERIFY(std::ranges::all_of(shot.pixels, [](Pixel pixel) { return pixel.alpha == 0; }));

        // The picture hides this piece of ground.
        editor.click(editor.at({-2.5, 0, -12.5}));
        QVERIFY(editor.volume().at({-3, 0, -13}).solid());
        editor.menu("model.project-reference");
        editor.click("form.accept");
        QVERIFY(editor.volume().at({-3, 0, -13}).colour() == blue.colour());
        editor.click("layer.2.eye");
        QVERIFY(!shows(editor.pixel({-4, 12, -10}), red.colour()));
    }
};

TUFF_TEST_CASE(LibraryTest)
#include "library_test.moc"
