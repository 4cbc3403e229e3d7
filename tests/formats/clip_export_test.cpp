#include "engine/animation/clips.hpp"
#include "engine/animation/evaluation.hpp"
#include "engine/asset/build.hpp"
#include "engine/core/text.hpp"
#include "engine/document/placement.hpp"
#include "engine/volume/measure.hpp"
#include "tests/support/clip_scenes.hpp"
#include "tests/support/glb.hpp"
#include "tests/support/khronos.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/puppets.hpp"
#include "tests/support/test_case.hpp"

#include <QJsonDocument>
#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

/// Exports to one folder, and writes down for play_in_three.mjs where Tuff has the boxes.
class ClipPlan {
public:
    /// A point p of the document is to be at (p - origin) * scale.
    void add(const Document& document, const Values& options, Real3 origin = Real3(0), double scale = 1) {
        const Path file = folder / fmt::format("{}.glb", files_.size());
        if (const Result<Warnings> saved = save(document, file, options); !saved) {
            throw std::logic_error(saved.error().message());
        }
        expect(document, file, origin, scale);
    }

    void expect(const Document& document, const Path& file, Real3 origin = Real3(0), double scale = 1) {
        const AffineMap toFile{glm::dmat3(scale), -origin * scale};
        QJsonArray clips{QJsonObject{{"moments", QJsonArray{momentOf(document, 0, toFile)}}}};
        int index = 0;
        for (const Shared<Clip>& clip : clipsOf(document)) {
            const double length = clip->length * (clip->looping == Looping::PingPong ? 2 : 1);
            QJsonArray moments;
            for (const double time : timesIn(*clip, length)) {
                moments.append(momentOf(documentAt(document, *clip, time), time, toFile));
            }
            clips.append(QJsonObject{{"index", index++}, {"length", length}, {"moments", moments}});
        }
        files_.append(QJsonObject{{"file", QString::fromStdString(file.string())},
                                  {"tolerance", 0.06 * defaultVoxelSize.metres() * scale},
                                  {"clips", clips}});
    }

    Run play() const {
        const TemporaryFolder own;
        writeText(own / "plan.json", QJsonDocument(files_).toJson(QJsonDocument::Compact).toStdString());
        return run("node", {sourceFile("tests/formats/play_in_three.mjs"),
                            qEnvironmentVariable("TUFF_THREE").toStdString(), own / "plan.json"});
    }

    TemporaryFolder folder;

private:
    /// On frames and between them. It ends in the middle, so that the next clip has a pose to undo.
    static std::vector<double> timesIn(const Clip& clip, double length) {
        std::vector<double> times{length};
        const int frames = static_cast<int>(length * clip.frameRate);
        for (int frame = 0; frame < frames; frame += 1 + frames / 13) {
            times.insert(times.end(), {1.0 * frame / clip.frameRate, (frame + 0.413) / clip.frameRate});
        }
        times.push_back(0.37 * clip.length);
        return times;
    }

    static QJsonObject momentOf(const Document& posed, double time, const AffineMap& toFile) {
        QJsonArray corners;
        double volume = 0;
        for (const PlacedVolume& placed : placeVisibleLayers(posed)) {
            const Box box = placed.volume.bounds();
            const AffineMap map = toFile.after(placed.placement.toWorldMap());
            for (int corner = 0; corner < 8 && !box.empty(); ++corner) {
                const Real3 point = map(Real3(box.min + childCorner(corner) * box.size()));
                corners.append(QJsonArray{point.x, point.y, point.z});
            }
            volume += box.empty() ? 0 : box.cellCount() * std::abs(glm::determinant(map.matrix));
        }
        return {{"time", time}, {"corners", corners}, {"volume", volume}};
    }

    QJsonArray files_;
};

