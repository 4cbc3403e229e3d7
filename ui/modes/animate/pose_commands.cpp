#include "engine/animation/evaluation.hpp"
#include "engine/animation/inverse_kinematics.hpp"
#include "engine/animation/pose_copying.hpp"
#include "engine/core/text.hpp"
#include "ui/modes/animate/animate_commands.hpp"
#include "ui/modes/animate/clip_edits.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace tuff {
namespace {

void copyPoseOf(AnimateMode& mode, const Clip& clip, std::vector<LayerId> layers) {
    mode.editor.workspace.messages.inform(
        layers.empty() ? "Copied the whole pose" : "Copied the pose of " + countOf(layers.size(), "layer"));
    mode.copiedPose = {Shared(clip), pauseForEdit(mode.editor), std::move(layers)};
}

std::vector<LayerId> chosenWithChildren(const OpenDocument& open) {
    std::set<LayerId> all(open.chosenLayers().begin(), open.chosenLayers().end());
    for (const LayerId id : open.chosenLayers()) {
        forEachLayer(open.store.current().find(id)->children(),
                     [&](const Layer& child) { all.insert(child.id); });
    }
    return {all.begin(), all.end()};
}

void pasteCopiedPose(bool mirrored, AnimateMode& mode, const Clip&) {
    if (const std::optional<AnimateMode::CopiedPose>& copied = mode.copiedPose) {
        changeClip(
            mode.editor, mirrored ? "Paste mirrored pose" : "Paste pose",
            [pose = *copied, mirrored, time = pauseForEdit(mode.editor)](Document& document, Clip& clip) {
                pastePose(document, {*pose.clip, pose.time, pose.layers, mirrored}, clip, time);
            });
    }
}

bool activeLayerIsPinned(AnimateMode& mode, const Clip& clip) {
    const OpenDocument& open = mode.editor.document();
    const Layer* layer = open.store.current().find(open.activeLayer());
    return layer &&
           keyedValue(clip, *layer, Channel::Pin, open.playhead.moment().value_or(ClipTime()).time).x > 0;
}

void togglePin(AnimateMode& mode, const Clip& clip) {
    const double time = pauseForEdit(mode.editor);
    runOnClip(mode.editor, "pin", {{"time", time}, {"release", activeLayerIsPinned(mode, clip)}},
              mode.editor.document().layersToEdit());
}

/// Those of the chosen layers that have pins, or else all that do.
std::vector<LayerId> pinsToBake(const OpenDocument& open, const Clip& clip) {
    std::vector<LayerId> all;
    std::vector<LayerId> chosen;
    for (const auto& [id, track] : clip.tracks) {
        if (track.find(Channel::Pin)) {
            (std::ranges::count(open.chosenLayers(), id) > 0 ? chosen : all).push_back(id);
        }
    }
    return chosen.empty() ? all : chosen;
}

} // namespace

void addPoseCommands(const AnimateCommands& commands) {
    Editor& editor = commands.editor;
    // The part that was posed last is still chosen, so the plain command must not go by the choice.
    commands.add("copy-pose", "Copy Pose", {"Ctrl+Shift+C"},
                 [](AnimateMode& mode, const Clip& clip) { copyPoseOf(mode, clip, {}); });
    commands.add("copy-part-pose", "Copy Pose of Chosen Parts", {},
                 [&editor](AnimateMode& mode, const Clip& clip) {
                     copyPoseOf(mode, clip, chosenWithChildren(editor.document()));
                 });
    const Preconditions copied{commands.needs(
        [](AnimateMode& mode, const Clip&) { return mode.copiedPose.has_value(); }, "Copy a pose first")};
    commands.add("paste-pose", "Paste Pose", {"Ctrl+Shift+V"}, std::bind_front(pasteCopiedPose, false),
                 copied);
    commands.add("paste-mirrored", "Paste Mirrored Pose", {"Ctrl+Shift+M"},
                 std::bind_front(pasteCopiedPose, true), copied);

    const auto endsLimb = [&editor] {
        return limbEndingIn(editor.document().store.current(), editor.document().activeLayer()).has_value();
    };
    commands.add("pin", "Pin or Release", {}, togglePin,
                 {{endsLimb, "Choose a foot or a hand: a layer with a parent and a grandparent"}},
                 activeLayerIsPinned);
    commands.add(
        "bake-pins", "Bake Pins into Keys", {},
        [&editor](AnimateMode&, const Clip& clip) {
            runOnClip(editor, "bake-pins", {}, pinsToBake(editor.document(), clip));
        },
        {commands.needs([&editor](AnimateMode&,
                                  const Clip& clip) { return !pinsToBake(editor.document(), clip).empty(); },
                        "Nothing is pinned in this clip")});
}

} // namespace tuff
