#include "engine/document/undo_budget.hpp"
#include "engine/operations/operation_runner.hpp"
#include "engine/volume/node_memory.hpp"
#include "tests/support/noise.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>
#include <malloc.h>

using namespace tuff;
using namespace tuff::test;

namespace {

// What the allocator sees is the independent measure here.
std::atomic<std::int64_t> allocatedBytes = 0;
thread_local std::int64_t freedHere = 0;
/// The allocation that takes it to zero fails, if its thread is counted.
std::atomic<std::int64_t> untilFailure = 0;
thread_local bool counted = true;

} // namespace

void* operator new(std::size_t size) {
    void* memory = counted && --untilFailure == 0 ? nullptr : std::malloc(size);
    if (!memory) {
        throw std::bad_alloc();
    }
    allocatedBytes += static_cast<std::int64_t>(malloc_usable_size(memory));
    return memory;
}
void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    void* memory = std::malloc(size);
    allocatedBytes += static_cast<std::int64_t>(malloc_usable_size(memory));
    return memory;
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    allocatedBytes -= static_cast<std::int64_t>(malloc_usable_size(memory));
    freedHere += static_cast<std::int64_t>(malloc_usable_size(memory));
    std::free(memory);
}
void operator delete(void* memory, std::size_t) noexcept {
    operator delete(memory);
}

class MemoryTest : public QObject {
    Q_OBJECT

    static constexpr Box block{Int3(0), Int3(64)};

    static Status commit(DocumentStore& store, const Volume& volume) {
        DocumentStore::Transaction change = store.begin().value();
        change.document.setVolume(firstLayer, volume);
        return change.commit("Edit");
    }

    static std::uint64_t held(UndoBudget& budget, std::uint64_t bytes) {
        do {
            budget.poll(bytes);
        } while (!budget.upToDate());
        return budget.heldBytes();
    }

private Q_SLOTS:
    static void theCountIsWhatDroppingHistoryFrees() {
        Document current;
        std::uint64_t count = 0;
        auto store =
            std::make_unique<DocumentStore>(Document::withVolume(noise({Int3(0), Int3(128)}, 1, 200)));
        {
            UndoBudget budget(*store, [] {});
            QCOMPARE(held(budget, 1 << 30), 0U);
            for (int step = 0; step < 12; ++step) {
                const Volume now = volumeIn(store->current());
                QVERIFY(commit(*store, filled(now, {Int3(step * 9), Int3(step * 9 + 30)},
                                              step % 2 == 0 ? red : Voxel())));
                // Branches that were undone and dropped must be counted out again.
                QVERIFY(step % 5 != 4 || (store->undo() && store->undo()));
                count = held(budget, 1 << 30);
            }
        }
        current = store->current();
        const std::int64_t before = allocatedBytes;
        store.reset();
        const auto freed = static_cast<double>(before - allocatedBytes);
        QVERIFY2(freed > 300'000 && std::abs(static_cast<double>(count) / freed - 1) < 0.05,
                 fmt::format("{} of {}", count, freed).c_str());
    }

    static void thereIsNoLimitOnSteps() {
        DocumentStore store(Document::withVolume(noise(block, 1, 200)));
        UndoBudget budget(store, [] {});
        for (int step = 0; step < 5000; ++step) {
            QVERIFY(commit(store, filled(volumeIn(store.current()), {{-1, 0, 0}, {0, 1, 1}},
                                         step % 2 == 0 ? red : blue)));
        }
        QVERIFY(held(budget, 16 << 20) > 0);
        QCOMPARE(store.history().position(), 5000U);
    }

    static void theOldestStepsGoAndTheRestStillUndo() {
        DocumentStore store(Document::withVolume(noise(block, 0, 200)));
        UndoBudget budget(store, [] {});
        for (unsigned step = 1; step <= 10; ++step) {
            QVERIFY(commit(store, noise(block, step, 200)));
            QVERIFY(held(budget, 1 << 20) <= 1 << 20);
        }
        // Each state takes a little over a byte for each of its 262,144 voxels.
        QCOMPARE(store.history().steps().size(), 2U);
        QCOMPARE(store.history().forgotten(), 8U);
        QVERIFY(store.undo() && held(budget, 1) > 0 && store.undo() && !store.undo());
        QVERIFY(volumeIn(store.current()) == noise(block, 8, 200));
        QVERIFY(store.redo() && store.redo() && held(budget, 1) > 1);
        QCOMPARE(store.history().steps().size(), 1U);
        QVERIFY(store.undo() && volumeIn(store.current()) == noise(block, 9, 200));
    }

