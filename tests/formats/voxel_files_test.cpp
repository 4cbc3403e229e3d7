#include "engine/image/image.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/text.hpp"

#include <QTest>
#include <glm/mat4x4.hpp>

using namespace tuff;
using namespace tuff::test;

namespace {

std::string bytes(std::initializer_list<std::uint8_t> values) {
    return std::string(textOf(bytesOf(values)));
}
Result<Document> readNamed(const char* name, const std::string& file) {
    return parse(name, bytesOf(file));
}
Voxel plain(std::uint8_t r, std::uint8_t g, std::uint8_t b) {
    return {1, {r, g, b}};
}
std::string written(const Document& document, const char* name, const Values& arguments = {}) {
    const TemporaryFolder folder;
    save(document, folder / name, arguments).value();
    return readText(folder / name);
}

std::string goxChunk(const char* id, const std::string& content) {
    return id + counted(content) + numbers({0});
}
std::string entry(const std::string& key, const std::string& value) {
    return counted(key) + counted(value);
}
std::string matrix(const glm::mat4& value) {
    return entry("mat", std::string(textOf(bytesOf(std::span(&value, 1)))));
}
/// One block with a voxel at (1, 2, 3), and one at (2, 2, 3) that is too faint to count.
std::string goxStart(int version = 2) {
    Image image{64, 64, std::vector(4096, Pixel{{}, 0})};
    image.pixels[1 + 16 * 2 + 256 * 3] = {{9, 8, 7}, 127};
    image.pixels[2 + 16 * 2 + 256 * 3] = {{9, 8, 7}, 126};
    return "GOX " + numbers({version}) + goxChunk("BL16", std::string(textOf(*encodePng(image))));
}
std::string goxLayer(Int3 corner, const std::string& keys = "") {
    return goxChunk("LAYR", numbers({1, 0, corner.x, corner.y, corner.z, 0}) + keys);
}

} // namespace

