#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

constexpr Voxel grey{1, {0x80, 0x80, 0x80}};
constexpr std::size_t headerSize = 108;

Bytes mapOf(int width, int depth, const Bytes& columns) {
    Bytes file;
    appendValue(file, std::array{0x09072000, width, depth});
    file.resize(headerSize);
    appendBytes(file, columns);
    return file;
}

/// Solid at z 10 to 13, with 10 and 13 coloured, and at 254 and 255, with 254 coloured.
const Bytes twoSlabs{3, 10, 10, 0, 1, 2, 3, 0x80, 4, 5, 6, 0x80, 0, 254, 254, 14, 7, 8, 9, 0x80};

} // namespace

class VxlTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void hiddenCellsTakeTheColourAbove() {
        const Voxel top(1, {3, 2, 1});
        const Voxel floor(1, {9, 8, 7});
        QVERIFY(merged(parse("a.vxl", mapOf(1, 1, twoSlabs)).value()) ==
                volumeOf({{{0, 245, 0}, top},
                          {{0, 244, 0}, top},
                          {{0, 243, 0}, top},
                          {{0, 242, 0}, Voxel(1, {6, 5, 4})},
                          {{0, 1, 0}, floor},
                          {{0, 0, 0}, floor}}));
    }

    static void columnsRunAlongXAndThenZ() {
        const Document document =
            parse("a.vxl", mapOf(2, 2, {0, 255, 254, 0, 0, 254, 253, 0, 0, 253, 252, 0, 0, 255, 254, 0}))
                .value();
        QVERIFY(merged(document) ==
                filled(filled(filled({}, {{0, 0, 0}, {2, 1, 2}}, grey), {{1, 0, 0}, {2, 2, 1}}, grey),
                       {{0, 0, 1}, {1, 3, 2}}, grey));
    }

    static void anOpenedMapIsWrittenAsItWas() {
        const TemporaryFolder folder;
        QVERIFY(save(parse("a.vxl", mapOf(1, 1, twoSlabs)).value(), folder / "a.vxl") == Warnings());
        QVERIFY(readFile(folder / "a.vxl") == mapOf(1, 1, twoSlabs));
    }

    static void aModelComesBackOnAFloor() {
        QVERIFY(holds(
            [] {
                PlainGrid model = PlainGrid::drawn({{-9, -4, 3}, {12, 30, 9}});
                model.set({-9, -4, 3}, red);
                model.set({11, 29, 8}, blue);
                PlainGrid expected({Int3(0), {32, 35, 32}});
                expected.fill({Int3(0), {32, 1, 32}}, grey);
                forEachCell(model.box(), [&](Int3 cell) {
                    expected.set(cell + Int3(9, 5, -3),
                                 model.at(cell).solid() ? Voxel(1, model.at(cell).colour()) : Voxel());
                });
                const TemporaryFolder folder;
                REQUIRE(save(Document::withVolume(model.toVolume()), folder / "a.vxl")
                            ->at(0)
                            .starts_with("added a grey floor of 1,024 voxels"));
                REQUIRE(expected.matches(merged(load(folder / "a.vxl").value())));
            },
            30));
    }

    static void aFullColumnIsOneLastSlab() {
        const TemporaryFolder folder;
        const Volume pillar = filled({}, {Int3(0), {1, 256, 1}}, red);
        QVERIFY(save(Document::withVolume(pillar), folder / "a.vxl") == Warnings());
        const Bytes file = readFile(folder / "a.vxl").value();
        QCOMPARE(file.size(), headerSize + 4 + 4 * 256);
        QVERIFY(std::ranges::equal(ByteView(file).subspan(headerSize, 8),
                                   Bytes{0, 0, 255, 0, 30, 30, 200, 0x80}));

        QVERIFY(save(Document::withVolume(pillar), folder / "a.vxl", {{"map_size", std::int64_t{2}}})
                    ->at(0)
                    .starts_with("added a grey floor of 3 voxels"));
        QCOMPARE(merged(*load(folder / "a.vxl")).solidCount(), 259U);
    }

    static void aTallModelNeedsCropping() {
        const TemporaryFolder folder;
        const Document tall = Document::withVolume(filled({}, {Int3(0), {1, 300, 1}}, red));
        QVERIFY(failsWith(save(tall, folder / "a.vxl"), "<crop>"));
        QVERIFY(folder.names().empty());
        QVERIFY(save(tall, folder / "a.vxl", {{"crop", true}}) ==
                Warnings{"cut off 44 voxels outside the map"});
    }

    static void anAceOfSpadesMapStaysOne() {
        Bytes file;
        for (int column = 0; column < 512 * 512; ++column) {
            appendBytes(file, column == 513 ? Bytes{0, 64, 63, 0} : Bytes{0, 63, 63, 0, 1, 2, 3, 0x80});
        }
        const Document document = parse("a.vxl", file).value();
        QVERIFY(!merged(document).at({1, 0, 1}).solid());
        const TemporaryFolder folder;
        QVERIFY(save(document, folder / "b.vxl") == Warnings() && readFile(folder / "b.vxl") == file);
        file.resize(file.size() + 4);
        QVERIFY(failsWith(parse("a.vxl", file), "goes on after"));
    }

    static void damagedMapsAreErrors() {
        const Bytes file = mapOf(1, 1, twoSlabs);
        for (std::size_t size = 0; size < file.size(); ++size) {
            QVERIFY(failsWith(parse("a.vxl", ByteView(file).first(size)), "a.vxl: "));
        }
        QVERIFY(failsWith(parse("a.vxl", mapOf(1 << 30, 1 << 30, twoSlabs)), "a side must be"));
        QVERIFY(failsWith(parse("a.vxl", mapOf(1, 1, {0, 9, 3, 0})), "makes no sense"));
        QVERIFY(failsWith(parse("a.vxl", mapOf(1, 1, {1, 20, 19, 0, 0, 10, 9, 30})), "makes no sense"));
    }
};

TUFF_TEST_CASE(VxlTest)
#include "vxl_test.moc"
