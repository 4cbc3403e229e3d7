#include "engine/formats/vxl/raw_map.hpp"
#include "tests/support/files.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

/// A valid column that no writer would choose: colours on buried cells, any shading, and slabs that touch.
Bytes drawnColumn() {
    Bytes column;
    for (int air = 0, left = draw(0, 3);; --left) {
        const int start = air + draw(0, 20);
        const int top = draw(1, 9);
        const int bottom = left == 0 ? 0 : draw(0, 4);
        for (const int byte : {left == 0 ? 0 : 1 + top + bottom, start, start + top - 1, air}) {
            column.push_back(static_cast<std::uint8_t>(byte));
        }
        for (int i = 0; i < top + bottom; ++i) {
            appendValue(column, draw(0, 3) * 0x102030U + (draw(0, 1) == 0 ? 0xFF000000U : 0x33000000U));
        }
        if (left == 0) {
            return column;
        }
        air = start + top + draw(0, 9) + bottom;
    }
}

struct DrawnMap {
    int width = draw(1, 35);
    int depth = draw(1, 19);
    std::vector<Bytes> columns;
    Bytes file;

    DrawnMap() {
        appendValue(file, std::array{0x09072000, width, depth});
        appendValue(file, std::array<double, 12>{-3.25, 1e300, std::nan("7"), -0.0, 0.1 * draw(0, 9)});
        std::array<Bytes, 5> kinds;
        std::ranges::generate(kinds, drawnColumn);
        for (int i = 0; i < width * depth; ++i) {
            appendBytes(file, columns.emplace_back(kinds[i * i / 7 % kinds.size()]));
        }
    }
};

Bytes writtenMap(const Document& document) {
    const TemporaryFolder folder;
    REQUIRE(save(document, folder / "a.vxl") == Warnings());
    return readFile(folder / "a.vxl").value();
}

} // namespace

class VxlBytesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aRawMapGivesItsColumnsAndItsFile() {
        QVERIFY(holds([] {
            DrawnMap drawn;
            drawn.file.resize(drawn.file.size() + draw(0, 3), 9);
            const vxl::RawMap map = vxl::RawMap::parse(drawn.file, vxl::voxlap).value();
            REQUIRE(map.serialise() == drawn.file);
            for (int i = 0; i < drawn.width * drawn.depth; ++i) {
                REQUIRE(std::ranges::equal(map.column(i % drawn.width, i / drawn.width), drawn.columns[i]));
            }
        }));
    }

    static void anUneditedMapIsTheSameBytesEvenByWayOfADocument() {
        QVERIFY(holds(
            [] {
                const DrawnMap drawn;
                const Document opened = parse("a.vxl", drawn.file).value();
                REQUIRE(writtenMap(opened) == drawn.file);
                const TemporaryFolder folder;
                REQUIRE(save(opened, folder / "a.tuff") == Warnings());
                REQUIRE(writtenMap(load(folder / "a.tuff").value()) == drawn.file);
            },
            20));
    }

    static void anEditRewritesItsColumnAndTheFourBeside() {
        QVERIFY(holds(
            [] {
                const DrawnMap drawn;
                Document document = parse("a.vxl", drawn.file).value();
                const Int3 cell = drawCell({{0, 1, 0}, {drawn.width, 60, drawn.depth}});
                const Volume edited = filled(merged(document), Box::spanning(cell, cell), {});
                document.changeLayer(firstLayer, [&](Layer& layer) {
                    std::get<VolumeContent>(layer.content).volume = edited;
                });
                const Bytes file = writtenMap(document);
                REQUIRE(merged(parse("b.vxl", file).value()) == edited);
                REQUIRE(std::ranges::equal(ByteView(file).first(108), ByteView(drawn.file).first(108)));
                const vxl::RawMap map = vxl::RawMap::parse(file, vxl::voxlap).value();
                forEachCell({Int3(0), {drawn.width, 1, drawn.depth}}, [&](Int3 foot) {
                    const bool near = std::abs(foot.x - cell.x) + std::abs(foot.z - cell.z) <= 1;
                    REQUIRE(std::ranges::equal(map.column(foot.x, foot.z),
                                               drawn.columns[foot.x + foot.z * drawn.width]) != near);
                });
            },
            40));
    }
};

TUFF_TEST_CASE(VxlBytesTest)
#include "vxl_bytes_test.moc"
