#include "engine/document/document_store.hpp"
#include "engine/document/flatten.hpp"
#include "engine/document/layer_arranging.hpp"
#include "engine/document/layer_motion.hpp"
#include "engine/document/reference.hpp"
#include "tests/support/files.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/posed_documents.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

/// What operations make of poses, and of children on any layer.
class PosedTreeTest : public QObject {
    Q_OBJECT

    static constexpr LayerId second{2};
    static constexpr LayerId third{3};
    static constexpr LayerId linked{6};

    /// Whether each layer of `before` that is left has been moved by `motion` of the world.
    static bool allMovedBy(const Document& before, const Document& after,
                           const glm::dmat4& motion = glm::dmat4(1)) {
        return std::ranges::all_of(before.index(), [&](const auto& entry) {
            return !after.find(entry.first) || samePlainMatrix(motion * plainMatrixOf(before, entry.first),
                                                               plainMatrixOf(after, entry.first));
        });
    }

    /// Whether each voxel of either has one of the other within `reach` cells.
    static bool looksAlike(const Volume& a, const Volume& b, int reach = 1) {
        bool alike = !a.empty();
        forEachCell(a.bounds().joined(b.bounds()), [&](Int3 cell) {
            if (a.at(cell).solid() != b.at(cell).solid()) {
                alike =
                    alike && !cropped(a.at(cell).solid() ? b : a, Box{cell, cell + 1}.grown(reach)).empty();
            }
        });
        return alike;
    }

    /// A turned block with a smaller one as its child.
    static Document signWithLamp(const Pose& pose = {{3, 1, 0}, {0, 30, 10}}) {
        Document document = Document::withVolume(filled({}, {Int3(0), {8, 6, 2}}, red), "Sign");
        const Layer lamp{.id = document.takeLayerId(),
                         .name = "Lamp",
                         .content = VolumeContent{filled({}, {Int3(0), Int3(3)}, green)},
                         .transform = {.offset = {2, 9, 0}}};
        document.changeLayer(firstLayer, [&](Layer& sign) {
            sign.pose = pose;
            sign.pivot = {8, 0, 2};
            sign.attached.emplace_back(lamp);
        });
        return document;
    }

private Q_SLOTS:
    static void placementsAreThoseOfPlainMatrices() {
        for (unsigned seed = 0; seed < 20; ++seed) {
            const Document document = drawnPosedTree(seed, DrawnPoses::Any);
            const Real3 point(3, -7, 11);
            QCOMPARE(placeVisibleLayers(document).size(), 6U);
            for (const PlacedVolume& placed : placeVisibleLayers(document)) {
                const Real3 wanted = plainPlaceOf(document, placed.layer, point);
                QVERIFY(glm::distance(placed.placement.toWorld(point), wanted) < 1e-9);
                QVERIFY(glm::distance(layerToWorld(document, placed.layer)(point * 0.1), wanted) < 1e-9);
            }
        }
    }

    static void wholeVoxelsAndQuarterTurnsFlattenAndBakeExactly() {
        for (unsigned seed = 0; seed < 10; ++seed) {
            const Document document = drawnPosedTree(seed, DrawnPoses::WholeVoxelsAndQuarters);
            VolumeWriter wanted;
            for (const PlacedVolume& placed : placeVisibleLayers(document)) {
                forEachCell(placed.volume.bounds(), [&](Int3 own) {
                    const Int3 cell =
                        glm::floor(plainPlaceOf(document, placed.layer, Real3(own) + 0.5) * 10.0);
                    wanted.set(cell, wanted.at(cell).solid() ? wanted.at(cell) : placed.volume.at(own));
                });
            }
            Progress progress;
            const FlatModel flat = flatten(document, progress).value();
            QVERIFY(flat.volume == wanted.commit() && flat.warnings.empty());
            const Outcome baked = outcomeOf(document, {"bake"}).value();
            QVERIFY(PosedLayers(baked.document).empty() && baked.warnings.empty());
            QVERIFY(allMovedBy(document, baked.document) && baked.document.find(linked)->asLink());
        }
    }

