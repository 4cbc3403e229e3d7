#include "engine/volume/combine.hpp"
#include "engine/volume/fill.hpp"
#include "engine/volume/islands.hpp"
#include "engine/volume/measure.hpp"
#include "engine/volume/merge.hpp"
#include "engine/volume/ray_cast.hpp"
#include "engine/volume/transform.hpp"
#include "tests/support/plain_grid.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class AlgorithmsTest : public QObject {
    Q_OBJECT

    static inline const Box space{{-21, -18, -3}, {19, 17, 34}};

    /// Where a ray enters a cell, by clipping it to the cell's three slabs.
    static double entry(const Ray& ray, Int3 cell) {
        const Real3 a = (Real3(cell) - ray.origin) / ray.direction;
        const Real3 b = (Real3(cell + 1) - ray.origin) / ray.direction;
        const Real3 in = glm::min(a, b);
        const Real3 out = glm::max(a, b);
        const double start = std::max({0.0, in.x, in.y, in.z});
        return start < std::min({out.x, out.y, out.z}) ? start : HUGE_VAL;
    }

    static GridTransform drawTransform() {
        GridTransform transform{.offset = drawCell({Int3(-40), Int3(40)})};
        for (int axis = 0; axis < 3; ++axis) {
            std::swap(transform.axes.source[axis], transform.axes.source[draw(axis, 2)]);
            transform.axes.sign[axis] = draw(0, 1) * 2 - 1;
        }
        return transform;
    }

    static Int3 cellAfter(const GridTransform& transform, Int3 cell) {
        return Int3(glm::floor(transform.axes(Real3(cell) + 0.5))) + transform.offset;
    }

