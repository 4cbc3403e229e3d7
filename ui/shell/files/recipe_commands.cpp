#include "ui/shell/files/recipe_commands.hpp"

#include "engine/generate/world/recipe_file.hpp"
#include "ui/shell/dialogs/dialogs.hpp"
#include "ui/viewport/commands/world_commands.hpp"
#include "ui/viewport/world_draft.hpp"

namespace tuff {

void openRecipe(const SideFileHost& host, const Path& path) {
    host.jobs.add<WorldRecipe>([host, path](Progress&) { return loadRecipe(path, host.bench.generators); },
                               [host](const Result<WorldRecipe>& recipe) {
                                   if (recipe && !recipe->strata.empty()) {
                                       showWorldPanel(host.bench, &*recipe);
                                   } else {
                                       showError(&host.window, "The recipe could not be loaded",
                                                 recipe ? layOut(*recipe, host.bench.generators).error()
                                                        : recipe.error());
                                   }
                               });
}

void addRecipeCommands(const SideFileHost& host) {
    const FileKind kind{"World recipes", {".toml"}};
    Workbench& bench = host.bench;
    bench.commands.add({"world.load", "Load Recipe…", {}, [=] {
                            if (const auto path =
                                    askFileToOpen(&host.window, "Load Recipe", host.files.folder(), {kind})) {
                                openRecipe(host, *path);
                            }
                        }});
    const auto save = [=, &bench] {
        if (const auto path =
                askFileToWrite(&host.window, "Save Recipe", host.files.suggestion(".toml"), kind)) {
            writeSideFile(host, *path, [&bench, file = *path, recipe = bench.world().recipe()](Progress&) {
                return saveRecipe(recipe, file, bench.generators).map([] { return Warnings(); });
            });
        }
    };
    bench.commands.add({"world.save", "Save Recipe…", {}, save, {needsWorldPanel(bench)}});
}

} // namespace tuff
