#include "engine/document/placement.hpp"
#include "engine/edit/text/pixel_font.hpp"
#include "tests/support/files.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/plain_parts.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

#include <set>

using namespace tuff;
using namespace tuff::test;

/// The tests of installed fonts use DejaVu Sans.
class LetteringTest : public QObject {
    Q_OBJECT

    static Result<Outcome> written(const char* text, Values arguments = {},
                                   const Document& document = Document::withVolume({})) {
        arguments["text"] = word(text);
        return outcomeOf(document, {"text", {}, std::move(arguments)});
    }
    static Volume lettersOf(const char* text, Values arguments = {}) {
        const Outcome outcome = written(text, std::move(arguments)).value();
        return volumeIn(outcome.document, outcome.layer);
    }
    static Volume inDejaVu(const char* text) { return lettersOf(text, {{"font", word("dejavu sans")}}); }

    /// What someone sees whose right and up are those, with a space after each row.
    static std::string seen(const Volume& volume, Int3 right = {1, 0, 0}, Int3 up = {0, 1, 0}) {
        const Box box = volume.bounds();
        const Int3 corner = glm::mix(box.min, box.max - 1, glm::lessThan(right - up, Int3(0)));
        std::string picture;
        for (Int3 row = corner; box.contains(row); row -= up) {
            for (Int3 cell = row; box.contains(cell); cell += right) {
                picture += volume.at(cell).solid() ? '#' : '.';
            }
            picture += ' ';
        }
        return picture;
    }
    static constexpr const char* capitalF = "##### #.... #.... ####. #.... #.... #.... ";

private Q_SLOTS:
    static void textStandsOnTheGroundClearOfTheModel() {
        const Outcome outcome = *written("F", {{"depth", whole(2)}}, Document::withVolume(lopsided(), "F"));
        const Layer& layer = *outcome.document.find(outcome.layer);
        QCOMPARE(layer.name, "F 2");
        QVERIFY(layer.pivot == Int3(5, 0, 2));
        const Volume letters = filled(merged(outcome.document), lopsided().bounds(), {});
        QCOMPARE(seen(letters), capitalF);
        QVERIFY(letters.bounds().min.y == 0 && letters.bounds().min.x > 3 && letters.bounds().size().z == 2);
    }

    static void itReadsFromTheSideThatItFaces() {
        const Int3 up(0, 1, 0);
        const std::vector<std::array<Int3, 3>> sides{
            {{{0, 0, 1}, {1, 0, 0}, up}},  {{{0, 0, -1}, {-1, 0, 0}, up}}, {{{1, 0, 0}, {0, 0, -1}, up}},
            {{{-1, 0, 0}, {0, 0, 1}, up}}, {{up, {1, 0, 0}, {0, 0, -1}}},  {{-up, {1, 0, 0}, {0, 0, 1}}}};
        for (const auto& [facing, right, top] : sides) {
            QCOMPARE(seen(merged(written("F", {{"facing", facing}})->document), right, top), capitalF);
        }
    }

    static void onAMirroredParentItIsNotMirrored() {
        Document document = Document::withVolume({}, "sign");
        document.changeLayer(firstLayer, [](Layer& layer) { layer.transform = {{{1, 0, 2}}, {10, 0, 0}}; });
        const Outcome outcome =
            *written("F", {{"parent", word("sign")}, {"at", vectorValue({3, 0.5, 0.5})}}, document);
        QVERIFY(outcome.document.find(firstLayer)->attached.at(0)->id == outcome.layer);
        QCOMPARE(seen(merged(outcome.document)), capitalF);
        QVERIFY(merged(outcome.document).bounds().min == Int3(8, 3, 0));
    }

    static void linesAreAlignedAndSpaced() {
        QCOMPARE(seen(lettersOf("--\n.", {{"align", word("right")}, {"line_spacing", whole(-7)}})),
                 "###.### ....... ....... ....... ....... ......# ");
        QCOMPARE(seen(lettersOf("..", {{"letter_spacing", whole(2)}, {"size", whole(14)}})),
                 "##....## ##....## ");
        QVERIFY(lettersOf("a\\nb") == lettersOf("a\nb"));
        QCOMPARE(lettersOf("\\\\n").bounds().size().y, 8);
    }

