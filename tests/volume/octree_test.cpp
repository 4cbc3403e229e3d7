#include "engine/volume/diff.hpp"
#include "engine/volume/fill.hpp"
#include "engine/volume/volume_writer.hpp"
#include "tests/support/plain_grid.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

#include <set>

using namespace tuff;
using namespace tuff::test;

class OctreeTest : public QObject {
    Q_OBJECT

    static VolumeWriter withChunks(const Box& chunks, Voxel value) {
        VolumeWriter writer;
        forEachCell(chunks, [&](Int3 chunk) { writer.setNode(NodePlace::ofChunk(chunk), Node(value)); });
        return writer;
    }

private Q_SLOTS:
    static void chunksAreIndexedXFirst() {
        Chunk<std::uint16_t> chunk;
        QCOMPARE(std::ranges::count(chunk.values, 0), 4096);
        chunk[Int3(1, 2, 3)] = 7;
        QCOMPARE(chunk.values[1 + 16 * 2 + 256 * 3], 7);
        const ChunkView view(ChunkId({-1, 0, 4}), chunk);
        QCOMPARE(view.values.data(), chunk.values.data());
        QVERIFY(view.id.coordinates() == Int3(-1, 0, 4));
    }

    static void chunkIdsAreUnique() {
        constexpr int last = coordinateLimit / chunkEdge;
        const std::array values{-last, -last + 1, -257, -2, -1, 0, 1, 2, 256, last - 1};
        std::set<std::uint64_t> ids;
        forEachCell({Int3(0), Int3(static_cast<int>(values.size()))}, [&](Int3 i) {
            const Int3 chunk(values[i.x], values[i.y], values[i.z]);
            ids.insert(ChunkId(chunk).bits());
            QVERIFY(ChunkId(chunk).coordinates() == chunk);
        });
        QCOMPARE(ids.size(), 1000U);
    }

    static void eightEqualSiblingsCollapseOnce() {
        VolumeWriter writer = withChunks({Int3(0), Int3(2)}, red);
        QCOMPARE(writer.compact(), 8U);
        QCOMPARE(writer.compact(), 0U);
        QVERIFY(writer.commit().nodeAt({Int3(0), 1}) == Node(red));
    }

    static void aBlockOfEqualLeavesBecomesOneNode() {
        VolumeWriter writer = withChunks({Int3(-4), Int3(0)}, red);
        QCOMPARE(writer.compact(), 72U);
        QVERIFY(writer.commit().nodeAt({Int3(-64), 2}) == Node(red));
    }

    static void mixedOrIncompleteSiblingsStay() {
        for (const Voxel odd : {green, Voxel()}) {
            VolumeWriter writer = withChunks({Int3(0), Int3(2)}, red);
            writer.setNode(NodePlace::ofChunk({1, 0, 1}), Node(odd));
            QCOMPARE(writer.compact(), 0U);
        }
    }

    static void aChunkOfEqualVoxelsBecomesUniform() {
        VolumeWriter writer;
        forEachCell({Int3(0), Int3(16)}, [&](Int3 cell) { writer.set(cell, blue); });
        QVERIFY(writer.commit().nodeAt(NodePlace::ofChunk(Int3(0))).isUniform());
    }

    static void aWriteSplitsAUniformNodeAndKeepsTheRest() {
        PlainGrid plain({Int3(0), Int3(64)});
        plain.fill(plain.box(), red);
        const Volume before = plain.toVolume();
        VolumeWriter writer(before);
        writer.set({40, 3, 17}, green);
        const Volume after = writer.commit();
        QVERIFY(plain.matches(before));
        plain.set({40, 3, 17}, green);
        QVERIFY(plain.matches(after));
    }

    static void theCornersOfSpaceCanBeWritten() {
        const Volume volume = volumeOf({{Int3(-coordinateLimit), red}, {Int3(coordinateLimit - 1), blue}});
        QVERIFY(volume.at(Int3(-coordinateLimit)) == red && volume.at(Int3(coordinateLimit - 1)) == blue);
        QVERIFY(volume.bounds() == Box::everything());
        QCOMPARE(volume.solidCount(), 2U);
    }

    static void chunksHoldAnyNumberOfValues() {
        for (const int distinct : {1, 2, 3, 5, 16, 17, 256, 257, 2049, 4096}) {
            Chunk<Voxel> voxels;
            for (int i = 0; i < chunkCells; ++i) {
                voxels[i] = i % 7 == 0 && distinct < 2049 ? Voxel()
                                                          : Voxel::fromBits(0x01000000U + i * 31 % distinct);
            }
            const Node node = Node::chunk(voxels);
            Chunk<Voxel> unpacked;
            node.unpack(unpacked);
            QVERIFY(unpacked == voxels);
            QVERIFY(node.at(4095) == voxels[4095] && node.at(1234) == voxels[1234]);
        }
    }

    static void writesAgreeWithAPlainArray() {
        QVERIFY(holds([] {
            PlainGrid plain({{-36, -20, -5}, {20, 18, 36}});
            VolumeWriter writer;
            std::vector<std::pair<PlainGrid, Volume>> snapshots;
            for (int steps = draw(1, 8); steps > 0; --steps) {
                const Box box = drawBox(plain.box());
                const Voxel value = drawVoxel();
                plain.fill(box, value);
                forEachCell(box, [&](Int3 cell) { writer.set(cell, value); });
                const int then = draw(0, 2);
                if (then == 1) {
                    writer.compact();
                } else if (then == 2) {
                    snapshots.emplace_back(plain, writer.commit());
                }
                const Int3 probe = drawCell(plain.box());
                REQUIRE(writer.at(probe) == plain.at(probe));
            }
            snapshots.emplace_back(plain, writer.commit());
            for (const auto& [expected, volume] : snapshots) {
                REQUIRE(expected.matches(volume) && volume.bounds() == expected.bounds());
            }
            // Equal content is one tree, whatever the path to it.
            REQUIRE(snapshots.back().second == plain.toVolume());
        }));
    }

    static void theDiffCoversExactlyTheChangedChunks() {
        QVERIFY(holds([] {
            const PlainGrid before = PlainGrid::drawn({Int3(-33), Int3(20)});
            PlainGrid after = before;
            const Box box = drawBox(before.box());
            after.fill(box, drawVoxel());
            std::multiset<ChunkId> expected;
            forEachCell(box, [&](Int3 cell) {
                if (before.at(cell) != after.at(cell) && !expected.contains(ChunkId(chunkOf(cell)))) {
                    expected.emplace(chunkOf(cell));
                }
            });
            std::multiset<ChunkId> found;
            for (const NodePlace& place : changedPlaces(before.toVolume(), after.toVolume())) {
                forEachCell(chunksOf(place.box()), [&](Int3 chunk) { found.emplace(chunk); });
            }
            REQUIRE(found == expected);
        }));
    }
};

TUFF_TEST_CASE(OctreeTest)
#include "octree_test.moc"
