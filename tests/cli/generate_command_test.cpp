#include "engine/generate/play/start_point.hpp"
#include "engine/volume/measure.hpp"
#include "tests/support/caves.hpp"
#include "tests/support/files.hpp"
#include "tests/support/plain_grid.hpp"
#include "tests/support/test_case.hpp"

#include <QCryptographicHash>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>
#include <glm/geometric.hpp>

using namespace tuff;
using namespace tuff::test;

namespace {

bool says(const Run& run, std::string_view words) {
    return run.err.find(words) != std::string::npos;
}

/// With the grey floor that a map needs.
std::vector<std::uint32_t> floored(std::vector<std::uint32_t> voxels) {
    for (std::size_t i = plainCaveHeight - 1; i < voxels.size(); i += plainCaveHeight) {
        voxels[i] = voxels[i] == 0 ? 0x80808080 : voxels[i];
    }
    return voxels;
}

/// As the checking tool defines it: the size, and then each upright run of solid cells.
QString shapeDigest(const std::vector<std::uint32_t>& voxels, int size) {
    std::vector<int> words{size, plainCaveHeight, size};
    for (int column = 0; column < size * size; ++column) {
        const auto solid = [&](int y) {
            return y < plainCaveHeight && voxels[(column + 1) * plainCaveHeight - 1 - y] != 0;
        };
        for (int y = 0; y < plainCaveHeight; ++y) {
            const int start = y;
            while (solid(y)) {
                ++y;
            }
            if (y > start) {
                words.insert(words.end(), {column % size, start, column / size, y - start});
            }
        }
    }
    const QByteArrayView bytes(reinterpret_cast<const char*>(words.data()), std::ssize(words) * 4);
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex().left(16);
}

} // namespace

class GenerateCommandTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void eachParameterHasItsFlag() {
        const TemporaryFolder folder;
        QCOMPARE(cli({"generate", "cave-mag", folder / "a.tuff", "--size", "16", "--seed",
                      "18446744073709551615", "--seed-count", "30", "--air-ratio", "0.6", "--anisotropy",
                      "0.7", "--perlin-octaves", "2", "--perlin-amplitude", "0.9", "--threads", "1"})
                     .status,
                 0);
        QVERIFY(inScanOrder(merged(load(folder / "a.tuff").value()), 16) ==
                plainCave({true, 16, UINT64_MAX, 30, 0.6F, 0.7F, 2, 0.9F}));
    }

    static void wrongUsageWritesNothing() {
        const TemporaryFolder folder;
        const Run range = cli({"generate", "cave-blue", folder / "a.tuff", "--air-ratio", "nan"});
        QVERIFY(range.status == 2 && says(range, "--air-ratio") && says(range, "takes 0 to 1"));
        const Run unknown = cli({"generate", "cave", folder / "a.tuff"});
        QVERIFY(unknown.status == 2 &&
                says(unknown, "cave-blue, cave-mag, tunnels, surface, islands, limestone"));
        QCOMPARE(cli({"generate", "tunnels", folder / "a.tuff", "--air-ratio", "1"}).status, 2);
        QVERIFY(folder.names().empty());
    }

    static void aSavedPresetIsUsedByName() {
        const TemporaryFolder folder;
        setVariable("XDG_CONFIG_HOME", folder / "settings");
        QCOMPARE(cli({"generate", "ice", folder / "a.tuff", "--size", "60", "--seed", "3", "--save-preset",
                      "My Ice"})
                     .status,
                 0);
        QCOMPARE(cli({"generate", "my-ice", folder / "b.tuff"}).status, 0);
        QCOMPARE(cli({"generate", folder / "settings/tuff/presets/My Ice.toml", folder / "c.tuff"}).status,
                 0);
        QVERIFY(readText(folder / "a.tuff") == readText(folder / "b.tuff"));
        QVERIFY(readText(folder / "a.tuff") == readText(folder / "c.tuff"));
    }

    static void aMapKeepsSurfaceColoursOrAll() {
        const TemporaryFolder folder;
        const std::vector<std::uint32_t> expected = floored(plainCave(PlainCaveOptions::blue(32)));
        const Run usual = cli({"generate", "cave-blue", folder / "a.vxl", "--size", "32"});
        QVERIFY(usual.status == 0 && says(usual, "added a grey floor") &&
                says(usual, "set --buried-colours to all"));
        QCOMPARE(cli({"generate", "cave-blue", folder / "b.vxl", "--size", "32", "--buried-colours", "all"})
                     .status,
                 0);
        QVERIFY(inScanOrder(merged(load(folder / "b.vxl").value()), 32) == expected);
        QVERIFY(2 * std::filesystem::file_size(folder / "a.vxl") <
                std::filesystem::file_size(folder / "b.vxl"));

        const Volume surface = merged(load(folder / "a.vxl").value());
        const Volume all = merged(load(folder / "b.vxl").value());
        QCOMPARE(surface.solidCount(), all.solidCount());
        forEachCell({{0, 1, 0}, {32, 256, 32}}, [&](Int3 cell) {
            const bool buried =
                std::ranges::all_of(sixSteps, [&](Int3 step) { return all.at(cell + step).solid(); });
            QVERIFY(buried || surface.at(cell) == all.at(cell));
        });

        const Run tall =
            cli({"generate", "cave-blue", folder / "c.vxl", "--size", "8", "--height", "300", "--crop"});
        QVERIFY(tall.status == 0 && says(tall, "cut off"));
    }

    static void theStartIsTheMapsCamera() {
        const TemporaryFolder folder;
        QCOMPARE(
            cli({"generate", "limestone", folder / "a.vxl", "--size", "128", "--origin", "-500,30,7"}).status,
            0);
        const Bytes file = readFile(folder / "a.vxl").value();
        const auto camera = ByteReader(ByteView(file).subspan(12)).read<std::array<Real3, 4>>();
        const auto [position, right, down, forward] = camera;
        QVERIFY(down == Real3(0, 0, 1) && glm::distance(glm::cross(right, down), forward) < 1e-9);
        const Volume map = merged(load(folder / "a.vxl").value());
        const Int3 eye(position.x, 256 - position.z, position.y);
        QVERIFY(map.bounds().contains(eye) && !hasVoxelIn(map, {eye - Int3(1, 6, 1), eye + 2}, {}));
        QVERIFY(hasVoxelIn(map, {eye - Int3(1, 7, 1), eye + 2}, {}));
    }

    static void anotherProgramReadsTheMapsShape() {
        if (sharedFolder().empty()) {
            QSKIP("TUFF_SHARED does not name a folder of checking tools");
        }
        const TemporaryFolder folder;
        for (const PlainCaveOptions& options : {PlainCaveOptions::blue(64), PlainCaveOptions::magenta(64)}) {
            QCOMPARE(
                cli({"generate", options.mag ? "cave-mag" : "cave-blue", folder / "a.vxl", "--size", "64"})
                    .status,
                0);
            const std::string out =
                run("python3", {sharedFolder() / "tools/voxcheck.py", "stats", folder / "a.vxl"}).out;
            QCOMPARE(QJsonDocument::fromJson(QByteArray::fromStdString(out))["digest"].toString(),
                     shapeDigest(floored(plainCave(options)), 64));
        }
    }
};

TUFF_TEST_CASE(GenerateCommandTest)
#include "generate_command_test.moc"
