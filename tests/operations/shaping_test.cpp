#include "engine/edit/curve.hpp"
#include "tests/support/files.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/plain_parts.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>
#include <glm/geometric.hpp>

#include <numbers>

using namespace tuff;
using namespace tuff::test;

class ShapingTest : public QObject {
    Q_OBJECT

    static std::size_t partsOf(const Volume& volume, Connectivity joined) {
        return plainParts(PlainGrid::of(volume, volume.bounds()), joined).size();
    }
    static PlainGrid airAround(const Volume& volume) {
        const PlainGrid plain = PlainGrid::of(volume, volume.bounds().grown(1));
        return plain.flooded(plain.box().min, [&](Int3 cell) { return !plain.at(cell).solid(); });
    }
    static double sealedCells(const Volume& volume) {
        return volume.bounds().grown(1).cellCount() -
               static_cast<double>(airAround(volume).count() + volume.solidCount());
    }
    static std::vector<std::pair<std::string, Values>> deformations() {
        return {{"twist", {{"degrees", 200.0}}},
                {"twist", {{"degrees", -70.0}, {"axis", word("x")}}},
                {"bend", {{"degrees", 150.0}}},
                {"bend", {{"degrees", -60.0}, {"axis", word("z")}, {"anchor", word("middle")}}},
                {"taper", {{"factor", 0.3}}},
                {"shear", {{"degrees", 60.0}}}};
    }
    /// Posts 6 apart, with a rail between them.
    static Volume fence(int posts) {
        Volume volume = filled({}, {{0, 2, 0}, {6 * posts - 5, 3, 1}}, green);
        for (int i = 0; i < posts; ++i) {
            volume = filled(volume, {{6 * i, 0, 0}, {6 * i + 1, 5, 1}}, red);
        }
        return volume;
    }
    static Volume table(int length) {
        return filled(filled({}, {Int3(0), {length, 6, 4}}, red), {{2, 0, 0}, {length - 2, 5, 4}}, {});
    }
    static Volume curved(const std::vector<Int3>& points, Values arguments) {
        arguments["points"] = points;
        return applied({}, "curve", std::move(arguments));
    }

private Q_SLOTS:
    static void factorsGrowAndShrinkAtOnce() {
        const auto property = [] {
            PlainGrid plain = PlainGrid::drawn({Int3(0), {4, 12, 6}});
            plain.set(Int3(0), red);
            plain.set({3, 11, 5}, red);
            const Volume scaled =
                applied(plain.toVolume(), "scale", {{"factors", vectorValue({3, 0.25, 1})}});
            REQUIRE(scaled.bounds() == Box{{-4, 0, 0}, {8, 3, 6}});
            forEachCell(scaled.bounds(), [&](Int3 cell) {
                bool any = false;
                for (int y = 4 * cell.y; y < 4 * cell.y + 4; ++y) {
                    any = any || plain.at({(cell.x + 4) / 3, y, cell.z}).solid();
                }
                REQUIRE(scaled.at(cell).solid() == any);
            });
        };
        QVERIFY(holds(property, 10));
        QVERIFY(failsWith(apply(Document::withVolume(lopsided()), "scale",
                                {{"factor", 2.0}, {"factors", vectorValue(Real3(2))}}),
                          "do not go together"));
    }

    static void lengtheningFindsWhatToRepeat() {
        QVERIFY(applied(table(12), "lengthen", {{"by", whole(37)}}) == table(49));
        QVERIFY(applied(table(12), "lengthen", {{"by", whole(-7)}}) == table(5));
        QVERIFY(applied(fence(3), "lengthen", {{"by", whole(18)}}) == fence(6));
        QVERIFY(applied(fence(3), "lengthen", {{"by", whole(10)}, {"whole_repeats", true}}) == fence(5));
        QVERIFY(applied(fence(5), "lengthen", {{"by", whole(-12)}}) == fence(3));
        // Less than a repeat goes into the rail, and makes no further post.
        QCOMPARE(applied(fence(3), "lengthen", {{"by", whole(2)}}).solidCount(), fence(3).solidCount() + 2);
        QVERIFY(failsWith(apply(Document::withVolume(table(12)), "lengthen", {{"by", whole(-11)}}),
                          "at most 10"));
    }

