#include "engine/generate/recipe.hpp"
#include "engine/volume/combine.hpp"
#include "tests/support/caves.hpp"
#include "tests/support/files.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

constexpr Box smallCaveBox{Int3(0), {70, 45, 52}};

Values smallCave(Values options = {}) {
    options.insert(
        {{"size", whole(70)}, {"height", whole(45)}, {"depth", whole(52)}, {"seed_count", whole(24)}});
    return options;
}

PlainGrid cave(Values options = {}) {
    const Volume volume = caveOf("cave-blue", smallCave(std::move(options)));
    TUFF_ASSERT(smallCaveBox.contains(volume.bounds()));
    return PlainGrid::of(volume, smallCaveBox);
}

int countIn(const Box& cells, const std::function<bool(Int3)>& wanted) {
    int count = 0;
    forEachCell(cells, [&](Int3 cell) { count += wanted(cell) ? 1 : 0; });
    return count;
}

Document edited(Document document, Int3 cell, Voxel voxel) {
    document.changeLayer(document.layers.front()->id, [&](Layer& layer) {
        Volume& volume = std::get<VolumeContent>(layer.content).volume;
        volume = filled(volume, Box::spanning(cell, cell), voxel);
    });
    return document;
}

} // namespace

class CaveOptionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aBoxElsewhereHoldsTheSameCave() {
        constexpr Int3 origin(-1'000'003, 17, 5);
        const PlainGrid here = cave();
        const Volume there = caveOf("cave-blue", smallCave({{"origin", origin}}));
        QVERIFY(here.count() > 10'000 && here.count() == there.solidCount());
        QCOMPARE(countIn(smallCaveBox, [&](Int3 cell) { return here.at(cell) != there.at(cell + origin); }),
                 0);
    }

    static void sealsCloseTheirSidesOnly() {
        const auto holes = [](const PlainGrid& grid, int axis, int place) {
            return countIn(smallCaveBox.slab(axis, place, place + 1),
                           [&](Int3 cell) { return !grid.at(cell).solid(); });
        };
        const PlainGrid floored = cave({{"seal", word("floor")}, {"seal_thickness", 0.0}});
        QVERIFY(holes(cave(), 1, 0) > 0 && holes(floored, 1, 0) == 0);
        QVERIFY(holes(floored, 1, 44) == holes(cave(), 1, 44) && holes(floored, 0, 0) > 0);
        const PlainGrid closed = cave({{"seal", word("roof,walls")}, {"seal_thickness", 1.0}});
        QCOMPARE(holes(closed, 1, 41) + holes(closed, 0, 3) + holes(closed, 0, 66) + holes(closed, 2, 3) +
                     holes(closed, 2, 48),
                 0);
        QVERIFY(holes(closed, 1, 0) > 0);
    }

    static void stalactitesOnlyAddRockAndMostOfItHangs() {
        const Values base{{"seal", word("floor,roof")}, {"air_ratio", 1.0}};
        Values dripping = base;
        dripping["stalactites"] = 1.0;
        const PlainGrid bare = cave(base);
        const PlainGrid grown = cave(dripping);
        const auto added = [&](Int3 cell) { return grown.at(cell).solid() && !bare.at(cell).solid(); };
        QCOMPARE(countIn(smallCaveBox,
                         [&](Int3 cell) { return bare.at(cell).solid() && grown.at(cell) != bare.at(cell); }),
                 0);
        QVERIFY(countIn(smallCaveBox.slab(1, 22, 45), added) >
                2 * countIn(smallCaveBox.slab(1, 0, 22), added));
        QVERIFY(countIn(smallCaveBox.slab(1, 0, 22), added) > 20);
        QCOMPARE(countIn(smallCaveBox,
                         [&](Int3 cell) {
                             return added(cell) && !grown.at(cell + unitStep(1)).solid() &&
                                    !grown.at(cell - unitStep(1)).solid();
                         }),
                 0);
    }

    static void aRampRunsFromTopToBottom() {
        const PlainGrid painted = cave({{"ramp", word("#ff0000 #0000ff")}, {"mottle", 0.0}});
        const PlainGrid bare = cave();
        QCOMPARE(countIn(smallCaveBox,
                         [&](Int3 cell) {
                             const Rgb colour = painted.at(cell).colour();
                             const int redness = 255 * cell.y / 44;
                             return painted.at(cell).solid() != bare.at(cell).solid() ||
                                    (bare.at(cell).solid() &&
                                     (colour.g != 0 || std::abs(colour.r - redness) > 60));
                         }),
                 0);
    }

    static void waterFillsTheAirBelowItsLevel() {
        const Generated made = generated("cave-blue", smallCave({{"water_level", 2.5}})).value();
        const Volume wet = merged(made.document);
        const PlainGrid dry = cave();
        const auto isWater = [&](Int3 cell) {
            const auto& entry = made.document.palette->entries[wet.at(cell).material()];
            return wet.at(cell).solid() && entry.name == "Water" && entry.surface.transparency > 0;
        };
        QVERIFY(countIn(smallCaveBox, isWater) > 100);
        QCOMPARE(countIn(smallCaveBox,
                         [&](Int3 cell) {
                             return cell.y < 10 && !dry.at(cell).solid() ? !isWater(cell)
                                                                         : wet.at(cell) != dry.at(cell);
                         }),
                 0);
    }

