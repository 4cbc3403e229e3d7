#include "engine/document/object_bounds.hpp"
#include "tests/support/editor_rig.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"
#include "ui/render/stacking.hpp"
#include "ui/viewport/walker.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class ObjectToolTest : public QObject {
    Q_OBJECT

    static constexpr LayerId left{1};
    static constexpr LayerId middle{2};
    static constexpr LayerId right{3};
    using Ids = std::vector<LayerId>;

    /// Three blocks of 4³ in a row, at x = -20, 0 and 20, with the Object tool in hand and nothing chosen.
    static void setUp(EditorRig& rig) {
        Document document;
        for (const int x : {-20, 0, 20}) {
            document.layers.emplace_back(Layer{document.takeLayerId(), "block",
                                               VolumeContent{filled({}, {{x, 0, 0}, {x + 4, 4, 4}}, red)}});
        }
        rig.editor.workspace.replaceDocument(document);
        rig.editor.prepareFrame();
        rig.run("tool.object");
        rig.editor.document().chooseLayers({});
    }

    static Box boxOf(EditorRig& rig, LayerId layer) {
        const WorldBox box = objectBounds(rig.document(), layer);
        return {glm::round(10.0 * box.min), glm::round(10.0 * box.max)};
    }

    static Pointer withShift(Pointer pointer) {
        pointer.shift = true;
        return pointer;
    }

    /// A point of the gizmo, in pixels from its centre along the world's axes.
    static Pointer onHandle(const EditorRig& rig, Real3 offset) {
        const Real3 pivot = rig.editor.document().chosenObjects().pivot;
        return rig.at(10.0 * (pivot + offset * rig.viewport.view().scaleAt(pivot)));
    }

    static void type(EditorRig& rig, std::string_view keys) {
        for (const char key : keys) {
            rig.editor.input.type(key);
        }
    }

    static void pressAndType(EditorRig& rig, const Pointer& pointer, std::string_view keys) {
        rig.editor.input.press(MouseButton::Left, pointer);
        type(rig, keys);
        rig.editor.input.release(MouseButton::Left, pointer);
        rig.document();
    }