    static void lengtheningAGivenPartMatchesAPlainArray() {
        const auto property = [] {
            PlainGrid plain = PlainGrid::drawn({Int3(0), {4, 4, 12}});
            plain.set(Int3(0), red);
            plain.set({3, 3, 11}, red);
            const int start = draw(1, 5);
            const int length = draw(1, 5);
            const int by = draw(-5, 20);
            const PlainGrid wanted = PlainGrid({Int3(0), {4, 4, 12 + by}}).mapped([&](Int3 cell) {
                if (cell.z >= start) {
                    cell.z = cell.z < start + by ? start + (cell.z - start) % length : cell.z - by;
                }
                return plain.at(cell);
            });
            REQUIRE(wanted.matches(applied(plain.toVolume(), "lengthen",
                                           {{"axis", word("z")},
                                            {"by", whole(by)},
                                            {"start", whole(start)},
                                            {"length", whole(length)}})));
        };
        QVERIFY(holds(property, 25));
    }

    static void turnedLayersAndGroupsFollowTheWorldsAxes() {
        const Document turned = *apply(*apply(Document::withVolume(table(12)), "group-layer"), "rotate",
                                       {{"axis", word("z")}}, LayerId{2});
        for (const auto& [name, arguments] : std::vector<std::pair<std::string, Values>>{
                 {"lengthen", {{"axis", word("y")}}},
                 {"shear", {}},
                 {"scale", {{"factors", vectorValue({2, 1, 0.5})}}}}) {
            for (const LayerId layer : {firstLayer, LayerId{2}, LayerId::None}) {
                QVERIFY2(merged(*apply(turned, name, arguments, layer)) ==
                             applied(merged(turned), name, arguments),
                         name.c_str());
            }
        }
    }

    static void noAmountChangesNothing() {
        for (const double amount : {0.0, 0.01}) {
            for (const char* name : {"twist", "bend", "shear"}) {
                QVERIFY(applied(lopsided(), name, {{"degrees", amount}}) == lopsided());
            }
            QVERIFY(applied(lopsided(), "taper", {{"factor", 1 + amount}}) == lopsided());
        }
    }

    static void theDeformersMoveVoxelsAsTheySay() {
        const Volume post = filled({}, {Int3(0), {1, 21, 1}}, red);
        const PlainGrid slanted = PlainGrid({Int3(0), {21, 21, 1}}).mapped([](Int3 cell) {
            return cell.x == cell.y ? red : Voxel();
        });
        QVERIFY(slanted.matches(applied(post, "shear", {{"degrees", 45.0}})));

        const Volume ring = applied(post, "bend", {{"degrees", 360.0}});
        const double radius = 21 / (2 * std::numbers::pi);
        forEachCell(ring.bounds(), [&](Int3 cell) {
            QVERIFY(!ring.at(cell).solid() ||
                    std::abs(glm::distance(Real3(cell), Real3(radius, -0.5, 0)) - radius) < 0.75);
        });
        QCOMPARE(ring.bounds().size().x, 8);

        // Anticlockwise from above, +X goes to -Z.
        const Volume plank = filled(filled({}, {{-4, 0, -1}, {4, 9, 1}}, red), {{3, 0, -1}, {4, 9, 1}}, blue);
        const Volume twisted = applied(plank, "twist");
        QVERIFY(twisted.at({3, 0, 0}) == blue && twisted.at({0, 8, -4}) == blue &&
                twisted.at({0, 8, 3}) == red);

        const Volume roof = applied(filled({}, {Int3(0), {9, 5, 3}}, red), "taper",
                                    {{"factor", 1 / 9.0}, {"narrows", word("x")}});
        QVERIFY(PlainGrid({Int3(0), {9, 5, 3}})
                    .mapped([](Int3 cell) { return std::abs(cell.x - 4) <= 4 - cell.y ? red : Voxel(); })
                    .matches(roof));
    }

