#include "engine/storage/journal/journal.hpp"
#include "engine/storage/journal/recovery.hpp"
#include "tests/support/files.hpp"
#include "tests/support/journals.hpp"
#include "tests/support/limits.hpp"
#include "tests/support/noise.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/posed_documents.hpp"
#include "tests/support/puppets.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;
namespace fs = std::filesystem;

class JournalTest : public QObject {
    Q_OBJECT

    static Document dabbed(const Document& document, Int3 cell, LayerId layer = firstLayer) {
        return apply(document, "brush",
                     {{"points", std::vector{cell}}, {"size", whole(3)}, {"mode", word("paint")}}, layer)
            .value();
    }

    /// Each differs from the one before in another part. tests/storage/files/version-1.journal holds them, so
    /// they must not change.
    static std::vector<JournalState> states() {
        std::vector<Document> documents{Document::withVolume(lopsided()), everythingDocument()};
        documents.reserve(10);
        const auto next = [&]() -> Document& { return documents.emplace_back(documents.back()); };
        next().setVolume(LayerId{6}, filled(lopsided(), {Int3(-3), Int3(-1)}, blue));
        next().palette = Shared(Palette::standard());
        next().selection = Selection(Box{Int3(0), Int3(3)});
        next().attachments["notes"].bytes = Shared(Bytes{1, 2, 3});
        std::ranges::reverse(next().layers);
        // That file names no layer for the selection, so the top one gets it.
        documents.back().selectionLayer = LayerId{3};
        next().changeLayer(LayerId{3}, [](Layer& layer) { layer.name = "Renamed"; });
        documents.push_back(documents[2]);
        std::vector<JournalState> all;
        all.reserve(documents.size());
        for (const Document& document : documents) {
            const std::size_t number = all.size();
            all.push_back({document,
                           {pathFromUtf8(number < 2 ? "" : "/art/caf\xe9 \"1\".tuff"), number % 2 == 0,
                            number % 3 != 0},
                           std::chrono::sys_seconds(std::chrono::seconds(1'700'000'000 + number))});
        }
        return all;
    }

    static bool same(const Result<JournalState>& found, const JournalState& expected) {
        return found && found->document == expected.document &&
               found->document.nextLayerId == expected.document.nextLayerId &&
               found->origin == expected.origin && found->time == expected.time &&
               found->beforeDamage == expected.beforeDamage;
    }

    /// Returns the file, and its size after each state.
    static std::pair<Bytes, std::vector<std::size_t>> written(const std::vector<JournalState>& all) {
        const TemporaryFolder folder;
        Progress progress;
        const auto writer = JournalWriter::create(folder / "a", all.front(), progress).value();
        std::vector<std::size_t> ends{fs::file_size(folder / "a")};
        for (const JournalState& state : std::span(all).subspan(1)) {
            TUFF_ASSERT(writer->append(state, progress));
            ends.push_back(fs::file_size(folder / "a"));
        }
        return {readFile(folder / "a").value(), ends};
    }

    static std::vector<Recoverable> recoverable(const Path& folder) {
        Progress progress;
        return findRecoverable(folder, progress).value();
    }

    static void commit(DocumentStore& store, const Document& document) {
        DocumentStore::Transaction change = store.begin().value();
        change.document = document;
        QVERIFY(change.commit("Edit"));
    }

    static bool catchesUp(Journal& journal) {
        journal.follow({.modified = true});
        return QTest::qWaitFor([&] { return journal.upToDate(); }, 60'000);
    }

private Q_SLOTS:
    static void everyTruncationRecoversTheCommitsThatItHolds() {
        const std::vector<JournalState> all = states();
        const auto [file, ends] = written(all);
        for (std::size_t size = 0; size <= file.size(); ++size) {
            const std::size_t whole = std::ranges::upper_bound(ends, size) - ends.begin();
            const Result<JournalState> found = stateIn(ByteView(file).first(size));
            QVERIFY2(whole == 0 ? !found : same(found, all[whole - 1]), qPrintable(QString::number(size)));
        }
    }

    static void aDamagedByteCostsOnlyItsCommitAndThoseAfter() {
        const std::vector<JournalState> all = states();
        auto [file, ends] = written(all);
        for (std::size_t place = 0; place < file.size(); place += 7) {
            const std::size_t whole = std::ranges::upper_bound(ends, place) - ends.begin();
            file[place] ^= 4;
            JournalState expected = all[std::max<std::size_t>(whole, 1) - 1];
            expected.beforeDamage = true;
            QVERIFY2(whole == 0 ? !stateIn(file) : same(stateIn(file), expected),
                     qPrintable(QString::number(place)));
            file[place] ^= 4;
        }
        file.resize(file.size() + 4096);
        QVERIFY(same(stateIn(file), all.back()));
    }

    static void nonsenseBehindRightChecksumsGivesAValidStateOrNone() {
        const Bytes file = written(states()).first;
        constexpr std::size_t header = 12;
        std::mt19937 random(2);
        int shortened = 0;
        for (int round = 0; round < 300; ++round) {
            Bytes changed(file.begin(), file.begin() + header);
            for (ByteReader reader(ByteView(file).subspan(header)); reader.remaining() > 0;) {
                const native::Section section = native::readSection(reader).value();
                Bytes content = section.unpack().value();
                if (random() % 12 == 0) {
                    content[random() % std::min<std::size_t>(content.size(), 600)] =
                        static_cast<std::uint8_t>(section.tag == "DOCU" ? '0' + random() % 10 : random());
                }
                appendBytes(changed, native::packSection(section.tag, content).value());
            }
            const Result<JournalState> found = stateIn(changed);
            QVERIFY(!found || validate(found->document));
            shortened += same(found, states().back()) ? 0 : 1;
        }
        QVERIFY(shortened > 100);
    }

    static void version1StillOpens() {
        const Bytes file = readFile(sourceFile("tests/storage/files/version-1.journal")).value();
        QVERIFY(same(stateIn(file), states().back()));
        QVERIFY(same(stateIn(ByteView(file).first(file.size() - 1)), states().end()[-2]));
    }

    static void version2StillOpens() {
        // The second commit names the attached children only by their ids.
        const JournalState last{withPose(posedEverythingDocument(), {{0.5, 0, 0}}, LayerId{9})};
        QVERIFY(same(stateIn(readFile(sourceFile("tests/storage/files/version-2.journal")).value()), last));
        QVERIFY(same(stateIn(written({{posedEverythingDocument()}, last}).first), last));
    }

    static void clipsAreWrittenOnlyWhenTheyChange() {
        const Document first =
            apply(withPuppet({}, RigTemplate::Biped, 9), "generate-clips", {}, LayerId::None).value();
        const Document second = apply(first, "remove-clip", {{"clip", word("idle")}}).value();
        const Document third = apply(second, "reverse-clip", {{"clip", word("hit")}}).value();
        const auto [bytes, ends] = written({{first}, {second}, {third}});
        QVERIFY(same(stateIn(bytes), {third}));
        QVERIFY(ends[1] - ends[0] < ends[0] / 10);
    }

    static void aCommitTakesWhatItChanged() {
        std::vector<std::size_t> sizes;
        for (const int edge : {32, 256}) {
            Document document = Document::withVolume(noise({Int3(0), {edge, 32, edge}}));
            document.attachments["map"].bytes = Shared(readFile(sourceFile("README.md")).value());
            const std::vector<std::size_t> ends = written({{document}, {dabbed(document, Int3(8))}}).second;
            QVERIFY(ends[0] > static_cast<std::size_t>(edge * edge * 8));
            sizes.push_back(ends[1] - ends[0]);
        }
        QVERIFY(sizes[0] < 3000 && sizes[1] < sizes[0] + 400);
    }

    static void itCompactsAndIsWholeThroughout() {
        const TemporaryFolder folder;
        Progress progress;
        JournalKeeper keeper(folder / "j", std::nullopt, [] {}, 0);
        JournalState state{Document::withVolume(noise({Int3(0), Int3(32)}))};
        std::vector<std::uintmax_t> sizes;
        for (unsigned round = 0; round < 150; ++round) {
            state.document.setVolume(firstLayer, noise({Int3(0), Int3(32)}, round));
            // One commit lands while it compacts, and the same again until that is over.
            for (bool waits = keeper.compacting(), first = true; first || (waits && keeper.compacting());
                 first = false) {
                QVERIFY(keeper.write(state, progress));
            }
            QVERIFY(same(journalled(folder / "j"), state));
            sizes.push_back(fs::file_size(journalsIn(folder / "j").front()));
        }
        QVERIFY(std::ranges::max(sizes) < 40 * sizes.front());
        QVERIFY(std::inner_product(sizes.begin() + 1, sizes.end(), sizes.begin(), 0, std::plus(),
                                   std::less()) > 5);
    }

    static void itFollowsCommitsAndUndoButNoPreview() {
        const TemporaryFolder folder;
        DocumentStore store(Document::withVolume(lopsided()));
        Journal journal(store, folder / "j", std::nullopt, [] {});
        commit(store, everythingDocument());
        QVERIFY(catchesUp(journal) && journalled(folder / "j")->document == everythingDocument());
        QVERIFY(store.undo());
        DocumentStore::Transaction change = store.begin().value();
        change.document.layers.clear();
        change.preview();
        QVERIFY(catchesUp(journal) && journalled(folder / "j")->document == Document::withVolume(lopsided()));
    }

    static void itIsPrivate() {
        if (onWindows) {
            QSKIP("windows_files_test reads the access list");
        }
        const TemporaryFolder folder;
        fs::create_directory(folder / "j");
        abandonJournal(folder / "j", everythingDocument());
        QCOMPARE(fs::status(folder / "j").permissions(), fs::perms::owner_all);
        QCOMPARE(fs::status(journalsIn(folder / "j").at(0)).permissions(),
                 fs::perms::owner_read | fs::perms::owner_write);
    }

    static void nobodyTakesAJournalThatIsHeld() {
        const TemporaryFolder folder;
        DocumentStore store(everythingDocument());
        {
            Journal journal(store, folder / "j", std::nullopt, [] {});
            QVERIFY(catchesUp(journal));
            QVERIFY(recoverable(folder / "j").empty());
        }
        const std::vector<Recoverable> offered = recoverable(folder / "j");
        QVERIFY(offered.size() == 1 && offered[0].state->document == everythingDocument());
        QVERIFY(recoverable(folder / "j").empty());
    }

    static void recoveredWorkStaysInItsJournalUntilThatIsDiscarded() {
        const TemporaryFolder folder;
        abandonJournal(folder / "j", everythingDocument());
        DocumentStore store(everythingDocument());
        {
            Journal journal(store, folder / "j", recoverable(folder / "j").at(0).slot, [] {});
            commit(store, Document::withVolume(lopsided()));
            QVERIFY(catchesUp(journal) && journalled(folder / "j")->document == store.current());
            journal.discard();
        }
        QVERIFY(fs::is_empty(folder / "j"));
    }

    static void onlyUnsavedWorkIsOfferedNewestFirst() {
        const TemporaryFolder folder;
        abandonJournal(folder / "j", {}, {"/old.tuff", true, true}, std::chrono::seconds(5));
        abandonJournal(folder / "j", {}, {"/saved.tuff", true, false}, std::chrono::seconds(6));
        abandonJournal(folder / "j", {}, {"", false, true}, std::chrono::seconds(7));
        writeText(folder / "j/later.journal", std::string(journalMagic) + std::string("\3\0\0\0", 4));
        writeText(folder / "j/begun.lock", "");
        writeText(folder / "j/begun.draft", "TUFF");
        const std::vector<Recoverable> found = recoverable(folder / "j");
        QCOMPARE(found.size(), 3U);
        QVERIFY(found[0].title() == "Untitled" && found[1].title() == "old.tuff");
        QVERIFY(failsWith(found[2].state, "later.journal: a newer Tuff"));
        QCOMPARE(std::distance(fs::directory_iterator(folder / "j"), {}), 6);
    }

    static void aFullDiskKeepsTheLastCommitAndItGoesOnLater() {
        if (onWindows) {
            QSKIP("Windows has no limit on file size to stand in for a full disk");
        }
        const TemporaryFolder folder;
        Progress progress;
        JournalKeeper keeper(folder / "j", std::nullopt, [] {});
        const JournalState small{Document::withVolume(lopsided())};
        const JournalState large{Document::withVolume(noise({Int3(0), Int3(64)}))};
        QVERIFY(keeper.write(small, progress));
        for (int attempt = 0; attempt < 2; ++attempt) {
            std::optional<FullDisk> full(20'000);
            const Status status = keeper.write(large, progress);
            full.reset();
            QVERIFY(failsWith(status, "cannot be written") && same(journalled(folder / "j"), small));
        }
        QVERIFY(keeper.write(large, progress) && same(journalled(folder / "j"), large));

        fs::remove_all(folder / "j");
        QVERIFY(!keeper.write(small, progress));
        QVERIFY(keeper.write(small, progress) && same(journalled(folder / "j"), small));
    }
};

TUFF_TEST_CASE(JournalTest)
#include "journal_test.moc"
