#include "engine/operations/operation_runner.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

struct Rig {
    std::atomic<bool> gateOpen = false;
    std::vector<std::string> errors;
    OperationRegistry registry = builtinOperations();
    DocumentStore store{Document::withVolume({})};
    OperationRunner runner;

    explicit Rig(std::chrono::milliseconds patience)
        : runner(store, registry,
                 {[] {}, [](const OperationCall&, const Outcome&) {},
                  [this](const Error& error) { errors.push_back(error.text()); }},
                 patience) {
        registry.add(
            {.name = "slow", .title = "Slow", .run = [this](OperationContext& context, const Values&) {
                 while (!gateOpen && !context.progress.cancelled()) {
                     std::this_thread::yield();
                 }
                 context.document.setVolume(context.layer, lopsided());
                 return context.progress.status();
             }});
    }

    void settle() {
        while (runner.progress()) {
            std::this_thread::yield();
            runner.poll();
        }
    }
};

OperationCall stroke(std::vector<Int3> points) {
    return {"brush", {firstLayer}, {{"points", std::move(points)}}};
}

} // namespace

class RunnerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void previewsEndInOneStep() {
        Rig rig(std::chrono::hours(1));
        rig.runner.preview(stroke({{0, 0, 0}, {0, 9, 0}}));
        rig.settle();
        QCOMPARE(volumeIn(rig.store.shown()).solidCount(), 10U);
        QVERIFY(volumeIn(rig.store.current()).empty());
        rig.runner.preview(stroke({{0, 0, 0}, {3, 0, 0}}));
        rig.runner.commit(stroke({{0, 0, 0}, {3, 0, 0}, {3, 0, 2}}));
        QCOMPARE(volumeIn(rig.store.current()).solidCount(), 6U);
        QCOMPARE(rig.store.history().steps().size(), 1U);
    }

    static void cancelTakesBackThePreview() {
        Rig rig(std::chrono::hours(1));
        rig.runner.preview(stroke({{0, 0, 0}}));
        rig.settle();
        rig.runner.cancel();
        QVERIFY(volumeIn(rig.store.shown()).empty() && rig.store.history().steps().empty());
    }

    static void aLongJobHoldsItsLayerAndThenCommits() {
        Rig rig({});
        rig.runner.commit({"slow", {firstLayer}});
        QVERIFY(rig.runner.hasJobs());
        QVERIFY(!rig.runner.preview(stroke({{0, 0, 0}})));
        QCOMPARE(rig.errors, Warnings{"\"Slow\" is still running; wait for it or cancel it"});
        rig.gateOpen = true;
        rig.settle();
        QVERIFY(volumeIn(rig.store.current()) == lopsided());
    }

    static void aCancelledJobChangesNothing() {
        Rig rig({});
        rig.runner.commit({"slow", {firstLayer}});
        rig.runner.cancelJobs();
        QVERIFY(volumeIn(rig.store.current()).empty() && rig.store.checkUnclaimed({}));
    }
};

TUFF_TEST_CASE(RunnerTest)
#include "runner_test.moc"
