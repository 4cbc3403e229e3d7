#include "engine/core/parallel.hpp"
#include "engine/volume/measure.hpp"
#include "tests/support/scripts.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class PluginsTest : public QObject {
    Q_OBJECT

    static std::string operation(const char* name, const char* body, const char* parameters = "") {
        return fmt::format(
            "tuff.operation {{ name = '{}', parameters = {{ {} }},\nrun = function(layer, options) {} end }}",
            name, parameters, body);
    }

    static void addShipped(ScriptRig& rig) {
        rig.plugins = addPlugins(rig.toolbox, {sourceFile("plugins")}, rig.host.print);
    }

    static std::uint64_t partOf(const Volume& volume, Int3 seed) {
        const PlainGrid grid = PlainGrid::of(volume, volume.bounds());
        return grid.flooded(seed, [&](Int3 cell) { return grid.at(cell).solid(); }).count();
    }

private Q_SLOTS:
    static void parametersArriveTypedAndChecked() {
        ScriptRig rig;
        rig.install(
            {{"a.lua",
              operation("show",
                        "for k, v in pairs(options) do print(k, type(v) == 'table' and v[1] or v) end",
                        "{ name = 'a', type = 'flag' }, { name = 'b', type = 'integer', min = 2, max = 5 }, "
                        "{ name = 'c', type = 'choice', choices = { 'x', 'y' } },"
                        "{ name = 'd', type = 'point', default = { 1, 2, 3 } }, { name = 'e', type = "
                        "'colours', default = { 0x10 } }, { name = 'end', type = 'number', default = 1 }")}});
        QVERIFY(rig.apply(Document::withVolume({}), "show", {{"c", word("y")}}));
        QCOMPARE(rig.printed, "a\tfalse\nb\t2\nc\ty\nd\tVec(1, 2, 3)\ne\t16\nend_\t1.0\n");
        QVERIFY(failsWith(rig.apply({}, "show", {{"b", whole(6)}}), "<b> cannot be \"6\"; it takes 2 to 5"));
    }

    static void anOperationChangesEachFrameOnceAndOtherLayersOnce() {
        ScriptRig rig;
        rig.install({{"a.lua", operation("grow", "for _, one in ipairs { layer, document:layer('Still') } do "
                                                 "one:set(0, one:count(), 0, 0xc81e1e) end")}});
        const auto post = [](int height) { return filled({}, {Int3(0), {1, height, 1}}, red); };
        const auto layer = [&](int id, const char* name = "") {
            return Shared(Layer{static_cast<LayerId>(id), name, VolumeContent{post(id)}});
        };
        const LayerId flipbook{7};
        const LayerList frames{layer(1), Shared(Layer{LayerId{5}, "", GroupContent{{layer(2)}}}),
                               Shared(Layer{LayerId{6}, "", LinkContent{firstLayer}}), layer(3)};
        const Document walk{
            .layers = {Shared(Layer{flipbook, "Walk", GroupContent{frames, true}}), layer(4, "Still")},
            .nextLayerId = 8};
        for (const Document& grown :
             {rig.apply(walk, "grow").value(),
              rig.run("tuff.operations.grow(document)", walk).value().document,
              rig.run("tuff.operations.grow(document:layer('Walk'))", walk).value().document}) {
            for (const int id : {1, 2, 3, 4}) {
                QVERIFY(volumeIn(grown, static_cast<LayerId>(id)) == post(id + 1));
            }
            QCOMPARE(grown.find(flipbook)->asGroup()->currentFrame, 0);
        }
        const Document one = rig.run("tuff.operations.grow(document:layer())", walk).value().document;
        QVERIFY(volumeIn(one) == post(2) && volumeIn(one, LayerId{3}) == post(3));

        addShipped(rig);
        const Document planted = rig.apply(walk, "trees").value();
        QVERIFY(planted.layers.size() == 3 && planted.find(flipbook)->asGroup()->children == frames);
    }

    static void snowFallsDownOnATurnedLayer() {
        ScriptRig rig;
        addShipped(rig);
        const Values snow{{"kind", word("snow")}, {"amount", 1.0}};
        Document turned = Document::withVolume(filled({}, {Int3(0), {6, 3, 5}}, red));
        const GridTransform place{{{1, 2, 0}, {1, -1, 1}}};
        turned.changeLayer(firstLayer, [&](Layer& layer) { layer.transform = place; });
        const Document covered = rig.apply(turned, "cover", snow).value();
        QVERIFY(merged(covered) ==
                merged(rig.apply(Document::withVolume(merged(turned)), "cover", snow).value()));
        QVERIFY(covered.layers[0]->transform == place);
    }

    static void aSurfaceShowsThroughGlassAndARemovalIsTold() {
        ScriptRig rig;
        const Volume amber = filled(filled({}, {Int3(0), Int3(7)}, blue), {Int3(2), Int3(5)}, red);
        QCOMPARE(rig.output("tuff.operations.set_palette_entry(document, { entry = 3, transparency = 0.5 }) "
                            "local n = 0 for _ in document:layer():surface() do n = n + 1 end print(n)",
                            Document::withVolume(amber)),
                 std::to_string(7 * 7 * 7 - 5 * 5 * 5 + 3 * 3 * 3 - 1));
        QCOMPARE(rig.run("tuff.operations.remove_floating(document)",
                         Document::withVolume(filled(amber, {Int3(9), Int3(11)}, red)))
                     ->notes,
                 Warnings{"removed 8 voxels in 1 floating part"});
    }

    static void aBrokenPluginIsToldOfAndStopsNoOther() {
        ScriptRig rig;
        rig.install(
            {{"a.lua", "\nx = = 1"},
             {"b.lua", "while true do end"},
             {"c.lua", operation("box", "")},
             {"d.lua", operation("fine", "")},
             {"e.lua", operation("fine", "")},
             {"f.lua", "x = 1"},
             {"g.lua", operation("g", "", "{ name = 'size', type = 'int' }")},
             {"h.lua", operation("h", "", "{ name = 'size', type = 'integer', max = 3, default = 4 }")},
             {"i.lua", operation("i", "", "{ name = 'layer', type = 'flag' }")},
             {"j.lua", operation("half", "") + " tuff.read_file('/')"},
             {"k.lua", "tuff.brush { name = 'k', contain = print }"}});
        const std::array expected{"a.lua:2: unexpected symbol",
                                  "b.lua:1: it did not finish in time",
                                  "c.lua: Tuff already has the operation \"box\"",
                                  "",
                                  "e.lua: d.lua already has",
                                  "f.lua: it declares nothing",
                                  "g.lua:1: the type of size must be one of",
                                  "h.lua:1: size cannot be \"4\"",
                                  "i.lua:1: there is already an option \"layer\"",
                                  "j.lua:2: the script may not read",
                                  "k.lua:1: there is no \"contain\" here; did you mean"};
        for (std::size_t i = 0; i < expected.size(); ++i) {
            const std::string told = rig.plugins[i].error.value_or(Error()).message();
            QVERIFY2(told.starts_with(expected[i]) && told.empty() == (i == 3), told.c_str());
        }
        QVERIFY(rig.apply({}, "fine") && !rig.toolbox.operations.find("half") &&
                rig.toolbox.operations.find("box")->title == "Box");
    }

    static void aMistypedOptionOrARefusalChangesNothing() {
        ScriptRig rig;
        rig.install({{"a.lua", operation("typo", "layer:set(0, 0, 0, options.tnit)",
                                         "{ name = 'tint', type = 'colour' }") +
                                   operation("shy", "return nil, 'select something'")}});
        QVERIFY(failsWith(rig.apply(Document::withVolume(lopsided()), "typo"),
                          "a.lua:2: there is no \"tnit\" here; did you mean \"tint\"?"));
        QCOMPARE(rig.apply({}, "shy").error().message(), "select something");
    }

    static void aFormatSaysWhatItKeeps() {
        ScriptRig rig;
        rig.install({{"a.lua", "for name, keeps in pairs { plain = {}, rich = { layers = true } } do "
                               "tuff.format { name = name, extension = name, keeps = keeps, write = "
                               "function() return 'x' end } end"}});
        Document two = Document::withVolume(lopsided());
        two.layers.emplace_back(Layer{two.takeLayerId(), "B", VolumeContent{lopsided()}});
        Progress progress;
        QVERIFY(saveDocument(two, {rig.folder / "a.plain", rig.toolbox.formats.find("plain")}, progress) ==
                Warnings{"merged 2 layers into one"});
        QVERIFY(saveDocument(two, {rig.folder / "a.rich", rig.toolbox.formats.find("rich")}, progress) ==
                Warnings());
    }

    static void reloadingReplacesAndRemoves() {
        ScriptRig rig;
        rig.install({{"a.lua", operation("one", "print(1)") + operation("two", "")}});
        const Operation* old = rig.toolbox.operations.find("one");
        rig.install({{"a.lua", operation("one", "print(2)")}});
        QVERIFY(rig.apply({}, "one") && !rig.toolbox.operations.find("two") && old->name == "one");
        QCOMPARE(rig.printed, "2\n");
        QCOMPARE(std::ranges::count(rig.toolbox.operations, "one", &Operation::name), 1);
    }

    static void anOperationKeepsToTheSelection() {
        ScriptRig rig;
        rig.install({{"a.lua", operation("flood", "layer:fill({-9,-9,-9}, {9,9,9}, 0x1e1ec8, 3)") +
                                   operation("again", "tuff.operations.again(layer)")}});
        Document document = Document::withVolume(lopsided());
        document.selection = Selection(Box{{1, 0, 0}, {4, 2, 1}});
        QVERIFY(volumeIn(rig.apply(document, "flood").value()) ==
                filled(lopsided(), {{1, 0, 0}, {4, 2, 1}}, blue));
        QVERIFY(failsWith(rig.apply(document, "again"), "call each other more than 8 deep"));
    }

    static void aBrushDragsItsShape() {
        ScriptRig rig;
        rig.install(
            {{"a.lua",
              "tuff.brush { name = 'wedge', size = 4, parameters = { { name = 'cut', type = 'number' } },"
              "contains = function(x, y, z, options) return z > 0 and y + options.cut - x end }"}});
        PlainGrid expected({Int3(-9), Int3(19)});
        for (int step = 0; step <= 5; ++step) {
            forEachCell({Int3(0), Int3(4)}, [&](Int3 cell) {
                if (cell.x > cell.y + 1 && cell.z >= 2) {
                    expected.set(cell - 1 + Int3(0, step, 0), red);
                }
            });
        }
        QVERIFY(expected.matches(volumeIn(
            rig.apply(
                   Document::withVolume({}), "wedge",
                   {{"points", std::vector{Int3(0), Int3(0, 5, 0)}}, {"colour", red.colour()}, {"cut", 0.6}})
                .value())));
    }

    static void aGeneratorIsTheSameOnAnyNumberOfWorkers() {
        ScriptRig rig;
        rig.install(
            {{"a.lua",
              R"(tuff.generator { name = "slope", defaults = { size = 130, height = 6, depth = 5, voxel_size = 0.5 },
            parameters = { { name = "fault", type = "flag" } },
            build = function(site, options)
                local red = math.random(255)
                return function(x, y, z) assert(not options.fault or x < 40, "too far") return y - x / site.size.x * 3 - z / 10 end,
                       function() return tuff.rgb(red, math.random(255), 0) end
            end })"}});
        const Volume many = merged(rig.apply({}, "generate-slope").value());
        setThreadLimit(1);
        const Volume one = merged(rig.apply({}, "generate-slope").value());
        setThreadLimit(0);
        QVERIFY(many == one && countColours(many) > 100);
        forEachCell({Int3(-1), {131, 7, 6}}, [&](Int3 cell) {
            const Real3 metres = (Real3(cell) + 0.5) / 2.0;
            QCOMPARE(many.at(cell).solid(), (Box{Int3(0), {130, 6, 5}}.contains(cell) &&
                                             metres.y - metres.x / 65 * 3 - metres.z / 10 <= 0));
        });
        QVERIFY(failsWith(rig.apply({}, "generate-slope", {{"fault", true}}), "a.lua:5: too far"));
    }

    static void aGeneratorThatNeverEndsCanBeCancelled() {
        ScriptRig rig;
        Progress progress;
        rig.host.print = [&](ScriptLine, std::string_view) { progress.cancel(); };
        rig.install({{"a.lua", "tuff.generator { name = 'stuck', build = function() return function() "
                               "print() while true do end end end }"}});
        const Result<Outcome> outcome = runOperation(
            rig.toolbox.operations, {"generate-stuck", {}, {{"size", whole(200)}}}, {}, progress);
        QVERIFY(!outcome && outcome.error().kind == Error::Kind::Cancelled);
    }

    static void theShippedBuildersMakeWhatTheySay() {
        ScriptRig rig;
        addShipped(rig);
        QVERIFY(rig.plugins.size() == 8 && std::ranges::none_of(rig.plugins, [](const Plugin& plugin) {
                    return plugin.error.has_value();
                }));
        const Document empty = Document::withVolume({});
        const Volume stairs = volumeIn(rig.apply(empty, "stairs", {{"size", Int3(3, 4, 8)}}).value());
        forEachCell({Int3(0), {3, 5, 8}},
                    [&](Int3 cell) { QCOMPARE(stairs.at(cell).solid(), cell.y <= (7 - cell.z) / 2); });
        const Volume open =
            volumeIn(rig.apply(empty, "stairs", {{"solid", false}, {"size", Int3(2, 12, 5)}}).value());
        QVERIFY(partOf(open, {0, 0, 4}) == open.solidCount() && !open.at({0, 0, 0}).solid());
        const Volume arch = volumeIn(rig.apply(empty, "arch", {{"size", Int3(18, 22, 4)}}).value());
        QVERIFY(arch.bounds() == (Box{Int3(0), {18, 22, 4}}) && !arch.at({9, 18, 0}).solid() &&
                arch.at({3, 18, 0}).solid() && partOf(arch, Int3(0)) == arch.solidCount());
        for (const char* kind : {"oak", "pine"}) {
            const Volume tree = merged(rig.apply(empty, "trees", {{"kind", word(kind)}}).value());
            QVERIFY(tree.bounds().size().y > 14 && partOf(tree, Int3(0)) > tree.solidCount() * 99 / 100);
        }

        // In a maze without loops, the passages are one piece, and so are the walls on each side of the way
        // through.
        const Volume maze =
            merged(rig.apply({}, "generate-maze", {{"size", whole(52)}, {"height", whole(4)}}).value());
        const PlainGrid level = PlainGrid::of(maze, {{0, 1, 0}, {52, 2, 52}});
        const auto reach = [&](Int3 from) {
            return level
                .flooded(from,
                         [&](Int3 cell) {
                             return level.box().contains(cell) &&
                                    level.at(cell).solid() == level.at(from).solid();
                         })
                .count();
        };
        QCOMPARE(reach({3, 1, 0}), 52 * 52 - level.count());
        QCOMPARE(reach({0, 1, 0}) + reach({51, 1, 0}), level.count());
    }

    static void theShippedFinishesKeepTheShape() {
        ScriptRig rig;
        addShipped(rig);
        const Box box{Int3(0), Int3(14)};
        const Document block = Document::withVolume(filled({}, box, red));
        const Volume bricks = volumeIn(rig.apply(block, "bricks", {{"mortar", blue.colour()}}).value());
        QVERIFY(bricks.solidCount() == 14 * 14 * 14 && bricks.at({5, 3, 0}).colour() == blue.colour() &&
                bricks.at({6, 1, 0}).colour() == blue.colour());
        QVERIFY(bricks.at({6, 4, 0}).colour() != blue.colour() && bricks.at(Int3(6)) == red);
        const Volume grass = volumeIn(rig.apply(block, "cover", {{"amount", 1.0}}).value());
        QVERIFY(grass.solidCount() == bricks.solidCount() && grass.at({5, 13, 5}).colour().g > 120 &&
                grass.at({0, 9, 5}) == red);
        const Volume snow =
            volumeIn(rig.apply(block, "cover", {{"amount", 1.0}, {"kind", word("snow")}, {"depth", whole(3)}})
                         .value());
        QVERIFY(snow.at({5, 16, 5}).colour().b > 230 && snow.at({0, 14, 5}).solid() &&
                !snow.at({0, 15, 5}).solid());
        const Volume worn = volumeIn(rig.apply(block, "weathering", {{"wear", 0.7}}).value());
        const Document thin =
            Document::withVolume(filled(filled({}, {Int3(0), {9, 9, 1}}, red), {{0, 8, 0}, {1, 9, 9}}, red));
        QCOMPARE(volumeIn(rig.apply(thin, "weathering", {{"wear", 1.0}}).value()).solidCount(), 89U);
        QVERIFY(worn.solidCount() < bricks.solidCount() && countColours(worn) > 20);
        forEachCell(box, [&](Int3 cell) {
            QVERIFY(worn.at(cell).solid() || std::ranges::count_if(sixSteps, [&](Int3 step) {
                                                 return !box.contains(cell + step);
                                             }) >= 2);
        });
    }

    static void theTextFormatReadsWhatPeopleType() {
        ScriptRig rig;
        addShipped(rig);
        Progress progress;
        const auto read = [&](std::string_view text) {
            return parseDocument(rig.toolbox.formats, Source("a.TXT", bytesOf(text)), progress)
                .map([](const LoadedDocument& file) { return merged(file.document); });
        };
        const Volume expected = coloursOf(volumeOf({{{1, 2, -3}, red}, {{0, 0, 0}, blue}}));
        QVERIFY(read("1 2 -3 c81e1e\n0 0 0 1e1ec8\n") == expected);
        QVERIFY(read("\xEF\xBB\xBF# mine\r\n\r\n +1,\t2.0, -3 #C81E1E # top\r0;0;0;1E1EC8") == expected);
        QVERIFY(read("# Goxel 0.11\n1 2 2 c81e1e\n0 -1 0 1e1ec8\n") == expected);
        QVERIFY(failsWith(read("0 0 0 ffffff\r\n\r\n0 0.5 0 ffffff"), "a.TXT: line 3 is not"));
        QVERIFY(saveDocument(
            Document::withVolume(expected),
            {rig.folder / "a.txt", rig.toolbox.formats.find("text"), {{"up_axis", word("z")}}}, progress));
        QVERIFY(has(readText(rig.folder / "a.txt"), "\n1 2 2 c81e1e\n") &&
                read(readText(rig.folder / "a.txt")) == expected);
    }
};

TUFF_TEST_CASE(PluginsTest)
#include "plugins_test.moc"