    static void onlyInexactPosesGiveAWarning() {
        Document document = Document::withVolume(lopsided());
        document.changeLayer(firstLayer, [](Layer& layer) { layer.pivot = {3, 0, 4}; });
        const auto warningsFor = [&](const Pose& pose) {
            Progress progress;
            return flatten(withPose(document, pose), progress)->warnings;
        };
        const Warnings resampled{"resampled 1 posed layer to the voxel grid"};
        QCOMPARE(warningsFor({.rotation = {0, 90, 0}}), Warnings());
        QCOMPARE(warningsFor({.rotation = {0, 30, 0}}), resampled);
        QCOMPARE(warningsFor({.position = {0.25, 0, 0}}), resampled);
        QCOMPARE(merged(withPose(document, {.rotation = {0, 90, 0}})).solidCount(), 7U);
    }

    static void anyNewParentKeepsEveryPlace() {
        int cycles = 0;
        for (unsigned seed = 0; seed < 49; ++seed) {
            const Document document = drawnPosedTree(seed, seed % 4 == 0 ? DrawnPoses::WholeVoxelsAndQuarters
                                                                         : DrawnPoses::EvenScales);
            const LayerId child{seed % 7 + 1};
            const LayerId parent{seed / 7 + 1};
            const Result<Document> result =
                apply(document, "set-parent", {{"parent", layerNumber(parent)}}, child);
            if (std::ranges::count(document.pathTo(parent), child, &Layer::id) > 0) {
                QVERIFY(failsWith(result, "cannot be the child of itself"));
                ++cycles;
                continue;
            }
            QVERIFY(parentOf(result.value(), child)->id == parent && allMovedBy(document, *result));
            const Document freed = apply(*result, "set-parent", {}, child).value();
            QVERIFY(!parentOf(freed, child) && allMovedBy(document, freed) && freed.index().size() == 7);
            const Document loose = apply(document, "ungroup-layer", {}, third).value();
            QVERIFY(loose.index().size() == 6 && allMovedBy(document, loose));
        }
        QVERIFY(cycles >= 7);
    }

    static void aShearIsRefused() {
        const Document document =
            withPose(signWithLamp({.scale = {3, 1, 1}}), {.rotation = {0, 30, 0}}, second);
        QVERIFY(failsWith(apply(document, "set-parent", {}, second), "\"Lamp\" would have to be sheared"));
        // The remedy that it names.
        const Document baked = apply(document, "bake").value();
        QVERIFY(merged(apply(baked, "set-parent", {}, second).value()) == merged(document));
    }

    static void bakingLooksTheSame() {
        for (unsigned seed = 0; seed < 6; ++seed) {
            const Document document = drawnPosedTree(seed, DrawnPoses::Any);
            const Outcome baked = outcomeOf(document, {"bake"}).value();
            QVERIFY(PosedLayers(baked.document).empty() && merged(baked.document) == merged(document));
            QCOMPARE(baked.warnings, Warnings{"unlinked 1 linked layer"});
        }
    }

    static void bakingKeepsThePivotTheChildrenAndTheCopies() {
        Document document = signWithLamp();
        document.layers.emplace_back(Layer{document.takeLayerId(), "Copy", LinkContent{firstLayer}});
        const Outcome outcome = outcomeOf(document, {"bake", {firstLayer}}).value();
        const Document& baked = outcome.document;
        QVERIFY(baked.find(firstLayer)->pose.atRest() && merged(baked) == merged(document));
        QVERIFY(glm::distance(plainPlaceOf(baked, firstLayer, Real3(baked.find(firstLayer)->pivot) / 2.0),
                              Real3(0.7, 0.1, 0.1)) < 1e-9);
        QVERIFY(samePlainMatrix(plainMatrixOf(baked, second), plainMatrixOf(document, second)));
        QVERIFY(volumeIn(baked, second) == volumeIn(document, second) &&
                volumeIn(baked, third) == volumeIn(document));
        QCOMPARE(outcome.warnings.size(), 1U);
        QVERIFY(failsWith(apply(apply(document, "set-layer", {{"locked", true}}, second).value(), "bake"),
                          "is locked"));
    }

