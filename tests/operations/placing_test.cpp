#include "engine/document/placement.hpp"
#include "engine/volume/transform.hpp"
#include "tests/support/files.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

/// Where layers, their linked copies and their pivots lie in the world after an operation.
class PlacingTest : public QObject {
    Q_OBJECT

    using Calls = std::vector<std::pair<const char*, Values>>;
    static constexpr LayerId second{2};
    static constexpr LayerId third{3};

    static AxisMap drawAxes() {
        AxisMap axes{.sign = 2 * drawCell({Int3(0), Int3(2)}) - 1};
        std::swap(axes.source[0], axes.source[draw(0, 2)]);
        std::swap(axes.source[1], axes.source[draw(1, 2)]);
        return axes;
    }

    static Value drawAxis() { return word(std::array{"x", "y", "z"}[draw(0, 2)]); }

    /// What one layer puts in the world, cell by cell.
    static Volume shownBy(const Document& document, LayerId layer) {
        VolumeWriter writer;
        for (const PlacedVolume& placed : placeVisibleLayers(document)) {
            const bool own = std::ranges::count(document.pathTo(placed.layer), layer, &Layer::id) > 0;
            forEachCell(own ? placed.volume.bounds() : Box(), [&](Int3 cell) {
                if (placed.volume.at(cell).solid()) {
                    writer.set(glm::floor(placed.placement.toWorld(Real3(cell) + 0.5) * 10.0 + 1e-6),
                               placed.volume.at(cell));
                }
            });
        }
        return writer.commit();
    }

    /// In voxels of the default size.
    static bool pivotIsAt(const Document& document, LayerId layer, Real3 wanted) {
        const Real3 metres = placementOf(document, layer).toWorld(Real3(document.find(layer)->pivot) / 2.0);
        return glm::all(glm::lessThan(glm::abs(metres * 10.0 - wanted), Real3(1e-6)));
    }

    static Document withCopies(Document document, LayerId source) {
        for (const int x : {20, 40}) {
            document.layers.emplace_back(Layer{.id = document.takeLayerId(),
                                               .content = LinkContent{source},
                                               .transform = {.offset = {x, 0, 0}}});
        }
        return document;
    }

private Q_SLOTS:
    static void aTurnedLayerChangesAsItsVoxelsWouldInTheWorldsGrid() {
        const auto property = [] {
            PlainGrid plain = PlainGrid::drawn({{-4, 0, -3}, {5, 6, 4}});
            plain.fill({{-3, 1, -2}, {1, 3, 3}}, green);
            plain.set({8, 0, 8}, blue);
            const Volume world = plain.toVolume();
            const GridTransform place{drawAxes(), drawCell({Int3(-9), Int3(9)})};
            const GridTransform inwards = place.inverse();
            Document document = Document::withVolume(*transformed(world, inwards, {}));
            document.changeLayer(firstLayer, [&](Layer& layer) { layer.transform = place; });
            const Document grouped{
                .layers = {Shared(
                    Layer{.id = second,
                          .content = GroupContent{Document::withVolume(volumeIn(document)).layers},
                          .transform = place})},
                .nextLayerId = 3};
            const Value by = drawCell({Int3(-9), Int3(9)});
            const Calls calls{{"translate", {{"by", by}}},
                              {"flip", {{"axis", drawAxis()}}},
                              {"rotate", {{"axis", drawAxis()}}},
                              {"rotate", {{"axis", drawAxis()}, {"degrees", 31.7}}},
                              {"scale", {{"factor", 3.0}}},
                              {"crop", {{"start", Int3(-2, 1, 0)}, {"end", Int3(3, 4, 9)}, {"world", true}}},
                              {"remove-floating", {}},
                              {"fill-cavities", {}},
                              {"join-edges", {}}};
            for (const auto& [name, arguments] : calls) {
                REQUIRE(merged(*apply(document, name, arguments)) == applied(world, name, arguments));
            }
            for (const auto& [name, arguments] : std::span(calls).first(6)) {
                REQUIRE(merged(*apply(grouped, name, arguments, second)) == applied(world, name, arguments));
            }
            REQUIRE(merged(*apply(document, "duplicate", {{"by", by}})) ==
                    applied(world, "duplicate", {{"by", by}}));
            const OperationCall paste{
                "paste", {firstLayer}, {{"by", by}}, inputOf(Document::withVolume(lopsided()))};
            REQUIRE(merged(outcomeOf(document, paste)->document) ==
                    merged(outcomeOf(Document::withVolume(world), paste)->document));

            const auto cone = [axis = drawAxis()](const GridTransform& toGrid) {
                return Values{{"start", toGrid.cell({10, 0, 0})},
                              {"end", toGrid.cell({16, 8, 4})},
                              {"axis", axis},
                              {"mirror_x", true},
                              {"mirror_planes", 2 * toGrid.offset}};
            };
            REQUIRE(merged(*apply(document, "cone", cone(inwards))) == applied(world, "cone", cone({})));

            const Box box = plain.bounds();
            REQUIRE(pivotIsAt(*apply(document, "set-pivot", {{"shift", Int3(2, 0, 0)}}), firstLayer,
                              {(box.min.x + box.max.x) / 2.0 + 1, box.min.y, (box.min.z + box.max.z) / 2.0}));
        };
        QVERIFY(holds(property, 30));
    }

