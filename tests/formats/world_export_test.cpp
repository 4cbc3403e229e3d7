#include "engine/volume/fill.hpp"
#include "engine/volume/rebase.hpp"
#include "tests/support/glb.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/worlds.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

/// Hills over ten metres of rock, over a flooded cave in larger voxels.
WorldRecipe hills() {
    return parseRecipe("seed = 2\nwidth = 30\ndepth = 28\n"
                       "[[stratum]]\nname = 'Hills'\ngenerator = 'surface'\nheight = 22\nbedrock = "
                       "10\nwater_level = 3\nhill_size = 20\n"
                       "[[stratum]]\nname = 'Cave'\ngenerator = 'cave-blue'\nheight = 10\nvoxel_size = "
                       "0.5\nseed_count = 16\nwater_level = 1")
        .value();
}

/// In the hills' rock and clear of the passage: from (1, 13, 1) to (4, 16, 3) m.
constexpr Box room{{4, 52, 4}, {16, 64, 12}};

Document withRoom(Document document) {
    document.setVolume(stratumOf(document, "hills").id, filled(voxelsIn(document, "hills"), room, {}));
    return document;
}

Triangles smooth(const Document& document, Values arguments = {}, Warnings* warnings = nullptr) {
    const TemporaryFolder folder;
    arguments.insert({{"topology", word("smooth")}, {"colour", word("vertex")}});
    const Warnings losses = save(document, folder / "world.glb", arguments).value();
    if (warnings) {
        *warnings = losses;
    }
    return Glb(folder / "world.glb").triangles();
}

/// The surface that lies wholly within half a metre of the room, after that has risen.
Measure aroundRoom(const Triangles& triangles, double rise = 0) {
    Triangles near;
    std::ranges::copy_if(triangles, std::back_inserter(near), [&](const MeshTriangle& triangle) {
        return std::ranges::all_of(triangle.corners, [&](const MeshCorner& corner) {
            const Real3 at = corner.position - Real3(0, rise, 0);
            return at == glm::clamp(at, Real3(0.5, 12.5, 0.5), Real3(4.5, 16.5, 3.5));
        });
    });
    return Measure(near);
}

bool isTheRoom(const Measure& measure) {
    // Its walls face inwards, and its edges are rounded.
    return measure.openEdges == 0 && measure.volume < -16 && measure.volume > -18.01;
}

} // namespace

class WorldExportTest : public QObject {
    Q_OBJECT

    Document world_;

private Q_SLOTS:
    void initTestCase() { world_ = documentOf(hills()); }
    void theSmoothMeshIsClosedAndLiesOnTheField() {
        const Triangles all = smooth(world_);
        const Measure total(all);
        QVERIFY(total.openEdges == 0 && about(total.high.x, 30) && std::abs(total.low.x) < 1e-3);
        const double voxels = static_cast<double>(merged(world_).solidCount()) / 64;
        // Liquids reach into the ground.
        QVERIFY(total.volume > voxels && total.volume < 1.1 * voxels);

        // Smoothed voxels would be up to half a voxel off.
        const auto world = worldOf(hills());
        int close = 0;
        int seen = 0;
        for (std::size_t i = 0; i < all.size(); i += 37) {
            const Real3 at = all[i].corners[0].position;
            if (at.y > 23.5 && at == glm::clamp(at, Real3(1), Real3(27, 99, 27))) {
                ++seen;
                close += std::abs(world->ground().densityAt(micrometres(at))) < 0.01F ? 1 : 0;
            }
        }
        QVERIFY2(seen > 200 && close > 0.9 * seen, fmt::format("{} of {}", close, seen).c_str());

        const Triangles ringed = smooth(world_, {{"rings", whole(3)},
                                                 {"ring_radius", 1.0},
                                                 {"tile_size", whole(48)},
                                                 {"ring_centre", std::vector{-1.0, 30.0, -1.0}}});
        QVERIFY(Measure(ringed).openEdges == 0 && ringed.size() < all.size() / 3);
        QVERIFY(ringed.front().node != ringed.back().node);
    }

    void theMeshesOfRegionsCloseEachOther() {
        const Values rings{
            {"rings", whole(2)}, {"ring_radius", 2.0}, {"ring_centre", std::vector{0.0, 30.0, 0.0}}};
        Triangles parts;
        for (const std::vector<double>& region :
             {std::vector<double>{0, 0, 11.3, 28}, {11.3, 0, 30, 16}, {11.3, 16, 30, 28}}) {
            const Triangles part =
                smooth(generatedWorld({hills(), Region::of(region).value()}).value().document, rings);
            QVERIFY(Measure(part).openEdges > 0);
            parts.insert(parts.end(), part.begin(), part.end());
        }
        QCOMPARE(Measure(parts).openEdges, 0);
        QCOMPARE(parts.size(), smooth(world_, rings).size());
    }

