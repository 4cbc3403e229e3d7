#include "tuff/viewport/commands/world_commands.hpp"

#include "tuff/generate/world/stored_world.hpp"
#include "tuff/viewport/smooth_view.hpp"
#include "tuff/viewport/world_draft.hpp"

namespace tuff {
namespace {

void addStratumCommands(Workbench& bench) {
    const auto add = [&](const char* name, const char* title, const std::function<void(WorldDraft&)>& run,
                         const std::function<bool(const WorldDraft&)>& enabled) {
        bench.commands.add(
            {name,
             title,
             {},
             [&bench, run] { run(bench.world()); },
             [&bench, enabled] { return bench.world().open && !bench.form() && enabled(bench.world()); }});
    };
    const auto count = [](const WorldDraft& draft) { return draft.recipe().strata.size(); };
    add("world.add", "Add Stratum", &WorldDraft::addStratum,
        [=](const WorldDraft& draft) { return count(draft) < mostStrata; });
    add("world.remove", "Remove Stratum", &WorldDraft::removeStratum,
        [=](const WorldDraft& draft) { return draft.chosen && count(draft) > 1; });
    add(
        "world.up", "Move Stratum Up", [](WorldDraft& draft) { draft.moveStratum(-1); },
        [](const WorldDraft& draft) { return draft.chosen > 0U; });
    add(
        "world.down", "Move Stratum Down", [](WorldDraft& draft) { draft.moveStratum(1); },
        [=](const WorldDraft& draft) { return draft.chosen.value_or(mostStrata) + 1 < count(draft); });

    add("world.revert", "Revert to the Generated Recipe", &WorldDraft::revert,
        [](const WorldDraft& draft) { return draft.hasWorld() && draft.differs(); });
    add(
        "world.close", "Close the World Panel", [](WorldDraft& draft) { draft.open = false; },
        [](const WorldDraft&) { return true; });

    const auto idle = [&bench](const WorldDraft& draft) {
        return !bench.document().runner.hasJobs() && !draft.problem();
    };
    add(
        "world.generate", "Generate World",
        [&bench](WorldDraft& draft) { bench.run(draft.generateCall(bench.document().activeLayer())); }, idle);
    for (const bool keepEdits : {true, false}) {
        add(
            keepEdits ? "world.regenerate" : "world.reset",
            keepEdits ? "Regenerate Stratum" : "Regenerate Stratum Without Its Edits",
            [&bench, keepEdits](WorldDraft& draft) {
                bench.run(draft.regenerateCall(bench.document().activeLayer(), keepEdits));
            },
            [=](const WorldDraft& draft) { return idle(draft) && draft.chosenIsGenerated(); });
    }
}

} // namespace

void showWorldPanel(Workbench& bench, const WorldRecipe* recipe) {
    bench.cancelForm();
    bench.startScreen.reset();
    WorldDraft& draft = bench.world();
    draft.open = true;
    draft.follow(bench.document().store.current(), bench.document().activeLayer());
    if (recipe) {
        draft.replace(*recipe);
        draft.chosen.reset();
    }
}

void addWorldCommands(Workbench& bench) {
    Commands& commands = bench.commands;
    commands.add({"world.panel",
                  "World Panel",
                  {"Ctrl+Shift+W"},
                  [&] {
                      bench.world().open && !bench.form() ? void(bench.world().open = false)
                                                          : showWorldPanel(bench);
                  },
                  {},
                  [&] { return bench.world().open; }});
    commands.add({"world.new", "New Recipe", {}, [&] {
                      WorldRecipe recipe;
                      recipe.strata.push_back(recipe.newStratum(*bench.generators.find("surface")));
                      showWorldPanel(bench, &recipe);
                  }});
    for (const ShippedWorld& world : shippedWorlds()) {
        commands.add({std::string("world.example.") + world.name, world.title, {}, [&] {
                          const WorldRecipe recipe = parseRecipe(world.text, bench.generators).value();
                          showWorldPanel(bench, &recipe);
                      }});
    }
    addStratumCommands(bench);
    commands.add(
        {"view.smooth",
         "Smooth Worlds",
         {},
         [&] {
             bench.smoothView().on = !bench.smoothView().on;
             if (bench.smoothView().on && !worldAround(bench.document().store.current(), LayerId::None)) {
                 bench.inform("There is no world to show smooth yet. Generate > World Panel makes one");
             }
         },
         {},
         [&] { return bench.smoothView().on; }});
}

} // namespace tuff
