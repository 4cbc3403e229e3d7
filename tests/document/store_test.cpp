#include "engine/document/document_store.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class StoreTest : public QObject {
    Q_OBJECT

    static Status fill(DocumentStore& store, const Box& box, Voxel value, LayerId layer = firstLayer) {
        TUFF_TRY(transaction, store.begin());
        transaction.document.setVolume(layer, filled(volumeIn(store.current(), layer), box, value));
        return transaction.commit("Fill");
    }

    static Document twoLayers() {
        Document document = Document::withVolume({});
        document.layers.emplace_back(Layer{document.takeLayerId(), "Second"});
        return document;
    }

    static constexpr LayerId secondLayer{2};
    static inline const Box oneCell{Int3(0), Int3(1)};

private Q_SLOTS:
    static void eventsNameLayerChunkLevelAndSequence() {
        DocumentStore store(twoLayers());
        ChangeLog::Reader reader(store.log(), ChangeLog::Previews::Skip);
        QVERIFY(fill(store, {Int3(64), Int3(128)}, red, secondLayer));
        QVERIFY(fill(store, Box::spanning({-1, 0, 0}, {0, 0, 0}), red));
        QVERIFY(fill(store, Box::spanning({-1, 0, 0}, {-1, 0, 0}), blue));
        const std::vector<DirtyChunkEvent> expected{{firstLayer, ChunkId({-1, 0, 0}), WriteSequence{2}, 0},
                                                    {firstLayer, ChunkId({-1, 0, 0}), WriteSequence{3}, 0},
                                                    {firstLayer, ChunkId({0, 0, 0}), WriteSequence{2}, 0},
                                                    {secondLayer, ChunkId({4, 4, 4}), WriteSequence{1}, 2}};
        QVERIFY(reader.drain() == expected);
        QVERIFY(reader.drain().empty());

        Bytes bytes = serialiseEvents(expected);
        QVERIFY(parseEvents(bytes) == expected);
        bytes.pop_back();
        QVERIFY(!parseEvents(bytes));
    }

    static void writingWhatIsThereLeavesNoTrace() {
        DocumentStore store(Document::withVolume(lopsided()));
        ChangeLog::Reader reader(store.log(), ChangeLog::Previews::Include);
        QVERIFY(fill(store, oneCell, red));
        QVERIFY(reader.read().empty());
        QVERIFY(store.history().steps().empty());
    }

    static void theSameWritesGiveTheSameEventsAndUndoRetracesThem() {
        QVERIFY(holds([] {
            DocumentStore store(twoLayers());
            DocumentStore twin(twoLayers());
            ChangeLog::Reader reader(store.log(), ChangeLog::Previews::Skip);
            ChangeLog::Reader twinReader(twin.log(), ChangeLog::Previews::Skip);
            std::vector<Document> states{store.current()};
            for (int edits = draw(1, 10); edits > 0; --edits) {
                const Box box = drawBox({Int3(-70), Int3(70)});
                const Voxel value = drawVoxel();
                const auto layer = static_cast<LayerId>(draw(1, 2));
                REQUIRE(fill(store, box, value, layer) && fill(twin, box, value, layer));
                if (store.current() != states.back()) {
                    states.push_back(store.current());
                }
            }
            REQUIRE(store.current() == twin.current() && reader.drain() == twinReader.drain());
            for (std::size_t i = states.size() - 1; i > 0; --i) {
                REQUIRE(store.undo() && store.current() == states[i - 1]);
            }
            REQUIRE(!store.undo());
            for (std::size_t i = 1; i < states.size(); ++i) {
                REQUIRE(store.redo() && store.current() == states[i]);
            }
            REQUIRE(!store.redo());
            WriteSequence last{};
            for (const LogEntryPtr& entry : reader.read()) {
                REQUIRE(std::exchange(last, entry->sequence) < entry->sequence && !entry->events.empty());
            }
        }));
    }

    static void anEditAfterUndoDropsTheRedo() {
        DocumentStore store(twoLayers());
        QVERIFY(fill(store, oneCell, red) && store.undo() && fill(store, oneCell, blue));
        QVERIFY(failsWith(store.redo(), "nothing to redo"));
        QCOMPARE(store.history().steps().size(), 1U);
    }

    static void aDroppedTransactionRollsBackItsPreview() {
        DocumentStore store(twoLayers());
        ChangeLog::Reader commits(store.log(), ChangeLog::Previews::Skip);
        ChangeLog::Reader everything(store.log(), ChangeLog::Previews::Include);
        {
            auto transaction = store.begin();
            transaction->document.setVolume(firstLayer, lopsided());
            transaction->preview();
            QVERIFY(volumeIn(store.shown()) == lopsided() && volumeIn(store.current()).empty());
            QVERIFY(!store.begin());
        }
        QVERIFY(store.shown() == twoLayers());
        QCOMPARE(everything.read().size(), 2U);
        QVERIFY(commits.read().empty() && store.history().steps().empty());
    }

    static void entriesGoOnceEveryReaderHasPassedThem() {
        DocumentStore store(twoLayers());
        ChangeLog::Reader slow(store.log(), ChangeLog::Previews::Skip);
        QVERIFY(fill(store, oneCell, red) && fill(store, oneCell, blue));
        QCOMPARE(store.log().size(), 2U);
        QCOMPARE(slow.read().size(), 2U);
        QCOMPARE(store.log().size(), 0U);
    }

    static void flagsSayWhatElseChanged() {
        DocumentStore store(twoLayers());
        ChangeLog::Reader reader(store.log(), ChangeLog::Previews::Skip);
        const auto flagsOf = [&](const std::function<void(Document&)>& change) {
            auto transaction = store.begin();
            change(transaction->document);
            return transaction->commit("Change") ? reader.read().at(0)->flags : ChangeFlags();
        };
        QVERIFY(flagsOf([](Document& document) { document.selection = Selection(oneCell); }) ==
                ChangeFlags{.selection = true});
        QVERIFY(store.current().sameContent(twoLayers()));
        QVERIFY(flagsOf([](Document& document) { document.palette = everythingDocument().palette; }) ==
                ChangeFlags{.palette = true});
        QVERIFY(flagsOf([](Document& document) { document.attachments["a"] = {}; }) ==
                ChangeFlags{.attachments = true});
        QVERIFY(flagsOf([](Document& document) { document.layers.pop_back(); }) ==
                ChangeFlags{.layerTree = true});
    }

    static void aJobHoldsOnlyItsLayers() {
        DocumentStore store(twoLayers());
        Document result = store.current();
        result.setVolume(firstLayer, lopsided());
        auto claim = store.claim("Carve", {firstLayer});
        QVERIFY(failsWith(fill(store, oneCell, red), "\"Carve\" is still running"));
        QVERIFY(fill(store, oneCell, blue, secondLayer));
        QVERIFY(failsWith(store.undo(), "\"Carve\" is still running"));
        QVERIFY(claim->commit(result, "Carve"));
        QVERIFY(volumeIn(store.current()) == lopsided() &&
                volumeIn(store.current(), secondLayer).at(Int3(0)) == blue);
        QCOMPARE(store.history().steps().size(), 2U);
    }

    static void undoNeverFreesALayerId() {
        DocumentStore store(twoLayers());
        {
            auto transaction = store.begin();
            transaction->document.layers.emplace_back(Layer{transaction->document.takeLayerId()});
            QVERIFY(transaction->commit("Add"));
        }
        QVERIFY(store.undo());
        QCOMPARE(store.current().nextLayerId, 4U);
    }
};

TUFF_TEST_CASE(StoreTest)
#include "store_test.moc"
