#include "engine/animation/clips.hpp"
#include "engine/document/flipbook.hpp"
#include "ui/commands/commands.hpp"
#include "ui/workspace/every_frame.hpp"

#include <algorithm>

namespace tuff {
namespace {

/// Plays the clip on show, or else one that turns the active flipbook, or else the first.
void togglePlaying(OpenDocument& open) {
    const ClipList clips = clipsOf(open.store.shown());
    if (open.playhead.playing() || clips.empty()) {
        open.playhead.stop();
        return;
    }
    const std::optional<ClipTime> moment = open.playhead.moment();
    const Layer* flipbook = flipbookAround(open.store.shown(), open.activeLayer());
    const auto wanted = std::ranges::find_if(clips, [&](const Shared<Clip>& clip) {
        return moment ? clip->name == moment->clip : flipbook && clip->find(flipbook->id, Channel::Frame);
    });
    open.playhead.play(wanted == clips.end() ? *clips.front() : **wanted);
}

} // namespace

void addFrameCommands(Editor& editor) {
    const auto flipbook = [&editor] {
        return flipbookAround(editor.document().currentPosed(), editor.document().activeLayer());
    };
    const Preconditions inFlipbook{
        {[=] { return flipbook() != nullptr; },
         "Choose a layer of a flipbook. Layer > Make Flipbook makes one of any layer or group"}};
    const auto currentFrame = [=](int step) {
        const GroupContent& group = *flipbook()->asGroup();
        const auto count = std::ssize(group.children);
        return group.children[(group.currentFrame + step + count) % count]->id;
    };
    const auto goTo = [=, &editor](int step) {
        const OpenDocument& open = editor.document();
        editor.workspace.goToLayer(
            layerToEditIn(open.store.current(), currentFrame(step), open.activeLayer()));
    };
    const auto playing = [&editor] { return editor.document().playhead.playing(); };
    editor.workspace.commands.add(
        {"frame.play",
         "Play Animation",
         {"Shift+Space"},
         [&editor] { togglePlaying(editor.document()); },
         {{[=, &editor] { return playing() || !clipsOf(editor.document().store.shown()).empty(); },
           "There is no clip, and no flipbook of two frames or more"}},
         playing});
    editor.workspace.commands.add(
        {"frame.previous", "Previous Frame", {"Ctrl+Left"}, [=] { goTo(-1); }, inFlipbook});
    editor.workspace.commands.add({"frame.next", "Next Frame", {"Ctrl+Right"}, [=] { goTo(1); }, inFlipbook});
    editor.workspace.commands.add({"frame.duplicate",
                                   "Duplicate Frame",
                                   {},
                                   [=, &editor] {
                                       editor.document().playhead.stop();
                                       const LayerId active = editor.document().activeLayer();
                                       editor.run("duplicate-layer", {}, currentFrame(0));
                                       editor.workspace.goToLayer(layerToEditIn(
                                           editor.document().store.current(), currentFrame(0), active));
                                   },
                                   inFlipbook});
    editor.workspace.commands.add(
        {"frame.delete",
         "Delete Frame",
         {},
         [=, &editor] {
             editor.document().playhead.stop();
             const Document before = editor.document().store.current();
             const LayerId active = editor.document().activeLayer();
             editor.run("remove-layer", {}, currentFrame(0));
             if (flipbook()) {
                 editor.workspace.goToLayer(layerToEditIn(before, currentFrame(0), active));
             }
         },
         {inFlipbook.front(),
          {[=] { return flipbook()->asGroup()->children.size() > 1; }, "It is the only frame"}}});
    Command all = switchCommand("frame.all", "Draw in All Frames", {}, editor.tools.allFrames);
    all.preconditions = inFlipbook;
    editor.workspace.commands.add(std::move(all));
}

} // namespace tuff
