#include "engine/core/parallel.hpp"
#include "engine/formats/export_settings.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/glb.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>
#include <glm/geometric.hpp>

#include <sstream>

using namespace tuff;
using namespace tuff::test;

namespace {

/// Two layers, of which one is a mirrored copy. Together they fill 14 cells.
Document twins() {
    Document document = Document::withVolume(lopsided(), "Left #1 木");
    document.layers.emplace_back(Layer{.id = document.takeLayerId(),
                                       .name = "Left #1 木",
                                       .content = LinkContent{firstLayer},
                                       .transform = {{.sign = {-1, 1, 1}}, {-2, 0, 0}}});
    return document;
}

/// The voxel behind a triangle, in a model with voxels of 1 m.
Rgb colourBehind(const MeshTriangle& triangle, const Volume& voxels, MeshCorner& point) {
    const auto& [a, b, c] = triangle.corners;
    point =
        triangle.at(a.position * 0.3117 + b.position * 0.3271 + c.position * 0.3612).value_or(MeshCorner());
    return voxels.at(glm::floor(point.position - glm::normalize(triangle.across()) / 2.0)).colour();
}

Rgb rounded(Real3 colour) {
    const glm::u8vec3 bytes(glm::round(colour));
    return {bytes.r, bytes.g, bytes.b};
}

/// A corner's colour is as the file has it, times 255.
Triangles readObj(const std::string& text) {
    std::vector<MeshCorner> points;
    std::vector<glm::dvec2> uvs;
    Triangles triangles;
    std::istringstream lines(text);
    for (std::string line, word; std::getline(lines, line);) {
        std::istringstream words(line);
        words >> word;
        if (word == "v") {
            MeshCorner& point = points.emplace_back();
            words >> point.position.x >> point.position.y >> point.position.z >> point.colour.r >>
                point.colour.g >> point.colour.b;
            point.colour *= 255;
        } else if (word == "vt") {
            glm::dvec2& uv = uvs.emplace_back();
            words >> uv.x >> uv.y;
        } else if (word == "f") {
            for (MeshCorner& corner : triangles.emplace_back().corners) {
                words >> word;
                const QStringList numbers = QString::fromStdString(word).split('/');
                corner = points.at(numbers[0].toInt() - 1);
                corner.uv = numbers[1].isEmpty() ? glm::dvec2(0) : uvs.at(numbers[1].toInt() - 1);
            }
        }
    }
    return triangles;
}

} // namespace

class MeshFilesTest : public QObject {
    Q_OBJECT

    static Values metre() { return {{"voxel_size", 1.0}}; }

private Q_SLOTS:
    static void objHasItsMaterialsAndTexture() {
        const TemporaryFolder folder;
        QVERIFY(*save(twins(), folder / "my 木.obj", metre()) == Warnings{"unlinked 1 linked layer"});
        const std::string stem = utf8Of(Path(folder.names().at(1)).stem());
        QVERIFY(stem.starts_with("my_木-"));
        QCOMPARE(folder.names(),
                 (std::vector<std::string>{"my 木.obj", stem + ".mtl", stem + "_texture.png"}));
        const QString text = QString::fromStdString(readText(folder / "my 木.obj"));
        QVERIFY(text.contains(QString::fromStdString("\nmtllib " + stem + ".mtl\n")) &&
                text.contains("\no Left__1_木\n") && text.contains("\no Left__1_木_2\n"));
        QVERIFY(readText(folder / (stem + ".mtl")).find("\nmap_Kd " + stem + "_texture.png\n") !=
                std::string::npos);
        const QImage texture =
            QImage::fromData(QByteArray::fromStdString(readText(folder / (stem + "_texture.png"))));
        const Triangles triangles = readObj(text.toStdString());
        QVERIFY(Measure(triangles).closed() && about(Measure(triangles).volume, 14));
        for (const MeshTriangle& triangle : triangles) {
            MeshCorner point;
            const Rgb wanted = colourBehind(triangle, merged(twins()), point);
            QCOMPARE(texture.pixel(static_cast<int>(point.uv.x * texture.width()),
                                   static_cast<int>((1 - point.uv.y) * texture.height())),
                     qRgb(wanted.r, wanted.g, wanted.b));
        }
    }

    static void objCanHaveVertexColours() {
        const TemporaryFolder folder;
        QVERIFY(save(twins(), folder / "a.obj", {{"voxel_size", 1.0}, {"colour", word("vertex")}}));
        const Triangles triangles = readObj(readText(folder / "a.obj"));
        QVERIFY(about(Measure(triangles).volume, 14));
        for (const MeshTriangle& triangle : triangles) {
            MeshCorner point;
            QVERIFY(colourBehind(triangle, merged(twins()), point) == rounded(triangle.corners[0].colour));
        }
    }

