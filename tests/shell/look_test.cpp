#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"
#include "ui/panels/step_subject.hpp"
#include "ui/panels/text/stand_ins.hpp"
#include "ui/shell/window/qt_rasterizer.hpp"

#include <QRegularExpression>

using namespace tuff;
using namespace tuff::test;

/// Icons, text, materials, and what is drawn over voxels.
class LookTest : public QObject {
    Q_OBJECT

    static QStringList namesIn(const char* file, const char* pattern) {
        QStringList names;
        for (const QRegularExpressionMatch& match :
             QRegularExpression(pattern).globalMatch(QString::fromStdString(readText(sourceFile(file))))) {
            names.append(match.captured(1));
        }
        return names;
    }

    static QImage pictureOfControl(WindowRig& editor, const char* control, Real2 from = Real2(0),
                                   Real2 to = Real2(1)) {
        return editor.picture().copy(QRect(editor.control(control, from), editor.control(control, to)));
    }

    /// The darkest pixel near a point.
    static int darkestAround(WindowRig& editor, Real3 point) {
        const QImage picture = editor.picture();
        int darkest = 255;
        forEachCell({{-3, -3, 0}, {4, 4, 1}}, [&](Int3 offset) {
            darkest = std::min(darkest, qGray(picture.pixel(editor.at(point) + QPoint(offset.x, offset.y))));
        });
        return darkest;
    }

    static Document threeLayers() {
        Document document = Document::withVolume(lopsided(), "Roof");
        for (const char* name : {"Wall", "Floor"}) {
            document.layers.emplace_back(Layer{document.takeLayerId(), name, VolumeContent{lopsided()}});
        }
        return document;
    }

private Q_SLOTS:
    static void everyIconHasItsOwnDrawingAtAnySize() {
        QStringList names = namesIn("ui/tools/icon.hpp", "\n    (\\w+),");
        QCOMPARE(names.takeFirst(), "None");
        QCOMPARE(namesIn("resources/icons.svg", "<g id=\"(\\w+)\""), names);
        for (const int cell : {20, 25}) {
            const Image sheet = QtRasterizer().drawIcons(cell);
            std::set<std::vector<int>> drawings{std::vector<int>(std::size_t{1} * cell * cell)};
            for (int icon = 0; icon < names.size(); ++icon) {
                std::vector<int> cover;
                forEachCell({Int3(0), {cell, cell, 1}}, [&](Int3 at) {
                    cover.push_back(sheet.at(icon % 10 * cell + at.x, icon / 10 * cell + at.y).alpha);
                });
                QVERIFY2(drawings.insert(cover).second, qPrintable(names[icon]));
            }
        }
    }

    static void scriptsAreJoinedAndRunTheirOwnWay() {
        const WindowRig editor;
        const QtRasterizer text;
        const std::string hebrew = "קיר";
        QVERIFY(text.caretAt(hebrew, 0) > text.caretAt(hebrew, hebrew.size()));
        QCOMPARE(text.byteAt(hebrew, -5), hebrew.size());
        // Joined, this letter is far narrower than it is alone.
        QVERIFY(text.widthOf("بببب", false) < 3 * text.widthOf("ب", false));
    }

    static void standInsGiveEveryTextBack() {
        StandIns standIns;
        const std::string text = "a🏠\u3400木🌲🏠\u3401";
        const std::string encoded = standIns.encode(text);
        QCOMPARE(QString::fromStdString(encoded).size(), 7);
        QCOMPARE(standIns.decode(encoded), text);
        QCOMPARE(standIns.encode("a\xF0\x9F"), "a\uFFFD");
    }

    static void aNameKeepsItsEmojiAndShowsItsOwnLetters() {
        WindowRig editor;
        editor.load(Document::withVolume(lopsided(), "😀 בית"));
        const QImage before = pictureOfControl(editor, "layer.1");
        editor.key("F2");
        editor.key("End");
        editor.key("Backspace");
        editor.type("ר");
        editor.key("Return");
        QCOMPARE(editor.document().layers[0]->name, "😀 ביר");
        // Question marks or boxes would look the same for both.
        QVERIFY(pictureOfControl(editor, "layer.1") != before);
    }