    static void waterFillsATurnedBowlDownwards() {
        const Box inner{{1, 1, 1}, {4, 3, 4}};
        const Volume bowl = filled(filled({}, {Int3(0), {5, 3, 5}}, red), inner, {});
        const GridTransform place{{{1, 2, 0}, {1, -1, 1}}};
        Document document = Document::withVolume(*transformed(bowl, place.inverse(), {}));
        document.changeLayer(firstLayer, [&](Layer& layer) { layer.transform = place; });
        const Values pour{
            {"cell", place.inverse().cell(Int3(2))}, {"mode", word("add")}, {"colour", red.colour()}};
        QVERIFY(merged(apply(document, "fill", pour).value()) == filled(bowl, inner, red));
    }

    static void transformingOneCopyLeavesTheOthersAlone() {
        const Calls calls{{"rotate", {{"degrees", 30.0}}},
                          {"scale", {}},
                          {"flip", {}},
                          {"translate", {{"by", Int3(0, 5, 0)}}}};
        const Document plain = withCopies(Document::withVolume(lopsided()), firstLayer);
        const Document groups = withCopies(*apply(Document::withVolume(lopsided()), "group-layer"), second);
        for (const Document& document : {plain, *apply(plain, "select-all"), groups}) {
            for (const Shared<Layer>& chosen : document.layers) {
                for (const auto& [name, arguments] : calls) {
                    const Document result = apply(document, name, arguments, chosen->id).value();
                    for (const Shared<Layer>& layer : document.layers) {
                        const Volume before = shownBy(document, layer->id);
                        QVERIFY(shownBy(result, layer->id) ==
                                (layer == chosen ? applied(before, name, arguments) : before));
                    }
                }
            }
        }
        // The two that stay behind still share their voxels.
        QVERIFY(apply(plain, "scale")->find(third)->asLink()->source == second);
        QVERIFY(apply(plain, "scale", {{"factor", 1.0}})->sameContent(plain));

        const Document holder =
            withCopies(*apply(Document::withVolume(lopsided()), "group-layer"), firstLayer);
        QVERIFY(shownBy(*apply(holder, "scale", {}, second), third) == shownBy(holder, third));
        for (const LayerId resized : {firstLayer, second}) {
            const Document result = *apply(plain, "set-layer", {{"voxel_size", 0.2}}, resized);
            QVERIFY(placementOf(result, resized).voxelSize == Length{200'000} &&
                    placementOf(result, third) == placementOf(plain, third));
        }
    }

    static void aNewVoxelSizeLeavesThePivotInPlace() {
        const Document placed =
            *apply(Document::withVolume(filled({}, {{40, 8, 20}, {44, 12, 24}}, red)), "set-pivot");
        Document turned = placed;
        turned.changeLayer(firstLayer,
                           [](Layer& layer) { layer.transform = {{{2, 1, 0}, {-1, 1, 1}}, {100, 4, -6}}; });
        for (const double size : {0.05, 0.2}) {
            QVERIFY(pivotIsAt(*apply(placed, "set-layer", {{"voxel_size", size}}), firstLayer, {42, 8, 22}));
            QVERIFY(pivotIsAt(*apply(turned, "set-layer", {{"voxel_size", size}}), firstLayer, {78, 12, 36}));
        }
        const Document unplaced =
            *apply(Document::withVolume(volumeIn(placed)), "set-layer", {{"voxel_size", 0.2}});
        QVERIFY(
            placementOf(unplaced, firstLayer).cellsCovering(volumeIn(placed).bounds(), defaultVoxelSize) ==
            (std::array{Long3(40, 8, 20), Long3(48, 16, 28)}));

        const Document group =
            *apply(*apply(placed, "group-layer"), "translate", {{"by", Int3(3, 7, -1)}}, second);
        QVERIFY(merged(*apply(group, "set-layer", {{"voxel_size", 1.0}}, second)) == merged(group));
    }

    static void aPivotThatWasNeverPlacedGoesWithItsLayer() {
        const Document cube = Document::withVolume(filled({}, {Int3(0), Int3(4)}, red));
        const Document moved = *apply(cube, "translate", {{"by", Int3(30, 2, -7)}});
        QVERIFY(pivotIsAt(moved, firstLayer, {30, 2, -7}));
        QVERIFY(pivotIsAt(*apply(cube, "flip", {{"axis", word("x")}}), firstLayer, {4, 0, 0}));
        QVERIFY(pivotIsAt(*apply(moved, "scale"), firstLayer, {28, 2, -9}));
        const Document group = *apply(*apply(moved, "group-layer"), "scale", {}, second);
        QVERIFY(pivotIsAt(group, firstLayer, {28, 2, -9}) && pivotIsAt(group, second, {28, 2, -9}));
        QVERIFY(pivotIsAt(*apply(*apply(cube, "select-all"), "translate", {{"by", Int3(5)}}), firstLayer,
                          Real3(0)));
    }

    static void newLayersAndGroupsHaveTheirPivotsAtTheirVoxels() {
        const Document drawn = Document::withVolume(filled({}, {{40, 8, 20}, {44, 12, 23}}, red));
        const Document group = *apply(drawn, "group-layer");
        QVERIFY(pivotIsAt(group, second, {42, 8, 21.5}));
        QVERIFY(pivotIsAt(*apply(group, "merge-layers", {}, second), third, {42, 8, 21.5}));
        QVERIFY(pivotIsAt(*apply(drawn, "fracture"), second, {42, 8, 21.5}));
        const Document placed = *apply(drawn, "set-pivot", {{"at", word("middle")}});
        QVERIFY(pivotIsAt(*apply(placed, "group-layer"), second, {42, 10, 21.5}));
        QVERIFY(pivotIsAt(*apply(*apply(placed, "select-all"), "move-to-layer"), second, {42, 10, 21.5}));
    }
};

TUFF_TEST_CASE(PlacingTest)
#include "placing_test.moc"
