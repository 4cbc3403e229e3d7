#include "tests/support/documents.hpp"
#include "tests/support/glb.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>
#include <glm/geometric.hpp>
#include <stb_dxt.h>

#include <sstream>

using namespace tuff;
using namespace tuff::test;

namespace {

/// Of the surface, whose colour may move by more than `visibleShift` in a channel.
constexpr double mostSpoiled = 0.005;
constexpr int visibleShift = 16;

Int3 channelsAt(const QImage& texture, glm::ivec2 texel) {
    const QRgb colour = texture.pixel(std::clamp(texel.x, 0, texture.width() - 1),
                                      std::clamp(texel.y, 0, texture.height() - 1));
    return {qRed(colour), qGreen(colour), qBlue(colour)};
}

/// A texel once stb_dxt has encoded its block, decoded as the S3TC specification says.
Int3 channelsAfterDxt1(const QImage& texture, glm::ivec2 texel) {
    std::array<glm::u8vec4, 16> block{};
    for (int i = 0; i < 16; ++i) {
        block[i] = {channelsAt(texture, (texel & ~3) + glm::ivec2(i % 4, i / 4)), 255};
    }
    std::array<std::uint8_t, 8> packed{};
    stb_compress_dxt_block(packed.data(), std::bit_cast<std::array<std::uint8_t, 64>>(block).data(), 0,
                           STB_DXT_NORMAL);

    const int first = packed[0] | packed[1] << 8;
    const int second = packed[2] | packed[3] << 8;
    const auto widened = [](int bits) {
        return Int3(bits >> 11, bits >> 5 & 63, bits & 31) * 255 / Int3(31, 63, 31);
    };
    const Int3 a = widened(first);
    const Int3 b = widened(second);
    const std::array colours = first > second ? std::array{a, b, (2 * a + b) / 3, (a + 2 * b) / 3}
                                              : std::array{a, b, (a + b) / 2, Int3(0)};
    return colours[packed[4 + texel.y % 4] >> 2 * (texel.x % 4) & 3];
}

struct SurfacePoint {
    MeshTriangle triangle;
    MeshCorner point;
    /// Null if its material has none.
    const QImage* texture = nullptr;

