#include "engine/volume/combine.hpp"
#include "tests/support/breakables.hpp"
#include "tests/support/files.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

const Box breakableWall{{-20, -20, -12}, {21, 21, 0}};

/// The cells in which two volumes differ.
std::vector<Int3> changes(const Volume& before, const Volume& after) {
    std::vector<Int3> cells;
    forEachCell(before.bounds().joined(after.bounds()), [&](Int3 cell) {
        if (before.at(cell) != after.at(cell)) {
            cells.push_back(cell);
        }
    });
    return cells;
}

} // namespace

class BreakingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void piecesBecomeLayersThatShowTheSameModel() {
        Document document = Document::withVolume(modelsToBreak().back().toVolume(), "Arch");
        document.changeLayer(firstLayer,
                             [](Layer& layer) { layer.transform = {{{2, 0, 1}, {-1, 1, 1}}, {5, 0, -3}}; });
        const Document after = apply(document, "fracture", {{"pieces", whole(9)}}).value();
        QVERIFY(merged(after) == merged(document) && after.layers.size() == 1 &&
                after.layers[0]->name == "Arch");
        const LayerList& pieces = after.layers[0]->asGroup()->children;
        std::uint64_t count = 0;
        for (const Shared<Layer>& piece : pieces) {
            count += piece->asVolume()->volume.solidCount();
            QVERIFY(piece->asVolume()->volume.bounds().grown(1).contains(piece->pivot / 2));
        }
        QVERIFY(pieces.size() >= 9 && pieces[8]->name == "Piece 9" && count == merged(document).solidCount());
    }

    static void whatCannotBecomeLayersIsRefused() {
        const Document block = Document::withVolume(modelsToBreak().front().toVolume());
        QVERIFY(failsWith(apply(block, "fracture", {{"style", word("plane")}}), "export them"));
        QVERIFY(failsWith(apply(block, "fracture", {{"bore_to", Int3(1)}}), "go together"));
        QVERIFY(failsWith(apply(Document::withVolume({}), "fracture"), "no voxels"));
        QVERIFY(failsWith(apply(everythingDocument(), "fracture", {}, LayerId{4}), "animation"));
    }

    static void aBoreWidensAndBitesOnlyInwards() {
        const Volume before = filled({}, breakableWall, red);
        Values smooth{{"cell", Int3(0, 0, -1)},
                      {"radius", 8.0},
                      {"sides", whole(4)},
                      {"jaggedness", 0.0},
                      {"flare", 1.0}};
        const Volume bored = applied(before, "bore", smooth);
        forEachCell(breakableWall, [&](Int3 cell) {
            const double apothem = 8 * std::sqrt(0.5) * (1 - (cell.z + 0.5) / 12);
            QCOMPARE(bored.at(cell).solid(), std::max(std::abs(cell.x), std::abs(cell.y)) > apothem);
        });
        smooth["jaggedness"] = 0.6;
        const Volume jagged = applied(before, "bore", smooth);
        QVERIFY(jagged != bored && overlay(bored, jagged, {}).value() == jagged);
    }

    static void aBoreGoesThroughAllWallsOrOne() {
        const Volume two = filled(filled({}, breakableWall, red), breakableWall.moved({0, 0, -30}), red);
        QVERIFY(!applied(two, "bore", {{"cell", Int3(0, 0, -1)}}).at({0, 0, -42}).solid());
        const Volume first = applied(two, "bore", {{"cell", Int3(0, 0, -1)}, {"through", false}});
        QVERIFY(!first.at({0, 0, -12}).solid() && first.at({0, 0, -31}).solid());
        const Volume askew = applied(two, "bore", {{"cell", Int3(0, 0, -1)}, {"end", Int3(11, 0, -12)}});
        QVERIFY(!askew.at({6, 0, -7}).solid() && askew.at({0, 0, -12}).solid());
    }

    static void splatterStainsTheSurfaceAroundItsTarget() {
        const Volume before = filled({}, breakableWall, red);
        const auto stains = [&](double speed) {
            const Volume after = applied(before, "splatter",
                                         {{"cell", Int3(2, 8, -1)},
                                          {"normal", Int3(0, 0, -1)},
                                          {"colour", Rgb{1, 2, 3}},
                                          {"speed", speed}});
            Real3 sum(0);
            const std::vector<Int3> cells = changes(before, after);
            for (const Int3 cell : cells) {
                sum += cell.z == -1 && after.at(cell).colour() == Rgb(1, 2, 3) ? Real3(cell) : Real3(1e6);
            }
            return std::pair(cells.size(), sum / static_cast<double>(cells.size()));
        };
        const auto [count, middle] = stains(4);
        QVERIFY(count > 30 && count <= 79 && glm::distance(middle, Real3(2, 8, -1)) < 1);
        QVERIFY(stains(0.1).second.y < 6);
    }
};

TUFF_TEST_CASE(BreakingTest)
#include "breaking_test.moc"