    static void plyHasVertexColours() {
        const TemporaryFolder folder;
        QCOMPARE(save(twins(), folder / "a.ply", metre()).value(), Warnings{"merged 2 layers into one"});
        const std::string text = readText(folder / "a.ply");
        const auto countOf = [&](std::string_view element) {
            return std::stoi(text.substr(text.find(element) + element.size(), 9));
        };
        ByteReader reader(bytesOf(text).subspan(text.find("end_header\n") + 11));
        std::vector<MeshCorner> points(countOf("element vertex "));
        for (MeshCorner& point : points) {
            point.position = reader.read<glm::vec3>();
            point.normal = reader.read<glm::vec3>();
            point.colour = reader.read<glm::u8vec3>();
        }
        Triangles triangles(countOf("element face "));
        for (MeshTriangle& triangle : triangles) {
            QCOMPARE(reader.u8(), 3);
            std::ranges::generate(triangle.corners, [&] { return points.at(reader.u32()); });
            MeshCorner point;
            QVERIFY(colourBehind(triangle, merged(twins()), point) == rounded(triangle.corners[0].colour));
        }
        QVERIFY(reader.remaining() == 0 && Measure(triangles).closed() &&
                about(Measure(triangles).volume, 14));
    }

    static void stlStandsOnThePlateInMillimetres() {
        const TemporaryFolder folder;
        QVERIFY(save(Document::withVolume(lopsided()), folder / "a.stl", {{"voxel_size", 0.002}}));
        const std::string bytes = readText(folder / "a.stl");
        QVERIFY(!bytes.starts_with("solid"));
        ByteReader reader(bytesOf(bytes).subspan(80));
        Triangles triangles(reader.u32());
        for (MeshTriangle& triangle : triangles) {
            const Real3 normal = reader.read<glm::vec3>();
            std::ranges::generate(triangle.corners, [&] { return MeshCorner{reader.read<glm::vec3>()}; });
            reader.u16();
            QVERIFY(normal == glm::normalize(triangle.across()));
            // Turned back to Y up, it lies on a voxel, so it is not mirrored.
            const auto& [a, b, c] = triangle.corners;
            const Real3 inside =
                (a.position * 0.3117 + b.position * 0.3271 + c.position * 0.3612 - normal) / 2.0;
            QVERIFY(lopsided().at(glm::floor(Real3(inside.x + 1.5, inside.z, 2 - inside.y))).solid());
        }
        const Measure measure(triangles);
        QVERIFY(reader.remaining() == 0 && measure.closed() && about(measure.volume, 7 * 8));
        QVERIFY(measure.spans({-3, -4, 0}, {3, 4, 4}));
    }

    static void theBytesAreTheSameOnOneThread() {
        const TemporaryFolder folder;
        const Values options{
            {"occlusion", true}, {"lightmap", true}, {"lods", whole(1)}, {"collider", word("boxes")}};
        QVERIFY(save(everythingDocument(), folder / "a.glb", options));
        setThreadLimit(1);
        QVERIFY(save(everythingDocument(), folder / "b.glb", options));
        setThreadLimit(0);
        QVERIFY(readText(folder / "a.glb") == readText(folder / "b.glb"));
    }

    static void aDocumentsExportSettingsMoveWithIt() {
        const TemporaryFolder folder;
        std::filesystem::copy_file(sourceFile("tests/formats/files/export-settings-1.tuff"),
                                   folder / "a.tuff");
        const SaveRequest request =
            lastExport(load(folder / "a.tuff").value(), formats()).value_or(SaveRequest());
        QCOMPARE(request.path, folder / "game/crate.glb");
        QVERIFY(request.format == formats().find("glb"));
        QVERIFY((request.arguments ==
                 Values{{"preset", word("godot")}, {"collider", word("boxes")}, {"voxel_size", 0.25}}));

        QCOMPARE(
            cli({"convert", folder / "a.tuff", folder / "a.glb", "--stored", "--collider", "box"}).status, 0);
        QCOMPARE(Glb(folder / "a.glb").names("nodes").filter("-convcolonly").size(), 1);
    }

    static void settingsThatCannotBeUsedAreIgnored() {
        Document document;
        const Format* glb = formats().find("glb");
        rememberExport(
            document.workingState,
            {"a.glb", glb, {{"merge", true}, {"from_a_later_version", true}, {"lods", word("many")}}});
        QVERIFY((rememberedOptions(document, *glb) == Values{{"merge", true}}));
        rememberExport(document.workingState, {".bashrc", glb});
        QVERIFY(!lastExport(document, formats()));
    }
};

TUFF_TEST_CASE(MeshFilesTest)
#include "mesh_files_test.moc"