private Q_SLOTS:
    static void clicksAndRectanglesChoose() {
        EditorRig rig;
        setUp(rig);
        const OpenDocument& open = rig.editor.document();
        rig.click(rig.at({22, 4, 2}));
        rig.click(withShift(rig.at({-18, 4, 2})));
        QVERIFY(open.chosenLayers() == (Ids{left, right}));
        rig.click({{5, 5}});
        QVERIFY(open.chosenLayers().empty());
        rig.drag({{5, 5}}, {{rig.at({10, 0, 0}).position.x, 595}});
        QVERIFY(open.chosenLayers() == (Ids{left, middle}));

        rig.run("layer.group");
        const LayerId group = rig.document().layers.front()->id;
        QCOMPARE(open.store.history().position(), 1U);
        rig.click({{5, 5}});
        rig.click(rig.at({-18, 4, 2}));
        QVERIFY(open.chosenLayers() == Ids{group});
        rig.click(rig.at({-19.5, 4, 0.5}));
        QVERIFY(open.chosenLayers() == Ids{left});
    }

    static void choosingAllKeepsTheActiveLayerAndFollowsTheSearch() {
        EditorRig rig;
        setUp(rig);
        OpenDocument& open = rig.editor.document();
        rig.editor.run("set-layer", {{"name", word("Lamp")}}, left);
        open.chooseLayer(right);
        rig.run("select.all");
        QVERIFY(open.chosenLayers() == (Ids{right, left, middle}));
        open.layerSearch = "lam";
        rig.run("select.all");
        QVERIFY(open.chosenLayers() == Ids{left});
    }

    static void fieldsTakeArithmetic() {
        QVERIFY(evaluateArithmetic("3 * 16 - 1") == 47.0 && evaluateArithmetic("-2,5*-2") == 5.0);
        QVERIFY(evaluateArithmetic("10-4-3") == 3.0 && evaluateArithmetic("8/4/2+1") == 2.0);
        QVERIFY(!evaluateArithmetic("1/0") && !evaluateArithmetic("2+") && !evaluateArithmetic("abc"));
    }

    static void onlyLayersThatOverlapAreStacked() {
        const WorldBox tile{Real3(0), Real3(1)};
        const WorldBox neighbour{{1, 0, 0}, {2, 1, 1}};
        const WorldBox across{{0.5, 0, 0}, {1.5, 1, 1}};
        QCOMPARE(stackDepthsOf({tile, neighbour, {}, across, tile}), (std::vector{0, 0, 0, 1, 2}));
    }

    static void commandsTakeAllChosenLayersInOneStep() {
        EditorRig rig;
        setUp(rig);
        OpenDocument& open = rig.editor.document();
        const Document before = rig.document();
        const std::vector<std::pair<const char*, std::uint64_t>> voxelsAfter{
            {"layer.hide", 64}, {"clear", 64}, {"duplicate", 320}, {"nudge.up", 192}, {"rotate.y", 192}};
        for (const auto& [command, voxels] : voxelsAfter) {
            open.chooseLayers({right, left});
            rig.run(command);
            QCOMPARE(merged(rig.document()).solidCount(), voxels);
            QVERIFY(*rig.document().find(middle) == *before.find(middle) &&
                    merged(rig.document()) != merged(before));
            rig.run("undo");
            QVERIFY(rig.document().sameContent(before));
        }
        open.chooseLayers({right, left});
        rig.run("model.hollow");
        rig.editor.modes.commit();
        QCOMPARE(merged(rig.document()).solidCount(), 56U + 64 + 56);
    }

    static void dragsSnapToVoxelsModulesAndFaces() {
        EditorRig rig;
        setUp(rig);
        Values& options = rig.editor.tools.options["object"];
        const auto dragTo = [&](Real3 to) {
            rig.editor.document().chooseLayers({});
            rig.drag(rig.at({2, 4, 2}), rig.at(to));
            const Box box = boxOf(rig, middle);
            rig.run("undo");
            return box.min;
        };
        QVERIFY(dragTo({7.3, 4, -7.8}) == Int3(5, 0, -10));
        options = {{"snap", word("module")}, {"module", whole(7)}};
        QVERIFY(dragTo({8, 4, -10}) == Int3(7, 0, -14));
        QVERIFY(dragTo({17.9, 4, 2.1}) == Int3(16, 0, 0));
        options["faces"] = false;
        QVERIFY(dragTo({17.9, 4, 2.1}) == Int3(14, 0, 0));

        options.clear();
        rig.editor.document().chooseLayers({});
        rig.editor.input.press(MouseButton::Left, rig.at({2, 4, 2}));
        rig.editor.input.release(MouseButton::Left, withShift(rig.at({22, 4, 2})));
        QVERIFY(boxOf(rig, middle).min == Int3(20, 4, 0));
    }

    static void typedNumbersSetTheHandles() {
        EditorRig rig;
        setUp(rig);
        rig.editor.document().chooseLayer(middle);
        const auto pose = [&] { return rig.document().find(middle)->pose; };
        pressAndType(rig, onHandle(rig, {0, 0, 95}), "-2.5\n");
        pressAndType(rig, onHandle(rig, {42.4, 0, 42.4}), "31\b0");
        QVERIFY(pose() == (Pose{{0, 0, -2.5}, {0, 30, 0}}));
        pressAndType(rig, onHandle(rig, {0, 127, 0}), "2\n");
        rig.editor.tools.options["object"]["axes"] = word("local");
        pressAndType(rig, onHandle(rig, 95.0 * Real3(0.5, 0, std::sqrt(0.75))), "4\n");
        QVERIFY(glm::distance(pose().position, Real3(2, 0, std::sqrt(12.0) - 2.5)) < 1e-6);
        QVERIFY(pose().scale == Real3(1, 2, 1));
        QVERIFY(volumeIn(rig.document(), middle) == filled({}, {Int3(0), Int3(4)}, red));
    }

    static void aPivotIsDraggedToACornerOrTyped() {
        EditorRig rig;
        setUp(rig);
        rig.editor.document().chooseLayer(right);
        rig.drag(rig.at({22, 0, 2}), rig.at({23.8, 4, 0.2}));
        QVERIFY(rig.document().find(right)->pivot == Int3(48, 8, 0));
        pressAndType(rig, rig.at({24, 4, 0}), "0.5,1,4\n");
        QVERIFY(rig.document().find(right)->pivot == Int3(41, 2, 8));
    }

    static void theMoveToolTurnsAWholeLayerWithoutLoss() {
        EditorRig rig(filled(lopsided(), {{3, 0, 0}, {8, 4, 4}}, blue));
        const Volume before = rig.volume();
        rig.run("tool.move");
        const Real3 centre(4, 2, 2);
        const Pointer ring =
            rig.at(centre + Real3(42.4, 0, 42.4) * (10 * rig.viewport.view().scaleAt(centre / 10.0)));
        pressAndType(rig, ring, "30\n");
        QVERIFY(rig.volume() == before && rig.document().layers[0]->pose.rotation == Real3(0, 30, 0));
        pressAndType(rig, ring, "-30\n");
        QVERIFY(merged(rig.document()) == before && rig.document().layers[0]->pose.atRest());
    }

    static void typedNumbersSetBoxesLinesAndFaces() {
        EditorRig rig;
        rig.run("tool.box");
        pressAndType(rig, rig.at({0.5, 0, 0.5}), "5,3,7");
        QVERIFY(rig.volume().bounds() == (Box{Int3(0), {5, 3, 7}}));
        rig.run("tool.face");
        pressAndType(rig, rig.at({2.5, 3, 2.5}), "4\n");
        QVERIFY(rig.volume().bounds() == (Box{Int3(0), {5, 7, 7}}));
        rig.run("tool.line");
        pressAndType(rig, rig.at({2.5, 7, 2.5}), "1,6\n");
        QCOMPARE(rig.volume().solidCount(), 5U * 7 * 7 + 6);
        rig.run("tool.box");
        pressAndType(rig, rig.at({8.5, 0, 0.5}), "2,3");
        type(rig, "4\n");
        QCOMPARE(rig.volume().solidCount(), 5U * 7 * 7 + 6 + 24);
    }

    static void aCurveGoesThroughItsClicks() {
        EditorRig rig;
        rig.run("tool.curve");
        rig.editor.tools.options["curve"]["size"] = whole(1);
        const std::vector<Int3> cells{{-6, 0, 0}, {0, 0, 5}, {2, 0, -7}, {7, 0, 1}};
        for (const Int3 cell : cells) {
            rig.click(rig.at(Real3(cell) + Real3(0.5, 0, 0.5)));
        }
        type(rig, "\b0,4,0\n");
        QVERIFY(rig.volume() ==
                applied({}, "curve",
                        {{"points", std::vector{cells[0], cells[1], cells[2], Int3(2, 4, -7)}},
                         {"size", whole(1)}}));
        QCOMPARE(rig.editor.document().store.history().position(), 1U);
    }

    static void theRulerMeasuresBetweenCorners() {
        EditorRig rig;
        setUp(rig);
        rig.run("tool.ruler");
        rig.drag(rig.at({3.9, 4, 3.9}), rig.at({20.1, 4, 3.9}));
        QVERIFY(rig.editor.input.measurement().starts_with("16 voxels, 1.6 m"));
        QCOMPARE(rig.editor.document().store.history().position(), 0U);
    }

    static void oneStrokePaintsEveryLayerThatItCrosses() {
        EditorRig rig;
        setUp(rig);
        rig.editor.run("transform", {{"turn", vectorValue({0, 40, 0})}}, right);
        rig.editor.run("set-layer", {{"locked", true}}, middle);
        rig.run("tool.brush");
        rig.run("mode.paint");
        rig.run("paint.all-layers");
        rig.editor.tools.colour = blue.colour();
        rig.drag(rig.at({-17.5, 4, 2.2}), rig.at({22.2, 4, 2.2}));
        QVERIFY(volumeIn(rig.document(), left).at({-17, 3, 2}).colour() == blue.colour());
        QVERIFY(volumeIn(rig.document(), right).at({22, 3, 2}).colour() == blue.colour());
        QVERIFY(volumeIn(rig.document(), middle) == filled({}, {Int3(0), Int3(4)}, red));
        QCOMPARE(rig.editor.document().store.history().position(), 3U);
    }

    static void aWalkerMeetsATurnedWallWhereItIs() {
        const Document wall = apply(Document::withVolume(filled({}, {{-30, 0, 0}, {30, 30, 1}}, red)), "pose",
                                    {{"rotation", vectorValue({0, 45, 0})}})
                                  .value();
        const Terrain terrain(wall);
        const auto blocks = [&](Real3 feet) {
            return terrain.blocks(feet - Real3(0.3, 0, 0.3), feet + Real3(0.3, 1.8, 0.3));
        };
        QVERIFY(blocks({1, 0.1, -1}));
        QVERIFY(!blocks({1.5, 0.1, -0.5}) && !blocks({2.5, 0.1, -2.5}));
    }
};

TUFF_TEST_CASE(ObjectToolTest)
#include "object_tool_test.moc"
