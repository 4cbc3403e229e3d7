#include "engine/blocks/catalogue.hpp"
#include "engine/core/oklab.hpp"
#include "engine/document/block_voxels.hpp"
#include "engine/volume/fill.hpp"
#include "engine/volume/measure.hpp"
#include "tests/support/builds.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>
#include <glm/geometric.hpp>

using namespace tuff;
using namespace tuff::test;

class BlockEditingTest : public QObject {
    Q_OBJECT

    static Document hut() { return load(smallFile("minecraft/valid-2.schem")).value(); }
    static Document withBox(const Document& document, Int3 start, Int3 end, const char* block,
                            Values more = {}) {
        more.insert({{"start", start}, {"end", end}, {"block", word(block)}});
        return apply(document, "box", more).value();
    }
    static Document withInput(const Document& document, const char* name, const OperationInput& input,
                              Values arguments = {}) {
        return outcomeOf(document, {name, {firstLayer}, std::move(arguments), Shared(input)})
            .value()
            .document;
    }
    static bool chestHasApples(const Document& document) {
        return std::ranges::any_of(distinctVoxels(merged(document)), [&](Voxel voxel) {
            const MinecraftBlock* block = document.palette->blocks.find(voxel);
            return block && block->data && textOf(*block->data).find("apple") != std::string::npos;
        });
    }
    static Document ofColour(const Box& box, Rgb colour) {
        return Document::withVolume(filled({}, box, Voxel(1, colour)));
    }

private Q_SLOTS:
    static void aQuarterTurnTurnsTheBlocks() {
        const BlockMap wanted{{{0, 0, 2}, "stone"},
                              {{0, 0, 0}, "oak_stairs[facing=north,half=top]"},
                              {{0, 1, 2}, "chest[facing=east]"},
                              {{3, 0, 2}, "glass"}};
        // The first turns the layer's grid, and the second its voxels.
        for (const Document& before :
             {hut(), withInput(Document::withVolume({}), "paste", *inputOf(hut()))}) {
            const Document turned = apply(before, "rotate", {{"degrees", 90.0}}).value();
            QVERIFY(blocksOf(turned) == wanted && chestHasApples(turned));
            QVERIFY(blocksOf(apply(turned, "rotate", {{"degrees", -90.0}}).value()) == smallHut);
        }
    }

    static void pastingMergesTables() {
        const Document other = load(smallFile("minecraft/valid.schematic")).value();
        const Document both = withInput(other, "paste", *inputOf(hut()), {{"by", Int3(0, 5, 0)}});
        const BlockMap blocks = blocksOf(both);
        QCOMPARE(blocks.at({2, 0, 0}), "53[data=4]");
        QCOMPARE(blocks.at({2, 5, 0}), smallHut.at({2, 0, 0}));
        const Document imported =
            withInput(Document::withVolume({}), "import-model", {.model = {{"Hut", hut()}}});
        QVERIFY(blocksOf(imported) == smallHut && chestHasApples(imported));
    }

    static void whatCannotComeAlongIsReported() {
        const auto says = [](const Warnings& warnings, const char* words) {
            return joinText(warnings, ";").find(words) != std::string::npos;
        };
        const Document two = withInput(hut(), "import-model", {.model = {{"Hut", hut()}}});
        QVERIFY(says(outcomeOf(two, {"merge-layers"}).value().warnings, "2 of Minecraft's entities"));
        QVERIFY(says(outcomeOf(two, {"merge-layers", {two.layers.front()->id}}).value().warnings,
                     "1 of Minecraft's entities"));
        QVERIFY(says(outcomeOf(two, {"boolean", {firstLayer}, {{"with", word("Hut")}}}).value().warnings,
                     "1 of Minecraft's entities"));
        const Document later = load(smallFile("minecraft/valid-3.schem")).value();
        const Warnings pasted =
            outcomeOf(hut(), {"paste", {firstLayer}, {}, inputOf(later)}).value().warnings;
        QVERIFY(says(pasted, "1 of Minecraft's entities"));
        const TemporaryFolder folder;
        const Document painted =
            apply(hut(), "box", {{"start", Int3(0, 1, 0)}, {"end", Int3(0, 1, 0)}, {"mode", word("paint")}})
                .value();
        QVERIFY(says(save(painted, folder / "a.schem").value(), "contents of 1 block"));
        QVERIFY(says(outcomeOf(later, {"paste", {firstLayer}, {}, inputOf(hut())}).value().warnings,
                     "two versions"));
    }

    static void aPlainVoxelDoesNotBecomeABlockByChance() {
        Document twin = Document::withVolume(filled({}, {Int3(9), Int3(10)}, merged(hut()).at({2, 0, 0})));
        Palette palette = *hut().palette;
        palette.blocks = {};
        twin.palette = Shared(palette);
        QCOMPARE(blocksOf(withInput(hut(), "paste", *inputOf(twin))).at({9, 9, 9}), "?");
        QCOMPARE(blocksOf(withInput(twin, "paste", *inputOf(hut()))).at({9, 9, 9}), "?");
    }

    static void aDocumentAndANewPaletteKeepThem() {
        const TemporaryFolder folder;
        QVERIFY(save(hut(), folder / "hut.tuff"));
        const Document back = load(folder / "hut.tuff").value();
        QVERIFY(back.sameContent(hut()));
        const Document repainted =
            withInput(back, "load-palette", {.entries = {{"", {1, 2, 3}}, {"", {200, 0, 0}}}});
        QVERIFY(repainted.palette->entries != back.palette->entries && blocksOf(repainted) == smallHut);
        const Document old = load(sourceFile("tests/minecraft/hut.tuff")).value();
        QVERIFY(blocksOf(old) == smallHut && chestHasApples(old));
    }

