#include "engine/sprite/hints/hint_file.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class HintsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void namesChooseShapes() {
        using enum Hint;
        for (const auto& [name, hint] : {std::pair("tree_oak.png", Cylinder),
                                         {"BigTree02.PNG", Cylinder},
                                         {"trees", Cylinder},
                                         {"/walls/HDBushes.v2.gif", Cylinder},
                                         {"stone_wall.png", LongX},
                                         {"wall_stone.png", LongX},
                                         {"red car-3.ase", Mirror},
                                         {"TOWER9rock.png", Tall},
                                         {"barracks.png", LongX},
                                         {"carrot.png", Balloon},
                                         {"shelf_a.png", Balloon},
                                         {"", Balloon}}) {
            QVERIFY2(chooseHint({}, name).hint == hint, name);
        }
        QVERIFY(chooseHint({}, "wall_stone.png").reason == "by the built-in rule for \"wall\"");
    }

    static void theUsersRulesComeFirstAndInOrder() {
        const HintRules rules = loadHintRules(sourceFile("tests/sprite/files/hints-1.toml")).value();
        QVERIFY(rules == (HintRules{{"stone", Hint::Flat}, {"crate", Hint::Tall}, {"木", Hint::LongZ}}));
        QVERIFY(chooseHint(rules, "tower_crate_stone.png").hint == Hint::Flat);
        QVERIFY(chooseHint(rules, "木_2.png").reason == "by your rule for \"木\"");
    }

    static void caseIsIgnoredInOtherAlphabetsToo() {
        QVERIFY(chooseHint({HintRule::make("Épée", "flat").value()}, "GrandeÉpée.png").hint == Hint::Flat);
        QVERIFY(chooseHint({HintRule::make("ДОМ", "tall").value()}, "дом_2.png").hint == Hint::Tall);
        QVERIFY(failsWith(HintRule::make("BigBox", "flat"), "not one word"));
    }

    static void savingKeepsOrderAndComments() {
        const TemporaryFolder folder;
        const Path path = folder / "hints.toml";
        QVERIFY(loadHintRules(path).value().empty());
        writeText(path, "\xEF\xBB\xBF# Mine\r\nZebra = 'Long_X' # stripes\r\nant = \"flat\"\r\n");
        HintRules rules = loadHintRules(path).value();
        addRule(rules, {"zebra", Hint::Blob});
        addRule(rules, {"木", Hint::Tall});
        QVERIFY(saveHintRules(rules, path));
        QVERIFY(readText(path) == "# Mine\n# stripes\nzebra = \"blob\"\nant = \"flat\"\n\"木\" = \"tall\"\n");
    }

    static void aRuleCarriesAnyOption() {
        const std::string text =
            "gem = { hint = \"flat\", depth = 2, exact-front = true } # small\n"
            "npc = { as = \"character\", clips = \"idle=1, walk=1-4\", background = \"#ff00ff\" }\n";
        const HintRules rules = parseHintRules(text).value();
        QVERIFY(rules[0] ==
                (HintRule{"gem", Hint::Flat, {{"depth", std::int64_t{2}}, {"exact_front", true}}}));
        QVERIFY(HintRule::make("gem", "flat, depth = 2,--exact-front").value() == rules[0]);
        QVERIFY(HintRule::make("npc", rules[1].optionsText()).value() == rules[1]);
        const std::string written = formatHintRules(rules, text);
        QVERIFY(written.starts_with("# small\ngem = {") && parseHintRules(written).value() == rules);

        // A rule without a shape leaves that to the next.
        const HintChoice choice = chooseHint({HintRule::make("big", "depth=20").value()}, "big_wall.png");
        QVERIFY(choice.hint == Hint::LongX && choice.options == (Values{{"depth", std::int64_t{20}}}));
    }

    static void mistakesNameTheirLine() {
        QVERIFY(failsWith(parseHintRules("\na = { depht = 2 }"), "line 2: depht does not apply"));
        QVERIFY(failsWith(parseHintRules("a = { depth = -2 }"), "line 1: depth cannot be"));
        QVERIFY(failsWith(parseHintRules("a = \"flat\"\nb = tall"), "line 2: "));
        QVERIFY(failsWith(parseHintRules("\n\na = \"round\""), "line 3: \"round\" is not a shape"));
        QVERIFY(failsWith(parseHintRules("oak_tree = \"flat\""), "not one word"));
        QVERIFY(failsWith(parseHintRules("[rules]"), "line 1: a rule looks like"));
    }
};

TUFF_TEST_CASE(HintsTest)
#include "hints_test.moc"
