#include "support/files.hpp"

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

QJsonObject voxcheck(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), sharedFolder() / "tools/voxcheck.py");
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

    static void magicaVoxel_data() {
        QTest::addColumn<QString>("name");
        const QJsonObject all = expectations();
        for (const QString& name : all.keys()) {
            if (all[name]["format"] == "magicavoxel-vox") {
                QTest::newRow(qPrintable(name)) << name;
            }
        }
    }

    static void magicaVoxel() {
        QFETCH(QString, name);
        const QJsonObject expected = expectations()[name].toObject();
        const QJsonObject info = jsonIn(cli({"info", sample(name), "--json"}).out);
        compareFields(info, expected, {"format", "voxels", "size", "colours"});
        const TemporaryFolder folder;
        QCOMPARE(cli({"convert", sample(name), folder / "a.pvox"}).status, 0);
        compareFields(voxcheck({"stats", folder / "a.pvox"}), expected, {"digest", "colour_digest"});
        QCOMPARE(cli({"convert", sample(name), folder / "a.tuff", "--strict"}).status, 0);
        compareFields(jsonIn(cli({"info", folder / "a.tuff", "--json"}).out), info,
                      {"content_hash", "layers"});
    }

    static void aMeshHasTheVoxelsAreaAndVolume() {
        const QJsonObject expected = expectations()["vox/monu7.vox"].toObject();
        const TemporaryFolder folder;
        for (const char* name : {"a.glb", "a.gltf"}) {
            QCOMPARE(cli({"convert", sample("vox/monu7.vox"), folder / name}).status, 0);
            const QJsonObject mesh = voxcheck({"mesh", folder / name});
            QVERIFY(std::abs(mesh["surface_area"].toDouble() / (expected["exposed_faces"].toDouble() * 0.01) -
                             1) < 1e-6);
            QVERIFY(std::abs(mesh["signed_volume"].toDouble() / (expected["voxels"].toDouble() * 0.001) - 1) <
                    1e-6);
        }
    }

    static void mapsAreWrittenAgainWithTheSameDigests() {
        const TemporaryFolder folder;
        writeText(folder / "untitled.vxl", run("xz", {"-dc", sample("vxl/untitled.vxl.xz")}).out);
        for (const auto& [name, path] : {std::pair("vxl/untitled.vxl.xz", folder / "untitled.vxl"),
                                         {"vxl/aceofspades.vxl", sample("vxl/aceofspades.vxl")}}) {
            const QJsonObject expected = expectations()[name].toObject();
            compareFields(jsonIn(cli({"info", path, "--json"}).out), expected,
                          {"format", "voxels", "size", "colours"});
            QCOMPARE(cli({"convert", path, folder / "again.vxl", "--strict"}).status, 0);
            const QJsonObject found = voxcheck({"stats", "--terrain", folder / "again.vxl"});
            compareFields(found, expected, {"format", "digest"});
            compareFields(found, expected["terrain"].toObject(), {"colour_digest"});
        }
    }

    static void lookalikesAreNamed() {
        QVERIFY(failsWith(load(sample("vxl/westwood.vxl")), "Westwood"));
        QVERIFY(failsWith(load(sample("vox/slab6.vox")), "Slab6"));
    }
};

QTEST_GUILESS_MAIN(SamplesTest)
#include "samples_test.moc"
