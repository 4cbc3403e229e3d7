#include "tests/support/glb.hpp"
#include "tests/support/test_case.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

QJsonObject jsonIn(const std::string& text) {
    return QJsonDocument::fromJson(QByteArray::fromStdString(text)).object();
}
QJsonObject expectations() {
    return jsonIn(readText(sharedFolder() / "samples/expected.json"))["files"].toObject();
}
Path sample(const QString& name) {
    return sharedFolder() / "samples" / name.toStdString();
}

QJsonObject voxcheck(Words arguments) {
    arguments.insert(arguments.begin(), utf8Of(sharedFolder() / "tools/voxcheck.py"));
    return jsonIn(run("python3", arguments).out);
}

void compareFields(const QJsonObject& found, const QJsonObject& expected,
                   std::initializer_list<const char*> keys) {
    for (const char* key : keys) {
        QVERIFY2(expected.contains(key), key);
        QCOMPARE(found[key], expected[key]);
    }
}

} // namespace

/// Real files by other people, checked by a program that shares no code with Tuff.
class SamplesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void initTestCase() {
        if (sharedFolder().empty()) {
            QSKIP("TUFF_SHARED does not name a folder of samples");
        }
    }

    static void spritesGiveAVoxelForEachOpaquePixel() {
        const TemporaryFolder folder;
        const QJsonObject all = expectations();
        const QStringList names = all.keys().filter("sprites/");
        QVERIFY(!names.isEmpty());
        QJsonObject hashes;
        for (const QString& name : names) {
            QCOMPARE(
                cli({"sprite", sample(name), folder / "a.tuff", "--hint", "flat", "--depth", "1"}).status, 0);
            const QJsonObject info = jsonIn(cli({"info", folder / "a.tuff", "--json"}).out);
            QCOMPARE(info["voxels"], all[name]["opaque_pixels"]);
            QCOMPARE(info["layers"], all[name]["frames"]);
            hashes[name] = info["content_hash"];
        }
        QCOMPARE(hashes["sprites/indexed.png"].toString("none"),
                 hashes["sprites/indexed.aseprite"].toString());
    }

    static void models_data() {
        QTest::addColumn<QString>("name");
        const QJsonObject all = expectations();
        for (const QString& name : all.keys()) {
            if (all[name].toObject().contains("digest") && !name.startsWith("vxl/")) {
                QTest::newRow(qPrintable(name)) << name;
            }
        }
    }

    static void models() {
        QFETCH(QString, name);
        const QJsonObject expected = expectations()[name].toObject();
        const QJsonObject info = jsonIn(cli({"info", sample(name), "--json"}).out);
        compareFields(info, expected, {"format", "voxels", "size", "colours"});
        const TemporaryFolder folder;
        QCOMPARE(cli({"convert", sample(name), folder / "a.pvox"}).status, 0);
        compareFields(voxcheck({"stats", folder / "a.pvox"}), expected, {"digest", "colour_digest"});
        // The hash covers palette indices.
        for (const char* file : {"a.tuff", name.startsWith("vox/") ? "a.vox" : "a.tuff"}) {
            QCOMPARE(cli({"convert", sample(name), folder / file, "--strict"}).status, 0);
            compareFields(jsonIn(cli({"info", folder / file, "--json"}).out), info,
                          {"content_hash", "layers"});
        }
    }

    static void everyWriterGivesTheSameDigests_data() {
        QTest::addColumn<QString>("name");
        for (const char* name :
             {"vox/deer.vox", "vox/8ontop.vox", "vox/hidden_node.vox", "vox/multiple_model_scene.vox",
              "qb/skeleton.qb", "gox/knight_parts.gox", "kv6/knight.kvx"}) {
            QTest::newRow(name) << name;
        }
    }

    static void everyWriterGivesTheSameDigests() {
        QFETCH(QString, name);
        const QJsonObject expected = expectations()[name].toObject();
        const TemporaryFolder folder;
        for (const char* file : {"a.vox", "a.qb", "a.gox", "a.kv6"}) {
            QCOMPARE(cli({"convert", sample(name), folder / file}).status, 0);
            compareFields(voxcheck({"stats", folder / file}), expected, {"digest", "colour_digest"});
        }
        const QJsonArray frames = expected["per_frame"].toArray();
        for (int frame = 0; frame < frames.size(); ++frame) {
            compareFields(voxcheck({"stats", folder / "a.vox", "--frame", std::to_string(frame)}),
                          frames[frame].toObject(), {"digest", "colour_digest"});
        }
        QCOMPARE(cli({"convert", sample(name), folder / "a.glb"}).status, 0);
        QCOMPARE(cli({"convert", folder / "a.glb", folder / "a.pvox", "--voxel-size", "0.1"}).status, 0);
        compareFields(voxcheck({"stats", folder / "a.pvox"}), expected, {"digest", "colour_digest"});
    }

    static void meshes_data() {
        QTest::addColumn<QString>("name");
        // The fewest without T-junctions, and vengi 0.6's with them.
        QTest::addColumn<int>("polygons");
        QTest::addColumn<int>("quads");
        QTest::newRow("knight") << "vox/chr_knight.vox" << 900 << 798;
        QTest::newRow("dragon") << "vox/dragon.vox" << 79'936 << 68'610;
        QTest::newRow("monu3") << "vox/monu3.vox" << 1610 << 1482;
        QTest::newRow("monu7") << "vox/monu7.vox" << 2822 << 2614;
        QTest::newRow("monu10") << "vox/monu10.vox" << 7332 << 6294;
        QTest::newRow("menger") << "vox/menger.vox" << 393'936 << 359'448;
        QTest::newRow("nature") << "vox/nature.vox" << 128'856 << 108'008;
        QTest::newRow("map") << "vxl/aceofspades.vxl" << 350'736 << 299'318;
    }

    static void meshes() {
        QFETCH(QString, name);
        QFETCH(int, polygons);
        QFETCH(int, quads);
        const QJsonObject expected = expectations()[name].toObject();
        const TemporaryFolder folder;
        QCOMPARE(cli({"convert", sample(name), folder / "a.gltf", "--voxel-size", "1"}).status, 0);
        const QJsonObject mesh = voxcheck({"mesh", folder / "a.gltf"});
        QCOMPARE(mesh["surface_area"], expected["exposed_faces"]);
        QCOMPARE(mesh["signed_volume"], expected["voxels"]);
        QVERIFY(mesh["open_edges"] == 0 && mesh["degenerate_triangles"] == 0 &&
                mesh["triangles"] == polygons);
        QCOMPARE(cli({"convert", sample(name), folder / "a.glb", "--topology", "quads"}).status, 0);
        const Glb glb(folder / "a.glb");
        // Only the map needs more than one texture, and each takes a material.
        QCOMPARE(glb.list("materials").size(), name.endsWith(".vxl") ? 3 : 1);
        int corners = 0;
        for (const QJsonValue primitive : glb.list("meshes").at(0)["primitives"].toArray()) {
            corners += glb.item("accessors", primitive["indices"])["count"].toInt();
        }
        QVERIFY(corners > 0 && corners <= 3 * quads);
    }

    static void piecesAddUpToTheModel_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("style");
        for (const char* name : {"vox/chr_knight.vox", "vox/monu7.vox", "vox/dragon.vox"}) {
            for (const char* style : {"voxel", "plane"}) {
                QTest::addRow("%s %s", name, style) << name << style;
            }
        }
    }

    static void piecesAddUpToTheModel() {
        QFETCH(QString, name);
        QFETCH(QString, style);
        const TemporaryFolder folder;
        // The checker would count colliders as matter.
        QCOMPARE(cli({"fracture", sample(name), folder / "a.glb", "--pieces", "20", "--style",
                      style.toStdString(), "--voxel-size", "1", "--collider", "none"})
                     .status,
                 0);
        const double voxels = expectations()[name].toObject()["voxels"].toDouble();
        const QJsonObject mesh = voxcheck({"mesh", folder / "a.glb"});
        // Sharp cuts have corners that 32 bits only come close to.
        QVERIFY(std::abs(mesh["signed_volume"].toDouble() - voxels) <= voxels * 1e-5);
        QVERIFY(Glb(folder / "a.glb").list("meshes").size() >= 20);
    }

    static void mapsAreCopiedExactlyOrEncodedWithTheSameDigests() {
        const TemporaryFolder folder;
        writeText(folder / "untitled.vxl", run("xz", {"-dc", sample("vxl/untitled.vxl.xz")}).out);
        for (const auto& [name, path] : {std::pair("vxl/untitled.vxl.xz", folder / "untitled.vxl"),
                                         {"vxl/aceofspades.vxl", sample("vxl/aceofspades.vxl")}}) {
            const QJsonObject expected = expectations()[name].toObject();
            compareFields(jsonIn(cli({"info", path, "--json"}).out), expected,
                          {"format", "voxels", "size", "colours"});
            QCOMPARE(cli({"convert", path, folder / "again.vxl", "--strict"}).status, 0);
            QVERIFY(readText(folder / "again.vxl") == readText(path));
            QCOMPARE(
                cli({"convert", path, folder / "again.vxl", "--strict", "--buried-colours", "needed"}).status,
                0);
            const QJsonObject found = voxcheck({"stats", "--terrain", folder / "again.vxl"});
            compareFields(found, expected, {"format", "digest"});
            compareFields(found, expected["terrain"].toObject(), {"colour_digest"});
        }
    }

    static void lookalikesAreToldApart() {
        QVERIFY(failsWith(load(sample("vxl/westwood.vxl")), "Westwood"));
        // It is the same knight as the KV6 sample.
        const TemporaryFolder folder;
        QCOMPARE(cli({"convert", sample("vox/slab6.vox"), folder / "a.pvox"}).status, 0);
        compareFields(voxcheck({"stats", folder / "a.pvox"}), expectations()["kv6/knight.kv6"].toObject(),
                      {"digest"});
    }
};

TUFF_TEST_CASE(SamplesTest)
#include "samples_test.moc"