    static void thinWallsStaySealedAndRodsWhole() {
        const Box box{{-6, 0, -5}, {7, 20, 6}};
        const Volume crate = filled(filled({}, box, red), box.grown(-1), {});
        const Volume ball =
            applied({}, "ellipsoid", {{"start", box.min}, {"end", box.max}, {"hollow", true}});
        const Volume frame =
            filled(filled(crate, {{-6, 1, -4}, {7, 19, 5}}, {}), {{-5, 1, -5}, {6, 19, 6}}, {});
        for (const auto& [name, arguments] : deformations()) {
            QVERIFY2(sealedCells(applied(crate, name, arguments)) > 400, name.c_str());
            QVERIFY2(sealedCells(applied(ball, name, arguments)) > 300, name.c_str());
            QVERIFY2(partsOf(applied(frame, name, arguments), Connectivity::Corners) == 1, name.c_str());
        }
    }

    static void theInsideStaysHidden() {
        const Box box{{-6, 0, -5}, {7, 20, 6}};
        const Volume coated = filled(filled({}, box, red), box.grown(-1), blue);
        for (const auto& [name, arguments] : deformations()) {
            const Volume result = applied(coated, name, arguments);
            int inner = 0;
            int bare = 0;
            forEachCell(result.bounds(), [&](Int3 cell) {
                if (result.at(cell) == blue) {
                    ++inner;
                    bare += std::ranges::all_of(sixSteps,
                                                [&](Int3 step) { return result.at(cell + step).solid(); })
                                ? 0
                                : 1;
                }
            });
            QVERIFY2(inner > 300 && bare == 0, name.c_str());
        }
    }

    static void aSquashedLawnStaysGreen() {
        const Volume lawn = filled(filled({}, {Int3(0), {30, 2, 3}}, red), {{0, 1, 0}, {30, 2, 3}}, green);
        const Volume bent = applied(filled(lawn, {Int3(0), {1, 20, 1}}, blue), "bend");
        for (int x = 8; x < 28; ++x) {
            const Box column = cropped(bent, {{x, -9, 2}, {x + 1, 9, 3}}).bounds();
            QVERIFY2(bent.at(column.max - 1) == green, std::to_string(x).c_str());
        }
    }

    static void aDeformerLeavesCopiesAndWhatIsNotSelected() {
        const Document linked = *apply(Document::withVolume(table(12)), "link-layer");
        const Outcome bent = *outcomeOf(linked, {"bend", {firstLayer}});
        QVERIFY(volumeIn(bent.document) == applied(table(12), "bend") && bent.warnings.size() == 1);
        QVERIFY(volumeIn(bent.document, LayerId{2}) == table(12));

        Document selected = Document::withVolume(filled(table(12), {Int3(30), Int3(32)}, blue));
        selected.selection = Selection(table(12).bounds());
        QVERIFY(volumeIn(*apply(selected, "twist")) ==
                filled(applied(table(12), "twist"), {Int3(30), Int3(32)}, blue));
    }

    static void aCurveRunsThroughItsPoints() {
        const std::vector<Int3> square{{10, 0, 0}, {0, 0, 10}, {-10, 0, 0}, {0, 0, -10}};
        const std::vector<Real3> loop = curveThrough(square, true, true);
        QVERIFY(loop.front() == loop.back());
        for (const Real3 point : loop) {
            // Straight legs would come within 7.1, and the spline's middle lies at 6.25 times the root of 2.
            const double radius = glm::length(point - 0.5);
            QVERIFY(radius > 8.83 && radius < 10.001);
        }
        QCOMPARE(curveThrough(square, false, false).size(), 4);
    }

