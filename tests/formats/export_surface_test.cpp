#include "tests/support/documents.hpp"
#include "tests/support/glb.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>
#include <glm/geometric.hpp>

#include <set>

using namespace tuff;
using namespace tuff::test;

namespace {

const Box space{{-9, -5, -20}, {12, 7, 3}};

/// Green is glass and blue is metal.
Document documentWithSurfaces(const Volume& volume) {
    Document document = Document::withVolume(volume);
    Palette palette = *document.palette;
    palette.entries[green.material()].surface = {.roughness = 0, .transparency = 0.5F};
    palette.entries[blue.material()].surface = {.roughness = 0.25F, .metalness = 1};
    document.palette = Shared(palette);
    return document;
}

/// Red voxels get colours of their own in the upper half, so that a wrong texel cannot pass by chance.
PlainGrid drawModel() {
    PlainGrid grid = PlainGrid::drawn(space);
    grid.set(drawCell(space), red);
    return grid.mapped([&](Int3 cell) {
        const auto own = glm::u8vec3((cell - space.min) * 11);
        return grid.at(cell) == red && cell.y > 0 ? Voxel(1, {own.x, own.y, own.z}) : grid.at(cell);
    });
}

using FaceKey = std::array<int, 6>;

std::set<FaceKey> exposedFaces(const PlainGrid& grid, bool greenIsGlass) {
    std::set<FaceKey> faces;
    forEachCell(grid.box(), [&](Int3 cell) {
        for (const Int3 step : sixSteps) {
            const Voxel beside = grid.at(cell + step);
            if (grid.at(cell).solid() &&
                (!beside.solid() || (greenIsGlass && (beside == green) != (grid.at(cell) == green)))) {
                faces.insert(std::bit_cast<FaceKey>(std::array{cell, step}));
            }
        }
    });
    return faces;
}

/// Calls `visit(cell, normal, triangle, point)` where a triangle covers the same spot of each unit face.
template <class Visit>
void sampleFaces(const Triangles& triangles, Real3 spot, Visit visit) {
    for (const MeshTriangle& triangle : triangles) {
        const Int3 normal = glm::round(glm::normalize(triangle.across()));
        const int axis = mainAxis(normal);
        const Measure own({triangle});
        Box faces{glm::round(own.low), glm::round(own.high)};
        ++faces.max[axis];
        forEachCell(faces, [&](Int3 corner) {
            if (const std::optional<MeshCorner> point =
                    triangle.at(Real3(corner) + spot * Real3(1 - unitStep(axis)))) {
                visit(corner - glm::max(normal, 0), normal, triangle, *point);
            }
        });
    }
}

/// Near three corners of a face, and off every line between lattice points.
constexpr std::array<Real3, 3> spots{
    {{0.01371, 0.02113, 0.03079}, {0.98713, 0.97319, 0.99107}, {0.97117, 0.51303, 0.01931}}};

void requireEachFaceOnceInItsColour(const Glb& glb, const PlainGrid& grid, bool greenIsGlass) {
    const Triangles triangles = glb.triangles();
    for (const Real3 spot : spots) {
        std::set<FaceKey> left = exposedFaces(grid, greenIsGlass);
        sampleFaces(triangles, spot,
                    [&](Int3 cell, Int3 normal, const MeshTriangle& triangle, const MeshCorner& point) {
                        REQUIRE(left.erase(std::bit_cast<FaceKey>(std::array{cell, normal})) == 1);
                        REQUIRE(glb.colourAt(triangle, point) == grid.at(cell).colour());
                        REQUIRE(glm::distance(point.normal, Real3(normal)) < 1e-6);
                        REQUIRE(!greenIsGlass ||
                                glb.item("materials", triangle.material).contains("alphaMode") ==
                                    (grid.at(cell) == green));
                    });
        REQUIRE(left.empty());
    }
}

/// Half the unit faces that touch the points where faces of all three axes meet.
std::size_t fewestTriangles(const PlainGrid& grid) {
    std::size_t touching = 0;
    forEachCell(grid.box().grown(1), [&](Int3 point) {
        Int3 faces(0);
        forEachCell({point - 1, point + 1}, [&](Int3 cell) {
            for (int axis = 0; axis < 3; ++axis) {
                faces[axis] += cell[axis] < point[axis] &&
                                       grid.at(cell).solid() != grid.at(cell + unitStep(axis)).solid()
                                   ? 1
                                   : 0;
            }
        });
        touching += faces.x * faces.y * faces.z > 0 ? faces.x + faces.y + faces.z : 0;
    });
    return touching / 2;
}

Triangles ofMaterials(const Glb& glb, bool transparent) {
    Triangles chosen = glb.triangles();
    std::erase_if(chosen, [&](const MeshTriangle& one) {
        return glb.item("materials", one.material).contains("alphaMode") != transparent;
    });
    return chosen;
}

Volume cube(int edge, Voxel voxel = red) {
    return filled({}, {Int3(0), Int3(edge)}, voxel);
}

} // namespace

class ExportSurfaceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theDefaultHasTheFewestTrianglesAndNoCrack() {
        QCOMPARE(Glb::of(Document::withVolume(cube(32))).triangles().size(), 12U);
        QVERIFY(holds([] {
            const PlainGrid grid = drawModel();
            const Glb glb = Glb::of(Document::withVolume(grid.toVolume()));
            const Measure measure(glb.triangles());
            REQUIRE(measure.closed() && about(measure.volume, static_cast<double>(grid.count())));
            REQUIRE(glb.triangles().size() == fewestTriangles(grid));
            REQUIRE(glb.list("materials").size() == 1 &&
                    glb.item("meshes", 0)["primitives"].toArray().size() == 1);
        }));
    }

    static void everyExposedFaceHasItsVoxelsColour_data() {
        QTest::addColumn<QString>("topology");
        QTest::addColumn<QString>("colour");
        for (const char* topology : {"polygons", "quads", "cubes"}) {
            for (const char* colour : {"atlas", "palette", "vertex"}) {
                QTest::addRow("%s %s", topology, colour) << topology << colour;
            }
        }
    }

    static void everyExposedFaceHasItsVoxelsColour() {
        QFETCH(QString, topology);
        QFETCH(QString, colour);
        const auto property = [&] {
            const PlainGrid grid = drawModel();
            Values options{{"topology", topology.toStdString()}, {"colour", colour.toStdString()}};
            // A small page splits regions, and takes several textures.
            options["texture_size"] = whole(draw(0, 1) == 0 ? 4096 : 32);
            if (draw(0, 1) == 1) {
                options["texels"] = whole(1);
            }
            options["padding"] = whole(draw(0, 8));
            if (draw(0, 1) == 1) {
                options["tile_size"] = whole(draw(5, 12));
            }
            const Glb glb = Glb::of(documentWithSurfaces(grid.toVolume()), options);
            requireEachFaceOnceInItsColour(glb, grid, true);
            REQUIRE(topology == "quads" ||
                    (Measure(ofMaterials(glb, false)).closed() && Measure(ofMaterials(glb, true)).closed()));
            for (const QImage& page : glb.images) {
                REQUIRE(std::max(page.width(), page.height()) <=
                        std::get<std::int64_t>(options["texture_size"]));
            }
        };
        QVERIFY(holds(property, 8));
    }

    static void bilinearFilteringReachesOnlyNeighbouringVoxels() {
        const auto property = [] {
            const PlainGrid grid = drawModel();
            const int texels = draw(1, 4);
            const Glb glb = Glb::of(Document::withVolume(grid.toVolume()), {{"texels", whole(texels)}});
            // A gap of one painted pixel within a region has only one colour for the faces on both its sides.
            const int reach = texels == 1 || texels == 4 ? 2 : 1;
            QCOMPARE(glb.item("samplers", 0)["magFilter"].toInt(), 9728);
            const glm::dvec2 size(glb.images.at(0).width(), glb.images.at(0).height());
            for (const Real3 spot : spots) {
                sampleFaces(glb.triangles(), spot,
                            [&](Int3 cell, Int3 normal, const MeshTriangle& triangle, MeshCorner point) {
                                std::vector<Rgb> near;
                                const Int3 sideways = (1 - glm::abs(normal)) * reach;
                                forEachCell(Box::spanning(cell - sideways, cell + sideways), [&](Int3 other) {
                                    near.push_back(grid.at(grid.at(other).solid() ? other : cell).colour());
                                });
                                const glm::dvec2 middle = point.uv;
                                for (int corner = 0; corner < 4; ++corner) {
                                    point.uv = middle + (glm::dvec2(childCorner(corner)) - 0.5) / size;
                                    REQUIRE(std::ranges::count(near, glb.colourAt(triangle, point)) > 0);
                                }
                            });
            }
        };
        QVERIFY(holds(property, 10));
    }

    static void regionsOfOneColourShareATexel() {
        const Glb glb = Glb::of(Document::withVolume(filled(cube(40), {Int3(9), Int3(40)}, {})));
        for (const MeshTriangle& triangle : glb.triangles()) {
            QVERIFY(triangle.corners[1].uv == glm::dvec2(6.5 / 16));
        }
        QCOMPARE(glb.images.at(0).size(), QSize(16, 16));
    }

    static void aThinRingDoesNotTakeAPictureOfItsWholeBox() {
        PlainGrid grid({Int3(0), {1500, 1, 1500}});
        forEachCell(grid.box(), [&](Int3 cell) {
            const bool rim = std::min({cell.x, cell.z, 1499 - cell.x, 1499 - cell.z}) == 0;
            grid.set(cell,
                     rim ? Voxel(1, {static_cast<std::uint8_t>(cell.x), static_cast<std::uint8_t>(cell.z), 0})
                         : Voxel());
        });
        const Glb glb = Glb::of(Document::withVolume(grid.toVolume()), {{"texels", whole(1)}});
        QVERIFY(Measure(glb.triangles()).closed());
        QVERIFY(glb.images.size() == 1 && glb.images[0].width() * glb.images[0].height() <= 1500 * 1500 / 2);
    }

    static void vertexColoursAreLinear() {
        const Glb glb = Glb::of(Document::withVolume(cube(1, Voxel(1, {0x80, 0x80, 0x80}))),
                                {{"colour", word("vertex")}});
        QVERIFY(std::abs(glb.triangles()[0].corners[0].colour.g - 0.216) < 0.0005 && glb.images.empty());
    }

    static void occlusionDarkensOnlyWhatLiesInACorner() {
        const Voxel white(1, {255, 255, 255});
        const Volume step = filled(filled({}, {Int3(0), {8, 1, 8}}, white), {{0, 1, 0}, {2, 4, 8}}, white);
        for (const char* colour : {"atlas", "palette", "vertex"}) {
            const Glb glb =
                Glb::of(Document::withVolume(step), {{"colour", word(colour)}, {"occlusion", true}});
            QVERIFY(Measure(glb.triangles()).closed());
            std::array<int, 2> besideWall{};
            for (const int side : {0, 1}) {
                sampleFaces(
                    glb.triangles(), spots[side],
                    [&](Int3 cell, Int3 normal, const MeshTriangle& triangle, const MeshCorner& point) {
                        const int light = glb.colourAt(triangle, point).g;
                        besideWall[side] = cell == Int3(2, 0, 4) && normal.y > 0 ? light : besideWall[side];
                        QVERIFY(light == 255 || (cell.x == 2 && normal.y > 0) ||
                                (cell.y == 1 && normal.x > 0));
                    });
            }
            QVERIFY2(besideWall[0] > 150 && besideWall[0] < 205 && besideWall[1] > 240, colour);
        }
    }

    static void lightmapsDoNotOverlap() {
        const auto property = [] {
            const Glb glb = Glb::of(documentWithSurfaces(drawModel().toVolume()),
                                    {{"lightmap", true}, {"colour", word(draw(0, 1) ? "atlas" : "vertex")}});
            const Triangles triangles = glb.triangles();
            const auto flat = [](MeshTriangle triangle) {
                for (MeshCorner& corner : triangle.corners) {
                    corner.position = {corner.lightmap, 0};
                }
                return triangle;
            };
            const double edge = std::round(
                std::sqrt(glm::length(triangles[0].across()) / glm::length(flat(triangles[0]).across())));
            std::set<std::pair<double, double>> taken;
            sampleFaces(triangles, spots[2], [&](Int3, Int3, const MeshTriangle&, const MeshCorner& point) {
                REQUIRE(point.lightmap == glm::clamp(point.lightmap, 1 / edge, 1 - 1 / edge));
                REQUIRE(
                    taken.emplace(std::floor(point.lightmap.x * edge), std::floor(point.lightmap.y * edge))
                        .second);
            });
        };
        QVERIFY(holds(property, 12));
    }

    static void smoothSurfacesAreClosed() {
        const auto property = [] {
            const PlainGrid grid = drawModel();
            const Glb glb = Glb::of(documentWithSurfaces(grid.toVolume()),
                                    {{"topology", word("smooth")},
                                     {"colour", word(draw(0, 1) ? "atlas" : "vertex")},
                                     {"tile_size", whole(draw(6, 40))}});
            REQUIRE(Measure(ofMaterials(glb, false)).closed() && Measure(ofMaterials(glb, true)).closed());
            REQUIRE(Measure(glb.triangles()).volume > 0);
        };
        QVERIFY(holds(property, 12));
    }

    static void aBallBecomesRoundAndKeepsItsColours() {
        constexpr double radius = 20;
        PlainGrid ball({Int3(-21), Int3(21)});
        forEachCell(ball.box(), [&](Int3 cell) {
            const Voxel half = cell.x < 0 ? red : blue;
            ball.set(cell, glm::length(Real3(cell) + 0.5) < radius ? half : Voxel());
        });
        for (const char* colour : {"atlas", "vertex"}) {
            const Glb glb = Glb::of(Document::withVolume(ball.toVolume()),
                                    {{"topology", word("smooth")}, {"colour", word(colour)}});
            for (const MeshTriangle& triangle : glb.triangles()) {
                const MeshCorner& corner = triangle.corners[0];
                QVERIFY(std::abs(glm::length(corner.position) - radius) < 0.5);
                QVERIFY(glm::dot(corner.normal, glm::normalize(corner.position)) > 0.96);
                QVERIFY(std::abs(corner.position.x) < 2 ||
                        glb.colourAt(triangle, corner) == (corner.position.x < 0 ? red : blue).colour());
            }
            QVERIFY(std::abs(Measure(glb.triangles()).area / (4 * std::numbers::pi * radius * radius) - 1) <
                    0.05);
        }
    }

    static void onlyWhatOpaqueVoxelsSealIsLeftOut() {
        const Volume hollow = filled(filled(cube(9), {Int3(1), Int3(8)}, {}), {Int3(3), Int3(5)}, blue);
        const Values skip{{"skip_cavities", true}};
        QCOMPARE(Measure(Glb::of(documentWithSurfaces(hollow), skip).triangles()).area, 6 * 81.0);
        const Document windowed = documentWithSurfaces(filled(hollow, {{4, 4, 0}, {5, 5, 1}}, green));
        QCOMPARE(Glb::of(windowed, skip).triangles().size(), Glb::of(windowed).triangles().size());
    }

    static void sidesAreLeftOutAsTheWorldSeesThem() {
        const Glb glb =
            Glb::of(everythingDocument(), {{"skip_sides", word("bottom,left")}, {"animation", false}});
        std::set<std::array<int, 3>> normals;
        for (const MeshTriangle& triangle : glb.triangles()) {
            normals.insert(std::bit_cast<std::array<int, 3>>(Int3(glm::round(triangle.corners[0].normal))));
        }
        QVERIFY((normals == std::set<std::array<int, 3>>{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, -1}}));
        const TemporaryFolder folder;
        QVERIFY(failsWith(save(everythingDocument(), folder / "a.glb",
                               {{"skip_sides", word("left,right,top,bottom,front,back")}}),
                          "every side"));
    }

    static void surfacesBecomeAsFewMaterialsAsCanBe() {
        Document document = documentWithSurfaces(volumeOf({{{0, 0, 0}, red},
                                                           {{1, 0, 0}, Voxel(9, {1, 2, 3})},
                                                           {{2, 0, 0}, green},
                                                           {{3, 0, 0}, blue},
                                                           {{4, 0, 0}, Voxel(7, {255, 0, 0})}}));
        Palette palette = *document.palette;
        palette.entries[7] = {"Lamp", {}, {.emission = 0.5F}};
        palette.entries[6] = {"Unused lamp", {}, {.emission = 0.5F}};
        palette.entries[2].name = "Glass";
        palette.entries[3].name = "Steel";
        document.palette = Shared(palette);
        const auto material = [](const Glb& glb, const char* name) {
            return glb.list("materials").at(glb.names("materials").indexOf(name));
        };
        const Glb glb = Glb::of(document);
        QCOMPARE(glb.list("materials").size(), 4);
        QCOMPARE(glb.item("meshes", 0)["primitives"].toArray().size(), 4);
        QCOMPARE(material(glb, "Matte")["pbrMetallicRoughness"]["metallicFactor"], 0);
        QCOMPARE(material(glb, "Steel")["pbrMetallicRoughness"]["metallicFactor"].toDouble(1), 1);
        QCOMPARE(material(glb, "Steel")["pbrMetallicRoughness"]["roughnessFactor"], 0.25);
        QCOMPARE(material(glb, "Glass")["alphaMode"], "BLEND");
        QCOMPARE(material(Glb::of(document, {{"preset", word("blender")}}),
                          "Glass")["extensions"]["KHR_materials_transmission"]["transmissionFactor"],
                 0.5);
        QCOMPARE(material(glb, "Lamp")["emissiveTexture"]["index"], 1);
    }
};

TUFF_TEST_CASE(ExportSurfaceTest)
#include "export_surface_test.moc"
