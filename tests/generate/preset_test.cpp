#include "engine/generate/preset_files.hpp"
#include "tests/support/caves.hpp"
#include "tests/support/files.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class PresetTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void versionOneOpensAndIsWrittenTheSame() {
        const Path file = sourceFile("tests/generate/files/preset-1.toml");
        const GeneratorPreset preset = loadPreset(file).value();
        QCOMPARE(preset.generator->name, "cave-mag");
        QVERIFY(preset.options == Values({{"seed", whole(-1)},
                                          {"size", whole(40)},
                                          {"air_ratio", 0.35},
                                          {"seal", word("floor,walls")},
                                          {"ramp", word("#102030 #405060")},
                                          {"liquid", word("lava")},
                                          {"playable", true}}));
        QCOMPARE(formatPreset(preset), readText(file));
    }

    static void textAsPeopleTypeItGivesTheSamePreset() {
        const Values clean = parsePreset("a", "generator = \"cave-blue\"\nsize = 64\nwater_level = 2.0\nseal "
                                              "= \"floor,roof\"\nramp = \"#ff0000 #00ff00\"\n")
                                 ->options;
        const Result<GeneratorPreset> typed = parsePreset(
            "a", "\xEF\xBB\xBF# Mine\r\nGenerator = 'Cave Blue'\r\nSIZE = 64.0\r\nwater-level = \"2 m\"\r\n"
                 "seal = [\"Floor\", \"roof\"]\r\nramp = [\"#FF0000\", \"00ff00\"]");
        QVERIFY(clean.size() == 4 && typed && typed->options == clean);
    }

    static void mistakesNameTheirLine() {
        const auto refused = [](const std::string& line, const char* words) {
            return failsWith(parsePreset("a", "generator = \"tunnels\"\n" + line), words);
        };
        QVERIFY(refused("windng = 1", "line 2: there is no option windng; the nearest is winding"));
        QVERIFY(refused("winding = nan", "line 2: winding cannot be \"nan\"; it takes 0 to 1"));
        QVERIFY(refused("size = 8\nSize = 9", "line 3: size is given twice"));
        QVERIFY(refused("schema = 2", "line 2: this Tuff reads schema 1"));
        QVERIFY(refused("mode = \"carve\"", "line 2: mode belongs"));
        QVERIFY(refused("seal = floor", "line 2: "));
        QVERIFY(failsWith(parsePreset("a", ""), "no line that names the generator"));
    }

    static void aBrokenFileDoesNotHideTheOthers() {
        const TemporaryFolder folder;
        const Path file = presetFile(folder / "presets", " Höhle  %s ").value();
        QVERIFY(savePreset(*findPreset(builtinPresets(), "Lava Tubes"), file).has_value());
        writeText(folder / "presets/bad.toml", "size =");
        const PresetList list = loadPresets(folder / "presets");
        QVERIFY(list.errors.size() == 1 &&
                list.errors[0].message().find("bad.toml: line 1") != std::string::npos);
        QCOMPARE(list.presets.back().name, "Höhle %s");
        QVERIFY(list.presets.back().options == findPreset(builtinPresets(), "lava-tubes")->options);
        QVERIFY(!presetFile(folder / "presets", "../a") && !presetFile(folder / "presets", "ICE"));
    }
};

TUFF_TEST_CASE(PresetTest)
#include "preset_test.moc"
