#include "engine/animation/rigging/auto_rig.hpp"
#include "engine/core/text.hpp"
#include "engine/document/flatten.hpp"
#include "engine/document/layer_tree.hpp"
#include "engine/document/posing.hpp"
#include "tests/support/characters.hpp"
#include "tests/support/files.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>
#include <glm/geometric.hpp>

#include <algorithm>

using namespace tuff;
using namespace tuff::test;

class AutoRigTest : public QObject {
    Q_OBJECT

    static Result<Outcome> tryRig(const Document& document, Values arguments = {}) {
        arguments.emplace("clips", false);
        return outcomeOf(document, {"auto-rig", {}, arguments});
    }
    static Document rigged(const Document& document, const Values& arguments = {}) {
        const Result<Outcome> outcome = tryRig(document, arguments);
        if (!outcome) {
            qWarning() << outcome.error().text().c_str();
        }
        return outcome.value().document;
    }
    static Volume merged(const Document& document) {
        Progress progress;
        return flatten(document, progress).value().volume;
    }

    /// The bone whose layer, or whose gear, shows a cell of the world.
    static std::string boneAt(const Document& document, Int3 cell) {
        for (const PlacedVolume& placed : placeVisibleLayers(document)) {
            if (placed.volume.at(placed.placement.toWorldCells().inverse().cell(cell)).solid()) {
                const std::vector<const Layer*> path = document.pathTo(placed.layer);
                return boneOf(*path.back()).empty() ? boneOf(*path[path.size() - 2]) : boneOf(*path.back());
            }
        }
        return "air";
    }

    static bool fits(const std::string& bone, std::string_view wanted) {
        const auto hasOne = [&](std::string_view choices) {
            return std::ranges::any_of(splitText(choices, "|"), [&](std::string_view word) {
                return bone.find(word) != std::string::npos;
            });
        };
        return std::ranges::all_of(splitText(wanted == "Trunk" ? "Hips|Spine" : wanted, " "), hasOne);
    }

    /// Empty if each block has gone to its bone.
    static QString misplaced(const Document& document, const BodyBlocks& blocks,
                             const GridTransform& turn = {}) {
        std::string wrong;
        for (const BodyBlock& block : blocks) {
            forEachCell(block.box, [&](Int3 cell) {
                if (const std::string bone = boneAt(document, turn.cell(cell));
                    wrong.empty() && !fits(bone, block.bone)) {
                    wrong = fmt::format("{},{},{} of {} is {}; {}", cell.x, cell.y, cell.z, block.bone, bone,
                                        formatJoints(jointsOfRig(document, rigsOf(document).at(0))));
                }
            });
        }
        return QString::fromStdString(wrong);
    }

    /// The same cells, each in one part, and the same voxel wherever one could be seen.
    static bool looksTheSame(const Document& before, const Document& after) {
        const Volume old = merged(before);
        const Volume now = merged(after);
        bool same = old.bounds() == now.bounds();
        forEachCell(old.bounds(), [&](Int3 cell) {
            const bool hidden = old.at(cell).solid() && std::ranges::all_of(sixSteps, [&](Int3 step) {
                                    return old.at(cell + step).solid();
                                });
            same = same && (hidden ? now.at(cell).solid() : now.at(cell) == old.at(cell));
        });
        std::uint64_t voxels = 0;
        for (const PlacedVolume& placed : placeVisibleLayers(after)) {
            voxels += placed.volume.solidCount();
        }
        return same && voxels == old.solidCount();
    }

    static void checkCut(const BodyBlocks& blocks, RigTemplate kind, const GridTransform& turn = {}) {
        const Document model =
            Document::withVolume(transformed(volumeOfBlocks(blocks), turn, {}).value(), "Hero");
        const Document result = rigged(model);
        const CharacterRig rig = rigsOf(result).at(0);
        QVERIFY(rig.kind == kind && result.find(rig.root)->name == "Hero");
        QVERIFY(rig.bones.size() + 1 >= bonesOf(kind).size());
        QVERIFY2(misplaced(result, blocks, turn).isEmpty(), qPrintable(misplaced(result, blocks, turn)));
        QVERIFY(looksTheSame(model, result));
        const Joints joints = jointsOfRig(result, rig);
        for (const LimbBones& limb : limbsOf(kind)) {
            const auto height = [&](int i) { return joints.at(limb.names[i]).y; };
            QVERIFY(!limb.leg || (height(0) > height(1) && height(1) > height(2)));
            QVERIFY(!limb.leg || !volumeIn(result, rig[limb.names[2]]).empty());
        }
    }

