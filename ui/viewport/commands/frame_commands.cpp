#include "engine/document/flipbook.hpp"
#include "ui/viewport/commands/commands.hpp"
#include "ui/viewport/every_frame.hpp"

namespace tuff {

void addFrameCommands(Workbench& bench) {
    const auto flipbook = [&bench] {
        return flipbookAround(bench.document().store.current(), bench.document().activeLayer());
    };
    const Needs inFlipbook{{[=] { return flipbook() != nullptr; },
                            "Choose a layer of a flipbook. Layer Properties makes a flipbook of any group"}};
    const auto currentFrame = [=](int step) {
        const GroupContent& group = *flipbook()->asGroup();
        const auto count = std::ssize(group.children);
        return group.children[(group.currentFrame + step + count) % count]->id;
    };
    const auto goTo = [=, &bench](int step) {
        const OpenDocument& open = bench.document();
        bench.goToLayer(layerToEditIn(open.store.current(), currentFrame(step), open.activeLayer()));
    };
    bench.commands.add(
        {"frame.play",
         "Play Frames",
         {"Shift+Space"},
         [&bench] { bench.document().playing() ? bench.document().stopPlaying() : bench.document().play(); },
         {{[&bench] {
               return bench.document().playing() || longestFlipbook(bench.document().store.shown()) > 1;
           },
           "There is no flipbook of two frames or more"}},
         [&bench] { return bench.document().playing(); }});
    bench.commands.add({"frame.previous", "Previous Frame", {"Ctrl+Left"}, [=] { goTo(-1); }, inFlipbook});
    bench.commands.add({"frame.next", "Next Frame", {"Ctrl+Right"}, [=] { goTo(1); }, inFlipbook});
    bench.commands.add({"frame.duplicate",
                        "Duplicate Frame",
                        {},
                        [=, &bench] {
                            bench.document().stopPlaying();
                            const LayerId active = bench.document().activeLayer();
                            bench.run("duplicate-layer", {}, currentFrame(0));
                            bench.goToLayer(
                                layerToEditIn(bench.document().store.current(), currentFrame(0), active));
                        },
                        inFlipbook});
    bench.commands.add(
        {"frame.delete",
         "Delete Frame",
         {},
         [=, &bench] {
             bench.document().stopPlaying();
             const Document before = bench.document().store.current();
             const LayerId active = bench.document().activeLayer();
             bench.run("remove-layer", {}, currentFrame(0));
             if (flipbook()) {
                 bench.goToLayer(layerToEditIn(before, currentFrame(0), active));
             }
         },
         {inFlipbook.front(),
          {[=] { return flipbook()->asGroup()->children.size() > 1; }, "It is the only frame"}}});
    Command all = switchCommand("frame.all", "Draw in All Frames", {}, bench.tools.allFrames);
    all.needs = inFlipbook;
    bench.commands.add(std::move(all));
}

} // namespace tuff
