#include "engine/animation/key_curve.hpp"
#include "engine/animation/keying.hpp"
#include "engine/storage/document_file.hpp"
#include "tests/support/property.hpp"
#include "tests/support/puppets.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

KeyCurve drawnKeyCurve() {
    KeyCurve curve;
    for (int count = draw(1, 6); count > 0; --count) {
        Keyframe key{draw(0, 20) / 10.0, drawCell({Int3(-9), Int3(9)}),
                     static_cast<Interpolation>(draw(0, 3))};
        if (draw(0, 2) == 0) {
            key.slopes = {drawCell({Int3(-9), Int3(9)}), drawCell({Int3(-9), Int3(9)})};
        }
        insertKey(curve, key);
    }
    return curve;
}

Document withKeyAt(const Document& document, double time, Values values, LayerId layer = firstLayer) {
    values["time"] = time;
    return apply(document, "set-key", std::move(values), layer).value();
}

Document withOneClip(const Document& document, Values values = {}) {
    return apply(document, "add-clip", std::move(values), LayerId::None).value();
}

Pose poseInOnlyClip(const Document& document, double time, LayerId layer = firstLayer) {
    return documentAt(document, *clipsOf(document).front(), time).find(layer)->pose;
}

Document flipbooksOfDurations(const std::vector<std::vector<int>>& flipbooks) {
    Document document;
    for (const std::vector<int>& durations : flipbooks) {
        Layer flipbook{document.takeLayerId(), "Torch", GroupContent{.flipbook = true}};
        for (const int duration : durations) {
            flipbook.children().emplace_back(Layer{.id = document.takeLayerId(),
                                                   .content = VolumeContent{lopsided()},
                                                   .frameMilliseconds = duration});
        }
        document.layers.emplace_back(std::move(flipbook));
    }
    return document;
}

int frameShownAt(const Document& document, double time, LayerId layer = firstLayer) {
    return documentAt(document, *clipsOf(document).front(), time).find(layer)->asGroup()->currentFrame;
}

} // namespace

class KeyframesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void eachCurveHasItsShape() {
        const auto quarter = [](Interpolation interpolation) {
            return valueAt({{1, Real3(0), interpolation}, {3, Real3(32)}}, 1.5).x;
        };
        QCOMPARE(quarter(Interpolation::Step), 0.0);
        QCOMPARE(quarter(Interpolation::Linear), 8.0);
        QCOMPARE(quarter(Interpolation::Eased), 5.0);
    }

    static void bezierIsDeCasteljaus() {
        QVERIFY(holds([] {
            const KeyCurve curve = drawnKeyCurve();
            for (std::size_t i = 0; i + 1 < curve.size(); ++i) {
                const double span = curve[i + 1].time - curve[i].time;
                const double t = draw(1, 99) / 100.0;
                std::array points{curve[i].value, curve[i].value + slopesOf(curve, i).out * span / 3.0,
                                  curve[i + 1].value - slopesOf(curve, i + 1).in * span / 3.0,
                                  curve[i + 1].value};
                for (int round = 3; round > 0; --round) {
                    for (int k = 0; k < round; ++k) {
                        points[k] = glm::mix(points[k], points[k + 1], t);
                    }
                }
                const Real3 value = valueAt(curve, curve[i].time + t * span);
                REQUIRE(curve[i].interpolation != Interpolation::Bezier ||
                        glm::distance(value, points[0]) < 1e-9);
                REQUIRE(curve[i].slopes || curve[i + 1].slopes ||
                        glm::distance(value, glm::clamp(value, glm::min(curve[i].value, curve[i + 1].value),
                                                        glm::max(curve[i].value, curve[i + 1].value))) <
                            1e-9);
            }
        }));
    }

    static void reversedCurvesPlayBackwards() {
        QVERIFY(holds(
            [] {
                const KeyCurve curve = drawnKeyCurve();
                const KeyCurve reversed = reversedCurve(curve, 2);
                for (int i = 0; i < 40; ++i) {
                    const double time = 0.025 + i * 0.05;
                    REQUIRE(glm::distance(valueAt(curve, time), valueAt(reversed, 2 - time)) < 1e-6);
                }
            },
            400));
    }

    static void clipsLoopHoldOrGoBack() {
        for (const auto& [looping, expected] : {std::pair("loop", 2.5), {"once", 10.0}, {"ping-pong", 7.5}}) {
            Document document = withOneClip(Document::withVolume(lopsided()), {{"looping", word(looping)}});
            document = withKeyAt(withKeyAt(document, 0, {{"position", triple(0, 0, 0)}}), 1,
                                 {{"position", triple(10, 0, 0)}});
            QCOMPARE(poseInOnlyClip(document, 1).position.x, 10.0);
            QCOMPARE(poseInOnlyClip(document, 1.25).position.x, expected);
            QVERIFY(document.find(firstLayer)->pose.atRest());
        }
    }

    static void aKeyPlacesALayerAsAPoseDoes() {
        const Document tree = drawnPosedTree(3, DrawnPoses::Any);
        const Values pose{
            {"position", triple(1, 2, 3)}, {"rotation", triple(20, 300, -40)}, {"scale", triple(1, 2, 3)}};
        const Document posed = apply(tree, "pose", pose, LayerId{2}).value();
        const Document keyed =
            documentAt(withKeyAt(withOneClip(tree), 0.5, pose, LayerId{2}), ClipTime{"clip", 0.5});
        forEachLayer(tree.layers, [&](const Layer& layer) {
            QVERIFY(samePlainMatrix(plainMatrixOf(posed, layer.id), plainMatrixOf(keyed, layer.id)));
        });
    }

    static void flipbooksPlayTogetherUntilTheyHaveKeys() {
        const Document document = flipbooksOfDurations({{100, 200}, {100, 50, 50}});
        QCOMPARE(clipsOf(document).size(), 1U);
        QCOMPARE(clipsOf(document).front()->length, 0.6);
        QCOMPARE(frameShownAt(document, 0.36), 0);
        QCOMPARE(frameShownAt(document, 0.36, LayerId{4}), 2);

        const Document reversed = apply(document, "reverse-clip", {}, LayerId::None).value();
        QCOMPARE(frameShownAt(reversed, 0.24, LayerId{4}), 2);
        QCOMPARE(frameShownAt(reversed, 0.01), 1);

        Document keyed = withKeyAt(document, 0, {{"frame", whole(2)}}, LayerId{4});
        QCOMPARE(frameShownAt(keyed, 0.36, LayerId{4}), 1);
        QCOMPARE(frameShownAt(keyed, 0.15), 1);
        keyed = apply(keyed, "remove-layer", {}, LayerId{5}).value();
        QCOMPARE(frameShownAt(keyed, 0.36, LayerId{4}), 0);
    }

    static void keysMoveCopyAndSpreadOut() {
        Document document = withOneClip(Document::withVolume(lopsided()));
        for (const double time : {0.0, 0.2, 0.4}) {
            document = withKeyAt(document, time, {{"position", triple(time * 10, 0, 0)}, {"visible", true}});
        }
        const auto timesAfter = [&](const char* operation, Values values, Channel channel) {
            std::vector<double> times;
            const Document result = apply(document, operation, std::move(values), LayerId::None).value();
            for (const Keyframe& key : *result.clips.front()->find(firstLayer, channel)) {
                times.push_back(std::round(key.time * 10));
            }
            return times;
        };
        QCOMPARE(timesAfter("move-keys", {{"from_time", 0.2}, {"by", 0.2}}, Channel::Position),
                 (std::vector<double>{0, 4, 6}));
        QCOMPARE(timesAfter("move-keys", {{"by", 0.5}, {"copy", true}, {"to_time", 0.2}}, Channel::Visible),
                 (std::vector<double>{0, 2, 4, 5, 7}));
        QCOMPARE(timesAfter("move-keys", {{"scale", 4.0}}, Channel::Position),
                 (std::vector<double>{0, 8, 16}));
        QCOMPARE(
            timesAfter("remove-keys", {{"from_time", 0.2}, {"channels", word("visible")}}, Channel::Position),
            (std::vector<double>{0, 2, 4}));
        QVERIFY(!apply(document, "move-keys", {{"by", -0.1}}));
        QVERIFY(!apply(document, "add-clip", {{"name", word("clip")}}));
        QVERIFY(!apply(document, "set-key", {{"time", 0.0}, {"clip", word("other")}}));
    }

    static void aMoveAtAMomentBecomesAKey() {
        Document document = withOneClip(Document::withVolume(lopsided()));
        for (const double time : {0.25, 0.5, 0.75, 1.0}) {
            document = outcomeOf(document, {.name = "transform",
                                            .layers = {firstLayer},
                                            .arguments = {{"turn", triple(0, 90, 0)}},
                                            .moment = ClipTime{"clip", time}})
                           ->document;
        }
        QVERIFY(document.find(firstLayer)->pose.atRest());
        QCOMPARE(poseInOnlyClip(document, 0).rotation, Real3(0));
        QCOMPARE(poseInOnlyClip(document, 1).rotation, Real3(0, 360, 0));
        QVERIFY(!document.clips.front()->find(firstLayer, Channel::Position));
    }

    static void pinnedFeetStayWhileTheHipsMove() {
        QVERIFY(holds(
            [] {
                Document document = withOneClip(withPuppet({}, RigTemplate::Biped, 11));
                const CharacterRig rig = rigsOf(document).front();
                document = withPose(document, {{3, 1, 0}, {0, draw(0, 359), 0}}, rig.root);
                document =
                    apply(document, "flip", {{"axis", word(draw(0, 1) == 0 ? "x" : "z")}}, rig.root).value();
                document = apply(document, "pin", {}, rig["LeftFoot"]).value();
                document = withKeyAt(document, 1,
                                     {{"position", triple(draw(-2, 2), draw(-6, -2), draw(-2, 2))},
                                      {"rotation", triple(draw(-20, 20), draw(-20, 20), draw(-9, 9))}},
                                     rig["Hips"]);
                const Document posed = documentAt(document, ClipTime{"clip", 1});
                REQUIRE(samePlainMatrix(plainMatrixOf(posed, rig["LeftFoot"]),
                                        plainMatrixOf(document, rig["LeftFoot"])));
                const auto depthOf = [&](const char* bone) {
                    const Real3 joint = Real3(document.find(rig[bone])->pivot) / 2.0;
                    return (glm::inverse(plainMatrixOf(posed, rig["Hips"])) *
                            plainMatrixOf(posed, rig[bone]) * glm::dvec4(joint, 1))
                        .z;
                };
                REQUIRE(depthOf("LeftLowerLeg") > (depthOf("LeftUpperLeg") + depthOf("LeftFoot")) / 2);
                for (const char* operation : {"bake-pins", "pin"}) {
                    const Values release =
                        std::string(operation) == "pin" ? Values{{"release", true}, {"time", 1.0}} : Values();
                    const Document freed = documentAt(
                        apply(document, operation, release, rig["LeftFoot"]).value(), ClipTime{"clip", 1});
                    REQUIRE(samePlainMatrix(plainMatrixOf(freed, rig["LeftFoot"]),
                                            plainMatrixOf(posed, rig["LeftFoot"])));
                }
            },
            20));
    }

    static void aMirroredPoseIsTheMirrorImage() {
        Document document = withOneClip(withPuppet({}, RigTemplate::Biped, 11));
        const CharacterRig rig = rigsOf(document).front();
        document = withKeyAt(document, 0, {{"rotation", triple(30, 20, 40)}, {"position", triple(1, 2, 3)}},
                             rig["LeftUpperArm"]);
        document = withKeyAt(document, 0, {{"rotation", triple(5, 25, 10)}}, rig["Spine"]);
        document = apply(document, "copy-pose", {{"time", 0.5}, {"mirror", true}}, LayerId::None).value();
        for (const auto& [one, other] :
             {std::pair("LeftHand", "RightHand"), {"RightHand", "LeftHand"}, {"Head", "Head"}}) {
            QVERIFY(glm::distance(jointInClip(document, "clip", 0, rig[one]) * Real3(-1, 1, 1),
                                  jointInClip(document, "clip", 0.5, rig[other])) < 1e-6);
        }
    }

    static void clipsAreStoredWhole() {
        Document document =
            apply(withPuppet({}, RigTemplate::Biped, 11), "generate-clips", {}, LayerId::None).value();
        document = apply(document, "add-clip", {{"name", word("\"木\" \\")}, {"looping", word("ping-pong")}})
                       .value();
        Progress progress;
        Warnings warnings;
        QVERIFY(decodeDocument(encodeDocument(document, progress).value(), warnings, progress).value() ==
                document);
    }
};

TUFF_TEST_CASE(KeyframesTest)
#include "keyframes_test.moc"
