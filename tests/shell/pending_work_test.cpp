#include "tests/support/caves.hpp"
#include "tests/support/glb.hpp"
#include "tests/support/journals.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"
#include "ui/modes/breaking/break_mode.hpp"
#include "ui/modes/operation/operation_mode.hpp"

using namespace tuff;
using namespace tuff::test;

/// Acts while a long job runs, a form shows a preview, or an animation plays.
class PendingWorkTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 60'000;

    static Volume slab() { return filled({}, {{0, 0, 0}, {4, 1, 4}}, green); }

    /// A job that makes the first layer a slab, once the test lets it end.
    class HeldJob {
    public:
        explicit HeldJob(WindowRig& editor) : editor_(editor) {
            const auto work = [free = free_](OperationContext& context, const Values&) {
                while (!*free && !context.progress.cancelled()) {
                    std::this_thread::sleep_for(std::chrono::milliseconds(1));
                }
                context.document.setVolume(firstLayer, slab());
                return context.progress.status();
            };
            editor.hurries = true;
            editor.workspace().run({.own = std::make_shared<const Operation>(Operation{
                                        .title = "Slab", .target = Target::Document, .run = work})});
        }

        void letEnd() const {
            *free_ = true;
            editor_.hurries = false;
            editor_.settle();
        }

    private:
        WindowRig& editor_;
        std::shared_ptr<std::atomic<bool>> free_ = std::make_shared<std::atomic<bool>>();
    };

    static Path opened(WindowRig& editor, const Document& document = Document::withVolume(lopsided())) {
        const Path path = editor.folder / "a.tuff";
        TUFF_ASSERT(save(document, path));
        editor.drop({path});
        return path;
    }

    static void exportOnce(WindowRig& editor) {
        editor.key("Ctrl+E");
        editor.willChooseFile(editor.folder / "a.glb");
        editor.click("form.accept");
    }

    static std::size_t exportedTriangles(WindowRig& editor) {
        return Glb(editor.folder / "a.glb").triangles().size();
    }

    /// Leaves a cave's form showing a draft, as it does by itself only for a cave too large for a test.
    static void previewDraft(WindowRig& editor) {
        editor.menu("generator.cave-blue");
        editor.enter("size", "16");
        editor.open().runner.preview(
            {"generate-cave-blue", {firstLayer}, {{"size", whole(16)}, {"draft", whole(2)}}});
        editor.settle();
        QCOMPARE(editor.open().store.shown().layers.front()->asVolume()->volume.bounds().size().x, 8);
    }

