#include "engine/storage/journal/recovery.hpp"
#include "tests/support/noise.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"

#include <QProcess>

#include <iostream>

using namespace tuff;
using namespace tuff::test;

namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr std::chrono::milliseconds promise = 1s;

/// The hidden layer makes a save take a while. Each rewrite of it is waste that the journal must compact.
Document startingDocument() {
    Document document = Document::withVolume(filled({}, {{-12, -1, -12}, {12, 0, 12}}, green));
    document.layers.emplace_back(Layer{.id = document.takeLayerId(),
                                       .name = "Bulk",
                                       .content = VolumeContent{noise({Int3(0), {128, 64, 128}}, 1, 200)},
                                       .visible = false});
    return document;
}

/// A user at work in the real window. The same seed makes the same states, and each step makes at most one.
class Script {
public:
    Script(unsigned seed, const Path& folder, bool everSaved)
        : random_(seed), editor_(folder / "state"), saves_(everSaved) {
        editor_.window().resize(900, 560);
        everSaved ? editor_.drop({folder / "work.tuff"}) : editor_.load(startingDocument());
    }

    const Document& document() { return editor_.document(); }

    void step() {
        Editor& core = editor_.core();
        // The next edit is made while the file is written.
        if (random_() % 3 == 0 && saves_) {
            core.workspace.commands.find("file.save")->run();
        }
        const auto choice = random_() % 12;
        const auto shade = static_cast<std::uint8_t>(random_());
        if (choice == 0) {
            core.run("set-palette-entry", {{"entry", std::int64_t{200}}, {"colour", Rgb{shade, 9, 9}}});
        } else if (choice == 1) {
            core.run("add-layer");
        } else if (choice == 2 && editor_.steps() > 0) {
            core.workspace.commands.find("undo")->run();
        } else if (choice <= 4) {
            DocumentStore::Transaction change = core.document().store.begin().value();
            change.document.setVolume(LayerId{2}, noise({Int3(0), {128, 64, 128}}, shade, 200));
            TUFF_ASSERT(change.commit("Bulk"));
        } else {
            const QPoint from = spot();
            editor_.drag(from, spot());
        }
        // The window takes in the change, and a commit that became a long job ends.
        core.workspace.messages.inform("Done");
        QApplication::processEvents();
        TUFF_ASSERT(QTest::qWaitFor([&] { return !core.document().runner.hasJobs(); }, 60'000));
    }

private:
    QPoint spot() {
        return editor_.at(
            {static_cast<double>(random_() % 20) - 9.5, 0, static_cast<double>(random_() % 20) - 9.5});
    }

    std::mt19937 random_;
    WindowRig editor_;
    bool saves_;
};

bool everSaved(unsigned seed) {
    return seed % 3 != 0;
}

} // namespace

/// Runs itself as the victim, which says when each step is over. TUFF_KILLS sets the number of rounds.
class KillTest : public QObject {
    Q_OBJECT

    static constexpr int mostSteps = 40;

    static std::vector<Document> statesOf(unsigned seed) {
        const TemporaryFolder folder;
        TUFF_ASSERT(save(startingDocument(), folder / "work.tuff"));
        Script script(seed, folder / "", everSaved(seed));
        std::vector<Document> states{script.document()};
        while (states.size() <= mostSteps) {
            script.step();
            states.push_back(script.document());
        }
        return states;
    }