    static void aCurveHasNoGaps() {
        const auto property = [] {
            std::vector<Int3> points(draw(1, 4));
            std::ranges::generate(points, [] { return drawCell({Int3(-10), Int3(10)}); });
            const Volume tube =
                curved(points, {{"size", whole(draw(1, 6))},
                                {"end_size", whole(draw(0, 3))},
                                {"profile", word(std::array{"round", "square", "flat"}[draw(0, 2)])},
                                {"smooth", draw(0, 1) == 1},
                                {"closed", draw(0, 1) == 1}});
            REQUIRE(partsOf(tube, Connectivity::Corners) == 1);
            REQUIRE(std::ranges::all_of(points, [&](Int3 cell) { return tube.at(cell).solid(); }));
        };
        QVERIFY(holds(property, 40));
    }

    static void straightLegsAreExact() {
        const Voxel ink = Palette::standard().voxel(1);
        const std::vector<Int3> corner{{0, 0, 0}, {20, 0, 0}, {20, 0, 9}};
        QVERIFY(curved(corner, {{"profile", word("square")}, {"size", whole(3)}, {"smooth", false}}) ==
                filled(filled({}, {{0, -1, -1}, {22, 2, 2}}, ink), {{19, -1, 0}, {22, 2, 10}}, ink));
        QVERIFY(curved(corner, {{"profile", word("flat")}, {"thickness", whole(2)}, {"smooth", false}}) ==
                filled(filled({}, {{0, -1, -1}, {23, 1, 3}}, ink), {{19, -1, 0}, {23, 1, 10}}, ink));
        QVERIFY(curved({{0, 0, 0}, {0, 9, 0}}, {{"size", whole(8)}}) ==
                applied({}, "cylinder", {{"start", Int3(-3, 0, -3)}, {"end", Int3(4, 9, 4)}}));
    }

    static void aRoadDoesNotDipBeforeAHill() {
        QCOMPARE(curved({{0, 0, 0}, {30, 0, 0}, {50, 20, 0}}, {{"profile", word("flat")}}).bounds().min.y, 0);
    }

    static void aPipeIsOpenAtItsEndsAndNowhereElse() {
        const std::vector<Int3> points{{0, 0, 0}, {14, 5, 3}, {6, 12, 16}};
        const Volume pipe = curved(points, {{"size", whole(6)}, {"hollow", true}});
        QVERIFY(airAround(pipe).at(points[1]).solid());
        QVERIFY(sealedCells(curved(points, {{"size", whole(6)}, {"hollow", true}, {"closed", true}})) > 400);
    }

    static void aMaterialLeavesColoursAlone() {
        const auto metal = [](Voxel voxel) { return Voxel(9, voxel.colour()); };
        const Volume all = *mapVoxels(lopsided(), metal, {});
        QVERIFY(applied(lopsided(), "set-material", {{"material", whole(9)}}) == all);
        const Volume some = filled(lopsided(), Box::spanning({0, 1, 0}, {0, 1, 0}), metal(blue));
        QVERIFY(applied(lopsided(), "set-material",
                        {{"material", whole(9)}, {"only_colour", blue.colour()}}) == some);
        QVERIFY(applied(lopsided(), "set-material", {{"material", whole(9)}, {"only_material", whole(3)}}) ==
                some);
        QVERIFY(applied(lopsided(), "box",
                        {{"start", Int3(-9)},
                         {"end", Int3(9)},
                         {"mode", word("paint")},
                         {"material", whole(9)},
                         {"material_only", true},
                         {"jitter", 1.0},
                         {"opacity", 0.1}}) == all);
        // They never had the entry's colour, so they do not follow it.
        QVERIFY(applied(all, "set-palette-entry", {{"entry", whole(9)}, {"colour", Rgb{1, 2, 3}}}) == all);
    }
};

TUFF_TEST_CASE(ShapingTest)
#include "shaping_test.moc"
