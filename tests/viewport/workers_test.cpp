#include "tests/support/bench_rig.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/worlds.hpp"
#include "ui/viewport/smooth_view.hpp"
#include "ui/viewport/world_draft.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

bool comesToRest(Workbench& bench) {
    return QTest::qWaitFor(
        [&] {
            bench.poll();
            return bench.settled();
        },
        300'000);
}

/// Waits only for the edit itself, so that the other workers are still busy with the one before.
void addBox(Workbench& bench, Int3 start, Int3 end, LayerId layer) {
    bench.run("box", {{"start", start}, {"end", end}}, layer);
    do {
        bench.poll();
    } while (bench.document().runner.hasJobs());
}

} // namespace

/// The editor's workers, overtaken by edits. `./dev threads` runs it under ThreadSanitizer.
class WorkersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theSummaryTheCheckAndTheExportPreviewEndAtTheLastEdit() {
        BenchRig rig;
        rig.bench.checking = true;
        constexpr int cubes = 12;
        for (int cube = 0; cube < cubes; ++cube) {
            addBox(rig.bench, Int3(cube * 5), Int3(cube * 5 + 2), firstLayer);
            rig.bench.openForm(meshExportForm(AssetKind::Scene, {}));
            rig.bench.poll();
        }
        QVERIFY(comesToRest(rig.bench));
        QCOMPARE(rig.bench.document().summary().value_or(ModelSummary()).voxels, cubes * 27);
        QVERIFY(rig.bench.check.output() && rig.bench.exportPreview.output());
        QCOMPARE(rig.bench.check.output()->inspection.parts, cubes);
        QCOMPARE(rig.bench.exportPreview.output()->figures.front().triangles, cubes * 12);
    }

    static void theSectionAndTheSmoothViewEndAtTheLastEdit() {
        const Document world = documentOf(
            parseRecipe("width = 16\ndepth = 16\n[[stratum]]\nname = 'Top'\ngenerator = 'surface'\n"
                        "height = 12\nvoxel_size = 1\n")
                .value());
        const auto show = [](Workbench& bench, const Document& document) {
            bench.replaceDocument(document);
            bench.world().open = true;
            bench.smoothView().on = true;
        };
        BenchRig edited;
        show(edited.bench, world);
        for (int step = 0; step < 4; ++step) {
            edited.bench.world().sectionDepth = step / 4.0;
            addBox(edited.bench, {step * 4, 8, 6}, {step * 4 + 1, 15, 8}, stratumOf(world, "top").id);
        }
        QVERIFY(comesToRest(edited.bench));

        BenchRig fresh;
        show(fresh.bench, edited.document());
        fresh.bench.world().sectionDepth = 0.75;
        QVERIFY(comesToRest(fresh.bench));
        const auto pictureOf = [](const BenchRig& rig) {
            const auto& section = rig.bench.world().section();
            return section ? *section->picture : Image();
        };
        const auto triangleCountOf = [](BenchRig& rig) {
            const Scene scene = rig.viewport.scene(1);
            AssetFigures figures;
            if (scene.smoothWorlds) {
                figures.add(scene.smoothWorlds->front(), 0);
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