    static void aBlockIsDrawnWithAndFacesTheOtherWayInAMirror() {
        const Document drawn = withBox(Document::withVolume({}), {2, 0, 0}, {2, 0, 0}, "furnace[facing=east]",
                                       {{"mirror_x", true}});
        QVERIFY((blocksOf(drawn) ==
                 BlockMap{{{0, 0, 0}, "furnace[facing=west]"}, {{5, 0, 0}, "furnace[facing=east]"}}));
        const Document painted =
            apply(drawn, "box", {{"start", Int3(2, 0, 0)}, {"end", Int3(2, 0, 0)}, {"mode", word("paint")}})
                .value();
        QCOMPARE(blocksOf(painted).at({5, 0, 0}), "?");
    }

    static void newFencesStairsAndDoorsJoinWhenExported() {
        Document drawn = withBox(Document::withVolume({}), {0, 0, 0}, {1, 0, 0}, "oak_fence");
        drawn = withBox(withBox(drawn, {0, 0, 4}, {0, 0, 4}, "oak_stairs"), {0, 0, 3}, {0, 0, 3},
                        "oak_stairs[facing=west]");
        drawn = withBox(drawn, {5, 0, 0}, {5, 1, 0}, "oak_door");
        const TemporaryFolder folder;
        QCOMPARE(save(drawn, folder / "a.schem").value(), Warnings());
        const BlockMap blocks = blocksOf(load(folder / "a.schem").value());
        QCOMPARE(blocks.at({0, 0, 0}), "oak_fence[east=true,north=false,south=false,west=false]");
        QCOMPARE(blocks.at({0, 0, 4}), "oak_stairs[facing=north,half=bottom,shape=outer_left]");
        QCOMPARE(blocks.at({5, 1, 0}), "oak_door[facing=north,half=upper,hinge=left]");
        QVERIFY(save(withBox(load(folder / "a.schem").value(), {2, 0, 0}, {2, 0, 0}, "oak_fence"),
                     folder / "a.schem"));
        QCOMPARE(blocksOf(load(folder / "a.schem").value()).at({1, 0, 0}),
                 "oak_fence[east=true,north=false,south=false,west=true]");
    }

    static void eachColourGetsTheNearestBlockOfTheSet() {
        for (int i = 0; i < 40; ++i) {
            const Rgb colour = colourFromHsv(i / 40.0, i % 4 / 3.0, 0.2 + i % 5 / 5.0);
            std::pair<double, std::string> nearest(9, "");
            for (const auto& [name, kind] : blockCatalogue()) {
                nearest =
                    name.ends_with("_wool")
                        ? std::min(nearest, {glm::distance(toOklab(kind.colour), toOklab(colour)), name})
                        : nearest;
            }
            const Document built =
                apply(ofColour({Int3(0), Int3(1)}, colour), "to-blocks", {{"blocks", word("wool")}}).value();
            QCOMPARE(blocksOf(built).begin()->second, nearest.second);
        }
    }

    static void sandNeverLiesOverAir() {
        const Document tower = ofColour({Int3(0), Int3(1, 3, 1)}, blockCatalogue().at("sand").colour);
        const BlockMap blocks = blocksOf(apply(tower, "to-blocks").value());
        QVERIFY(!kindOf(BlockState::parse(blocks.at({0, 0, 0})).value()).falls);
        QCOMPARE(blocks.at({0, 1, 0}), "sand");
        QVERIFY(failsWith(apply(tower, "to-blocks", {{"own_blocks", word("sand, gravel")}}), "falls"));
        QVERIFY(failsWith(apply(tower, "to-blocks", {{"own_blocks", word("stone, torch")}}), "cannot stand"));
    }

    static void ditheringMixesTwoBlocksInProportion() {
        const Rgb between = fromOklab(glm::mix(toOklab(blockCatalogue().at("stone").colour),
                                               toOklab(blockCatalogue().at("calcite").colour), 0.3));
        const Document built = apply(ofColour({Int3(0), Int3(20, 20, 1)}, between), "to-blocks",
                                     {{"own_blocks", word("stone,calcite")}, {"dither", true}})
                                   .value();
        Progress progress;
        const std::vector<BuildItem> items = itemsOfDocument(built, progress).value();
        QVERIFY(items.size() == 2 && items[1].name == "calcite" && items[1].count > 110 &&
                items[1].count < 130);
    }

    static void waterIsPlacedOnlyWhereItIsHeldIn() {
        Document pool = withBox(Document::withVolume({}), {0, 0, 0}, {2, 1, 2}, "stone");
        Warnings unused;
        const Voxel water(BlockVoxels(pool, unused).materialOf(BlockMaterial::Water), {40, 80, 200});
        pool.setVolume(firstLayer, filled(filled(volumeIn(pool), Box::spanning({1, 1, 1}, {1, 1, 1}), water),
                                          Box::spanning({0, 2, 0}, {0, 2, 0}), water));
        const BlockMap blocks = blocksOf(apply(pool, "to-blocks").value());
        QCOMPARE(blocks.at({1, 1, 1}), "water");
        QVERIFY(blocks.at({0, 2, 0}).ends_with("_glass"));
        QCOMPARE(blocks.at({0, 0, 0}), "stone");
    }
};

TUFF_TEST_CASE(BlockEditingTest)
#include "block_editing_test.moc"
