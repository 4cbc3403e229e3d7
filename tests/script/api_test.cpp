#include "tests/support/scripts.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

#include <random>

using namespace tuff;
using namespace tuff::test;

class ApiTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void writesAgreeWithAPlainArray() {
        const Box box{Int3(-20), Int3(20)};
        PlainGrid expected(box);
        std::mt19937 random(4);
        const auto cell = [&] { return Int3{random() % 40, random() % 40, random() % 40} - 20; };
        std::string script = "local l = document:layer()\n";
        for (int step = 0; step < 400; ++step) {
            const Voxel voxel = std::array{red, green, blue, Voxel()}[random() % 4];
            const std::string ink =
                voxel.solid() ? fmt::format(", '{}', {}", hexColour(voxel.colour()), voxel.material()) : "";
            const Int3 a = cell();
            const Int3 b = cell();
            if (step % 20 == 0) {
                expected.fill(Box::spanning(a, b), voxel);
                script += fmt::format("l:fill({{{}}}, Vec({}){})\n", formatValue(a), formatValue(b), ink);
            } else if (step % 7 == 0) {
                expected.set(a, expected.at(b));
                script += fmt::format("l:set({}, l:get({})) l:count()\n", formatValue(a), formatValue(b));
            } else {
                expected.set(a, voxel);
                script += fmt::format("l:set({}{})\n", formatValue(a), ink);
            }
        }
        ScriptRig rig;
        const Document made = rig.run(script).value().document;
        QVERIFY(expected.matches(volumeIn(made)));

