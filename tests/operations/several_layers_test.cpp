#include "engine/operations/operation_runner.hpp"
#include "tests/support/files.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

#include <thread>

using namespace tuff;
using namespace tuff::test;

class SeveralLayersTest : public QObject {
    Q_OBJECT

    static constexpr LayerId second{2};
    static constexpr LayerId inner{3};
    static constexpr LayerId sibling{4};
    static constexpr LayerId group{5};
    static constexpr LayerId innerCopy{6};

    /// Two plain layers, a group of two more, and a linked copy of one of those.
    static Document scene() {
        const auto voxels = [](LayerId id, Int3 offset) {
            return Shared(Layer{.id = id,
                                .name = "Part",
                                .content = VolumeContent{lopsided()},
                                .transform = {.offset = offset}});
        };
        return {
            .layers = {voxels(firstLayer, Int3(0)), voxels(second, {0, 1, 0}),
                       Shared(Layer{group, "Group",
                                    GroupContent{{voxels(inner, {9, 0, 0}), voxels(sibling, {0, 0, 9})}}}),
                       Shared(Layer{innerCopy, "Copy", LinkContent{inner}})},
            .nextLayerId = 7};
    }

    static Document oneByOne(const char* name, const Values& arguments, const std::vector<LayerId>& layers) {
        Document document = scene();
        for (const LayerId layer : layers) {
            document = apply(document, name, arguments, layer).value();
        }
        return document;
    }

    static Document together(const char* name, const Values& arguments, const std::vector<LayerId>& layers) {
        return outcomeOf(scene(), {name, layers, arguments}).value().document;
    }

    static void finish(OperationRunner& runner) {
        while (runner.progress()) {
            std::this_thread::yield();
            runner.poll();
        }
    }

private Q_SLOTS:
    static void itIsAsOneByOne() {
        const std::vector<std::pair<const char*, Values>> calls{{"translate", {{"by", Int3(1, 2, 3)}}},
                                                                {"scale", {}},
                                                                {"adjust-colours", {{"brightness", 0.3}}},
                                                                {"set-layer", {{"locked", true}}},
                                                                {"duplicate-layer", {}},
                                                                {"remove-layer", {}}};
        for (const auto& [name, arguments] : calls) {
            QVERIFY2(together(name, arguments, {second, firstLayer, group}) ==
                         oneByOne(name, arguments, {second, firstLayer, group}),
                     name);
        }
    }

    static void selectingInSeveralSaysWhichIsKept() {
        Progress progress;
        const Outcome outcome =
            runOperation(operations(), {"select-all", {firstLayer, second}}, scene(), progress).value();
        QVERIFY(outcome.document.selectionLayer == second && outcome.warnings.size() == 1);
    }

    static void nothingIsDoneTwice() {
        const Values brighter{{"brightness", 0.3}};
        const Document once = oneByOne("adjust-colours", brighter, {group});
        for (const std::vector<LayerId>& layers :
             std::vector<std::vector<LayerId>>{{group, group},
                                               {inner, group},
                                               {innerCopy, group},
                                               {group, innerCopy},
                                               {inner, innerCopy, sibling}}) {
            QVERIFY(together("adjust-colours", brighter, layers) == once);
        }
        QVERIFY(together("duplicate-layer", {}, {sibling, group}) ==
                oneByOne("duplicate-layer", {}, {group}));
    }

    static void whatIsALayersOwnIsDoneToEach() {
        const Values by{{"by", Int3(1, 2, 3)}};
        QVERIFY(together("translate", by, {inner, innerCopy}) ==
                oneByOne("translate", by, {inner, innerCopy}));
        const Document hidden = together("set-layer", {{"visible", false}}, {inner, group});
        QVERIFY(!hidden.find(inner)->visible && !hidden.find(group)->visible);
    }

    static void oneFailureFailsAll() {
        const Document locked = apply(scene(), "set-layer", {{"locked", true}}, second).value();
        QVERIFY(failsWith(outcomeOf(locked, {"clear", {firstLayer, second}}), "is locked"));
        QVERIFY(failsWith(outcomeOf(locked, {"clear", {firstLayer, LayerId{99}}}), "no layer"));
    }

    static void theClipIsOnePartOfTheWorld() {
        const Box lowest = Box::everything().slab(1, -coordinateLimit, 2);
        const Document cleared =
            outcomeOf(scene(), {.name = "clear", .layers = {firstLayer, second}, .clip = lowest})->document;
        QVERIFY(volumeIn(cleared).empty() && volumeIn(cleared, second) == volumeOf({{{0, 1, 0}, blue}}));
    }

    static void aLiveStrokeIsOneStep() {
        DocumentStore store(scene());
        OperationRunner runner(store, operations(),
                               {[] {}, [](const OperationCall&, const Outcome&) {}, [](const Error&) {}},
                               std::chrono::hours(1));
        const Values begun{{"points", std::vector<Int3>{{5, 0, 0}}}};
        const Values ended{{"points", std::vector<Int3>{{5, 0, 0}, {5, 4, 0}}}};
        const Document start = apply(scene(), "clear", {}, second).value();
        auto change = store.begin().value();
        change.document = start;
        QVERIFY(change.commit("Clear"));
        runner.preview({"brush", {firstLayer, second}, begun});
        finish(runner);
        runner.commit({"brush", {firstLayer, second}, ended});
        QVERIFY(store.current() == *apply(*apply(start, "brush", ended), "brush", ended, second));
        QVERIFY(store.undo() && store.current() == start);
    }

    static void aLongJobClaimsAndCommitsAllThatItWrites() {
        std::atomic<bool> gateOpen = false;
        const auto slow =
            std::make_shared<const Operation>(Operation{.run = [&](OperationContext& context, const Values&) {
                while (!gateOpen && !context.progress.cancelled()) {
                    std::this_thread::yield();
                }
                context.document.setVolume(context.target()->owner, {});
                return Status();
            }});
        DocumentStore store(scene());
        OperationRunner runner(store, operations(),
                               {[] {}, [](const OperationCall&, const Outcome&) {}, [](const Error&) {}}, {});
        runner.commit({.layers = {second, innerCopy}, .own = slow});
        QVERIFY(!store.checkUnclaimed({second}) && !store.checkUnclaimed({inner}) &&
                store.checkUnclaimed({firstLayer}));
        gateOpen = true;
        finish(runner);
        QVERIFY(store.current() == oneByOne("clear", {}, {second, inner}));

        DocumentStore frames(apply(scene(), "set-layer", {{"flipbook", true}}, group).value());
        OperationRunner animator(frames, operations(),
                                 {[] {}, [](const OperationCall&, const Outcome&) {}, [](const Error&) {}},
                                 {});
        gateOpen = false;
        animator.commit({.layers = {inner}, .own = slow, .everyFrame = true});
        gateOpen = true;
        finish(animator);
        QVERIFY(volumeIn(frames.current(), inner).empty() && volumeIn(frames.current(), sibling).empty());
    }
};

TUFF_TEST_CASE(SeveralLayersTest)
#include "several_layers_test.moc"
