#include "ui/modes/animate/clip_edits.hpp"

#include "engine/animation/clips.hpp"

#include <memory>
#include <utility>

namespace tuff {
namespace {

ClipTime playheadMomentOf(const Editor& editor) {
    return editor.document().playhead.moment().value_or(ClipTime());
}

} // namespace

std::optional<Shared<Clip>> clipAtPlayhead(const Editor& editor) {
    const std::optional<ClipTime>& moment = editor.document().playhead.moment();
    return moment ? findClip(editor.document().store.current(), moment->clip) : std::nullopt;
}

std::optional<Shared<Clip>> clipToOutput(const OpenDocument& open) {
    const std::optional<ClipTime>& moment = open.playhead.moment();
    const ClipList clips = clipsOf(open.store.current());
    if (clips.empty()) {
        return std::nullopt;
    }
    return findClip(open.store.current(), moment ? moment->clip : "").value_or(clips.front());
}

double pauseForEdit(Editor& editor) {
    editor.document().playhead.stop();
    return playheadMomentOf(editor).time;
}

OperationCall callChangingClip(const Editor& editor, const std::string& label, ClipChange change) {
    Operation operation{.name = "change-clip", .title = label, .target = Target::Document};
    operation.run = [name = playheadMomentOf(editor).clip,
                     apply = std::move(change)](OperationContext& context, const Values&) -> Status {
        TUFF_TRY(named, clipNamed(context.document, name));
        Clip clip = *named;
        apply(context.document, clip);
        if (clip != *named) {
            storeClip(context.document, std::move(clip));
        }
        return {};
    };
    OperationCall call{.name = operation.name, .layers = {editor.document().activeLayer()}};
    call.own = std::make_shared<const Operation>(std::move(operation));
    return call;
}

void changeClip(Editor& editor, const std::string& label, ClipChange change) {
    editor.workspace.run(callChangingClip(editor, label, std::move(change)));
}

void runOnClip(Editor& editor, const std::string& operation, Values arguments,
               const std::vector<LayerId>& layers) {
    arguments["clip"] = playheadMomentOf(editor).clip;
    editor.workspace.run({.name = operation,
                          .layers = layers.empty() ? std::vector{editor.document().activeLayer()} : layers,
                          .arguments = std::move(arguments)});
}

} // namespace tuff
