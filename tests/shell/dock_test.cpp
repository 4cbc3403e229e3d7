#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"
#include "ui/panels/docking/panel_stack.hpp"
#include "ui/panels/panel_list.hpp"
#include "ui/shell/window/first_window.hpp"

#include <random>

using namespace tuff;
using namespace tuff::test;

class DockTest : public QObject {
    Q_OBJECT

    /// Panels a and b at the left, and at the right c with the tab d, and e.
    static Dock fivePanels() {
        return {{{{200, {{{"a"}, "a"}, {{"b"}, "b"}}}, {300, {{{"c", "d"}, "c"}, {{"e"}, "e"}}}}}};
    }

    static std::string moved(const char* panel, DockPlace to) {
        Dock dock = fivePanels();
        dock.move(panel, to);
        return dock.toText();
    }

    static bool onScreen(WindowRig& editor, const char* control) {
        return editor.window().widget().frame().controls.contains(control);
    }

    static ScreenRect placeOf(WindowRig& editor, const char* control) {
        return editor.window().widget().frame().controls.at(control);
    }

private Q_SLOTS:
    static void aPanelMovesBetweenOthersOrJoinsThem() {
        QCOMPARE(moved("a", {0, 2}), "200 *b:0 *a:0 | 300 *c+d:0 *e:0");
        QCOMPARE(moved("a", {0, 1}), fivePanels().toText());
        QCOMPARE(moved("a", {0, 0, true}), fivePanels().toText());
        QCOMPARE(moved("a", {0, 1, true}), "200 b+*a:0 | 300 *c+d:0 *e:0");
        QCOMPARE(moved("c", {0, 1}), "200 *a:0 *c:0 *b:0 | 300 *d:0 *e:0");
    }

    static void anyLayoutComesBackFromItsText() {
        std::mt19937 random(5);
        Dock dock = fivePanels();
        for (int round = 0; round < 200; ++round) {
            const std::string panel(1, "abcde"[random() % 5]);
            dock.move(panel, {static_cast<int>(random() % 2), random() % 4, random() % 2 == 0});
            dock.groupOf(panel)->height = static_cast<double>(random() % 500);
            dock.groupOf(panel)->folded = random() % 3 == 0;
            if (random() % 3 == 0) {
                dock.hidden.insert(panel);
            }
            QVERIFY2(Dock::fromText(dock.toText(), fivePanels()) == dock, dock.toText().c_str());
        }
    }

    static void aStoredLayoutGainsNewPanelsAndLosesUnknownOnes() {
        const auto read = [](const char* text) { return Dock::fromText(text, fivePanels()).toText(); };
        QCOMPARE(read("250 *c:90 *gone+a:0 | 310 *e:0"), "250 *c+d:90 *a:0 *b:0 | 310 *e:0");
        QCOMPARE(read("250 *a+b+c+d:0 | 310"), "250 *a+b+c+d:0 | 310 *e:0");
        for (const char* damaged : {"", "|||", "nan a+a:-3 a : *- + | 1e9 a:inf", "\xff *"}) {
            QVERIFY2(Dock::fromText(damaged, fivePanels()) == fivePanels(), damaged);
        }
    }

    static void aColumnIsFilledAndFoldsWhatDoesNotFit() {
        const StackRequest whole{240, 240, false, true};
        const StackRequest fitted{160, 80, false};
        const StackRequest list{300, 150};
        using Heights = std::vector<double>;
        QCOMPARE(stackHeights({whole, fitted, list}, 1000), (Heights{240, 160, 600}));
        QCOMPARE(stackHeights({whole, fitted, list}, 600), (Heights{240, 160, 200}));
        QCOMPARE(stackHeights({whole, fitted, list}, 500), (Heights{240, 110, 150}));
        QCOMPARE(stackHeights({whole, fitted, list}, 400), (Heights{240, 160 - dockTitleHeight, 0}));
        QCOMPARE(stackHeights({list, {100, 100}}, 800), (Heights{600, 200}));
        QCOMPARE(stackHeights({whole, {600, 420, true, true}, list}, 500),
                 (Heights{240, 260 - dockTitleHeight, 0}));
    }