        std::int64_t sum = 0;
        int exposed = 0;
        forEachCell(box, [&](Int3 at) {
            const Voxel voxel = expected.at(at);
            sum += voxel.solid() ? at.x + 3 * at.y + 7 * at.z + voxel.colour().r * voxel.material() : 0;
            exposed += voxel.solid() &&
                               !std::ranges::all_of(sixSteps,
                                                    [&](Int3 step) { return expected.at(at + step).solid(); })
                           ? 1
                           : 0;
        });
        QCOMPARE(rig.output(R"(local sum, exposed = 0, 0
            for x, y, z, colour, material in document:layer():voxels() do sum = sum + x + 3 * y + 7 * z + (colour >> 16) * material end
            for _ in document:layer():surface() do exposed = exposed + 1 end
            print(sum, exposed, document:layer():count()))",
                            made),
                 fmt::format("{}\t{}\t{}", sum, exposed, expected.count()));
    }

    static void listsRunAlongXThenYThenZ() {
        ScriptRig rig;
        const Document made = rig.run("document:layer():write({0,0,0}, {1,1,1}, {0, 1<<24|0xc81e1e, "
                                      "2<<24|0x1ec81e, 0, 3<<24|0x1e1ec8, 0, 0, 0})")
                                  .value()
                                  .document;
        QVERIFY(volumeIn(made) == volumeOf({{{1, 0, 0}, red}, {{0, 1, 0}, green}, {{0, 0, 1}, blue}}));
        QCOMPARE(rig.output("local l = document:layer() print(('%x %x'):format(table.unpack(l:read({0,1,0}, "
                            "{1,0,0}), 2, 3)), l:top(0, 0), l:top(5, 5), l:bounds())",
                            made),
                 "1c81e1e 21ec81e\t1\tnil\tVec(0, 0, 0)\tVec(1, 1, 1)");
        QVERIFY(has(rig.output("document:layer():write({0,0,0}, {1,0,0}, {0})"), "item 2 of 2"));
    }

    static void layersPaletteAndSelectionCanBeRead() {
        ScriptRig rig;
        QCOMPARE(rig.output(R"(
            for _, layer in ipairs(document:layers()) do print(layer:info().kind, #layer:children(), layer:info().visible) end
            print(document:layer("Copy"):info().position, document:layer("Copy"):get(2, 0, 0), document:layer("None"))
            print(document:entry(7).name, document:palette()[1].id, document:is_selected(-3, 1, 1), document:selection()))",
                            everythingDocument()),
                 "link\t0\ttrue\nflipbook\t2\ttrue\nvoxels\t0\ttrue\nvoxels\t0\tfalse\nvoxels\t0\ttrue\n"
                 "Vec(200, 0, -3)\t2017310\tnil\nGlass\t255\ttrue\tVec(-3, 0, 0)\tVec(39, 1, 1)");
        QVERIFY(has(rig.output("document:layer('Copy'):set(0, 0, 0, 1)", everythingDocument()), "locked"));
        QVERIFY(has(rig.output("local l = document:add_layer() document:add_layer() "
                               "tuff.operations.remove_layer(l) l:get(0, 0, 0)",
                               everythingDocument()),
                    "gone"));
    }

    static void operationsDoWhatTheyDoInCpp() {
        ScriptRig rig;
        const Document start = Document::withVolume(lopsided());
        const Document expected = *apply(
            *apply(start, "box",
                   {{"start", Int3(-2)}, {"end", Int3(1, 4, 0)}, {"colour", Rgb{1, 2, 3}}, {"hollow", true}}),
            "rotate", {{"axis", word("y")}, {"degrees", 90.0}});
        QVERIFY(rig.run(R"(local l = document:layer()
            tuff.operations.box(l, { start = Vec(-2, -2, -2), end_ = {1, 4, 0}, colour = 0x010203, hollow = true })
            tuff.operations.rotate(document, { axis = "Y", degrees = 90 }))",
                        start)
                    ->document == expected);
        QCOMPARE(rig.output(R"(local other = tuff.new_document()
            other:layer():set(0, 9, 0, 0xffffff)
            tuff.operations.paste(document, { source = other })
            print(document:layer():count(), tuff.generators.cave_blue(other, { size = 16, height = 16 }):info().voxel_size, #document:layers()))",
                            start),
                 "8\t0.25\t1");
    }

    static void everyEntryOfTheRegistriesIsBound() {
        ScriptRig rig;
        std::string script;
        const auto named = [](std::string name) {
            std::ranges::replace(name, '-', '_');
            return name;
        };
        for (const Operation& operation : rig.toolbox.operations) {
            script += fmt::format("assert(select(2, pcall(tuff.operations.{}, document, {{ nonsense = 1 "
                                  "}})):find('no \"nonsense\"'))\n",
                                  named(operation.name));
        }
        for (const Format& format : rig.toolbox.formats) {
            script += format.write ? fmt::format("assert(tuff.formats.{}.write)\n", named(format.name)) : "";
            script += format.read ? fmt::format("assert(tuff.formats.{}.read)\n", named(format.name)) : "";
        }
        QCOMPARE(rig.output(script + "print(tuff.generators.tunnels ~= nil)"), "true");
    }

    static void wrongOptionsAreNamedAsLuaNamesThem() {
        ScriptRig rig;
        QVERIFY(has(rig.output("\ntuff.operations.brush(document, { points = {{0,0,0}}, sise = 3 })"),
                    "a.lua:2: there is no \"sise\" here; did you mean \"size\"?"));
        QVERIFY(has(rig.output("tuff.operations.brush(document, { points = {{0,0,0}}, size = 0 })"),
                    ": size cannot be \"0\"; it takes 1 to 4096"));
        QVERIFY(has(rig.output("tuff.operations.brush(document, { points = {}, mirror_planes = 2.5 })"),
                    "mirror_planes cannot be 2.5; it takes a Vec"));
        QVERIFY(has(rig.output("tuff.operations.brush(document)"), ": points is required"));
        QVERIFY(has(rig.output("document.layer()"), "Document expected"));
    }

    static void voxel3dFollowsPolyphase() {
        ScriptRig rig;
        QCOMPARE(
            rig.output(R"(local v = world:SpawnNode("Voxel3D")
            print(v:GetDimensions(), v:GetVoxel(0, 0, 0), v:IsDirty())
            v:SetVoxel(32, 0, 0, 1) v:SetVoxel(-1, 0, 0, 1) v:SetVoxel(1, 1, 1, 0) v:Fill(0) v:FillRegion(40, 0, 0, 50, 5, 5, 2)
            print(v:IsDirty(), v:GetVoxel(32, 0, 0))
            v:FillRegion(30, 1, -5, 99, 0, 0, 8)
            print(v:IsDirty(), v:layer():count(), v:GetVoxel(31, 1, 0), tuff.channels((v:layer():get(31, 1, 0))))
            v:RebuildMesh() v:SetVoxel(31, 1, 0, 8)
            print(v:IsDirty()) v:MarkDirty() print(v:IsDirty())
            v:SetDimensions(Vec(2, 3, 4))
            print(v:layer():count(), v:GetDimensions().z)
            v:Fill(3) v:SetPosition(Vec(5, 0, -1))
            print(v:layer():count(), #document:layers(), document:merged():bounds()))"),
            "Vec(32, 32, 32)\t0\tfalse\nfalse\t0\ntrue\t4\t8\t229\t68\t122\nfalse\ntrue\n0\t4\n24\t1\tVec(5, "
            "0, -1)\tVec(6, 2, 2)");
        QVERIFY(has(rig.output("world:SpawnNode('Voxel3D'):Fill(256)"), "from 0 to 255"));
    }

    static void anOperationTakesAListOfLayers() {
        ScriptRig rig;
        const Document three =
            rig.run("for i = 1, 3 do document:add_layer():set(i, 0, 0, 0xff0000) end")->document;
        const std::string start = "local move, l = tuff.operations.translate, document:layers() ";
        QVERIFY(rig.run(start + "move({ l[1], l[3] }, { by = { 0, 2, 0 } })", three)->document ==
                rig.run(start + "for i = 1, 3, 2 do move(l[i], { by = { 0, 2, 0 } }) end", three)->document);
        QVERIFY(has(rig.output(start + "move({})", three), "the list has no layers"));
        QVERIFY(has(rig.output(start + "move({ l[1], 2 })", three), "a list of layers"));
        QVERIFY(
            has(rig.output(start + "move({ l[1], document:copy():layer() })", three), "several documents"));
    }

    static void aScriptsOwnSelectionEndsInTheActiveLayer() {
        ScriptRig rig;
        const Document after =
            rig.run("local old = document:layer() document:add_layer() document:select({ { 0, 0, 0 } }) "
                    "tuff.operations.box(old, { start = { 0, 0, 0 }, end_ = { 9, 9, 9 }, mode = 'erase' })",
                    Document::withVolume(lopsided()))
                ->document;
        QVERIFY(volumeIn(after).solidCount() == 6 && after.selectionLayer == LayerId{2});
    }

    static void eitherSpellingWorks() {
        ScriptRig rig;
        rig.install(
            {{"a.lua",
              "tuff.operation { name = 'gray-dot', parameters = { { name = 'color', type = 'color' } }, "
              "run = function(layer, options) layer:set(0, 0, 0, options.colour) end }"}});
        QCOMPARE(rig.output("local o = tuff.operations o.grey_dot(document, { colour = 5 }) "
                            "o.replace_color(document, { color = 5, second_color = 6 }) "
                            "print(document:layer():get(0, 0, 0), document:entry(1).color == "
                            "document:entry(1).colour, o.nothing)"),
                 "6\ttrue\tnil");
    }

    static void theConsoleKeepsVariablesButNoFailedChange() {
        ScriptRig rig;
        const ScriptConsole console(rig.toolbox, rig.host);
        Document document = Document::withVolume({});
        for (const char* line : {"l = document:layer()", "l:set(0, 0, 0, 1)", "l:set(1, 0, 0, 1) error('no')",
                                 "l:count(), { 'a', size = Vec(1, 2, 3) }"}) {
            document = outcomeOf(document, console.callOf(line, firstLayer))
                           .map(&Outcome::document)
                           .value_or(document);
        }
        QCOMPARE(rig.printed, "1\t{ \"a\", size = Vec(1, 2, 3) }\n");
        QVERIFY(ScriptConsole::isUnfinished("for i = 1, 3 do") && !ScriptConsole::isUnfinished("1 + 1") &&
                !ScriptConsole::isUnfinished("x = = 1"));
    }
};

TUFF_TEST_CASE(ApiTest)
#include "api_test.moc"
