#include "tests/support/journals.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"
#include "ui/modes/render/render_mode.hpp"

#include <QAction>
#include <QWheelEvent>

#include <random>
#include <set>

using namespace tuff;
using namespace tuff::test;

namespace {

#ifdef __SANITIZE_ADDRESS__
constexpr int eventCount = 20'000;
#else
constexpr int eventCount = 3'000;
#endif

/// Sends seeded mouse, key and menu events. It closes every dialog, and cancels what keeps it waiting.
class Monkey {
public:
    Monkey(WindowRig& editor, unsigned seed)
        : editor_(editor), view_(editor.window().widget()), random_(seed) {
        // These would leave the document, forget its steps, or start another program or window.
        const std::set<std::string> taboo{"file.new",    "window.new", "window.close",  "quit",
                                          "undo-memory", "start",      "plugins.folder"};
        for (const Command& command : editor.workspace().commands) {
            auto* action = editor.window().findChild<QAction*>(command.name.c_str());
            // A whole world takes the sanitizers longer than all the rest.
            taboo.contains(command.name) || command.name.starts_with("world.") ||
                    command.name.starts_with("help.")
                ? action->setShortcuts(QList<QKeySequence>())
                : actions_.push_back(action);
        }
        editor.dismissesDialogs = true;
    }

    void act() {
        const unsigned choice = below(100);
        // An open form rests the tools, so it is not left open for long.
        if (editor_.form() && below(6) == 0) {
            below(3) == 0 ? editor_.core().modes.cancel() : editor_.core().modes.commit();
        }
        if (choice < 42) {
            move();
        } else if (choice < 76) {
            pressOrRelease();
        } else if (choice < 78) {
            QWheelEvent turn(pointer_, view_.mapToGlobal(pointer_), {}, {0, below(2) == 0 ? 120 : -120},
                             held_, modifiers(), Qt::NoScrollPhase, false);
            QApplication::sendEvent(&view_, &turn);
        } else if (choice < 93) {
            key();
        } else {
            actions_[below(actions_.size())]->trigger();
        }
        waitBriefly();
    }

    void letGo() {
        while (held_ != Qt::NoButton) {
            pressOrRelease();
        }
    }

private:
    unsigned below(std::size_t count) { return static_cast<unsigned>(random_() % count); }
    double share() { return below(1000) / 1000.0; }

    Qt::KeyboardModifiers modifiers() {
        constexpr std::array some{Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier};
        return below(6) == 0 ? some[below(some.size())] : Qt::NoModifier;
    }

    void send(QEvent::Type type, Qt::MouseButton button) {
        QMouseEvent event(type, pointer_, view_.mapToGlobal(pointer_), button, held_, modifiers());
        QApplication::sendEvent(&view_, &event);
    }

    void move() {
        const GuiFrame& frame = view_.frame();
        const Real2 place{share(), share()};
        const unsigned kind = below(10);
        Real2 target = frame.views.corner + frame.views.size * (0.25 + 0.5 * place);
        if (held_ != Qt::NoButton && kind < 9) {
            target = Real2(pointer_.x(), pointer_.y()) + (place - 0.5) * 60.0;
        } else if (kind < 3) {
            const ScreenRect& control =
                std::next(frame.controls.begin(), below(frame.controls.size()))->second;
            target = control.corner + control.size * place;
        } else if (kind == 9) {
            target = Real2(view_.width(), view_.height()) * (place * 1.2 - 0.1);
        }
        pointer_ = {target.x, target.y};
        send(QEvent::MouseMove, Qt::NoButton);
    }

    void pressOrRelease() {
        const Qt::MouseButton other = below(2) == 0 ? Qt::RightButton : Qt::MiddleButton;
        const bool left =
            held_ == Qt::NoButton ? below(8) != 0 : held_.testFlag(Qt::LeftButton) && below(20) != 0;
        const Qt::MouseButton button = left ? Qt::LeftButton : other;
        held_ ^= button;
        const QEvent::Type press = below(15) == 0 ? QEvent::MouseButtonDblClick : QEvent::MouseButtonPress;
        send(held_.testFlag(button) ? press : QEvent::MouseButtonRelease, button);
    }

    void key() {
        constexpr std::array named{Qt::Key_Escape, Qt::Key_Escape, Qt::Key_Escape,   Qt::Key_Return,
                                   Qt::Key_Return, Qt::Key_Tab,    Qt::Key_Delete,   Qt::Key_Backspace,
                                   Qt::Key_Left,   Qt::Key_Up,     Qt::Key_PageDown, Qt::Key_F2};
        constexpr std::string_view typed = "abcdefghijklmnopqrstuvwxyz0123456789[],.-% #";
        const bool letter = below(2) == 0;
        const Qt::KeyboardModifiers held = modifiers();
        letter ? QTest::keyClick(&view_, typed[below(typed.size())], held)
               : QTest::keyClick(&view_, named[below(named.size())], held);
    }

