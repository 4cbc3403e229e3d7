#include "engine/volume/fill.hpp"
#include "engine/volume/per_cell.hpp"
#include "engine/volume/watertight_resample.hpp"
#include "tests/support/plain_parts.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>
#include <glm/geometric.hpp>

#include <random>

using namespace tuff;
using namespace tuff::test;

class WatertightResampleTest : public QObject {
    Q_OBJECT

    /// Every fourth is a turn by 45° about one axis, where lines of centres meet the edges of voxels.
    static AffineMap drawnMap(unsigned seed, Real3 scale) {
        std::mt19937 random(seed);
        const auto three = [&](double most) {
            return Real3{random() % 1000, random() % 1000, random() % 1000} * (most / 1000);
        };
        if (seed % 4 == 0) {
            return {rotationOf(Real3(unitStep(static_cast<int>(seed / 4 % 3))) * 45.0) * scaleMatrix(scale),
                    Real3(0.5)};
        }
        return {rotationOf(three(360)) * scaleMatrix(scale), three(16)};
    }

    static PlainGrid through(const Volume& volume, const AffineMap& map) {
        Progress progress;
        const Volume result = resampledWatertight(volume, map, progress).value();
        return PlainGrid::of(result, result.bounds().grown(1));
    }

    /// Its skin is red, and its voxels there touch in many places only along edges.
    static Volume ball(int radius, Voxel filling) {
        const auto inside = [&](Int3 cell) { return glm::length(Real3(cell) + 0.5) < radius; };
        return PlainGrid({Int3(-radius), Int3(radius)})
            .mapped([&](Int3 cell) {
                const bool deep =
                    std::ranges::all_of(sixSteps, [&](Int3 step) { return inside(cell + step); });
                const Voxel own = deep ? filling : red;
                return inside(cell) ? own : Voxel();
            })
            .toVolume();
    }

private Q_SLOTS:
    static void aShellOfOneVoxelStaysSealed() {
        const Volume box = filled(filled({}, {Int3(-8), Int3(8)}, red), {Int3(-7), Int3(7)}, {});
        const Volume sphere = ball(8, {});
        for (unsigned seed = 0; seed < 16; ++seed) {
            const AffineMap map =
                drawnMap(seed, std::array<Real3, 3>{Real3(1), Real3(0.4), {1.6, 0.5, 1}}[seed % 3]);
            const PlainGrid grid = through(seed < 4 ? box : sphere, map);
            const PlainGrid outer =
                grid.flooded(grid.box().min, [&](Int3 cell) { return !grid.at(cell).solid(); });
            const Int3 middle = glm::floor(map.offset);
            QVERIFY2(!grid.at(middle).solid() && !outer.at(middle).solid(), std::to_string(seed).c_str());
        }
    }

    static void aPoleStaysOnePartOfItsLength() {
        for (unsigned seed = 0; seed < 36; ++seed) {
            // It is straight, or its voxels touch by edges, or by corners.
            const Int3 step(1, seed % 3 > 0 ? 1 : 0, seed % 3 > 1 ? 1 : 0);
            Volume pole = filled({}, {Int3(-3), Int3(1)}, blue);
            for (int i = 1; i < 12; ++i) {
                pole = filled(pole, {step * i, step * i + 1}, red);
            }
            const AffineMap map =
                drawnMap(seed, std::array<Real3, 3>{Real3(1), Real3(0.3), {2.2, 0.3, 0.4}}[seed / 12]);
            const PlainGrid grid = through(pole, map);
            QVERIFY2(plainParts(grid, Connectivity::Corners).size() == 1, std::to_string(seed).c_str());
            QVERIFY(grid.box().contains(Int3(glm::floor(map(Real3(step * 11) + 0.5)))));
        }
    }

    static void aSolidBodyKeepsItsSizeAndItsSkin() {
        const Volume cube = filled(filled({}, {Int3(-9), Int3(9)}, red), {Int3(-8), Int3(8)}, blue);
        const Volume sphere = ball(10, blue);
        for (unsigned seed = 1; seed < 8; ++seed) {
            const double scale = seed % 3 == 0 ? 0.5 : 1;
            const Volume& body = seed % 2 == 0 ? cube : sphere;
            const PlainGrid grid = through(body, drawnMap(seed, Real3(scale)));
            const double growth = static_cast<double>(grid.count()) / static_cast<double>(body.solidCount()) /
                                  (scale * scale * scale);
            QVERIFY2(growth > 0.95 && growth < 1.08, std::to_string(growth).c_str());
            int bare = 0;
            forEachCell(grid.box(), [&](Int3 cell) {
                const auto open = [&](Int3 step) { return !grid.at(cell + step).solid(); };
                bare += grid.at(cell) == blue && std::ranges::any_of(sixSteps, open) ? 1 : 0;
            });
            QCOMPARE(bare, 0);
        }
    }

    static void theExtremesGiveAVoxelOrAnError() {
        Progress progress;
        const Volume cube = filled({}, {Int3(0), Int3(20)}, red);
        QCOMPARE(
            resampledWatertight(cube, {rotationOf({10, 20, 30}) * 0.001, Real3(0.5)}, progress)->solidCount(),
            1U);
        QVERIFY(resampledWatertight(cube, {glm::dmat3(3)}, progress) == filled({}, {Int3(0), Int3(60)}, red));
        QVERIFY(!resampledWatertight(cube, {rotationOf({10, 20, 30}), Real3(1e12)}, progress));
        const Volume huge = filled({}, {Int3(1), {8193, 4097, 8193}}, red);
        QCOMPARE(resampledWatertight(huge, {rotationOf({0, 30, 0})}, progress).error().cause,
                 checkChunksOfWork(HUGE_VAL).error().cause);
        progress.cancel();
        QVERIFY(!resampledWatertight(cube, {rotationOf({10, 20, 30})}, progress));
    }
};

TUFF_TEST_CASE(WatertightResampleTest)
#include "watertight_resample_test.moc"
