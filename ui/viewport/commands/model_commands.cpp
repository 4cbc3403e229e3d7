#include "ui/viewport/breaking/break_form.hpp"
#include "ui/viewport/commands/commands.hpp"

namespace tuff {
namespace {

std::string inTitleCase(std::string_view title) {
    std::vector<std::string> words;
    for (const std::string_view word : splitText(title, " ")) {
        words.push_back(capitalised(std::string(word)));
    }
    return joinText(words, " ");
}

} // namespace

void addModelCommands(Workbench& bench) {
    // Each operation on a whole model gets a form and a menu item, except those with commands of their own.
    static const OperationRegistry builtin = builtinOperations();
    constexpr std::array own{"crop", "fracture", "merge-layers", "split-islands"};
    for (const Operation& operation : builtin) {
        if (operation.wholeModel && std::ranges::count(own, operation.name) == 0) {
            bench.commands.add({"model." + operation.name, inTitleCase(operation.title) + "…", {}, [&] {
                                    bench.askAndRun(operation.name);
                                }});
        }
    }

    bench.commands.add(runCommand(bench, "model.split-islands", "Split Islands", {}, "split-islands"));
    bench.commands.add({"model.break", "Break…", {}, [&bench, last = std::make_shared<Values>()] {
                            bench.cancelForm();
                            bench.openForm(breakForm(bench, last));
                        }});
    bench.commands.add(
        {"model.crop", "Crop…", {}, [&bench] {
             const Box box = bench.document().grid().toWorldCells().box(bench.document().subject());
             if (bench.document().store.current().selection.empty()) {
                 bench.askAndRun("crop", {{"start", box.min}, {"end", box.max - 1}}, {{"world", true}});
             } else {
                 bench.run("crop");
             }
         }});
    bench.commands.add(switchCommand("model.check", "Check Panel", {}, bench.checking));
    bench.commands.add(switchCommand("check.print", "Check for 3D Printing", {}, bench.checkingForPrint));
    bench.commands.add({"check.close",
                        "Close Check Panel",
                        {},
                        [&bench] { bench.checking = false; },
                        {{[&bench] { return bench.checking; }, "The Check panel is not open"}}});
}

} // namespace tuff
