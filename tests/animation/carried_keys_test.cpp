#include "engine/document/object_motion.hpp"
#include "tests/support/puppets.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

/// A biped that walks, beside a layer "Cart" that is turned.
Document walkingPuppet() {
    Document document = withPose(Document::withVolume(lopsided(), "Cart"), {{4, 1, 0}, {0, 30, 0}});
    document = withPuppet(document, RigTemplate::Biped, 11);
    return apply(document, "generate-clips", {{"clips", word("walk")}, {"travel", true}}, LayerId::None)
        .value();
}

/// Whether a rig of `after` walks as the image of the first rig of `before` under the map between their
/// rests.
bool walksAlike(const Document& before, const Document& after, const CharacterRig& now, double scale = 1) {
    const CharacterRig old = rigsOf(before).front();
    const auto inRoot = [](const Document& document, const CharacterRig& rig, const char* bone, double time) {
        const auto local = [&](Real3 voxels) {
            return Real3(glm::inverse(plainMatrixOf(document, rig.root)) *
                         glm::dvec4(voxels * defaultVoxelSize.metres(), 1));
        };
        return local(jointInClip(document, "walk", time, rig[bone])) -
               local(jointInClip(document, "", 0, rig[bone]));
    };
    for (const char* bone : {"Head", "LeftHand", "LeftLowerLeg", "RightFoot"}) {
        for (const double time : {0.0, 0.31, 0.8}) {
            if (glm::distance(inRoot(before, old, bone, time) * scale, inRoot(after, now, bone, time)) >
                1e-3) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

class CarriedKeysTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void keysFollowTheirLayers() {
        const Document before = walkingPuppet();
        const std::vector<std::pair<const char*, Values>> edits{
            {"transform", {{"move", triple(9, 2, 1)}, {"turn", triple(10, 50, 0)}}},
            {"transform", {{"flip", word("z")}}},
            {"pose", {{"scale", triple(2, 2, 2)}}},
            {"rotate", {}},
            {"flip", {}},
            {"set-parent", {{"parent", word("Cart")}}},
            {"group-layer", {}},
        };
        for (const auto& [name, values] : edits) {
            const Document after = apply(before, name, values, rigsOf(before).front().root).value();
            QVERIFY2(walksAlike(before, after, rigsOf(after).front()), name);
        }
        const Document turned = apply(before, "rotate", {}, LayerId::None).value();
        QVERIFY(walksAlike(before, turned, rigsOf(turned).front()));
        const Document doubled = apply(before, "scale", {}, rigsOf(before).front().root).value();
        QVERIFY(walksAlike(before, doubled, rigsOf(doubled).front(), 2));
    }

    static void copiesMoveAsTheirOriginals() {
        const Document before = walkingPuppet();
        const LayerId root = rigsOf(before).front().root;
        const std::vector<std::pair<const char*, Values>> edits{
            {"duplicate-layer", {}},
            {"mirror-copy", {{"linked", false}}},
            {"array", {{"shape", word("circle")}, {"linked", false}}},
        };
        for (const auto& [name, values] : edits) {
            const Document after = apply(before, name, values, root).value();
            QVERIFY(rigsOf(after).size() > 1);
            for (const CharacterRig& rig : rigsOf(after)) {
                QVERIFY2(walksAlike(before, after, rig), name);
            }
        }
        const OperationInput copied{.model =
                                        OperationInput::Model{"Copy", documentOfObjects(before, {root})}};
        const Document pasted =
            outcomeOf(Document::withVolume(lopsided()), {"import-model", {}, {}, Shared(copied)})->document;
        QVERIFY(walksAlike(before, pasted, rigsOf(pasted).front()));
        QVERIFY(apply(before, "remove-layer", {}, root)->clips.front()->tracks.empty());
    }

    static void bakingAPoseKeepsTheMotion() {
        Document before =
            apply(withPose(Document::withVolume(filled({}, {Int3(-4), Int3(4)}, red)), {{}, {0, 30, 0}}),
                  "add-clip")
                .value();
        before = apply(before, "set-key", {{"time", 1.0}, {"position", triple(10, 0, 0)}}).value();
        QCOMPARE(jointInClip(apply(before, "bake").value(), "clip", 1, firstLayer), Real3(10, 0, 0));
    }

    static void anUnlinkedCopyKeepsMoving() {
        const Document walker = walkingPuppet();
        const Outcome linked = outcomeOf(walker, {"link-layer", {rigsOf(walker).front().root}}).value();
        const Document after = apply(linked.document, "duplicate-layer", {}, linked.layer).value();
        QCOMPARE(after.clips.front()->tracks.size(), 2 * walker.clips.front()->tracks.size() + 1);
    }
};

TUFF_TEST_CASE(CarriedKeysTest)
#include "carried_keys_test.moc"