    static Document inLayers(const BodyBlocks& blocks, const std::vector<std::string>& names) {
        Document document;
        for (std::size_t i = 0; i < blocks.size(); ++i) {
            const GridTransform grid{turnTowards(static_cast<Facing>(i % 4)), blocks[i].box.min};
            const Volume voxels = filled({}, grid.inverse().box(blocks[i].box), Voxel(1, blocks[i].colour));
            document.layers.emplace_back(Layer{.id = document.takeLayerId(),
                                               .name = i < names.size() ? names[i] : "Layer",
                                               .content = VolumeContent{voxels},
                                               .transform = grid});
        }
        return document;
    }

    static BodyBlocks outstretched(int thickness) {
        return withBothSides({{"Head", {{-2, 17, -2}, {2, 22, 2}}, skinTone},
                              {"Trunk", {{-3, 9, -1}, {3, 17, 2}}, shirtTone},
                              {"Left Arm|Hand", {{3, 17 - thickness, 0}, {11, 17, thickness}}, shirtTone},
                              {"Left Leg|Foot", {{3 - thickness, 0, 0}, {3, 9, thickness}}, shirtTone}});
    }

private Q_SLOTS:
    static void limbsThatTouch() { checkCut(blockyPerson(), RigTemplate::Biped); }
    static void aTPose() { checkCut(outstretched(2), RigTemplate::Biped); }
    static void limbsOfOneVoxel() { checkCut(outstretched(1), RigTemplate::Biped); }

    static void aChibiInFourDirections() {
        for (int i = 0; i < 4; ++i) {
            checkCut(chibiPerson(), RigTemplate::Biped, {turnTowards(static_cast<Facing>(i)), {7, -3, 20}});
        }
    }

    static void aDogInFourDirections() {
        for (int i = 0; i < 4; ++i) {
            checkCut(plainDog(), RigTemplate::Quadruped, {turnTowards(static_cast<Facing>(i)), {-9, 2, 1}});
        }
    }

    static void aFlatDogIsSplitThroughItsThickness() {
        checkCut(withBothSides({{"Trunk", {{-1, 4, -6}, {1, 8, 6}}, trouserTone},
                                {"Head|Neck", {{-1, 6, 6}, {1, 11, 11}}, skinTone},
                                {"Left Front", {{0, 0, 3}, {1, 4, 5}}, trouserTone},
                                {"Left Hind", {{0, 0, -6}, {1, 4, -4}}, trouserTone}}),
                 RigTemplate::Quadruped, {turnTowards(Facing::MinusX)});
    }

    static void aStaffThatTouchesTheHeadAndTheGroundStaysInItsHand() {
        checkCut(withBlocks(chibiPerson(), {{"RightHand", {{-7, 0, 0}, {-6, 16, 1}}, steelTone},
                                            {"RightHand", {{-6, 4, 0}, {-5, 5, 1}}, trouserTone}}),
                 RigTemplate::Biped);
    }

    static void aSwordAndAShield() {
        checkCut(withBlocks(blockyPerson(), {{"RightHand", {{-7, 13, 2}, {-5, 14, 14}}, steelTone},
                                             {"RightHand", {{-7, 11, 14}, {-5, 16, 15}}, trouserTone},
                                             {"LeftHand", {{8, 9, -4}, {9, 19, 4}}, steelTone}}),
                 RigTemplate::Biped);
    }

    static void aCapeAndATail() {
        checkCut(withBlocks(blockyPerson(), {{"Trunk", {{-4, 5, -3}, {4, 24, -2}}, {200, 20, 20}}}),
                 RigTemplate::Biped);
        checkCut(withBlocks(chibiPerson(), {{"Tail", {{-1, 4, -8}, {1, 5, -2}}, skinTone}}),
                 RigTemplate::Biped);
    }

    static void floatingHandsAndAHalo() {
        checkCut(withBothSides({{"Head", {{-4, 11, -4}, {4, 18, 4}}, skinTone},
                                {"Head", {{-2, 20, -2}, {2, 21, 2}}, steelTone},
                                {"Trunk", {{-3, 4, -2}, {3, 11, 2}}, shirtTone},
                                {"Left Hand", {{5, 5, -1}, {7, 7, 1}}, skinTone},
                                {"Left Leg|Foot", {{1, 0, -1}, {3, 4, 1}}, trouserTone}}),
                 RigTemplate::Biped);
    }