/// Files that are put together here, byte by byte.
class VoxelFilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void qubicleFlagsChooseChannelsAndDirection() {
        const std::string matrix =
            "\1a" + numbers({2, 1, 2, -1, 5, 3}) + bytes({1, 2, 3, 9, 7, 7, 7, 0, 0, 0, 0, 0, 4, 5, 6, 1});
        QVERIFY(merged(*readNamed("a.qb", numbers({257, 0, 0, 0, 1, 1}) + matrix)) ==
                volumeOf({{{-1, 5, 3}, plain(1, 2, 3)}, {{0, 5, 4}, plain(4, 5, 6)}}));
        QVERIFY(merged(*readNamed("a.qb", numbers({0, 1, 1, 0, 1, 1}) + matrix)) ==
                volumeOf({{{-1, 5, -4}, plain(3, 2, 1)}, {{0, 5, -5}, plain(6, 5, 4)}}));
    }

    static void qubicleRunsAndOverlaps() {
        const auto matrix = [](const char* name, int count, int value) {
            return name + numbers({3, 1, 1, 0, 0, 0, 2, count, value, 6});
        };
        const std::string header = numbers({257, 0, 0, 1, 0, 2});
        const Document document =
            readNamed("a.qb", header + matrix("\1a", 2, 0x01000005) + matrix("\1b", 1, 0x01000006)).value();
        QVERIFY(merged(document) == volumeOf({{{0, 0, 0}, plain(6, 0, 0)}, {{1, 0, 0}, plain(5, 0, 0)}}));
        QCOMPARE(document.layers[0]->name, "b");
        QVERIFY(failsWith(readNamed("a.qb", header + matrix("\1a", 4, 0) + matrix("\1b", 1, 0)),
                          "passes the end"));
        QVERIFY(failsWith(readNamed("a.qb", numbers({257, 0, 0, 1, 0, 1}) + "\1a" +
                                                numbers({65536, 32767, 1, 0, 0, 0, 2, 65536 * 32767, -1, 6})),
                          "1,073,741,824 voxels"));
    }

    static void aLongNameIsCutBetweenCharacters() {
        std::string name;
        for (int i = 0; i < 200; ++i) {
            name += "é";
        }
        QCOMPARE(readNamed("a.qb", written(Document::withVolume(lopsided(), name), "a.qb"))->layers[0]->name,
                 name.substr(0, 254));
    }

    static void goxelBlocksLieAnywhere() {
        QVERIFY(merged(*readNamed("a.gox", goxStart() + goxLayer({16, -32, 0}))) ==
                volumeOf({{{17, 3, 29}, plain(9, 8, 7)}}));
        QVERIFY(merged(*readNamed("a.gox", goxStart() + goxLayer({-5, 1, 7}))) ==
                volumeOf({{{-4, 10, -4}, plain(9, 8, 7)}}));
        QVERIFY(merged(*readNamed("a.gox", goxStart(1) + goxLayer({8, 8, 8}))) ==
                volumeOf({{{1, 3, -3}, plain(9, 8, 7)}}));
        QVERIFY(failsWith(readNamed("a.gox", goxStart() + goxChunk("LAYR", numbers({1, 1, 0, 0, 0, 0}))),
                          "missing"));
    }

    static void aGoxelCloneIsALinkedCopy() {
        const glm::mat4 turn(0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 30, 0, 1, 1);
        const Document document =
            readNamed("a.gox",
                      goxStart() +
                          goxLayer(Int3(0), entry("id", numbers({4})) + entry("visible", bytes({0}))) +
                          goxChunk("LAYR", numbers({0}) + entry("base_id", numbers({4})) + matrix(turn)))
                .value();
        // Goxel puts it at (28, 1, 4).
        QVERIFY(document.layers[0]->asLink() &&
                merged(document) == volumeOf({{{28, 4, -2}, plain(9, 8, 7)}}));
    }

    static void goxelShapesAreDrawnAndModesApplied() {
        const auto shape = [](const char* name, float radius, int mode) {
            return goxChunk("LAYR", numbers({0}) + entry("shape", name) + entry("mode", numbers({mode})) +
                                        matrix(glm::mat4(glm::mat3(radius))));
        };
        const auto count = [](const std::string& layers) {
            return merged(*readNamed("a.gox", "GOX " + numbers({2}) + layers)).solidCount();
        };
        QCOMPARE(count(shape("cube", 2, 0)), 64U);
        QCOMPARE(count(shape("sphere", 2, 0)), 32U);
        QCOMPARE(count(shape("cylinder", 2, 0)), 48U);
        QCOMPARE(count(shape("cube", 2, 0) + shape("cube", 1, 1)), 56U);
        QCOMPARE(count(shape("cube", 2, 0) + shape("cube", 1, 5)), 8U);
        QCOMPARE(count(shape("cube", 1, 0) + shape("cube", 2, 3)), 8U);
        QVERIFY(failsWith(readNamed("a.gox", "GOX " + numbers({2}) + shape("cube", 5000, 0)), "limit"));
    }

    static void kv6StoresTheSurfaceWithBlueFirst() {
        const Document cube =
            Document::withVolume(filled(filled({}, {Int3(0), Int3(3)}, plain(1, 2, 3)),
                                        Box::spanning({0, 2, 0}, {0, 2, 0}), plain(7, 8, 9)));
        const std::string file = written(cube, "a.kv6");
        QCOMPARE(file.size(), 32 + 26 * 8 + 3 * 4 + 9 * 2U);
        // The first record is at the top, with air towards -x, -y and above.
        QCOMPARE(file.substr(32, 7), bytes({9, 8, 7, 0x80, 0, 0, 1 | 4 | 16}));
        QVERIFY(merged(*readNamed("a.kv6", file)) == merged(cube));
    }

    static void kvxFillsWhatIsHidden() {
        const Document document = load(sourceFile("tests/fuzz/inputs/kvx/valid.kvx")).value();
        // Entry n of that file's palette is 3n, 3n + 1, 3n + 2, out of 63.
        const Voxel seven = plain(85, 89, 93);
        QVERIFY(merged(document) == volumeOf({{{0, 3, 0}, seven},
                                              {{0, 2, 0}, seven},
                                              {{0, 1, 0}, seven},
                                              {{0, 0, 0}, plain(97, 101, 105)},
                                              {{1, 2, 0}, plain(109, 113, 117)},
                                              {{1, 1, 0}, plain(121, 125, 130)}}));
        QVERIFY(document.layers[0]->pivot == Int3(2, 4, 1));
    }

    static void slab6RunsDownEachColumn() {
        const std::string palette = bytes({63, 0, 0, 0, 63, 0}) + std::string(762, '\0');
        QVERIFY(merged(*readNamed("a.vox", numbers({2, 2, 2}) + bytes({0, 255, 255, 1, 255, 255, 255, 255}) +
                                               palette)) ==
                volumeOf({{{0, 1, 0}, plain(255, 0, 0)}, {{0, 0, 1}, plain(0, 255, 0)}}));
    }

    static void voxel3dHasRunsOfIdsInItsBounds() {
        const Document document =
            readNamed("a.voxel3d", numbers({2, 3, 2, 6}) + bytes({3, 0, 1, 8, 8, 0})).value();
        QVERIFY(merged(document) == volumeOf({{{1, 1, 0}, Voxel(8, {229, 68, 122})}}));
        QCOMPARE(written(document, "a.voxel3d"), numbers({2, 3, 2, 6}) + bytes({3, 0, 1, 8, 8, 0}));
        QVERIFY(failsWith(readNamed("a.voxel3d", numbers({2, 3, 2, 2}) + bytes({11, 1})), "do not fill"));
        const Document uniform = Document::withVolume(filled({}, {Int3(0), Int3(32)}, plain(50, 200, 50)));
        QCOMPARE(written(uniform, "a.voxel3d").size(), 16 + 258U);
        QCOMPARE(written(uniform, "a.voxel3d", {{"ids", std::string("material")}}).back(), 1);
        QCOMPARE(written(uniform, "a.voxel3d", {{"ids", std::string("colour")}}).back(), 3);
    }

    static void voxel3dKeepsIdsThatWereChosenAndOtherwiseColours() {
        Palette palette = Palette::standard();
        palette.entries[20] = {.colour = {200, 200, 50}};
        Document document = Document::withVolume(volumeOf({{{0, 0, 0}, plain(50, 200, 50)},
                                                           {{1, 0, 0}, plain(150, 100, 50)},
                                                           {{2, 0, 0}, palette.voxel(20)},
                                                           {{3, 0, 0}, palette.voxel(100)},
                                                           {{4, 0, 0}, Voxel(200, polyphaseColour(200))}}));
        document.palette = Shared(palette);
        QCOMPARE(written(document, "a.voxel3d"),
                 numbers({5, 1, 1, 10}) + bytes({1, 3, 1, 2, 1, 6, 1, 100, 1, 200}));
    }
};

TUFF_TEST_CASE(VoxelFilesTest)
#include "voxel_files_test.moc"
