#include "tests/support/scripts.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

#include <thread>

using namespace tuff;
using namespace tuff::test;
namespace fs = std::filesystem;

class SandboxTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void thereIsNoWayOut() {
        ScriptRig rig;
        QCOMPARE(rig.output("for name in pairs(_G) do all = (all and all .. ' ' or '') .. name end "
                            "print(all, string.dump, getmetatable(document))"),
                 "Vec _G _VERSION arg assert collectgarbage coroutine document error getmetatable ipairs "
                 "load math next pairs pcall print rawequal rawget rawlen "
                 "rawset select setmetatable string table tonumber tostring tuff type utf8 warn world "
                 "xpcall\tnil\tDocument");
        QVERIFY(has(rig.output(R"(print(load("\27LuaT", "x", "b")))"), "attempt to load a binary chunk"));
        QVERIFY(has(rig.output("\x1bLuaT"), "it is compiled Lua"));
        QVERIFY(has(rig.output("setmetatable({}, { __gc = print })"), "a.lua:1: __gc is not allowed"));
        QCOMPARE(rig.output("print(load('return x', 'x', 't', { x = 4 })(), load('return _VERSION')())"),
                 "4\tLua 5.4");
    }

    static void onlyChosenFilesCanBeUsed() {
        ScriptRig rig;
        for (const char* name : {"in", "out", "input"}) {
            fs::create_directory(rig.folder / name);
        }
        writeText(rig.folder / "in/a", "chosen");
        writeText(rig.folder / "input/a", "secret");
        QVERIFY(save(Document::withVolume(lopsided()), rig.folder / "secret.tuff"));
        if (!onWindows) {
            fs::create_symlink("../input", rig.folder / "in/link");
            fs::create_symlink("../made", rig.folder / "out/dangling");
        }
        rig.host.files.grant(Access::Read, rig.folder / "in");
        rig.host.files.grant(Access::Write, rig.folder / "out/");
        const std::string start = fmt::format("local at = '{}' ", portableUtf8Of(rig.folder / ""));
        QCOMPARE(rig.output(start + "tuff.write_file(at .. 'out/b', tuff.read_file(at .. 'in/a')) "
                                    "document:save(at .. 'out/c.tuff') print(#tuff.files_in(at .. 'in'))"),
                 "1");
        QCOMPARE(readText(rig.folder / "out/b"), "chosen");
        for (const char* call :
             {"tuff.read_file(at .. 'input/a')", "tuff.read_file(at .. 'in/../input/a')",
              "tuff.read_file(at .. 'in/link/a')", "tuff.read_file(at .. 'in/none/../link/a')",
              "tuff.read_file(at .. 'input/a\\0/../../in/a')", "tuff.read_file('')",
              "tuff.read_file(at .. 'out/b')", "tuff.write_file(at .. 'in/a', '')",
              "tuff.write_file(at .. 'out/dangling', '')", "tuff.files_in(at)",
              "tuff.open(at .. 'secret.tuff')", "document:save(at .. 'secret.tuff')",
              "tuff.formats.tuff.read(at .. 'secret.tuff')",
              "tuff.operations.paste(document, { source = at .. 'secret.tuff' })",
              "tuff.operations.import_sprite(document, { source = at .. 'a.png' })"}) {
            if (!onWindows || !(has(call, "link") || has(call, "dangling"))) {
                QVERIFY2(has(rig.output(start + call), "the script may not"), call);
            }
        }
        QVERIFY(!fs::exists(rig.folder / "made") && readText(rig.folder / "in/a") == "chosen");
    }

    static void anyLoopCanBeCancelled_data() {
        QTest::addColumn<QString>("loop");
        for (const char* loop :
             {"while true do end", "::again:: goto again", "local function f() return f() end f()",
              "while true do pcall(function() while true do end end) end",
              "xpcall(function() while true do end end, function() while true do end end)",
              "xpcall(error, function() while true do end end)",
              "while true do coroutine.resume(coroutine.create(function() while true do pcall(error) end "
              "end)) end",
              "coroutine.wrap(function() local x <close> = setmetatable({}, { __close = function() while "
              "true do end end }) while true do end end)()",
              "local x <close> = setmetatable({}, { __close = function() while true do end end }) while true "
              "do end",
              "string.find(('a'):rep(9999), '.-.-.-.-.-.-b')",
              "for _ in ('a'):rep(9999):gmatch('a*a*a*a*a*a*b') do end",
              "string.gsub('x', '.', function() return ('a'):rep(9999):match('.-.-.-.-.-.-b') end)",
              "load(function() while true do end end)",
              "table.sort({ 3, 2, 1 }, function() while true do end end)",
              "while true do tuff.generators.cave_blue(tuff.new_document(), { size = 32, height = 32 }) "
              "end"}) {
            QTest::newRow(loop) << loop;
        }
    }

    static void anyLoopCanBeCancelled() {
        QFETCH(QString, loop);
        ScriptRig rig;
        Progress progress;
        std::jthread canceller;
        rig.host.print = [&](ScriptLine, std::string_view) {
            canceller = std::jthread([&] {
                std::this_thread::sleep_for(std::chrono::milliseconds(20));
                progress.cancel();
            });
        };
        const Result<Outcome> outcome =
            rig.run("print() " + loop.toStdString(), Document::withVolume({}), progress);
        QVERIFY(!outcome && outcome.error().kind == Error::Kind::Cancelled);
    }

    static void whatCannotBeInterruptedIsRefused() {
        ScriptRig rig;
        QCOMPARE(rig.output("print(#string.rep('', math.maxinteger))"), "0");
        QVERIFY(has(rig.output("table.move({}, 1, 1 << 60, 2)"), "too many items"));
        QVERIFY(
            has(rig.output("table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 0)"),
                "too long"));
        QVERIFY(has(rig.output("local function f() return 1 + f() end f()"), "stack overflow"));
    }

    static void memoryIsLimited() {
        ScriptRig rig;
        rig.host.mostBytes = 8 << 20;
        for (const char* greedy :
             {"local t = {} for i = 1, 1e9 do t[i] = {} end", "local s = 'x' while true do s = s .. s end",
              "document:layer():read({0,0,0}, {200,200,200})"}) {
            QCOMPARE(rig.output(greedy), "the script needs more than its 8 MB of memory");
        }
        QCOMPARE(rig.output("for i = 1, 100 do s = ('x'):rep(1 << 20) end print(#s)"), "1048576");
    }

    static void anErrorGivesFileLineAndTraceback() {
        ScriptRig rig;
        QVERIFY(rig.output("local function inner()\n  local x = nil + 1\nend\ninner()\n")
                    .ends_with("a.lua:2: attempt to perform arithmetic on a nil value"));
        QVERIFY(has(rig.traceback, "a.lua:2: in local 'inner'") &&
                has(rig.traceback, "a.lua:4: in main chunk"));
        QVERIFY(has(rig.output("\n\nx = = 1"), "a.lua:3: unexpected symbol"));
        QVERIFY(has(rig.output("\nerror({})"), "a.lua:2: an error was raised with a table value"));
        QVERIFY(has(rig.output("\ntable.sort({ 1, 'a' })"), "a.lua:2: attempt to compare"));
    }

    static void aFileAsPeopleSaveItRuns() {
        ScriptRig rig;
        QVERIFY(has(rig.output("\xEF\xBB\xBF#!/usr/bin/env lua\r\nprint('é')\r\nerror('x')"), "a.lua:3: x"));
        QCOMPARE(rig.printed, "é\n");
        QCOMPARE(rig.output(std::string("\xFF\xFEp\0r\0i\0n\0t\0(\0\x37\0)\0", 18)), "7");
    }

    static void resultsFollowTheSeedAlone() {
        ScriptRig rig;
        const char* dice =
            "math.randomseed() print(math.random(1 << 40), tuff.hash(1, 2), tuff.noise()(0.3, 0.4, 0.6))";
        const std::string first = rig.output(dice);
        QCOMPARE(rig.output(dice), first);
        rig.host.seed = 1;
        const std::string second = rig.output(dice);
        for (std::size_t i = 0; i < 3; ++i) {
            QVERIFY(splitText(first, "\t").at(i) != splitText(second, "\t").at(i));
        }
        QCOMPARE(rig.output("local t, s = { 'x', pear = 1, [9] = 1, apple = 1, [-2] = 1, fig = 1 }, '' for k "
                            "in pairs(t) do t.fig = nil s = s .. k .. ' ' end print(s)"),
                 "-2 1 9 apple pear ");
    }

    static void theReplacedFunctionsStillDoWhatLuasDo() {
        ScriptRig rig;
        QCOMPARE(rig.output(R"lua(for count = 0, 70 do
                local t = {}
                for i = 1, count do t[i] = { key = math.random(5), place = i } end
                table.sort(t, function(a, b) return a.key > b.key end)
                assert(#t == count)
                for i = 2, count do assert(t[i - 1].key > t[i].key or t[i - 1].key == t[i].key and t[i - 1].place < t[i].place) end
            end
            local words = {}
            for key, value in ("a=1, b=2"):gmatch("(%w)=(%d)") do table.insert(words, 1, key .. value) end
            local next_square = coroutine.wrap(function(n) while true do n = coroutine.yield(n * n) end end)
            print(table.concat(words), ("abc"):gsub("%w", "%0%0"), ("abc"):find("c", 1, true), next_square(3), next_square(4), ("ab"):rep(2, "-"),
                select(2, xpcall(error, string.upper, "no", 0)), Vec(1, 2, 3) * 2 - Vec(1, 1, 1) == Vec(1, 3, 5)))lua"),
                 "b2a1\taabbcc\t3\t9\t16\tab-ab\tNO\ttrue");
    }
};

TUFF_TEST_CASE(SandboxTest)
#include "sandbox_test.moc"
