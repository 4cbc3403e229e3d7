#include "engine/fracture/hits.hpp"
#include "engine/fracture/wounds.hpp"
#include "engine/volume/fill.hpp"
#include "tests/support/plain_grid.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

#include <numbers>

using namespace tuff;
using namespace tuff::test;

namespace {

/// Six cubes of edge 2 in the shape of a U: down x = 0, along y = 0, and up x = 4. Piece 6 is loose.
BondGraph horseshoe() {
    BondGraph graph{{0, 1, 2, 3, 4, 5, 6},
                    {{0, 4, 0}, {0, 2, 0}, {0, 0, 0}, {2, 0, 0}, {4, 0, 0}, {4, 2, 0}, {9, 9, 9}}};
    for (int i = 0; i < 5; ++i) {
        const Real3 step = graph.centres[i + 1] - graph.centres[i];
        graph.bonds.push_back({{i, i + 1}, 4, graph.centres[i] + step / 2.0, step / 2.0});
    }
    return graph;
}

bool gives(const Hit& hit, const std::vector<double>& wanted) {
    return std::ranges::equal(severitiesOf(hit, horseshoe()), wanted,
                              [](double found, double right) { return std::abs(found - right) < 1e-9; });
}

} // namespace

class HitsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aRadialHitFallsOffWithDistance() {
        QVERIFY(gives(RadialHit{{0, 1, 0}, {1, 5}},
                      {0.75, 1, (5 - std::sqrt(2)) / 4, (5 - std::sqrt(10)) / 4, 0.25}));
        QVERIFY(gives(RadialHit{{0, 1, 0}, {2, 2}}, {1, 1, 1, 0, 0}));
    }

    static void aCapsuleMeasuresFromItsSegment() {
        QVERIFY(gives(CapsuleHit{{1, 0, 0}, {2, 0, 0}, {0, 2}}, {0, 1 - std::sqrt(0.5), 1, 0.5, 0}));
        QVERIFY(gives(CapsuleHit{{1, 0, 0}, {1, 0, 0}, {0, 1}}, {0, 0, 1, 0, 0}));
    }

    static void shearSparesBondsAcrossItsDirection() {
        QVERIFY(gives(ShearHit{{0, 0, 0}, {-3, 4, 0}, {9, 10}}, {0.8, 0.8, 0.6, 0.6, 0.8}));
    }

    static void spreadGoesThroughBondsAndNotAcrossGaps() {
        QVERIFY(gives(SpreadHit{{0.4, 4.5, 0}, {0, 8}}, {0.875, 0.625, 0.375, 0.125, 0}));
        QVERIFY(gives(SpreadHit{{9, 9, 8}, {100, 200}}, {0, 0, 0, 0, 0}));
    }

    static void aBladeSeversWhatCrossesIt() {
        QVERIFY(gives(SweptTriangleHit{{{{-9, 1, -1}, {9, 1, -1}, {0, 1, 9}}}}, {0, 1, 0, 0, 1}));
        QVERIFY(gives(SweptTriangleHit{{{{1, 1, -1}, {-1, 1, -1}, {0, 1, 9}}}}, {0, 1, 0, 0, 0}));
        QVERIFY(gives(SweptTriangleHit{{{{0, 1, 0}, {0, 1, 0}, {0, 1, 0}}}}, {0, 0, 0, 0, 0}));
    }

    static void islandsAreWhatTheWholeBondsJoin() {
        const std::vector<std::vector<int>> wanted{{0, 1}, {2, 3, 4}, {5}, {6}};
        QVERIFY(islands(horseshoe(), {false, true, false, false, true}) == wanted);
    }

    static void aWoundThrowsDropletsByItsAreaAndSeverity() {
        Wound wound{{1, 2, 3}, {0.6, 0, 0.8}, 0.1, 0.5};
        const std::vector<Droplet> droplets = dropletsOf(wound, 0.5);
        QCOMPARE(droplets.size(), 120U);
        Interval angles;
        Interval sizes;
        for (const Droplet& droplet : droplets) {
            const double draw = (droplet.diameter * 1000 - 0.8) / 5.2;
            sizes.include(draw);
            QVERIFY(std::abs(glm::length(droplet.velocity) - (40 - 32 * draw) * 0.5) < 1e-9);
            angles.include(std::acos(glm::dot(glm::normalize(droplet.velocity), wound.normal)) * 180 /
                           std::numbers::pi);
        }
        QVERIFY(sizes.low >= 0 && sizes.high < 1 && sizes.length() > 0.9 && angles.high <= 32 &&
                angles.high > 30);
        QVERIFY(dropletsOf(wound, 0.5).back().velocity == droplets.back().velocity);
        wound.place.x += 0.01;
        QVERIFY(dropletsOf(wound, 0.5).back().velocity != droplets.back().velocity);
        wound.area = 1e30;
        QCOMPARE(dropletsOf(wound, 1).size(), 512U);
    }

    static void aDropletFallsOnAParabola() {
        const Volume floor = filled({}, {{-500, -1, -5}, {500, 0, 5}}, red);
        // From 4.905 m it falls for a second.
        const Droplet droplet{{0, 4.905, 0.05}, {7.35, 0, 0}};
        const Landing landing = landingOf(droplet, floor, 0.1).value_or(Landing());
        QVERIFY(landing.cell == Int3(73, -1, 0) && landing.normal == Int3(0, 1, 0) &&
                std::abs(landing.seconds - 1) < 0.01);
        const Volume walled = filled(floor, {{37, 0, 0}, {38, 60, 1}}, red);
        QVERIFY(landingOf(droplet, walled, 0.1).value_or(Landing()).cell == Int3(37, 36, 0));
        QVERIFY(!landingOf(droplet, floor, 0.1, {0, 1, 0}) && !landingOf({{0, 1, 0}, {0, 0, 9}}, floor, 0.1));
    }

    static void aWoundPulsesAndRunsDry() {
        const std::vector<double> times = pulseTimes();
        QVERIFY(times.size() == 10 && times[0] == 0 && times[8] == 5);
        QVERIFY(flowAfter(0) == 1 && flowAfter(3.5) == 1 && flowAfter(4.75) == 0.5 && flowAfter(6) == 0 &&
                flowAfter(9) == 0);
    }

    static void theFeelFollowsTheSeverityAndDiesAway() {
        QCOMPARE(hitFeedbackOf(0.5).trauma, 0.275);
        QCOMPARE(hitFeedbackOf(0.5).hitStopSeconds, 0.0275);
        QCOMPARE(hitFeedbackOf(0.5).shake, 0.045 * 0.275 * 0.275);
        QVERIFY(hitFeedbackOf(1, 0.2).shake < hitFeedbackOf(1).shake && hitFeedbackOf(1, 0.6).shake == 0);
    }
};

TUFF_TEST_CASE(HitsTest)
#include "hits_test.moc"