    static void movesAndTurnsGoAlongTheWorldsAxes() {
        for (unsigned seed = 0; seed < 14; ++seed) {
            const Document document = drawnPosedTree(seed, seed % 3 == 0 ? DrawnPoses::WholeVoxelsAndQuarters
                                                                         : DrawnPoses::EvenScales);
            const LayerId id{seed % 7 + 1};
            const Real3 pivot = plainPlaceOf(document, id, Real3(document.find(id)->pivot) / 2.0);
            const glm::dmat4 atPivot = glm::translate(glm::dmat4(1), pivot);
            const auto movesBy = [&](const char* name, const Values& arguments, const glm::dmat4& motion) {
                const Document moved = apply(document, name, arguments, id).value();
                return std::ranges::all_of(document.index(), [&](const auto& entry) {
                    const bool follows = std::ranges::count(document.pathTo(entry.first), id, &Layer::id) > 0;
                    return samePlainMatrix((follows ? motion : glm::dmat4(1)) *
                                               plainMatrixOf(document, entry.first),
                                           plainMatrixOf(moved, entry.first));
                });
            };
            QVERIFY(movesBy("translate", {{"by", Int3(3, -2, 5)}},
                            glm::translate(glm::dmat4(1), {0.3, -0.2, 0.5})));
            QVERIFY(movesBy("rotate", {{"about", word("pivot")}},
                            glm::translate(glm::rotate(atPivot, glm::radians(90.0), {0, 1, 0}), -pivot)));
            QVERIFY(movesBy("flip", {{"about", word("pivot")}},
                            glm::translate(glm::scale(atPivot, {-1, 1, 1}), -pivot)));
            QVERIFY(allMovedBy(document,
                               outcomeOf(document, {"translate", {}, {{"by", Int3(0, 4, 0)}}})->document,
                               glm::translate(glm::dmat4(1), {0, 0.4, 0})));
        }
    }

    static void resamplingTakesChildrenAlongAndLeavesThePose() {
        const Document document = signWithLamp();
        const Document turned =
            apply(document, "rotate", {{"axis", word("x")}, {"degrees", 50.0}, {"about", word("pivot")}})
                .value();
        const Real3 pivot = plainPlaceOf(document, firstLayer, {4, 0, 1});
        const glm::dmat4 turn = glm::translate(
            glm::rotate(glm::translate(glm::dmat4(1), pivot), glm::radians(50.0), {1, 0, 0}), -pivot);
        QVERIFY(samePlainMatrix(plainMatrixOf(turned, second), turn * plainMatrixOf(document, second)));

        const Document doubled = apply(document, "scale", {{"factor", 2.0}}).value();
        QCOMPARE(volumeIn(doubled).solidCount(), 8 * volumeIn(document).solidCount());
        QVERIFY(samePlainMatrix(plainMatrixOf(doubled, firstLayer), plainMatrixOf(document, firstLayer)));
        QVERIFY(doubled.find(second)->pose.scale == Real3(2));

        const Document whole = outcomeOf(document, {"scale", {}, {{"factor", 2.0}}})->document;
        QVERIFY(allMovedBy(document, whole) && volumeIn(whole, second).solidCount() == 216);
    }

    static void newLayersTakeThePoseOfTheirSource() {
        Document document = signWithLamp();
        document.setVolume(firstLayer, filled(volumeIn(document), {{3, 0, 0}, {5, 6, 2}}, {}));
        const Document split = apply(document, "split-islands").value();
        document.selection = Selection(Box{Int3(0), Int3(2)});
        for (const Document& result : {split, apply(document, "move-to-layer").value()}) {
            QVERIFY(samePlainMatrix(plainMatrixOf(result, third), plainMatrixOf(document, firstLayer)));
            QVERIFY(result.index().size() == 3 && allMovedBy(document, result));
        }
    }