private Q_SLOTS:
    static void savingAppliesAFormInFullOrLeavesItOut() {
        WindowRig editor;
        const Path path = opened(editor);
        editor.key("Shift+X");
        const Document committed = editor.document();
        previewDraft(editor);
        editor.willPress("Cancel");
        editor.key("Ctrl+S");
        QVERIFY(editor.form() && merged(*load(path)) == lopsided());
        editor.willPress("Save Without It");
        editor.key("Ctrl+S");
        QVERIFY(editor.form() && load(path) == committed);
        QVERIFY(journalled(journalFolder())->document.layers.size() == 1);

        editor.willPress("Apply and Save");
        editor.key("Ctrl+S");
        QVERIFY(!editor.form() && load(path) == editor.document() && !editor.window().isWindowModified());
        QVERIFY(inScanOrder(load(path)->layers.front()->asVolume()->volume, 16) ==
                plainCave(PlainCaveOptions::blue(16)));
    }

    static void anExportNeverHoldsAPreview() {
        WindowRig editor;
        opened(editor);
        exportOnce(editor);
        const std::string before = readText(editor.folder / "a.glb");
        previewDraft(editor);
        editor.willPress("Export Without It");
        editor.key("Ctrl+E");
        QVERIFY(editor.form() && readText(editor.folder / "a.glb") == before);

        editor.key("Esc");
        askAndRun(editor.core(), {"translate", {{"by", Int3(0, 5, 0)}}});
        editor.willPress("Apply and Export");
        editor.key("Ctrl+E");
        QVERIFY(Measure(Glb(editor.folder / "a.glb").triangles()).spans({0, 0.5, 0}, {0.3, 0.7, 0.4}));
    }

    static void savingAndExportingWaitForAJob() {
        WindowRig editor;
        const Path path = opened(editor);
        exportOnce(editor);
        const HeldJob job(editor);
        editor.key("Ctrl+S");
        editor.key("Ctrl+E");
        QCOMPARE(editor.notice(), "Export waits until the work is done");
        job.letEnd();
        QVERIFY(merged(*load(path)) == slab() && !editor.window().isWindowModified());
        QCOMPARE(exportedTriangles(editor), 12U);
    }

    static void aSaveOutlastsTheJobThatIsCancelled() {
        WindowRig editor;
        const Path path = opened(editor);
        editor.key("Shift+X");
        const Volume flipped = editor.volume();
        const HeldJob job(editor);
        editor.key("Ctrl+S");
        editor.key("Esc");
        job.letEnd();
        QVERIFY(flipped != lopsided() && merged(*load(path)) == flipped);
    }

    static void closingDuringAJobAsksOnce_data() {
        QTest::addColumn<QString>("answer");
        QTest::newRow("save") << "Save";
        QTest::newRow("discard") << "Discard";
    }
    static void closingDuringAJobAsksOnce() {
        QFETCH(const QString, answer);
        WindowRig editor;
        const Path path = opened(editor);
        const HeldJob job(editor);
        editor.willPress(answer);
        editor.key("Ctrl+W");
        QTRY_VERIFY_WITH_TIMEOUT(editor.closed() || editor.notice().starts_with("Save waits"), patience);
        job.letEnd();
        QVERIFY(editor.closed() && merged(*load(path)) == (answer == "Save" ? slab() : lopsided()));
    }

    static void anImportThatWaitedGoesOnUnderAForm() {
        WindowRig editor;
        opened(editor);
        QVERIFY(save(Document::withVolume(filled({}, {Int3(8), Int3(10)}, red)), editor.folder / "b.tuff"));
        const HeldJob job(editor);
        editor.window().files().importLayers(editor.folder / "b.tuff");
        // File jobs run in order, so the import waits for the job by the time that this one is over.
        bool read = false;
        editor.window().files().read(editor.folder / "b.tuff", "Open", [&](const auto&) { read = true; });
        QTRY_VERIFY_WITH_TIMEOUT(read, patience);
        editor.menu("model.break");
        QVERIFY(editor.mode<BreakMode>());
        job.letEnd();
        QCOMPARE(editor.volume().solidCount(), 16U + 8U);
    }

    static void breakFollowsAJobThatEndsUnderIt() {
        WindowRig editor;
        opened(editor, Document::withVolume({}));
        const HeldJob job(editor);
        editor.menu("model.break");
        job.letEnd();
        QVERIFY(editor.mode<BreakMode>() && editor.mode<BreakMode>()->pieces().simulation());
    }

    static void aJobThatThrowsChangesNothing() {
        WindowRig editor;
        opened(editor);
        const auto work = [](OperationContext&, const Values&) -> Status {
            throw std::out_of_range("no such cell");
        };
        editor.workspace().run(
            {.own = std::make_shared<const Operation>(Operation{.target = Target::Document, .run = work})});
        editor.settle();
        QCOMPARE(editor.notice(), "A fault in Tuff stopped the work (no such cell)");
        QVERIFY(editor.volume() == lopsided() && editor.steps() == 0);
    }

    static void playingIsNoChangeAndReachesNoFile() {
        Document document;
        GroupContent frames{.flipbook = true};
        for (const Volume& volume : {lopsided(), slab(), slab()}) {
            frames.children.emplace_back(Layer{.id = document.takeLayerId(),
                                               .content = VolumeContent{volume},
                                               .frameMilliseconds = frames.children.empty() ? 20 : 600'000});
        }
        document.layers.emplace_back(Layer{document.takeLayerId(), "Walk", frames});
        WindowRig editor;
        opened(editor, document);
        editor.menu("frame.play");
        QTRY_VERIFY_WITH_TIMEOUT(editor.open().playhead.moment().value_or(ClipTime()).time > 0.02, patience);
        QVERIFY(!editor.window().isWindowModified());
        editor.willChooseFile(editor.folder / "b.tuff");
        editor.key("Ctrl+Shift+S");
        QVERIFY(editor.open().playhead.playing() && load(editor.folder / "b.tuff") == document);
        editor.workspace().goToLayer(LayerId{2});
        editor.key("Ctrl+N");
        QVERIFY(!editor.open().playhead.playing() && editor.volume().empty());
        editor.drop({editor.folder / "b.tuff"});
        QVERIFY(editor.volume() == slab() && !editor.window().isWindowModified());
    }
};

TUFF_TEST_CASE(PendingWorkTest)
#include "pending_work_test.moc"
