#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"

#include <QAction>
#include <QMenu>

using namespace tuff;
using namespace tuff::test;

class ScriptingTest : public QObject {
    Q_OBJECT

    static QPlainTextEdit& field(WindowRig& editor, const char* name = "consoleInput") {
        return *editor.window().findChild<QPlainTextEdit*>(name);
    }
    static QString printed(WindowRig& editor) { return field(editor, "consoleOutput").toPlainText(); }

    static void enter(WindowRig& editor, const char* line) {
        QTest::keyClicks(&field(editor), line);
        QTest::keyClick(&field(editor), Qt::Key_Return);
    }

    static bool savePlugin(WindowRig& editor, const std::string& text, const std::function<bool()>& shows) {
        writeText(editor.folder / "settings/tuff/plugins/mine.lua", text);
        const bool shown = QTest::qWaitFor(shows, 60'000);
        editor.settle();
        return shown;
    }

    static bool isInMenu(WindowRig& editor, const char* command) {
        auto* action = editor.window().findChild<QAction*>(command);
        return action && action->isVisible() &&
               std::ranges::any_of(editor.window().findChildren<QMenu*>(),
                                   [&](QMenu* menu) { return menu->actions().contains(action); });
    }

private Q_SLOTS:
    static void aConsoleLineIsOneUndoStepAndIsRemembered() {
        WindowRig editor;
        editor.menu("script.console");
        enter(editor, "for i = 1, 5 do");
        enter(editor, "document:layer():set(i, 0, 0, 0xff0000) end");
        editor.settle();
        QVERIFY(editor.volume().solidCount() == 5 && editor.steps() == 1 &&
                editor.tools().tool().name == "brush");
        enter(editor, "'<b>' .. document:layer():count()");
        editor.settle();
        QVERIFY(printed(editor).endsWith("\n<b>5") && editor.steps() == 1);
        QTest::keyClick(&field(editor), Qt::Key_Z, Qt::ControlModifier);
        editor.settle();
        QVERIFY(editor.volume().empty());
        QTest::keyClick(&field(editor), Qt::Key_Up);
        QTest::keyClick(&field(editor), Qt::Key_Up);
        QVERIFY(field(editor).toPlainText().startsWith("for i = 1, 5 do\ndocument"));
    }

    static void anEndlessScriptLeavesTheWindowAliveAndCanBeCancelled() {
        WindowRig editor;
        editor.menu("script.console");
        enter(editor, "document:layer():set(0, 0, 0, 1) while true do print('again') end");
        QVERIFY(QTest::qWaitFor(
            [&] { return editor.window().widget().frame().controls.contains("progress.cancel"); }, 60'000));
        editor.click("progress.cancel");
        QVERIFY(editor.volume().empty() && editor.steps() == 0 &&
                printed(editor).endsWith("again\ncancelled"));
    }

    static void aScriptThatFailsRollsBackAndCanBeRunAgain() {
        WindowRig editor;
        writeText(editor.folder / "a.lua",
                  "document:layer():set(0, 0, 0, 1)\nlocal function f() error('no') end\nf()");
        editor.willChooseFile(editor.folder / "a.lua");
        editor.menu("script.run");
        QVERIFY(editor.volume().empty() && editor.window().console().isVisible());
        QVERIFY(printed(editor).contains("a.lua:3: in main chunk") &&
                printed(editor).endsWith("a.lua:2: no"));

        writeText(editor.folder / "a.lua",
                  "document:layer():set(0, 0, 0, 1) tuff.write_file(tuff.ask_to_write('list.csv'), 'done')");
        editor.willChooseFile(editor.folder / "list.csv");
        editor.key("F5");
        QVERIFY(editor.volume().solidCount() == 1 && readText(editor.folder / "list.csv") == "done");
    }

    static void aPluginAppearsPreviewsAndReloadsWhenSaved() {
        WindowRig editor;
        const auto plugin = [](int width) {
            return fmt::format("tuff.operation {{ name = 'slab', parameters = {{ {{ name = 'length', type = "
                               "'integer', default = 2 }} }},"
                               "run = function(layer, options) layer:fill({{1, 0, 1}}, {{options.length, 0, "
                               "{}}}, 0xff0000) end }}",
                               width);
        };
        const auto previewed = [&] { return merged(editor.open().store.shown()).solidCount(); };
        QVERIFY(savePlugin(editor, plugin(1), [&] { return isInMenu(editor, "plugin.slab"); }));
        editor.menu("plugin.slab");
        QVERIFY(previewed() == 2 && editor.volume().empty());
        editor.type("5");
        QVERIFY(savePlugin(editor, plugin(3), [&] { return previewed() == 15; }));
        editor.click("form.accept");
        QVERIFY(editor.volume().solidCount() == 15 && editor.steps() == 1);

        editor.menu("plugin.slab");
        QVERIFY(savePlugin(editor, "\nx = = 1",
                           [&] { return editor.workspace().messages.banners.contains("plugins"); }));
        QVERIFY(editor.workspace().messages.banners.at("plugins").text.find("mine.lua:2:") !=
                std::string::npos);
        QVERIFY(editor.form()->pending() == Mode::Pending::Nothing && !isInMenu(editor, "plugin.slab") &&
                isInMenu(editor, "plugin.bricks"));
        QVERIFY(savePlugin(editor, plugin(1), [&] { return editor.workspace().messages.banners.empty(); }));
        QVERIFY(editor.form() && editor.form()->pending() == Mode::Pending::Edit);
    }

    static void aBrushShapeIsAToolUntilItsPluginGoes() {
        WindowRig editor;
        QVERIFY(savePlugin(editor,
                           "tuff.brush { name = 'rod', size = 5, contains = function(x, y, z) return x == 0 "
                           "and z == 0 end }",
                           [&] { return isInMenu(editor, "plugin-tool.added-rod"); }));
        editor.click("plugin-tool.added-rod");
        editor.click(editor.at({0.5, 0, 0.5}));
        QCOMPARE(editor.volume().bounds().size(), Int3(1, 5, 1));
        QVERIFY(savePlugin(editor, "", [&] { return editor.tools().tool().name == "brush"; }));
        editor.click(editor.at({4.5, 0, 4.5}));
        QCOMPARE(editor.volume().solidCount(), 6U);
    }

    static void shippedGeneratorsAndFormatsAreWhereTuffsOwnAre() {
        WindowRig editor;
        QVERIFY(isInMenu(editor, "generator.maze") && isInMenu(editor, "export.text"));
        editor.menu("generator.maze");
        editor.click("form.accept");
        QCOMPARE(editor.volume().bounds().size(), Int3(102, 12, 102));
        writeText(editor.folder / "a.txt", "0 4 0 ff0000\n");
        editor.willPress("Discard");
        editor.drop({editor.folder / "a.txt"});
        editor.menu("export.text");
        editor.willChooseFile(editor.folder / "b.txt");
        editor.click("form.accept");
        QVERIFY(readText(editor.folder / "b.txt").ends_with("\n0 4 0 ff0000\n"));
    }
};

TUFF_TEST_CASE(ScriptingTest)
#include "scripting_test.moc"
