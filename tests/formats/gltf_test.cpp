#include "support/documents.hpp"
#include "support/files.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>
#include <glm/geometric.hpp>

using namespace tuff;
using namespace tuff::test;

namespace {

/// Reads a GLB with none of the writer's code.
struct Glb {
    QJsonObject json;
    Bytes buffer;

    explicit Glb(const Path& path) {
        const Bytes file = readFile(path).value();
        ByteReader reader(ByteView(file).subspan(12));
        const auto chunk = [&] { return reader.take(reader.u32() + 4).subspan(4); };
        json = QJsonDocument::fromJson(QByteArray::fromStdString(std::string(textOf(chunk())))).object();
        appendBytes(buffer, chunk());
    }

    QJsonObject item(const char* list, int index) const { return json[list].toArray()[index].toObject(); }

    template <class T>
    std::vector<T> values(const QJsonValue& accessorIndex) const {
        const QJsonObject accessor = item("accessors", accessorIndex.toInt());
        ByteReader reader(ByteView(buffer).subspan(
            item("bufferViews", accessor["bufferView"].toInt())["byteOffset"].toInt()));
        std::vector<T> result(accessor["count"].toInt());
        std::ranges::generate(result, [&] { return reader.read<T>(); });
        return result;
    }
};

Glb exported(const Document& document, const Values& arguments = {}) {
    const TemporaryFolder folder;
    save(document, folder / "a.glb", arguments).value();
    return Glb(folder / "a.glb");
}

} // namespace

class GltfTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void everyTriangleLiesOnAVoxelOfItsColour() {
        const Volume volume = filled(lopsided(), {{-20, -3, 0}, {-1, 0, 2}}, Voxel(1, {0x80, 0, 0xFF}));
        const Glb glb = exported(Document::withVolume(volume), {{"voxel_size", 0.5}});
        const QJsonValue primitive = glb.item("meshes", 0)["primitives"].toArray()[0];
        const auto positions = glb.values<glm::vec3>(primitive["attributes"]["POSITION"]);
        const auto colours = glb.values<std::array<std::uint16_t, 4>>(primitive["attributes"]["COLOR_0"]);
        const auto indices = glb.values<std::uint32_t>(primitive["indices"]);
        double enclosed = 0;
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            const auto point = [&](int corner) { return Real3(positions.at(indices[i + corner])); };
            const Real3 normal = glm::normalize(glm::cross(point(1) - point(0), point(2) - point(0)));
            const Voxel voxel = volume.at(
                glm::floor((point(0) * 0.31 + point(1) * 0.32 + point(2) * 0.37) / 0.5 - normal / 2.0));
            QVERIFY(voxel.solid());
            const double encoded = 1.055 * std::pow(colours[indices[i]][0] / 65535.0, 1 / 2.4) - 0.055;
            QCOMPARE(std::lround(encoded * 255), voxel.colour().r);
            enclosed += glm::dot(point(0), glm::cross(point(1), point(2))) / 6;
        }
        QCOMPARE(enclosed, static_cast<double>(volume.solidCount()) * 0.125);
    }

    static void layersBecomeNodesAndLinksShareAMesh() {
        const Glb glb = exported(everythingDocument());
        QCOMPARE(glb.json["nodes"].toArray().size(), 2);
        QCOMPARE(glb.json["meshes"].toArray().size(), 1);
        QCOMPARE(glb.item("nodes", 1)["name"].toString(), "Körper \"木\" \\ %s");
        // The link takes (x, y, z) to (-z, x, y) and moves it by (200, 0, -3) voxels of 0.1 m.
        const std::array<double, 16> expected{0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 0, 20, 0, -0.3, 1};
        for (int i = 0; i < 16; ++i) {
            QVERIFY(std::abs(glb.item("nodes", 0)["matrix"].toArray()[i].toDouble(99) - expected[i]) < 1e-12);
        }
    }

    static void surfacesBecomeMaterials() {
        Document document =
            Document::withVolume(volumeOf({{{0, 0, 0}, red}, {{1, 0, 0}, Voxel(7, {255, 0, 0})}}));
        document.palette = everythingDocument().palette;
        const Glb glb = exported(document);
        QCOMPARE(glb.item("materials", 0)["pbrMetallicRoughness"].toObject()["metallicFactor"].toDouble(1),
                 0.0);
        const QJsonObject glass = glb.item("materials", 1);
        QCOMPARE(glass["alphaMode"].toString(), "BLEND");
        QCOMPARE(static_cast<float>(glass["emissiveFactor"].toArray()[0].toDouble()), 0.3F);
    }

    static void nothingVisibleIsAnError() {
        const TemporaryFolder folder;
        QVERIFY(failsWith(save(Document::withVolume({}), folder / "a.gltf"), "no visible voxels"));
        QVERIFY(folder.names().empty());
    }

    static void theKhronosValidatorFindsNothing() {
        const QString validator = qEnvironmentVariable("TUFF_GLTF_VALIDATOR");
        if (validator.isEmpty()) {
            QSKIP("TUFF_GLTF_VALIDATOR does not name the gltf-validator package");
        }
        const TemporaryFolder folder;
        Document document = everythingDocument();
        document.changeLayer(LayerId{4},
                             [](Layer& layer) { std::get<GroupContent>(layer.content).currentFrame = 0; });
        std::vector<std::string> arguments{sourceFile("tests/formats/validate_gltf.cjs"),
                                           validator.toStdString(), folder / "a.glb", folder / "a.gltf"};
        QVERIFY(save(document, arguments[2]) && save(document, arguments[3]));
        if (!sharedFolder().empty()) {
            QVERIFY(save(load(sharedFolder() / "samples/vox/monu7.vox").value(),
                         arguments.emplace_back(folder / "monu7.glb")));
        }
        const Run result = run("node", arguments);
        QVERIFY2(result.status == 0, (result.out + result.err).c_str());
    }
};

QTEST_GUILESS_MAIN(GltfTest)
#include "gltf_test.moc"