    static void carvingOnlyTakesTheOpenSpaceAway() {
        const Document block = Document::withVolume(filled({}, smallCaveBox, green));
        const Volume carved = caveOf(
            "cave-blue", {{"mode", word("carve")}, {"seed_count", whole(24)}, {"voxel_size", 0.1}}, block);
        const PlainGrid shape = cave({{"voxel_size", 0.1}});
        QVERIFY(shape.mapped([&](Int3 cell) { return shape.at(cell).solid() ? green : Voxel(); })
                    .matches(carved));
        QVERIFY(failsWith(generated("tunnels", {{"mode", word("carve")}}, Document::withVolume({})),
                          "no voxels to carve"));
    }

    static void aSelectionBoundsTheWork() {
        Document document = Document::withVolume(filled({}, {Int3(-30), Int3(90)}, green));
        document.selection = Selection(smallCaveBox).without(Selection(Box{Int3(0), Int3(20)}));
        const PlainGrid shape = cave({{"voxel_size", 0.1}});
        const Values options{{"in_selection", true}, {"seed_count", whole(24)}};
        QVERIFY(shape
                    .mapped([&](Int3 cell) {
                        return document.selection.contains(cell) ? shape.at(cell) : Voxel();
                    })
                    .matches(caveOf("cave-blue", options, document)));

        Values carving = options;
        carving["mode"] = word("carve");
        const auto expected = [&](Int3 cell) {
            return document.selection.contains(cell) && !shape.at(cell).solid() ? Voxel() : green;
        };
        QVERIFY(PlainGrid({Int3(-30), Int3(90)})
                    .mapped(expected)
                    .matches(caveOf("cave-blue", carving, document)));
        QVERIFY(failsWith(generated("tunnels", {{"in_selection", true}}, Document::withVolume({})),
                          "nothing is selected"));
    }

    static void aLayerIsMadeAgainFromItsOwnOptionsWithItsEdits() {
        const TemporaryFolder folder;
        const Document first = generated("cave-blue", smallCave({{"air_ratio", 0.3}})).value().document;
        QVERIFY(save(edited(first, {5, 5, 5}, red), folder / "a.tuff") == Warnings());
        const Document opened = load(folder / "a.tuff").value();
        PlainGrid expected = cave({{"air_ratio", 0.3}, {"seed", whole(8)}});
        const Values again{{"mode", word("replace")}, {"seed", whole(8)}};
        Values clean = again;
        clean["keep_edits"] = false;
        QVERIFY(expected.matches(caveOf("cave-blue", clean, opened)));
        expected.set({5, 5, 5}, red);
        QVERIFY(expected.matches(caveOf("cave-blue", again, opened)));
        QVERIFY(
            failsWith(generated("cave-blue", again, Document::withVolume(lopsided())), "was not generated"));
    }

    static void aStoredLayerOfVersionOneIsMadeAgainAsItWas() {
        const Document stored = load(sourceFile("tests/generate/files/generated-1.tuff")).value();
        const Recipe recipe = Recipe::of(*stored.layers.front()).value_or(Recipe());
        QVERIFY(recipe.generator == "tunnels" && recipe.options.at("seed") == whole(3));
        QVERIFY(stored.layers.front()->attachments.contains("start"));
        QVERIFY(caveOf("tunnels", {{"mode", word("replace")}, {"keep_edits", false}}, stored) ==
                merged(stored));
    }

    static void wrongOptionsAreRefusedByName() {
        QVERIFY(failsWith(generated("cave-blue", {{"air_ratio", 1.5}}),
                          "<air_ratio> cannot be \"1.5\"; it takes 0 to 1"));
        QVERIFY(failsWith(generated("cave-mag", {{"anisotropy", std::nan("")}}),
                          "<anisotropy> cannot be \"nan\""));
        QVERIFY(
            failsWith(generated("cave-blue", {{"seed_count", whole(0)}}), "<seed_count> cannot be \"0\""));
        QVERIFY(failsWith(generated("tunnels", {{"size", whole(16384)}, {"height", whole(16384)}}),
                          "<size> is too large"));
        QVERIFY(failsWith(generated("tunnels", {{"size", whole(512)}, {"voxel_size", 10.0}}),
                          "<spacing> cannot be"));
        QVERIFY(failsWith(generated("tunnels", {{"origin", Int3(8'388'600)}}), "<origin> cannot be"));
        QVERIFY(failsWith(checkRoomFor({Int3(0), {1024, 256, 1024}}, 1 << 27), "it takes 4 to 512 voxels"));
        QVERIFY(checkRoomFor({Int3(0), {512, 256, 512}}, 1 << 27).has_value());
    }
};

TUFF_TEST_CASE(CaveOptionsTest)
#include "cave_options_test.moc"