    static void aRobeKeepsAllButItsHem() {
        const BodyBlocks robed = withBothSides({{"Head", {{-3, 16, -3}, {3, 22, 3}}, skinTone},
                                                {"Trunk", {{-3, 7, -2}, {3, 16, 2}}, shirtTone},
                                                {"Trunk", {{-4, 2, -3}, {4, 7, 3}}, shirtTone},
                                                {"Left Leg|Foot", {{0, 0, -3}, {4, 2, 3}}, shirtTone},
                                                {"Left Arm|Hand", {{3, 9, -1}, {5, 16, 1}}, skinTone}});
        checkCut(robed, RigTemplate::Biped);
    }

    static void aLargeHollowModel() {
        BodyBlocks blocks = chibiPerson();
        for (BodyBlock& block : blocks) {
            block.box = {block.box.min * 8, block.box.max * 8};
        }
        const Volume hollow = filled(volumeOfBlocks(blocks), blocks[0].box.grown(-1), {});
        const Document result = rigged(Document::withVolume(hollow));
        QVERIFY(merged(result) == hollow);
        for (const BodyBlock& block : blocks) {
            QVERIFY(fits(boneAt(result, block.box.min), block.bone) &&
                    fits(boneAt(result, block.box.max - 1), block.bone));
        }
    }

    static void jointsMirrorEachOtherAndAGivenOneMovesTheCut() {
        const Document model = Document::withVolume(volumeOfBlocks(blockyPerson()));
        const Document result = rigged(model, {{"joints", word("Head=0,26,0")}});
        const Joints joints = jointsOfRig(result, rigsOf(result).at(0));
        QVERIFY(joints.at("Head") == Real3(0, 26, 0));
        QVERIFY(boneAt(result, {0, 25, 0}) == "Spine" && boneAt(result, {0, 26, 0}) == "Head");
        for (const auto& [bone, at] : joints) {
            QVERIFY(joints.at(oppositeBone(bone)) == at * Real3(-1, 1, 1));
        }
    }

    static void fillerOnCutFacesTakesItsPartsColour() {
        const Voxel filler(1, {255, 0, 255});
        const Document model =
            Document::withVolume(filled(volumeOfBlocks(blockyPerson()), {{-3, 1, -1}, {3, 31, 1}}, filler));
        const Volume now = merged(rigged(model));
        QVERIFY(now.at({0, 23, 0}).colour() == shirtTone && now.at({0, 24, 0}).colour() == skinTone);
        QVERIFY(now.at({0, 28, 0}) == filler);
        QVERIFY(merged(rigged(model, {{"keep_insides", true}})) == merged(model));
    }

    static void aPosedModelStaysWhereItIs() {
        Document model = Document::withVolume(volumeOfBlocks(chibiPerson()));
        model.changeLayer(firstLayer, [](Layer& layer) { layer.pose = {{3.25, 0, 1}, {0, 20, 5}}; });
        const Document result = rigged(model, {{"keep_insides", true}});
        const LayerId head = rigsOf(result).at(0)["Head"];
        QVERIFY(volumeIn(result, head).bounds() == chibiPerson()[0].box && result.find(head)->pose.atRest());
        const Real3 corner(0.6, 2, 0.5);
        QVERIFY(glm::distance(layerToWorld(result, head)(corner), layerToWorld(model, firstLayer)(corner)) <
                1e-6);
    }

    static void partsAreMatchedByNamesOrByPlaces() {
        BodyBlocks blocks = chibiPerson();
        blocks.insert(blocks.begin(), {{"Head", {{-3, 20, -3}, {3, 22, 3}}, steelTone},
                                       {"Right Arm", {{-5, 4, 1}, {-4, 5, 9}}, steelTone}});
        for (const std::vector<std::string>& names :
             {std::vector<std::string>{"hat", "sword", "head", "Torso", "arm_L", "left leg", "LFoot", "arm_R",
                                       "RightLeg", "foot.r"},
              std::vector<std::string>{"hat", "sword"}}) {
            Document model = inLayers(blocks, names);
            model.changeLayer(LayerId{3}, [](Layer& head) { head.pivot = {1, 2, 3}; });
            const Document result = rigged(model);
            QVERIFY(merged(result) == merged(model));
            blocks[6].bone = "Left Leg|Foot";
            blocks[9].bone = "Right Leg|Foot";
            QVERIFY2(misplaced(result, blocks).isEmpty(), qPrintable(misplaced(result, blocks)));
            QVERIFY(result.find(LayerId{3})->pivot == Int3(1, 2, 3));
            QCOMPARE(result.index().size(), model.index().size() + 2);
            for (const Shared<Layer>& layer : model.layers) {
                QVERIFY(result.find(layer->id)->name == layer->name &&
                        result.find(layer->id)->content == layer->content);
            }
        }
    }

