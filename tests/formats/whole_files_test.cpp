#include "engine/volume/measure.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/text.hpp"

#include <QTest>
#include <glm/geometric.hpp>

using namespace tuff;
using namespace tuff::test;

namespace {

std::string octets(std::initializer_list<int> values) {
    std::string text;
    std::ranges::transform(values, std::back_inserter(text),
                           [](int value) { return static_cast<char>(value); });
    return text;
}

LoadedDocument opened(const char* name, const std::string& file) {
    Progress progress;
    return parseDocument(formats(), Source(name, bytesOf(file)), progress).value();
}

/// By way of a .tuff file, which must hold all that is carried.
std::string writtenBack(const Document& document, const char* name) {
    const TemporaryFolder folder;
    save(document, folder / "between.tuff").value();
    save(load(folder / "between.tuff").value(), folder / name).value();
    return readText(folder / name);
}

Document withVoxel(Document document, Int3 cell, Rgb colour) {
    const Layer& layer = *document.layers.front();
    document.setVolume(layer.id, filled(layer.asVolume()->volume, {cell, cell + 1}, Voxel(1, colour)));
    return document;
}

/// A matrix of 3 by 2 by 2 with one voxel, at (1, 0, 1).
std::string paddedMatrix(const std::string& name) {
    return static_cast<char>(name.size()) + name + numbers({3, 2, 2, -8, 4, -7}) + std::string(7 * 4, '\0') +
           octets({1, 2, 3, 255}) + std::string(4 * 4, '\0');
}

/// One column, 4 tall, in a box of 2 by 1. Its cells are given as their z and their face bits.
std::string kv6Column(std::initializer_list<std::pair<int, int>> cells) {
    const auto count = static_cast<int>(cells.size());
    std::string file = "Kvxl" + numbers({2, 1, 4}) +
                       std::string(textOf(bytesOf(std::array{0.3F, 0.5F, 1.7F}))) + numbers({count});
    for (const auto& [z, faces] : cells) {
        file += octets({0, 0, 10 * z, 0x80, z, 0, faces, 0});
    }
    return file + numbers({count, 0}) + octets({count, 0, 0, 0});
}

std::string vxlColumns(int count, std::initializer_list<int> column) {
    std::string file;
    for (int i = 0; i < count; ++i) {
        file += octets(column);
    }
    return file;
}

} // namespace

