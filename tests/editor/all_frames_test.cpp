#include "tests/support/editor_rig.hpp"
#include "tests/support/test_case.hpp"
#include "ui/modes/operation/operation_mode.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class AllFramesTest : public QObject {
    Q_OBJECT

    static Volume body() { return filled({}, {Int3(0), {8, 2, 8}}, red); }

    static Shared<Layer> voxels(int id, const char* name, const Volume& volume = body()) {
        return Shared(Layer{static_cast<LayerId>(id), name, VolumeContent{volume}});
    }
    static Shared<Layer> group(int id, LayerList children, bool flipbook = false) {
        return Shared(Layer{static_cast<LayerId>(id), "Group", GroupContent{std::move(children), flipbook}});
    }

    /// The frames are two groups whose layers differ in order, a layer of voxels, and a copy of the first
    /// group.
    static Document walk() {
        return {.layers = {group(20,
                                 {group(11, {voxels(1, "Body"), voxels(2, "Hat", {})}),
                                  group(12, {voxels(3, "Hat", {}), voxels(4, "Body")}), voxels(5, "Merged"),
                                  Shared(Layer{LayerId{13}, "Again", LinkContent{LayerId{11}}})},
                                 true)},
                .nextLayerId = 21};
    }

    static void expectBodies(EditorRig& rig, const Volume& wanted) {
        for (const int id : {1, 2, 3, 4, 5}) {
            QVERIFY(volumeIn(rig.document(), static_cast<LayerId>(id)) ==
                    (id == 2 || id == 3 ? Volume() : wanted));
        }
    }

private Q_SLOTS:
    static void aStrokeReachesFramesThatAreGroups() {
        EditorRig rig(body());
        const Camera camera = rig.viewport.camera;
        rig.editor.workspace.replaceDocument(walk());
        rig.viewport.camera = camera;
        rig.run("frame.all");
        rig.run("frame.next");
        QVERIFY(rig.editor.document().activeLayer() == LayerId{4});
        rig.click(rig.at({3.5, 2, 4.5}));
        expectBodies(rig, filled(body(), {{3, 2, 4}, {4, 3, 5}}, Palette::standard().voxel(1)));
        QCOMPARE(rig.document().layers[0]->asGroup()->currentFrame, 1);
        QVERIFY(!rig.editor.workspace.messages.notice() ||
                rig.editor.workspace.messages.notice()->kind == Notice::Kind::Information);

        rig.run("frame.duplicate");
        QCOMPARE(rig.document().find(rig.editor.document().activeLayer())->name, "Body");
        rig.run("frame.delete");
        QVERIFY(rig.editor.document().activeLayer() == LayerId{5});
    }

    static void aSelectionMovesFromTheSamePlaceInEachFrame() {
        Document document = walk();
        document.selection = Selection(Box{Int3(0), Int3(1)});
        const OperationCall call{.name = "translate",
                                 .layers = {firstLayer},
                                 .arguments = {{"by", Int3(0, 5, 0)}},
                                 .everyFrame = true};
        EditorRig rig;
        rig.editor.workspace.replaceDocument(document);
        rig.editor.workspace.run(call);
        expectBodies(rig, filled(filled(body(), {Int3(0), Int3(1)}, {}), {{0, 5, 0}, {1, 6, 1}}, red));
    }

    static void aPluginsFormChangesEveryFrameUnlessAskedNotTo() {
        OperationRegistry registry = builtinOperations();
        Operation plugin = *registry.find("clear");
        plugin.name = "plugin";
        plugin.target = Target::Document;
        plugin.repeatsInFrames = true;
        registry.add(plugin);
        for (const bool onlyOne : {false, true}) {
            Editor editor(registry, builtinGenerators(), [] {});
            editor.workspace.replaceDocument(walk());
            askAndRun(editor, {"plugin"});
            auto& form = *editor.modes.as<FormMode>();
            form.set(form.rows().at(0).name, onlyOne);
            editor.modes.commit();
            while (editor.document().runner.hasJobs()) {
                editor.poll();
            }
            const Document& result = editor.document().store.current();
            QVERIFY(volumeIn(result).empty() && volumeIn(result, LayerId{4}).empty() != onlyOne);
        }
    }
};

TUFF_TEST_CASE(AllFramesTest)
#include "all_frames_test.moc"
