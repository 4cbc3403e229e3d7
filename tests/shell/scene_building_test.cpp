#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"

#include <QTest>
#include <glm/ext/matrix_transform.hpp>

using namespace tuff;
using namespace tuff::test;

class SceneBuildingTest : public QObject {
    Q_OBJECT

    static Document blocksNamed(std::initializer_list<const char*> names) {
        Document document;
        for (const char* name : names) {
            const int x = 8 * static_cast<int>(document.layers.size());
            document.layers.emplace_back(Layer{document.takeLayerId(), name,
                                               VolumeContent{filled({}, {{x, 0, 0}, {x + 4, 4, 4}}, red)}});
        }
        return document;
    }

private Q_SLOTS:
    static void aPosedLayerIsDrawnPickedAndPaintedWhereItStands() {
        WindowRig editor;
        const Volume board = filled(filled({}, {{-6, 0, -3}, {6, 2, 3}}, green), {{4, 1, 1}, {5, 2, 2}}, red);
        editor.load(Document::withVolume(board));
        editor.enter("inspector.rotation.y", "30");
        editor.enter("inspector.rotation.z", "20");
        editor.enter("inspector.size.x", "18");
        editor.enter("inspector.position.y", "4,5");
        QVERIFY(editor.document().layers[0]->pose == (Pose{{0, 4.5, 0}, {0, 30, 20}, {1.5, 1, 1}}));
        QCOMPARE(editor.steps(), 4U);
        editor.key("Return");
        editor.key("Home");
        editor.key("U");

        glm::dmat4 matrix = glm::translate(glm::dmat4(1), Real3(0, 4.5, 0));
        matrix = glm::rotate(glm::rotate(matrix, glm::radians(30.0), Real3(0, 1, 0)), glm::radians(20.0),
                             Real3(0, 0, 1));
        const auto onTop = [matrix = glm::scale(matrix, Real3(1.5, 1, 1))](double x, double z) {
            return Real3(matrix * glm::dvec4(x, 2, z, 1));
        };
        QVERIFY(shows(editor.pixel(onTop(4.5, 1.5)), red.colour()));
        editor.click(editor.at(onTop(4.5, 1.5)), Qt::AltModifier);
        QVERIFY(editor.tools().colour == red.colour());

        editor.key("G");
        editor.click(editor.at(onTop(-3.5, -1.5)));
        editor.key("T");
        editor.click(editor.at(onTop(0.5, 2.5)));
        QVERIFY(volumeIn(editor.document()) ==
                filled(filled(board, {{-4, 1, -2}, {-3, 2, -1}}, red), {{0, 2, 2}, {1, 3, 3}}, red));
        QVERIFY(shows(editor.pixel(onTop(-3.5, -1.5)), red.colour()));
    }

    static void aPosedLayerCastsItsShadow() {
        WindowRig editor;
        Document document = blocksNamed({"roof", "floor"});
        document.setVolume(firstLayer, filled({}, {{-14, 10, -2}, {14, 11, 2}}, red));
        document.setVolume(LayerId{2}, filled({}, {{-20, -1, -20}, {20, 0, 20}}, green));
        editor.load(document);
        // Where the sun's ray through (-7, 10, 7) meets the floor.
        const Real3 spot(-2.75, 0, 0.75);
        QVERIFY(shows(editor.pixel(spot), green.colour()));
        editor.enter("inspector.rotation.y", "45");
        editor.viewport().camera.pitch = 0.2;
        QVERIFY(editor.pixel(spot).green() < 0.85 * green.colour().g);
    }

    static void theListChoosesSearchesAndGroups() {
        WindowRig editor;
        editor.load(blocksNamed({"Wall", "lamp", "wall 2", "bench"}));
        const auto chosen = [&] { return editor.open().chosenLayers().size(); };
        editor.click("layer.1");
        editor.click(editor.control("layer.3"), Qt::ShiftModifier);
        QCOMPARE(chosen(), 3U);
        editor.click(editor.control("layer.2"), Qt::ControlModifier);
        editor.click("layer.3.eye");
        QCOMPARE(editor.volume().solidCount(), 2U * 64);
        editor.key("Ctrl+Z");
        editor.drag(editor.control("layer.blank", {0.5, 0.05}), editor.control("layer.2"));
        QCOMPARE(chosen(), 3U);

        editor.click("layer.search");
        editor.type("wall");
        editor.click("layer.1");
        editor.click(editor.control("layer.3"), Qt::ShiftModifier);
        editor.key("Ctrl+G");
        QCOMPARE(editor.document().layers.size(), 3U);
        QCOMPARE(editor.document().layers[0]->children()[1]->name, "wall 2");
    }

    static void aLinkedCopyIsPastedWholeUnderThePointer() {
        WindowRig editor;
        editor.load(blocksNamed({"crate"}));
        for (const char* key : {"Tab", "Ctrl+J", "Ctrl+X"}) {
            editor.key(key);
        }
        QCOMPARE(editor.document().layers.size(), 1U);
        editor.move(editor.at({2, 4, 2}));
        editor.key("Ctrl+V");
        QCOMPARE(editor.document().layers[0]->name, "crate 2");
        QVERIFY(editor.volume() == filled({}, {Int3(0), {4, 8, 4}}, red));
    }

    static void keysTypedDuringADragAreNumbersAndNoShortcuts() {
        WindowRig editor;
        editor.load(blocksNamed({"a", "b"}));
        editor.key("Tab");
        const QPoint top = editor.at({11, 4, 1});
        editor.press(top);
        for (const char* key : {"1", "2", "Tab", "-", "3", "Return"}) {
            editor.key(key);
        }
        editor.release(top);
        QVERIFY(editor.document().layers[1]->pose.position == Real3(12, -3, 0));
        QCOMPARE(editor.tools().symmetry.images().size(), 1U);
        editor.key("End");
        QVERIFY(editor.volume().bounds() == (Box{Int3(0), {24, 4, 4}}));
    }
};

TUFF_TEST_CASE(SceneBuildingTest)
#include "scene_building_test.moc"
