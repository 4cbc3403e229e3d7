#include "ui/modes/baking/clip_baking_form.hpp"

#include "engine/animation/clips.hpp"
#include "ui/modes/operation/operation_mode.hpp"

namespace tuff {

std::optional<Shared<Clip>> clipToOutput(const OpenDocument& open) {
    const std::optional<ClipTime>& moment = open.playhead.moment();
    const ClipList clips = clipsOf(open.store.current());
    if (clips.empty()) {
        return std::nullopt;
    }
    return findClip(open.store.current(), moment ? moment->clip : "").value_or(clips.front());
}

void addClipBakingForm(Editor& editor) {
    const auto ask = [&editor] {
        if (const std::optional<Shared<Clip>> clip = clipToOutput(editor.document())) {
            askAndRun(editor, {"bake-clip", {{"clip", (*clip)->name}}});
        }
    };
    editor.workspace.commands.add(
        {"model.bake-clip",
         "Bake Clip to Flipbook…",
         {},
         ask,
         {{[&editor] { return clipToOutput(editor.document()).has_value(); }, "There is no clip"}}});
}

} // namespace tuff