/// Other programs' files open as they are meant, and what Tuff has no use for comes back.
class WholeFilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aMatrixKeepsItsBoxItsNameAndTheFlags() {
        for (const int flags : {0, 1, 2, 3}) {
            for (const char* name : {"hat", "", "caf\xE9"}) {
                const std::string file =
                    numbers({0x201, flags & 1, flags >> 1, 0, 0, 1}) + paddedMatrix(name) + "more";
                QCOMPARE(writtenBack(opened("a.qb", file).document, "a.qb"), file);
            }
        }
        const LoadedDocument latin = opened("a.qb", numbers({257, 0, 0, 0, 0, 1}) + paddedMatrix("caf\xE9"));
        QVERIFY(latin.document.layers[0]->name == "caf\uFFFD" && has(latin.warnings.at(0), "not in UTF-8"));
    }

    static void aMatrixMovesWithItsLayerAndGrowsWithItsVoxels() {
        Document document = opened("a.qb", numbers({257, 0, 1, 0, 0, 1}) + paddedMatrix("a")).document;
        QVERIFY(merged(document) == volumeOf({{{-7, 4, 5}, Voxel(1, {1, 2, 3})}}));
        document = withVoxel(document, {-7, 9, 5}, {7, 7, 7});
        document.changeLayer(document.layers[0]->id,
                             [](Layer& layer) { layer.transform.offset = {10, 0, 1}; });
        const std::string file = writtenBack(document, "a.qb");
        QCOMPARE(file.substr(26, 24), numbers({3, 6, 2, 2, 4, -8}));
        QVERIFY(merged(opened("a.qb", file).document) == merged(document));
    }

    static void aMatrixKeepsItsFaceMasksUntilItIsEdited() {
        const std::string start = numbers({257, 0, 0, 1, 1, 1}) + "\1a" + numbers({3, 1, 1, 0, 0, 0});
        const std::string file = start + numbers({0x7B000009, 0x79000009, 0x7D000009, 6});
        const Document document = opened("a.qb", file).document;
        QCOMPARE(writtenBack(document, "a.qb"), file);
        QCOMPARE(writtenBack(withVoxel(document, {1, 0, 0}, {8, 0, 0}), "a.qb"),
                 start + octets({9, 0, 0, 255, 8, 0, 0, 255, 9, 0, 0, 255, 6, 0, 0, 0}));
    }

    static void aMatrixWithoutCellsMayLieAnywhere() {
        const std::string file = numbers({257, 0, 1, 0, 0, 2}) + "\1e" +
                                 numbers({0, 0, 0, INT32_MAX, INT32_MIN, INT32_MAX}) + paddedMatrix("a");
        const LoadedDocument loaded = opened("a.qb", file);
        QVERIFY(loaded.warnings.empty() && merged(loaded.document).solidCount() == 1);
        QCOMPARE(writtenBack(loaded.document, "a.qb"), file);
    }

    static void aKv6ColumnMayComeInAnyOrder() {
        const auto shade = [](std::uint8_t level) { return Voxel(1, {level, 0, 0}); };
        const Volume wanted = volumeOf(
            {{{0, 3, 0}, shade(0)}, {{0, 2, 0}, shade(10)}, {{0, 1, 0}, shade(10)}, {{0, 0, 0}, shade(30)}});
        QVERIFY(merged(opened("a.kv6", kv6Column({{3, 47}, {0, 31}, {1, 15}})).document) == wanted);
        const LoadedDocument tooDeep = opened("a.kv6", kv6Column({{0, 63}, {5, 63}}));
        QVERIFY(merged(tooDeep.document).solidCount() == 2 &&
                has(tooDeep.warnings.at(0), "outside the size"));
    }

    static void aKv6KeepsItsBoxItsPivotAndItsPalette() {
        const std::string palette = "SPal" + std::string(768, '\7');
        const std::string file = kv6Column({{2, 63}}) + palette;
        const Document document = opened("a.kv6", file).document;
        QCOMPARE(writtenBack(document, "a.kv6"), file);
        const std::string edited = writtenBack(withVoxel(document, {0, 2, 0}, {1, 1, 1}), "a.kv6");
        QVERIFY(edited.starts_with(file.substr(0, 16)) && edited.ends_with(palette));
        QVERIFY(glm::distance(ByteReader(bytesOf(edited).subspan(16)).read<glm::vec3>(),
                              glm::vec3(0.3, 0.5, 1.7)) < 1e-4);
        QCOMPARE(merged(opened("a.kv6", edited).document).solidCount(), 2U);
    }

    static void aKvxIsWrittenAsItsSpecificationSays() {
        const Volume tower = volumeOf({{{0, 0, 0}, Voxel(1, {255, 0, 0})},
                                       {{0, 2, 0}, Voxel(1, {255, 0, 0})},
                                       {{0, 3, 0}, Voxel(1, {0, 0, 255})}});
        const std::string level = numbers({1, 1, 4, 0, 0, 4 * 256, 12, 21}) +
                                  octets({0, 0, 9, 0, /**/ 0, 2, 63, 1, 0, /**/ 3, 1, 63, 0});
        QCOMPARE(writtenBack(Document::withVolume(tower), "a.kvx"),
                 counted(level) + octets({63, 0, 0, 0, 0, 63}) + std::string(762, '\0'));
        const TemporaryFolder folder;
        QVERIFY(
            failsWith(save(Document::withVolume(filled({}, {Int3(0), {1, 256, 1}}, red)), folder / "a.kvx"),
                      "holds 255"));
    }

    static void aKvxRoundsItsColoursAndSaysSo() {
        QVERIFY(holds(
            [] {
                Document document = Document::withVolume({});
                forEachCell({Int3(0), Int3(5)}, [&](Int3 cell) {
                    const auto level = [] { return static_cast<std::uint8_t>(draw(0, 255)); };
                    document = withVoxel(document, cell,
                                         cell == Int3(0) ? Rgb{1, 1, 1} : Rgb{level(), level(), level()});
                });
                const TemporaryFolder folder;
                REQUIRE(save(document, folder / "a.kvx") ==
                        Warnings{"rounded the colours to 6 bits a channel"});
                const Volume before = merged(document);
                const Volume after = merged(load(folder / "a.kvx").value());
                forEachCell(before.bounds(), [&](Int3 cell) {
                    const auto channels = [](Rgb colour) { return Int3(colour.r, colour.g, colour.b); };
                    REQUIRE(glm::all(glm::lessThanEqual(
                        glm::abs(channels(before.at(cell).colour()) - channels(after.at(cell).colour())),
                        Int3(2))));
                });
            },
            10));
    }

    static void anEditedKvxKeepsItsPaletteAndItsIndices() {
        const std::string file = readText(sourceFile("tests/fuzz/inputs/kvx/valid.kvx"));
        const Document document = opened("a.kvx", file).document;
        QCOMPARE(writtenBack(document, "a.kvx"), file);
        QVERIFY(document.palette->listed().at(7).colour == merged(document).at({0, 3, 0}).colour());
        const Document edited = withVoxel(document, {1, 3, 0}, merged(document).at({0, 3, 0}).colour());
        const std::string again = writtenBack(edited, "a.kvx");
        QVERIFY(again != file && again.ends_with(file.substr(file.size() - 768)));
        // The first slab is that of column 0, 0, whose top has entry 7.
        QCOMPARE(again.at(28 + ByteReader(bytesOf(again).subspan(28)).u32() + 3), 7);
        QVERIFY(merged(opened("a.kvx", again).document) == merged(edited));
    }

    static void anAceOfSpadesMapMayBeDeeperAndOfAnySide() {
        const std::string file = vxlColumns(20 * 20 - 2, {0, 200, 200, 0, 1, 2, 3, 127}) +
                                 octets({0, 239, 239, 0, 4, 5, 6, 127}) + octets({0, 240, 239, 0});
        const LoadedDocument loaded = opened("a.vxl", file);
        QVERIFY(loaded.warnings.empty());
        QCOMPARE(merged(loaded.document).solidCount(), (20 * 20 - 2) * 40 + 1U);
        QCOMPARE(writtenBack(loaded.document, "a.vxl"), file);

        // With its deepest columns filled, the map must still say how deep it is.
        Document filledIn = loaded.document;
        filledIn.setVolume(filledIn.layers[0]->id, filled({}, {Int3(0), {20, 40, 20}}, Voxel(1, {3, 2, 1})));
        QVERIFY(merged(opened("a.vxl", writtenBack(filledIn, "a.vxl")).document) == merged(filledIn));
        QVERIFY(
            failsWith(parse("a.vxl", bytesOf(file).first(file.size() - 4)), "cut short after 399 columns"));
    }

    static void goxelKeepsItsMaterialsAndOtherKeys() {
        const auto chunk = [](const char* id, const std::string& content) {
            return id + counted(content) + numbers({0});
        };
        const auto key = [](const std::string& name, const std::string& value) {
            return counted(name) + counted(value);
        };
        const std::string material =
            chunk("MATE", key("name", "Unused")) + chunk("MATE", key("name", "Clay") + key("sheen", "soft"));
        const std::string camera = chunk("CAMR", key("name", "hero"));
        // Goxel saves the blocks of a shape too.
        const std::string own = writtenBack(Document::withVolume(lopsided()), "a.gox");
        const std::string file =
            own.substr(0, own.find("MATE")) + material +
            chunk("LAYR", numbers({0}) + key("shape", "cube") + key("material", numbers({1})) +
                              key("marker_color", "blue")) +
            camera;
        const LoadedDocument loaded = opened("a.gox", file);
        QVERIFY(loaded.warnings.empty() && merged(loaded.document).solidCount() == 8);
        const std::string again = writtenBack(loaded.document, "a.gox");
        QVERIFY(has(again, material) && has(again, camera) && has(again, key("marker_color", "blue")) &&
                has(again, key("material", numbers({1}))));
        QVERIFY(!has(again, "shape") && merged(opened("a.gox", again).document) == merged(loaded.document));
        QVERIFY(
            has(opened("a.gox", own.substr(0, own.find("LAYR")) + chunk("LAYR", numbers({0}))).warnings.at(0),
                "cut short"));
    }

    static void aPvoxIndexKeepsItsOtherMembers() {
        const TemporaryFolder folder;
        QVERIFY(save(Document::withVolume(lopsided()), folder / "a.pvox"));
        writeText(folder / "a.pvox.json", R"({"chunks": [[0, 0, 0]], "spawn": {"at": [1, 2]}})");
        QVERIFY(save(load(folder / "a.pvox").value(), folder / "b.pvox"));
        QVERIFY(has(readText(folder / "b.pvox.json"), R"("spawn": {"at":[1,2]})") && load(folder / "b.pvox"));
        writeText(folder / "a.pvox.json", R"({"chunks": [[0, 0, 0]], "deep": )" + std::string(100'000, '[') +
                                              std::string(100'000, ']') + "}");
        QVERIFY(failsWith(load(folder / "a.pvox"), "nested more than"));
    }
};

TUFF_TEST_CASE(WholeFilesTest)
#include "whole_files_test.moc"
