#include "engine/volume/fill.hpp"
#include "tests/support/builds.hpp"
#include "tests/support/editor_rig.hpp"
#include "tests/support/test_case.hpp"
#include "ui/modes/read_file/area_map_panel.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class BlockModesTest : public QObject {
    Q_OBJECT

    static panel::List listOf(EditorRig& rig) {
        rig.document();
        for (const panel::Item& item : rig.editor.modes.as<Mode>()->makePanel().body) {
            if (const auto* list = std::get_if<panel::List>(&item)) {
                return *list;
            }
        }
        return {};
    }

private Q_SLOTS:
    static void aBlockFromThePanelIsDrawnAndPickedAgain() {
        EditorRig rig(filled({}, {Int3(0), Int3(8, 1, 8)}, red));
        rig.run("palette.blocks");
        const ModePanel made = rig.editor.modes.as<Mode>()->makePanel();
        std::get<panel::Field>(made.header.back()).change(word("Birch stairs"), panel::Edit::Finished);
        QCOMPARE(listOf(rig).count, 1);
        listOf(rig).row(0).choose();
        std::get<panel::ButtonRow>(rig.editor.modes.as<Mode>()->makePanel().header[1]).buttons[0].press();
        rig.click(rig.at({4.5, 1, 4.5}));
        QVERIFY(blocksOf(rig.document()).at({4, 1, 4}).ends_with("facing=east,half=bottom]"));

        rig.editor.tools.chooseEntry(*rig.document().palette, 1);
        QVERIFY(!rig.editor.tools.blockInHand());
        Pointer picking = rig.at({4.5, 2, 4.5});
        picking.alt = true;
        rig.click(picking);
        QCOMPARE(describeBlock(rig.editor.tools.blockInHand().value_or(BlockState())),
                 "Birch Stairs: facing east, half bottom");
        rig.run("undo");
        QVERIFY(rig.document().palette->blocks.empty());
    }

    static void theFormPreviewsABuildAndListsItsMaterials() {
        EditorRig rig(filled({}, {Int3(0), Int3(10, 2, 10)}, Voxel(1, {160, 40, 35})));
        rig.run("model.to-blocks");
        rig.form().set("blocks", word("wool"));
        QTRY_VERIFY(listOf(rig).count == 1 && listOf(rig).row(0).text == "Red Wool");
        QCOMPARE(listOf(rig).row(0).detail, "3 stacks + 8");
        QVERIFY(rig.editor.document().store.current().palette->blocks.empty());
        rig.editor.modes.commit();
        QCOMPARE(blocksOf(rig.document()).at({0, 0, 0}), "red_wool");
    }

    static void aDragOnTheMapChoosesABox() {
        const auto draw = [](const Path&, const Values&, const std::optional<MapView>&, Progress&) {
            return AreaMap{Shared(Image()), {{1000, 0}, 128}, {{0, -64, 0}, {1, 320, 1}}};
        };
        Values chosen;
        AreaMapPanel map(
            {draw, [](const Box& box) { return Values{{"low", box.min}, {"high", box.max}}; }}, {}, [] {},
            [&](const Values& values) { chosen = values; });
        QTRY_VERIFY((map.update({}), map.items().size() > 1));
        std::get<panel::Picture>(map.items().back()).drag({0.75, 0.5}, {0.25, 0}, true);
        QVERIFY((chosen == Values{{"low", Int3(968, -64, -64)}, {"high", Int3(1033, 320, 1)}}));
    }
};

TUFF_TEST_CASE(BlockModesTest)
#include "block_modes_test.moc"
