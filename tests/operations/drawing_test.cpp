#include "support/files.hpp"
#include "support/operations.hpp"
#include "support/property.hpp"
#include "tuff/edit/shape.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

const Box space{Int3(-24), Int3(24)};

/// A drawn document and style, and what a plain array makes of them.
struct Case {
    PlainGrid plain = PlainGrid::drawn({Int3(-12), Int3(12)});
    Box selected = draw(0, 1) == 0 ? space : drawBox(space);
    Box bounds = draw(0, 3) > 0 ? space : drawBox(space);
    int mode = draw(0, 2);
    Int3 mirrored = drawCell({Int3(0), Int3(2)});
    Int3 planes = drawCell({Int3(-3), Int3(4)});
    Voxel voxel{9, {1, 2, 3}};

    bool agrees(const std::string& operation, Values arguments,
                const std::function<bool(Int3)>& inRegion) const {
        Document document = Document::withVolume({});
        document.changeLayer(firstLayer,
                             [&](Layer& layer) { layer.content = VolumeContent{plain.toVolume(), bounds}; });
        document.selection = selected == space ? Selection() : Selection(selected);
        arguments.insert({{"mode", word(std::array{"add", "erase", "paint"}[mode])},
                          {"material", whole(9)},
                          {"colour", voxel.colour()},
                          {"mirror_x", mirrored.x == 1},
                          {"mirror_y", mirrored.y == 1},
                          {"mirror_z", mirrored.z == 1},
                          {"mirror_planes", planes}});

        PlainGrid expected = PlainGrid::of(plain.toVolume(), space);
        forEachCell(selected.clipped(bounds), [&](Int3 cell) {
            bool touched = false;
            forEachCell({Int3(0), mirrored + 1}, [&](Int3 flip) {
                touched = touched || inRegion(cell + flip * (planes - 1 - 2 * cell));
            });
            if (touched && plain.at(cell).solid() == (mode != 0)) {
                expected.set(cell, mode == 1 ? Voxel() : voxel);
            }
        });
        return expected.matches(volumeIn(apply(document, operation, arguments).value()));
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
            const Int3 from = drawCell(space);
            const Int3 to = drawCell(space);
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

QTEST_APPLESS_MAIN(DrawingTest)
#include "drawing_test.moc"
