#include "engine/generate/play/closest.hpp"
#include "engine/generate/play/start_point.hpp"
#include "tests/support/caves.hpp"
#include "tests/support/files.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

/// The low corners at which a player meets nothing but liquid.
PlainGrid placesIn(const PlainGrid& cave, Int3 player, const MaterialSet& liquids = {}) {
    PlainGrid places = cave.mapped([&](Int3 cell) {
        return !cave.at(cell).solid() || liquids[cave.at(cell).material()] ? red : Voxel();
    });
    for (int axis = 0; axis < 3; ++axis) {
        places = places.mapped([&](Int3 cell) {
            int run = 0;
            while (run < player[axis] && places.at(cell + unitStep(axis) * run).solid()) {
                ++run;
            }
            return run == player[axis] ? red : Voxel();
        });
    }
    return places;
}

std::uint64_t reachedFrom(const PlainGrid& cells, Int3 start) {
    return cells.flooded(start, [&](Int3 cell) { return cells.at(cell).solid(); }).count();
}

bool allJoined(const PlainGrid& cells) {
    Int3 start(0);
    forEachCell(cells.box(), [&](Int3 cell) { start = cells.at(cell).solid() ? cell : start; });
    return reachedFrom(cells, start) == cells.count();
}

Selection solidOf(const PlainGrid& grid) {
    return occupancyOf(grid.toVolume(), Progress()).value();
}

} // namespace

class PlayableTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theClosestCellsAreThoseOfBruteForce() {
        QVERIFY(holds([] {
            std::array<std::vector<Int3>, 2> cells;
            std::array<Selection, 2> sets;
            for (int i = 0; i < 2; ++i) {
                for (int count = draw(1, 5); count > 0; --count) {
                    const Int3 corner = drawCell({Int3(-60), Int3(60)});
                    const Box part{corner, corner + drawCell({Int3(1), Int3(6)})};
                    forEachCell(part, [&](Int3 cell) { cells[i].push_back(cell); });
                    sets[i] = sets[i].united(Selection(part));
                }
            }
            const auto square = [](Int3 span) { return span.x * span.x + span.y * span.y + span.z * span.z; };
            int least = INT_MAX;
            for (const Int3 from : cells[0]) {
                for (const Int3 to : cells[1]) {
                    least = std::min(least, square(to - from));
                }
            }
            const Gap gap = closestCells(sets[0], sets[1], Progress());
            REQUIRE(sets[0].contains(gap.from) && sets[1].contains(gap.to) &&
                    square(gap.to - gap.from) == least);
        }));
    }

    static void placesAreThoseOfBruteForce() {
        QVERIFY(holds([] {
            const PlainGrid rock = PlainGrid::drawn({{-20, -3, 5}, {17, 30, 24}});
            const Int3 player = drawCell({Int3(1), {6, 20, 6}});
            Progress progress;
            REQUIRE(placesFor(Selection(rock.box()).without(solidOf(rock)), player, progress) ==
                    solidOf(placesIn(rock, player)));
        }));
    }

    static void specksAreThePartsBelowASize() {
        const Volume large = filled(filled({}, {Int3(0), Int3(9)}, red), {{14, 0, 0}, {18, 2, 1}}, blue);
        const Volume speckled =
            filled(filled(large, {Int3(9), {16, 10, 10}}, green), {Int3(-5), Int3(-4)}, red);
        QVERIFY(applied(speckled, "remove-specks", {{"smaller_than", whole(8)}}) == large);
        QVERIFY(applied(speckled, "remove-specks", {{"smaller_than", whole(9999)}}) ==
                filled({}, {Int3(0), Int3(9)}, red));

        Values options{{"size", whole(64)}, {"height", whole(64)}, {"perlin_amplitude", 4.0}};
        QVERIFY(!allJoined(PlainGrid::of(caveOf("cave-blue", options), {Int3(0), Int3(64)})));
        options["specks"] = whole(1'000'000);
        QVERIFY(allJoined(PlainGrid::of(caveOf("cave-blue", options), {Int3(0), Int3(64)})));
    }

    static void roomsAreJoinedThroughTheThinnestWallAndNooksAreFilled() {
        const Volume rock = filled({}, {Int3(0), {60, 20, 40}}, red);
        const Volume rooms =
            filled(filled(rock, {{2, 2, 2}, {20, 12, 38}}, {}), {{26, 2, 10}, {58, 12, 20}}, {});
        // The player is 2 by 4 voxels. One nook is too low for it, and one has too little air.
        const Volume before =
            filled(filled(rooms, {{30, 16, 2}, {58, 18, 38}}, {}), {{40, 2, 30}, {43, 7, 33}}, {});
        const Volume after = applied(before, "make-playable",
                                     {{"player_width", 0.2}, {"player_height", 0.4}, {"smallest_room", 0.1}});
        QVERIFY(allJoined(placesIn(PlainGrid::of(after, rock.bounds()), {2, 4, 2})));
        const PlainGrid passage = PlainGrid(rock.bounds()).mapped([&](Int3 cell) {
            return after.at(cell) != rooms.at(cell) ? red : Voxel();
        });
        QVERIFY(Box({19, 2, 9}, {27, 13, 21}).contains(passage.bounds()));
        QVERIFY(passage.count() >= 6 * 2 * 4 && passage.count() <= 7 * 4 * 5 + 20);
        QVERIFY(failsWith(apply(Document::withVolume(before), "make-playable"), "fits nowhere"));
    }

    static void aPlayerFloodsAllOfAnyCaveFromItsStart() {
        int wereApart = 0;
        QVERIFY(holds(
            [&] {
                constexpr Box box{Int3(0), {72, 40, 72}};
                const Int3 player(draw(1, 4), draw(2, 8), 0);
                const Int3 body(player.x, player.y, player.x);
                Values options{{"size", whole(72)},
                               {"height", whole(40)},
                               {"seed", whole(draw(0, 999))},
                               {"seed_count", whole(draw(30, 200))},
                               {"air_ratio", draw(25, 45) / 100.0},
                               {"perlin_amplitude", draw(0, 10) / 10.0},
                               {"seal", word("floor,roof,walls")},
                               {"water_level", draw(0, 1) * 2.0},
                               {"specks", whole(draw(0, 1) * 50)},
                               {"smallest_room", draw(0, 1) * 5.0},
                               {"player_width", player.x * 0.25},
                               {"player_height", player.y * 0.25}};
                Values dry = options;
                dry.erase("water_level");
                wereApart += allJoined(placesIn(PlainGrid::of(caveOf("cave-mag", dry), box), body)) ? 0 : 1;
                options["playable"] = true;
                const Document document = generated("cave-mag", options).value().document;
                const PlainGrid cave = PlainGrid::of(merged(document), box);
                const PlainGrid places = placesIn(cave, body, document.palette->liquidMaterials());
                const Int3 start =
                    StartPoint::of(*document.layers.front()).value_or(StartPoint()).body(body).min;
                REQUIRE(places.at(start).solid() && !places.at(start - unitStep(1)).solid());
                REQUIRE(reachedFrom(places, start) == places.count());
                REQUIRE(Box(Int3(1), box.max - 1).contains(placesIn(cave, Int3(1)).bounds()));
            },
            16));
        QVERIFY(wereApart > 8);
    }

    static void everyPlayablePresetIsFloodedByItsPlayer() {
        int tried = 0;
        for (const GeneratorPreset& preset : builtinPresets()) {
            if (preset.options.contains("playable")) {
                const Document document = generated(preset.name, {{"size", whole(168)}}).value().document;
                const Volume volume = merged(document);
                const PlainGrid places = placesIn(PlainGrid::of(volume, volume.bounds()), {3, 8, 3},
                                                  document.palette->liquidMaterials());
                const Box body =
                    StartPoint::of(*document.layers.front()).value_or(StartPoint()).body({3, 8, 3});
                QVERIFY2(places.count() > 10'000 && reachedFrom(places, body.min) == places.count(),
                         preset.name.c_str());
                ++tried;
            }
        }
        QVERIFY(tried >= 3);
    }
};

TUFF_TEST_CASE(PlayableTest)
#include "playable_test.moc"