    static void largeTreesAreFreedOnAnotherThread() {
        const auto dropped = [](bool elsewhere) {
            Volume volume = noise(block, 3, 200);
            const std::int64_t before = allocatedBytes;
            const std::int64_t here = freedHere;
            const auto scope = elsewhere ? std::make_unique<DeferredDeleter>() : nullptr;
            volume = {};
            const std::int64_t freed = freedHere - here;
            return QTest::qWaitFor([&] { return before - allocatedBytes > 250'000; }, 60'000) ? freed : -1;
        };
        QVERIFY(dropped(false) > 250'000);
        QCOMPARE(dropped(true), 0);
    }

    static void anEditThatRunsOutOfMemoryRollsBackAndSaysSo_data() {
        QTest::addColumn<QString>("operation");
        for (const char* name : {"brush", "hollow", "scale", "split-islands"}) {
            QTest::newRow(name) << name;
        }
    }

    /// Each of the worker's allocations fails in turn, or a spread of them where they are many.
    static void anEditThatRunsOutOfMemoryRollsBackAndSaysSo() {
        QFETCH(QString, operation);
        const Document start =
            Document::withVolume(filled(noise({Int3(-5), Int3(9)}), {Int3(30), Int3(31)}, red));
        const std::map<QString, Values> arguments{
            {"brush", {{"points", std::vector{Int3(0), Int3(20)}}, {"size", whole(5)}}},
            {"scale", {{"factor", 2.0}}}};
        const OperationCall call{operation.toStdString(),
                                 {firstLayer},
                                 arguments.contains(operation) ? arguments.at(operation) : Values()};
        const Document expected = outcomeOf(start, call).value().document;
        counted = false;
        int failures = 0;
        for (std::int64_t failing = 1, left = 0; left <= 0; failing += 1 + failing / 50) {
            DocumentStore store(start);
            std::string told;
            OperationRunner runner(store, operations(),
                                   {[] {}, [](const OperationCall&, const Outcome&) {},
                                    [&](const Error& error) { told = error.text(); }},
                                   std::chrono::hours(1));
            untilFailure = failing;
            runner.commit(call);
            left = untilFailure.exchange(0);
            if (told.empty()) {
                QVERIFY(store.current() == expected);
                continue;
            }
            ++failures;
            QVERIFY2(told.starts_with("there is not enough memory for \"") &&
                         told.ends_with("nothing was changed"),
                     told.c_str());
            QVERIFY(store.shown() == start && store.current() == start && store.history().steps().empty());
            runner.commit(call);
            QVERIFY(store.current() == expected);
        }
        counted = true;
        QVERIFY(failures > 20);
    }

    static void aCommitThatRunsOutOfMemoryIsRecordedNowhere() {
        const Document start = Document::withVolume(lopsided());
        int failures = 0;
        for (bool failed = true; failed;) {
            DocumentStore store(start);
            ChangeLog::Reader reader(store.log(), ChangeLog::Previews::Skip);
            DocumentStore::Transaction change = store.begin().value();
            change.document.layers.clear();
            change.preview();
            change.document = everythingDocument();
            untilFailure = failures + 1;
            failed = !change.commit("Edit");
            untilFailure = 0;
            failures += failed ? 1 : 0;
            QVERIFY(store.current() == (failed ? start : everythingDocument()) &&
                    store.shown() == store.current());
            QVERIFY(store.history().position() == (failed ? 0 : 1) &&
                    reader.read().size() == (failed ? 0 : 1));
        }
        QVERIFY(failures > 10);
    }
};

TUFF_TEST_CASE(MemoryTest)
#include "memory_test.moc"
