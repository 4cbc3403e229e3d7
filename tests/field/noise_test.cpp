#include "engine/field/instruction_set.hpp"
#include "engine/field/noise.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

std::uint32_t bitsOf(float value) {
    return std::bit_cast<std::uint32_t>(value);
}

LatticeAxes drawnAxes() {
    const Lattice lattice{Long3(drawCell({Int3(-900), Int3(900)})) * std::int64_t{125'000},
                          Long3(drawCell({Int3(0), Int3(40)})) * std::int64_t{31'250},
                          drawCell({Int3(1), Int3(blockEdge + 1)})};
    return LatticeAxes::inMetres(lattice, Long3(0));
}

} // namespace

/// The expected numbers are those of the roxlap-cavegen crate.
class NoiseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void cleanup() { useInstructionSet(bestInstructionSet()); }

    static void streamsGiveTheKnownDraws() {
        constexpr RandomStream stream{7};
        QCOMPARE(stream.bits(0), 0x044C3CD7F43C661CU);
        QCOMPARE(stream.bits(2), 0x953AEB70673E29CBU);
        QCOMPARE(bitsOf(stream.unit(1) * 64), 0x42669840U);
    }

    static void noiseHasTheKnownValues() {
        const Noise walls({0x538454127B096493});
        QCOMPARE(bitsOf(walls.at(3.7F, 1.2F, 7.9F)), 0xBE632E20U);
        QCOMPARE(bitsOf(walls.at(-2.5F, 4.1F, 0.3F)), 0x3EBE1643U);
        QCOMPARE(bitsOf(walls.at(255.75F, 100.125F, 17.4375F)), 0xBE915058U);
        QCOMPARE(bitsOf(Noise({0xDEADBEEFCAFEF014}).at(3.7F, 1.2F, 7.9F)), 0xBDB30C00U);

        const LatticeAxes point =
            LatticeAxes::inMetres(Lattice::ofPoint(micrometres({37, 200, 21})), Long3(0));
        Samples<float> sum;
        const float weights = walls.layers(point, 1.0F / 16, 4, allRows(point.size), sum);
        QCOMPARE(bitsOf(sum.values[0] / weights), 0xBCF04733U);
    }

    static void blocksEqualPointsWithEveryInstructionSet() {
        QVERIFY(holds(
            [] {
                useInstructionSet(static_cast<InstructionSet>(draw(0, 3)));
                const Noise noise({static_cast<std::uint64_t>(draw(0, 99))});
                const LatticeAxes axes = drawnAxes();
                const glm::vec3 frequency = glm::vec3(drawCell({Int3(1), Int3(64)})) / 16.0F;
                RowSet rows = allRows(axes.size);
                rows[0] &= static_cast<std::uint16_t>(draw(0, 0xFFFF));
                Samples<float> sum;
                sum.values.fill(3);
                noise.add(axes, frequency, 0.5F, rows, sum);
                forEachCell({Int3(0), axes.size}, [&](Int3 i) {
                    const float value = noise.at(axes.at[0][i.x] * frequency.x, axes.at[2][i.z] * frequency.z,
                                                 axes.at[1][i.y] * frequency.y);
                    REQUIRE(sum.row(i.y, i.z)[i.x] == ((rows[i.z] >> i.y & 1) != 0 ? 3 + value * 0.5F : 3));
                });
            },
            200));
    }

    /// Every corner takes the gradient that is worst for the point.
    static void noGradientsCanExceedTheBound() {
        double most = 0;
        forEachCell({Int3(0), Int3(65)}, [&](Int3 step) {
            const Real3 part = Real3(step) / 128.0;
            const Real3 fade = part * part * part * (part * (part * 6.0 - 15.0) + 10.0);
            double sum = 0;
            forEachCell({Int3(0), Int3(2)}, [&](Int3 corner) {
                const Real3 away = glm::abs(part - Real3(corner));
                const Real3 weight = glm::abs(1.0 - Real3(corner) - fade);
                sum += weight.x * weight.y * weight.z *
                       (away.x + away.y + away.z - std::min({away.x, away.y, away.z}));
            });
            most = std::max(most, sum);
        });
        QVERIFY(most > 1.03 && most + 0.002 < Noise::bound);
    }
};

TUFF_TEST_CASE(NoiseTest)
#include "noise_test.moc"
