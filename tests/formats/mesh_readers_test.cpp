#include "engine/image/image.hpp"
#include "engine/volume/measure.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/text.hpp"

#include <QImage>
#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

constexpr Voxel plainMeshGrey{1, {204, 204, 204}};

struct Opened {
    Volume voxels;
    std::string problems;
    Document document;
};

Opened open(const Path& path, double voxelSize = 1, Values options = {}) {
    options["voxel_size"] = voxelSize;
    Progress progress;
    const Result<LoadedDocument> loaded =
        loadDocument(formats(), path, progress, nullptr, [&](const Format&) { return options; });
    return loaded ? Opened{merged(loaded->document), joinText(loaded->warnings, "; "), loaded->document}
                  : Opened{{}, loaded.error().message()};
}

Opened open(const TemporaryFolder& folder, const char* name, const QString& text, double voxelSize = 1) {
    writeText(folder / name, text.toStdString());
    return open(folder / name, voxelSize);
}

bool says(const Opened& opened, std::string_view words) {
    return opened.problems.find(words) != std::string::npos;
}

std::string layerNames(const Opened& opened) {
    std::string names;
    forEachLayer(opened.document.layers, [&](const Layer& layer) { names += layer.name + ";"; });
    return names;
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
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0 USE}, "metallicFactor": 0}}],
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
        QVERIFY(open(folder, "a.obj", "mtllib a.mtl\n" + square).voxels == squareOf(55, 55, 55, 55));
        QVERIFY(open(folder / "a.obj", 1, {{"material_colours", std::string("linear")}}).voxels ==
                squareOf(128, 128, 128, 128));
        QVERIFY(open(folder, "a.obj", QString(square).replace("0.5", "0.5 0.2 0 0")).voxels ==
                squareOf(51, 51, 51, 51));
        const Opened missing = open(folder, "a.obj", "mtllib b.mtl\n" + square);
        QVERIFY(missing.voxels.solidCount() == 4 && says(missing, "\"b.mtl\" is not in the model's folder"));
    }

    static void gltfPlacesNodesAndTextures() {
        const TemporaryFolder folder;
        QVERIFY(open(folder, "a.gltf", gltfSquare(folder)).voxels == squareOf(10, 20, 30, 40));
        QVERIFY(open(folder, "a.gltf", gltfSquare(folder).replace("\": 4}", "\": 4.0}")).voxels ==
                squareOf(10, 20, 30, 40));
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

    static void aTextureIsFoundFromItsLibraryAndInAnyCase() {
        const TemporaryFolder folder;
        makeFolders(folder / "art/maps");
        writeFile(folder / "art/maps/a.png", *encodePng(texture));
        for (const std::string path :
             {"maps/a.png", "../art/maps/a.png", "art/maps/a.png", "ART\\Maps\\A.png"}) {
            writeText(folder / "art/a.mtl", "newmtl my paint\nmap_Kd " + path + "\n");
            QVERIFY2(open(folder, "a.obj", "mtllib art/a.mtl\n" + square).voxels == squareOf(10, 20, 30, 40),
                     path.c_str());
        }
    }

    static void aBlackMaterialTakesTheColourOfItsGlow() {
        const TemporaryFolder folder;
        writeText(folder / "a.mtl", "newmtl my paint\nKd 0 0 0\nKe 0.5 0 0\n");
        QVERIFY(coloursOf(open(folder, "a.obj", "mtllib \"a.mtl\"\n" + square).voxels) ==
                squareOf(255, 255, 255, 255));
        const QString screen = gltfSquare(folder).replace(
            R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0 }, "metallicFactor": 0})",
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

    static void anObjTextureCutsOutByItsAlpha() {
        const TemporaryFolder folder;
        writeText(folder / "a.mtl", "newmtl my paint\nmap_Kd leaf.png\n");
        Image leaf = texture;
        leaf.pixels[0].alpha = leaf.pixels[2].alpha = 0;
        leaf.pixels[1].alpha = 60;
        writeFile(folder / "leaf.png", *encodePng(leaf));
        QVERIFY(open(folder, "a.obj", "mtllib a.mtl\n" + square).voxels ==
                cropped(squareOf(10, 20, 30, 40), {{1, 0, 0}, Int3(2)}));
        leaf.pixels[1].alpha = leaf.pixels[3].alpha = 0;
        writeFile(folder / "leaf.png", *encodePng(leaf));
        QVERIFY(open(folder / "a.obj").voxels == squareOf(10, 20, 30, 40));
    }

    static void anMtlReadsAsPeopleWriteIt() {
        const TemporaryFolder folder;
        writeText(folder / "other.mtl", "newmtl other\n");
        for (const char* text : {"NEWMTL my paint\r\n\tKD 0,2 0 0 # red\r\nTr 1",
                                 "# caf\xE9\nnewmtl my paint\nKd 0.2 \\\n0 0\nd -halo 1"}) {
            writeText(folder / "a.mtl", text);
            const Opened opened = open(folder, "a.obj", square + "mtllib other.mtl a.mtl\n");
            QVERIFY2(opened.voxels == squareOf(51, 51, 51, 51) && opened.problems.empty(), text);
        }
        writeText(folder / "a.mtl", "newmtl my paint\nKd red\n");
        QVERIFY(says(open(folder / "a.obj"), R"("a.mtl", line 2: "red" is not a number)"));
    }

    static void anMtlHasNamesAndOptionsAsProgramsWriteThem() {
        const TemporaryFolder folder;
        writeText(folder / "a.mtl", "newmtl Material #25\nKd 1 1 1\nnewmtl Material #25\nKd 0.2 0 0\nnewmtl "
                                    "Material #26\nKd 0 0 1\n");
        const Opened named =
            open(folder, "a.obj",
                 "mtllib a.mtl\no Box #1 # a note\n" + QString(square).replace("my paint", "Material #25"));
        QVERIFY(named.voxels == squareOf(51, 51, 51, 51) && layerNames(named) == "Box #1;");
        writeFile(folder / "paint.png", *encodePng(texture));
        for (const char* options :
             {"-o 0.5", "-s 1 -o 0.5 0", "-blendu on -O 0.5 0 0 -s 1 1 -mm 0 1", "-s 1 1 1 -o 0.5 1"}) {
            writeText(folder / "a.mtl", fmt::format("newmtl my paint\nmap_Kd {} paint.png\n", options));
            QVERIFY2(open(folder, "a.obj", "mtllib a.mtl\n" + square).voxels == squareOf(20, 10, 40, 30),
                     options);
        }
    }

    static void aFaultThatChangesNoVoxelIsForgiven() {
        const TemporaryFolder folder;
        const QString faulty =
            gltfSquare(folder)
                .replace("\"scenes\"",
                         R"("skins": [{}], "cameras": [{}], "animations": [{"samplers": [{}]}], "scenes")")
                .replace(R"("pbrMetallicRoughness")",
                         R"("emissiveFactor": [0, 0, 0, 1], "pbrMetallicRoughness")");
        QVERIFY(open(folder, "a.gltf", faulty).voxels == squareOf(10, 20, 30, 40));
    }

    static void anObjFaceMayHaveManyCorners() {
        const TemporaryFolder folder;
        QString text = "v 2 2 0.5\nv 0 2 0.5\n";
        QString face = "f 1 2";
        for (int i = 0; i <= 300; ++i) {
            text += QString("v %1 0 0.5\n").arg(i / 150.0);
            face += QString(" %1").arg(i + 3);
        }
        QCOMPARE(open(folder, "a.obj", text + face + "\nf 1 2 3").voxels.solidCount(), 4U);
    }

    static void anObjComesBackUnderAnyName() {
        const TemporaryFolder folder;
        for (const char* name : {"a\"q.obj", "\"a\".obj", "a #1.obj", "-o.obj"}) {
            if (onWindows && has(name, "\"")) {
                continue;
            }
            QVERIFY(save(Document::withVolume(lopsided()), folder / name));
            QVERIFY2(open(folder / name, 0.1).voxels == coloursOf(lopsided()), name);
        }
    }

    static void namedObjectsBecomeLayers() {
        const TemporaryFolder folder;
        const auto parts = [&](const QString& first, const QString& second) {
            return layerNames(open(
                folder, "a.obj", first + square + second + "v 5 0 0.5\nv 7 0 0.5\nv 7 2 0.5\nf -3 -2 -1\n"));
        };
        QCOMPARE(parts("o Left arm\ng skin\n", "o Leg\ng skin\n"), "Left arm;Leg;");
        QCOMPARE(parts("o cube\n", "o cube\n"), "cube;cube;");
        QCOMPARE(parts("o Figure\ng Head\n", "g Body\n"), "Head;Body;");
        QCOMPARE(parts("", "g Body\n"), "a;Body;");
        QCOMPARE(layerNames(open(folder / "a.obj", 1, {{"objects", std::string("merged")}})), "a;");
        const QString nodes =
            gltfSquare(
                folder,
                R"(, "name": "Door"}, {"name": "Hinge", "children": [2]}, {"mesh": 0, "translation": [5, 0, 0])")
                .replace("[0]", "[0, 1]");
        QCOMPARE(layerNames(open(folder, "a.gltf", nodes)), "Door;Hinge;");
    }

    static void gltfDefaultsAreTheSpecifications() {
        const TemporaryFolder folder;
        const Opened metal =
            open(folder, "a.gltf", gltfSquare(folder).replace(", \"metallicFactor\": 0", ""));
        QVERIFY(metal.document.palette->entries[metal.voxels.at(Int3(0)).material()].surface ==
                Surface{.metalness = 1});

        const QString hidden =
            gltfSquare(
                folder,
                R"(}, {"children": [2], "extensions": {"KHR_node_visibility": {"visible": false}}}, {"mesh": 0, "translation": [5, 0, 0])")
                .replace("[0]", "[0, 1]");
        QCOMPARE(open(folder, "a.gltf", hidden).voxels.solidCount(), 4U);
        QCOMPARE(open(folder, "a.gltf", QString(hidden).replace("false", "true")).voxels.solidCount(), 8U);

        // The square's own positions serve as a morph target, and as the places of instances.
        const auto morphed = [&](const char* node) {
            return open(folder, "a.gltf",
                        gltfSquare(folder, node)
                            .replace(R"("material": 0}])",
                                     R"("material": 0, "targets": [{"POSITION": 0}]}], "weights": [1])"))
                .voxels.bounds()
                .size();
        };
        QVERIFY(morphed("") == Int3(4, 4, 1) && morphed(R"(, "weights": [0.5])") == Int3(3, 3, 1));
        QCOMPARE(
            open(folder, "a.gltf",
                 gltfSquare(
                     folder,
                     R"(, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}})"))
                .voxels.solidCount(),
            16U);
    }

    static void plyHasColoursOnVerticesFacesOrATexture() {
        const TemporaryFolder folder;
        const auto ply = [&](const char* vertex, const char* face, const QString& rows) {
            return open(folder, "a.ply",
                        QString("ply\r\nformat ascii 1.0\r\ncomment TextureFile paint.png\r\nelement vertex "
                                "4\r\nproperty float x\r\nproperty float y\r\nproperty float z\r\n%1element "
                                "face 1\r\nproperty list uchar int vertex_indices\r\n%2end_header\r\n")
                                .arg(vertex, face) +
                            rows);
        };
        const QString corners = "0 0 0.5 @\n2 0 0.5 @\n2 2 0.5 @\n0 2 0.5 @\n4 0 1 2 3 ";
        const char* bytes = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
        const auto with = [&](const char* values) { return QString(corners).replace("@", values); };
        QVERIFY(ply(bytes, "", with("51 0 0")).voxels == squareOf(51, 51, 51, 51));
        QVERIFY(ply("property float r\nproperty float g\nproperty float b\n", "", with("0.2 0 0")).voxels ==
                squareOf(51, 51, 51, 51));
        QVERIFY(ply("", bytes, with("") + "9 0 0").voxels == squareOf(9, 9, 9, 9));
        QVERIFY(ply(bytes, bytes, with("51 0 0") + "255 255 255").voxels == squareOf(51, 51, 51, 51));
        writeFile(folder / "paint.png", *encodePng(texture));
        QVERIFY(ply("", "property list uchar float texcoord\n", with("") + "8 0 0 1 0 1 1 0 1").voxels ==
                squareOf(10, 20, 30, 40));
        QVERIFY(says(ply("", "", with("").replace(" 3 ", " 4")), "a.ply: face 1: it refers to vertex 4"));
        QVERIFY(says(ply(bytes, "", with("")), "cut short"));
    }

    static void aPlyOfPointsOnALatticeIsItsVoxels() {
        std::string row = "ply\nformat ascii 1.0\nelement vertex 101\nproperty float x\nproperty float "
                          "y\nproperty float z\nend_header\nnan -1.#IND 0\n";
        for (int i = 0; i < 100; ++i) {
            row += fmt::format("{} 0 0\n", i);
        }
        QVERIFY(merged(parse("a.ply", bytesOf(row)).value()).bounds().size() == Int3(100, 1, 1));
        const Volume points = merged(load(sourceFile("tests/fuzz/inputs/ply/valid-points.ply")).value());
        const Voxel orange(1, {255, 128, 0});
        const Int3 first = points.bounds().min + Int3(0, 0, 2);
        QVERIFY(
            points ==
            volumeOf({{first, orange}, {first + Int3(1, 2, -1), orange}, {first + Int3(2, 4, -2), orange}}));
    }

    static void aJpegTextureIsRead() {
        const TemporaryFolder folder;
        QImage image(8, 8, QImage::Format_RGB32);
        image.fill(qRgb(90, 90, 90));
        QVERIFY(image.save(qtPathOf(folder / "paint.jpg"), nullptr, 100));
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
        QVERIFY(says(with("\"scenes\"", "\"extensionsRequired\": [\"ACME_mesh_compression\"], \"scenes\""),
                     "without compression"));
        QVERIFY(says(with("2.0", "1.0"), "glTF 2"));
    }

    static void aMeshReachesOnlyRegularFilesNearIt() {
        const TemporaryFolder folder;
        // Windows has no pipes among its files.
        onWindows ? makeFolders(folder / "pipe") : void(run("mkfifo", {folder / "pipe"}));
        const auto buffer = [&](const QString& uri) {
            return open(folder, "a.gltf", gltfSquare(folder).replace("data%201.bin", uri));
        };
        QVERIFY(says(buffer("pipe"), "not a regular file"));
        QVERIFY(says(buffer("https://example.invalid/a.bin"), "fetches nothing"));
        QVERIFY(says(open(folder, "a.obj", "mtllib pipe\n" + square), "not a regular file"));

        std::filesystem::create_directory(folder / "inner");
        for (const QString& uri :
             {QString("../data 1.bin"), QString("%2e%2e/data 1.bin"), qtPathOf(folder / "data 1.bin")}) {
            QVERIFY(says(open(folder, "inner/a.gltf", gltfSquare(folder).replace("data%201.bin", uri)),
                         "not in the model's folder"));
        }
        writeText(folder / "inner/data 1.bin", readText(folder / "data 1.bin"));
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
