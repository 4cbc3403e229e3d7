#include "engine/animation/evaluation.hpp"
#include "engine/document/layer_tree.hpp"
#include "engine/document/posing.hpp"
#include "tests/support/builds.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

using namespace tuff;
using namespace tuff::test;

/// The files of Qubicle, VoxEdit and vengi, and binvox. Each small file has the same four voxels.
class OtherEditorsTest : public QObject {
    Q_OBJECT

    static bool holdsTheFourVoxels(const Volume& volume, bool coloured = true) {
        const std::array<std::pair<Int3, Rgb>, 4> wanted{{{{0, 0, 0}, {255, 0, 0}},
                                                          {{2, 0, 0}, {0, 255, 0}},
                                                          {{0, 1, 0}, {0, 0, 255}},
                                                          {{0, 0, 3}, {255, 255, 0}}}};
        return volume.solidCount() == wanted.size() && std::ranges::all_of(wanted, [&](const auto& one) {
                   const Voxel voxel = volume.at(volume.bounds().min + one.first);
                   return voxel.solid() && (!coloured || voxel.colour() == one.second);
               });
    }

    /// The small file has a rig, its model and its clip, one after another.
    static void unpackRig(const char* name, const TemporaryFolder& folder) {
        const QStringList parts =
            QString::fromLatin1(QByteArray::fromStdString(readText(smallFile(name)))).split("\n=sibling=\n");
        for (int i = 0; const char* own : {"a.vxr", "A.VXM", "a.Wave.vxa"}) {
            writeText(folder / own, parts.at(i++).toLatin1().toStdString());
        }
    }

    /// The arm hangs 5 voxels from the body, and eases into a turn of 120 degrees in one second.
    static void checkWave(const Document& document) {
        QCOMPARE(document.clips.size(), 1U);
        const Clip& clip = *document.clips.front();
        QVERIFY(clip.name == "Wave" && clip.length == 1);
        const LayerId arm = layerNamed(document, "Arm").value();
        QVERIFY(document.isWithin(arm, layerNamed(document, "Body").value()));
        for (int frame = 0; frame <= 24; ++frame) {
            const double angle = glm::radians(120.0 * frame * frame / (24 * 24));
            const AffineMap toWorld = layerToWorld(documentAt(document, clip, frame / 24.0), arm);
            // The pivot is at 0, 0, 1 of the model.
            QVERIFY(glm::distance(toWorld({1, 0, 0.1}),
                                  Real3(0.5 + std::cos(angle), 1 + std::sin(angle), 0)) < 0.005);
        }
    }

private Q_SLOTS:
    static void eachFormatHasItsAxesRight() {
        for (const char* name :
             {"qbt/valid.qbt", "qbcl/valid.qbcl", "qef/valid.qef", "vxm/valid-5.vxm", "vxm/valid-12.vxm"}) {
            QVERIFY2(holdsTheFourVoxels(merged(load(smallFile(name)).value())), name);
        }
        const Document grid = load(smallFile("binvox/valid.binvox")).value();
        QVERIFY(holdsTheFourVoxels(merged(grid), false) && grid.layers[0]->voxelSize.metres() == 0.5);
    }

    static void placesPivotsAndGlowComeAlongAndGoBack() {
        const TemporaryFolder folder;
        for (const auto& [name, pivot] :
             std::map<std::string, Real3>{{"qbt/valid.qbt", {6.5, 6, 9}}, {"vxm/valid-12.vxm", Real3(0)}}) {
            const Document first = load(smallFile(name)).value();
            const Path path = folder / ("a" + extensionOf(name));
            QCOMPARE(save(first, path).value(), Warnings());
            for (const Document& document : {first, load(path).value()}) {
                const Volume volume = merged(document);
                QVERIFY(document.layers[0]->name == "Hut" && pivotAtRest(*document.layers[0]) == pivot);
                QVERIFY(holdsTheFourVoxels(volume) && volume.bounds() == merged(first).bounds());
                const MaterialId yellow = volume.at(volume.bounds().min + Int3(0, 0, 3)).material();
                QCOMPARE(document.palette->entries[yellow].surface.emission > 0, name.starts_with("vxm"));
            }
        }
    }

    static void aVoxEditRigPlays() {
        for (const char* name : {"vxr/valid-2", "vxr/valid-3"}) {
            const TemporaryFolder folder;
            unpackRig(name, folder);
            checkWave(load(folder / "a.vxr").value());
            QVERIFY(failsWith(load(folder / "a.Wave.vxa"), "open its .vxr"));
            std::filesystem::remove(folder / "A.VXM");
            QVERIFY(failsWith(load(folder / "a.vxr"), "\"a.vxm\" is not in the model's folder"));
        }
    }

    static void aVengiSceneKeepsItsTreeItsReferenceAndItsKeys() {
        const Document document = load(smallFile("vengi/valid.vengi")).value();
        QVERIFY(holdsTheFourVoxels(document.layers.at(0)->asVolume()->volume) &&
                document.layers[0]->attached.at(0)->asLink());
        checkWave(document);
    }
};

TUFF_TEST_CASE(OtherEditorsTest)
#include "other_editors_test.moc"
