#include "tests/support/posed_documents.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/tracing.hpp"

#include <QTest>

#include <random>

using namespace tuff;
using namespace tuff::test;

namespace {

/// The nearest cube on a ray, by trying every one. Distances are in metres.
struct PlainHit {
    double distance = HUGE_VAL;
    Voxel voxel;
    Real3 normal{0};
    /// How near the ray comes to starting in a cube, or to passing an edge, in voxels. Rounding decides such
    /// rays.
    double doubt = HUGE_VAL;

    void tryCube(const Placement& grid, Int3 cell, Voxel own, Real3 origin, Real3 direction) {
        const Real3 from = grid.toGrid(origin);
        const Real3 along = grid.directionToGrid(direction);
        const Real3 a = (Real3(cell) - from) / along;
        const Real3 b = (Real3(cell + 1) - from) / along;
        const Real3 entries = glm::min(a, b);
        const Real3 exits = glm::max(a, b);
        const double entry = std::max({entries.x, entries.y, entries.z});
        const double exit = std::min({exits.x, exits.y, exits.z});
        if (exit > 0) {
            doubt =
                std::min(doubt, entry < 0 && entry < exit ? 0 : std::abs(exit - entry) * glm::length(along));
        }
        if (entry > 0 && entry < exit && entry < distance - 1e-7) {
            const int axis = entry == entries.x ? 0 : 1 + static_cast<int>(entry != entries.y);
            *this = {entry, own, grid.normalToWorld(Real3(unitStep(axis)) * -glm::sign(along[axis])), doubt};
        }
    }
};

/// How many rays met something. It is -1 if any differs from brute force.
int compareWithBruteForce(const std::vector<PlacedVolume>& volumes, unsigned seed) {
    std::vector<std::tuple<const PlacedVolume*, Int3, Voxel>> cubes;
    for (const PlacedVolume& placed : volumes) {
        walk(placed.volume, [&](const Node& node, NodePlace place) {
            forEachCell(place.level == 0 && !node.isAir() ? place.box() : Box(), [&](Int3 cell) {
                if (const Voxel voxel = node.at(cellIndex(cell)); voxel.solid()) {
                    cubes.emplace_back(&placed, cell, voxel);
                }
            });
            return !node.isAir();
        });
    }
    const trace::Scene scene = tracedScene({volumes}, {});
    const trace::Geometry& geometry = scene.geometry();
    std::mt19937 random(seed);
    const auto anyOffset = [&] {
        return Real3{random() % 2001, random() % 2001, random() % 2001} / 1000.0 - 1.0;
    };
    int met = 0;
    for (int i = 0; i < 150; ++i) {
        const auto& [aimedAt, cell, unused] = cubes[random() % cubes.size()];
        const Real3 target = aimedAt->placement.toWorld(Real3(cell) + 0.5003 + anyOffset());
        const Real3 origin = target + (anyOffset() + 1e-4) * (i % 2 == 0 ? 1.0 : 40.0);
        const Real3 direction = glm::normalize(target - origin);
        PlainHit plain;
        for (const auto& [placed, own, voxel] : cubes) {
            plain.tryCube(placed->placement, own, voxel, origin, direction);
        }
        if (plain.doubt < 0.01) {
            continue;
        }
        const trace::Ray ray{geometry.toScene(origin), direction};
        trace::Crossing crossing;
        const bool found = geometry.cross(ray, trace::farAway, crossing);
        if (found != plain.voxel.solid() ||
            (found && (crossing.voxel != plain.voxel ||
                       std::abs(crossing.distance * geometry.unit() - plain.distance) > 2e-3 ||
                       glm::distance(Real3(geometry.faceOf(ray, crossing).normal), plain.normal) > 1e-4))) {
            return -1;
        }
        met += found ? 1 : 0;
    }
    return met;
}

} // namespace

class GeometryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void hitsAgreeWithBruteForce() {
        for (unsigned seed = 0; seed < 6; ++seed) {
            std::mt19937 random(seed);
            // From a dense lump to specks that are many levels of the tree apart, far from the origin too.
            const int spread = 10 << seed;
            const Int3 middle(seed % 2 == 0 ? 0 : 5'000'000, -7, 0);
            VolumeWriter cells;
            for (int i = 0; i < 400; ++i) {
                cells.set(middle + Int3{random() % spread, random() % spread, random() % spread} - spread / 2,
                          Voxel(1, {static_cast<std::uint8_t>(i), 9, 9}));
            }
            QVERIFY(compareWithBruteForce(placeVisibleLayers(Document::withVolume(cells.commit())), seed) >
                    10);
        }
    }

    static void hitsOnPosedLayersAgreeWithBruteForce() {
        for (unsigned seed = 0; seed < 12; ++seed) {
            QVERIFY(compareWithBruteForce(placeVisibleLayers(drawnPosedTree(seed, DrawnPoses::Any)), seed) >
                    10);
        }
    }

    static void linkedCopiesShareOneTreeAndAnEditKeepsTheRest() {
        const Volume wall = filled(lopsided(), {{40, 0, 0}, {90, 30, 3}}, red);
        const trace::Scene scene = tracedScene(subjectOf({wall, wall}), {});
        QVERIFY(scene.geometry().instances()[0].tree == scene.geometry().instances()[1].tree);

        trace::VoxelTree::Cache cache;
        const auto before = cache.cubeOf(wall.nodeAt({{48, 0, 0}, 0}), 0, Progress());
        const Volume edited = filled(wall, {Int3(-3), Int3(-2)}, blue);
        QVERIFY(cache.cubeOf(edited.nodeAt({{48, 0, 0}, 0}), 0, Progress()) == before);
    }

    static void theTopLayerWinsWhereFacesCoincide() {
        const Box box{Int3(0), Int3(4)};
        for (const auto& [top, below] : {std::pair(red, blue), {blue, red}}) {
            const trace::Scene scene =
                tracedScene(subjectOf({filled({}, box, top), filled({}, box, below)}), {});
            trace::Crossing crossing;
            QVERIFY(scene.geometry().cross({{0.3F, 0.2F, 50}, {0, 0, -1}}, trace::farAway, crossing));
            QVERIFY(crossing.voxel == top);
        }
    }

    static void aRayInsideGlassEndsWhereTheGlassDoes() {
        constexpr Voxel glass(2, whiteColour);
        const Volume tank =
            filled(filled({}, {Int3(-100), Int3(100)}, glass), {{70, -5, -5}, {71, 5, 5}}, red);
        const trace::Scene scene = tracedScene(subjectOf({tank}, {.transparency = 1}), {});
        trace::Crossing crossing;
        QVERIFY(scene.geometry().cross({{0.5F, 0.5F, 0.5F}, {1, 0, 0}}, trace::farAway, crossing));
        QVERIFY(crossing.from == glass && crossing.voxel == red && within(crossing.distance, 69.5, 1e-5));
        QVERIFY(scene.geometry().cross({{0.5F, 0.5F, 0.5F}, {-1, 0, 0}}, trace::farAway, crossing));
        QVERIFY(!crossing.voxel.solid() && within(crossing.distance, 100.5, 1e-5));
    }

    static void aSceneThatIsTooWideForFloatsIsRefused() {
        const Volume specks = volumeOf({{{0, 0, 0}, red}, {{300'000, 0, 0}, red}});
        QVERIFY(!trace::SceneBuilder().build(subjectOf({specks}), {}, Progress()));
    }
};

TUFF_TEST_CASE(GeometryTest)
#include "geometry_test.moc"
