#include "engine/document/document_store.hpp"
#include "tests/support/files.hpp"
#include "tests/support/journals.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class SelectionLayerTest : public QObject {
    Q_OBJECT

    static constexpr LayerId lower{2};
    static constexpr LayerId copy{3};

    static Values corner() { return {{"start", Int3(0)}, {"end", Int3(0)}}; }
    static Volume withoutCorner() { return filled(lopsided(), {Int3(0), Int3(1)}, {}); }

    /// Two layers and a linked copy of the lower one, in which one voxel is selected.
    static Document selected() {
        Document document = Document::withVolume(lopsided());
        document.layers.emplace_back(Layer{document.takeLayerId(), "Lower", VolumeContent{lopsided()}});
        document.layers.emplace_back(Layer{document.takeLayerId(), "Copy", LinkContent{lower}});
        return apply(document, "select-box", corner(), lower).value();
    }

private Q_SLOTS:
    static void itMasksOnlyItsOwnVoxels() {
        const Document before = selected();
        for (const LayerId layer : {lower, copy, LayerId::None}) {
            QVERIFY(volumeIn(*apply(before, "clear", {}, layer), lower) == withoutCorner());
        }
        const Document other = apply(before, "clear").value();
        QVERIFY(volumeIn(other).empty() && other.selection == before.selection &&
                other.selectionLayer == lower);
        Progress progress;
        QVERIFY(OperationInput::ofSelection(before, firstLayer, Box::everything(), progress)->voxels ==
                lopsided());
    }

    static void oneThatNamesNoLayerMasksAny() {
        Document document = selected();
        document.selectionLayer = LayerId::None;
        QVERIFY(volumeIn(*apply(document, "clear")) == withoutCorner());
        QVERIFY(volumeIn(*apply(document, "clear", {}, LayerId::None)) == withoutCorner());
    }

    static void selectingElsewhereStartsAnew() {
        const Document same = apply(selected(), "select-box", corner()).value();
        QVERIFY(same.selectionLayer == firstLayer && same.selectionIn(lower).empty() && same != selected());
        const Values next{{"start", Int3(1, 0, 0)}, {"end", Int3(1, 0, 0)}, {"combine", word("add")}};
        QCOMPARE(apply(selected(), "select-box", next)->selection.cells().solidCount(), 1U);
        QCOMPARE(apply(selected(), "select-box", next, lower)->selection.cells().solidCount(), 2U);
        QVERIFY(apply(selected(), "select-colour", {{"cell", Int3(9)}})->selection.empty());
        QVERIFY(apply(selected(), "select-none")->selection.empty());
        const Document pasted =
            outcomeOf(selected(), {"paste", {firstLayer}, {}, inputOf(Document::withVolume(lopsided()))})
                ->document;
        QCOMPARE(pasted.selectionIn(firstLayer).cells().solidCount(), 7U);
    }

    static void whatItCoversOutlastsEditsElsewhere() {
        const Document moved = apply(selected(), "translate", {{"by", Int3(1, 0, 0)}}, lower).value();
        const Document back =
            apply(*apply(moved, "clear"), "translate", {{"by", Int3(-1, 0, 0)}}, lower).value();
        QVERIFY(volumeIn(back, lower) == lopsided());
    }

    static void itGoesWithItsLayer() {
        QVERIFY(apply(selected(), "remove-layer", {}, lower)->selection.empty());
        QVERIFY(!apply(selected(), "remove-layer")->selection.empty());
        const Document split = apply(selected(), "move-to-layer", {}, LayerId::None).value();
        QVERIFY(volumeIn(split, lower) == withoutCorner() && split.selectionLayer == LayerId::None);

        DocumentStore store(selected());
        auto change = store.begin().value();
        removeLayer(change.document, lower);
        QVERIFY(change.commit("Remove") && store.current().selection.empty());
        QVERIFY(store.undo() && store.current() == selected());
    }

    static void itServesEveryFrameOfAFlipbook() {
        const auto frame = [](int id) {
            return Shared(Layer{static_cast<LayerId>(id), "Frame", VolumeContent{lopsided()}});
        };
        const Document walk{
            .layers = {frame(4), Shared(Layer{LayerId{3}, "Walk", GroupContent{{frame(1), frame(2)}, true}})},
            .nextLayerId = 5};
        const Document first = apply(walk, "select-box", corner()).value();
        const Document turned = apply(first, "show-frame", {}, lower).value();
        QVERIFY(volumeIn(*apply(turned, "clear", {}, LayerId::None), lower) == withoutCorner());
        const Document all =
            outcomeOf(first, {.name = "clear", .layers = {firstLayer}, .everyFrame = true})->document;
        QVERIFY(volumeIn(all) == withoutCorner() && volumeIn(all, lower) == withoutCorner());
        QVERIFY(first.selectionIn(LayerId{4}).empty());
    }

    static void filesAndJournalsKeepItsLayer() {
        for (const LayerId layer : {lower, copy, LayerId::None}) {
            const TemporaryFolder folder;
            Document document = selected();
            document.selectionLayer = layer;
            QVERIFY(save(document, folder / "a.tuff") && load(folder / "a.tuff")->selectionLayer == layer);

            Progress progress;
            const auto writer = JournalWriter::create(folder / "a.journal",
                                                      {*apply(document, "select-box", corner())}, progress)
                                    .value();
            QVERIFY(writer->append({document}, progress));
            QVERIFY(stateIn(*readFile(folder / "a.journal"))->document.selectionLayer == layer);
        }
    }
};

TUFF_TEST_CASE(SelectionLayerTest)
#include "selection_layer_test.moc"
