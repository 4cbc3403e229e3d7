#include "engine/core/parallel.hpp"
#include "engine/field/instruction_set.hpp"
#include "tests/support/caves.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

/// The solid voxels, and the 64-bit FNV-1a hashes of the mask and of the colours.
QString summaryOf(const std::vector<std::uint32_t>& voxels) {
    std::uint64_t mask = 0xCBF29CE484222325;
    std::uint64_t colours = mask;
    const auto add = [](std::uint64_t& hash, std::uint32_t byte) {
        hash = (hash ^ (byte & 255)) * 0x100000001B3;
    };
    std::size_t solid = 0;
    for (const std::uint32_t voxel : voxels) {
        add(mask, voxel >> 31);
        solid += voxel >> 31;
        for (int shift = 16; voxel != 0 && shift >= 0; shift -= 8) {
            add(colours, voxel >> shift);
        }
    }
    return QString::fromStdString(fmt::format("{} {:016x} {:016x}", solid, mask, colours));
}

/// At any thread count and with every instruction set. Equal volumes are one tree, so one is hashed.
QString summaryOf(const char* name, const Values& options, int size, int height) {
    const Volume first = caveOf(name, options);
    for (int set = 0; set <= static_cast<int>(bestInstructionSet()); ++set) {
        useInstructionSet(static_cast<InstructionSet>(set));
        setThreadLimit(set + 1);
        if (caveOf(name, options) != first) {
            return QString("differs with instruction set %1").arg(set);
        }
    }
    return summaryOf(inScanOrder(first, size, height));
}

} // namespace

class ExactCavesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void cleanup() {
        useInstructionSet(bestInstructionSet());
        setThreadLimit(0);
    }

    /// The figures are those of the roxlap-cavegen crate.
    static void blueAndMagHaveTheKnownHashes_data() {
        QTest::addColumn<bool>("mag");
        QTest::addColumn<int>("size");
        QTest::addColumn<QString>("summary");
        QTest::newRow("blue 64") << false << 64 << "530010 c674e52081a8d807 6a38b03c05239475";
        QTest::newRow("mag 64") << true << 64 << "635622 50af49eafb3a122d 4fd6c373d0043388";
        QTest::newRow("blue 256") << false << 256 << "9157672 3e079b74bf4c4213 91daebdb6bb5d798";
        QTest::newRow("mag 256") << true << 256 << "10299560 fa9a5d063de444a9 b82f7853b93ed62a";
    }

    static void blueAndMagHaveTheKnownHashes() {
        QFETCH(bool, mag);
        QFETCH(int, size);
        QFETCH(QString, summary);
        QCOMPARE(summaryOf(mag ? "cave-mag" : "cave-blue", {{"size", whole(size)}}, size, 256), summary);
        if (size == 64) {
            QCOMPARE(summaryOf(plainCave(mag ? PlainCaveOptions::magenta(64) : PlainCaveOptions::blue(64))),
                     summary);
        }
    }

    static void anyOptionsGiveThePlainResult() {
        QVERIFY(holds(
            [] {
                useInstructionSet(static_cast<InstructionSet>(draw(0, 3)));
                constexpr std::array amplitudes{0.0F, 0.01F, 0.15F, 1.0F, 7.0F};
                constexpr std::array anisotropies{1.0F, 0.0F, 0.3F, 2.5F, 90.0F};
                const PlainCaveOptions options{draw(0, 1) == 1,
                                               4 << draw(0, 3),
                                               static_cast<std::uint64_t>(draw(-3, 3)) * 0x1234567890ABCDEF,
                                               draw(1, 60),
                                               static_cast<float>(draw(0, 10)) / 10,
                                               anisotropies[draw(0, 4)],
                                               draw(0, 6),
                                               amplitudes[draw(0, 4)]};
                REQUIRE(inScanOrder(caveOf(options), options.size) == plainCave(options));
            },
            120));
    }

    /// These are Tuff's own output. A stored seed must keep its cave, so other voxels need another version.
    static void theOthersKeepTheirHashes_data() {
        QTest::addColumn<QString>("summary");
        QTest::newRow("tunnels") << "2548063 9aa0f65a2ceb65f2 f42fb0b740c356de";
        QTest::newRow("limestone") << "2206791 a11eb30a466b1a56 77f805001480ec9f";
        QTest::newRow("lava-tubes") << "2344846 d2364bd8e9907edb 1099f14954ac4076";
        QTest::newRow("ice") << "2112807 268ad078eea5367c e8778df3b3e5fa90";
        QTest::newRow("slot-canyon") << "2575864 f33214f48f491b2b 6daf8404380013b3";
        QTest::newRow("glow-grotto") << "1947752 df196a38da4b22ff d522d931a1a8e2c3";
    }

    static void theOthersKeepTheirHashes() {
        QFETCH(QString, summary);
        QCOMPARE(summaryOf(QTest::currentDataTag(), {{"size", whole(176)}, {"height", whole(96)}}, 176, 96),
                 summary);
    }
};

TUFF_TEST_CASE(ExactCavesTest)
#include "exact_caves_test.moc"