    void waitBriefly() {
        const QDeadlineTimer patience(150);
        OpenDocument& open = editor_.open();
        while (open.runner.progress() && !patience.hasExpired()) {
            std::this_thread::sleep_for(std::chrono::microseconds(200));
            open.runner.poll();
        }
        if (open.runner.progress()) {
            run("cancel");
        }
        // Drawing takes most of the time, and real input also comes faster than frames do.
        if (++events_ % 8 == 0) {
            QApplication::processEvents();
        }
        if (events_ % 100 == 0) {
            comeBackToWork();
        }
    }

    void run(const char* command) { editor_.window().findChild<QAction*>(command)->trigger(); }

    /// Goes back to before the step that made the model large, however many have followed it. Under the
    /// sanitizers, each later event would otherwise take several times as long.
    void undoWhatIsLarge() {
        const auto isLarge = [](const Document& document) {
            double voxels = 0;
            forEachLayer(document.layers, [&](const Layer& layer) {
                voxels += layer.asVolume() ? static_cast<double>(layer.asVolume()->volume.solidCount()) : 0;
            });
            return voxels > 300'000 || document.index().size() > 40;
        };
        // Undo is refused while a long job runs, and is then tried again later.
        for (std::size_t steps = editor_.steps(); steps > 0 && isLarge(editor_.document()); --steps) {
            editor_.workspace().travelTo(editor_.steps() - 1);
        }
    }

    /// A model that is out of sight or locked would leave most later events with nothing to do.
    void comeBackToWork() {
        letGo();
        editor_.window().activateWindow();
        editor_.window().console().hide();
        run("cancel");
        run("cancel");
        OpenDocument& open = editor_.open();
        undoWhatIsLarge();
        // It would trace each event, on the cores that the events need.
        if (editor_.mode<RenderMode>()) {
            editor_.core().modes.cancel();
        }
        open.solo = false;
        editor_.viewport().clipping = {};
        if (!editTarget(open.store.current(), open.activeLayer())) {
            run("layer.add");
        }
        run("view.frame");
        // Chance alone would seldom give the timeline any keys.
        if (events_ % 500 == 0) {
            run("animate.add-clip");
            editor_.core().poll();
            editor_.workspace().commands.find("animate.set-key")->run();
        }
    }

    WindowRig& editor_;
    EditorWidget& view_;
    std::mt19937 random_;
    std::vector<QAction*> actions_;
    QPointF pointer_;
    Qt::MouseButtons held_;
    int events_ = 0;
};

QString whatTheJournalLacks(const Document& document) {
    const Result<JournalState> state = journalled(journalFolder());
    if (!state) {
        return QString::fromStdString(state.error().message());
    }
    return state->document.sameContent(document) ? "" : "it holds another document";
}

} // namespace

/// TUFF_SEED chooses another monkey.
class MonkeyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void undoingEverythingGivesTheStart() {
        WindowRig editor;
        editor.window().resize(900, 560);
        const Document start = Document::withVolume(filled(lopsided(), {{-8, -2, -8}, {8, 0, 8}}, green));
        editor.load(start);
        Monkey monkey(editor, 1 + qEnvironmentVariableIntValue("TUFF_SEED"));
        ChangeLog::Reader reader(editor.open().store.log(), ChangeLog::Previews::Skip);
        std::set<std::string> labels;
        std::size_t commits = 0;
        for (int event = 0; event < eventCount; ++event) {
            monkey.act();
            for (const LogEntryPtr& entry : reader.read()) {
                labels.insert(entry->label);
                ++commits;
            }
        }
        monkey.letGo();
        // The panels take one click a frame, so some are still to come, and may start more work.
        for (int round = 0; round < 2; ++round) {
            for (int level = 0; level < 4; ++level) {
                editor.workspace().commands.find("cancel")->run();
            }
            editor.settle();
        }
        qInfo("%d events made %zu commits of %zu kinds; %zu are in effect", eventCount, commits,
              labels.size(), editor.steps());
        QVERIFY(commits > eventCount / 100 && labels.size() > 10 && editor.steps() > 10);

        const Document end = editor.document();
        const std::size_t steps = editor.steps();
        QTRY_COMPARE_WITH_TIMEOUT(whatTheJournalLacks(end), QString(), 60'000);
        editor.workspace().travelTo(0);
        QVERIFY(editor.document() == start && editor.open().store.shown() == start);
        editor.workspace().travelTo(steps);
        QVERIFY(editor.document() == editor.open().store.history().nextUndo()->after);
    }
};

TUFF_TEST_CASE(MonkeyTest)
#include "monkey_test.moc"