    void aRoomCarvedByHandIsInTheMeshAndSurvivesRegeneration() {
        QCOMPARE(aroundRoom(smooth(world_)).area, 0.0);
        const TemporaryFolder folder;
        QVERIFY(save(withRoom(world_), folder / "world.tuff"));
        const Document carved = load(folder / "world.tuff").value();
        const Triangles triangles = smooth(carved);
        QVERIFY(isTheRoom(aroundRoom(triangles)) && Measure(triangles).openEdges == 0);

        const Document again = apply(carved, "regenerate-stratum",
                                     {{"stratum", word("HILLS")}, {"seed", whole(8)}}, LayerId::None)
                                   .value();
        QVERIFY(voxelsIn(again, "hills") != voxelsIn(carved, "hills") &&
                isTheRoom(aroundRoom(smooth(again))));

        // It rises with its stratum, and outlasts a change of voxels.
        WorldRecipe changed = hills();
        changed.strata[1].settings["height"] = 13.0;
        changed.strata[0].settings["voxel_size"] = 0.5;
        QVERIFY(cropped(voxelsIn(documentOf(changed, carved), "hills"), Box{{2, 32, 2}, {8, 38, 6}}.grown(1))
                    .solidCount() == 8 * 8 * 6 - 6 * 6 * 4);

        const Values afresh{{"stratum", word("hills")}, {"keep_edits", false}};
        QVERIFY(apply(carved, "regenerate-stratum", afresh, LayerId::None).value().layers == world_.layers);
    }

    void aThinEditOutlastsLargerVoxelsAndIsCutToARegion() {
        Document drawn = world_;
        drawn.setVolume(stratumOf(drawn, "hills").id,
                        filled(voxelsIn(drawn, "hills"), {{2, 140, 2}, {22, 141, 3}}, red));
        WorldRecipe coarse = hills();
        coarse.strata[0].settings["voxel_size"] = 0.5;
        QVERIFY(cropped(voxelsIn(documentOf(coarse, drawn), "hills"), Box::everything().slab(1, 66, 99)) ==
                filled({}, {{1, 70, 1}, {11, 71, 2}}, red));

        const Generated part = generatedWorld({hills(), Region::of({3, 0, 30, 8}).value()}, drawn).value();
        QVERIFY((voxelsIn(part.document, "hills").bounds() == Box{{12, 40, 0}, {120, 141, 32}}));
        QVERIFY(part.warnings.at(0).starts_with("hid what was drawn on \"Hills\" outside the region"));
    }

    static void onlyTheStrataThatChangeAreMadeAgain() {
        WorldRecipe recipe = parseRecipe(smallWorld).value();
        Document first = documentOf(recipe);
        first.changeLayer(stratumOf(first, "sky").id, [](Layer& layer) { layer.locked = true; });
        first.changeLayer(stratumOf(first, "deep").id, [](Layer& layer) { layer.name = "Mine"; });
        QVERIFY(documentOf(recipe, first) == first);

        recipe.strata[3].settings["seed"] = whole(1);
        const Document second = documentOf(recipe, first);
        QVERIFY(stratumOf(second, "sky") == stratumOf(first, "sky") &&
                stratumOf(second, "land") == stratumOf(first, "land"));
        QVERIFY(stratumOf(second, "deep").name == "Mine" &&
                stratumOf(second, "deep").id == stratumOf(first, "deep").id);
        const Document fresh = documentOf(recipe);
        for (const char* id : {"sky", "land", "ways", "deep"}) {
            QVERIFY2(voxelsIn(second, id) == voxelsIn(fresh, id), id);
        }

        WorldRecipe skyless = recipe;
        skyless.strata.erase(skyless.strata.begin());
        QVERIFY(failsWith(generatedWorld({skyless}, second), "\"Sky\" would be removed, and is locked"));
        recipe.strata.erase(recipe.strata.begin() + 2);
        QVERIFY(failsWith(generatedWorld({recipe}, second), "\"Sky\" would change, and is locked"));
        QCOMPARE(documentOf(recipe, fresh).layers.front()->asGroup()->children.size(), 3);
    }

    void aStratumThatIsHiddenOrMovedIsNotTakenFromTheField() {
        Document document = world_;
        document.changeLayer(stratumOf(document, "hills").id, [](Layer& layer) { layer.visible = false; });
        const Measure cave(smooth(document));
        QVERIFY(cave.openEdges == 0 && std::abs(cave.high.y - 10) < 0.02);

        document.changeLayer(stratumOf(document, "cave").id,
                             [](Layer& layer) { layer.transform.offset.x = 10; });
        Warnings warnings;
        QVERIFY(about(Measure(smooth(document, {}, &warnings)).high.x, 35));
        QVERIFY(std::ranges::any_of(warnings, [](const std::string& text) {
            return text.starts_with("smoothed \"Cave\" from its voxels");
        }));
    }
};

TUFF_TEST_CASE(WorldExportTest)
#include "world_export_test.moc"
