#include "tests/support/editor_rig.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"
#include "ui/modes/breaking/break_mode.hpp"

#include <QTest>

#include <set>

using namespace tuff;
using namespace tuff::test;

namespace {

struct BreakRig : EditorRig {
    BreakRig() : EditorRig(filled({}, {Int3(0), {30, 40, 10}}, red)) {
        run("model.break");
        set({{"pieces", whole(40)}});
    }

    BreakPreview& pieces() { return editor.modes.as<BreakMode>()->pieces(); }

    const HitSimulation& simulation() {
        do {
            editor.poll();
        } while (!editor.settled());
        return *pieces().simulation();
    }
    void set(const Values& values) {
        for (const auto& [name, value] : values) {
            form().set(name, value);
        }
        simulation();
    }
    /// The volume that has fallen, in voxels.
    double fallen() {
        const HitSimulation& now = simulation();
        double sum = 0;
        for (std::size_t i = 0; i < now.fallen.size(); ++i) {
            sum += now.fallen[i] ? now.model->fracture.tree.pieces[now.graph.pieces[i]].volume : 0;
        }
        return sum;
    }
};

/// Over the farthest of its faces' planes, and so negative inside.
double heightOver(const ConvexCell& cell, Real3 point) {
    double height = -HUGE_VAL;
    for (const std::vector<int>& face : cell.faces) {
        Real3 normal(0);
        for (std::size_t i = 0; i < face.size(); ++i) {
            normal += glm::cross(cell.corners[face[i]], cell.corners[face[(i + 1) % face.size()]]);
        }
        height = std::max(height, glm::dot(glm::normalize(normal), point - cell.corners[face[0]]));
    }
    return height;
}

} // namespace

class BreakPanelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void applyMakesTheShownPiecesInOneStep() {
        BreakRig rig;
        const Volume before = rig.volume();
        rig.set({{"granularity", whole(6)}});
        const HitSimulation shown = rig.simulation();
        const std::vector<glm::dmat4> poses = rig.scene().poses;
        QVERIFY(shown.graph.pieces.size() < 10 && shown.model->fracture.tree.leaves().size() >= 40);
        std::set<double> shifts;
        for (const int leaf : shown.model->fracture.tree.leaves()) {
            shifts.insert(poses.at(leaf)[3].x);
        }
        QCOMPARE(shifts.size(), shown.graph.pieces.size());

