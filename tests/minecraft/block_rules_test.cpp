#include "engine/blocks/block_shapes.hpp"
#include "engine/blocks/build_items.hpp"
#include "engine/blocks/turning.hpp"
#include "engine/core/oklab.hpp"
#include "tests/support/builds.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>
#include <glm/geometric.hpp>

#include <set>

using namespace tuff;
using namespace tuff::test;

class BlockRulesTest : public QObject {
    Q_OBJECT

    static constexpr AxisMap clockwise{{2, 1, 0}, {-1, 1, 1}};
    static constexpr AxisMap flipX{.sign = {-1, 1, 1}};
    static constexpr AxisMap flipY{.sign = {1, -1, 1}};
    static constexpr AxisMap tilt{{0, 2, 1}, {1, 1, -1}};

    static BlockState state(std::string_view text) { return BlockState::parse(text).value(); }
    static std::string turned(std::string_view text, const AxisMap& axes) {
        return turnedState(state(text), axes).text();
    }

    static std::set<std::array<int, 3>> cellsOf(const BlockState& block, const AxisMap& axes = {}) {
        std::set<std::array<int, 3>> cells;
        for (const ShapePart& part : shapeOfBlock(block, 8)) {
            forEachCell(part.cells, [&](Int3 cell) {
                const Int3 own = GridTransform{axes}.cell(cell - 4);
                cells.insert({own.x, own.y, own.z});
            });
        }
        return cells;
    }

private Q_SLOTS:
    static void statesAreReadAsPeopleTypeThem() {
        QCOMPARE(state(" minecraft:oak_stairs[ half = top , facing=east ] ").text(),
                 "oak_stairs[facing=east,half=top]");
        QCOMPARE(state("create:shaft[axis=y]").gameText(), "create:shaft[axis=y]");
        QCOMPARE(chosenBlock("Oak Log")->text(), "oak_log[axis=y]");
        QVERIFY(failsWith(chosenBlock("oak_plank"), "oak_planks"));
        QVERIFY(failsWith(chosenBlock("minecraft:air"), "erase"));
        QVERIFY(failsWith(chosenBlock("oak_stairs[facng=east]"), "facng") &&
                failsWith(chosenBlock("oak_stairs[facing=up]"), "north"));
        for (const char* text : {"", "stone[", "stone[a]", "stone\nop me", "stone{a:1}", "5000"}) {
            QVERIFY2(!BlockState::parse(text), text);
        }
    }

    static void turnsAndFlipsMapTheProperties() {
        QCOMPARE(turned("oak_stairs[facing=north,half=top,shape=inner_left]", clockwise),
                 "oak_stairs[facing=east,half=top,shape=inner_left]");
        QCOMPARE(turned("oak_door[facing=east,half=upper,hinge=left]", flipX),
                 "oak_door[facing=west,half=upper,hinge=right]");
        QCOMPARE(turned("oak_door[facing=east,half=upper]", tilt), "oak_door[facing=east,half=upper]");
        QCOMPARE(turned("oak_slab[type=top]", flipY), "oak_slab[type=bottom]");
        QCOMPARE(turned("oak_log[axis=y]", tilt), "oak_log[axis=z]");
        QCOMPARE(turned("piston[facing=south]", tilt), "piston[facing=up]");
        QCOMPARE(turned("oak_sign[rotation=1]", clockwise), "oak_sign[rotation=5]");
        QCOMPARE(turned("oak_sign[rotation=1]", flipX), "oak_sign[rotation=15]");
        QCOMPARE(turned("rail[shape=north_west]", clockwise), "rail[shape=north_east]");
        QCOMPARE(turned("rail[shape=east_west]", clockwise), "rail[shape=north_south]");
        QCOMPARE(turned("chest[facing=north,type=left]", flipX), "chest[facing=north,type=right]");
        QCOMPARE(turned("oak_fence[east=false,north=true,south=false,west=false]", clockwise),
                 "oak_fence[east=true,north=false,south=false,west=false]");
        QCOMPARE(turned("53[data=7]", clockwise), "53[data=4]");
        QCOMPARE(turned("bedrock/oak_stairs[upside_down_bit=0b,weirdo_direction=3]", clockwise),
                 "bedrock/oak_stairs[upside_down_bit=0b,weirdo_direction=0]");
    }

