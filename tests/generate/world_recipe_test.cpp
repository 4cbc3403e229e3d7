#include "engine/generate/world/world_voxels.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/worlds.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

constexpr std::string_view plain =
    "schema = 1\nseed = 3\nwidth = 64\ndepth = 48\n"
    "[[stratum]]\nname = \"top\"\ngenerator = \"surface\"\nheight = 16\nsoil = 0.5\n"
    "transition = \"gradient\"\n"
    "[[stratum]]\ngenerator = \"cave-blue\"\nheight = 16\nseed_count = 20\n";

std::string with(std::string_view from, std::string_view to, std::string text = std::string(plain)) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::uint64_t hashOf(std::string_view text) {
    return worldOf(parseRecipe(text).value())->layout().hash;
}

Status check(std::string_view text) {
    Progress progress;
    TUFF_TRY(recipe, parseRecipe(text));
    TUFF_CHECK(World::build(recipe, builtinGenerators(), progress));
    return {};
}

} // namespace

class WorldRecipeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aRecipeAsPeopleTypeItGivesTheSameWorld() {
        const std::uint64_t wanted = hashOf(plain);
        std::string shouted(plain);
        std::ranges::transform(shouted, shouted.begin(),
                               [](char letter) { return static_cast<char>(std::toupper(letter)); });
        for (const std::string& text :
             {with("\n", "\r\n"), "\xEF\xBB\xBF" + std::string(plain), shouted, with("= 64", "= 64.0"),
              with("= 20", "= 20.0"), with("= 64", "= \"64 m\""), with("= 64", "= '64M'"),
              with("= 64", "= \"8 chunks\""), with("= 64", "= \"256 Voxels\""),
              with("= 64", "= \"0.064 km\""), with("= 0.5", "= \"50 cm\""), with("= 0.5", "= \"2 voxels\""),
              with("[[stratum]]\ng", "[[Strata]]\ng"), with("cave-blue", "Cave Blue"),
              with("seed_count", "seed-count"), with("seed_count", "options.seed_count"),
              with("schema = 1\n", ""), with("soil", "crags = 0.5\npassages = 1\nsoil")}) {
            QVERIFY2(parseRecipe(text) && hashOf(text) == wanted, text.c_str());
        }
        for (const std::string& text :
             {with("= 3", "= 4"), with("= 0.5", "= 0.75"), with("top", "roof"), with("= 20", "= 21"),
              with("gradient", "interleaved"), with("soil", "passage = 'spiral'\nsoil")}) {
            QVERIFY2(hashOf(text) != wanted, text.c_str());
        }
    }

    static void aWrongOneGivesTheLineTheKeyAndWhatIsAllowed() {
        const std::vector<std::pair<std::string, const char*>> cases{
            {with("width", "widht"), "line 3: there is no option widht; the nearest is width"},
            {with("seed_count", "sead_count"),
             "line 14: there is no option sead_count; the nearest is seed_count"},
            {with("= 64", "= -64"), "line 3: width cannot be \"-64\"; it takes 1 to 1000000 m"},
            {with("= 64", "= \"64 feet\""), "line 3: width cannot be \"64 feet\""},
            {with("= 64", "= nan"), "line 3: width cannot be"},
            {with("= 64", "= 64 m"), "line 3: "},
            {with("gradient", "soft"),
             "line 10: transition cannot be \"soft\"; it takes hard, gradient, interleaved"},
            {with("cave-blue", "cavern"),
             "line 12: generator cannot be \"cavern\"; it takes cave-blue, cave-mag, tunnels"},
            {with("generator = \"cave-blue\"\n", ""), "line 11: this stratum names no generator"},
            {with("generator = \"cave", "generater = \"cave"),
             "line 12: there is no option generater; the nearest is generator"},
            {with("soil", "bedrock = 16\nsoil"),
             "line 8: height cannot be 16 m; it takes more than the ceiling"},
            {with("soil", "voxel_size = 1\nsoil"),
             "line 9: voxel_size cannot be 1 m where there are passages"},
            {with("soil", "voxel_size = '2 voxels'\nsoil"), "line 9: voxel_size cannot be given in voxels"},
            {with("= 64", "= '64 voxels'", with("soil", "voxel_size = 0.5\nsoil")),
             "line 3: width cannot be given in voxels"},
            {with("seed_count", "name = 'Top'\nseed_count"), "line 14: another stratum is called \"top\""},
            {with("seed_count", "depth = 9\nseed_count"), "line 14: depth belongs to the whole world"},
            {with("depth", "height"), "line 4: height belongs to a stratum"},
            {with("soil", "SOIL = 1\nsoil"), "line 10: soil is given twice"},
            {with("schema = 1", "schema = 2"), "line 1: this Tuff reads schema 1, not 2"},
            {with("= 48", "= 6"), "line 5: there is no room for a passage down, in a world of 64 by 6 m"},
            {with("soil", "stalactites"),
             "line 9: stalactites is an option of cave-blue, and not of surface"},
            {"width = 9", "there are no strata"}};
        for (const auto& [text, words] : cases) {
            const Status status = check(text);
            QVERIFY2(failsWith(status, words), status ? words : status.error().cause.c_str());
        }
    }

    static void strataLieInBandsFromTheTopDown() {
        const WorldLayout layout = layOut(parseRecipe(smallWorld).value(), builtinGenerators()).value();
        const auto metres = [](double low, double high) {
            return Band{std::llround(low * 1e6), std::llround(high * 1e6)};
        };
        const StratumLayout& deep = layout.strata[3];
        QVERIFY(deep.bedrock == metres(0, 2) && deep.content == metres(2, 13) &&
                deep.ceiling == metres(13, 14));
        QVERIFY(deep.pool == metres(2, 3.5) && layout.strata[2].transition == metres(11, 17));
        QVERIFY(layout.strata[0].gap == metres(42, 44) &&
                layout.size == Long3(40'000'000, 58'000'000, 36'000'000));
        QVERIFY((layout.strata[1].cells == Box{{0, 104, 0}, {160, 168, 144}} &&
                 layout.strata[0].cells == Box{{0, 84, 0}, {80, 116, 72}}));
    }

    static void aRecipeIsWrittenAsItWasRead() {
        for (const ShippedWorld& world : shippedWorlds()) {
            const WorldRecipe recipe = parseRecipe(world.text).value();
            QVERIFY2(parseRecipe(formatRecipe(recipe)) == recipe, world.name);
        }
        WorldRecipe recipe = parseRecipe(plain).value();
        recipe.strata[0].settings["name"] = std::string("a \"b\" \\ #é");
        recipe.settings["seed"] = std::int64_t{-2};
        QVERIFY(parseRecipe(formatRecipe(recipe)) == recipe && recipe.strata[0].id() == "top");
    }

    static void filesOfTheFirstVersionGiveTheWorldThatTheyGave() {
        const Document stored = load(sourceFile("tests/generate/files/world-1.tuff")).value();
        const WorldRecipe recipe =
            parseRecipe(readText(sourceFile("tests/generate/files/world-1.toml"))).value();
        QVERIFY(parseRecipe(StoredWorld::of(*stored.layers.front()).value_or(StoredWorld()).recipe) ==
                recipe);
        const Document fresh = documentOf(recipe);
        for (const char* id : {"isles", "land", "surface"}) {
            const StoredStratum old = StoredStratum::of(stratumOf(stored, id)).value_or(StoredStratum());
            QVERIFY2(old.base == voxelsIn(fresh, id) &&
                         old.hash == StoredStratum::of(stratumOf(fresh, id)).value_or(old).hash,
                     id);
        }
        const Document again = generatedWorld({.recipe = recipe, .stratum = "land"}, stored).value().document;
        QVERIFY(again.layers == stored.layers &&
                voxelsIn(again, "land").at({2, 10, 2}).colour() == (Rgb{255, 0, 255}));
    }

    static void theManualsRecipeIsSound() {
        const std::string page = readText(sourceFile("docs/worlds.md"));
        const std::size_t start = page.find("```toml\n") + 8;
        QVERIFY(check(page.substr(start, page.find("```", start) - start)));
        for (const std::vector<Parameter>& parameters :
             {worldSettings().parameters(), stratumSettings().parameters()}) {
            for (const Parameter& parameter : parameters) {
                QVERIFY2(page.find("`" + parameter.name + "`") != std::string::npos, parameter.name.c_str());
            }
        }
    }

    static void oneTooLargeIsRefusedWithItsSize() {
        const std::string huge = with("= 64", "= '100 km'", with("= 48", "= '100 km'"));
        QVERIFY(failsWith(generatedWorld({parseRecipe(huge).value()}),
                          "its voxels would take at least 1255.0 GB"));
        QVERIFY(generatedWorld(
            {parseRecipe(huge).value(), Region::of({50'000, 50'000, 50'008, 50'008}).value()}));

        // The rock of this cave takes about 1.5 bytes a voxel.
        const auto world =
            worldOf(parseRecipe("width = 2000\ndepth = 2000\n[[stratum]]\ngenerator = 'cave-blue'").value());
        Progress progress;
        QVERIFY(checkRoomFor(world->layout(), {}, 2'000'000'000) &&
                checkRoomFor(*world, {}, 50'000'000'000, progress));
        QVERIFY(failsWith(checkRoomFor(*world, {}, 2'000'000'000, progress), "its voxels would take about"));
    }
};

TUFF_TEST_CASE(WorldRecipeTest)
#include "world_recipe_test.moc"