    static void theFirstWindowLeavesRoomForItsFrameAndATaskBar() {
        for (const QSize screen : {QSize(1440, 900), QSize(1600, 900), QSize(1366, 768)}) {
            // Wayland reports the whole screen as available.
            for (const int knownBar : {0, 40}) {
                const QSize size = firstWindowSize(screen, screen - QSize(0, knownBar));
                QVERIFY(size.height() + 37 + 48 <= screen.height() && size.width() < screen.width());
                QVERIFY(size.height() > screen.height() - 100);
            }
        }
        QCOMPARE(firstWindowSize({2560, 1440}, {2560, 1400}), QSize(1440, 900));
    }

    static void panelsAreDraggedFoldedResizedHiddenAndKept() {
        WindowRig editor;
        const Dock& dock = editor.window().widget().dock;
        QVERIFY(placeOf(editor, "layers.body").size.y > 14 * 26);
        editor.drag(editor.control("title.history"), editor.control("colour.body", {0.5, 0.95}));
        QCOMPARE(dock.columns[0].groups.back().panels, std::vector<std::string>{"history"});
        editor.drag(editor.control("title.colour"), editor.control("title.layers"));
        QVERIFY(editor.control("palette").x() > 900 && !onScreen(editor, "layer.1"));
        editor.key("F2");
        QVERIFY(onScreen(editor, "layer.name") && !onScreen(editor, "palette"));
        editor.key("Return");

        const QPoint divider = editor.control("divider.options");
        const double before = placeOf(editor, "library.body").size.y;
        editor.drag(divider, divider + QPoint(0, 50));
        QCOMPARE(placeOf(editor, "library.body").size.y, before - 50);
        const double viewsStart = editor.window().widget().frame().views.corner.x;
        editor.drag(editor.control("divider.left"), editor.control("divider.left") + QPoint(60, 0));
        QCOMPARE(editor.window().widget().frame().views.corner.x, viewsStart + 60);
        editor.click("title.history");
        QVERIFY(!onScreen(editor, "history.0"));
        editor.menu("panel.tools");
        QVERIFY(!onScreen(editor, "tool.brush"));

        const std::string arranged = dock.toText();
        editor.key("Ctrl+Shift+N");
        editor.menu("window.close");
        editor.turnTo(0);
        editor.key("Ctrl+Shift+N");
        editor.turnTo(1);
        QCOMPARE(editor.window().widget().dock.toText(), arranged);
        editor.menu("panels.reset");
        QVERIFY(editor.window().widget().dock == standardDock() && onScreen(editor, "tool.brush"));
    }

    static void aFormShowsWhereverTheOptionsAreAndInASmallWindow() {
        WindowRig editor;
        editor.window().resize(800, 560);
        editor.load(Document::withVolume(lopsided()));
        for (const char* control : {"tool.move", "tool.select-colour", "size", "palette", "layer.1"}) {
            QVERIFY2(onScreen(editor, control), control);
        }
        QVERIFY(placeOf(editor, "palette").size.y >= 17 * 13);

        // The form folds the colours for as long as it is open, and a click brings them back.
        editor.menu("model.flip");
        QVERIFY(onScreen(editor, "form.accept") && !onScreen(editor, "palette"));
        QVERIFY(placeOf(editor, "mode.body").size.y > 300);
        editor.click("title.colour");
        QVERIFY(onScreen(editor, "form.accept") && onScreen(editor, "palette"));
        editor.key("Esc");

        editor.drag(editor.control("title.options"), editor.control("title.layers"));
        editor.click("title.layers");
        editor.click("title.layers");
        editor.menu("panel.options");
        editor.menu("model.flip");
        QVERIFY(editor.control("form.accept").x() > 500);
        editor.click("form.accept");
        QVERIFY(editor.steps() == 1 && !onScreen(editor, "layer.1"));
    }
};

TUFF_TEST_CASE(DockTest)
#include "dock_test.moc"
