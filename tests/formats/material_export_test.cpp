#include "tests/support/glb.hpp"
#include "tests/support/materials.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/text.hpp"

#include <QTest>

#include <cmath>

using namespace tuff;
using namespace tuff::test;

namespace {

constexpr std::array lampGlows{0.0, 0.25, 1.0, 2.0};

/// A column for each of `lampGlows`, in twenty shades of orange.
Document lamps() {
    VolumeWriter writer;
    forEachCell({Int3(0), {4, 20, 1}}, [&](Int3 cell) {
        writer.set(cell, {static_cast<MaterialId>(100 + cell.x),
                          {255, static_cast<std::uint8_t>(90 + 5 * cell.y), 16}});
    });
    return withEntries(Document::withVolume(writer.commit()),
                       {{101, {"Dim", {}, {.emission = 0.25F}}},
                        {102, {"Lava", {}, {.emission = 1}}},
                        {103, {"Bright", {}, {.emission = 0.5F, .glowPower = 2}}}});
}

Real3 lightOf(Rgb colour) {
    return glm::pow((Real3(colour.r, colour.g, colour.b) / 255.0 + 0.055) / 1.055, Real3(2.4));
}

/// The emissive texture alone, which is all that every engine agrees on.
Real3 glowAt(const Glb& glb, const QJsonValue& material, const MeshCorner& point) {
    if (material["emissiveTexture"].isUndefined()) {
        return Real3(0);
    }
    const QImage& image =
        glb.images.at(glb.item("textures", material["emissiveTexture"]["index"])["source"].toInt());
    const QColor texel = image.pixelColor(static_cast<int>(point.uv.x * image.width()),
                                          static_cast<int>(point.uv.y * image.height()));
    return lightOf({static_cast<std::uint8_t>(texel.red()), static_cast<std::uint8_t>(texel.green()),
                    static_cast<std::uint8_t>(texel.blue())});
}

} // namespace

class MaterialExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void glowIsInTheTextureAndAddsUpToTheColour() {
        for (const char* colour : {"atlas", "palette", "vertex"}) {
            const Glb glb = Glb::of(lamps(), {{"colour", word(colour)}});
            QCOMPARE(glb.list("materials").size(), 4);
            for (const MeshTriangle& triangle : glb.triangles()) {
                const auto& [a, b, c] = triangle.corners;
                const MeshCorner point =
                    triangle.at(a.position * 0.2313 + b.position * 0.3119 + c.position * 0.4568)
                        .value_or(MeshCorner());
                const Int3 cell = glm::floor(point.position - a.normal / 2.0);
                const Real3 wanted = lightOf(volumeIn(lamps()).at(cell).colour());
                const double glow = lampGlows.at(cell.x);
                const QJsonValue material = glb.item("materials", triangle.material);
                const Real3 lit = lightOf(glb.colourAt(triangle, point)) *
                                  material["pbrMetallicRoughness"]["baseColorFactor"][0].toDouble(1);
                QVERIFY(glm::distance(glowAt(glb, material, point), wanted * std::min(glow, 1.0)) < 0.005);
                QVERIFY(glm::distance(glowAt(glb, material, point) + lit, wanted) < 0.005);
                QCOMPARE(material["emissiveFactor"][1].toDouble(), glow > 0 ? 1 : 0);
                QCOMPARE(
                    material["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"].toDouble(1),
                    std::max(glow, 1.0));
            }
        }
    }

    static void glowComesBackFromItsOwnFile() {
        const TemporaryFolder folder;
        for (const Values& options :
             {Values(), Values{{"colour", word("vertex")}, {"preset", word("godot")}}}) {
            QVERIFY(save(lamps(), folder / "a.glb", options));
            QCOMPARE(cli({"convert", folder / "a.glb", folder / "a.tuff", "--voxel-size", "0.1"}).status, 0);
            const Document read = load(folder / "a.tuff").value();
            forEachCell({Int3(0), {4, 20, 1}}, [&](Int3 cell) {
                const Voxel voxel = merged(read).at(cell);
                QVERIFY(voxel.colour() == volumeIn(lamps()).at(cell).colour());
                QCOMPARE(read.palette->entries[voxel.material()].surface.glow(), lampGlows.at(cell.x));
            });
        }
    }

    static void thePowerAndTheLiquidAreStored() {
        const TemporaryFolder folder;
        const Document document =
            apply(lamps(), "set-palette-entry", {{"entry", whole(102)}, {"liquid", false}}).value();
        QVERIFY(lamps().palette->liquidMaterials()[102] && !document.palette->liquidMaterials()[102]);
        QVERIFY(save(document, folder / "a.tuff") &&
                load(folder / "a.tuff").value().palette == document.palette);
        QVERIFY(save(document, folder / "a.vox") &&
                has(readText(folder / "a.vox"), counted("_flux") + counted("2")));
        const Document read = load(folder / "a.vox").value();
        const Volume voxels = merged(read);
        QCOMPARE(read.palette->entries[voxels.at(voxels.bounds().max - 1).material()].surface.glow(), 2);
    }

    static void glassIsTransparentOnlyOnce() {
        const Document pane =
            withEntries(Document::withVolume(lopsided()), {{1, {"Glass", {}, {.transparency = 0.5F}}}});
        for (const char* preset : {"none", "godot", "unity", "unreal", "blender", "threejs"}) {
            const Glb glb = Glb::of(pane, {{"preset", word(preset)}});
            const QJsonValue glass =
                glb.item("materials", static_cast<int>(glb.names("materials").indexOf("Glass")));
            QVERIFY((glass["alphaMode"] == "BLEND") !=
                    glass["extensions"]["KHR_materials_transmission"].isObject());
        }
    }

    static void forGodotVertexColoursAreSrgbAndSaySo() {
        const Glb glb = Glb::of(Document::withVolume(volumeOf({{Int3(0), red}})),
                                {{"preset", word("godot")}, {"colour", word("vertex")}});
        QCOMPARE(glb.names("materials"), QStringList{"Matte-vcol"});
        QVERIFY(glm::distance(glb.triangles().at(0).corners[0].colour * 255.0, Real3(200, 30, 30)) < 1e-3);
    }

    static void aMatteObjMaterialEndsOnNoMetal() {
        const TemporaryFolder folder;
        QVERIFY(save(withEntries(Document::withVolume(lopsided()), {{2, {"Gold", {}, {0.5F, 1}}}}),
                     folder / "a.obj"));
        QVERIFY(has(readText(folder / "a.mtl"), "Ns 0\nKs 0 0 0\n") &&
                has(readText(folder / "a.mtl"), "Ns 250\nKs 1 1 1\n"));
    }
};

TUFF_TEST_CASE(MaterialExportTest)
#include "material_export_test.moc"
