#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"
#include "tests/support/worlds.hpp"
#include "ui/modes/world/world_mode.hpp"

using namespace tuff;
using namespace tuff::test;

namespace {

constexpr const char* twoStrata =
    "width = 32\ndepth = 32\n"
    "[[stratum]]\nname = 'Top'\ngenerator = 'surface'\nheight = 14\nwater_level = 2\nvoxel_size = 0.5\n"
    "[[stratum]]\nname = 'Low'\ngenerator = 'cave-blue'\nheight = 10\nvoxel_size = 0.5\nseed_count = 16\n";

void loadRecipe(WindowRig& editor) {
    writeText(editor.folder / "two.toml", twoStrata);
    editor.willChooseFile(editor.folder / "two.toml");
    editor.menu("world.load");
}

std::vector<glm::vec3> smoothPoints(WindowRig& editor) {
    std::vector<glm::vec3> points;
    const Scene scene = editor.core().scene(editor.viewport(), 1);
    for (const Asset& asset : scene.extraAssets ? *scene.extraAssets : std::vector<Asset>()) {
        for (const Primitive& primitive : asset.meshes.front().primitives) {
            points.insert(points.end(), primitive.positions.begin(), primitive.positions.end());
        }
    }
    return points;
}

} // namespace

class WorldPanelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aRecipeIsEditedGeneratedAndSaved() {
        WindowRig editor;
        loadRecipe(editor);
        const RecipeEditor& draft = editor.mode<WorldMode>()->recipe;
        const auto picture = [&] { return draft.section() ? *draft.section()->picture : Image(); };
        const Image first = picture();
        QVERIFY(first.width > 100 && editor.volume().empty());

        editor.click(editor.control("section", {0.5, 0.9}));
        editor.enter("height", "12");
        WorldRecipe wanted = parseRecipe(twoStrata).value();
        wanted.strata[1].settings["height"] = 12.0;
        QVERIFY(draft.recipe() == wanted && picture() != first);

        editor.click("world.add");
        editor.click("world.up");
        QVERIFY(draft.recipe().strata.size() == 3 && draft.recipe().strata[1].generator == "tunnels");
        editor.click("world.remove");
        QVERIFY(draft.recipe() == wanted);
        editor.key("Ctrl+Z");
        QVERIFY(draft.recipe().strata.size() == 3);
        editor.click("world.remove");

        QVERIFY(editor.steps() == 5 &&
                parseRecipe(storedPendingRecipe(editor.document()).value_or("")) == wanted);
        editor.click("world.generate");
        QVERIFY(editor.volume() == merged(documentOf(wanted)) && !draft.differs() &&
                !storedPendingRecipe(editor.document()));
        editor.willChooseFile(editor.folder / "saved.toml");
        editor.click("world.save");
        QVERIFY(parseRecipe(readText(editor.folder / "saved.toml")) == wanted);

        // One stratum takes its own change, and the other's waits.
        editor.click("stratum.0");
        editor.enter("water_level", "4");
        editor.click("stratum.1");
        editor.enter("seed", "9");
        editor.click("world.regenerate");
        wanted.strata[1].settings["seed"] = whole(9);
        QVERIFY(editor.volume() == merged(documentOf(wanted)) && draft.differs(0) && !draft.differs(1));

        editor.click("mode menu");
        editor.click("menu.world.revert");
        QVERIFY(draft.recipe() == wanted && !storedPendingRecipe(editor.document()));
        editor.workspace().travelTo(6);
        editor.settle();
        wanted.strata[1].settings.erase("seed");
        QVERIFY(draft.recipe() == wanted && editor.volume() == merged(documentOf(wanted)));
    }

    static void aWrongRecipeSaysWhy() {
        WindowRig editor;
        writeText(editor.folder / "bad.toml", "widht = 3");
        editor.willPress("OK");
        editor.drop({editor.folder / "bad.toml"});
        QVERIFY(editor.lastMessage().contains("line 1: there is no option widht") &&
                !editor.mode<WorldMode>());

        loadRecipe(editor);
        editor.click("stratum.1");
        editor.enter("bedrock", "11");
        const Error* problem = editor.mode<WorldMode>()->recipe.problem();
        QVERIFY(problem && problem->cause.starts_with("in \"Low\", height cannot be 10 m"));
        editor.click("world.generate");
        QVERIFY(editor.volume().empty());

        // It is kept with the document all the same.
        const WorldRecipe unfinished = editor.mode<WorldMode>()->recipe.recipe();
        QVERIFY(editor.open().modified() && save(editor.document(), editor.folder / "draft.tuff"));
        editor.load(load(editor.folder / "draft.tuff").value());
        editor.key("Ctrl+Shift+W");
        QVERIFY(editor.mode<WorldMode>()->recipe.recipe() == unfinished);
    }

    static void theSmoothViewFollowsEdits() {
        WindowRig editor;
        editor.load(documentOf(parseRecipe(twoStrata).value()));
        editor.menu("view.smooth");
        const std::vector<glm::vec3> before = smoothPoints(editor);
        QVERIFY(before.size() > 10'000);

        editor.core().run("box", {{"start", Int3(20, 30, 20)}, {"end", Int3(24, 60, 24)}},
                          stratumOf(editor.document(), "top").id);
        editor.settle();
        const std::vector<glm::vec3> edited = smoothPoints(editor);
        // The pillar ends at 30.5 m, which is in a ring with cubes of a metre.
        QVERIFY(std::abs(std::ranges::max(edited, {}, &glm::vec3::y).y - 30.5F) < 1);
        // The tiles that were kept are those that a new start gives.
        editor.menu("view.smooth");
        QVERIFY(smoothPoints(editor).empty());
        editor.menu("view.smooth");
        QVERIFY(smoothPoints(editor) == edited);
        editor.key("Ctrl+Z");
        QVERIFY(smoothPoints(editor) == before);
    }
};

TUFF_TEST_CASE(WorldPanelTest)
#include "world_panel_test.moc"
