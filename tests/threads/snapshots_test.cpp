#include "engine/document/undo_budget.hpp"
#include "engine/mesh/remesher.hpp"
#include "engine/operations/operation_runner.hpp"
#include "engine/storage/journal/journal.hpp"
#include "engine/volume/node_memory.hpp"
#include "tests/support/files.hpp"
#include "tests/support/journals.hpp"
#include "tests/support/noise.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

/// Every reader of snapshots at once, beside a writer. `./dev threads` runs it under ThreadSanitizer.
class SnapshotsTest : public QObject {
    Q_OBJECT

    static constexpr Box block{Int3(-12), Int3(12)};

    /// Saves and exports a snapshot, and checks that it held still.
    static Task<void>::Work saving(const Document& snapshot, const Path& stem) {
        return [snapshot = snapshot, stem,
                before = PlainGrid::of(volumeIn(snapshot), block.grown(8))](Progress&) -> Status {
            TUFF_CHECK(save(snapshot, Path(stem) += ".glb"));
            TUFF_CHECK(save(snapshot, Path(stem) += ".tuff"));
            TUFF_TRY(loaded, load(Path(stem) += ".tuff"));
            return loaded == snapshot && before.matches(volumeIn(snapshot)) ? Status()
                                                                            : fail("the snapshot changed");
        };
    }

private Q_SLOTS:
    static void readersSeeWhatWasCommittedWhileEditsGoOn() {
        const TemporaryFolder folder;
        const DeferredDeleter freeing;
        const Wake wake = [] {};
        DocumentStore store(Document::withVolume(noise(block)));
        int failures = 0;
        OperationRunner runner(
            store, operations(),
            {wake, [](const OperationCall&, const Outcome&) {}, [&](const Error&) { ++failures; }},
            std::chrono::hours(1));
        Remesher remesher(store, wake);
        UndoBudget budget(store, wake);
        Journal journal(store, folder / "j", std::nullopt, wake);
        const auto poll = [&] {
            runner.poll();
            failures += remesher.poll() ? 0 : 1;
            budget.poll(60'000);
            journal.follow({.modified = true});
            return remesher.upToDate() && budget.upToDate() && journal.upToDate();
        };

        std::mt19937 random(8);
        const auto cell = [&] { return Int3{random() % 24, random() % 24, random() % 24} - 12; };
        std::list<Task<void>> saves;
        for (int step = 0; step < 80; ++step) {
            const Values stroke{{"points", std::vector{cell(), cell()}},
                                {"size", whole(4)},
                                {"mode", word(step % 2 == 0 ? "add" : "erase")}};
            runner.preview({"brush", {firstLayer}, {{"points", std::vector{cell()}}}});
            poll();
            runner.commit({"brush", {firstLayer}, stroke});
            std::ignore = step % 4 == 3 ? store.undo() : Status();
            poll();
            if (step % 16 == 0) {
                saves.emplace_back(saving(store.current(), folder / std::to_string(step)), wake);
            }
        }
        for (Task<void>& task : saves) {
            QVERIFY(task.take());
        }
        QVERIFY(QTest::qWaitFor(poll, 300'000));
        QVERIFY(failures == 0 && store.history().forgotten() > 0);
        QVERIFY(journalled(folder / "j")->document == store.current());
    }

    static void compactionReadsBesideTheJournal() {
        const TemporaryFolder folder;
        Progress progress;
        std::atomic<int> compactions = 0;
        JournalKeeper keeper(folder / "j", std::nullopt, [&] { ++compactions; }, 0);
        for (unsigned step = 0; compactions < 3; ++step) {
            const Document document = Document::withVolume(noise(block, step));
            QVERIFY(keeper.write({document}, progress) && journalled(folder / "j")->document == document);
            QVERIFY(step < 10'000);
        }
    }

    /// Each revives nodes that the other is about to free.
    static void threadsMakeAndDropTheSameNodes() {
        const auto churn = [](Progress&) -> Status {
            for (int round = 0; round < 1500; ++round) {
                if (filled({}, {Int3(1), Int3(3 + round % 2)}, red).solidCount() !=
                    (round % 2 == 0 ? 8 : 27)) {
                    return fail("a node has changed");
                }
            }
            return {};
        };
        Task<void> first(churn, [] {});
        Task<void> second(churn, [] {});
        QVERIFY(first.take() && second.take());
    }
};

TUFF_TEST_CASE(SnapshotsTest)
#include "snapshots_test.moc"
