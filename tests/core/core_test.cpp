#include "engine/core/affine_map.hpp"
#include "engine/core/grid_transform.hpp"
#include "engine/core/length.hpp"
#include "engine/core/text_encoding.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

#include <numbers>

using namespace tuff;
using namespace tuff::test;

class CoreTest : public QObject {
    Q_OBJECT

    enum class Finish { Rough, Smooth };
    struct Options {
        int size = 3;
        Finish finish = Finish::Smooth;
        std::optional<Int3> where;
    };

    static ParameterTable<Options> table() {
        return ParameterTable<Options>()
            .add(&Options::size, {.name = "brush_size", .minimum = 1, .maximum = 9})
            .add(&Options::finish, {.name = "finish", .choices = {"rough", "smooth"}})
            .add(&Options::where, {.name = "where"});
    }

private Q_SLOTS:
    static void theArcTangentAgreesWithTheCLibrarys() {
        forEachCell({{-40, -40, 0}, {41, 41, 1}}, [](Int3 point) {
            const double wanted = std::atan2(point.y, point.x) * 180 / std::numbers::pi;
            QVERIFY(std::abs(arcTangentOf(point.y, point.x) - wanted) < 1e-13);
        });
        QVERIFY(arcTangentOf(2, -2) == 135 && arcSineOf(-1) == -90 && arcTangentOf(0, -1) == 180);
    }

    static void lengthsRoundHalvesAwayFromZero() {
        QCOMPARE(Length::fromMetres(0.1).micrometres, 100'000);
        QCOMPARE(Length::fromMetres(2.5e-6).micrometres, 3);
        QCOMPARE(Length::fromMetres(-2.5e-6).micrometres, -3);
        QCOMPARE(floorDivide(-1, 16), -1);
        QCOMPARE(floorDivide(-16, 16), -1);
        QCOMPARE(floorDivide(15, 16), 0);
    }

    static void transformsMoveCellsLikeTheirCentres() {
        const GridTransform inner{{{1, 2, 0}, {1, -1, 1}}, {4, -2, 9}};
        const GridTransform outer{{{2, 1, 0}, {-1, -1, 1}}, {-7, 1, 0}};
        const Int3 cell(3, -5, 8);
        QVERIFY(inner.cell(cell) == Int3(glm::floor(inner.axes(Real3(cell) + 0.5) + Real3(inner.offset))));
        QVERIFY(outer.after(inner).cell(cell) == outer.cell(inner.cell(cell)));
        QVERIFY(inner.axes.inverse().after(inner.axes) == AxisMap());
        QVERIFY(inner.axes.mirrors());
        QVERIFY(!(AxisMap{{2, 1, 0}, {-1, 1, 1}}.mirrors()));
    }

    static void colours() {
        QVERIFY(parseHexColour("#FF8000") == (Rgb{255, 128, 0}));
        QVERIFY(parseHexColour("f80") == (Rgb{255, 136, 0}));
        QVERIFY(!parseHexColour("#12345") && !parseHexColour("gg0000"));
        QVERIFY(std::abs(linearLight(0x80) - 0.216) < 0.001);
    }

    static void textBecomesValidUtf8() {
        QCOMPARE(cleanText("木 a\tb"), "木 a b");
        QCOMPARE(cleanText("caf\xE9 au"), "caf\uFFFD au");
        QCOMPARE(shortened("a木", 3), "a");
        const auto decoded = [](std::string_view file) {
            return decodeText(bytesOf(file)).value_or("refused");
        };
        QCOMPARE(decoded(std::string("\xFF\xFE\x3D\xD8", 4)), "refused");
        QVERIFY(checkUtf8("é\n") && checkUtf8("é\ncaf\xE9").error().cause.starts_with("line 2:"));
        QCOMPARE(decoded("\xEF\xBB\xBFhi"), "hi");
        QCOMPARE(decoded(std::string("\xFF\xFEh\0\xE9\0\x28\x67\x3D\xD8\0\xDE", 12)), "hé木😀");
        QCOMPARE(decoded(std::string("\xFE\xFF\0h\x67\x28", 6)), "h木");
        QCOMPARE(countOf(1'234'567, "voxel"), "1,234,567 voxels");
    }

    static void parametersBindToMembers() {
        const Options defaults = table().bind({}).value();
        QVERIFY(defaults.size == 3 && defaults.finish == Finish::Smooth && !defaults.where);
        const Value point = parseValue(table().parameters()[2], "[1, -2, +3]").value();
        const Options given = table().bind({{"finish", std::string("rough")}, {"where", point}}).value();
        QVERIFY(given.finish == Finish::Rough && given.where == Int3(1, -2, 3));
    }

    static void wrongArgumentsAreUsageErrors() {
        for (const Values& wrong : std::vector<Values>{{{"brush_size", std::int64_t{10}}},
                                                       {{"brush_size", true}},
                                                       {{"finish", std::string("wet")}},
                                                       {{"other", true}},
                                                       {{"where", Int3(coordinateLimit)}}}) {
            const Result<Options> result = table().bind(wrong);
            QVERIFY(!result && result.error().kind == Error::Kind::Usage);
        }
        QVERIFY(failsWith(parseValue(table().parameters()[0], "3.5"), "1 to 9"));
    }

    static void replacementLeavesTheTargetUntilTheEnd() {
        if (onWindows) {
            QSKIP("It needs links and permissions; windows_files_test has the rest");
        }
        using std::filesystem::perms;
        const TemporaryFolder folder;
        writeText(folder / "real", "old");
        std::filesystem::permissions(folder / "real",
                                     perms::owner_read | perms::owner_write | perms::group_read);
        std::filesystem::create_symlink("real", folder / "link");
        {
            FileReplacement dropped(folder / "link");
            dropped.write(bytesOf(std::string("lost")));
        }
        FileReplacement file(folder / "link");
        file.write(bytesOf(std::string("new")));
        QVERIFY(file.sync());
        QCOMPARE(readText(folder / "real"), "old");
        QVERIFY(file.replaceTarget());
        QCOMPARE(readText(folder / "real"), "new");
        QVERIFY(std::filesystem::is_symlink(folder / "link"));
        QVERIFY(std::filesystem::status(folder / "real").permissions() ==
                (perms::owner_read | perms::owner_write | perms::group_read));
        QVERIFY(folder.names() == (std::vector<std::string>{"link", "real"}));
    }

    static void fileErrorsNameTheFileAndTheCause() {
        const TemporaryFolder folder;
        writeText(folder / "kept", "old");
        std::filesystem::permissions(folder / "kept", std::filesystem::perms::owner_read);
        QVERIFY(
            failsWith(FileReplacement(folder / "kept").status(), "kept: cannot be written: it is read-only"));
        QVERIFY(failsWith(FileReplacement(folder / "gone/a").status(), "its folder does not exist"));
        QVERIFY(failsWith(readFile(folder / "absent"), "absent: cannot be read: no such file"));
        QVERIFY(failsWith(readFile(folder / ""), "it is a folder"));
    }
};

TUFF_TEST_CASE(CoreTest)
#include "core_test.moc"