    static void aBodyWithAHatIsCut() {
        Document model = inLayers({{"Head", {{-3, 20, -3}, {3, 22, 3}}, steelTone}}, {});
        model.layers.emplace_back(
            Layer{model.takeLayerId(), "Body", VolumeContent{volumeOfBlocks(chibiPerson())}});
        const Document result = rigged(model);
        QVERIFY(misplaced(result, chibiPerson()).isEmpty() && boneAt(result, {0, 21, 0}) == "Head");
        QVERIFY(looksTheSame(model, result));
    }

    static void whatCannotBeRiggedSaysWhy() {
        const auto refuses = [](const Document& document, const char* why, const Values& arguments = {}) {
            const Result<Outcome> outcome = tryRig(document, arguments);
            return !outcome && outcome.error().text().find(why) != std::string::npos;
        };
        Document model = Document::withVolume(volumeOfBlocks(chibiPerson()));
        QVERIFY(refuses(rigged(model), "already rigged"));
        QVERIFY(refuses(model, "Wing", {{"joints", word("Wing=0,1,2")}}));
        QVERIFY(refuses(model, "no place", {{"joints", word("Head=0,nan")}}));
        QVERIFY(refuses(model, "outside", {{"joints", word("Head=0,9000,0")}}));
        QVERIFY(refuses(Document::withVolume({}), "no voxels"));
        QVERIFY(refuses(Document::withVolume(filled({}, {Int3(0), Int3(2)}, red)), "too small"));
        Document pair = model;
        pair.layers.emplace_back(Layer{.id = pair.takeLayerId(),
                                       .content = model.layers[0]->content,
                                       .transform = {.offset = {20, 0, 0}}});
        QVERIFY(refuses(pair, "separate things"));
        model.changeLayer(firstLayer, [](Layer& layer) { layer.locked = true; });
        QVERIFY(refuses(model, "locked"));
    }

    static void anyHeapOfBoxesKeepsItsVoxels() {
        std::uint32_t state = 1;
        const auto below = [&](int limit) {
            return static_cast<int>(((state = state * 1664525 + 1013904223) >> 16) % limit);
        };
        for (int i = 0; i < 200; ++i) {
            Volume heap;
            for (int boxes = 1 + below(7); boxes > 0; --boxes) {
                const Int3 corner{below(9), below(9), below(9)};
                heap = filled(heap, {corner, corner + 1 + Int3{below(6), below(6), below(6)}},
                              boxes % 2 == 0 ? red : blue);
            }
            const Document model = Document::withVolume(heap);
            const Result<Outcome> outcome =
                tryRig(model, {{"template", word(rigTemplateNames[i % 2])}, {"clips", i < 20}});
            const Int3 size = heap.bounds().size();
            QVERIFY(outcome ? looksTheSame(model, outcome->document)
                            : std::min({size.x, size.y, size.z}) < 3);
        }
    }

    static void realModels() {
        if (sharedFolder().empty()) {
            QSKIP("TUFF_SHARED does not name a folder of samples");
        }
        const auto sample = [](const char* name) {
            return load(sharedFolder() / "samples" / "vox" / name).value();
        };
        const Document knight = rigged(sample("chr_knight.vox"), {{"clips", true}});
        QVERIFY(looksTheSame(sample("chr_knight.vox"), knight) && knight.clips.size() == 7);
        // The foot of the axe's shaft, and the top of its blade.
        QVERIFY(boneAt(knight, {-6, 0, -1}) == "RightHand" && boneAt(knight, {-8, 12, -1}) == "RightHand");

        const Document deer = rigged(sample("deer.vox"));
        QVERIFY(looksTheSame(sample("deer.vox"), deer) && rigsOf(deer).at(0).kind == RigTemplate::Quadruped);
        QVERIFY(boneAt(deer, {-2, 21, -4}) == "Head");
        QVERIFY(!deer.layers.back()->visible &&
                deer.layers.back()->content == sample("deer.vox").layers[0]->content);

        const Document parts = rigged(sample("character_parts.vox"));
        QCOMPARE(rigsOf(parts).at(0).bones.size(), 15);
        QCOMPARE(merged(parts).solidCount(), merged(sample("character_parts.vox")).solidCount());
    }
};

TUFF_TEST_CASE(AutoRigTest)
#include "auto_rig_test.moc"
