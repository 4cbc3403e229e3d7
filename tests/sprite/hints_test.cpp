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

    static void mistakesNameTheirLine() {
        QVERIFY(failsWith(parseHintRules("a = \"flat\"\nb = tall"), "line 2: "));
        QVERIFY(failsWith(parseHintRules("\n\na = \"round\""), "line 3: \"round\" is not a shape"));
        QVERIFY(failsWith(parseHintRules("oak_tree = \"flat\""), "not one word"));
        QVERIFY(failsWith(parseHintRules("[rules]"), "line 1: a rule looks like"));
    }
};

TUFF_TEST_CASE(HintsTest)
#include "hints_test.moc"