void planEveryKindOfExport(ClipPlan& plan) {
    unsigned seed = 0;
    for (const char* preset : {"none", "godot", "unity", "unreal", "blender", "threejs"}) {
        for (const char* rig : {"nodes", "skinned"}) {
            const Values options{{"preset", word(preset)}, {"rig", word(rig)}};
            plan.add(walkerScene(), options);
            plan.add(drawnAnimatedTree(++seed), options);
            plan.add(seed % 4 < 2 ? torchScene() : machineScene(), options);
        }
    }
    const double voxel = defaultVoxelSize.metres();
    for (const char* rig : {"nodes", "skinned"}) {
        for (const RigTemplate kind : {RigTemplate::Biped, RigTemplate::Quadruped}) {
            plan.add(apply(withPuppet({}, kind, 7), "generate-clips", {}, LayerId::None).value(),
                     {{"rig", word(rig)}});
        }
        for (const char* preset : {"none", "unity"}) {
            plan.add(walkerScene(), {{"preset", word(preset)},
                                     {"rig", word(rig)},
                                     {"lods", whole(1)},
                                     {"collider", word("boxes")},
                                     {"colour", word("vertex")}});
        }
        plan.add(walkerScene(), {{"rig", word(rig)}, {"pivot", word("bottom-centre")}, {"voxel_size", 2.0}},
                 Real3(0, -2, 0) * voxel, 2 / voxel);
        plan.add(machineScene(), {{"rig", word(rig)}, {"tile_size", whole(32)}, {"pivot", word("layer")}},
                 Real3(5, 0, 1) * voxel);

        // Its parents shear the walker, and are not in its file.
        Document sheared = walkerScene();
        sheared.layers = {
            Shared(groupLayer(30, "Outer", {groupLayer(31, "Inner", {*sheared.layers.front()})}))};
        sheared = withPose(withPose(sheared, {.scale = {1, 1.5, 0.8}}, LayerId{30}),
                           {.rotation = {20, 30, 40}}, LayerId{31});
        Clip turn{"turn"};
        curveIn(turn, 1, Channel::Rotation) = {{0, Real3(0)}, {1, {0, 200, 0}}};
        sheared.clips.emplace_back(turn);
        (void)save(sheared, plan.folder / fmt::format("{}.glb", rig),
                   {{"rig", word(rig)}, {"split_layers", true}});
        plan.expect(sheared, plan.folder / fmt::format("{}_Walker.glb", rig));
    }
}

QStringList jointNamesOf(const Glb& glb, int skin) {
    QStringList names;
    for (const QJsonValue joint : glb.item("skins", skin)["joints"].toArray()) {
        names.append(glb.item("nodes", joint)["name"].toString());
    }
    return names;
}

/// The interpolation and the number of keys of each channel of a clip, by node and path.
QStringList channelsOf(const Glb& glb, int clip) {
    const QJsonValue animation = glb.item("animations", clip);
    QStringList channels;
    for (const QJsonValue channel : animation["channels"].toArray()) {
        const QJsonValue sampler = animation["samplers"][channel["sampler"].toInt()];
        channels.append(QString("%1 %2 %3 %4")
                            .arg(glb.item("nodes", channel["target"]["node"])["name"].toString(),
                                 channel["target"]["path"].toString(), sampler["interpolation"].toString(),
                                 QString::number(glb.item("accessors", sampler["input"])["count"].toInt())));
    }
    return channels;
}

} // namespace

class ClipExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void threeJsShowsEveryPartWhereTuffDoes() {
        if (qEnvironmentVariableIsEmpty("TUFF_THREE")) {
            QSKIP("TUFF_THREE does not name the three package");
        }
        ClipPlan plan;
        planEveryKindOfExport(plan);
        const Run played = plan.play();
        QVERIFY2(played.status == 0, (played.out + played.err).c_str());
    }

    static void theValidatorIsSilent() {
        if (!hasKhronosValidator()) {
            QSKIP("TUFF_GLTF_VALIDATOR does not name the validator");
        }
        ClipPlan plan;
        planEveryKindOfExport(plan);
        QVERIFY(save(walkerScene(), plan.folder / "far.gltf",
                     {{"preset", word("godot")},
                      {"lods", whole(1)},
                      {"tile_size", whole(3)},
                      {"collider", word("mesh")}}));
        Clip slow{.name = "slow", .length = longestClip, .looping = Looping::PingPong};
        curveIn(slow, 1, Channel::Position) = {
            {30'000, Real3(0), Interpolation::Step}, {30'000.001, Real3(1)}, {31'000, Real3(2)}};
        const Layer box = boxLayer(1, "Box", {Int3(0), Int3(2)});
        QVERIFY(save(sceneOf({box}, {slow}), plan.folder / "slow.glb"));
        QVERIFY(save(sceneOf({box}, {{"nothing"}}), plan.folder / "still.glb", {{"preset", word("unity")}}));
        const Run validated = runKhronosValidator(plan.folder);
        QVERIFY2(validated.status == 0, (validated.out + validated.err).c_str());
    }

    static void eachCharacterIsOneDrawCallAndSceneryIsNotSkinned() {
        for (const char* preset : {"godot", "unity", "unreal"}) {
            const Values options{{"preset", word(preset)}};
            const Glb glb = Glb::of(walkerScene(), options);
            QCOMPARE(glb.names("meshes"), (QStringList{"Walker_Mesh", "Twin_Mesh", "Ground"}));
            QCOMPARE(glb.item("meshes", 0)["primitives"].toArray().size(), 1);
            QCOMPARE(glb.list("skins").size(), 2);
            QCOMPARE(jointNamesOf(glb, 0).mid(0, 6),
                     (QStringList{"Walker", "Hips", "LeftUpperLeg", "LeftLowerLeg", "LeftFoot", "Head"}));
            QVERIFY(jointNamesOf(glb, 0).contains("LeftHand"));
            QCOMPARE(glb.names("nodes").removeDuplicates(), 0);
            for (const QJsonValue node : glb.list("nodes")) {
                QVERIFY(node["scale"][0].toDouble(1) > 0);
            }
            AssetStats stats;
            const auto count = [&](const std::string&, const Asset& asset) {
                stats.add(asset, 0);
                return Status();
            };
            Warnings warnings;
            Progress progress;
            QVERIFY(buildAssets(walkerScene(), assetOptions(AssetKind::Scene, options).value(), count,
                                warnings, progress));
            QCOMPARE(stats.drawCalls, 3U);
        }
        QVERIFY(Glb::of(walkerScene(), {{"preset", word("threejs")}}).list("skins").empty());
        QVERIFY(Glb::of(torchScene(), {{"preset", word("godot")}}).list("skins").empty());
        QCOMPARE(jointNamesOf(Glb::of(machineScene(), {{"rig", word("skinned")}}), 1),
                 (QStringList{"Root", "Wheel", "Piston"}));
    }

    static void clipsKeepTheirNamesLoopsAndEvents() {
        const Glb glb = Glb::of(walkerScene(), {{"preset", word("godot")}});
        QCOMPARE(glb.names("animations"),
                 (QStringList{"walk-loop", "attack loop once", "blink-loop", "still-loop"}));
        const auto extras = [&](int clip) { return glb.list("animations").at(clip)["extras"]; };
        QCOMPARE(extras(0)["events"][0]["name"], "step \"L\"");
        QCOMPARE(extras(1)["looping"], "once");
        QVERIFY(about(extras(2)["events"][1]["time"].toDouble(), 0.5));
    }

    static void curvesHaveOnlyTheKeysThatTheyNeed() {
        const Glb glb = Glb::of(machineScene());
        const QStringList run = channelsOf(glb, 0);
        for (const char* channel : {"Wheel rotation LINEAR 9", "Piston translation STEP 3",
                                    "Flame translation LINEAR 2", "Frame 1 scale STEP 4"}) {
            QVERIFY2(run.contains(channel), qPrintable(run.join("; ")));
        }
        QCOMPARE(run.filter("Wheel").size(), 1);
        QCOMPARE(channelsOf(glb, 1).filter("STEP 2").size(), run.size());
    }

    static void collidersFollowTheirJoints() {
        const Values options{{"preset", word("godot")}, {"collider", word("box")}};
        const Glb glb = Glb::of(walkerScene(), options);
        QVERIFY(about(Measure(glb.trianglesOf("LeftFoot")).volume, 2 * 1 * 4));
        const TemporaryFolder folder;
        QVERIFY(save(walkerScene(), folder / "a.glb", {{"preset", word("unreal")}, {"collider", word("box")}})
                    ->at(0)
                    .starts_with("left out the colliders of skinned meshes"));
        QCOMPARE(Glb(folder / "a.glb").names("nodes").filter("UBX"), QStringList{"UBX_Ground_00"});
    }

    static void whatLeavesClipsOutSaysSo() {
        const TemporaryFolder folder;
        QCOMPARE(save(walkerScene(), folder / "a.glb").value(), Warnings());
        for (const auto& [name, options] : std::vector<std::pair<std::string, Values>>{
                 {"a.obj", {}},
                 {"a.stl", {}},
                 {"b.glb", {{"merge", true}}},
                 {"c.glb", {{"animation", false}, {"preset", word("unity")}}}}) {
            QVERIFY(std::ranges::count(save(walkerScene(), folder / name, options).value(),
                                       "left out 4 clips") == 1);
        }
        const Glb still(folder / "c.glb");
        QVERIFY(still.list("animations").empty() && still.list("skins").empty());
    }

    static void aSkinnedFileIsReadBackInItsRestPose() {
        const TemporaryFolder folder;
        QVERIFY(save(walkerScene(), folder / "skinned.glb", {{"preset", word("unity")}}));
        QVERIFY(save(walkerScene(), folder / "still.glb", {{"animation", false}}));
        const Volume skinned = merged(load(folder / "skinned.glb").value());
        QVERIFY(!skinned.empty() && skinned == merged(load(folder / "still.glb").value()));
    }

    static void clipsThatWouldBeHugeAreRefused() {
        Document document = torchScene();
        for (int i = 0; i < 9; ++i) {
            document.clips.emplace_back(Clip{std::to_string(i), longestClip});
        }
        const TemporaryFolder folder;
        QVERIFY(failsWith(save(document, folder / "a.glb"), "more than 4,000,000 keys"));
    }
};

TUFF_TEST_CASE(ClipExportTest)
#include "clip_export_test.moc"
