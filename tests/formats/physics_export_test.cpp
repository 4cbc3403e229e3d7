#include "engine/mesh/box_cover.hpp"
#include "tests/support/clip_scenes.hpp"
#include "tests/support/glb.hpp"
#include "tests/support/khronos.hpp"
#include "tests/support/materials.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/worlds.hpp"

#include <QTest>
#include <meshoptimizer.h>

#include <filesystem>

using namespace tuff;
using namespace tuff::test;

namespace {

constexpr Voxel poolWater{200, {40, 100, 200}};

/// A basin of 20 voxels across, with ten of liquid over a floor of one.
Document basinOf(const PaletteEntry& liquid) {
    const Volume basin = filled(filled({}, {Int3(0), {20, 11, 20}}, red), {Int3(1), {19, 11, 19}}, poolWater);
    return withEntries(Document::withVolume(basin, "Pool"), {{200, liquid}});
}

Triangles collidersIn(const Glb& glb) {
    Triangles triangles = glb.triangles();
    std::map<QString, bool> collides;
    for (const QJsonValue node : glb.list("nodes")) {
        collides[node["name"].toString()] = node["extras"]["collider"].isString();
    }
    std::erase_if(triangles, [&](const MeshTriangle& one) { return !collides[one.node]; });
    return triangles;
}

struct Ground {
    double height = -HUGE_VAL;
    /// The Y of its unit normal.
    double levelness = 0;
};

/// What a ray meets first on its way down.
Ground groundBelow(const Triangles& triangles, Real3 from) {
    Ground ground;
    for (const MeshTriangle& triangle : triangles) {
        const Real3 normal = triangle.across();
        const Real3 corner = triangle.corners[0].position;
        const double height = from.y - glm::dot(normal, from - corner) / normal.y;
        if (normal.y > 1e-9 && height <= from.y && height > ground.height &&
            triangle.at({from.x, height, from.z})) {
            ground = {height, glm::normalize(normal).y};
        }
    }
    return ground;
}

/// The least levelness along a line, at steps of 5 cm. It is 0 if the ground is not near the line.
double levelnessAlong(Triangles triangles, Real3 from, Real3 to, double reach) {
    std::erase_if(triangles, [&](const MeshTriangle& one) {
        const auto& [a, b, c] = one.corners;
        return glm::any(glm::lessThan(glm::max(a.position, glm::max(b.position, c.position)),
                                      glm::min(from, to) - 1.0)) ||
               glm::any(glm::greaterThan(glm::min(a.position, glm::min(b.position, c.position)),
                                         glm::max(from, to) + 1.0));
    });
    double least = 1;
    const int steps = 1 + static_cast<int>(glm::distance(from, to) / 0.05);
    for (int step = 0; step < steps; ++step) {
        const Real3 point = glm::mix(from, to, (step + 0.37) / steps) + Real3(0.0013, 0, 0.0007);
        const Ground ground = groundBelow(triangles, point + Real3(0, reach, 0));
        least = std::min(least, ground.height < point.y - reach ? 0 : ground.levelness);
    }
    return least;
}

/// Engines let a character walk up 45°.
constexpr double leastWalkable = 0.7072;

/// Steps of one voxel in two, 12 m long, in a grid that lies in any way.
Document stairsIn(const AxisMap& axes) {
    Volume stairs;
    for (int x = 0; x < 120; ++x) {
        stairs = filled(stairs, GridTransform{axes}.inverse().box({{x, 0, 0}, {x + 1, 2 + x / 2, 90}}), red);
    }
    Document document = Document::withVolume(stairs);
    document.changeLayer(firstLayer, [&](Layer& layer) { layer.transform.axes = axes; });
    return document;
}

Volume chequers(int edge) {
    VolumeWriter writer;
    forEachCell({Int3(0), Int3(edge)},
                [&](Int3 cell) { writer.set(cell, (cell.x + cell.y + cell.z) % 2 ? red : Voxel()); });
    return writer.commit();
}

Real3 vectorOf(const QJsonValue& list) {
    return {list[0].toDouble(), list[1].toDouble(), list[2].toDouble()};
}

} // namespace

class PhysicsExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aLiquidIsNoPartOfAnyCollider() {
        for (const char* collider : {"auto", "boxes", "mesh"}) {
            for (const auto& [entry, floor] : {std::pair(PaletteEntry{"Water"}, 1.0),
                                               {{.name = "Acid", .liquid = true}, 1},
                                               {{.name = "Water", .liquid = false}, 11}}) {
                const Glb glb =
                    Glb::of(basinOf(entry), {{"preset", word("godot")}, {"collider", word(collider)}});
                QCOMPARE(groundBelow(collidersIn(glb), {9.3, 50, 9.6}).height, floor);
                QCOMPARE(glb.names("nodes").contains(entry.name.c_str()), floor == 1);
            }
        }
    }

    static void aLiquidIsATriggerOfItsName() {
        const QJsonValue box =
            Glb::of(basinOf({"Water"}), {{"collider", word("box")}}).nodeNamed("Water_Trigger0");
        QVERIFY(vectorOf(box["translation"]) == Real3(10, 6, 10) &&
                vectorOf(box["scale"]) == Real3(18, 10, 18));
        QVERIFY(box["mesh"].isUndefined() && box["extras"]["liquid"] == "Water");

        const Glb godot =
            Glb::of(basinOf({"Water"}), {{"collider", word("mesh")}, {"preset", word("godot")}});
        const QJsonValue area = godot.nodeNamed("Water");
        QCOMPARE(area["extensions"]["OMI_physics_body"]["trigger"]["nodes"], area["children"]);
        QVERIFY(
            vectorOf(QJsonValue(godot.json)["extensions"]["OMI_physics_shape"]["shapes"][0]["box"]["size"]) ==
            Real3(18, 10, 18));
        QVERIFY(!Glb::of(basinOf({"Water"})).names("nodes").contains("Water"));
    }

    static void looseBoxesHoldEveryCellAndNoAir() {
        const auto property = [] {
            const PlainGrid grid = PlainGrid::drawn({{-3, 12, -4}, {5, 19, 3}});
            const auto cellsOf = [&](const std::function<bool(Voxel)>& wanted) {
                return occupancyOf(
                           grid.mapped([&](Int3 cell) { return wanted(grid.at(cell)) ? red : Voxel(); })
                               .toVolume(),
                           {})
                    .value();
            };
            const Selection liquid = cellsOf([](Voxel voxel) { return voxel == red; });
            const Selection rock = cellsOf([](Voxel voxel) { return voxel == green; });
            for (const std::size_t most : {3, 1000}) {
                Progress progress;
                const std::vector<Box> boxes = coverLoosely(liquid, rock, most, progress).value();
                REQUIRE(boxes.size() <= most);
                forEachCell(grid.box(), [&](Int3 cell) {
                    const auto count =
                        std::ranges::count_if(boxes, [&](const Box& box) { return box.contains(cell); });
                    REQUIRE(grid.at(cell) == red ? count == 1
                                                 : count == 0 || grid.at(cell) == green || most == 3);
                });
            }
        };
        QVERIFY(holds(property, 30));
    }

    static void inGodotTheBoxesOfALayerShareABody() {
        const Glb glb = Glb::of(basinOf({"Water"}), {{"preset", word("godot")}, {"collider", word("boxes")}});
        const QJsonValue body = glb.nodeNamed("Pool body");
        QCOMPARE(body["extensions"]["OMI_physics_body"]["motion"]["type"], "static");
        Volume covered;
        for (const QJsonValue child : body["children"].toArray()) {
            const QJsonValue node = glb.item("nodes", child);
            const int shape = node["extensions"]["OMI_physics_body"]["collider"]["shape"].toInt(-1);
            const Real3 half =
                vectorOf(
                    QJsonValue(glb.json)["extensions"]["OMI_physics_shape"]["shapes"][shape]["box"]["size"]) /
                2.0;
            covered = filled(
                covered, {vectorOf(node["translation"]) - half, vectorOf(node["translation"]) + half}, red);
        }
        QVERIFY(covered == filled(volumeIn(basinOf({})), {Int3(1), {19, 11, 19}}, {}));
    }

    static void noColliderThatIsDrawnLiesInAFace() {
        const Glb glb = Glb::of(basinOf({"Stone"}), {{"collider", word("boxes")}});
        for (const MeshTriangle& triangle : collidersIn(glb)) {
            const Real3 aside =
                glm::abs(triangle.corners[0].position - glm::round(triangle.corners[0].position));
            QVERIFY(glm::all(glm::greaterThan(aside, Real3(5e-4))) && glm::length(aside) < 2e-3);
        }
        QCOMPARE(collidersIn(glb).size(), 12U);
    }

    static void aMeshColliderHasEachPositionOnceAndNothingElse() {
        const Glb glb = Glb::of(Document::withVolume(filled({}, {Int3(0), Int3(3)}, red), "A"),
                                {{"collider", word("mesh")}});
        const QJsonValue attributes = QJsonValue(
            glb.item("meshes", glb.nodeNamed("A_MeshCollider")["mesh"]))["primitives"][0]["attributes"];
        QCOMPARE(attributes.toObject().keys(), QStringList{"POSITION"});
        QCOMPARE(glb.item("accessors", attributes["POSITION"])["count"], 8);
    }

    static void theAutomaticColliderSuitsEachLayer() {
        const auto kindFor = [](const Document& document, const char* preset = "godot") {
            const Glb glb = Glb::of(
                document, {{"collider", word("auto")}, {"preset", word(preset)}, {"voxel_size", 0.1}});
            const Triangles all = collidersIn(glb);
            return all.empty() ? QString("none")
                               : glb.nodeNamed(all.front().node)["extras"].toObject()["collider"].toString();
        };
        QCOMPARE(kindFor(basinOf({"Water"})), "box");
        QCOMPARE(kindFor(Document::withVolume(chequers(12))), "mesh");
        QCOMPARE(kindFor(Document::withVolume(chequers(12)), "unreal"), "box");
        QCOMPARE(kindFor(stairsIn({})), "mesh");
        QCOMPARE(kindFor(load(sourceFile("resources/examples/Walking Knight.tuff")).value()), "none");
    }

    static void hopelessBoxesAreRefusedWithTheBetterChoice() {
        const TemporaryFolder folder;
        const Document lace = Document::withVolume(chequers(22));
        QVERIFY(
            failsWith(save(lace, folder / "a.glb", {{"collider", word("boxes")}}), "set <collider> to mesh"));
        QVERIFY(
            failsWith(save(lace, folder / "a.fbx", {{"collider", word("boxes")}, {"preset", word("unreal")}}),
                      "Complex"));
        QVERIFY(folder.names().empty());
    }

    static void stairsBecomeARampWhicheverWayTheGridLies() {
        for (const AxisMap& axes :
             {AxisMap(), AxisMap{{2, 0, 1}, {1, -1, 1}}, AxisMap{{0, 2, 1}, {-1, 1, -1}}}) {
            const Values options{{"collider", word("mesh")}, {"preset", word("godot")}, {"voxel_size", 0.1}};
            const Triangles ramp = collidersIn(Glb::of(stairsIn(axes), options));
            QCOMPARE(Measure(ramp).openEdges, 0);
            // Later versions of meshoptimizer keep about a quarter more.
            QVERIFY(ramp.size() < (MESHOPTIMIZER_VERSION < 190 ? 1500U : 1900U));
            for (const double z : {1.0, 4.4, 8.0}) {
                QVERIFY(levelnessAlong(ramp, {0.5, 0.42, z}, {11.5, 5.92, z}, 0.1) > leastWalkable);
            }
        }
        const Values exact{
            {"collider", word("mesh")}, {"collider_surface", word("exact")}, {"voxel_size", 0.1}};
        QVERIFY(about(Measure(collidersIn(Glb::of(stairsIn({}), exact))).volume,
                      1e-3 * static_cast<double>(volumeIn(stairsIn({})).solidCount())));
    }

    static void aWorldsPassagesCanBeWalkedOnItsCollider() {
        const WorldRecipe recipe = parseRecipe(smallWorld).value();
        const Document document = documentOf(recipe);
        const std::shared_ptr<const World> world = worldOf(recipe);
        for (const Values& more : {Values(), Values{{"merge", true}}, Values{{"tile_size", whole(50)}}}) {
            Values options{{"preset", word("godot")},
                           {"voxel_size", 0.25},
                           {"skip_sides", word("left,right,bottom,back,front")}};
            options.insert(more.begin(), more.end());
            const Triangles ground = collidersIn(Glb::of(document, options));
            QCOMPARE(Measure(ground).openEdges, 0);
            for (const Route& route : world->layout().routes) {
                for (std::size_t i = 1; i < route.points.size(); ++i) {
                    QVERIFY(levelnessAlong(ground, route.points[i - 1], route.points[i], 0.3) >
                            leastWalkable);
                }
            }
        }
    }

    static void aCavesColliderIsSmallAndFollowsItsVoxels() {
        const TemporaryFolder folder;
        QCOMPARE(cli({"generate", "limestone", folder / "a.tuff", "--size", "64", "--playable"}).status, 0);
        const Document cave = load(folder / "a.tuff").value();
        QVERIFY(save(cave, folder / "bare.glb") && save(cave, folder / "a.glb", {{"preset", word("godot")}}));
        QVERIFY(10 * std::filesystem::file_size(folder / "a.glb") <
                11 * std::filesystem::file_size(folder / "bare.glb"));
        const Volume voxels = merged(cave);
        const MaterialSet liquids = cave.palette->liquidMaterials();
        const Triangles ground = collidersIn(Glb(folder / "a.glb"));
        QVERIFY(ground.size() > 100);
        for (const MeshTriangle& triangle : ground) {
            const auto& [a, b, c] = triangle.corners;
            const Int3 cell = glm::floor((a.position + b.position + c.position) / 3.0 / 0.25);
            int solid = 0;
            forEachCell({cell - 1, cell + 2}, [&](Int3 near) {
                solid += voxels.at(near).solid() && !liquids[voxels.at(near).material()];
            });
            QVERIFY(solid > 0 && solid < 27);
        }
    }

    static void unrealGivesNoColliderToAnotherMesh() {
        Document document =
            sceneOf({boxLayer(1, "Wall", {Int3(0), Int3(1)}), boxLayer(2, "wall 01", {Int3(9), Int3(10)})});
        document.setVolume(firstLayer, chequers(2));
        const QStringList names =
            Glb::of(document, {{"preset", word("unreal")}, {"collider", word("boxes")}}).names("nodes");
        QCOMPARE(names.filter("UBX_"),
                 (QStringList{"UBX_Wall_00", "UBX_Wall_02", "UBX_Wall_03", "UBX_Wall_04", "UBX_wall_01_00"}));
    }

    static void theKhronosValidatorFindsNothing() {
        if (!hasKhronosValidator()) {
            QSKIP("TUFF_GLTF_VALIDATOR does not name the gltf-validator package");
        }
        Document posed = basinOf({"Water", {}, {.emission = 0.5F, .transparency = 0.5F}});
        posed.layers.emplace_back(boxLayer(9, "Post", {Int3(30), Int3(33)}));
        posed.nextLayerId = 10;
        posed.changeLayer(firstLayer, [](Layer& layer) { layer.pose = {{}, {10, 20, 30}, {1, 2, 3}}; });
        const TemporaryFolder folder;
        for (int number = 0; const char* preset : {"none", "godot", "unreal"}) {
            for (const bool merge : {false, true}) {
                QVERIFY(save(posed, folder / fmt::format("{}.glb", ++number),
                             {{"preset", word(preset)}, {"collider", word("auto")}, {"merge", merge}}));
            }
        }
        const Run result = runKhronosValidator(folder);
        QVERIFY2(result.status == 0, (result.out + result.err).c_str());
    }
};

TUFF_TEST_CASE(PhysicsExportTest)
#include "physics_export_test.moc"
