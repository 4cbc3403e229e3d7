#include "engine/storage/chunk_coding.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

#include <random>

using namespace tuff;
using namespace tuff::test;

class ChunkCodingTest : public QObject {
    Q_OBJECT

    static Bytes coded(const std::vector<Node>& chunks) {
        std::vector<const Node*> pointers(chunks.size());
        std::ranges::transform(chunks, pointers.begin(), [](const Node& chunk) { return &chunk; });
        Bytes bytes;
        native::appendChunkPlanes(bytes, pointers);
        return bytes;
    }

    static std::optional<std::vector<Node>> decoded(ByteView bytes) {
        ByteReader reader(bytes);
        return native::readChunkPlanes(reader);
    }

    /// One chunk, in which the first `cells` are solid, with the planes that follow its mask.
    static Bytes byTheManual(std::uint16_t values, int cells, std::initializer_list<Bytes> planes) {
        Bytes bytes{1, 0, 0, 0};
        appendValue(bytes, values);
        ChunkMask mask;
        for (int cell = 0; cell < cells; ++cell) {
            mask.set(cell);
        }
        appendValue(bytes, mask);
        for (const Bytes& plane : planes) {
            appendBytes(bytes, plane);
        }
        return bytes;
    }

private Q_SLOTS:
    static void aFewValuesAreCodedAsTheManualSays() {
        Chunk<Voxel> voxels;
        voxels[0] = voxels[2] = Voxel(2, {5, 0, 7});
        voxels[1] = Voxel(1, {10, 20, 30});
        const Bytes bytes = byTheManual(2, 3, {{10, 251}, {20, 236}, {30, 233}, {1, 1}, {1, 255, 1}});
        QVERIFY(coded({Node::chunk(voxels)}) == bytes);
        QVERIFY(decoded(bytes) == std::vector{Node::chunk(voxels)});
    }

    static void manyValuesAreCodedAsTheManualSays() {
        // The cells have the values 299, 298 and so on down to 0.
        Chunk<Voxel> voxels;
        for (int cell = 0; cell < 300; ++cell) {
            voxels[cell] = Voxel::fromBits((1 << 24) + 299 - cell);
        }
        const auto plane = [](std::size_t place, std::uint8_t there, std::uint8_t elsewhere) {
            Bytes bytes(300, elsewhere);
            bytes[place] = there;
            return bytes;
        };
        const Bytes bytes = byTheManual(300, 300,
                                        {plane(0, 0, 1), plane(256, 1, 0), plane(0, 0, 0), plane(0, 1, 0),
                                         plane(0, 299 - 256, 255), plane(0, 1, 0)});
        QVERIFY(coded({Node::chunk(voxels)}) == bytes);
        QVERIFY(decoded(bytes) == std::vector{Node::chunk(voxels)});
    }

    static void anyChunksComeBackAsTheSameNodes() {
        QVERIFY(holds([] {
            std::mt19937 random(draw(0, 1000));
            std::vector<Node> chunks;
            for (const unsigned values : {1, 2, 255, 256, 257, 1000, 4095}) {
                const auto gaps = static_cast<unsigned>(draw(0, 3));
                Chunk<Voxel> voxels;
                for (unsigned cell = 0; cell < chunkCells - 1; ++cell) {
                    const unsigned value = cell < values ? cell : static_cast<unsigned>(random() % values);
                    if (cell < values || random() % 4 >= gaps) {
                        voxels.values[cell] = Voxel::fromBits((value * 0x9E3779B1U) | 1U << 31);
                    }
                }
                std::ranges::shuffle(voxels.values, random);
                chunks.push_back(Node::chunk(voxels));
            }
            REQUIRE(decoded(coded(chunks)) == chunks);
        }));
    }

    static void valuesThatNoCellHasAreDropped() {
        Chunk<Voxel> voxels;
        voxels[0] = voxels[2] = Voxel(3, {});
        voxels[1] = Voxel(1, {});
        const Bytes black(3);
        QVERIFY(decoded(byTheManual(3, 3, {black, black, black, {1, 1, 1}, {2, 254, 2}})) ==
                std::vector{Node::chunk(voxels)});
        QVERIFY(decoded(byTheManual(3, chunkCells, {black, black, black, {1, 1, 1}, Bytes(chunkCells)})) ==
                std::vector{Node(Voxel(1, {}))});
    }

    static void contradictionsAreRefused() {
        const auto with = [](std::uint16_t values, const Bytes& materials, const Bytes& steps) {
            return byTheManual(values, 2, {Bytes(std::size_t{3} * values), materials, steps});
        };
        const Bytes sound = with(2, {1, 1}, {0, 1});
        QVERIFY(decoded(sound));
        QVERIFY2(!decoded(with(2, {1, 1}, {0, 2})), "an index beyond the values");
        QVERIFY2(!decoded(with(2, {1, 0}, {0, 1})), "a value twice");
        QVERIFY2(!decoded(with(2, {2, 255}, {0, 1})), "falling values");
        QVERIFY2(!decoded(with(2, {0, 1}, {0, 1})), "air as a value");
        QVERIFY2(!decoded(with(0, {}, {})), "no value");
        QVERIFY2(!decoded(with(3, {1, 1, 1}, {0, 1})), "more values than cells");
        QVERIFY2(!decoded(with(2, {1, 1}, {0, 1, 0})), "a spare byte");
        for (std::size_t size = 0; size < sound.size(); ++size) {
            QVERIFY(!decoded(ByteView(sound).first(size)));
        }
    }
};

TUFF_TEST_CASE(ChunkCodingTest)
#include "chunk_coding_test.moc"
