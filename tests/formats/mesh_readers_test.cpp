#include "engine/image/image.hpp"
#include "engine/volume/measure.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"

#include <QImage>
#include <QTest>
#include <sys/stat.h>

using namespace tuff;
using namespace tuff::test;

namespace {

constexpr Voxel plainMeshGrey{1, {204, 204, 204}};

struct Opened {
    Volume voxels;
    std::string problems;
};

Opened open(const Path& path, double voxelSize = 1) {
    Progress progress;
    const Result<LoadedDocument> loaded = loadDocument(
        formats(), path, progress, nullptr, [=](const Format&) { return Values{{"voxel_size", voxelSize}}; });
    return loaded ? Opened{merged(loaded->document), joinText(loaded->warnings, "; ")}
                  : Opened{{}, loaded.error().message()};
}

Opened open(const TemporaryFolder& folder, const char* name, const QString& text, double voxelSize = 1) {
    writeText(folder / name, text.toStdString());
    return open(folder / name, voxelSize);
}

bool says(const Opened& opened, std::string_view words) {
    return opened.problems.find(words) != std::string::npos;
}

/// A square of 2 by 2 at z = 0.5, with the whole of a texture on it.
const QString square = "v 0 0 0.5\nv 2 0 0.5\nv 2 2 0.5\nv 0 2 0.5\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl "
                       "my paint\nf 1/1 2/2 3/3 4/4\n";
const Image texture{2, 2, {{{10, 0, 0}}, {{20, 0, 0}}, {{30, 0, 0}}, {{40, 0, 0}}}};

Volume squareOf(std::uint8_t topLeft, std::uint8_t topRight, std::uint8_t bottomLeft,
                std::uint8_t bottomRight) {
    const auto voxel = [](std::uint8_t level) { return Voxel(1, {level, 0, 0}); };
    return volumeOf({{{0, 1, 0}, voxel(topLeft)},
                     {{1, 1, 0}, voxel(topRight)},
                     {{0, 0, 0}, voxel(bottomLeft)},
                     {{1, 0, 0}, voxel(bottomRight)}});
}

/// The same square as a strip, with its buffer in "data 1.bin".
QString gltfSquare(const TemporaryFolder& folder, const char* node = "", const char* use = "") {
    writeFile(folder / "data 1.bin", bytesOf(std::array<float, 20>{0, 0, 0.5, 0, 1, 2, 0, 0.5, 1, 1,
                                                                   0, 2, 0.5, 0, 0, 2, 2, 0.5, 1, 0}));
    writeFile(folder / "paint.png", *encodePng(texture));
    return QString(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0 NODE}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 5, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0 USE}}}],
        "textures": [{"source": 0}], "images": [{"uri": "paint.png"}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4},
                      {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "type": "VEC2", "count": 4}],
        "bufferViews": [{"buffer": 0, "byteLength": 80, "byteStride": 20}],
        "buffers": [{"uri": "data%201.bin", "byteLength": 80}]})")
        .replace("NODE", node)
        .replace("USE", use);
}

} // namespace

class MeshReadersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void anObjTextureLiesTheRightWayUp() {
        const TemporaryFolder folder;
        writeFile(folder / "My Paint.PNG", *encodePng(texture));
        writeText(folder / "a b.mtl",
                  "newmtl my paint\r\nKd 0.5 0.5 0.5\r\nmap_Kd -bm 1 C:\\Users\\art\\my paint.png\r\n");
        const Opened opened = open(folder, "a.obj", "mtllib a b.mtl\n" + square);
        QVERIFY2(opened.voxels == squareOf(10, 20, 30, 40) && opened.problems.empty(),
                 opened.problems.c_str());
    }

    static void anObjReadsAsPeopleWriteIt() {
        const TemporaryFolder folder;
        const Volume wanted = filled({}, {Int3(0), {2, 2, 1}}, plainMeshGrey);
        for (const QString& text :
             {"\uFEFF" + QString(square).replace("\n", "\r\n"), QString(square).replace("\n", " # note\r"),
              square.toUpper(), QString(square).replace("0.5", "+5e-1").replace(" ", " \t"),
              QString(square).replace("0.5", "0,5").trimmed(),
              QString(square).replace("1/1 2/2 3/3", "-4//1 \\\n-3/2/1 -2")}) {
            QVERIFY2(open(folder, "a.obj", text).voxels == wanted, qPrintable(text));
        }
        QVERIFY(says(open(folder, "a.obj", square + "f 1 2 5"), "a.obj: line 11: a face refers to \"5\""));
        QVERIFY(says(open(folder, "a.obj", "v 1 nan 2"), "line 1: \"nan\" is not a number"));
    }

    static void objColoursComeFromMaterialsOrVertices() {
        const TemporaryFolder folder;
        writeText(folder / "a.mtl", "newmtl my paint\nKd 0.2 0 0\n");
        QVERIFY(open(folder, "a.obj", "mtllib a.mtl\n" + square).voxels == squareOf(51, 51, 51, 51));
        writeText(folder / "a.mtl", "# Blender 3.4 MTL File\nnewmtl my paint\nKd 0.216 0 0\n");
        QVERIFY(open(folder, "a.obj", "mtllib a.mtl\n" + square).voxels == squareOf(128, 128, 128, 128));
        QVERIFY(open(folder, "a.obj", QString(square).replace("0.5", "0.5 0.2 0 0")).voxels ==
                squareOf(51, 51, 51, 51));
        const Opened missing = open(folder, "a.obj", "mtllib b.mtl\n" + square);
        QVERIFY(missing.voxels.solidCount() == 4 && says(missing, "\"b.mtl\" is not in the model's folder"));
    }

    static void gltfPlacesNodesAndTextures() {
        const TemporaryFolder folder;
        QVERIFY(open(folder, "a.gltf", gltfSquare(folder)).voxels == squareOf(10, 20, 30, 40));
        QVERIFY(
            open(folder, "a.gltf", gltfSquare(folder, R"(, "scale": [-1, 1, 1], "translation": [2, 0, 0])"))
                .voxels == squareOf(20, 10, 40, 30));
        QVERIFY(open(folder, "a.gltf",
                     gltfSquare(folder,
                                R"(, "rotation": [0, 0, 0.70710678, 0.70710678], "translation": [2, 0, 0])"))
                    .voxels == squareOf(20, 40, 10, 30));
        QVERIFY(
            open(folder, "a.gltf",
                 gltfSquare(folder, "", R"(, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0]}})"))
                .voxels == squareOf(20, 10, 40, 30));
    }

    static void aLevelOfDetailIsLeftOutOnlyBesideAFinerOne() {
        const TemporaryFolder folder;
        const QString alone = gltfSquare(folder, R"(, "name": "Chair_LOD2")");
        QCOMPARE(open(folder, "a.gltf", alone).voxels.solidCount(), 4U);
        const QString both =
            gltfSquare(
                folder,
                R"(, "name": "Chair_LOD2"}, {"mesh": 0, "name": "Chair_LOD0", "translation": [5, 0, 0])")
                .replace("[0]", "[0, 1]");
        QCOMPARE(open(folder, "a.gltf", both).voxels.bounds().min.x, 5);
    }

    static void aBlackMaterialTakesTheColourOfItsGlow() {
        const TemporaryFolder folder;
        writeText(folder / "a.mtl", "newmtl my paint\nKd 0 0 0\nKe 0.5 0 0\n");
        QVERIFY(coloursOf(open(folder, "a.obj", "mtllib \"a.mtl\"\n" + square).voxels) ==
                squareOf(255, 255, 255, 255));
        const QString screen = gltfSquare(folder).replace(
            R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0 }})",
            R"("pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}, "emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0})");
        const Volume lit = open(folder, "a.gltf", screen).voxels;
        QVERIFY(coloursOf(lit) == squareOf(10, 20, 30, 40) && lit.at(Int3(0)).material() != 1);
    }

    static void anObjMaskCutsOut() {
        const TemporaryFolder folder;
        writeFile(folder / "mask.png", *encodePng({2, 1, {{{0, 0, 0}}, {{255, 255, 255}}}}));
        writeText(folder / "a.mtl", "newmtl my paint\nKd 0.2 0 0\nmap_d mask.png\n");
        QVERIFY(open(folder, "a.obj", "mtllib a.mtl\n" + square).voxels ==
                cropped(squareOf(51, 51, 51, 51), {{1, 0, 0}, Int3(2)}));
    }

    static void aJpegTextureIsRead() {
        const TemporaryFolder folder;
        QImage image(8, 8, QImage::Format_RGB32);
        image.fill(qRgb(90, 90, 90));
        QVERIFY(image.save(QString::fromStdString(folder / "paint.jpg"), nullptr, 100));
        QVERIFY(
            open(folder, "a.gltf", gltfSquare(folder).replace("paint.png", "paint.jpg")).voxels.at(Int3(0)) ==
            Voxel(1, {90, 90, 90}));
    }

    static void brokenGltfSaysWhy() {
        const TemporaryFolder folder;
        const auto with = [&](const char* old, const char* now) {
            return open(folder, "a.gltf", gltfSquare(folder).replace(old, now));
        };
        QVERIFY(says(with("\"count\": 4", "\"count\": 5"), "beyond its data"));
        QVERIFY(says(with("\"count\": 4", "\"count\": 4000000000"), "more than 33,554,432 triangles"));
        QVERIFY(says(with("\"mesh\": 0", "\"children\": [0]"), "two parents"));
        QVERIFY(says(with("\"mesh\": 0", "\"mesh\": 1"), "meshes that is missing"));
        QVERIFY(
            says(with("\"scenes\"", "\"extensionsRequired\": [\"KHR_draco_mesh_compression\"], \"scenes\""),
                 "without compression"));
        QVERIFY(says(with("2.0", "1.0"), "glTF 2"));
    }

    static void aMeshReachesOnlyRegularFilesNearIt() {
        const TemporaryFolder folder;
        QCOMPARE(mkfifo((folder / "pipe").c_str(), 0600), 0);
        const auto buffer = [&](const QString& uri) {
            return open(folder, "a.gltf", gltfSquare(folder).replace("data%201.bin", uri));
        };
        QVERIFY(says(buffer("pipe"), "not a regular file"));
        QVERIFY(says(buffer("https://example.invalid/a.bin"), "fetches nothing"));
        QVERIFY(says(open(folder, "a.obj", "mtllib pipe\n" + square), "not a regular file"));

        std::filesystem::create_directory(folder / "inner");
        for (const QString& uri : {QString("../data 1.bin"), QString("%2e%2e/data 1.bin"),
                                   QString::fromStdString(folder / "data 1.bin")}) {
            QVERIFY(says(open(folder, "inner/a.gltf", gltfSquare(folder).replace("data%201.bin", uri)),
                         "not in the model's folder"));
        }
        std::filesystem::copy(folder / "data 1.bin", folder / "inner");
        QVERIFY(
            open(folder, "inner/a.gltf", gltfSquare(folder).replace("paint.png", "../paint.png")).voxels ==
            squareOf(10, 20, 30, 40));
    }

    static void stlIsInMillimetresWithZUp() {
        const TemporaryFolder folder;
        const QString text = "SOLID a\nFACET NORMAL 0 0 1\nOUTER LOOP\nVERTEX 0 0 3\nVERTEX 1.5 0 3\nVERTEX "
                             "0 1.5 3\nENDLOOP\nENDFACET\nENDSOLID a\n";
        const Volume voxels = open(folder, "a.stl", text, 0.001).voxels;
        QVERIFY(voxels.bounds().size().y == 1 && voxels.bounds().min.y == 3 && voxels.bounds().max.z == 0);

        // Binary, though it starts as text does, with a triangle's colour as VisCAM writes it.
        Bytes file(80, ' ');
        std::ranges::copy(std::string_view("solid"), file.begin());
        appendValue(file, 1);
        appendValue(file, std::array<float, 12>{0, 0, 1, 0, 0, 3, 1.5, 0, 3, 0, 1.5, 3});
        appendValue(file, std::uint16_t{0xFC00});
        writeFile(folder / "b.stl", file);
        const Volume coloured = open(folder / "b.stl", 0.001).voxels;
        QVERIFY(coloured.bounds() == voxels.bounds() &&
                distinctVoxels(coloured) == std::vector{Voxel(1, {255, 0, 0})});
    }

    static void anExportComesBackWhateverItsOptions() {
        const TemporaryFolder folder;
        const Volume model = filled(lopsided(), {{-4, -1, -3}, {3, 0, 2}}, Voxel(1, {1, 77, 254}));
        const Volume wanted = coloursOf(model);
        using Text = std::string;
        for (const Values& options :
             {Values{{"colour", Text("vertex")}},
              Values{{"colour", Text("palette")}, {"topology", Text("cubes")}},
              Values{{"topology", Text("quads")}, {"lods", std::int64_t{2}}, {"collider", Text("box")}}}) {
            for (const char* name : {"a.glb", "a.obj"}) {
                Values own = options;
                std::erase_if(
                    own, [&](const auto& option) { return name[2] == 'o' && option.first == "collider"; });
                QVERIFY(save(Document::withVolume(model), folder / name, own));
                QVERIFY2(open(folder / name, 0.1).voxels == wanted, name);
            }
        }
    }
};

TUFF_TEST_CASE(MeshReadersTest)
#include "mesh_readers_test.moc"
