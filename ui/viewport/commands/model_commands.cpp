#include "tuff/viewport/breaking/break_form.hpp"
#include "tuff/viewport/commands/commands.hpp"

namespace tuff {

void addModelCommands(Workbench& bench) {
    for (const auto& [name, title] : std::initializer_list<std::pair<const char*, const char*>>{
             {"translate", "Translate…"},
             {"rotate", "Rotate…"},
             {"flip", "Flip…"},
             {"scale", "Scale…"},
             {"hollow", "Hollow…"},
             {"fill-cavities", "Fill Cavities…"},
             {"remove-floating", "Remove Floating Parts…"},
             {"join-edges", "Join Edge Contacts…"},
             {"adjust-colours", "Adjust Colours…"}}) {
        bench.commands.add({fmt::format("model.{}", name), title, {}, [&bench, operation = name] {
                                bench.askAndRun(operation);
                            }});
    }

    bench.commands.add(runCommand(bench, "model.split-islands", "Split Islands", {}, "split-islands"));
    bench.commands.add({"model.break", "Break…", {}, [&bench, last = std::make_shared<Values>()] {
                            bench.cancelForm();
                            bench.openForm(breakForm(bench, last));
                        }});
    bench.commands.add({"model.crop", "Crop…", {}, [&bench] {
                            const Box box = bench.document().subject();
                            if (bench.document().store.current().selection.empty()) {
                                bench.askAndRun("crop", {{"start", box.min}, {"end", box.max - 1}});
                            } else {
                                bench.run("crop");
                            }
                        }});
    bench.commands.add(switchCommand("model.check", "Check Panel", {}, bench.checking));
    bench.commands.add({"check.close",
                        "Close Check Panel",
                        {},
                        [&bench] { bench.checking = false; },
                        [&bench] { return bench.checking; }});
}

} // namespace tuff
