#include "tests/support/documents.hpp"
#include "tests/support/glb.hpp"
#include "tests/support/khronos.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>
#include <glm/geometric.hpp>

using namespace tuff;
using namespace tuff::test;

namespace {

Volume block(Int3 low, Int3 high, Voxel voxel = red) {
    return filled({}, {low, high}, voxel);
}

Layer layerOf(int id, std::string name, const Volume& volume) {
    return {static_cast<LayerId>(id), std::move(name), VolumeContent{volume}};
}

Document documentOf(std::initializer_list<Layer> layers) {
    Document document{.nextLayerId = 100};
    for (const Layer& layer : layers) {
        document.layers.emplace_back(layer);
    }
    return document;
}

Volume arch() {
    return filled(block(Int3(0), {7, 6, 2}), {{2, 0, 0}, {5, 4, 2}}, {});
}

/// Frames of 1, 8 and 27 voxels, which last 40, 100 and 200 ms.
Layer flipbook() {
    GroupContent frames{.flipbook = true};
    for (int i = 0; i < 3; ++i) {
        Layer frame = layerOf(11 + i, fmt::format("Frame {}", i), block(Int3(5), Int3(6 + i)));
        frame.frameMilliseconds = std::max(40, 100 * i);
        frame.transform.axes = i == 2 ? AxisMap{{1, 0, 2}} : AxisMap();
        frames.children.emplace_back(frame);
    }
    return {LayerId{10}, "Walk", frames};
}

AxisMap drawAxes() {
    AxisMap axes;
    for (int turns = draw(0, 5); turns > 0; --turns) {
        std::next_permutation(&axes.source.x, &axes.source.x + 3);
    }
    axes.sign = childCorner(draw(0, 7)) * 2 - 1;
    return axes;
}

Triangles named(Triangles triangles, const QString& part, bool wanted = true) {
    std::erase_if(triangles, [&](const MeshTriangle& one) { return one.node.contains(part) != wanted; });
    return triangles;
}

/// How many times a closed surface winds around a point that lies on none of its edges, seen along y.
int windingAround(const Triangles& triangles, Real3 point) {
    int winding = 0;
    for (const MeshTriangle& triangle : triangles) {
        const double height = triangle.corners[0].position.y;
        if (std::abs(triangle.across().y) > 1e-6 && height > point.y &&
            triangle.at({point.x, height, point.z})) {
            winding += triangle.across().y > 0 ? 1 : -1;
        }
    }
    return winding;
}

constexpr Real3 insideCell(0.4871, 0.5, 0.5319);

} // namespace

class ExportSceneTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theTreeIsKeptAndLinksShareAMesh() {
        const Glb glb = Glb::of(everythingDocument());
        QCOMPARE(glb.names("nodes"), (QStringList{"Copy", "One", "Walk", "Körper \"木\" \\ %s"}));
        QCOMPARE(glb.item("nodes", 2)["children"].toArray(), QJsonArray{1});
        QCOMPARE(glb.item("nodes", 0)["mesh"], glb.item("nodes", 3)["mesh"]);
        QCOMPARE(glb.list("meshes").size(), 2);
    }

    static void everyLayerLiesWhereItsVoxelsAreAndFacesOutwards() {
        const auto property = [] {
            const Box nearby{Int3(-4), Int3(5)};
            Layer body = layerOf(1, "Body", lopsided());
            Layer copy{LayerId{2}, "Copy", LinkContent{body.id}};
            Layer group{LayerId{3}, "Group"};
            for (Layer* layer : {&body, &copy, &group}) {
                layer->transform = {drawAxes(), drawCell(nearby)};
                layer->pivot = drawCell(nearby);
            }
            group.content = GroupContent{{Shared(copy)}};
            const Document document = documentOf({body, group});
            const bool merge = draw(0, 3) == 0;
            const Triangles triangles =
                Glb::of(document, {{"preset", word(draw(0, 1) ? "none" : "godot")}, {"merge", merge}})
                    .triangles();
            const Volume voxels = merged(document);
            REQUIRE(Measure(triangles).closed());
            REQUIRE(about(Measure(triangles).volume, merge ? static_cast<double>(voxels.solidCount()) : 14));
            forEachCell(voxels.bounds().grown(1), [&](Int3 cell) {
                REQUIRE((windingAround(triangles, Real3(cell) + insideCell) > 0) == voxels.at(cell).solid());
            });
        };
        QVERIFY(holds(property, 30));
    }

    static void enginesGetNoNegativeScale() {
        const Layer copy{.id = LayerId{2},
                         .name = "Copy",
                         .content = LinkContent{firstLayer},
                         .transform = {{.sign = {-1, 1, 1}}}};
        const Document document = documentOf({layerOf(1, "Body", lopsided()), copy});
        QCOMPARE(Glb::of(document).list("meshes").size(), 1);
        const Glb glb = Glb::of(document, {{"preset", word("unity")}});
        QCOMPARE(glb.list("meshes").size(), 2);
        QCOMPARE(glb.item("nodes", 1).keys(), (QStringList{"mesh", "name"}));
    }

    static void voxelSizeSetsTheFinestLayerAndScalesTheOthers() {
        Layer fine = layerOf(1, "Fine", block(Int3(0), Int3(10)));
        Layer coarse = layerOf(2, "Coarse", block(Int3(0), Int3(1)));
        fine.voxelSize = {500'000};
        coarse.voxelSize = {1'500'000};
        coarse.transform.offset = {-1, 0, 0};
        const Glb glb = Glb::of(documentOf({fine, coarse}), {{"voxel_size", 0.1}});
        QVERIFY(Measure(glb.trianglesOf("Fine")).spans(Real3(0), Real3(1)));
        QVERIFY(Measure(glb.trianglesOf("Coarse")).spans({-0.3, 0, 0}, {0, 0.3, 0.3}));
        QCOMPARE(glb.item("nodes", 0).keys(), (QStringList{"mesh", "name"}));
    }

    static void pivots() {
        Layer cube = layerOf(1, "Cube", block({4, 5, 6}, {7, 8, 9}));
        cube.pivot = {8, 10, 13};
        const auto at = [&](const char* pivot) {
            return Glb::of(documentOf({cube}), {{"pivot", word(pivot)}});
        };
        QVERIFY(Measure(at("bottom-centre").triangles()).spans({-1.5, 0, -1.5}, {1.5, 3, 1.5}));
        QVERIFY(!at("bottom-centre").item("nodes", 0).contains("translation"));
        QVERIFY(Measure(at("centre").triangles()).spans(Real3(-1.5), Real3(1.5)));
        QVERIFY(Measure(at("layer").triangles()).spans({0, 0, -0.5}, {3, 3, 2.5}));
        QVERIFY(Measure(at("authored").triangles()).spans({4, 5, 6}, {7, 8, 9}));
        QCOMPARE(at("authored").item("nodes", 0)["translation"].toArray(), (QJsonArray{4, 5, 6.5}));
        const Document two = documentOf({cube, layerOf(2, "Post", block({0, -2, 0}, {1, 0, 1}))});
        QVERIFY(Measure(Glb::of(two, {{"pivot", word("bottom-centre")}}).triangles())
                    .spans({-3.5, 0, -4.5}, {3.5, 10, 4.5}));
    }

    static void aSmoothMeshKeepsItsSizeAndSoStandsOnTheGround() {
        const Glb glb = Glb::of(Document::withVolume(arch()),
                                {{"topology", word("smooth")}, {"pivot", word("bottom-centre")}});
        QVERIFY(Measure(glb.triangles()).spans({-3.5, 0, -1}, {3.5, 6, 1}));
    }

    static void aFlipbookWhoseCurrentFrameIsHiddenRestsOnAnother() {
        Document document = documentOf({flipbook()});
        document.changeLayer(LayerId{11}, [](Layer& frame) { frame.visible = false; });
        QVERIFY(about(Measure(Glb::of(document).triangles()).volume, 8));
        QVERIFY(Measure(Glb::of(document).triangles(0.01)).volume < 1e-6);
    }

    static void aFarModelKeepsItsShape() {
        const Int3 far(8'000'001, 3, -8'000'001);
        const Measure measure(
            Glb::of(Document::withVolume(block(far, far + 3)), {{"voxel_size", 0.1}}).triangles());
        QVERIFY(measure.spans(Real3(far) / 10.0, Real3(far + 3) / 10.0));
    }

    static void aFlipbookShowsEachFrameForItsTime() {
        const Document document = documentOf({flipbook()});
        const Glb glb = Glb::of(document);
        QCOMPARE(glb.names("animations"), QStringList{"Walk"});
        QVERIFY(Measure(glb.triangles()).spans(Real3(5), Real3(6)));
        for (const auto& [seconds, voxels] :
             {std::pair(0.0, 1), {0.039, 1}, {0.041, 8}, {0.139, 8}, {0.141, 27}, {0.341, 27}}) {
            QVERIFY(about(Measure(glb.triangles(seconds)).volume, voxels));
        }
        const QJsonValue input = glb.list("animations").at(0)["samplers"][0]["input"];
        QVERIFY(about(glb.item("accessors", input)["max"].toArray()[0].toDouble(), 0.34));
        const TemporaryFolder folder;
        QVERIFY(save(document, folder / "a.glb")->empty());
        QVERIFY(
            save(document, folder / "a.glb", {{"animation", false}})->at(0).starts_with("left out 2 layers"));
        QCOMPARE(Glb(folder / "a.glb").names("nodes"), (QStringList{"Frame 0", "Walk"}));
    }

    static void boxesFillTheVoxelsExactly() {
        const auto boxesOf = [](const Volume& volume) {
            return named(Glb::of(Document::withVolume(volume), {{"collider", word("boxes")}}).triangles(),
                         "BoxCollider");
        };
        QCOMPARE(boxesOf(arch()).size(), 3 * 12U);
        const auto property = [&] {
            PlainGrid grid = PlainGrid::drawn({{-3, 12, -4}, {4, 19, 3}});
            grid.set({0, 15, 0}, red);
            const Triangles boxes = boxesOf(grid.toVolume());
            forEachCell(grid.box().grown(1), [&](Int3 cell) {
                REQUIRE(windingAround(boxes, Real3(cell) + insideCell) == (grid.at(cell).solid() ? 1 : 0));
            });
        };
        QVERIFY(holds(property, 20));
    }

    static void collidersAreNamedAsTheEngineExpects() {
        const Document document = documentOf({layerOf(1, "front_wheel 2", arch())});
        const auto with = [&](const char* preset, const char* collider) {
            return Glb::of(document, {{"preset", word(preset)}, {"collider", word(collider)}});
        };
        QCOMPARE(with("godot", "box").names("nodes"),
                 (QStringList{"front wheel 2 box 0-convcolonly", "front wheel 2 body", "front wheel 2"}));
        QCOMPARE(with("godot", "mesh").names("nodes").at(0), "front wheel 2 collider-colonly");
        QCOMPARE(with("unreal", "boxes").names("meshes"),
                 (QStringList{"UBX_front_wheel_2_00", "UBX_front_wheel_2_01", "UBX_front_wheel_2_02",
                              "front_wheel_2"}));
        QCOMPARE(with("unreal", "boxes").list("materials").size(), 1);
        const Glb unity = with("unity", "mesh");
        const Triangles hull = unity.trianglesOf("front_wheel 2_MeshCollider");
        QVERIFY(Measure(hull).closed() && about(Measure(hull).volume, 60));
        QCOMPARE(unity.item("materials", hull.at(0).material)["alphaMode"], "MASK");
        QVERIFY(about(Measure(named(with("threejs", "box").triangles(), "Collider")).volume, 84));
        const TemporaryFolder folder;
        QVERIFY(save(document, folder / "a.glb", {{"preset", word("unreal")}, {"collider", word("mesh")}})
                    ->at(0)
                    .starts_with("left out the collider"));
    }

    static void aFlipbooksCollidersDoNotShrinkWithItsFrames() {
        const Glb glb = Glb::of(documentOf({flipbook()}), {{"collider", word("boxes")}});
        QVERIFY(about(Measure(named(glb.triangles(0.2), "Collider")).volume, 1));
    }

    static void levelsOfDetailHaveTheSameSizeAndFewerTriangles() {
        const Document document = documentOf(
            {layerOf(1, "Ball", applied({}, "ellipsoid", {{"start", Int3(-9)}, {"end", Int3(13, 11, 9)}}))});
        const Values levels{{"lods", whole(2)}};
        const Glb glb = Glb::of(document, levels);
        QCOMPARE(glb.triangles().size(), Glb::of(document).triangles().size());
        QCOMPARE(glb.list("nodes").at(2)["extensions"]["MSFT_lod"]["ids"].toArray(), (QJsonArray{0, 1}));
        std::size_t finer = glb.triangles().size();
        for (const char* name : {"Ball_LOD1", "Ball_LOD2"}) {
            const Triangles coarse = glb.trianglesOf(name);
            QVERIFY(Measure(coarse).closed() && Measure(coarse).spans(Real3(-9), {14, 12, 10}));
            QVERIFY(coarse.size() < std::exchange(finer, coarse.size()));
        }
        QCOMPARE(Glb::of(document, {{"lods", whole(1)}, {"preset", word("unity")}}).names("nodes"),
                 (QStringList{"Ball_LOD0", "Ball_LOD1", "Ball"}));
        const TemporaryFolder folder;
        QVERIFY(save(document, folder / "a.glb", {{"lods", whole(2)}, {"preset", word("godot")}}));
        QCOMPARE(folder.names(),
                 (std::vector<std::string>{"a.glb", "a.glb.import", "a_LOD1.glb", "a_LOD1.glb.import",
                                           "a_LOD2.glb", "a_LOD2.glb.import"}));
        QCOMPARE(Glb(folder / "a_LOD2.glb").triangles().size(), finer);
    }

    static void tilesHaveNoWallsBetweenThemExceptWhenCoarse() {
        const Glb glb = Glb::of(documentOf({layerOf(1, "Land", block(Int3(-8), {12, -4, 0}))}),
                                {{"tile_size", whole(8)}, {"lods", whole(1)}});
        QCOMPARE(Measure(glb.triangles()).area, 2 * (20 * 4 + 20 * 8 + 4 * 8.0));
        QVERIFY(Measure(glb.trianglesOf("Land_2_0_0")).spans({8, -8, -8}, {12, -4, 0}));
        const Measure coarse(glb.trianglesOf("Land_1_0_0_LOD1"));
        QVERIFY(coarse.closed() && coarse.spans({0, -8, -8}, {8, -4, 0}));
    }

    static void eachLayerCanHaveItsOwnFile() {
        Document document =
            documentOf({layerOf(1, "../木 a", arch()),
                        layerOf(2, "../木 A", block(Int3(9), Int3(11), Voxel(7, {1, 2, 3}))), flipbook()});
        document.palette = everythingDocument().palette;
        const TemporaryFolder folder;
        writeText(folder / "a.glb", "old");
        QVERIFY(save(document, folder / "a.glb", {{"split_layers", true}}));
        QCOMPARE(folder.names(),
                 (std::vector<std::string>{"a.glb", "a_Walk.glb", "a____木_A_2.glb", "a____木_a.glb"}));
        QCOMPARE(readText(folder / "a.glb"), "old");
        const Glb second(folder / "a____木_A_2.glb");
        QCOMPARE(second.names("materials"), QStringList{"Glass"});
        QVERIFY(Measure(second.triangles()).spans(Real3(0.9), Real3(1.1)));
        QCOMPARE(Glb(folder / "a_Walk.glb").list("animations").size(), 1);
    }

    static void whatCannotBeWrittenIsRefusedAndLeavesNothing() {
        const TemporaryFolder folder;
        for (const char* name : {"a.glb", "a.gltf", "a.obj", "a.ply", "a.stl"}) {
            QVERIFY(failsWith(save(Document::withVolume({}), folder / name), "no visible voxels"));
        }
        const Document plate = Document::withVolume(block(Int3(0), {4000, 1, 4000}));
        QVERIFY(failsWith(save(plate, folder / "a.glb", {{"topology", word("cubes")}}), "more than 4 GiB"));
        QVERIFY(failsWith(save(plate, folder / "a.glb", {{"merge", true}, {"split_layers", true}}),
                          "cannot go together"));
        QVERIFY(failsWith(save(plate, folder / "a.glb", {{"texture_size", whole(32)}, {"texels", whole(4)}}),
                          "too small"));
        QVERIFY(failsWith(save(plate, folder / "a.glb", {{"skip_sides", word("down")}}), "any of left"));
        QVERIFY(folder.names().empty());
    }

    static void theKhronosValidatorFindsNothingInAnyMode() {
        if (!hasKhronosValidator()) {
            QSKIP("TUFF_GLTF_VALIDATOR does not name the gltf-validator package");
        }
        Document document = everythingDocument();
        document.setVolume(LayerId{3}, filled(arch(), {{2, 0, 0}, {5, 4, 1}}, Voxel(7, {9, 80, 200})));
        document.layers.emplace_back(flipbook());
        const std::vector<Values> extras{
            {},
            {{"occlusion", true}, {"collider", word("boxes")}},
            {{"lods", whole(2)}, {"collider", word("mesh")}},
            {{"tile_size", whole(4)}, {"lods", whole(1)}, {"collider", word("box")}},
            {{"merge", true}, {"skip_cavities", true}, {"skip_sides", word("bottom")}},
            {{"split_layers", true}, {"texture_size", whole(32)}, {"pivot", word("centre")}}};
        const TemporaryFolder folder;
        int number = 0;
        const auto writeEach = [&](const Values& mode, const char* extension) {
            for (Values options : extras) {
                options.insert(mode.begin(), mode.end());
                QVERIFY(save(document, folder / fmt::format("{}{}", number++, extension), options));
            }
        };
        for (const char* colour : {"atlas", "palette", "vertex"}) {
            for (const char* topology : {"polygons", "quads", "cubes", "smooth"}) {
                writeEach({{"topology", word(topology)}, {"colour", word(colour)}}, ".glb");
            }
            for (const char* preset : {"godot", "unity", "unreal", "blender", "threejs"}) {
                writeEach({{"preset", word(preset)}, {"colour", word(colour)}}, ".gltf");
            }
        }
        const Run result = runKhronosValidator(folder);
        QVERIFY2(result.status == 0, (result.out + result.err).c_str());
    }
};

TUFF_TEST_CASE(ExportSceneTest)
#include "export_scene_test.moc"
