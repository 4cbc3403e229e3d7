#include "engine/document/placement.hpp"
#include "engine/document/reference.hpp"
#include "tests/support/glb.hpp"
#include "tests/support/khronos.hpp"
#include "tests/support/posed_documents.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/text.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class PosedExportTest : public QObject {
    Q_OBJECT

    /// The corners of boxes, and what those hold, by plain matrices.
    struct PlainBoxes {
        std::vector<Real3> corners;
        double volume = 0;

        explicit PlainBoxes(const Document& document) {
            for (const PlacedVolume& placed : placeVisibleLayers(document)) {
                const Box box = placed.volume.bounds();
                for (int i = 0; i < 8; ++i) {
                    corners.push_back(
                        plainPlaceOf(document, placed.layer, box.min + childCorner(i) * box.size()));
                }
                volume += std::abs(glm::determinant(plainMatrixOf(document, placed.layer))) * box.cellCount();
            }
        }

        /// Whether triangles are those boxes `copies` times over and facing outwards, with their origin at
        /// `origin`.
        bool are(const Triangles& triangles, int copies = 1, Real3 origin = Real3(0)) const {
            const auto onBox = [&](const MeshCorner& corner) {
                return std::ranges::any_of(
                    corners, [&](Real3 own) { return glm::distance(own - origin, corner.position) < 1e-5; });
            };
            return triangles.size() == corners.size() / 8 * 12 * copies &&
                   std::abs(Measure(triangles).volume / (volume * copies) - 1) < 1e-4 &&
                   std::ranges::all_of(
                       triangles,
                       [&](const MeshTriangle& triangle) {
                           return std::ranges::all_of(triangle.corners, onBox);
                       });
        }
    };

    static Glb atOwnSize(const Document& document, Values arguments = {}) {
        arguments["voxel_size"] = 0.1;
        return Glb::of(document, std::move(arguments));
    }

    static Triangles trianglesOfObj(const std::string& text) {
        std::map<std::string_view, std::vector<Real3>> vectors;
        Triangles triangles;
        for (const std::string_view line : splitText(text, "\n")) {
            const std::vector<std::string_view> words = splitText(line, " ");
            const auto number = [&](int i) { return parseNumber<double>(words[i]).value_or(0); };
            if (words[0] == "v" || words[0] == "vn") {
                vectors[words[0]].emplace_back(number(1), number(2), number(3));
            } else if (words[0] == "f") {
                MeshTriangle& triangle = triangles.emplace_back();
                for (int i = 0; i < 3; ++i) {
                    const std::vector<std::string_view> indices = splitText(words[i + 1], "/");
                    triangle.corners[i] = {
                        vectors["v"].at(parseNumber<int>(indices.front()).value_or(0) - 1),
                        vectors["vn"].at(parseNumber<int>(indices.back()).value_or(0) - 1)};
                }
            }
        }
        return triangles;
    }

    static bool normalsFit(const Triangles& triangles) {
        return std::ranges::all_of(triangles, [](const MeshTriangle& triangle) {
            return glm::distance(glm::normalize(triangle.across()), triangle.corners[0].normal) < 1e-3;
        });
    }

    static Document withReference(Document document) {
        Layer picture{.id = document.takeLayerId(),
                      .name = "Photo",
                      .content = GroupContent(),
                      .pose = {.rotation = {0, 30, 0}}};
        Reference{Shared(Bytes{1, 2})}.attachTo(picture);
        document.layers.emplace_back(picture);
        document.layers.emplace_back(Layer{document.takeLayerId(), "Photo 2", LinkContent{picture.id}});
        return document;
    }

