#include "engine/core/oklab.hpp"
#include "engine/voxelize/voxelize.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>
#include <glm/geometric.hpp>

#include <numbers>

using namespace tuff;
using namespace tuff::test;

namespace {

void addFace(TriangleMesh& mesh, const std::vector<Real3>& points) {
    std::vector<std::uint32_t> corners;
    for (const Real3 point : points) {
        corners.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
        mesh.vertices.push_back({point});
    }
    REQUIRE(addPolygon(mesh, corners, 0));
}

/// Two triangles for each side, in the order of `sixSteps`.
void addBox(TriangleMesh& mesh, Real3 low, Real3 high) {
    for (int side = 0; side < 6; ++side) {
        const Int3 u = unitStep((side / 2 + 2 - side % 2) % 3);
        const Int3 v = unitStep((side / 2 + 1 + side % 2) % 3);
        const auto at = [&](Int3 corner) {
            return glm::mix(low, high, Real3(corner + unitStep(side / 2) * (side % 2)));
        };
        addFace(mesh, {at(Int3(0)), at(u), at(u + v), at(v)});
    }
}

TriangleMesh sphere(double radius) {
    constexpr int rings = 40;
    const auto at = [&](int ring, int segment) {
        const double down = std::numbers::pi * ring / rings;
        const double round = std::numbers::pi * (segment % (2 * rings)) / rings;
        return radius *
               Real3(std::sin(down) * std::cos(round), std::cos(down), std::sin(down) * std::sin(round));
    };
    TriangleMesh mesh;
    forEachCell({Int3(0), {rings, 2 * rings, 1}}, [&](Int3 i) {
        addFace(mesh, {at(i.x, i.y), at(i.x, i.y + 1), at(i.x + 1, i.y + 1), at(i.x + 1, i.y)});
    });
    return mesh;
}

void addObject(TriangleMesh& mesh, const std::string& name, const MeshMaterial& material,
               const std::function<void()>& addTriangles) {
    const std::size_t first = mesh.triangles.size();
    addTriangles();
    const std::uint32_t object = mesh.addObject(name);
    for (MeshTriangle& triangle : std::span(mesh.triangles).subspan(first)) {
        triangle.object = object;
        triangle.material = static_cast<std::uint32_t>(mesh.materials.size());
    }
    mesh.materials.push_back(material);
}

Document layersOf(const TriangleMesh& mesh) {
    Warnings warnings;
    Progress progress;
    return voxelize(mesh, {.voxelSize = 1}, "", warnings, progress).value();
}

Result<Volume> voxelsOf(const TriangleMesh& mesh, const VoxelizeOptions& options = {.voxelSize = 1}) {
    Warnings warnings;
    Progress progress;
    return voxelize(mesh, options, "", warnings, progress).map([](const Document& document) {
        return volumeIn(document);
    });
}

/// Whether it is the ball of radius 12, as far as its facets allow. It may lack cells in `dent`.
bool isBall(const Volume& volume, const Box& dent = {}) {
    constexpr double slack = 0.05;
    bool right = true;
    forEachCell({Int3(-14), Int3(14)}, [&](Int3 cell) {
        const double beyond = glm::length(Real3(cell) + 0.5) - 12;
        right = right && (volume.at(cell).solid() ? beyond < slack : beyond > -slack || dent.contains(cell));
    });
    return right;
}

void flip(MeshTriangle& triangle) {
    std::swap(triangle.corners[1], triangle.corners[2]);
}

} // namespace

class VoxelizeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aVoxelTakesTheAverageOfWhatShowsOnIt() {
        TriangleMesh mesh;
        addFace(mesh, {{0, 0, 0.5}, {4, 0, 0.5}, {4, 4, 0.5}, {0, 4, 0.5}});
        for (MeshVertex& vertex : mesh.vertices) {
            vertex.uv = vertex.position / 4.0;
        }
        const Box square{Int3(0), {4, 4, 1}};
        // Half of the light is 188.
        for (const int side : {8, 16, 64, 512}) {
            Image checks{side, side};
            forEachCell({Int3(0), {side, side, 1}}, [&](Int3 texel) {
                checks.pixels.push_back(
                    {{(texel.x + texel.y) % 2 == 0 ? std::uint8_t{255} : std::uint8_t{0}, 7, 0}});
            });
            mesh.materials[0] = {.texture = Shared(checks)};
            QVERIFY(voxelsOf(mesh) == filled({}, square, Voxel(1, {188, 7, 0})));
            QVERIFY(
                voxelsOf(mesh, {.voxelSize = 1, .sampling = ColourSampling::Centre})->at(Int3(0)).colour().r %
                    255 ==
                0);
        }

        // A decal over a quarter of one voxel hides what is under it, and the back of the wall does not
        // count.
        TriangleMesh wall;
        addBox(wall, {0, 0, 0}, {3, 3, 3});
        const std::size_t boxVertices = wall.vertices.size();
        addFace(wall, {{1, 1, 2.99}, {2, 1, 2.99}, {2, 2, 2.99}, {1, 2, 2.99}});
        addFace(wall, {{1, 1, 2.9}, {1, 2, 2.9}, {2, 2, 2.9}, {2, 1, 2.9}});
        addFace(wall, {{1, 1, 3}, {1.25, 1, 3}, {1.25, 2, 3}, {1, 2, 3}});
        wall.materials[0] = {};
        for (std::size_t i = 0; i < wall.vertices.size(); ++i) {
            wall.vertices[i].colour = i < boxVertices
                                          ? glm::vec4(0, 0, 1, 1)
                                          : glm::vec4(i >= boxVertices + 8, i < boxVertices + 8, 0, 1);
        }
        std::ranges::rotate(wall.triangles, wall.triangles.end() - 2);
        QVERIFY(voxelsOf(wall)->at({1, 1, 2}).colour() == (Rgb{137, 0, 225}));
        wall.vertices.end()[-3].position.x = wall.vertices.end()[-2].position.x = 1.05;
        QVERIFY(voxelsOf(wall)->at({1, 1, 2}).colour() == (Rgb{0, 0, 255}));
    }

    static void objectsThatOverlapAreEachWholeInTheirOwnColours() {
        QVERIFY(holds([] {
            TriangleMesh mesh;
            std::map<std::string, Volume> wanted;
            for (const Rgb colour : {Rgb{255, 0, 0}, Rgb{0, 255, 0}, Rgb{0, 0, 255}}) {
                const Int3 low = drawCell({Int3(0), Int3(14)});
                const Box box{low, low + drawCell({Int3(1), Int3(14)})};
                addObject(mesh, hexColour(colour), {.colour = {toLinearLight(colour), 1}},
                          [&] { addBox(mesh, box.min, box.max); });
                wanted[hexColour(colour)] = filled({}, box, Voxel(1, colour));
            }
            const Document document = layersOf(mesh);
            REQUIRE(document.layers.size() == 3);
            for (const Shared<Layer>& layer : document.layers) {
                REQUIRE(layer->asVolume()->volume == wanted.at(layer->name));
            }
        }));
    }

    static void theOutermostObjectComesOnTop() {
        TriangleMesh mesh;
        addObject(mesh, "Body", {.colour = {1, 0, 0, 1}}, [&] { addBox(mesh, Real3(0.2), Real3(5.8)); });
        addObject(mesh, "Shirt", {.colour = {0, 0, 1, 1}}, [&] { addBox(mesh, Real3(0), Real3(6)); });
        const Document document = layersOf(mesh);
        QVERIFY(merged(document) == filled({}, {Int3(0), Int3(6)}, Voxel(1, {0, 0, 255})));
        QVERIFY(document.layers[1]->asVolume()->volume ==
                filled({}, {Int3(0), Int3(6)}, Voxel(1, {255, 0, 0})));
    }

    static void aShellOfSeveralObjectsIsFilled() {
        TriangleMesh mesh;
        addBox(mesh, Real3(0), Real3(5));
        for (MeshTriangle& triangle : mesh.triangles) {
            triangle.object = mesh.addObject("Side");
        }
        QVERIFY(merged(layersOf(mesh)) == filled({}, {Int3(0), Int3(5)}, Voxel(1, {204, 204, 204})));
    }

    static void whatLiesWithinAnotherShellKeepsToItself() {
        TriangleMesh mesh;
        addObject(mesh, "", {.colour = {1, 0, 0, 1}}, [&] { addBox(mesh, Real3(3), Real3(6)); });
        addObject(mesh, "", {.colour = {0, 0, 1, 1}}, [&] { addBox(mesh, Real3(0), Real3(9)); });
        QVERIFY(voxelsOf(mesh) == filled(filled({}, {Int3(0), Int3(9)}, Voxel(1, {0, 0, 255})),
                                         {Int3(3), Int3(6)}, Voxel(1, {255, 0, 0})));

        TriangleMesh bowl;
        addObject(bowl, "Bowl", {.surface = {.transparency = 1}}, [&] { addBox(bowl, Real3(0), Real3(9)); });
        addObject(bowl, "Fish", {}, [&] { addBox(bowl, Real3(3), Real3(6)); });
        QCOMPARE(layersOf(bowl).layers[0]->name, "Fish");
    }

    static void aSurfaceJustUnderAnotherDoesNotShow() {
        TriangleMesh mesh = sphere(12);
        mesh.materials = {{.colour = {0, 0, 1, 1}}, {.colour = {1, 0, 0, 1}}};
        const TriangleMesh inner = sphere(11.7);
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.insert(mesh.vertices.end(), inner.vertices.begin(), inner.vertices.end());
        for (const MeshTriangle& triangle : inner.triangles) {
            mesh.triangles.push_back(
                {{first + triangle.corners[0], first + triangle.corners[1], first + triangle.corners[2]}, 1});
        }
        const Volume ball = voxelsOf(mesh).value();
        forEachCell(ball.bounds(), [&](Int3 cell) {
            const bool outer =
                std::ranges::any_of(sixSteps, [&](Int3 step) { return !ball.at(cell + step).solid(); });
            QVERIFY(!outer || ball.at(cell).colour().r == 0);
        });
    }

    static void aShellThatIsCutAwayEnclosesNothing() {
        TriangleMesh mesh;
        addBox(mesh, Real3(2), Real3(4));
        addBox(mesh, Real3(0), Real3(6));
        mesh.materials.push_back({.colour = glm::vec4(0), .leastAlpha = 0.5});
        std::for_each(mesh.triangles.begin() + 12, mesh.triangles.end(),
                      [](MeshTriangle& triangle) { triangle.material = 1; });
        QVERIFY(voxelsOf(mesh)->bounds() == (Box{Int3(2), Int3(4)}));
    }

    static void aSphereGivesTheCellsWhoseCentresItHolds() {
        QVERIFY(isBall(*voxelsOf(sphere(12))));
        QVERIFY(voxelsOf(sphere(0.3), {.resolution = 24}).value() == voxelsOf(sphere(12)).value());
    }

    static void theSurfaceIsThinAndHasNoGap() {
        const PlainGrid solid = PlainGrid::of(*voxelsOf(sphere(12)), {Int3(-14), Int3(14)});
        const PlainGrid outermost = solid.mapped([&](Int3 cell) {
            return std::ranges::all_of(sixSteps, [&](Int3 step) { return solid.at(cell + step).solid(); })
                       ? Voxel()
                       : solid.at(cell);
        });
        QVERIFY(outermost.matches(*voxelsOf(sphere(12), {.voxelSize = 1, .fill = MeshFill::Surface})));
    }

    static void overlappingBoxesGiveTheirUnion() {
        QVERIFY(holds([] {
            PlainGrid grid({Int3(-20), Int3(20)});
            TriangleMesh mesh;
            for (int count = draw(1, 6); count > 0; --count) {
                const Box box = Box::spanning(drawCell(grid.box()), drawCell(grid.box()));
                grid.fill(box, Voxel(1, {204, 204, 204}));
                addBox(mesh, box.min, box.max);
            }
            REQUIRE(grid.matches(*voxelsOf(mesh)));
        }));
    }

    static void holesAndFlippedFacesDoNotEmptyIt() {
        TriangleMesh holed = sphere(12);
        std::erase_if(holed.triangles, [&](const MeshTriangle& triangle) {
            return glm::distance(holed.vertices[triangle.corners[0]].position, Real3(7)) < 3;
        });
        QVERIFY(isBall(*voxelsOf(holed), {Int3(4), Int3(10)}));
        TriangleMesh flipped = sphere(12);
        for (std::size_t i = 0; i < flipped.triangles.size(); i += 3) {
            flip(flipped.triangles[i]);
        }
        QVERIFY(isBall(*voxelsOf(flipped)));
        TriangleMesh insideOut = sphere(12);
        std::ranges::for_each(insideOut.triangles, flip);
        QVERIFY(isBall(*voxelsOf(insideOut)));
        for (int side = 0; side < 6; ++side) {
            TriangleMesh box;
            addBox(box, Real3(0), {5, 6, 7});
            box.triangles.erase(box.triangles.begin() + 2 * side, box.triangles.begin() + 2 * side + 2);
            QCOMPARE(voxelsOf(box)->solidCount(), 5 * 6 * 7U);
        }
    }

    static void sheetsStaySheets() {
        TriangleMesh mesh;
        for (const double y : {0.0, 7.5}) {
            // An L, which a fan from its first corner would get wrong.
            addFace(mesh, {{8, y, 2}, {2, y, 2}, {2, y, 8}, {0, y, 8}, {0, y, 0}, {8, y, 0}});
        }
        QCOMPARE(voxelsOf(mesh)->solidCount(), 2 * (64 - 36U));
    }

    static void aWireThinnerThanAVoxelStaysJoined() {
        TriangleMesh mesh;
        addBox(mesh, Real3(0), Real3(6));
        addBox(mesh, {2.1, 5, 2.1}, {2.3, 20, 2.3});
        const Volume volume = voxelsOf(mesh).value();
        QCOMPARE(volume.solidCount(), 6 * 6 * 6 + 14U);
        QCOMPARE(cropped(volume, {{2, 6, 2}, {3, 20, 3}}).solidCount(), 14U);
    }

    static void coloursMultiplyInLinearLightAndAlphaCutsOut() {
        TriangleMesh mesh;
        addFace(mesh, {{0, 0, 0}, {4, 0, 0}, {4, 1, 0}, {0, 1, 0}});
        for (MeshVertex& vertex : mesh.vertices) {
            vertex.uv = {vertex.position.x / 2, 0};
            vertex.colour = {1, 0.216, 1, 1};
        }
        const Image image{2, 1, {{{255, 255, 40}, 255}, {{}, 0}}};
        mesh.materials = {{.colour = {0, 1, 1, 1},
                           .texture = Shared(image),
                           .wrap = {TextureWrap::Mirror},
                           .leastAlpha = 0.5}};
        const Voxel seen(1, {0, 128, 40});
        const Volume volume = voxelsOf(mesh).value();
        QVERIFY(volume == volumeOf({{{0, 0, 0}, seen}, {{3, 0, 0}, seen}}));
    }

    static void limitsAreCheckedFirst() {
        QVERIFY(failsWith(voxelsOf(sphere(1e6)), "larger voxels"));
        QVERIFY(failsWith(voxelsOf(sphere(1), {.resolution = 4096}), "larger voxels"));
        QVERIFY(failsWith(voxelsOf(sphere(std::nan(""))), "not a number"));
        QVERIFY(failsWith(voxelsOf({}), "no visible triangles"));
        TriangleMesh stack;
        for (int i = 0; i < 40; ++i) {
            addFace(stack, {{0, 0, 0}, {2000, 0, 0}, {0, 0, 2000}});
        }
        QVERIFY(failsWith(voxelsOf(stack), "voxel faces"));
    }
};

TUFF_TEST_CASE(VoxelizeTest)
#include "voxelize_test.moc"