    static void thePixelFontHasDistinctLettersForAsciiAndLatin1() {
        std::set<std::set<std::pair<int, int>>> shapes;
        for (char32_t letter = U' '; letter <= U'ÿ'; letter = letter == U'~' ? U'¿' : letter + 1) {
            const std::optional<Glyph> glyph = pixelGlyphOf(letter, 1, false, false);
            QVERIFY(glyph);
            std::set<std::pair<int, int>> shape;
            for (const auto [x, y] : glyph.value_or(Glyph()).pixels) {
                shape.emplace(x, y);
            }
            QVERIFY2(shapes.insert(shape).second, std::to_string(letter).c_str());
        }
    }

    static void anInstalledFontHasTheSizeAndStyleAsked() {
        const Values plain{{"font", word("DejaVu Sans")}, {"size", whole(20)}};
        QCOMPARE(lettersOf("H", plain).bounds().size().y, 20);
        Values bold = plain;
        bold["bold"] = true;
        QVERIFY(lettersOf("H", bold).solidCount() > lettersOf("H", plain).solidCount());
        const Volume letter = inDejaVu("L");
        QVERIFY(letter.at({0, 11, 0}).solid() && !letter.at(letter.bounds().max - 1).solid());
    }

    static void scriptsAreShapedAndOrdered() {
        // Three of the Arabic letter lam join into one stroke.
        const Volume joined = inDejaVu("\u0644\u0644\u0644");
        QCOMPARE(plainParts(PlainGrid::of(joined, joined.bounds()), Connectivity::Corners).size(), 1);
        // Hebrew runs from the right, so of a short yod and a long final nun, the nun is at the left.
        for (const Volume& hebrew : {inDejaVu("\u05D9 \u05DF"), lettersOf("\u05D9 \u05DF")}) {
            const Box foot = cropped(hebrew, hebrew.bounds().slab(1, 0, 1)).bounds();
            QVERIFY(foot.max.x < hebrew.bounds().max.x / 2);
        }
    }

    static void thePixelFontBorrowsWhatItLacks() {
        const Outcome mixed = *written("F \u0416");
        QVERIFY(mixed.warnings.empty());
        const Volume letters = volumeIn(mixed.document, mixed.layer);
        QCOMPARE(seen(cropped(letters, letters.bounds().slab(0, 0, 6))), capitalF);
        QVERIFY(letters.bounds().size().x > 12);
        QCOMPARE(written("a\U0010FFF0")->warnings.size(), 1);
    }

    static void badRequestsAreNamed() {
        QVERIFY(failsWith(written("A", {{"font", word("DejaVu Sanz")}}), "are \"DejaVu Sans\""));
        QVERIFY(failsWith(written("A", {{"font", utf8Of(sourceFile("LICENSE"))}}), "it is no font"));
        QVERIFY(failsWith(written(" \n"), "nothing to draw"));
        QVERIFY(failsWith(written(std::string(5000, 'a').c_str()), "at most 4,096"));
        QVERIFY(failsWith(written("A", {{"facing", Int3(1)}}), "<facing>"));
    }

    static void theCommandLineListsFontsAndScriptsNeedLeaveToReadOne() {
        const Run listed = cli({"list", "fonts"});
        QVERIFY(listed.out.starts_with("pixel\n") && listed.out.find("\nDejaVu Sans\n") != std::string::npos);
        const TemporaryFolder folder;
        const std::string font = utf8Of(folder / "a.ttf");
        writeText(font, "no font");
        writeText(folder / "a.lua", "tuff.operations.text(document, { text = 'A', font = arg[1] })");
        const auto opens = [](const Run& done) {
            return done.err.find("it is no font") != std::string::npos;
        };
        QVERIFY(!opens(cli({"run", utf8Of(folder / "a.lua"), font})));
        QVERIFY(opens(cli({"run", utf8Of(folder / "a.lua"), font, "--read", font})));
    }
};

TUFF_TEST_CASE(LetteringTest)
#include "lettering_test.moc"
