#include "engine/generate/world/recipe_file.hpp"
#include "engine/generate/world/stored_world.hpp"
#include "ui/modes/world/smooth_worlds.hpp"
#include "ui/modes/world/world_mode.hpp"

#include <utility>

namespace tuff {
namespace {

/// It may be called only while the World panel is open.
RecipeEditor& recipeIn(const Editor& editor) {
    return editor.modes.as<WorldMode>()->recipe;
}

Precondition worldPanelIsOpen(const Editor& editor) {
    return {[&editor] { return editor.modes.as<WorldMode>() != nullptr; }, "Open the World panel first"};
}

/// Opens the World panel, with another recipe if one is given.
void showWorldPanel(Editor& editor, const std::optional<WorldRecipe>& recipe) {
    editor.modes.leaveModal([&editor, wanted = recipe] {
        if (!editor.modes.as<WorldMode>()) {
            editor.modes.enter<WorldMode>(std::ref(editor));
        }
        if (wanted) {
            recipeIn(editor).replace(*wanted);
            recipeIn(editor).choose(std::nullopt);
        }
    });
}

void addStratumCommands(Editor& editor) {
    const auto add = [&](const char* name, const char* title, const std::function<void(RecipeEditor&)>& run,
                         Preconditions preconditions) {
        preconditions.insert(preconditions.begin(), worldPanelIsOpen(editor));
        editor.workspace.commands.add(
            {name, title, {}, [&editor, run] { run(recipeIn(editor)); }, std::move(preconditions)});
    };
    const auto count = [&editor] { return recipeIn(editor).recipe().strata.size(); };
    const Precondition chosen{[&editor] { return recipeIn(editor).chosen().has_value(); },
                              "Choose a stratum in the list"};
    add("world.add", "Add Stratum", &RecipeEditor::addStratum,
        {{[=] { return count() < mostStrata; }, "The world has as many strata as it can"}});
    add("world.remove", "Remove Stratum", &RecipeEditor::removeStratum,
        {chosen, {[=] { return count() > 1; }, "A world needs one stratum"}});
    add("world.up", "Move Stratum Up", [](RecipeEditor& recipe) { recipe.moveStratum(-1); },
        {chosen, {[&editor] { return recipeIn(editor).chosen() != 0U; }, "It is at the top"}});
    add("world.down", "Move Stratum Down", [](RecipeEditor& recipe) { recipe.moveStratum(1); },
        {chosen, {[=, &editor] { return recipeIn(editor).chosen() != count() - 1; }, "It is at the bottom"}});
    add("world.revert", "Revert to the Generated Recipe", &RecipeEditor::revert,
        {{[&editor] { return recipeIn(editor).hasWorld(); }, "No world has been generated yet"},
         {[&editor] { return recipeIn(editor).differs(); }, "The recipe has not changed"}});
    add("world.close", "Close the World Panel", [&editor](RecipeEditor&) { editor.modes.cancel(); }, {});

    const Precondition idle{[&editor] { return !editor.document().runner.hasJobs(); },
                            "Wait for the work that is running"};
    const Precondition sound{[&editor] { return !recipeIn(editor).problem(); },
                             "Mend the problem that the panel shows"};
    add("world.generate", "Generate World",
        [&editor](RecipeEditor& recipe) {
            editor.workspace.run(recipe.generateCall(editor.document().activeLayer()));
        },
        {idle, sound});
    for (const bool keepEdits : {true, false}) {
        add(keepEdits ? "world.regenerate" : "world.reset",
            keepEdits ? "Regenerate Stratum" : "Regenerate Stratum Without Its Edits",
            [&editor, keepEdits](RecipeEditor& recipe) {
                editor.workspace.run(recipe.regenerateCall(editor.document().activeLayer(), keepEdits));
            },
            {idle,
             sound,
             chosen,
             {[&editor] { return recipeIn(editor).chosenIsGenerated(); }, "Generate the whole world first"}});
    }
}

void openRecipe(Editor& editor, Desktop& desktop, const Path& path) {
    const GeneratorRegistry& generators = editor.workspace.generators;
    desktop.jobs().add<WorldRecipe>([&generators, path](Progress&) { return loadRecipe(path, generators); },
                                    [&](const Result<WorldRecipe>& recipe) {
                                        if (recipe && !recipe->strata.empty()) {
                                            showWorldPanel(editor, *recipe);
                                        } else {
                                            desktop.showError("The recipe could not be loaded",
                                                              recipe ? layOut(*recipe, generators).error()
                                                                     : recipe.error());
                                        }
                                    });
}

void addRecipeFileCommands(Editor& editor, Desktop& desktop) {
    const FileKind kind{"World recipes", {".toml"}};
    editor.fileOpeners[".toml"] = [&](const Path& path) { openRecipe(editor, desktop, path); };
    Commands& commands = editor.workspace.commands;
    commands.add({"world.load", "Load Recipe…", {}, [=, &editor, &desktop] {
                      if (const std::optional<Path> path = desktop.askFileToOpen("Load Recipe", kind, {})) {
                          openRecipe(editor, desktop, *path);
                      }
                  }});
    const auto save = [=, &editor, &desktop] {
        const WorldRecipe recipe = recipeIn(editor).recipe();
        if (const std::optional<Path> path = desktop.askFileToWrite("Save Recipe", kind, ".toml")) {
            desktop.writeFile(*path,
                              [recipe, file = *path, &generators = editor.workspace.generators](Progress&) {
                                  return saveRecipe(recipe, file, generators).map([] { return Warnings(); });
                              });
        }
    };
    commands.add({"world.save", "Save Recipe…", {}, save, {worldPanelIsOpen(editor)}});
}

void addSmoothWorlds(Editor& editor) {
    auto owned = std::make_unique<SmoothWorlds>(editor);
    SmoothWorlds& smooth = *owned;
    editor.visualizers.push_back(std::move(owned));
    const auto toggle = [&] {
        smooth.on = !smooth.on;
        if (smooth.on && !worldAround(editor.document().store.current(), LayerId::None)) {
            editor.workspace.messages.inform(
                "There is no world to show smooth yet. Generate > World Panel makes one");
        }
    };
    editor.workspace.commands.add(
        {"view.smooth", "Smooth Worlds", {}, toggle, {}, [&smooth] { return smooth.on; }});
}

} // namespace

void addWorldMode(Editor& editor, Desktop& desktop) {
    Commands& commands = editor.workspace.commands;
    const std::function<bool()> open = worldPanelIsOpen(editor).met;
    commands.add({"world.panel",
                  "World Panel",
                  {"Ctrl+Shift+W"},
                  [=, &editor] { open() ? editor.modes.cancel() : showWorldPanel(editor, std::nullopt); },
                  {},
                  open});
    commands.add({"world.new", "New Recipe", {}, [&editor] {
                      WorldRecipe recipe;
                      recipe.strata.push_back(
                          recipe.newStratum(*editor.workspace.generators.find("surface")));
                      showWorldPanel(editor, recipe);
                  }});
    for (const ShippedWorld& world : shippedWorlds()) {
        commands.add({std::string("world.example.") + world.name, world.title, {}, [&] {
                          showWorldPanel(editor,
                                         parseRecipe(world.text, editor.workspace.generators).value());
                      }});
    }
    addStratumCommands(editor);
    addRecipeFileCommands(editor, desktop);
    addSmoothWorlds(editor);
}

} // namespace tuff
