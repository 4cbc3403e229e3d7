#include "engine/volume/fill.hpp"
#include "tests/support/breakables.hpp"
#include "tests/support/files.hpp"
#include "tests/support/plain_parts.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

#include <numbers>
#include <set>

using namespace tuff;
using namespace tuff::test;

namespace {

constexpr std::array styles{CutStyle::Voxel, CutStyle::Plane};

BreakOptions optionsOf(CutStyle style, std::uint64_t seed, int pieces = 14) {
    return {{.pieces = pieces, .seed = seed}, style};
}

/// Runs a check on each model with each seed, and names the first that fails.
void sweep(CutStyle style, int seeds, const std::function<void(const PlainGrid&, const Fracture&)>& check) {
    for (const PlainGrid& model : modelsToBreak()) {
        const Volume volume = model.toVolume();
        for (int seed = 0; seed < seeds; ++seed) {
            try {
                check(model, broken(volume, optionsOf(style, seed)));
            } catch (const std::logic_error& error) {
                QFAIL(fmt::format("{} voxels, seed {}: {}", model.count(), seed, error.what()).c_str());
            }
        }
    }
}

bool near(double found, double wanted) {
    return std::abs(found - wanted) < 1e-6;
}

double volumeOf(const PieceTree& tree, const std::vector<int>& pieces) {
    double sum = 0;
    for (const int piece : pieces) {
        sum += tree.pieces[piece].volume;
    }
    return sum;
}

std::size_t islandsIn(const BondGraph& graph) {
    return islands(graph, std::vector<bool>(graph.bonds.size())).size();
}

void checkFrontiers(const PlainGrid& model, const Fracture& pieces) {
    const PieceTree& tree = pieces.tree;
    REQUIRE(tree.leaves().size() >= 14);
    for (int count = 1; count <= 14; ++count) {
        const std::vector<int> frontier = tree.frontier(count);
        REQUIRE(std::ssize(frontier) >= count &&
                near(volumeOf(tree, frontier), static_cast<double>(model.count())));
        REQUIRE(islandsIn(tree.graphOf(frontier)) == 1);
    }
}

void checkClosedAndConvex(const ConvexCell& cell) {
    std::set<std::pair<int, int>> edges;
    for (const std::vector<int>& face : cell.faces) {
        for (std::size_t i = 0; i < face.size(); ++i) {
            REQUIRE(edges.emplace(face[i], face[(i + 1) % face.size()]).second);
        }
        const Real3 area = areaVectorOf(cell.polygonOf(face));
        for (const Real3 corner : cell.corners) {
            REQUIRE(glm::dot(area, corner - cell.corners[face.front()]) < 1e-6);
        }
    }
    for (const auto& [from, to] : edges) {
        REQUIRE(edges.contains({to, from}));
    }
    REQUIRE(cell.corners.size() + cell.faces.size() == edges.size() / 2 + 2);
}

/// By the divergence theorem, the skin and the caps of a piece must enclose its volume.
void checkSurfaces(const PlainGrid& model, const Fracture& pieces) {
    std::map<int, double> volumes;
    const auto add = [&](int piece, const Polygon& polygon) {
        volumes[piece] += glm::dot(areaVectorOf(polygon), polygon.front()) / 3;
        return glm::length(areaVectorOf(polygon));
    };
    double skin = 0;
    forEachCell(model.box(), [&](Int3 cell) {
        for (const Int3 step : sixSteps) {
            if (model.at(cell).solid() && !model.at(cell + step).solid()) {
                for (const auto& [piece, polygon] :
                     pieces.cells->shareOut({cell, cell + 1}, mainAxis(step), step[mainAxis(step)])) {
                    skin += add(piece, polygon);
                }
            }
        }
    });
    REQUIRE(near(skin, exposedFaces(model)));
    for (const int leaf : pieces.tree.leaves()) {
        for (const Polygon& cap : pieces.cells->capsOf(leaf)) {
            add(leaf, cap);
        }
        REQUIRE(near(volumes[leaf], pieces.tree.pieces[leaf].volume));
    }
}

/// Each voxel has the number of its piece, plus one, as its material.
PlainGrid labelled(const PlainGrid& model, const Fracture& pieces, const std::vector<int>& frontier) {
    PlainGrid labels(model.box());
    const std::vector<int> places = pieces.tree.placesIn(frontier);
    for (const int leaf : pieces.tree.leaves()) {
        for (const CellRun& run : pieces.cuttable->voxelsOf(leaf)) {
            for (Int3 cell(run.begin, run.y, run.z); cell.x < run.end; ++cell.x) {
                REQUIRE(model.at(cell).solid() && !labels.at(cell).solid());
                labels.set(cell, Voxel(static_cast<MaterialId>(places[leaf] + 1), {}));
            }
        }
    }
    REQUIRE(labels.count() == model.count());
    return labels;
}

void checkAgainstSharedFaces(const PlainGrid& labels, const BondGraph& graph) {
    std::map<std::array<int, 2>, SharedFaces> shared;
    forEachCell(labels.box(), [&](Int3 cell) {
        for (const Int3 step : sixSteps) {
            const std::array ends{labels.at(cell).material() - 1, labels.at(cell + step).material() - 1};
            if (ends[0] >= 0 && ends[0] < ends[1]) {
                SharedFaces& faces = shared[ends];
                faces = {faces.area + 1, faces.moment + Real3(cell) + 0.5 + Real3(step) / 2.0,
                         faces.facing + Real3(step)};
            }
        }
    });
    REQUIRE(shared.size() == graph.bonds.size());
    for (const Bond& bond : graph.bonds) {
        const SharedFaces& faces = shared[bond.ends];
        REQUIRE(bond.area == faces.area && near(glm::distance(bond.centroid, faces.moment / faces.area), 0));
        REQUIRE(near(glm::dot(bond.normal, faces.facing), glm::length(faces.facing)) &&
                near(glm::length(bond.normal), 1));
    }
}

double meanSizeRatio(double jitter, double spread) {
    const Volume block = modelsToBreak().front().toVolume();
    double sum = 0;
    for (int seed = 0; seed < 40; ++seed) {
        BreakOptions options = optionsOf(CutStyle::Plane, seed);
        options.planeJitter = jitter;
        options.sizeSpread = spread;
        const PieceTree tree = broken(block, options).tree;
        Interval sizes;
        for (const int leaf : tree.leaves()) {
            sizes.include(tree.pieces[leaf].volume);
        }
        sum += std::log(sizes.high / sizes.low);
    }
    return sum / 40;
}

} // namespace

class CuttingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void everyFrontierIsTheWholeModelInOneIsland() {
        for (const CutStyle style : styles) {
            sweep(style, 200, checkFrontiers);
        }
    }

    static void cellsAreClosedAndConvex() {
        sweep(CutStyle::Plane, 200, [](const PlainGrid&, const Fracture& pieces) {
            for (const int leaf : pieces.tree.leaves()) {
                for (const ConvexCuttable::Cell* cell : pieces.cells->cellsOf(leaf)) {
                    checkClosedAndConvex(cell->shape);
                }
            }
        });
    }

    static void theSkinIsKeptAndTheCapsCloseIt() { sweep(CutStyle::Plane, 200, checkSurfaces); }

    static void blockyPiecesAreConnectedAndBondedWhereTheyShareFaces() {
        sweep(CutStyle::Voxel, 100, [](const PlainGrid& model, const Fracture& pieces) {
            for (const int count : {5, 14}) {
                const BondGraph graph = pieces.tree.graphOf(pieces.tree.frontier(count));
                const PlainGrid labels = labelled(model, pieces, graph.pieces);
                checkAgainstSharedFaces(labels, graph);
                std::map<int, Mass> masses;
                forEachCell(model.box(), [&](Int3 cell) {
                    const Voxel own = labels.at(cell);
                    if (own.solid() && !masses.contains(own.material())) {
                        const PlainGrid part =
                            labels.flooded(cell, [&](Int3 other) { return labels.at(other) == own; });
                        REQUIRE(static_cast<double>(part.count()) ==
                                volumeOf(pieces.tree, {graph.pieces[own.material() - 1]}));
                    }
                    masses[own.material()].add(1, Real3(cell) + 0.5);
                });
                REQUIRE(near(glm::distance(masses[1].centre(), graph.centres[0]), 0));
            }
        });
    }

    static void aSharpBondIsTheCrossSection() {
        const Volume bar = filled({}, {{0, 0, 0}, {200, 2, 3}}, red);
        for (int seed = 0; seed < 20; ++seed) {
            const PieceTree tree = broken(bar, optionsOf(CutStyle::Plane, seed, 2)).tree;
            const BondGraph graph = tree.graphOf(tree.leaves());
            const Bond bond = graph.bonds.at(0);
            QVERIFY(near(bond.area * std::abs(bond.normal.x), 6) && near(bond.centroid.y, 1));
            QVERIFY(bond.normal.x * (graph.centres[1].x - graph.centres[0].x) > 0);
            QVERIFY(std::abs(bond.centroid.x - 100) <= 0.35 * 210);
        }
    }

    static void aCentreInThePlaneGoesBehind() {
        const CellRuns row{{0, 0, -3, 4}};
        QVERIFY(split(row, {{{1, 0, 0}, {0.5, 0, 0}}})[0] == CellRuns({{0, 0, -3, 1}}));
        QVERIFY(split(row, {{{-1, 0, 0}, {0.5, 0, 0}}})[0] == CellRuns({{0, 0, 0, 4}}));
        QVERIFY(split(row, {{{0, 1, 0}, {0, 0.5, 0}}})[0] == row);
    }

    static void runsHoldTheSolidCells() {
        QVERIFY(holds([] {
            const PlainGrid plain = PlainGrid::drawn({{-20, -3, 9}, {19, 18, 20}});
            const CellRuns runs = runsOf(plain.toVolume(), {}).value();
            REQUIRE(std::ranges::is_sorted(runs));
            REQUIRE(
                plain.mapped([&](Int3 cell) { return plain.at(cell).solid() ? Selection::mark : Voxel(); })
                    .matches(selectionOf(runs).cells()));
        }));
    }

    static void moreJitterAndSpreadGiveMoreUnevenSizes() {
        QVERIFY(meanSizeRatio(0, 0) < meanSizeRatio(0.2, 0) &&
                meanSizeRatio(0.2, 0) < meanSizeRatio(0.45, 0));
        QVERIFY(meanSizeRatio(0, 0) < meanSizeRatio(0, 1));
    }

    static void bondsHoldTogetherWhatTouchesAtAll() {
        const auto property = [] {
            PlainGrid model({Int3(-4), Int3(4)});
            for (int count = draw(1, 120); count > 0; --count) {
                model.set(drawCell(model.box()), red);
            }
            const std::size_t parts = plainParts(model, Connectivity::Corners).size();
            const PieceTree tree =
                broken(model.toVolume(), optionsOf(styles[draw(0, 1)], draw(0, 999), 30)).tree;
            REQUIRE(tree.frontier(1).size() == parts);
            for (const int count : {10, 20, 1000}) {
                const BondGraph graph = tree.graphOf(tree.frontier(count));
                REQUIRE(islandsIn(graph) == parts &&
                        near(volumeOf(tree, graph.pieces), static_cast<double>(model.count())));
            }
        };
        QVERIFY(holds(property, 100));
    }

    static void aBondAtACornerLiesAtThatCorner() {
        const Volume two = tuff::test::volumeOf({{{2, 5, 7}, red}, {{1, 6, 8}, red}});
        const PieceTree tree = broken(two, optionsOf(CutStyle::Voxel, 0, 2)).tree;
        const Bond bond = tree.graphOf(tree.leaves()).bonds.at(0);
        QVERIFY(bond.centroid == Real3(2, 6, 8) && near(glm::length(bond.normal), 1));
    }

    static void joinedByFacesPartsThatTouchAlongAnEdgeAreSeparate() {
        const Volume two = filled(filled({}, {Int3(0), Int3(6)}, red), {{6, 6, 0}, {12, 12, 6}}, red);
        for (const CutStyle style : styles) {
            Warnings warnings;
            BreakOptions options = optionsOf(style, 3);
            options.joinedBy = Connectivity::Faces;
            const PieceTree tree = broken(two, options, &warnings).tree;
            QVERIFY(warnings == Warnings{"found 2 separate parts, which no bond joins"});
            QVERIFY(tree.frontier(1).size() == 2 && islandsIn(tree.graphOf(tree.leaves())) == 2);
        }
    }

    static void itYieldsWhatItCanAndSaysWhy() {
        const Volume block = modelsToBreak().front().toVolume();
        const auto warningOf = [](const Volume& volume, const CuttingRules& rules) {
            Warnings warnings;
            broken(volume, {rules}, &warnings);
            return warnings.size() == 1 ? warnings.front() : "";
        };
        QCOMPARE(warningOf(tuff::test::volumeOf({{Int3(0), red}}), {}).c_str(),
                 "made only 1 of 14 pieces; they are too small to cut again");
        QVERIFY(warningOf(block, {.minFraction = 0.9}).ends_with("lower the min fraction"));
        QCOMPARE(warningOf(block, {.planeJitter = 0, .maxDepth = 2}).c_str(),
                 "made only 4 of 14 pieces; for more, raise the max depth");
        QCOMPARE(broken(block, {{.pieces = 5000, .minFraction = 0, .maxDepth = 64}}).tree.leaves().size(),
                 840U);

        Warnings warnings;
        Progress progress;
        QVERIFY(failsWith(fracture({}, {}, warnings, progress), "no voxels"));
        QVERIFY(
            failsWith(fracture(filled({}, {Int3(0), Int3(4096)}, red), {}, warnings, progress), "too many"));
        progress.cancel();
        QVERIFY(failsWith(fracture(block, {}, warnings, progress), "cancelled"));
    }

    static void aSmoothBoreRemovesAFrustum() {
        const Volume block = filled({}, {Int3(-20), Int3(20)}, red);
        for (const int sides : {3, 4, 8, 24}) {
            BreakOptions options = optionsOf(CutStyle::Plane, 0, 1);
            options.bores.push_back({{5, sides, 0, 0.25}, {1, 2, 20}, {1, 2, -20}});
            const PieceTree tree = broken(block, options).tree;
            const double entry = sides * 25 * std::sin(2 * std::numbers::pi / sides) / 2;
            QVERIFY(std::abs(tree.pieces[0].volume - entry * 40 * (1 + 1.25 + 1.25 * 1.25) / 3) < 1e-3);
            QVERIFY(tree.pieces[0].plug == 0 && tree.pieces[0].centre.z < -1);
            QVERIFY(near(options.bores[0].exitArea(), entry * 1.25 * 1.25));
        }
    }

    static void shardsAndPlugMakeTheWholeAndThePlugHasNoBonds() {
        const PlainGrid model = modelsToBreak().front();
        QVERIFY(holds(
            [&] {
                BreakOptions options = optionsOf(styles[draw(0, 1)], draw(0, 999));
                const BoreShape shape{2.5, draw(5, 24)};
                Bore bore = Bore::between({draw(0, 1), draw(1, 2), 6}, {draw(0, 2), draw(1, 2), -4}, shape,
                                          options.seed);
                bore.shatter = draw(1, 12);
                options.bores = {bore};
                const Fracture pieces = broken(model.toVolume(), options);
                const BondGraph graph = pieces.tree.graphOf(pieces.tree.leaves());
                const int plugs =
                    static_cast<int>(graph.pieces.size()) - pieces.tree.shardsAmong(graph.pieces);
                REQUIRE(near(volumeOf(pieces.tree, graph.pieces), 840) && plugs >= bore.shatter);
                REQUIRE(std::ssize(islands(graph, std::vector<bool>(graph.bonds.size()))) == plugs + 1);
                REQUIRE(pieces.tree.shardsAmong(pieces.tree.frontier(1)) == 1);
                if (pieces.cells) {
                    checkSurfaces(model, pieces);
                    options.bores[0].shape.jaggedness = 0;
                    REQUIRE(pieces.tree.pieces[0].volume <
                            broken(model.toVolume(), options).tree.pieces[0].volume);
                }
            },
            200));
    }
};

TUFF_TEST_CASE(CuttingTest)
#include "cutting_test.moc"
