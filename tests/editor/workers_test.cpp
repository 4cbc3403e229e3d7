#include "tests/support/editor_rig.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/worlds.hpp"
#include "ui/modes/check/check_mode.hpp"
#include "ui/modes/export/export_mode.hpp"
#include "ui/modes/world/world_mode.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

bool comesToRest(Editor& editor) {
    return QTest::qWaitFor(
        [&] {
            editor.poll();
            return editor.settled();
        },
        300'000);
}

/// Waits only for the edit itself, so that the other workers are still busy with the one before.
void addBox(Editor& editor, Int3 start, Int3 end, LayerId layer) {
    editor.run("box", {{"start", start}, {"end", end}}, layer);
    do {
        editor.poll();
    } while (editor.document().runner.hasJobs());
}

} // namespace

/// The editor's workers, overtaken by edits. `./dev threads` runs it under ThreadSanitizer.
class WorkersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theSummaryTheCheckAndTheExportPreviewEndAtTheLastEdit() {
        EditorRig rig;
        rig.run("model.check");
        const CheckMode& check = *rig.editor.modes.as<CheckMode>();
        rig.editor.modes.enter<ExportMode>(std::ref(rig.editor), ExportRequest{formats().find("glb")});
        constexpr int cubes = 12;
        for (int cube = 0; cube < cubes; ++cube) {
            addBox(rig.editor, Int3(cube * 5), Int3(cube * 5 + 2), firstLayer);
            rig.editor.poll();
        }
        QVERIFY(comesToRest(rig.editor));
        QCOMPARE(rig.editor.document().summary().value_or(ModelSummary()).voxels, cubes * 27);
        const Result<ExportPreview>* exported = rig.editor.modes.as<ExportMode>()->result();
        QVERIFY(check.result() && exported && *exported);
        QCOMPARE(check.result()->inspection.parts, cubes);
        QCOMPARE((*exported)->figures.front().triangles, cubes * 12);
    }

    static void theSectionAndTheSmoothViewEndAtTheLastEdit() {
        const Document world = documentOf(
            parseRecipe("width = 16\ndepth = 16\n[[stratum]]\nname = 'Top'\ngenerator = 'surface'\n"
                        "height = 12\nvoxel_size = 1\n")
                .value());
        const auto show = [](Editor& editor, const Document& document) {
            editor.workspace.replaceDocument(document);
            editor.workspace.commands.find("world.panel")->run();
            editor.workspace.commands.find("view.smooth")->run();
        };
        EditorRig edited;
        show(edited.editor, world);
        for (int step = 0; step < 4; ++step) {
            edited.editor.modes.as<WorldMode>()->recipe.sectionDepth = step / 4.0;
            addBox(edited.editor, {step * 4, 8, 6}, {step * 4 + 1, 15, 8}, stratumOf(world, "top").id);
        }
        QVERIFY(comesToRest(edited.editor));

        EditorRig fresh;
        show(fresh.editor, edited.document());
        fresh.editor.modes.as<WorldMode>()->recipe.sectionDepth = 0.75;
        QVERIFY(comesToRest(fresh.editor));
        const auto pictureOf = [](const EditorRig& rig) {
            const auto& section = rig.editor.modes.as<WorldMode>()->recipe.section();
            return section ? *section->picture : Image();
        };
        const auto triangleCountOf = [](EditorRig& rig) {
            const Scene scene = rig.scene();
            AssetStats figures;
            if (scene.extraAssets) {
                figures.add(scene.extraAssets->front(), 0);
            }
            return figures.triangles;
        };
        QVERIFY(pictureOf(edited).width > 0 && pictureOf(edited) == pictureOf(fresh));
        QVERIFY(triangleCountOf(edited) > 0);
        QCOMPARE(triangleCountOf(edited), triangleCountOf(fresh));
    }
};

TUFF_TEST_CASE(WorkersTest)
#include "workers_test.moc"
