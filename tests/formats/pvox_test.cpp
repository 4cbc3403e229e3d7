#include "engine/formats/pvox/record.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;
using pvox::RecordError;

namespace {

template <class T>
Bytes recordOf(const Chunk<T>& chunk) {
    Bytes bytes;
    pvox::appendRecord(bytes, chunk);
    return bytes;
}

template <class T>
tl::expected<Chunk<T>, RecordError> chunkIn(ByteView bytes) {
    ByteReader reader(bytes);
    return pvox::readRecord<T>(reader);
}

const Bytes uniformRecord{'P', 'V', 'O', 'X', 1, 1, 0, 0, 0, 1, 0, 0, 0, 0x00, 0x10, 3};

} // namespace

class PvoxTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aUniformChunkTakesSixteenBytes() {
        Chunk<std::uint8_t> chunk;
        chunk.values.fill(3);
        QCOMPARE(recordOf(chunk), uniformRecord);
    }

    static void anyPlainTypeComesBack() {
        using Odd = std::array<std::uint8_t, 5>;
        Chunk<Odd> chunk;
        for (int i = 0; i < chunkCells; ++i) {
            chunk[i][4] = static_cast<std::uint8_t>(i % 2);
        }
        const Bytes record = recordOf(chunk);
        QCOMPARE(ByteReader(ByteView(record).subspan(9)).u32(), 4096U);
        QCOMPARE(record.size(), 13U + 4096 * 7);
        QVERIFY(chunkIn<Odd>(record) == chunk);
    }

    static void eachFaultHasItsOwnError() {
        const auto errorWith = [](std::size_t at, std::uint8_t value) {
            Bytes bytes = uniformRecord;
            bytes[at] = value;
            return chunkIn<std::uint8_t>(bytes).error();
        };
        QVERIFY(errorWith(0, 'Q') == RecordError::Magic);
        QVERIFY(errorWith(4, 2) == RecordError::Version);
        QVERIFY(errorWith(13, 1) == RecordError::RunLengths);
        QVERIFY(errorWith(14, 0x0F) == RecordError::RunLengths);
        QVERIFY(chunkIn<std::uint16_t>(ByteView(uniformRecord).first(9)).error() == RecordError::ElementSize);
        for (std::size_t size = 0; size < uniformRecord.size(); ++size) {
            QVERIFY(chunkIn<std::uint8_t>(ByteView(uniformRecord).first(size)).error() ==
                    RecordError::CutShort);
        }
    }

    static void aSmallModelIsOneStandardRecord() {
        const TemporaryFolder folder;
        QVERIFY(save(Document::withVolume(volumeOf({{{-5, 14, 3}, red}, {{-4, 16, 6}, blue}})),
                     folder / "a.pvox"));
        Chunk<std::array<std::uint8_t, 4>> expected;
        expected[0] = {200, 30, 30, 1};
        expected[1 + 16 * 2 + 256 * 3] = {30, 30, 200, 3};
        QVERIFY(readFile(folder / "a.pvox") == recordOf(expected));
    }

    static void oneRecordOpensAloneWithPolyphasesColours() {
        QVERIFY(merged(parse("a.pvox", uniformRecord).value()) ==
                filled({}, {Int3(0), Int3(16)}, Voxel(3, {51, 204, 51})));
    }

    static void idsAloneKeepSurfacesAndTheNearestColours() {
        const TemporaryFolder folder;
        Palette palette = Palette::standard();
        palette.entries[200] = {"Glass", {255, 255, 255}, {.transparency = 0.5F}};
        const Rgb grass = palette.entries[3].colour;
        const Rgb water = palette.entries[4].colour;
        Document document = Document::withVolume(volumeOf({{{0, 0, 0}, Voxel(1, {50, 200, 50})},
                                                           {{1, 0, 0}, Voxel(200, grass)},
                                                           {{2, 0, 0}, Voxel(4, grass)},
                                                           {{3, 0, 0}, Voxel(1, water)}}));
        document.palette = Shared(palette);
        for (const char* size : {"1", "2"}) {
            QVERIFY(save(document, folder / "a.pvox", {{"element_size", std::string(size)}}));
            const Volume back = merged(*load(folder / "a.pvox"));
            QVERIFY(back.at({0, 0, 0}) == palette.voxel(3) && back.at({1, 0, 0}) == palette.voxel(200) &&
                    back.at({2, 0, 0}) == palette.voxel(4));
            // Blue stone does not become water.
            const Voxel stone = back.at({3, 0, 0});
            QVERIFY(stone.material() != 4 && stone.colour().b > 2 * stone.colour().r);
        }
    }

    static void theIndexKeepsPlaceScaleAndPalette() {
        const TemporaryFolder folder;
        Document document =
            Document::withVolume(volumeOf({{{-50, 3, 7}, red}, {{40, -9, 7}, blue}}), "Model");
        document.palette = everythingDocument().palette;
        document.changeLayer(firstLayer, [](Layer& layer) { layer.voxelSize = {123'456}; });
        QVERIFY(save(document, folder / "a.pvox"));
        QVERIFY(load(folder / "a.pvox") == document);

        QVERIFY(save(document, folder / "ids.pvox",
                     {{"element_size", std::string("2")}, {"ids", std::string("material")}})
                    ->at(0)
                    .starts_with("replaced 2 colours"));
        QVERIFY(merged(*load(folder / "ids.pvox")).at({40, -9, 7}) == document.palette->voxel(3));

        writeText(folder / "a.pvox.json", readText(folder / "ids.pvox.json"));
        QVERIFY(failsWith(load(folder / "a.pvox"), "checksums differ"));
        std::filesystem::remove(folder / "a.pvox.json");
        QVERIFY(failsWith(load(folder / "a.pvox"), "a.pvox.json, which says where each goes, is missing"));
    }

    static void anIndexMayBeWrittenByHand() {
        const TemporaryFolder folder;
        writeFile(folder / "a.pvox", uniformRecord);
        const auto withIndex = [&](std::string_view text) {
            writeText(folder / "a.pvox.json", text);
            return load(folder / "a.pvox");
        };
        QVERIFY(
            merged(withIndex("\xEF\xBB\xBF{\r\n \"chunks\": [[1, -2.0, 0]] }\r\n").value()).bounds().min ==
            Int3(16, -32, 0));
        QVERIFY(failsWith(withIndex(R"({"chunks": [[1, 2.5, 0]]})"), "a.pvox.json: found 2.5"));
        QVERIFY(failsWith(withIndex(R"({"chunks": [[1, 2, 0], [0, 0, 0]]})"),
                          "has 1 record, but a.pvox.json lists 2"));
        QVERIFY(failsWith(withIndex(R"({"chunks": [[1, 2, 99999999]]})"), "out of range"));
        QVERIFY(failsWith(withIndex("{\n\"chunks\": ["), "line 2"));
    }

    static void anEmptyModelComesBackEmpty() {
        const TemporaryFolder folder;
        QVERIFY(save(Document::withVolume({}), folder / "a.pvox"));
        QVERIFY(merged(load(folder / "a.pvox").value()).empty());
    }
};

TUFF_TEST_CASE(PvoxTest)
#include "pvox_test.moc"