    /// Kills a victim some time after a step. Returns for each state how long before that it was known.
    static std::vector<Clock::duration> killed(unsigned seed, const Path& folder, std::size_t step,
                                               std::chrono::microseconds delay) {
        QProcess victim;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("TUFF_VICTIM", QString("%1 %2").arg(seed).arg(qtPathOf(folder)));
        environment.insert(onWindows ? "TMP" : "TMPDIR", qtPathOf(folder));
        victim.setProcessEnvironment(environment);
        victim.start(QCoreApplication::applicationFilePath(), {"kill_test", "victim", "-silent"});
        std::vector<Clock::time_point> times;
        const auto listen = [&] {
            while (victim.canReadLine()) {
                if (const QByteArray line = victim.readLine(); line.startsWith("done ")) {
                    times.emplace_back(Clock::duration(line.mid(5).trimmed().toLongLong()));
                }
            }
        };
        while (times.size() <= step && victim.waitForReadyRead(120'000)) {
            listen();
        }
        std::this_thread::sleep_for(delay);
        const Clock::time_point end = Clock::now();
        const bool alive = !victim.waitForFinished(0);
        victim.kill();
        victim.waitForFinished();
        listen();
        std::vector<Clock::duration> ages;
        std::ranges::transform(times, std::back_inserter(ages),
                               [&](Clock::time_point time) { return end - time; });
        return alive && times.size() > step ? ages : std::vector<Clock::duration>();
    }

    /// The latest of the first `count` states that it is. -1 if none.
    static std::ptrdiff_t numberOf(const Document& found, const std::vector<Document>& states,
                                   std::size_t count) {
        std::ptrdiff_t number = static_cast<std::ptrdiff_t>(std::min(count, states.size())) - 1;
        for (; number >= 0 && !states[number].sameContent(found); --number) {
        }
        return number;
    }

private Q_SLOTS:
    static void victim() {
        const QString order = qEnvironmentVariable("TUFF_VICTIM");
        if (order.isEmpty()) {
            QSKIP("This is the process that the other test kills");
        }
        const unsigned seed = order.section(' ', 0, 0).toUInt();
        Script script(seed, order.section(' ', 1).toStdString(), everSaved(seed));
        for (int step = 0; step <= mostSteps; ++step) {
            std::cout << "done " << Clock::now().time_since_epoch().count() << '\n' << std::flush;
            step < mostSteps ? script.step() : QTest::qWait(60'000);
        }
    }

    static void aKilledEditorRecoversARecentCommit() {
        const int rounds = std::max(qEnvironmentVariableIntValue("TUFF_KILLS"), 6);
        const int roundsPerScript = rounds > 20 ? 20 : 3;
        std::mt19937 random(5);
        std::vector<Document> states;
        Clock::duration worstLoss{};
        int fromJournals = 0;
        for (int round = 0; round < rounds; ++round) {
            const unsigned seed = 2 + round / roundsPerScript;
            states = round % roundsPerScript == 0 ? statesOf(seed) : states;
            const TemporaryFolder folder;
            QVERIFY(save(startingDocument(), folder / "work.tuff"));
            const std::size_t step = 1 + random() % (mostSteps - 5);
            const std::vector<Clock::duration> ages =
                killed(seed, folder / "", step, std::chrono::microseconds(random() % 300'000));
            QVERIFY2(!ages.empty(), "the editor ended by itself");

            // It may have committed one state more than it has told of.
            const Result<Document> file = load(folder / "work.tuff");
            QVERIFY(file && numberOf(*file, states, ages.size() + 1) >= 0);
            const Result<Document> backup = load(folder / "work.tuff.bak");
            QVERIFY(backup ? numberOf(*backup, states, ages.size() + 1) >= 0
                           : failsWith(backup, "no such file"));
            Progress progress;
            const std::vector<Recoverable> found =
                findRecoverable(folder / "state/tuff/recovery", progress).value();
            QVERIFY(found.empty() || (found.size() == 1 && found[0].state));
            fromJournals += found.empty() ? 0 : 1;
            const std::ptrdiff_t number =
                numberOf(found.empty() ? *file : found[0].state->document, states, ages.size() + 1);
            QVERIFY2(number >= 0, "it recovered a state that was never committed");
            worstLoss =
                std::max(worstLoss, number + 1 < std::ssize(ages) ? ages[number + 1] : Clock::duration());
        }
        qInfo("%d kills, %d recovered from a journal; the oldest lost commit was %d ms old", rounds,
              fromJournals, static_cast<int>(worstLoss / 1ms));
        QVERIFY(worstLoss <= promise && fromJournals > 0);
    }
};

TUFF_TEST_CASE(KillTest)
#include "kill_test.moc"
