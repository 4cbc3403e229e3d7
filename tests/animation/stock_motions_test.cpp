#include "engine/animation/motions/generated_clips.hpp"
#include "tests/support/puppets.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

/// The corners of a puppet's part at a time.
std::vector<Real3> partCornersAt(const Document& posed, LayerId part) {
    const Box box = volumeIn(posed, part).bounds();
    const glm::dmat4 matrix = plainMatrixOf(posed, part);
    std::vector<Real3> corners;
    for (int corner = 0; corner < 8 && !box.empty(); ++corner) {
        corners.push_back(Real3(matrix * glm::dvec4(box.min + childCorner(corner) * box.size(), 1)) /
                          defaultVoxelSize.metres());
    }
    return corners;
}

double lowestOfRig(const Document& posed, const CharacterRig& rig, std::string_view ending = "") {
    double lowest = HUGE_VAL;
    for (const auto& [name, id] : rig.bones) {
        for (const Real3& corner : name.ends_with(ending) ? partCornersAt(posed, id) : std::vector<Real3>()) {
            lowest = std::min(lowest, corner.y);
        }
    }
    return lowest;
}

} // namespace

class StockMotionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void feetNeitherSlideNorSink_data() {
        QTest::addColumn<int>("kind");
        QTest::addColumn<int>("legs");
        for (const int kind : {0, 1}) {
            for (const int legs : {2, 4, 7, 16}) {
                QTest::addRow("%s %d", rigTemplateNames[kind], legs) << kind << legs;
            }
        }
    }

    static void feetNeitherSlideNorSink() {
        QFETCH(int, kind);
        QFETCH(int, legs);
        const Document document = apply(withPuppet({}, static_cast<RigTemplate>(kind), legs),
                                        "generate-clips", {{"travel", true}}, LayerId::None)
                                      .value();
        const CharacterRig rig = rigsOf(document).front();
        QCOMPARE(document.clips.size(), motionNames.size());
        for (const Shared<Clip>& clip : document.clips) {
            std::map<LayerId, Real3> planted;
            for (int step = 0; step <= 2 * frameCountOf(*clip); ++step) {
                const Document posed = documentAt(document, *clip, step * 0.5 / clip->frameRate);
                const double lowest = lowestOfRig(posed, rig, clip->name == "die" ? "" : "Foot");
                QVERIFY2(
                    lowest > (clip->name == "die" ? -0.3 : -0.06),
                    qPrintable(QString::asprintf("%s sinks to %f at %d", clip->name.c_str(), lowest, step)));
                QVERIFY2(lowest < 0.15 || clip->name == "run" || clip->name == "jump" || clip->name == "die",
                         clip->name.c_str());
                for (const auto& [name, id] : rig.bones) {
                    const std::vector<Real3> corners = partCornersAt(posed, id);
                    if (!name.ends_with("Foot") || clip->name == "die" ||
                        std::ranges::min(corners, {}, &Real3::y).y > 0.01) {
                        planted.erase(id);
                        continue;
                    }
                    const Real3 sole = (corners[0] + corners[5]) / 2.0 * Real3(1, 0, 1);
                    const double slip = glm::distance(planted.try_emplace(id, sole).first->second, sole);
                    QVERIFY2(slip < 0.1, qPrintable(QString::asprintf("%s slides by %f at %d",
                                                                      clip->name.c_str(), slip, step)));
                }
            }
        }
    }

    static void loopsEndAsTheyBegin() {
        const Document document =
            apply(withPuppet({}, RigTemplate::Biped, 9), "generate-clips", {}, LayerId::None).value();
        const CharacterRig rig = rigsOf(document).front();
        for (const char* name : {"idle", "walk", "run"}) {
            for (const auto& [bone, id] : rig.bones) {
                QVERIFY(glm::distance(jointInClip(document, name, 0, id),
                                      jointInClip(document, name, clipNamed(document, name).value()->length,
                                                  id)) < 1e-6);
            }
        }
        // Each arm swings against the leg on its side.
        QVERIFY(jointInClip(document, "walk", 0, rig["LeftFoot"]).z > 2 &&
                jointInClip(document, "walk", 0, rig["LeftHand"]).z < -0.5);
    }

    static void limbsThatAreSlabsDoNotBend() {
        Document document = withPuppet({}, RigTemplate::Biped, 9);
        const CharacterRig rig = rigsOf(document).front();
        for (const char* bone : {"LeftLowerLeg", "LeftLowerArm"}) {
            const Box box = volumeIn(document, rig[bone]).bounds();
            document.setVolume(rig[bone],
                               filled({}, {box.min - Int3(0, 0, 3), box.max + Int3(0, 0, 3)}, red));
        }
        generateClip(document, rig, StockMotion::Run);
        const Document posed = documentAt(document, ClipTime{"run", 0.1});
        for (const std::string part : {"LowerLeg", "LowerArm"}) {
            QVERIFY(posed.find(rig["Left" + part])->pose.rotation == Real3(0));
            QVERIFY(glm::length(posed.find(rig["Right" + part])->pose.rotation) > 10);
        }
    }

    static void strideSetsTheSpeed() {
        Document document = withPuppet({}, RigTemplate::Biped, 12);
        const CharacterRig rig = rigsOf(document).front();
        const double usual = generateClip(document, rig, StockMotion::Walk);
        const double speed = generateClip(document, rig, StockMotion::Walk, {.stride = 0.5});
        QCOMPARE(speed, usual / 2);
        const double moved = jointInClip(document, "walk", 0.1, rig["LeftFoot"]).z -
                             jointInClip(document, "walk", 0.3, rig["LeftFoot"]).z;
        QVERIFY(std::abs(moved * defaultVoxelSize.metres() / 0.2 - speed) < 1e-3);
    }

    static void speedSetsTheLengthAndOwnEventsStay() {
        Document document =
            apply(withPuppet({}, RigTemplate::Biped, 4), "generate-clips", {}, LayerId::None).value();
        document =
            apply(document, "add-event", {{"clip", word("walk")}, {"name", word("clank")}, {"time", 0.6}})
                .value();
        for (const double speed : {0.25, 0.85, 1.15, 2.0, 2.1, 4.0}) {
            const Document after =
                apply(document, "generate-clips", {{"speed", speed}, {"clips", word("walk")}}, LayerId::None)
                    .value();
            const Shared<Clip> walk = clipNamed(after, "walk").value();
            QVERIFY(std::abs(walk->length * speed / 0.8 - 1) < 0.025);
            QCOMPARE(walk->events.size(), 3U);
            QCOMPARE(walk->events.back().name, "clank");
            QCOMPARE(walk->events.back().time, 0.75 * walk->length);
        }
    }

    static void anImportedClipKeepsItsLength() {
        const Document puppet = withPuppet({}, RigTemplate::Biped, 4);
        const auto walking = [&](double speed) {
            return apply(puppet, "generate-clips", {{"speed", speed}, {"clips", word("walk")}}, LayerId::None)
                .value();
        };
        Document document = walking(1);
        for (const double speed : {0.5, 1.0, 0.5}) {
            const OperationInput other{.model = OperationInput::Model{"Other", walking(speed)}};
            document = outcomeOf(document, {"import-model", {}, {}, Shared(other)}).value().document;
        }
        QCOMPARE(document.clips.size(), 2U);
        QCOMPARE(clipNamed(document, "walk").value()->length, 0.8);
        QCOMPARE(clipNamed(document, "walk 2").value()->length, 1.6);
        QCOMPARE(document.clips[0]->tracks.size(), document.clips[1]->tracks.size());
    }

    static void aPartMergesIntoItsParentWhichMovesAsBefore() {
        const Document before =
            apply(withPuppet({}, RigTemplate::Biped, 9), "generate-clips", {}, LayerId::None).value();
        const CharacterRig rig = rigsOf(before).front();
        const Document after = apply(before, "merge-layers", {}, rig["Head"]).value();
        QCOMPARE(rigsOf(after).front().bones.size(), rig.bones.size() - 1);
        QCOMPARE(volumeIn(after, rig["Spine"]).bounds().max.y, volumeIn(before, rig["Head"]).bounds().max.y);
        for (const char* bone : {"Spine", "LeftHand", "RightHand"}) {
            QVERIFY(glm::distance(jointInClip(before, "run", 0.1, rig[bone]),
                                  jointInClip(after, "run", 0.1, rig[bone])) < 1e-6);
        }
    }

    static void aBakedClipIsTheOnlyOneToExport() {
        const Document document =
            apply(withPuppet({}, RigTemplate::Biped, 4), "generate-clips", {}, LayerId::None).value();
        const ClipList clips = visibleClipsOf(apply(document, "bake-clip", {{"clip", word("walk")}}).value());
        QCOMPARE(clips.size(), 1U);
        QCOMPARE(clips.front()->length, 0.8);
    }

    static void clipsCopyToOtherProportions() {
        for (const int legs : {2, 20}) {
            Document document = apply(withPuppet({}, RigTemplate::Biped, 10), "generate-clips",
                                      {{"clips", word("walk")}}, LayerId::None)
                                    .value();
            document = withPuppet(document, RigTemplate::Biped, legs, "Other");
            const CharacterRig from = rigsOf(document).front();
            const CharacterRig to = rigsOf(document).back();
            document =
                apply(withPose(document, {{40, 0, 0}, {0, 70, 0}}, to.root), "copy-rig-clips", {}, to.root)
                    .value();
            for (const double time : {0.0, 0.2, 0.5}) {
                const Document posed = documentAt(document, ClipTime{"walk", time});
                QVERIFY(glm::distance(posed.find(from["LeftUpperArm"])->pose.rotation,
                                      posed.find(to["LeftUpperArm"])->pose.rotation) < 1e-6);
                QVERIFY(std::abs(lowestOfRig(posed, to)) < 0.1);
            }
            QVERIFY(glm::distance(jointInClip(document, "walk", 0, to["LeftFoot"]),
                                  jointInClip(document, "walk", 0.5, to["LeftFoot"])) > 0.3 * legs);
        }
        QVERIFY(!apply(withPuppet(withPuppet({}, RigTemplate::Biped, 4), RigTemplate::Quadruped, 4),
                       "copy-rig-clips", {}, LayerId{1}));
    }
};

TUFF_TEST_CASE(StockMotionsTest)
#include "stock_motions_test.moc"