private Q_SLOTS:
    static void fillCropAndReadAgreeWithAPlainArray() {
        QVERIFY(holds([] {
            PlainGrid plain = PlainGrid::drawn(space);
            const Box box = drawBox(space);
            const Voxel value = drawVoxel();
            const Volume volume = filled(plain.toVolume(), box, value);
            plain.fill(box, value);
            REQUIRE(plain.matches(volume));

            const Box part = drawBox(space.grown(3));
            REQUIRE(PlainGrid::of(volume, part).matches(cropped(volume, part)));
            std::vector<Voxel> dense(static_cast<std::size_t>(part.cellCount()), blue);
            volume.read(part, dense);
            auto next = dense.begin();
            forEachCell(part, [&](Int3 cell) { REQUIRE(*next++ == plain.at(cell)); });
        }));
    }

    static void aHugeFillIsExact() {
        const Box box{{-1'000'001, 3, -77}, {999'998, 2'000'001, 1'500'000}};
        const Volume volume = filled({}, box, red);
        QCOMPARE(volume.solidCount(), std::uint64_t{1'999'999} * 1'999'998 * 1'500'077);
        QVERIFY(volume.bounds() == box);
        QVERIFY(filled(volume, box, {}).empty());
    }

    static void transformsAgreeWithMovingEachCell() {
        QVERIFY(holds(
            [] {
                // A few chunks take another way than many.
                const PlainGrid plain = PlainGrid::drawn(draw(0, 2) == 0 ? Box{Int3(-5), Int3(9)} : space);
                const GridTransform transform = drawTransform();
                PlainGrid expected(transform.box(plain.box()));
                forEachCell(plain.box(),
                            [&](Int3 cell) { expected.set(cellAfter(transform, cell), plain.at(cell)); });
                REQUIRE(expected.count() == plain.count());
                REQUIRE(expected.matches(transformed(plain.toVolume(), transform, {}).value()));
            },
            90));
    }

    static void manyInstancesMergeAsIfPaintedFromTheLast() {
        QVERIFY(holds(
            [] {
                std::vector<VolumeInstance> instances;
                PlainGrid expected({Int3(-32), Int3(32)});
                for (int count = draw(0, 6); count > 0; --count) {
                    const PlainGrid plain = PlainGrid::drawn({Int3(-9), Int3(12)});
                    GridTransform transform = drawTransform();
                    transform.offset /= 2;
                    forEachCell(plain.box(), [&](Int3 cell) {
                        if (const Int3 to = cellAfter(transform, cell); !expected.at(to).solid()) {
                            expected.set(to, plain.at(cell));
                        }
                    });
                    // A far voxel makes it a large instance.
                    instances.push_back(
                        {filled(plain.toVolume(), {Int3(200), Int3(200 + draw(0, 3) / 3)}, red), transform});
                }
                Progress progress;
                REQUIRE(expected.matches(
                    cropped(overlayAll(instances, progress).value(), {Int3(-99), Int3(99)})));
            },
            25));
    }

    /// Boxes of a few chunks make nodes that hold one box, which a flood does not enter.
    static void islandsOfBoxesAgreeWithAPlainFlood() {
        QVERIFY(holds(
            [] {
                PlainGrid left({{-3, -3, -3}, {67, 35, 35}});
                for (int count = draw(1, 5); count > 0; --count) {
                    left.fill(drawBox(left.box()), draw(0, 3) == 0 ? Voxel() : red);
                }
                Progress progress;
                const auto compare = [&](const Island& island) {
                    const PlainGrid part =
                        left.flooded(island.seed, [&](Int3 cell) { return left.at(cell).solid(); });
                    VolumeWriter writer;
                    island.writeTo(writer, red);
                    const Volume written = writer.commit();
                    REQUIRE(part.matches(written) &&
                            island.toSelection() == occupancyOf(written, {}).value());
                    REQUIRE(island.bounds() == part.bounds() &&
                            island.cellCount() == static_cast<double>(part.count()));
                    left = left.mapped(
                        [&](Int3 cell) { return part.at(cell).solid() ? Voxel() : left.at(cell); });
                    return Status();
                };
                REQUIRE(
                    forEachIsland(occupancyOf(left.toVolume(), {}).value(), compare, progress).has_value());
                REQUIRE(left.count() == 0);
            },
            25));
    }

    static void hugeBoxesJoinOnlyWhereTheyTouch() {
        const Box first{{-3, 1, 5}, {8191, 4095, 8193}};
        for (const auto& [step, byFaces, byCorners] : {std::tuple(Int3(0, -9, -9), 1, 1),
                                                       {{0, 0, -9}, 2, 1},
                                                       {{0, 0, 0}, 2, 1},
                                                       {{1, -9, -9}, 2, 2}}) {
            const Selection cells = Selection(first).united(Selection({first.max + step, first.max + 700}));
            for (const Connectivity connectivity : {Connectivity::Faces, Connectivity::Corners}) {
                int islands = 0;
                Progress progress;
                const auto count = [&](const Island&) {
                    ++islands;
                    return Status();
                };
                QVERIFY(forEachIsland(cells, count, progress, connectivity));
                QCOMPARE(islands, connectivity == Connectivity::Faces ? byFaces : byCorners);
            }
        }
    }

    static void overlayPrefersTheTop() {
        QVERIFY(holds([] {
            const PlainGrid top = PlainGrid::drawn(space);
            const PlainGrid bottom = PlainGrid::drawn(space);
            PlainGrid expected(space);
            forEachCell(space, [&](Int3 cell) {
                expected.set(cell, top.at(cell).solid() ? top.at(cell) : bottom.at(cell));
            });
            REQUIRE(expected.matches(overlay(top.toVolume(), bottom.toVolume(), {}).value()));
        }));
    }

    static void raysFindTheNearestVoxel() {
        QVERIFY(holds([] {
            const PlainGrid plain = PlainGrid::drawn(space);
            const Volume volume = plain.toVolume();
            for (int i = 0; i < 4; ++i) {
                const Real3 from = Real3(drawCell(space.grown(30))) + Real3(0.3137, 0.5711, 0.7919);
                const Ray ray{from, Real3(drawCell(space)) + Real3(0.6101, 0.2203, 0.4409) - from};
                double nearest = HUGE_VAL;
                forEachCell(space, [&](Int3 cell) {
                    nearest = plain.at(cell).solid() ? std::min(nearest, entry(ray, cell)) : nearest;
                });
                const std::optional<RayHit> hit = castRay(volume, ray);
                REQUIRE(hit.has_value() == (nearest != HUGE_VAL));
                REQUIRE(!hit || (std::abs(hit->distance - nearest) < 1e-9 &&
                                 hit->voxel == plain.at(hit->cell) && hit->voxel.solid()));
                REQUIRE(!hit || nearest == 0 || !plain.at(hit->cell + hit->normal).solid());
            }
        }));
    }

    static void theContentHashIgnoresPositionAndNothingElse() {
        const auto hashOf = [](Int3 at, Int3 step, Voxel second) {
            return contentHash(volumeOf({{at, red}, {at + step, second}}), {}).value();
        };
        const std::uint64_t hash = hashOf({0, 0, 0}, {1, 0, 0}, green);
        QCOMPARE(hashOf({-1000, 15, 77}, {1, 0, 0}, green), hash);
        QVERIFY(hashOf({0, 0, 0}, {-1, 0, 0}, green) != hash);
        QVERIFY(hashOf({0, 0, 0}, {1, 0, 0}, Voxel(9, green.colour())) != hash);
        QVERIFY(hashOf({0, 0, 0}, {1, 0, 0}, Voxel(green.material(), {})) != hash);
        QCOMPARE(countColours(
                     volumeOf({{{0, 0, 0}, red}, {{99, 0, 0}, Voxel(9, red.colour())}, {{1, 0, 0}, blue}})),
                 2U);
    }
};

TUFF_TEST_CASE(AlgorithmsTest)
#include "algorithms_test.moc"
