#include "tuff/document/flipbook.hpp"
#include "tuff/viewport/commands/commands.hpp"

namespace tuff {

void addFrameCommands(Workbench& bench) {
    const auto flipbook = [&bench] {
        return flipbookAround(bench.document().store.current(), bench.document().activeLayer());
    };
    const auto inFlipbook = [=] { return flipbook() != nullptr; };
    const auto currentFrame = [=](int step) {
        const GroupContent& group = *flipbook()->asGroup();
        const auto count = std::ssize(group.children);
        return group.children[(group.currentFrame + step + count) % count]->id;
    };
    const auto goTo = [=, &bench](int step) { bench.goToLayer(currentFrame(step)); };
    bench.commands.add(
        {"frame.play",
         "Play Frames",
         {"Shift+Space"},
         [&bench] { bench.document().playing() ? bench.document().stopPlaying() : bench.document().play(); },
         [&bench] {
             return bench.document().playing() || longestFlipbook(bench.document().store.shown()) > 1;
         },
         [&bench] { return bench.document().playing(); }});
    bench.commands.add({"frame.previous", "Previous Frame", {"Ctrl+Left"}, [=] { goTo(-1); }, inFlipbook});
    bench.commands.add({"frame.next", "Next Frame", {"Ctrl+Right"}, [=] { goTo(1); }, inFlipbook});
    bench.commands.add({"frame.duplicate",
                        "Duplicate Frame",
                        {},
                        [=, &bench] {
                            bench.document().stopPlaying();
                            bench.run("duplicate-layer", {}, currentFrame(0));
                        },
                        inFlipbook});
}

} // namespace tuff