    static void aStepIsNamedAfterItsLayers() {
        const Document start = threeLayers();
        const LayerId wall = start.layers[1]->id;
        Document edited = start;
        edited.setVolume(wall, {});
        QCOMPARE(subjectOfStep(start, edited), "Wall");
        edited.changeLayer(start.layers[2]->id, [](Layer& layer) { layer.visible = false; });
        QCOMPARE(subjectOfStep(start, edited), "2 layers");

        Document grouped = start;
        grouped.layers = {Shared(Layer{grouped.takeLayerId(), "House", GroupContent{start.layers}})};
        QCOMPARE(subjectOfStep(start, grouped), "House");
        edited = grouped;
        edited.setVolume(wall, {});
        QCOMPARE(subjectOfStep(grouped, edited), "Wall");

        edited = start;
        edited.layers = {start.layers[2], start.layers[0], start.layers[1]};
        QCOMPARE(subjectOfStep(start, edited), "Floor");
        QCOMPARE(subjectOfStep(edited, start), "Floor");
        edited.layers = {start.layers[0], start.layers[2]};
        QCOMPARE(subjectOfStep(start, edited), "Wall");

        edited = start;
        edited.palette = Shared(Palette());
        QCOMPARE(subjectOfStep(start, edited), "");
        edited.selection = Selection(Box{Int3(0), Int3(1)});
        edited.selectionLayer = wall;
        QCOMPARE(subjectOfStep(start, edited), "Wall");
    }

    static void aDragInTheMaterialsPanelIsPreviewedAndIsOneStep() {
        WindowRig editor;
        const auto entry = [&] { return editor.document().palette->entries[1]; };
        editor.load(threeLayers());
        editor.click("layer.2");
        editor.click("title.materials");
        const QImage matte = pictureOfControl(editor, "material.preview");
        const QPoint end = editor.control("material.emission.slider", {0.99, 0.5});
        editor.press(editor.control("material.emission.slider"));
        editor.move(end);
        QVERIFY(editor.open().store.shown().palette->entries[1].surface.emission == 1 && editor.steps() == 0);
        QVERIFY(pictureOfControl(editor, "material.preview") != matte);
        editor.release(end);
        QVERIFY(entry().surface == Surface{.emission = 1} && editor.steps() == 1);

        editor.enter("material.name", "Lamp");
        editor.enter("material.metalness", "0.25");
        editor.click(editor.control("palette", {2.5 / 15, 0.02}));
        QVERIFY(entry().name == "Lamp" && entry().surface.metalness == 0.25F && editor.steps() == 3);
        QVERIFY(editor.document().palette->entries[3] == Palette::standard().entries[3]);
        QVERIFY(editor.open().activeLayer() == LayerId{2});
        editor.click("material.1");
        QCOMPARE(editor.tools().material, 1);
        editor.workspace().travelTo(0);
        QVERIFY(*editor.document().palette == Palette::standard());
    }

    static void metalGlowAndGlassHaveMarksOfTheirOwn() {
        WindowRig editor;
        std::vector<QImage> swatches;
        for (const char* part : {"roughness", "metalness", "emission", "transparency"}) {
            editor.core().run("set-palette-entry", {{"entry", whole(3)}, {part, 1.0}});
            editor.move({2, 2});
            const QImage swatch = pictureOfControl(editor, "palette", {2.0 / 15, 0}, {3.0 / 15, 1.0 / 17});
            QVERIFY2(std::ranges::count(swatches, swatch) == 0, part);
            swatches.push_back(swatch);
            editor.workspace().travelTo(0);
        }
    }

    static void theCursorShowsOnWhiteAndASelectionKeepsItsColours() {
        WindowRig editor;
        const Rgb white{255, 255, 255};
        editor.load(Document::withVolume(filled({}, {{-4, 0, -4}, {4, 2, 4}}, Voxel(1, white))));
        editor.tools().colour = white;
        editor.key("G");
        QVERIFY(darkestAround(editor, {0.5, 2, 1}) > 240);
        editor.move(editor.at({0.5, 2, 0.5}));
        QVERIFY(darkestAround(editor, {0.5, 2, 1}) < 140);

        editor.key("Ctrl+A");
        QVERIFY(shows(editor.pixel({0.5, 2, 0.5}), white) && darkestAround(editor, {0.5, 2, 0.5}) > 240);
        QVERIFY(darkestAround(editor, {0.5, 2, 1}) < 140);
    }
};

TUFF_TEST_CASE(LookTest)
#include "look_test.moc"