    static void mergingAndBreakingKeepChildrenAndReferences() {
        Document document = signWithLamp();
        const Document broken = apply(document, "fracture").value();
        QVERIFY(allMovedBy(document, broken) && broken.find(second) &&
                looksAlike(merged(broken), merged(document)));
        QVERIFY(broken.layers.front()->pose == document.layers.front()->pose);

        document.layers.emplace_back(Layer{document.takeLayerId(), "Wall", VolumeContent{lopsided()}});
        const Document joined = apply(document, "merge-layers").value();
        QVERIFY(joined.layers.size() == 1 && parentOf(joined, second) == joined.layers.front().get());
        QVERIFY(allMovedBy(document, joined) && merged(joined).solidCount() == merged(document).solidCount());

        Layer picture{document.takeLayerId(), "Photo", GroupContent()};
        Reference{Shared(Bytes{1})}.attachTo(picture);
        document.layers.emplace_back(picture);
        const Document one = outcomeOf(document, {"merge-layers"})->document;
        QVERIFY(one.index().size() == 2 && Reference::of(*one.layers.back()) &&
                merged(one) == merged(document));
    }

    static void aCopyOfAGroupKeepsItsChildrenWithoutItsSource() {
        Document document = apply(Document::withVolume(lopsided()), "group-layer").value();
        for (const int x : {10, 20}) {
            Layer copy{.id = document.takeLayerId(),
                       .name = "Copy",
                       .content = LinkContent{second},
                       .pose = {{x, 0, 0}}};
            copy.attached.emplace_back(
                Layer{document.takeLayerId(), "Dot", VolumeContent{volumeOf({{{0, x, 0}, red}})}});
            document.layers.emplace_back(copy);
        }
        const Volume copies = merged(apply(document, "set-layer", {{"visible", false}}, second).value());
        QCOMPARE(copies.solidCount(), 16U);
        QVERIFY(merged(apply(document, "remove-layer", {}, second).value()) == copies);
        QCOMPARE(merged(outcomeOf(document, {"scale", {}, {{"factor", 2.0}}})->document).solidCount(),
                 8U * 23);
    }

    static void aNewVoxelSizeKeepsThePivotAndTheChildren() {
        const Document document = signWithLamp();
        const Document coarse = apply(document, "set-layer", {{"voxel_size", 0.25}}).value();
        QVERIFY(glm::distance(placementOf(coarse, firstLayer).toWorld({4, 0, 1}),
                              plainPlaceOf(document, firstLayer, {4, 0, 1})) < 1e-9);
        QVERIFY(glm::distance(placementOf(coarse, second).toWorld({1, 2, 3}),
                              plainPlaceOf(document, second, {1, 2, 3})) < 1e-9);
    }

    static void croppingAndPastingGoByTheWorld() {
        const Document document = signWithLamp();
        const Values box{{"start", Int3(-50, 4, -50)}, {"end", Int3(50)}, {"world", true}};
        const Volume upper = cropped(merged(document), {{-50, 4, -50}, Int3(50)});
        for (const LayerId id : {firstLayer, LayerId::None}) {
            QVERIFY(looksAlike(merged(apply(document, "crop", box, id).value()), upper));
        }
        const Volume block = filled({}, {{20, 0, 0}, {24, 4, 4}}, blue);
        const Document pasted =
            outcomeOf(document,
                      {"paste", {firstLayer}, {{"by", Int3(5, 0, 0)}}, inputOf(Document::withVolume(block))})
                ->document;
        QVERIFY(looksAlike(cropped(merged(pasted), {{18, -9, -9}, Int3(50)}),
                           filled({}, block.bounds().moved({5, 0, 0}), blue)));
    }

    static void aJobOnAParentLeavesItsChildFree() {
        DocumentStore store(signWithLamp());
        Document result = store.current();
        result.setVolume(firstLayer, lopsided());
        DocumentStore::Claim claim = store.claim("Job", {firstLayer}).value();
        DocumentStore::Transaction edit = store.begin().value();
        edit.document.setVolume(second, {});
        QVERIFY(edit.commit("Erase") && claim.commit(result, "Job"));
        QVERIFY(volumeIn(store.current()) == lopsided() && volumeIn(store.current(), second).empty());
    }
};

TUFF_TEST_CASE(PosedTreeTest)
#include "posed_tree_test.moc"