    static void aTurnedStateHasTheTurnedShape() {
        for (const char* text : {"oak_stairs[facing=north,half=bottom,shape=outer_left]",
                                 "oak_stairs[facing=east,half=top,shape=inner_right]",
                                 "oak_door[facing=south,hinge=left,open=true]",
                                 "oak_trapdoor[facing=west,half=top,open=false]", "oak_slab[type=top]"}) {
            std::vector<BlockState> states = turnsOf(state(text));
            states.push_back(state(text));
            for (const BlockState& block : states) {
                for (const AxisMap& axes : {clockwise, flipX, flipY, flipX.after(clockwise)}) {
                    QVERIFY2(cellsOf(turnedState(block, axes)) == cellsOf(block, axes), block.text().c_str());
                    QVERIFY(std::ranges::count(states, turnedState(block, axes)) == 1);
                    QVERIFY(turnedState(turnedState(block, axes), axes.inverse()) == block);
                }
            }
        }
    }

    static void stairsRiseTheWayTheyFace() {
        const auto cells = cellsOf(state("oak_stairs[facing=east,half=bottom,shape=straight]"));
        QCOMPARE(cells.size(), 384U);
        QVERIFY(cells.contains({3, 3, 0}) && !cells.contains({-4, 3, 0}));
    }

    static void everyNumberedBlockIsKnownAndComesBack() {
        for (int number = 16; number < 256 * 16; ++number) {
            const BlockState java = asJava(BlockState::numbered(number / 16, number % 16));
            if (number / 16 != 217 && number / 16 != 253 && number / 16 != 254) {
                QVERIFY2(kindOf(java).known, java.text().c_str());
                QCOMPARE(asJava(asNumbered(java).value_or(BlockState())).text(), java.text());
            }
        }
        QCOMPARE(asJava(state("35[data=14]")).text(), "red_wool");
        QCOMPARE(asNumbered(state("lilac[half=upper]")).value_or(BlockState()).text(), "175[data=8]");
    }

    static void bedrockHasOtherNames() {
        QCOMPARE(asBedrock(state("observer[facing=up]")).value("minecraft:facing_direction"), "up");
        QCOMPARE(asJava(state("bedrock/stained_glass[color=silver]")).text(), "light_gray_stained_glass");
        QCOMPARE(asJava(state("bedrock/stone_stairs[upside_down_bit=1b,weirdo_direction=2]")).text(),
                 "cobblestone_stairs[facing=south,half=top]");
        for (const char* text :
             {"bricks", "repeater[delay=3,facing=east]", "lever[facing=west]",
              "oak_door[facing=west,half=upper,hinge=right,open=true]", "oak_slab[type=double]",
              "wall_torch[facing=east]", "torch", "chest[facing=west]"}) {
            QCOMPARE(asJava(asBedrock(state(text))).text(), text);
        }
    }

    static void anUnknownBlockIsGuessedFromItsName() {
        const BlockKind glass = kindOf(state("somemod:red_framed_glass"));
        QVERIFY(!glass.known && glass.material == BlockMaterial::Glass &&
                glass.colour.r > 2 * glass.colour.g);
        const BlockKind stairs = kindOf(state("somemod:layered_deepslate_stairs"));
        QVERIFY(stairs.shape == BlockShape::Stairs && stairs.colour == kindOf(state("deepslate")).colour);
    }

    static void itemsAreCountedAsAPlayerNeedsThem() {
        const BlockTable table({{1 << 24, {"oak_door[half=lower]"}},
                                {2 << 24, {"oak_door[half=upper]"}},
                                {3 << 24, {"oak_slab[type=double]"}}},
                               0);
        const std::vector<BuildItem> items =
            itemsOfBuild({{1 << 24, 3}, {2 << 24, 3}, {3 << 24, 70}, {4 << 24, 9}}, table);
        QCOMPARE(items.size(), 2U);
        QCOMPARE(items[0].name + " " + items[0].stacks(), "oak_slab 2 stacks + 12");
        QCOMPARE(items[1].name + " " + items[1].stacks(), "oak_door 3");
    }

    static void coloursAreCloseToTheTextures() {
        if (sharedFolder().empty()) {
            QSKIP("TUFF_SHARED is not set");
        }
        const std::string text = readText(sharedFolder() / "samples/minecraft/block_colours.txt");
        double sum = 0;
        int count = 0;
        for (const std::string_view line : splitText(text, "\n")) {
            const std::vector<std::string_view> words = splitText(line, " ");
            if (const BlockKind kind = kindOf(state(words[0])); kind.shape == BlockShape::Cube) {
                sum += glm::distance(toOklab(kind.colour), toOklab(parseHexColour(words[1]).value_or(Rgb())));
                ++count;
            }
        }
        qInfo("%d full blocks differ by %.4f", count, sum / count);
        QVERIFY(count > 400 && sum / count < 0.05);
    }
};

TUFF_TEST_CASE(BlockRulesTest)
#include "block_rules_test.moc"
