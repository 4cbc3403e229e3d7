#include "engine/edit/shape.hpp"
#include "tests/support/files.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

#include <set>

using namespace tuff;
using namespace tuff::test;

namespace {

const Box drawingSpace{Int3(-24), Int3(24)};

/// A drawn document and style, and what a plain array makes of them.
struct Case {
    PlainGrid plain = PlainGrid::drawn({Int3(-12), Int3(12)});
    Box selected = draw(0, 1) == 0 ? drawingSpace : drawBox(drawingSpace);
    Box bounds = draw(0, 3) > 0 ? drawingSpace : drawBox(drawingSpace);
    Box clip = draw(0, 3) > 0 ? drawingSpace : drawBox(drawingSpace);
    int mode = draw(0, 4);
    double opacity = draw(1, 4) / 4.0;
    Int3 mirrored = drawCell({Int3(0), Int3(2)});
    Int3 planes = drawCell({Int3(-3), Int3(4)});
    Voxel voxel{9, {1, 2, 3}};

    bool agrees(const std::string& operation, Values arguments,
                const std::function<bool(Int3)>& inRegion) const {
        Document document = Document::withVolume({});
        document.changeLayer(firstLayer,
                             [&](Layer& layer) { layer.content = VolumeContent{plain.toVolume(), bounds}; });
        document.selection = selected == drawingSpace ? Selection() : Selection(selected);
        arguments.insert({{"mode", word(std::array{"add", "erase", "paint", "lighten", "darken"}[mode])},
                          {"opacity", opacity},
                          {"material", whole(9)},
                          {"colour", voxel.colour()},
                          {"mirror_x", mirrored.x == 1},
                          {"mirror_y", mirrored.y == 1},
                          {"mirror_z", mirrored.z == 1},
                          {"mirror_planes", planes}});

        PlainGrid expected = PlainGrid::of(plain.toVolume(), drawingSpace);
        forEachCell(selected.clipped(bounds).clipped(clip), [&](Int3 cell) {
            bool touched = false;
            forEachCell({Int3(0), mirrored + 1}, [&](Int3 flip) {
                touched = touched || inRegion(cell + flip * (planes - 1 - 2 * cell));
            });
            if (touched && plain.at(cell).solid() == (mode != 0)) {
                expected.set(cell, mode < 2 ? std::array{voxel, Voxel()}[mode] : recoloured(plain.at(cell)));
            }
        });
        return expected.matches(
            volumeIn(outcomeOf(document, {operation, {firstLayer}, arguments, {}, clip}).value().document));
    }

    Voxel recoloured(Voxel old) const {
        const Rgb to = std::array{voxel.colour(), Rgb{255, 255, 255}, Rgb{}}[mode - 2];
        const double amount = mode == 2 ? opacity : opacity / 4;
        const auto mix = [&](int a, int b) {
            return static_cast<std::uint8_t>(std::lround(a * (1 - amount) + b * amount));
        };
        return {amount >= 0.5 ? voxel.material() : old.material(),
                {mix(old.colour().r, to.r), mix(old.colour().g, to.g), mix(old.colour().b, to.b)}};
    }
};

} // namespace

class DrawingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void boxesAgreeWithAPlainArray() {
        QVERIFY(holds([] {
            const Int3 start = drawCell({Int3(-18), Int3(18)});
            const Int3 end = drawCell({Int3(-18), Int3(18)});
            REQUIRE(Case().agrees("box", {{"start", start}, {"end", end}},
                                  [&](Int3 cell) { return Box::spanning(start, end).contains(cell); }));
        }));
    }

    static void curvedAndHollowShapesAgreeWithAPlainArray() {
        QVERIFY(holds(
            [] {
                // Sides that are powers of two keep the arithmetic on both sides exact.
                const Int3 size = Int3(2) << drawCell({Int3(0), Int3(4)});
                const Int3 low = drawCell({Int3(-17), Int3(2)});
                const int kind = draw(0, 3);
                const int axis = draw(0, 2);
                const bool upsideDown = draw(0, 1) == 1;
                const int thickness = draw(0, 2);
                const auto inShape = [&](Int3 cell) {
                    Real3 p = (Real3(cell - low) + 0.5) / Real3(size) * 2.0 - 1.0;
                    const double radius =
                        kind == 3 ? (1 + (upsideDown ? p[axis] : -p[axis])) / 2 + 0.5 / size[axis] : 1;
                    p[axis] = kind > 1 ? 0 : p[axis];
                    const Real3 fromMiddle = glm::abs(p) * Real3(size);
                    const bool middle = std::max({fromMiddle.x, fromMiddle.y, fromMiddle.z}) <= 1;
                    return Box{low, low + size}.contains(cell) &&
                           (kind == 0 || middle || p.x * p.x + p.y * p.y + p.z * p.z <= radius * radius);
                };
                const auto inShell = [&](Int3 cell) {
                    bool nearOutside = thickness == 0;
                    forEachCell({Int3(-thickness), Int3(thickness + 1)}, [&](Int3 step) {
                        nearOutside = nearOutside ||
                                      (std::abs(step.x) + std::abs(step.y) + std::abs(step.z) <= thickness &&
                                       !inShape(cell + step));
                    });
                    return nearOutside;
                };
                Values arguments{{upsideDown ? "end" : "start", low},
                                 {upsideDown ? "start" : "end", low + size - 1},
                                 {"hollow", thickness > 0},
                                 {"thickness", whole(std::max(1, thickness))}};
                if (kind > 1) {
                    arguments["axis"] = word(std::array{"x", "y", "z"}[axis]);
                }
                REQUIRE(Case().agrees(std::array{"box", "ellipsoid", "cylinder", "cone"}[kind], arguments,
                                      [&](Int3 cell) { return inShape(cell) && inShell(cell); }));
            },
            120));
    }

    static void aFlatHollowShapeIsARing() {
        QCOMPARE(
            applied({}, "box", {{"start", Int3(0)}, {"end", Int3(4, 0, 4)}, {"hollow", true}}).solidCount(),
            16U);
        QCOMPARE(applied({}, "cylinder", {{"start", Int3(0)}, {"end", Int3(4, 0, 4)}, {"hollow", true}})
                     .solidCount(),
                 12U);
    }

    static void linesTakeOneCellForEachStep() {
        QVERIFY(holds(
            [] {
                const Int3 start = drawCell({Int3(-8), Int3(0)});
                const Int3 span(17, draw(-9, 16), draw(-9, 16));
                const auto onLine = [&](Int3 cell) {
                    const Int3 step = cell - start;
                    return step.x >= 0 && step.x <= 17 &&
                           glm::all(glm::lessThan(2 * glm::abs(step * 17 - span * step.x), Int3(17)));
                };
                REQUIRE(Case().agrees("line", {{"start", start}, {"end", start + span}}, onLine));
            },
            30));
    }

    static void anOddWidthHasOneSpineAndAnEvenWidthTwo() {
        const auto mirrored = [](int width, int x) {
            return applied({}, "brush",
                           {{"points", std::vector{Int3(x, 0, 0)}},
                            {"mirror_x", true},
                            {"mirror_planes", Int3(width)}})
                .bounds();
        };
        QVERIFY(mirrored(7, 0) == (Box{Int3(0), {7, 1, 1}}) && mirrored(7, 3) == (Box{{3, 0, 0}, {4, 1, 1}}));
        QVERIFY(mirrored(8, 0) == (Box{Int3(0), {8, 1, 1}}) && mirrored(8, 3) == (Box{{3, 0, 0}, {5, 1, 1}}));
    }

    static void aSoftBrushFadesAndPressureScalesIt() {
        const Volume black = filled({}, drawingSpace, Voxel(1, {}));
        Values arguments{
            {"points", std::vector{Int3(0)}}, {"mode", word("paint")}, {"colour", Rgb{255, 255, 255}},
            {"shape", word("sphere")},        {"size", whole(15)},     {"softness", 1.0}};
        const Volume soft = applied(black, "brush", arguments);
        forEachCell({Int3(-9), Int3(10)}, [&](Int3 cell) {
            const double inwards = std::max(0.0, 1 - std::hypot(cell.x, cell.y, cell.z) / 7.5);
            QVERIFY(std::abs(soft.at(cell).colour().g - 255 * inwards * inwards * (3 - 2 * inwards)) <= 0.51);
        });
        arguments.insert({{"pressures", std::vector{0.2}}, {"pressure", word("strength")}});
        QCOMPARE(applied(black, "brush", arguments).at(Int3(0)).colour().g, 51);
        QCOMPARE(
            applied({}, "brush",
                    {{"points", std::vector{Int3(0)}}, {"size", whole(15)}, {"pressures", std::vector{0.2}}})
                .solidCount(),
            27U);
    }

    static void jitterVariesLightnessAndIsMirrored() {
        const Volume volume = applied({}, "box",
                                      {{"start", Int3(-3, 0, 0)},
                                       {"end", Int3(9)},
                                       {"colour", Rgb{100, 100, 100}},
                                       {"jitter", 0.5},
                                       {"mirror_x", true}});
        std::set<int> shades;
        forEachCell(volume.bounds(), [&](Int3 cell) {
            QVERIFY(volume.at(cell) == volume.at({-1 - cell.x, cell.y, cell.z}));
            shades.insert(volume.at(cell).colour().r);
        });
        QVERIFY(shades.size() == 9 && *shades.begin() == 80 && *shades.rbegin() == 131);
    }

    static void aGradientRunsBetweenItsEnds() {
        const Volume bar = filled({}, {{-4, 0, 0}, {15, 2, 2}}, red);
        const PlainGrid expected = PlainGrid(bar.bounds()).mapped([](Int3 cell) {
            return Voxel(1, {static_cast<std::uint8_t>(20 * std::clamp(cell.x, 0, 10)), 0, 0});
        });
        QVERIFY(expected.matches(applied(bar, "gradient",
                                         {{"start", Int3(0)},
                                          {"end", Int3(10, 0, 0)},
                                          {"colour", Rgb{}},
                                          {"second_colour", Rgb{200, 0, 0}}})));
    }

    static void aStampRestsOnTheFaceInItsOwnColours() {
        const Shared<OperationInput> stamp = inputOf(
            Document::withVolume(volumeOf({{{5, 5, 5}, red}, {{6, 5, 5}, green}, {{7, 6, 5}, blue}})));
        const auto stamped = [&](const Values& arguments) {
            return volumeIn(
                outcomeOf(Document::withVolume({}), {"stamp", {firstLayer}, arguments, stamp})->document);
        };
        QVERIFY(stamped({{"cell", Int3(0)}}) ==
                volumeOf({{{-1, 0, 0}, red}, {{0, 0, 0}, green}, {{1, 1, 0}, blue}}));
        QVERIFY(stamped({{"cell", Int3(0)}, {"normal", Int3(0, 0, -1)}, {"turns", whole(1)}}) ==
                volumeOf({{{0, 0, 0}, red}, {{0, 0, -1}, green}, {{0, 1, -2}, blue}}));
    }

    static void brushesAgreeWithAPlainArray() {
        QVERIFY(holds([] {
            const std::vector points{drawCell({Int3(-8), Int3(8)}), drawCell({Int3(-8), Int3(8)})};
            const int size = draw(1, 20);
            const bool round = draw(0, 1) == 1;
            const auto inDab = [&](Int3 cell) {
                return std::ranges::any_of(points, [&](Int3 centre) {
                    const Int3 halves = glm::abs(2 * (cell - centre) - (1 - size % 2));
                    return round ? halves.x * halves.x + halves.y * halves.y + halves.z * halves.z <=
                                       size * size
                                 : std::max({halves.x, halves.y, halves.z}) <= size;
                });
            };
            REQUIRE(Case().agrees("brush",
                                  {{"points", points},
                                   {"connect", false},
                                   {"size", whole(size)},
                                   {"shape", word(round ? "sphere" : "cube")}},
                                  inDab));
        }));
    }

    static void connectedPointsShareFaces() {
        QVERIFY(holds([] {
            const Int3 from = drawCell(drawingSpace);
            const Int3 to = drawCell(drawingSpace);
            const std::vector<Int3> line = cellsAlong(from, to);
            REQUIRE(line.front() == from && line.back() == to);
            for (std::size_t i = 1; i < line.size(); ++i) {
                const Int3 step = glm::abs(line[i] - line[i - 1]);
                REQUIRE(step.x + step.y + step.z == 1);
            }
            REQUIRE(volumeIn(
                        apply(Document::withVolume({}), "brush", {{"points", std::vector{from, to}}}).value())
                        .solidCount() == line.size());
        }));
    }

    static void lockedAndHiddenLayersSayWhy() {
        const Document document = Document::withVolume(lopsided());
        QVERIFY(failsWith(apply(*apply(document, "set-layer", {{"locked", true}}), "clear"),
                          "\"Layer 1\" is locked"));
        QVERIFY(failsWith(apply(*apply(document, "set-layer", {{"visible", false}}), "clear"),
                          "\"Layer 1\" is hidden"));
        QVERIFY(volumeIn(*apply(document, "clear")).empty());
    }

    static void layersAreAddedMovedAndRemoved() {
        Document document = *apply(Document::withVolume({}), "add-layer");
        QCOMPARE(document.layers[0]->name, "Layer 2");
        document = *apply(document, "reorder-layer", {{"up", whole(5)}});
        QCOMPARE(document.layers[0]->name, "Layer 1");
        document = *apply(document, "remove-layer");
        QCOMPARE(document.layers.size(), 1U);
        QCOMPARE(document.layers[0]->name, "Layer 2");
    }

    static void anEntryRecoloursOnlyItsOwnVoxels() {
        const Voxel own = Palette::standard().voxel(2);
        const Voxel tinted(2, {1, 1, 1});
        const Voxel lookalike(3, own.colour());
        const Document before =
            Document::withVolume(volumeOf({{{0, 0, 0}, own}, {{1, 0, 0}, tinted}, {{2, 0, 0}, lookalike}}));
        const Document after = *apply(before, "set-palette-entry",
                                      {{"entry", whole(2)}, {"colour", Rgb{9, 9, 9}}, {"metalness", 0.5}});
        QVERIFY(volumeIn(after) ==
                volumeOf({{{0, 0, 0}, Voxel(2, {9, 9, 9})}, {{1, 0, 0}, tinted}, {{2, 0, 0}, lookalike}}));
        QCOMPARE(after.palette->entries[2].surface.metalness, 0.5F);
    }
};

TUFF_TEST_CASE(DrawingTest)
#include "drawing_test.moc"