private Q_SLOTS:
    static void aTurnedCubeIsTwelveTrianglesAndATransform() {
        const Document cube = Document::withVolume(filled({}, {Int3(0), Int3(4)}, red));
        const Glb glb = Glb::of(withPose(cube, {.rotation = {0, 45, 0}}));
        QCOMPARE(glb.triangles().size(), 12U);
        const QJsonValue node = glb.item("nodes", 0);
        QVERIFY(about(node["rotation"][1].toDouble(), std::sin(glm::radians(22.5))) &&
                node["scale"].isUndefined());
    }

    static void nodesAreThoseOfPlainMatrices() {
        for (unsigned seed = 0; seed < 6; ++seed) {
            const Document document = drawnPosedTree(seed, DrawnPoses::Any);
            const PlainBoxes boxes(document);
            const Glb glb = atOwnSize(document);
            QVERIFY(boxes.are(glb.triangles()) && glb.list("meshes").size() == 5);
            for (const QJsonValue node : glb.list("nodes")) {
                const Layer& layer = *document.find(LayerId{node["name"].toString().mid(1).toUInt()});
                QCOMPARE(node["children"].toArray().size(), std::ssize(layer.children()));
            }
            // A mirror goes into the mesh, and each box gets a collider like itself.
            const Glb godot =
                atOwnSize(document, {{"preset", std::string("godot")}, {"collider", std::string("boxes")}});
            QVERIFY(boxes.are(godot.triangles(), 2));

            const Measure whole(glb.triangles());
            const Real3 foot((whole.low.x + whole.high.x) / 2, whole.low.y, (whole.low.z + whole.high.z) / 2);
            QVERIFY(boxes.are(atOwnSize(document, {{"pivot", std::string("bottom-centre")}}).triangles(), 1,
                              foot));
            QVERIFY(Measure(Glb::of(document).triangles()).spans(whole.low * 10.0, whole.high * 10.0));
        }
    }

    static void mergedMeshesAreTransformedAndNotResampled() {
        const TemporaryFolder folder;
        for (unsigned seed = 0; seed < 4; ++seed) {
            Document document = drawnPosedTree(seed, DrawnPoses::Any);
            document.layers.emplace_back(
                Layer{document.takeLayerId(), "Floor", VolumeContent{filled({}, {Int3(0), Int3(2)}, red)}});
            const PlainBoxes boxes(document);
            const Glb glb = atOwnSize(document, {{"merge", true}});
            QVERIFY(boxes.are(glb.triangles()) && normalsFit(glb.triangles()));
            QVERIFY(glb.list("nodes").size() == 1 && glb.list("meshes").size() == 1);
            QVERIFY(boxes.are(atOwnSize(document, {{"merge", true},
                                                   {"collider", std::string("box")},
                                                   {"preset", std::string("godot")}})
                                  .triangles(),
                              2));

            QVERIFY(save(document, folder / "a.obj"));
            const Triangles obj = trianglesOfObj(readText(folder / "a.obj"));
            QVERIFY(boxes.are(obj) && normalsFit(obj));
            QVERIFY(!has(joinText(save(document, folder / "a.stl").value(), ";"), "resampled"));
            QCOMPARE(readText(folder / "a.stl").size(), 84U + 50 * 12 * 7);
        }
    }

    static void aLayerInAFileOfItsOwnKeepsItsShear() {
        const TemporaryFolder folder;
        const Document document = drawnPosedTree(1, DrawnPoses::Any);
        QVERIFY(save(document, folder / "a.glb", {{"split_layers", true}}));
        Triangles all;
        for (const std::string& name : folder.names()) {
            std::ranges::copy(Glb(folder / name).triangles(), std::back_inserter(all));
        }
        QVERIFY(folder.names().size() == 6 && PlainBoxes(document).are(all));
    }

    static void posedFramesShowInTheirPlaces() {
        Document document = drawnPosedTree(2, DrawnPoses::Any);
        const Layer flipbook{
            .id = document.takeLayerId(),
            .name = "Walk",
            .content = GroupContent{{document.layers.front(),
                                     Shared(Layer{document.takeLayerId(), "Last", LinkContent{firstLayer}})},
                                    true},
            .pose = {{1, 2, 3}, {20, 0, 40}, {1, 2, 1}}};
        document.layers = {Shared(flipbook)};
        Triangles shown =
            atOwnSize(document, {{"collider", std::string("box")}, {"preset", std::string("godot")}})
                .triangles(0.05);
        std::erase_if(shown, [](const MeshTriangle& triangle) { return triangle.node == "Last"; });
        QVERIFY(PlainBoxes(document).are(shown, 2));
    }

    static void theValidatorIsSilent() {
        if (!hasKhronosValidator()) {
            QSKIP("TUFF_GLTF_VALIDATOR does not name the validator");
        }
        const TemporaryFolder folder;
        const Document document = drawnPosedTree(3, DrawnPoses::Any);
        const Value two = std::int64_t{2};
        const std::vector<Values> options{
            {{"lods", two}, {"collider", std::string("mesh")}},
            {{"preset", std::string("unity")},
             {"merge", true},
             {"lods", two},
             {"collider", std::string("boxes")}},
            {{"preset", std::string("unreal")},
             {"split_layers", true},
             {"collider", std::string("box")},
             {"preset", std::string("godot")}},
            {{"merge", true}, {"tile_size", std::int64_t{16}}, {"topology", std::string("smooth")}}};
        for (std::size_t i = 0; i < options.size(); ++i) {
            QVERIFY(save(document, folder / fmt::format("{}.glb", i), options[i]));
        }
        const Run result = runKhronosValidator(folder);
        QVERIFY2(result.status == 0, (result.out + result.err).c_str());
    }

    static void voxelFilesHoldWhatIsShown() {
        const TemporaryFolder folder;
        for (const DrawnPoses kind : {DrawnPoses::WholeVoxelsAndQuarters, DrawnPoses::Any}) {
            const Document document = drawnPosedTree(5, kind);
            for (const std::string name : {"a.vox", "a.gox", "a.qb", "a.pvox", "a.png"}) {
                const std::string losses = joinText(save(document, folder / name).value(), ";");
                QVERIFY2(coloursOf(merged(load(folder / name).value())) == coloursOf(merged(document)),
                         name.c_str());
                QCOMPARE(has(losses, "resampled 6 posed layers"), kind == DrawnPoses::Any);
                QVERIFY(has(losses, "parent") || has(losses, "merged 6 layers"));
            }
            const auto isLink = [](const auto& entry) { return entry.second->asLink() != nullptr; };
            const Document vox = load(folder / "a.vox").value();
            QCOMPARE(std::ranges::any_of(vox.index(), isLink), kind != DrawnPoses::Any);
        }
    }

    static void referencesNeverExport() {
        const TemporaryFolder folder;
        const Document plain = Document::withVolume(lopsided());
        for (const std::string name : {"a.vox", "a.gox", "a.qb", "a.kv6", "a.glb", "a.stl"}) {
            const Warnings losses = save(plain, folder / name).value();
            const std::string bytes = readText(folder / name);
            QCOMPARE(save(withReference(plain), folder / name).value(), losses);
            QVERIFY2(readText(folder / name) == bytes, name.c_str());
        }
        QVERIFY(save(withReference(plain), folder / "a.tuff") &&
                load(folder / "a.tuff") == withReference(plain));
    }

    static void readingBackNamesWhatIsLost() {
        const TemporaryFolder folder;
        const auto reopened = [&](const Document& document) {
            TUFF_ASSERT(save(document, folder / "a.vox"));
            return load(folder / "a.vox").value();
        };
        const auto lostOf = [&](const Document& document) {
            return joinText(whatIsMissing(document, reopened(document), {}, Pivots::Skip).value(), "; ");
        };
        const Document opened = reopened(Document::withVolume(lopsided()));
        const LayerId only = opened.layers.front()->id;
        QCOMPARE(lostOf(withPose(opened, {{4, 0, 0}, {0, 90, 0}}, only)), "");
        QCOMPARE(lostOf(withPose(opened, {.rotation = {0, 30, 0}}, only)), "poses");
        QCOMPARE(lostOf(withReference(opened)), "reference pictures");
        QVERIFY(has(lostOf(drawnPosedTree(5, DrawnPoses::WholeVoxelsAndQuarters)), "the parents of layers"));
        QVERIFY(whatIsMissing(posedEverythingDocument(), posedEverythingDocument(), {})->empty());
    }
};

TUFF_TEST_CASE(PosedExportTest)
#include "posed_export_test.moc"
