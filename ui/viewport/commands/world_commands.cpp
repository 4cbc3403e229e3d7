#include "ui/viewport/commands/world_commands.hpp"

#include "engine/generate/world/stored_world.hpp"
#include "ui/viewport/smooth_view.hpp"
#include "ui/viewport/world_draft.hpp"

namespace tuff {
namespace {

void addStratumCommands(Workbench& bench) {
    const auto add = [&](const char* name, const char* title, const std::function<void(WorldDraft&)>& run,
                         Needs needs) {
        needs.insert(needs.begin(), needsWorldPanel(bench));
        bench.commands.add({name, title, {}, [&bench, run] { run(bench.world()); }, std::move(needs)});
    };
    const auto count = [&bench] { return bench.world().recipe().strata.size(); };
    const Need chosen{[&bench] { return bench.world().chosen.has_value(); }, "Choose a stratum in the list"};
    add("world.add", "Add Stratum", &WorldDraft::addStratum,
        {{[=] { return count() < mostStrata; }, "The world has as many strata as it can"}});
    add("world.remove", "Remove Stratum", &WorldDraft::removeStratum,
        {chosen, {[=] { return count() > 1; }, "A world needs one stratum"}});
    add("world.up", "Move Stratum Up", [](WorldDraft& draft) { draft.moveStratum(-1); },
        {chosen, {[&bench] { return bench.world().chosen != 0U; }, "It is at the top"}});
    add("world.down", "Move Stratum Down", [](WorldDraft& draft) { draft.moveStratum(1); },
        {chosen, {[=, &bench] { return bench.world().chosen != count() - 1; }, "It is at the bottom"}});

    add("world.revert", "Revert to the Generated Recipe", &WorldDraft::revert,
        {{[&bench] { return bench.world().hasWorld(); }, "No world has been generated yet"},
         {[&bench] { return bench.world().differs(); }, "The recipe has not changed"}});
    add("world.close", "Close the World Panel", [](WorldDraft& draft) { draft.open = false; }, {});

    const Need idle{[&bench] { return !bench.document().runner.hasJobs(); },
                    "Wait for the work that is running"};
    const Need sound{[&bench] { return !bench.world().problem(); }, "Mend the problem that the panel shows"};
    add("world.generate", "Generate World",
        [&bench](WorldDraft& draft) { bench.run(draft.generateCall(bench.document().activeLayer())); },
        {idle, sound});
    for (const bool keepEdits : {true, false}) {
        add(keepEdits ? "world.regenerate" : "world.reset",
            keepEdits ? "Regenerate Stratum" : "Regenerate Stratum Without Its Edits",
            [&bench, keepEdits](WorldDraft& draft) {
                bench.run(draft.regenerateCall(bench.document().activeLayer(), keepEdits));
            },
            {idle,
             sound,
             chosen,
             {[&bench] { return bench.world().chosenIsGenerated(); }, "Generate the whole world first"}});
    }
}

} // namespace

Need needsWorldPanel(const Workbench& bench) {
    return {[&bench] { return bench.world().open && !bench.form(); }, "Open the World panel first"};
}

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
