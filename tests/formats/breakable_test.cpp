#include "engine/formats/save.hpp"
#include "tests/support/breakables.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/glb.hpp"
#include "tests/support/khronos.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

Result<Warnings> saveBroken(const Document& document, const Path& path, Values options) {
    Progress progress;
    return saveDocument(
        document,
        {path, formats().find("breakable-" + path.extension().string().substr(1)), std::move(options)},
        progress);
}

/// With voxels of 1 m.
Glb exported(const PlainGrid& model, Values options) {
    const TemporaryFolder folder;
    options.emplace("voxel_size", 1.0);
    saveBroken(Document::withVolume(model.toVolume()), folder / "a.glb", std::move(options)).value();
    return Glb(folder / "a.glb");
}

QJsonObject rootOf(const Glb& glb) {
    return glb.item("nodes", glb.item("scenes", 0)["nodes"].toArray()[0]);
}

QJsonObject breakageOf(const Glb& glb) {
    return rootOf(glb)["extras"].toObject()["breakable"].toObject();
}

Real3 pointOf(const QJsonValue& json) {
    return {json[0].toDouble(), json[1].toDouble(), json[2].toDouble()};
}

/// Of a closed surface.
Real3 centreOf(const Triangles& triangles) {
    Mass mass;
    for (const MeshTriangle& triangle : triangles) {
        const auto& [a, b, c] = triangle.corners;
        mass.add(glm::dot(a.position, triangle.across()) / 6, (a.position + b.position + c.position) / 4.0);
    }
    return mass.centre();
}

/// Each is closed, lies around its pivot, and is filled by its colliders.
void checkPieces(const Glb& glb, const PlainGrid& model) {
    const Triangles all = glb.triangles();
    double total = 0;
    for (const QJsonValue child : rootOf(glb)["children"].toArray()) {
        const QJsonObject node = glb.item("nodes", child);
        const QString name = node["name"].toString();
        Triangles visible;
        Triangles colliders;
        for (const MeshTriangle& triangle : all) {
            if (triangle.node == name || triangle.node.startsWith(name + "_")) {
                (triangle.node == name ? visible : colliders).push_back(triangle);
            }
        }
        const QJsonValue piece = breakageOf(glb)["pieces"].toArray().at(node["extras"]["piece"].toInt());
        const double volume = piece["volume"].toDouble();
        QVERIFY2(Measure(visible).closed(), qPrintable(name));
        QVERIFY(std::abs(Measure(visible).volume - volume) < 1e-3 &&
                std::abs(Measure(colliders).volume - volume) < 1e-3);
        QVERIFY(volume < 0.1 || glm::distance(centreOf(visible), pointOf(node["translation"])) < 1e-2);
        QVERIFY(glm::distance(pointOf(piece["centre"]), pointOf(node["translation"])) < 1e-9);
        total += Measure(visible).volume;
    }
    QVERIFY(about(total, static_cast<double>(model.count())));
}

/// The triangles of the interior material, or the others.
Triangles cutsIn(const Glb& glb, bool wanted = true) {
    Triangles triangles = glb.triangles();
    const qsizetype interior = glb.names("materials").indexOf("Interior");
    std::erase_if(triangles, [&](const MeshTriangle& one) { return (one.material == interior) != wanted; });
    return triangles;
}

/// Whether the middle of a triangle also lies in one that faces the other way.
bool isMatched(const MeshTriangle& triangle, const Triangles& others) {
    const auto& [a, b, c] = triangle.corners;
    const Real3 middle = (a.position + b.position + c.position) / 3.0;
    return std::ranges::any_of(others, [&](const MeshTriangle& other) {
        const Real3 normal = other.corners[0].normal;
        return glm::dot(normal, a.normal) < -0.999 &&
               std::abs(glm::dot(normal, middle - other.corners[0].position)) < 1e-3 && other.at(middle);
    });
}

Values roughOptions(double relief) {
    return {{"style", word("plane")}, {"interior", word("material")}, {"collider", word("none")},
            {"pieces", whole(4)},     {"bore_from", Int3(4, 2, 6)},   {"bore_to", Int3(3, 1, -4)},
            {"relief", relief}};
}

} // namespace

class BreakableTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void piecesAreClosedAndMakeUpTheModel() {
        for (const PlainGrid& model : modelsToBreak()) {
            for (int seed = 0; seed < 12; ++seed) {
                Values options{{"style", word(seed < 3 ? "voxel" : "plane")}, {"seed", whole(seed)}};
                if (seed % 3 == 0) {
                    options.insert({{"bore_from", Int3(4, 2, 6)}, {"bore_to", Int3(3, 1, -4)}});
                }
                checkPieces(exported(model, options), model);
                QVERIFY2(!QTest::currentTestFailed(), qPrintable(QString::number(seed)));
            }
        }
    }

    static void skinAndCapsShowTheVoxelsBehindThem() {
        const PlainGrid model = modelsToBreak().back();
        for (const char* style : {"voxel", "plane"}) {
            for (const char* colour : {"atlas", "palette", "vertex"}) {
                const Glb glb = exported(
                    model, {{"style", word(style)}, {"colour", word(colour)}, {"collider", word("none")}});
                for (const MeshTriangle& triangle : glb.triangles()) {
                    const auto& [a, b, c] = triangle.corners;
                    const Real3 point = a.position * 0.23 + b.position * 0.31 + c.position * 0.46;
                    const Real3 behind = point - a.normal * 1e-3;
                    // What lies on the border of two voxels may show either.
                    const Real3 slack = glm::abs(a.normal) * -4e-3 + 4e-3;
                    if (glm::floor(behind - slack) == glm::floor(behind + slack) &&
                        glm::length(triangle.across()) > 1e-3) {
                        QVERIFY(glm::dot(glm::normalize(triangle.across()), a.normal) > 0.99);
                        QVERIFY(glb.colourAt(triangle, triangle.at(point).value_or(MeshCorner())) ==
                                model.at(glm::floor(behind)).colour());
                    }
                }
            }
        }
    }

    static void anInteriorMaterialCoversJustTheCuts() {
        const PlainGrid model = modelsToBreak()[1];
        const Glb glb = exported(
            model,
            {{"style", word("plane")}, {"interior_colour", Rgb{9, 99, 199}}, {"collider", word("none")}});
        Triangles skin;
        Triangles caps;
        for (const MeshTriangle& triangle : glb.triangles()) {
            (glb.names("materials")[triangle.material] == "Interior" ? caps : skin).push_back(triangle);
        }
        double bonded = 0;
        for (const QJsonValue bond : breakageOf(glb)["bonds"].toArray()) {
            bonded += bond["area"].toDouble();
        }
        QVERIFY(about(Measure(skin).area, exposedFaces(model)) && about(Measure(caps).area, 2 * bonded));
        QVERIFY(glb.colourAt(caps.at(0), caps.at(0).corners[0]) == Rgb(9, 99, 199));
    }

    static void theExtrasAreInTheAssetsMetres() {
        const PlainGrid block = modelsToBreak().front();
        const Glb glb = exported(block, {{"pieces", whole(2)},
                                         {"voxel_size", 0.5},
                                         {"preset", word("unreal")},
                                         {"pivot", word("bottom-centre")}});
        const QJsonObject breakage = breakageOf(glb);
        const QJsonValue root = breakage["pieces"][0];
        QVERIFY(breakage["version"] == 1 && breakage["style"] == "voxel" &&
                breakage["cuts"] == QJsonArray{0});
        QVERIFY(root["parent"].isNull() && root["children"] == QJsonArray({1, 2}) && root["volume"] == 105);
        QVERIFY(pointOf(root["centre"]) == Real3(0, 2.5, 0) && breakage["pieces"][2]["parent"] == 0);
        QVERIFY(Measure(glb.triangles()).spans({-3, 0, -1.75}, {3, 5, 1.75}));

        const Bond bond = broken(block.toVolume(), {{.pieces = 2}}).tree.graphOf({1, 2}).bonds.at(0);
        const QJsonValue written = breakage["bonds"][0];
        QVERIFY(written["pieces"] == QJsonArray({1, 2}) && written["area"] == bond.area / 4);
        QVERIFY(glm::distance(pointOf(written["centroid"]), (bond.centroid - Real3(1, -3, 1.5)) / 2.0) <
                1e-9);
        QVERIFY(glm::distance(pointOf(written["normal"]), bond.normal) < 1e-9);
    }

    static void collidersHaveThePresetsNames() {
        const PlainGrid block = modelsToBreak().front();
        for (const auto& [preset, hull, box] :
             {std::tuple("none", "Piece 2_ConvexCollider0", "Piece 2_BoxCollider0"),
              {"godot", "Piece 2 hull 0-convcolonly", "Piece 2 box 0-convcolonly"},
              {"unreal", "UCX_Piece_2_00", "UBX_Piece_2_00"}}) {
            QVERIFY(exported(block, {{"preset", word(preset)}, {"style", word("plane")}})
                        .names("nodes")
                        .contains(hull));
            const Glb boxed =
                exported(block, {{"preset", word(preset)}, {"collider", word("box")}, {"pieces", whole(2)}});
            QVERIFY(boxed.names("nodes").contains(box) && boxed.list("meshes").size() == 4);
            // Colliders that a program would draw lie a little aside.
            const Real3 aside = std::string_view(preset) == "none" ? Real3(0.0007, -0.001, 0.0009) : Real3(0);
            QVERIFY(Measure(boxed.triangles())
                        .spans(Real3(block.box().min) + glm::min(aside, 0.0),
                               Real3(block.box().max) + glm::max(aside, 0.0)));
        }
    }

    static void inGodotEachPieceIsOneRigidBody() {
        const PlainGrid block = modelsToBreak().front();
        const Glb glb =
            exported(block, {{"preset", word("godot")}, {"style", word("plane")}, {"density", 2.0}});
        double mass = 0;
        for (const QJsonValue child : rootOf(glb)["children"].toArray()) {
            const QJsonValue piece = glb.item("nodes", child);
            const QJsonValue motion = piece["extensions"]["OMI_physics_body"]["motion"];
            QVERIFY(motion["type"] == "dynamic" && piece["mesh"].isUndefined());
            mass += motion["mass"].toDouble();
            for (const QJsonValue below : piece["children"].toArray()) {
                const QJsonValue node = glb.item("nodes", below);
                QCOMPARE(node["extensions"]["OMI_physics_body"]["collider"].isObject(),
                         !node["name"].toString().endsWith(" mesh"));
            }
        }
        QVERIFY(about(mass, 2 * static_cast<double>(block.count())));
    }

    static void aHullHoldsItsPieceAndFitsAConvexOne() {
        for (const char* style : {"voxel", "plane"}) {
            const Glb glb =
                exported(modelsToBreak().front(),
                         {{"style", word(style)}, {"collider", word("hull")}, {"preset", word("unreal")}});
            for (const QJsonValue child : rootOf(glb)["children"].toArray()) {
                const QString name = glb.item("nodes", child)["name"].toString();
                Triangles hull = glb.triangles();
                Triangles piece = hull;
                std::erase_if(hull,
                              [&](const MeshTriangle& one) { return one.node != "UCX_" + name + "_00"; });
                std::erase_if(piece, [&](const MeshTriangle& one) { return one.node != name; });
                const double excess = Measure(hull).volume / Measure(piece).volume;
                QVERIFY(Measure(hull).openEdges == 0 && excess > 0.999 &&
                        excess < (*style == 'p' ? 1.01 : 3));
            }
        }
    }

    static void roughCutsFitAndLeaveTheSkinAlone() {
        for (const PlainGrid& model : modelsToBreak()) {
            const Glb glb = exported(model, roughOptions(1));
            const Triangles cuts = cutsIn(glb);
            QVERIFY(Measure(cuts).area > 1.005 * Measure(cutsIn(exported(model, roughOptions(0)))).area);
            QVERIFY(about(Measure(cutsIn(glb, false)).area, exposedFaces(model)));
            QVERIFY(about(Measure(glb.triangles()).volume, static_cast<double>(model.count())));
            for (std::size_t i = 0; i < cuts.size(); i += 1 + cuts.size() / 40) {
                QVERIFY(glm::length(cuts[i].across()) < 1e-3 || isMatched(cuts[i], cuts));
            }
            for (const QString& piece : glb.names("meshes")) {
                QCOMPARE(Measure(glb.trianglesOf(piece)).openEdges, 0);
            }
        }
    }

    static void aBoresWallStaysFlat() {
        const auto plugOf = [](double relief) {
            Values options = roughOptions(relief);
            options["shatter"] = whole(1);
            return Measure(exported(modelsToBreak().front(), options).trianglesOf("Plug 1"));
        };
        QVERIFY(plugOf(0).area > 10 && about(plugOf(1).area, plugOf(0).area) &&
                about(plugOf(1).volume, plugOf(0).volume));
    }

    static void piecesAreRoundOnlyOnceTheyAreLoose() {
        const PlainGrid model = modelsToBreak().back();
        Values options = roughOptions(0.5);
        options["rounding"] = 1.0;
        Glb glb = exported(model, options);
        QVERIFY(about(Measure(glb.triangles()).volume, static_cast<double>(model.count())));
        QVERIFY(about(Measure(cutsIn(glb, false)).area, exposedFaces(model)));
        for (const QString& piece : glb.names("meshes")) {
            glb.morphWeight = 0;
            const Measure sharp(glb.trianglesOf(piece));
            glb.morphWeight = 1;
            const Measure round(glb.trianglesOf(piece));
            // The nearer a body is to a ball, the less surface it needs for its volume.
            QVERIFY(round.area / std::cbrt(round.volume * round.volume) <
                    sharp.area / std::cbrt(sharp.volume * sharp.volume));
            QVERIFY(round.openEdges == 0 && round.volume > 0.4 * sharp.volume && round.volume < sharp.volume);
        }
    }

    static void theCommandWritesTheSameBytesAtAnyThreadCount() {
        const TemporaryFolder folder;
        QVERIFY(save(Document::withVolume(modelsToBreak().back().toVolume()), folder / "in.tuff"));
        for (const auto& [name, style] :
             {std::pair("a.glb", "plane"), {"a.gltf", "voxel"}, {"a.tuff", "voxel"}}) {
            Words arguments{
                "fracture", folder / "in.tuff", folder / name, "--strict",  "--pieces", "30", "--style",
                style,      "--seed",           "5",           "--threads", "1"};
            QCOMPARE(cli(arguments).status, 0);
            const std::string first = readText(folder / name);
            arguments.back() = "2";
            QVERIFY(cli(arguments).status == 0 && readText(folder / name) == first);
            QVERIFY(first.find("Piece 30") != std::string::npos || std::string(name) == "a.tuff");
        }
        QVERIFY(load(folder / "a.tuff").value().layers[0]->asGroup()->children.size() >= 30);
        const Run sharp = cli({"fracture", folder / "in.tuff", folder / "b.vox", "--style", "plane"});
        QVERIFY(sharp.status == 2 && sharp.err.find(".glb") != std::string::npos);
        QVERIFY(failsWith(saveBroken(Document::withVolume({}), folder / "b.glb", {}), "no voxels"));
    }

    static void theKhronosValidatorFindsNothing() {
        if (!hasKhronosValidator()) {
            QSKIP("TUFF_GLTF_VALIDATOR does not name the gltf-validator package");
        }
        Document document = everythingDocument();
        document.setVolume(LayerId{3}, filled(modelsToBreak().back().toVolume(), {{4, 0, 0}, {6, 4, 5}},
                                              Voxel(7, {9, 80, 200})));
        const TemporaryFolder folder;
        int number = 0;
        for (const char* preset : {"none", "godot", "unity", "unreal", "blender", "threejs"}) {
            for (Values options : std::vector<Values>{
                     {},
                     {{"style", word("plane")}, {"bore_from", Int3(4, 2, 6)}, {"bore_to", Int3(3, 1, -4)}},
                     {{"style", word("plane")},
                      {"relief", 1.0},
                      {"rounding", 1.0},
                      {"interior", word("material")},
                      {"colour", word("vertex")}}}) {
                options.insert({{"preset", word(preset)}, {"seed", whole(++number)}});
                QVERIFY(saveBroken(document,
                                   folder / fmt::format("{}.{}", number, number % 2 == 0 ? "glb" : "gltf"),
                                   options));
            }
        }
        const Run result = runKhronosValidator(folder);
        QVERIFY2(result.status == 0, (result.out + result.err).c_str());
    }
};

TUFF_TEST_CASE(BreakableTest)
#include "breakable_test.moc"