    glm::ivec2 texel() const {
        const glm::ivec2 size(texture->width(), texture->height());
        return glm::min(glm::ivec2(point.uv * glm::dvec2(size)), size - 1);
    }
};
using SurfacePoints = std::vector<SurfacePoint>;

/// Points that each stand for the same area.
SurfacePoints scatterOver(const Triangles& triangles,
                          const std::function<const QImage*(int material)>& textureOf) {
    constexpr int count = 3000;
    double total = 0;
    for (const MeshTriangle& triangle : triangles) {
        total += glm::length(triangle.across());
    }
    SurfacePoints points;
    double passed = 0;
    for (const MeshTriangle& triangle : triangles) {
        passed += glm::length(triangle.across()) / total * count;
        while (std::ssize(points) < std::lround(passed)) {
            // Roberts' sequence covers the square evenly, and the half beyond the triangle is folded back.
            glm::dvec2 along = glm::fract(static_cast<double>(points.size() + 1) *
                                          glm::dvec2(0.7548776662466927, 0.5698402909980532));
            along = along.x + along.y > 1 ? 1.0 - along : along;
            const auto& [a, b, c] = triangle.corners;
            const Real3 position =
                a.position + along.x * (b.position - a.position) + along.y * (c.position - a.position);
            points.push_back({triangle, triangle.at(position).value_or(a), textureOf(triangle.material)});
        }
    }
    REQUIRE(points.size() == count);
    return points;
}

SurfacePoints scatterOver(const Glb& glb, const Triangles& triangles) {
    return scatterOver(triangles, [&](int material) { return glb.textureOf(material); });
}

double spoiledShare(const SurfacePoints& points) {
    const auto spoiled = std::ranges::count_if(points, [](const SurfacePoint& one) {
        const Int3 shift = one.texture ? glm::abs(channelsAfterDxt1(*one.texture, one.texel()) -
                                                  channelsAt(*one.texture, one.texel()))
                                       : Int3(0);
        return std::max({shift.r, shift.g, shift.b}) > visibleShift;
    });
    return static_cast<double>(spoiled) / static_cast<double>(points.size());
}

double spoiledShare(const Glb& glb) {
    return spoiledShare(scatterOver(glb, glb.triangles()));
}

/// Follows the names in the OBJ to its MTL, and those in the MTL to the pictures.
double spoiledShareOfObj(const Path& path) {
    std::vector<std::string> materials;
    std::vector<QImage> textures;
    std::vector<Real3> positions;
    std::vector<glm::dvec2> uvs;
    Triangles triangles;
    int material = -1;
    std::istringstream lines(readText(Path(path).replace_extension(".mtl")) + readText(path));
    for (std::string line; std::getline(lines, line);) {
        const QStringList words = QString::fromStdString(line).split(' ');
        if (words[0] == "newmtl") {
            materials.push_back(words[1].toStdString());
        } else if (words[0] == "map_Kd") {
            textures.push_back(QImage::fromData(
                QByteArray::fromStdString(readText(path.parent_path() / words[1].toStdString()))));
        } else if (words[0] == "usemtl") {
            material =
                static_cast<int>(std::ranges::find(materials, words[1].toStdString()) - materials.begin());
        } else if (words[0] == "v") {
            positions.emplace_back(words[1].toDouble(), words[2].toDouble(), words[3].toDouble());
        } else if (words[0] == "vt") {
            uvs.emplace_back(words[1].toDouble(), 1 - words[2].toDouble());
        } else if (words[0] == "f") {
            MeshTriangle& triangle = triangles.emplace_back(MeshTriangle{.material = material});
            for (int i = 0; i < 3; ++i) {
                const QStringList numbers = words[i + 1].split('/');
                triangle.corners[i] = {.position = positions.at(numbers[0].toInt() - 1),
                                       .uv = uvs.at(numbers[1].toInt() - 1)};
            }
        }
    }
    return spoiledShare(scatterOver(triangles, [&](int index) { return &textures.at(index); }));
}

/// For flat meshes with voxels of 1 m.
bool showsItsVoxels(const Glb& glb, const Document& document) {
    const Volume voxels = volumeIn(document);
    return std::ranges::all_of(scatterOver(glb, glb.triangles()), [&](const SurfacePoint& one) {
        return glb.colourAt(one.triangle, one.point) ==
               voxels.at(glm::floor(one.point.position - one.point.normal / 2.0)).colour();
    });
}

/// A block with a step and a hole, in which neighbours have unrelated colours. Its top glows.
Document confettiModel() {
    VolumeWriter writer;
    std::uint32_t random = 1;
    forEachCell({Int3(0), {11, 7, 9}}, [&](Int3 cell) {
        random = random * 1664525 + 1013904223;
        const glm::u8vec3 colour(glm::uvec3(random) >> glm::uvec3(8, 16, 24));
        const bool cutAway = (cell.y > 3 && cell.x > 5) || (cell.x == 2 && cell.z == 3);
        writer.set(cell, cutAway ? Voxel() : Voxel(cell.y == 6 ? 2 : 1, {colour.r, colour.g, colour.b}));
    });
    Document document = Document::withVolume(writer.commit());
    Palette palette = *document.palette;
    palette.entries[2].surface = {.emission = 1};
    document.palette = Shared(palette);
    return document;
}

/// A plate with dots so far apart, and so unlike, that its pictures are large while its mesh stays small.
Document dottedPlate(int edge, int spacing) {
    VolumeWriter writer(filled({}, {Int3(0), {edge, 1, edge}}, green));
    forEachCell({Int3(0), {edge / spacing, 1, edge / spacing}}, [&](Int3 dot) {
        writer.set(dot * spacing,
                   Voxel(1, {static_cast<std::uint8_t>(dot.x), 0, static_cast<std::uint8_t>(dot.z)}));
    });
    return Document::withVolume(writer.commit());
}

Result<Warnings> saveAs(const char* format, const Document& document, const Path& path, Values options) {
    Progress progress;
    return saveDocument(document, {path, formats().find(format), std::move(options)}, progress);
}

bool saysOnly(const Result<Warnings>& saved, std::string_view start, std::string_view words = "") {
    return saved && saved->size() == 1 && saved->front().starts_with(start) &&
           saved->front().find(words) != std::string::npos;
}

} // namespace

class ExportCompressionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void oneTexelAVoxelIsSpoiled() {
        const Glb glb = Glb::of(confettiModel(), {{"texels", whole(1)}});
        QVERIFY(showsItsVoxels(glb, confettiModel()));
        QVERIFY(spoiledShare(glb) > 0.5);
    }

    static void coloursSurviveWithEveryPreset() {
        for (const char* preset : {"none", "godot", "unity", "unreal", "blender", "threejs"}) {
            const Glb glb = Glb::of(confettiModel(), {{"preset", word(preset)}});
            QVERIFY2(showsItsVoxels(glb, confettiModel()) && spoiledShare(glb) < mostSpoiled, preset);
            // Glow has no picture of its own that could be spoiled.
            for (const QJsonValue material : glb.list("materials")) {
                QVERIFY(material["emissiveTexture"].isUndefined() ||
                        material["emissiveTexture"] == material["pbrMetallicRoughness"]["baseColorTexture"]);
            }
        }
    }

    static void coloursSurviveInEveryMode_data() {
        QTest::addColumn<QString>("topology");
        QTest::addColumn<QString>("colour");
        for (const char* topology : {"polygons", "quads", "cubes", "smooth"}) {
            for (const char* colour : {"atlas", "palette"}) {
                QTest::addRow("%s %s", topology, colour) << topology << colour;
            }
        }
    }

    static void coloursSurviveInEveryMode() {
        QFETCH(QString, topology);
        QFETCH(QString, colour);
        const Values mode{{"topology", topology.toStdString()}, {"colour", colour.toStdString()}};
        for (Values options : {Values{{"occlusion", true}}, Values{{"padding", whole(0)}},
                               Values{{"tile_size", whole(5)}, {"texture_size", whole(128)}}}) {
            options.insert(mode.begin(), mode.end());
            QVERIFY2(spoiledShare(Glb::of(confettiModel(), options)) < mostSpoiled,
                     options.begin()->first.c_str());
        }
        Values levels = mode;
        levels["lods"] = whole(1);
        const Glb glb = Glb::of(confettiModel(), levels);
        QVERIFY(spoiledShare(glb) < mostSpoiled);
        QVERIFY(spoiledShare(scatterOver(glb, glb.trianglesOf(glb.names("nodes").filter("_LOD1").at(0)))) <
                mostSpoiled);

        const TemporaryFolder folder;
        QVERIFY(save(confettiModel(), folder / "a.obj", mode));
        QVERIFY(spoiledShareOfObj(folder / "a.obj") < mostSpoiled);
    }

    static void swatchesSurviveWhateverTheTexels() {
        QVERIFY(spoiledShare(Glb::of(confettiModel(), {{"colour", word("palette")},
                                                       {"texels", whole(1)},
                                                       {"padding", whole(0)}})) < mostSpoiled);
    }

    static void coloursSurviveOnPiecesAndTheirCuts() {
        const TemporaryFolder folder;
        for (const char* style : {"voxel", "plane"}) {
            for (const char* colour : {"atlas", "palette"}) {
                QVERIFY(saveAs("breakable-glb", confettiModel(), folder / "a.glb",
                               {{"style", word(style)},
                                {"colour", word(colour)},
                                {"pieces", whole(4)},
                                {"collider", word("none")}}));
                QVERIFY2(spoiledShare(Glb(folder / "a.glb")) < mostSpoiled, style);
            }
        }
    }

    static void coloursSurviveInAnObjOfSeveralTextures() {
        const TemporaryFolder folder;
        QVERIFY(
            save(confettiModel(), folder / "a.obj", {{"texture_size", whole(128)}, {"padding", whole(16)}})
                .value()
                .empty());
        QVERIFY(std::filesystem::exists(folder / "a_texture2.png"));
        QVERIFY(spoiledShareOfObj(folder / "a.obj") < mostSpoiled);
    }

    static void theFirstTwoMipmapsBlendNoFaces() {
        for (const char* colour : {"atlas", "palette"}) {
            const Glb glb = Glb::of(confettiModel(), {{"colour", word(colour)}});
            int others = 0;
            for (const SurfacePoint& one : scatterOver(glb, glb.triangles())) {
                const Int3 own = channelsAt(*one.texture, one.texel());
                forEachCell({Int3(0), {4, 4, 1}}, [&](Int3 within) {
                    others +=
                        channelsAt(*one.texture, (one.texel() & ~3) + glm::ivec2(within)) != own ? 1 : 0;
                });
            }
            QCOMPARE(others, 0);
        }
    }

    static void aLevelTooLargeForItsTexelsTakesAnotherWay() {
        // A dot's picture fills a texture, and there are more than 1,024 dots.
        const Document level = dottedPlate(34 * 48, 48);
        const Values small{{"texture_size", whole(256)}, {"voxel_size", 1.0}};
        const TemporaryFolder folder;
        for (const char* preset : {"none", "unity", "unreal"}) {
            Values options = small;
            options["preset"] = word(preset);
            QVERIFY(
                saysOnly(save(level, folder / "a.glb", options), "used a palette texture", "1,024 textures"));
            const Glb glb(folder / "a.glb");
            QVERIFY2(showsItsVoxels(glb, level) && spoiledShare(glb) < mostSpoiled, preset);
        }
        QVERIFY(saysOnly(save(level, folder / "a.obj", small), "used a palette texture"));
        QVERIFY(spoiledShareOfObj(folder / "a.obj") < mostSpoiled);
    }

    static void anEngineThatKeepsTexturesRawGetsOneTexelForALargeLevel() {
        const Document level = dottedPlate(2200, 100);
        const TemporaryFolder folder;
        QVERIFY(saysOnly(save(level, folder / "a.glb", {{"preset", word("godot")}, {"voxel_size", 1.0}}),
                         "used 1 texel a voxel", "Embed as Uncompressed"));
        QVERIFY(showsItsVoxels(Glb(folder / "a.glb"), level));
        QVERIFY(std::filesystem::exists(folder / "a.glb.import"));
        QVERIFY(
            save(level, folder / "a.glb", {{"preset", word("godot")}, {"texels", whole(4)}}).value().empty());
    }

    static void aTextureTooSmallForItsTexelsTakesAnotherWay() {
        const TemporaryFolder folder;
        Values small{{"texture_size", whole(32)}, {"voxel_size", 1.0}};
        for (const char* format : {"breakable-glb", "glb"}) {
            QVERIFY(saysOnly(saveAs(format, confettiModel(), folder / "a.glb", small),
                             "used a palette texture", "too small"));
        }
        const Glb glb(folder / "a.glb");
        QVERIFY(showsItsVoxels(glb, confettiModel()) && spoiledShare(glb) < mostSpoiled);
        small["preset"] = word("blender");
        small["lods"] = whole(2);
        QVERIFY(saysOnly(save(confettiModel(), folder / "a.glb", small), "used 1 texel a voxel"));
    }

    static void coloursThatOutnumberTheSwatchesTakeAnotherWay() {
        // Each of the 1,024 textures holds four swatches, and there are 4,900 colours.
        const Document plate = dottedPlate(70, 1);
        const TemporaryFolder folder;
        Values small{{"texture_size", whole(32)}, {"voxel_size", 1.0}};
        QVERIFY(saysOnly(save(plate, folder / "a.glb", small), "used 1 texel a voxel", "turn off"));
        QVERIFY(showsItsVoxels(Glb(folder / "a.glb"), plate));
        small["colour"] = word("palette");
        QVERIFY(saysOnly(save(plate, folder / "a.glb", small), "put the colours in the vertices"));
        const Glb glb(folder / "a.glb");
        QVERIFY(glb.images.empty() && showsItsVoxels(glb, plate));
    }

    static void godotGetsImportSettingsUnlessItHasSome() {
        const TemporaryFolder folder;
        const Values godot{{"preset", word("godot")}};
        writeText(folder / "own.glb.import", "mine");
        QVERIFY(save(confettiModel(), folder / "own.glb", godot) &&
                save(confettiModel(), folder / "text.gltf", godot) &&
                saveAs("breakable-glb", confettiModel(), folder / "broken.glb", godot) &&
                save(confettiModel(), folder / "plain.glb"));
        QCOMPARE(folder.names(),
                 (std::vector<std::string>{"broken.glb", "broken.glb.import", "own.glb", "own.glb.import",
                                           "plain.glb", "text.gltf", "text.gltf.import", "tuff_import.gd"}));
        QCOMPARE(readText(folder / "own.glb.import"), "mine");
        QCOMPARE(
            QString::fromStdString(readText(folder / "text.gltf.import")).split('\n', Qt::SkipEmptyParts),
            (QStringList{"[remap]", "importer=\"scene\"", "[params]", "meshes/force_disable_compression=true",
                         "animation/fps=60",
                         R"(_subresources={"nodes": {"PATH:AnimationPlayer": {"optimizer/enabled": false}}})",
                         "gltf/embedded_image_handling=3"}));
    }

    static void theSamplesKeepTheirColours() {
        if (sharedFolder().empty()) {
            QSKIP("TUFF_SHARED does not name a folder of samples");
        }
        for (const char* name : {"vox/chr_knight.vox", "vox/deer.vox", "vox/monu7.vox", "kv6/colabus.kv6"}) {
            const Document sample = load(sharedFolder() / "samples" / name).value();
            for (const Values& options : {Values(), Values{{"occlusion", true}}}) {
                QVERIFY2(spoiledShare(Glb::of(sample, options)) < mostSpoiled, name);
            }
        }
    }
};

TUFF_TEST_CASE(ExportCompressionTest)
#include "export_compression_test.moc"