        rig.editor.modes.commit();
        const LayerList pieces = rig.document().layers.at(0)->asGroup()->children;
        QCOMPARE(pieces.size(), shown.graph.pieces.size());
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            QCOMPARE(static_cast<double>(pieces[i]->asVolume()->volume.solidCount()),
                     shown.model->fracture.tree.pieces[shown.graph.pieces[i]].volume);
        }
        rig.run("undo");
        QVERIFY(rig.volume() == before && !rig.scene().assets);
    }

    static void eachHitKnocksPiecesOffAndResetPutsThemBack() {
        for (const char* hit : {"radial", "capsule", "shear", "spread", "swept_triangle", "bore"}) {
            BreakRig rig;
            const Document before = rig.document();
            rig.set({{"hit", word(hit)}, {"reach", 0.5}, {"threshold", 0.02}});
            rig.drag(rig.at({4, 33, 10}), rig.at({40, 30, 10}));
            if (std::string(hit) == "swept_triangle") {
                rig.drag(rig.at({-20, 25, 10}), rig.at({50, 25, 10}));
            }
            QVERIFY2(rig.fallen() > 0 && rig.fallen() < 12'000, hit);
            QCOMPARE(static_cast<double>(rig.simulation().standing.solidCount()), 12'000 - rig.fallen());
            QVERIFY(!rig.simulation().effects.back().drops.empty() && rig.pieces().moving());
            rig.pieces().reset();
            QVERIFY(rig.fallen() == 0 && rig.simulation().effects.empty() && rig.document() == before);
        }
    }

    static void itOpensAgainWithTheSameCuts() {
        BreakRig rig;
        rig.set({{"seed", whole(77)}, {"style", word("plane")}});
        const std::vector<Real3> centres = rig.simulation().graph.centres;
        rig.set({{"hit", word("radial")}, {"granularity", whole(3)}});
        rig.editor.modes.cancel();
        rig.run("model.break");
        QVERIFY(rig.simulation().graph.centres == centres && rig.pieces().options().hit == HitKind::None);
    }

    static void aCapsuleMayStartBesideTheModel() {
        BreakRig rig;
        rig.set({{"hit", word("capsule")}});
        rig.drag(rig.at({-10, 30, 10}), rig.at({40, 30, 10}));
        QVERIFY(rig.fallen() > 0);
    }

    static void stainsLieOnTheSharpCuts() {
        BreakRig rig;
        rig.set({{"style", word("plane")}, {"hit", word("radial")}});
        rig.click(rig.at({15, 30, 10}));
        const HitSimulation& simulation = rig.simulation();
        // In voxels, from the nearest standing cell. The model is a box, so its cells are large.
        const auto heightOf = [&](Real3 point) {
            double least = HUGE_VAL;
            for (std::size_t place = 0; place < simulation.fallen.size(); ++place) {
                for (const auto* cell :
                     simulation.model->fracture.cells->cellsOf(simulation.graph.pieces[place])) {
                    least =
                        std::min(least, simulation.fallen[place] ? HUGE_VAL : heightOver(cell->shape, point));
                }
            }
            return least;
        };
        int spots = 0;
        for (const Drop& drop : simulation.effects.at(0).drops) {
            if (const std::optional<Spot> spot = drop.spot) {
                ++spots;
                for (const Real3 corner : spot->corners) {
                    QVERIFY(std::abs(heightOf(corner / simulation.edge())) < 0.025);
                }
            }
        }
        QVERIFY(spots > 100);
    }

    static void loosePiecesComeToRestOnTheGroundBesideTheModel() {
        BreakRig rig;
        rig.set({{"style", word("plane")}, {"hit", word("radial")}});
        rig.click(rig.at({15, 36, 10}));
        const HitSimulation& simulation = rig.simulation();
        QVERIFY(!simulation.effects.at(0).flights.empty());
        for (const Flight& flight : simulation.effects.at(0).flights) {
            double lowest = HUGE_VAL;
            for (const int leaf : flight.leaves) {
                for (const ConvexCuttable::Cell* cell : simulation.model->fracture.cells->cellsOf(leaf)) {
                    for (const Real3 corner : cell->shape.corners) {
                        lowest = std::min(lowest, (flight.poseAfter(99) * glm::dvec4(corner * 0.1, 1)).y);
                    }
                }
            }
            const Real3 centre = flight.poseAfter(99) * glm::dvec4(flight.centre, 1);
            QVERIFY(std::abs(lowest) < 1e-4 && !simulation.extent().touches({centre, centre}));
        }
    }

    static void aMissDoesNothingAndOtherCutsUndoAllHits() {
        BreakRig rig;
        rig.set({{"hit", word("radial")}});
        rig.click({{2, 2}});
        QVERIFY(rig.simulation().effects.empty());
        rig.click(rig.at({15, 36, 10}));
        rig.set({{"reach", 0.1}});
        QVERIFY(rig.fallen() > 0);
        rig.set({{"seed", whole(3)}});
        QVERIFY(rig.fallen() == 0);
    }

    static void theToolsWorkWithAClick() {
        EditorRig rig(filled({}, {Int3(0), {30, 40, 10}}, red));
        rig.run("tool.bore");
        rig.run("size.up");
        rig.click(rig.at({8.5, 8.5, 10}));
        QVERIFY(!rig.volume().at({8, 8, 0}).solid() && !rig.volume().at({10, 8, 0}).solid());
        const Volume bored = rig.volume();
        rig.run("tool.splatter");
        rig.click(rig.at({20.5, 30.5, 10}));
        QVERIFY(rig.volume() != bored && rig.volume().solidCount() == bored.solidCount());
    }
};

TUFF_TEST_CASE(BreakPanelTest)
#include "break_panel_test.moc"
